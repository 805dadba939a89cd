//! The names of types: constants for those of the prelude, and parsing for all.

use core::fmt;
use core::str::FromStr;

use super::{Type, TypeKind};

macro_rules! scalars {
    ($($name:ident = $kind:ident $bits:literal,)*) => {$(
        #[doc = concat!("The scalar ", stringify!($name), ".")]
        pub const $name: Self = Self::scalar(TypeKind::$kind, $bits);
    )*};
}

macro_rules! vectors {
    ($($element:ident: $v1:ident $v2:ident $v3:ident $v4:ident $v8:ident $v16:ident $v32:ident $v64:ident;)*) => {$(
        vectors!(@ $element: $v1 1, $v2 2, $v3 3, $v4 4, $v8 8, $v16 16, $v32 32, $v64 64);
    )*};
    (@ $element:ident: $($name:ident $lanes:literal),*) => {$(
        #[doc = concat!("The vector of ", $lanes, " × ", stringify!($element), ".")]
        pub const $name: Self = Self::$element.shaped($lanes, false);
    )*};
}

impl Type {
    scalars! {
        I1 = Int 1, I8 = Int 8, I16 = Int 16, I32 = Int 32, I64 = Int 64, I128 = Int 128,
        F16 = Float 16, BF16 = BFloat 16, F32 = Float 32, F64 = Float 64, F128 = Float 128,
    }

    vectors! {
        I1: V1I1 V2I1 V3I1 V4I1 V8I1 V16I1 V32I1 V64I1;
        I8: V1I8 V2I8 V3I8 V4I8 V8I8 V16I8 V32I8 V64I8;
        I16: V1I16 V2I16 V3I16 V4I16 V8I16 V16I16 V32I16 V64I16;
        I32: V1I32 V2I32 V3I32 V4I32 V8I32 V16I32 V32I32 V64I32;
        I64: V1I64 V2I64 V3I64 V4I64 V8I64 V16I64 V32I64 V64I64;
        F16: V1F16 V2F16 V3F16 V4F16 V8F16 V16F16 V32F16 V64F16;
        BF16: V1BF16 V2BF16 V3BF16 V4BF16 V8BF16 V16BF16 V32BF16 V64BF16;
        F32: V1F32 V2F32 V3F32 V4F32 V8F32 V16F32 V32F32 V64F32;
        F64: V1F64 V2F64 V3F64 V4F64 V8F64 V16F64 V32F64 V64F64;
    }
}

/// Why a string names no [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseTypeError {
    /// It does not have the form of a type's name.
    Syntax,
    /// An integer has no bits, or more than [`Type::MAX_BITS`].
    IntegerWidth,
    /// No float has that width.
    FloatWidth,
    /// A vector has no lanes, or more than [`Type::MAX_LANES`].
    Lanes,
}

impl fmt::Display for ParseTypeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax => f.write_str("expected a name such as i32, bf16, v4f32 or nxv2i64"),
            Self::IntegerWidth => write!(f, "an integer has from 1 bit to the limit of {}", Type::MAX_BITS),
            Self::FloatWidth => f.write_str("the floats are f16, bf16, f32, f64 and f128"),
            Self::Lanes => write!(f, "a vector has from 1 lane to the limit of {}", Type::MAX_LANES),
        }
    }
}

impl core::error::Error for ParseTypeError {}

impl FromStr for Type {
    type Err = ParseTypeError;

    fn from_str(name: &str) -> Result<Self, ParseTypeError> {
        let Some(vector) = name.strip_prefix("nxv").or_else(|| name.strip_prefix('v')) else {
            return parse_scalar(name);
        };
        let (lanes, element) = vector.split_at(vector.bytes().take_while(u8::is_ascii_digit).count());
        let (lanes, element) = (parse_count(lanes)?, parse_scalar(element)?);
        let ty = if name.starts_with('v') { element.vector(lanes) } else { element.scalable_vector(lanes) };
        ty.ok_or(ParseTypeError::Lanes)
    }
}

fn parse_scalar(name: &str) -> Result<Type, ParseTypeError> {
    match name.split_at_checked(1) {
        Some(("i", bits)) => Type::int(parse_count(bits)?).ok_or(ParseTypeError::IntegerWidth),
        Some(("f", bits)) => Type::float(parse_count(bits)?).ok_or(ParseTypeError::FloatWidth),
        Some(("b", "f16")) => Ok(Type::BF16),
        _ => Err(ParseTypeError::Syntax),
    }
}

/// Reads decimal digits. A count too large to hold is past every limit, not a fault of syntax.
fn parse_count(digits: &str) -> Result<u32, ParseTypeError> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseTypeError::Syntax);
    }
    Ok(digits.parse().unwrap_or(u32::MAX))
}
