//! What a student is told on an exercise for which nobody wrote any mistakes.

mod advice;
mod beginners;
mod behaviours;
#[path = "../../benchmark/broken.rs"]
mod broken;
mod causes;
mod limits;
mod locating;
mod nearby;
mod pictures;
mod secrets;
mod slips;
mod stepping;
mod values;

use pegboard_grader::Exercise;

use crate::exercise;

fn total() -> Exercise {
    let reference = "def total(marks):\n    result = 0\n    for mark in marks:\n        result += mark\n    return result";
    exercise("function = 'total'", "[[[3, 4]], [[5]], [[]], [[1, 2, 9]]]", reference)
}

fn voting() -> Exercise {
    let reference = "age = int(input())\nif age >= 18:\n    print('yes')\nelse:\n    print('no')";
    exercise("kind = 'program'", "[[20], [18], [9], [100]]", reference)
}

const ACCOUNT: &str = "\
class Account:
    def __init__(self, balance):
        self.balance = balance

    def pay_in(self, amount):
        self.balance += amount

    def doubled(self):
        return self.balance * 2

    def report(self):
        return self.doubled() + 1
";

fn account() -> Exercise {
    let cases =
        r#"["a = Account(10)\na.pay_in(3)\na.balance\na.report()", "Account(0).doubled()"]"#;
    exercise("kind = 'script'", cases, ACCOUNT)
}
