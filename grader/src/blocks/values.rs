//! Writes the blocks that give a value: variables, text, questions and logic.

use super::BlocksError;
use super::expression::{Expr, Kind, Precedence};
use super::preamble::Dependency;
use super::program::Program;
use super::statements::out_of_place;
use super::workspace::Block;

type Writer = fn(&mut Program, &Block) -> Result<Expr, BlocksError>;

fn writer(block_type: &str) -> Option<Writer> {
    Some(match block_type {
        "variables_get" => Program::read,
        "text" | "text_multiline" => |_, block| Ok(Expr::quoted(&block.choice("TEXT", "")?)),
        "text_join" => join,
        "text_length" => length,
        "text_isEmpty" => {
            |program, block| Ok(length(program, block)?.compare("==", &Expr::atom("0", Kind::Whole)))
        }
        "text_prompt" | "text_prompt_ext" => ask,
        "logic_boolean" => truth,
        "logic_null" => |_, _| Ok(Expr::atom("None", Kind::Mixed)),
        "logic_negate" => |program, block| Ok(program.value(block, "BOOL")?.negated()),
        "logic_compare" => compare,
        "logic_operation" => and_or,
        "logic_ternary" => choose,
        "math_number" => |program, block| program.number_field(block, "NUM"),
        "math_arithmetic" => super::maths::arithmetic,
        "math_modulo" => super::maths::remainder,
        "math_single" => super::maths::function,
        "math_trig" => super::maths::angle,
        "math_round" => super::maths::round,
        "math_constant" => super::maths::constant,
        "math_constrain" => super::maths::constrain,
        "math_number_property" => super::maths::property,
        "math_random_int" => super::maths::random_whole,
        "math_random_float" => super::maths::random_fraction,
        _ => return None,
    })
}

pub(super) fn is_value(block_type: &str) -> bool {
    writer(block_type).is_some()
}

impl Program {
    /// The value in one of the block's sockets.
    pub fn value(&mut self, block: &Block, socket: &str) -> Result<Expr, BlocksError> {
        let inner = block.socket(socket)?;
        let write = writer(&inner.kind).ok_or_else(|| inner.refuse(out_of_place(&inner.kind)))?;
        write(self, inner)
    }

    /// The value in a socket that takes a number.
    pub fn number(&mut self, block: &Block, socket: &str) -> Result<Expr, BlocksError> {
        let value = self.value(block, socket)?;
        Ok(self.as_number(value))
    }

    /// Text in arithmetic is converted to a number. In plain Python, "3" times 2 would be "33".
    pub fn as_number(&mut self, value: Expr) -> Expr {
        if value.kind.is_number() { value } else { self.fraction(&value) }
    }

    pub fn fraction(&mut self, value: &Expr) -> Expr {
        self.call(Dependency::Fraction, "Fraction", &[value], Kind::Number)
    }

    pub fn as_text(&mut self, value: Expr) -> Expr {
        match value.kind {
            Kind::Text => value,
            Kind::Whole => Expr::call("str", &[&value], Kind::Text),
            Kind::Number | Kind::Mixed => {
                self.call(Dependency::Show, "show", &[&value], Kind::Text)
            }
        }
    }
}

fn join(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let mut texts = Vec::new();
    for item in 0..block.extra_state()?.item_count.unwrap_or(2) {
        let value = program.value(block, &format!("ADD{item}"))?;
        texts.push(program.as_text(value));
    }
    let joined = texts.into_iter().reduce(|a, b| a.operate("+", &b, Precedence::Sum, Kind::Text));
    Ok(joined.unwrap_or_else(|| Expr::quoted("")))
}

fn length(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let value = program.value(block, "VALUE")?;
    Ok(Expr::call("len", &[&program.as_text(value)], Kind::Whole))
}

fn ask(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let holder = if block.kind == "text_prompt" { block } else { block.socket("TEXT")? };
    let question = if holder.kind == "text" || block.kind == "text_prompt" {
        // The answer is typed straight after the question, so leave a gap.
        let words = holder.choice("TEXT", "")?;
        let gap = if words.is_empty() || words.ends_with(char::is_whitespace) { "" } else { " " };
        Expr::quoted(&(words + gap))
    } else {
        let value = program.value(block, "TEXT")?;
        program.as_text(value)
    };
    let answer = Expr::call("input", &[&question], Kind::Text);
    Ok(if block.asks_for_number()? { answer.whole() } else { answer })
}

fn truth(_: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    Ok(Expr::atom(block.pick("BOOL", &[("TRUE", "True"), ("FALSE", "False")])?, Kind::Whole))
}

fn compare(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let operators =
        [("EQ", "=="), ("NEQ", "!="), ("LT", "<"), ("LTE", "<="), ("GT", ">"), ("GTE", ">=")];
    let operator = block.pick("OP", &operators)?;
    let (left, right) = (program.value(block, "A")?, program.value(block, "B")?);
    // In Python "3" never equals 3, so a loop that counts up to a typed answer would never end.
    let (left, right) = match (left.kind, right.kind) {
        (Kind::Text, other) if other.is_number() => (program.as_number(left), right),
        (other, Kind::Text) if other.is_number() => (left, program.as_number(right)),
        _ => (left, right),
    };
    Ok(left.compare(operator, &right))
}

fn and_or(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let (operator, precedence) =
        block.pick("OP", &[("AND", ("and", Precedence::And)), ("OR", ("or", Precedence::Or))])?;
    let (left, right) = (program.value(block, "A")?, program.value(block, "B")?);
    Ok(left.operate(operator, &right, precedence, left.kind.or(right.kind)))
}

fn choose(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let test = program.value(block, "IF")?;
    let (yes, no) = (program.value(block, "THEN")?, program.value(block, "ELSE")?);
    let [chosen, test] = [&yes, &test].map(|it| it.operand(Precedence::Conditional));
    let text = format!("{chosen} if {test} else {}", no.text);
    Ok(Expr::new(text, Precedence::Conditional, yes.kind.or(no.kind)))
}
