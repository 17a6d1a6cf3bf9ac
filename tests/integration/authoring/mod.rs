//! Writing exercises, lessons and units through the API.

mod coderunner;
mod operating;
mod publishing;
mod saving;
mod units;
mod zips;

use serde_json::{Value, json};

use crate::harness::{Client, DOUBLES, Reply};

const MANIFEST: &str = "# Ours.\nformat = 1\ntitle = 'Doubling'\nstars = 1\nfunction = 'double'\n\n\
    [[groups]]\nname = 'Numbers'\ncases = [[1], [5], [73921]]\n";

/// A sound exercise, with some of its files replaced.
pub fn files(changes: &[(&str, &str)]) -> Value {
    let usual = [
        ("exercise.toml", MANIFEST),
        ("statement.md", "Double `n`."),
        ("starter.py", ""),
        ("reference.py", DOUBLES),
    ];
    usual.iter().chain(changes).map(|&(name, text)| (name.to_owned(), json!(text))).collect()
}

/// An item's route.
fn route(item: &str, rest: &str) -> String {
    format!("/api/v1/{}{item}/{rest}", if item.contains('/') { "" } else { "exercises/" })
}

impl Client {
    fn save(&self, item: &str, files: Value) -> Reply {
        self.put(&route(item, "files"), json!({"files": files}))
    }

    fn publish(&self, item: &str) -> Reply {
        self.send("POST", &route(item, "publish"), &[], "")
    }

    /// Saves an item into a unit, and publishes it.
    #[track_caller]
    pub fn write(&self, unit: Option<&str>, item: &str, files: Value) -> Value {
        self.put(&route(item, "files"), json!({"files": files, "unit": unit})).expect(200);
        self.publish(item).expect(200).json()
    }

    fn working_copy(&self, item: &str) -> Value {
        self.get(&route(item, "files")).expect(200).json()
    }

    pub fn new_unit(&self, title: &str) -> String {
        self.post("/api/v1/units", json!({"title": title})).expect(201).field("slug")
    }

    /// The unit's items in the library.
    fn items_of(&self, unit: &str) -> Vec<String> {
        let library = self.get("/api/v1/library").expect(200).json();
        let unit = library["units"].as_array().unwrap().iter().find(|it| it["slug"] == unit);
        let items = unit.into_iter().flat_map(|it| it["items"].as_array().unwrap());
        items.map(|it| it["item"].as_str().unwrap().to_owned()).collect()
    }

    /// The slugs of a student's work.
    fn slugs(&self) -> Vec<String> {
        let work = self.get("/api/v1/me/work").expect(200).json();
        work["work"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["slug"].as_str().unwrap().into())
            .collect()
    }
}

fn set(class: &crate::harness::Class, slug: &str) {
    let path = format!("/api/v1/classes/{}/exercises/{slug}", class.id);
    class.teacher.patch(&path, json!({"set": true})).expect(200);
}

/// Each item of an import as its name, its outcome and its reasons.
fn outcomes(import: &Value) -> Vec<String> {
    let line = |it: &Value| {
        let reasons: Vec<_> =
            it["reasons"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        let [name, outcome] = ["name", "outcome"].map(|key| it[key].as_str().unwrap());
        format!("{name}: {outcome} {}", reasons.join(" ")).trim_end().to_owned()
    };
    import["items"].as_array().unwrap().iter().map(line).collect()
}
