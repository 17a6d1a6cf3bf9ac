use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::document::comments;
use super::*;
use crate::school::authoring::Kind;

const WRITTEN: &str = r#"# By the department.
format = 1
title = 'Areas' # Shown on the home page.
stars = 1
function = "area"
hints = [
  # Gentle.
  "Multiply.",
]

# Students see these.
[[groups]]
name = "Examples"
hidden = false
weight = 0
cases = [
  [1, 2], # The smallest.
  # A square.
  [3, 3],
  [2.5, true] # Odd.
]

# These count double.
[[groups]]
name = "Large"
weight = 2
cases = [["a # b", { k = [1] }]]

[limits]
call = 60 # Slow.
"#;

const INLINE: &str = "format = 1\r\ntitle = \"Sums\"\r\nstars = 2 # Fair.\r\ngroups = [\r\n  # First.\r\n  \
    { name = \"Examples\", hidden = false, cases = [[1, 2], []] }, # Only.\r\n]\r\n";

fn edited(manifest: &str, edit: impl FnOnce(&mut Form)) -> String {
    let mut form = read(manifest).unwrap();
    edit(&mut form);
    write(manifest, &form).unwrap()
}

fn new_case(text: &str, hidden: bool) -> FormCase {
    FormCase { text: text.into(), hidden, origin: None }
}

fn manifests() -> Vec<String> {
    let kinds = <Kind as clap::ValueEnum>::value_variants().iter();
    let folders = kinds.flat_map(|kind| [kind.example(), kind.empty()]);
    folders
        .map(|it| files::text(&it, MANIFEST).into())
        .chain([WRITTEN.into(), INLINE.into()])
        .collect()
}

#[test]
fn cases_are_read_as_python_writes_them() {
    let texts: Vec<_> = read(WRITTEN).unwrap().cases.into_iter().map(|it| it.text).collect();
    assert_eq!(
        texts,
        ["area(1, 2)", "area(3, 3)", "area(2.5, True)", r#"area("a # b", {"k": [1]})"#]
    );
}

#[test]
fn an_untouched_form_changes_no_byte() {
    for manifest in manifests() {
        assert_eq!(edited(&manifest, |_| {}), manifest);
    }
}

#[test]
fn a_field_changes_its_own_value_and_nothing_else() {
    let retitled = edited(WRITTEN, |form| form.title = "Rectangles".into());
    assert_eq!(retitled, WRITTEN.replace("'Areas'", "\"Rectangles\""));
}

#[test]
fn a_case_takes_its_comments_to_its_new_group() {
    let text = edited(WRITTEN, |form| form.cases[0].hidden = true);
    assert!(
        text.contains("cases = [\n  # A square.\n  [3, 3],\n  [2.5, true], # Odd.\n]"),
        "{text}"
    );
    assert!(text.contains("weight = 2\ncases = [\n  [1, 2], # The smallest.\n"), "{text}");
}

#[test]
fn without_part_marks_examples_earn_the_marks_only_while_nothing_is_hidden() {
    let empty = files::text(&Kind::Program.empty(), MANIFEST).to_owned();
    let open = edited(&empty, |form| {
        (form.partial, form.cases) = (Some(false), vec![new_case("1\n2", false)])
    });
    assert!(
        open.ends_with(
            "[[groups]]\nname = \"Examples\"\nhidden = false\ncases = [[\"1\", \"2\"]]\n"
        ),
        "{open}"
    );
    let both = edited(&open, |form| form.cases.push(new_case("", true)));
    assert!(
        both.contains("weight = 0\n") && both.ends_with("name = \"Hidden tests\"\ncases = [[]]\n"),
        "{both}"
    );
    assert_eq!(edited(&both, |form| drop(form.cases.pop())), open);
}

#[test]
fn other_files_for_hidden_tests_outlast_their_cases_and_can_be_undone() {
    let chosen = edited(INLINE, |form| form.hidden_files = "other-data".into());
    assert_eq!(read(&chosen).unwrap().hidden_files, "other-data");
    let with_case = edited(&chosen, |form| form.cases.push(new_case("3", true)));
    assert!(
        with_case.contains(r#"files = "other-data""#) && with_case.contains(r#"[["3"]]"#),
        "{with_case}"
    );
    let without_case = edited(&with_case, |form| drop(form.cases.pop()));
    assert_eq!(read(&without_case), read(&chosen));
    assert_eq!(read(&edited(&chosen, |form| form.hidden_files.clear())), read(INLINE));
}

#[test]
fn a_tolerance_of_0_is_read_however_it_is_written() {
    for written in ["0", "0.0"] {
        assert_eq!(read(&format!("tolerance = {written}")).unwrap().tolerance, Some(0.0));
    }
}

#[test]
fn a_line_belongs_to_its_field() {
    let fields = [3, 8, 19, 30].map(Some).map(field_by_line(WRITTEN));
    assert_eq!(fields, [Some("title"), Some("hints"), Some("cases"), None]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_written_is_read_back_and_no_comment_is_lost(
        manifest in proptest::sample::select(manifests()),
        title in ".{0,8}",
        hints in proptest::collection::vec("[a#\"'\n\\\\]{0,6}", 0..3),
        fates in proptest::collection::vec(0..4, 12),
        added in proptest::collection::vec(("f[a#\"'\n \\\\(]{0,6}", any::<bool>()), 0..3),
    ) {
        let mut form = read(&manifest).unwrap();
        prop_assume!(form.kind != pegboard_grader::Kind::Game && !form.kind.is_question());
        (form.title, form.forbid, form.hints) = (title, hints.clone(), hints);
        let mut fates = fates.into_iter();
        form.cases.retain_mut(|case| match fates.next() {
            Some(0) => false,
            Some(1) => { case.hidden ^= true; true }
            Some(2) => { case.text += "1"; true }
            _ => true,
        });
        form.cases.extend(added.iter().map(|(text, hidden)| new_case(text, *hidden)));

        let written = write(&manifest, &form).unwrap();
        let sorted = |mut form: Form| {
            form.cases.iter_mut().for_each(|case| case.origin = None);
            form.cases.sort_by_key(|case| (case.text.clone(), case.hidden));
            form
        };
        prop_assert_eq!(sorted(read(&written).unwrap()), sorted(form), "{}", written);
        let [mut before, mut after] = [comments(&manifest), comments(&written)];
        before.sort();
        after.sort();
        prop_assert_eq!(before, after, "{}", written);
    }
}
