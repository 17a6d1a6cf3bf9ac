//! Finds where a program writes a sentence that it has returned.

use std::cmp::Reverse;

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use super::{Expression, Tree, with_tree, words};

/// The sentence has other characters where the source has these: quotes, escapes and blanks to fill.
const BREAKS: [char; 7] = ['"', '\'', '\\', '\n', '{', '}', '%'];

/// Names the place where the source writes this sentence, by the code that leads there. Rewording the sentence keeps
/// the name, and adding a sentence never gives it to another. `None` if the sentence is not written in the source.
pub(crate) fn place_of_sentence(source: &str, sentence: &str) -> Option<String> {
    with_tree(source, |tree| {
        let text = best_text(tree, sentence)?;
        let is_whole = |it: &&Expression| !is_choice(it.node) && it.parent.is_none_or(is_choice);
        let has_text = |it: &&Expression| tree.inside(it.node).any(|inner| is_text(&inner));
        let sentences: Vec<_> = tree.expressions.iter().filter(is_whole).filter(has_text).collect();
        let found = sentences.iter().rfind(|it| it.node.range().contains_range(text.range()))?;
        // Sentences with the same lead are numbered. Their count is in the name, so a new one renames them all.
        let lead = lead_of(tree, found);
        let alike: Vec<_> = sentences.iter().filter(|it| lead_of(tree, it) == lead).collect();
        let nth = alike.iter().position(|it| std::ptr::eq(it.node, found.node))?;
        Some(format!("{lead}:{nth}/{}", alike.len()))
    })
}

/// Whether this is a string that may be shown. One that the program only tests for is not.
fn is_text(it: &Expression) -> bool {
    let is_tested = !it.statement.is_simple() || it.parent.is_some_and(Expr::is_compare_expr);
    (it.node.is_string_literal_expr() || it.node.is_f_string_expr())
        && !it.statement.is_idle()
        && !is_tested
}

/// Whether an expression can hold several sentences, of which the program picks one.
fn is_choice(node: &Expr) -> bool {
    matches!(node, Expr::BoolOp(_) | Expr::If(_) | Expr::Dict(_) | Expr::List(_) | Expr::Tuple(_))
}

/// The string that starts the sentence or, failing that, has most of it. A single word is no evidence, unless it is
/// the whole sentence.
fn best_text<'a>(tree: &Tree<'a>, sentence: &str) -> Option<&'a Expr> {
    let is_evidence = |piece: &&str| {
        let has_words = piece.contains(' ') && piece.contains(char::is_alphabetic);
        *piece == sentence || has_words && sentence.contains(*piece)
    };
    let fit = |text: &&Expr| {
        let written = tree.text(*text);
        let pieces = || written.split(BREAKS).filter(is_evidence);
        let found: usize = pieces().map(str::len).sum();
        (pieces().any(|piece| sentence.starts_with(piece)), found, Reverse(written.len()))
    };
    let texts = tree.expressions.iter().filter(|it| is_text(it)).map(|it| it.node);
    texts.max_by_key(fit).filter(|it| fit(it).1 > 0)
}

/// The function that an expression is in, the nearest condition above it, and the first word of its statement,
/// such as `return` or the name of a variable.
fn lead_of(tree: &Tree, it: &Expression) -> String {
    let function = tree.function_name(it.statement.scope).unwrap_or_default();
    let outer = tree.around(it.statement).find(|outer| outer.node.is_if_stmt());
    let conditions = tree.expressions.iter().filter(|other| {
        other.parent.is_none() && outer.is_some_and(|outer| outer.id == other.statement.id)
    });
    let condition = conditions.take_while(|other| other.node.end() <= it.node.start()).last();
    let condition = condition.map_or("", |condition| tree.text(condition.node));
    let first_word = words(tree.text(it.statement.node)).next().unwrap_or_default();
    format!("{function}:{}:{first_word}", String::from_iter(condition.split_whitespace()))
}

#[cfg(test)]
mod tests {
    use super::place_of_sentence;

    fn player(body: &str) -> String {
        format!("def play(game):\n    {}\n", body.replace('\n', "\n    "))
    }

    #[test]
    fn rewording_and_other_additions_keep_a_place() {
        let place = |body, sentence| place_of_sentence(&player(body), sentence).unwrap();
        let first = place("if game.over:\n    return 'It ended.'", "It ended.");
        for (body, sentence) in [
            ("if game.over:\n    return 'Stop!'", "Stop!"),
            (
                "if  game.over :\n    return ('It ended at ' + str(n) + ', too soon.')",
                "It ended at 3, too soon.",
            ),
            ("yield 'hello there'\nif game.over:\n    return 'It ended.'", "It ended."),
            ("if n:\n    return 'Not so.'\nelif game.over:\n    return 'It ended.'", "It ended."),
            ("for _ in 'ab':\n    if game.over:\n        return 'It ended.'", "It ended."),
        ] {
            assert_eq!(place(body, sentence), first, "{body}");
        }
    }

    #[test]
    fn an_added_sentence_never_takes_the_place_of_another() {
        let versions = [
            [
                "if a:\n    return 'It is A.'",
                "if b:\n    return 'It is B.'\nif a:\n    return 'It is A.'",
            ],
            [
                "if a:\n    return 'It is A.'",
                "if a:\n    return 'It is B.'\nyield 1\nif a:\n    return 'It is A.'",
            ],
            [
                "return 'It is A.' if a else True",
                "return 'It is B.' if b else 'It is A.' if a else True",
            ],
            ["return ['It is A.'][n]", "return ['It is B.', 'It is A.'][n]"],
            ["a = 'It is A.'", "b = 'It is B.'\na = 'It is A.'"],
            ["all = {1: 'It is A.'}", "all = {0: 'It is B.', 1: 'It is A.'}"],
        ];
        for [before, after] in versions {
            let place = |body, sentence| place_of_sentence(&player(body), sentence).unwrap();
            assert_ne!(place(after, "It is B."), place(before, "It is A."), "{after}");
            assert_ne!(place(after, "It is B."), place(after, "It is A."), "{after}");
        }
    }

    #[test]
    fn quoting_what_the_player_looks_for_does_not_merge_two_sentences() {
        let source = player(
            "asks = re.search('Guess my number between', said)\nif 'Guess my number' in said:\n    \
             return f'Too soon: {said}'\nreturn f'{said} is no hint'",
        );
        let place = |sentence| place_of_sentence(&source, sentence).unwrap();
        assert_eq!(place("Too soon: Guess my number between"), place("Too soon: Hello"));
        assert_eq!(place("Guess my number is no hint"), place("Hello is no hint"));
    }

    #[test]
    fn a_sentence_that_is_made_elsewhere_has_no_place() {
        let source = player("yield 'a'\nreturn ' '.join(words)");
        assert_eq!(place_of_sentence(&source, "That was a mistake."), None);
    }
}
