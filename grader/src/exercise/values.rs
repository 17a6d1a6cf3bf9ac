//! Each student's own values. A variant is the exercise read again with its `{{names}}` filled in.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use pegboard_sandbox::{End, Entry, Job, Sandbox, Value};
use serde::{Deserialize, Serialize};

use super::{AuthorFile, Exercise, Folder, MANIFEST};
use crate::code::without_comments;
use crate::fault::Fault;
use crate::submission::Language;

static DRAW: LazyLock<AuthorFile> =
    LazyLock::new(|| AuthorFile::new(MANIFEST, include_str!("values.py").into()));

/// How many variants of an exercise are kept ready, with their expected answers.
const VARIANTS_KEPT: usize = 64;
/// How many draws are remembered. Each student has two: one by their seed, and one by what it decided.
const DRAWS_KEPT: usize = 1024;

/// What chance decided in a variant, as Python literals by name. The rest of the variant follows from it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Drawn(BTreeMap<String, String>);

impl Drawn {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether chance has decided nothing here that it has not decided in `other`.
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.keys().all(|name| other.0.contains_key(name))
    }
}

/// The values of one variant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values {
    /// Each name with the text that takes its place, in the author's order.
    pub texts: Vec<(String, String)>,
    pub drawn: Drawn,
}

impl Values {
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Replaces each `{{name}}` of a value. Other double braces, as in an f-string, stay.
    pub fn fill(&self, text: &str, escape: impl Fn(&str) -> String) -> String {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some(start) = rest.find("{{").filter(|_| !self.is_empty()) {
            let inside = rest[start + 2..].trim_start_matches(' ');
            let found = self.texts.iter().find_map(|(name, value)| {
                Some((
                    value,
                    inside.strip_prefix(name)?.trim_start_matches(' ').strip_prefix("}}")?,
                ))
            });
            let (end, value, after) = match found {
                Some((value, after)) => (start, escape(value), after),
                None => (start + 1, String::new(), &rest[start + 1..]),
            };
            filled.extend([&rest[..end], &value]);
            rest = after;
        }
        filled + rest
    }
}

/// As in `n = 3, word = cat`.
impl std::fmt::Display for Values {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let each = self.texts.iter().map(|(name, text)| format!("{name} = {text}"));
        f.write_str(&each.collect::<Vec<_>>().join(", "))
    }
}

/// What an exercise keeps in order to make its variants.
pub(super) struct Template {
    folder: Folder,
    draws: Mutex<HashMap<(u64, Drawn), Values>>,
    variants: Mutex<HashMap<Values, Arc<Exercise>>>,
}

impl Template {
    pub(super) fn new(folder: Folder) -> Self {
        Self { folder, draws: Mutex::default(), variants: Mutex::default() }
    }
}

/// Makes a value unless it is in the cache. A cache that has `most` entries starts afresh.
fn cached<Key: Eq + Hash, T: Clone>(
    cache: &Mutex<HashMap<Key, T>>,
    most: usize,
    key: Key,
    make: impl FnOnce() -> Result<T, Fault>,
) -> Result<T, Fault> {
    let locked = || cache.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = locked().get(&key) {
        return Ok(known.clone());
    }
    let (made, mut cache) = (make()?, locked());
    if cache.len() >= most {
        cache.clear();
    }
    cache.insert(key, made.clone());
    Ok(made)
}

impl Exercise {
    /// Whether it has to be turned into a [variant](Grader::variant) before it is shown or answered.
    pub fn has_values(&self) -> bool {
        self.template.is_some()
    }

    /// Empty unless this is a variant.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Two variants have the same id if they show the same values and the same program.
    pub fn variant_id(&self) -> String {
        let program = self.shown_program().map(|it| (without_comments(it), self.inputs()));
        let shown = serde_json::json!([self.shown_values, program]).to_string();
        blake3::hash(shown.as_bytes()).to_hex()[..16].into()
    }

    /// Those of the values that this template puts in front of a student.
    fn shown_of(&self, values: &Values) -> BTreeMap<String, String> {
        let mut texts = vec![self.statement(), self.starter(), self.given()];
        let lines = if self.language() == Language::Parsons { self.lines() } else { Vec::new() };
        texts.extend(self.shown_program());
        texts.extend(self.options().iter().map(|it| &*it.text));
        texts.extend(self.inputs().iter().chain(&lines).map(String::as_str));
        let is_shown = |value: &(String, String)| {
            let alone = Values { texts: vec![value.clone()], ..Values::default() };
            texts.iter().any(|text| alone.fill(text, str::to_owned) != *text)
        };
        values.texts.iter().filter(|it| is_shown(it)).cloned().collect()
    }

    /// Each value's name and its Python.
    pub(super) fn expressions(&self) -> Vec<(&str, &str)> {
        let all = self.manifest.values.iter().flat_map(|table| table.iter());
        all.map(|(name, it)| (name.as_str(), it.as_str().unwrap_or_default())).collect()
    }

    /// The variant of this very seed, even if it is broken.
    pub(crate) fn variant(
        &self,
        sandbox: &Sandbox,
        seed: u64,
        kept: &Drawn,
    ) -> Result<Option<Arc<Self>>, Fault> {
        let Some(template) = &self.template else { return Ok(None) };
        let draw = || self.draw_values(sandbox, seed, kept);
        let values = cached(&template.draws, DRAWS_KEPT, (seed, kept.clone()), draw)?;
        // An attempt asks for its variant by what chance decided, with the seed 0.
        cached(&template.draws, DRAWS_KEPT, (0, values.drawn.clone()), || Ok(values.clone()))?;
        let read = || match Self::parse_with(&template.folder, &values) {
            Ok(variant) => {
                let (version, shown_values) = (self.version.clone(), self.shown_of(&values));
                Ok(Arc::new(Self { version, shown_values, ..variant }))
            }
            Err(mut problems) => Err(with_values(Fault::Exercise(problems.remove(0)), &values)),
        };
        cached(&template.variants, VARIANTS_KEPT, values.clone(), read).map(Some)
    }

    /// Adds this variant's values to the message of a problem.
    pub(crate) fn with_values(&self, fault: Fault) -> Fault {
        with_values(fault, &self.values)
    }

    pub(crate) fn draw_values(
        &self,
        sandbox: &Sandbox,
        seed: u64,
        kept: &Drawn,
    ) -> Result<Values, Fault> {
        let Some(at) = &self.manifest.values else { return Ok(Values::default()) };
        let expression = |(name, python): (&str, &str)| {
            let kept = kept.0.get(name).map_or(Value::None, Value::text);
            Value::Tuple(vec![Value::text(name), Value::text(python), kept])
        };
        let cases = [vec![Value::List(self.expressions().into_iter().map(expression).collect())]];
        let job = Job::new(&DRAW.source, Entry::Function("draw"), &cases);
        let end = DRAW
            .run(sandbox, Job { seed, budget: self.budget, ..job })?
            .calls
            .pop()
            .map(|it| it.end);
        let problem = |message| Err(Fault::Exercise(self.manifest_problem(at, message)));
        let rows = match end {
            Some(End::Returned(Value::List(rows))) => rows,
            Some(End::Returned(Value::Str(message))) => return problem(message),
            _ => return problem("drawing the values does not finish".into()),
        };
        let mut values = Values::default();
        for row in rows {
            let Value::Tuple(row) = row else { continue };
            let [Value::Str(name), Value::Str(text), literal] = &row[..] else { continue };
            values.texts.push((name.clone(), text.clone()));
            values.drawn.0.extend(literal.as_str().map(|it| (name.clone(), it.to_owned())));
        }
        Ok(values)
    }
}

fn with_values(mut fault: Fault, values: &Values) -> Fault {
    if let Fault::Exercise(problem) = &mut fault
        && !values.is_empty()
    {
        problem.message += &format!(" (with {:.300})", values.to_string());
    }
    fault
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_of_values_are_filled_in_and_only_once() {
        let texts = [("n", "3"), ("name", "{{n}}")].map(|(name, text)| (name.into(), text.into()));
        let values = Values { texts: texts.into(), drawn: Drawn::default() };
        let filled = values.fill("{{n}} {{ name }} f'{{x}} {{{n}}}' {{n", str::to_owned);
        assert_eq!(filled, "3 {{n}} f'{{x}} {3}' {{n");
    }
}
