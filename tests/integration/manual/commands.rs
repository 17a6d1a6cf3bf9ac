//! Runs the manual's commands, as `docs/contributors/checks.md` describes.

use std::env;
use std::path::Path;

use super::{Block, Page, pages};
use crate::harness::{BINARY, Server, program, run};

/// Blocks of these kinds need a clone, root or Docker, so only their syntax is checked.
const NOT_RUN: [&str; 3] = ["sh clone", "sh root", "sh docker"];

#[test]
#[ignore = "needs bash, curl and jq"]
fn every_pages_commands_work_in_order() {
    let blocks_run: usize = pages().iter().map(follow).sum();
    assert!(blocks_run > 20, "only {blocks_run} blocks were run");
}

/// Returns how many blocks it ran.
fn follow(page: &Page) -> usize {
    let folder = tempfile::tempdir().unwrap();
    page.write_examples(folder.path());
    let programs = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{programs}:{}", env::var("PATH").unwrap());
    let (mut server, mut blocks_run) = (None::<Server>, 0);
    for Block { kind, text, .. } in page.blocks.iter().filter(|it| it.kind.starts_with("sh")) {
        let mut bash = program("bash".as_ref());
        bash.current_dir(&folder).env("PATH", &path).env("PEGBOARD_LISTEN", "127.0.0.1:0");
        bash.envs(server.as_ref().map(|it| ("PEGBOARD", &it.url))).args(["-euo", "pipefail"]);
        if kind == "sh server" {
            server = Some(Server::from(bash.args(["-c", &format!("exec {text}")])));
            continue;
        }
        if NOT_RUN.contains(&kind.as_str()) {
            bash.arg("-n");
        } else {
            assert_eq!(kind, "sh", "in {}", page.path.display());
            blocks_run += 1;
        }
        let outcome = run(bash.args(["-c", text]), "");
        assert_eq!(outcome.status, Some(0), "{}:\n{text}\n{outcome:?}", page.path.display());
    }
    blocks_run
}
