//! Setting units and items, for one class or several, and copying a plan.

use serde_json::{Value, json};

use super::department;
use crate::harness::{Class, DOUBLES, eventually};

fn times(class: &Class, slug: &str) -> Value {
    let task = class.read(&format!("/exercises/{slug}"));
    json!([task["set"], task["opens_at"], task["due_at"]])
}

#[test]
fn a_class_has_the_units_that_it_is_made_with_or_else_follows_all_that_is_public() {
    let (app, course) = department();
    let teacher = app.teacher();
    let [chosen, empty] = [&["lists"][..], &[]].map(|units| teacher.class_with("9A", units));
    let [follower, settled] = ["9B", "9C"].map(|name| teacher.new_class(name));
    assert_eq!((chosen.slugs(), empty.slugs()), (vec!["ends".into(), "top-three".into()], vec![]));
    assert_eq!(follower.slugs()[6..], ["four-pegs", "ends", "top-three", "stray"]);
    assert!(empty.student("Ada").page("/").contains("has not set any work yet"));
    settled.change("/plan", json!({"follows_all": false})).expect(200);

    course.unit("loops", false, &["count"]).unit("lists", false, &["ends", "top-three", "middle"]);
    eventually("both are taken up", || {
        ["count", "middle"].iter().all(|it| follower.slugs().contains(&it.to_string()))
    });
    assert_eq!(chosen.slugs(), ["ends", "top-three", "middle"]);
    assert_eq!(settled.slugs()[7..], ["ends", "top-three", "middle", "stray"]);

    teacher.post("/api/v1/classes", json!({"name": "9D", "units": ["lsits"]})).expect(422);
    assert_eq!(app.count("SELECT COUNT(*) FROM classes"), 4);
}

#[test]
fn a_change_to_a_unit_reaches_its_items_and_leaves_their_other_fields() {
    let (app, _course) = department();
    let class = app.teacher().class_with("9A", &[]);
    class.change("/exercises/ends", json!({"due_at": "2100-01-08"})).expect(200);
    class.change("/units/lists", json!({"set": true, "opens_at": "2100-01-01"})).expect(200);
    assert_eq!(
        times(&class, "ends"),
        json!([true, "2100-01-01T00:00:00.000Z", "2100-01-08T23:59:59.000Z"])
    );
    assert_eq!(times(&class, "top-three"), json!([true, "2100-01-01T00:00:00.000Z", null]));

    let refusal = class.change("/units/lists", json!({"opens_at": "2100-02-01"})).expect(422);
    assert!(refusal.field("detail").starts_with("“Title of ends” would be due before it opens."));
    assert_eq!(times(&class, "top-three")[1], "2100-01-01T00:00:00.000Z");
    class.change("/units/no-such", json!({"set": true})).expect(404);
    class.change("/exercises/lessons%2Fslices", json!({"set": true})).expect(404);

    let ada = class.student("Ada");
    class.change("/lessons/slices", json!({"opens_at": null})).expect(200);
    assert!(ada.work().is_empty() && !ada.page("/lessons/slices").contains("top-three"));
    class.change("/units/lists", json!({"opens_at": null, "open": false})).expect(200);
    assert!(ada.page("/lessons/slices").contains("Next: Title of top-three"));
    ada.attempt("top-three", DOUBLES, &[]).unwrap().expect(403);
}

#[test]
fn one_action_sets_work_for_several_classes_each_on_its_own_clock_or_for_none() {
    let (app, _course) = department();
    let teacher = app.teacher();
    let here = teacher.class_with("9A", &[]);
    let there = teacher.make_class(json!({"name": "9B", "units": [], "time_zone": "Asia/Tokyo"}));
    let anothers = app.teacher().class_with("9C", &[]);
    let set = |classes: &[&Class], items: Value| {
        let classes: Vec<_> = classes.iter().map(|class| &class.id).collect();
        let work = json!({"classes": classes, "unit": "lists", "items": items, "due_at": "2100-01-08T15:30"});
        teacher.post("/api/v1/work", work).status
    };
    assert_eq!(set(&[&here, &anothers], Value::Null), 404);
    assert_eq!(
        [json!(["ends", "paper-one"]), json!([])].map(|items| set(&[&here], items)),
        [422, 422]
    );
    assert!(here.slugs().is_empty() && anothers.slugs().is_empty());

    assert_eq!(set(&[&here, &there], json!(["ends", "lessons/slices"])), 204);
    assert_eq!([here.slugs(), there.slugs()], [["ends"], ["ends"]]);
    assert_eq!(
        [&here, &there].map(|it| times(it, "ends")[2].clone()),
        ["2100-01-08T15:30:00.000Z", "2100-01-08T06:30:00.000Z"]
    );
    assert_eq!(set(&[&here], Value::Null), 204);
    assert_eq!(here.slugs(), ["ends", "top-three"]);
}

#[test]
fn a_copied_plan_replaces_the_old_one_keeps_times_of_day_and_does_not_open_an_exam_early() {
    let (app, _course) = department();
    let teacher = app.teacher();
    let make = |units| {
        teacher.make_class(json!({"name": "9", "units": units, "time_zone": "Europe/London"}))
    };
    let (old, new) = (make(json!(["lists", "mock"])), make(json!(["hanoi"])));
    old.change(
        "/exercises/ends",
        json!({"opens_at": "2027-03-19T09:00", "due_at": "2027-03-26T09:00"}),
    )
    .expect(200);
    let copy = |from: &Class, days: i32| {
        teacher.put(&new.route("/plan"), json!({"from": from.id, "shift_days": days}))
    };
    copy(&old, 7).expect(200);

    assert_eq!(new.slugs(), ["ends", "top-three", "paper-one"]);
    assert_eq!(
        times(&new, "ends"),
        json!([true, "2027-03-26T09:00:00.000Z", "2027-04-02T08:00:00.000Z"])
    );
    assert!(!new.student("Ada").work().contains(&"paper-one".into()));
    assert!(old.student("Ben").work().contains(&"paper-one".into()));
    copy(&app.teacher().new_class("Another's"), 0).expect(404);
    copy(&old, 30_000).expect(422);
}
