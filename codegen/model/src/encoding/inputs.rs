//! The numbers that the encoder computes from what one instruction is given.

use std::borrow::Cow;
use std::collections::BTreeSet;

use tdgen_runtime::encode::tables::{Input, address_input};
use tdgen_runtime::{ClassId, Type};

use super::tokens::Mention;
use super::views::{Usage, Views};
use crate::lowering::{Instruction, Lowerings, OperandKind, Slot};
use crate::types::Types;

const MOST_LISTED: u64 = 256;

pub(super) struct Inputs<'r> {
    pub slots: Vec<Slot<'r>>,
    /// One for each slot, and then those that are derived.
    pub all: Vec<Input>,
    /// The input of each mention.
    pub of_mentions: Vec<u8>,
    /// Whether one more was wanted than there is room for.
    pub has_overflowed: bool,
}

impl<'r> Inputs<'r> {
    pub(super) fn new(
        (types, lowerings): (&Types, &'r Lowerings),
        instruction: &'r Instruction,
        mentions: &[Mention<'r>],
        views: &mut Views<'r>,
    ) -> Self {
        let (results, operands) = lowerings.slots(instruction);
        let slots = [results, operands].concat();
        let mut input = |position: usize, mention: Option<&Mention<'r>>| {
            let (slot, number) = (&slots[position], position as u8);
            match slot.kind {
                _ if slot.is_in_memory => Input::Memory(number),
                OperandKind::Immediate { lo, hi } => Input::Immediate(number, lo, hi),
                OperandKind::Lanes { .. } => Input::Lanes(number, false),
                OperandKind::Flag(_) => Input::Flag(number),
                OperandKind::Value => {
                    let classes = match slot.class {
                        Some(class) => vec![class],
                        None if instruction.needs.is_any_length && slot.ty.is_scalable() => {
                            classes_at_any_length(types, slot.ty)
                        }
                        None => possible_classes(types, slot.ty),
                    };
                    let (view, before) = mention.map_or((None, ""), |it| (it.view, views.before(it.rest)));
                    Input::Register(number, views.of_usage(Usage { classes, bits: slot.ty.bits(), view, before }))
                }
            }
        };
        let first_mention = |slot: &Slot<'_>| mentions.iter().find(|mention| mention.name == slot.name);
        let all: Vec<_> =
            slots.iter().enumerate().map(|(position, slot)| input(position, first_mention(slot))).collect();
        let position = |mention: &Mention<'_>| slots.iter().position(|slot| slot.name == mention.name);
        // An output that is only clobbered is no slot, so nothing says which register it is.
        let mentioned: Option<Vec<_>> = mentions.iter().map(|it| Some(input(position(it)?, Some(it)))).collect();

        let has_overflowed = all.len() > address_input::FIRST.into();
        let mut inputs = Self { slots, all, of_mentions: Vec::new(), has_overflowed };
        inputs.of_mentions = mentioned.into_iter().flatten().map(|input| inputs.add(input)).collect();
        inputs
    }

    /// The position of an input, which is added if it is new.
    pub(super) fn add(&mut self, input: Input) -> u8 {
        let position = self.all.iter().position(|&known| known == input).unwrap_or(self.all.len());
        if position >= address_input::FIRST.into() {
            self.has_overflowed = true;
            return 0;
        }
        self.all.extend((position == self.all.len()).then_some(input));
        position as u8
    }

    pub(super) fn get(&self, position: u8) -> Input {
        self.all[usize::from(position)]
    }

    /// Every value that an input can have, if it is a register or follows from a small immediate.
    pub(super) fn choices<'v>(&self, position: u8, views: &'v Views<'_>) -> Option<Cow<'v, [i64]>> {
        match *self.all.get(usize::from(position))? {
            Input::Register(_, view) => Some(views.inputs(view).into()),
            Input::Linear(of, factor, offset) => {
                let (lo, hi) = self.range(of).filter(|(lo, hi)| hi.abs_diff(*lo) < MOST_LISTED)?;
                Some((lo..=hi).map(|value| value.wrapping_mul(factor).wrapping_add(offset)).collect())
            }
            _ => None,
        }
    }

    /// The least and the greatest value of an input that comes from an immediate.
    pub(super) fn range(&self, position: u8) -> Option<(i64, i64)> {
        match *self.all.get(usize::from(position))? {
            Input::Immediate(_, lo, hi) => Some((lo, hi)),
            Input::Linear(of, factor, offset) => linear_range(self.range(of)?, factor, offset),
            _ => None,
        }
    }
}

pub(super) fn linear_range((lo, hi): (i64, i64), factor: i64, offset: i64) -> Option<(i64, i64)> {
    let [a, b] = [lo, hi].map(|end| end.checked_mul(factor)?.checked_add(offset));
    Some((a?.min(b?), a?.max(b?)))
}

/// The classes in which a type is legal. For any other type, those of the legal types that it is widened to.
fn possible_classes(types: &Types, ty: Type) -> Vec<ClassId> {
    let from_first = &types.legal[types.legal.partition_point(|legal| legal.ty < ty)..];
    let mut classes: Vec<_> = from_first.iter().take_while(|legal| legal.ty == ty).map(|legal| legal.value).collect();
    if classes.is_empty() {
        let holds = |other: Type| match ty.is_vector() {
            true if ty.is_scalable() => other.is_int() && other.with_element(ty) == ty && other.bits() > ty.bits(),
            true => other.element() == ty.element() && other.lanes() > ty.lanes(),
            false => other.is_int() && !other.is_vector() && other.bits() >= ty.bits(),
        };
        let holders = types.legal.iter().filter(|legal| holds(legal.ty) && legal.ty.is_scalable() == ty.is_scalable());
        let narrowest = holders.clone().map(|legal| legal.ty.bits()).min();
        classes.extend(holders.filter(|legal| Some(legal.ty.bits()) == narrowest).map(|legal| legal.value));
    }
    classes.sort_unstable();
    classes.dedup();
    classes
}

/// The classes of all legal vectors with the element of this one.
fn classes_at_any_length(types: &Types, ty: Type) -> Vec<ClassId> {
    let vectors = types.legal.iter().filter(|legal| legal.ty.is_vector() && legal.ty.element() == ty.element());
    vectors.map(|legal| legal.value).collect::<BTreeSet<_>>().into_iter().collect()
}
