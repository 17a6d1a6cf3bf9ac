//! Releases are also built on Windows, where one name that it refuses stops the whole checkout.

use std::collections::HashSet;
use std::fs;

use walkdir::WalkDir;

/// Every file and folder that `.gitignore` does not name. Git itself is not asked, because a
/// source archive comes without it.
fn paths() -> Vec<String> {
    let ignored = fs::read_to_string(".gitignore").unwrap();
    let is_ignored = |path: &str| {
        let name = path.rsplit('/').next().unwrap();
        name == ".git" || ignored.lines().any(|line| line == name || line == &path[1..])
    };
    let path_of = |entry: &walkdir::DirEntry| {
        entry.path().to_str().unwrap().replace(std::path::MAIN_SEPARATOR, "/")
    };
    let entries = WalkDir::new(".").min_depth(1).into_iter();
    let kept = entries.filter_entry(|entry| !is_ignored(&path_of(entry)));
    kept.map(|entry| path_of(&entry.unwrap())[2..].to_owned()).collect()
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap().trim_end().to_uppercase();
    match stem.strip_prefix("COM").or(stem.strip_prefix("LPT")) {
        Some(number) => number.chars().count() == 1 && "0123456789¹²³".contains(number),
        None => ["CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL"].contains(&stem.as_str()),
    }
}

/// One line for each path whose last part Windows refuses.
fn refusals(paths: &[impl AsRef<str>]) -> Vec<String> {
    let mut seen = HashSet::new();
    let refusal = |path: &str| {
        let name = path.rsplit('/').next().unwrap();
        let reason = if is_device(name) {
            "has the name of a device"
        } else if name.contains(|c| c < ' ' || r#"<>:"\|?*"#.contains(c)) {
            "has a forbidden character"
        } else if name.ends_with(['.', ' ']) {
            "ends in a dot or a space"
        } else if !seen.insert(path.to_lowercase()) {
            "differs from another only in case"
        } else {
            return None;
        };
        Some(format!("{path} {reason}"))
    };
    paths.iter().map(AsRef::as_ref).filter_map(refusal).collect()
}

#[test]
fn windows_accepts_every_name_in_the_repository() {
    let paths = paths();
    assert!(paths.iter().any(|path| path == "tests/integration/file_names.rs"));
    let refusals = refusals(&paths);
    assert!(refusals.is_empty(), "rename these: {refusals:#?}");
}

#[test]
fn each_kind_of_name_that_windows_refuses_is_found() {
    let accepted = ["a/null.py", "console.ts", "com10", "common.rs", ".ci", "a b", "b/null.py"];
    assert_eq!(refusals(&accepted), [""; 0]);
    for path in [
        "a/nul.py",
        "AUX",
        "con.tar.gz",
        "prn .txt",
        "com1.rs",
        "Lpt²",
        "a:b",
        "why?",
        "a\\b",
        "a\tb",
        "end.",
        "end ",
    ] {
        assert_eq!(refusals(&[path]).len(), 1, "{path}");
    }
    assert_eq!(refusals(&["docs/API.md", "docs/api.md"]).len(), 1);
}
