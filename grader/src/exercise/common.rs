//! What all of an author's inputs have in common. An input that does not share it may be outside the task, such as
//! a polygon with 0 sides, or an unsorted list for a binary search.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use pegboard_sandbox::{Case, Value};
use ruff_python_ast::CmpOp;

use super::CaseForm;
use super::nearby::is_same_type;
use crate::code::{self, Tree};

/// With fewer different numbers than this, they may be all even or all odd by chance.
const NUMBERS_FOR_PARITY: usize = 5;
/// A tested number this large, such as a year or a price, also allows numbers within 25% of it.
const LARGE: f64 = 1000.0;

/// Where a value stands in a case: an argument, or an item of one.
type Place = String;

/// A property of the value at one place in an input.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Type(&'static str),
    Sign(Option<Ordering>),
    /// A class of character (`a`, `A`, or `2` for the digits 2 to 9), or any other character as itself.
    Character(char),
    StartsWithCapital(bool),
    /// How one item compares with the next.
    Step(Ordering),
    Repeat,
    Ragged,
    /// How the value, or its length, compares with that of the argument at this index.
    Against(usize, Ordering),
    IsIn(usize, bool),
}

#[derive(Default)]
struct Profile {
    features: BTreeSet<(Place, Feature)>,
    /// At each place, the numbers seen, or the lengths of values that are not numbers.
    sizes: BTreeMap<Place, Vec<f64>>,
    texts: BTreeMap<Place, BTreeSet<String>>,
}

pub(crate) struct Common {
    form: CaseForm,
    tested: Profile,
    /// The numbers on both sides of each comparison's boundary in the right answer, which handles both.
    thresholds: Vec<f64>,
    /// The string literals in the right answer.
    words: BTreeSet<String>,
}

impl Common {
    pub(crate) fn of(form: CaseForm, tested: &[&Case], right: &str) -> Self {
        let mut profile = Profile::default();
        tested.iter().for_each(|case| profile.add_case(form, case));
        code::with_tree(right, |tree| {
            let texts = tree.expressions.iter().filter_map(|it| it.node.as_string_literal_expr());
            let words = texts.map(|it| it.value.to_string()).collect();
            Self { form, tested: profile, thresholds: thresholds(tree), words }
        })
    }

    pub(crate) fn is_shared_by(&self, case: &Case) -> bool {
        let mut own = Profile::default();
        own.add_case(self.form, case);
        own.features.is_subset(&self.tested.features)
            && own.sizes.iter().all(|(place, all)| all.iter().all(|&it| self.has_size(place, it)))
            && own.texts.iter().all(|(place, all)| all.iter().all(|it| self.has_word(place, it)))
    }

    fn has_size(&self, place: &str, size: f64) -> bool {
        let Some(tested) = self.tested.sizes.get(place) else { return false };
        let is_between = tested.iter().any(|&it| it <= size) && tested.iter().any(|&it| it >= size);
        let is_number = self.tested.features.contains(&(place.into(), Feature::Type("number")));
        let is_at_a_threshold = is_number && self.thresholds.contains(&size);
        let is_near = tested.iter().any(|&it| it >= LARGE && (it - size).abs() <= it / 4.0);
        let different: BTreeSet<_> = tested.iter().map(|it| it.to_bits()).collect();
        let has_parity = different.len() < NUMBERS_FOR_PARITY
            || tested.iter().any(|it| (it - size) % 2.0 == 0.0 || it.fract() != 0.0);
        (is_between || is_near || is_at_a_threshold) && has_parity
    }

    /// Whether a text is allowed here. If the right answer mentions a tested word, such as `rock` or `February`, only
    /// the words that it mentions or that are tested are allowed.
    fn has_word(&self, place: &str, text: &str) -> bool {
        let Some(tested) = self.tested.texts.get(place) else { return true };
        let is_fixed = tested.is_subset(&self.words)
            || tested.intersection(&self.words).any(|it| it.chars().count() > 1);
        !is_fixed || self.words.contains(text) || tested.contains(text)
    }
}

fn thresholds(tree: &Tree) -> Vec<f64> {
    let mut all = Vec::new();
    for comparison in tree.expressions.iter().filter_map(|it| it.node.as_compare_expr()) {
        let sides = Vec::from_iter([&*comparison.left].into_iter().chain(&comparison.comparators));
        for (op, two) in comparison.ops.iter().zip(sides.windows(2)) {
            // The step from a constant on the right to the nearest whole number on the other side of the boundary.
            let step = match op {
                CmpOp::Lt | CmpOp::GtE => -1.0,
                CmpOp::LtE | CmpOp::Gt => 1.0,
                _ => 0.0,
            };
            for (variable, constant, step) in [(two[0], two[1], step), (two[1], two[0], -step)] {
                let number = code::literal(constant).filter(|_| variable.is_name_expr());
                let number = number.and_then(|it| it.as_f64());
                all.extend(number.into_iter().flat_map(|it| [it, it + step]));
            }
        }
    }
    all
}

/// Parses a typed line as a number or a list of numbers. Any other line stays text.
fn typed(line: &Value) -> Value {
    let number =
        |word: &str| word.parse().map(Value::Int).or_else(|_| word.parse().map(Value::Float)).ok();
    let text = line.as_input();
    let numbers =
        text.split_whitespace().map(number).collect::<Option<Vec<_>>>().unwrap_or_default();
    match &numbers[..] {
        [] => Value::text(text),
        [only] => only.clone(),
        _ => Value::List(numbers),
    }
}

impl Profile {
    fn add_case(&mut self, form: CaseForm, case: &Case) {
        match (form, &case[..]) {
            (CaseForm::Script, [Value::Str(script)]) => {
                code::with_tree(script, |tree| self.add_script(tree))
            }
            (CaseForm::TypedLines, _) => {
                self.add_arguments("", &Vec::from_iter(case.iter().map(typed)))
            }
            _ => self.add_arguments("", case),
        }
    }

    /// In a script, a value's place is the function that it is passed to, or the variable that it is assigned to.
    fn add_script(&mut self, tree: &Tree) {
        for at in &tree.expressions {
            if let Some(call) = at.node.as_call_expr() {
                let function = code::called_name(at.node);
                let values =
                    call.arguments.args.iter().map(|it| code::literal(it).unwrap_or(Value::None));
                self.add_arguments(function.unwrap_or_default(), &Vec::from_iter(values));
            } else if let Some(value) = code::literal(at.node)
                && at.parent.is_none_or(|it| !it.is_call_expr() && code::literal(it).is_none())
            {
                let target = at.statement.node.as_assign_stmt().map(|it| tree.text(&it.targets[0]));
                self.add_value(&format!("{}=", target.unwrap_or_default()), &value);
            }
        }
    }

    fn add_arguments(&mut self, function: &str, arguments: &[Value]) {
        for (at, value) in arguments.iter().enumerate() {
            let place = format!("{function}/{at}");
            self.add_value(&place, value);
            for (other, earlier) in arguments[..at].iter().enumerate() {
                let against = size(value).zip(size(earlier)).and_then(|(a, b)| a.partial_cmp(&b));
                // Equal numbers or lengths are allowed even if no tested case has them. Equal texts are recorded below.
                let against = against.filter(|it| it.is_ne()).map(|it| Feature::Against(other, it));
                let is_in = [(value, earlier), (earlier, value)].into_iter().find_map(|(a, b)| {
                    match (a, b) {
                        (Value::Str(a), Value::Str(b)) => Some(a == b),
                        _ => Some(b.items()?.contains(a)),
                    }
                });
                let features = against.into_iter().chain(is_in.map(|it| Feature::IsIn(other, it)));
                self.features.extend(features.map(|it| (place.clone(), it)));
            }
        }
    }

    fn add_value(&mut self, place: &str, value: &Value) {
        self.sizes.entry(place.into()).or_default().extend(size(value));
        let features = match value {
            Value::Int(_) | Value::Float(_) => {
                let number = value.as_f64().unwrap_or_default();
                let sign = Feature::Sign(number.partial_cmp(&0.0));
                let fraction = (number.fract() != 0.0).then_some(Feature::Type("fraction"));
                [Feature::Type("number"), sign].into_iter().chain(fraction).collect()
            }
            Value::Str(text) => {
                self.texts.entry(place.into()).or_default().insert(text.clone());
                let start = Feature::StartsWithCapital(text.starts_with(char::is_uppercase));
                text.chars().map(character).chain([Feature::Type("text"), start]).collect()
            }
            Value::List(items) | Value::Tuple(items) | Value::Set(items) => {
                let is_record = matches!(value, Value::Tuple(_))
                    && items.windows(2).any(|two| !is_same_type(&two[0], &two[1]));
                for (at, item) in items.iter().enumerate() {
                    self.add_value(&format!("{place}/{}", if is_record { at } else { 0 }), item);
                }
                arrangement(items)
            }
            Value::Dict(pairs) => {
                for (key, item) in pairs {
                    self.add_value(&format!("{place}/key"), key);
                    self.add_value(&format!("{place}/value"), item);
                }
                vec![Feature::Type("dictionary")]
            }
            _ => vec![Feature::Type("other")],
        };
        self.features.extend(features.into_iter().map(|it| (place.into(), it)));
    }
}

fn size(value: &Value) -> Option<f64> {
    match value {
        Value::Str(text) => Some(text.chars().count() as f64),
        Value::List(items) | Value::Tuple(items) | Value::Set(items) => Some(items.len() as f64),
        Value::Dict(pairs) => Some(pairs.len() as f64),
        Value::Int(_) | Value::Float(_) => value.as_f64(),
        _ => None,
    }
}

fn character(character: char) -> Feature {
    Feature::Character(match character {
        _ if character.is_lowercase() => 'a',
        _ if character.is_uppercase() => 'A',
        '2'..='9' => '2',
        _ => character,
    })
}

fn arrangement(items: &[Value]) -> Vec<Feature> {
    let step = |two: &[Value]| match two {
        [Value::Str(a), Value::Str(b)] => Some(Feature::Step(a.cmp(b))),
        [a, b] if let Some((a, b)) = a.items().zip(b.items()) => {
            (a.len() != b.len()).then_some(Feature::Ragged)
        }
        [a, b] => a.as_f64()?.partial_cmp(&b.as_f64()?).map(Feature::Step),
        _ => None,
    };
    let different: BTreeSet<_> = items.iter().map(Value::to_string).collect();
    let repeat = (different.len() < items.len()).then_some(Feature::Repeat);
    let steps =
        items.windows(2).filter_map(step).filter(|it| *it != Feature::Step(Ordering::Equal));
    steps.chain(repeat).chain([Feature::Type("items")]).collect()
}
