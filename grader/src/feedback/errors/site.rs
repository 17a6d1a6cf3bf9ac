//! An exception, with the code and the values at the place where it was raised.

use pegboard_sandbox::{Exception, Operand};

use super::{messages, quoted};
use crate::code::{Expression, Statement, Tree};
use crate::feedback::contrast::inline;
use crate::sentence::joined;

pub(super) struct Site<'a> {
    pub(super) error: &'a Exception,
    /// Empty if the source is too long to parse.
    pub(super) tree: &'a Tree<'a>,
    /// The last of the student's lines in the traceback.
    pub(super) line: Option<u32>,
}

/// The line to mend if that is not where the exception was raised, and what to say.
pub(in crate::feedback) type Advice = (Option<u32>, String);

impl<'a> Site<'a> {
    pub(super) fn says(&self, words: &str) -> bool {
        self.error.text.contains(words)
    }

    /// The first thing in single quotes in the exception's text.
    pub(super) fn quoted(&self) -> &'a str {
        quoted(self.error)
    }

    pub(super) fn statement(&self) -> Option<Statement<'a>> {
        self.tree.statement_at(self.line?)
    }

    /// The expressions that start on the failing line.
    pub(super) fn expressions(&self) -> impl Iterator<Item = Expression<'a>> {
        let all = self.tree.expressions.iter().copied();
        all.filter(|it| Some(self.tree.line(it.node)) == self.line)
    }

    /// The operands of the failed operation. Empty unless the operation is of this kind.
    pub(super) fn operands(&self, kind: &str) -> &'a [Operand] {
        let operation = self.error.operation.as_ref().filter(|it| it.kind == kind);
        operation.map_or(&[], |it| &it.operands)
    }

    /// The object whose attribute or method failed.
    pub(super) fn owner(&self) -> Option<&'a Operand> {
        self.operands("attribute").first().or(self.operands("method").get(1))
    }

    /// The operands of the failed operation, leaving out the function if it is a call.
    pub(super) fn values(&self) -> &'a [Operand] {
        match &self.error.operation {
            Some(it) if it.kind == "method" && self.error.kind == "TypeError" => {
                it.operands.get(2..).unwrap_or_default()
            }
            Some(it) if matches!(&*it.kind, "call" | "method") => &it.operands[1..],
            Some(it) => &it.operands,
            None => &[],
        }
    }

    pub(super) fn with_values(&self, sentence: String) -> String {
        self.with(sentence, self.values())
    }

    /// Appends the operands' values to the sentence. Literals are skipped, unless the error is a `TypeError` about
    /// text.
    pub(super) fn with(
        &self,
        sentence: String,
        operands: impl IntoIterator<Item = &'a Operand>,
    ) -> String {
        let is_telling = |it: &&Operand| {
            !is_literal(it)
                || self.error.kind == "TypeError" && self.says("str") && !self.says(" item ")
        };
        let mut values: Vec<_> =
            operands.into_iter().filter(is_telling).filter_map(value_of).collect();
        values.dedup();
        joined(sentence, values.into_iter().take(3))
    }
}

pub(super) fn class(operand: &Operand) -> &str {
    operand.class.as_deref().unwrap_or_default()
}

pub(super) fn is_function(class: &str) -> bool {
    matches!(class, "function" | "method" | "builtin_function_or_method")
}

pub(super) fn is_number(class: &str) -> bool {
    matches!(class, "int" | "float")
}

pub(super) fn is_literal(operand: &Operand) -> bool {
    operand.value.as_ref() == Some(&operand.code.replace('"', "'"))
}

pub(super) fn value_of(operand: &Operand) -> Option<String> {
    let (code, class) = (inline(&operand.code), operand.class.as_deref()?);
    let value = inline(operand.value.as_deref()?);
    Some(match class {
        _ if is_function(class) => messages::is_function(code),
        "type" | "module" => return None,
        _ if value.starts_with('<') => messages::is_object(code, class),
        "str" if is_literal(operand) => messages::literal_text(code),
        "int" | "float" if is_literal(operand) => messages::literal_number(code),
        _ if is_literal(operand) => return None,
        "str" => messages::is_text(code, value),
        "int" | "float" => messages::is_number(code, value),
        "list" => messages::is_list(code, value),
        "tuple" => messages::is_tuple(code, value),
        "dict" => messages::is_dictionary(code, value),
        "set" => messages::is_set(code, value),
        _ => messages::is_value(code, value),
    })
}
