use crate::*;

const PLAYER: &str = "def play(game, word):
    if 'Password' not in game.said:
        return 'Ask for the password.'
    yield word
    return game.over and game.said.split()[0] == word";
const ECHO: &str = "print(input('Password? '))";

fn game(player: &str) -> Exercise {
    exercise_with("kind = 'game'", "['open']", ECHO, &[("player.py", player)])
}

#[test]
fn the_player_reads_what_is_shown_and_types_the_next_line() {
    assert_eq!(objections(&game(PLAYER)), "");
    assert_passes(&game(PLAYER), "print('Password:')\nprint(input(), '!')");
    assert_passes(&game(PLAYER), "exit(input('Password? '))");
    assert_told(&game(PLAYER), "input()", "Ask for the password.");
    assert_told(&game(PLAYER), "print('Password')", "about to type `open`");
    let report = assert_told(&game(PLAYER), "print(input('Password? ')[1:])", "did not go as");
    assert_eq!(report.counterexample.unwrap().case.output, "Password? open\npen\n");
}

#[test]
fn a_programs_own_failure_is_its_verdict() {
    for (source, verdict) in [
        ("int(input('Password'))", Verdict::RuntimeError),
        ("input('Password')\nwhile True: pass", Verdict::TooSlow),
        ("if", Verdict::SyntaxError),
    ] {
        assert_eq!(grade(&game(PLAYER), source).verdict, verdict, "{source}");
    }
}

#[test]
fn the_program_cannot_reach_the_player() {
    let player =
        "import builtins\nbuiltins.secret = 1\ndef play(game, _): return game.said == 'False\\n'";
    assert_passes(&game(player), "import builtins\nprint(hasattr(builtins, 'secret'))");
}

#[test]
fn a_restart_has_other_random_numbers_and_a_seed_has_the_same() {
    let player = "def play(game, _):\n    first = game.said\n    yield game.restart()\n    return first + game.said";
    let said = |seed| {
        let grading = GRADER.grade(&game(player), "import random\nprint(random.random())", seed);
        grading.unwrap().report.explanation.message
    };
    assert_eq!(said(1), said(1));
    assert_ne!(said(1), said(2));
    assert_ne!(said(1).lines().next(), said(1).lines().nth(1));
}

#[test]
fn a_program_that_seeds_from_the_clock_has_other_numbers_in_each_run() {
    let player = "def play(game, _):\n    seen = set()\n    for _ in range(20):\n        \
                  seen.add(game.said)\n        yield game.restart()\n    return len(seen) > 15";
    let reference = "import random\nprint(random.random())";
    let tossing = exercise_with("kind = 'game'", "[1]", reference, &[("player.py", player)]);
    for seed in [
        "time.time()",
        "int(time.time())",
        "time.perf_counter()",
        "datetime.datetime.now().microsecond",
    ] {
        assert_passes(
            &tossing,
            &format!("import datetime, random, time\nrandom.seed({seed})\n{reference}"),
        );
    }
    assert_fails(&tossing, &format!("import random\nrandom.seed(1)\n{reference}"));
}

#[test]
fn a_game_that_never_ends_is_given_up() {
    for step in ["1", "game.restart()"] {
        let player = format!("def play(game, _):\n    while True: yield {step}");
        assert_told(&game(&player), "while True: input()", "went on and on");
    }
}

#[test]
fn a_player_that_fails_on_a_student_rejects_and_one_that_fails_on_the_reference_is_broken() {
    assert_told(&game(PLAYER), "input('Password')", "did not go as");
    for (player, words) in [
        ("def play(game, _):\n    yield 1 / 0", "player.py:2: ZeroDivisionError"),
        ("def other(): pass", "player.py: has no function called play"),
        ("def play(game, _): return 'No.'", "a solution must pass, but gets wrong_answer: No."),
    ] {
        let all = objections(&game(player));
        assert!(all.contains(words), "{all}");
    }
}

#[test]
fn rewording_a_rejection_keeps_the_behaviour_and_another_rejection_has_its_own() {
    let keys = |[first, second]: [&str; 2], source: &str| {
        let player = format!(
            "def play(game, word):\n    if 'Password' not in game.said:\n        return {first}\n    \
             yield word\n    return word in game.said or {second}"
        );
        let grading = GRADER.grade(&game(&player), source, 7).unwrap();
        (grading.behaviour.unwrap(), grading.former_behaviour.unwrap())
    };
    let plain = ["'Ask for the password.'", "'Say the password.'"];
    let reworded = ["f'You said {game.said!r}. Ask first!'", "'Repeat {}, please.'.format(word)"];
    let (mute, forgetful) = ("input()", "input('Password')");
    for source in [mute, forgetful] {
        let (before, after) = (keys(plain, source), keys(reworded, source));
        assert_eq!(before.0, after.0, "{source}");
        assert_ne!(before.1, after.1, "{source}");
    }
    assert_ne!(keys(plain, mute).0, keys(plain, forgetful).0);
    // Earlier releases stored a teacher's hint under this key.
    let released = blake3::hash(b"'open'\0Ask for the password.\0").to_hex();
    assert_eq!(keys(plain, mute).1, released[..32]);
}

#[test]
fn a_rejection_that_is_added_to_the_player_leaves_the_others_their_behaviours() {
    let behaviour = |added: &str, source: &str| {
        let player = format!(
            "def play(game, word):\n{added}    if 'Password' not in game.said:\n        \
             return 'Ask for the password.'\n    return True"
        );
        GRADER.grade(&game(&player), source, 7).unwrap().behaviour.unwrap()
    };
    let added = "    if 'Oi' in game.said:\n        return 'Please be polite.'\n";
    assert_eq!(behaviour("", "input()"), behaviour(added, "input()"));
    assert_ne!(behaviour("", "input()"), behaviour(added, "input('Oi')"));
}
