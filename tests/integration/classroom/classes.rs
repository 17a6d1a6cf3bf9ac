use serde_json::json;

use super::each;
use crate::harness::{PASSWORD, RIGHT, TestApp};

#[test]
fn a_class_is_renamed_and_bad_changes_leave_it_alone() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    class.change("", json!({"name": " <b>8B</b> "})).expect(200);
    class.change("", json!({"name": "9C", "time_zone": "Mars/Olympus"})).expect(422);
    class.change("", json!({"name": "  "})).expect(422);
    assert_eq!(
        each(&class.teacher.get("/api/v1/classes").json()["classes"], "name"),
        ["<b>8B</b>"]
    );
    for page in ["", "/join", "/students", "/roster", "/cards", "/exercises", "/marks", "/settings"]
    {
        assert!(!class.page(page).contains("<b>8B"), "{page}");
    }
}

#[test]
fn an_archived_class_shuts_its_students_out_and_keeps_their_work() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada");
    ada.submit("which-disk", RIGHT);

    class.change("", json!({"archived": true})).expect(200);
    ada.get("/api/v1/remarks").expect(401);
    assert_ne!(class.sign_in("Ada", &ada.secret).status, 200);
    assert!(
        class.page("/join").contains("is archived") && !class.page("/join").contains(&class.code)
    );
    assert_eq!(class.row(&ada)["exercises"]["which-disk"]["best_score"], 1.0);

    class.change("", json!({"archived": false})).expect(200);
    class.sign_in("Ada", &ada.secret).expect(200);
}

#[test]
fn a_co_teacher_comes_and_goes_but_the_last_teacher_stays() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let colleague = app.teacher();
    colleague.get(&class.route("/progress")).expect(404);

    let added =
        class.teacher.post(&class.route("/teachers"), json!({"email": "Teacher2@School.example"}));
    assert_eq!(added.expect(200).json(), json!({"link": null}));
    colleague.get(&class.route("/progress")).expect(200);

    let ids = each(&class.read("/teachers")["teachers"], "id");
    class.teacher.delete(&class.route(&format!("/teachers/{}", ids[1]))).expect(204);
    colleague.get(&class.route("/progress")).expect(404);
    class.teacher.delete(&class.route(&format!("/teachers/{}", ids[0]))).expect(409);
    class.read("/progress");
}

#[test]
fn a_colleague_with_no_account_is_invited_by_a_link() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let link = class
        .teacher
        .post(&class.route("/teachers"), json!({"email": "new@school.example"}))
        .field("link");
    let account = [("name", "Mr New"), ("email", "new@school.example"), ("password", PASSWORD)];
    app.nobody().form(link.strip_prefix(&app.url()).unwrap(), &account).expect(303);
    assert_eq!(each(&class.read("/teachers")["teachers"], "name"), ["Teacher 1", "Mr New"]);
}

#[test]
fn the_join_page_shows_the_address_that_the_class_can_reach() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    assert!(class.page("/join").contains("works only on this computer"));

    let proxied = app.replica(&["--public-url", "https://pegboard.school.example"]);
    let page = class.teacher.at(&proxied).get(&format!("/classes/{}/join", class.id)).text();
    assert!(page.contains("https://pegboard.school.example") && page.contains(&class.code));
    assert!(!page.contains("works only on this computer"));
}
