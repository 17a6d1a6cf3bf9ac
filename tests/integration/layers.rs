//! Imports point down: a top-level module uses only those that stand after it here.

use std::fs;
use std::path::{Path, PathBuf};

const CRATES: [(&str, &str); 3] = [
    ("server/src", "cli http school jobs store limits metrics score time"),
    (
        "grader/src",
        "fuzzing check derive presentation examples gaps curve run locate grader question sql \
         feedback grading exercise answer hanoi builtin submission blocks code report sentence fault testing",
    ),
    (
        "grader/sandbox/src",
        "engine instance stale_pages system host case outcome meter protocol job files terminal transcript \
         deadline error limits mark output value",
    ),
];

/// Each of these libraries is for one layer of the server alone.
const OWNERS: [(&str, &str); 4] =
    [("sqlx", "store"), ("askama", "http"), ("axum", "http"), ("tower_http", "http")];

/// Each Rust file under `folder`, without its comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code: Vec<_> = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
            found.push((path, code.join("\n")));
        }
    }
    found
}

/// The first name of each path that follows `prefix`, as in `crate::a::B` or `crate::{a, b::C}`.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let name = |path: &'a str| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(name).filter(|name| !name.is_empty()).collect()
}

/// What is wrong with a file, given its path inside the crate's source folder.
fn faults(order: &str, file: &Path, code: &str) -> Vec<String> {
    let order: Vec<_> = order.split_whitespace().collect();
    let parts: Vec<_> =
        file.iter().map(|part| part.to_str().unwrap().trim_end_matches(".rs")).collect();
    let Some(rank) = order.iter().position(|module| *module == parts[0]) else {
        let is_root = ["lib", "main"].contains(&parts[0]);
        return Vec::from_iter((!is_root).then(|| "has no place in the order of modules".into()));
    };
    let depth = parts.iter().filter(|part| **part != "mod").count();
    let mut through_super = names_after(&"super::".repeat(depth), code);
    through_super.retain(|name| order.contains(name));
    // A re-export of the crate's root would hide where an import leads, so it is refused too.
    let imports = names_after("crate::", code).into_iter().chain(through_super);
    let upward = imports.filter(|name| !order[rank..].contains(name));
    upward.map(|name| format!("imports `{name}`, which is not a module below it")).collect()
}

#[test]
fn no_import_points_upward() {
    let mut found = Vec::new();
    for (folder, order) in CRATES {
        for (path, code) in sources(Path::new(folder)) {
            let faults = faults(order, path.strip_prefix(folder).unwrap(), &code);
            found.extend(faults.iter().map(|fault| format!("{} {fault}", path.display())));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let count = |file: &str, code| faults("http school store", Path::new(file), code).len();
    assert_eq!(count("school/marks.rs", "use crate::{school::School, store}; use super::http;"), 0);
    for (file, code) in [
        ("store/marks.rs", "use crate::school::School;"),
        ("school/marks.rs", "use crate::{\n    store,\n    http::App,\n};"),
        ("school/marks.rs", "fn f() { crate::http::render() }"),
        ("school/marks.rs", "use super::super::http;"),
        ("school/mod.rs", "use super::http;"),
        ("store/marks.rs", "use crate::App;"),
        ("new.rs", ""),
    ] {
        assert_eq!(count(file, code), 1, "{file}: {code}");
    }
}

#[test]
fn only_the_store_knows_sql_and_the_school_knows_no_http() {
    for (path, code) in sources(Path::new("server/src")) {
        for (library, layer) in OWNERS {
            // `serve` hands the routers their sockets.
            let is_allowed = path.starts_with(Path::new("server/src").join(layer))
                || (library == "axum" && path.ends_with("cli/serve.rs"));
            assert!(
                is_allowed || !code.contains(&format!("{library}::")),
                "{} uses {library}",
                path.display()
            );
        }
    }
}
