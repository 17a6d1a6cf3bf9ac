//! What turtles do, one mark at a time. The other end is `guest/canvas.py`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::value::{Value, marshal};

const TEXT_CHARACTERS: usize = 200;
/// No coordinate or size is larger.
const FURTHEST: f64 = 1e12;

/// One thing that a turtle did.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Mark {
    pub kind: MarkKind,
    /// Which turtle did it. 0 for a mark that no `clear` takes away.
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
pub enum MarkKind {
    /// The turtle turned, or went somewhere with its pen up.
    Move,
    Line,
    Fill,
    Dot,
    Text,
    /// Takes away this turtle's earlier marks.
    Clear,
    /// Takes away the earlier marks of its layer.
    Erase,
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
            color: color.as_u32()?.to_be_bytes()[1..].try_into().ok()?,
            size: number(size)?.abs(),
            heading: number(heading),
            text: text.as_str()?.chars().take(TEXT_CHARACTERS).collect(),
            step: 0,
        })
    }
}

/// A number rounded to a hundredth, which is finer than any screen shows.
fn number(value: &Value) -> Option<f64> {
    let number = value.as_f64()?;
    let number = if number.is_nan() { 0.0 } else { number.clamp(-FURTHEST, FURTHEST) };
    Some((number * 100.0).round() / 100.0)
}
