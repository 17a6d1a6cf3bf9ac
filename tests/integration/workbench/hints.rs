use crate::harness::{Client, Reply, TestApp};

fn open(client: &Client, number: u64) -> Reply {
    client.send("PUT", &format!("/api/v1/exercises/peg-of/hints/{number}"), &[], b"")
}

fn html(reply: Reply) -> String {
    reply.expect(200).json()["html"].as_str().expect("a hint is text").to_owned()
}

#[test]
fn hints_open_in_order_and_each_is_recorded_once() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    assert!(open(&ada, 2).expect(409).text().contains("Hint 1 is next"));
    let first = html(open(&ada, 1));
    assert_eq!(html(open(&ada, 1)), first);
    assert_eq!(app.count("SELECT COUNT(*) FROM hints_opened"), 1);
    assert_ne!(html(open(&ada, 2)), first);
    assert_eq!(app.count("SELECT COUNT(*) FROM hints_opened WHERE student_id IS NOT NULL"), 2);
}

#[test]
fn the_page_holds_only_the_hints_that_its_reader_has_opened() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, bo) = (class.student("Ada"), class.student("Bo"));
    let (first, second) = (html(open(&ada, 1)), html(open(&ada, 2)));
    open(&bo, 1).expect(200);
    let page = bo.in_browser().get("/exercises/peg-of").expect(200).text();
    assert!(page.contains(&first) && !page.contains(&second));
}

#[test]
fn a_hint_that_does_not_exist_is_not_found() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let total = open(&teacher, 1).expect(200).json()["total"].as_u64().expect("a count");
    open(&teacher, 0).expect(404);
    open(&teacher, total + 1).expect(404);
}

#[test]
fn a_guest_gets_hints_and_leaves_no_record() {
    let app = TestApp::with(&["--guests"]);
    assert!(html(open(&app.nobody(), 1)).starts_with("<p>"));
    assert_eq!(app.count("SELECT COUNT(*) FROM hints_opened"), 0);
}
