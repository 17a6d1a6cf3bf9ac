//! Parsons puzzles and blanks: two ways of writing Python with less to type.

use std::borrow::Cow;
use std::ops::Range;

use ruff_python_ast::token::TokenKind;

use super::Exercise;
use crate::code;
use crate::fault::Fault;
use crate::report::Explanation;
use crate::sentence::{cut, sentences};
use crate::submission::Language;

/// A gap is this, or a longer run of underscores.
pub(crate) const GAP: &str = "___";

sentences! {
    no_lines() = "Put some lines into your program first.";
    not_offered(line) = "The line `{line}` is not one of the puzzle's lines, or is used too often.";
    indentation(line) = "Python cannot follow the indentation at line {line}. The lines that belong to a line with a `:` stand one step further right. Choose a line, and press Left or Right.";
    not_a_list(count) = "The answer has to be a JSON list of {count} texts, one for each gap.";
    empty_gap(number) = "Gap {number} is still empty. Fill in every gap first.";
    too_much(number) = "Gap {number} takes one piece of code, with no line break, `;` or `#` comment in it.";
}

impl Exercise {
    /// The lines of a Parsons puzzle, without their indentation: the right program's, and then the distractors.
    pub(crate) fn lines(&self) -> Vec<String> {
        let program = code::without_comments(&self.right_program().unwrap_or_default());
        let distractors = self.manifest.distractors.iter().flat_map(|it| it.iter());
        let all = code_lines(&program).chain(distractors.map(|it| it.trim()));
        all.map(str::to_owned).collect()
    }

    /// Refuses a program that is not put together from the puzzle's lines.
    pub(crate) fn require_own_lines(&self, source: &str) -> Result<(), Fault> {
        let (mut left, source) =
            (self.lines(), source.trim_start_matches('\u{feff}').replace('\r', "\n"));
        let (offered, source) = (left.len(), code::without_comments(&source));
        for line in code_lines(&source) {
            let at = left.iter().position(|it| it.strip_prefix(line).is_some_and(is_no_code));
            left.remove(at.ok_or_else(|| Fault::Malformed(not_offered(cut(line, 80, "…"))))?);
        }
        if left.len() < offered { Ok(()) } else { Err(Fault::Malformed(no_lines())) }
    }

    /// The locked code around the gaps. There is one piece more than there are gaps.
    pub(crate) fn pieces(&self) -> Vec<&str> {
        let (mut pieces, mut rest) = (Vec::new(), self.starter());
        while let Some((before, after)) = rest.split_once(GAP) {
            pieces.push(before);
            rest = after.trim_start_matches('_');
        }
        pieces.push(rest);
        pieces
    }

    /// The code that an answer stands for. For blanks, that is the starter with its gaps filled in.
    pub fn program<'a>(&self, source: &'a str) -> Result<Cow<'a, str>, Fault> {
        if self.language() != Language::Blanks {
            return Ok(source.into());
        }
        let (pieces, refuse) = (self.pieces(), |message| Err(Fault::Malformed(message)));
        if source.is_empty() {
            return refuse(empty_gap(1));
        }
        let fillings = serde_json::from_str::<Vec<String>>(source.trim_start_matches('\u{feff}'));
        let Some(fillings) = fillings.ok().filter(|it| it.len() + 1 == pieces.len()) else {
            return refuse(not_a_list(pieces.len() - 1));
        };
        let (mut program, mut gaps) = (pieces[0].to_owned(), Vec::<Range<usize>>::new());
        for ((filling, after), number) in fillings.iter().zip(&pieces[1..]).zip(1..) {
            if filling.is_empty() {
                return refuse(empty_gap(number));
            }
            if filling.contains(['\n', '\r']) {
                return refuse(too_much(number));
            }
            // A stray space at the start of a line would change its indentation.
            let starts_a_line = program.rsplit('\n').next().is_some_and(|it| it.trim().is_empty());
            let filling = if starts_a_line { filling.trim_start() } else { filling };
            gaps.push(program.len()..program.len() + filling.len());
            program.extend([filling, after]);
        }
        // With either of these, a filling could do away with the locked code after it.
        let marks = code::token_starts(&program, [TokenKind::Comment, TokenKind::Semi]);
        match gaps.iter().position(|gap| marks.iter().any(|at| gap.contains(at))) {
            Some(index) => refuse(too_much(index + 1)),
            None => Ok(program.into()),
        }
    }

    /// The fillings that turn the starter into this program, if some do.
    pub(crate) fn fillings_for(&self, program: &str) -> Option<Vec<String>> {
        let pieces = self.pieces();
        let (first, last) = (pieces.first()?, pieces.last()?.trim_end());
        let mut rest = program.trim_end().strip_prefix(first)?.strip_suffix(last)?;
        let mut fillings = Vec::new();
        for piece in pieces.get(1..pieces.len() - 1)? {
            // A filling is never empty, and ends with its brackets closed.
            let is_whole = |it: &str| {
                it.matches(['(', '[', '{']).count() == it.matches([')', ']', '}']).count()
            };
            let (end, _) =
                rest.match_indices(piece).find(|(at, _)| *at > 0 && is_whole(&rest[..*at]))?;
            fillings.push(rest[..end].to_owned());
            rest = &rest[end + piece.len()..];
        }
        fillings.push(rest.into());
        Some(fillings).filter(|all| all.iter().all(|it| !it.is_empty() && !it.contains('\n')))
    }
}

fn code_lines(program: &str) -> impl Iterator<Item = &str> {
    program.lines().map(str::trim).filter(|line| !is_no_code(line))
}

fn is_no_code(text: &str) -> bool {
    text.trim().is_empty() || text.trim().starts_with('#')
}

impl Explanation {
    /// Fits an explanation to the editor of its language. Only Python's can take a repair, which is a whole program.
    pub(crate) fn fit_to(&mut self, language: Language) {
        self.repair.take_if(|_| language != Language::Python);
        let is_indentation =
            self.traceback.as_ref().is_some_and(|it| it.contains("IndentationError"));
        if let Some(line) = self.line.filter(|_| language == Language::Parsons && is_indentation) {
            self.message = indentation(line);
        }
    }
}
