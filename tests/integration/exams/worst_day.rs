//! Whatever fails, nothing that was saved is lost, each answer is handed in once, and the teacher sees what happened.
//! `web/tests/exams.spec.ts` has the browser's side of these, and a computer whose clock is wrong.

use serde_json::json;

use super::{HALF_RIGHT, Hall, length};
use crate::attempts::nothing_lost::age_leases;
use crate::harness::{Client, DOUBLES, TRIPLES};

#[test]
fn the_wifi_fails_for_the_last_two_minutes() {
    let hall = Hall::new();
    let ada = &hall.ada;
    ada.start_exam().expect(200);
    let right = ada.right_count();
    hall.pass(38);
    ada.write_answer("double", HALF_RIGHT);
    ada.write_answer("count", "1");
    hall.pass(2);
    // These arrive before the server has noticed the end, or after. Either way they are late.
    for (slug, source) in [("double", TRIPLES), ("count", &*right), ("count", &right)] {
        ada.write_answer(slug, source);
    }
    assert_eq!(hall.marks(ada), "2,0,0,0,0,2,12");
    assert_eq!(hall.events(ada), ["started", "reconnected", "ended_out_of_contact"]);
    assert!(hall.class.page("?unit=paper").contains("2 late answers"));
    assert!(ada.exam_page().contains("after the end"));

    assert!(hall.class.page("/marks?unit=paper").contains("arrived after the end"));
    hall.class.release();
    assert!(ada.exam_page().contains("after the end"));
    ada.write_answer("count", "practice");
    assert!(
        hall.class
            .teacher
            .in_browser()
            .get(&format!("/students/{}/exams/paper", ada.id))
            .text()
            .contains(&right)
    );
    for _ in 0..2 {
        hall.class.teacher.post(&ada.route("/units/paper/sitting/accept"), json!({})).expect(204);
    }
    assert_eq!(hall.marks(ada), "2,2,0,0,0,4,12");
    assert_eq!(hall.handed_in(ada, "count"), [right]);
    assert_eq!(hall.seen(ada)["late_answers"], json!([]));
}

#[test]
fn a_second_version_that_the_student_did_not_choose_goes_to_the_teacher() {
    let hall = Hall::new();
    let ada = &hall.ada;
    ada.start_exam().expect(200);
    let right = ada.right_count();
    let other_version = |slug: &str, source: &str, unsettled: bool| {
        let route = format!("/api/v1/exercises/{slug}/draft/history/a");
        ada.put(&route, json!({"source": source, "unsettled": unsettled})).expect(204);
    };
    let waiting = || hall.seen(ada)["late_answers"].as_array().unwrap().len();
    ada.write_answer("double", HALF_RIGHT);
    ada.write_answer("count", "1");
    other_version("double", TRIPLES, true);
    other_version("double", TRIPLES, false);
    other_version("count", &right, true);
    assert_eq!(waiting(), 0);
    ada.finish_exam();
    assert_eq!((hall.marks(ada).as_str(), waiting()), ("2,0,0,0,0,2,12", 1));

    let route = "/api/v1/exercises/double/draft/history/b";
    ada.put(route, json!({"source": DOUBLES, "unsettled": true})).expect(204);
    assert_eq!(waiting(), 2);
    hall.class.teacher.post(&ada.route("/units/paper/sitting/accept"), json!({})).expect(204);
    assert_eq!((hall.marks(ada).as_str(), waiting()), ("4,2,0,0,0,6,12", 0));
}

#[test]
fn the_laptop_dies_and_the_student_moves_to_another() {
    let hall = Hall::new();
    let Hall { class, ada, .. } = &hall;
    ada.start_exam().expect(200);
    let (program, draft) = (ada.program(), "/api/v1/exercises/double/draft");
    ada.put(draft, json!({"source": HALF_RIGHT, "base": 0})).expect(204);
    hall.pass(5);
    let spare = ada.with_token(&class.sign_in("Ada", &ada.secret).expect(200).field("token"));
    assert!(spare.exam_page().contains("n &#60; 100"));
    assert_eq!((spare.program(), length(&spare.start_exam().json())), (program, 40 * 60));
    spare.put(draft, json!({"source": DOUBLES, "base": 1})).expect(204);
    // The first laptop wakes up, with an edit that it never sent.
    ada.put(draft, json!({"source": TRIPLES, "base": 1})).expect(409);
    spare.finish_exam();
    assert_eq!(hall.handed_in(ada, "double"), [DOUBLES]);
    assert_eq!(hall.events(ada), ["started", "reconnected", "signed_in_again", "finished"]);
}

#[test]
fn the_server_is_killed_across_the_end() {
    let hall = Hall::new();
    let Hall { app, class, ada, ben } = &hall;
    for student in [ada, ben] {
        student.start_exam().expect(200);
        student.write_answer("double", DOUBLES);
    }
    ben.write_answer("order", "x = 2\nprint(x * 3)\n");
    ben.finish_exam();
    app.server().kill();
    hall.pass(41);
    age_leases(app);
    app.restart();
    ada.write_answer("double", TRIPLES);
    assert_eq!([hall.marks(ada), hall.marks(ben)], ["4,0,0,0,0,4,12", "4,0,0,0,2,6,12"]);
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 3);
    assert!(hall.events(ada).contains(&"handed_in_after_outage".into()));
    assert!(class.page("?unit=paper").contains("The server was down at the end"));
}

/// SQLite's file takes one server at a time, so there the race is between one server's clock and its requests.
#[test]
fn two_servers_end_the_same_sittings() {
    let hall = Hall::new();
    let Hall { app, class, .. } = &hall;
    let replica = app.database.is_postgres().then(|| app.replica(&[]));
    let students = Vec::from_iter((0..12).map(|it| class.student(&format!("Student {it}."))));
    for student in &students {
        student.start_exam().expect(200);
        student.write_answer("double", DOUBLES);
        student.write_answer("pick", r#"["yes"]"#);
    }
    hall.pass(40);
    let servers = [app, replica.as_ref().unwrap_or(app)];
    let clients: Vec<Client> =
        students.iter().flat_map(|student| servers.map(|it| student.at(it))).collect();
    std::thread::scope(|threads| {
        clients.iter().for_each(|it| drop(threads.spawn(|| it.finish_exam())))
    });
    for student in &students {
        assert_eq!(hall.marks(student), "4,0,1,0,0,5,12");
        assert_eq!(hall.events(student), ["started", "ended_out_of_contact"]);
    }
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 24);
}

#[test]
fn a_question_is_corrected_in_mid_exam() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    for student in [ada, ben] {
        student.start_exam().expect(200);
    }
    let (edition, program) = (ada.sitting()["edition"].clone(), ada.program());
    ada.write_answer("count", &ada.right_count());
    ada.write_answer("pick", r#"["yes"]"#);
    ada.try_examples("double", TRIPLES).expect(200);
    ben.try_examples("double", DOUBLES).expect(200);
    let bens_start: i64 = ben.right_count().parse().unwrap();

    // The program and its values change, an option is reworded, and a wrong reference is put right.
    let mut count = super::question("count", Some(["reference.py", "range(3)", "range(4)"]));
    count["exercise.toml"] =
        json!(count["exercise.toml"].as_str().unwrap().replace("1000, 99999999", "1, 9"));
    class.teacher.write(None, "count", count);
    hall.correct("pick", ["exercise.toml", "'yes'", "'certainly'"]);
    hall.correct("double", ["reference.py", "* 2", "* 3"]);
    assert_ne!(ada.sitting()["edition"], edition);
    assert_eq!(ada.program(), program.replace("range(3)", "range(4)"));
    assert!(ada.exam_page().contains("Changed by your teacher"));
    assert_eq!(class.read("/units/paper/exam")["corrected"], json!(["double", "count", "pick"]));

    // Ada never looks again, and Ben answers the new wording.
    ben.write_answer("count", &(bens_start + 3).to_string());
    ben.write_answer("pick", r#"["certainly"]"#);
    hall.pass(40);
    assert_eq!([hall.marks(ada), hall.marks(ben)], ["4,2,1,0,0,7,12", "0,2,1,0,0,3,12"]);
    for slug in ["double", "count", "pick"] {
        assert_eq!(hall.handed_in(ada, slug).len(), 1);
    }
    assert!(hall.events(ada).contains(&"corrected".into()));
    class.release();
    assert!(ada.exam_page().contains("range(3)") && ben.exam_page().contains("range(4)"));
}
