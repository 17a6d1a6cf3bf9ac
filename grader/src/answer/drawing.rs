//! Compares turtle drawings by the finished picture, however it was drawn.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use pegboard_sandbox::{Mark, MarkKind};

use super::messages;
use super::placement;
use super::raster::{Bounds, Inks, MAX_WORK, Point, Raster};

pub(super) type Color = [u8; 3];
const WHITE: Color = [255; 3];
const BLACK: Color = [0; 3];
/// How far a red, green or blue value may be off, to allow for rounding.
const SHADES: u8 = 6;
/// How far a word may be from its place, in turtle steps, beyond the height of its letters.
const WORD_REACH: f64 = 20.0;
/// The cost of trying one position, apart from painting, in the unit of [`MAX_WORK`].
const WORK_PER_TRY: usize = 2_000_000;
/// Positions that only help to explain a wrong picture cost this much, so that few are tried.
const ALIGNING_WORK: usize = MAX_WORK / 24;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    /// The visible marks, from the bottom layer up.
    pub(super) marks: Vec<Mark>,
    pub(super) background: Color,
}

/// Which properties are compared besides the shapes.
#[derive(Clone, Copy)]
struct Care {
    colors: bool,
    widths: bool,
}

impl Drawing {
    pub(crate) fn new(all: Vec<Mark>) -> Self {
        let (mut marks, mut background, mut cleared) = (Vec::new(), None, HashSet::new());
        let mut erased = HashSet::new();
        for mark in all.into_iter().rev() {
            let is_still = mark.points.iter().all(|point| *point == mark.points[0]);
            match mark.kind {
                MarkKind::Background => background = background.or(Some(mark.color)),
                MarkKind::Clear => _ = cleared.insert(mark.turtle),
                MarkKind::Erase => _ = erased.insert(mark.layer),
                MarkKind::Move => {}
                MarkKind::Text if mark.text.trim().is_empty() => {}
                _ if erased.contains(&mark.layer) => {}
                MarkKind::Line if is_still && mark.size <= 2.0 => {}
                _ if cleared.contains(&mark.turtle) || mark.points.is_empty() => {}
                _ => marks.push(mark),
            }
        }
        marks.sort_by_key(|mark| Reverse(mark.layer));
        // A mark is hidden by an identical one on a higher layer.
        let mut seen = HashSet::new();
        marks.retain(|Mark { kind, points, color, size, text, .. }| {
            let numbers: Vec<_> =
                points.iter().flatten().chain([size]).map(|it| it.to_bits()).collect();
            seen.insert((*kind as u8, numbers, *color, text.clone()))
        });
        marks.reverse();
        Self { marks, background: background.unwrap_or(WHITE) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// A text that is equal for drawings with equal corners, colours and words.
    pub(crate) fn fingerprint(&self) -> String {
        let mut corners = BTreeSet::new();
        for Mark { points, color, text, .. } in &self.marks {
            corners.extend(points.iter().map(|at| (at.map(|it| it.round() as i32), color, text)));
        }
        let lines = corners.into_iter().map(|([x, y], [red, green, blue], text)| {
            format!("{x} {y} {red} {green} {blue} {text}\n")
        });
        lines.collect()
    }

    pub(super) fn is_drawn_by(&self, got: &Self, anywhere: bool) -> bool {
        if !self.has_background_of(got, self.care()) {
            return false;
        }
        let paint = self.painter(self.care());
        let (right, work) = (paint(self), Cell::new(0));
        let fits = |got: &Self| {
            work.set(work.get() + WORK_PER_TRY);
            self.has_words_of(got) && {
                let painted = paint(got);
                work.set(work.get() + painted.work);
                right.differences(&painted) == [false; 2]
            }
        };
        let elsewhere = || placement::positions(self, got).take_while(|_| work.get() < MAX_WORK);
        fits(got) || anywhere && !got.is_empty() && elsewhere().any(|moved| fits(&moved))
    }

    /// Whether painting `got` takes more than [`MAX_WORK`].
    pub(crate) fn cannot_be_compared_with(&self, got: &Self) -> bool {
        self.painter(self.care())(got).work > MAX_WORK
    }

    /// `got` where it best lies on this drawing, so that what is wrong with it can be seen. It stays where it is unless,
    /// in some position, one of the two is a part of the other.
    pub(crate) fn aligned(&self, got: &Self) -> Self {
        let care = Care { colors: false, widths: false };
        let paint = self.painter(care);
        let (right, work) = (paint(self), Cell::new(0));
        let is_part = |got: &Self| {
            let painted = paint(got);
            work.set(work.get() + painted.work + ALIGNING_WORK);
            right.differences(&painted) != [true; 2]
        };
        if self.is_empty() || got.is_empty() || is_part(got) {
            return got.clone();
        }
        let tries = placement::from_same_end(self, got).chain(placement::positions(self, got));
        tries.take_while(|_| work.get() < MAX_WORK).find(is_part).unwrap_or_else(|| got.clone())
    }

    /// Says what is wrong with `got`, which must differ from this drawing.
    pub(crate) fn flaw(&self, got: &Self) -> String {
        let care = self.care();
        let agrees = |got: &Self, care| self.differences(got, care) == [false; 2];
        let is_reordered =
            || self.fingerprint() == got.fingerprint() && agrees(&got.in_order_of(self), care);
        let is_unseen = |mark: &Mark| is_near(mark.color, got.background);
        let [has_less, has_more] = self.differences(got, care);
        match (has_less, has_more) {
            _ if got.is_empty() => messages::drew_nothing(),
            (false, false) if self.words() == got.words() => messages::drew_words_elsewhere(),
            (false, false) => messages::drew_wrong_words(),
            _ if got.marks.iter().all(is_unseen) => messages::drew_unseen(),
            _ if is_reordered() => messages::drew_in_other_order(),
            _ if agrees(got, Care { colors: false, ..care }) => messages::drew_wrong_colors(),
            _ if agrees(got, Care { widths: false, ..care }) => messages::drew_wrong_widths(),
            _ if agrees(&got.moved_onto(self), care) => messages::drew_elsewhere(),
            _ if got.marks.iter().any(|it| it.kind == MarkKind::Dot)
                && agrees(&got.with_dots_of(self), care) =>
            {
                messages::drew_wrong_dots()
            }
            (true, false) if self.without(MarkKind::Fill).differences(got, care) == [false; 2] => {
                messages::drew_no_fill()
            }
            (true, true) => messages::drew_something_else(),
            (true, false) => messages::drew_too_little(),
            _ if agrees(&got.without(MarkKind::Fill), care) => messages::drew_extra_fill(),
            _ if got.marks.iter().all(|it| it.kind == MarkKind::Line) => messages::drew_too_much(),
            // A larger filled shape covers the right one, without having it as a part.
            _ if self.without(MarkKind::Fill).differences(&got.without(MarkKind::Fill), care)
                [0] =>
            {
                messages::drew_something_else()
            }
            _ => messages::drew_extra_part(),
        }
    }

    /// Gives every dot the size of the first one in `other`.
    fn with_dots_of(&self, other: &Self) -> Self {
        let is_dot = |mark: &Mark| mark.kind == MarkKind::Dot;
        let mut resized = self.clone();
        for dot in resized.marks.iter_mut().filter(|it| is_dot(it)) {
            dot.size = other.marks.iter().find(|it| is_dot(it)).map_or(dot.size, |it| it.size);
        }
        resized
    }

    fn without(&self, kind: MarkKind) -> Self {
        let marks = self.marks.iter().filter(|it| it.kind != kind).cloned().collect();
        Self { marks, background: self.background }
    }

    /// Sorts the marks into the order in which their kind and colour first appear in `other`.
    fn in_order_of(&self, other: &Self) -> Self {
        let mut sorted = self.clone();
        sorted.marks.sort_by_cached_key(|mark| {
            other.marks.iter().position(|it| it.kind == mark.kind && it.color == mark.color)
        });
        sorted
    }

    /// Colours and widths are compared only if the right picture changes them from the default.
    fn care(&self) -> Care {
        Care {
            colors: self.background != WHITE || self.marks.iter().any(|it| it.color != BLACK),
            widths: self.marks.iter().any(|it| it.kind == MarkKind::Line && it.size > 1.0),
        }
    }

    fn words(&self) -> BTreeSet<&str> {
        self.marks.iter().map(|mark| mark.text.trim()).filter(|it| !it.is_empty()).collect()
    }

    /// Whether both drawings have the same words, each near its counterpart and no nearer to a different word.
    fn has_words_of(&self, got: &Self) -> bool {
        let [right, given] = [self, got].map(|drawing| {
            Vec::from_iter(drawing.marks.iter().filter(|mark| mark.kind == MarkKind::Text))
        });
        let is_among = |others: &[&Mark], word: &Mark| {
            let nearest = |alike: bool| {
                let others =
                    others.iter().filter(|it| (it.text.trim() == word.text.trim()) == alike);
                others.map(|other| gap(word, other)).fold(f64::INFINITY, f64::min)
            };
            nearest(true) <= WORD_REACH + 2.0 * word.size && nearest(true) <= nearest(false) + 1.0
        };
        given.iter().all(|word| is_among(&right, word))
            && right.iter().all(|word| is_among(&given, word))
    }

    fn has_background_of(&self, got: &Self, care: Care) -> bool {
        !care.colors || self.background == WHITE || is_near(self.background, got.background)
    }

    /// Returns a function that paints any drawing with this drawing's grid and palette.
    fn painter(&self, care: Care) -> impl Fn(&Self) -> Raster {
        let (bounds, mut palette) = (Bounds::of(&self.marks), Vec::new());
        for mark in &self.marks {
            if palette.len() < Inks::MOST && !palette.iter().any(|&it| is_near(it, mark.color)) {
                palette.push(mark.color);
            }
        }
        move |drawing| {
            let ink = |color| match palette.iter().position(|&it| is_near(it, color)) {
                _ if is_near(color, drawing.background) => Inks::PAPER,
                Some(index) if care.colors => Inks::number(index),
                _ => Inks::OTHER,
            };
            Raster::paint(bounds, &drawing.marks, ink, care.widths)
        }
    }

    /// Whether `got` lacks some shape of this drawing, and whether it has one more.
    fn differences(&self, got: &Self, care: Care) -> [bool; 2] {
        if !self.has_background_of(got, care) {
            return [true; 2];
        }
        let paint = self.painter(care);
        paint(self).differences(&paint(got))
    }

    fn moved_onto(&self, other: &Self) -> Self {
        let [from, to] = [self, other].map(|drawing| Bounds::of(&drawing.marks).low);
        self.moved(|[x, y]| [x + to[0] - from[0], y + to[1] - from[1]])
    }

    pub(super) fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        let mut moved = self.clone();
        moved.marks.iter_mut().flat_map(|mark| &mut mark.points).for_each(|at| *at = to(*at));
        moved
    }
}

/// The distance between two words. It is 0 if they are written at the same point, however they are aligned.
fn gap(a: &Mark, b: &Mark) -> f64 {
    let end = |word: &Mark| word.points[0][0] + 0.8 * word.size * word.text.chars().count() as f64;
    let ([a_x, a_y], [b_x, b_y]) = (a.points[0], b.points[0]);
    (a_x - end(b)).max(b_x - end(a)).max(0.0).hypot(a_y - b_y)
}

fn is_near(a: Color, b: Color) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= SHADES)
}
