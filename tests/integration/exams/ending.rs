//! Which answers are handed in at the end.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::{HALF_RIGHT, Hall};
use crate::harness::{DOUBLES, TRIPLES};

#[test]
fn what_is_saved_is_handed_in_when_the_time_is_up_with_no_browser_there() {
    let hall = Hall::new();
    let ada = &hall.ada;
    ada.start_exam().expect(200);
    let answers = [
        ("double", DOUBLES),
        ("count", &ada.right_count()),
        ("pick", r#"["yes"]"#),
        ("why", "Because."),
        ("order", "x = 2\nprint(x * 3)\n"),
    ];
    for (slug, source) in answers {
        ada.write_answer(slug, source);
    }
    assert_eq!(hall.marks(ada), ",,,,,,");
    hall.pass(40);
    assert_eq!(hall.marks(ada), "4,2,1,,2,9,12");
    assert_eq!(hall.marks(&hall.ben), ",,,,,,");
    ada.attempt("double", DOUBLES, &[]).unwrap().expect(403);
}

/// Whatever is saved and tested in whatever order, with the sitting stopped and reopened in between.
#[test]
fn code_gets_the_better_of_its_draft_and_its_last_test_and_a_question_gets_its_last_answer() {
    let hall = Hall::new();
    let code = [(DOUBLES, 4), (HALF_RIGHT, 2), (TRIPLES, 0), ("def double(", 0)];
    let options = [(r#"["yes"]"#, 1), (r#"["no"]"#, 0)];
    for seed in 0..12 {
        let (student, mut random) =
            (hall.class.student(&format!("Student {seed}.")), StdRng::seed_from_u64(seed));
        student.start_exam().expect(200);
        let (mut saved, mut tested, mut picked) = (0, 0, 0);
        for _ in 0..random.random_range(0..10) {
            let (&(source, points), &(option, point)) =
                (code.choose(&mut random).unwrap(), options.choose(&mut random).unwrap());
            match random.random_range(0..5) {
                0 => saved = (student.write_answer("double", source), points).1,
                1 => tested = (student.try_examples("double", source).expect(200), points).1,
                2 => picked = (student.write_answer("pick", option), point).1,
                3 => picked = (student.submit("pick", option), point).1,
                _ => {
                    hall.adjust(&student, json!({"stop": true})).expect(200);
                    hall.adjust(&student, json!({"add_minutes": 5})).expect(200);
                }
            }
            // Two answers in one millisecond would have no order.
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        student.finish_exam();
        let best = saved.max(tested);
        assert_eq!(
            hall.marks(&student),
            format!("{best},0,{picked},0,0,{},12", best + picked),
            "seed {seed}"
        );
    }
}

#[test]
fn a_draft_that_is_no_answer_gets_nothing_and_is_kept() {
    let hall = Hall::new();
    let ada = &hall.ada;
    ada.start_exam().expect(200);
    // The puzzle's draft prints the right thing, but is not made of its lines.
    let drafts = [("pick", r#"["yes", "no"]"#), ("order", "print(6)"), ("count", "\u{0}")];
    for (slug, source) in drafts {
        ada.write_answer(slug, source);
    }
    ada.write_answer("why", " \n");
    ada.finish_exam();
    assert_eq!(hall.marks(ada), "0,0,0,0,0,0,12");
    for (slug, source) in drafts {
        assert_eq!(hall.handed_in(ada, slug), [source]);
    }
}

#[test]
fn an_answer_that_pegboard_could_not_grade_waits_and_is_no_zero() {
    let hall = Hall::new();
    let ada = &hall.ada;
    ada.start_exam().expect(200);
    ada.write_answer("double", DOUBLES);
    ada.finish_exam();
    hall.settle();
    hall.app.sql(
        "UPDATE attempts SET status = 'failed', report = NULL, score = NULL; DELETE FROM standings",
    );
    assert_eq!(hall.marks(ada), ",0,0,0,0,0,12");
    assert_eq!(hall.class.row(ada)["exercises"]["double"]["waits"], true);
}

#[test]
fn a_question_counts_for_everybody_or_for_nobody_and_taking_the_exam_back_changes_no_mark() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    for student in [ada, ben] {
        student.start_exam().expect(200);
        student.write_answer("double", DOUBLES);
        student.write_answer("pick", r#"["yes"]"#);
    }
    ada.finish_exam();
    class.change("/exercises/pick", json!({"set": false})).expect(200);
    class.change("/units/paper", json!({"set": false})).expect(200);
    hall.pass(40);
    assert_eq!([hall.marks(ada), hall.marks(ben)], ["4,0,0,0,4,11"; 2]);
    class.change("/units/paper", json!({"set": true})).expect(200);
    class.release();
    assert!(
        ben.exam_page().contains("4 of 11") && !ben.get("/api/v1/me/work").text().contains("pick")
    );
    class.change("/exercises/pick", json!({"set": true})).expect(200);
    assert_eq!([hall.marks(ada), hall.marks(ben)], ["4,0,1,0,0,5,12"; 2]);
}
