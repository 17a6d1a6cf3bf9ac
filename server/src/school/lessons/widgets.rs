//! Checks a widget's options against the list that the page's script keeps of what it can draw.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(untagged)]
enum Allowed {
    Range { min: u32, max: u32 },
    Choice(Vec<String>),
    Letters { letters: String, longest: usize },
    Text {},
}

static WIDGETS: LazyLock<BTreeMap<String, BTreeMap<String, Allowed>>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../web/src/lesson/widgets.json"))
        .expect("widgets.json is built in and tested")
});

impl Allowed {
    /// `None` if the value is allowed, and otherwise a description of what is.
    fn wanted_instead_of(&self, value: &str) -> Option<String> {
        let (fits, wanted) = match self {
            Self::Range { min, max } => (
                value.parse().is_ok_and(|number: u32| (*min..=*max).contains(&number)),
                format!("a whole number from {min} to {max}"),
            ),
            Self::Choice(choices) => {
                (choices.iter().any(|choice| choice == value), choices.join(" or "))
            }
            Self::Letters { letters, longest } => (
                (1..=*longest).contains(&value.len())
                    && value.chars().all(|letter| letters.contains(letter)),
                format!("1 to {longest} of the letters {letters}"),
            ),
            Self::Text {} => return None,
        };
        (!fits).then_some(wanted)
    }
}

/// The options as JSON for the page, or a sentence for the author.
pub(super) fn options(widget: &str, given: &[(&str, &str)]) -> Result<String, String> {
    let Some(known) = WIDGETS.get(widget) else {
        return Err(format!(
            "There is no embed `::{widget}`. Use one of: badge, blocks, exercise, {}.",
            names(&WIDGETS)
        ));
    };
    for (name, value) in given {
        let Some(allowed) = known.get(*name) else {
            let others = if known.is_empty() { "none".to_owned() } else { names(known) };
            return Err(format!("`::{widget}` has no option `{name}`. It has: {others}."));
        };
        if let Some(wanted) = allowed.wanted_instead_of(value) {
            return Err(format!("`{name}` must be {wanted}, not `{value}`."));
        }
    }
    Ok(given.iter().copied().collect::<serde_json::Value>().to_string())
}

fn names<T>(map: &BTreeMap<String, T>) -> String {
    map.keys().map(String::as_str).collect::<Vec<_>>().join(", ")
}
