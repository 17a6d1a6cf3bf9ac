//! How a workspace is read, and how its Python looks.

use super::*;

#[test]
fn a_doubling_program_reads_like_one_written_by_hand() {
    let body =
        stack([set("times", sum(get("times"), "MULTIPLY", number(2))), change("done", number(1))]);
    let test = compare(get("done"), "EQ", get("disks"));
    let until =
        block("controls_whileUntil", json!({ "MODE": "UNTIL" }), &[("BOOL", test), ("DO", body)]);
    let program = [
        set("disks", ask("NUMBER")),
        set("times", number(1)),
        set("done", number(1)),
        until,
        say(get("times")),
    ];
    let wanted = r#"disks = int(input("How many? "))
times = 1
done = 1
while not (done == disks):
    times = times * 2
    done += 1
print(times)
"#;
    assert_eq!(python(&[stack(program)]), wanted);
}

#[test]
fn each_line_knows_its_block_and_our_own_lines_have_none() {
    let half = say(sum(number(1), "DIVIDE", number(2)));
    let Translation { python, blocks } = translate(&[repeat(number(2), half)]).unwrap();
    assert_eq!(python.lines().count(), blocks.len());
    let owned: Vec<_> =
        python.lines().zip(&blocks).filter_map(|(line, id)| Some((line, id.as_deref()?))).collect();
    assert_eq!(
        owned,
        [
            ("for _ in range(2):", "controls_repeat_ext"),
            ("    print(show(divide(1, 2)))", "text_print")
        ]
    );
}

#[test]
fn a_block_covers_its_shadow_and_a_shadow_alone_counts() {
    let covered = json!({ "TEXT": { "shadow": number(1), "block": number(2) } });
    let bare = json!({ "TEXT": { "shadow": number(1) } });
    let program = [covered, bare].map(|inputs| with(say(number(0)), "inputs", inputs));
    assert_eq!(python(&[stack(program)]), "print(2)\nprint(1)\n");
}

#[test]
fn a_disabled_block_is_skipped_and_the_next_still_runs() {
    let old_style = with(block("no_such_block", json!({}), &[]), "enabled", json!(false));
    let new_style = with(say(number(2)), "disabledReasons", json!(["MANUALLY_DISABLED"]));
    assert_eq!(python(&[stack([old_style, new_style.clone(), say(number(3))])]), "print(3)\n");
    assert_eq!(python(&[repeat(number(1), new_style)]), "for _ in range(1):\n    pass\n");
}

#[test]
fn loose_stacks_run_from_the_top_down_and_loose_values_do_nothing() {
    let at = |block, y: f64| with(block, "y", json!(y));
    let unfinished = block("math_arithmetic", json!({}), &[]);
    let tops = [at(say(number(2)), 90.5), at(unfinished, 0.0), at(say(number(1)), -10.0)];
    assert_eq!(python(&tops), "print(1)\nprint(2)\n");
}

#[test]
fn an_empty_workspace_is_an_empty_program() {
    assert_eq!(to_python("{}").unwrap().python, "");
}

#[test]
fn a_file_saved_with_a_byte_order_mark_and_indentation_reads_the_same() {
    let pretty =
        serde_json::to_string_pretty(&json!({ "blocks": { "blocks": [say(number(7))] } })).unwrap();
    assert_eq!(
        to_python(&format!("\u{feff}{}\r\n", pretty.replace('\n', "\r\n"))).unwrap().python,
        "print(7)\n"
    );
}

#[test]
fn a_number_keeps_every_digit_however_it_is_written() {
    for (json, wanted) in [
        ("18446744073709551617", "18446744073709551617"),
        ("\"18446744073709551617\"", "18446744073709551617"),
        ("1e+21", "1000000000000000000000"),
        ("2.0", "2"),
        ("1200e-2", "12"),
        ("\" 007 \"", "7"),
        ("-0", "0"),
        ("\"−5\"", "-5"),
        ("-2.50e-2", "show(Fraction(\"-0.025\"))"),
    ] {
        let source = workspace(&[say(number("HERE"))]).replace("\"HERE\"", json);
        assert_eq!(
            to_python(&source).unwrap().python.lines().last().unwrap(),
            format!("print({wanted})")
        );
    }
}

#[test]
fn variables_keep_the_students_names_as_far_as_python_allows() {
    let names = ["größe", "my disks", "my_disks", "input", "class", "2nd", "🙂", "ﬁ", "fi", "円盤"];
    let variables: Vec<_> = names
        .iter()
        .enumerate()
        .map(|(id, name)| json!({ "id": id.to_string(), "name": name }))
        .collect();
    let program = stack((0..names.len()).map(|id| set(&id.to_string(), number(0))));
    let python = to_python(
        &json!({ "blocks": { "blocks": [program] }, "variables": variables }).to_string(),
    )
    .unwrap()
    .python;
    let wanted = [
        "größe",
        "my_disks",
        "my_disks_2",
        "my_input",
        "my_class",
        "my_2nd",
        "variable",
        "fi",
        "fi_2",
        "円盤",
    ];
    assert_eq!(
        python.lines().map(|line| line.trim_end_matches(" = 0")).collect::<Vec<_>>(),
        wanted
    );
}

#[test]
fn a_question_is_read_from_a_field_or_a_socket_and_its_type_from_a_field_or_xml() {
    let plain = block("text_prompt", json!({ "TYPE": "TEXT", "TEXT": "Name?" }), &[]);
    let xml = with(
        with(ask(""), "fields", json!({})),
        "extraState",
        json!("<mutation type=\"NUMBER\"></mutation>"),
    );
    assert_eq!(
        python(&[stack([say(plain), say(xml)])]),
        "print(input(\"Name? \"))\nprint(int(input(\"How many? \")))\n"
    );
}
