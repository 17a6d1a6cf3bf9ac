use super::{ACCOUNT, account, total, voting};
use crate::{assert_passes, assert_told, exercise, grade};

#[track_caller]
fn assert_named(exercise: &pegboard_grader::Exercise, source: &str, line: u32, words: &str) {
    assert_eq!(assert_told(exercise, source, words).explanation.line, Some(line), "{source}");
}

#[test]
fn slips_in_a_function_are_named_with_their_line() {
    let start = "def total(marks):\n    result = 0\n    for mark in marks:\n";
    for (rest, line, words) in [
        ("        result += mark\n        return result", 5, "inside the loop"),
        (
            "        result + mark\n    return result",
            4,
            "`result + mark`, but the result is dropped",
        ),
        ("        result == result + mark\n    return result", 4, "use one `=`"),
        (
            "        result += mark\n        if mark == 4:\n            result = 0\n    return result",
            6,
            "back to its starting value",
        ),
        ("        pass\n    return result\n    result = sum(marks)", 5, "Line 6 is never reached"),
    ] {
        assert_named(&total(), &format!("{start}{rest}"), line, words);
    }
    for (source, line) in [
        ("def total(marks):\n    sum = sum(marks)\n    return sum", 2),
        ("sum = 0\ndef total(marks):\n    return sum(marks)", 1),
    ] {
        assert_named(&total(), source, line, "The name `sum` has been reused");
    }
    let overwrites = "def total(marks):\n    marks = [1]\n    return sum(marks)";
    assert_named(&total(), overwrites, 2, "Take that line out");
}

#[test]
fn slips_in_a_program_are_named_with_their_line() {
    for (source, line, words) in [
        (
            "age = input()\nif age >= 18:\n    print('yes')\nelse:\n    print('no')",
            2,
            "`input()` on line 1 gives text",
        ),
        (
            "age = input()\nif age == 9:\n    print('no')\nelse:\n    print('yes')",
            2,
            "`input()` on line 1 gives text",
        ),
        (
            "age = int(input())\nif age == 9 or 8:\n    print('no')\nelse:\n    print('yes')",
            2,
            "`age == 8`",
        ),
        (
            "age = int(input())\nif age != 9 or 8:\n    print('yes')\nelse:\n    print('no')",
            2,
            "`age != 8`",
        ),
        (
            "age = int(input())\nif age > 0:\n    print('no')\nelif age > 17:\n    print('yes')",
            4,
            "never reached",
        ),
        ("age = input()\nint(age)\nprint('yes' if age > 17 else 'no')", 2, "dropped"),
        ("print('yes' if int(input()) > '17' else 'no')", 1, "`17` is in quotes"),
        ("print = ('yes' if int(input()) > 17 else 'no')", 1, "Leave the `=` out"),
        (
            "if int(input()) > 17:\n    word = 'yes'\nelse:\n    word = 'no'\n    print(word)",
            5,
            "runs only there",
        ),
        ("word = 'YES' if int(input()) > 17 else 'NO'\nprint(word.lower)", 2, "write `lower()`"),
        ("word = 'YES' if int(input()) > 17 else 'NO'\nword.lower()\nprint(word)", 2, "dropped"),
    ] {
        assert_named(&voting(), source, line, words);
    }
}

#[test]
fn slips_in_a_class_are_named_with_their_line() {
    for (right, wrong, line, words) in [
        ("__init__", "_init_", 2, "two underscores on each side"),
        ("__init__", "__int__", 2, "The special name is `__init__`"),
        ("pay_in(self, amount)", "pay_in(amount)", 5, "`pay_in` on line 5 has no `self`"),
        ("doubled(self)", "doubled()", 8, "`doubled` on line 8 has no `self`"),
        ("self.balance = balance", "balance = balance", 3, "no `self.` before it"),
        ("self.balance * 2", "balance * 2", 9, "no `self.` before it"),
        ("self.balance += amount", "balance = self.balance + amount", 6, "no `self.` before it"),
        ("class Account:", "def Account():", 1, "to be a class"),
        ("self.balance = balance", "self.balance = self.pay_in = balance", 3, "hides the method"),
        ("self.doubled()", "self.doubled", 12, "write `doubled()`"),
    ] {
        assert_named(&account(), &ACCOUNT.replacen(right, wrong, 1), line, words);
    }
}

#[test]
fn a_method_that_returns_its_error_or_stands_outside_the_class_is_told_so() {
    let right = "class Pet:\n    legs = 4\n    def feed(self):\n        raise ValueError('Full')";
    let pet = exercise("kind = 'script'", "['Pet().feed()']", right);
    let returns = right.replace("raise", "return");
    assert_named(&pet, &returns, 4, "use `raise`");
    assert_eq!(grade(&pet, &returns).counterexample.unwrap().case.got, "no error");
    assert_named(&pet, &right.replace("    def", "def"), 3, "not lined up");
}

#[test]
fn a_slip_that_does_not_bear_on_the_failure_is_not_named() {
    let harmless = "\
def unused(x):
    if x == 1 or 2:
        x + 1
    if x > 1:
        return 1
    elif x > 2:
        return 2
    for item in x:
        return item

def total(marks):
    max = 0
    len(marks)
    return sum(marks)";
    assert_passes(&total(), harmless);
    let explanation = grade(&total(), &format!("{harmless} + 1")).explanation;
    assert_eq!(explanation.message, "`total([3, 4])` gave `8`, but the answer is `7`.");
    assert_eq!(explanation.line, None);
}

#[test]
fn a_branch_that_some_number_reaches_is_not_called_unreachable() {
    let size = exercise("function = 'f'", "[[4], [6], [9]]", "def f(n):\n    return n");
    for [first, second] in [
        ["n % 4 == 0", "n % 2 == 0"],
        ["n > 5", "n > 4.5"],
        ["n < 5", "n <= 5"],
        ["n % 2 == 0", "n % 3 == 0"],
    ] {
        let source = format!(
            "def f(n):\n    if {first}:\n        return 0\n    elif {second}:\n        return n"
        );
        assert!(!grade(&size, &source).explanation.message.contains("never reached"), "{source}");
    }
}

#[test]
fn a_source_too_deep_or_too_long_to_look_into_is_still_graded() {
    for terms in [2000, 20_000] {
        let source = format!("def total(marks):\n    return 1{}", "+1".repeat(terms));
        assert_ne!(grade(&total(), &source).score, 1.0);
        assert_eq!(crate::GRADER.locate(&total(), &source, 0).unwrap(), None);
    }
}
