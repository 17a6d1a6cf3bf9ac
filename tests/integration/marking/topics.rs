//! A class's topics, and setting work for those who need it.

use serde_json::json;

use crate::classroom::each;
use crate::harness::{RIGHT, WRONG};
use crate::questions::{Room, files};

const ONE: [(&str, &str); 1] = [("reference.py", "print(1)")];

#[test]
fn topics_come_weakest_first_with_the_mean_of_what_was_tried() {
    let room = Room::new();
    room.set("both", "kind = 'short'\npoints = 2\ntopics = ['loops', 'A & B', 'Loops']", &ONE);
    room.set("loop", "kind = 'short'\ntopics = [' Loops ']", &ONE);
    room.set("untried", "kind = 'short'\ntopics = ['loops', 'files']", &ONE);
    room.class.teacher.write(
        Some(&room.unit),
        "next",
        files("kind = 'short'\ntopics = ['loops']", &ONE),
    );
    let ben = room.class.student("Ben");
    for (student, slug, answer) in
        [(&room.ada, "both", "1"), (&room.ada, "loop", "2"), (&ben, "loop", "2")]
    {
        room.hand_in(student, slug, answer);
    }
    let topics = room.class.read("/topics")["topics"].take();
    assert_eq!(each(&topics, "name"), ["Loops", "A & B"]);
    assert_eq!(
        [&topics[0]["score"], &topics[0]["students"][&room.ada.id], &topics[1]["score"]],
        [1.0 / 3.0, 0.5, 1.0]
    );
    assert_eq!(ben.get("/api/v1/me/topics").json()["topics"][0]["students"], json!({&ben.id: 0.0}));
    assert!(ben.page("/").contains("Your topics"));

    let page = |query: &str| {
        room.class
            .teacher
            .get(&format!("/classes/{}/topics{query}", room.class.id))
            .expect(200)
            .text()
    };
    assert!(
        page("").contains("?topic=A%20%26%20B") && !page("?projector&topic=loops").contains("Ada")
    );
    let loops = page("?topic=loops");
    assert!(
        loops.contains("Shared mistakes")
            && loops.contains("id=\"next-next\"")
            && !loops.contains("id=\"next-loop\"")
    );
    assert!(
        room.marks()
            .contains("<th scope=\"row\">Class mean</th>\n    <td>2 of 2</td><td>0%</td><td></td>")
    );

    let exam = room.class.teacher.new_class("8C");
    exam.set_exam(json!({"minutes": 5})).expect(200);
    assert!(!page("?topic=loops").contains("id=\"next-next\""));
}

#[test]
fn work_that_is_set_for_some_is_theirs_alone_and_has_no_old_dates() {
    let room = Room::new();
    let (ada, ben) = (&room.ada, &room.class.student("Ben"));
    let choose = |ids: &[&String]| {
        room.class
            .teacher
            .put(&room.class.route("/exercises/which-disk/students"), json!({"students": ids}))
    };
    room.set_dates("which-disk", json!({"due_at": "2020-01-01", "closes_at": "2020-01-02"}));
    choose(&[&room.app.teacher().new_class("8C").student("Cy").id]).expect(404);
    choose(&[&ada.id]).expect(204);
    assert!(ada.page("/").contains("Picked for you") && !ben.page("/").contains("which-disk"));
    assert!(
        room.export("").contains("Ada,,counted,,0,100\r\nBen,not set,counted,,0,0"),
        "{}",
        room.export("")
    );
    ben.answer("which-disk", RIGHT).expect(404);
    assert_eq!(ada.answer("which-disk", RIGHT).expect(201).json()["late"], false);
    room.set_dates("which-disk", json!({"due_at": "2019-01-01"}));
    assert_eq!((room.mark(ada), &room.cell("which-disk")["late"]), ("100".into(), &json!(false)));

    choose(&[&ben.id]).expect(204);
    ada.answer("which-disk", WRONG).expect(404);
    assert_eq!(room.mark(ada), "100");
    room.set_dates(
        "which-disk",
        json!({"set": true, "opens_at": "2100-01-01", "due_at": null, "closes_at": null}),
    );
    ben.answer("which-disk", WRONG).expect(201);
    room.set_dates("which-disk", json!({"opens_at": null}));
    choose(&[&ben.id]).expect(409);
    room.set_dates("which-disk", json!({"set": false}));
    ben.answer("which-disk", RIGHT).expect(404);
}
