//! A type for each kind of id, so that a class's cannot be passed where a student's is meant.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::query::{Bind, decode_as};

/// Later ids sort after earlier ones, which keeps inserts at the end of an index.
pub(crate) fn generate() -> String {
    uuid::Uuid::now_v7().simple().to_string()
}

macro_rules! ids {
    ($($name:ident),+) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
        pub(crate) struct $name(String);

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text)
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self)
            }
        }

        impl Bind for $name {
            type Stored = String;

            fn stored(&self) -> String {
                self.0.stored()
            }
        }

        decode_as!($name as String, |text| Ok(Self(text)));
    )+};
}
ids!(
    AttemptId,
    ClassId,
    CommentId,
    IdentityId,
    InviteId,
    LinkId,
    PersonId,
    RegistrationId,
    RegradeId,
    RevisionId,
    StudentId,
    TeacherId,
    TokenId
);

/// A person is a student or a teacher.
impl From<&StudentId> for PersonId {
    fn from(id: &StudentId) -> Self {
        Self(id.0.clone())
    }
}

impl From<&TeacherId> for PersonId {
    fn from(id: &TeacherId) -> Self {
        Self(id.0.clone())
    }
}
