use std::net::TcpListener;

use crate::harness::{Database, PASSWORD, Server, TestApp, pegboard, run};

#[track_caller]
fn refusal(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut command = pegboard();
    let outcome =
        run(command.current_dir(&folder).env("PEGBOARD_LISTEN", "127.0.0.1:0").args(arguments), "")
            .expect(2);
    assert!(
        outcome.stderr.starts_with("error: ") && outcome.stderr.lines().count() == 1,
        "{outcome:?}"
    );
    outcome.stderr
}

#[test]
fn with_no_command_it_serves_from_a_private_file_in_the_current_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = pegboard();
    let server = Server::from(
        command
            .current_dir(&folder)
            .env("PEGBOARD_LISTEN", "127.0.0.1:0")
            .env("PEGBOARD_GUESTS", "1"),
    );
    assert!(
        server.greeting.contains(&format!("open {}/setup/", server.url))
            && server.greeting.contains("add --lan")
    );
    let file = folder.path().join("pegboard.db").metadata().unwrap();
    assert!(file.is_file());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o077, 0);
}

#[test]
fn it_listens_on_loopback_unless_told_otherwise() {
    assert!(
        run(pegboard().args(["serve", "--help"]), "")
            .expect(0)
            .stdout
            .contains("[default: 127.0.0.1:8080]")
    );
}

#[test]
fn on_the_lan_links_carry_the_address_that_was_printed() {
    let app = TestApp::with(&["--lan"]);
    let greeting = app.server().greeting.clone();
    assert!(greeting.contains("listening on http://0.0.0.0:"));
    let printed =
        greeting.lines().find_map(|line| line.strip_prefix("Your class can reach it at "));
    assert_eq!(printed.is_none(), greeting.contains("on no network"));
    assert!(printed.is_none_or(|url| !url.contains("127.0.0.1") && !url.contains("0.0.0.0:")));
    let link = app.teacher().post("/api/v1/invites", serde_json::json!({})).field("url");
    assert!(link.starts_with(printed.unwrap_or(&app.url())), "{link}");
}

#[test]
fn a_busy_port_is_named() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = busy.local_addr().unwrap().to_string();
    assert!(
        refusal(&["serve", "--listen", &address])
            .contains(&format!("{address}: the port is already in use"))
    );
    assert!(refusal(&["serve", "--listen", "8080"]).contains("a host and a port"));
}

#[test]
fn a_database_that_cannot_be_used_is_named_with_the_reason() {
    let text = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&text, "These are somebody's notes.\n".repeat(40)).unwrap();
    let text_url = format!("sqlite:{}", text.path().display());
    for (url, says) in [
        ("sqlite:no/such/folder.db", "folder.db: No such file"),
        ("sqlite:.", "cannot open the database sqlite:"),
        (&text_url, "not a database"),
        ("pegboard.db", "sqlite:FILE"),
    ] {
        let said = refusal(&["serve", "--database", url]);
        assert!(said.contains(says), "{said}");
    }
    assert!(std::fs::read_to_string(&text).unwrap().starts_with("These are"));
    assert!(
        refusal(&["token", "create", "a@school.example"])
            .contains("there is no database at sqlite:")
    );
}

#[test]
fn a_postgres_that_hangs_up_is_named_without_its_password() {
    let postgres = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = postgres.local_addr().unwrap();
    std::thread::spawn(move || drop(postgres.accept()));
    let said =
        refusal(&["serve", "--database", &format!("postgres://me:hunter2@{address}/school")]);
    assert!(
        said.contains(&format!("postgres://{address}/school")) && !said.contains("hunter2"),
        "{said}"
    );
}

#[test]
fn a_database_file_may_have_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let name = "Année 7 #1 + 100%25.db";
    let _server = Server::start(&format!("sqlite:{}", folder.path().join(name).display()), &[]);
    assert!(folder.path().join(name).metadata().unwrap().len() > 0);
    assert!(
        folder.path().read_dir().unwrap().all(|file| file
            .unwrap()
            .file_name()
            .to_str()
            .unwrap()
            .starts_with(name))
    );
}

#[test]
fn a_database_from_a_newer_pegboard_is_refused() {
    let database = Database::new();
    drop(Server::start(&database.url, &[]));
    database.execute("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 2");
    assert!(
        refusal(&["serve", "--database", &database.url]).contains("a newer Pegboard has used it")
    );
}

#[test]
fn a_command_that_makes_a_new_database_says_where() {
    let folder = tempfile::tempdir().unwrap();
    let add = |email| {
        let arguments = ["teacher", "add", email, "--name", "Ms Ito", "--password-stdin"];
        run(pegboard().current_dir(&folder).args(arguments), PASSWORD).expect(0).stderr
    };
    let file = folder.path().canonicalize().unwrap().join("pegboard.db");
    assert!(
        add("a@school.example").contains(&format!("new database at sqlite:{}", file.display()))
    );
    assert!(!add("b@school.example").contains("new database"));

    let database = Database::new();
    let says_new = || Server::start(&database.url, &[]).greeting.contains("new database at");
    assert_eq!([says_new(), says_new()], [true, false]);
}

#[test]
fn in_a_container_links_carry_the_address_that_the_teacher_used() {
    let app = TestApp::with(&["--lan", "--in-container"]);
    assert!(!app.server().greeting.contains("can reach it at"));
    let link = app.teacher().post("/api/v1/invites", serde_json::json!({})).field("url");
    assert!(link.starts_with(&app.url()), "{link}");
}
