//! Float constants in dags. A string is a float's value, and a number is its bit pattern.

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, Round, Status};
use tdgen_runtime::Type;

use super::fault::{Checked, Doubt, fault};

/// Parsing takes quadratic time, and no float needs more digits.
const MOST_DIGITS: usize = 1_000;

/// The bits of the lane of `ty` that is nearest to a decimal or hexadecimal text, such as `0.1`, `0x1p-3` or `-inf`.
pub(super) fn parse_float(ty: Type, text: &str) -> Checked<i64> {
    fn parse<F: Float>(text: &str) -> Option<(u128, Status)> {
        let parsed = F::from_str_r(text, Round::NearestTiesToEven).ok()?;
        Some((parsed.value.to_bits(), parsed.status))
    }
    let parse = match ty.element() {
        Type::F16 => parse::<Half>,
        Type::BF16 => parse::<BFloat>,
        Type::F32 => parse::<Single>,
        Type::F64 => parse::<Double>,
        Type::F128 => fault!("a constant has at most 64 bits, so write `(f128 (fpext (f64 {text:?})))`"),
        _ => fault!("{text:?} is a float, but this value is {ty}"),
    };
    match Some(text).filter(|text| text.len() <= MOST_DIGITS && text.is_ascii()).and_then(parse) {
        Some((_, status)) if status.contains(Status::OVERFLOW) => fault!("{text} does not fit in {}", ty.element()),
        Some((bits, _)) => Ok(bits as i64),
        None => fault!("{text:?} is not a float, such as \"2.5\", \"1e-3\", \"0x1p-3\" or \"-inf\""),
    }
}

/// A doubt about a number that stands for a float, if its bit pattern is a denormal, or a NaN of no usual kind.
pub(super) fn looks_like_an_integer(ty: Type, number: i64) -> Option<Doubt> {
    // The mask of all fraction bits is a likely pattern, and so is the quiet NaN whose sign is set.
    let fraction = (1_u64 << ty.fraction_bits()?.min(63)) - 1;
    let (bound, kind) = if number > 0 { (fraction, "a denormal") } else { (fraction / 2, "a NaN") };
    (1..bound).contains(&number.unsigned_abs()).then(|| {
        let float = match ty.element() {
            Type::F128 => format!("`(f128 (fpext (f64 \"{number}.0\")))`"),
            _ => format!("\"{number}.0\""),
        };
        Doubt::new(
            format!("a number is a bit pattern, so {number} is {kind} in {}", ty.element()),
            format!("write {float} for the float, or `(bitcast ({} {number}))` if you mean the bits", ty.as_int()),
        )
    })
}
