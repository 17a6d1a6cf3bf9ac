//! Paints marks onto a grid, to compare two drawings place by place.
//!
//! Unlike a screen, the grid remembers every line that crosses a square. So it does not matter
//! which of two lines was drawn first.

use std::f64::consts::{FRAC_PI_2, PI};

use pegboard_sandbox::{Mark, MarkKind};

pub(super) type Point = [f64; 2];

/// The grid is at most `SQUARES` squares across, with at most `FINEST` squares for one turtle step.
const SQUARES: f64 = 400.0;
const FINEST: f64 = 1.5;
/// How many squares a colour may be from its expected place.
const REACH: usize = 2;
const MARGIN: f64 = 2.0 * REACH as f64;
/// The radius, in squares, of the thinnest line that has no gaps.
const THINNEST: f64 = 0.75;
/// Painting is not metered by fuel, so it gives up after about this many squares. That is the
/// largest grid 3,000 times over.
pub(super) const MAX_WORK: usize = 500_000_000;
const WORK_PER_CROSSING: usize = 10;

/// A set of colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Inks(u32);

impl Inks {
    pub(super) const PAPER: Self = Self(1);
    pub(super) const OTHER: Self = Self(2);
    /// How many colours can be told apart. Any further ones are `OTHER`.
    pub(super) const MOST: usize = 30;

    pub(super) fn number(index: usize) -> Self {
        Self(4 << index)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: Point,
    pub(super) high: Point,
}

impl Bounds {
    /// The bounding box of the marks, ignoring text. If there are no shapes, it is the origin.
    pub(super) fn of<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Self {
        let shapes = marks.into_iter().filter(|mark| mark.kind != MarkKind::Text);
        let around = |mark: &'a Mark| {
            let radius = mark.size / 2.0;
            mark.points.iter().map(move |point| Self {
                low: point.map(|it| it - radius),
                high: point.map(|it| it + radius),
            })
        };
        shapes.flat_map(around).reduce(Self::with).unwrap_or(Self { low: [0.0; 2], high: [0.0; 2] })
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub(super) fn middle(self) -> Point {
        [0, 1].map(|axis| f64::midpoint(self.low[axis], self.high[axis]))
    }

    /// How far a mark may be from its place in a picture of this size, in turtle steps.
    pub(super) fn reach(self) -> f64 {
        REACH as f64 / self.scale()
    }

    /// How many squares there are for one turtle step.
    fn scale(self) -> f64 {
        (SQUARES / self.size()[0].max(self.size()[1])).min(FINEST)
    }

    pub(super) fn size(self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }
}

#[derive(Clone, Copy)]
struct Square {
    top: Inks,
    /// The colours of the last fill and of every line drawn since.
    all: Inks,
}

pub(super) struct Raster {
    width: usize,
    height: usize,
    squares: Vec<Square>,
    pub(super) work: usize,
    /// Whether some of the drawing is not on the grid, or was not painted.
    spills: bool,
}

impl Raster {
    pub(super) fn paint(
        bounds: Bounds,
        marks: &[Mark],
        ink: impl Fn([u8; 3]) -> Inks,
        uses_widths: bool,
    ) -> Self {
        let scale = bounds.scale();
        let [width, height] = bounds.size().map(|it| (it * scale + 2.0 * MARGIN).ceil() as usize);
        let squares = vec![Square { top: Inks::PAPER, all: Inks::PAPER }; width * height];
        let mut raster = Self { width, height, squares, work: 0, spills: false };
        let place = |at: &Point| [0, 1].map(|axis| (at[axis] - bounds.low[axis]) * scale + MARGIN);
        for mark in marks {
            if raster.work > MAX_WORK {
                raster.spills = true;
                break;
            }
            let (points, ink): (Vec<_>, _) =
                (mark.points.iter().map(place).collect(), ink(mark.color));
            let radius = |size: f64| (size * scale / 2.0).max(THINNEST);
            match mark.kind {
                MarkKind::Fill => raster.fill(&points, ink, true),
                MarkKind::Dot => {
                    raster.fill(&stroke(points[0], points[0], radius(mark.size)), ink, true)
                }
                MarkKind::Line => {
                    let radius = radius(if uses_widths { mark.size } else { 1.0 });
                    for &[from, to] in points.array_windows() {
                        raster.fill(&stroke(from, to, radius), ink, ink == Inks::PAPER);
                    }
                }
                _ => {}
            }
        }
        raster
    }

    /// Paints the squares whose middles are inside a polygon, by the even-odd rule as Tk does.
    fn fill(&mut self, corners: &[Point], ink: Inks, covers: bool) {
        let (width, height) = (self.width as f64, self.height as f64);
        let is_on_grid = |&[x, y]: &Point| (0.0..width).contains(&x) && (0.0..height).contains(&y);
        self.spills |= ink != Inks::PAPER && !corners.iter().all(is_on_grid);
        let index = |at: f64, most: f64| (at - 0.5).ceil().clamp(0.0, most) as usize;
        let mut crossings = Vec::new();
        for (&[x0, y0], &[x1, y1]) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            for row in index(y0.min(y1), height)..index(y0.max(y1), height) {
                let x = x0 + (x1 - x0) * (row as f64 + 0.5 - y0) / (y1 - y0);
                crossings.push(row * self.width + index(x, width));
                self.work += WORK_PER_CROSSING;
            }
            if self.work > MAX_WORK {
                self.spills = true;
                return;
            }
        }
        crossings.sort_unstable();
        for &[from, to] in crossings.as_chunks().0 {
            self.work += to - from;
            for square in &mut self.squares[from..to] {
                *square =
                    Square { top: ink, all: Inks(ink.0 | if covers { 0 } else { square.all.0 }) };
            }
        }
    }

    /// Whether `got` lacks something of this drawing, and whether it has something more.
    pub(super) fn differences(&self, got: &Self) -> [bool; 2] {
        let (lost, added) = (self.not_near(got), got.not_near(self));
        let paper = Inks::PAPER.0;
        [lost > paper || added & paper > 0, added > paper || lost & paper > 0 || got.spills]
    }

    /// The inks that are on top in some square of this grid, but are nowhere near that square in `other`.
    fn not_near(&self, other: &Self) -> u32 {
        let around = |at: usize, end: usize| at.saturating_sub(REACH)..end.min(at + REACH + 1);
        let mut found = 0;
        for (at, Square { top: Inks(ink), .. }) in self.squares.iter().enumerate() {
            if (other.squares[at].all.0 | found) & ink == 0 {
                let (x, y) = (at % self.width, at / self.width);
                let mut near = around(y, self.height)
                    .flat_map(|y| &other.squares[y * self.width..][around(x, self.width)]);
                found |= if near.any(|square| square.all.0 & ink > 0) { 0 } else { *ink };
            }
        }
        found
    }
}

/// The outline of a straight line with round ends.
fn stroke(from: Point, to: Point, radius: f64) -> Vec<Point> {
    let across = (to[1] - from[1]).atan2(to[0] - from[0]) - FRAC_PI_2;
    let steps = (2.0 * radius).clamp(2.0, 24.0) as u32;
    let end = |[x, y]: Point, start: f64| {
        (0..=steps).map(move |step| {
            let (sin, cos) = (start + PI * f64::from(step) / f64::from(steps)).sin_cos();
            [x + radius * cos, y + radius * sin]
        })
    };
    end(to, across).chain(end(from, across + PI)).collect()
}
