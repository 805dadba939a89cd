//! Matches a description's rule against a key, and runs its body.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::emitter::{Emitted, Emitter};
use crate::isa::tables::{MaskPattern, POISON_LANE, Pattern, RuleNode, RuleRow, RuleStep, SlotKindRow, SlotRow};
use crate::lower::ir::bits::Bits;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::key::Key;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::{NodeId, Step, Use};
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::parts::Layout;
use crate::{InstId, Op, Register, Type};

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

    pub(crate) fn has_types_of(&self, machine: Machine<'_>, key: &Key) -> bool {
        let patterns = self.operands.of(machine.tables.patterns);
        let fits = |(position, (pattern, &ty)): (usize, (&Pattern, &Type))| {
            self.scaled(pattern.ty(), key) == ty || key.op.index_operand() == Some(position)
        };
        self.scaled(self.result, key) == key.result
            && patterns.len() == key.operands.len()
            && patterns.iter().zip(&key.operands).enumerate().all(fits)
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

/// What a step of a body has given.
struct Computed {
    /// Its value, then an instruction's further results.
    values: SmallVec<[Value; 1]>,
    /// The instruction that it is, or whose flag it is.
    instruction: Option<NodeId>,
}

impl Binding<'_> {
    pub(crate) fn apply(&self, e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
        let (tables, rule) = (e.machine.tables, self.rule);
        e.reliance().conditions.extend(rule.when.of(tables.conditions).iter().copied());
        let mut steps: Vec<Computed> = Vec::with_capacity(rule.body.of(tables.nodes).len());
        for (&RuleNode(step, links), &ty) in rule.body.of(tables.nodes).iter().zip(rule.types.of(tables.types)) {
            let ty = rule.scaled(ty, key);
            let sources: SmallVec<[&Computed; 4]> =
                links.of(tables.links).iter().map(|&link| &steps[usize::from(link)]).collect();
            let values = || sources.iter().map(|source| &source.values[0]).collect::<SmallVec<[_; 4]>>();
            let value = |value| Computed { values: smallvec![value], instruction: None };
            let computed = match step {
                RuleStep::Variable(variable) => value(self.variable(e, variable, ty, args)?),
                RuleStep::Constant(numbers) => {
                    value(e.literal(ty, Bits::from_numbers(ty, numbers.of(tables.numbers)))?)
                }
                RuleStep::Operation(op, inherited) => value(match values()[..] {
                    [source] if op == Op::Bitcast && is_borrowed(e, source) => retype(source, ty),
                    ref values => e.apply(op, values, ty, key.assumptions.intersection(inherited))?,
                }),
                RuleStep::Shuffle(mask) => value(e.shuffle(values()[0], values()[1], mask.of(tables.lanes))?),
                RuleStep::Instruction(inst) => instruction(e, inst, &sources)?,
                RuleStep::Result(position) => value(sources[0].values[usize::from(position)].clone()),
                RuleStep::Flag => Computed { values: SmallVec::new(), instruction: sources[0].instruction },
                RuleStep::Call(function) => value(call(e, function, &values(), ty)?),
            };
            drop(sources);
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
            Bound::Constant(ty, constant) => e.constant_value(*ty, constant),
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
    let constant = |source: &Computed| e.constant_of(&e.plain(&source.values[0])?).ok_or(Stop::Mismatch);
    let operand = |(slot, source): (&SlotRow<'_>, &&Computed)| match slot.kind {
        SlotKindRow::Flag(flag) => Ok(Use::Flag(source.instruction.expect("a flag comes from an instruction"), flag)),
        SlotKindRow::Immediate(lo, hi) => e.immediate(&constant(source)?, slot.ty, lo, hi),
        SlotKindRow::Lanes(lo, hi) => e.immediate_lanes(&constant(source)?, slot.ty, lo, hi),
        _ => Ok(Use::Register(e.lay_out(&e.plain(&source.values[0])?, slot_layout(e, slot)?).parts[0])),
    };
    let operands = row.operands.of(tables.slots).iter().zip(sources).map(operand).collect::<Emitted<_>>()?;
    let layouts: SmallVec<[_; 2]> =
        row.results.of(tables.slots).iter().map(|slot| slot_layout(e, slot)).collect::<Emitted<_>>()?;
    let further = layouts.iter().skip(1).map(|layout| layout.register).collect();
    let mut graph = e.graph();
    let node = graph.add(layouts.first().map(|layout| layout.register), Step::Instruction { inst, operands, further });
    let result = |(position, layout): (u32, Layout)| {
        Value::new(layout, smallvec![graph.result_of(node, position, layout.register)])
    };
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
