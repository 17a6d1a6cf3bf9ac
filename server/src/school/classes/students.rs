//! A student as their teacher sees them.

use std::collections::HashSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::Class;
use crate::access::{self, Teacher};
use crate::accounts::match_key;
use crate::db::{self, Db, Flag, On, Tx, sql};
use crate::error::{Error, Result};
use crate::limits;
use crate::roster::MAX_STUDENTS;

#[derive(Clone, Default, PartialEq, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Member {
    pub(crate) id: String,
    pub(crate) class_id: String,
    pub(crate) name: String,
    /// The name, with a number after it for the later of two namesakes.
    #[sqlx(skip)]
    pub(crate) label: String,
    /// The number in the label, or 1. `None` for a name that has not been given one yet.
    #[serde(skip)]
    pub(crate) namesake: Option<i64>,
    /// The name on the student's card, if an import has renamed them since. It still signs them in.
    #[serde(skip)]
    pub(crate) former_name: Option<String>,
    #[serde(skip)]
    pub(crate) secret_hash: String,
    /// The name as the class list gave it, kept through a renaming.
    #[serde(skip)]
    pub(crate) given_name: Option<String>,
    #[serde(skip)]
    pub(crate) family_name: Option<String>,
    pub(crate) email: Option<String>,
    pub(crate) username: Option<String>,
    pub(crate) school_id: Option<String>,
    pub(crate) canvas_id: Option<String>,
    pub(crate) section: Option<String>,
    /// Shut out for now, after too many wrong words.
    #[sqlx(try_from = "Flag")]
    pub(crate) locked: bool,
    /// Signed in, with a page that was open in the last ten minutes.
    #[sqlx(try_from = "Flag")]
    pub(crate) signed_in: bool,
}

impl Member {
    /// A class's students, in the order in which they were added.
    pub(crate) async fn all(on: impl Into<On<'_>>, class_id: &str) -> Result<Vec<Self>> {
        let mut members = Self::stored(on, class_id).await?;
        number_namesakes(&mut members);
        Ok(members)
    }

    async fn stored(on: impl Into<On<'_>>, class_id: &str) -> Result<Vec<Self>> {
        sql!(
            "SELECT s.id, s.class_id, s.name, s.namesake, s.former_name, s.secret_hash, s.given_name,
                s.family_name, s.email, s.username, s.school_id, s.canvas_id, s.section,
                CAST(CASE WHEN s.locked_until > $2 THEN 1 ELSE 0 END AS BIGINT) AS locked,
                (SELECT COUNT(*) FROM tokens t WHERE t.student_id = s.id AND t.expires_at > $2
                    AND (t.created_at > $3 OR p.seen_at > $3)) AS signed_in
             FROM students s LEFT JOIN presence p ON p.student_id = s.id
             WHERE s.class_id = $1 ORDER BY s.id",
            class_id,
            db::now(),
            db::now() - limits::GONE_AFTER.as_millis() as i64,
        )
        .all(on)
        .await
    }

    pub(crate) async fn by_name(db: &Db, class_id: &str) -> Result<Vec<Self>> {
        let mut members = Self::all(db, class_id).await?;
        members.sort_by_cached_key(|member| deunicode::deunicode(&member.name).to_lowercase());
        Ok(members)
    }

    /// The student and their class, if this teacher may see them.
    pub(crate) async fn taught(db: &Db, teacher: &Teacher, id: &str) -> Result<(Self, Class)> {
        let class = Class::load(db, &access::student(db, teacher, id).await?).await?;
        let member = Self::all(db, &class.id).await?.into_iter().find(|member| member.id == id);
        Ok((member.ok_or(Error::NotFound)?, class))
    }

    /// The name in the class list that the student came from.
    pub(crate) fn listed_name(&self) -> Option<String> {
        let halves = [&self.given_name, &self.family_name].into_iter().flatten();
        Some(halves.map(String::as_str).collect::<Vec<_>>().join(" "))
            .filter(|name| !name.is_empty())
    }

    /// Given and family name, where the class list split the name that the student has now.
    pub(crate) fn halves(&self) -> Option<(&str, &str)> {
        let halves = self.given_name.as_deref().zip(self.family_name.as_deref());
        halves.filter(|_| self.listed_name().as_ref() == Some(&self.name))
    }

    /// E-mail, username, school ID and Canvas ID.
    pub(crate) fn ids(&self) -> [Option<&str>; 4] {
        [&self.email, &self.username, &self.school_id, &self.canvas_id].map(Option::as_deref)
    }

    pub(crate) fn ids_mut(&mut self) -> [&mut Option<String>; 4] {
        [&mut self.email, &mut self.username, &mut self.school_id, &mut self.canvas_id]
    }

    pub(crate) fn rename(&mut self, name: String) {
        self.namesake.take_if(|_| match_key(&name) != match_key(&self.name));
        self.name = name;
    }

    /// Changes with the secret words, and says nothing about them.
    pub(crate) fn card_edition(&self) -> String {
        blake3::hash(self.secret_hash.as_bytes()).to_hex()[..16].to_owned()
    }

    /// Adds a student and gives their id. Call [`Self::lock_list`] first and [`Self::check_size`] after.
    pub(crate) async fn insert(
        tx: &mut Tx,
        class_id: &str,
        name: &str,
        secret_hash: &str,
    ) -> Result<String> {
        let id = db::new_id();
        sql!(
            "INSERT INTO students (id, class_id, name, secret_hash, created_at) VALUES ($1, $2, $3, $4, $5)",
            id,
            class_id,
            name,
            secret_hash,
            db::now(),
        )
        .run(tx)
        .await?;
        Ok(id)
    }

    /// Stores the names, the IDs and the section. Call [`Self::lock_list`] first.
    pub(crate) async fn save_details(&self, tx: &mut Tx) -> Result<()> {
        sql!(
            "UPDATE students SET name = $2, namesake = $3, former_name = $4, given_name = $5,
                family_name = $6, email = $7, username = $8, school_id = $9, canvas_id = $10, section = $11
             WHERE id = $1",
            self.id,
            self.name,
            self.namesake,
            self.former_name,
            self.given_name,
            self.family_name,
            self.email,
            self.username,
            self.school_id,
            self.canvas_id,
            self.section,
        )
        .run(tx)
        .await
        .map(drop)
    }

    /// Gives the class's list, and makes other changes to it wait for this transaction. It stores
    /// the namesakes' numbers, which are on their cards, so that the change cannot shift them.
    pub(crate) async fn lock_list(tx: &mut Tx, class_id: &str) -> Result<Vec<Self>> {
        Class::lock(tx, class_id).await?;
        let mut members = Self::stored(&mut *tx, class_id).await?;
        for Self { id, namesake, .. } in number_namesakes(&mut members) {
            sql!("UPDATE students SET namesake = $2 WHERE id = $1", id, namesake)
                .run(&mut *tx)
                .await?;
        }
        Ok(members)
    }

    pub(crate) async fn check_size(tx: &mut Tx, class_id: &str) -> Result<()> {
        let size: i64 =
            sql!("SELECT COUNT(*) FROM students WHERE class_id = $1", class_id).value(tx).await?;
        if size as usize > MAX_STUDENTS {
            return Err(Error::Invalid(format!("A class holds {MAX_STUDENTS} students at most.")));
        }
        Ok(())
    }
}

/// Labels everybody. Whoever has no number yet takes the lowest that is free, and is given back.
fn number_namesakes(members: &mut [Member]) -> Vec<&Member> {
    let stored = |member: &Member| Some((match_key(&member.name), member.namesake?));
    let mut taken: HashSet<_> = members.iter().filter_map(stored).collect();
    let mut numbered = Vec::new();
    for member in members {
        let is_new = member.namesake.is_none();
        if is_new {
            let key = match_key(&member.name);
            member.namesake = (1..).find(|number| taken.insert((key.clone(), *number)));
        }
        member.label = match member.namesake {
            Some(number @ 2..) => format!("{} ({number})", member.name),
            _ => member.name.clone(),
        };
        numbered.extend(is_new.then_some(&*member));
    }
    numbered
}
