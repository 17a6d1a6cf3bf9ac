//! SQL exercises.

use serde_json::json;

use super::Room;

const PETS: &str = "CREATE TABLE pets (name TEXT UNIQUE, age INTEGER);
    INSERT INTO pets VALUES ('Bo', 7), ('Al', 7), ('Cy', 2), ('Di; Jr', 9), ('Ed', NULL);";
const KEYS: &str = "language = 'sql'\n[[groups]]\nname = 'Given'\nhidden = false\ncases = ['']\n\
    [[groups]]\nname = 'Other'\ncases = [\"INSERT INTO pets VALUES ('Secret', 5)\"]";

fn room_with(reference: &str) -> Room {
    let room = Room::new();
    room.set("q", KEYS, &[("given.sql", PETS), ("reference.sql", reference)]);
    room
}

#[test]
fn order_counts_only_where_the_reference_asks_for_one_and_never_among_ties() {
    let room = room_with(
        "SELECT name FROM (SELECT * FROM pets ORDER BY name) WHERE age > 4 -- ORDER BY age",
    );
    room.ada.gets(
        "q",
        "select\u{a0}NAME as who from pets where age >= 5 order by 1 desc;",
        "passed",
        "",
    );
    let room = room_with("SELECT name FROM pets WHERE age > 4 ORDER BY age DESC; -- Oldest first.");
    for ties in ["name", "name DESC"] {
        room.ada.gets(
            "q",
            &format!("SELECT name FROM pets WHERE age > 4 ORDER BY -age, {ties}"),
            "passed",
            "",
        );
    }
    room.ada.gets(
        "q",
        "SELECT name FROM pets WHERE age > 4 ORDER BY age",
        "wrong_answer",
        "another order",
    );
}

#[test]
fn a_wrong_result_is_shown_beside_the_right_one_but_a_hidden_case_is_not() {
    let room = room_with("SELECT name, age FROM pets WHERE age > 4");
    let report = room.ada.report("q", "SELECT name, age FROM pets WHERE age > 1");
    let yours = &report["counterexample"]["picture"]["data"]["yours"];
    assert_eq!((&yours["marked"], &yours["rows"][2]), (&json!([2]), &json!(["Cy", "2"])));
    let report = room.ada.report("q", "SELECT name, age FROM pets WHERE age > 6");
    assert_eq!(report["score"], 0.5);
    assert!(!report.to_string().contains("Secret"), "{report}");
    room.ada.gets(
        "q",
        "SELECT age, name FROM pets WHERE age > 4",
        "wrong_answer",
        "columns are in another order",
    );
    room.ada.gets(
        "q",
        "DELETE FROM pets WHERE age IS NULL OR age < 5; SELECT * FROM pets",
        "wrong_answer",
        "should stay",
    );
}

#[test]
fn an_error_in_a_hidden_case_never_quotes_its_data() {
    let room = room_with("SELECT name FROM pets");
    let sql = "SELECT name FROM pets WHERE age IS NOT 5 OR json_extract('{}', ' has no column named ' || name)";
    let report = room.ada.report("q", sql);
    assert!(
        report["verdict"] == "runtime_error" && !report.to_string().contains("Secret"),
        "{report}"
    );

    let hidden =
        "language = 'sql'\n[[groups]]\nname = 'Other'\ncases = ['DELETE FROM pets WHERE age = 2']";
    room.set("q", hidden, &[("given.sql", PETS), ("reference.sql", "SELECT name FROM pets")]);
    room.ada.gets("q", "SELECT nmae FROM pets", "syntax_error", "Did you mean `name`?");
}

#[test]
fn a_change_is_judged_by_the_tables_afterwards() {
    let room = room_with("UPDATE pets SET age = age + 1 WHERE age < 6");
    room.ada.gets(
        "q",
        "BEGIN; UPDATE pets SET age = 1.0 + age WHERE NOT age >= 6; COMMIT; SELECT 1",
        "passed",
        "",
    );
    room.ada.gets("q", "BEGIN; UPDATE pets SET age = age + 1 WHERE age < 6", "passed", "");
    room.ada.gets("q", "UPDATE pets SET age = age + 1", "wrong_answer", "the table `pets` differs");
}

#[test]
fn errors_are_in_plain_words_and_a_run_starts_from_the_given_tables() {
    let room = room_with("SELECT name FROM pets");
    for (sql, verdict, words) in [
        ("SELECT nmae FROM pets", "syntax_error", "Did you mean `name`?"),
        ("SELECT name FROM pet", "syntax_error", "Did you mean `pets`?"),
        ("SELECT name FROM pets WHERE name = Bo", "syntax_error", "put it in quotes"),
        ("SELECT name FROM pets WHERE name = ‘Bo’", "syntax_error", "curly quotes"),
        ("SELECT name FROM pets WHERE name = 'Bo", "syntax_error", "never closed"),
        ("SELECT name, FROM pets", "syntax_error", "at `FROM`"),
        ("INSERT INTO pets VALUES ('Bo', 1)", "runtime_error", "the same `pets.name`"),
        ("ATTACH 'x' AS x", "runtime_error", "cannot be used"),
        (
            "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT MAX(i) FROM n",
            "too_slow",
            "does not finish",
        ),
        ("", "wrong_answer", "no result"),
    ] {
        room.ada.gets("q", sql, verdict, words);
    }
    assert_eq!(room.ada.variant("q")["tables"][0]["rows"][4], json!(["Ed", null]));
    for _ in 0..2 {
        let request = json!({"language": "sql", "source": "DELETE FROM pets WHERE age > 2; SELECT changes()"});
        let tables =
            room.ada.post("/api/v1/exercises/q/runs", request).expect(200).json()["tables"].clone();
        assert_eq!((&tables[0]["rows"], &tables[1]["name"]), (&json!([["3"]]), &json!("pets")));
    }
}

#[test]
fn every_case_starts_from_the_given_tables_with_their_keys_however_many_rows_they_have() {
    let rows: String = (1..=900).map(|id| format!("INSERT INTO a VALUES ({id});\n")).collect();
    let given = format!(
        "PRAGMA foreign_keys = ON; BEGIN; CREATE TABLE a (id INTEGER PRIMARY KEY); CREATE TABLE b (id REFERENCES a);\n{rows}"
    );
    let cases = Vec::from_iter((1..=20).map(|id| format!("DELETE FROM a WHERE id = {id}")));
    let (room, keys) =
        (Room::new(), format!("language = 'sql'\n[[groups]]\nname = 'All'\ncases = {cases:?}"));
    room.set("q", &keys, &[("given.sql", &given), ("reference.sql", "SELECT COUNT(*) FROM a")]);
    room.ada.gets("q", "SELECT 899", "passed", "");
    room.ada.gets("q", "INSERT INTO b VALUES (901)", "runtime_error", "is not there");
}

#[test]
fn a_new_table_needs_what_the_reference_declares_in_any_words() {
    let table = |columns: &str| format!("CREATE TABLE visit ({columns})");
    let room = room_with(&table(
        "id INTEGER PRIMARY KEY, pet TEXT NOT NULL REFERENCES pets (name), day DATE",
    ));
    for (columns, verdict, words) in [
        (
            "ID int, Pet varchar(20) not null, Day text, primary key (id), foreign key (pet) references Pets (name)",
            "passed",
            "",
        ),
        ("id, pet, day", "wrong_answer", "`id` of `visit` needs a type"),
        ("id TEXT PRIMARY KEY, pet TEXT, day DATE", "wrong_answer", "needs a type"),
        ("id INT, pet TEXT, day DATE", "wrong_answer", "PRIMARY KEY"),
        ("id INT PRIMARY KEY, pet TEXT, day DATE", "wrong_answer", "NOT NULL"),
        (
            "id INT PRIMARY KEY, pet TEXT NOT NULL, day DATE",
            "wrong_answer",
            "refer to the table `pets`",
        ),
    ] {
        room.ada.gets("q", &table(columns), verdict, words);
    }
}

#[test]
fn a_new_column_needs_the_references_default_and_uniqueness_and_a_check_needs_a_teacher() {
    let table = |columns: &str| format!("CREATE TABLE vet ({columns})");
    let room = room_with(&table("name TEXT UNIQUE DEFAULT 'None', fee REAL DEFAULT 0"));
    for (columns, verdict, words) in [
        ("name TEXT DEFAULT \"None\", fee REAL DEFAULT (0.0), UNIQUE (NAME)", "passed", ""),
        ("name TEXT DEFAULT 'None', fee REAL DEFAULT 0", "wrong_answer", "UNIQUE"),
        ("name TEXT UNIQUE DEFAULT 'None', fee REAL DEFAULT 1", "wrong_answer", "DEFAULT"),
        ("name TEXT UNIQUE, fee REAL DEFAULT 0", "wrong_answer", "DEFAULT"),
    ] {
        room.ada.gets("q", &table(columns), verdict, words);
    }
    let files = [("given.sql", PETS), ("reference.sql", &table("fee REAL CHECK (fee > 0)"))];
    assert!(room.problems(KEYS, &files).contains("has a CHECK"));
    let by_hand = format!("rubric = [{{ name = 'Checks the fee', points = 1 }}]\n{KEYS}");
    assert_eq!(room.problems(&by_hand, &files), "[]");
}
