//! What an exercise's code may not use, and what it must.

use super::Exercise;
use super::located::Located;
use crate::code::{Uses, has_word};

/// The language constructs that a rule can name, spelt as in [`Uses`].
pub(super) const CONSTRUCTS: &str = "for while loop comprehension break continue if match try raise \
    with def lambda return yield class global import del assert recursion slice f-string \
    and or not in + - * / // % **";
/// Python's remaining keywords, which a rule cannot use as names.
const KEYWORDS: &str =
    "False None True as async await elif else except finally from is nonlocal pass";

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) is_forbidden: bool,
    /// What is forbidden or required, as the manifest writes it but with single spaces.
    pub(crate) subject: String,
}

impl Rule {
    fn new(is_forbidden: bool, written: &str) -> Self {
        let subject = written.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { is_forbidden, subject }
    }

    /// What [`Uses`] calls the subject. `None` if no program could use it.
    pub(super) fn use_name(&self) -> Option<String> {
        let is_name = |name: &str| name.split('.').all(is_identifier) && !has_word(KEYWORDS, name);
        if has_word(CONSTRUCTS, &self.subject)
            || self.subject.strip_prefix("import ").is_some_and(is_name)
        {
            return Some(self.subject.clone());
        }
        let name = self.subject.trim_start_matches('.').trim_end_matches("()");
        // The syntax tree has no types, so `list.sort` is treated as any `.sort`.
        let types = ["list.", "str.", "dict.", "set."];
        let name = types.iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(name);
        is_name(name).then(|| format!(".{name}"))
    }
}

pub(super) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

impl Exercise {
    /// Each rule, with its position in the manifest.
    pub(crate) fn written_rules(&self) -> impl Iterator<Item = (Rule, &Located<String>)> {
        let rules = &self.manifest.rules;
        let forbidden = rules.forbid.iter().map(|written| (Rule::new(true, written), written));
        forbidden.chain(rules.require.iter().map(|written| (Rule::new(false, written), written)))
    }

    /// The first rule that a source breaks, with the line of a forbidden use. A source that does not parse breaks none.
    /// If the code does not make clear whether a rule is kept, the student has the benefit of the doubt.
    pub(crate) fn broken_rule(&self, source: &str) -> Option<(Rule, Option<u32>)> {
        let _any = self.written_rules().next()?;
        let read = |source: &str| Uses::of(source, self.given(), self.function().is_none());
        let uses =
            self.without_own_tests(source).and_then(|it| read(&it)).or_else(|| read(source))?;
        self.written_rules().find_map(|(rule, _)| {
            let name = rule.use_name()?;
            let line = uses.line_of(&name);
            let is_broken =
                if rule.is_forbidden { line.is_some() } else { !uses.may_include(&name) };
            is_broken.then_some((rule, line))
        })
    }
}
