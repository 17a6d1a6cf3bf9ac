//! Best results at the tower: replayed before they are kept, and never made worse.

use serde_json::{Value, json};

use crate::harness::{Client, TestApp};

const SOLUTIONS: &str = "/api/v1/puzzles/tower/solutions";
const BESTS: &str = "/api/v1/puzzles/tower/bests";
const SHORTEST: &str = "AB AC BC";
const ROUNDABOUT: &str = "AC CB AC BC";

fn hand_in(student: &Client, moves: &str, helped: bool) -> Value {
    student
        .post(SOLUTIONS, json!({ "size": 2, "moves": moves, "helped": helped }))
        .expect(200)
        .json()["bests"]
        .take()
}

#[test]
fn a_best_result_only_gets_better_and_working_alone_comes_first() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let best = |moves, helped, perfect| json!([{ "size": 2, "moves": moves, "helped": helped, "perfect": perfect }]);

    assert_eq!(hand_in(&ada, SHORTEST, true), best(3, true, false));
    assert_eq!(hand_in(&ada, ROUNDABOUT, false), best(4, false, false));
    assert_eq!(hand_in(&ada, SHORTEST, true), best(4, false, false));
    assert_eq!(hand_in(&ada, SHORTEST, false), best(3, false, true));
    assert_eq!(hand_in(&ada, ROUNDABOUT, false), best(3, false, true));
    assert_eq!(ada.get(BESTS).json()["bests"], best(3, false, true));
}

#[test]
fn a_claim_that_does_not_solve_the_tower_is_refused_and_not_kept() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let claims = [
        (2, "AC AC"),
        (2, "AB AC"),
        (2, "BC"),
        (2, "AC AB CB"),
        (2, "to C"),
        (1, ""),
        (0, ""),
        (u32::MAX, "AC"),
    ];
    for (size, moves) in claims {
        ada.post(SOLUTIONS, json!({ "size": size, "moves": moves })).expect(422);
    }
    ada.post("/api/v1/puzzles/nim/solutions", json!({ "size": 1, "moves": "AC" })).expect(422);
    assert_eq!(app.count("SELECT COUNT(*) FROM puzzle_bests"), 0);
}

#[test]
fn each_student_has_results_of_their_own_and_a_visitor_has_none() {
    let app = TestApp::with(&["--guests"]);
    let class = app.teacher().new_class("7B");
    hand_in(&class.student("Ada"), SHORTEST, false);
    assert_eq!(class.student("Ben").get(BESTS).json(), json!({ "bests": [] }));
    app.nobody().post(SOLUTIONS, json!({ "size": 2, "moves": SHORTEST })).expect(401);
}
