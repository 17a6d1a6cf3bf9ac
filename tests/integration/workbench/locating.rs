use serde_json::{Value, json};

use crate::harness::{Client, RIGHT, Reply, TestApp};

const SLIP: &str = "def which_disk(m):\n    disk = 1\n    while m % 2 == 0:\n        m //= 3\n        disk += 1\n    return disk\n";
const FIX: &str = "//= 2";
const TABLE: &str = "def which_disk(m):\n    return [1, 2, 1, 3][m - 1]\n";

fn route(attempt: &Value, rest: &str) -> String {
    format!("/api/v1/attempts/{}{rest}", attempt["id"].as_str().unwrap())
}

fn ask(client: &Client, attempt: &Value) -> Reply {
    client.send("PUT", &route(attempt, "/location"), &[], b"")
}

#[test]
fn the_student_gets_the_line_and_only_the_teacher_the_fix() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    let attempt = ada.submit("which-disk", SLIP);
    assert_eq!(ada.get(&route(&attempt, "")).json()["located"], json!(null));
    let told = ask(&ada, &attempt).expect(200);
    assert_eq!(ada.get(&route(&attempt, "")).json()["located"], told.json());
    assert_eq!(told.json()["location"]["line"], 4);
    assert_eq!(ask(&ada, &attempt).text(), told.text());
    for seen in [told, ada.get(&route(&attempt, "")), class.teacher.get(&ada.route("/export"))] {
        assert!(!seen.expect(200).text().contains(FIX));
    }

    let timeline = class.teacher.get(&ada.route("/exercises/which-disk")).json();
    assert_eq!(timeline["locations_asked"], 1);
    assert_eq!(timeline["attempts"][0]["location"]["fixed_source"], SLIP.replace("//= 3", FIX));
    let page =
        class.teacher.in_browser().get(&format!("/students/{}/exercises/which-disk", ada.id));
    assert!(page.expect(200).text().contains(FIX));
    class.teacher.delete(&ada.route("")).expect(204);
    assert_eq!(app.count("SELECT COUNT(*) FROM locations"), 0);
}

#[test]
fn asking_is_recorded_even_when_nothing_is_found_but_not_after_a_pass() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    for source in [TABLE, RIGHT] {
        assert_eq!(
            ask(&ada, &ada.submit("which-disk", source)).expect(200).json(),
            json!({"location": null})
        );
        assert_eq!(app.count("SELECT COUNT(*) FROM locations"), 1);
    }
}

#[test]
fn it_can_be_turned_off_for_an_exercise_or_a_unit_in_one_class() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let (class, other) = (teacher.new_class("7B"), teacher.new_class("7C"));
    let (ada, ben) = (class.student("Ada"), other.student("Ben"));
    let attempt = ada.submit("which-disk", SLIP);
    for work in ["/exercises/which-disk", "/units/hanoi"] {
        class.change(work, json!({"locate": false})).expect(200);
        assert!(ask(&ada, &attempt).expect(403).text().contains("turned this off"));
        ask(&ben, &ben.submit("which-disk", SLIP)).expect(200);
        class.change(work, json!({"locate": true})).expect(200);
        ask(&ada, &attempt).expect(200);
    }
}

#[test]
fn a_guest_can_ask_and_step_through_their_own_attempt() {
    let app = TestApp::with(&["--guests"]);
    let (guest, attempt) = (app.nobody(), app.nobody().submit("which-disk", SLIP));
    assert_eq!(ask(&guest, &attempt).expect(200).json()["location"]["line"], 4);
    let run = guest.post(&route(&attempt, "/steps"), json!({})).expect(200).json();
    assert_eq!(run["trace"]["steps"][0]["locals"], json!([{"name": "m", "value": "2"}]));
    guest.post(&route(&guest.submit("which-disk", RIGHT), "/steps"), json!({})).expect(404);
}

#[test]
fn a_search_gives_way_to_tests_on_a_single_worker() {
    let app = TestApp::with(&["--workers", "1"]);
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let hopeless = ada.submit("four-pegs", "def four_pegs(n):\n    t = 0\n    for i in range(n):\n        if i > n - 3:\n            t += i * 7\n    return t\n");
    let graded_meanwhile = std::thread::scope(|scope| {
        let search = scope.spawn(|| ask(&ada, &hopeless).expect(200));
        let mut graded = 0;
        while graded < 50 && !search.is_finished() {
            ben.submit("which-disk", RIGHT);
            graded += 1;
        }
        graded
    });
    // A search that kept the worker would let through only those that came before it.
    assert!(graded_meanwhile > 10, "{graded_meanwhile}");
}
