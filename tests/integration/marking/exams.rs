//! Marking an exam, and seeing how it went.

use serde_json::json;

use crate::exams::Hall;
use crate::harness::DOUBLES;

#[test]
fn an_exam_is_marked_by_its_rubrics_and_shows_how_it_went() {
    let hall = Hall::new();
    let Hall { class, ada, ben, .. } = &hall;
    let rubric = json!({"rubric": {"tests": 4, "rows": [{"name": "Clear names", "points": 2}]}});
    class.teacher.put(&class.route("/exercises/double/rubric"), rubric).expect(200);
    class.student("Absent");
    for (student, pick) in [(ada, "yes"), (ben, "no")] {
        student.start_exam().expect(200);
        student.write_answer("pick", &json!([pick]).to_string());
        student.write_answer("why", "Because.");
    }
    assert!(ada.page("/exams/paper").contains("Clear names"));
    ada.write_answer("double", DOUBLES);
    let give = |student: &crate::harness::Student, slug: &str, points: u8| {
        class
            .teacher
            .put(&student.route(&format!("/exercises/{slug}/rubric")), json!({"points": [points]}))
    };
    give(ada, "why", 3).expect(409);
    [ada, ben].iter().for_each(|it| it.finish_exam());
    hall.settle();

    let before = [ada.page("/exams/paper"), ada.page("/api/v1/remarks")];
    give(ada, "why", 3).expect(200);
    give(ada, "double", 1).expect(200);
    assert_eq!([ada.page("/exams/paper"), ada.page("/api/v1/remarks")], before);
    let results = class.read("/units/paper/exam/results");
    assert_eq!((&results["totals"], &results["waiting"]), (&json!([9.0 / 14.0]), &json!(1)));
    let [double, _, pick, why, _] = &results["questions"].as_array().unwrap()[..] else {
        panic!("{results}")
    };
    assert_eq!((&double["mean"], &double["blank"]), (&json!(5.0 / 12.0), &json!(1)));
    assert_eq!(
        [
            &pick["choice"]["options"][0]["chosen"],
            &pick["choice"]["options"][1]["chosen"],
            &why["waiting"]
        ],
        [1, 1, 1]
    );

    assert!(
        class
            .teacher
            .get(&class.route("/grades.csv?layout=moodle&unit=paper"))
            .text()
            .contains("Quokka double, Quokka count")
    );
    class.release();
    assert!(ada.page("/exams/paper").contains("9 of 14"));
    assert!(ben.page("/exams/paper").contains("Not marked yet"));
    give(ben, "why", 2).expect(200);
    assert!(ben.page("/exams/paper").contains("2 of 14"));
    let page = class.teacher.get(&format!("/classes/{}/exams/paper/results", class.id)).text();
    assert!(
        page.contains("2 papers, from 14% to 64%") && page.contains("median is <b>39%"),
        "{page}"
    );
}
