//! One query with its arguments, written once for both databases.
//!
//! sqlx's futures are large. They are boxed here, so that the compiler does not work through them in every caller.

use futures_util::FutureExt;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::{Any, Arguments, Decode, Encode, FromRow, Row, SqlSafeStr, SqlStr, Type};

use super::{Db, Error, Event, On, Result, Tx};
use crate::time::Timestamp;

pub(super) const ROWS_PER_INSERT: usize = 100;

/// The parameters for inserting several rows at once, as in `($1, $2), ($3, $4)`.
pub(super) fn tuples(rows: usize, width: usize) -> String {
    let numbers = Vec::from_iter((1..=rows * width).map(|number| format!("${number}")));
    Vec::from_iter(numbers.chunks(width).map(|row| format!("({})", row.join(", ")))).join(", ")
}

#[must_use]
pub(super) struct Query {
    text: SqlStr,
    arguments: AnyArguments,
    event: Option<Event>,
}

impl Query {
    pub(super) fn new(text: impl SqlSafeStr) -> Self {
        Self { text: text.into_sql_str(), arguments: AnyArguments::default(), event: None }
    }

    pub(super) fn bind<T: Bind + ?Sized>(mut self, value: &T) -> Self {
        let stored = value.stored();
        self.arguments.add(stored).expect("sqlx's Any driver encodes plain values without fail");
        self
    }

    /// Publishes the event when the statement is committed, if it has changed any row. A statement whose rows are
    /// read publishes nothing, so use [`Tx::announce`] after one with `RETURNING`.
    pub(super) fn announcing(self, event: impl Into<Option<Event>>) -> Self {
        Self { event: event.into(), ..self }
    }

    /// Runs a statement that writes.
    pub(super) async fn run(self, on: impl Into<On<'_>>) -> Result<()> {
        self.changes_any(on).await.map(drop)
    }

    /// Runs a statement that writes, and fails with `NotFound` if no row changed.
    pub(super) async fn must_change(self, on: impl Into<On<'_>>) -> Result<()> {
        self.changes_any(on).await?.then_some(()).ok_or(Error::NotFound)
    }

    /// Runs a statement that writes, and returns whether any row changed.
    pub(super) async fn changes_any(self, on: impl Into<On<'_>>) -> Result<bool> {
        self.execute(on.into()).boxed().await
    }

    async fn execute(self, mut on: On<'_>) -> Result<bool> {
        let (text, query) = (self.text.clone(), sqlx::query_with(self.text, self.arguments));
        let done = match &mut on {
            On::Pool(Db(db)) => {
                let (mut connection, pools) = db.take(|pools| pools.writers.acquire()).await?;
                db.watch(&pools, text.as_str(), query.execute(&mut *connection)).await?
            }
            On::Transaction(Tx { inner, db, pools, .. }) => {
                db.0.watch(pools, text.as_str(), query.execute(&mut **inner)).await?
            }
        };
        match (self.event.filter(|_| done.rows_affected() > 0), on) {
            (Some(event), On::Pool(db)) => db.0.events.publish(event),
            (Some(event), On::Transaction(tx)) => tx.announce(event),
            (None, _) => {}
        }
        Ok(done.rows_affected() > 0)
    }

    /// Always reads to the end: SQLite has not finished a `RETURNING` write before that.
    async fn rows(self, on: On<'_>) -> Result<Vec<AnyRow>> {
        let (text, query) = (self.text.clone(), sqlx::query_with(self.text, self.arguments));
        match on {
            On::Pool(Db(db)) => {
                let (mut connection, pools) = db.take(|pools| pools.readers.acquire()).await?;
                db.watch(&pools, text.as_str(), query.fetch_all(&mut *connection)).await
            }
            On::Transaction(Tx { inner, db, pools, .. }) => {
                db.0.watch(pools, text.as_str(), query.fetch_all(&mut **inner)).await
            }
        }
    }

    pub(super) async fn all<T: Record>(self, on: impl Into<On<'_>>) -> Result<Vec<T>> {
        self.rows(on.into()).boxed().await?.iter().map(|row| Ok(T::from_row(row)?)).collect()
    }

    pub(super) async fn optional<T: Record>(self, on: impl Into<On<'_>>) -> Result<Option<T>> {
        Ok(self.all(on).await?.into_iter().next())
    }

    pub(super) async fn one<T: Record>(self, on: impl Into<On<'_>>) -> Result<T> {
        self.optional(on).await?.ok_or(Error::NotFound)
    }

    /// The first column of every row.
    pub(super) async fn values<T: Value>(self, on: impl Into<On<'_>>) -> Result<Vec<T>> {
        self.rows(on.into()).boxed().await?.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    pub(super) async fn value<T: Value>(self, on: impl Into<On<'_>>) -> Result<T> {
        self.values(on).await?.into_iter().next().ok_or(Error::NotFound)
    }

    /// Whether the query gives any row.
    pub(super) async fn exists(self, on: impl Into<On<'_>>) -> Result<bool> {
        Ok(!self.rows(on.into()).boxed().await?.is_empty())
    }
}

pub(super) trait Record: for<'r> FromRow<'r, AnyRow> {}
impl<T: for<'r> FromRow<'r, AnyRow>> Record for T {}

pub(super) trait Value: for<'r> Decode<'r, Any> + Type<Any> {}
impl<T: for<'r> Decode<'r, Any> + Type<Any>> Value for T {}

/// A query's argument, as one of the four types that both databases store alike.
pub(super) trait Bind {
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
bind!(i32, u32, u16, u8, bool => i64, |number| (*number).into());
bind!(Timestamp => i64, |time| time.0);
bind!(f64 => f64, |number| *number);
bind!([u8], Vec<u8> => Vec<u8>, |bytes| bytes.to_vec());
// Postgres refuses a NUL in text, so it is replaced. Values that must keep a NUL are stored as bytes or as JSON.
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

/// Lets a type be read from a column of a plain type, through a conversion that may fail.
macro_rules! decode_as {
    ($type:ty as $stored:ty, $convert:expr) => {
        impl sqlx::Type<sqlx::Any> for $type {
            fn type_info() -> sqlx::any::AnyTypeInfo {
                <$stored as sqlx::Type<sqlx::Any>>::type_info()
            }

            fn compatible(other: &sqlx::any::AnyTypeInfo) -> bool {
                <$stored as sqlx::Type<sqlx::Any>>::compatible(other)
            }
        }

        impl sqlx::Decode<'_, sqlx::Any> for $type {
            fn decode(value: sqlx::any::AnyValueRef<'_>) -> Result<Self, sqlx::error::BoxDynError> {
                <$stored as sqlx::Decode<sqlx::Any>>::decode(value).and_then($convert)
            }
        }
    };
}
pub(super) use decode_as;

/// Stores an enum without fields as the name that it has in JSON.
macro_rules! store_by_name {
    ($type:ty) => {
        super::query::decode_as!($type as String, |text| Ok(serde_json::from_value(text.into())?));

        impl super::query::Bind for $type {
            type Stored = String;
            fn stored(&self) -> String {
                serde_json::json!(self).as_str().unwrap_or_default().into()
            }
        }
    };
}
pub(super) use store_by_name;

/// Stores a type as its JSON.
macro_rules! store_as_json {
    ($type:ty) => {
        super::query::decode_as!($type as String, |text| Ok(serde_json::from_str(&text)?));

        impl super::query::Bind for $type {
            type Stored = String;
            fn stored(&self) -> String {
                serde_json::json!(self).to_string()
            }
        }
    };
}
pub(super) use store_as_json;

/// Reads a 0 or 1 column into a `bool`: `#[sqlx(try_from = "Flag")]`.
pub(super) struct Flag(pub(super) bool);

impl From<Flag> for bool {
    fn from(flag: Flag) -> bool {
        flag.0
    }
}

decode_as!(Flag as i64, |number| Ok(Self(number != 0)));
decode_as!(Timestamp as i64, |millis| Ok(Self(millis)));

/// Reads a column that may also be NULL into an `Option<bool>`.
pub(super) struct NullableFlag(Option<bool>);

impl From<NullableFlag> for Option<bool> {
    fn from(flag: NullableFlag) -> Self {
        flag.0
    }
}

decode_as!(NullableFlag as Option<i64>, |number| Ok(Self(number.map(|it| it != 0))));
