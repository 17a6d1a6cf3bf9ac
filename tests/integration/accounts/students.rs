use serde_json::json;

use super::cookie_token;
use crate::harness::TestApp;

#[test]
fn a_card_works_however_loosely_it_is_typed() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let zoe = class.student("Zoë O’Brien");
    let card = json!({
        "class_code": format!(" {} ", class.code.to_lowercase()),
        "name": "zoe  o'brien ",
        "secret": zoe.secret.to_uppercase().replace(' ', "-"),
    });
    let token = app.nobody().post("/api/v1/sign-in", card).expect(200).field("token");
    assert_eq!(app.nobody().with_token(&token).get("/api/v1/me").field("id"), zoe.id);
}

#[test]
fn a_wrong_code_name_or_secret_is_refused() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    for (name, secret) in
        [("Ada", ben.secret.as_str()), ("Ada", ""), ("Cy", &ada.secret), ("", &ada.secret)]
    {
        class.sign_in(name, secret).expect(401);
    }
    let card = json!({"class_code": "NOPE\u{0}", "name": "Ada", "secret": ada.secret});
    assert!(
        app.nobody().post("/api/v1/sign-in", card).expect(401).field("detail").contains("code")
    );
}

#[test]
fn two_students_with_one_name_are_told_apart_and_do_not_lock_each_other_out() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let sams = [class.student("Sam Lee"), class.student("Sam Lee")];
    for sam in &sams {
        for _ in 0..12 {
            let token = class.sign_in("Sam Lee", &sam.secret).expect(200).field("token");
            assert_eq!(sam.with_token(&token).get("/api/v1/me").field("id"), sam.id);
        }
    }
}

#[test]
fn a_namesakes_card_works_as_printed_and_their_wrong_tries_lock_only_them() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let cards = [("Sam Lee", class.student("Sam Lee")), ("sam lee(2)", class.student("Sam Lee"))];
    for [(label, sam), (other_label, other)] in [[&cards[0], &cards[1]], [&cards[1], &cards[0]]] {
        for _ in 0..10 {
            class.sign_in(label, "a slip").expect(401);
        }
        class.sign_in(label, &sam.secret).expect(429);
        let token = class.sign_in(other_label, &other.secret).expect(200).field("token");
        assert_eq!(other.with_token(&token).get("/api/v1/me").field("id"), other.id);
        app.sql("UPDATE students SET locked_until = 0, failed_sign_ins = 0");
    }
}

#[test]
fn signing_in_buys_no_more_guesses_at_a_namesakes_words() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (sam, _) = (class.student("Sam Lee"), class.student("Sam Lee"));
    for _ in 0..10 {
        class.sign_in("Sam Lee", &sam.secret).expect(200);
        class.sign_in("Sam Lee", "a guess").expect(401);
    }
    class.sign_in("Sam Lee", "a guess").expect(429);
}

#[test]
fn failures_lock_one_account_for_a_while_and_end_no_sign_in() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    for _ in 0..10 {
        class.sign_in("Ada", "not her words").expect(401);
    }
    let locked = class.sign_in("Ada", &ada.secret).expect(429);
    assert!((1..=300).contains(&locked.header("retry-after").parse::<u32>().unwrap()));
    assert!(locked.field("detail").contains("Ask your teacher"));
    ada.get("/api/v1/me").expect(200);
    class.sign_in("Ben", &ben.secret).expect(200);

    app.sql("UPDATE students SET locked_until = 1");
    class.sign_in("Ada", "still not").expect(401);
    class.sign_in("Ada", &ada.secret).expect(200);
}

#[test]
fn guesses_sent_all_at_once_are_counted_too() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    class.student("Ada");
    let statuses: Vec<u16> = std::thread::scope(|threads| {
        let guesses: Vec<_> =
            (0..25).map(|_| threads.spawn(|| class.sign_in("Ada", "a guess").status)).collect();
        guesses.into_iter().map(|guess| guess.join().unwrap()).collect()
    });
    let count = |status| statuses.iter().filter(|&&it| it == status).count();
    assert_eq!((count(401), count(429)), (10, 15));
}

#[test]
fn thirty_children_behind_one_address_get_in_after_a_slip_each() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let students: Vec<_> =
        (0..30).map(|number| class.student(&format!("Child {number}"))).collect();
    std::thread::scope(|threads| {
        for student in &students {
            threads.spawn(|| {
                class.sign_in(&student.name, "a slip").expect(401);
                class.sign_in(&student.name, &student.secret).expect(200);
            });
        }
    });
}

#[test]
fn a_students_sign_in_ends_within_the_day_or_when_the_class_is_archived() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let minutes = app.count("SELECT MAX(expires_at - created_at) / 60000 FROM tokens");
    assert_eq!(minutes, 8 * 60);
    app.sql(&format!("UPDATE tokens SET expires_at = 1 WHERE student_id = '{}'", ada.id));
    ada.get("/api/v1/me").expect(401);

    ben.get("/api/v1/me").expect(200);
    app.sql("UPDATE classes SET archived_at = 1");
    ben.get("/api/v1/me").expect(401);
    class.sign_in("Ben", &ben.secret).expect(401);
}

#[test]
fn the_join_page_is_found_by_code_and_keeps_what_was_typed() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B <b>");
    let (ada, browser, join) =
        (class.student("Ada"), app.nobody(), format!("/join/{}", class.code));
    for typed in [class.code.to_lowercase(), format!("10.0.0.7:8080{join}/")] {
        assert_eq!(
            browser.get(&format!("/join?code={typed}")).expect(303).header("location"),
            join
        );
    }
    assert!(browser.get("/join/NOPE").expect(404).text().contains("No class has that code"));

    let refused = browser.form(&join, &[("name", "Ada"), ("secret", "\"><i>")]).expect(401).text();
    assert!(
        refused.contains(r#"value="Ada""#)
            && !refused.contains("<i>")
            && !refused.contains("7B <b>")
    );

    let card = [("name", "Ada"), ("secret", &ada.secret)];
    let entered = browser.form(&format!("{join}?next=/exercises/peg-of"), &card).expect(303);
    assert_eq!(entered.header("location"), "/exercises/peg-of");
    assert_eq!(
        browser.with_token(cookie_token(&entered)).in_browser().get("/api/v1/me").field("id"),
        ada.id
    );
}
