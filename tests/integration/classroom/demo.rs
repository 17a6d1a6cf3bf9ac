use crate::harness::{Server, eventually, pegboard};

#[test]
fn the_demo_has_a_graded_class_lets_anybody_in_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = pegboard();
    command.args(["demo", "--listen", "127.0.0.1:0"]).current_dir(folder.path());
    let mut demo = Server::from(
        command.env("TMPDIR", folder.path()).env("PEGBOARD_DATABASE", "sqlite:real.db"),
    );
    assert!(demo.greeting.contains(&format!("{}/demo", demo.url)));

    let nobody = demo.nobody();
    let enter = |side: &str| {
        let reply = nobody.form(&format!("/demo/{side}"), &[]).expect(303);
        let token = reply.header("set-cookie").split(['=', ';']).nth(1).unwrap();
        (nobody.with_token(token), reply.header("location").to_owned())
    };
    let (teacher, class) = enter("teacher");
    let progress = teacher.get(&format!("/api/v1{class}/progress")).expect(200).json();
    assert!(progress["mistakes"][0]["students"].as_array().unwrap().len() > 1);
    assert_eq!(progress["needs_help"][0]["reason"], "raised_hand");
    assert_eq!(
        enter("student").0.get("/api/v1/remarks").json()["comments"][0]["teacher"],
        "Professor Owl"
    );
    let work = enter("student").0.get("/api/v1/me/work").json()["work"].clone();
    assert!(work[0]["unit"] == "lists" && work[0]["due_at"].is_string(), "{work}");
    assert!(teacher.in_browser().get(&class).text().contains("Which disk moves?"));

    for (visitor, page) in [(&teacher, "/"), (&nobody, "/"), (&nobody, "/sign-in")] {
        assert!(visitor.get(page).text().contains("href=\"/demo\""), "{page}");
    }
    let is_active_later = |now: &serde_json::Value| {
        now["students"][1]["active_at"].as_str() > progress["students"][1]["active_at"].as_str()
    };
    eventually("the class has moved on", || {
        is_active_later(&teacher.get(&format!("/api/v1{class}/progress")).json())
    });

    demo.signal("TERM");
    assert!(demo.wait().success());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
