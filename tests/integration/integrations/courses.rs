//! A course's class, the work that is picked for it, and copies of it.

use serde_json::json;

use super::Browser;
use super::platform::{COURSE, DEPLOYMENT, Scene, claim, instructor, learner};
use super::site::with;
use crate::classroom::each;
use crate::harness::{Class, RIGHT};

const ITEMS: &str = "https://purl.imsglobal.org/spec/lti-dl/claim/content_items";

fn set_for(class: &Class) -> Vec<String> {
    each(&class.read("/exercises")["exercises"], "slug")
}

#[test]
fn picking_an_exercise_a_lesson_or_a_unit_sets_it_and_links_to_it_by_key_alone() {
    let Scene { app, platform, class, .. } = &Scene::new();
    assert!(set_for(class).is_empty());
    let answer = platform.pick(app, COURSE, "which-disk");
    assert_eq!(answer["https://purl.imsglobal.org/spec/lti-dl/claim/data"], "opaque \"data\"");
    assert_eq!(
        [&answer[claim("message_type")], &answer[claim("deployment_id")]],
        ["LtiDeepLinkingResponse", DEPLOYMENT]
    );
    let link = &answer[ITEMS][0];
    assert_eq!(
        json!([link["custom"], link["url"], link["lineItem"]["scoreMaximum"]]),
        json!([{"item": "which-disk"}, app.url() + "/lti/launch", 100])
    );
    assert!(!answer.to_string().contains(&class.id));
    assert_eq!(set_for(class), ["which-disk"]);

    assert!(platform.pick(app, COURSE, "lessons/play")[ITEMS][0]["lineItem"].is_null());
    platform.pick(app, COURSE, "lessons/where");
    assert_eq!(set_for(class), ["which-disk", "peg-of", "moves-left"]);
    platform.pick(app, COURSE, "units/hanoi");
    assert_eq!(set_for(class).len(), 7);
    for (item, path) in [("lessons/play", "/lessons/play"), ("units/hanoi", "/#unit-hanoi")] {
        assert_eq!(
            platform.launch(&Browser::new(app), platform.link(learner("Ada"), COURSE, item)).path,
            path
        );
    }
}

#[test]
fn a_pick_can_be_cancelled_and_its_page_works_once() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let frame = Browser::framed(app);
    let picker = platform.launch(&frame, platform.picker(instructor(), COURSE));
    frame.submit(&picker, "/lti/steps", &[("item", "gone")]).says(422, "Choose again");
    let token = frame.submit(&picker, "/lti/steps", &[]).hidden(&platform.url)["JWT"].clone();
    assert_eq!(platform.state().verify(&token, &platform.url).unwrap()[ITEMS], json!([]));
    frame.submit(&picker, "/lti/steps", &[("item", "which-disk")]).says(403, "used already");
    assert!(set_for(class).is_empty());
}

#[test]
fn a_copied_course_gets_a_class_of_its_own_and_its_links_and_marks_follow() {
    let scene = Scene::new();
    let Scene { app, platform, .. } = &scene;
    platform.pick(app, COURSE, "which-disk");
    let last_year = scene.student("Ada Okafor", "which-disk");
    let (window, copied) =
        (Browser::new(app), platform.link(learner("Ada Okafor"), "8b", "which-disk"));
    platform.launch(&window, copied.clone()).says(403, "Your teacher has to open this link");

    let copy = platform.open_course(app, "8b");
    platform
        .launch(&Browser::new(app), platform.link(instructor(), "8b", "peg-of"))
        .says(200, "Sign out");
    let path = platform.launch(&window, copied).path;
    let enrolment =
        path.strip_prefix("/enrolments/").unwrap().strip_suffix("/exercises/which-disk");
    assert_eq!(enrolment.unwrap(), window.get("/api/v1/me").field("id"));
    assert_eq!(set_for(&copy), ["which-disk"], "a teacher's look sets nothing");
    window.person().submit("which-disk", RIGHT);
    platform.await_score("which-disk", "ada", json!(100));
    assert_eq!(Vec::from_iter(platform.state().columns.iter().map(|it| it.course.clone())), ["8b"]);
    assert_eq!(
        last_year.get("/api/v1/exercises/which-disk/attempts").json()["attempts"],
        json!([])
    );
}

#[test]
fn a_link_does_not_open_what_the_teacher_has_taken_back_or_not_yet_opened() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let open =
        |item| platform.launch(&Browser::new(app), platform.link(learner("Ada"), COURSE, item));
    class.change("/exercises/which-disk", json!({"set": false})).expect(200);
    class.change("/exercises/peg-of", json!({"opens_at": "2100-01-01"})).expect(200);
    open("which-disk").says(403, "not open for your class");
    open("peg-of").says(403, "not open for your class");
    open("units/hanoi").says(200, "Sign out");
    open("which-disk").says(403, "not open for your class");
    open("gone").says(403, "does not have");
    class.change("", json!({"archived": true})).expect(200);
    open("units/hanoi").says(403, "closed");
}

#[test]
fn a_course_is_tied_to_one_of_the_teachers_own_classes_and_can_be_untied() {
    let Scene { app, platform, class, admin } = &Scene::new();
    let (own, strangers) = (class.teacher.new_class("Old"), admin.new_class("Not mine"));
    let frame = Browser::framed(app);
    let asked = platform.launch(&frame, platform.picker(instructor(), "9c"));
    assert!(asked.text().contains(&own.id) && !asked.text().contains(&class.id));
    frame
        .submit(&asked, "/lti/steps", &[("class_id", &strangers.id)])
        .says(404, "A class for this course");
    frame
        .submit(&asked, "/lti/steps", &[("class_id", &class.id)])
        .says(409, "tied to a course already");
    for _ in 0..2 {
        frame
            .submit(&asked, "/lti/steps", &[("class_id", &own.id)])
            .says(200, "Choose work for <bdi>Old");
    }
    assert_eq!(own.read("/course")["title"], "9C");
    own.teacher.delete(&own.route("/course")).expect(204);
    platform
        .launch(&frame, platform.picker(instructor(), "9c"))
        .says(200, "A class for this course");
}

#[test]
fn a_plain_link_makes_a_hanoi_class_and_leads_to_its_home_page() {
    let Scene { app, platform, .. } = &Scene::new();
    let plain = |who| with(platform.link(who, "9c", "navigation"), json!({claim("custom"): null}));
    let window = Browser::new(app);
    let asked = platform.launch(&window, plain(instructor()));
    assert!(window.submit(&asked, "/lti/steps", &[("name", "9C")]).path.starts_with("/classes/"));
    assert_eq!(platform.launch(&window, plain(learner("Ada"))).path, "/");
    assert_eq!(window.get("/api/v1/me/work").json()["work"].as_array().unwrap().len(), 7);
}

#[test]
fn what_a_platform_says_stays_text() {
    let Scene { app, platform, class, .. } = &Scene::new();
    let hostile =
        json!({"name": "<b>Ada</b>", claim("context"): {"id": COURSE, "title": "<b>7B</b>"}});
    let claims = with(platform.link(learner("Ada"), COURSE, "<b>x</b>"), hostile);
    let launch = platform.launch(&Browser::framed(app), claims);
    for page in [launch.text(), class.page("/course"), class.page("/students")] {
        assert!(!page.contains("<b>"), "{page}");
    }
}
