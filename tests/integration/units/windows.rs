//! Opens, due and closes: for a unit, for one of its items, and for one student.

use serde_json::{Value, json};

use super::department;
use crate::harness::{Class, Client, DOUBLES, Student, eventually};

const PAST: [&str; 2] = ["2020-01-01T09:00", "2020-02-01T09:00"];
const AHEAD: [&str; 3] = ["2100-01-01T09:00", "2100-02-01T09:00", "2100-03-01T09:00"];

/// What becomes of an attempt. The student's list of work has to agree.
fn tries(student: &Student, slug: &str) -> &'static str {
    let reply = student.attempt(slug, DOUBLES, &[]).unwrap();
    let window = match reply.status {
        404 => return "hidden",
        403 => "closed",
        _ if reply.json()["late"] == true => "late",
        _ => "open",
    };
    let work = student.get("/api/v1/me/work").json()["work"].clone();
    let listed = work.as_array().unwrap().iter().find(|it| it["slug"] == slug).unwrap();
    assert_eq!(listed["window"], window);
    window
}

fn extend(teacher: &Client, student: &Student, what: &str, until: &str) -> Value {
    let route = student.route(&format!("/{what}/extension"));
    teacher.put(&route, json!({"due_at": until})).expect(200).json()
}

fn dates(class: &Class, slug: &str) -> [Value; 3] {
    let task = class.read(&format!("/exercises/{slug}"));
    let minute = |date: &Value| json!(date.as_str().map(|it| &it[..16]));
    ["opens_at", "due_at", "closes_at"].map(|name| minute(&task[name]))
}

#[test]
fn work_is_hidden_then_open_then_late_then_closed() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let ada = class.student("Ada");
    for (opens_at, due_at, closes_at, window, told) in [
        (AHEAD[0], AHEAD[1], AHEAD[2], "hidden", ""),
        (PAST[0], AHEAD[1], AHEAD[2], "open", "Closes Mon 1 Mar 2100, 09:00"),
        (PAST[0], PAST[1], AHEAD[2], "late", "hand it in until Mon 1 Mar 2100, 09:00"),
        (PAST[0], PAST[1], PAST[1], "closed", "closed on Sat 1 Feb 2020, 09:00"),
    ] {
        let change = json!({"opens_at": opens_at, "due_at": due_at, "closes_at": closes_at});
        class.change("/units/lists", change).expect(200);
        assert_eq!(tries(&ada, "ends"), window);
        assert!(ada.in_browser().get("/exercises/ends").text().contains(told), "{window}");
    }
    ada.put("/api/v1/exercises/ends/draft", json!({"source": "kept = True"})).expect(204);
    class.change("/exercises/ends", json!({"closes_at": null})).expect(200);
    assert_eq!([tries(&ada, "ends"), tries(&ada, "top-three")], ["late", "closed"]);
    class.change("/lessons/slices", json!({"closes_at": AHEAD[0]})).expect(422);
}

#[test]
fn an_attempt_that_was_taken_before_the_closing_can_be_sent_again_after_it() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let ada = class.student("Ada");
    let send = || ada.attempt("ends", DOUBLES, &[("idempotency-key", "once")]).unwrap().field("id");
    let first = send();
    class.change("/units/lists", json!({"closed": true})).expect(200);
    assert_eq!((send(), tries(&ada, "ends")), (first, "closed"));
}

#[test]
fn one_extension_covers_a_unit_and_outlasts_its_closing_but_not_open_being_false() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists", "mock"]);
    let (ada, ben, teacher) = (class.student("Ada"), class.student("Ben"), &class.teacher);
    for unit in ["/units/lists", "/units/mock"] {
        class.change(unit, json!({"due_at": PAST[0]})).expect(200);
    }
    assert_eq!(tries(&ada, "ends"), "late");
    let given = extend(teacher, &ada, "units/lists", AHEAD[0]);
    assert_eq!(given["exercises"][1]["due_at"], "2100-01-01T09:00:00.000Z");
    assert_eq!(class.row(&ada)["exercises"]["ends"]["late"], false);
    assert_eq!(class.row(&ada)["exercises"]["top-three"]["extension"], "2100-01-01T09:00:00.000Z");

    class.change("/units/lists", json!({"closed": true})).expect(200);
    extend(teacher, &ada, "exercises/top-three", PAST[1]);
    let all = |student| ["ends", "top-three", "paper-one"].map(|slug| tries(student, slug));
    assert_eq!([all(&ada), all(&ben)], [["open", "open", "late"], ["closed", "closed", "late"]]);
    class.change("/exercises/ends", json!({"open": false})).expect(200);
    assert_eq!(tries(&ada, "ends"), "closed");

    teacher.delete(&ada.route("/units/lists/extension")).expect(204);
    assert_eq!(tries(&ada, "top-three"), "closed");
    assert_eq!(class.row(&ada)["exercises"]["top-three"]["late"], true);
    teacher.put(&ada.route("/units/no-such/extension"), json!({"due_at": AHEAD[0]})).expect(404);
}

#[test]
fn an_extension_that_the_class_has_overtaken_makes_nobody_late() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let ada = class.student("Ada");
    class.change("/units/lists", json!({"due_at": PAST[0]})).expect(200);
    extend(&class.teacher, &ada, "exercises/ends", PAST[1]);
    assert_eq!(tries(&ada, "ends"), "late");
    let is_late = || class.row(&ada)["exercises"]["ends"]["late"] == true;
    for due_at in [json!(AHEAD[0]), Value::Null] {
        class.change("/units/lists", json!({"due_at": due_at})).expect(200);
        assert_eq!((is_late(), tries(&ada, "ends")), (false, "open"));
    }
    assert!(class.page("/exercises").contains("The class has at least as long"));
}

#[test]
fn a_question_that_joins_an_exam_which_was_postponed_row_by_row_opens_with_the_rest() {
    let (app, course) = department();
    let class = app.teacher().class_with("9A", &["mock"]);
    class.change("/units/mock", json!({"opens_at": PAST[0], "due_at": PAST[1]})).expect(200);
    class.change("/exercises/paper-one", json!({"due_at": AHEAD[1]})).expect(200);
    for row in ["/exercises/paper-one", "/lessons/rubric"] {
        class.change(row, json!({"opens_at": AHEAD[0]})).expect(200);
    }
    course.unit("mock", true, &["lessons/rubric", "paper-one", "paper-two"]);
    eventually("it is taken up", || class.slugs().len() == 2);
    assert_eq!(dates(&class, "paper-two"), [json!(AHEAD[0]), json!(AHEAD[1]), Value::Null]);
    assert_eq!(tries(&class.student("Ada"), "paper-two"), "hidden");
}

#[test]
fn an_upgrade_postpones_an_exam_whose_rows_were_postponed_before_it() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["mock"]);
    for row in ["/exercises/paper-one", "/lessons/rubric"] {
        class.change(row, json!({"opens_at": AHEAD[0]})).expect(200);
    }
    app.sql(
        "UPDATE class_exercises SET opens_at = NULL WHERE exercise = 'units/mock';
         INSERT INTO settings VALUES ('upgrade_plans', '')",
    );
    app.restart();
    assert!(class.page("/set?unit=mock").contains("Unit mock: Opens Fri 1 Jan 2100, 09:00"));
}

#[test]
fn a_question_that_waits_to_be_set_is_postponed_with_its_exam_however_that_was_set() {
    let (app, course) = department();
    course.unit("mock", true, &["paper-one", "paper-two"]);
    app.restart();
    let teacher = app.teacher();
    let [whole, part] = [&["mock"][..], &[]].map(|units| teacher.class_with("9A", units));
    whole.change("/exercises/paper-two", json!({"set": false})).expect(200);
    for class in [whole, part] {
        class
            .change("/exercises/paper-one", json!({"set": true, "opens_at": AHEAD[0]}))
            .expect(200);
        class.change("/exercises/paper-two", json!({"set": true})).expect(200);
        assert_eq!(tries(&class.student("Ada"), "paper-two"), "hidden");
    }
}

#[test]
fn closing_by_hand_leaves_alone_what_has_not_opened_and_reopening_brings_the_planned_time_back() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let ada = class.student("Ada");
    class.change("/units/lists", json!({"closes_at": AHEAD[1]})).expect(200);
    class.change("/exercises/top-three", json!({"opens_at": AHEAD[0]})).expect(200);
    class.change("/units/lists", json!({"closed": true})).expect(200);
    assert_eq!((tries(&ada, "ends"), &dates(&class, "top-three")[2]), ("closed", &json!(AHEAD[1])));
    class.change("/units/lists", json!({"closed": false})).expect(200);
    assert_eq!((tries(&ada, "ends"), &dates(&class, "ends")[2]), ("open", &json!(AHEAD[1])));
}

#[test]
fn setting_work_again_does_not_drop_a_due_date_that_somebody_has_missed() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    class.change("/units/lists", json!({"due_at": PAST[0]})).expect(200);
    assert_eq!(tries(&class.student("Ada"), "ends"), "late");
    let again = json!({"classes": [class.id], "unit": "lists", "opens_at": AHEAD[0]});
    let refusal = class.teacher.post("/api/v1/work", again).expect(422);
    assert!(refusal.field("detail").contains("be due on Wed 1 Jan 2020, 09:00"));
}

#[test]
fn a_refusal_names_its_dates_the_form_shows_them_and_dates_that_have_passed_give_way() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &["lists"]);
    let set = |dates: Value| {
        let mut work = json!({"classes": [class.id], "unit": "lists"});
        work.as_object_mut().unwrap().extend(dates.as_object().unwrap().clone());
        class.teacher.post("/api/v1/work", work)
    };
    set(json!({"due_at": PAST[0], "closes_at": PAST[1]})).expect(204);
    set(json!({"opens_at": AHEAD[0]})).expect(204);
    assert_eq!(dates(&class, "ends"), [json!(AHEAD[0]), Value::Null, Value::Null]);

    class.change("/exercises/ends", json!({"due_at": AHEAD[1]})).expect(200);
    assert_eq!(
        set(json!({"opens_at": AHEAD[2]})).expect(422).field("detail"),
        "“Title of ends” would be due before it opens. For 9A, it would open on \
         Mon 1 Mar 2100, 09:00 and be due on Mon 1 Feb 2100, 09:00."
    );
    let form = class.page("/set?unit=lists");
    assert!(form.contains("Unit lists: Opens Fri 1 Jan 2100, 09:00"));
    assert!(form.contains("Title of ends: Due Mon 1 Feb 2100, 09:00"));
    let refusal = set(json!({"due_at": AHEAD[2], "closes_at": AHEAD[1]})).expect(422);
    assert!(refusal.field("detail").contains("would close before it is due"));
    set(json!({"due_at": "2100-02-01", "closes_at": "2100-02-01T23:59"})).expect(204);

    class.change("/exercises/ends", json!({"due_at": null, "locate": false})).expect(200);
    assert_eq!(class.change("/exercises/ends", json!({"as_unit": true})).json()["locate"], true);
    assert_eq!(dates(&class, "ends"), dates(&class, "top-three"));
}

#[test]
fn next_years_class_is_open_and_keeps_the_rules_for_late_work() {
    let (app, _course) = department();
    let teacher = app.teacher();
    let old = teacher.class_with("9A", &["lists", "mock", "more-exercises"]);
    old.change("", json!({"late_counts": false})).expect(200);
    old.change("/units/lists", json!({"open": false, "closes_at": PAST[0], "late_counts": true}))
        .expect(200);
    old.change("/exercises/stray", json!({"due_at": AHEAD[0], "closed": true})).expect(200);
    old.change("/units/mock", json!({"due_at": AHEAD[0], "closes_at": AHEAD[1]})).expect(200);

    let new = teacher.make_class(json!({"name": "9B", "plan": {"from": old.id, "shift_days": 7}}));
    let ada = new.student("Ada");
    assert_eq!([tries(&ada, "ends"), tries(&ada, "stray")], ["open"; 2]);
    assert_eq!(dates(&new, "paper-one")[2], "2100-02-08T09:00");
    assert_eq!(
        [&new.read("")["late_counts"], &new.read("/exercises/ends")["late_counts"]],
        [false, true]
    );
}

#[test]
fn ending_an_extension_does_not_make_late_what_was_on_time_in_another_class() {
    let (app, _course) = department();
    let teacher = app.teacher();
    let [old, new] = ["9A", "9B"].map(|name| teacher.class_with(name, &["lists"]));
    new.change("/units/lists", json!({"due_at": PAST[0]})).expect(200);
    let ada = old.student("Ada");
    assert_eq!(tries(&ada, "ends"), "open");
    teacher.patch(&ada.route(""), json!({"class_id": new.id})).expect(200);
    extend(&teacher, &ada, "units/lists", PAST[1]);
    teacher.delete(&ada.route("/units/lists/extension")).expect(204);
    assert_eq!(new.row(&ada)["exercises"]["ends"]["late"], false);
}

#[test]
fn an_untried_exercise_with_dates_of_its_own_that_is_moved_into_an_exam_waits_for_it() {
    let (app, course) = department();
    let class = app.teacher().class_with("9A", &["mock"]);
    class.change("/units/mock", json!({"opens_at": AHEAD[0]})).expect(200);
    class.change("/exercises/ends", json!({"due_at": AHEAD[1]})).expect(200);
    std::fs::remove_dir_all(course.path("lists")).unwrap();
    course.unit("mock", true, &["paper-one", "ends"]);
    app.restart();
    assert_eq!(tries(&class.student("Ada"), "ends"), "hidden");
}
