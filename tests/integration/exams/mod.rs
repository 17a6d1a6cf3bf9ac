//! Timed exams: setting one, sitting it, its end, its marks, and the worst day.

mod ending;
mod marks;
mod setting;
mod sitting;
mod worst_day;

use serde_json::{Value, json};

use crate::classroom::each;
use crate::harness::{Class, Client, DOUBLES, Reply, Student, TestApp, eventually};

pub const UNIT: &str = "paper";
pub const QUESTIONS: [&str; 5] = ["double", "count", "pick", "why", "order"];
/// Right for the examples, and wrong for the hidden case.
pub const HALF_RIGHT: &str = "def double(n):\n    return n * 2 if n < 100 else 0\n";
/// Words that only the paper has, and words that only a result has.
pub const TASK: &str = "Quokka";
pub const SECRETS: [&str; 4] = ["73921", "147842", "Wombat", "Large numbers"];

const DOUBLE: &str = "function = 'double'\npoints = 4\nhints = ['Wombat hint']\n\
    [[groups]]\nname = 'Examples'\nhidden = false\ncases = [[1], [5]]\n\
    [[groups]]\nname = 'Large numbers'\nhidden = true\ncases = [[73921]]";
const COUNT: &str = "total = {{n}}\nfor step in range(3):\n    total += step\nprint(total)\n";
const PICK: &str = "kind = 'choice'\npoints = 1\noptions = [{ text = 'yes', right = true }, { text = 'no', hint = 'Wombat option' }]";
const ORDER: &str =
    "language = 'parsons'\nkind = 'program'\npoints = 2\n[[groups]]\nname = 'It'\ncases = [[]]";

/// The files of one of the paper's questions, with a change to one of them.
pub fn question(slug: &str, change: Option<[&str; 3]>) -> Value {
    let (keys, others) = match slug {
        "double" => {
            (DOUBLE, vec![("starter.py", "def double(n):\n    pass\n"), ("reference.py", DOUBLES)])
        }
        "count" => (
            "kind = 'predict'\npoints = 2\nvalues = { n = 'randint(1000, 99999999)' }",
            vec![("reference.py", COUNT)],
        ),
        "pick" => (PICK, vec![]),
        "why" => ("kind = 'written'\nrubric = [{ name = 'Reason', points = 3 }]", vec![]),
        _ => (ORDER, vec![("reference.py", "x = 2\nprint(x * 3)\n")]),
    };
    let manifest = format!("format = 1\ntitle = '{TASK} {slug}'\nstars = 1\n{keys}");
    let files =
        [("exercise.toml", &*manifest), ("statement.md", "Quokka task.")].into_iter().chain(others);
    let changed = |(name, text): (&str, &str)| match change {
        Some([file, from, to]) if file == name => (name.to_owned(), json!(text.replace(from, to))),
        _ => (name.to_owned(), json!(text)),
    };
    files.map(changed).collect()
}

/// Publishes the paper, which is worth 12 points.
pub fn write_paper(teacher: &Client) {
    teacher.new_unit("Paper");
    for slug in QUESTIONS {
        teacher.write(Some(UNIT), slug, question(slug, None));
    }
}

/// A class whose exam of 40 minutes is open.
pub struct Hall {
    pub app: TestApp,
    pub class: Class,
    pub ada: Student,
    pub ben: Student,
}

impl Hall {
    pub fn new() -> Self {
        let app = TestApp::start();
        let class = app.teacher().new_class("7B");
        write_paper(&class.teacher);
        class
            .set_exam(json!({"minutes": 40, "opens_at": "2020-01-01", "closes_at": "2100-01-01"}))
            .expect(200);
        Self { ada: class.student("Ada"), ben: class.student("Ben"), app, class }
    }

    /// Moves every time of the exam back, as if these minutes had gone by.
    fn pass(&self, minutes: i64) {
        let shift = |columns: &[&str]| {
            Vec::from_iter(columns.iter().map(|it| format!("{it} = {it} - {}", minutes * 60_000)))
                .join(", ")
        };
        self.app.sql(&format!(
            "UPDATE drafts SET {}; UPDATE attempts SET {}; UPDATE sittings SET {}",
            shift(&["saved_at"]),
            shift(&["created_at"]),
            shift(&["started_at", "ends_at", "seen_at"]),
        ));
    }

    /// Waits until every sitting that has ended is handed in and marked.
    pub fn settle(&self) {
        let left = format!(
            "SELECT (SELECT COUNT(*) FROM sittings WHERE handed_in_at IS NULL AND ends_at <= {})
                + (SELECT COUNT(*) FROM attempts WHERE status = 'queued')",
            jiff::Timestamp::now().as_millisecond()
        );
        eventually("the papers are marked", || self.app.count(&left) == 0);
    }

    fn adjust(&self, student: &Student, change: Value) -> Reply {
        self.class.teacher.patch(&student.route("/units/paper/sitting"), change)
    }

    fn correct(&self, slug: &str, change: [&str; 3]) {
        self.class.teacher.write(None, slug, question(slug, Some(change)));
    }

    /// The student's sitting, as the teacher sees it.
    fn seen(&self, student: &Student) -> Value {
        let exam = self.class.read("/units/paper/exam");
        exam["sittings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["student_id"] == *student.id)
            .unwrap()
            .clone()
    }

    fn events(&self, student: &Student) -> Vec<String> {
        each(&self.seen(student)["events"], "kind")
    }

    /// The student's cells of the paper in the marks' CSV, and then their total and what it is out of.
    fn marks(&self, student: &Student) -> String {
        self.settle();
        let file =
            self.class.teacher.get(&self.class.route("/grades.csv?unit=paper")).expect(200).text();
        let row = file.lines().find(|line| line.starts_with(&student.name)).unwrap();
        let cells = Vec::from_iter(row.split(','));
        // Between them stand the rule for late work and the notes, of which these tests have at most one.
        [&cells[1..cells.len() - 4], &cells[cells.len() - 2..]].concat().join(",")
    }

    /// The sources of the attempts that count, in order.
    fn handed_in(&self, student: &Student, slug: &str) -> Vec<String> {
        self.settle();
        let mut attempts = self
            .class
            .teacher
            .get(&student.route(&format!("/exercises/{slug}")))
            .expect(200)
            .json()["attempts"]
            .take();
        attempts.as_array_mut().unwrap().retain(|it| it["counts"] == true);
        each(&attempts, "source").into_iter().rev().collect()
    }
}

impl Class {
    pub fn set_exam(&self, exam: Value) -> Reply {
        self.teacher.put(&self.route("/units/paper/exam"), exam)
    }

    pub fn release(&self) {
        self.teacher.send("POST", &self.route("/units/paper/release"), &[], "").expect(200);
    }
}

impl Client {
    pub fn start_exam(&self) -> Reply {
        self.send("POST", "/api/v1/units/paper/sitting", &[], "")
    }

    fn sitting(&self) -> Value {
        self.get("/api/v1/units/paper/sitting").expect(200).json()
    }

    pub fn finish_exam(&self) {
        self.send("POST", "/api/v1/units/paper/sitting/finish", &[], "").expect(200);
    }

    #[track_caller]
    pub fn write_answer(&self, slug: &str, source: &str) {
        self.put(&format!("/api/v1/exercises/{slug}/draft"), json!({"source": source})).expect(204);
    }

    fn program(&self) -> String {
        self.get("/api/v1/exercises/count/variant").expect(200).field("program")
    }

    /// What their own `count` prints.
    fn right_count(&self) -> String {
        (self.program().split_whitespace().nth(2).unwrap().parse::<i64>().unwrap() + 3).to_string()
    }

    fn try_examples(&self, slug: &str, source: &str) -> Reply {
        self.post(&format!("/api/v1/exercises/{slug}/examples"), json!({"source": source}))
    }

    fn exam_page(&self) -> String {
        self.in_browser().get("/exams/paper").expect(200).text()
    }
}

/// How long a sitting is, in seconds.
fn length(sitting: &Value) -> i64 {
    let [start, end] = ["started_at", "ends_at"]
        .map(|it| sitting[it].as_str().unwrap().parse::<jiff::Timestamp>().unwrap());
    end.duration_since(start).as_secs()
}

fn in_minutes(minutes: i64) -> String {
    (jiff::Timestamp::now() + jiff::SignedDuration::from_mins(minutes)).to_string()
}
