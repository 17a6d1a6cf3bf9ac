//! One student's work on one exercise, with what only a teacher may see.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::school::Result;
use crate::store::hints::OpenedHint;
use crate::store::timeline::FullAttempt;
use crate::store::{self, AttemptId, Comment, Db, Draft, DraftKey, Override, StudentId};
use crate::time::Timestamp;

const ATTEMPTS_A_PAGE: u32 = 20;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Paging {
    /// The `next` of the page before.
    #[param(value_type = Option<String>)]
    pub(crate) from: Option<AttemptId>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Timeline {
    pub(crate) draft: Option<SavedDraft>,
    /// Newest first.
    pub(crate) attempts: Vec<FullAttempt>,
    /// Pass it as `from` to get older attempts. Null when there are none.
    pub(crate) next: Option<AttemptId>,
    pub(crate) hints_opened: Vec<OpenedHint>,
    /// Of how many attempts, on all pages, the student has asked where to look.
    pub(crate) locations_asked: i64,
    pub(crate) comments: Vec<Comment>,
    #[serde(rename = "override")]
    pub(crate) by_hand: Option<Override>,
    /// The source of the attempt just before this page, to compare its oldest with.
    #[serde(skip)]
    pub(crate) source_before: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct SavedDraft {
    pub(crate) saved_at: Timestamp,

    pub(crate) source: String,
}

impl Timeline {
    pub(crate) async fn load(db: &Db, id: &StudentId, slug: &str, paging: &Paging) -> Result<Self> {
        let mut attempts =
            store::timeline::attempts(db, id, slug, paging.from.as_ref(), ATTEMPTS_A_PAGE + 1)
                .await?;
        let older = if attempts.len() > ATTEMPTS_A_PAGE as usize { attempts.pop() } else { None };
        let (next, source_before) = older.map(|older| (older.id, older.source)).unzip();
        let draft = store::drafts::find(db, &id.into(), &DraftKey::Exercise(slug.into())).await?;
        let mut comments = store::comments::of_student(db, id).await?;
        comments.retain(|comment| comment.exercise == slug);
        let overrides = store::overrides::of_student(db, id).await?;
        Ok(Self {
            draft: draft.map(|Draft { saved_at, source, .. }| SavedDraft { saved_at, source }),
            attempts,
            next,
            hints_opened: store::hints::opened(db, &id.into(), slug).await?,
            locations_asked: store::locations::count(db, id, slug).await?,
            comments,
            by_hand: overrides.into_iter().find(|set| set.exercise == slug),
            source_before,
        })
    }
}
