use serde_json::{Value, json};

use crate::harness::{Client, Reply, TestApp};

#[test]
fn scratch_programs_are_each_persons_own_drafts() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let save = |number: u8, body| ada.put(&format!("/api/v1/scratch/{number}/draft"), body).status;
    assert_eq!(save(2, json!({"source": "\n# <b>Dice</b>\nprint(4)", "base": 0})), 204);
    assert_eq!(save(2, json!({"source": "", "base": 0})), 409);
    assert_eq!([0, 30, 31].map(|number| save(number, json!({"source": " \n"}))), [404, 204, 404]);

    assert_eq!(
        ada.get("/api/v1/scratch").json()["programs"],
        json!([{"number": 2, "title": "<b>Dice</b>"}])
    );
    let page = ada.get("/scratch").expect(200).text();
    assert!(page.contains("Dice") && !page.contains("<b>"), "{page}");
    assert!(ben.get("/api/v1/scratch/2/draft").json()["draft"].is_null());
}

fn run(person: &Client, source: &str, more: Value) -> Reply {
    let mut request = json!({"source": source, "clock": 1});
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    person.post("/api/v1/scratch/runs", request)
}

fn printed(person: &Client, source: &str) -> Value {
    run(person, source, json!({})).expect(200).json()["output"][0]["text"].clone()
}

#[test]
fn a_new_program_is_never_an_old_one() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let start = |in_use: &[u8]| ada.post("/api/v1/scratch", json!({"in_use": in_use}));
    let save = |number: u8, source: &str| {
        ada.put(&format!("/api/v1/scratch/{number}/draft"), json!({"source": source})).expect(204)
    };
    save(1, "");
    assert_eq!(
        [start(&[2]).json()["number"].clone(), start(&[2]).json()["number"].clone()],
        [3, 4]
    );
    (2..=30).for_each(|number| drop(save(number, "#")));
    assert_eq!(start(&[]).expect(201).json()["number"], 1);
    assert!(start(&[1]).expect(409).field("detail").contains("30 programs"));
}

#[test]
fn files_and_folders_outlast_a_run_and_a_restart_and_are_their_owners_alone() {
    let app = TestApp::start();
    let class = app.teacher().new_class("7B");
    let (ada, ben) = (class.student("Ada"), class.student("Ben"));
    let making = "import os, sqlite3\nos.makedirs('empty/inside')\nopen('høns.py', 'w').write('N = 7')\n\
        db = sqlite3.connect('a.db')\ndb.execute('create table t as select 42')\ndb.commit()\n1 / 0";
    run(&ada, making, json!({})).expect(200);
    run(&ada, "this is not Python", json!({})).expect(200);
    app.restart();
    let reading = "import os, sqlite3, høns\n\
        print(os.listdir('empty'), høns.N, *sqlite3.connect('a.db').execute('select * from t'))";
    assert_eq!(printed(&ada, reading), "['inside'] 7 (42,)\n");
    assert_eq!(printed(&ben, "import os; print(os.listdir())"), "[]\n");

    let files = ada.get("/api/v1/scratch/files").json()["files"].clone();
    let shown =
        Vec::from_iter(files.as_array().unwrap().iter().map(|it| json!([it["name"], it["text"]])));
    assert_eq!(json!(shown), json!([["a.db", null], ["empty/inside/", ""], ["høns.py", "N = 7"]]));
}

#[test]
fn a_run_that_asks_writes_once_and_stepping_writes_nothing() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let diary =
        "while True:\n    with open('diary', 'a') as file:\n        file.write('-' + input())";
    for (seed, inputs) in
        [(1, json!([])), (1, json!(["a"])), (1, json!(["a", "b"])), (2, json!([]))]
    {
        run(&ada, diary, json!({"seed": seed, "inputs": inputs})).expect(200);
    }
    run(&ada, diary, json!({"seed": 1, "inputs": ["a", "b", "c"]})).expect(409);
    run(&ada, diary, json!({"seed": 3, "inputs": ["stepped"], "trace": true})).expect(200);
    run(&ada, diary, json!({"seed": 2, "inputs": ["d"]})).expect(200);
    assert_eq!(printed(&ada, "print(open('diary').read())"), "-a-b-d\n");
}

#[test]
fn the_files_that_are_kept_count_towards_the_sandboxs_limit() {
    let app = TestApp::start();
    let ada = app.teacher().new_class("7B").student("Ada");
    let end = |name: &str| {
        let source = format!("with open('{name}', 'wb') as file: file.write(bytes(3 << 20))");
        run(&ada, &source, json!({})).expect(200).json()["end"]["kind"].clone()
    };
    assert_eq!([end("one"), end("two"), end("one")], ["finished", "failed", "finished"]);
}
