//! An exercise's rules, in words.

use super::messages;
use crate::exercise::{Exercise, Rule};
use crate::report::Explanation;
use crate::submission::Submission;

impl Exercise {
    /// A sentence for each rule about how the code is written. Backticks mark code.
    pub fn rules(&self) -> Vec<String> {
        self.written_rules().map(|(rule, _)| sentence(&rule)).collect()
    }
}

pub(crate) fn broken(submission: &Submission, rule: &Rule, line: Option<u32>) -> Explanation {
    let what = line.map_or_else(messages::rule_not_followed, messages::rule_broken);
    submission.blame(line, format!("{what} {}", sentence(rule)))
}

fn sentence(Rule { is_forbidden, subject }: &Rule) -> String {
    match (subject.as_str(), is_forbidden) {
        ("recursion", true) => messages::no_recursion(),
        ("recursion", false) => messages::use_recursion(),
        ("loop", true) => messages::no_loop(),
        ("loop", false) => messages::use_loop(),
        ("comprehension", true) => messages::no_comprehension(),
        ("comprehension", false) => messages::use_comprehension(),
        ("slice", true) => messages::no_slice(),
        ("slice", false) => messages::use_slice(),
        ("f-string", true) => messages::no_f_string(),
        ("f-string", false) => messages::use_f_string(),
        ("for" | "while", true) => messages::no_such_loop(subject),
        ("for" | "while", false) => messages::use_such_loop(subject),
        (_, true) => messages::do_not_use(subject),
        (_, false) => messages::do_use(subject),
    }
}
