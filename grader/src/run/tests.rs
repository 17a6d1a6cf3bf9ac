//! What block programs do when they are run.

use std::sync::LazyLock;

use num_bigint::BigInt;
use pegboard_sandbox::Output;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Run, RunEnd, RunRequest};
use crate::blocks::tests::*;
use crate::grader::Grader;
use crate::submission::Language;

fn run(language: Language, source: String, inputs: &[&str]) -> Run {
    static GRADER: LazyLock<std::sync::Mutex<Grader>> =
        LazyLock::new(|| Grader::new(1).unwrap().into());
    let inputs = inputs.iter().map(|line| (*line).to_owned()).collect();
    GRADER
        .lock()
        .unwrap()
        .run(None, &RunRequest { source, language, inputs, ..RunRequest::default() })
        .unwrap()
}

/// What the program says after its last question.
#[track_caller]
fn printed(program: &[Value], inputs: &[&str]) -> String {
    let run = run(Language::Blocks, workspace(program), inputs);
    assert_eq!(run.end, RunEnd::Finished, "{}", python(program));
    let after_questions =
        run.output.rsplit(|output| matches!(output, Output::Typed { .. })).next().unwrap();
    let texts = after_questions
        .iter()
        .map(|output| if let Output::Text { text } = output { text.as_str() } else { "" });
    texts.collect()
}

#[track_caller]
fn assert_values(cases: &[(Value, &str)]) {
    let program: Vec<_> = cases.iter().map(|(value, _)| say(value.clone())).collect();
    let wanted: Vec<_> = cases.iter().map(|(_, wanted)| *wanted).collect();
    assert_eq!(printed(&program, &[]).lines().collect::<Vec<_>>(), wanted);
}

fn apply(kind: &str, operator: &str, value: Value) -> Value {
    block(kind, json!({ "OP": operator }), &[("NUM", value)])
}

fn is(value: impl Into<Value>, property: &str) -> Value {
    let inputs = [("NUMBER_TO_CHECK", number(value)), ("DIVISOR", number(3))];
    block("math_number_property", json!({ "PROPERTY": property }), &inputs)
}

fn join(items: &[Value]) -> Value {
    let names: Vec<_> = (0..items.len()).map(|item| format!("ADD{item}")).collect();
    let inputs: Vec<_> = names.iter().map(String::as_str).zip(items.iter().cloned()).collect();
    with(block("text_join", json!({}), &inputs), "extraState", json!({ "itemCount": items.len() }))
}

#[test]
fn maths_is_exact() {
    let huge = || sum(number(2), "POWER", number(64));
    let odd_half = || sum(number("18446744073709551615"), "DIVIDE", number(2));
    assert_values(&[
        (sum(huge(), "DIVIDE", number(2)), "9223372036854775808"),
        (sum(huge(), "MULTIPLY", number(0.5)), "9223372036854775808"),
        (sum(huge(), "MULTIPLY", sum(number(2), "POWER", number(-1))), "9223372036854775808"),
        (odd_half(), "9223372036854775807.5"),
        (apply("math_round", "ROUNDUP", odd_half()), "9223372036854775808"),
        (apply("math_round", "ROUNDDOWN", odd_half()), "9223372036854775807"),
        (apply("math_round", "ROUND", number(2.5)), "3"),
        (sum(number(0.1), "ADD", number(0.2)), "0.3"),
        (sum(number(-1), "DIVIDE", number(4)), "-0.25"),
        (sum(number(2.5), "MULTIPLY", number(40)), "100"),
        (sum(number(-2), "POWER", number(2)), "4"),
        (sum(sum(number(2), "POWER", number(3)), "POWER", number(2)), "64"),
        (apply("math_single", "ROOT", sum(huge(), "MULTIPLY", huge())), "18446744073709551616"),
        (apply("math_single", "NEG", sum(number(1), "MINUS", number(3))), "2"),
        (apply("math_single", "POW10", apply("math_single", "ABS", number(-3))), "1000"),
        (block("math_modulo", json!({}), &[("DIVIDEND", huge()), ("DIVISOR", number(10))]), "6"),
    ]);
}

#[test]
fn the_other_value_blocks_mean_what_they_say() {
    let truth = |value: &str| block("logic_boolean", json!({ "BOOL": value }), &[]);
    let logic = |left, operator: &str, right| {
        block("logic_operation", json!({ "OP": operator }), &[("A", left), ("B", right)])
    };
    let dice = |from, to| block("math_random_int", json!({}), &[("FROM", from), ("TO", to)]);
    let pi = block("math_constant", json!({ "CONSTANT": "PI" }), &[]);
    assert_values(&[
        (
            join(&[
                is(4, "EVEN"),
                is(-3, "ODD"),
                is(97, "PRIME"),
                is(9, "DIVISIBLE_BY"),
                is(-1, "NEGATIVE"),
            ]),
            &"True".repeat(5),
        ),
        (
            join(&[is(1, "PRIME"), is(49, "PRIME"), is(2.5, "WHOLE"), is(0, "POSITIVE")]),
            &"False".repeat(4),
        ),
        (logic(logic(truth("TRUE"), "OR", truth("TRUE")), "AND", truth("FALSE")), "False"),
        (compare(compare(number(1), "LT", number(2)), "EQ", truth("TRUE")), "True"),
        (
            block(
                "logic_ternary",
                json!({}),
                &[("IF", truth("FALSE")), ("THEN", number(1)), ("ELSE", text("no"))],
            ),
            "no",
        ),
        (
            block(
                "math_constrain",
                json!({}),
                &[("VALUE", number(99)), ("LOW", number(1)), ("HIGH", number(64))],
            ),
            "64",
        ),
        (
            apply(
                "math_round",
                "ROUND",
                apply("math_trig", "ASIN", apply("math_trig", "SIN", number(30))),
            ),
            "30",
        ),
        (apply("math_round", "ROUNDDOWN", pi), "3"),
        (
            compare(
                dice(number(6), sum(number(2), "ADD", number(3))),
                "GTE",
                dice(number(5), number(1)),
            ),
            "True",
        ),
        (compare(block("math_random_float", json!({}), &[]), "LT", number(1)), "True"),
        (block("text_length", json!({}), &[("VALUE", number(1024))]), "4"),
        (block("text_isEmpty", json!({}), &[("VALUE", join(&[]))]), "True"),
    ]);
}

#[test]
fn counting_includes_both_ends_and_goes_down_when_it_must() {
    for (first, last, step, wanted) in
        [(1, 3, 1, "1 2 3"), (3, 1, 1, "3 2 1"), (1, 6, -2, "1 3 5"), (2, 2, 1, "2")]
    {
        for end in [number(last), sum(number(last), "ADD", number(0))] {
            let inputs =
                [("FROM", number(first)), ("TO", end), ("BY", number(step)), ("DO", say(get("i")))];
            assert_eq!(
                printed(&[block("controls_for", variable("i"), &inputs)], &[])
                    .trim()
                    .replace('\n', " "),
                wanted
            );
        }
    }
}

#[test]
fn branches_are_tried_in_order_and_break_leaves_the_loop() {
    let leave = block("controls_flow_statements", json!({ "FLOW": "BREAK" }), &[]);
    let is_at = |n| compare(get("n"), "LTE", number(n));
    let inputs = [
        ("IF0", is_at(1)),
        ("DO0", say(text("one"))),
        ("IF1", is_at(2)),
        ("DO1", say(text("two"))),
        ("ELSE", leave),
    ];
    let choice = with(
        block("controls_if", json!({}), &inputs),
        "extraState",
        json!({ "elseIfCount": 1, "hasElse": true }),
    );
    let program = [repeat(number(9), stack([change("n", number(1)), choice])), say(get("n"))];
    assert_eq!(printed(&program, &[]), "one\ntwo\n3\n");
}

#[test]
fn a_variable_that_is_read_before_it_is_set_starts_at_nothing() {
    let append = block("text_append", variable("word"), &[("TEXT", number(7))]);
    let program =
        [repeat(number(0), set("n", number(5))), append, say(join(&[get("n"), get("word")]))];
    assert_eq!(printed(&program, &[]), "07\n");
}

#[test]
fn a_variable_that_only_later_holds_a_fraction_is_still_said_as_a_decimal() {
    let body = stack([say(get("a")), set("a", get("b")), set("b", number(0.5))]);
    assert_eq!(
        printed(&[set("a", number(2)), set("b", number(1)), repeat(number(3), body)], &[]),
        "2\n1\n0.5\n"
    );
}

#[test]
fn a_number_that_was_asked_for_as_text_still_counts_as_a_number() {
    let program = [
        set("n", ask("TEXT")),
        say(sum(get("n"), "MULTIPLY", number(2))),
        say(compare(number(3), "EQ", get("n"))),
    ];
    assert_eq!(printed(&program, &["3"]), "6\nTrue\n");
}

#[test]
fn a_word_typed_for_a_number_is_explained_on_its_block() {
    for kind in ["NUMBER", "TEXT"] {
        let program = workspace(&[say(sum(ask(kind), "ADD", number(1)))]);
        let RunEnd::Failed { explanation, .. } = run(Language::Blocks, program, &["ten"]).end
        else {
            panic!()
        };
        assert_eq!(explanation.block.as_deref(), Some("text_print"));
        assert!(
            explanation.message.contains("ten") && explanation.message.contains("number"),
            "{explanation:?}"
        );
    }
}

#[test]
fn dividing_by_zero_blames_the_students_block() {
    let program = workspace(&[say(sum(number(1), "DIVIDE", number(0)))]);
    let RunEnd::Failed { explanation, .. } = run(Language::Blocks, program, &[]).end else {
        panic!()
    };
    assert_eq!(explanation.block.as_deref(), Some("text_print"));
}

#[test]
fn python_accepts_the_deepest_and_widest_programs_that_are_allowed() {
    let loops = (0..MAX_LOOPS).fold(say(number(1)), |inner, _| repeat(number(1), inner));
    let calls = (2..MAX_DEPTH).fold(number(0), |inner, _| apply("math_trig", "SIN", inner));
    let ifs = (2..MAX_DEPTH).fold(say(number(2)), |inner, _| {
        block("controls_if", json!({}), &[("IF0", number(1)), ("DO0", inner)])
    });
    let wide = (0..5)
        .fold(text("3"), |inner, _| join(&[vec![inner], vec![text(""); MAX_PARTS - 1]].concat()));
    assert_eq!(printed(&[loops, say(calls), ifs, say(wide)], &[]), "1\n0.0\n2\n3\n");
}

#[test]
fn python_takes_every_character_that_is_kept_in_a_name() {
    let names = ('\0'..='\u{2ffff}').map(|letter| Names::default().python("", &letter.to_string()));
    let names: std::collections::BTreeSet<String> = names.collect();
    for names in names.iter().map(String::as_str).collect::<Vec<_>>().chunks(8000) {
        let source =
            format!("assert all(name.isidentifier() for name in '{}'.split())", names.join(" "));
        assert_eq!(run(Language::Python, source, &[]).end, RunEnd::Finished);
    }
}

/// A sum of big integers, with its true value as a numerator and a denominator.
fn arithmetic() -> impl Strategy<Value = (Value, BigInt, BigInt)> {
    let leaf = any::<i64>().prop_map(|value| (number(value), BigInt::from(value), BigInt::from(1)));
    leaf.prop_recursive(4, 12, 2, |inner| {
        (inner.clone(), 0..4, inner).prop_map(|((left, a, b), operator, (right, c, d))| {
            match operator {
                0 if c != BigInt::from(0) => (sum(left, "DIVIDE", right), a * d, b * c),
                1 => (sum(left, "MULTIPLY", right), a * c, b * d),
                2 => (sum(left, "MINUS", right), a * &d - c * &b, b * d),
                _ => (sum(left, "ADD", right), a * &d + c * &b, b * d),
            }
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn any_sum_comes_out_exactly((value, numerator, denominator) in arithmetic()) {
        let cleared = sum(value, "MULTIPLY", number(denominator.to_string()));
        prop_assert_eq!(printed(&[say(cleared)], &[]), format!("{numerator}\n"));
    }

    #[test]
    fn any_text_is_said_as_it_is_under_any_name(words in r#"(\PC|["'\\{}\n\t\u{2028}]|""")*"#, name in r"\PC{0,6}|print|str|show|None|__debug__") {
        let program = [set(&name, text(&words)), say(join(&[get(&name), number(0.5), number(1)]))];
        prop_assert_eq!(printed(&program, &[]), format!("{words}0.51\n"));
    }
}
