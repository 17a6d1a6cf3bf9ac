//! The count of failed sign-ins, which `students` and `teachers` both keep.

use super::{ClassId, Db, Event, Result, StudentId, TeacherId, sql};
use crate::limits;
use crate::time::{self, Timestamp};

#[derive(Clone, Copy)]
pub(crate) enum Login<'a> {
    Student(&'a StudentId, &'a ClassId),
    Teacher(&'a TeacherId),
}

/// Builds a statement with the login's table name between `$before` and `$after`, and the login's id as `$1`.
macro_rules! on_table {
    ($login:expr, $before:literal, $after:literal $(, $argument:expr)* $(,)?) => {
        match $login {
            // The live view shows who is locked out.
            Login::Student(id, class_id) => sql!(concat!($before, " students ", $after), id $(, $argument)*)
                .announcing(Event::Activity(class_id.clone())),
            Login::Teacher(id) => sql!(concat!($before, " teachers ", $after), id $(, $argument)*),
        }
    };
}

/// Counts a sign-in try. If the account is locked, counts nothing and returns the time at which the lock ends.
pub(crate) async fn count_try(db: &Db, login: Login<'_>) -> Result<Option<Timestamp>> {
    // An account whose lock has run out starts counting again.
    let count = on_table!(
        login,
        "UPDATE",
        "SET failed_sign_ins = failed_sign_ins % $3 + 1,
             locked_until = CASE WHEN failed_sign_ins % $3 + 1 = $3 THEN $4 ELSE 0 END
         WHERE id = $1 AND locked_until <= $2",
        time::now(),
        limits::FAILED_SIGN_INS,
        time::now() + limits::LOCKED_FOR,
    );
    if count.changes_any(db).await? {
        return Ok(None);
    }
    on_table!(login, "SELECT locked_until FROM", "WHERE id = $1").value(db).await.map(Some)
}

/// Unlocks the account, and subtracts up to `tries` from its count of failures.
pub(crate) async fn forgive(db: &Db, login: Login<'_>, tries: i64) -> Result<()> {
    let forgive = on_table!(
        login,
        "UPDATE",
        "SET locked_until = 0,
             failed_sign_ins = CASE WHEN failed_sign_ins > $2 THEN failed_sign_ins - $2 ELSE 0 END
         WHERE id = $1",
        tries,
    );
    forgive.run(db).await
}
