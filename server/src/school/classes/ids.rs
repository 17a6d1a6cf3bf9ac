//! Keeps a child from being in a class twice. All code that adds a student or changes an ID checks here.

use std::collections::HashMap;

use pegboard_roster::{ID_ROLES, id_key};

use crate::school::{Error, Result};
use crate::store::{self, Member, StudentId, Tx};

/// Who has which e-mail, username, school ID and Canvas ID in a class.
#[derive(Default)]
pub(crate) struct Holders(HashMap<(usize, String), Vec<(StudentId, String)>>);

impl Holders {
    pub(crate) fn of<'a>(members: impl IntoIterator<Item = &'a Member>) -> Self {
        let mut holders = Self::default();
        members.into_iter().for_each(|member| holders.add(member));
        holders
    }

    fn add(&mut self, member: &Member) {
        let name = if member.label.is_empty() { &member.name } else { &member.label };
        for (field, id) in member.ids().into_iter().enumerate() {
            let Some(id) = id else { continue };
            self.0.entry((field, id_key(id))).or_default().push((member.id.clone(), name.clone()));
        }
    }

    /// The name of a classmate who has the same ID as `member` in this field. An ID that is unchanged from `before` is
    /// allowed, so that an old duplicate blocks no other change.
    pub(crate) fn rival(
        &self,
        field: usize,
        member: &Member,
        before: Option<&Member>,
    ) -> Option<&str> {
        let key = id_key(member.ids()[field]?);
        if before.and_then(|it| it.ids()[field]).is_some_and(|old| id_key(old) == key) {
            return None;
        }
        let mut holders = self.0.get(&(field, key))?.iter();
        holders.find(|(id, _)| *id != member.id).map(|(_, name)| name.as_str())
    }

    /// Refuses a student who would have a classmate's ID. `advice` ends the message.
    pub(crate) fn check(
        &self,
        member: &Member,
        before: Option<&Member>,
        advice: &str,
    ) -> Result<()> {
        for field in 0..ID_ROLES.len() {
            if let Some(rival) = self.rival(field, member, before) {
                let id = member.ids()[field].unwrap_or_default();
                return Err(Error::Conflict(format!("“{id}” belongs to {rival}.{advice}")));
            }
        }
        Ok(())
    }

    /// Accepts a student from another system, where nobody can be asked about a clash. An ID that a classmate has is
    /// replaced by the student's ID from `before`, if any.
    pub(crate) fn admit(&mut self, mut member: Member, before: Option<&Member>) -> Member {
        for field in 0..ID_ROLES.len() {
            if self.rival(field, &member, before).is_some() {
                *member.ids_mut()[field] = before.and_then(|it| it.ids()[field]).map(str::to_owned);
            }
        }
        self.add(&member);
        member
    }
}

/// For a student who has just been put into a class: refuses if their school account was there already.
pub(super) async fn check_account(tx: &mut Tx, id: &StudentId) -> Result<()> {
    match store::student_identities::classmate_with_same(tx, id).await? {
        Some(name) => Err(Error::Conflict(format!(
            "{name} would be in the class twice, with one school account."
        ))),
        None => Ok(()),
    }
}
