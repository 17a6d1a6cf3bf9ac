//! Sign-in cards. Only a hash of the words is stored, so a card can be made anew but not reprinted.

use std::collections::{BTreeSet, HashMap};

use axum::Json;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Class, Member, changed};
use crate::access::Teacher;
use crate::accounts::words;
use crate::app::App;
use crate::db::sql;
use crate::error::{Error, Result};

#[derive(Serialize, ToSchema)]
pub(crate) struct Card {
    /// The student's id.
    id: String,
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
}

impl Card {
    /// A card for each pair of a student's id and their words.
    pub(crate) async fn make(
        app: &App,
        headers: &HeaderMap,
        class: &Class,
        secrets: Vec<(String, String)>,
    ) -> Result<Vec<Self>> {
        let join = join_link(app, headers, class);
        let mut secrets: HashMap<_, _> = secrets.into_iter().collect();
        let members = Member::all(&app.db, &class.id).await?;
        let card = move |member: Member| {
            let secret = secrets.remove(&member.id)?;
            let edition = member.card_edition();
            let Member { id, name, label, .. } = member;
            // A browser keeps the part after # to itself, so the words reach no log.
            let mut filled_in = url::form_urlencoded::Serializer::new(String::new());
            let filled_in = filled_in.append_pair("name", &label).append_pair("words", &secret);
            let link = format!("{join}#{}", filled_in.finish());
            let qr = qr(&link).or_else(|| qr(&join)).unwrap_or_default();
            Some(Self { id, name, label, secret, edition, link, qr })
        };
        Ok(tokio::task::spawn_blocking(|| members.into_iter().filter_map(card).collect()).await?)
    }
}

pub(crate) fn join_link(app: &App, headers: &HeaderMap, class: &Class) -> String {
    format!("{}/join/{}", app.base_url(headers), class.code)
}

/// `None` when the link is too long for any QR code.
pub(super) fn qr(link: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let picture = code.render::<svg::Color>().module_dimensions(1, 1).build();
    Some(format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(picture)))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct CardOrder {
    /// The ids of students in the class.
    students: BTreeSet<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct CardList {
    cards: Vec<Card>,
}

/// Give students new secret words
///
/// Their old words stop working, and they are unlocked and signed out everywhere.
#[utoipa::path(post, path = "/classes/{id}/cards", tag = "students", responses((status = 200, body = CardList)))]
pub(crate) async fn make_cards(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    headers: HeaderMap,
    Json(order): Json<CardOrder>,
) -> Result<Json<CardList>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    if order.students.is_empty() {
        return Err(Error::Invalid("Choose at least one student.".into()));
    }
    let members = sql!("SELECT id FROM students WHERE class_id = $1", id).values(&app.db).await?;
    if !order.students.is_subset(&members.into_iter().collect()) {
        return Err(Error::NotFound);
    }

    let drawn = words::draw(order.students.len()).await?;
    let mut secrets = Vec::new();
    let mut tx = app.db.write().await?;
    for (student_id, secret) in order.students.into_iter().zip(drawn) {
        sql!(
            "UPDATE students SET secret_hash = $2, former_name = NULL, failed_sign_ins = 0, locked_until = 0
             WHERE id = $1",
            student_id,
            secret.hash,
        )
        .run(&mut tx)
        .await?;
        sql!("DELETE FROM tokens WHERE student_id = $1", student_id).run(&mut tx).await?;
        secrets.push((student_id, secret.words));
    }
    tx.commit().await?;
    changed(&app, &id);
    Ok(Json(CardList { cards: Card::make(&app, &headers, &class, secrets).await? }))
}
