//! One child in several classes: what their account opens, and what a card or a teacher does not.

use serde_json::json;

use super::Browser;
use super::provider::{Provider, account};
use crate::classroom::each;
use crate::harness::{Class, RIGHT, Reply, Student, TestApp};

/// Ada is in two teachers' classes, and each list has her address.
struct TwoClasses {
    classes: [Class; 2],
    cards: [Student; 2],
    provider: Provider,
    app: TestApp,
}

impl TwoClasses {
    fn new() -> Self {
        let app = TestApp::start();
        let classes = ["7B Maths", "7B Computing"].map(|name| app.teacher().new_class(name));
        let cards = classes.each_ref().map(|class| {
            let ada = class.student("Ada Okafor");
            class.teacher.patch(&ada.route(""), json!({"email": "ada@school.example"})).expect(200);
            ada
        });
        Self { provider: Provider::registered(&classes[0].teacher), classes, cards, app }
    }

    fn signed_in(&self, name: &str) -> Browser {
        let window = Browser::new(&self.app);
        self.provider.sign_in(&window, account(name));
        window
    }
}

const MISDIRECTED: &str = "That link is for somebody else";

#[test]
fn one_home_page_has_the_work_of_every_class_and_each_attempt_stays_in_its_own() {
    let school = TwoClasses::new();
    let TwoClasses { classes: [maths, computing], cards, .. } = &school;
    maths.change("/exercises/peg-of", json!({"due_at": "2100-01-08"})).expect(200);
    let window = school.signed_in("Ada");
    let way = window.get("/").says(200, "7B Maths").says(200, "Due").quoted("/exercises/peg-of");
    assert_eq!(way, format!("/enrolments/{}/exercises/peg-of", cards[0].id));
    window.get(&format!("/enrolments/{}/", cards[0].id)).says(200, "Go to <bdi>7B Computing");

    for (card, source) in cards.iter().zip([RIGHT, ""]) {
        let headers = [("pegboard-person", card.id.as_str()), ("prefer", "wait=30")];
        window.person().attempt("which-disk", source, &headers).unwrap().expect(201);
    }
    let best =
        |class: &Class, card| class.row(card)["exercises"]["which-disk"]["best_score"].clone();
    assert_eq!([best(maths, &cards[0]), best(computing, &cards[1])], [1.0, 0.0]);
    let stranger = maths.student("Ben");
    window
        .person()
        .attempt("which-disk", "", &[("pegboard-person", &stranger.id)])
        .unwrap()
        .expect(409);
    window.get(&format!("/enrolments/{}/", stranger.id)).says(200, MISDIRECTED);
}

#[test]
fn an_address_with_no_class_goes_where_the_work_is_set_and_asks_if_that_is_both() {
    let school = TwoClasses::new();
    let TwoClasses { classes: [maths, computing], cards, .. } = &school;
    let window = school.signed_in("Ada");
    computing.change("/exercises/peg-of", json!({"set": false})).expect(200);
    let in_maths = format!("/enrolments/{}/exercises/peg-of", cards[0].id);
    assert_eq!(window.get("/exercises/peg-of").says(200, &cards[0].id).path, in_maths);
    for path in ["/exercises/which-disk", "/lessons/python", "/scratch/2"] {
        window.get(path).says(200, "Which class").says(200, "7B Maths").says(200, "7B Computing");
    }
    window.get("/exercises/nothing").says(404, "");

    let ben = Browser::of(&school.app, &maths.student("Ben"));
    let asked = ben.get(&in_maths).says(200, MISDIRECTED);
    assert!(!asked.text().contains("Ada") && !asked.text().contains("7B Computing"));
    assert!(Browser::new(&school.app).get(&in_maths).path.contains("next=%2Fenrolments"));
}

#[test]
fn whatever_ends_a_sign_in_in_one_class_leaves_it_in_the_other() {
    let endings: [fn(&Class, &Student) -> Reply; 4] = [
        |class, ada| class.teacher.post(&class.route("/cards"), json!({"students": [ada.id]})),
        |class, _| class.change("", json!({"archived": true})),
        |class, ada| class.teacher.delete(&ada.route("")),
        |class, _| class.teacher.delete(&class.route("")),
    ];
    for end in endings {
        let school = TwoClasses::new();
        let window = school.signed_in("Ada");
        assert_eq!(window.get("/api/v1/me").field("id"), school.cards[1].id);
        assert!(end(&school.classes[1], &school.cards[1]).status < 300);
        assert_eq!(window.get("/api/v1/me").field("id"), school.cards[0].id);
    }
}

#[test]
fn a_card_opens_one_enrolment_and_a_teacher_sees_only_their_own_part() {
    let school = TwoClasses::new();
    let TwoClasses { classes: [maths, _], cards, app, .. } = &school;
    school.signed_in("Ada").person().submit("which-disk", "# only in computing");
    let by_card = Browser::of(app, &cards[0]);
    by_card.get(&format!("/enrolments/{}/", cards[1].id)).says(200, MISDIRECTED);
    cards[0].attempt("which-disk", "", &[("pegboard-person", &cards[1].id)]).unwrap().expect(409);
    let export = maths.teacher.get(&cards[0].route("/export")).expect(200);
    assert_eq!(export.json()["identities"][0]["subject"], "ada");
    for text in [
        by_card.get("/").text(),
        export.text(),
        maths.teacher.get(&format!("/students/{}", cards[0].id)).text(),
    ] {
        assert!(
            !text.to_lowercase().contains("computing") && !text.contains(&cards[1].id),
            "{text}"
        );
    }
}

#[test]
fn a_teacher_who_takes_a_childs_place_in_their_own_class_reaches_no_other() {
    let school = TwoClasses::new();
    let TwoClasses { classes: [maths, _], cards, .. } = &school;
    let ada = school.signed_in("Ada");
    let id = each(&maths.teacher.get(&cards[0].route("/identities")).json()["identities"], "id")
        .remove(0);
    maths.teacher.delete(&cards[0].route(&format!("/identities/{id}"))).expect(204);
    maths.teacher.patch(&cards[0].route(""), json!({"email": "eve@school.example"})).expect(200);
    let eve = school.signed_in("Eve");
    assert_eq!(eve.get("/api/v1/me").field("id"), cards[0].id);
    eve.get(&format!("/enrolments/{}/", cards[1].id)).says(200, MISDIRECTED);
    ada.get(&format!("/enrolments/{}/", cards[0].id)).says(200, MISDIRECTED);
}

#[test]
fn a_card_ties_an_account_once_and_a_new_card_undoes_that() {
    let school = TwoClasses::new();
    let class = &school.classes[0];
    let ben = class.student("Ben Stone");
    let connect = |window: &Browser, secret: &str| {
        let typed = [("code", class.code.as_str()), ("name", "ben stone"), ("secret", secret)];
        window.submit(&window.get("/connect"), "/connect", &typed)
    };
    let window = school.signed_in("Ben");
    connect(&window, "wrong words").says(401, "do not match");
    let asked = connect(&window, &ben.secret).says(200, "Are both of these yours?");
    assert_eq!(school.app.count("SELECT COUNT(*) FROM student_identities"), 0);
    let hidden = asked.hidden("/join");
    let typed = hidden.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    assert_eq!(
        window.post("/connect", &Vec::from_iter(typed.chain([("confirmed", "yes")]))).path,
        "/"
    );
    assert_eq!(school.signed_in("Ben").name().unwrap(), "Ben Stone");
    connect(&school.signed_in("Eve"), &ben.secret).says(409, "connected to another account");
    connect(&school.signed_in("Ada"), &ben.secret).says(409, "in this class already, as Ada");

    let everybody = json!({"students": [ben.id, school.cards[0].id]});
    class.teacher.post(&class.route("/cards"), everybody).expect(200);
    assert_eq!([window.name(), school.signed_in("Ben").name()], [None, None]);
    assert_eq!(school.app.count("SELECT COUNT(*) FROM student_identities"), 2);
}

#[test]
fn a_child_with_no_card_asks_and_the_teacher_lets_them_in_or_turns_them_away() {
    let school = TwoClasses::new();
    let class = &school.classes[0];
    let ben = class.student("Ben Stone");
    for name in ["Ben Stone", "Kim Park", "Eve", "Ben Stone"] {
        let window = Browser::new(&school.app);
        let form =
            school.provider.sign_in_by(&window, &format!("?code={}", class.code), account(name));
        window
            .submit(&form, "/connect", &[("code", &class.code), ("ask", "yes")])
            .says(200, "has been asked");
        window.get("/").says(200, "You are waiting to be let into").says(200, "Sign out");
    }
    let requests = class.read("/join-requests")["requests"].clone();
    assert_eq!(requests[0]["likeliest"], *ben.id);
    let paths =
        each(&requests, "id").into_iter().map(|id| class.route(&format!("/join-requests/{id}")));
    let [bens, kims, eves] = <[String; 3]>::try_from(paths.collect::<Vec<_>>()).unwrap();
    class.teacher.post(&bens, json!({"student": school.cards[1].id})).expect(422);
    class.teacher.post(&bens, json!({"student": ben.id})).expect(204);
    class.teacher.post(&kims, json!({"student": "new"})).expect(204);
    class.teacher.post(&kims, json!({"student": "new"})).expect(404);
    class.teacher.delete(&eves).expect(204);
    let names = ["Ben", "Kim", "Eve"].map(|name| school.signed_in(name).name().unwrap_or_default());
    assert_eq!(names, ["Ben Stone", "Kim Park", ""]);
    school.signed_in("Eve").get("/connect").says(200, "did not let you in");
    assert_eq!(school.app.count("SELECT COUNT(*) FROM identities"), 2);
}

#[test]
fn a_child_who_asks_to_join_one_more_class_stays_in_their_others() {
    let school = TwoClasses::new();
    let (club, window) = (school.classes[0].teacher.new_class("Club"), Browser::new(&school.app));
    let form = school.provider.sign_in_by(&window, &format!("?code={}", club.code), account("Ada"));
    window
        .submit(&form, "/connect", &[("code", &club.code), ("ask", "yes")])
        .says(200, "been asked");
    window.get("/").says(200, "You are waiting to be let into").says(200, "7B Maths");
}

#[test]
fn a_form_that_was_left_open_does_not_connect_the_next_childs_account() {
    let school = TwoClasses::new();
    let ben = school.classes[0].student("Ben");
    let window = school.signed_in("Ben");
    let left_open = window.get("/connect");
    school.provider.sign_in(&window, account("Eve"));
    let typed =
        [("code", school.classes[0].code.as_str()), ("name", "Ben"), ("secret", &ben.secret)];
    assert!(
        !window
            .submit(&left_open, "/connect", &typed)
            .says(409, "Somebody else")
            .text()
            .contains(&ben.secret)
    );
}

#[test]
fn an_account_follows_a_child_into_next_year_and_goes_with_their_last_enrolment() {
    let school = TwoClasses::new();
    let TwoClasses { classes: [maths, computing], cards, app, .. } = &school;
    school.signed_in("Ada");
    app.sql("UPDATE students SET email = NULL");
    let next = maths.teacher.make_class(json!({"name": "8B", "students": [cards[0].id]}));
    maths.change("", json!({"archived": true})).expect(200);
    let window = school.signed_in("Ada");
    assert_eq!(window.get("/api/v1/me").field("class_id"), next.id);
    assert!(!window.get("/").says(200, "7B Computing").text().contains("7B Maths"));

    for class in [maths, &next] {
        class.teacher.delete(&class.route("")).expect(204);
    }
    assert_eq!(school.signed_in("Ada").get("/api/v1/me").field("id"), cards[1].id);
    computing.teacher.delete(&cards[1].route("")).expect(204);
    assert_eq!(app.count("SELECT COUNT(*) FROM identities"), 0);
}
