//! What turtles do, one mark at a time. The other end is `guest/canvas.py`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::value::{Value, marshal};

const TEXT_CHARACTERS: usize = 200;
/// No coordinate or size is larger.
const FURTHEST: f64 = 1e12;

/// One thing that a turtle did.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Mark {
    pub kind: MarkKind,
    /// Which turtle did it.
    pub turtle: u32,
    /// Higher layers cover lower ones. A fill comes after its outline, but lies under it.
    pub layer: u32,
    /// Each `[x, y]`, with y pointing up.
    #[schema(value_type = Vec<Vec<f64>>)]
    pub points: Vec<[f64; 2]>,
    /// Red, green and blue, from 0 to 255.
    #[schema(value_type = Vec<u32>)]
    pub color: [u8; 3],
    /// The width of a line or a dot, or the size of a text in points.
    pub size: f64,
    /// After a move or a line, where the turtle faces, in degrees from east. Null if it is hidden.
    pub heading: Option<f64>,
    pub text: String,
    /// How many of the stepper's steps came before it.
    pub step: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MarkKind {
    /// The turtle turned, or went somewhere with its pen up.
    Move,
    Line,
    Fill,
    Dot,
    Text,
    /// Takes away this turtle's earlier marks.
    Clear,
    Background,
}

impl Mark {
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let fields = marshal::decode(bytes)?;
        let [kind, turtle, layer, points, color, size, heading, text] = fields.items()? else {
            return None;
        };
        let kind =
            serde::de::value::StrDeserializer::<serde::de::value::Error>::new(kind.as_str()?);
        let point = |point: &Value| match point.items()? {
            [x, y] => Some([number(x)?, number(y)?]),
            _ => None,
        };
        Some(Self {
            kind: MarkKind::deserialize(kind).ok()?,
            turtle: turtle.as_u32()?,
            layer: layer.as_u32()?,
            points: points.items()?.iter().map(point).collect::<Option<_>>()?,
            color: color_called(color.as_str()?)?,
            size: number(size)?.abs(),
            heading: number(heading),
            text: text.as_str()?.chars().take(TEXT_CHARACTERS).collect(),
            step: 0,
        })
    }
}

/// To a hundredth, which is finer than any screen.
fn number(value: &Value) -> Option<f64> {
    let number = value.as_f64().filter(|number| number.abs() < FURTHEST)?;
    Some((number * 100.0).round() / 100.0)
}

/// Tk's names are mostly those of CSS, in any case and with or without spaces. It also numbers
/// greys from 0 to 100, and shades of other colours from 1 to 4.
pub(crate) fn color_called(name: &str) -> Option<[u8; 3]> {
    let name = name.replace(' ', "").to_ascii_lowercase();
    let word = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let css = |name: &str| csscolorparser::parse(name).ok().map(|color| color.to_rgba8());
    // CSS would read "bad" as three hexadecimal digits.
    let named = || css(word).filter(|_| !word.bytes().all(|it| it.is_ascii_hexdigit()));
    let ([red, green, blue, alpha], light) = match (word, name[word.len()..].parse::<u8>()) {
        _ if name.starts_with('#') => (css(&name)?, 1.0),
        _ if !word.bytes().all(|it| it.is_ascii_lowercase()) => return None,
        ("gray" | "grey", Ok(percent @ 0..=100)) => ([255; 4], f64::from(percent) / 100.0),
        (_, Ok(shade @ 1..=4)) => (named()?, [1.0, 0.932, 0.804, 0.548][usize::from(shade - 1)]),
        _ if word == name => (named()?, 1.0),
        _ => return None,
    };
    (alpha == 255).then(|| [red, green, blue].map(|part| (f64::from(part) * light).round() as u8))
}

#[cfg(test)]
mod tests {
    use super::color_called;

    #[test]
    fn colours_have_the_names_that_tk_gives_them() {
        for (name, color) in [
            ("red", Some([255, 0, 0])),
            ("#F00", Some([255, 0, 0])),
            ("Light Blue", Some([173, 216, 230])),
            ("gray20", Some([51; 3])),
            ("red3", Some([205, 0, 0])),
        ] {
            assert_eq!(color_called(name), color, "{name}");
        }
        for name in ["", "rde", "bad", "red5", "red300", "123", "transparent", "rgb(1,2,3)", "#12"]
        {
            assert_eq!(color_called(name), None, "{name}");
        }
    }
}
