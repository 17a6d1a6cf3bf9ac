//! Reads plain values as Python writes them, without running anything.

use num_bigint::BigInt;
use pegboard_sandbox::{Case, Value};
use ruff_python_ast::{Expr, ExprBinOp, Number, Operator, Stmt};

const MAX_DEPTH: usize = 30;
/// The size limit for an integer that is written as a sum, a product or a power.
const MAX_BITS: u64 = 4096;

/// The name and the arguments of a call such as `area((0, 0), None)`. In an error, `NAME` stands
/// for the function that should be called.
pub(crate) fn literal_call(text: &str) -> Result<(String, Case), &'static str> {
    const ONE_CALL: &str =
        "write one whole call, such as NAME(3), with straight quotes round any text";
    let module = super::parse(text).ok_or(ONE_CALL)?;
    let [Stmt::Expr(statement)] = &module.body[..] else { return Err(ONE_CALL) };
    let call = statement.value.as_call_expr().ok_or(ONE_CALL)?;
    let name = super::name(&call.func).ok_or(ONE_CALL)?;
    if !call.arguments.keywords.is_empty() {
        return Err("give the arguments in order, without their names");
    }
    let arguments: Option<Case> = call.arguments.args.iter().map(literal).collect();
    let plain = "each argument must be a plain value: a number, text in quotes, True, False, None, \
                 or a list, tuple, set or dictionary of those";
    Ok((name.into(), arguments.ok_or(plain)?))
}

/// The value of a text such as `[1, 'a']`.
pub(crate) fn parse_literal(text: &str) -> Option<Value> {
    literal(&super::parse(text)?.body.first()?.as_expr_stmt()?.value)
}

pub(crate) fn literal(node: &Expr) -> Option<Value> {
    within(node, MAX_DEPTH)
}

fn within(node: &Expr, depth: usize) -> Option<Value> {
    let depth = depth.checked_sub(1)?;
    let all = |nodes: &[Expr]| nodes.iter().map(|it| within(it, depth)).collect::<Option<_>>();
    let key = |node: &Expr| within(node, depth).filter(is_hashable);
    Some(match node {
        Expr::NoneLiteral(_) => Value::None,
        Expr::BooleanLiteral(it) => Value::Bool(it.value),
        Expr::StringLiteral(it) => Value::text(it.value.to_str()),
        Expr::NumberLiteral(it) => match &it.value {
            Number::Int(number) => Value::Int(number.to_string().parse().ok()?),
            Number::Float(number) => Value::Float(*number),
            Number::Complex { .. } => return None,
        },
        Expr::UnaryOp(it) if it.op.is_u_sub() => match within(&it.operand, depth)? {
            Value::Int(number) => Value::Int(-number),
            Value::Float(number) => Value::Float(-number),
            _ => return None,
        },
        Expr::BinOp(it) => Value::Int(arithmetic(it, depth)?),
        Expr::List(it) => Value::List(all(&it.elts)?),
        Expr::Tuple(it) => Value::Tuple(all(&it.elts)?),
        Expr::Set(it) => Value::Set(it.elts.iter().map(key).collect::<Option<_>>()?),
        Expr::Call(it) if super::name(&it.func) == Some("set") && it.arguments.is_empty() => {
            Value::Set(Vec::new())
        }
        Expr::Dict(it) => {
            let pairs = it.items.iter();
            let pairs = pairs.map(|it| Some((key(it.key.as_ref()?)?, within(&it.value, depth)?)));
            Value::Dict(pairs.collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

/// Evaluates integer arithmetic, so that `2**64 - 1` need not be written out.
fn arithmetic(sum: &ExprBinOp, depth: usize) -> Option<BigInt> {
    let (Value::Int(left), Value::Int(right)) =
        (within(&sum.left, depth)?, within(&sum.right, depth)?)
    else {
        return None;
    };
    let result = match sum.op {
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mult => left * right,
        Operator::Pow => {
            let fits = |power: &u32| left.bits() * u64::from(*power) <= 2 * MAX_BITS;
            left.pow(u32::try_from(right).ok().filter(fits)?)
        }
        _ => return None,
    };
    (result.bits() <= MAX_BITS).then_some(result)
}

fn is_hashable(value: &Value) -> bool {
    match value {
        Value::Tuple(items) => items.iter().all(is_hashable),
        other => !matches!(other, Value::List(_) | Value::Set(_) | Value::Dict(_)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn arguments(text: &str) -> Option<String> {
        literal_call(text).ok().map(|(_, case)| Value::List(case).to_string())
    }

    #[test]
    fn a_call_holds_what_toml_cannot() {
        for (call, written) in [
            ("f()", "[]"),
            (
                "f(None, (1,), {2}, set(), {3: [-0.5]})  # all",
                "[None, (1,), {2}, set(), {3: [-0.5]}]",
            ),
            (
                "f(2**64 - 1, 1_000, 18_446_744_073_709_551_616)",
                "[18446744073709551615, 1000, 18446744073709551616]",
            ),
        ] {
            assert_eq!(arguments(call).as_deref(), Some(written));
        }
    }

    #[test]
    fn anything_else_is_refused() {
        let deep = format!("f({}{})", "[".repeat(2400), "]".repeat(2400));
        for text in ["", "3", "f(1", "f(x)", "f(n=1)", "f({[]})", "f(9**9**9)", "f(1); f(2)", &deep]
        {
            assert_eq!(arguments(text), None, "{text}");
        }
    }

    fn values() -> impl Strategy<Value = Value> {
        let leaves = prop_oneof![
            Just(Value::None),
            any::<bool>().prop_map(Value::Bool),
            any::<i128>().prop_map(Value::int),
            proptest::num::f64::NORMAL.prop_map(Value::Float),
            ".*".prop_map(Value::Str),
        ];
        leaves.prop_recursive(3, 12, 3, |inner| {
            let items = || proptest::collection::vec(inner.clone(), 0..3);
            prop_oneof![items().prop_map(Value::List), items().prop_map(Value::Tuple)]
        })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_value_is_read_back_as_it_is_written(value in values()) {
            prop_assert_eq!(literal_call(&format!("f({value})")), Ok(("f".into(), vec![value])));
        }
    }
}
