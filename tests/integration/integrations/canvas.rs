//! Rules that are read from Canvas's source.

use serde_json::json;

use super::Browser;
use super::marks::{await_quiet, await_state, set_by_hand};
use super::members::{names, read_list};
use super::platform::{COURSE, SUBMISSION, Scene, claim, learner, role};
use super::site::with;
use crate::harness::{RIGHT, eventually};

const TASK: &str = "which-disk";

#[test]
fn only_an_attempt_is_a_new_submission_and_a_limit_on_those_stops_no_mark() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let [ada, ben] = ["Ada", "Ben"].map(|name| scene.student(name, TASK));
    let submissions = |sub: &str, count: usize| {
        eventually("all have arrived", || platform.scores(TASK, sub).len() == count);
        Vec::from_iter(
            platform.scores(TASK, sub).iter().map(|it| it[SUBMISSION]["new_submission"] == true),
        )
    };
    ada.submit(TASK, "");
    submissions("ada", 1);
    ada.submit(TASK, RIGHT);
    submissions("ada", 2);
    set_by_hand(class, &ada, 0.5);
    submissions("ada", 3);
    class.teacher.post(&class.route("/course/scores"), json!({}));
    assert_eq!(submissions("ada", 4), [true, true, false, false]);
    await_quiet(app);

    platform.state().allowed_attempts = 1;
    ben.submit(TASK, "");
    submissions("ben", 1);
    ben.submit(TASK, RIGHT);
    assert_eq!(submissions("ben", 2), [true, false]);
    platform.await_score(TASK, "ben", json!(100));
}

#[test]
fn marks_wait_for_a_rate_limit_and_for_an_assignment_to_be_published() {
    let scene = Scene::new();
    let Scene { platform, class, .. } = &scene;
    let ada = scene.student("Ada", TASK);
    platform.state().is_published = false;
    platform.state().is_throttled = true;
    ada.submit(TASK, RIGHT);
    await_state(class, "waiting", "Rate Limit Exceeded");
    platform.state().is_throttled = false;
    await_state(class, "waiting", "Publish the assignment");
    platform.state().is_published = true;
    assert_eq!(platform.await_score(TASK, "ada", json!(100))[SUBMISSION]["new_submission"], true);
}

#[test]
fn the_name_of_a_variable_is_no_id_and_neither_is_one_that_a_classmate_has() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let listed = |name, id: &str| with(learner(name), json!({"lis_person_sourcedid": id}));
    platform.enrol([
        listed("Ada", "$Person.sourcedId"),
        listed("Ben", "4101"),
        listed("Cy", "4101"),
    ]);
    read_list(class);
    let lis = json!({claim("lis"): {"person_sourcedid": "$Person.sourcedId"}});
    platform.visit(app, with(learner("Dev"), lis), TASK);
    let students = class.read("/students")["students"].clone();
    let ids =
        Vec::from_iter(students.as_array().unwrap().iter().map(|it| it["school_id"].as_str()));
    assert_eq!(ids, [None, Some("4101"), None, None]);
}

#[test]
fn the_test_student_is_left_out() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let roles = [&role("Learner"), "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"];
    let test_student = with(learner("Test Student"), json!({claim("roles"): roles}));
    platform.enrol([test_student.clone(), learner("Ada")]);
    read_list(class);
    platform
        .launch(&Browser::new(app), platform.link(test_student, COURSE, TASK))
        .says(200, "You are not a student here");
    assert_eq!(names(class), ["Ada"]);
}
