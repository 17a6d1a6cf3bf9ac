//! Each student's own values, and the tries at them.

use std::collections::BTreeSet;
use std::thread;

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::Room;

const DOUBLING: [(&str, &str); 2] =
    [("reference.py", "print({{n}} * 2)"), ("statement.md", "Double {{n}}.")];
const CHOICE: &str = "kind = 'choice'\noptions = [{ text = 'A', right = true }, { text = 'B' }, { text = 'C' }, { text = 'D' }]";

fn number(variant: &Value) -> i64 {
    variant["statement"]
        .as_str()
        .unwrap()
        .trim_matches(|it: char| !it.is_ascii_digit())
        .parse()
        .unwrap()
}

#[test]
fn a_variant_is_the_students_own_until_they_draw_another_and_their_teacher_sees_it() {
    let room = Room::new();
    room.set("q", "kind = 'short'\nvalues = { n = 'randint(10**8, 10**9)' }\nhints = ['Add {{n}} to itself.']", &DOUBLING);
    let (ada, first) = (&room.ada, room.ada.variant("q"));
    assert_ne!(number(&room.class.student("Ben").variant("q")), number(&first));
    room.app.restart();
    assert_eq!(ada.variant("q"), first);
    let hint = ada.send("PUT", "/api/v1/exercises/q/hints/1", &[], "").expect(200).field("html");
    assert!(hint.contains(&format!("Add {} to", number(&first))), "{hint}");
    ada.gets("q", &(number(&first) * 2).to_string(), "passed", "");

    let second = ada.another("q");
    assert_ne!(number(&second), number(&first));
    assert_eq!(ada.variant("q"), second);
    // A tab that still shows the first variant.
    let stale = json!({"source": (number(&first) * 2).to_string(), "variant": first["id"]});
    ada.post("/api/v1/exercises/q/attempts", stale).expect(409);
    let page =
        room.class.teacher.get(&format!("/students/{}/exercises/q", ada.id)).expect(200).text();
    assert!([&first, &second].iter().all(|it| page.contains(&format!("Double {}.", number(it)))));
}

#[test]
fn values_are_text_in_pages() {
    let room = Room::new();
    room.set(
        "q",
        "kind = 'short'\nvalues = { n = 'choice([\"<b>x</b>\"])' }",
        &[DOUBLING[1], ("reference.py", "print(1)")],
    );
    assert!(!room.ada.get("/exercises/q").expect(200).text().contains("<b>x"));
}

#[test]
fn code_is_started_run_and_tested_with_the_students_values() {
    let room = Room::new();
    let keys = "function = 'f'\nvalues = { n = 'randint(100, 999)' }\n[[groups]]\nname = 'All'\ncases = [1, 2]";
    room.set(
        "q",
        keys,
        &[
            DOUBLING[1],
            ("reference.py", "def f(x):\n    return x + {{n}}"),
            ("starter.py", "# {{n}}"),
        ],
    );
    let variant = room.ada.variant("q");
    assert_eq!(variant["starter"], format!("# {}", number(&variant)));
    for (added, verdict) in [(number(&variant), "passed"), (number(&variant) + 1, "wrong_answer")] {
        room.ada.gets("q", &format!("def f(x):\n    return x + {added}"), verdict, "");
    }
}

#[test]
fn an_answer_after_the_last_try_is_practice_and_shuffling_gives_no_more_tries() {
    let room = Room::new();
    room.set("q", CHOICE, &[]);
    room.ada.gets("q", "[\"B\"]", "wrong_answer", "");
    assert_eq!(room.ada.another("q")["tries_used"], 1);
    let report = room.ada.report("q", "[\"A\"]");
    assert_eq!(
        [&report["verdict"], &report["practice"], &report["score"]],
        [&json!("passed"), &json!(true), &json!(0.0)]
    );
    assert_eq!(room.cell("q")["best_score"], 0.0);
}

#[test]
fn only_values_that_are_new_bring_new_tries() {
    let room = Room::new();
    room.set("q", "kind = 'short'\ntries = 1\nvalues = { n = 'choice([1, 2])' }", &DOUBLING);
    room.ada.gets("q", "0", "wrong_answer", "");
    assert_eq!(room.ada.another("q")["tries_used"], 0);
    room.ada.gets("q", "0", "wrong_answer", "");
    let again = room.ada.another("q");
    assert_eq!(room.ada.report("q", &(number(&again) * 2).to_string())["practice"], true);
}

#[test]
fn of_answers_that_are_sent_together_only_one_is_the_first_try() {
    let room = Room::new();
    room.set("q", CHOICE, &[]);
    let ada = &room.ada;
    thread::scope(|scope| {
        for option in ["A", "B", "C", "D"] {
            scope.spawn(move || {
                assert!([201, 409].contains(&ada.answer("q", &json!([option]).to_string()).status))
            });
        }
    });
    assert_eq!(room.app.count("SELECT COUNT(*) FROM attempts WHERE try_number = 1"), 1);
}

#[test]
fn a_regrade_keeps_the_values_and_the_try_of_each_attempt() {
    let room = Room::new();
    let keys = "kind = 'short'\ntries = 1\nvalues = { n = 'randint(100, 999)' }";
    room.set("q", keys, &[("reference.py", "print({{n}} * 3)"), DOUBLING[1]]);
    let ben = room.class.student("Ben");
    ben.gets("q", "0", "wrong_answer", "");
    for student in [&room.ada, &ben] {
        student.gets("q", &(number(&student.variant("q")) * 2).to_string(), "wrong_answer", "");
    }
    room.set("q", &keys.replace("randint(100, 999)", "5"), &DOUBLING);
    room.regrade("q");
    assert_eq!(room.cell("q")["best_score"], 1.0);
    assert_eq!(room.progress()["students"][1]["exercises"]["q"]["best_score"], 0.0);
}

#[test]
fn like_answers_form_one_group_across_variants() {
    let room = Room::new();
    let keys = "kind = 'choice'\nvalues = { n = 'randint(100, 999)' }\noptions = [{ text = 'Even {{n}}', right = true }, { text = 'Odd {{n}}' }]";
    room.set("q", keys, &[DOUBLING[1]]);
    for student in [&room.ada, &room.class.student("Ben")] {
        student.gets(
            "q",
            &format!("[\"Odd {}\"]", number(&student.variant("q"))),
            "wrong_answer",
            "",
        );
    }
    let group = room.progress()["behaviours"][0].clone();
    assert_eq!(group["students"].as_array().unwrap().len(), 2);
    assert!(group["title"].as_str().unwrap().starts_with("Picks `Odd"), "{group}");
}

/// Whatever a student sends before their last try, nothing that they can fetch holds the answer.
#[test]
fn an_answer_is_in_no_page_or_response_before_its_time() {
    let (room, mut random) = (Room::new(), rand::rngs::ChaCha8Rng::seed_from_u64(1883));
    let program = [("reference.py", "x = {{n}} * 7919\nprint(x)"), DOUBLING[1]];
    for (kind, more) in [("predict", ""), ("short", ""), ("trace", "watch = ['x']")] {
        room.set(
            kind,
            &format!("kind = '{kind}'\n{more}\nvalues = {{ n = 'randint(10**6, 10**7)' }}"),
            &program,
        );
        for _ in 0..8 {
            let (ada, variant) = (&room.ada, room.ada.another(kind));
            let (secret, mut seen) = ((number(&variant) * 7919).to_string(), variant.to_string());
            for _ in 0..2 {
                let guess = match random.random_range(0..4) {
                    0 => random.random_range(0..99).to_string(),
                    1 => format!("{}0", &secret[..secret.len() - 2]),
                    2 => "{{n}} * 7919".into(),
                    _ => "1\n2".into(),
                };
                let reply = ada.answer(
                    kind,
                    &if kind == "trace" { json!({"x": [guess]}).to_string() } else { guess },
                );
                seen += &reply.text();
                if let Some(id) = reply.json()["id"].as_str() {
                    for (method, rest) in [("GET", ""), ("POST", "/steps"), ("PUT", "/location")] {
                        seen += &ada
                            .send(method, &format!("/api/v1/attempts/{id}{rest}"), &[], "")
                            .text();
                    }
                }
            }
            let api = ["variant", "attempts", "draft", "files", "preview"]
                .map(|it| format!("/api/v1/exercises/{kind}/{it}"));
            let pages = [
                format!("/exercises/{kind}"),
                format!("/marked/{kind}"),
                "/".into(),
                "/api/v1/me/work".into(),
            ];
            seen.extend(api.iter().chain(&pages).map(|path| ada.get(path).text()));
            assert!(!seen.contains(&secret), "{kind} gives {secret} away");
        }
    }
}

#[test]
fn options_are_shuffled_and_say_nothing_of_which_is_right() {
    let room = Room::new();
    room.set("q", &CHOICE.replace("'B'", "'B', hint = 'A secret hint'"), &[]);
    let firsts: BTreeSet<_> =
        (0..30).map(|_| room.ada.another("q")["options"][0].to_string()).collect();
    assert!(firsts.len() > 1);
    let seen = room.ada.variant("q").to_string() + &room.ada.get("/exercises/q").text();
    assert!(!seen.contains("secret hint") && !seen.contains("right"), "{seen}");
}

#[test]
fn options_that_refer_to_their_order_keep_it() {
    let room = Room::new();
    for (keys, last) in [
        (format!("shuffle = false\n{CHOICE}"), "D"),
        (CHOICE.replace("'D'", "'None of the above'"), "None of the above"),
    ] {
        room.set("q", &keys, &[]);
        assert!((0..5).all(|_| room.ada.another("q")["options"] == json!(["A", "B", "C", last])));
    }
}

#[test]
fn values_that_a_student_cannot_see_bring_no_new_tries() {
    let room = Room::new();
    let keys =
        "kind = 'predict'\ntries = 1\nvalues = { a = 'random.randint(1, 999)', b = 'a * 0' }";
    room.set("q", keys, &[("reference.py", "print({{b}} + 7)")]);
    room.ada.gets("q", "0", "wrong_answer", "");
    assert_eq!(room.ada.another("q")["tries_used"], 1);
}

#[test]
fn an_answer_to_a_question_that_has_changed_is_not_held_against_the_student() {
    let room = Room::new();
    let (ada, keys) = (&room.ada, "kind = 'predict'\ntries = 1");
    room.set("q", keys, &[("reference.py", "print(1 + 2)")]);
    let (page, first) = (ada.variant("q")["id"].clone(), ada.answer("q", "3").field("id"));
    let send_from_page =
        || ada.post("/api/v1/exercises/q/attempts", json!({"source": "3", "variant": page}));
    room.set("q", keys, &[("reference.py", "print(1 + 2)"), ("statement.md", "Reworded.")]);
    send_from_page().expect(409);
    assert_eq!(ada.variant("q")["tries_used"], 1);

    room.set("q", keys, &[("reference.py", "print(1 + 5)")]);
    send_from_page().expect(409);
    assert_eq!(ada.variant("q")["tries_used"], 0);
    ada.send("POST", &format!("/api/v1/attempts/{first}/steps"), &[], "").expect(422);
    assert_eq!(room.preview_regrade("q")["failed"], 1);
}

#[test]
fn a_regrade_finds_an_option_whose_text_was_only_tidied() {
    let room = Room::new();
    room.set("q", CHOICE, &[]);
    room.ada.gets("q", "[\"B\"]", "wrong_answer", "");
    room.set("q", &CHOICE.replace(", right = true", "").replace("'B'", "'`b`', right = true"), &[]);
    room.regrade("q");
    assert_eq!(room.cell("q")["best_score"], 1.0);
}
