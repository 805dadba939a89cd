//! Values as Rust types.

use super::{Bits, Dag, List, Record, Value};

/// A Rust type that [`Record::get`] can read from a field. Implement it to read types of your own.
pub trait FromValue<'a>: Sized {
    /// What fits, to finish the sentence "it must be ...".
    fn expected() -> String;

    /// The value as this type, if it fits.
    fn from_value(value: Value<'a>) -> Option<Self>;

    /// What stands in for a field that the record lacks, if anything does.
    fn from_missing() -> Option<Self> {
        None
    }
}

macro_rules! variants {
    ($($ty:ty: $expected:literal, $pattern:pat => $result:expr;)*) => {$(
        impl<'a> FromValue<'a> for $ty {
            fn expected() -> String {
                $expected.to_owned()
            }

            #[allow(irrefutable_let_patterns)]
            fn from_value(value: Value<'a>) -> Option<Self> {
                if let $pattern = value { $result } else { None }
            }
        }
    )*};
}

variants! {
    Value<'a>: "a value", value => Some(value);
    i64: "an integer", value => value.as_int();
    bool: "0 or 1", value => value.as_int().filter(|int| matches!(int, 0 | 1)).map(|int| int == 1);
    &'a str: "a string", Value::String(text) => Some(text);
    String: "a string", Value::String(text) => Some(text.to_owned());
    Record<'a>: "a record", Value::Record(record) => Some(record);
    Dag<'a>: "a dag", Value::Dag(dag) => Some(dag);
    List<'a>: "a list", Value::List(list) => Some(list);
    Bits<'a>: "bits", Value::Bits(bits) => Some(bits);
}

macro_rules! integers {
    ($($ty:ty),*) => {$(
        impl<'a> FromValue<'a> for $ty {
            fn expected() -> String {
                format!("an integer from {} to {}", Self::MIN, Self::MAX)
            }

            fn from_value(value: Value<'a>) -> Option<Self> {
                value.as_int()?.try_into().ok()
            }
        }
    )*};
}

integers!(u8, u16, u32, i8, i16, i32);

impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    fn expected() -> String {
        format!("a list, each element {}", T::expected())
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        List::from_value(value)?.iter().map(T::from_value).collect()
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn expected() -> String {
        T::expected()
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        if matches!(value, Value::Unset) { Some(None) } else { T::from_value(value).map(Some) }
    }

    fn from_missing() -> Option<Self> {
        Some(None)
    }
}
