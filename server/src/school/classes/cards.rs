//! Sign-in cards. Only a hash of the words is stored, so a card can be made anew but not reprinted.

use std::collections::{BTreeSet, HashMap};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use serde::Serialize;
use utoipa::ToSchema;

use super::students;
use crate::school::accounts::words;
use crate::school::{Error, Result, Teacher};
use crate::store::students::CardHolder;
use crate::store::{self, Class, Db, Member, StudentId, Tx};

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Card {
    /// The student's id.
    id: StudentId,
    name: String,
    /// The name, with a number after it for the later of two namesakes.
    label: String,
    secret: String,
    /// Changes when the student gets new words.
    edition: String,
    /// Opens the sign-in page with the name and the words filled in.
    link: String,
    /// The link as a QR code, in a `data:` URL.
    qr: String,
    /// Your other classes that the student's old words opened. The new words open them now.
    also_opens: Vec<String>,
    /// Other teachers' classes that the old words opened. The student needs a new card there.
    no_longer_opens: Vec<String>,
}

/// A card for each pair of a student's id and their words. Links start with `base_url`.
pub(crate) async fn make(
    db: &Db,
    base_url: &str,
    class: &Class,
    secrets: Vec<(StudentId, String)>,
) -> Result<Vec<Card>> {
    let join = join_link(base_url, class);
    let mut secrets: HashMap<_, _> = secrets.into_iter().collect();
    let members = students::list(db, &class.id).await?;
    let card = move |member: Member| {
        let secret = secrets.remove(&member.id)?;
        let edition = edition(&member);
        let Member { id, name, label, .. } = member;
        // A browser keeps the part after # to itself, so the words reach no log.
        let mut filled_in = url::form_urlencoded::Serializer::new(String::new());
        let filled_in = filled_in.append_pair("name", &label).append_pair("words", &secret);
        let link = format!("{join}#{}", filled_in.finish());
        let qr = qr(&link).or_else(|| qr(&join)).unwrap_or_default();
        Some(Card { id, name, label, secret, edition, link, qr, ..Card::default() })
    };
    Ok(tokio::task::spawn_blocking(|| members.into_iter().filter_map(card).collect()).await?)
}

/// A stamp that changes whenever the student's secret words do, and reveals nothing about them.
pub(crate) fn edition(member: &Member) -> String {
    blake3::hash(member.secret_hash.as_bytes()).to_hex()[..16].to_owned()
}

pub(crate) fn join_link(base_url: &str, class: &Class) -> String {
    format!("{base_url}/join/{}", class.code)
}

/// `None` when the link is too long for any QR code.
pub(crate) fn qr(link: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let picture = code.render::<svg::Color>().module_dimensions(1, 1).build();
    Some(format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(picture)))
}

/// Gives students new words. They are unlocked and signed out of this class, and lose any account
/// that was connected with the old words. Those words stop working in every class.
pub(crate) async fn replace(
    db: &Db,
    teacher: &Teacher,
    base_url: &str,
    class: &Class,
    student_ids: BTreeSet<StudentId>,
) -> Result<Vec<Card>> {
    if student_ids.is_empty() {
        return Err(Error::invalid("Choose at least one student."));
    }
    let in_class = store::students::ids_of_class(db, &class.id).await?;
    if !student_ids.is_subset(&in_class.into_iter().collect()) {
        return Err(Error::NotFound);
    }

    let generated = words::generate(student_ids.len()).await?;
    let (mut secrets, mut elsewhere) = (Vec::new(), HashMap::new());
    let mut tx = db.write().await?;
    for (id, secret) in student_ids.into_iter().zip(generated) {
        let others = store::students::with_same_card(&mut tx, &id, &teacher.id).await?;
        for other in &others {
            replace_elsewhere(&mut tx, other, &secret.hash).await?;
        }
        elsewhere.insert(id.clone(), others);
        store::students::set_secret_hash(&mut tx, &id, &secret.hash).await?;
        store::tokens::sign_out_student(&mut tx, &id).await?;
        untie_accounts(&mut tx, &id).await?;
        secrets.push((id, secret.words));
    }
    tx.commit().await?;
    let mut cards = make(db, base_url, class, secrets).await?;
    for card in &mut cards {
        for other in elsewhere.remove(&card.id).unwrap_or_default() {
            match other.is_taught {
                true => card.also_opens.push(other.class_name),
                false => card.no_longer_opens.push(other.class_name),
            }
        }
    }
    Ok(cards)
}

/// Revokes the old words in another class. The new words work there only if this teacher, who can read them, teaches
/// that class too. A school account that was not connected with the old words stays signed in.
async fn replace_elsewhere(tx: &mut Tx, other: &CardHolder, hash: &str) -> Result<()> {
    let hash = if other.is_taught { hash.to_owned() } else { words::none() };
    store::students::set_secret_hash(tx, &other.id, &hash).await?;
    untie_accounts(tx, &other.id).await?;
    Ok(store::tokens::sign_out_card(tx, &other.id).await?)
}

/// Disconnects the school accounts that were connected with the student's old words.
async fn untie_accounts(tx: &mut Tx, id: &StudentId) -> Result<()> {
    for identity_id in store::student_identities::made_by_card(tx, id).await? {
        store::student_identities::untie(tx, id, &identity_id).await?;
    }
    Ok(())
}
