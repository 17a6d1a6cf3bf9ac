//! The `student_identities` table: which identities open which enrolments. An enrolment has at most
//! one from each registration.

use std::collections::HashMap;

use super::identities::{self, Identity, select_identities};
use super::{
    ClassId, Db, IdentityId, On, RegistrationId, Result, Student, StudentId, Tx, Who, lti_scores,
    sql,
};
use crate::time;

/// What showed that the identity is the student's.
#[derive(Clone, Copy)]
pub(crate) enum Proof {
    Address,
    Card,
    Course,
    Teacher,
}

/// False if the student has an identity from that registration, or the identity is in the class.
/// Lock the class first.
pub(crate) async fn tie(
    tx: &mut Tx,
    student_id: &StudentId,
    identity_id: &IdentityId,
    proof: Proof,
) -> Result<bool> {
    let tied_by = match proof {
        Proof::Address => "address",
        Proof::Card => "card",
        Proof::Course => "course",
        Proof::Teacher => "teacher",
    };
    let insert = sql!(
        "INSERT INTO student_identities (student_id, registration_id, identity_id, tied_by, tied_at)
         SELECT s.id, i.registration_id, i.id, {tied_by}, {time::now()} FROM students s, identities i
         WHERE s.id = {student_id} AND i.id = {identity_id} AND NOT EXISTS (
            SELECT 1 FROM student_identities t JOIN students other ON other.id = t.student_id
            WHERE t.identity_id = {identity_id} AND other.class_id = s.class_id)
         ON CONFLICT DO NOTHING"
    );
    if !insert.changes_any(&mut *tx).await? {
        return Ok(false);
    }
    let answered = sql!(
        "DELETE FROM join_requests
         WHERE identity_id = {identity_id} AND class_id = (SELECT class_id FROM students WHERE id = {student_id})"
    );
    answered.run(&mut *tx).await?;
    lti_scores::send_again_to(tx, student_id, identity_id).await.map(|()| true)
}

/// Also ends the sign-ins that the tie made, unless the identity has another class.
pub(crate) async fn untie(tx: &mut Tx, student_id: &StudentId, id: &IdentityId) -> Result<()> {
    sql!("DELETE FROM student_identities WHERE student_id = {student_id} AND identity_id = {id}")
        .must_change(&mut *tx)
        .await?;
    super::students::announce(tx, student_id).await?;
    super::tokens::move_to_other_class(tx, student_id).await?;
    sql!("DELETE FROM tokens WHERE student_id = {student_id} AND identity_id = {id}")
        .run(&mut *tx)
        .await?;
    identities::delete_unused(tx).await
}

pub(crate) async fn made_by_card(tx: &mut Tx, id: &StudentId) -> Result<Vec<IdentityId>> {
    sql!("SELECT identity_id FROM student_identities WHERE student_id = {id} AND tied_by = 'card'")
        .values(tx)
        .await
}

/// The name of a classmate whom one of the student's accounts signs in too.
pub(crate) async fn classmate_with_same(tx: &mut Tx, id: &StudentId) -> Result<Option<String>> {
    let names = sql!(
        "SELECT other.name FROM students s JOIN student_identities own ON own.student_id = s.id
         JOIN student_identities t ON t.identity_id = own.identity_id AND t.student_id <> s.id
         JOIN students other ON other.id = t.student_id AND other.class_id = s.class_id WHERE s.id = {id}"
    );
    Ok(names.values(tx).await?.pop())
}

/// Copies a student's identities to their enrolment in next year's class.
pub(crate) async fn copy(tx: &mut Tx, from: &StudentId, to: &StudentId) -> Result<()> {
    sql!(
        "INSERT INTO student_identities (student_id, registration_id, identity_id, tied_by, tied_at)
         SELECT {to}, registration_id, identity_id, tied_by, tied_at FROM student_identities
         WHERE student_id = {from}"
    )
    .run(tx)
    .await
}

/// The students whom the identity signs in, in classes that are not archived. The newest is first.
pub(crate) async fn enrolments(on: impl Into<On<'_>>, id: &IdentityId) -> Result<Vec<Who>> {
    sql!(
        "SELECT s.id, s.name, s.class_id, c.name AS class_name, t.identity_id, 0 AS is_teacher, 0 AS is_admin
         FROM student_identities t
         JOIN students s ON s.id = t.student_id JOIN classes c ON c.id = s.class_id
         WHERE t.identity_id = {id} AND c.archived_at IS NULL ORDER BY s.id DESC"
    )
    .all(on)
    .await
}

/// Whether the identity is tied to a student in any class, archived or not.
pub(crate) async fn is_a_students(tx: &mut Tx, id: &IdentityId) -> Result<bool> {
    sql!("SELECT 1 FROM student_identities WHERE identity_id = {id}").exists(tx).await
}

pub(crate) async fn of_student(db: &Db, id: &StudentId) -> Result<Vec<Identity>> {
    select_identities!(
        "JOIN student_identities t ON t.identity_id = i.id WHERE t.student_id = {id} ORDER BY i.id"
    )
    .all(db)
    .await
}

/// Each student of the class who has an identity from the registration, with its subject.
pub(crate) async fn subjects(
    on: impl Into<On<'_>>,
    class_id: &ClassId,
    registration_id: &RegistrationId,
) -> Result<HashMap<StudentId, String>> {
    let rows = sql!(
        "SELECT s.id, i.subject FROM students s
         JOIN student_identities t ON t.student_id = s.id AND t.registration_id = {registration_id}
         JOIN identities i ON i.id = t.identity_id WHERE s.class_id = {class_id}"
    );
    rows.all(on).await.map(HashMap::from_iter)
}

/// The students in unarchived classes who have this e-mail address, and no identity from the registration.
pub(crate) async fn untied_with_address(
    db: &Db,
    registration_id: &RegistrationId,
    email: &str,
) -> Result<Vec<Student>> {
    sql!(
        "SELECT s.id, s.name, s.class_id FROM students s JOIN classes c ON c.id = s.class_id
         WHERE LOWER(s.email) = {email} AND c.archived_at IS NULL AND NOT EXISTS (
            SELECT 1 FROM student_identities WHERE student_id = s.id AND registration_id = {registration_id})
         ORDER BY s.class_id"
    )
    .all(db)
    .await
}
