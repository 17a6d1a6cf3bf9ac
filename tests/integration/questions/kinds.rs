//! How each kind of question and puzzle is judged.

use serde_json::json;

use super::Room;

const LOOP: &str =
    "total = 0\nfor i in range(1, 4):\n    total += i\n    print('Sum', total / 1)\n";
const BIGGEST: &str = "def biggest(xs):\n    best = xs[0]\n    seen = 0\n    for x in xs:\n        if x > best:\n            best = x\n    return best\n";
const CALLS: &str = "function = 'biggest'\n[[groups]]\nname = 'Lists'\nhidden = false\ncalls = ['biggest([1, 5, 2])', 'biggest([-4, -2])']";

#[test]
fn a_prediction_is_told_its_first_wrong_line_and_never_the_answer() {
    let room = Room::new();
    room.set("q", "kind = 'predict'\ntries = 99", &[("reference.py", LOOP)]);
    assert_eq!(room.ada.variant("q")["program"], LOOP);
    for (answer, words) in [
        ("Sum 1.0\nSum 2.0\nSum 6.0", "Line 2 of your answer is not"),
        ("Sum 1\nSum 3\nSum 6", "Line 1 of your answer is not"),
        ("Sum 1.0\nSum 3.0", "also prints a line 3"),
        ("Sum 1.0\nSum 3.0\nSum 6.0\nSum 10.0", "never prints a line 4"),
        ("sum 1.0", "capital"),
        ("Sum  1.0", "spaces"),
        ("'Sum' 1.0", "quotes"),
    ] {
        room.ada.gets("q", answer, "wrong_answer", words);
    }
    for answer in
        ["Sum 1.0\nSum 3.0\nSum 6.0", "\u{feff}\r\nSum\u{a0}1.0 \r\nSum 3.0\r\nSum 6.0\r\n\r\n"]
    {
        room.ada.gets("q", answer, "passed", "");
    }
}

#[test]
fn the_stepper_plays_a_prediction_only_once_the_tries_are_used() {
    let room = Room::new();
    room.set("q", "kind = 'predict'", &[("reference.py", LOOP)]);
    for status in [403, 403, 200] {
        let id = room.ada.answer("q", "No idea").expect(201).field("id");
        let steps =
            room.ada.send("POST", &format!("/api/v1/attempts/{id}/steps"), &[], "").expect(status);
        assert_eq!(steps.text().contains("Sum 6.0"), status == 200);
    }
}

#[test]
fn a_trace_table_may_be_laid_out_in_any_usual_way_and_earns_its_earlier_cells() {
    let room = Room::new();
    room.set("q", "kind = 'trace'\nwatch = ['i', 'total']\ntries = 99", &[("reference.py", LOOP)]);
    let report = |i: &[&str], total: &[&str]| {
        room.ada.report("q", &json!({"i": i, "total": total}).to_string())
    };
    assert_eq!(report(&["1", "2", "3"], &["0", "1", "3", "6"])["score"], 1.0);
    assert_eq!(
        report(&["", "1", "", "2", "", "3"], &["0", "", "1", "-", "3", "", "6"])["score"],
        1.0
    );
    assert_eq!(
        report(&["-", "1", "1", "2", "2", "3", "3"], &["0", "0", "1", "1", "3", "3", " 6 "])["score"],
        1.0
    );
    for (i, total, name, row, earned) in [
        (&["", "1", "2", "3"][..], &["0", "1", "", "2", "6"][..], "total", 3, 4.0 / 7.0),
        (&["0", "1", "2"], &["0", "1", "3"], "i", 0, 1.0 / 7.0),
        (&["1", "2"], &["0", "1", "3"], "i", 2, 5.0 / 7.0),
        (&["1", "2", "3", "4"], &["0", "1", "3", "6"], "i", 3, 7.0 / 8.0),
    ] {
        let report = report(i, total);
        assert_eq!(
            (&report["wrong_cell"], &report["score"]),
            (&json!({"name": name, "row": row}), &json!(earned))
        );
    }
}

#[test]
fn a_trace_takes_texts_lists_and_a_functions_variables_as_people_write_them() {
    let room = Room::new();
    let program = "def f(n):\n    if n:\n        f(n - 1)\n    return n\nword = ''\nxs = []\nfor c in input():\n    word += c\n    xs.append(c > 'a')\nf(2)\n";
    room.set(
        "q",
        "kind = 'trace'\nwatch = ['word', 'xs', 'n']\ninputs = ['ab']",
        &[("reference.py", program)],
    );
    for word in [json!(["a", "ab"]), json!(["\"\"", "‘a’", "'ab'"])] {
        let table =
            json!({"word": word, "xs": ["[]", "[False]", "[False,True]"], "n": ["2", "1", "0"]});
        room.ada.gets("q", &table.to_string(), "passed", "");
    }
}

#[test]
fn a_choice_gives_the_hint_of_the_option_that_was_picked() {
    let room = Room::new();
    let options = "options = [{ text = '4', right = true }, { text = '5', hint = 'Count again.' }, { text = '6' }]";
    room.set("one", &format!("kind = 'choice'\n{options}"), &[]);
    assert_eq!(room.ada.report("one", "[\"5\"]")["mistake"]["hint"], "Count again.");
    room.set(
        "two",
        &format!("kind = 'choice'\ntries = 9\n{}", options.replace("'6'", "'6', right = true")),
        &[],
    );
    assert_eq!(room.ada.variant("two")["several"], true);
    room.ada.gets("two", "[\"4\"]", "wrong_answer", "more to pick");
    room.ada.gets("two", "[\"4\", \"5\", \"6\"]", "wrong_answer", "not right");
    room.ada.gets("two", "[\"6\", \"4\"]", "passed", "");
}

#[test]
fn a_short_answer_is_read_as_people_type_it() {
    let room = Room::new();
    room.set("number", "kind = 'short'\ntries = 99", &[("reference.py", "print(2048 / 2)")]);
    room.set(
        "words",
        "kind = 'short'\ntries = 99",
        &[("reference.py", "print('While loop')\nprint('while')")],
    );
    for answer in ["1024", " 1,024 ", "1024.00", "+1024", "1024."] {
        room.ada.gets("number", answer, "passed", "");
    }
    for answer in ["while  LOOP.", "“While”"] {
        room.ada.gets("words", answer, "passed", "");
    }
    room.ada.gets("number", "-1024", "wrong_answer", "");
    room.ada.gets("words", "for", "wrong_answer", "");
}

#[test]
fn every_order_of_a_puzzle_that_works_is_right() {
    let room = Room::new();
    room.set(
        "q",
        &format!("language = 'parsons'\ndistractors = ['best = 0']\n{CALLS}"),
        &[("reference.py", BIGGEST)],
    );
    let lines = room.ada.variant("q")["lines"].clone();
    assert_eq!(lines.as_array().unwrap().len(), 8);
    assert!(!lines.to_string().contains("  "), "{lines}");
    let swapped =
        BIGGEST.replace("    best = xs[0]\n    seen = 0\n", "    seen = 0\n    best = xs[0]\n");
    room.ada.gets("q", &swapped, "passed", "");
    room.ada.gets("q", &BIGGEST.replace("xs[0]", "0"), "wrong_answer", "biggest([-4, -2])");
}

#[test]
fn blanks_are_filled_into_the_locked_code_for_a_test_and_for_a_run() {
    let room = Room::new();
    let starter =
        BIGGEST.replace("xs[0]", "___").replace("x > best", "_____") + "print(biggest([8]))\n";
    room.set(
        "q",
        &format!("language = 'blanks'\n{CALLS}"),
        &[("reference.py", BIGGEST), ("starter.py", &starter)],
    );
    room.ada.gets("q", r#"["min(xs)", "best <= x"]"#, "passed", "");
    assert_eq!(room.ada.report("q", r#"["xs[0]", "x >"]"#)["line"], 5);
    let run = json!({"language": "blanks", "source": r#"["xs[0]", "False"]"#});
    assert_eq!(
        room.ada.post("/api/v1/exercises/q/runs", run).expect(200).json()["output"][0]["text"],
        "8\n"
    );
}

#[test]
fn a_malformed_answer_is_refused_and_costs_no_try() {
    let room = Room::new();
    let starter = BIGGEST.replace("xs[0]", "___");
    room.set("predict", "kind = 'predict'", &[("reference.py", LOOP)]);
    room.set("trace", "kind = 'trace'\nwatch = ['i']", &[("reference.py", LOOP)]);
    room.set("short", "kind = 'short'", &[("reference.py", "print(3.5)")]);
    room.set(
        "choice",
        "kind = 'choice'\noptions = [{ text = 'A', right = true }, { text = 'B' }]",
        &[],
    );
    room.set("written", "kind = 'written'\nrubric = [{ name = 'Why', points = 2 }]", &[]);
    room.set("parsons", &format!("language = 'parsons'\n{CALLS}"), &[("reference.py", BIGGEST)]);
    room.set(
        "blanks",
        &format!("language = 'blanks'\n{CALLS}"),
        &[("reference.py", BIGGEST), ("starter.py", &starter)],
    );
    for (slug, answers) in [
        ("predict", &["", " \n"][..]),
        ("trace", &["1 2 3", "[]", r#"{"j": ["1"]}"#, r#"{"i": [1]}"#, r#"{"i": ["", ""]}"#]),
        ("short", &["three and a half", "3,5", "7/2", "3.5 cm", "3.5\n4"]),
        ("choice", &["A", "[]", r#"["C"]"#, r#"["A", "B"]"#, "[0]"]),
        ("written", &[" "]),
        ("parsons", &["", "def biggest(xs):\n    return max(xs)", "seen = 0\nseen = 0"]),
        (
            "blanks",
            &[
                "",
                "xs[0]",
                "[]",
                r#"["1", "2"]"#,
                r#"["0\n    return max(xs)"]"#,
                r#"["0; return max(xs)"]"#,
            ],
        ),
    ] {
        for answer in answers {
            room.ada.answer(slug, answer).expect(422);
        }
        assert_eq!(room.ada.variant(slug)["tries_used"], 0);
    }
    assert_eq!(room.app.count("SELECT COUNT(*) FROM attempts"), 0);
}

#[test]
fn a_short_answer_keeps_every_digit_and_takes_the_usual_ways_to_write_bits() {
    let room = Room::new();
    for (printed, right, wrong) in [
        ("00101101", &["00101101", "0010 1101", "0b00101101"][..], &["101101", "000101101"][..]),
        ("0010 1101", &["00101101"], &["0010 1100"]),
        ("10110101.01011010", &["10110101.0101101"], &["10110101.0111"]),
        ("12345678.25", &["12,345,678.250"], &["12345678.26"]),
        ("0.30000000000000004", &["0.3", ".3"], &["0.31"]),
        ("37", &["0x37", "037"], &["FF"]),
        ("2F", &["0x2f", "02F"], &["F2"]),
        ("1 2 3", &["1  2 3"], &["123"]),
    ] {
        room.set(
            "q",
            "kind = 'short'\ntries = 99",
            &[("reference.py", &format!("print('{printed}')"))],
        );
        right.iter().for_each(|answer| room.ada.gets("q", answer, "passed", ""));
        wrong.iter().for_each(|answer| room.ada.gets("q", answer, "wrong_answer", ""));
    }
}

#[test]
fn a_trace_need_not_show_a_change_of_type_or_a_return_to_the_caller() {
    let room = Room::new();
    let program = "def f(n):\n    if n:\n        f(n - 1)\n    return n\nx = '8'\nx = int(x)\nx = x / 1\nx = x / 2\nok = x > 1\nxs = ['a']\nxs.append('b')\nf(2)\n";
    room.set(
        "q",
        "kind = 'trace'\nwatch = ['x', 'ok', 'xs', 'n']\ntries = 99",
        &[("reference.py", program)],
    );
    for (x, xs, n, verdict) in [
        ("8|4", "[a]|[a, b]", "2|1|0", "passed"),
        ("'8'|8|8.0|4.0", "a|a,b", "2|1|0|1|2", "passed"),
        ("8|8|8|8|4", "['a']|a b", "2|2|1|0|2", "passed"),
        ("8|4|8", "a|a b", "2|1|0", "wrong_answer"),
        ("8|4", "a|b a", "2|1|0", "wrong_answer"),
        ("8|4", "a|a b", "2|0", "wrong_answer"),
    ] {
        let [x, xs, n] = [x, xs, n].map(|it| Vec::from_iter(it.split('|')));
        room.ada.gets(
            "q",
            &json!({"x": x, "ok": ["T"], "xs": xs, "n": n}).to_string(),
            verdict,
            "",
        );
    }
}

#[test]
fn a_prediction_may_include_the_prompts_and_what_is_typed() {
    let room = Room::new();
    room.set(
        "q",
        "kind = 'predict'\ninputs = ['4']\ntries = 99",
        &[("reference.py", "print(int(input('Age? ')) + 1)")],
    );
    for answer in ["5", "Age? 4\n5", "Age?\n5", "Age? 5"] {
        room.ada.gets("q", answer, "passed", "");
    }
    room.ada.gets("q", "Age? 4\n6", "wrong_answer", "Line 2");
}

#[test]
fn a_puzzle_has_no_comments_and_explains_indentation_by_its_own_buttons() {
    let room = Room::new();
    let commented = BIGGEST
        .replace("seen = 0", "seen = 0  # Third.")
        .replace("xs):", "xs):\n    'The\\\n    biggest.'");
    room.set("q", &format!("language = 'parsons'\n{CALLS}"), &[("reference.py", &commented)]);
    assert_eq!(room.ada.variant("q")["lines"].as_array().unwrap().len(), 7);
    assert!(!room.ada.variant("q").to_string().contains("Third"));
    room.ada.gets("q", BIGGEST, "passed", "");
    room.ada.gets("q", &commented, "passed", "");
    room.ada.gets(
        "q",
        &BIGGEST.replace("    best = xs", "best = xs"),
        "syntax_error",
        "Left or Right",
    );
}
