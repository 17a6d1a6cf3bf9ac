//! The people and things that the routes are tried on.

use serde_json::json;

use crate::authoring::files;
use crate::exams::{UNIT, write_paper};
use crate::harness::{Class, Client, PASSWORD, Reply, Student, TestApp, WRONG, eventually};
use crate::integrations::platform::Platform;
use crate::integrations::provider::Provider;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Person {
    Nobody,
    Student,
    Classmate,
    Teacher,
    AnotherTeacher,
    /// Does not teach the class either.
    Administrator,
}

impl Person {
    pub const ALL: [Self; 6] = [
        Self::Nobody,
        Self::Student,
        Self::Classmate,
        Self::Teacher,
        Self::AnotherTeacher,
        Self::Administrator,
    ];
}

pub struct School {
    app: TestApp,
    /// The administrator, the class's teacher and another teacher.
    teachers: [Client; 3],
    class: Class,
    students: [Student; 2],
}

impl School {
    pub fn new() -> Self {
        let app = TestApp::with(&["--exercises", "server/demo"]);
        let teachers = [(); 3].map(|()| app.teacher());
        let class = teachers[1].new_class("7B");
        Self { students: ["Ada", "Ben"].map(|name| class.student(name)), app, teachers, class }
    }

    /// Undoes whatever the last route did to the people and their class.
    pub fn set_scene(&mut self) {
        for (number, teacher) in (1..).zip(&mut self.teachers) {
            if teacher.get("/api/v1/me").status != 200 {
                let made = self
                    .app
                    .command(&["token", "create", &format!("teacher{number}@school.example")], "");
                *teacher = teacher.with_token(made.expect(0).stdout.trim());
            }
        }
        self.class = self.teachers[1].new_class("7B");
        self.students = ["Ada", "Ben"].map(|name| self.class.student(name));
    }

    pub fn ask(&self, person: Person, method: &str, path: &str, body: &str) -> Reply {
        let client = match person {
            Person::Nobody => &self.app.nobody(),
            Person::Student => &self.students[0],
            Person::Classmate => &self.students[1],
            Person::Administrator => &self.teachers[0],
            Person::Teacher => &self.teachers[1],
            Person::AnotherTeacher => &self.teachers[2],
        };
        if path.starts_with("/api/") {
            client.send(method, path, &[("content-type", "application/json")], body)
        } else {
            client.in_browser().send(
                method,
                path,
                &[("content-type", "application/x-www-form-urlencoded")],
                body,
            )
        }
    }

    /// Replaces each placeholder of a path or a body with something real.
    pub fn fill(&self, text: &str) -> String {
        let [admin, teacher, another] = &self.teachers;
        let (class, ada) = (&self.class, &self.students[0]);
        let invite = || admin.post("/api/v1/invites", json!({})).expect(201).field("url");
        let makers: [(&str, &dyn Fn() -> String); _] = [
            ("/pictures/{hash}/{name}", &|| {
                let page = self.app.nobody().get("/lessons/positions").text();
                page.split('"').find(|text| text.starts_with("/pictures/")).unwrap().to_owned()
            }),
            ("revisions/{id}", &|| {
                format!(
                    "revisions/{}",
                    ada.submit("which-disk", WRONG)["revision"].as_str().unwrap()
                )
            }),
            ("{group}", &|| {
                let report = ada.submit("which-disk", WRONG)["report"].clone();
                let group = report["mistake"]["name"].as_str().unwrap().to_owned();
                let path =
                    format!("/api/v1/classes/{}/exercises/which-disk/hints/{group}", class.id);
                teacher.put(&path, json!({"text": "Look"})).expect(200);
                group
            }),
            ("{the-teacher}", &|| teacher.get("/api/v1/me").field("id")),
            ("{another-teacher}", &|| another.get("/api/v1/me").field("id")),
            ("{class}", &|| class.id.clone()),
            ("{unit}", &|| {
                if text.contains("exam") || text.contains("sitting") || text.contains("release") {
                    self.sat_exam()
                } else {
                    "hanoi".into()
                }
            }),
            ("/api/v1/lessons/{slug}/cells/{cell}/draft", &|| self.app.cell_draft()),
            ("history/{id}", &|| "history/one".into()),
            ("{slug}/regrade", &|| self.previewed_regrade(text.ends_with("apply"))),
            ("classes/{id}", &|| format!("classes/{}", class.id)),
            ("students/{id}", &|| format!("students/{}", ada.id)),
            ("attempts/{id}", &|| {
                format!("attempts/{}", ada.submit("which-disk", WRONG)["id"].as_str().unwrap())
            }),
            ("{attempt_id}", &|| ada.submit("which-disk", WRONG)["id"].as_str().unwrap().into()),
            ("{accepted_id}", &|| "1".into()),
            ("tokens/{id}", &|| {
                format!(
                    "tokens/{}",
                    teacher.post("/api/v1/tokens", json!({"label": "x"})).field("id")
                )
            }),
            ("teachers/{id}", &|| {
                format!("teachers/{}", self.app.teacher().get("/api/v1/me").field("id"))
            }),
            ("invites/{id}", &|| {
                invite();
                format!(
                    "invites/{}",
                    self.app.database.value::<String>("SELECT MAX(id) FROM invites")
                )
            }),
            ("{invite_id}", &|| {
                let path = format!("/api/v1/classes/{}/teachers", class.id);
                teacher.post(&path, json!({"email": "new@school.example"})).expect(200);
                teacher.get(&path).json()["invites"][0]["id"].as_str().unwrap().to_owned()
            }),
            ("{token}", &|| invite().rsplit('/').next().unwrap().to_owned()),
            ("{teacher_id}", &|| self.co_teacher()),
            ("{comment_id}", &|| {
                let path = format!("/api/v1/students/{}/exercises/which-disk/comments", ada.id);
                teacher.post(&path, json!({"text": "Good start"})).expect(201).field("id")
            }),
            ("/help/{*name}", &|| "/help/students".into()),
            ("/assets/{version}/{*name}", &|| {
                let page = self.app.nobody().get("/sign-in").text();
                page.split('"').find(|text| text.ends_with("site.css")).unwrap().to_owned()
            }),
            ("lessons/{slug}", &|| {
                let home = self.app.nobody().get("/").text();
                home.split(['"', '#']).find(|text| text.starts_with("/lessons/")).unwrap()[1..]
                    .to_owned()
            }),
            ("{slug}", &|| "which-disk".into()),
            ("{number}", &|| "1".into()),
            ("{student}", &|| ada.id.clone()),
            ("{puzzle}", &|| "tower".into()),
            ("{code}", &|| class.code.clone()),
            ("{secret}", &|| ada.secret.clone()),
            ("{password}", &|| PASSWORD.into()),
        ];
        let filled = |text: String, (mark, make): (&str, &dyn Fn() -> String)| {
            if text.contains(mark) { text.replace(mark, &make()) } else { text }
        };
        makers.into_iter().fold(self.with_integrations(text), filled)
    }

    /// Fills in the ids that routes of the integrations need. No route here calls the provider or the platform.
    fn with_integrations(&self, text: &str) -> String {
        let (class, ada) = (&self.class.id, &self.students[0].id);
        let latest =
            |table| self.app.database.value::<String>(&format!("SELECT MAX(id) FROM {table}"));
        let platform = || {
            self.app.sql("DELETE FROM registrations");
            Platform::registered(&self.app, &self.teachers[0]);
            latest("registrations")
        };
        if ["oidc/start/", "providers/"].iter().any(|route| text.contains(route)) {
            return text.replace("{id}", &Provider::registered(&self.teachers[0]).id);
        } else if ["platforms/", "integrations/"].iter().any(|route| text.contains(route)) {
            return text.replace("{id}", &platform());
        } else if ["/course", "identit"].iter().any(|route| text.contains(route)) {
            let (platform, teacher) = (platform(), self.teachers[1].get("/api/v1/me").field("id"));
            self.app.sql(&format!(
                "INSERT INTO identities (id, registration_id, subject, teacher_id) VALUES
                    ('ito', '{platform}', 'ito', '{teacher}'), ('ada', '{platform}', 'ada', NULL),
                    ('kim', '{platform}', 'kim', NULL);
                 INSERT INTO student_identities VALUES ('{ada}', '{platform}', 'ada', 'course', 0);
                 INSERT INTO join_requests VALUES ('{class}', 'kim', 0);
                 INSERT INTO lti_courses (class_id, registration_id, deployment_id, context_id, title)
                    VALUES ('{class}', '{platform}', '1', '7b', '7B');
                 INSERT INTO lti_links (id, class_id, item) VALUES ('link', '{class}', 'peg-of')"
            ));
        }
        let names = [
            ("enrolments/{id}", format!("enrolments/{ada}")),
            ("identities/{id}", "identities/ito".into()),
            ("identities/{identity_id}", "identities/ada".into()),
            ("{identity_id}", "kim".into()),
            ("{link_id}", "link".into()),
        ];
        names.iter().fold(text.to_owned(), |text, (mark, name)| text.replace(mark, name))
    }

    /// Fills in the ids that routes of authoring need. It first publishes whatever the last one deleted.
    pub fn with_own_content(&self, texts: [&str; 2]) -> [String; 2] {
        let [admin, teacher, _] = &self.teachers;
        if teacher.get("/library/units/own").status == 404 {
            teacher.new_unit("Own");
        }
        teacher
            .post("/api/v1/units/own/authors", json!({"email": "teacher1@school.example"}))
            .expect(204);
        let mut names = vec![("{teacher_id}".to_owned(), admin.get("/api/v1/me").field("id"))];
        let own = [
            ("exercises", "own", files(&[])),
            ("lessons", "lessons/own", json!({"own.md": "# Own"})),
        ];
        for (sort, item, files) in own {
            let path = format!("/api/v1/{sort}/own/publications");
            if teacher.get(&path).status == 404 {
                teacher.write(Some("own"), item, files);
            }
            let revision = teacher.get(&path).json()["publications"][0]["revision"].clone();
            names.push((format!("{{revision of {sort}}}"), revision.as_str().unwrap().into()));
        }
        texts.map(|text| {
            let text = text.replace("{slug}", "own").replace("{unit}", "own");
            names.iter().fold(text, |text, (mark, name)| text.replace(mark, name))
        })
    }

    fn sat_exam(&self) -> String {
        if self.class.teacher.get("/library/units/paper").status == 404 {
            write_paper(&self.class.teacher);
        }
        self.class.set_exam(json!({"minutes": 40, "opens_at": "2020-01-01"})).expect(200);
        for student in &self.students {
            student.start_exam().expect(200);
            student.finish_exam();
        }
        UNIT.into()
    }

    fn co_teacher(&self) -> String {
        let id = self.app.teacher().get("/api/v1/me").field("id");
        self.app.sql(&format!("INSERT INTO class_teachers VALUES ('{}', '{id}')", self.class.id));
        id
    }

    fn previewed_regrade(&self, wait: bool) -> String {
        let path = format!("/api/v1/classes/{}/exercises/which-disk/regrade", self.class.id);
        self.teachers[1].post(&path, json!({}));
        eventually("the regrade is ready", || {
            !wait || self.teachers[1].get(&path).json()["status"] == "ready"
        });
        "which-disk/regrade".into()
    }
}
