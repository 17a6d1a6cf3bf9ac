//! Finding the same line in answers that are laid out differently.

fn length(line: &str) -> usize {
    line.chars().filter(|it| !it.is_whitespace()).count()
}

/// The number and the text of the line of `other` that holds what starts this `line` of `text`.
/// The two differ only in their spacing. `None` if `text` has no such line.
pub(super) fn matching<'a>(text: &str, line: usize, other: &'a str) -> Option<(usize, &'a str)> {
    text.lines().nth(line.checked_sub(1)?)?;
    if text == other {
        return (1..).zip(other.lines()).nth(line - 1);
    }
    let (before, mut seen) = (text.lines().take(line - 1).map(length).sum(), 0);
    let reaches = |(_, line): &(usize, &str)| {
        seen += length(line);
        seen > before
    };
    (1..).zip(other.lines()).find(reaches).or_else(|| (1..).zip(other.lines()).last())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_found_past_blank_lines_and_other_spacing() {
        let (text, other) = ("a = [1, 2]\n\nprint(a)", "\n\na=[1,\n   2]\n\n\nprint( a )\n");
        assert_eq!(matching(text, 3, other), Some((7, "print( a )")));
        assert_eq!(matching(other, 4, text), Some((1, "a = [1, 2]")));
        assert_eq!(matching(text, 2, text), Some((2, "")));
        assert_eq!([0, 4].map(|line| matching(text, line, other)), [None, None]);
    }
}
