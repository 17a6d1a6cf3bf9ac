//! What a live page is sent when it asks for what has changed.

use serde_json::json;

use crate::harness::{Class, RIGHT, TestApp, WRONG, digests};

fn update(class: &Class, page: &str, shown: &str) -> String {
    let (path, known) = (format!("/classes/{}{page}", class.id), digests(shown).join(" "));
    class.teacher.send("POST", &path, &[], known).expect(200).text()
}

fn load(class: &Class, page: &str) -> String {
    class.teacher.get(&format!("/classes/{}{page}", class.id)).expect(200).text()
}

#[test]
fn only_the_rows_and_groups_that_changed_are_sent() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let [ada, ben, _] = ["Ada", "Ben", "Cy"].map(|name| class.student(name));
    ben.submit("which-disk", WRONG);
    let shown = load(&class, "");
    assert_eq!([digests(&shown).len(), digests(&update(&class, "", &shown)).len()], [4, 0]);

    // Ben's work is not read again, or this would show.
    app.sql("UPDATE standings SET attempts = 77");
    ada.submit("which-disk", RIGHT);
    let sent = update(&class, "", &shown);
    assert_eq!(digests(&sent).len(), 1);
    assert!(
        sent.contains(&format!("student-{}\" data-digest", ada.id)) && sent.contains("1 solved")
    );
    assert!(load(&class, "").contains("77 tries"));
}

#[test]
fn after_any_change_an_update_is_what_a_reload_would_show() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let [ada, ben] = ["Ada", "Ben"].map(|name| class.student(name));
    let (teacher, work) =
        (&class.teacher, |rest: &str| ada.route(&format!("/exercises/which-disk{rest}")));
    let changes: [&dyn Fn() -> u16; 10] = [
        &|| ada.put("/api/v1/exercises/peg-of/draft", json!({"source": "#", "base": 0})).status,
        &|| ada.attempt("which-disk", WRONG, &[("prefer", "wait=30")]).unwrap().status,
        &|| ben.attempt("which-disk", WRONG, &[("prefer", "wait=30")]).unwrap().status,
        &|| class.change("/exercises/which-disk", json!({"due_at": "2020-01-01"})).status,
        &|| teacher.put(&work("/extension"), json!({"due_at": "2099-01-01"})).status,
        &|| teacher.put(&work("/override"), json!({"score": 1.0, "reason": "Seen"})).status,
        &|| teacher.delete(&work("/override")).status,
        &|| {
            ada.put("/api/v1/presence", json!({"hand_raised": true, "place": "exercises/peg-of"}))
                .status
        },
        &|| teacher.patch(&ada.route(""), json!({"name": "Ada L"})).status,
        &|| teacher.delete(&ben.route("")).status,
    ];
    let mut before = load(&class, "");
    for (number, change) in changes.into_iter().enumerate() {
        assert!(change() < 300, "change {number}");
        let (updated, loaded) = (update(&class, "", ""), load(&class, ""));
        assert_eq!(updated, loaded, "change {number}");
        assert_ne!(digests(&loaded), digests(&before), "change {number}");
        before = loaded;
    }
    let page = "/exercises/which-disk";
    assert_eq!(update(&class, page, ""), load(&class, page));
}
