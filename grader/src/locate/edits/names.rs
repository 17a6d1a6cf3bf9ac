//! Edits of names: another variable, and mending a name that Python does not know.

use ruff_python_ast::Stmt;

use super::Proposer;
use super::material::assigns;
use crate::code::{self, Expression, Sort, builtins, is_builtin, name, span};
use crate::feedback::errors::names::is_near;
use crate::locate::candidate::Tier::{Likely, Possible};
use crate::locate::candidate::Topic;

const STARTING_VALUES: [&str; 7] = ["0", "[]", "()", "\"\"", "1", "False", "True"];
const MODULES: [&str; 5] = ["math", "random", "turtle", "string", "collections"];

impl<'a> Proposer<'_, 'a> {
    pub(super) fn other_variables(&mut self, at: Expression<'a>) {
        let Some(word) = name(at.node).filter(|_| !at.is_called()) else { return };
        let sort = self.sort(at.node);
        for other in self.material.variables.iter().filter(|it| it.name != word) {
            let is_alike =
                sort == other.sort || sort == Sort::Unknown || other.sort == Sort::Unknown;
            let tier = if is_alike && at.is_read() { Likely } else { Possible };
            self.change(tier, Topic::Variable, at, (span(at.node), other.name.into()));
        }
    }

    pub(super) fn unknown_names(&mut self, scope: Option<usize>) {
        let tree = self.tree;
        let mut words: Vec<_> = tree.in_scope(scope).filter_map(|it| name(it.node)).collect();
        words.sort_unstable();
        words.dedup();
        for word in words {
            let uses: Vec<_> = tree.uses_in(scope, word).collect();
            if !self.is_from_outside(word, &uses) && !self.is_set_first(word, &uses) {
                self.rename(word, &uses);
                self.rename_twin(word, scope);
                if self.twins(word, scope).is_empty() {
                    self.give_a_value(word, uses[0]);
                }
            }
        }
        if scope.is_none() {
            let globals = tree.statements.iter().filter_map(|it| it.node.as_global_stmt());
            globals.flat_map(|it| &it.names).for_each(|word| self.rename_twin(word, None));
            self.function_names();
        }
    }

    fn is_from_outside(&self, word: &str, uses: &[Expression]) -> bool {
        let (tree, scope) = (self.tree, uses[0].statement.scope);
        // A name such as `list` or `sum` that is never called was meant as a variable.
        let is_pythons = is_builtin(word) && uses.iter().any(|it| it.is_called());
        let is_variable =
            self.material.variable(word).is_some() || tree.variables(None).contains(&word);
        let is_outer = is_variable && !tree.variables(scope).contains(&word);
        is_pythons
            || tree.is_global(word, scope)
            || is_outer
            || tree.parameters(scope).contains(&word)
            || tree.defines(word)
            || code::words(self.exercise.given()).any(|it| it == word)
    }

    /// Whether the first use assigns the name. Uses are in running order: a value before its target, and a
    /// comprehension's variable first.
    fn is_set_first(&self, word: &str, uses: &[Expression]) -> bool {
        let first = uses[0];
        let mut lambdas = self.tree.inside(first.root).filter_map(|it| it.node.as_lambda_expr());
        assigns(first)
            || lambdas.any(|it| it.parameters.as_ref().is_some_and(|it| it.includes(word)))
    }

    fn rename(&mut self, word: &str, uses: &[Expression<'a>]) {
        let (tree, first) = (self.tree, uses[0]);
        let is_called = uses.iter().any(|it| it.is_called());
        let is_near = |other: &&str| {
            is_called || strsim::damerau_levenshtein(&other.to_lowercase(), word) <= 2
        };
        let own = self.material.variables.iter().map(|it| it.name).filter(|_| !is_called);
        let known = own.chain(tree.definitions()).chain(builtins().filter(is_near));
        let mut others: Vec<String> = known.map(Into::into).collect();
        let is_read_only = uses.iter().all(|it| it.is_read());
        if is_called {
            others.extend(self.material.called.iter().cloned());
        } else if is_read_only {
            others.push(format!("\"{word}\""));
        }
        // Of two spellings, the one that is used more is the right one.
        let twins = self.twins(word, first.statement.scope);
        others.retain(|it| uses.len() == 1 || !twins.contains(&it.as_str()));
        let outermost = tree.around(first.statement).last().unwrap_or(first.statement);
        let line = tree.line(first.node);
        for other in others.iter().filter(|it| is_read_only || !is_builtin(it)) {
            let changes = uses.iter().map(|it| (span(it.node), other.clone())).collect();
            self.offer(Likely, Topic::UnknownName, line, || Some(tree.edit(outermost, changes)));
        }
    }

    /// The variables that are spelt nearly like a word, and are never read.
    fn twins(&self, word: &str, scope: Option<usize>) -> Vec<&'a str> {
        let mut variables = self.tree.variables(scope);
        variables.retain(|&it| is_near(it, word) && !self.tree.uses(it).any(Expression::is_read));
        variables
    }

    /// Renames a near-twin of `word`, since the misspelling may be in the assignment and not in the use.
    fn rename_twin(&mut self, word: &str, scope: Option<usize>) {
        let tree = self.tree;
        for twin in self.twins(word, scope) {
            let parameter = tree.function(scope).and_then(|it| it.parameters.find(twin));
            let uses = tree.uses_in(scope, twin);
            let places =
                parameter.iter().map(|it| span(it.name())).chain(uses.map(|it| span(it.node)));
            let changes: Vec<_> = places.map(|it| (it, word.to_owned())).collect();
            if let Some(line) = changes.first().map(|it| tree.line_at(it.0.start)) {
                self.offer(Likely, Topic::UnknownName, line, || Some(tree.edit_all(changes)));
            }
        }
    }

    fn give_a_value(&mut self, word: &str, first: Expression<'a>) {
        let tree = self.tree;
        let mut edits = Vec::new();
        let outwards = [first.statement].into_iter().chain(tree.around(first.statement));
        for outer in outwards.filter(|_| !first.is_called()) {
            let assignments = STARTING_VALUES.map(|value| format!("{word} = {value}"));
            edits.extend(assignments.map(|code| tree.insert(outer, false, &code)));
        }
        // `import` and `global` act beyond their own line, so they cannot share a source with other variants.
        let at_the_top = |first: usize, keyword: &str| {
            let added = tree.insert(tree.statements[first], false, &format!("{keyword} {word}"))?;
            Some(tree.edit_all(vec![(added.range, added.text)]))
        };
        if MODULES.contains(&word) {
            edits.push(at_the_top(0, "import"));
        }
        if let Some(function) =
            first.statement.scope.filter(|_| tree.variables(None).contains(&word))
        {
            edits.push(at_the_top(function + 1, "global"));
        }
        for edit in edits {
            self.offer(Likely, Topic::UnknownName, tree.line(first.node), || edit);
        }
    }

    /// Renames one of the student's functions to a name that the tests call but that is not defined.
    fn function_names(&mut self) {
        let tree = self.tree;
        let reference = self.exercise.reference_source().and_then(code::parse);
        let theirs =
            reference.iter().flat_map(|it| &it.body).filter_map(Stmt::as_function_def_stmt);
        let wanted = theirs.map(|it| it.name.as_str()).chain(self.exercise.function());
        for wanted in wanted.filter(|it| !tree.defines(it)) {
            let own = tree.statements.iter().filter(|it| it.scope.is_none());
            for function in own.filter_map(|it| it.node.as_function_def_stmt()) {
                let calls = tree.uses(&function.name);
                let places = calls.map(|it| span(it.node)).chain([span(&function.name)]);
                let changes = places.map(|place| (place, wanted.to_owned())).collect();
                let line = tree.line(&function.name);
                self.offer(Likely, Topic::Heading, line, || Some(tree.edit_all(changes)));
            }
        }
    }
}
