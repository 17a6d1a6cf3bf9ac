//! Edits of a call: another function, or other arguments.

use ruff_python_ast::OperatorPrecedence::{AddSub, CallAttribute};
use ruff_python_ast::{Arguments, Expr, ExprCall};

use super::Proposer;
use super::material::is_used;
use crate::code::{self, Expression, Sort, method, span};
use crate::locate::candidate::Tier::{Likely, Possible, Remote};
use crate::locate::candidate::Topic;

/// Groups of names that students mix up.
const FAMILIES: [&str; 13] = [
    "min max sum len",
    "int float round str abs",
    "list tuple set sorted reversed",
    "any all",
    "range enumerate",
    "append extend add",
    "remove pop",
    "sort reverse",
    "index count find",
    "keys values items",
    "upper lower title capitalize strip",
    "read readline readlines",
    "left right forward backward",
];
/// Methods that change a list and give nothing back, and how to get the result without them.
const IN_PLACE: [(&str, &str); 4] =
    [("sort", "sorted(#, @)"), ("reverse", "#[::-1]"), ("append", "# + [@]"), ("extend", "# + @")];

impl<'a> Proposer<'_, 'a> {
    pub(super) fn calls(&mut self, at: Expression<'a>) {
        let tree = self.tree;
        match at.node {
            Expr::Call(call) => {
                self.other_function(at, call);
                self.other_arguments(at, call);
            }
            Expr::Subscript(it)
                if !it.slice.is_slice_expr() && self.sort(&it.value) != Sort::Collection =>
            {
                let code = format!("{}({})", tree.text(&*it.value), tree.text(&*it.slice));
                let tier = if it.value.is_attribute_expr() { Likely } else { Possible };
                self.replace(tier, Topic::Call, at, &code, CallAttribute);
            }
            _ => {}
        }
    }

    fn other_function(&mut self, at: Expression<'a>, call: &'a ExprCall) {
        let tree = self.tree;
        let Some(word) = code::called_name(at.node) else { return };
        let end = span(&*call.func).end;
        let given = tree.text(call.arguments.inner_range());
        let place = end.saturating_sub(word.len())..end;
        if tree.source.get(place.clone()) != Some(word) {
            return;
        }
        let families = FAMILIES.iter().map(|family| family.split(' '));
        let is_near = |other: &&str| strsim::damerau_levenshtein(other, word) <= 2;
        let near = families.clone().flatten().filter(is_near);
        for other in families.filter(|it| it.clone().any(|it| it == word)).flatten().chain(near) {
            self.change(Likely, Topic::Call, at, (place.clone(), other.into()));
        }
        let own = tree.definitions();
        for other in own.iter().filter(|_| own.contains(&word)) {
            self.change(Likely, Topic::Call, at, (place.clone(), (*other).into()));
        }
        for other in &self.material.called {
            self.change(Possible, Topic::Call, at, (place.clone(), other.clone()));
        }
        match method(at.node) {
            Some((owner, _)) => {
                self.keep_only(Possible, Topic::Call, at, owner);
                let owner = tree.operand(owner, CallAttribute);
                let in_place = IN_PLACE.iter().find(|(name, _)| *name == word && is_used(at));
                let pattern = in_place.map_or_else(|| format!("{word}(#, @)"), |it| it.1.into());
                let code =
                    pattern.replacen('#', &owner, 1).replacen('@', given, 1).replace(", )", ")");
                self.replace(Likely, Topic::Call, at, &code, AddSub);
            }
            None if self.material.variable(word).is_some()
                && !given.is_empty()
                && call.arguments.keywords.is_empty() =>
            {
                self.replace(Likely, Topic::Index, at, &format!("{word}[{given}]"), CallAttribute);
            }
            None if let [first, rest @ ..] = &*call.arguments.args
                && !first.is_literal_expr()
                && !first.is_starred_expr()
                && !first.is_generator_expr() =>
            {
                let rest: Vec<_> = rest.iter().map(|it| tree.text(it)).collect();
                let code =
                    format!("{}.{word}({})", tree.operand(first, CallAttribute), rest.join(", "));
                self.replace(Possible, Topic::Call, at, &code, CallAttribute);
            }
            None => {}
        }
    }

    fn other_arguments(&mut self, at: Expression<'a>, call: &'a ExprCall) {
        let tree = self.tree;
        let Arguments { args, keywords, .. } = &call.arguments;
        let mut arguments: Vec<_> = args.iter().map(|it| tree.text(it)).collect();
        arguments.extend(keywords.iter().map(|it| tree.text(it)));
        let word = code::called_name(at.node).unwrap_or_default();
        let topic = if word == "range" { Topic::Turns } else { Topic::Call };
        let positional = args.len();
        if args.iter().any(Expr::is_generator_expr) {
            return;
        }
        let variables = &self.material.variables;
        let mut offer = |tier, parts: &[&[&str]]| {
            let given = format!("({})", parts.concat().join(", "));
            self.change(tier, topic, at, (span(&call.arguments), given));
        };
        for dropped in 0..arguments.len() {
            let tier = if arguments.len() > 1 { Likely } else { Remote };
            offer(tier, &[&arguments[..dropped], &arguments[dropped + 1..]]);
        }
        match word {
            "sort" | "sorted" if call.arguments.find_keyword("reverse").is_none() => {
                offer(Likely, &[&arguments, &["reverse=True"]])
            }
            "range" if positional == 1 => offer(Likely, &[&["1"], &arguments]),
            "range" if positional == 2 => offer(Likely, &[&arguments, &["-1"]]),
            "pop" if arguments.is_empty() => offer(Likely, &[&["0"]]),
            _ => {}
        }
        if tree.defines(word) || arguments.is_empty() {
            for added in variables {
                for place in [0, positional] {
                    offer(Possible, &[&arguments[..place], &[added.name], &arguments[place..]]);
                }
            }
        }
        for two in args.windows(2) {
            self.swap(Likely, topic, at, [&two[0], &two[1]]);
        }
        if let [only] = &args[..] {
            self.keep_only(Likely, topic, at, only);
        }
    }
}
