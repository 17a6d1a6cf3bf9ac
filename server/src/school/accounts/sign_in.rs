//! Signing in with a card or a password.
//!
//! Failures are counted per account, not per IP address, because a school shares one address.
//! A try is counted before it is checked, so that parallel requests get no extra guesses.

use std::time::Duration;

use pegboard_roster::without_number;

use super::{teachers, words};
use crate::limits;
use crate::school::classes::students;
use crate::school::{Error, Result, match_key, names};
use crate::store::{self, Class, Db, Login, Member, Student, Tx, Who, lockouts};
use crate::time::{self, MINUTE};

const NO_SUCH_CLASS: &str = "No class has that code. Check it with your teacher.";

const WRONG_CARD: &str =
    "That name and those words do not match. Type both just as they are on your card.";

const WRONG_PASSWORD: &str = "That e-mail address and password do not match.";

pub(crate) async fn class(db: &Db, typed_code: &str) -> Result<Class> {
    let class = store::classes::by_code(db, &names::class_code(typed_code)).await?;
    class.ok_or(Error::WrongSecret(NO_SUCH_CLASS))
}

/// Students may share a name, and then the words tell them apart. A wrong try counts only against
/// the one whose label was typed, so that one child's slips cannot lock the other out.
pub(crate) async fn student(db: &Db, class: &Class, name: &str, secret: &str) -> Result<Who> {
    let namesakes = answering_to(name, students::list(db, &class.id).await?);
    let named = namesakes.first().ok_or(Error::WrongSecret(WRONG_CARD))?;
    let login = Login::Student(&named.id, &class.id);
    count_try(db, login).await?;
    let mut owner = None;
    for member in namesakes.iter().filter(|member| member.id == named.id || !member.locked) {
        if words::matches(secret, member.secret_hash.clone()).await? {
            owner = Some(member);
            break;
        }
    }
    let Member { id, name, class_id, secret_hash, .. } =
        owner.ok_or(Error::WrongSecret(WRONG_CARD))?.clone();

    // Earlier tries may have been guesses at a namesake's words, so those still count.
    let tries = if namesakes.len() == 1 { limits::FAILED_SIGN_INS } else { 1 };
    lockouts::forgive(db, login, tries).await?;
    Ok(Who { checked_hash: Some(secret_hash), ..Student { id, name, class_id }.into() })
}

/// The students whose card may bear this name, with or without a number. The likeliest is first.
fn answering_to(typed: &str, mut members: Vec<Member>) -> Vec<Member> {
    let label = match_key(typed);
    members.sort_by_cached_key(|member| (match_key(&member.label) != label, member.namesake));
    let name = match members.first() {
        Some(member) if match_key(&member.label) == label => match_key(&member.name),
        _ => match_key(without_number(typed)),
    };
    members.retain(|member| {
        member.former_name.iter().chain([&member.name]).any(|own| match_key(own) == name)
    });
    members
}

pub(crate) async fn teacher(db: &Db, email: &str, password: &str) -> Result<Who> {
    let account = teachers::by_email(db, email).await?.ok_or(Error::WrongSecret(WRONG_PASSWORD))?;
    count_try(db, Login::Teacher(&account.id)).await?;
    if !teachers::password_matches(password, account.password_hash.clone()).await? {
        return Err(Error::WrongSecret(WRONG_PASSWORD));
    }
    lockouts::forgive(db, Login::Teacher(&account.id), limits::FAILED_SIGN_INS).await?;
    Ok(Who { checked_hash: Some(account.password_hash.clone()), ..account.into() })
}

/// Checking a secret is slow, and it may be replaced meanwhile. This refuses `who` if it was.
/// Call it in the transaction that grants something on the strength of the secret.
pub(super) async fn confirm(tx: &mut Tx, who: &Who) -> Result<()> {
    let Some(hash) = &who.checked_hash else { return Ok(()) };
    let refusal = Error::WrongSecret(if who.is_teacher { WRONG_PASSWORD } else { WRONG_CARD });
    store::tokens::lock_secret(tx, who, hash).await?.then_some(()).ok_or(refusal)
}

/// Refuses the try if the account is locked.
async fn count_try(db: &Db, login: Login<'_>) -> Result<()> {
    let Some(locked_until) = lockouts::count_try(db, login).await? else { return Ok(()) };
    let wait = locked_until.since(time::now()).max(Duration::from_millis(1));
    let minutes = match wait.as_millis().div_ceil(MINUTE.as_millis()) {
        1 => "a minute".to_owned(),
        minutes => format!("{minutes} minutes"),
    };
    let advice = match login {
        Login::Student(..) => format!("Ask your teacher to unlock you, or wait {minutes}."),
        Login::Teacher(_) => format!("Wait {minutes}."),
    };
    let message = format!("That was too many wrong tries. {advice}");
    Err(Error::TooMany { message, retry_after: wait })
}
