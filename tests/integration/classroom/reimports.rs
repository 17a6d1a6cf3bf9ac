//! A later list, imported into a class that has students.

use serde_json::{Value, json};

use super::each;
use crate::harness::{Class, TestApp};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section\n";

fn class_of(app: &TestApp, list: &str) -> (Class, Value) {
    let class = app.teacher().new_class("8C");
    let cards = class.import("", list).expect(200).json()["cards"].take();
    (class, cards)
}

fn stored(class: &Class, field: &str) -> Value {
    class.read("/students")["students"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it[field].clone())
        .collect()
}

#[test]
fn a_renamed_student_stays_one_and_their_card_works_until_it_is_replaced() {
    let app = TestApp::start();
    let (class, cards) = class_of(&app, &format!("{CANVAS}\"Brandt, Ida\",77,4101,ibrandt,8C"));
    let done =
        class.import("", format!("{CANVAS}\"Novak, Ida\",77,4101,inovak,8C")).expect(200).json();
    assert_eq!(
        done["students"][0]["changes"],
        json!([
            {"field": "name", "label": "Name", "old": "Ida Brandt", "new": "Ida Novak"},
            {"field": "username", "label": "Username", "old": "ibrandt", "new": "inovak"},
        ])
    );
    assert_eq!(
        [stored(&class, "name"), stored(&class, "username")],
        [json!(["Ida Novak"]), json!(["inovak"])]
    );
    for name in ["Ida Brandt", "Ida Novak"] {
        class.sign_in(name, &each(&cards, "secret")[0]).expect(200);
    }
    let new =
        class.teacher.post(&class.route("/cards"), json!({"students": each(&cards, "id")})).json();
    class.sign_in("Ida Brandt", &each(&new["cards"], "secret")[0]).expect(401);
}

#[test]
fn row_numbers_and_spoilt_ids_neither_double_nor_merge_anybody() {
    let app = TestApp::start();
    let (class, _) = class_of(&app, "ID,Name\n1,Ida Brandt\n2,Omar Sy");
    class.import("", "ID,Name\n1,Abe Adler\n2,Ida Brandt\n3,Omar Sy").expect(200);
    assert_eq!(stored(&class, "name"), json!(["Ida Brandt", "Omar Sy", "Abe Adler"]));

    // As an earlier release stored it.
    app.sql("UPDATE students SET school_id = '2.02601E+11' WHERE name = 'Ida Brandt'");
    let done = class.import("", "Name,Student ID\nIda Costa,2.02601E+11").expect(200).json();
    assert!(done["notes"][0].as_str().unwrap().contains("Excel has spoilt"));
    assert_eq!(stored(&class, "name")[3], "Ida Costa");
}

#[test]
fn the_preview_says_what_becomes_of_each_row_and_the_import_does_just_that() {
    let app = TestApp::start();
    let first = "Name,Student ID,Email\nIda Brandt,04101,ida@a.example\nOmar Sy,4102,typo@a.example\nSam Lee,,\nLi Wu,,";
    let (class, cards) = class_of(&app, first);
    let list = "Name,Student ID,Email\nIda Brandt,4101,\nOmar Sy,4102,omar@a.example\nSamuel Lee,,\nAbe Adler,,";
    let preview = class.import("/preview", list).expect(200).json();
    assert_eq!(each(&preview["students"], "status"), ["same", "changed", "unsure", "new"]);
    assert_eq!(each(&preview["students"][2]["candidates"], "label"), ["Sam Lee"]);
    assert_eq!(each(&preview["no_longer_listed"], "label"), ["Li Wu"]);
    for query in ["", "?dry_run=true"] {
        assert!(
            class
                .import(query, list)
                .expect(422)
                .field("detail")
                .starts_with("Row 4, “Samuel Lee”")
        );
    }
    class.import("?choices=four", list).expect(422);
    assert_eq!(stored(&class, "email")[1], "typo@a.example");

    let choices = format!("?choices=4:{},5:skip", each(&cards, "id")[2]);
    let plan = class.import(&format!("/preview{choices}"), list).field("plan");
    class.import(&format!("{choices}&plan={plan}"), list).expect(200);
    assert_eq!(stored(&class, "name"), json!(["Ida Brandt", "Omar Sy", "Samuel Lee", "Li Wu"]));
    assert_eq!(stored(&class, "email"), json!(["ida@a.example", "omar@a.example", null, null]));
    assert_eq!(stored(&class, "school_id")[0], "04101");
    class.import(&format!("{choices}&plan={plan}"), list).expect(409);
}

#[test]
fn a_doubt_about_the_file_is_accepted_by_choosing_its_rows() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8C");
    let list = "sourcedId,givenName,familyName\nu1,Ida,Brandt\nu2,Rui,Costa";
    assert!(class.import("/preview?choices=3:skip", list).field("doubt").contains("Untick"));
    class.import("", list).expect(422);
    class.import("?choices=3:skip", list).expect(200);
    assert_eq!(stored(&class, "name"), json!(["Ida Brandt"]));
}

#[test]
fn a_dry_run_and_the_preview_refuse_a_class_past_its_limit() {
    let app = TestApp::start();
    let (class, _) = class_of(&app, "Ada\nBen");
    let list: String = (1000..1999).map(|number| format!("Child {number}\n")).collect();
    let refusal = "A class holds 1000 students at most, and this would make 1001.";
    assert_eq!(class.import("/preview", &list).field("problem"), refusal);
    for query in ["", "?dry_run=true"] {
        assert_eq!(class.import(query, &list).expect(422).field("detail"), refusal);
    }
    class.import("?dry_run=true&choices=1:skip", &list).expect(200);
}

#[test]
fn our_own_exports_import_as_the_same_class() {
    let app = TestApp::start();
    let list = "First name,Last name,ID number\nSam,Lee,0041\nSam,Lee,0042\nDewi,.,0043";
    let (class, _) = class_of(&app, list);
    for file in
        ["grades.xlsx", "grades.csv", "grades.csv?layout=canvas", "grades.csv?layout=moodle"]
    {
        let file = class.teacher.get(&class.route(&format!("/{file}"))).expect(200).body;
        let again = class.import("", &file).expect(200).json();
        assert_eq!(each(&again["students"], "status"), ["same"; 3]);
        assert_eq!(each(&again["students"], "details"), ["0043", "0041", "0042"]);
    }
}
