use serde_json::Value;

use super::outcomes;
use crate::harness::{Client, DOUBLES, Reply, TestApp};

const EXPORT: &str = include_str!("../../cases/coderunner/export.xml");
const OUTCOMES: &str = include_str!("../../cases/coderunner/outcomes.txt");

fn import(teacher: &Client, export: impl AsRef<[u8]>) -> Reply {
    teacher.send("POST", "/api/v1/imports/coderunner", &[], export)
}

#[test]
fn each_question_is_published_or_listed_with_its_reason_however_the_file_was_saved() {
    let app = TestApp::start();
    let teacher = app.teacher();
    for export in [EXPORT.to_owned(), format!("\u{feff}{}", EXPORT.replace('\n', "\r\n"))] {
        assert_eq!(
            outcomes(&import(&teacher, export).expect(200).json()),
            Vec::from_iter(OUTCOMES.lines())
        );
    }
    for name in ["statement.md", "reference.py", "exercise.toml"] {
        let [first, second] =
            ["halves", "halves-2"].map(|it| teacher.working_copy(it)["files"][name].clone());
        assert_eq!(first, second);
    }
    let kept = teacher.working_copy("no-answer")["files"]["exercise.toml"].to_string();
    assert!(kept.contains("# forty-two"), "{kept}");
}

#[test]
fn students_are_marked_as_coderunner_marks_them_and_see_nothing_hidden() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let unit = import(&teacher, EXPORT).expect(200).field("unit");
    assert_eq!(unit, "week-3");
    let ada = teacher.class_with("7B", &[&unit]).student("Ada");
    let report = |slug, source| ada.submit(slug, source)["report"].clone();
    let score = |slug, source| report(slug, source)["score"].as_f64().unwrap();

    let page = ada.get("/exercises/halves").expect(200).text();
    for shown in
        ["2<sup>n</sup>", "src=\"/pictures/", "def half(n):\n\n    # yours", "print(half(8))"]
    {
        assert!(page.contains(shown), "{shown}: {page}");
    }
    assert_eq!(score("halves", "def half(n):\n    return n >> 1"), 1.0);
    let wrong: Value = report("halves", "def half(n):\n    return int(n / 2)");
    assert_eq!(wrong["score"], 0.0);
    assert!(!page.contains("9137") && !wrong.to_string().contains("9137"), "{wrong}");

    assert_eq!(score("greeting", "print('Hello,', input('Who? '))"), 1.0);
    assert_eq!(score("partial-marks", "def sign(n):\n    return 'PLUS'"), 0.25);
    assert_eq!(
        score(
            "reads-a-file",
            "def total(name):\n    print(sum(map(int, open(name))) + int(input()))"
        ),
        1.0
    );
}

#[test]
fn a_file_that_is_no_export_is_refused_and_makes_no_unit() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let deep = format!("<quiz><question>{}", "<a>".repeat(150_000));
    let entity = "<!DOCTYPE quiz [<!ENTITY a SYSTEM 'export.xml'>]><quiz><question><name><text>&a;</text></name></question></quiz>";
    for export in [
        &b""[..],
        b"<html><p>Sign in</p></html>",
        b"\xff\xfe<\0",
        &EXPORT.as_bytes()[..900],
        deep.as_bytes(),
        entity.as_bytes(),
    ] {
        assert!(import(&teacher, export).expect(422).field("detail").contains("Moodle XML"));
    }
    let crowded = format!("<quiz>{}</quiz>", "<question/>".repeat(200_000));
    assert!(import(&teacher, crowded).expect(413).field("detail").contains("200000 tags"));
    let other = import(&teacher, "<quiz><question type='essay'/></quiz>").expect(200).json();
    assert_eq!(
        outcomes(&other),
        [
            "Untitled: left_out Its type is essay. Only CodeRunner, multichoice and shortanswer can be carried over."
        ]
    );
    assert_eq!(app.count("SELECT COUNT(*) FROM units"), 0);
}

#[test]
fn a_question_is_tried_as_it_will_be_graded() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let question = |name: &str, answer: &str, [code, input, expected]: [&str; 3]| {
        format!(
            "<question type='coderunner'><name><text>{name}</text></name><coderunnertype>python3</coderunnertype>\
             <answer>{answer}</answer><testcases><testcase><testcode><text>{code}</text></testcode>\
             <stdin><text>{input}</text></stdin><expected><text>{expected}</text></expected></testcase></testcases></question>"
        )
    };
    let guard = "if __name__ == '__main__':\n    ";
    let questions = [
        question("Guarded", DOUBLES, [&format!("{guard}print(double(4))"), "", "8"]),
        question("To the end", "import sys\nprint(sum(map(int, sys.stdin)))", ["", "1\n2", "3"]),
        question(
            "Rest",
            "import sys\ndef rest(): print(sys.stdin.read().split())",
            ["rest()", "a", "['a']"],
        ),
        question("Other name", &format!("n = 1\n{guard}n = 2"), ["print(n)", "", "2"]),
    ];
    let imported =
        import(&teacher, format!("<quiz>{}</quiz>", questions.concat())).expect(200).json();
    let outcomes = outcomes(&imported);
    assert_eq!(outcomes[..3], ["Guarded: published", "To the end: published", "Rest: published"]);
    assert!(outcomes[3].contains("unpublished Test 1 prints something else"), "{outcomes:?}");
    assert!(
        teacher.publish("other-name").expect(422).field("detail").contains("prints something else")
    );
    let mut files = teacher.working_copy("other-name")["files"].clone();
    files["exercise.toml"] =
        files["exercise.toml"].as_str().unwrap().split_once('\n').unwrap().1.into();
    teacher.write(None, "other-name", files);
    let score = |source| teacher.submit("guarded", source)["report"]["score"].clone();
    assert_eq!([score(DOUBLES), score("def double(n): return 0")], [1.0, 0.0]);
    for source in [
        "from sys import stdin\ndef rest(): print(stdin.read().split())",
        "import sys\nread = sys.stdin.readline\ndef rest(): print(read().split())",
    ] {
        assert_eq!(teacher.submit("rest", source)["report"]["verdict"], "passed", "{source}");
    }
}
