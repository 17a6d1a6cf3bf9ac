//! Edits that rewrite, move or remove a statement.

use ruff_python_ast::{Expr, Stmt, StmtIf};

use super::Proposer;
use super::material::Role;
use super::operators::SIGNS;
use crate::code::{Statement, callee, method, reindent, span};
use crate::locate::candidate::Tier::{Likely, Possible, Remote};
use crate::locate::candidate::Topic;

impl<'a> Proposer<'_, 'a> {
    pub(super) fn rewrites(&mut self, at: Statement<'a>) {
        let tree = self.tree;
        match at.node {
            _ if at.is_idle() => return,
            Stmt::Expr(it) => self.lost_result(at, &it.value),
            Stmt::Return(it) => self.other_return(at, it.value.as_deref()),
            Stmt::Assign(it)
                if let [target] = &it.targets[..]
                    && !target.is_tuple_expr() =>
            {
                let (target, value) = (tree.text(target), tree.text(&*it.value));
                self.rewrite(Likely, Topic::Value, at, &format!("{target} += {value}"));
                if tree.loop_around(at).is_some() {
                    self.rewrite(Possible, Topic::Value, at, &format!("{target} -= {value}"));
                    self.rewrite(Possible, Topic::Value, at, &format!("{target} *= {value}"));
                }
                if it.value.is_call_expr() {
                    self.rewrite(Likely, Topic::Dropped, at, value);
                }
            }
            Stmt::AugAssign(it) => {
                let (gap, old) =
                    (span(&*it.target).end..span(&*it.value).start, format!("{}=", it.op));
                let with = |sign: &str| {
                    let between = tree.source[gap.clone()].replacen(&old, &format!("{sign}="), 1);
                    tree.changed(span(it), vec![(gap.clone(), between)])
                };
                self.rewrite(Likely, Topic::Value, at, &with(""));
                for (place, sign) in SIGNS.into_iter().enumerate() {
                    let tier = if place < 4 { Likely } else { Possible };
                    self.rewrite(tier, Topic::Arithmetic, at, &with(sign));
                }
            }
            Stmt::If(it) => self.other_branching(at, it),
            Stmt::While(_) => self.keyword(at, span(at.node).start, "while", "if"),
            Stmt::For(it)
                if let Expr::Tuple(pair) = &*it.target
                    && let [a, b] = &pair.elts[..] =>
            {
                let changes = vec![(span(a), tree.text(b).into()), (span(b), tree.text(a).into())];
                self.offer(Likely, Topic::Variable, tree.line(a), |tree| {
                    Some(tree.edit(at, changes))
                });
            }
            _ => {}
        }
        if at.is_simple()
            && !matches!(
                at.node,
                Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Import(_) | Stmt::ImportFrom(_)
            )
        {
            self.other_statement(at);
        }
    }

    fn lost_result(&mut self, at: Statement<'a>, value: &Expr) {
        let code = self.tree.text(value);
        match value.as_call_expr().map(|it| &*it.arguments.args) {
            _ if at.scope.is_none() => {
                self.rewrite(Likely, Topic::Dropped, at, &format!("print({code})"))
            }
            Some([shown]) if callee(value) == Some("print") => {
                self.rewrite(
                    Likely,
                    Topic::Dropped,
                    at,
                    &format!("return {}", self.tree.text(shown)),
                );
            }
            // A `return` here would cut off the lines below.
            _ if at.next().is_some_and(|it| !it.is_return_stmt()) => {}
            _ => self.rewrite(Likely, Topic::Dropped, at, &format!("return {code}")),
        }
        for variable in self.material.variables.clone() {
            self.rewrite(Possible, Topic::Dropped, at, &format!("{} = {code}", variable.name));
        }
    }

    fn other_return(&mut self, at: Statement<'a>, value: Option<&Expr>) {
        let Some(value) = value else {
            return self.results().iter().for_each(|it| {
                self.rewrite(Likely, Topic::Result, at, &format!("return {}", it.code))
            });
        };
        let code = self.tree.text(value);
        if let Some((owner, _)) = method(value) {
            self.rewrite(
                Likely,
                Topic::Call,
                at,
                &format!("{code}\nreturn {}", self.tree.text(owner)),
            );
        }
        self.rewrite(Possible, Topic::Dropped, at, &format!("print({code})"));
        if value.is_call_expr() {
            self.rewrite(Possible, Topic::ReturnPlace, at, code);
        }
    }

    fn other_statement(&mut self, at: Statement<'a>) {
        let leaves = matches!(at.node, Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_));
        if self.tree.loop_around(at).is_some() {
            for jump in ["break", "continue"] {
                let topic =
                    if at.node.is_return_stmt() { Topic::ReturnPlace } else { Topic::Branching };
                self.rewrite(if leaves { Likely } else { Remote }, topic, at, jump);
            }
        }
        for result in self
            .results()
            .into_iter()
            .filter(|_| at.scope.is_some() && !at.node.is_return_stmt() && at.next().is_none())
        {
            self.rewrite(
                if leaves { Possible } else { Remote },
                Topic::Dropped,
                at,
                &format!("return {}", result.code),
            );
        }
        // A `print` is only replaced by another `print`. Any other statement is inserted beside it instead.
        let prints = |code: &str| code.starts_with("print(");
        let is_alike = |code: &String| {
            !code.contains('\n') && (prints(code) || !prints(self.tree.text(at.node)))
        };
        for code in
            self.material.statements.iter().filter(|it| is_alike(it)).cloned().collect::<Vec<_>>()
        {
            let topic = if at.node.is_expr_stmt() { Topic::Call } else { Topic::Value };
            self.rewrite(Possible, topic, at, &code);
        }
        for condition in self.material.expressions(Role::Condition) {
            let code =
                format!("if {}:\n{}{}", condition.code, self.tree.step(), self.tree.text(at.node));
            self.rewrite(Remote, Topic::Needless, at, &code);
        }
    }

    fn keyword(&mut self, at: Statement<'a>, start: usize, old: &str, new: &str) {
        let change = (start..start + old.len(), new.into());
        self.offer(Likely, Topic::Branching, self.tree.line_at(start), |tree| {
            Some(tree.edit(at, vec![change]))
        });
    }

    fn other_branching(&mut self, at: Statement<'a>, chain: &StmtIf) {
        let (tree, start) = (self.tree, span(at.node).start);
        if chain.elif_else_clauses.is_empty() {
            self.keyword(at, start, "if", "while");
        }
        if let Some(before @ Stmt::If(earlier)) = at.previous()
            && earlier.elif_else_clauses.iter().all(|it| it.test.is_some())
        {
            let first = span(before).start;
            let changes = vec![(first..first + 2, "if".into()), (start..start + 2, "elif".into())];
            self.offer(Likely, Topic::Branching, tree.line(at.node), |tree| {
                Some(tree.edit(at, changes))
            });
        }
        for (place, clause) in chain.elif_else_clauses.iter().enumerate() {
            let (start, line) = (span(clause).start, tree.line(clause));
            self.offer(Likely, Topic::Needless, line, |tree| {
                Some(tree.edit(at, vec![(tree.lines(clause), String::new())]))
            });
            match &clause.test {
                Some(test) => {
                    self.keyword(at, start, "elif", "if");
                    if place + 1 == chain.elif_else_clauses.len()
                        && tree.source[span(test).end..].starts_with(':')
                    {
                        self.keyword(at, start, &tree.source[start..span(test).end], "else");
                    }
                }
                None => {
                    for condition in self.material.expressions(Role::Condition) {
                        let change =
                            (start..start + "else".len(), format!("elif {}", condition.code));
                        self.offer(Remote, Topic::Condition, line, |tree| {
                            Some(tree.edit(at, vec![change]))
                        });
                    }
                }
            }
        }
    }

    pub(super) fn moves(&mut self, at: Statement<'a>) {
        let tree = self.tree;
        if at.is_idle()
            || matches!(
                at.node,
                Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::Global(_) | Stmt::Nonlocal(_)
            )
        {
            return;
        }
        let (line, is_return) = (tree.line(at.node), at.node.is_return_stmt());
        let topic = if is_return { Topic::ReturnPlace } else { Topic::Place };
        let holder =
            tree.parent(at).filter(|it| it.node.is_if_stmt() && at.block.len() == 1).unwrap_or(at);
        self.offer(Likely, if is_return { topic } else { Topic::Needless }, line, |tree| {
            Some(tree.edit(holder, vec![tree.removal(at)]))
        });
        let jumps = tree.statements[at.id..]
            .iter()
            .take_while(|it| span(it.node).end <= span(at.node).end)
            .any(|it| it.node.is_break_stmt() || it.node.is_continue_stmt());
        for outer in tree.around(at).filter(|it| {
            !it.node.is_class_def_stmt() && (!jumps || tree.loop_around(*it).is_some())
        }) {
            self.offer(Likely, topic, line, |tree| Some(tree.moved(at, outer, true)));
            if !is_return {
                self.offer(Likely, topic, line, |tree| Some(tree.moved(at, outer, false)));
            }
        }
        let beside = |node: Option<&Stmt>| {
            tree.statement_of(node?)
                .filter(|it| !it.is_idle() && tree.has_own_lines(*it) && tree.has_own_lines(at))
        };
        if let Some(before) = beside(at.previous()) {
            self.offer(Possible, topic, line, |tree| Some(tree.moved(at, before, false)));
        }
        // Move the statement to the end of the block above it, or to the start of the block below it.
        for (neighbour, is_above) in [(beside(at.previous()), true), (beside(at.next()), false)] {
            let Some(neighbour) =
                neighbour.filter(|it| !it.is_simple() && !it.node.is_function_def_stmt())
            else {
                continue;
            };
            let inner = tree.statements[neighbour.id + 1..]
                .iter()
                .take_while(|it| span(it.node).end <= span(neighbour.node).end);
            let ends = inner.filter(|it| {
                tree.has_own_lines(**it)
                    && if is_above {
                        span(it.node).end == span(neighbour.node).end
                    } else {
                        it.id == neighbour.id + 1
                    }
            });
            for end in ends.collect::<Vec<_>>() {
                let (lines, own) = (tree.lines(end.node), tree.lines(at.node));
                let place = if is_above { lines.end } else { lines.start };
                let moved = reindent(
                    &tree.source[own.clone()],
                    tree.indent(at.node),
                    tree.indent(end.node),
                );
                self.offer(Likely, topic, line, |tree| {
                    Some(tree.edit(neighbour, vec![(place..place, moved), (own, String::new())]))
                });
            }
        }
    }
}
