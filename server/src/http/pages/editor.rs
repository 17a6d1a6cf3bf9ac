//! The page on which an exercise or a lesson is written, and the page of its revisions.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use similar::ChangeTag;

use super::wording;
use crate::http::{App, Page, render};
use crate::limits::FILE_BYTES;
use crate::school::authoring::history::{self, FileChange};
use crate::school::authoring::items::{self, Opened};
use crate::school::authoring::{overview, publishing};
use crate::school::classes::clock::Clock;
use crate::school::work::Plan;
use crate::school::{Result, Teacher, classes};
use crate::store::set_aside::SetAside;
use crate::store::working_copies::{self, Publication};
use crate::store::{self, Class, ItemKey, RevisionId};

#[derive(Template)]
#[template(path = "authoring/editor.html")]
struct EditorPage {
    page: Page,
    opened: Opened,
    unit_title: String,
    can_change: bool,
    is_served: bool,
    /// Whether an item from the folder has taken this one's place, and text typed in the browser was set aside.
    hides_typing: bool,
    /// The units that the item can be copied or moved to.
    choices: Vec<(String, String)>,
    /// The teacher's classes, each with whether the item is set for it, and the item's dates there.
    classes: Vec<(Class, bool, Vec<String>)>,
    has_unset_class: bool,
    to_regrade: Vec<Class>,
}

pub(crate) async fn show(app: App, teacher: Teacher, page: Page, key: ItemKey) -> Result<Response> {
    let (opened, catalogue) = (items::open(&app.content, &key).await?, app.content.catalogue());
    let served = catalogue.item(&key).filter(|item| item.unit.slug == opened.unit);
    let mut own = Vec::new();
    for class in classes::by_name(&app.db, &teacher).await?.into_iter().filter(|it| !it.archived) {
        let plan = Plan::load(&app.content, &class.id).await?;
        let setting = served.map(|item| plan.setting(item)).unwrap_or_default();
        let dates = super::dates::all(&Clock::of(&class), &setting);
        own.push((class, setting.set, dates));
    }
    let unit_title = match served {
        Some(item) => item.unit.title.clone(),
        None => {
            store::units::find(&app.db, &opened.unit).await?.map(|it| it.title).unwrap_or_default()
        }
    };
    render(&EditorPage {
        page,
        unit_title,
        can_change: opened.can_be_changed_by(&app.db, &teacher).await?,
        is_served: served.is_some(),
        hides_typing: opened.copy.is_none()
            && !history::set_aside(&app.db, &opened).await?.is_empty(),
        choices: overview::choices(&app.content, &teacher).await?,
        has_unset_class: own.iter().any(|(_, is_set, _)| !is_set),
        classes: own,
        to_regrade: publishing::classes_to_regrade(&app.content, &teacher, &key).await?,
        opened,
    })
}

/// The two versions to compare. Each is a revision's id, or empty for the working copy.
#[derive(Deserialize)]
pub(crate) struct Sides {
    from: Option<RevisionId>,
    to: Option<RevisionId>,
}

#[derive(Template)]
#[template(path = "authoring/history.html")]
struct HistoryPage {
    page: Page,
    opened: Opened,
    can_change: bool,
    publications: Vec<Publication>,
    from: RevisionId,
    to: RevisionId,
    files: Vec<FileChange>,
    set_aside: Vec<SetAside>,
}

fn data_address(content: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(content))
}

/// Compares two revisions. By default it shows the latest change.
pub(crate) async fn history(
    app: App,
    teacher: Teacher,
    page: Page,
    key: ItemKey,
    Query(sides): Query<Sides>,
) -> Result<Response> {
    let opened = items::open(&app.content, &key).await?;
    let publications = working_copies::publications(&app.db, &key).await?;
    let id = |at: usize| publications.get(at).map(|it| it.revision_id.clone());
    let latest = match opened.copy.as_ref().is_some_and(|copy| copy.is_published()) {
        true if publications.len() > 1 => (id(1), id(0)),
        _ => (id(0), None),
    };
    let (from, to) =
        (sides.from.or(latest.0).unwrap_or_default(), sides.to.or(latest.1).unwrap_or_default());
    let files = history::compare(&app.db, &opened, [&from, &to]).await?;
    let can_change = opened.can_be_changed_by(&app.db, &teacher).await?;
    let set_aside = history::set_aside(&app.db, &opened).await?;
    render(&HistoryPage { page, opened, can_change, publications, from, to, files, set_aside })
}
