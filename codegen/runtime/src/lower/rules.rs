//! Matches a description's rule against a key, and runs its body.

use alloc::vec;
use alloc::vec::Vec;

use super::Machine;
use super::bits::Bits;
use super::emitter::{Emitted, Emitter};
use super::gather::Value;
use super::graph::{NodeId, Step, Use};
use super::key::Key;
use super::search::{Stop, insert_sorted};
use crate::isa::tables::{MaskPattern, POISON_LANE, Pattern, RuleNode, RuleRow, RuleStep, SlotKindRow, SlotRow};
use crate::parts::Layout;
use crate::{InstId, Op, Register, Type};

/// A rule that applies, and what each of its variables stands for.
pub(super) struct Binding<'a> {
    rule: &'a RuleRow,
    variables: Vec<(u16, Bound)>,
}

enum Bound {
    Operand(usize),
    Constant(Type, Bits),
}

impl Pattern {
    fn ty(self) -> Type {
        let (Self::Variable(ty, _) | Self::Immediate(ty, ..) | Self::Constant(ty, _)) = self;
        ty
    }
}

impl RuleRow {
    /// One of its types, at the key's lane count.
    fn scaled(&self, ty: Type, key: &Key) -> Type {
        if self.any_lanes { key.result.with_element(ty) } else { ty }
    }

    pub(super) fn has_types_of(&self, machine: Machine<'_>, key: &Key) -> bool {
        let patterns = self.operands.of(machine.tables.patterns);
        let fits = |(position, (pattern, &ty)): (usize, (&Pattern, &Type))| {
            self.scaled(pattern.ty(), key) == ty || Key::index_operand(key.op) == Some(position)
        };
        self.scaled(self.result, key) == key.result
            && patterns.len() == key.operands.len()
            && patterns.iter().zip(&key.operands).enumerate().all(fits)
    }
}

/// Binds a rule that has the key's types.
pub(super) fn bind<'a>(machine: Machine<'a>, key: &Key, rule: &'a RuleRow) -> Result<Binding<'a>, Stop> {
    if !rule.when.of(machine.tables.conditions).iter().all(|&condition| machine.holds(condition)) {
        return Err(Stop::NeedsFeatures);
    }
    if !key.assumptions.contains(rule.assumes) {
        return Err(Stop::NeedsAssumptions);
    }
    let variables =
        if key.op == Op::Shuffle { bind_shuffle(machine, key, rule) } else { bind_operands(machine, key, rule) };
    Ok(Binding { rule, variables: variables.ok_or(Stop::Mismatch)? })
}

fn bind_operands(machine: Machine<'_>, key: &Key, rule: &RuleRow) -> Option<Vec<(u16, Bound)>> {
    let mut variables = Vec::new();
    for (position, pattern) in rule.operands.of(machine.tables.patterns).iter().enumerate() {
        let ty = key.operands[position];
        // A constant condition is held in another type than the pattern's, and needs no rule.
        let constant = || key.constant(position).filter(|_| (key.op, position) != (Op::Select, 0));
        match *pattern {
            Pattern::Variable(_, variable) => variables.push((variable, Bound::Operand(position))),
            Pattern::Immediate(_, variable, range) => {
                let range = range.of(machine.tables.numbers);
                constant()?.immediate(ty, range[0], range[1])?;
                variables.push((variable, Bound::Operand(position)));
            }
            Pattern::Constant(_, numbers) => {
                constant().filter(|&bits| *bits == Bits::from_numbers(ty, numbers.of(machine.tables.numbers)))?;
            }
        }
    }
    Some(variables)
}

fn bind_shuffle(machine: Machine<'_>, key: &Key, rule: &RuleRow) -> Option<Vec<(u16, Bound)>> {
    let (tables, lanes) = (machine.tables, key.ty().lanes() as u16);
    let patterns = rule.operands.of(tables.patterns);
    let sides = |mask: &[u16]| match_mask(machine, key, patterns, mask);
    let (sources, extra) = match rule.mask {
        MaskPattern::None => return None,
        MaskPattern::Fixed(mask) => (sides(mask.of(tables.lanes))?, None),
        MaskPattern::Any(variable, ty) => {
            let lane =
                |at: u32| Some(key.mask[at as usize]).filter(|&lane| lane != POISON_LANE).unwrap_or(at as u16 % lanes);
            (sides(&key.mask)?, Some((variable, Bound::Constant(ty, Bits::from_lanes(ty, |at| lane(at).into())))))
        }
        MaskPattern::ByImmediate { masks, variable, ty, first } => {
            let mut choices = (i64::from(first)..).zip(masks.of(tables.lanes).chunks(key.mask.len()));
            let (number, sources) = choices.find_map(|(number, mask)| Some((number, sides(mask)?)))?;
            (sources, Some((variable, Bound::Constant(ty, Bits::from_numbers(ty, &[number])))))
        }
    };
    let operands = patterns.iter().zip(sources).filter_map(|(pattern, source)| match *pattern {
        Pattern::Variable(_, variable) => Some((variable, Bound::Operand(source))),
        _ => None,
    });
    Some(operands.chain(extra).collect())
}

/// Which of the key's operands each of the rule's must be, for the rule's mask to give every defined lane.
fn match_mask(machine: Machine<'_>, key: &Key, patterns: &[Pattern], mask: &[u16]) -> Option<[usize; 2]> {
    let (ty, lanes) = (key.ty(), key.ty().lanes() as u16);
    let mut sources = [None; 2];
    for (&wanted, &given) in key.mask.iter().zip(mask).filter(|(wanted, _)| **wanted != POISON_LANE) {
        let (side, source) = (usize::from(given / lanes), usize::from(wanted / lanes));
        let fits = match *patterns.get(side)? {
            Pattern::Variable(..) => {
                let side = if patterns[0] == patterns[1] { 0 } else { side };
                given % lanes == wanted % lanes && *sources[side].get_or_insert(source) == source
            }
            Pattern::Constant(_, numbers) => {
                let wanted = key.constant(source)?.lane(ty, u32::from(wanted % lanes))?;
                Bits::from_numbers(ty, numbers.of(machine.tables.numbers)).lane(ty, u32::from(given % lanes))? == wanted
            }
            Pattern::Immediate(..) => false,
        };
        fits.then_some(())?;
    }
    let either = sources[0].or(sources[1]).unwrap_or(0);
    Some(sources.map(|source| source.unwrap_or(either)))
}

/// What a step of a body has given.
struct Computed {
    /// Its value, then an instruction's further results.
    values: Vec<Value>,
    /// The instruction that it is, or whose flag it is.
    instruction: Option<NodeId>,
}

impl Binding<'_> {
    pub(super) fn apply(&self, e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
        let (tables, rule) = (e.machine.tables, self.rule);
        for &condition in rule.when.of(tables.conditions) {
            insert_sorted(&mut e.reliance().conditions, condition);
        }
        let mut steps: Vec<Computed> = Vec::new();
        for &RuleNode(ty, step, links) in rule.body.of(tables.nodes) {
            let ty = rule.scaled(ty, key);
            let sources: Vec<&Computed> =
                links.of(tables.links).iter().map(|&link| &steps[usize::from(link)]).collect();
            let values = || sources.iter().map(|source| &source.values[0]).collect::<Vec<_>>();
            let value = |value| Computed { values: vec![value], instruction: None };
            let computed = match step {
                RuleStep::Variable(variable) => value(self.variable(e, variable, ty, args)?),
                RuleStep::Constant(numbers) => {
                    value(e.constant_bits(ty, &Bits::from_numbers(ty, numbers.of(tables.numbers)))?)
                }
                RuleStep::Operation(op, inherited) => value(match values()[..] {
                    [source] if op == Op::Bitcast && is_borrowed(e, source) => retype(source, ty),
                    ref values => e.apply(op, values, ty, key.assumptions.intersection(inherited))?,
                }),
                RuleStep::Shuffle(mask) => value(e.shuffle(values()[0], values()[1], mask.of(tables.lanes))?),
                RuleStep::Instruction(inst) => instruction(e, inst, &sources)?,
                RuleStep::Result(position) => value(sources[0].values[usize::from(position)].clone()),
                RuleStep::Flag => Computed { values: Vec::new(), instruction: sources[0].instruction },
                RuleStep::Call(function) => value(call(e, function, &values(), ty)?),
            };
            steps.push(computed);
        }
        let result = steps.pop().expect("a body has a step").values.swap_remove(0);
        match rule.extension {
            // The body gives integer lanes, which the rule says are a condition.
            Some(extension) => Ok(result.extended_by(Some(extension))),
            None => Ok(result),
        }
    }

    fn variable(&self, e: &Emitter<'_, '_>, variable: u16, ty: Type, args: &[Value]) -> Emitted {
        match &self.variables.iter().find(|(bound, _)| *bound == variable).expect("a body uses bound variables").1 {
            // Only a lane's index may have another width than the rule's.
            Bound::Operand(position) => e.resize(Op::ZExt, &args[*position], ty),
            Bound::Constant(ty, bits) => e.constant_bits(*ty, bits),
        }
    }
}

/// Whether the value sits in one register that is not its type's own, where the next instruction may well want it.
fn is_borrowed(e: &Emitter<'_, '_>, value: &Value) -> bool {
    value.extension.is_none() && value.layout.register.ty == value.ty() && e.layout(value.ty()) != Ok(value.layout)
}

fn retype(value: &Value, ty: Type) -> Value {
    Value::new(Layout::in_register(ty, Register { ty, class: value.layout.register.class }), value.parts.clone())
}

/// The one register in which an instruction takes or gives a value.
fn slot_layout(e: &Emitter<'_, '_>, slot: &SlotRow<'_>) -> Emitted<Layout> {
    let own = e.layout(slot.ty).ok().filter(|layout| layout.count() == 1 && layout.is_packed());
    let class = match slot.kind {
        SlotKindRow::Named(class) | SlotKindRow::Own(class) => class,
        SlotKindRow::WhereLegal if !e.machine.legalizer.is_legal(slot.ty) => return Err(Stop::NoRegister),
        _ => return own.ok_or(Stop::NoRegister),
    };
    if let Some(own) = own.filter(|own| own.register.class == class) {
        return Ok(own);
    }
    if matches!(slot.kind, SlotKindRow::Own(_)) {
        // The type is not legal here, so its class exists only if it holds another that is.
        let legalizer = e.machine.legalizer;
        let mut holders =
            legalizer.legal_types().filter(|&ty| ty.bits() >= slot.ty.bits() && legalizer.class_of(ty) == Some(class));
        let holder = holders.clone().find(|ty| !ty.is_vector()).or_else(|| holders.next());
        e.reliance().types |= legalizer.grounds(holder.ok_or(Stop::NoRegister)?);
    }
    Ok(Layout::in_register(slot.ty, Register { ty: slot.ty, class }))
}

fn instruction(e: &Emitter<'_, '_>, inst: InstId, sources: &[&Computed]) -> Emitted<Computed> {
    let tables = e.machine.tables;
    let row = &tables.instructions[usize::from(inst.0)];
    let operand = |(slot, source): (&SlotRow<'_>, &&Computed)| match slot.kind {
        SlotKindRow::Flag(flag) => Ok(Use::Flag(source.instruction.expect("a flag comes from an instruction"), flag)),
        SlotKindRow::Immediate(lo, hi) => {
            let bits = e.bits_of(&e.plain(&source.values[0])?).ok_or(Stop::Mismatch)?;
            bits.immediate(slot.ty, lo, hi).map(Use::Immediate).ok_or(Stop::Mismatch)
        }
        SlotKindRow::Lanes(lo, hi) => {
            let bits = e.bits_of(&e.plain(&source.values[0])?).ok_or(Stop::Mismatch)?;
            let fits = (0..slot.ty.lanes()).all(|lane| bits.lane_within(slot.ty, lane, lo, hi).is_some());
            fits.then(|| Use::Lanes(bits.get(0, slot.ty.bits()).to_le_bytes())).ok_or(Stop::Mismatch)
        }
        _ => Ok(Use::Register(e.lay_out(&e.plain(&source.values[0])?, slot_layout(e, slot)?).parts[0])),
    };
    let operands = row.operands.of(tables.slots).iter().zip(sources).map(operand).collect::<Emitted<_>>()?;
    let layouts: Vec<_> =
        row.results.of(tables.slots).iter().map(|slot| slot_layout(e, slot)).collect::<Emitted<_>>()?;
    let further = layouts.iter().skip(1).map(|layout| layout.register).collect();
    let mut graph = e.graph();
    let node = graph.add(layouts.first().map(|layout| layout.register), Step::Instruction { inst, operands, further });
    let result =
        |(position, layout): (u32, Layout)| Value::new(layout, vec![graph.result_of(node, position, layout.register)]);
    Ok(Computed { values: (0..).zip(layouts).map(result).collect(), instruction: Some(node) })
}

fn call(e: &Emitter<'_, '_>, call: u16, args: &[&Value], result: Type) -> Emitted {
    let args: Vec<Value> = args.iter().map(|arg| e.in_own_registers(&e.plain(arg)?)).collect::<Emitted<_>>()?;
    let shape = args.iter().map(|arg| (arg.ty(), arg.parts.len() as u32)).collect();
    let parts = args.into_iter().flat_map(|arg| arg.parts).collect();
    let layout = e.layout(result)?;
    let further = vec![layout.register; layout.count() as usize - 1];
    let mut graph = e.graph();
    let node = graph.add(Some(layout.register), Step::Call { call, shape, parts, result, further });
    Ok(Value::new(
        layout,
        (0..layout.count()).map(|position| graph.result_of(node, position, layout.register)).collect(),
    ))
}
