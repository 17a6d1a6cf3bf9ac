use serde_json::json;

use super::{files, route, set};
use crate::harness::{DOUBLES, Database, TRIPLES, TestApp, eventually, pegboard, run};

#[test]
fn what_is_written_outlasts_a_restart_a_backup_and_a_copy() {
    let app = TestApp::start();
    let teacher = app.teacher();
    let class = teacher.new_class("7B");
    let ada = class.student("Ada");
    teacher.write(None, "doubling", files(&[]));
    set(&class, "doubling");
    let change =
        json!({"files": files(&[("reference.py", TRIPLES)]), "binary_files": {"a.png": "/wA="}});
    teacher.put(&route("doubling", "files"), change).expect(200);
    let written = teacher.working_copy("doubling");

    let (copy, backup) = (Database::sqlite(), Database::sqlite());
    let copy_it = || run(pegboard().args(["copy-database", &app.database.url, &copy.url]), "");
    assert!(copy_it().expect(2).stderr.contains("stop every server"));
    app.server().kill();
    copy_it().expect(0);
    run(pegboard().args(["backup", "--database", &copy.url]).arg(backup.file()), "").expect(0);
    app.restart();
    for app in [&app, &TestApp::on(backup.into(), &[])] {
        assert_eq!(teacher.at(app).working_copy("doubling"), written);
        assert_eq!(ada.at(app).submit("doubling", DOUBLES)["report"]["verdict"], "passed");
    }
}

#[test]
#[ignore = "needs PEGBOARD_TEST_POSTGRES"]
fn what_one_replica_publishes_the_other_serves() {
    let one = TestApp::on(Database::postgres().into(), &[]);
    let other = one.replica(&[]);
    let teacher = one.teacher();
    let class = teacher.new_class("7B");
    let ada = class.student("Ada").at(&other);
    let base = teacher.save("doubling", files(&[])).expect(200).field("hash");
    teacher.at(&other).publish("doubling").expect(200);
    eventually("the first has it", || teacher.get("/exercises/doubling").status == 200);
    set(&class, "doubling");
    assert_eq!(ada.submit("doubling", DOUBLES)["report"]["verdict"], "passed");

    teacher.write(
        None,
        "doubling",
        files(&[("reference.py", TRIPLES), ("statement.md", "Treble it.")]),
    );
    teacher
        .at(&other)
        .put(&route("doubling", "files"), json!({"files": {}, "base": base}))
        .expect(409);
    eventually("the other has it", || ada.get("/exercises/doubling").text().contains("Treble it."));
    assert_eq!(ada.submit("doubling", TRIPLES)["report"]["verdict"], "passed");
}
