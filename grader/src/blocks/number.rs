//! Reads a number field exactly, digit by digit.

use super::refusal::{Refusal, excerpt};

pub(super) const MAX_DIGITS: usize = 1000;

/// The number in plain decimal: no exponent, no needless zeros, and a point only if it is not whole.
pub(super) fn plain_decimal(typed: &str) -> Result<String, Refusal> {
    let unreadable = || Refusal::NotANumber(excerpt(typed));
    let text = typed.trim();
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i32 = exponent.parse().map_err(|_| unreadable())?;
    let (whole, part) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{part}");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(unreadable());
    }
    let shift = exponent.unsigned_abs() as usize;
    if digits.len() + shift > MAX_DIGITS {
        return Err(Refusal::NumberTooLong);
    }

    // Zeros on both sides leave room for the point to move either way.
    let zeros = "0".repeat(shift);
    let padded = format!("{zeros}{digits}{zeros}");
    let (whole, part) = padded.split_at(whole.len() + if exponent < 0 { 0 } else { 2 * shift });
    Ok(match (whole.trim_start_matches('0'), part.trim_end_matches('0')) {
        ("", "") => "0".to_owned(),
        (whole, "") => format!("{sign}{whole}"),
        ("", part) => format!("{sign}0.{part}"),
        (whole, part) => format!("{sign}{whole}.{part}"),
    })
}
