//! How lesson files are read, and what an author is told about a broken one.

use pegboard_grader::Folder;
use proptest::prelude::*;

use super::*;
use crate::school::pictures::Pictures;

fn read(text: &str) -> Result<Lesson, Vec<Problem>> {
    const FILE: &str = "07-Größe test.md";
    let files = [(FILE, text), ("sum.json", "{}"), ("a.png", ""), ("b.png", ""), ("c.png", "")];
    let files = files.map(|(name, text)| (name.to_owned(), text.into())).into();
    let folder = Folder { files, ..Folder::default() };
    Lesson::parse(&folder, FILE, &Pictures::beside(&folder))
}

fn complaints(text: &str) -> Vec<(u32, String)> {
    read(text)
        .unwrap_err()
        .into_iter()
        .map(|problem| (problem.line.unwrap(), problem.message))
        .collect()
}

const WHOLE: &str = "# Sheep & `goats`

Count *them*
all.

::badge From age 9

See [the farm][farm].

## What's next?

```python cell input=3 input=\"Ada L\"
print(input(), input())
```

```question answer=4
Two and two?
---
**Four.**
```

::blocks sum.json input=1
::exercise add-up

## What's next?

```python
::not an embed
```

[farm]: /lessons/farm
";

#[test]
fn a_lesson_is_cut_into_its_parts() {
    let lesson = read(WHOLE).unwrap();
    assert_eq!((&*lesson.slug, &*lesson.title), ("grosse-test", "Sheep & goats"));
    assert_eq!(
        (&*lesson.summary, lesson.badge.as_deref()),
        ("Count them all.", Some("From age 9"))
    );
    let [
        Part::Prose(prose),
        Part::Section { id: first, .. },
        Part::Cell(python),
        Part::Question { answer, expected, .. },
        Part::Cell(blocks),
        exercise,
        Part::Section { id: second, .. },
        Part::Prose(code),
    ] = lesson.parts.as_slice()
    else {
        panic!("{:#?}", lesson.parts)
    };
    assert!(prose.contains("href=\"/lessons/farm\""), "{prose}");
    assert_eq!((first.as_str(), second.as_str()), ("whats-next", "whats-next-2"));
    assert_eq!((&*python.source, python.line), ("print(input(), input())\n", 12));
    assert_eq!(python.inputs, ["3", "Ada L"]);
    assert_eq!((&*expected.join("|"), answer.trim()), ("4", "<p><strong>Four.</strong></p>"));
    assert_eq!((blocks.language, &*blocks.source), (Language::Blocks, "{}"));
    assert_eq!(*exercise, Part::Exercise { slug: "add-up".to_owned(), line: 23 });
    assert!(code.contains("::not an embed"));
}

#[test]
fn a_cell_keeps_its_id_while_the_lesson_changes_round_it() {
    let ids = |sources: &[&str]| -> Vec<String> {
        let cells: String =
            sources.iter().map(|it| format!("```python cell\n{it}\n```\n")).collect();
        read(&format!("# Title\n\n{cells}")).unwrap().cells().map(|cell| cell.id.clone()).collect()
    };
    // Stored drafts are found by it, so it must be the same in every release.
    assert_eq!(ids(&["x = 1"]), ["cell-5bf2213b"]);
    assert_eq!(ids(&["y = 2", "x=1", "x = 1"])[1..], ["cell-5bf2213b", "cell-5bf2213b-2"]);
}

#[test]
fn a_file_saved_on_windows_or_by_a_word_processor_reads_the_same() {
    let saved = format!("\u{feff}{}", WHOLE.replace('\n', "\r\n").replace("\"Ada L\"", "“Ada L”"));
    assert_eq!(read(&saved).unwrap().parts, read(WHOLE).unwrap().parts);
}

#[test]
fn every_problem_is_reported_with_its_line() {
    let text = "No title\n\n::towr\n\n::tower disks=9\n\n::tower colour=red\n\n::blocks gone.json\n\n\
                ```question\nNo answer\n```\n\n- ::exercise add-up\n\n# Again\n\n```ruby cell\n```\n\n::tower disks = 3\n";
    let wanted = [
        (1, "its title"),
        (3, "no embed `::towr`"),
        (5, "from 1 to 8"),
        (7, "no option `colour`"),
        (9, "no file gone.json"),
        (11, "`---`"),
        (15, "left margin"),
        (17, "one title"),
        (19, "python cell"),
        (22, "no spaces"),
    ];
    let found = complaints(text);
    assert_eq!(found.len(), wanted.len(), "{found:#?}");
    for ((line, message), (wanted_line, words)) in found.iter().zip(wanted) {
        assert!(*line == wanted_line && message.contains(words), "{line}: {message}");
    }
}

#[test]
fn a_lesson_knows_which_files_it_shows_and_which_are_missing() {
    let text = "# Title\n\n![](a.png)\n\n```question\n![](b.png)\n---\n![](C.png)\n```\n\n::blocks sum.json";
    let lesson = read(text).unwrap();
    assert_eq!(Vec::from_iter(&lesson.uses), ["a.png", "b.png", "sum.json"]);
    let [Problem { line: Some(8), message, .. }] = &lesson.missing_pictures[..] else {
        panic!("{:?}", lesson.missing_pictures)
    };
    assert!(message.contains("did you mean c.png?"), "{message}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn any_mix_of_markup_is_read_or_refused_and_lets_no_script_through(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "\n", "\n\n", "# é", "## b", "::", "::exercise a", "::tower", "```", "python cell", "question", "---",
            "- ", "> ", "    ", "\t", "\r", "[a]: /b", "|a|\n|-|\n", "<script>", "\"", "=",
        ]), 0..24)
    ) {
        if let Ok(lesson) = read(&format!("# Title\n{}", pieces.concat())) {
            for part in lesson.parts {
                let html = match part {
                    Part::Prose(html) => html,
                    Part::Question { question, answer, .. } => question + &answer,
                    _ => continue,
                };
                prop_assert!(!html.contains("<script"));
            }
        }
    }
}
