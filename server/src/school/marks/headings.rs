//! Headings for the exercises' columns that an importer can tell apart and will keep.

use crate::school::work::Task;

/// Canvas drops a column whose heading holds one of the first words, a space, and one of the second.
const TOTALS: [&[&str]; 2] =
    [&["Current", "Final", "Override"], &["Score", "Points", "Grade", "Status"]];

/// Columns that Canvas may expect after its first five.
pub(super) const CANVAS_OWN: [&str; 4] =
    ["Integration ID", "Root Account", "LastName", "FirstName"];

/// Alters a title so that Canvas does not take it for a total, or read a closing " (12)" as an id.
pub(super) fn for_canvas(title: &str) -> String {
    let mut heading = title.trim().to_owned();
    for (first, second) in TOTALS[0].iter().flat_map(|it| TOTALS[1].iter().map(move |to| (it, to)))
    {
        heading = heading.replace(&format!("{first} {second}"), &format!("{first}-{second}"));
    }
    match heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((start, id)) if !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("{start}[{id}]")
        }
        _ => heading,
    }
}

/// Appends the slug to every title that occurs twice, or among `others`. The first gets it too, or else a new exercise
/// could take over the column of an old one.
pub(super) fn distinct(
    tasks: &[Task],
    others: &[&str],
    heading: fn(&str) -> String,
) -> Vec<String> {
    let mut headings: Vec<_> = tasks.iter().map(|task| heading(&task.title)).collect();
    loop {
        let all = headings.iter().map(String::as_str).chain(others.iter().copied());
        let keys: Vec<_> = all.map(str::to_lowercase).collect();
        let is_shared = |at: &usize| keys.iter().filter(|key| **key == keys[*at]).count() > 1;
        let shared: Vec<_> = (0..tasks.len()).filter(is_shared).collect();
        if shared.is_empty() {
            return headings;
        }
        for at in shared {
            headings[at] = format!("{} [{}]", headings[at], tasks[at].slug);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_gets_distinct_headings_with_no_total_and_no_id_in_them() {
        let titles =
            ["Sums", "sums", "Sums [a]", "Section", "My Final Grade", "Lists (12)", "Lists (easy)"];
        let task = |(title, slug): (&str, char)| Task {
            slug: slug.into(),
            title: title.into(),
            ..Task::default()
        };
        let tasks: Vec<_> = titles.into_iter().zip('a'..).map(task).collect();
        assert_eq!(
            distinct(&tasks, &["Section"], for_canvas),
            [
                "Sums [a] [a]",
                "sums [b]",
                "Sums [a] [c]",
                "Section [d]",
                "My Final-Grade",
                "Lists [12]",
                "Lists (easy)"
            ]
        );
    }
}
