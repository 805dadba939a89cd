//! The values of fields.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::Record;
use crate::store::{Kind, Store, Val, View};

/// The value of a field, an element or an argument. It displays as TableGen text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`. Inside a dag, `true` and `false` are integers too.
    Int(i64),
    /// A `bits<n>`.
    Bits(Bits<'a>),
    /// A `string` or `code`.
    String(&'a str),
    /// A `list<T>`.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A record.
    Record(Record<'a>),
    /// An expression that depends on something unset, such as an operand's bit in an instruction's encoding.
    Unresolved(Unresolved<'a>),
}

impl<'a> Value<'a> {
    pub(crate) fn new(store: &'a Store, value: Val) -> Self {
        match store.view(value) {
            View::Unset => Self::Unset,
            View::Bit(bit) => Self::Bit(bit),
            View::Int(int) => Self::Int(int),
            View::Text(text) => Self::String(store.names.text(text)),
            View::Def(id) => Self::Record(Record { store, id }),
            View::Node(Kind::Bits) => Self::Bits(Bits { store, value }),
            View::Node(Kind::List) => Self::List(List { store, value }),
            View::Node(Kind::Dag) => Self::Dag(Dag { store, value }),
            View::Node(_) => Self::Unresolved(Unresolved { store, value }),
        }
    }

    /// The number that a bit, an integer or fully set bits stand for.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Bit(bit) => Some(bit.into()),
            Self::Int(int) => Some(int),
            Self::Bits(bits) => bits.store.as_int(bits.value),
            _ => None,
        }
    }

    /// The text, if this is a string.
    pub fn as_str(self) -> Option<&'a str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The record, if this is one.
    pub fn as_record(self) -> Option<Record<'a>> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("?"),
            Self::Bit(bit) => u8::from(*bit).fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::String(text) => write!(f, "\"{text}\""),
            Self::Record(record) => f.write_str(record.name()),
            Self::Bits(bits) => bits.fmt(f),
            Self::List(list) => list.fmt(f),
            Self::Dag(dag) => dag.fmt(f),
            Self::Unresolved(expression) => expression.fmt(f),
        }
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// Comparing and hashing it take constant time.
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            store: &'a Store,
            value: Val,
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.value == other.value && std::ptr::eq(self.store, other.store)
            }
        }

        impl Eq for $name<'_> {}

        impl Hash for $name<'_> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.value.hash(state);
            }
        }

        impl fmt::Display for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.store.print(self.value, f)
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.store.print(self.value, f)
            }
        }
    )*};
}

handles! {
    /// A fixed number of bits, each a [`Value::Bit`], a [`Value::Unset`] or a [`Value::Unresolved`].
    Bits,
    /// A list of values.
    List,
    /// An operator with arguments, each of which may have a name.
    Dag,
    /// An expression that evaluation could not reduce.
    Unresolved,
}

macro_rules! sequences {
    ($($name:ident: $order:literal,)*) => {$(
        impl<'a> $name<'a> {
            /// How many elements it has.
            pub fn len(self) -> usize {
                self.store.operands(self.value).len()
            }

            /// Whether it has none.
            pub fn is_empty(self) -> bool {
                self.len() == 0
            }

            /// The element at `index`.
            pub fn get(self, index: usize) -> Option<Value<'a>> {
                self.store.operands(self.value).get(index).map(|&value| Value::new(self.store, value))
            }

            #[doc = $order]
            pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
                self.store.operands(self.value).iter().map(move |&value| Value::new(self.store, value))
            }
        }
    )*};
}

sequences! {
    Bits: "The bits, from the lowest.",
    List: "The elements, in order.",
}

impl<'a> Dag<'a> {
    fn entry(self, pair: &[Val]) -> (Value<'a>, Option<&'a str>) {
        (Value::new(self.store, pair[0]), pair[1].as_text().map(|name| self.store.names.text(name)))
    }

    /// The operator, which is nearly always a record.
    pub fn operator(self) -> Value<'a> {
        self.entry(self.store.operands(self.value)).0
    }

    /// The operator's name, without the `$`.
    pub fn name(self) -> Option<&'a str> {
        self.entry(self.store.operands(self.value)).1
    }

    /// How many arguments it has.
    pub fn len(self) -> usize {
        self.args().len()
    }

    /// Whether it has no argument.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// How deeply it nests: 1 if no argument has parts. A reader that recurses can check this first.
    pub fn depth(self) -> usize {
        self.store.node(self.value).depth.into()
    }

    /// Each argument with its name, without the `$`. A bare `$x` is a [`Value::Unset`] named `x`.
    pub fn args(self) -> impl ExactSizeIterator<Item = (Value<'a>, Option<&'a str>)> + DoubleEndedIterator + Clone {
        self.store.operands(self.value)[2..].chunks_exact(2).map(move |pair| self.entry(pair))
    }
}

impl<'a> Unresolved<'a> {
    /// The field's name, if this is a reference to an unset field.
    pub fn as_field(self) -> Option<&'a str> {
        Some(self.store.names.text(self.store.parts(self.value, Kind::Variable)?[0].sym()))
    }

    /// The field's name and the bit's index, if this is a reference to one bit of a field, such as `Rd{3}`.
    pub fn as_field_bit(self) -> Option<(&'a str, usize)> {
        let parts = self.store.parts(self.value, Kind::BitOf)?;
        Some((Self { value: parts[0], ..self }.as_field()?, parts[1].payload()))
    }
}
