//! Which strategies suit a key.

use alloc::vec::Vec;

use super::kinds::{Product, Quotient, Strategy};
use super::shuffle::needs_permute_and_blend;
use crate::lower::ir::key::Key;
use crate::lower::ir::machine::Machine;
use crate::op::facts::Widening;
use crate::parts::Layout;
use crate::{Action, Assumptions, Op, OpShape, Type};

/// Narrower divisions are left to instructions and library calls, so that the lack of one is still a gap.
const NARROWEST_LONG_DIVISION: u32 = 128;
const INT_STOPS: [Type; 5] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::I128];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It follows the action on a type that is not legal.
    TypeAction,
    /// It leads to simpler keys, where nothing better exists.
    Fallback,
    /// It leads to keys of the same standing, which may lead back.
    Alternative,
    /// It uses simpler operations than the key's own, and so wins a tie with any rule.
    Simpler,
}

pub(crate) struct Offer {
    pub strategy: Strategy,
    pub role: Role,
    /// No plan from it costs less.
    pub least: u32,
}

/// The strategies for a key. On a tie the earlier wins.
pub(crate) fn offers(machine: Machine<'_>, key: &Key) -> Vec<Offer> {
    let mut offers = Offers { machine, key, found: Vec::new() };
    match key.op.shape() {
        OpShape::Lanes if key.op == Op::Shuffle => offers.shuffle(),
        OpShape::Lanes => offers.lanes(),
        OpShape::Reduction => offers.reduction(),
        OpShape::Conversion => offers.conversion(),
        OpShape::Intrinsic if machine.intrinsic(key.op).is_some_and(|row| row.any_lanes) => {
            offers.reshape(&[key.result])
        }
        OpShape::Intrinsic | OpShape::Freeze => {}
        OpShape::IntUnary | OpShape::IntBinary | OpShape::IntTernary | OpShape::IntCompare => offers.integer(),
        OpShape::Select if key.ty().is_int() => offers.integer(),
        OpShape::Select
        | OpShape::FloatUnary
        | OpShape::FloatBinary
        | OpShape::FloatTernary
        | OpShape::FloatCompare => offers.float(),
        OpShape::Groups => offers.groups(),
        OpShape::Across => offers.across(),
    }
    if machine.definition(key.op).is_some() {
        offers.add(Role::Fallback, u32::from(key.constants.is_empty()), Strategy::Definition);
    }
    if key.in_lanes {
        offers.add(Role::Fallback, 1, Strategy::NativeForm);
    }
    if key.is_scalable() {
        offers.found.retain(|offer| suits_scalable(key, offer));
    }
    offers.found
}

/// Whether a strategy can do without knowing how many lanes there are.
fn suits_scalable(key: &Key, offer: &Offer) -> bool {
    use Strategy::*;
    match offer.strategy {
        _ if key.op == Op::Shuffle => false,
        Moves => matches!(key.op, Op::Trunc | Op::Concat),
        Split | Widen(_) | ReduceHalves | ByParts => offer.role == Role::TypeAction,
        LoadConstants | Definition | NativeForm | Recast(_) | Promote(_) | Multiply(_) | Divide(_) | Remainder
        | Soften | InWiderFloat(_) | Through(_) | ExtendInPlace | RoundToOdd | BySigned | ByIntegers => true,
        Unroll | Expand | LongDivision | Interleave | BySelects | ByShuffle | BySplat | BySwizzle | PermuteAndBlend
        | SwizzleHalves | MaskToInteger | IntegerToMask | WeighLanes | TestHalves | ReduceAsInteger => false,
    }
}

/// Whether doing it as if no operand were constant can be of use. Moves take constants as they come.
pub(crate) fn may_load_constants(key: &Key) -> bool {
    key.op.shape() != OpShape::Lanes || matches!(key.op, Op::Shuffle | Op::Swizzle)
}

struct Offers<'a> {
    machine: Machine<'a>,
    key: &'a Key,
    found: Vec<Offer>,
}

impl Offers<'_> {
    fn add(&mut self, role: Role, least: u32, strategy: Strategy) {
        if !self.found.iter().any(|offer| offer.strategy == strategy) {
            self.found.push(Offer { strategy, role, least });
        }
    }

    fn step(&self, ty: Type) -> (Action, Type) {
        // A type with no step has no layout either, and is reported when a candidate asks for that.
        self.machine.legalizer.step(ty).unwrap_or((Action::Legal, ty))
    }

    fn layout(&self, ty: Type) -> Option<Layout> {
        Layout::new(self.machine.legalizer, ty).ok()
    }

    fn is_legal(&self, ty: Option<Type>) -> bool {
        ty.is_some_and(|ty| self.machine.legalizer.is_legal(ty))
    }

    /// Whether a legal type has lanes of this element, and is a vector if the key's types are.
    fn has_lanes_of(&self, element: Type) -> bool {
        let legalizer = self.machine.legalizer;
        if self.key.ty().is_vector() {
            let one_lane = self.key.ty().with_element(element).with_lanes(1);
            self.has_vector_instructions(0)
                && legalizer.legal_types().any(|ty| ty.is_vector() && ty.with_lanes(1) == one_lane)
        } else {
            legalizer.is_legal(element)
        }
    }

    /// Whether an instruction gives a vector at least this wide. If none does, other vector types are no better.
    fn has_vector_instructions(&self, bits: u32) -> bool {
        self.machine.widest_vector_result() >= bits.max(1)
    }

    /// Whether a type is legal in registers whose instructions take any length. No other length is then any better.
    fn has_any_length(&self, ty: Type) -> bool {
        self.machine.legalizer.class_of(ty).is_some_and(|class| self.machine.slides_in(class))
    }

    /// Changes the lane count of a lane-wise operation on values of these types.
    fn reshape(&mut self, types: &[Type]) {
        if !self.key.result.is_vector() {
            return;
        }
        let lanes = self.key.result.lanes();
        let mut is_split = false;
        for &ty in types {
            match self.step(ty) {
                (Action::WidenVector, next) => self.add(Role::TypeAction, 0, Strategy::Widen(next.lanes())),
                (Action::SplitVector, _) => is_split = true,
                (Action::ScalarizeVector, _) => self.add(Role::TypeAction, 0, Strategy::Unroll),
                (Action::Legal, _) if self.has_any_length(ty) => {}
                (Action::Legal, _) => {
                    if self.is_legal(ty.vector(lanes * 2)) && self.has_vector_instructions(ty.bits() * 2) {
                        self.add(Role::Alternative, 1, Strategy::Widen(lanes * 2));
                    }
                    if lanes.is_multiple_of(2) && self.is_legal(ty.vector(lanes / 2)) && self.has_vector_instructions(0)
                    {
                        self.add(Role::Alternative, 2, Strategy::Split);
                    }
                }
                _ => is_split |= self.layout(ty).is_some_and(|layout| layout.register.ty.lanes() < lanes),
            }
        }
        if is_split && lanes.is_power_of_two() {
            self.found.retain(|offer| offer.strategy != Strategy::Split);
            self.add(Role::TypeAction, 0, Strategy::Split);
        } else {
            // With a constant, the operation on some lanes may be an identity.
            self.add(Role::Fallback, if self.key.constants.is_empty() { lanes } else { 2 }, Strategy::Unroll);
        }
    }

    fn integer(&mut self) {
        let (ty, op) = (self.key.ty(), self.key.op);
        let (divides, widens) = (op.traps(), op.row().widening != Widening::Never);
        let expands = !divides && (op.integer().is_some() || op == Op::Select);
        match self.step(ty) {
            (Action::PromoteInteger, next) if widens => {
                self.add(Role::TypeAction, 0, Strategy::Promote(next.element()))
            }
            (Action::ExpandInteger, _) if expands => self.add(Role::TypeAction, 0, Strategy::Expand),
            (Action::Legal, _) => {
                for wide in INT_STOPS.into_iter().filter(|wide| wide.bits() > ty.element_bits()) {
                    let doubles = wide.bits() == ty.element_bits() * 2 || ty.element_bits() < 8;
                    if widens && self.has_lanes_of(wide) && (doubles || !ty.is_vector()) {
                        self.add(Role::Alternative, if ty.is_vector() { 3 } else { 1 }, Strategy::Promote(wide));
                    }
                }
                if !ty.is_vector()
                    && expands
                    && ty.bits() > 64
                    && ty.bits().is_power_of_two()
                    && self.is_legal(Type::int(ty.bits() / 2))
                {
                    self.add(Role::Fallback, 2, Strategy::Expand);
                }
                if ty.is_vector() && matches!(op, Op::And | Op::Or | Op::Xor | Op::AndNot | Op::BitSelect) {
                    self.recasts(Type::is_int);
                }
            }
            _ => {}
        }
        if divides && !ty.is_vector() && ty.bits() >= NARROWEST_LONG_DIVISION {
            self.add(Role::Fallback, ty.bits(), Strategy::LongDivision);
        }
        if self.key.constant(1).is_some() && ty.element_bits() > 1 && !self.is_reshaped(ty) {
            self.by_constant();
        }
        self.reshape(&[ty]);
    }

    fn is_reshaped(&self, ty: Type) -> bool {
        matches!(self.step(ty).0, Action::SplitVector | Action::WidenVector | Action::ScalarizeVector)
    }

    fn by_constant(&mut self) {
        let quotients =
            |forms: &[(u32, Quotient)]| forms.iter().map(|&(least, form)| (least, Strategy::Divide(form))).collect();
        let found: Vec<(u32, Strategy)> = match self.key.op {
            // A rule may have made this product of a shift.
            Op::Mul if self.key.nesting == 0 => {
                [(0, Product::Power), (1, Product::NegatedPower), (2, Product::Sum), (2, Product::Difference)]
                    .map(|(least, form)| (least, Strategy::Multiply(form)))
                    .into()
            }
            Op::UDiv => {
                quotients(&[(0, Quotient::Power), (1, Quotient::Short), (2, Quotient::Even), (3, Quotient::General)])
            }
            Op::SDiv => quotients(&[(1, Quotient::Power), (3, Quotient::Short), (4, Quotient::General)]),
            Op::URem => [(0, Strategy::Divide(Quotient::Power)), (1, Strategy::Remainder)].into(),
            Op::SRem => [(1, Strategy::Remainder)].into(),
            _ => return,
        };
        found.into_iter().for_each(|(least, strategy)| self.add(Role::Simpler, least, strategy));
    }

    fn groups(&mut self) {
        let (ty, result) = (self.key.ty(), self.key.result);
        if self.key.op.is_lanewise(&self.key.operands, result) {
            return self.reshape(&[ty]);
        }
        let can_split = result.lanes() > 1 && ty.lanes().is_power_of_two();
        match self.step(ty) {
            (Action::SplitVector, _) if can_split => self.add(Role::TypeAction, 0, Strategy::Split),
            (Action::Legal, _) if self.has_any_length(ty) => {}
            (Action::Legal, _)
                if can_split && self.is_legal(ty.vector(ty.lanes() / 2)) && self.has_vector_instructions(0) =>
            {
                self.add(Role::Alternative, 2, Strategy::Split);
            }
            (Action::WidenVector, next) if (next.lanes() * result.lanes()).is_multiple_of(ty.lanes()) => {
                self.add(Role::TypeAction, 0, Strategy::Widen(next.lanes() * result.lanes() / ty.lanes()));
            }
            _ => {}
        }
    }

    fn across(&mut self) {
        let (ty, op) = (self.key.ty(), self.key.op);
        if !matches!(op, Op::BitMask | Op::AnyTrue | Op::AllTrue) || !self.has_vector_instructions(0) {
            return;
        }
        if op == Op::BitMask && self.is_legal(Some(ty)) && ty.lanes() <= ty.element_bits() {
            self.add(Role::Fallback, 3, Strategy::WeighLanes);
        }
        if ty.lanes() > 2 && ty.lanes().is_power_of_two() {
            self.add(Role::Fallback, 2, Strategy::TestHalves);
        }
    }

    /// Whether this is a mask that registers hold in the lanes of ordinary vectors.
    fn is_mask_in_lanes(&self, ty: Type) -> bool {
        let in_lanes = |layout: Layout| layout.register.ty.is_vector() && layout.register.ty.element_bits() >= 8;
        ty.element() == Type::I1
            && (2..=64).contains(&ty.lanes())
            && ty.lanes().is_power_of_two()
            && self.has_vector_instructions(0)
            && self.layout(ty).is_some_and(in_lanes)
    }

    /// Each other legal vector type of the same registers.
    fn recasts(&mut self, suits: impl Fn(Type) -> bool) {
        let (ty, legalizer) = (self.key.ty(), self.machine.legalizer);
        if !self.has_vector_instructions(ty.bits()) {
            return;
        }
        for other in legalizer.legal_types().filter(|&other| other != ty && other.bits() == ty.bits() && suits(other)) {
            let is_alike = other.is_vector() && other.is_scalable() == ty.is_scalable();
            if is_alike && legalizer.class_of(other) == legalizer.class_of(ty) {
                self.add(Role::Alternative, 1, Strategy::Recast(other));
            }
        }
    }

    fn float(&mut self) {
        let (ty, op) = (self.key.ty(), self.key.op);
        let role = if self.is_legal(Some(ty)) { Role::Fallback } else { Role::TypeAction };
        // A conversion may change a NaN, where a minimum has to give one of its operands.
        let may_change_nan =
            self.key.assumptions.intersection(Assumptions::ANY_NAN | Assumptions::NO_NANS) != Assumptions::NONE;
        match op {
            Op::Select => self.add(role, 1, Strategy::Soften),
            // These keep the bits of a NaN.
            Op::FNeg | Op::FAbs | Op::FCopySign | Op::FPMin | Op::FPMax => {}
            _ if ty.element_bits() != 16 || (op.is_float_extremum() && !may_change_nan) => {}
            Op::Fma => self.add(role, 3, Strategy::InWiderFloat(Type::F64)),
            _ => self.add(role, 2, Strategy::InWiderFloat(Type::F32)),
        }
        self.reshape(&[ty]);
    }

    fn conversion(&mut self) {
        let (from, to, op) = (self.key.ty(), self.key.result, self.key.op);
        let (narrow, wide) = (from.element_bits().min(to.element_bits()), from.element_bits().max(to.element_bits()));
        match op {
            Op::Bitcast => {
                if self.is_mask_in_lanes(from) && to.is_int() && !to.is_vector() {
                    self.add(Role::Fallback, 1, Strategy::MaskToInteger);
                } else if self.is_mask_in_lanes(to) && from.is_int() && !from.is_vector() {
                    self.add(Role::Fallback, 2, Strategy::IntegerToMask);
                }
                return self.add(Role::Fallback, 0, Strategy::Moves);
            }
            Op::SExt | Op::ZExt | Op::Trunc => {
                self.add(Role::Fallback, 0, if op == Op::Trunc { Strategy::Moves } else { Strategy::ExtendInPlace });
                let in_vectors = |ty| self.layout(ty).is_some_and(|layout| layout.register.ty.is_vector());
                if in_vectors(from) && in_vectors(to) && !self.has_any_length(from) {
                    self.add(Role::Alternative, 1, Strategy::Interleave);
                }
                for middle in INT_STOPS.into_iter().filter(|middle| narrow < middle.bits() && middle.bits() < wide) {
                    if self.has_lanes_of(middle) {
                        self.add(Role::Alternative, 1, Strategy::Through(middle));
                    }
                }
            }
            Op::FpExt => {
                for middle in
                    [Type::F32, Type::F64].into_iter().filter(|middle| narrow < middle.bits() && middle.bits() < wide)
                {
                    self.add(Role::Fallback, 2, Strategy::Through(middle));
                }
            }
            Op::FpTrunc if narrow == 16 && wide > 32 => self.add(Role::Fallback, 8, Strategy::RoundToOdd),
            Op::FpTrunc => {}
            Op::SiToFp | Op::UiToFp => self.between_int_and_float(from, to),
            Op::FpToSi | Op::FpToUi => self.between_int_and_float(to, from),
            Op::TruncSSat | Op::TruncUSat | Op::TruncSSatU => {
                if let Some(middle) =
                    Type::int(wide / 2).filter(|&middle| middle.bits() > narrow && self.has_lanes_of(middle))
                {
                    self.add(Role::Fallback, 2, Strategy::Through(middle));
                }
            }
            Op::FpToSiSat | Op::FpToUiSat => {
                if from.element_bits() == 16 {
                    self.add(Role::Fallback, 2, Strategy::Through(Type::F32));
                } else if let Some(middle) =
                    Type::int(from.element_bits()).filter(|middle| middle.bits() > to.element_bits())
                {
                    self.add(
                        Role::Fallback,
                        2,
                        Strategy::Through(if to.is_vector() || to.bits() >= 32 { middle } else { Type::I32 }),
                    );
                }
            }
            // Any other conversion has only its definition.
            _ => debug_assert!(op.derived_position().is_some()),
        }
        self.reshape(&[from, to]);
    }

    fn between_int_and_float(&mut self, int: Type, float: Type) {
        let (op, bits) = (self.key.op, int.element_bits());
        // A vector is better unrolled before it is converted to lanes that no register has.
        let suits =
            |middle: Type| if int.is_vector() { self.has_lanes_of(middle) } else { middle.bits() <= 64 || bits > 64 };
        let (ints, floats) = (
            INT_STOPS.map(|wider| suits(wider).then_some(wider)),
            [Type::F32, Type::F64].map(|wider| suits(wider).then_some(wider)),
        );
        for wider in ints.into_iter().flatten().filter(|wider| wider.bits() > bits) {
            self.add(Role::Alternative, 1, Strategy::Through(wider));
        }
        for wider in floats.into_iter().flatten().filter(|wider| wider.bits() > float.element_bits()) {
            // Two roundings are one if the first is exact, or if all that it changes overflows an f16 anyway.
            let is_exact = wider.fraction_bits().is_some_and(|fraction| bits <= fraction + 1);
            if matches!(op, Op::FpToSi | Op::FpToUi) || is_exact || float.element() == Type::F16 {
                self.add(Role::Alternative, 2, Strategy::Through(wider));
            }
        }
        if int.is_vector() && !(self.is_legal(Some(int)) && self.is_legal(Some(float))) {
            return;
        }
        if op == Op::FpToUi && (2..=64).contains(&bits) && float.element_bits() >= 32 {
            self.add(Role::Alternative, 5, Strategy::BySigned);
        }
        self.add(Role::Fallback, 12, Strategy::ByIntegers);
    }

    fn lanes(&mut self) {
        let (key, result) = (self.key, self.key.result);
        let varying_index = match key.op {
            Op::Swizzle => key.constant(1).is_none(),
            op => op.index_operand().is_some_and(|index| key.constant(index).is_none()),
        };
        if varying_index {
            self.add(Role::Fallback, key.ty().lanes().min(2), Strategy::BySelects);
        } else {
            self.add(Role::Fallback, 0, Strategy::Moves);
        }
        let is_halved =
            key.op == Op::Swizzle && self.step(result).0 == Action::SplitVector && self.has_vector_instructions(0);
        if is_halved && result.lanes().is_power_of_two() && result.element_bits() >= result.lanes().ilog2() {
            self.add(Role::TypeAction, 1, Strategy::SwizzleHalves);
        }
        if key.op == Op::Splat && self.is_legal(Some(result)) {
            self.add(Role::Alternative, 1, Strategy::ByShuffle);
        } else if key.op == Op::Splat && self.layout(result).is_some_and(|layout| layout.register.ty.is_vector()) {
            self.add(Role::TypeAction, 1, Strategy::ByParts);
        }
    }

    fn shuffle(&mut self) {
        let (ty, result) = (self.key.ty(), self.key.result);
        if ty == result && self.is_legal(Some(ty)) {
            self.recasts(|other| other.element_bits() >= 8);
            self.add(Role::Alternative, 1, Strategy::BySplat);
            self.add(Role::Alternative, 1, Strategy::BySwizzle);
            self.add(Role::Alternative, 1, Strategy::BySelects);
            if needs_permute_and_blend(self.key) {
                self.add(Role::Alternative, 2, Strategy::PermuteAndBlend);
            }
        } else if let (Some(from), Some(to)) = (self.layout(ty), self.layout(result))
            && from.register.ty.is_vector()
            && to.register.ty.is_vector()
            && from.stride == to.stride
        {
            self.add(Role::TypeAction, 0, Strategy::ByParts);
        }
        // Last, so that an instruction which is found another way wins a tie with the builder's moves.
        self.add(Role::Fallback, 0, Strategy::Moves);
    }

    fn reduction(&mut self) {
        let (ty, lanes) = (self.key.ty(), self.key.ty().lanes());
        let (action, next) = self.step(ty);
        if self.key.op == Op::ReduceFAdd {
            return self.add(Role::Fallback, lanes - 1, Strategy::Unroll);
        }
        let is_in_mask = self.layout(ty).is_some_and(|layout| layout.register.ty.element() == Type::I1 && lanes > 1);
        if matches!(self.key.op, Op::ReduceOr | Op::ReduceAnd) && (is_in_mask || self.is_mask_in_lanes(ty)) {
            self.add(Role::Fallback, 2, Strategy::ReduceAsInteger);
        }
        match action {
            Action::WidenVector => self.add(Role::TypeAction, 1, Strategy::Widen(next.lanes())),
            Action::PromoteInteger if ty.is_int() => self.add(Role::TypeAction, 0, Strategy::Promote(next.element())),
            _ => {}
        }
        if lanes.is_multiple_of(2) {
            self.add(
                if action == Action::SplitVector { Role::TypeAction } else { Role::Fallback },
                1,
                Strategy::ReduceHalves,
            );
        }
        self.add(Role::Fallback, lanes - 1, Strategy::Unroll);
    }
}
