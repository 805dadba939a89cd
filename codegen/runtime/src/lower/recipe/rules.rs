//! Matches a description's rule against a key.

use smallvec::SmallVec;

use super::body::Body;
use super::emitter::{Emitted, Emitter};
use crate::isa::tables::{Lengths, MaskPattern, POISON_LANE, Pattern, RuleRow};
use crate::lower::ir::bits::Bits;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::key::Key;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::{Op, Type};

/// A rule that applies, and what each of its variables stands for.
pub(crate) struct Binding<'a> {
    rule: &'a RuleRow,
    variables: SmallVec<[(u16, Bound); 3]>,
}

enum Bound {
    Operand(usize),
    Constant(Type, Constant),
}

impl Pattern {
    pub(super) fn ty(self) -> Type {
        let (Self::Variable(ty, _) | Self::Immediate(ty, ..) | Self::Constant(ty, _)) = self;
        ty
    }
}

impl RuleRow {
    pub(crate) fn has_types_of(&self, machine: Machine<'_>, key: &Key) -> bool {
        let (patterns, shape) = (self.operands.of(machine.tables.patterns), key.shape());
        if self.lengths == Lengths::AnyVectors
            && !(shape.is_vector() && shape.lanes().is_power_of_two() && machine.legalizer.is_legal(shape))
        {
            return false;
        }
        // A rule is proved only for the indices that its own type can hold.
        let can_count = |ty: Type, count: u32| ty.element_bits() >= count.next_power_of_two().ilog2();
        let fits = |(position, (pattern, &ty)): (usize, (&Pattern, &Type))| match pattern {
            _ if key.op.index_operand() != Some(position) => self.scaled(pattern.ty(), shape) == ty,
            Pattern::Variable(index, _) => can_count(*index, key.ty().lanes()),
            Pattern::Immediate(..) | Pattern::Constant(..) => true,
        };
        self.scaled(self.result, shape) == key.result
            && patterns.len() == key.operands.len()
            && patterns.iter().zip(&key.operands).enumerate().all(fits)
            && !matches!(self.mask, MaskPattern::Any(_, mask)
                if shape.is_scalable() || !can_count(mask, 2 * key.ty().lanes()))
    }
}

/// Whether the features and the caller's assumptions allow a rule.
pub(crate) fn check_available(machine: Machine<'_>, key: &Key, rule: &RuleRow) -> Result<(), Stop> {
    if !rule.when.of(machine.tables.conditions).iter().all(|&condition| machine.holds(condition)) {
        return Err(Stop::NeedsFeatures);
    }
    if key.assumptions.contains(rule.assumes) { Ok(()) } else { Err(Stop::NeedsAssumptions) }
}

impl<'a> Binding<'a> {
    /// Binds an available rule that has the key's types.
    pub(crate) fn new(e: &Emitter<'_, 'a>, key: &Key, rule: &'a RuleRow) -> Emitted<Self> {
        let binding = if key.op == Op::Shuffle { bind_shuffle(e, key, rule) } else { bind_operands(e, key, rule) };
        binding.ok_or(Stop::Mismatch)
    }

    /// Binds a shuffle's rule to the operands at these positions, and to its mask or immediate if it takes one.
    pub(crate) fn of_shuffle(
        machine: Machine<'_>,
        rule: &'a RuleRow,
        sources: [usize; 2],
        choice: Option<Constant>,
    ) -> Self {
        let patterns = rule.operands.of(machine.tables.patterns);
        let operands = patterns.iter().zip(sources).filter_map(|(pattern, source)| match *pattern {
            Pattern::Variable(_, variable) => Some((variable, Bound::Operand(source))),
            _ => None,
        });
        let choice = match rule.mask {
            MaskPattern::Any(variable, ty) | MaskPattern::ByImmediate { variable, ty, .. } => {
                choice.map(|constant| (variable, Bound::Constant(ty, constant)))
            }
            MaskPattern::None | MaskPattern::Fixed(_) => None,
        };
        Self { rule, variables: operands.chain(choice).collect() }
    }
}

fn bind_operands<'a>(e: &Emitter<'_, '_>, key: &Key, rule: &'a RuleRow) -> Option<Binding<'a>> {
    let (tables, mut variables) = (e.machine.tables, SmallVec::new());
    for (position, pattern) in rule.operands.of(tables.patterns).iter().enumerate() {
        let ty = key.operands[position];
        // A constant condition is held in another type than the pattern's, and needs no rule.
        let constant = || key.constant(position).filter(|_| (key.op, position) != (Op::Select, 0));
        match *pattern {
            Pattern::Variable(_, variable) => variables.push((variable, Bound::Operand(position))),
            Pattern::Immediate(_, variable, range) => {
                let range = range.of(tables.numbers);
                e.is_immediate(constant()?, ty, range[0], range[1]).then_some(())?;
                variables.push((variable, Bound::Operand(position)));
            }
            Pattern::Constant(_, numbers) => {
                e.equals(constant()?, ty, &Bits::from_numbers(ty, numbers.of(tables.numbers))).then_some(())?;
            }
        }
    }
    Some(Binding { rule, variables })
}

fn bind_shuffle<'a>(e: &Emitter<'_, '_>, key: &Key, rule: &'a RuleRow) -> Option<Binding<'a>> {
    let (tables, lanes) = (e.machine.tables, key.ty().lanes() as u16);
    let sides = |mask: &[u16]| match_mask(e, key, rule.operands.of(tables.patterns), mask);
    let (sources, choice) = match rule.mask {
        MaskPattern::None => return None,
        MaskPattern::Fixed(mask) => (sides(mask.of(tables.lanes))?, None),
        MaskPattern::Any(_, ty) => {
            let ty = rule.scaled(ty, key.shape());
            let lane =
                |at: u32| Some(key.mask[at as usize]).filter(|&lane| lane != POISON_LANE).unwrap_or(at as u16 % lanes);
            (sides(&key.mask)?, Some(Bits::from_lanes(ty, |at| lane(at).into())))
        }
        MaskPattern::ByImmediate { masks, ty, first, .. } => {
            let mut choices = (i64::from(first)..).zip(masks.of(tables.lanes).chunks(key.mask.len()));
            let (number, sources) = choices.find_map(|(number, mask)| Some((number, sides(mask)?)))?;
            (sources, Some(Bits::from_numbers(ty, &[number])))
        }
    };
    Some(Binding::of_shuffle(e.machine, rule, sources, choice.map(Constant::from)))
}

/// Which of the key's operands each of the rule's must be, for the rule's mask to give every defined lane.
fn match_mask(e: &Emitter<'_, '_>, key: &Key, patterns: &[Pattern], mask: &[u16]) -> Option<[usize; 2]> {
    let (ty, lanes) = (key.ty(), key.ty().lanes() as u16);
    let mut sources = [None; 2];
    for (&wanted, &given) in key.mask.iter().zip(mask).filter(|(wanted, _)| **wanted != POISON_LANE) {
        let (side, source) = (usize::from(given / lanes), usize::from(wanted / lanes));
        let fits = match *patterns.get(side)? {
            Pattern::Variable(..) => {
                given % lanes == wanted % lanes && {
                    let side = if patterns[0] == patterns[1] { 0 } else { side };
                    *sources[side].get_or_insert(source) == source
                }
            }
            Pattern::Constant(_, numbers) => {
                let (width, numbers) = (ty.element_bits(), numbers.of(e.machine.tables.numbers));
                let wanted = key.constant(source)?.slice(u32::from(wanted % lanes) * width, width);
                let given = numbers[usize::from(given % lanes) % numbers.len()];
                e.equals(&wanted, ty.element(), &Bits::from_numbers(ty.element(), &[given]))
            }
            Pattern::Immediate(..) => false,
        };
        fits.then_some(())?;
    }
    let either = sources[0].or(sources[1]).unwrap_or(0);
    Some(sources.map(|source| source.unwrap_or(either)))
}

impl Binding<'_> {
    /// The steps of the rule's body.
    pub(crate) fn apply(&self, e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
        let variable = |variable: u16, ty: Type| {
            match &self.variables.iter().find(|(bound, _)| *bound == variable).expect("a body uses bound variables").1 {
                // Only a lane's index may have another width than the rule's.
                Bound::Operand(position) => e.resize(Op::ZExt, &args[*position], ty),
                Bound::Constant(own, constant) => e.constant_value(self.rule.scaled(*own, key.shape()), constant),
            }
        };
        e.reliance().conditions.extend(self.rule.when.of(e.machine.tables.conditions).iter().copied());
        let result = Body::run(e, self.rule, key.shape(), key.assumptions, &variable)?.into_result();
        match self.rule.extension {
            // The body gives integer lanes, which the rule says are a condition.
            Some(extension) => Ok(result.extended_by(Some(extension))),
            None => Ok(result),
        }
    }
}
