//! Making, listing, changing and erasing classes.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Clock, changed, teachers, work};
use crate::access::{self, Teacher};
use crate::accounts;
use crate::app::App;
use crate::db::{self, Db, Flag, Tx, sql};
use crate::error::Result;

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Class {
    pub(crate) id: String,
    pub(crate) name: String,
    /// What students type, or follow in a link, to reach the class.
    pub(crate) code: String,
    pub(crate) time_zone: String,
    /// Whether attempts after a due date count towards marks.
    #[sqlx(try_from = "Flag")]
    pub(crate) late_counts: bool,
    /// The students of an archived class cannot sign in.
    #[sqlx(try_from = "Flag")]
    pub(crate) archived: bool,
    pub(crate) student_count: i64,
}

macro_rules! select_classes {
    ($rest:literal) => {
        concat!(
            "SELECT c.id, c.name, c.code, c.time_zone, c.late_counts,
                CAST(CASE WHEN c.archived_at IS NULL THEN 0 ELSE 1 END AS BIGINT) AS archived,
                (SELECT COUNT(*) FROM students s WHERE s.class_id = c.id) AS student_count
             FROM classes c ",
            $rest
        )
    };
}

impl Class {
    /// The class, if this teacher may see it.
    pub(crate) async fn taught(db: &Db, teacher: &Teacher, id: &str) -> Result<Self> {
        access::class(db, teacher, id).await?;
        Self::load(db, id).await
    }

    pub(crate) async fn load(db: &Db, id: &str) -> Result<Self> {
        sql!(select_classes!("WHERE c.id = $1"), id).one(db).await
    }

    pub(crate) async fn all_taught(db: &Db, teacher: &Teacher) -> Result<Vec<Self>> {
        let text = select_classes!(
            "JOIN class_teachers t ON t.class_id = c.id WHERE t.teacher_id = $1 ORDER BY c.id"
        );
        sql!(text, teacher.id).all(db).await
    }

    pub(crate) async fn create(db: &Db, teacher_id: &str, new: &NewClass) -> Result<Self> {
        let (id, name) = (db::new_id(), accounts::clean_name(&new.name)?);
        let clock = Clock::named(new.time_zone.as_deref().unwrap_or("UTC"))?;
        let mut tx = db.write().await?;
        let insert = || {
            sql!(
                "INSERT INTO classes (id, name, code, time_zone, created_at)
                 VALUES ($1, $2, $3, $4, $5) ON CONFLICT (code) DO NOTHING",
                id,
                name,
                accounts::new_class_code(),
                clock.name(),
                db::now(),
            )
        };
        // Codes are short, so now and then one is taken.
        while insert().run(&mut tx).await? == 0 {}
        teachers::add(&mut tx, &id, teacher_id).await?;
        tx.commit().await?;
        Self::load(db, &id).await
    }

    /// Makes other changes to who is in the class, or who teaches it, wait for this transaction.
    pub(super) async fn lock(tx: &mut Tx, id: &str) -> Result<()> {
        sql!("UPDATE classes SET name = name WHERE id = $1", id).run(tx).await.map(drop)
    }

    pub(crate) fn clock(&self) -> Clock {
        Clock::or_utc(&self.time_zone)
    }
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewClass {
    pub(crate) name: String,
    /// An IANA name such as `Europe/Paris`. The default is `UTC`.
    pub(crate) time_zone: Option<String>,
}

/// Make a class, with every exercise open
#[utoipa::path(post, path = "/classes", tag = "classes", responses((status = 201, body = Class)))]
pub(crate) async fn create_class(
    State(app): State<App>,
    teacher: Teacher,
    Json(new): Json<NewClass>,
) -> Result<(StatusCode, Json<Class>)> {
    Ok((StatusCode::CREATED, Json(Class::create(&app.db, &teacher.id, &new).await?)))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ClassList {
    classes: Vec<Class>,
}

/// List the classes that you teach
#[utoipa::path(get, path = "/classes", tag = "classes", responses((status = 200, body = ClassList)))]
pub(crate) async fn list_classes(
    State(app): State<App>,
    teacher: Teacher,
) -> Result<Json<ClassList>> {
    Ok(Json(ClassList { classes: Class::all_taught(&app.db, &teacher).await? }))
}

/// Get a class
#[utoipa::path(get, path = "/classes/{id}", tag = "classes", responses((status = 200, body = Class)))]
pub(crate) async fn get_class(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Json<Class>> {
    Ok(Json(Class::taught(&app.db, &teacher, &id).await?))
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassChange {
    name: Option<String>,
    /// Due dates keep their time of day.
    time_zone: Option<String>,
    late_counts: Option<bool>,
    archived: Option<bool>,
}

/// Rename or archive a class, or change its time zone or its rule for late work
#[utoipa::path(patch, path = "/classes/{id}", tag = "classes", responses((status = 200, body = Class)))]
pub(crate) async fn change_class(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    Json(change): Json<ClassChange>,
) -> Result<Json<Class>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let name = change.name.as_deref().map(accounts::clean_name).transpose()?;
    let clock = change.time_zone.as_deref().map(Clock::named).transpose()?;

    let mut tx = app.db.write().await?;
    sql!(
        "UPDATE classes SET name = COALESCE($2, name), time_zone = COALESCE($3, time_zone),
            late_counts = COALESCE($4, late_counts) WHERE id = $1",
        id,
        name,
        clock.as_ref().map(Clock::name),
        change.late_counts,
    )
    .run(&mut tx)
    .await?;
    if let Some(clock) = clock.filter(|clock| clock.name() != class.time_zone) {
        work::move_due_dates(&mut tx, &class, &clock).await?;
    }
    if let Some(archived) = change.archived.filter(|archived| *archived != class.archived) {
        let since = archived.then(db::now);
        sql!("UPDATE classes SET archived_at = $2 WHERE id = $1", id, since).run(&mut tx).await?;
        sql!(
            "DELETE FROM tokens WHERE student_id IN (SELECT id FROM students WHERE class_id = $1)",
            id
        )
        .run(&mut tx)
        .await?;
    }
    tx.commit().await?;
    changed(&app, &id);
    Ok(Json(Class::load(&app.db, &id).await?))
}

/// Erase a class, its students and all their work, for good
#[utoipa::path(delete, path = "/classes/{id}", tag = "classes", responses((status = 204)))]
pub(crate) async fn erase_class(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    access::class(&app.db, &teacher, &id).await?;
    sql!("DELETE FROM classes WHERE id = $1", id).run(&app.db).await?;
    changed(&app, &id);
    app.db.scrub().await?;
    Ok(StatusCode::NO_CONTENT)
}
