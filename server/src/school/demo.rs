//! Plays the first half hour of a lesson. The students hand in the exercises' own solutions and
//! mistakes, which are graded like any other attempt; only the times are set back.

use std::sync::Arc;

use futures_util::future::try_join_all;
use pegboard_grader::Exercise;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::Cast;
use crate::access::{Student, Teacher, Visitor, Who};
use crate::accounts::teachers::{self, NewTeacher};
use crate::accounts::{tokens, words};
use crate::app::App;
use crate::attempts::{self, Delivery, Status, standings};
use crate::classes::class::NewClass;
use crate::classes::{Class, Member};
use crate::db::{self, sql};
use crate::error::Result;
use crate::progress::comments;
use crate::progress::presence::{self, Heartbeat};

const MINUTE: i64 = 60_000;
const LESSON_MINUTES: i64 = 28;
const TEACHER: &str = "Professor Owl";

/// A name, how many exercises they have solved, and their failed attempts at the next one.
const STUDENTS: [(&str, usize, usize); 18] = [
    ("Olive Otter", 2, 2),
    ("Benny Badger", 2, 4),
    ("Cleo Capybara", 3, 1),
    ("Dev Dormouse", 0, 1),
    ("Edie Emu", 3, 3),
    ("Farid Fox", 4, 2),
    ("Greta Gecko", 1, 2),
    ("Hugo Hedgehog", 3, 2),
    ("Imani Ibis", 5, 1),
    ("Jun Jellyfish", 2, 1),
    ("Kofi Koala", 3, 0),
    ("Lena Llama", 1, 5),
    ("Milo Mole", 2, 2),
    ("Nia Narwhal", 4, 1),
    ("Priya Puffin", 3, 2),
    ("Rafa Raccoon", 1, 1),
    ("Suki Seal", 2, 0),
    ("Théo Toucan", 4, 0),
];
const HANDS_UP: [&str; 2] = ["Edie Emu", "Greta Gecko"];
const DAYDREAMER: &str = "Dev Dormouse";

pub(crate) async fn play_lesson(app: &App) -> Result<Cast> {
    // Nobody is told the password: the demo's own page signs the teacher in.
    let account =
        NewTeacher::new("owl@school.example", TEACHER, &uuid::Uuid::new_v4().to_string()).await?;
    let mut tx = app.db.write().await?;
    let teacher = Teacher {
        id: teachers::create(&mut tx, &account).await?,
        name: TEACHER.into(),
        is_admin: true,
    };
    tx.commit().await?;
    let time_zone = jiff::tz::TimeZone::system().iana_name().map(str::to_owned);
    let class = NewClass { name: "Woodland School (demo)".into(), time_zone };
    let class = Class::create(&app.db, &teacher.id, &class).await?;

    let mut students = Vec::new();
    for ((name, ..), secret) in STUDENTS.into_iter().zip(words::draw(STUDENTS.len()).await?) {
        let mut tx = app.db.write().await?;
        let id = Member::insert(&mut tx, &class.id, name, &secret.hash).await?;
        tx.commit().await?;
        students.push(Student { id, name: name.into(), class_id: class.id.clone() });
    }
    let plays = students.iter().zip(STUDENTS).zip(0..);
    let plays = plays
        .map(|((student, (_, solved, failed)), seed)| play(app, student, solved, failed, seed));
    let at_work_on = try_join_all(plays).await?;
    if let Some(slug) = &at_work_on[0] {
        let text =
            "You are close. Try the smallest example by hand, then compare it with your program.";
        comments::add(&app.db, &teacher, &students[0].id, slug, text).await?;
    }

    let Teacher { id, name, is_admin } = teacher;
    let teacher = Who { id, name, is_teacher: true, is_admin, class_id: None };
    Ok(Cast { class_id: class.id, teacher, student: who(&students[0]) })
}

fn who(student: &Student) -> Who {
    let Student { id, name, class_id } = student.clone();
    Who { id, name, is_teacher: false, is_admin: false, class_id: Some(class_id) }
}

/// One student's lesson. Gives the exercise that they end at.
async fn play(
    app: &App,
    student: &Student,
    solved: usize,
    failed: usize,
    seed: u64,
) -> Result<Option<String>> {
    tokens::sign_in(&app.db, &who(student)).await?;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut attempts = Vec::new();
    for (index, exercise) in app.catalogue.iter().enumerate().take(solved + 1) {
        let failures = if index < solved { random.random_range(0..=2) } else { failed };
        for left in (0..failures).rev() {
            // They end on one of the first two mistakes, so that the class has some in common.
            let pick = random.random_range(0..if left == 0 { 2 } else { 4 });
            attempts.extend(
                exercise.mistakes().iter().cycle().nth(pick).map(|it| (exercise, &it.source)),
            );
        }
        if index < solved {
            let pick = random.random_range(0..3);
            attempts.extend(
                exercise.solutions().iter().cycle().nth(pick).map(|it| (exercise, &it.source)),
            );
        }
    }

    let quiet_for =
        if student.name == DAYDREAMER { 8 * MINUTE } else { random.random_range(0..MINUTE) };
    let (start, end) = (db::now() - LESSON_MINUTES * MINUTE, db::now() - quiet_for);
    let count = attempts.len() as i64;
    for ((exercise, source), number) in attempts.into_iter().zip(1..) {
        hand_in(app, student, exercise, source, start + (end - start) * number / count).await?;
    }

    let slug = app.catalogue.iter().nth(solved).map(|exercise| exercise.slug().to_owned());
    let place = slug.as_ref().map(|slug| format!("exercises/{slug}"));
    let hand_raised = Some(HANDS_UP.contains(&&*student.name));
    presence::note(app, student, Heartbeat { place, active: true, hand_raised }).await?;
    // No browser will speak for them, and they are to stay in the lesson.
    let stays_until = db::after(crate::limits::STUDENT_SIGN_IN);
    sql!(
        "UPDATE presence SET active_at = $2, seen_at = $3 WHERE student_id = $1",
        student.id,
        end,
        stays_until
    )
    .run(&app.db)
    .await?;
    Ok(slug)
}

async fn hand_in(
    app: &App,
    student: &Student,
    exercise: &Arc<Exercise>,
    source: &str,
    at: i64,
) -> Result<()> {
    let visitor = Visitor::Person(who(student));
    let attempt =
        attempts::submit(app, &visitor, exercise.clone(), source.to_owned(), Delivery::default())
            .await?;
    let mut is_queued = matches!(attempt.status, Status::Queued);
    while is_queued {
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        is_queued = sql!("SELECT 1 FROM attempts WHERE id = $1 AND status = 'queued'", attempt.id)
            .exists(&app.db)
            .await?;
    }
    let mut tx = app.db.write().await?;
    sql!("UPDATE attempts SET created_at = $2 WHERE id = $1", attempt.id, at).run(&mut tx).await?;
    standings::recount(&mut tx, &student.id, exercise.slug()).await?;
    sql!(
        "INSERT INTO drafts (person_id, student_id, exercise, saved_at, source) VALUES ($1, $1, $2, $3, $4)
         ON CONFLICT (person_id, exercise) DO UPDATE SET saved_at = $3, source = $4",
        student.id,
        exercise.slug(),
        at,
        source.as_bytes(),
    )
    .run(&mut tx)
    .await?;
    tx.commit().await
}
