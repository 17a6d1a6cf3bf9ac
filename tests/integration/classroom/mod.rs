//! The teacher's side: classes, rosters, the live view, marks, regrades and children's data.

mod classes;
mod demo;
mod group_hints;
mod live;
mod live_updates;
mod marks;
mod one_row;
mod projector;
mod records;
mod regrade;
mod reimports;
mod roster;
mod students;
mod timeline;
mod work;

use serde_json::Value;

use crate::harness::{Class, Reply, Student};

impl Class {
    /// The API's address for something in the class.
    pub fn route(&self, rest: &str) -> String {
        format!("/api/v1/classes/{}{rest}", self.id)
    }

    pub fn read(&self, rest: &str) -> Value {
        self.teacher.get(&self.route(rest)).expect(200).json()
    }

    pub fn change(&self, rest: &str, change: Value) -> Reply {
        self.teacher.patch(&self.route(rest), change)
    }

    pub fn import(&self, query: &str, file: impl AsRef<[u8]>) -> Reply {
        self.teacher.send("POST", &self.route(&format!("/roster{query}")), &[], file)
    }

    /// A student's row of the live grid.
    pub fn row(&self, student: &Student) -> Value {
        let progress = self.read("/progress");
        let rows = progress["students"].as_array().unwrap();
        rows.iter().find(|row| row["id"] == *student.id).expect("the student has no row").clone()
    }

    /// The text of one of the class's pages.
    pub fn page(&self, rest: &str) -> String {
        self.teacher.in_browser().get(&format!("/classes/{}{rest}", self.id)).expect(200).text()
    }
}

impl Student {
    pub fn route(&self, rest: &str) -> String {
        format!("/api/v1/students/{}{rest}", self.id)
    }
}

/// One text field of each object in a list.
pub fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}
