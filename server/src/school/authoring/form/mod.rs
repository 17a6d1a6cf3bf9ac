//! The form: a view of the parts of `exercise.toml` that most exercises need. Writing a form back
//! changes only what differs, and drops no comment.

mod cases;
mod document;
mod rows;
mod shares;
#[cfg(test)]
mod tests;

use std::ops::Range;

use pegboard_grader::{Choice, Criterion, Kind, Language};
use serde::{Deserialize, Serialize};
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};
use utoipa::ToSchema;

pub(crate) use self::cases::FormCase;
pub(super) use self::document::{set, set_texts, with_comments_of};
use self::rows::FormValue;
pub(super) use self::rows::set_options;
use super::files;
use crate::school::{Error, Result};
use crate::store::revisions::Files;

pub(crate) const MANIFEST: &str = "exercise.toml";

/// Each field is the manifest's key of that name, and is empty or null where that is left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ExerciseForm)]
pub(crate) struct Form {
    pub(super) title: String,
    summary: String,
    stars: i64,
    function: String,
    answer: String,
    #[serde(default)]
    decimals: Option<i64>,
    tolerance: Option<f64>,
    ignore: Vec<String>,
    #[serde(default)]
    written: Vec<String>,
    /// The key `files` of the hidden groups.
    #[serde(default)]
    hidden_files: String,
    forbid: Vec<String>,
    require: Vec<String>,
    hints: Vec<String>,
    /// The listed cases of all groups.
    pub(super) cases: Vec<FormCase>,
    /// Whether each case earns a share of the marks. It is true while there are no groups. Null changes nothing.
    #[serde(default)]
    partial: Option<bool>,
    #[serde(default)]
    points: Option<i64>,
    #[serde(default)]
    tries: Option<i64>,
    #[serde(default)]
    topics: Vec<String>,
    #[serde(default)]
    values: Vec<FormValue>,
    #[serde(default)]
    rubric: Vec<Criterion>,
    #[serde(default)]
    options: Vec<Choice>,
    /// Null leaves it to Pegboard.
    #[serde(default)]
    shuffle: Option<bool>,
    #[serde(default)]
    watch: Vec<String>,
    #[serde(default)]
    inputs: Vec<String>,
    #[serde(default)]
    distractors: Vec<String>,
    /// With its default filled in. This field and the rest are not written back.
    pub(super) kind: Kind,
    language: String,
    reference: String,
    /// The names of the generators that add further cases.
    generators: Vec<String>,
}

/// `None` if the text is not valid TOML.
pub(crate) fn read(manifest: &str) -> Option<Form> {
    manifest.parse::<DocumentMut>().ok().map(|document| form_of(&document))
}

fn form_of(root: &Table) -> Form {
    let text = |key| root.get(key).and_then(Item::as_str).unwrap_or_default().to_owned();
    let number = |it: &Item| it.as_float().or(it.as_integer().map(|it| it as f64));
    let rules = root.get("rules");
    let function = text("function");
    let integer = |key| root.get(key).and_then(Item::as_integer);
    let language = serde_json::from_value(text("language").into()).unwrap_or_default();
    let usual = Kind::usual(!function.is_empty(), language);
    let kind = serde_json::from_value(text("kind").into()).unwrap_or(usual);
    let generators = cases::groups(root).into_iter().filter_map(|it| it.get("generate")?.as_str());
    Form {
        title: text("title"),
        summary: text("summary"),
        stars: integer("stars").unwrap_or_default(),
        answer: text("answer"),
        decimals: integer("decimals"),
        tolerance: root.get("tolerance").and_then(number),
        written: texts(root.get("written")),
        hidden_files: cases::hidden_files(root),
        ignore: texts(root.get("ignore")),
        forbid: texts(rules.and_then(|it| it.get("forbid"))),
        require: texts(rules.and_then(|it| it.get("require"))),
        hints: texts(root.get("hints")),
        cases: cases::read(root, kind, &function),
        partial: Some(shares::is_partial(root)),
        points: integer("points"),
        tries: integer("tries"),
        topics: texts(root.get("topics")),
        values: rows::values(root),
        rubric: rows::rubric(root),
        options: rows::options(root),
        shuffle: root.get("shuffle").and_then(Item::as_bool),
        watch: texts(root.get("watch")),
        inputs: texts(root.get("inputs")),
        distractors: texts(root.get("distractors")),
        language: text("language"),
        reference: text("reference"),
        generators: generators.map(str::to_owned).collect(),
        function,
        kind,
    }
}

fn texts(item: Option<&Item>) -> Vec<String> {
    let values = item.and_then(Item::as_array).into_iter().flatten();
    values.filter_map(Value::as_str).map(str::to_owned).collect()
}

/// The manifest with the form's values. The cases' `origin`s refer to this manifest.
pub(super) fn write(manifest: &str, new: &Form) -> Result<String> {
    let unreadable =
        |_| Error::invalid("exercise.toml cannot be read as TOML. Mend it under Files.");
    let mut document: DocumentMut = manifest.parse().map_err(unreadable)?;
    let (old, before) = (form_of(&document), document.to_string());
    let root = document.as_table_mut();

    let text = |it: &str| (!it.is_empty()).then(|| Value::from(it));
    let is_puzzle = ["parsons", "blanks"].contains(&&*old.language);
    let values = [
        ("title", old.title != new.title, Some(Value::from(&new.title))),
        ("summary", old.summary != new.summary, text(&new.summary)),
        ("stars", old.stars != new.stars, Some(new.stars.into())),
        ("function", old.function != new.function, text(&new.function)),
        ("answer", old.answer != new.answer, text(&new.answer)),
        ("decimals", old.decimals != new.decimals, new.decimals.map(Value::from)),
        ("tolerance", old.tolerance != new.tolerance, new.tolerance.map(Value::from)),
        ("points", old.points != new.points, new.points.map(Value::from)),
        ("tries", old.tries != new.tries, new.tries.map(Value::from)),
        ("shuffle", old.shuffle != new.shuffle, new.shuffle.map(Value::from)),
        // With no `function`, the kind would default to `program`, so it has to be written out.
        (
            "kind",
            old.kind == Kind::Function && new.function.is_empty() && !is_puzzle,
            text("function"),
        ),
    ];
    values.into_iter().filter(|it| it.1).for_each(|(key, _, value)| set(root, key, value));
    set_list(root, "ignore", [&old.ignore, &new.ignore]);
    set_list(root, "written", [&old.written, &new.written]);
    set_list(root, "hints", [&old.hints, &new.hints]);
    set_list(root, "topics", [&old.topics, &new.topics]);
    set_list(root, "watch", [&old.watch, &new.watch]);
    set_list(root, "inputs", [&old.inputs, &new.inputs]);
    set_list(root, "distractors", [&old.distractors, &new.distractors]);
    rows::write(root, &old, new);
    if (&old.forbid, &old.require) != (&new.forbid, &new.require)
        && let Some(rules) = root.entry("rules").or_insert(Table::new().into()).as_table_like_mut()
    {
        set_list(rules, "forbid", [&old.forbid, &new.forbid]);
        set_list(rules, "require", [&old.require, &new.require]);
    }
    // A puzzle becomes a function's by being given its name.
    let is_plain = !root.contains_key("kind") && old.language != "sql";
    let kind =
        if is_plain { Kind::usual(!new.function.is_empty(), Language::Python) } else { old.kind };
    let was_even = shares::is_even(root);
    cases::write(root, [old.kind, kind], old.language == "sql", &new.function, &new.cases)?;
    if old.hidden_files != new.hidden_files
        || !new.hidden_files.is_empty() && cases::hidden_files(root).is_empty()
    {
        cases::set_hidden_files(root, &new.hidden_files);
    }
    if let Some(partial) = new.partial {
        shares::write(root, was_even, [old.partial == Some(true), partial]);
    }

    let after = document.to_string();
    Ok(if after == before { manifest.into() } else { with_comments_of(manifest, after) })
}

fn set_list(table: &mut dyn TableLike, key: &str, [old, new]: [&[String]; 2]) {
    if old != new {
        set_texts(table, key, new);
    }
}

pub(super) fn set_title(all: &mut Files, title: &str) -> Result<()> {
    let manifest = files::text(all, MANIFEST);
    if let Some(form) = read(manifest) {
        all.insert(MANIFEST.into(), write(manifest, &Form { title: title.into(), ..form })?.into());
    }
    Ok(())
}

/// Finds the form's field for a line of the manifest. A problem with no line belongs to the cases.
pub(super) fn field_by_line(manifest: &str) -> impl Fn(Option<u32>) -> Option<&'static str> {
    let spans = Document::parse(manifest).map(|it| field_spans(&it)).unwrap_or_default();
    let breaks: Vec<_> = manifest.match_indices('\n').map(|(at, _)| at).collect();
    move |line| {
        let Some(line) = line else { return Some("cases") };
        let line_of = |offset| breaks.partition_point(|at| *at < offset) as u32 + 1;
        let holds = |span: &Range<usize>| (line_of(span.start)..=line_of(span.end)).contains(&line);
        spans.iter().find(|(_, span)| holds(span)).map(|(field, _)| *field)
    }
}

fn field_spans(root: &Table) -> Vec<(&'static str, Range<usize>)> {
    let own = [
        "title",
        "summary",
        "stars",
        "function",
        "answer",
        "decimals",
        "tolerance",
        "ignore",
        "written",
        "hints",
        "points",
        "tries",
        "topics",
        "values",
        "rubric",
        "options",
        "watch",
        "inputs",
        "distractors",
    ];
    let rules =
        ["forbid", "require"].map(|key| (key, root.get("rules").and_then(|it| it.get(key))));
    let groups = cases::groups(root);
    let listed =
        groups.iter().flat_map(|it| [it.get("cases"), it.get("calls")]).map(|it| ("cases", it));
    let all = own.into_iter().map(|key| (key, root.get(key))).chain(rules).chain(listed);
    let kind = root.get("kind").filter(|it| it.as_str() == Some("function"));
    all.chain([("function", kind)]).filter_map(|(field, it)| Some((field, it?.span()?))).collect()
}
