//! An exam in a course, and for a child whose account opens several classes.

use serde_json::json;

use super::Browser;
use super::marks::await_quiet;
use super::platform::{COURSE, Scene};
use super::provider::{Provider, account};
use crate::exams::{Hall, write_paper};
use crate::harness::{DOUBLES, eventually};

#[test]
fn nothing_goes_to_the_course_until_the_marks_are_released() {
    let scene = Scene::new();
    let Scene { app, platform, class, .. } = &scene;
    write_paper(&class.teacher);
    class.set_exam(json!({"minutes": 40})).expect(200);
    let links = ["units/paper", "double"];
    let mut students = Vec::new();
    for link in links {
        platform.pick(app, COURSE, link);
        students = Vec::from(["Ada", "Ben"].map(|name| scene.student(name, link)));
    }
    class.change("/units/paper/exam", json!({"start": true})).expect(200);
    let ada = &students[0];
    ada.start_exam().expect(200);
    ada.submit("double", DOUBLES);
    ada.finish_exam();
    eventually("it is marked", || app.count("SELECT COUNT(*) FROM standings") == 1);
    let id = ada.get("/api/v1/me").field("id");
    class
        .teacher
        .put(
            &format!("/api/v1/students/{id}/exercises/why/override"),
            json!({"score": 1, "reason": "Good"}),
        )
        .expect(200);
    class.teacher.post(&class.route("/course/scores"), json!({})).expect(202);
    await_quiet(app);
    assert!(links.iter().all(|link| platform.scores(link, "ada").is_empty()));

    class.release();
    platform.await_score("units/paper", "ada", json!(7));
    platform.await_score("double", "ada", json!(4));
    ada.submit("pick", r#"["yes"]"#);
    await_quiet(app);
    assert_eq!(platform.scores("units/paper", "ada").len(), 1);
    assert!(links.iter().all(|link| platform.scores(link, "ben").is_empty()));
}

#[test]
fn every_class_of_an_account_leads_to_the_paper() {
    let Hall { app, class, ada, .. } = Hall::new();
    let club = class.teacher.new_class("Club").student("Ada Okafor");
    for student in [&ada, &club] {
        class.teacher.patch(&student.route(""), json!({"email": "ada@school.example"})).expect(200);
    }
    let window = Browser::new(&app);
    Provider::registered(&class.teacher).sign_in(&window, account("Ada"));
    window.get("/").says(200, &format!("/enrolments/{}/exams/paper", ada.id));
    ada.start_exam().expect(200);
    for home in ["/".into(), format!("/enrolments/{}/", club.id)] {
        assert_eq!(
            window.get(&home).says(200, "Quokka").path,
            format!("/enrolments/{}/exams/paper", ada.id)
        );
    }
    window.get(&format!("/enrolments/{}/scratch", club.id)).says(403, "sitting an exam");
    club.get("/api/v1/scratch").expect(403);
}
