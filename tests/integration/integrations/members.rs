//! A course's members become the class's students.

use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::Browser;
use super::platform::{COURSE, Scene, claim, instructor, learner};
use super::site::{answer, with};
use crate::classroom::each;
use crate::harness::{Class, RIGHT};

pub(super) fn read_list(class: &Class) -> Value {
    class.teacher.post(&class.route("/course/members"), json!({})).expect(200).json()
}

pub(super) fn names(class: &Class) -> Vec<String> {
    each(&class.read("/students")["students"], "name")
}

#[test]
fn the_first_launch_fills_the_class_from_every_page_with_active_learners_only() {
    let Scene { app, platform, .. } = &Scene::new();
    platform.enrol((0..120).map(|number| learner(&format!("Pupil{number} Lee"))));
    platform.enrol([
        instructor(),
        with(learner("Gone Away"), json!({"status": "Inactive"})),
        learner("Pupil7 Lee"),
    ]);
    platform.enrol([with(learner("Short Form"), json!({claim("roles"): ["Learner"]}))]);
    let class = platform.open_course(app, "9c");
    assert_eq!(names(&class).len(), 121);
    assert_eq!(read_list(&class)["members_problem"], Value::Null);
    assert_eq!(names(&class).len(), 121);
    assert_eq!(class.read("/students")["students"][0]["email"], "pupil0@school.example");
}

#[test]
fn members_are_matched_as_a_class_list_is_and_the_teacher_settles_doubts() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let [zoe, sam, _, kim] =
        ["zoe obrien", "Sam Lee", "Sam Lee", "Kimberly Park"].map(|name| class.student(name));
    platform.enrol(["Zoë O’Brien", "Sam Lee", "Kim Park", "Ben New"].map(learner));
    read_list(class);
    assert_eq!(names(class), ["zoe obrien", "Sam Lee", "Sam Lee", "Kimberly Park", "Ben New"]);
    assert_eq!(
        platform.visit(app, learner("Zoë O’Brien"), "which-disk").get("/api/v1/me").field("id"),
        zoe.id
    );

    let requests = class.read("/join-requests")["requests"].clone();
    assert_eq!(
        json!([each(&requests, "name"), [requests[0]["likeliest"], requests[1]["likeliest"]]]),
        json!([["Sam Lee", "Kim Park"], [null, kim.id]])
    );
    let window = Browser::new(app);
    platform
        .launch(&window, platform.link(learner("Sam Lee"), COURSE, "which-disk"))
        .says(200, "Nearly there");
    assert!(window.name().is_none() && class.page("").contains("2 people are waiting"));
    let path = class.route(&format!("/join-requests/{}", each(&requests, "id")[0]));
    class.teacher.post(&path, json!({"student": zoe.id})).expect(409);
    class.teacher.post(&path, json!({"student": sam.id})).expect(204);
    assert_eq!(
        platform.visit(app, learner("Sam Lee"), "which-disk").get("/api/v1/me").field("id"),
        sam.id
    );
}

#[test]
fn a_name_alone_does_not_let_one_launch_into_a_classmates_work() {
    let Scene { app, platform, class, .. } = &Scene::new();
    class.import("", "name,email\nAda Okafor,\nBen Stone,ben@school.example").expect(200);
    let renamed = with(learner("Eve"), json!({"name": "Ada Okafor"}));
    platform
        .launch(&Browser::new(app), platform.link(renamed, COURSE, "peg-of"))
        .says(200, "Nearly there");
    platform.visit(app, learner("Ben Stone"), "peg-of");
    assert_eq!(names(class), ["Ada Okafor", "Ben Stone"]);
}

#[test]
fn a_launch_with_neither_name_nor_address_makes_a_student_whose_name_can_come_later() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let nameless = || with(learner("Ada"), json!({"name": null, "email": null}));
    platform.visit(app, nameless(), "which-disk").submit("which-disk", RIGHT);
    assert!(names(class)[0].starts_with("Student "));
    class.sign_in(&names(class)[0], "").expect(401);
    platform.visit(
        app,
        with(nameless(), json!({"given_name": "Ada", "family_name": "Okafor"})),
        "which-disk",
    );
    platform.enrol([nameless()]);
    read_list(class);
    assert_eq!(names(class), ["Ada Okafor"]);
}

#[test]
fn a_list_that_cannot_be_used_changes_nothing_and_the_teacher_is_told_why() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let elsewhere = super::platform::Platform::unregistered(app);
    let page = json!({"members": [{"user_id": "ada", "roles": ["Learner"]}]});
    for (next, reason) in
        [(format!("{}/7b/members", elsewhere.url), "another site"), ("?again".into(), "too long")]
    {
        let (link, page) = (format!("<{next}>; rel=next"), page.clone());
        platform.fail(move |request| {
            request
                .path
                .ends_with("members")
                .then(|| ([("link", link.clone())], answer(200, page.clone())).into_response())
        });
        assert!(read_list(class)["members_problem"].as_str().unwrap().contains(reason));
    }
    let (release, held) = std::sync::mpsc::channel::<()>();
    let held = std::sync::Mutex::new(held);
    platform.fail(move |_| held.lock().unwrap().recv().ok().map(|()| ().into_response()));
    assert!(
        read_list(class)["members_problem"]
            .as_str()
            .unwrap()
            .contains("did not answer in 10 seconds")
    );
    drop(release);
    platform.recover();
    platform.enrol((0..1001).map(|number| learner(&format!("Pupil{number}"))));
    read_list(class);
    assert!(class.page("/course").contains("1000 students at most"));
    assert_eq!((names(class).len(), elsewhere.asked("")), (0, 0));
}

#[test]
fn a_child_who_is_known_only_by_their_account_is_not_put_into_one_class_twice() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let other = platform.open_course(app, "9c");
    let rows = [COURSE, "9c"].map(|course| {
        let (window, ada) = (Browser::new(app), with(learner("Ada"), json!({"email": null})));
        platform.launch(&window, platform.link(ada, course, "which-disk"));
        window.person().get("/api/v1/me").field("id")
    });
    let (teacher, route) = (&class.teacher, format!("/api/v1/students/{}", rows[0]));
    teacher.patch(&route, json!({"class_id": other.id})).expect(409);
    teacher.post("/api/v1/classes", json!({"name": "10A", "students": rows})).expect(409);
    assert_eq!([names(class), names(&other)], [["Ada"], ["Ada"]]);
}
