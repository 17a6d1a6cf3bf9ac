//! A value of the manifest that knows where it is written, so that a problem can name its line.

use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

// A doc comment here would become a description in the JSON Schema, which should show a plain `T`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(with = "T")]
pub(crate) struct Located<T>(pub(super) Spanned<T>);

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get_ref()
    }
}
