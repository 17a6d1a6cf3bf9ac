//! A drawing is the picture that turtles left, however they made it.

use std::collections::{BTreeSet, HashSet};

use pegboard_sandbox::{Mark, MarkKind};

use super::raster::{Bounds, Inks, Raster};

pub(super) type Color = [u8; 3];
const WHITE: Color = [255; 3];
const BLACK: Color = [0; 3];
/// How far red, green or blue may be off, as after rounding.
const SHADES: u8 = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    /// What can be seen, from the lowest up.
    pub(super) marks: Vec<Mark>,
    pub(super) background: Color,
}

/// What is wrong with a drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    Empty,
    Words,
    Colors,
    Widths,
    Place,
    Missing,
    Extra,
    Different,
}

/// What counts beside the shapes.
#[derive(Clone, Copy)]
struct Care {
    colors: bool,
    widths: bool,
}

impl Drawing {
    pub(crate) fn new(all: Vec<Mark>) -> Self {
        let (mut marks, mut background, mut cleared) = (Vec::new(), None, HashSet::new());
        for mark in all.into_iter().rev() {
            let is_still = mark.points.iter().all(|point| *point == mark.points[0]);
            match mark.kind {
                MarkKind::Background => background = background.or(Some(mark.color)),
                MarkKind::Clear => _ = cleared.insert(mark.turtle),
                MarkKind::Move => {}
                MarkKind::Line if is_still && mark.size <= 2.0 => {}
                _ if cleared.contains(&mark.turtle) || mark.points.is_empty() => {}
                _ => marks.push(mark),
            }
        }
        marks.sort_by_key(|mark| mark.layer);
        Self { marks, background: background.unwrap_or(WHITE) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// The same for drawings whose corners, colours and words are the same.
    pub(crate) fn fingerprint(&self) -> String {
        let corners = self.marks.iter().flat_map(|mark| {
            mark.points
                .iter()
                .map(|point| (point.map(|it| it.round() as i32), mark.color, &mark.text))
        });
        let written = |([x, y], [red, green, blue], text): ([i32; 2], Color, &String)| {
            format!("{x} {y} {red} {green} {blue} {text}\n")
        };
        corners.collect::<BTreeSet<_>>().into_iter().map(written).collect()
    }

    pub(super) fn is_drawn_by(&self, got: &Self) -> bool {
        self.words() == got.words() && self.shape_flaw(got, self.care()).is_none()
    }

    /// For a drawing that is not this one.
    pub(crate) fn flaw(&self, got: &Self) -> Flaw {
        let care = self.care();
        let agrees = |got: &Self, care| self.shape_flaw(got, care).is_none();
        match self.shape_flaw(got, care) {
            _ if got.is_empty() => Flaw::Empty,
            None => Flaw::Words,
            _ if agrees(got, Care { colors: false, ..care }) => Flaw::Colors,
            _ if agrees(got, Care { widths: false, ..care }) => Flaw::Widths,
            _ if agrees(&got.moved_onto(self), care) => Flaw::Place,
            Some(flaw) => flaw,
        }
    }

    /// Where the right picture is drawn with the pen as it comes, a student may choose any.
    fn care(&self) -> Care {
        Care {
            colors: self.background != WHITE || self.marks.iter().any(|it| it.color != BLACK),
            widths: self.marks.iter().any(|it| it.kind == MarkKind::Line && it.size > 1.0),
        }
    }

    fn words(&self) -> BTreeSet<&str> {
        self.marks.iter().map(|mark| mark.text.trim()).filter(|it| !it.is_empty()).collect()
    }

    fn shape_flaw(&self, got: &Self, care: Care) -> Option<Flaw> {
        if care.colors && self.background != WHITE && !is_near(self.background, got.background) {
            return Some(Flaw::Different);
        }
        let mut palette = Vec::new();
        for mark in &self.marks {
            if palette.len() < Inks::MOST && !palette.iter().any(|&it| is_near(it, mark.color)) {
                palette.push(mark.color);
            }
        }
        let paint = |drawing: &Self| {
            let ink = |color| match palette.iter().position(|&it| is_near(it, color)) {
                _ if is_near(color, drawing.background) => Inks::PAPER,
                Some(index) if care.colors => Inks::number(index),
                _ => Inks::OTHER,
            };
            Raster::paint(Bounds::of(&self.marks), &drawing.marks, ink, care.widths)
        };
        match paint(self).differences(&paint(got)) {
            [false, false] => None,
            [true, false] => Some(Flaw::Missing),
            [false, true] => Some(Flaw::Extra),
            [true, true] => Some(Flaw::Different),
        }
    }

    fn moved_onto(&self, other: &Self) -> Self {
        let [from, to] = [self, other].map(|drawing| Bounds::of(&drawing.marks).low);
        let mut moved = self.clone();
        for [x, y] in moved.marks.iter_mut().flat_map(|mark| &mut mark.points) {
            (*x, *y) = (*x + to[0] - from[0], *y + to[1] - from[1]);
        }
        moved
    }
}

fn is_near(a: Color, b: Color) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= SHADES)
}
