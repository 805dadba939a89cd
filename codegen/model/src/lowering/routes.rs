//! Reads what each transfer does with bits, from its semantics.

use tdgen_dsl::{Diagnostic, Records};
use tdgen_runtime::isa::tables::Run;
use tdgen_runtime::isa::transfers::{ClassRow, Holder, LaneRole, LaneTransfer, Route, RouteKind, Supply};
use tdgen_runtime::{ClassId, InstId, Op, Type};

use super::wiring::{self, Bit};
use super::{Instruction, InstructionId, Lowerings, NodeKind, OperandKind, Slot, Transfer, Transfers};
use crate::pool::Pool;
use crate::registers::Registers;
use crate::types::Types;

/// The most values of an immediate that picks a lane or a shift. Each is a route.
const MOST_SELECTORS: u64 = 256;
/// Each bit of a value is followed on its own.
const MOST_BITS: u32 = 1 << 13;

pub(super) fn read_transfers(
    records: &Records,
    (types, registers, lowerings): (&Types, &Registers, &Lowerings),
    errors: &mut Vec<Diagnostic>,
) -> Transfers {
    if lowerings.instructions.iter().all(|instruction| instruction.transfer.is_none()) {
        return Transfers::default();
    }
    let mut reader =
        RouteReader { types, lowerings, classes: classes(records, types, registers), pieces: Pool::default() };
    let mut routes = Vec::new();
    let has_routes = |it: &Instruction| {
        matches!(it.transfer, Some(Transfer::Move | Transfer::Load | Transfer::Store)) && !it.needs.is_any_length
    };
    for (id, instruction) in lowerings.instructions.iter().enumerate().filter(|(_, it)| has_routes(it)) {
        match reader.routes(id, instruction) {
            Ok(own) => routes.extend(own),
            Err(reason) => {
                errors.push(instruction.origin.error(format!("`{}` is no transfer: {reason}", instruction.name)))
            }
        }
    }
    let of_any_length = lowerings.instructions.iter().enumerate().filter(|(_, it)| it.needs.is_any_length);
    let lanes = of_any_length.filter_map(|(id, instruction)| lane_transfer(records, id, instruction)).collect();
    let is_big_endian = records.derived_from("tdgen.BigEndian").any(|record| record.is_a("Target"));
    Transfers { routes, pieces: reader.pieces.items, classes: reader.classes, lanes, is_big_endian }
}

/// What an instruction of any length can do for moves and constants, if anything.
fn lane_transfer(records: &Records, id: InstructionId, instruction: &Instruction) -> Option<LaneTransfer> {
    let (record, result) = (records.def(&instruction.name)?, &instruction.semantics.nodes[instruction.result?]);
    let is_on_operands =
        result.args.iter().all(|&arg| matches!(instruction.semantics.nodes[arg].kind, NodeKind::Operand(_)));
    let last = instruction.operands.last()?;
    let reach = if let OperandKind::Immediate { hi, .. } = last.kind { Some(hi.try_into().ok()?) } else { None };
    let role = match (instruction.transfer, &result.kind, last.kind) {
        _ if record.is_a("tdgen.SlideDown") => LaneRole::SlideDown(reach),
        _ if record.is_a("tdgen.SlideUp") => LaneRole::SlideUp(reach),
        _ if instruction.operands.len() > 1 => return None,
        (Some(Transfer::Load), NodeKind::Operand(_), _) => LaneRole::Load,
        (Some(Transfer::Store), NodeKind::Operand(_), _) => LaneRole::Store,
        (_, NodeKind::Operand(_), OperandKind::Immediate { lo, hi }) => LaneRole::Number(lo, hi),
        (_, NodeKind::Operation(Op::Splat), OperandKind::Value) if is_on_operands => LaneRole::Splat,
        _ => return None,
    };
    let (inst, when, lane_bits) = (InstId(id as u16), instruction.when, result.ty.element_bits());
    (result.ty.is_int() && result.ty.is_scalable()).then_some(LaneTransfer { inst, when, lane_bits, role })
}

fn classes(records: &Records, types: &Types, registers: &Registers) -> Vec<ClassRow> {
    let by_width = records.derived_from("tdgen.ByWidth").filter(|record| record.is_a("RegisterClass"));
    let by_width: Vec<_> = by_width.map(|record| types.class_of(record)).collect();
    let all = (0..types.classes.len()).map(|id| ClassId(id as u16));
    let row = |class: ClassId| {
        let wider = all.clone().filter(|&outer| registers.is_subclass(class, outer));
        let home = wider.max_by_key(|&outer| registers.of_class(outer).len()).unwrap_or(class);
        ClassRow { home, is_by_width: by_width.contains(&home) }
    };
    all.clone().map(row).collect()
}

struct RouteReader<'a> {
    types: &'a Types,
    lowerings: &'a Lowerings,
    classes: Vec<ClassRow>,
    pieces: Pool<tdgen_runtime::isa::transfers::Piece>,
}

impl RouteReader<'_> {
    fn routes(&mut self, id: InstructionId, instruction: &Instruction) -> Result<Vec<Route>, String> {
        if instruction.semantics.nodes.iter().any(|node| node.ty.bits() > MOST_BITS) {
            return Err(format!("it passes the limit of {MOST_BITS} bits"));
        }
        let (results, operands) = self.lowerings.slots(instruction);
        let holders = |slots: &[Slot<'_>]| -> Result<Vec<_>, String> {
            let registers = slots.iter().filter(|slot| slot.kind == OperandKind::Value && !slot.is_in_memory);
            registers.map(|slot| self.holder(slot)).collect()
        };
        let (written, read) = (holders(&results)?, holders(&operands)?);
        let others: Vec<_> =
            operands.iter().filter(|slot| slot.kind != OperandKind::Value || slot.is_in_memory).collect();
        if read.len() > 2 || others.len() > 1 || others.iter().any(|slot| matches!(slot.kind, OperandKind::Flag(_))) {
            return Err("it may read two registers and an immediate, and no more".to_owned());
        }
        if others.iter().any(|slot| slot.is_in_memory && !slot.ty.bits().is_multiple_of(8)) {
            return Err("memory holds whole bytes".to_owned());
        }
        let route = |kind, result, sources: &[Holder], pieces| {
            let (sources, Instruction { when, cost, .. }) = ([0, 1].map(|at| sources.get(at).copied()), instruction);
            Route { inst: InstId(id as u16), when: *when, cost: *cost, kind, result, sources, pieces }
        };
        let is_store = instruction.transfer == Some(Transfer::Store);
        let (written, read) = if is_store { (read, Vec::new()) } else { (written, read) };
        let (&result, node) = written.first().zip(instruction.result).ok_or("it has no result")?;

        let mut traced = |kind, data: &[Bit]| {
            let mut sources = 0..;
            let bits = |slot: &Slot<'_>| match slot.kind {
                OperandKind::Value if !slot.is_in_memory => {
                    taken(Supply::Source(sources.next().unwrap_or(0)), slot.ty.bits())
                }
                _ => data.to_vec(),
            };
            let pieces = wiring::pieces(&instruction.semantics, node, &operands.iter().map(bits).collect::<Vec<_>>())?;
            (!pieces.is_empty()).then(|| route(kind, result, &read, self.pieces.add(pieces)))
        };
        let routes = match others.first().map(|slot| (slot.kind, slot.ty)) {
            None => traced(RouteKind::Moves(None), &[]).map(|route| vec![route]),
            Some((OperandKind::Immediate { lo, hi }, ty)) => {
                let as_data = range_bits(lo, hi).and_then(|(width, is_signed)| match adds_immediate(instruction) {
                    true => is_signed.then(|| route(RouteKind::Adds(width), result, &read, Run::default())),
                    false => traced(RouteKind::Immediate(width, is_signed), &immediate(ty, width, is_signed)),
                });
                let selected = |value| traced(RouteKind::Moves(Some(value)), &wiring::known(ty, &[value]));
                let as_selector = || (hi.abs_diff(lo) < MOST_SELECTORS).then(|| (lo..=hi).map(selected).collect())?;
                as_data.map(|route| vec![route]).or_else(as_selector)
            }
            Some((OperandKind::Lanes { lo, hi }, ty)) => {
                let is_any_lane = range_bits(lo, hi).is_some_and(|(width, _)| width == ty.element_bits());
                let route = traced(RouteKind::Immediate(ty.bits(), false), &taken(Supply::Data, ty.bits()));
                route.filter(|_| is_any_lane).map(|route| vec![route])
            }
            Some((_, ty)) if is_store => traced(RouteKind::Stores(ty.bits()), &[]).map(|route| vec![route]),
            Some((_, ty)) => {
                traced(RouteKind::Loads(ty.bits()), &taken(Supply::Data, ty.bits())).map(|route| vec![route])
            }
        };
        routes.ok_or_else(|| {
            "its semantics must only move, set, clear or invert bits, or add a signed immediate".to_owned()
        })
    }

    fn holder(&self, slot: &Slot<'_>) -> Result<Holder, String> {
        let class = slot.class.or_else(|| self.types.own_class(slot.ty));
        let class = class.ok_or_else(|| format!("`Regs` must give the class of `${}`", slot.name))?;
        let home = self.classes[usize::from(class.0)].home;
        if home != class {
            let (class, home) = (&self.types.class(class).name, &self.types.class(home).name);
            return Err(format!(
                "`${}` must take any register of `{home}`, and not only those of `{class}`",
                slot.name
            ));
        }
        Ok(Holder(class, slot.ty))
    }
}

fn taken(supply: Supply, width: u32) -> Vec<Bit> {
    (0..width).map(|at| Bit::Taken(supply, at, false)).collect()
}

/// The width of a range that has every value of that width, and whether it is signed.
fn range_bits(lo: i64, hi: i64) -> Option<(u32, bool)> {
    let count = u128::from(hi.abs_diff(lo)) + 1;
    (count > 1 && count.is_power_of_two() && (lo == 0 || lo == !hi)).then(|| (count.ilog2(), lo < 0))
}

/// An immediate of `width` bits, extended to each lane of its type.
fn immediate(ty: Type, width: u32, is_signed: bool) -> Vec<Bit> {
    let bit = |at: u32| {
        if at < width || is_signed { Bit::Taken(Supply::Data, at.min(width - 1), false) } else { Bit::Known(false) }
    };
    (0..ty.element_bits()).map(bit).collect::<Vec<_>>().repeat(ty.lanes() as usize)
}

fn adds_immediate(instruction: &Instruction) -> bool {
    let nodes = &instruction.semantics.nodes;
    instruction.result.map(|id| &nodes[id]).is_some_and(|sum| {
        let are_operands = sum.args.iter().all(|&arg| matches!(nodes[arg].kind, NodeKind::Operand(_)));
        let is_one_of_each = instruction.operands.len() == 2 && sum.args.first() != sum.args.last();
        sum.kind == NodeKind::Operation(Op::Add) && !sum.ty.is_vector() && are_operands && is_one_of_each
    })
}
