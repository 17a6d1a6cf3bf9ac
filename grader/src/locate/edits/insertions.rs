//! Edits that add a statement: a missing case, a last `return`, a step that was left out.

use ruff_python_ast::Stmt;
use ruff_python_ast::helpers::is_docstring_stmt;

use super::Proposer;
use crate::code::{Sort, Statement, span, words};
use crate::locate::candidate::Tier::{self, Likely, Possible, Remote};
use crate::locate::candidate::Topic;

impl<'a> Proposer<'_, 'a> {
    pub(super) fn insertions(&mut self, at: Statement<'a>) {
        let is_outside = at.scope.is_none() && self.exercise.function().is_some();
        let declares =
            matches!(at.node, Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::Global(_));
        if at.is_idle() || is_outside || declares {
            return;
        }
        let is_first =
            at.block[..at.place].iter().all(|it| is_docstring_stmt(it) || it.is_global_stmt());
        let is_outermost = self.tree.around(at).next().is_none();
        if is_first && is_outermost && at.scope.is_some() {
            self.guards(at);
        }
        if is_first {
            self.steps(at, false);
        }
        if !matches!(at.node, Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_) | Stmt::Raise(_))
        {
            self.steps(at, true);
            self.endings(at, is_outermost);
        }
    }

    fn insert(&mut self, tier: Tier, topic: Topic, at: Statement<'a>, is_after: bool, code: &str) {
        if tier != self.tier {
            return;
        }
        // If the new line would overwrite an unread value, the edit belongs at the assignment of that value.
        let topic = match self.unused_value(at, is_after, code) {
            None => topic,
            Some(earlier) if earlier.id != at.id => return,
            Some(_) if builds_on_itself(code) => Topic::Value,
            Some(_) => return self.rewrite(tier, Topic::Value, at, code),
        };
        let tree = self.tree;
        let line = if is_after { tree.last_line(at.node) } else { tree.line(at.node) };
        self.offer(tier, topic, line, || tree.insert(at, is_after, code));
    }

    /// If `code` assigns to a variable, finds an earlier assignment to it whose value has not been read yet.
    fn unused_value(&self, at: Statement<'a>, is_after: bool, code: &str) -> Option<Statement<'a>> {
        let tree = self.tree;
        let (variable, sign) = code.split_once(' ')?;
        sign.split(' ').next().filter(|it| it.ends_with('='))?;
        let place = if is_after { span(at.node).end } else { span(at.node).start };
        let last =
            tree.uses_in(at.scope, variable).filter(|it| span(it.node).end <= place).last()?;
        let is_on_the_way = std::ptr::eq(last.statement.block, at.block);
        (is_on_the_way && !last.is_read() && last.statement.node.is_assign_stmt())
            .then_some(last.statement)
    }

    /// Adds an early `return` for an empty or a smallest input.
    fn guards(&mut self, at: Statement<'a>) {
        let parameters = self.material.variables.iter().filter(|it| it.parameter.is_some());
        for parameter in parameters.filter(|it| it.name != "self") {
            let name = parameter.name;
            let mut tests = vec![(Likely, format!("not {name}"))];
            match parameter.sort {
                Sort::Collection => tests.push((Possible, format!("len({name}) <= 1"))),
                _ => tests
                    .extend([(Possible, format!("{name} == 1")), (Remote, format!("{name} < 0"))]),
            }
            for (tier, test) in tests {
                for result in ["0", "[]", name, "1", "True", "False", "\"\"", "None"] {
                    let code = format!("if {test}:\n{}return {result}", self.tree.step());
                    self.insert(tier, Topic::MissingCase, at, false, &code);
                }
            }
        }
    }

    /// Adds a `break`, a `return`, a final `print` or an `else` after a statement.
    fn endings(&mut self, at: Statement<'a>, is_outermost: bool) {
        let tree = self.tree;
        let is_last = at.block[at.place + 1..].iter().all(is_docstring_stmt);
        let is_in_a_loop = tree.loop_around(at).is_some();
        if is_last && is_in_a_loop {
            self.insert(Likely, Topic::MissingAfter, at, true, "break");
        }
        if is_last || !at.is_simple() {
            let tier = if is_last && is_outermost { Likely } else { Possible };
            for result in self.results() {
                let code = match at.scope {
                    Some(_) => format!("return {}", result.code),
                    None => format!("print({})", result.code),
                };
                self.insert(tier, Topic::MissingResult, at, true, &code);
            }
        }
        if let Stmt::If(chain) = at.node
            && chain.elif_else_clauses.iter().all(|it| it.test.is_some())
        {
            let printed = self.results().into_iter().map(|it| format!("print({})", it.code));
            let mut bodies: Vec<_> = printed.filter(|_| at.scope.is_none()).collect();
            bodies.extend(is_in_a_loop.then(|| "break".into()));
            bodies.extend(self.material.one_line_statements().cloned());
            for code in bodies {
                self.offer(Possible, Topic::MissingResult, tree.last_line(at.node), || {
                    let added = tree.insert(at, true, &format!("else:\n{}{code}", tree.step()))?;
                    Some(tree.edit(at, vec![(added.range, added.text)]))
                });
            }
        }
    }

    /// Adds a statement that updates a variable, or one taken from a solution.
    fn steps(&mut self, at: Statement<'a>, is_after: bool) {
        let topic = if is_after { Topic::MissingAfter } else { Topic::MissingBefore };
        let is_in_a_while = self.tree.loop_around(at).is_some_and(|it| it.node.is_while_stmt());
        let is_in_a_loop = self.tree.loop_around(at).is_some();
        for variable in self.material.variables.iter().filter(|it| !it.is_loops) {
            let steps: &[(Tier, &str)] = match variable.sort {
                Sort::Collection if is_in_a_loop => &[(Remote, "# = []")],
                Sort::Collection => {
                    &[(Possible, "#.reverse()"), (Possible, "#.sort()"), (Possible, "# = list(#)")]
                }
                _ if is_in_a_while => &[
                    (Likely, "# += 1"),
                    (Possible, "# -= 1"),
                    (Possible, "# = 0"),
                    (Remote, "# //= 2"),
                ],
                Sort::Number => &[
                    (Possible, "# += 1"),
                    (Remote, "# -= 1"),
                    (Possible, "# = 0"),
                    (Remote, "# = 1"),
                ],
                _ if variable.parameter.is_none() => &[(Possible, "# = 0"), (Remote, "# = []")],
                _ => &[],
            };
            for (tier, step) in steps {
                self.insert(*tier, topic, at, is_after, &step.replace('#', variable.name));
            }
        }
        for code in &self.material.statements {
            match code.starts_with("if ") {
                true => self.insert(Remote, Topic::MissingCase, at, is_after, code),
                false => self.insert(Possible, topic, at, is_after, code),
            }
        }
    }
}

/// Whether an assignment uses its variable's old value, as `t += 1` and `t = t // 2` do.
fn builds_on_itself(assignment: &str) -> bool {
    assignment
        .split_once(" = ")
        .is_none_or(|(variable, value)| words(value).any(|word| word == variable))
}
