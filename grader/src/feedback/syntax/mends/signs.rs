//! Mends of signs: an `=` in the wrong place, and what is missing beside a sign or between values.

use ruff_python_ast::token::TokenKind;

use super::Mend;
use crate::code::{Token, is_builtin};
use crate::feedback::syntax::statement::{Statement, after, before, extent, replaced};
use crate::feedback::syntax::{CURRENCIES, messages};

const COMPARISONS: [&str; 6] = ["<", ">", "<=", ">=", "==", "!="];

pub(super) fn prices(statement: &Statement) -> Vec<Mend> {
    let is_price =
        |sign: &Token, number: &Token| CURRENCIES.contains(&sign.text) && number.is_number();
    let signs = statement.tokens.windows(2).filter_map(|two| {
        [(&two[0], &two[1]), (&two[1], &two[0])].into_iter().find(|(sign, it)| is_price(sign, it))
    });
    let signs: Vec<_> = signs.map(|(sign, _)| sign).collect();
    let removed = signs.iter().map(|it| replaced(it, ""));
    let Some(first) = signs.first() else { return Vec::new() };
    vec![Mend::new(removed, messages::price_with_sign(first.line, first.text))]
}

pub(super) fn equals(statement: &Statement) -> Vec<Mend> {
    let (line, tokens) = (statement.line, statement.tokens);
    let signs = || tokens.iter().filter(|it| it.text == "=");
    let colons = signs().filter(|it| statement.bracket(it) == "{").map(|it| replaced(it, ":"));
    let mut mends = vec![Mend::new(colons, messages::equals_in_dictionary(line))];

    let follows_if =
        |sign: &Token| tokens.iter().any(|it| it.text == "if" && it.range.end < sign.range.end);
    let questions =
        signs().filter(|it| statement.asks() || follows_if(it) || statement.bracket(it) == "(");
    let doubled: Vec<_> = questions.map(|it| replaced(it, "==")).collect();
    let each = doubled.iter().map(|it| vec![it.clone()]).chain([doubled.clone()]);
    mends.extend(each.map(|changes| Mend::new(changes, messages::single_equals(line))));

    if let Some(at) = tokens.iter().position(|it| it.text == "=" && it.bracket.is_none())
        && at > 0
        && !tokens[0].kind.is_non_soft_keyword()
    {
        let left = statement.text(&tokens[..at]);
        let message = match &tokens[at + 1..] {
            [name] if name.is_name() && !statement.knows(name.text) => {
                messages::assignment_backwards(line, name.text, left)
            }
            _ => messages::left_is_no_name(line, left),
        };
        // Blame the left side only if it parses as an expression.
        if statement.is_mended_by(&[replaced(&tokens[at], "==")]) {
            mends.push(Mend::new([(extent(&tokens[..at]), "_".into())], message));
        }
    }
    mends
}

/// `print "Hi"` and `range 10`.
pub(super) fn call_brackets(statement: &Statement) -> Vec<Mend> {
    let last = statement.tokens.iter().rfind(|it| it.text != ":").unwrap_or(statement.last());
    let bare = statement.pairs().filter(|(_, name, next)| {
        is_builtin(&name.text.to_lowercase()) && name.is_name() && starts_a_value(next)
    });
    let mend = |(_, name, next): (_, &Token, &Token)| {
        let end = statement.tokens.iter().rfind(|it| it.bracket == next.bracket && it.closes());
        let closing =
            end.filter(|_| next.bracket.is_some()).map_or(after(last, ")"), |it| before(it, ")"));
        let message = messages::needs_brackets(name.line, name.text.to_lowercase());
        Mend::new([after(name, "("), closing], message)
    };
    bare.map(mend).collect()
}

/// `total +`, and `n > 1 and < 5`.
pub(super) fn missing_values(statement: &Statement) -> Vec<Mend> {
    let mut mends = Vec::new();
    for (at, sign) in statement.tokens.iter().enumerate() {
        let is_joining = matches!(sign.text, "and" | "or");
        let is_sign = sign.kind.as_binary_operator().is_some()
            || sign.text == "="
            || COMPARISONS.contains(&sign.text);
        let message = match statement.word(at + 1) {
            next if is_joining && COMPARISONS.contains(&next) => {
                messages::half_comparison(sign.line, sign.text, next)
            }
            "" | ":" | ")" | "]" | "," if is_sign || is_joining => {
                messages::nothing_after(sign.text, sign.line)
            }
            _ => continue,
        };
        mends.push(Mend::new([after(sign, " _ ")], message));
    }
    mends
}

/// `2n`, and `print("Hi" name)`.
pub(super) fn missing_signs(statement: &Statement) -> Vec<Mend> {
    let ends_a_value =
        |it: &Token| it.is_value() || it.closes() || it.kind == TokenKind::FStringEnd;
    let gaps: Vec<_> =
        statement.pairs().filter(|(_, a, b)| ends_a_value(a) && starts_a_value(b)).collect();
    let Some(&(at, left, right)) = gaps.first() else { return Vec::new() };
    let both = statement.text(&statement.tokens[at..at + 2]);
    let message = match left.is_number() && left.touches(right) && right.is_name() {
        true if statement.knows(right.text) => {
            messages::implied_times(left.line, left.text, right.text)
        }
        true => messages::number_with_letters(left.line, both),
        false => messages::side_by_side(right.line, right.text.lines().next().unwrap_or_default()),
    };
    let with = |sign| Mend::new(gaps.iter().map(|(_, left, _)| after(left, sign)), message.clone());
    let colon = (statement.bracket(right) == "{").then_some(":");
    [" * ", ","].into_iter().chain(colon).map(with).collect()
}

fn starts_a_value(token: &Token) -> bool {
    token.is_value() || token.kind == TokenKind::FStringStart
}
