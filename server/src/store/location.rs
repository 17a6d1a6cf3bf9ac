//! Where a database is, as given on the command line.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail};
use url::Url;

/// Shown without its password, and deliberately not `Debug`.
#[derive(Clone, PartialEq)]
pub(crate) enum Location {
    Sqlite(PathBuf),
    Postgres(Url),
}

impl Location {
    /// The URL in the form that sqlx reads.
    pub(super) fn url(&self) -> String {
        match self {
            Self::Sqlite(file) => {
                let bytes = file.as_os_str().as_encoded_bytes();
                let escaped: String = url::form_urlencoded::byte_serialize(bytes).collect();
                format!("sqlite:{}", escaped.replace('+', "%20"))
            }
            Self::Postgres(url) => url.to_string(),
        }
    }
}

impl FromStr for Location {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        match text.split_once(':') {
            Some(("sqlite", rest)) => {
                let file = rest.strip_prefix("//").unwrap_or(rest);
                let file = file.strip_suffix("?mode=rwc").unwrap_or(file);
                if file.is_empty() || file == ":memory:" || file.contains('?') {
                    bail!("a SQLite database is a file name alone, as in sqlite:pegboard.db");
                }
                Ok(Self::Sqlite(file.into()))
            }
            Some(("postgres" | "postgresql", _)) => {
                let problem = "the Postgres URL is malformed; a / # or ? in its password must be percent-encoded";
                Ok(Self::Postgres(text.parse().context(problem)?))
            }
            _ => bail!("the database must be sqlite:FILE or postgres://USER:PASSWORD@HOST/NAME"),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // The whole path shows when a command was run in the wrong folder.
            Self::Sqlite(file) => {
                write!(f, "sqlite:{}", std::path::absolute(file).as_ref().unwrap_or(file).display())
            }
            Self::Postgres(url) => {
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                write!(f, "postgres://{}{port}{}", url.host_str().unwrap_or_default(), url.path())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        text.parse::<Location>().map_or_else(|error| error.to_string(), |it| it.to_string())
    }

    #[test]
    fn the_usual_spellings_of_a_file_agree() {
        for text in ["sqlite:/a/b.db", "sqlite:///a/b.db", "sqlite:/a/b.db?mode=rwc"] {
            assert_eq!(shown(text), "sqlite:/a/b.db");
        }
    }

    #[test]
    fn a_password_is_never_shown() {
        assert_eq!(shown("postgres://me:hunter2@db:5/x?password=hunter2"), "postgres://db:5/x");
        assert!(!shown("postgres://me:hunter2/@db/x").contains("hunter2"));
        assert!(!shown("mysql://me:hunter2@db/x").contains("hunter2"));
    }

    #[test]
    fn a_database_that_would_forget_is_refused() {
        assert!("sqlite::memory:".parse::<Location>().is_err());
    }
}
