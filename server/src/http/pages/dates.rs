//! How the teacher's pages put a piece of work's dates into words.

use crate::school::classes::clock::Clock;
use crate::school::work::{Setting, Window};
use crate::time::Timestamp;

/// The label and the CSS class of the badge that says whether work is open.
pub(super) fn badge(setting: &Setting) -> (&'static str, &'static str) {
    match setting.window() {
        Window::NotYet if setting.set && setting.exam.is_some() => ("Exam", "info"),
        Window::NotYet if setting.is_ahead() => ("Not visible yet", ""),
        Window::NotYet => ("Not set", ""),
        Window::Open => ("Open", "good"),
        Window::Exam | Window::Practice => ("Exam", "info"),
        Window::Late => ("Overdue", "warn"),
        Window::Closed if !setting.open => ("Closed, extensions too", "bad"),
        Window::Closed => ("Closed", "bad"),
    }
}

fn phrases(clock: &Clock, setting: &Setting) -> [String; 5] {
    let date = |word: &str, date: Option<Timestamp>, without: &str| {
        date.map_or_else(|| without.into(), |date| format!("{word} {}", clock.show(&date)))
    };
    let late_rule = match setting.late_counts {
        Some(true) => "Late work counts",
        Some(false) => "Late work does not count",
        None => "The class’s rule for late work",
    };
    [
        date("Opens", setting.opens_at, "Opens at once"),
        date("Due", setting.due_at, "No due date"),
        date("Closes", setting.closes_at, "Never closes"),
        late_rule.into(),
        if setting.locate { "Line hints on" } else { "Line hints off" }.into(),
    ]
}

/// A phrase for each way in which a `setting` is not like the `usual` one.
pub(super) fn differences(clock: &Clock, setting: &Setting, usual: &Setting) -> Vec<String> {
    let both = phrases(clock, setting).into_iter().zip(phrases(clock, usual));
    both.filter(|(own, usual)| own != usual).map(|(own, _)| own).collect()
}

/// A phrase for each date that the setting has.
pub(super) fn all(clock: &Clock, setting: &Setting) -> Vec<String> {
    let undated = Setting { opens_at: None, due_at: None, closes_at: None, ..*setting };
    differences(clock, setting, &undated)
}
