//! Walks every route of `routes.txt` as a student whose exam is not released. A new route is walked with the rest.

use std::collections::BTreeMap;

use serde_json::json;

use super::entries;
use crate::exams::{HALF_RIGHT, Hall, SECRETS, TASK, UNIT};
use crate::harness::{Reply, Student, WRONG};

/// It is in all the work that the student did before the exam.
const OLD_WORK: &str = "Platypus";

/// Gives Ada earlier work, and the id of its attempt.
fn work_beforehand(Hall { ada, .. }: &Hall) -> String {
    let source = json!({"source": format!("# {OLD_WORK}\n{WRONG}")});
    for draft in
        ["exercises/which-disk/draft", "exercises/which-disk/draft/history/one", "scratch/1/draft"]
    {
        ada.put(&format!("/api/v1/{draft}"), source.clone()).expect(204);
    }
    ada.submit("which-disk", source["source"].as_str().unwrap())["id"].as_str().unwrap().into()
}

/// Starts the exam, answers it, and gives the ids of the attempts.
fn sit(Hall { ada, .. }: &Hall) -> Vec<String> {
    ada.start_exam().expect(200);
    ada.write_answer("count", "1");
    let attempts =
        [("double", HALF_RIGHT), ("pick", r#"["no"]"#)].map(|(slug, it)| ada.submit(slug, it));
    attempts.iter().map(|it| it["id"].as_str().unwrap().into()).collect()
}

/// The replies to every route with this test on its method, for each of these exercises and attempts.
fn walk(
    student: &Student,
    is_wanted: fn(&str) -> bool,
    slugs: &[&str],
    attempts: &[String],
) -> BTreeMap<String, Reply> {
    // These would end the sign-in or the sitting that is being tried.
    let ends_it =
        |path: &str| ["sign-out", "sign-in", "/join", "/finish"].iter().any(|it| path.contains(it));
    let mut replies = BTreeMap::new();
    for entry in entries()
        .iter()
        .filter(|it| is_wanted(it.method) && (it.method == "GET" || !ends_it(it.path)))
    {
        for (slug, attempt) in
            slugs.iter().flat_map(|slug| attempts.iter().map(move |it| (slug, it)))
        {
            let path = entry
                .path
                .replace("attempts/{id}", &format!("attempts/{attempt}"))
                .replace("{id}", &student.id);
            let path = path
                .replace("{slug}", slug)
                .replace("{unit}", UNIT)
                .replace("{number}", "1")
                .replace(['{', '*', '}'], "");
            replies.entry(format!("{} {path}", entry.method)).or_insert_with(|| {
                student.send(
                    entry.method,
                    &path,
                    &[("content-type", "application/json")],
                    entry.body,
                )
            });
        }
    }
    replies
}

#[track_caller]
fn assert_none_says(replies: &BTreeMap<String, Reply>, words: &[&str]) {
    for (request, reply) in replies {
        // An id or a time may have any digits in it.
        let text = reply.text();
        let has = |word: &str| {
            text.split(|it: char| !it.is_alphanumeric()).any(|it| it == word)
                || word.contains(' ') && text.contains(word)
        };
        assert!(reply.status < 500 && !words.iter().any(|it| has(it)), "{request}: {text}");
    }
}

/// Changes all that is stored of the paper's results, and adds all that a teacher can say about them.
fn change_results(Hall { app, class, ada, .. }: &Hall) {
    let on_paper = "exercise IN ('double', 'count', 'pick', 'why')";
    let group: String =
        app.database.value("SELECT MAX(mistake) FROM attempts WHERE exercise = 'pick'");
    class
        .teacher
        .put(&class.route(&format!("/exercises/pick/hints/{group}")), json!({"text": "Wombat"}))
        .expect(200);
    app.sql(&format!(
        "UPDATE attempts SET score = 1, verdict = 'passed', report = REPLACE(report, 'wrong_answer', 'passed') WHERE {on_paper};
         UPDATE standings SET best_score = 1, best_on_time_score = 1, solved_at = 1, last_verdict = 'passed' WHERE {on_paper}"
    ));
    for slug in ["double", "why"] {
        let work = ada.route(&format!("/exercises/{slug}"));
        class
            .teacher
            .put(&format!("{work}/override"), json!({"score": 0.75, "reason": "Wombat"}))
            .expect(200);
        class.teacher.post(&format!("{work}/comments"), json!({"text": "Wombat"})).expect(201);
    }
}

/// Asserts that nothing the student can read depends on their results. Only the server's time may differ.
fn assert_results_make_no_difference(hall: &Hall, attempts: &[String]) {
    let read = || {
        let mut replies =
            walk(&hall.ada, |it| it == "GET", &["double", "count", "pick", "why"], attempts);
        replies.insert("heartbeat".into(), hall.ada.put("/api/v1/presence", json!({})).expect(200));
        assert_none_says(&replies, &SECRETS);
        let timeless = |text: String| match text.split_once("now") {
            Some((before, after)) if before.contains("started_at") => {
                format!("{before}{}", after.split_once('Z').unwrap().1)
            }
            _ => text,
        };
        BTreeMap::from_iter(
            replies
                .into_iter()
                .map(|(request, reply)| (request, (reply.status, timeless(reply.text())))),
        )
    };
    hall.settle();
    let before = read();
    change_results(hall);
    for (request, after) in read() {
        assert_eq!(before[&request], after, "{request}");
    }
    assert_none_says(
        &walk(&hall.ada, |it| it != "GET", &["double", "count", "pick", "why"], attempts),
        &SECRETS,
    );
}

#[test]
fn no_route_shows_the_paper_to_a_student_who_has_not_started() {
    let hall = Hall::new();
    let attempts = sit(&hall);
    hall.ada.finish_exam();
    let cy = hall.class.student("Cy");
    hall.class
        .teacher
        .patch(&cy.route("/units/paper/sitting"), json!({"absent": true}))
        .expect(200);
    hall.class
        .teacher
        .post(&cy.route("/exercises/double/comments"), json!({"text": "Wombat"}))
        .expect(201);
    let secrets = [&SECRETS[..], &[TASK]].concat();
    assert_none_says(&walk(&hall.ben, |it| it == "GET", &["double", "count"], &attempts), &secrets);
    hall.class.release();
    for student in [&hall.ben, &cy] {
        assert_none_says(&walk(student, |_| true, &["double", "count"], &attempts), &secrets);
    }
}

#[test]
fn no_route_opens_other_work_during_a_sitting() {
    let hall = Hall::new();
    let old = work_beforehand(&hall);
    sit(&hall);
    let replies = walk(&hall.ada, |_| true, &["which-disk", "python"], &[old]);
    assert_none_says(&replies, &[OLD_WORK, "which-disk"]);
    let works = replies
        .iter()
        .filter(|(_, reply)| reply.status < 300)
        .map(|(request, _)| request.replace(&hall.ada.id, "ID"));
    assert_eq!(
        Vec::from_iter(works).join(", "),
        "GET /api/v1/exercises, GET /api/v1/me, GET /api/v1/me/events, GET /api/v1/me/work, GET /api/v1/openapi.json, \
         GET /api/v1/remarks, GET /api/v1/units, GET /api/v1/units/paper/sitting, GET /enrolments/ID/exams/paper, \
         GET /exams/paper, GET /healthz, GET /help, GET /join, GET /readyz, GET /sign-in, POST /api/v1/blocks/python, \
         POST /api/v1/runs, POST /api/v1/units/paper/sitting, PUT /api/v1/presence"
    );
}

#[test]
fn no_route_depends_on_a_result_during_a_sitting() {
    let hall = Hall::new();
    assert_results_make_no_difference(&hall, &sit(&hall));
}

#[test]
fn no_route_depends_on_a_result_until_it_is_released() {
    let hall = Hall::new();
    sit(&hall);
    hall.ada.finish_exam();
    let attempts = hall.app.database.values::<String>("SELECT id FROM attempts");
    assert_results_make_no_difference(&hall, &attempts);
    assert_none_says(&walk(&hall.ada, |it| it == "GET", &["double", "count"], &attempts), &[TASK]);

    // The same walk does find the results once they are out.
    hall.class.release();
    let replies = walk(&hall.ada, |it| it == "GET", &["double"], &attempts);
    assert!(replies.values().filter(|it| it.text().contains("Wombat")).count() > 3);
}
