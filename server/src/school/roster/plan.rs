//! What importing a list would do. The preview, a dry run and the import all follow one plan.

use std::collections::{BTreeMap, HashSet};

use pegboard_roster::{Entry, MAX_STUDENTS};
use serde::Serialize;
use utoipa::ToSchema;

use super::evidence::Evidence;
use super::matching::{self, Outcome};
use super::update::{self, Change};
use crate::school::classes::ids::Holders;
use crate::store::{Member, StudentId};

const CANDIDATES_LISTED: usize = 10;

/// What the teacher has said about a row.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Skip,
    New,
    Student(StudentId),
}

/// By the number of the row.
pub(super) type Choices = BTreeMap<usize, Choice>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum RowStatus {
    New,
    #[default]
    Same,
    Changed,
    Unsure,
    Skipped,
}

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Listed {
    /// The row's number in the file, counted from 1.
    pub(super) row: usize,
    /// As "Given Family".
    pub(super) name: String,
    /// The row's e-mail, username and IDs.
    details: String,
    pub(super) status: RowStatus,
    /// Whether the status is `new`.
    new: bool,
    /// The student whom the row is. Null for a new one in a dry run.
    pub(super) id: Option<StudentId>,
    /// Why the row was paired with that student, or why that is unsure.
    reason: Option<&'static str>,
    pub(super) changes: Vec<Change>,
    /// The students whom an unsure row may be, the likeliest first.
    candidates: Vec<Classmate>,
    /// The student as they are to be stored, if that differs from how they are.
    #[serde(skip)]
    pub(super) after: Option<Member>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Classmate {
    id: StudentId,
    pub(super) label: String,
    /// Their e-mail, username and IDs.
    details: String,
}

impl From<&Member> for Classmate {
    fn from(member: &Member) -> Self {
        let details = details(member.ids().into_iter().flatten());
        Self { id: member.id.clone(), label: member.label.clone(), details }
    }
}

fn details<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    ids.filter(|id| !id.is_empty()).collect::<Vec<_>>().join(", ")
}

#[derive(Default, Serialize)]
pub(super) struct Plan {
    /// One for each entry.
    pub(super) rows: Vec<Listed>,
    pub(super) no_longer_listed: Vec<Classmate>,
    /// Why the plan cannot be carried out, apart from its unsure rows.
    pub(super) problem: Option<String>,
}

impl Plan {
    pub(super) fn new(entries: &[Entry], members: &[Member], choices: &Choices) -> Self {
        let (chosen, problem) = match chosen(entries, members, choices) {
            Ok(chosen) => (chosen, None),
            Err(problem) => (vec![None; entries.len()], Some(problem)),
        };
        let outcomes = matching::pair(entries, members, chosen);
        let mut on_the_list: HashSet<_> = outcomes.iter().filter_map(Outcome::student).collect();
        for outcome in &outcomes {
            if let Outcome::Unsure(candidates) = outcome {
                on_the_list.extend(candidates.iter().map(|(student, _)| student));
            }
        }
        let gone = (0..members.len()).filter(|student| !on_the_list.contains(student));
        let rows = entries.iter().zip(outcomes);
        let rows =
            rows.map(|(entry, outcome)| listed(entry, &outcome, choices.get(&entry.row), members));
        let mut plan = Self {
            rows: rows.collect(),
            no_longer_listed: gone.map(|student| (&members[student]).into()).collect(),
            problem,
        };
        plan.problem = plan.problem.take().or_else(|| plan.shared_id(members));
        let size = members.len() + plan.count(RowStatus::New);
        if size > MAX_STUDENTS {
            plan.problem = Some(format!(
                "A class holds {MAX_STUDENTS} students at most, and this would make {size}."
            ));
        }
        plan
    }

    /// Why the import would leave two students with one ID, if it would.
    fn shared_id(&self, members: &[Member]) -> Option<String> {
        // No two rows of a list share an ID, so a newcomer's empty `id` hides no clash.
        let changed: Vec<_> =
            self.rows.iter().filter_map(|it| Some((it.row, it.after.as_ref()?))).collect();
        let kept = members.iter().filter(|old| changed.iter().all(|(_, new)| new.id != old.id));
        let holders = Holders::of(kept.chain(changed.iter().map(|(_, new)| *new)));
        let advice = " Two students of a class cannot share an ID. Untick the row, or first clear that ID under the other student’s Details.";
        changed.iter().find_map(|(row, new)| {
            let before = members.iter().find(|old| old.id == new.id);
            Some(format!("Row {row}: {}", holders.check(new, before, advice).err()?))
        })
    }

    pub(super) fn count(&self, status: RowStatus) -> usize {
        self.rows.iter().filter(|row| row.status == status).count()
    }

    /// Why the import is refused, if it is.
    pub(super) fn refusal(&self) -> Option<String> {
        if self.problem.is_some() {
            return self.problem.clone();
        }
        let unsure = self.rows.iter().filter(|row| row.status == RowStatus::Unsure);
        let questions: Vec<_> = unsure.map(Listed::question).collect();
        let advice = "Say who these are in the preview, or with `choices`.";
        (!questions.is_empty()).then(|| format!("{}\n{advice}", pegboard_roster::list(&questions)))
    }

    /// Changes whenever anything that the plan says does.
    pub(super) fn digest(&self) -> serde_json::Result<String> {
        Ok(blake3::hash(&serde_json::to_vec(self)?).to_hex()[..16].to_owned())
    }
}

/// The outcomes that the teacher has decided. A skipped row still takes part in matching, so that unticking it does not
/// hand its student to another row.
fn chosen(
    entries: &[Entry],
    members: &[Member],
    choices: &Choices,
) -> Result<Vec<Option<Outcome>>, String> {
    let mut chosen = vec![None; entries.len()];
    let mut rows_of_students = BTreeMap::new();
    for (&row, choice) in choices {
        let at = entries.iter().position(|entry| entry.row == row);
        let at = at.ok_or_else(|| format!("Row {row} is not one of the list's students."))?;
        chosen[at] = match choice {
            Choice::Skip => None,
            Choice::New => Some(Outcome::New),
            Choice::Student(id) => {
                let student = members.iter().position(|member| member.id == *id);
                let student = student.ok_or_else(|| {
                    format!("Row {row} is paired with somebody who is not in the class.")
                })?;
                if let Some(other) = rows_of_students.insert(student, row) {
                    let label = &members[student].label;
                    return Err(format!("Rows {other} and {row} cannot both be {label}."));
                }
                Some(Outcome::Paired(student, None))
            }
        };
    }
    Ok(chosen)
}

fn listed(entry: &Entry, outcome: &Outcome, choice: Option<&Choice>, members: &[Member]) -> Listed {
    let mut row = Listed {
        row: entry.row,
        name: entry.name.clone(),
        details: details(entry.identity.ids.iter().map(String::as_str)),
        id: outcome.student().map(|student| members[student].id.clone()),
        ..Listed::default()
    };
    match outcome {
        _ if choice == Some(&Choice::Skip) => row.status = RowStatus::Skipped,
        Outcome::New if entry.doubt.is_some() && choice.is_none() => {
            (row.status, row.reason) = (RowStatus::Unsure, entry.doubt);
        }
        Outcome::New => {
            (row.status, row.new) = (RowStatus::New, true);
            row.after = Some(update::newcomer(entry));
        }
        Outcome::Counted(_) => row.reason = Some(Evidence::Name.sentence()),
        Outcome::Paired(student, evidence) => {
            let (before, after) = (&members[*student], update::apply(entry, &members[*student]));
            row.reason = evidence.map(Evidence::sentence);
            row.changes = update::changes(before, &after);
            if !row.changes.is_empty() {
                row.status = RowStatus::Changed;
            }
            row.after = (after != *before).then_some(after);
        }
        Outcome::Unsure(candidates) => {
            row.status = RowStatus::Unsure;
            row.reason = Some(match candidates[0].1 {
                best if best < Evidence::Name => best.sentence(),
                _ => "More than one row or student fits, and nothing tells them apart.",
            });
            let likeliest = candidates.iter().take(CANDIDATES_LISTED);
            row.candidates = likeliest.map(|(student, _)| (&members[*student]).into()).collect();
        }
    }
    row
}

impl Listed {
    fn question(&self) -> String {
        let (row, name, reason) = (self.row, &self.name, self.reason.unwrap_or_default());
        let labels: Vec<_> = self.candidates.iter().map(|student| student.label.as_str()).collect();
        match labels.join(", ") {
            labels if labels.is_empty() => format!("Row {row}, “{name}”: {reason}"),
            labels => format!("Row {row}, “{name}”: {reason} It may be: {labels}."),
        }
    }
}
