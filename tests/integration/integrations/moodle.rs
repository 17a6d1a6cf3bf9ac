//! What a real Moodle does that its documentation does not say.

use serde_json::{Value, json};

use super::Browser;
use super::marks::{await_quiet, await_state};
use super::members::{names, read_list};
use super::platform::{COURSE, Scene, claim, instructor, learner, role};
use super::site::with;
use crate::classroom::each;
use crate::harness::{RIGHT, eventually};

const TASK: &str = "which-disk";

#[test]
fn the_list_of_members_is_read_at_the_first_launch_that_has_it_even_a_students() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let list = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice";
    let other = class.teacher.new_class("9C");
    let ada = other.student("Ada Lovelace");
    platform.enrol([learner("Ada Lovelace"), learner("Ben New")]);
    let frame = Browser::framed(app);
    let asked =
        platform.launch(&frame, with(platform.picker(instructor(), "9c"), json!({list: null})));
    frame.submit(&asked, "/lti/steps", &[("class_id", &other.id)]).says(200, "Choose work");
    assert_eq!(names(&other), ["Ada Lovelace"]);

    let window = Browser::new(app);
    platform
        .launch(&window, platform.link(learner("Ada Lovelace"), "9c", TASK))
        .says(200, "Sign out");
    assert_eq!(window.person().get("/api/v1/me").field("id"), ada.id);
    assert_eq!(names(&other), ["Ada Lovelace", "Ben New"]);
}

#[test]
fn nobody_who_teaches_a_course_is_one_of_its_students() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    let launch = |who: Value, its_role: &str| {
        let (window, who) =
            (Browser::new(app), with(who, json!({claim("roles"): [role(its_role)]})));
        let page = platform.launch(&window, platform.link(who, COURSE, TASK));
        (page, window)
    };
    // A non-editing teacher is listed as a learner.
    platform.enrol([learner("Nina Helper"), learner("Ito Haruka")]);
    scene.student("Ada", TASK).submit(TASK, RIGHT);
    read_list(class);
    assert_eq!(names(class), ["Ada", "Nina Helper"]);
    launch(learner("Nina Helper"), "Instructor").0.says(200, "Make my account");
    read_list(class);
    assert_eq!(names(class), ["Ada"]);

    let (page, window) = launch(instructor(), "Learner");
    page.says(200, "You are not a student here");
    assert!(window.name().is_none());
    launch(learner("Nina Helper"), "Learner").0.says(200, "go back to your own role");
    assert_eq!(names(class), ["Ada"]);

    // A student who is made a teacher by mistake loses nothing.
    launch(learner("Ada"), "Instructor");
    assert_eq!(
        launch(learner("Ada"), "Learner").1.person().get("/api/v1/me/work").json()["work"][0]["done"],
        true
    );
}

#[test]
fn a_link_whose_content_is_chosen_anew_gets_the_new_works_marks_and_is_listed_once() {
    for is_opened_first in [false, true] {
        let scene = Scene::new();
        let Scene { app, platform, class, .. } = &scene;
        let [ada, ben] = ["Ada", "Ben"].map(|name| scene.student(name, TASK));
        ada.submit(TASK, RIGHT);
        platform.await_score(TASK, "ada", json!(100));

        platform.choose_anew(app, TASK, "peg-of");
        if is_opened_first {
            let link = json!({claim("resource_link"): {"id": TASK}});
            platform.launch(
                &Browser::new(app),
                with(platform.link(instructor(), COURSE, "peg-of"), link),
            );
        }
        ben.submit(TASK, RIGHT);
        platform.await_score(TASK, "ada", Value::Null);
        await_quiet(app);
        assert!(platform.scores(TASK, "ben").iter().all(|it| it["scoreGiven"].is_null()));
        assert_eq!(each(&class.read("/course")["links"], "item"), ["peg-of"]);
        ben.submit("peg-of", "");
        platform.await_score(TASK, "ben", json!(0));

        platform.choose_anew(app, TASK, "peg-of");
        assert_eq!(each(&class.read("/course")["links"], "item"), ["peg-of"]);
    }
}

#[test]
fn a_locked_column_is_named_as_the_likely_cause_and_gets_its_marks_when_it_is_unlocked() {
    let scene = Scene::new();
    let Scene { platform, class, .. } = &scene;
    let ada = scene.student("Ada", TASK);
    platform.state().is_locked = true;
    ada.submit(TASK, RIGHT);
    await_state(class, "waiting", "may be locked");
    platform.state().is_locked = false;
    eventually("it arrives", || !platform.scores(TASK, "ada").is_empty());
}

#[test]
fn given_and_family_names_stay_apart_for_the_export() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let named = |given: &str, family: &str| {
        with(
            learner(&format!("{given} {family}")),
            json!({"given_name": given, "family_name": family}),
        )
    };
    platform.enrol([named("Mary Jo", "van Dijk")]);
    read_list(class);
    platform.visit(app, learner("Omar El Sy"), TASK);
    platform.visit(app, named("Omar", "El Sy"), TASK);
    let file = class.teacher.get(&class.route("/grades.csv?layout=moodle")).text();
    assert!(file.contains("\nMary Jo,van Dijk,") && file.contains("\nOmar,El Sy,"), "{file}");
}
