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
    let (forbidden, required) = match subject.as_str() {
        "recursion" => (messages::no_recursion(), messages::use_recursion()),
        "loop" => (messages::no_loop(), messages::use_loop()),
        "comprehension" => (messages::no_comprehension(), messages::use_comprehension()),
        "slice" => (messages::no_slice(), messages::use_slice()),
        "f-string" => (messages::no_f_string(), messages::use_f_string()),
        "for" | "while" => (messages::no_such_loop(subject), messages::use_such_loop(subject)),
        _ => (messages::do_not_use(subject), messages::do_use(subject)),
    };
    if *is_forbidden { forbidden } else { required }
}
