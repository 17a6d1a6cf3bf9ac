//! Writes the maths blocks. Whole numbers are Python's integers and the rest are fractions, so
//! nothing is rounded unless it has to be, as a sine or a logarithm does.

use super::BlocksError;
use super::expression::{Expr, Kind, Precedence};
use super::number::plain_decimal;
use super::preamble::Dependency;
use super::program::Program;
use super::refusal::Refusal;
use super::workspace::Block;

impl Program {
    pub fn number_field(&mut self, block: &Block, name: &str) -> Result<Expr, BlocksError> {
        let digits =
            plain_decimal(&block.choice(name, "0")?).map_err(|refusal| block.refuse(refusal))?;
        if digits.contains('.') {
            return Ok(self.fraction(&Expr::quoted(&digits)));
        }
        let precedence = if digits.starts_with('-') { Precedence::Sign } else { Precedence::Atom };
        Ok(Expr::new(digits, precedence, Kind::Whole))
    }

    fn math(&mut self, function: &str, argument: &Expr, kind: Kind) -> Expr {
        self.call(Dependency::Math, &format!("math.{function}"), &[argument], kind)
    }

    fn power(&mut self, base: Expr, exponent: &Expr) -> Expr {
        // An integer to a negative power would be a rounded float.
        let inverts = exponent.precedence == Precedence::Sign && base.kind == Kind::Whole;
        let base = if inverts { self.fraction(&base) } else { base };
        base.operate("**", exponent, Precedence::Power, base.kind.or(exponent.kind))
    }
}

fn whole(number: u8) -> Expr {
    Expr::atom(number.to_string(), Kind::Whole)
}

fn modulo(left: &Expr, right: &Expr) -> Expr {
    left.operate("%", right, Precedence::Product, left.kind.or(right.kind))
}

pub(super) fn arithmetic(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let (left, right) = (program.number(block, "A")?, program.number(block, "B")?);
    let kind = left.kind.or(right.kind);
    Ok(match block.choice("OP", "ADD")?.as_str() {
        "ADD" => left.operate("+", &right, Precedence::Sum, kind),
        "MINUS" => left.operate("-", &right, Precedence::Sum, kind),
        "MULTIPLY" => left.operate("*", &right, Precedence::Product, kind),
        "POWER" => program.power(left, &right),
        "DIVIDE" => program.call(Dependency::Divide, "divide", &[&left, &right], Kind::Number),
        _ => return Err(block.refuse(Refusal::BadField)),
    })
}

pub(super) fn remainder(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    Ok(modulo(&program.number(block, "DIVIDEND")?, &program.number(block, "DIVISOR")?))
}

pub(super) fn function(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let number = program.number(block, "NUM")?;
    Ok(match block.choice("OP", "ROOT")?.as_str() {
        "ROOT" => program.call(Dependency::SquareRoot, "square_root", &[&number], Kind::Number),
        "ABS" => Expr::call("abs", &[&number], number.kind),
        "NEG" => {
            let text = format!("-{}", number.operand(Precedence::Power));
            Expr::new(text, Precedence::Sign, number.kind)
        }
        "LN" => program.math("log", &number, Kind::Number),
        "LOG10" => program.math("log10", &number, Kind::Number),
        "EXP" => program.math("exp", &number, Kind::Number),
        "POW10" => program.power(whole(10), &number),
        _ => return Err(block.refuse(Refusal::BadField)),
    })
}

/// Blockly's angles are in degrees.
pub(super) fn angle(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let number = program.number(block, "NUM")?;
    let function = block.choice("OP", "SIN")?.to_lowercase();
    let (inner, outer) = match function.as_str() {
        name @ ("sin" | "cos" | "tan") => ("radians", name),
        name @ ("asin" | "acos" | "atan") => (name, "degrees"),
        _ => return Err(block.refuse(Refusal::BadField)),
    };
    let inner = program.math(inner, &number, Kind::Number);
    Ok(program.math(outer, &inner, Kind::Number))
}

pub(super) fn round(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let number = program.number(block, "NUM")?;
    Ok(match block.choice("OP", "ROUND")?.as_str() {
        "ROUNDUP" => program.math("ceil", &number, Kind::Whole),
        "ROUNDDOWN" => program.math("floor", &number, Kind::Whole),
        // A half goes up, as at school. Python's `round` would take 2.5 down to 2.
        "ROUND" => {
            let half = program.fraction(&Expr::quoted("0.5"));
            let raised = number.operate("+", &half, Precedence::Sum, Kind::Number);
            program.math("floor", &raised, Kind::Whole)
        }
        _ => return Err(block.refuse(Refusal::BadField)),
    })
}

pub(super) fn constant(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    program.require(Dependency::Math);
    let constants = [
        ("PI", "math.pi"),
        ("E", "math.e"),
        ("GOLDEN_RATIO", "((1 + math.sqrt(5)) / 2)"),
        ("SQRT2", "math.sqrt(2)"),
        ("SQRT1_2", "math.sqrt(0.5)"),
        ("INFINITY", "math.inf"),
    ];
    Ok(Expr::atom(block.pick("CONSTANT", &constants)?, Kind::Number))
}

pub(super) fn constrain(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let number = program.number(block, "VALUE")?;
    let (low, high) = (program.number(block, "LOW")?, program.number(block, "HIGH")?);
    let raised = Expr::call("max", &[&number, &low], number.kind.or(low.kind));
    Ok(Expr::call("min", &[&raised, &high], raised.kind.or(high.kind)))
}

pub(super) fn property(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    let number = program.number(block, "NUMBER_TO_CHECK")?;
    Ok(match block.choice("PROPERTY", "EVEN")?.as_str() {
        "EVEN" => modulo(&number, &whole(2)).compare("==", &whole(0)),
        "ODD" => modulo(&number, &whole(2)).compare("==", &whole(1)),
        "WHOLE" => modulo(&number, &whole(1)).compare("==", &whole(0)),
        "POSITIVE" => number.compare(">", &whole(0)),
        "NEGATIVE" => number.compare("<", &whole(0)),
        "DIVISIBLE_BY" => {
            modulo(&number, &program.number(block, "DIVISOR")?).compare("==", &whole(0))
        }
        "PRIME" => program.call(Dependency::IsPrime, "is_prime", &[&number], Kind::Whole),
        _ => return Err(block.refuse(Refusal::BadField)),
    })
}

pub(super) fn random_whole(program: &mut Program, block: &Block) -> Result<Expr, BlocksError> {
    program.require(Dependency::Random);
    let (from, to) = (program.number(block, "FROM")?.whole(), program.number(block, "TO")?.whole());
    let ends = match from.literal().zip(to.literal()) {
        Some((from, to)) => format!("{}, {}", from.min(to), from.max(to)),
        // Blockly takes the two ends in either order.
        None => format!("*sorted([{}, {}])", from.text, to.text),
    };
    Ok(Expr::atom(format!("random.randint({ends})"), Kind::Whole))
}

pub(super) fn random_fraction(program: &mut Program, _: &Block) -> Result<Expr, BlocksError> {
    Ok(program.call(Dependency::Random, "random.random", &[], Kind::Number))
}
