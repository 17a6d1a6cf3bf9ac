//! Works out which of the student's names the tests use, and which top-level code is only the student's own testing.

use std::sync::Arc;

use pegboard_sandbox::{Case, Script, Value};

use super::Exercise;
use crate::code::{self, Interface};

impl Exercise {
    pub(super) fn interface(&self) -> &Interface {
        self.interface.get_or_init(|| Interface::of(self.reference_source().unwrap_or_default()))
    }

    /// What is known about each script before it has run. Empty for other kinds of case.
    pub(crate) fn scripts(&self, cases: &[Case]) -> Vec<Arc<Script>> {
        if !self.has_scripts() {
            return Vec::new();
        }
        let interface = self.interface();
        let script = |case: &Case| {
            let text = case.first().and_then(Value::as_str).unwrap_or_default();
            let procedures = interface.procedures.iter().filter(|name| text.contains(*name));
            let procedures = procedures.cloned().collect();
            let follows_program =
                !code::free_names(text).iter().any(|it| interface.names.contains(it));
            Arc::new(Script { follows_program, procedures, ..Script::default() })
        };
        cases.iter().map(script).collect()
    }

    /// The source without the student's own tests, since rules do not apply to those. `None` if rules apply to all of
    /// it: for a program, and for scripts that look at what the program did.
    pub(super) fn without_own_tests(&self, source: &str) -> Option<String> {
        let listed = self.test_groups().flat_map(|group| self.listed(&group.cases));
        let follows_program =
            || self.scripts(&listed.collect::<Vec<_>>()).iter().any(|it| it.follows_program);
        match self.function() {
            Some(function) => code::without_own_tests(source, &[function.to_owned()].into()),
            None if !self.has_scripts() || follows_program() => None,
            None => code::without_own_tests(source, &self.interface().names),
        }
    }

    /// The source without the student's own trial calls, once for each guess at where those start. Empty if there are
    /// none, and for a program, whose top level is what is tested.
    pub(crate) fn without_trials(&self, source: &str, cases: &[Case]) -> Vec<String> {
        let names_in = |case: &Case| {
            case.iter().filter_map(Value::as_str).flat_map(code::free_names).collect::<Vec<_>>()
        };
        let tested = match self.function() {
            None if self.has_scripts() => {
                let listed = self.listed_names.get_or_init(|| {
                    let listed = self.test_groups().flat_map(|group| self.listed(&group.cases));
                    listed.flat_map(|case| names_in(&case)).collect()
                });
                listed.iter().cloned().chain(cases.iter().flat_map(names_in)).collect()
            }
            Some(function) => [function.to_owned()].into(),
            None => return Vec::new(),
        };
        code::without_trials(source, &tested)
    }
}
