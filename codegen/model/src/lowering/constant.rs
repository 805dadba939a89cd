//! The constants that a dag writes out.

use tdgen_runtime::Type;

use super::fault::{Arg, Checked, fault};
use super::floats::{looks_like_an_integer, parse_float};
use super::scope::Scope;
use super::{NodeId, NodeKind, Operand, OperandKind};

impl<'r> Scope<'_, 'r> {
    pub(super) fn float_constant(&mut self, ty: Type, texts: &[&str]) -> Checked<NodeId> {
        self.bit_pattern(ty, &texts.iter().map(|text| parse_float(ty, text)).collect::<Checked<Vec<_>>>()?)
    }

    pub(super) fn constant(&mut self, ty: Type, numbers: &[i64]) -> Checked<NodeId> {
        self.reader.doubts.borrow_mut().extend(numbers.iter().find_map(|&number| looks_like_an_integer(ty, number)));
        self.bit_pattern(ty, numbers)
    }

    fn bit_pattern(&mut self, ty: Type, numbers: &[i64]) -> Checked<NodeId> {
        if numbers.len() != 1 && numbers.len() != ty.lanes() as usize {
            let each = if ty.lanes() > 1 { format!(" or {}", ty.lanes()) } else { String::new() };
            fault!("a constant of {ty} has one number{each}, not {}", numbers.len());
        }
        if ty.is_scalable() && numbers.iter().any(|&number| number != numbers[0]) {
            fault!("a constant of the scalable type {ty} has one number for all lanes");
        }
        let unused = 64 - ty.element_bits().min(64);
        let extended = |number: i64| number << unused >> unused;
        let fits = |number: i64| extended(number) == number || (number as u64).leading_zeros() >= unused;
        if let Some(number) = numbers.iter().find(|&&number| !fits(number)) {
            fault!("{number} does not fit in {}", ty.element());
        }
        let lanes = numbers.iter().cycle().take(ty.lanes() as usize).map(|&number| extended(number)).collect();
        self.add(ty, NodeKind::Constant(lanes), Vec::new())
    }

    /// What `(TYPE ...)` stands for: a constant, or a value with its type given.
    pub(super) fn pin(&mut self, ty: Type, args: &[Arg<'r>]) -> Checked<NodeId> {
        let numbers = args.iter().map(|&(value, name)| value.as_int().filter(|_| name.is_none()));
        let texts = args.iter().map(|&(value, name)| value.as_str().filter(|_| name.is_none()));
        match (numbers.collect::<Option<Vec<_>>>(), args) {
            (Some(numbers), [_, ..]) => self.constant(ty, &numbers),
            (_, [_, ..]) if let Some(texts) = texts.collect::<Option<Vec<_>>>() => self.float_constant(ty, &texts),
            (_, &[arg]) => self.typed(arg, ty, &|| format!("the value in `({ty} ...)`")),
            _ if args.iter().any(|(value, _)| value.as_str().is_some()) => {
                fault!("the lanes of a constant are all floats in quotes, or all bit patterns")
            }
            _ => fault!("`({ty} ...)` takes one value, or a number for each lane"),
        }
    }

    /// Refuses a written constant that its operand can never take.
    pub(super) fn check_range(&self, id: NodeId, operand: &Operand, place: &dyn Fn() -> String) -> Checked<()> {
        let (OperandKind::Immediate { lo, hi } | OperandKind::Lanes { lo, hi }) = operand.kind else { return Ok(()) };
        let NodeKind::Constant(lanes) = &self.expr.nodes[id].kind else { return Ok(()) };
        let unsigned = u64::MAX >> (64 - operand.ty.element_bits().min(64));
        let read = |lane: i64| if lo < 0 { lane } else { (lane as u64 & unsigned) as i64 };
        if let Some(lane) = lanes.iter().map(|&lane| read(lane)).find(|lane| !(lo..=hi).contains(lane)) {
            fault!("{} must be from {lo} to {hi}, not {lane}", place());
        }
        if matches!(operand.kind, OperandKind::Immediate { .. }) && lanes.iter().any(|&lane| lane != lanes[0]) {
            fault!("{} must be the same in every lane", place());
        }
        Ok(())
    }
}
