use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use serde_json::json;

use crate::harness::{Class, RIGHT, TestApp, WRONG};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section\n\"Müller, Zoë\",501,001,zm,8B";

fn rows(class: &Class, query: &str) -> Vec<HashMap<String, String>> {
    let file = class.teacher.get(&class.route(&format!("/grades.csv{query}"))).expect(200).body;
    assert!(file.starts_with("\u{feff}".as_bytes()));
    csv::Reader::from_reader(&*file).deserialize().map(Result::unwrap).collect()
}

fn column(class: &Class, query: &str, heading: &str) -> Vec<String> {
    rows(class, query).iter().map(|row| row[heading].clone()).collect()
}

#[test]
fn a_mark_is_the_best_score_or_the_override_and_not_attempted_is_empty() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let [ada, ben, cy, _] = ["Ada", "Ben", "Cy", "Di"].map(|name| class.student(name));
    ada.submit("which-disk", RIGHT);
    ada.submit("which-disk", WRONG);
    ben.submit("which-disk", WRONG);
    let by_hand = json!({"score": 0.575, "reason": "On paper"});
    class.teacher.put(&cy.route("/exercises/which-disk/override"), by_hand).expect(200);
    assert_eq!(column(&class, "", "which-disk"), ["100", "0", "57.5", ""]);
    assert_eq!(column(&class, "", "Notes"), ["", "", "which-disk set by hand", ""]);
}

#[test]
fn the_export_says_whether_late_attempts_count() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B \"Süd\"");
    class.change("/exercises/which-disk", json!({"due_at": "2020-01-01"})).expect(200);
    class.student("Ada").submit("which-disk", RIGHT);
    let said = |query| {
        ["which-disk", "Late attempts", "Notes"]
            .map(|heading| column(&class, query, heading).remove(0))
    };
    assert_eq!(said(""), ["100", "counted", "which-disk late"]);
    assert_eq!(said("?late_counts=false"), ["", "not counted", "which-disk late"]);

    class.change("", json!({"late_counts": false})).expect(200);
    assert_eq!(said("")[1], "not counted");
    let canvas = class.teacher.get(&class.route("/grades.csv?layout=canvas"));
    assert_eq!(
        canvas.header("content-disposition"),
        "attachment; filename=\"7B-Sud-canvas-late-not-counted.csv\""
    );
}

#[test]
fn canvas_gets_its_own_ids_back_and_never_one_of_ours() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    class.import("", CANVAS).expect(200);
    class.student("Ada");
    let file = class.teacher.get(&class.route("/grades.csv?layout=canvas")).text();
    let lines: Vec<_> = file.lines().collect();
    assert!(lines[0].starts_with("\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,"));
    assert!(lines[1].starts_with("Points Possible,,,,,100,"));
    assert_eq!(lines[2].trim_end_matches(','), "Ada");
    assert_eq!(lines[3].trim_end_matches(','), "\"Müller, Zoë\",501,001,zm,8B");
}

#[test]
fn moodle_gets_what_it_matches_on_and_no_row_of_points() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    class
        .import("", "First name,Surname,ID number,Email address\nZoë,Müller,007,z@school.example")
        .expect(200);
    let [row] = &rows(&class, "?layout=moodle")[..] else { panic!("not one row") };
    let who =
        ["First name", "Last name", "ID number", "Email address"].map(|heading| &row[heading]);
    assert_eq!(who, ["Zoë", "Müller", "007", "z@school.example"]);
}

#[test]
fn names_and_ids_stay_text_in_csv_and_xlsx() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    class.import("", CANVAS).expect(200);
    class.student("=SUM(A1)").submit("which-disk", RIGHT);
    assert_eq!(column(&class, "", "Name"), ["'=SUM(A1)", "Zoë Müller"]);

    let file = class.teacher.get(&class.route("/grades.xlsx")).expect(200).body;
    let sheet = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range("Marks").unwrap();
    let mark = sheet[0].iter().position(|heading| heading == "which-disk").unwrap();
    assert_eq!(
        (&sheet[1][0], &sheet[1][mark]),
        (&Data::String("=SUM(A1)".into()), &Data::Float(100.0))
    );
    assert_eq!((&sheet[2][1], &sheet[2][mark]), (&Data::String("001".into()), &Data::Empty));
}

#[test]
fn the_teacher_chooses_the_points_and_everybody_sees_the_same_mark() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    let ada = class.student("Ada");
    let by_hand = json!({"score": 2.0 / 3.0, "reason": "On paper"});
    class.teacher.put(&ada.route("/exercises/which-disk/override"), by_hand).expect(200);
    assert_eq!(column(&class, "", "which-disk"), ["66.67"]);
    for page in [class.page(""), class.page("/marks"), ada.in_browser().get("/").text()] {
        assert!(page.contains("66.67%"));
    }
    assert_eq!(column(&class, "?layout=canvas&points=10", "Which disk moves?"), ["10", "6.67"]);
    class.teacher.get(&class.route("/grades.csv?points=0")).expect(422);
}

#[test]
fn a_score_set_by_hand_decides_what_is_solved_and_what_earns_stars() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    let (copied, on_paper) = (class.student("Ada"), class.student("Ben"));
    copied.submit("which-disk", RIGHT);
    for (student, score, state) in [(&copied, 0, "working"), (&on_paper, 1, "solved")] {
        let by_hand = json!({"score": score, "reason": "We spoke"});
        class.teacher.put(&student.route("/exercises/which-disk/override"), by_hand).expect(200);
        assert_eq!(class.row(student)["exercises"]["which-disk"]["state"], state);
        assert_eq!(student.in_browser().get("/").text().contains("You have 0 of"), score == 0);
        assert_eq!(
            class.read("/exercises/which-disk")["solved_at"].as_array().unwrap().len(),
            score
        );
    }
}

/// What the Marks page says under one system's button.
fn advice(class: &Class, system: &str) -> String {
    let page = class.page("/marks");
    let section = page.split(&format!("aria-label=\"{system}\"")).nth(1).unwrap();
    section.split("</section>").next().unwrap().to_owned()
}

#[test]
fn each_system_has_its_own_warning_about_whom_it_cannot_match() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    let warns = || ["Canvas", "Moodle"].map(|system| advice(&class, system).contains("warn"));
    class.import("", "Name,Email\nAda Sy,a@s.example\nBen Wu,b@s.example").expect(200);
    assert_eq!(warns(), [true, false]);
    assert!(advice(&class, "Moodle").contains("Email address"));

    class.import("", "Name,Student ID\nAda Sy,4101\nBen Wu,4102\nCy Young,").expect(200);
    class.import("", "Name,Canvas ID\nCy Young,77").expect(200);
    assert_eq!(warns(), [false, true]);
    assert!(advice(&class, "Moodle").contains("Cy Young"));
}

#[test]
fn no_row_of_an_export_can_be_taken_for_another_students() {
    let app = TestApp::start();
    let class = app.teacher().new_class("8B");
    class.import("", "Sam Lee\nSam Lee").expect(200);
    // As an earlier release stored them.
    app.sql("UPDATE students SET school_id = '8B'; UPDATE students SET username = 'N/A' WHERE id = (SELECT MIN(id) FROM students)");
    let canvas = |heading| column(&class, "?layout=canvas", heading).split_off(1);
    assert_eq!(canvas("Student"), ["Sam Lee (1)", "Sam Lee (2)"]);
    assert_eq!([canvas("SIS User ID"), canvas("SIS Login ID")], [["", ""], ["", ""]]);
}
