//! Finds the ways to turn, mirror and move one drawing so that it might lie on another.

use std::f64::consts::TAU;

use pegboard_sandbox::{Mark, MarkKind};

use super::drawing::Drawing;
use super::raster::{Bounds, Point};

/// The number of angles tried in a full turn. Half a step moves no mark by as much as the tolerance.
const STEPS: usize = 1440;
const QUARTER: usize = STEPS / 4;
/// Programs mostly turn by multiples of 15 degrees, so those angles are tried first.
const USUAL_STEP: usize = STEPS / 24;
/// Two outlines are compared by their widths, measured once in this many steps.
const STRIDE: usize = 10;

/// How far a drawing reaches in each of the [`STEPS`] directions.
struct Outline(Vec<f64>);

impl Outline {
    /// Text is left out of the outline, unless the drawing has nothing else.
    fn of(drawing: &Drawing) -> Self {
        let has_shapes = drawing.marks.iter().any(|mark| mark.kind != MarkKind::Text);
        let marks = drawing.marks.iter().filter(|it| !has_shapes || it.kind != MarkKind::Text);
        let radius = |mark: &Mark| if mark.kind == MarkKind::Dot { mark.size / 2.0 } else { 0.0 };
        let corners: Vec<_> =
            marks.flat_map(|mark| mark.points.iter().map(|point| (*point, radius(mark)))).collect();
        let reach = |step| {
            let (sin, cos) = angle(step).sin_cos();
            let distances = corners.iter().map(|([x, y], radius)| x * cos + y * sin + radius);
            distances.fold(f64::MIN, f64::max)
        };
        Self((0..STEPS).map(reach).collect())
    }

    /// The outline of the drawing with each y negated.
    fn mirrored(&self) -> Self {
        Self((0..STEPS).map(|step| self.reach(STEPS - step)).collect())
    }

    fn reach(&self, step: usize) -> f64 {
        self.0[step % STEPS]
    }

    fn width(&self, step: usize) -> f64 {
        self.reach(step) + self.reach(step + 2 * QUARTER)
    }

    /// The middle of the drawing after it is turned clockwise by `turn` steps.
    fn middle(&self, turn: usize) -> Point {
        [turn, turn + QUARTER].map(|step| self.reach(step) - self.width(step) / 2.0)
    }
}

fn angle(step: usize) -> f64 {
    TAU * step as f64 / STEPS as f64
}

/// `got` in each position in which its outline fits that of `expected`, the likeliest first.
pub(super) fn positions<'a>(
    expected: &Drawing,
    got: &'a Drawing,
) -> impl Iterator<Item = Drawing> + 'a {
    let (wanted, outline) = (Outline::of(expected), Outline::of(got));
    let (outlines, middle) = ([(-1.0, outline.mirrored()), (1.0, outline)], wanted.middle(0));
    let most = 2.0 * Bounds::of(&expected.marks).reach();
    let mut fits = Vec::new();
    for (flip, outline) in &outlines {
        let misfit = |turn: usize| {
            let error = |step| (wanted.width(step) - outline.width(step + turn)).abs();
            (0..2 * QUARTER).step_by(STRIDE).map(error).fold(0.0, f64::max)
        };
        let misfits: Vec<f64> = (0..STEPS).map(misfit).collect();
        for (turn, &misfit) in misfits.iter().enumerate().filter(|(_, it)| **it <= most) {
            let neighbours = [turn + 1, turn + STEPS - 1].map(|it| misfits[it % STEPS]);
            let is_usual = turn % USUAL_STEP == 0;
            if is_usual || neighbours.iter().all(|&other| misfit <= other + 1e-6) {
                fits.push((!is_usual, misfit, *flip, turn, outline.middle(turn)));
            }
        }
    }
    fits.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    fits.into_iter().map(move |(_, _, flip, turn, [from_x, from_y])| {
        let (sin, cos) = angle(turn).sin_cos();
        got.moved(|[x, y]| {
            let (x, y) = (x * cos + flip * y * sin, flip * y * cos - x * sin);
            [x - from_x + middle[0], y - from_y + middle[1]]
        })
    })
}

/// `got` with its first point on that of `expected`, or with its last on the other's last. It is tried in each
/// quarter turn, and mirrored. Neither may be empty.
pub(super) fn from_same_end<'a>(
    expected: &Drawing,
    got: &'a Drawing,
) -> impl Iterator<Item = Drawing> + 'a {
    let ends = |drawing: &Drawing| {
        let last = &drawing.marks[drawing.marks.len() - 1].points;
        [drawing.marks[0].points[0], last[last.len() - 1]]
    };
    let (to, from) = (ends(expected), ends(got));
    (0..16).map(move |way: usize| {
        let ([to_x, to_y], [from_x, from_y]) = (to[way % 2], from[way % 2]);
        let flip = if way % 4 < 2 { 1.0 } else { -1.0 };
        let (sin, cos) = angle(way / 4 * QUARTER).sin_cos();
        got.moved(|[x, y]| {
            let (x, y) = (x - from_x, flip * (y - from_y));
            [x * cos - y * sin + to_x, x * sin + y * cos + to_y]
        })
    })
}
