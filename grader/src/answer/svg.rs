//! Writes drawings as SVG, for a report.

use std::fmt::Write;

use pegboard_sandbox::{Mark, MarkKind};

use super::drawing::{Color, Drawing};
use super::raster::Bounds;

/// A smaller picture is not enlarged to fill its frame.
const LEAST_SIZE: f64 = 160.0;
/// Only this many of a drawing's first marks are shown.
const SHOWN_MARKS: usize = 5000;
/// The colour of the right picture when it is shown under a wrong one.
const UNDERLAY: Color = [170, 180, 190];

impl Drawing {
    pub(crate) fn svg(&self) -> String {
        let [alone, _] = self.svg_with(self);
        alone
    }

    /// Two SVGs with the same frame: this picture alone, and `got` over a pale copy of it.
    pub(crate) fn svg_with(&self, got: &Self) -> [String; 2] {
        let marks = || self.marks.iter().chain(&got.marks);
        let texts = marks().filter(|mark| mark.kind == MarkKind::Text).map(|mark| {
            let ([x, y], letters) = (mark.points[0], mark.text.chars().count() as f64);
            Bounds { low: [x, y], high: [x + 0.8 * mark.size * letters, y + 2.0 * mark.size] }
        });
        let bounds = texts.fold(Bounds::of(marks()), Bounds::with);
        let side = 1.15 * bounds.size()[0].max(bounds.size()[1]).max(LEAST_SIZE);
        let [x, y] = bounds.middle();
        let [left, top] = [x - side / 2.0, -y - side / 2.0];
        let frame = |background: Color, content: String| {
            format!(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{left:.1} {top:.1} {side:.1} {side:.1}' \
                 style='background:{}' fill='none' fill-rule='evenodd' stroke-linecap='round' \
                 stroke-linejoin='round' font-family='monospace'>{content}</svg>",
                hex(background)
            )
        };
        let thinnest = side / 200.0;
        let under = self.elements(Some(UNDERLAY), 5.0 * thinnest);
        let over = format!(
            "<g opacity='0.6'>{under}</g><g fill-opacity='0.7'>{}</g>",
            got.elements(None, thinnest)
        );
        [frame(self.background, self.elements(None, thinnest)), frame(got.background, over)]
    }

    fn elements(&self, only_color: Option<Color>, thinnest: f64) -> String {
        let is_one_path = |a: &Mark, b: &Mark| {
            (a.kind, b.kind, a.color, a.size) == (MarkKind::Line, MarkKind::Line, b.color, b.size)
        };
        let mut svg = String::new();
        for marks in self.marks.chunk_by(is_one_path).take(SHOWN_MARKS) {
            let Mark { kind, color, size, points, text, .. } = &marks[0];
            let (color, [x, y]) = (hex(only_color.unwrap_or(*color)), points[0]);
            // In SVG, y grows downwards.
            let y = -y;
            let _ = match kind {
                MarkKind::Fill => write!(svg, "<path d='{}' fill='{color}'/>", path(marks)),
                MarkKind::Dot => {
                    write!(svg, "<circle cx='{x}' cy='{y}' r='{}' fill='{color}'/>", size / 2.0)
                }
                MarkKind::Text => {
                    let text = text.replace(char::is_control, " ");
                    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                    write!(
                        svg,
                        "<text x='{x}' y='{y}' font-size='{size}pt' fill='{color}'>{text}</text>"
                    )
                }
                _ => {
                    let (path, width) = (path(marks), size.max(thinnest));
                    write!(svg, "<path d='{path}' stroke='{color}' stroke-width='{width:.1}'/>")
                }
            };
        }
        svg
    }
}

fn path(marks: &[Mark]) -> String {
    let (mut path, mut end) = (String::new(), None);
    for mark in marks {
        let goes_on = end == mark.points.first();
        for (at, [x, y]) in mark.points.iter().enumerate().skip(usize::from(goes_on)) {
            let _ = write!(path, "{}{x:.1} {:.1}", if at == 0 { 'M' } else { 'L' }, -y);
        }
        end = mark.points.last();
    }
    path
}

fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
