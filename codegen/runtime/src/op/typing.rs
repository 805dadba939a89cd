//! The types of an operation's operands and result, as they follow from the one type that a caller names.

use self::Domain::*;
use self::Role::*;
use crate::Type;

/// Operations that the engine treats alike.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpShape {
    IntUnary,
    IntBinary,
    IntTernary,
    IntCompare,
    FloatUnary,
    FloatBinary,
    FloatTernary,
    FloatCompare,
    Select,
    Freeze,
    Conversion,
    /// It only moves lanes.
    Lanes,
    Reduction,
    /// Each lane of the result follows from the bits in the same place in each vector, so a vector can be split.
    Groups,
    /// It computes on lanes from other places.
    Across,
    Intrinsic,
}

/// The types that an operation may be named with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    Every,
    Int,
    WholeBytes,
    Float,
    Vector,
    IntVector,
    FloatVector,
    /// A vector of integers that are narrower than `i32`.
    NarrowVector,
}

impl Domain {
    pub(super) fn has(self, ty: Type) -> bool {
        match self {
            Every => true,
            Int => ty.is_int(),
            WholeBytes => ty.is_int() && ty.element_bits().is_multiple_of(8),
            Float => ty.is_float(),
            Vector => ty.is_vector(),
            IntVector => ty.is_int() && ty.is_vector(),
            FloatVector => ty.is_float() && ty.is_vector(),
            NarrowVector => IntVector.has(ty) && ty.element_bits() < 32,
        }
    }
}

/// How the type of an operand or a result follows from the named type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The named type.
    Same,
    /// `i1` lanes.
    Condition,
    /// One lane.
    Element,
    /// Integer lanes of the same width.
    AsInt,
    /// The position of a lane: an `i32` from a caller, and any integer in a dag.
    Index,
    /// An `i32`.
    Word,
    /// An `i32`, or an `i64` if the lanes need one, with a bit for each lane.
    BitPerLane,
    /// Integer lanes of twice the width.
    Wide,
    /// The same bits, in integer lanes this many times as wide.
    JoinedInts(u32),
    /// The same bits, in float lanes twice as wide.
    JoinedFloats,
    /// The same bits, in integer lanes half as wide.
    HalvedInts,
    /// The same bits, in float lanes half as wide.
    HalvedFloats,
    /// The caller chooses it, among those that suit.
    Chosen(Choice),
}

/// The results that a conversion may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Choice {
    SameBits,
    Wider,
    Narrower,
    AnyInt,
    AnyFloat,
}

impl Role {
    /// Its type, unless there is no such type or the caller chooses it.
    #[inline]
    pub fn of(self, ty: Type) -> Option<Type> {
        if matches!(self, Same) { Some(ty) } else { self.of_other(ty) }
    }

    fn of_other(self, ty: Type) -> Option<Type> {
        let (width, lanes) = (ty.element_bits(), ty.lanes());
        let joined = |lane: Option<Type>, count: u32| {
            ty.with_element(lane.filter(|_| lanes.is_multiple_of(count))?).with_lanes(lanes / count)
        };
        let halved =
            |lane: Option<Type>| ty.with_element(lane.filter(|_| width.is_multiple_of(2))?).with_lanes(lanes * 2);
        match self {
            Same => Some(ty),
            Condition => Some(ty.with_element(Type::I1)),
            Element => Some(ty.element()),
            AsInt => Some(ty.as_int()),
            Index | Word => Some(Type::I32),
            BitPerLane => [Type::I32, Type::I64].into_iter().find(|word| word.bits() >= lanes && !ty.is_scalable()),
            Wide => Type::int(width * 2).map(|lane| ty.with_element(lane)),
            JoinedInts(count) => joined(Type::int(width * count), count),
            JoinedFloats => joined(Type::float(width * 2), 2),
            HalvedInts => halved(Type::int(width / 2)),
            HalvedFloats => halved(Type::float(width / 2)),
            Chosen(_) => None,
        }
    }

    /// Whether an operand or a result in this role may have the type `own`.
    pub(super) fn allows(self, ty: Type, own: Type) -> bool {
        let (is_alike, widening) = (own.is_int() == ty.is_int(), own.element_bits().cmp(&ty.element_bits()));
        match self {
            Index => own.is_int() && !own.is_vector(),
            Chosen(Choice::SameBits) => own.bits() == ty.bits() && own.is_scalable() == ty.is_scalable(),
            Chosen(_) if ty.with_element(own) != own => false,
            Chosen(Choice::Wider) => is_alike && widening.is_gt(),
            Chosen(Choice::Narrower) => is_alike && widening.is_lt(),
            Chosen(Choice::AnyInt) => own.is_int(),
            Chosen(Choice::AnyFloat) => own.is_float(),
            _ => self.of(ty) == Some(own),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Typing {
    pub shape: OpShape,
    pub domain: Domain,
    /// None are listed where their number varies.
    pub operands: &'static [Role],
    pub result: Role,
}

macro_rules! typings {
    ($($name:ident: $shape:ident on $domain:ident ($($operand:expr),*) -> $result:expr;)*) => {$(
        pub(super) const $name: Typing =
            Typing { shape: OpShape::$shape, domain: $domain, operands: &[$($operand),*], result: $result };
    )*};
}

typings! {
    INT_UNARY: IntUnary on Int (Same) -> Same;
    BYTES_UNARY: IntUnary on WholeBytes (Same) -> Same;
    INT_BINARY: IntBinary on Int (Same, Same) -> Same;
    INT_TERNARY: IntTernary on Int (Same, Same, Same) -> Same;
    INT_COMPARE: IntCompare on Int (Same, Same) -> Condition;
    FLOAT_UNARY: FloatUnary on Float (Same) -> Same;
    FLOAT_BINARY: FloatBinary on Float (Same, Same) -> Same;
    FLOAT_TERNARY: FloatTernary on Float (Same, Same, Same) -> Same;
    FLOAT_COMPARE: FloatCompare on Float (Same, Same) -> Condition;
    SELECT: Select on Every (Condition, Same, Same) -> Same;
    FREEZE: Freeze on Every (Same) -> Same;

    SAME_BITS: Conversion on Every (Same) -> Chosen(Choice::SameBits);
    WIDEN_INT: Conversion on Int (Same) -> Chosen(Choice::Wider);
    NARROW_INT: Conversion on Int (Same) -> Chosen(Choice::Narrower);
    WIDEN_FLOAT: Conversion on Float (Same) -> Chosen(Choice::Wider);
    NARROW_FLOAT: Conversion on Float (Same) -> Chosen(Choice::Narrower);
    INT_TO_FLOAT: Conversion on Int (Same) -> Chosen(Choice::AnyFloat);
    FLOAT_TO_INT: Conversion on Float (Same) -> Chosen(Choice::AnyInt);

    SPLAT: Lanes on Vector (Element) -> Same;
    INSERT: Lanes on Vector (Same, Element, Index) -> Same;
    EXTRACT: Lanes on Vector (Same, Index) -> Element;
    SWIZZLE: Lanes on Vector (Same, AsInt) -> Same;
    SHUFFLE: Lanes on Vector (Same, Same) -> Same;
    ANY_COUNT: Lanes on Every () -> Same;
    INT_REDUCTION: Reduction on IntVector (Same) -> Element;
    FLOAT_REDUCTION: Reduction on FloatVector (Same) -> Element;

    BY_SCALAR: Groups on IntVector (Same, Word) -> Same;
    WIDE_PRODUCT: Groups on Int (Same, Same) -> Wide;
    PAIRS: Groups on IntVector (Same) -> JoinedInts(2);
    DOT_2: Groups on IntVector (Same, Same) -> JoinedInts(2);
    DOT_2_ADD: Groups on IntVector (Same, Same, JoinedInts(2)) -> JoinedInts(2);
    DOT_4_ADD: Groups on IntVector (Same, Same, JoinedInts(4)) -> JoinedInts(4);

    NARROW_TWO: Across on IntVector (Same, Same) -> HalvedInts;
    WIDEN_HALF: Across on IntVector (Same) -> JoinedInts(2);
    MULTIPLY_HALVES: Across on IntVector (Same, Same) -> JoinedInts(2);
    HALF_TO_FLOAT: Across on IntVector (Same) -> JoinedFloats;
    WIDEN_FLOAT_HALF: Across on FloatVector (Same) -> JoinedFloats;
    NARROW_FLOAT_PADDED: Across on FloatVector (Same) -> HalvedFloats;
    TO_INT_PADDED: Across on FloatVector (Same) -> HalvedInts;
    EXTRACT_TO_WORD: Across on NarrowVector (Same, Index) -> Word;
    SIGN_BITS: Across on IntVector (Same) -> BitPerLane;
    TEST_LANES: Across on IntVector (Same) -> Word;

    INTRINSIC: Intrinsic on Every () -> Same;
}
