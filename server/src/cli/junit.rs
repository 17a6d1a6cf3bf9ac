//! JUnit results as XML.

use quick_junit::{Report, TestCase, TestCaseStatus, TestSuite};

/// CI services group cases by their class name, so that is the suite's name.
pub(super) fn add_case(suite: &mut TestSuite, name: &str, status: TestCaseStatus) {
    let mut case = TestCase::new(name, status);
    case.classname = Some(suite.name.clone());
    suite.add_test_case(case);
}

pub(super) fn xml(name: &str, suites: impl Iterator<Item = TestSuite>) -> anyhow::Result<String> {
    let mut report = Report::new(name);
    report.add_test_suites(suites);
    // `quick_junit` drops control characters, but leaves the two others that XML forbids.
    Ok(report.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}
