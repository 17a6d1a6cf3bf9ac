//! Explains an undefined name, by looking at where the program assigns it.

use ruff_python_ast::Stmt;

use super::site::Site;
use super::{messages, quoted_after};
use crate::code::{
    self, Expression, Naming, Statement, builtins, callee, has_word, is_builtin, name,
};
use crate::feedback::messages::{compares_only, no_self_before};

/// The modules that beginners use, each with the names in it that they use most.
const MODULES: [(&str, &str); 4] = [
    ("math", "sqrt pi floor ceil sin cos tan log log2 log10 gcd factorial hypot radians isqrt"),
    ("random", "randint choice shuffle randrange uniform random sample seed"),
    ("time", "sleep"),
    ("turtle", "Turtle Screen forward backward penup pendown circle goto begin_fill"),
];

pub(super) fn explain(site: &Site) -> String {
    let word = site.quoted();
    let Some(here) = site.statement() else { return messages::unknown_name(word) };
    let unknown = Unknown { site, word, here, namings: site.tree.namings() };
    let cause = unknown.shadowed().or_else(|| unknown.cause());
    cause.unwrap_or_else(|| messages::unknown_name(word))
}

/// The common module whose name `word` may be a typo of.
pub(super) fn module_like(word: &str) -> Option<&'static str> {
    MODULES.into_iter().map(|it| it.0).find(|it| is_near(it, word))
}

/// Whether one name could be a typo of the other. Numbered names such as `side1` and `side2` are not typos.
pub(crate) fn is_near(a: &str, b: &str) -> bool {
    let [bare_a, bare_b] = [a, b].map(|it| it.to_lowercase().replace('_', ""));
    let reach = match bare_a.len().max(bare_b.len()) {
        0..=2 => 0,
        3..=6 => 1,
        _ => 2,
    };
    let is_numbered = |it: &str| it.ends_with(|last: char| last.is_ascii_digit());
    let are_two = is_numbered(a) && is_numbered(b) && a.chars().last() != b.chars().last();
    a != b && !are_two && strsim::damerau_levenshtein(&bare_a, &bare_b) <= reach
}

struct Unknown<'a> {
    site: &'a Site<'a>,
    word: &'a str,
    here: Statement<'a>,
    namings: Vec<Naming<'a>>,
}

impl<'a> Unknown<'a> {
    /// Explains a local variable that shadows a global or a built-in.
    fn shadowed(&self) -> Option<String> {
        let (tree, word) = (self.site.tree, self.word);
        (self.site.error.kind == "UnboundLocalError").then_some(())?;
        if is_builtin(word) && self.site.expressions().any(|it| callee(it.node) == Some(word)) {
            return Some(messages::builtin_reused(word));
        }
        // In `total = add_up(marks)`, the global only stores the result, so `global` would be the wrong advice.
        let keeps_a_result = |it: &Naming| {
            let mut called = tree.inside(it.statement.node).filter_map(|it| callee(it.node));
            called.any(|it| tree.only_function(it).is_some())
        };
        let outside =
            self.of_word().find(|it| it.scope.is_none() && !it.is_member && !keeps_a_result(it))?;
        Some(messages::belongs_outside(word, outside.line))
    }

    fn cause(&self) -> Option<String> {
        let (word, line) = (self.word, self.site.line?);
        let is_asked = matches!(self.here.node, Stmt::Expr(it) if it.value.as_compare_expr()
            .is_some_and(|it| name(&it.left) == Some(word) && it.ops[0].is_eq()));
        if is_asked {
            return Some(compares_only(line));
        }
        self.needs_module()
            .or_else(|| self.needs_self(line))
            .or_else(|| self.misspelt())
            .or_else(|| self.comes_too_early())
            .or_else(|| self.is_another_functions())
            .or_else(|| self.never_given())
    }

    fn of_word(&self) -> impl Iterator<Item = &Naming<'a>> {
        self.namings.iter().filter(|it| it.name == self.word)
    }

    fn is_visible(&self, naming: &Naming) -> bool {
        let outer = |scope: &Option<usize>| Some(self.site.tree.statements[(*scope)?].scope);
        !naming.is_member
            && std::iter::successors(Some(self.here.scope), outer).any(|it| it == naming.scope)
    }

    /// The attribute that is read from the unknown name, such as `sqrt` in `math.sqrt`.
    fn attribute(&self) -> Option<&'a str> {
        let mut attributes = self.site.expressions().filter_map(|it| it.node.as_attribute_expr());
        Some(attributes.find(|it| name(&it.value) == Some(self.word))?.attr.as_str())
    }

    fn needs_module(&self) -> Option<String> {
        let (word, attribute) = (self.word, self.attribute());
        let is_called = self.site.expressions().any(|it| callee(it.node) == Some(word));
        MODULES.iter().filter(|_| self.of_word().next().is_none()).find_map(|&(module, members)| {
            if word == module && attribute.is_some_and(|it| has_word(members, it)) {
                return Some(messages::forgot_import(word));
            }
            ((is_called || word == "pi") && has_word(members, word)).then_some(())?;
            Some(match self.namings.iter().any(|it| it.name == module) {
                true => messages::needs_module_name(word, module),
                false => messages::needs_module(word, module),
            })
        })
    }

    fn needs_self(&self, line: u32) -> Option<String> {
        let tree = self.site.tree;
        let mut attributes = tree.expressions.iter().filter_map(|it| it.node.as_attribute_expr());
        let is_own = self.of_word().any(|it| it.is_member)
            || attributes.any(|it| name(&it.value) == Some("self") && it.attr == *self.word);
        (is_own && tree.parameters(self.here.scope).contains(&"self"))
            .then(|| no_self_before(self.word, line))
    }

    fn misspelt(&self) -> Option<String> {
        let (tree, word) = (self.site.tree, self.word);
        let is_here = |it: &Expression| it.statement.id == self.here.id;
        let is_used_once = tree.uses(word).all(|it| is_here(&it));
        // In `print(Total, total)`, the first is a label.
        let is_printed = |wanted| {
            tree.uses(wanted).filter(is_here).any(|it| it.parent.and_then(callee) == Some("print"))
        };
        let is_printed_beside = |twin| is_printed(word) && is_printed(twin);
        // A name that is used in several statements is no typo, unless the similar name is never read.
        let twins = self.namings.iter().filter(|it| {
            let has_run = it.scope != self.here.scope || it.statement.id < self.here.id;
            is_near(it.name, word)
                && self.is_visible(it)
                && has_run
                && !is_printed_beside(it.name)
                && (is_used_once || !tree.uses(it.name).any(|it| it.is_read()))
        });
        if let Some(twin) = twins.min_by_key(|it| strsim::damerau_levenshtein(it.name, word)) {
            return Some(messages::misspelt_own_name(word, twin.name, twin.line));
        }
        let is_called = tree.uses(word).any(|it| it.is_called());
        let suggested = quoted_after(&self.site.error.summary, "Did you mean")
            .filter(|guess| self.namings.iter().all(|it| it.name != *guess));
        let is_constant = |it: &str| it.starts_with(char::is_uppercase) && is_builtin(it);
        let mut near = builtins().chain(suggested).filter(|it| is_near(it, word));
        let guess = near.find(|it| is_constant(it) != is_called);
        Some(messages::misspelt_name(word, guess.filter(|_| self.of_word().next().is_none())?))
    }

    fn comes_too_early(&self) -> Option<String> {
        let (word, mut visible) =
            (self.word, self.of_word().filter(|it| self.is_visible(it)).peekable());
        let is_from_itself = |it: &Naming| {
            let mut parts = self.site.tree.inside(it.statement.node);
            it.statement.node.is_aug_assign_stmt()
                || it.statement.is_simple()
                    && parts.any(|it| it.is_read() && name(it.node) == Some(word))
        };
        visible.peek()?;
        Some(match visible.find(|it| !is_from_itself(it)) {
            None => messages::needs_starting_value(word),
            Some(it) if code::defines(it.statement.node) => messages::defined_later(word, it.line),
            Some(it) => messages::no_value_yet(word, it.line),
        })
    }

    fn is_another_functions(&self) -> Option<String> {
        let tree = self.site.tree;
        let function = self.of_word().find_map(|it| tree.function(it.scope))?;
        if function.parameters.includes("self")
            && tree.parameters(self.here.scope).contains(&"self")
        {
            return Some(messages::belongs_to_method(self.word, &function.name));
        }
        Some(messages::belongs_to_function(self.word, &function.name))
    }

    fn never_given(&self) -> Option<String> {
        let word = self.word;
        let is_module = self.site.error.summary.contains("forget to import");
        match word.as_bytes() {
            _ if is_module && self.attribute().is_some() => Some(messages::forgot_import(word)),
            [b'A'..=b'Z'] => Some(messages::name_needs_quotes(word)),
            _ => {
                let mut uses = self.site.tree.uses(word);
                let outer = uses.next().filter(|_| uses.next().is_none())?.parent?;
                let could_be_text = matches!(callee(outer), Some("print" | "input"))
                    || outer.as_compare_expr().is_some_and(|it| {
                        name(&it.comparators[0]) == Some(word) && it.ops[0].is_eq()
                    });
                could_be_text.then(|| messages::variable_or_text(word))
            }
        }
    }
}
