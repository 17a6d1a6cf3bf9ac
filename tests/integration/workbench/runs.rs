use serde_json::{Value, json};

use crate::harness::{Client, RIGHT, TestApp};

const RUNS: &str = "/api/v1/runs";

fn run(client: &Client, request: Value) -> Value {
    client.post(RUNS, request).expect(200).json()
}

fn shown(run: &Value) -> String {
    run["output"]
        .as_array()
        .expect("a list")
        .iter()
        .filter_map(|part| part["text"].as_str())
        .collect()
}

fn say(value: Value) -> String {
    json!({"blocks": {"blocks": [{"type": "text_print", "id": "say", "inputs": value}]}})
        .to_string()
}

#[test]
fn a_run_shows_output_and_is_no_attempt() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let run = run(&ada, json!({"source": "print(2 ** 64 - 1)"}));
    assert_eq!(
        (shown(&run).as_str(), &run["end"]),
        ("18446744073709551615\n", &json!({"kind": "finished"}))
    );
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 0);
}

#[test]
fn a_question_is_answered_by_running_again_with_the_same_seed() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let source = "import random\nprint(random.random())\nprint(input('Name? ').upper())";
    let asking = run(&teacher, json!({"source": source, "seed": 7}));
    assert_eq!(asking["end"], json!({"kind": "needs_input", "prompt": "Name? "}));
    let answered = run(&teacher, json!({"source": source, "seed": 7, "inputs": ["ada"]}));
    assert_eq!(shown(&answered), format!("{}adaADA\n", shown(&asking)));
    assert_ne!(shown(&run(&teacher, json!({"source": source, "seed": 8}))), shown(&asking));
}

#[test]
fn running_code_needs_a_sign_in_unless_guests_are_let_in() {
    let (closed, open) = (TestApp::start(), TestApp::with(&["--guests"]));
    for path in [RUNS, "/api/v1/exercises/which-disk/curve", "/api/v1/blocks/python"] {
        closed.nobody().post(path, json!({"source": RIGHT})).expect(401);
        open.nobody().post(path, json!({"source": RIGHT})).expect(200);
    }
}

#[test]
fn a_guest_who_runs_too_often_is_told_how_long_to_wait() {
    let app = TestApp::with(&["--guests", "--runs-per-minute", "1"]);
    run(&app.nobody(), json!({"source": "pass"}));
    let refusal = app.nobody().post(RUNS, json!({"source": "pass"})).expect(429);
    let wait: u32 = refusal.header("retry-after").parse().expect("seconds");
    assert!((1..=60).contains(&wait));
    run(&app.teacher(), json!({"source": "pass"}));
}

#[test]
fn a_run_past_a_limit_is_refused_with_the_limit() {
    let app = TestApp::start();
    let teacher = app.teacher();
    run(&teacher, json!({"source": "pass", "inputs": vec!["1"; 1000]}));
    for (request, status, reason) in [
        (json!({"source": "#".repeat(64 * 1024 + 1)}), 413, "64 KiB"),
        (json!({"source": "pass", "inputs": vec!["1"; 1001]}), 413, "1000 answers"),
        (json!({"source": "pass", "inputs": ["1".repeat(64 * 1024 + 1)]}), 413, "64 KiB in all"),
        (json!({"source": "pass", "inputs": ["1\n2"]}), 422, "single line"),
        (json!({"source": "pass", "language": "cobol"}), 422, "language"),
    ] {
        let refusal = teacher.post(RUNS, request).expect(status).text();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn the_curve_of_a_right_answer_is_gentle_and_is_no_attempt() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let curve =
        ada.post("/api/v1/exercises/which-disk/curve", json!({"source": RIGHT})).expect(200).json();
    assert_eq!(curve["growth"], "gentle");
    assert_eq!(app.count("SELECT COUNT(*) FROM attempts"), 0);
}

#[test]
fn the_curve_praises_only_a_right_answer() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let message = |source: &str| {
        teacher
            .post("/api/v1/exercises/which-disk/curve", json!({"source": source}))
            .field("message")
    };
    assert!(message(RIGHT).contains("good solution"));
    let lazy = message("def which_disk(m):\n    return 1\n");
    assert!(lazy.contains("does not pass the tests yet") && !lazy.contains("good"), "{lazy}");
}

#[test]
fn blocks_come_back_as_python_or_with_the_block_to_mend() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let translate = |source| {
        teacher.post("/api/v1/blocks/python", json!({"source": source})).expect(200).json()
    };
    let number = json!({"TEXT": {"block": {"type": "math_number", "fields": {"NUM": "18446744073709551615"}}}});
    assert_eq!(
        translate(say(number)),
        json!({"python": "print(18446744073709551615)\n", "problem": null})
    );
    let gap = translate(say(json!({})));
    assert_eq!((&gap["python"], &gap["problem"]["block"]), (&Value::Null, &json!("say")));
}
