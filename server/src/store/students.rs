//! The `students` table. A row is one child in one class.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    ClassId, Db, Event, Flag, On, Profile, Result, StudentId, TeacherId, Tx, Who, identities, ids,
    sql,
};
use crate::limits;
use crate::time;

#[derive(Clone, Debug, sqlx::FromRow)]
pub(crate) struct Student {
    pub(crate) id: StudentId,
    pub(crate) name: String,
    pub(crate) class_id: ClassId,
}

impl From<Student> for Who {
    fn from(Student { id, name, class_id }: Student) -> Self {
        Self { id: (&id).into(), name, class_id: Some(class_id), ..Self::default() }
    }
}

impl Who {
    pub(crate) fn student(&self) -> Option<Student> {
        let (id, class_id) = self.student_id().zip(self.class_id.clone())?;
        Some(Student { id, name: self.name.clone(), class_id })
    }
}

/// A student with all their details, as their teacher sees them.
#[derive(Clone, Default, PartialEq, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Member {
    pub(crate) id: StudentId,
    pub(crate) class_id: ClassId,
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
    /// How much longer they get in every exam, in per cent.
    pub(crate) extra_time: i64,
    /// Shut out for now, after too many wrong words.
    #[sqlx(try_from = "Flag")]
    pub(crate) locked: bool,
    /// Signed in, with a page that was open in the last ten minutes.
    #[sqlx(try_from = "Flag")]
    pub(crate) signed_in: bool,
}

impl Member {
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
}

/// The student, if this teacher teaches their class.
pub(crate) async fn taught_by(db: &Db, teacher_id: &TeacherId, id: &StudentId) -> Result<Student> {
    sql!(
        "SELECT s.id, s.name, s.class_id FROM students s JOIN class_teachers t ON t.class_id = s.class_id
         WHERE s.id = {id} AND t.teacher_id = {teacher_id}"
    )
    .one(db)
    .await
}

/// In the order in which they were added, and without their labels.
pub(crate) async fn of_class(on: impl Into<On<'_>>, class_id: &ClassId) -> Result<Vec<Member>> {
    let (now, lately) = (time::now(), time::now() - limits::GONE_AFTER);
    sql!(
        "SELECT s.id, s.class_id, s.name, s.namesake, s.former_name, s.secret_hash, s.given_name,
            s.family_name, s.email, s.username, s.school_id, s.canvas_id, s.section, s.extra_time,
            CAST(CASE WHEN s.locked_until > {now} THEN 1 ELSE 0 END AS BIGINT) AS locked,
            (SELECT COUNT(*) FROM tokens t WHERE t.student_id = s.id AND t.expires_at > {now}
                AND (t.created_at > {lately} OR p.seen_at > {lately}))
            + (SELECT COUNT(*) FROM student_identities i JOIN tokens t ON t.identity_id = i.identity_id
                WHERE i.student_id = s.id AND t.expires_at > {now} AND p.seen_at > {lately}) AS signed_in
         FROM students s LEFT JOIN presence p ON p.student_id = s.id
         WHERE s.class_id = {class_id} ORDER BY s.id"
    )
    .all(on)
    .await
}

pub(crate) async fn ids_of_class(db: &Db, class_id: &ClassId) -> Result<Vec<StudentId>> {
    sql!("SELECT id FROM students WHERE class_id = {class_id} ORDER BY id").values(db).await
}

pub(crate) async fn insert(
    tx: &mut Tx,
    class_id: &ClassId,
    name: &str,
    secret_hash: &str,
) -> Result<StudentId> {
    let id = StudentId::from(ids::generate());
    let insert = sql!(
        "INSERT INTO students (id, class_id, name, secret_hash, created_at)
         VALUES ({id}, {class_id}, {name}, {secret_hash}, {time::now()})"
    );
    insert.run(tx).await.map(|()| id)
}

pub(crate) async fn extra_time(on: impl Into<On<'_>>, id: &StudentId) -> Result<i64> {
    sql!("SELECT extra_time FROM students WHERE id = {id}").value(on).await
}

/// Stores the names, the IDs, the section and the extra time.
pub(crate) async fn save_details(tx: &mut Tx, member: &Member) -> Result<()> {
    sql!(
        "UPDATE students SET name = {member.name}, namesake = {member.namesake}, former_name = {member.former_name},
            given_name = {member.given_name}, family_name = {member.family_name}, email = {member.email},
            username = {member.username}, school_id = {member.school_id}, canvas_id = {member.canvas_id},
            section = {member.section}, extra_time = {member.extra_time} WHERE id = {member.id}"
    )
    .run(tx)
    .await
}

/// The same child's row in another class, which has the same secret words.
#[derive(sqlx::FromRow)]
pub(crate) struct CardHolder {
    pub(crate) id: StudentId,
    pub(crate) class_name: String,
    /// Whether the teacher who asks teaches that class.
    #[sqlx(try_from = "Flag")]
    pub(crate) is_taught: bool,
}

pub(crate) async fn with_same_card(
    tx: &mut Tx,
    id: &StudentId,
    teacher_id: &TeacherId,
) -> Result<Vec<CardHolder>> {
    sql!(
        "SELECT s.id, c.name AS class_name,
            (SELECT COUNT(*) FROM class_teachers WHERE class_id = c.id AND teacher_id = {teacher_id}) AS is_taught
         FROM students own JOIN students s ON s.secret_hash = own.secret_hash AND s.id <> own.id
         JOIN classes c ON c.id = s.class_id WHERE own.id = {id} ORDER BY s.id"
    )
    .all(tx)
    .await
}

/// Also unlocks the student, and forgets the name on their old card.
pub(crate) async fn set_secret_hash(tx: &mut Tx, id: &StudentId, hash: &str) -> Result<()> {
    announce(tx, id).await?;
    sql!(
        "UPDATE students SET secret_hash = {hash}, former_name = NULL, failed_sign_ins = 0, locked_until = 0
         WHERE id = {id}"
    )
        .run(tx)
        .await
}

pub(crate) async fn set_class(tx: &mut Tx, id: &StudentId, class_id: &ClassId) -> Result<()> {
    announce(tx, id).await?;
    sql!("UPDATE students SET class_id = {class_id}, moved_at = {time::now()} WHERE id = {id}")
        .announcing(Event::Work(class_id.clone(), id.clone()))
        .run(tx)
        .await
}

/// The account's student in this class, but only if that student has no card and no stored work.
pub(crate) async fn unused_of_account(
    tx: &mut Tx,
    class_id: &ClassId,
    profile: &Profile,
) -> Result<Option<StudentId>> {
    let ids = sql!(
        "SELECT s.id FROM identities i JOIN student_identities t ON t.identity_id = i.id
         JOIN students s ON s.id = t.student_id AND s.class_id = {class_id}
         WHERE i.registration_id = {profile.registration_id} AND i.subject = {profile.subject}
            AND s.secret_hash LIKE 'none:%'
            AND NOT EXISTS (SELECT 1 FROM attempts WHERE student_id = s.id)
            AND NOT EXISTS (SELECT 1 FROM drafts WHERE student_id = s.id)
            AND NOT EXISTS (SELECT 1 FROM earlier_drafts WHERE student_id = s.id)
            AND NOT EXISTS (SELECT 1 FROM scratch_folders WHERE student_id = s.id)
            AND NOT EXISTS (SELECT 1 FROM puzzle_bests WHERE student_id = s.id)
            AND NOT EXISTS (SELECT 1 FROM sittings WHERE student_id = s.id)
            AND NOT EXISTS (SELECT 1 FROM overrides WHERE student_id = s.id)
            AND NOT EXISTS (SELECT 1 FROM comments WHERE student_id = s.id)"
    );
    Ok(ids.values(tx).await?.pop())
}

/// From now on, the class's dates also judge the attempts that the student made elsewhere.
pub(crate) async fn forget_move(tx: &mut Tx, id: &StudentId) -> Result<()> {
    sql!("UPDATE students SET moved_at = 0 WHERE id = {id}").run(tx).await
}

pub(crate) async fn delete(tx: &mut Tx, id: &StudentId) -> Result<()> {
    announce(tx, id).await?;
    super::tokens::sign_out_student(tx, id).await?;
    sql!("DELETE FROM students WHERE id = {id}").run(&mut *tx).await?;
    identities::delete_unused(tx).await
}

/// Tells the student's class, on commit, that their row has changed.
pub(super) async fn announce(tx: &mut Tx, id: &StudentId) -> Result<()> {
    for class_id in sql!("SELECT class_id FROM students WHERE id = {id}").values(&mut *tx).await? {
        tx.announce(Event::Work(class_id, id.clone()));
    }
    Ok(())
}
