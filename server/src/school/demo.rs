//! Plays the first half hour of a lesson, and the start of a week's homework. The students hand in
//! the exercises' own solutions and mistakes, which are graded like any other attempt; only the
//! times are set back. Afterwards the class stays at that moment of the lesson.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::accounts::teachers::{self, NewTeacher};
use super::accounts::{tokens, words};
use super::attempts;
use super::attempts::Submission;
use super::classes::clock::Clock;
use super::classes::new::{self, NewClass};
use super::content::{Catalogue, HANOI, ServedExercise};
use super::progress::comments;
use super::progress::presence::{self, Heartbeat};
use super::variants;
use super::work::changes::{self, TaskChange};
use super::work::reader::Reader;
use super::{Result, School, Teacher, Visitor};
use crate::limits;
use crate::store::{self, Attempt, Class, ClassId, Status, Student, Who};
use crate::time::{self, DAY, MINUTE, Timestamp};

const HOMEWORK_DAYS: u32 = 3;
const LESSON_MINUTES: u32 = 28;
const REFRESH: Duration = Duration::from_secs(10);
pub(crate) const QUESTIONS: &str = "questions";
/// Some are the same, so that the marking page has groups.
const EXPLANATIONS: [&str; 5] = [
    "I would use while, because nobody knows how many guesses the player will need.",
    "While.",
    "A for loop, because it repeats.",
    "while .",
    "A while loop.\nIt can go on until the guess is right, and a for loop would stop too soon.",
];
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
const IDLE_STUDENT: &str = "Dev Dormouse";

/// Who the demo's visitors can be.
pub(crate) struct Demo {
    pub(crate) class_id: ClassId,
    pub(crate) teacher: Who,
    pub(crate) student: Who,
}

/// Where a student's lesson has got to.
struct Progress {
    student: Student,
    /// The exercise that they are working on.
    slug: Option<String>,
    last_attempt: Option<Attempt>,
    quiet_for: Duration,
}

pub(crate) async fn play_lesson(school: &Arc<School>) -> Result<Demo> {
    // Nobody is told the password: the demo's own page signs the teacher in.
    let account =
        NewTeacher::new("owl@school.example", TEACHER, &uuid::Uuid::new_v4().to_string()).await?;
    let mut tx = school.db.write().await?;
    let id = teachers::create(&mut tx, &account).await?;
    let teacher = Teacher { id, name: TEACHER.into(), is_admin: true };
    tx.commit().await?;
    let time_zone = jiff::tz::TimeZone::system().iana_name().map(str::to_owned);
    let class =
        NewClass { name: "Woodland School (demo)".into(), time_zone, ..NewClass::default() };
    let (class, catalogue) =
        (new::create(&school.content, &teacher, &class).await?, school.content.catalogue());

    let mut students = Vec::new();
    for ((name, ..), secret) in STUDENTS.into_iter().zip(words::generate(STUDENTS.len()).await?) {
        let mut tx = school.db.write().await?;
        let id = store::students::insert(&mut tx, &class.id, name, &secret.hash).await?;
        tx.commit().await?;
        students.push(Student { id, name: name.into(), class_id: class.id.clone() });
    }
    play_homework(school, &catalogue, &class, &students).await?;
    play_questions(school, &catalogue, &students[1..]).await?;
    let hanoi = catalogue.items().iter().filter(|item| item.path.slug == HANOI);
    let lesson: Vec<_> = hanoi.filter_map(|item| item.exercise().cloned()).collect();
    let plays = students.iter().zip(STUDENTS).zip(0..);
    let plays = plays.map(|((student, (_, solved, failed)), seed)| {
        play(school, &lesson, student, solved, failed, seed)
    });
    let mut classmates = try_join_all(plays).await?;
    // Visitors play the first student themselves.
    let Progress { student, slug, .. } = classmates.remove(0);
    if let Some(slug) = &slug {
        let text =
            "You are close. Try the smallest example by hand, then compare it with your program.";
        comments::add(&school.db, &teacher, &student.id, slug, text).await?;
    }
    tokio::spawn(stay_in_mid_lesson(school.clone(), classmates));

    let teacher = store::teachers::by_id(&school.db, &teacher.id).await?.into();
    Ok(Demo { class_id: class.id, teacher, student: student.into() })
}

/// Keeps moving the students' last actions forward, so that they never all go quiet.
async fn stay_in_mid_lesson(school: Arc<School>, students: Vec<Progress>) {
    while school.stopping.run_until_cancelled(tokio::time::sleep(REFRESH)).await.is_some() {
        for Progress { student, last_attempt, quiet_for, .. } in &students {
            let at = time::now() - *quiet_for;
            // These fail for a student whom a visitor has erased.
            if let Some(attempt) = last_attempt {
                let _ = store::demo::backdate_attempt(&school.db, student, attempt, at).await;
            }
            let _ = store::demo::backdate_activity(&school.db, student, at).await;
        }
    }
}

/// Sets the unit after Hanoi, if there is one. Some students did part of it yesterday.
async fn play_homework(
    school: &Arc<School>,
    catalogue: &Catalogue,
    class: &Class,
    students: &[Student],
) -> Result<()> {
    let Some(unit) = catalogue.units().get(1) else { return Ok(()) };
    let due_at = Clock::of(class).format(time::now() + HOMEWORK_DAYS * DAY, "%Y-%m-%dT08:30");
    let change =
        TaskChange { set: Some(true), due_at: Some(Some(due_at)), ..TaskChange::default() };
    changes::of_unit(&school.content, class.clone(), &unit.slug, &change).await?;

    let exercises: Vec<_> = catalogue.items_of(unit).filter_map(|item| item.exercise()).collect();
    for (student, done) in students.iter().zip([1, 0, 3, 0, 2].into_iter().cycle()) {
        for exercise in exercises.iter().take(done) {
            if let Some(solution) = exercise.solutions().first() {
                hand_in(school, student, exercise, &solution.source, time::now() - DAY).await?;
            }
        }
    }
    Ok(())
}

/// Most students answered some of the questions two days ago. One in three picked an option without thinking.
async fn play_questions(
    school: &Arc<School>,
    catalogue: &Catalogue,
    students: &[Student],
) -> Result<()> {
    let Some(unit) = catalogue.unit(QUESTIONS) else { return Ok(()) };
    let exercises: Vec<_> = catalogue.items_of(unit).filter_map(|item| item.exercise()).collect();
    for (at, student) in students.iter().enumerate() {
        for exercise in exercises.iter().take([8, 5, 7, 0, 8][at % 5]) {
            let visitor = Visitor::Person(student.clone().into());
            let variant = variants::own(school, &visitor, Arc::clone(exercise)).await?;
            let guess = variant.options().iter().find(|it| !it.right && at % 3 == 0);
            let guess = guess.map(|it| serde_json::json!([it.text]).to_string());
            let right =
                school.workers.at_once(&student.id, move |it| it.right_answer(&variant)).await?;
            let answer = guess.or(right).unwrap_or_else(|| EXPLANATIONS[at % 7 % 5].into());
            hand_in(school, student, exercise, &answer, time::now() - 2 * DAY).await?;
        }
    }
    Ok(())
}

/// Plays one student's lesson.
async fn play(
    school: &Arc<School>,
    lesson: &[Arc<ServedExercise>],
    student: &Student,
    solved: usize,
    failed: usize,
    seed: u64,
) -> Result<Progress> {
    tokens::sign_in(&school.db, &student.clone().into()).await?;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut attempts = Vec::new();
    for (index, exercise) in lesson.iter().enumerate().take(solved + 1) {
        let failures = if index < solved { random.random_range(0..=2) } else { failed };
        for left in (0..failures).rev() {
            // They end on one of the first two mistakes, so that the class has some in common.
            let pick = random.random_range(0..if left == 0 { 2 } else { 4 });
            let mistake = exercise.mistakes().iter().cycle().nth(pick);
            attempts.extend(mistake.map(|it| (exercise, &it.source)));
        }
        if index < solved {
            let solution = exercise.solutions().iter().cycle().nth(random.random_range(0..3));
            attempts.extend(solution.map(|it| (exercise, &it.source)));
        }
    }

    let quiet_for = if student.name == IDLE_STUDENT {
        8 * MINUTE
    } else {
        Duration::from_millis(random.random_range(0..60_000))
    };
    let (start, end) = (time::now() - LESSON_MINUTES * MINUTE, time::now() - quiet_for);
    let (count, mut last_attempt) = (attempts.len() as u32, None);
    for ((exercise, source), number) in attempts.into_iter().zip(1..) {
        let at = start + end.since(start) * number / count;
        last_attempt = Some(hand_in(school, student, exercise, source, at).await?);
    }

    let slug = lesson.get(solved).map(|exercise| exercise.slug().to_owned());
    let place = slug.as_ref().map(|slug| format!("exercises/{slug}"));
    let hand_raised = Some(HANDS_UP.contains(&&*student.name));
    let reader = Reader::load(&school.content, Some(&student.clone().into())).await?;
    presence::record(&school.db, &reader, student, Heartbeat { place, active: true, hand_raised })
        .await?;
    store::demo::backdate_activity(&school.db, student, end).await?;
    Ok(Progress { student: student.clone(), slug, last_attempt, quiet_for })
}

async fn hand_in(
    school: &Arc<School>,
    student: &Student,
    exercise: &ServedExercise,
    source: &str,
    at: Timestamp,
) -> Result<Attempt> {
    let (visitor, wait) = (Visitor::Person(student.clone().into()), limits::WAIT_FOR_REPORT);
    let submission = Submission { source: source.into(), variant: None };
    let mut attempt = attempts::submit(school, &visitor, exercise.slug(), submission, None, wait)
        .await?
        .attempt
        .into_inner();
    while attempt.status == Status::Queued {
        attempt = attempts::once_graded(school, &attempt.id, wait).await?;
    }
    store::demo::backdate_attempt(&school.db, student, &attempt, at).await?;
    Ok(attempt)
}
