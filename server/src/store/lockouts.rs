//! The count of failed sign-ins, which `students` and `teachers` both keep.

use super::{ClassId, Db, Event, Result, StudentId, TeacherId, sql};
use crate::limits;
use crate::time::{self, Timestamp};

#[derive(Clone, Copy)]
pub(crate) enum Login<'a> {
    Student(&'a StudentId, &'a ClassId),
    Teacher(&'a TeacherId),
}

impl Login<'_> {
    fn id(&self) -> &str {
        match self {
            Self::Student(id, _) => id,
            Self::Teacher(id) => id,
        }
    }
}

/// A statement with the login's table between its two halves.
macro_rules! on_table {
    ($login:expr, $before:literal, $after:literal) => {
        match $login {
            // The live view shows who is locked out.
            Login::Student(_, class_id) => {
                sql!($before " students " $after).announcing(Event::Activity(class_id.clone()))
            }
            Login::Teacher(_) => sql!($before " teachers " $after),
        }
    };
}

/// Counts a sign-in try. If the account is locked, counts nothing and returns the time at which the lock ends.
pub(crate) async fn count_try(db: &Db, login: Login<'_>) -> Result<Option<Timestamp>> {
    // An account whose lock has run out starts counting again.
    let (now, most) = (time::now(), limits::FAILED_SIGN_INS);
    let count = on_table!(
        login,
        "UPDATE",
        "SET failed_sign_ins = failed_sign_ins % {most} + 1,
             locked_until = CASE WHEN failed_sign_ins % {most} + 1 = {most} THEN {now + limits::LOCKED_FOR} ELSE 0 END
         WHERE id = {login.id()} AND locked_until <= {now}"
    );
    if count.changes_any(db).await? {
        return Ok(None);
    }
    on_table!(login, "SELECT locked_until FROM", "WHERE id = {login.id()}")
        .value(db)
        .await
        .map(Some)
}

/// Unlocks the account, and subtracts up to `tries` from its count of failures.
pub(crate) async fn forgive(db: &Db, login: Login<'_>, tries: i64) -> Result<()> {
    let forgive = on_table!(
        login,
        "UPDATE",
        "SET locked_until = 0,
             failed_sign_ins = CASE WHEN failed_sign_ins > {tries} THEN failed_sign_ins - {tries} ELSE 0 END
         WHERE id = {login.id()}"
    );
    forgive.run(db).await
}
