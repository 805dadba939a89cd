//! Implicit conversions between types.

use super::{Eval, Evaluator};
use crate::store::{Kind, Ty, Type, Val, View};

impl Evaluator<'_> {
    /// `value` as type `to`, if that can be had now.
    pub(super) fn convert(&mut self, value: Val, to: Ty) -> Eval<Option<Val>> {
        let from = self.store.type_of(value);
        if from == to || value == Val::UNSET {
            return Ok(Some(value));
        }
        Ok(match (self.store.view(value), self.store.types.get(to)) {
            (View::Bit(_) | View::Node(Kind::Bits), Type::Int) => {
                self.store.as_int(value).map(|int| self.store.int(int))
            }
            (View::Int(int @ (0 | 1)), Type::Bit) => Some(Val::bit(int == 1)),
            (View::Int(int), &Type::Bits(width)) if fits(int, width) => {
                let start = self.stack.len();
                self.stack.extend((0..width).map(|index| Val::bit(index < i64::BITS && int >> index & 1 == 1)));
                Some(self.node_from_stack(Kind::Bits, to, start)?)
            }
            (View::Node(Kind::Bits), Type::Bit) => {
                self.store.operands(value).try_into().ok().map(|[bit]: [Val; 1]| bit)
            }
            (_, Type::Bits(1)) if from == Ty::BIT => Some(self.node(Kind::Bits, to, &[value])?),
            (View::Node(Kind::List), &Type::List(element)) => self.convert_list(value, to, element)?,
            _ => self.store.is_a(from, to).then_some(value),
        })
    }

    fn convert_list(&mut self, list: Val, to: Ty, element: Ty) -> Eval<Option<Val>> {
        let (start, len) = (self.stack.len(), self.store.operands(list).len());
        self.spend(len)?;
        self.descend()?;
        for index in 0..len {
            let Some(converted) = self.convert(self.store.operand(list, index), element)? else { break };
            self.stack.push(converted);
        }
        self.budget.depth -= 1;
        let complete = self.stack.len() - start == len;
        if complete && self.stack[start..] != *self.store.operands(list) {
            return self.node_from_stack(Kind::List, to, start).map(Some);
        }
        self.stack.truncate(start);
        Ok(complete.then_some(list))
    }

    /// `value` as type `to`, now or once it is known. `None` if it can never be.
    #[inline]
    pub(super) fn cast(&mut self, value: Val, to: Ty) -> Eval<Option<Val>> {
        let from = self.store.type_of(value);
        if self.store.is_a(from, to) {
            return Ok(Some(value));
        }
        match self.convert(value, to)? {
            None if self.store.converts(from, to) => self.node(Kind::Cast, to, &[value]).map(Some),
            converted => Ok(converted),
        }
    }

    /// `value` as a field of type `to` holds it: a `bits` field always has its bits apart, so each can be set.
    #[inline]
    pub(super) fn stored(&mut self, value: Val, to: Ty) -> Eval<Option<Val>> {
        let Some(value) = self.cast(value, to)? else { return Ok(None) };
        match self.store.types.width(to) {
            Some(width) if !self.store.is(value, Kind::Bits) => {
                let start = self.stack.len();
                for index in 0..width {
                    let bit = self.bit_of(value, index)?;
                    self.stack.push(bit);
                }
                self.node_from_stack(Kind::Bits, to, start).map(Some)
            }
            _ => Ok(Some(value)),
        }
    }

    #[inline]
    pub(super) fn bit_of(&mut self, value: Val, index: usize) -> Eval<Val> {
        Ok(match self.store.view(value) {
            View::Unset | View::Bit(_) => value,
            View::Int(int) => Val::bit(int >> index.min(63) & 1 == 1),
            View::Node(Kind::Bits) => self.store.operands(value).get(index).copied().unwrap_or(Val::FALSE),
            _ if self.store.type_of(value) == Ty::BIT => value,
            _ => self.node(Kind::BitOf, Ty::BIT, &[value, Val::index(index)])?,
        })
    }

    /// Whether `value` is free of `?`, at its top and within lists and bits.
    pub(super) fn is_complete(&self, value: Val) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            match self.store.view(value) {
                View::Unset => return false,
                View::Node(Kind::Bits | Kind::List) if seen.insert(value) => pending.extend(self.store.operands(value)),
                _ => {}
            }
        }
        true
    }
}

/// Whether `int` fits in `width` bits, as a signed or an unsigned number.
fn fits(int: i64, width: u32) -> bool {
    width >= i64::BITS || int >> width == 0 || width > 0 && int >> (width - 1) == -1
}
