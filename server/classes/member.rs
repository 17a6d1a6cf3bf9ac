//! A student as their teacher sees them.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::Class;
use crate::access::{self, Teacher};
use crate::accounts::match_key;
use crate::db::{self, Db, Flag, On, Tx, sql};
use crate::error::{Error, Result};
use crate::roster::MAX_STUDENTS;

#[derive(Clone, Default, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Member {
    pub(crate) id: String,
    pub(crate) class_id: String,
    pub(crate) name: String,
    /// The name, with a number after it for the later of two namesakes.
    #[sqlx(skip)]
    pub(crate) label: String,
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
    /// Signed in on some computer now.
    #[sqlx(try_from = "Flag")]
    pub(crate) signed_in: bool,
}

impl Member {
    /// A class's students, in the order in which they were added.
    pub(crate) async fn all(on: impl Into<On<'_>>, class_id: &str) -> Result<Vec<Self>> {
        let mut members: Vec<Self> = sql!(
            "SELECT s.id, s.class_id, s.name, s.given_name, s.family_name, s.email, s.username,
                s.school_id, s.canvas_id, s.section,
                CAST(CASE WHEN s.locked_until > $2 THEN 1 ELSE 0 END AS BIGINT) AS locked,
                (SELECT COUNT(*) FROM tokens t WHERE t.student_id = s.id AND t.expires_at > $2) AS signed_in
             FROM students s WHERE s.class_id = $1 ORDER BY s.id",
            class_id,
            db::now(),
        )
        .all(on)
        .await?;
        let mut namesakes = HashMap::<String, u32>::new();
        for member in &mut members {
            let count = namesakes.entry(match_key(&member.name)).or_default();
            *count += 1;
            member.label = match count {
                1 => member.name.clone(),
                _ => format!("{} ({count})", member.name),
            };
        }
        Ok(members)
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

    /// Makes other changes to the class's list wait for this transaction.
    pub(crate) async fn lock_list(tx: &mut Tx, class_id: &str) -> Result<()> {
        sql!("UPDATE classes SET name = name WHERE id = $1", class_id).run(tx).await.map(drop)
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
