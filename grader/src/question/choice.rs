//! Judges the options that were picked.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Wrong, brief, messages};
use crate::exercise::Choice;
use crate::fault::Fault;
use crate::report::NamedMistake;

pub(super) fn right_answer(options: &[Choice]) -> String {
    json!(Vec::from_iter(options.iter().filter(|it| it.right).map(|it| it.text.trim()))).to_string()
}

pub(super) fn judge(options: &[Choice], answer: &str) -> Result<Option<Wrong>, Fault> {
    let texts: Vec<String> =
        serde_json::from_str(answer).map_err(|_| Fault::Malformed(messages::not_a_choice()))?;
    let index = |text: &String| {
        let exact = options.iter().position(|it| it.text.trim() == text.trim());
        // A regrade still finds an option whose text has only been tidied.
        let mut alike = (0..options.len()).filter(|at| tidied(&options[*at].text) == tidied(text));
        let found = exact.or(alike.next().filter(|_| alike.next().is_none()));
        found.ok_or_else(|| Fault::Malformed(messages::no_such_option(brief(text))))
    };
    let picked: BTreeSet<_> = texts.iter().map(index).collect::<Result<_, _>>()?;
    let right: BTreeSet<_> = (0..options.len()).filter(|at| options[*at].right).collect();
    let first_wrong = picked.difference(&right).next().copied();
    let message = match (picked.len(), right.len(), first_wrong) {
        (0, ..) => return Err(Fault::Malformed(messages::pick_some())),
        (2.., 1, _) => return Err(Fault::Malformed(messages::pick_one())),
        _ if picked == right => return Ok(None),
        (_, 1, _) => messages::choice_wrong(),
        (.., Some(_)) => messages::choice_has_wrong(),
        (.., None) => messages::choice_lacks(),
    };
    let listed = |all: &BTreeSet<usize>| {
        Vec::from_iter(all.iter().map(|at| options[*at].text.trim())).join("\n")
    };
    let title = messages::title_picks(brief(&listed(&picked).replace('\n', ", ")));
    let mut wrong =
        Wrong::new(message, format!("{picked:?}"), title, [&listed(&right), &listed(&picked)]);
    let hinted = picked.difference(&right).find(|at| !options[**at].hint.trim().is_empty());
    wrong.report.mistake = hinted.map(|at| NamedMistake {
        name: format!("option-{}", at + 1),
        title: messages::title_picks(brief(&options[*at].text)),
        hint: options[*at].hint.clone(),
    });
    Ok(Some(wrong))
}

fn tidied(text: &str) -> String {
    text.trim().trim_end_matches('.').replace(['`', ' '], "").to_lowercase()
}
