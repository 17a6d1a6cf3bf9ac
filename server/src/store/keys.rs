//! The keys that say what a row is about. Each is stored, and sent, as its `Display` text.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::query::{Bind, decode_as};

/// An exercise's slug, or `lessons/SLUG`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "String")]
pub(crate) enum ItemKey {
    Exercise(String),
    Lesson(String),
}

/// An exercise's slug, `lessons/SLUG` or `units/SLUG`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub(crate) enum PlanKey {
    Item(ItemKey),
    Unit(String),
    /// The row of a plan that says whether all that is not private is set. A missing row means yes.
    #[default]
    Everything,
}

/// Which editor a draft belongs to.
pub(crate) enum DraftKey {
    Exercise(String),
    Cell { lesson: String, cell: String },
    Scratch(u8),
}

impl ItemKey {
    pub(crate) fn slug(&self) -> &str {
        let (Self::Exercise(slug) | Self::Lesson(slug)) = self;
        slug
    }

    pub(crate) fn is_lesson(&self) -> bool {
        matches!(self, Self::Lesson(_))
    }

    /// The path of the item's page, without the leading slash. Its API routes start with the same path.
    pub(crate) fn place(&self) -> String {
        match self {
            Self::Exercise(slug) => format!("exercises/{slug}"),
            Self::Lesson(_) => self.to_string(),
        }
    }
}

impl PlanKey {
    pub(crate) fn exercise(slug: &str) -> Self {
        Self::Item(ItemKey::Exercise(slug.into()))
    }

    pub(crate) fn unit(slug: &str) -> Self {
        Self::Unit(slug.into())
    }

    /// Where its API routes are, below a class or a student.
    pub(crate) fn place(&self) -> String {
        match self {
            Self::Item(key) => key.place(),
            other => other.to_string(),
        }
    }
}

impl From<&ItemKey> for PlanKey {
    fn from(key: &ItemKey) -> Self {
        Self::Item(key.clone())
    }
}

impl From<String> for ItemKey {
    fn from(text: String) -> Self {
        match text.strip_prefix("lessons/") {
            Some(slug) => Self::Lesson(slug.into()),
            None => Self::Exercise(text),
        }
    }
}

impl From<String> for PlanKey {
    fn from(text: String) -> Self {
        match text.strip_prefix("units/") {
            Some(slug) => Self::unit(slug),
            None if text == "*" => Self::Everything,
            None => Self::Item(text.into()),
        }
    }
}

impl fmt::Display for ItemKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exercise(slug) => f.write_str(slug),
            Self::Lesson(slug) => write!(f, "lessons/{slug}"),
        }
    }
}

impl fmt::Display for PlanKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item(key) => key.fmt(f),
            Self::Unit(slug) => write!(f, "units/{slug}"),
            Self::Everything => f.write_str("*"),
        }
    }
}

impl fmt::Display for DraftKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exercise(slug) => f.write_str(slug),
            Self::Cell { lesson, cell } => write!(f, "lessons/{lesson}/{cell}"),
            Self::Scratch(number) => write!(f, "scratch/{number}"),
        }
    }
}

macro_rules! as_text {
    ($($key:ty),+) => {$(
        impl Bind for $key {
            type Stored = String;

            fn stored(&self) -> String {
                self.to_string().stored()
            }
        }

        impl Serialize for $key {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl ToSchema for $key {}

        impl PartialSchema for $key {
            fn schema() -> RefOr<Schema> {
                String::schema()
            }
        }
    )+};
}
as_text!(ItemKey, PlanKey, DraftKey);
decode_as!(ItemKey as String, |text| Ok(text.into()));
decode_as!(PlanKey as String, |text| Ok(text.into()));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_stored_as_the_text_that_it_was_read_from() {
        let keys = [
            ("peg-of", PlanKey::exercise("peg-of")),
            ("lessons", PlanKey::exercise("lessons")),
            ("lessons/python", PlanKey::Item(ItemKey::Lesson("python".into()))),
            ("units/hanoi", PlanKey::unit("hanoi")),
            ("*", PlanKey::Everything),
        ];
        for (text, key) in keys {
            assert_eq!(key.stored(), text);
            assert_eq!(PlanKey::from(text.to_owned()), key);
        }
        let cell = DraftKey::Cell { lesson: "python".into(), cell: "cell-1".into() };
        assert_eq!(
            [cell.stored(), DraftKey::Scratch(3).stored()],
            ["lessons/python/cell-1", "scratch/3"]
        );
    }
}
