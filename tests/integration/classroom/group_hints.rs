use serde_json::{Value, json};

use super::each;
use crate::harness::{Class, Course, RIGHT, Reply, Student, TestApp, WRONG, eventually};

const REMAINDER: &str = "def which_disk(m):\n    return m % 4\n";
const REMAINDER_TOO: &str = "def which_disk(move):\n    # by Ben\n    return move & 3\n";
const OTHER: &str = "def which_disk(m):\n    return m % 5\n";
const HINT: &str = "Try <b>move 3</b> by hand.";

fn hint_route(class: &Class, group: &Value) -> String {
    class.route(&format!("/exercises/which-disk/hints/{}", group["name"].as_str().unwrap()))
}

fn write(class: &Class, group: &Value, text: &str) -> Reply {
    class.teacher.put(&hint_route(class, group), json!({"text": text}))
}

fn told(student: &Student, source: &str) -> Value {
    student.submit("which-disk", source)["teacher_hint"]["text"].clone()
}

#[test]
fn answers_that_go_wrong_alike_are_one_group_with_its_failing_call() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    for (name, source) in
        [("Ben", REMAINDER_TOO), ("Ada", REMAINDER), ("Cy", OTHER), ("Di", WRONG), ("Ed", "(")]
    {
        class.student(name).submit("which-disk", source);
    }
    let progress = class.read("/progress");
    let members = |list: &str| {
        Vec::from_iter(
            progress[list].as_array().unwrap().iter().map(|it| each(&it["students"], "label")),
        )
    };
    assert_eq!(members("behaviours"), [vec!["Ben", "Ada"], vec!["Cy"]]);
    assert_eq!(members("mistakes"), [["Di"]]);
    assert_eq!(progress["behaviours"][0]["case"]["call"], "which_disk(3)");
    assert!(class.page("").contains("<code>which_disk(3)</code> gives <code>3</code>"));
    assert!(!class.page("?projector").contains("Ben"));
}

#[test]
fn groups_that_fail_only_a_hidden_test_show_it_to_the_teacher_under_titles_of_their_own() {
    let course = Course::new();
    course.unit("sums", false, &["double"]).edit("sums/double/exercise.toml", "[5]]", "[4173]]");
    let app = TestApp::with(&course.flags());
    let class = app.teacher().class_with("7B", &["sums"]);
    for (name, answer) in [("Ada", 0), ("Ben", 1)] {
        let source = format!("def double(n):\n    return {answer} if n * 3 == 12519 else n * 2");
        assert!(!class.student(name).submit("double", &source).to_string().contains("4173"));
    }
    let groups = &class.read("/progress")["behaviours"];
    assert_ne!(groups[0]["title"], groups[1]["title"]);
    assert_eq!([&groups[0]["case"]["call"], &groups[0]["hidden_in"]], ["double(4173)", "Numbers"]);
    assert!(class.page("").contains("double(4173)"));
    assert!(!class.page("?projector").contains("(4173)"));
}

#[test]
fn one_hint_reaches_the_group_at_once_and_the_teachers_other_classes_later() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let (class, other, strangers) =
        (teacher.new_class("7B"), teacher.new_class("7C"), app.teacher().new_class("8A"));
    let (ada, ben) = (class.student("Ada"), other.student("Ben"));
    let attempt =
        format!("/api/v1/attempts/{}", ada.submit("which-disk", REMAINDER)["id"].as_str().unwrap());
    let group = class.read("/progress")["behaviours"][0].clone();

    let mut events = ada.stream("/api/v1/me/events");
    assert!(events.next().is_some());
    write(&class, &group, HINT).expect(200);
    assert!(events.next().is_some());
    assert_eq!(ada.get(&attempt).json()["teacher_hint"]["text"], HINT);
    assert!(class.page("").contains("Hint sent") && !class.page("").contains(HINT));

    teacher.delete(&ada.route("")).expect(204);
    assert_eq!(
        [REMAINDER_TOO, OTHER, RIGHT].map(|it| told(&ben, it)),
        [json!(HINT), json!(null), json!(null)]
    );
    assert_eq!(told(&strangers.student("Cy"), REMAINDER), json!(null));
    assert_eq!(
        each(&other.read("/exercises/which-disk/hints")["hints"], "about"),
        ["Goes wrong on `which_disk(3)`"]
    );

    write(&class, &group, "Changed").expect(200);
    assert_eq!(told(&ben, REMAINDER), "Changed");
    teacher.delete(&hint_route(&other, &group)).expect(204);
    assert_eq!(told(&ben, REMAINDER), json!(null));
}

#[test]
fn a_named_mistake_takes_a_hint_too_even_after_its_last_student_has_moved_on() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    ada.submit("which-disk", WRONG);
    let group = class.read("/progress")["mistakes"][0].clone();
    ada.submit("which-disk", RIGHT);
    write(&class, &group, " ").expect(422);
    write(&class, &group, &"x".repeat(2001)).expect(422);
    write(&class, &json!({"name": "no-such-group"}), HINT).expect(404);
    write(&class, &group, HINT).expect(200);
    assert_eq!(told(&class.student("Ben"), WRONG), HINT);
}

#[test]
fn a_regrade_gives_older_attempts_their_groups() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    class.student("Ada").submit("which-disk", REMAINDER);
    app.sql("UPDATE attempts SET behaviour = NULL, version = 'old'; UPDATE standings SET last_behaviour = NULL");
    assert_eq!(class.read("/progress")["behaviours"], json!([]));
    let regrade = "/exercises/which-disk/regrade";
    class.teacher.post(&class.route(regrade), json!({}));
    eventually("the regrade is ready", || class.read(regrade)["status"] == "ready");
    class.teacher.post(&class.route(&format!("{regrade}/apply")), json!({"never_lower": false}));
    eventually("Ada is in a group", || class.read("/progress")["behaviours"] != json!([]));
}

#[test]
fn a_student_who_has_left_the_exercise_is_told_of_a_new_hint_until_they_see_it() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let [ada, ben, cy] = ["Ada", "Ben", "Cy"].map(|name| class.student(name));
    let attempt = ada.submit("which-disk", REMAINDER)["id"].as_str().unwrap().to_owned();
    let group = class.read("/progress")["behaviours"][0].clone();
    ben.submit("which-disk", OTHER);
    let is_told = |student: &Student| student.in_browser().get("/").text().contains("New hint");
    write(&class, &group, HINT).expect(200);
    cy.submit("which-disk", REMAINDER_TOO);
    class.teacher.get(&format!("/api/v1/attempts/{attempt}")).expect(200);
    assert_eq!([&ada, &ben, &cy].map(is_told), [true, false, false]);
    ada.get(&format!("/api/v1/attempts/{attempt}")).expect(200);
    assert!(!is_told(&ada));
}

#[test]
fn a_class_that_is_handed_over_keeps_its_hints_and_no_other_class_gets_them() {
    let app = TestApp::start();
    let [admin, leaver, wrong, heir] = [(); 4].map(|()| app.teacher());
    let ids = [&leaver, &wrong, &heir].map(|teacher| teacher.get("/api/v1/me").field("id"));
    let class = leaver.new_class("7B");
    let ada = class.student("Ada");
    ada.submit("which-disk", REMAINDER);
    let group = class.read("/progress")["behaviours"][0].clone();
    write(&class, &group, HINT).expect(200);
    for pair in ids.windows(2) {
        let route = format!("/api/v1/admin/classes/{}/handover", class.id);
        admin.post(&route, json!({"from": pair[0], "to": pair[1]})).expect(204);
    }
    admin.delete(&format!("/api/v1/teachers/{}", ids[0])).expect(204);
    assert_eq!(
        ada.submit("which-disk", REMAINDER)["teacher_hint"],
        json!({"text": HINT, "teacher": "Teacher 2"})
    );
    assert_eq!(told(&wrong.new_class("7C").student("Ben"), REMAINDER), Value::Null);
    assert!(
        heir.get(&format!("/classes/{}/exercises/which-disk", class.id))
            .text()
            .contains("Take it back")
    );
    heir.delete(&hint_route(&class, &group)).expect(204);
    assert_eq!(told(&ada, REMAINDER), Value::Null);
}

fn door_game() -> Course {
    let course = Course::new();
    let manifest = "format = 1\ntitle = 'Door'\nstars = 1\nkind = 'game'\n\
                    [[groups]]\nname = 'Words'\nhidden = false\ncases = ['open']\n";
    let player = "def play(game, word):\n    if 'Password' not in game.said:\n        \
                  return 'Ask for the password.'\n    yield word\n    return word in game.said";
    for (name, text) in [
        ("exercise.toml", manifest),
        ("statement.md", "Ask for the password, and say it."),
        ("starter.py", ""),
        ("reference.py", "print(input('Password? '))"),
        ("player.py", player),
    ] {
        course.write(&format!("door/{name}"), text);
    }
    course
}

/// Stores every attempt's group as schema 0011 did, under a hash of the player's sentence, and returns that.
fn key_by_sentence(app: &TestApp) -> String {
    let worded = &blake3::hash(b"'open'\0Ask for the password.\0").to_hex()[..32];
    app.sql(&format!(
        "UPDATE attempts SET behaviour = '{worded}'; UPDATE standings SET last_behaviour = '{worded}'"
    ));
    worded.into()
}

#[test]
fn a_stored_group_of_a_game_stays_together_without_a_hint() {
    let course = door_game();
    let app = TestApp::with(&course.flags());
    let class = app.teacher().new_class("7B");
    class.student("Ada").submit("door", "input()");
    key_by_sentence(&app);
    class.student("Ben").submit("door", "input()");
    assert_eq!(
        each(&class.read("/progress")["behaviours"][0]["students"], "label"),
        ["Ada", "Ben"]
    );
}

#[test]
fn a_stored_hint_for_a_game_reaches_its_group_and_outlasts_a_rewording() {
    let course = door_game();
    let app = TestApp::with(&course.flags());
    let class = app.teacher().new_class("7B");
    let [ada, ben] = ["Ada", "Ben"].map(|name| class.student(name));
    ada.submit("door", "input()");
    let worded = key_by_sentence(&app);
    let route = class.route(&format!("/exercises/door/hints/{worded}"));
    class.teacher.put(&route, json!({"text": HINT})).expect(200);

    assert_eq!(ben.submit("door", "input()")["teacher_hint"]["text"], HINT);
    let groups = &class.read("/progress")["behaviours"];
    assert_eq!(each(&groups[0]["students"], "label"), ["Ada", "Ben"]);
    assert_eq!(groups[0]["teacher_hint"]["text"], HINT);

    course.edit("door/player.py", "Ask for the password.", "Ask first, please.");
    app.restart();
    let reworded = ben.submit("door", "input()");
    assert!(reworded["report"]["message"].as_str().unwrap().contains("Ask first"), "{reworded}");
    assert_eq!(reworded["teacher_hint"]["text"], HINT);
}
