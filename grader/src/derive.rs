//! Makes the parts of a question or a puzzle from an exercise's right answer.

use pegboard_sandbox::{Case, Value};
use ruff_python_ast::{Expr, Stmt};

use crate::answer::{Answer, Statement};
use crate::code::{self, Expression, span};
use crate::exercise::{CaseForm, Drawn, Exercise, GAP, question};
use crate::fault::Fault;
use crate::grader::Grader;

const MAX_GAPS: usize = 3;
const MAX_WATCHED: usize = 4;
/// How many of the examples are looked at, to find one that is neither trivial nor too long to trace.
const EXAMPLES_TRIED: usize = 3;

pub struct Derived {
    /// The right answer, as Python.
    pub program: String,
    /// That with a few gaps in it.
    pub with_gaps: String,
    /// That followed by an example, so that it does something when it is run with `inputs`.
    pub with_example: String,
    pub inputs: Vec<String>,
    /// The variables that change in that run.
    pub watch: Vec<String>,
}

impl Grader {
    /// `None` if the exercise has no right answer in Python. It uses no hidden case.
    pub fn derive(&self, exercise: &Exercise) -> Result<Option<Derived>, Fault> {
        let Some(source) = exercise.shown_program().map(Into::into).or(exercise.right_program())
        else {
            return Ok(None);
        };
        // The author's comments may give the answer away.
        let program = code::without_comments(&source);
        let variant = self.variant(exercise, 0, &Drawn::default())?;
        let variant = variant.as_deref().unwrap_or(exercise);
        let mut examples = vec![(String::new(), exercise.inputs().to_vec())];
        if variant.tests_python() && !variant.is_played() {
            let suite = variant.draw(&self.sandbox, false, 0)?;
            let cases = suite.cases.iter().zip(&suite.expected).take(EXAMPLES_TRIED);
            examples.extend(cases.map(|(case, answer)| example(variant, case, answer)));
        }
        let mut best = (program.clone(), Vec::new(), Vec::new());
        for (lines, inputs) in examples {
            let source =
                if lines.is_empty() { program.clone() } else { format!("{program}\n\n{lines}") };
            let filled = variant.values().fill(&source, str::to_owned);
            match question::changing_names(&self.sandbox, variant, &filled, &inputs) {
                Ok(watch) if watch.len() >= best.2.len() => best = (source, inputs, watch),
                Err(Fault::Exercise(_)) if best.2.is_empty() => best = (source, inputs, Vec::new()),
                Ok(_) | Err(Fault::Exercise(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        let (with_example, inputs, mut watch) = best;
        watch.truncate(MAX_WATCHED);
        Ok(Some(Derived { with_gaps: with_gaps(&program), program, with_example, inputs, watch }))
    }
}

/// The lines that try a case and print its results, and what is typed in.
fn example(exercise: &Exercise, case: &Case, answer: &Answer) -> (String, Vec<String>) {
    match (exercise.case_form(), exercise.function()) {
        (_, Some(name)) => {
            let arguments = Vec::from_iter(case.iter().map(Value::to_string)).join(", ");
            (format!("print({name}({arguments}))\n"), Vec::new())
        }
        (CaseForm::Script, _) => {
            let line = |it: &Statement| match &it.result {
                Answer::Raised(..) => String::new(),
                result if *result == Answer::NONE || it.source.contains('\n') => {
                    format!("{}\n", it.source)
                }
                _ => format!("print({})\n", it.source),
            };
            (answer.statements().iter().map(line).collect(), Vec::new())
        }
        _ => (String::new(), case.iter().map(Value::as_input).collect()),
    }
}

/// Blanks out a few of the expressions that take the most thought: conditions, what is looped over, and sums.
fn with_gaps(program: &str) -> String {
    code::with_tree(program, |tree| {
        let rank = |it: &Expression| match (it.statement.node, it.node) {
            _ if it.parent.is_some()
                || !it.is_read()
                || tree.line(it.node) != tree.last_line(it.node) =>
            {
                None
            }
            (Stmt::If(_) | Stmt::While(_), Expr::BooleanLiteral(_)) => None,
            (Stmt::If(_), _) if tree.text(it.node).contains("__name__") => None,
            (Stmt::If(_) | Stmt::While(_) | Stmt::For(_) | Stmt::AugAssign(_), _) => Some(0),
            (
                Stmt::Return(_) | Stmt::Assign(_),
                Expr::BinOp(_) | Expr::BoolOp(_) | Expr::Compare(_),
            ) => Some(0),
            (Stmt::Return(_) | Stmt::Assign(_), _) => Some(1),
            (Stmt::Expr(_), _) => Some(2),
            _ => None,
        };
        let best = tree.expressions.iter().filter_map(rank).min();
        let chosen =
            Vec::from_iter(tree.expressions.iter().filter(|it| best.is_some() && rank(it) == best));
        let spread = chosen.iter().step_by(chosen.len().div_ceil(MAX_GAPS).max(1));
        tree.changed(0..program.len(), spread.map(|it| (span(it.node), GAP.into())).collect())
    })
}
