//! One query with its arguments, written once for both databases.

use sqlx::any::{AnyArguments, AnyRow, AnyTypeInfo, AnyValueRef};
use sqlx::error::BoxDynError;
use sqlx::{Any, Arguments, Decode, Encode, FromRow, Row, SqlSafeStr, SqlStr, Type};

use super::{Db, Tx};
use crate::error::{Error, Result};

/// `sql!("SELECT name FROM classes WHERE id = $1", id)`. The arguments are borrowed.
macro_rules! sql {
    ($text:expr $(, $argument:expr)* $(,)?) => {
        $crate::db::Query::new($text)$(.bind(&$argument))*
    };
}
pub(crate) use sql;

#[must_use]
pub(crate) struct Query {
    text: SqlStr,
    arguments: AnyArguments,
}

/// Where a query runs: `&db` or `&mut tx`.
pub(crate) enum On<'a> {
    Pool(&'a Db),
    Transaction(&'a mut Tx),
}

impl<'a> From<&'a Db> for On<'a> {
    fn from(db: &'a Db) -> Self {
        Self::Pool(db)
    }
}

impl<'a> From<&'a mut Tx> for On<'a> {
    fn from(tx: &'a mut Tx) -> Self {
        Self::Transaction(tx)
    }
}

impl Query {
    pub(crate) fn new(text: impl SqlSafeStr) -> Self {
        Self { text: text.into_sql_str(), arguments: AnyArguments::default() }
    }

    pub(crate) fn bind<T: Bind + ?Sized>(mut self, value: &T) -> Self {
        let stored = value.stored();
        self.arguments.add(stored).expect("sqlx's Any driver encodes plain values without fail");
        self
    }

    /// Runs a statement that writes, and says how many rows it changed.
    pub(crate) async fn run(self, on: impl Into<On<'_>>) -> Result<u64> {
        let query = sqlx::query_with(self.text, self.arguments);
        let done = match on.into() {
            On::Pool(db) => query.execute(&db.writers).await?,
            On::Transaction(tx) => query.execute(&mut *tx.0).await?,
        };
        Ok(done.rows_affected())
    }

    /// Always reads to the end: SQLite has not finished a `RETURNING` write before that.
    pub(super) async fn rows(self, on: On<'_>) -> Result<Vec<AnyRow>> {
        let query = sqlx::query_with(self.text, self.arguments);
        Ok(match on {
            On::Pool(db) => query.fetch_all(&db.readers).await?,
            On::Transaction(tx) => query.fetch_all(&mut *tx.0).await?,
        })
    }

    pub(crate) async fn all<T: Record>(self, on: impl Into<On<'_>>) -> Result<Vec<T>> {
        self.rows(on.into()).await?.iter().map(|row| Ok(T::from_row(row)?)).collect()
    }

    pub(crate) async fn optional<T: Record>(self, on: impl Into<On<'_>>) -> Result<Option<T>> {
        Ok(self.all(on).await?.into_iter().next())
    }

    pub(crate) async fn one<T: Record>(self, on: impl Into<On<'_>>) -> Result<T> {
        self.optional(on).await?.ok_or(Error::NotFound)
    }

    /// The first column of every row.
    pub(crate) async fn values<T: Value>(self, on: impl Into<On<'_>>) -> Result<Vec<T>> {
        self.rows(on.into()).await?.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    pub(crate) async fn value<T: Value>(self, on: impl Into<On<'_>>) -> Result<T> {
        self.values(on).await?.into_iter().next().ok_or(Error::NotFound)
    }

    /// Whether the query gives any row.
    pub(crate) async fn exists(self, on: impl Into<On<'_>>) -> Result<bool> {
        Ok(!self.rows(on.into()).await?.is_empty())
    }
}

pub(crate) trait Record: for<'r> FromRow<'r, AnyRow> {}
impl<T: for<'r> FromRow<'r, AnyRow>> Record for T {}

pub(crate) trait Value: for<'r> Decode<'r, Any> + Type<Any> {}
impl<T: for<'r> Decode<'r, Any> + Type<Any>> Value for T {}

/// A query's argument, as one of the four types that both databases store alike.
pub(crate) trait Bind {
    type Stored: for<'q> Encode<'q, Any> + Type<Any> + 'static;
    fn stored(&self) -> Self::Stored;
}

macro_rules! bind {
    ($($type:ty),+ => $stored:ty, $convert:expr) => {$(
        impl Bind for $type {
            type Stored = $stored;
            fn stored(&self) -> $stored {
                let convert: fn(&Self) -> $stored = $convert;
                convert(self)
            }
        }
    )+};
}
bind!(i64 => i64, |number| *number);
bind!(i32, u32, u8, bool => i64, |number| (*number).into());
bind!(f64 => f64, |number| *number);
bind!([u8], Vec<u8> => Vec<u8>, |bytes| bytes.to_vec());
// Postgres refuses a NUL in text. What must keep one is stored as bytes or as JSON.
bind!(str, String => String, |text| text.replace('\0', "\u{fffd}"));

impl<T: Bind + ?Sized> Bind for &T {
    type Stored = T::Stored;
    fn stored(&self) -> T::Stored {
        (**self).stored()
    }
}

impl<T: Bind> Bind for Option<T> {
    type Stored = Option<T::Stored>;
    fn stored(&self) -> Self::Stored {
        self.as_ref().map(T::stored)
    }
}

/// Reads a 0 or 1 column into a `bool`: `#[sqlx(try_from = "Flag")]`.
pub(crate) struct Flag(pub(crate) bool);

impl From<Flag> for bool {
    fn from(flag: Flag) -> bool {
        flag.0
    }
}

impl Type<Any> for Flag {
    fn type_info() -> AnyTypeInfo {
        <i64 as Type<Any>>::type_info()
    }

    fn compatible(other: &AnyTypeInfo) -> bool {
        <i64 as Type<Any>>::compatible(other)
    }
}

impl<'r> Decode<'r, Any> for Flag {
    fn decode(value: AnyValueRef<'r>) -> Result<Self, BoxDynError> {
        Ok(Self(<i64 as Decode<Any>>::decode(value)? != 0))
    }
}
