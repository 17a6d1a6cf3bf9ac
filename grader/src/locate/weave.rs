//! Writes many edits of a program as one source, which picks one by the built-in `__variant__`.
//! Compiling a program costs ten times what trying it does, and this way most of it is compiled once.

use std::cmp::Reverse;
use std::ops::Range;

use super::candidate::Candidate;
use crate::code::{Edit, Form, reindent};

const BATCH: usize = 160;
/// Capped, because each time an edited place runs it checks its variants one by one.
const VARIANTS_OF_A_PLACE: usize = 40;

/// Takes the first candidate, and as many more as can be woven with it.
pub(crate) fn take_batch(
    source: &str,
    waiting: &mut Vec<Candidate>,
    most: usize,
) -> Vec<Candidate> {
    let mut places: Vec<(Place, usize)> = Vec::new();
    let (mut taken, mut is_full) = (0, false);
    let fits = |Candidate { edit, .. }: &mut Candidate| {
        let is_alone = edit.form == Form::Program || has_long_string(source, edit);
        if is_full || (is_alone && taken > 0) {
            return false;
        }
        let place = Place::of(source, edit);
        match places.iter().position(|(other, _)| other.clashes(&place)) {
            Some(at) if places[at].0 == place && places[at].1 < VARIANTS_OF_A_PLACE => {
                places[at].1 += 1
            }
            Some(_) => return false,
            None => places.push((place, 1)),
        }
        taken += 1;
        is_full = is_alone || taken == most.min(BATCH);
        true
    };
    waiting.extract_if(.., fits).collect()
}

/// Whether an edit involves a multi-line string, whose content would change if weaving indented it.
fn has_long_string(source: &str, edit: &Edit) -> bool {
    let texts = [&edit.text, &source[edit.range.clone()]];
    texts.iter().any(|text| ["'''", "\"\"\"", "\\\n"].iter().any(|mark| text.contains(mark)))
}

#[derive(PartialEq)]
struct Place {
    range: Range<usize>,
    /// The indentation of the statements, or `None` for an expression in a heading.
    indent: Option<String>,
}

impl Place {
    fn of(source: &str, edit: &Edit) -> Self {
        let lines = if edit.range.is_empty() { &edit.text } else { &source[edit.range.clone()] };
        let indent = &lines[..lines.len() - lines.trim_start_matches([' ', '\t']).len()];
        let indent = (edit.form == Form::Statements).then(|| indent.into());
        Self { range: edit.range.clone(), indent }
    }

    fn depth(&self) -> Option<usize> {
        self.indent.as_ref().map(String::len)
    }

    fn clashes(&self, other: &Self) -> bool {
        let overlaps = self.range.start < other.range.end && other.range.start < self.range.end;
        overlaps || self == other || self.ends_inside(other) || other.ends_inside(self)
    }

    /// Whether this edit appends lines to a block nested inside `other`.
    fn ends_inside(&self, other: &Self) -> bool {
        !other.range.is_empty()
            && self.range.start == other.range.end
            && self.depth() > other.depth()
    }
}

/// Writes the candidates' edits into one source, in which `__variant__` selects one by its index.
pub(crate) fn weave(source: &str, batch: &[Candidate]) -> String {
    if let [only] = batch {
        return only.edit.apply(source);
    }
    let numbered = batch.iter().map(|it| &it.edit).enumerate();
    let mut numbered: Vec<_> =
        numbered.map(|(at, edit)| (Place::of(source, edit), at, &edit.text)).collect();
    // Of two insertions between the same lines, the deeper belongs to the block above.
    numbered.sort_by_key(|(it, ..)| (it.range.start, it.range.end, Reverse(it.depth())));
    let (mut woven, mut done) = (String::new(), 0);
    for variants in numbered.chunk_by(|a, b| a.0 == b.0) {
        let Place { range, indent } = &variants[0].0;
        let original = &source[range.clone()];
        woven += &source[done..range.start];
        done = range.end;
        if let Some(indent) = indent {
            woven += &format!("{indent}match __variant__:\n");
            let arms = variants.iter().map(|(_, at, text)| (at.to_string(), text.as_str()));
            for (pattern, lines) in arms.chain([("_".into(), original)]) {
                let body = if lines.trim().is_empty() { &format!("{indent}pass\n") } else { lines };
                let body = reindent(body, indent, &format!("{indent}  "));
                woven += &format!("{indent} case {pattern}:\n{body}");
            }
        } else {
            let arms =
                variants.iter().map(|(_, at, text)| format!("({text}) if __variant__=={at} else "));
            woven += &format!("({}({original}))", arms.collect::<String>());
        }
    }
    woven + &source[done..]
}
