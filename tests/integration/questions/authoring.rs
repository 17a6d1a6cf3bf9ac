//! Checking questions, making them from an exercise, and importing them.

use serde_json::json;

use super::Room;

#[test]
fn the_check_fails_a_question_that_is_unfair_in_any_variant() {
    let room = Room::new();
    let drawn = "values = { n = 'randint(0, 20)' }";
    let equal = format!(
        "kind = 'choice'\n{drawn}\noptions = [{{ text = '{{{{n}}}}', right = true }}, {{ text = '13' }}]"
    );
    for (keys, reference, says) in [
        (&*equal, "", "two options are both \\\"13\\\" (with n = 13)"),
        (&format!("kind = 'short'\n{drawn}"), "print(0 // {{n}})", "ZeroDivisionError"),
        (&format!("kind = 'short'\n{drawn}"), "print({{n}})", "students never see"),
        ("kind = 'short'\nvalues = { n = 'm + 1' }", "print(1)", "the value n gives NameError"),
        ("kind = 'predict'", "import random\nprint(random.randint(1, 2))", "depends on chance"),
        ("kind = 'predict'", "import datetime\nprint(datetime.date.today().year)", "the date"),
        ("kind = 'predict'", "for x in {'a', 'b'}:\n    print(x)", "order of a set"),
        (
            "kind = 'short'\nvalues = { a = '[1, 2, 3]', b = 'a.pop(randrange(3))' }",
            "print(1)",
            "something new",
        ),
        ("kind = 'short'\nvalues = { a = 'iter([1])' }", "print(1)", "numbers, texts, lists"),
        (
            "kind = 'predict'",
            "import random\nprint(random.randint(1, 999) == 6)",
            "depends on chance",
        ),
        ("kind = 'predict'", "print(hash('a'))", "depends on chance"),
        ("kind = 'short'", "print(2 / 3)", "more decimals"),
        ("kind = 'short'", "CPU", "Python that prints"),
        ("kind = 'sql'", "", "that is a language"),
        (&equal.replace("{{n}}", "{{N}}"), "", "no value called N"),
        (
            "kind = 'trace'\nwatch = ['i']",
            "def f(i):\n    return i\ni = 1\nf(7)",
            "several variables",
        ),
        ("kind = 'predict'", "x = 1", "prints nothing"),
        ("kind = 'predict'", "print(input())", "more input"),
        ("kind = 'trace'\nwatch = ['y']", "x = 1", "no variable y"),
        ("kind = 'trace'\nwatch = ['x']", "x = list(range(99))", "too long"),
        ("kind = 'choice'\noptions = [{ text = 'A' }, { text = 'B' }]", "", "no option is marked"),
        ("kind = 'written'", "", "needs a rubric"),
        (
            "kind = 'written'\npoints = 5\nrubric = [{ name = 'Why', points = 2 }]",
            "",
            "adds up to 2",
        ),
    ] {
        let problems = room.problems(keys, &[("reference.py", reference)]);
        assert!(problems.contains(says), "{keys}: {problems}");
    }
    for (reference, says) in [
        ("SELECT b FROM t ORDER BY a LIMIT 1", "rows that tie"),
        ("SELECT * FROM (SELECT b FROM t ORDER BY a LIMIT 1)", "another order"),
        ("SELECT (SELECT b FROM t ORDER BY a DESC LIMIT 1)", "another order"),
        ("SELECT b FROM t LIMIT 1", "another order"),
        ("SELECT b, MAX(a) FROM t", "another order"),
        ("SELECT date('now')", "on the date"),
    ] {
        let given =
            "CREATE TABLE t (a, b INTEGER PRIMARY KEY); INSERT INTO t VALUES (1, 1), (1, 2)";
        let problems = room
            .problems("language = 'sql'", &[("given.sql", given), ("reference.sql", reference)]);
        assert!(problems.contains(says), "{reference}: {problems}");
    }
    assert_eq!(room.problems("kind = 'predict'", &[("reference.py", "id = 7\nprint(id)")]), "[]");
}

#[test]
fn each_question_that_is_made_from_an_exercise_can_be_published_as_it_is() {
    let room = Room::new();
    let teacher = &room.class.teacher;
    let examples = ["program", "function", "class"].map(|kind| {
        teacher
            .post("/api/v1/exercises", json!({"title": kind, "kind": kind, "example": true}))
            .expect(201)
            .field("slug")
    });
    for slug in examples.iter().map(String::as_str).chain(["which-disk"]) {
        for kind in ["predict", "trace", "parsons", "blanks"] {
            let made = teacher
                .post(&format!("/api/v1/exercises/{slug}/questions"), json!({"kind": kind}))
                .expect(201)
                .field("slug");
            let published =
                teacher.send("POST", &format!("/api/v1/exercises/{made}/publish"), &[], "");
            assert_eq!(published.status, 200, "{slug} as {kind}: {}", published.text());
            let variant = teacher.variant(&made);
            assert!(variant["kind"] == kind || variant["language"] == kind, "{variant}");
        }
    }
}

#[test]
fn a_new_exercises_tests_each_earn_their_share_unless_the_author_says_otherwise() {
    let room = Room::new();
    let teacher = &room.class.teacher;
    let slug = teacher
        .post("/api/v1/exercises", json!({"title": "Double", "kind": "function"}))
        .expect(201)
        .field("slug");
    let path = format!("/api/v1/exercises/{slug}/files");
    for (partial, score) in [(true, 0.75), (false, 0.0), (true, 0.75)] {
        let mut copy = teacher.get(&path).json();
        let case = |n: i32| json!({"text": format!("f({n})"), "hidden": n > 1, "origin": null});
        if copy["form"]["function"] == "" {
            assert_eq!(copy["form"]["partial"], true);
            (copy["form"]["function"], copy["form"]["cases"]) =
                (json!("f"), (1..=4).map(case).collect());
        }
        (copy["form"]["partial"], copy["files"]["reference.py"]) =
            (json!(partial), json!("def f(n):\n    return 2 * n"));
        teacher
            .put(&path, json!({"files": copy["files"], "form_values": copy["form"]}))
            .expect(200);
        let trial = json!({"source": "def f(n):\n    return 2 * n if n < 4 else 0"});
        assert_eq!(
            teacher
                .post(&format!("/api/v1/exercises/{slug}/preview/reports"), trial)
                .expect(200)
                .json()["score"],
            score
        );
    }
}

#[test]
fn moodles_own_questions_are_imported_where_they_fit() {
    let answer = |share: &str, text: &str| {
        format!(
            r#"<answer fraction="{share}" format="html"><text><![CDATA[{text}]]></text><feedback format="html"><text>Look again.</text></feedback></answer>"#
        )
    };
    let question = |kind: &str, name: &str, rest: &[String]| {
        let task = r#"<questiontext format="html"><text>Well?</text></questiontext><defaultgrade>2.0000000</defaultgrade>"#;
        format!(
            r#"<question type="{kind}"><name><text>{name}</text></name>{task}{}</question>"#,
            rest.concat()
        )
    };
    let all = [
        question(
            "multichoice",
            "One",
            &[answer("100", "<p><code>a &lt; b</code></p>"), answer("0", "<p>No</p>")],
        ),
        question(
            "multichoice",
            "Two",
            &[
                "<single>false</single><shuffleanswers>false</shuffleanswers>".into(),
                answer("50", "A"),
                answer("50", "B"),
                answer("-100", "C"),
            ],
        ),
        question(
            "shortanswer",
            "Words",
            &[answer("100", "While"), answer("100", "while loop"), answer("0", "*")],
        ),
        question("shortanswer", "Float", &[answer("100", "4.0"), answer("0", "4")]),
        question("shortanswer", "Wild", &[answer("100", "wh*")]),
        question("multichoice", "Half", &[answer("100", "A"), answer("50", "B")]),
    ];
    let room = Room::new();
    let xml = format!("<quiz>{}</quiz>", all.concat());
    let import = room
        .class
        .teacher
        .send("POST", "/api/v1/imports/coderunner", &[("content-type", "application/xml")], &xml)
        .json();
    let outcomes = Vec::from_iter(
        import["items"].as_array().unwrap().iter().map(|it| it["outcome"].as_str().unwrap()),
    );
    assert_eq!(
        outcomes,
        ["published", "published", "published", "unpublished", "left_out", "left_out"],
        "{import}"
    );
    for (slug, answer) in
        [("one", r#"["`a < b`"]"#), ("two", r#"["A", "B"]"#), ("words", "WHILE loop")]
    {
        room.set_published(slug);
        room.ada.gets(slug, answer, "passed", "");
    }
    assert!((0..5).all(|_| room.ada.another("two")["options"] == json!(["A", "B", "C"])));
    assert_eq!(room.ada.report("one", r#"["No"]"#)["mistake"]["hint"], "Look again.");
}
