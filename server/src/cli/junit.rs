//! JUnit results as XML.

/// `quick_junit` drops control characters, but leaves the two others that XML forbids.
pub(super) fn xml(report: &quick_junit::Report) -> anyhow::Result<String> {
    Ok(report.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}
