//! Operations on constants alone.

use super::bytes::{copy_bits, write_bits};
use super::nodes::{Graph, Id, zeros};
use crate::select::terms::{is_computed, on_lane};
use crate::{Op, Type};

impl Graph<'_> {
    /// The constant that an operation on constants gives. A division that traps is left alone.
    pub(super) fn fold(&mut self, op: Op, args: &[Id], ty: Type) -> Option<Id> {
        let (mut bytes, width, operand) = (zeros(ty), ty.element_bits(), self.ty(*args.first()?));
        let of = |position: usize| self.bytes(args[position]);
        let index = || Some(self.splat(*args.last()?).filter(|&index| index < operand.lanes().into())? as u32);
        match op {
            Op::Bitcast | Op::Freeze => bytes.copy_from_slice(of(0)?),
            Op::Splat => {
                let lane = of(0)?;
                (0..ty.lanes()).for_each(|at| copy_bits(&mut bytes, at * width, lane, 0, width));
            }
            Op::BuildVector | Op::Concat => {
                let mut at = 0;
                for (position, &arg) in args.iter().enumerate() {
                    copy_bits(&mut bytes, at, of(position)?, 0, self.ty(arg).bits());
                    at += self.ty(arg).bits();
                }
            }
            Op::ExtractLane => copy_bits(&mut bytes, 0, of(0)?, index()? * width, width),
            Op::InsertLane => {
                let (at, after) = (index()? * width, (index()? + 1) * width);
                copy_bits(&mut bytes, 0, of(0)?, 0, at);
                copy_bits(&mut bytes, at, of(1)?, 0, width);
                copy_bits(&mut bytes, after, of(0)?, after, ty.bits() - after);
            }
            Op::ZExt if width > 64 => {
                let (narrow, from) = (operand.element_bits(), of(0)?);
                (0..ty.lanes()).for_each(|at| copy_bits(&mut bytes, at * width, from, at * narrow, narrow));
            }
            _ if is_computed(op, operand, ty) => {
                let mut has_poison = false;
                for at in 0..ty.lanes() {
                    let mut lanes = [0; 3];
                    for (lane, &arg) in lanes.iter_mut().zip(args) {
                        *lane = self.lane(arg, at)?;
                    }
                    let lane = on_lane(op, &lanes[..args.len()], operand, ty);
                    has_poison |= lane.is_none();
                    write_bits(&mut bytes, at * width, width, lane.unwrap_or(0));
                }
                if has_poison && op.traps() {
                    return None;
                }
                self.has_refined |= has_poison;
            }
            _ => return self.fold_floats(op, args, ty),
        }
        Some(self.constant(ty, &bytes))
    }

    /// The constant that a shuffle of constants gives.
    pub(super) fn fold_shuffle(&mut self, [a, b]: [Id; 2], mask: &[Option<u32>], ty: Type) -> Option<Id> {
        let (sources, lanes, width) = ([self.bytes(a)?, self.bytes(b)?], self.ty(a).lanes(), ty.element_bits());
        // Copies of another lane keep a splat a splat.
        let (mut bytes, any) = (zeros(ty), mask.iter().find_map(|&lane| lane).unwrap_or(0));
        for (at, lane) in (0..).zip(mask.iter().map(|lane| lane.unwrap_or(any))) {
            copy_bits(&mut bytes, at * width, sources[(lane / lanes) as usize], lane % lanes * width, width);
        }
        self.has_refined |= mask.contains(&None);
        Some(self.constant(ty, &bytes))
    }
}
