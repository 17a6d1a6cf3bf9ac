//! What is refused, which block is blamed, and that no input is too much for a small stack.

use pegboard_sandbox::MAX_SOURCE_BYTES;
use proptest::prelude::*;

use super::super::workspace::MAX_BLOCKS;
use super::*;

#[track_caller]
fn assert_refused(top: Value, block: &str, words: &str) {
    let error = translate(&[top]).unwrap_err();
    assert!(error.block.as_deref() == Some(block) && error.message.contains(words), "{error:?}");
}

/// Spelt as text, because `serde_json::Value` could not itself nest so deep.
fn nested(opening: &str, middle: &str, closing: &str, times: usize) -> String {
    format!(
        r#"{{"blocks":{{"blocks":[{}{middle}{}]}}}}"#,
        opening.repeat(times),
        closing.repeat(times)
    )
}

fn on_a_small_stack(json: String) -> Result<Translation, BlocksError> {
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(move || to_python(&json))
        .unwrap()
        .join()
        .unwrap()
}

#[test]
fn an_empty_socket_blames_the_block_that_has_it() {
    assert_refused(
        block("controls_whileUntil", json!({}), &[]),
        "controls_whileUntil",
        "“repeat” block has an empty",
    );
    assert_refused(
        say(block("math_arithmetic", json!({}), &[("A", number(1))])),
        "math_arithmetic",
        "empty space",
    );
    assert_refused(
        say(block("text_join", json!({}), &[("ADD0", number(1))])),
        "text_join",
        "empty space",
    );
    assert_refused(say(with(number(1), "enabled", json!(false))), "text_print", "empty space");
    let else_if = with(
        block("controls_if", json!({}), &[("IF0", number(1))]),
        "extraState",
        json!({ "elseIfCount": 1 }),
    );
    assert_refused(else_if, "controls_if", "empty space");
}

#[test]
fn a_block_that_makes_no_sense_is_blamed() {
    let strange = block("lists_sort", json!({}), &[]);
    assert_refused(strange.clone(), "lists_sort", "does not know the block “lists_sort”");
    assert_refused(say(strange), "lists_sort", "does not know");
    assert_refused(repeat(number(1), text("a")), "text", "does not fit");
    assert_refused(repeat(say(number(1)), say(number(1))), "text_print", "does not fit");
    assert_refused(say(sum(number(1), "+ exit() +", number(1))), "math_arithmetic", "a choice");
    assert_refused(
        block("controls_flow_statements", json!({}), &[]),
        "controls_flow_statements",
        "inside a loop",
    );
    assert_refused(say(get("my score")), "variables_get", "“set my score to”");
}

#[test]
fn a_number_that_could_mean_two_things_or_nothing_is_refused() {
    for typed in ["1,5", "1 000", "", "Infinity", "1.2.3", "exit()", "--1", "٣"] {
        assert_refused(say(number(typed)), "math_number", "with no commas");
    }
    assert_refused(say(number("1e999999999")), "math_number", "1000 digits");
}

#[test]
fn what_is_not_a_workspace_is_refused() {
    for json in [
        "",
        "print(1)",
        "null",
        "[]",
        "{\"blocks\": {\"blocks\": [",
        "{\"blocks\": {\"blocks\": [{}]}}",
        "{\"blocks\": 3}",
    ] {
        assert!(to_python(json).unwrap_err().message.contains("not a block program"), "{json}");
    }
    assert!(on_a_small_stack(format!("{{\"extra\":{}", "[".repeat(60_000))).is_err());
}

#[test]
fn a_long_ordinary_stack_works() {
    let say = r#"{"type":"text_print","inputs":{"TEXT":{"block":{"type":"text"}}}"#;
    let json = nested(
        &format!(r#"{say},"next":{{"block":"#),
        &format!("{say}}}"),
        "}}",
        MAX_BLOCKS / 2 - 1,
    );
    assert_eq!(on_a_small_stack(json).unwrap().blocks.len(), MAX_BLOCKS / 2);
}

#[test]
fn a_workspace_past_a_limit_is_refused() {
    let message = |json| on_a_small_stack(json).unwrap_err().message;
    assert!(message(" ".repeat(MAX_SOURCE_BYTES + 1)).contains("64 KiB"));
    assert!(
        message(nested(r#"{"type":"a","next":{"block":"#, r#"{"type":"a"}"#, "}}", MAX_BLOCKS))
            .contains("1000 blocks")
    );

    let negations = |times| {
        let value = (0..times)
            .fold(number(1), |inner, _| block("logic_negate", json!({}), &[("BOOL", inner)]));
        workspace(&[say(value)])
    };
    assert!(on_a_small_stack(negations(MAX_DEPTH - 2)).is_ok());
    assert!(message(negations(MAX_DEPTH - 1)).contains("50 deep"));

    let loops = (0..=MAX_LOOPS).fold(say(number(1)), |inner, _| repeat(number(1), inner));
    assert_refused(loops, "controls_repeat_ext", "20 loops");
    let endless_join =
        with(block("text_join", json!({}), &[]), "extraState", json!({ "itemCount": u32::MAX }));
    assert_refused(say(endless_join), "text_join", "100 parts");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_workspace_is_translated_or_refused(at: prop::sample::Index, cut in 0..40usize, patch in "[ -~]{0,3}") {
        let body = stack([change("n", number(0.5)), say(sum(get("n"), "DIVIDE", ask("TEXT")))]);
        let mut json = workspace(&[repeat(ask("NUMBER"), body)]);
        let start = at.index(json.len());
        json.replace_range(start..json.len().min(start + cut), &patch);
        match to_python(&json) {
            Ok(translation) => prop_assert_eq!(translation.python.lines().count(), translation.blocks.len()),
            Err(error) => prop_assert!(error.message.ends_with('.')),
        }
    }
}
