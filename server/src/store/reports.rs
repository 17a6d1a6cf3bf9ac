//! The form in which a report is stored: its JSON, with the number of its format added.
//!
//! If a change to [`Report`] makes old rows unreadable, raise [`FORMAT`] and add an arm to [`read`] that
//! upgrades them. A new field with a default needs neither.

use pegboard_grader::{Grading, Report};
use serde::{Deserialize, Serialize};
use sqlx::error::BoxDynError;

use super::Result;
use super::query::decode_as;

const FORMAT: u32 = 1;

/// A report that was read from the database, in today's format whatever it was written in.
#[derive(Serialize)]
pub(crate) struct StoredReport(pub(crate) Report);
decode_as!(StoredReport as String, |json| read(&json).map(Self));

fn read(json: &str) -> Result<Report, BoxDynError> {
    #[derive(Deserialize)]
    struct Numbered {
        format: Option<u32>,
    }
    match serde_json::from_str::<Numbered>(json)?.format {
        // A report with no format number is in format 1.
        None | Some(1) => Ok(serde_json::from_str(json)?),
        Some(newer) => Err(format!("a newer Pegboard wrote this report (format {newer})").into()),
    }
}

fn write(report: &Report) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Numbered<'a> {
        format: u32,
        #[serde(flatten)]
        report: &'a Report,
    }
    serde_json::to_string(&Numbered { format: FORMAT, report })
}

/// The columns that hold a grading.
pub(crate) struct StoredResult {
    pub(super) version: String,
    pub(super) verdict: &'static str,
    pub(crate) score: f64,
    pub(super) mistake: Option<String>,
    pub(super) behaviour: Option<String>,
    pub(super) former_behaviour: Option<String>,
    pub(super) report: String,
    pub(super) hidden_failures: String,
}

impl StoredResult {
    /// `version` is that of the exercise.
    pub(crate) fn new(version: &str, grading: &Grading) -> Result<Self> {
        let report = &grading.report;
        Ok(Self {
            version: version.to_owned(),
            verdict: report.verdict.as_str(),
            score: report.score,
            mistake: report.mistake.as_ref().map(|mistake| mistake.name.clone()),
            behaviour: grading.behaviour.clone(),
            former_behaviour: grading.former_behaviour.clone(),
            report: write(report)?,
            hidden_failures: serde_json::to_string(&grading.hidden_failures)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the first release stored it.
    const UNNUMBERED: &str = r#"{"verdict":"wrong_answer","score":0.42857142857142855,"message":"No.",
        "line":2,"block":null,"traceback":null,"repair":null,"notes":[],"mistake":null,
        "counterexample":null,"groups":[],"examples":[]}"#;

    #[test]
    fn an_unnumbered_report_is_read_and_is_written_with_its_number() {
        let report = read(UNNUMBERED).unwrap();
        assert_eq!((report.score, report.explanation.line), (3.0 / 7.0, Some(2)));
        let stored = write(&report).unwrap();
        assert!(stored.starts_with(r#"{"format":1,"#), "{stored}");
        assert_eq!(read(&stored).unwrap(), report);
    }

    #[test]
    fn a_newer_format_is_not_guessed_at() {
        let newer = UNNUMBERED.replacen('{', r#"{"format":2,"#, 1);
        assert!(read(&newer).unwrap_err().to_string().contains("a newer Pegboard"));
    }
}
