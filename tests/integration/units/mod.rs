//! A department's year: units, set work, homework, marks by unit, and the turn of the year.

mod changing;
mod checking;
mod course;
mod homework;
mod lasting;
mod library;
mod marks;
mod private;
mod school;
mod setting;
mod windows;

use crate::classroom::each;
use crate::harness::{Class, Client, Course, Student, TestApp};

/// Hanoi, the unit `lists`, the private unit `mock`, and `stray` outside any unit.
fn department() -> (TestApp, Course) {
    let course = Course::new();
    course.unit("lists", false, &["ends", "lessons/slices", "top-three"]);
    course.unit("mock", true, &["lessons/rubric", "paper-one"]).exercise("stray");
    (TestApp::with(&course.flags()), course)
}

impl Class {
    /// The slugs of the exercises that are set.
    fn slugs(&self) -> Vec<String> {
        each(&self.read("/exercises")["exercises"], "slug")
    }
}

impl Student {
    fn work(&self) -> Vec<String> {
        each(&self.get("/api/v1/me/work").expect(200).json()["work"], "slug")
    }
}

impl Client {
    fn page(&self, path: &str) -> String {
        self.in_browser().get(path).expect(200).text()
    }
}
