//! Script exercises: the examples that `pegboard new` writes for a class and for files, and the
//! first of them again with more cases.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::baseline;
use crate::figures::alternate;
use crate::grading::{CLASS, ROUND};
use crate::harness::{Course, pegboard, run};
use crate::school::{School, cores, repeat_for, submit_to};

const MORE_CASES: u32 = 20;
const SCRIPT: &str = "a = Account({n})\na.deposit({n} * 3)\na.withdraw({n} + 7)\na.balance";

pub fn throughput() {
    let course = Course::new();
    for (slug, kind) in
        [("class", "class"), ("file", "file"), ("listed", "class"), ("generated", "class")]
    {
        run(pegboard().args(["new", slug, "--kind", kind, "--dir", course.flags()[1]]), "")
            .expect(0);
    }
    let more: Vec<_> = (0..MORE_CASES).map(|n| SCRIPT.replace("{n}", &n.to_string())).collect();
    let add_group = |slug: &str, cases: &str| {
        let group = format!("[[groups]]\nname = 'More'\n{cases}\n[[groups]]");
        course.edit(&format!("{slug}/exercise.toml"), "[[groups]]", &group);
    };
    add_group("listed", &format!("cases = {more:?}"));
    add_group("generated", "generate = 'more'");
    let generator = format!(
        "import random\ndef more(): return [f{SCRIPT:?} for n in random.sample(range(999), {MORE_CASES})]"
    );
    course.write("generated/cases.py", generator);

    let school = School::with_flags(CLASS, &course.flags());
    for (slug, same_as) in
        [("class", "class"), ("file", "file"), ("listed", "listed"), ("generated", "listed")]
    {
        compare(&school, slug, &course.path(same_as));
    }
}

/// The baseline runs the cases that are listed in `folder`.
fn compare(school: &School, slug: &str, folder: &Path) {
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
    let manifest: toml::Table = read("exercise.toml").parse().unwrap();
    let cases = manifest["groups"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|group| group["cases"].as_array().unwrap());
    let scripts: Vec<_> = cases.map(|case| case.as_str().unwrap().to_owned()).collect();
    let files = fs::read_dir(folder.join("files")).into_iter().flatten();
    let files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    let right = read("reference.py").replace("from given import read_rows", "");
    let whole = read("given.py") + &right;
    let shown = baseline::run_scripts(&whole, &scripts, &files);

    let made = AtomicU64::new(0);
    let attempt = |student: &_, _| {
        let source = format!("{right}attempt = {}", made.fetch_add(1, Ordering::Relaxed));
        assert_eq!(submit_to(student, slug, &source).verdict, "passed");
    };
    let process = |_: &_, _| assert_eq!(baseline::run_scripts(&whole, &scripts, &files), shown);
    println!("  {slug}: {} scripts an attempt, {CLASS} clients", scripts.len());
    alternate(
        "attempts/s",
        "baseline",
        || repeat_for(ROUND / 2, school.students.iter().cloned(), attempt).0,
        || repeat_for(ROUND / 2, 0..2 * cores(), process).0,
    );
}
