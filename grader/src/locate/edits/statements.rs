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
                let changes = self.swapped([a, b]);
                self.offer(Likely, Topic::Variable, tree.line(a), || Some(tree.edit(at, changes)));
            }
            _ => {}
        }
        let imports = matches!(at.node, Stmt::Import(_) | Stmt::ImportFrom(_));
        if at.is_simple() && !imports && !is_declaration(at) {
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
                let shown = self.tree.text(shown);
                self.rewrite(Likely, Topic::Dropped, at, &format!("return {shown}"));
            }
            // A `return` here would cut off the lines below.
            _ if at.next().is_some_and(|it| !it.is_return_stmt()) => {}
            _ => self.rewrite(Likely, Topic::Dropped, at, &format!("return {code}")),
        }
        for variable in &self.material.variables {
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
            let owner = self.tree.text(owner);
            self.rewrite(Likely, Topic::Call, at, &format!("{code}\nreturn {owner}"));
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
        if at.scope.is_some() && !at.node.is_return_stmt() && at.next().is_none() {
            let tier = if leaves { Possible } else { Remote };
            for result in self.results() {
                self.rewrite(tier, Topic::Dropped, at, &format!("return {}", result.code));
            }
        }
        // A `print` is only replaced by another `print`. Any other statement is inserted beside it instead.
        let prints = |code: &str| code.starts_with("print(");
        let is_print = prints(self.tree.text(at.node));
        for code in self.material.one_line_statements().filter(|it| prints(it) || !is_print) {
            let topic = if at.node.is_expr_stmt() { Topic::Call } else { Topic::Value };
            self.rewrite(Possible, topic, at, code);
        }
        for condition in self.material.expressions(Role::Condition) {
            let code =
                format!("if {}:\n{}{}", condition.code, self.tree.step(), self.tree.text(at.node));
            self.rewrite(Remote, Topic::Needless, at, &code);
        }
    }

    fn keyword(&mut self, at: Statement<'a>, start: usize, old: &str, new: &str) {
        let tree = self.tree;
        let changes = vec![(start..start + old.len(), new.into())];
        self.offer(Likely, Topic::Branching, tree.line_at(start), || Some(tree.edit(at, changes)));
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
            let line = tree.line(at.node);
            self.offer(Likely, Topic::Branching, line, || Some(tree.edit(at, changes)));
        }
        for (place, clause) in chain.elif_else_clauses.iter().enumerate() {
            let (start, line) = (span(clause).start, tree.line(clause));
            let removal = (tree.lines(clause), String::new());
            self.offer(Likely, Topic::Needless, line, || Some(tree.edit(at, vec![removal])));
            if let Some(test) = &clause.test {
                self.keyword(at, start, "elif", "if");
                let is_last = place + 1 == chain.elif_else_clauses.len();
                if is_last && tree.source[span(test).end..].starts_with(':') {
                    self.keyword(at, start, &tree.source[start..span(test).end], "else");
                }
            } else {
                for condition in self.material.expressions(Role::Condition) {
                    let change = (start..start + "else".len(), format!("elif {}", condition.code));
                    self.offer(Remote, Topic::Condition, line, || {
                        Some(tree.edit(at, vec![change]))
                    });
                }
            }
        }
    }

    pub(super) fn moves(&mut self, at: Statement<'a>) {
        let tree = self.tree;
        let is_definition = matches!(at.node, Stmt::FunctionDef(_) | Stmt::ClassDef(_));
        if at.is_idle() || is_definition || is_declaration(at) {
            return;
        }
        let (line, is_return) = (tree.line(at.node), at.node.is_return_stmt());
        let topic = if is_return { Topic::ReturnPlace } else { Topic::Place };
        let holder =
            tree.parent(at).filter(|it| it.node.is_if_stmt() && at.block.len() == 1).unwrap_or(at);
        self.offer(Likely, if is_return { topic } else { Topic::Needless }, line, || {
            Some(tree.edit(holder, vec![tree.removal(at)]))
        });
        let jumps = tree.within(at).any(|it| it.node.is_break_stmt() || it.node.is_continue_stmt());
        let may_leave = |outer: &Statement| !jumps || tree.loop_around(*outer).is_some();
        for outer in tree.around(at).filter(|it| !it.node.is_class_def_stmt() && may_leave(it)) {
            self.offer(Likely, topic, line, || Some(tree.moved(at, outer, true)));
            if !is_return {
                self.offer(Likely, topic, line, || Some(tree.moved(at, outer, false)));
            }
        }
        let beside = |node: Option<&Stmt>| {
            tree.statement_of(node?)
                .filter(|it| !it.is_idle() && tree.has_own_lines(*it) && tree.has_own_lines(at))
        };
        if let Some(before) = beside(at.previous()) {
            self.offer(Possible, topic, line, || Some(tree.moved(at, before, false)));
        }
        // Move the statement to the end of the block above it, or to the start of the block below it.
        for (neighbour, is_above) in [(beside(at.previous()), true), (beside(at.next()), false)] {
            let has_block = |it: &Statement| !it.is_simple() && !it.node.is_function_def_stmt();
            let Some(neighbour) = neighbour.filter(has_block) else { continue };
            let is_end = |it: &Statement| match is_above {
                true => span(it.node).end == span(neighbour.node).end,
                false => it.id == neighbour.id + 1,
            };
            for end in
                tree.within(neighbour).skip(1).filter(|it| tree.has_own_lines(**it) && is_end(it))
            {
                let (lines, own) = (tree.lines(end.node), tree.lines(at.node));
                let place = if is_above { lines.end } else { lines.start };
                let text = &tree.source[own.clone()];
                let moved = reindent(text, tree.indent(at.node), tree.indent(end.node));
                let changes = vec![(place..place, moved), (own, String::new())];
                self.offer(Likely, topic, line, || Some(tree.edit(neighbour, changes)));
            }
        }
    }
}

fn is_declaration(at: Statement) -> bool {
    matches!(at.node, Stmt::Global(_) | Stmt::Nonlocal(_))
}
