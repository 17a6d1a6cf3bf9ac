//! Making a question or a puzzle from an exercise's right answer.

use pegboard_grader::{Derived, Grader};
use serde::Deserialize;
use toml_edit::{DocumentMut, Item, value};
use utoipa::ToSchema;

use super::form::{self, MANIFEST};
use super::{Kind, files, items, preview};
use crate::limits::NAME_CHARS;
use crate::school::variants::Variant;
use crate::school::{Error, Result, School, Teacher};
use crate::store::ItemKey;
use crate::store::revisions::Files;

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum QuestionKind {
    Predict,
    Trace,
    Parsons,
    Blanks,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewQuestion {
    kind: QuestionKind,
}

/// It goes beside the exercise if the teacher may change that, and else into a unit of their own.
pub(crate) async fn make(
    school: &School,
    teacher: &Teacher,
    slug: &str,
    new: NewQuestion,
) -> Result<ItemKey> {
    let opened = items::open(&school.content, &ItemKey::Exercise(slug.into())).await?;
    let derive = |grader: &Grader, it: &Variant| {
        Ok((grader.derive(&it.served)?, it.kind().is_question() || it.is_untested()))
    };
    let (derived, has_no_tests) = preview::with_variant(school, teacher, slug, derive).await?;
    let derived = derived.ok_or(Error::invalid(
        "This exercise has no right answer in Python to make a question from.",
    ))?;
    let old: DocumentMut =
        files::text(&opened.files, MANIFEST).parse().map_err(anyhow::Error::from)?;
    let (mut files, label) = match new.kind {
        QuestionKind::Predict => {
            (question(Kind::Predict, &opened.files, &old, derived)?, "predict")
        }
        QuestionKind::Trace => (question(Kind::Trace, &opened.files, &old, derived)?, "trace"),
        _ if has_no_tests => {
            return Err(Error::invalid("A puzzle is marked by tests, and this exercise has none."));
        }
        QuestionKind::Parsons => {
            (puzzle("parsons", &opened.files, old, derived.program, None), "put in order")
        }
        QuestionKind::Blanks => (
            puzzle("blanks", &opened.files, old, derived.program, Some(derived.with_gaps)),
            "fill in",
        ),
    };
    let title = format!("{:.*}: {label}", NAME_CHARS - 20, opened.title());
    form::set_title(&mut files, &title)?;
    let unit = opened.can_be_changed_by(&school.db, teacher).await?.then_some(&*opened.unit);
    items::add_named(&school.content, teacher, unit, &ItemKey::Exercise(title), files).await
}

fn question(kind: Kind, old_files: &Files, old: &DocumentMut, derived: Derived) -> Result<Files> {
    let mut files = kind.empty();
    let mut manifest: DocumentMut =
        files::text(&files, MANIFEST).parse().map_err(anyhow::Error::from)?;
    if matches!(kind, Kind::Trace) {
        form::set_texts(manifest.as_table_mut(), "watch", &derived.watch);
    }
    form::set_texts(manifest.as_table_mut(), "inputs", &derived.inputs);
    for key in ["stars", "points", "topics", "values"] {
        manifest.extend(old.get(key).map(|item| (key, item.clone())));
    }
    let provided =
        old_files.iter().filter(|(name, _)| *name == "given.py" || name.starts_with("files/"));
    files.extend(provided.map(|(name, content)| (name.clone(), content.clone())));
    files.extend([
        (MANIFEST.into(), manifest.to_string().into()),
        ("reference.py".into(), derived.with_example.into()),
    ]);
    Ok(files)
}

/// The exercise with its tests, but without what is about writing the code freely.
fn puzzle(
    language: &str,
    old_files: &Files,
    mut manifest: DocumentMut,
    program: String,
    starter: Option<String>,
) -> Files {
    let mut files = old_files.clone();
    files.retain(|name, _| {
        !["solutions/", "mistakes/", "starter."].iter().any(|it| name.starts_with(it))
    });
    for key in ["mistakes", "curve", "distractors"] {
        manifest.remove(key);
    }
    manifest["language"] = value(language);
    let is_built_in = manifest.get("reference").is_some_and(Item::is_str);
    files.insert(
        if is_built_in { "solutions/right.py" } else { "reference.py" }.into(),
        program.into(),
    );
    files.extend(starter.map(|it| ("starter.py".into(), it.into())));
    files.insert(MANIFEST.into(), manifest.to_string().into());
    files
}
