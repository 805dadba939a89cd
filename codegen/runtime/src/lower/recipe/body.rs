//! Runs the body of a rule that has matched.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::emitter::{Emitted, Emitter};
use super::poison;
use crate::isa::states::vectors_as_number;
use crate::isa::tables::{POISON_LANE, RuleNode, RuleRow, RuleStep, Run, SlotKindRow, SlotRow, subject};
use crate::lower::ir::bits::Bits;
use crate::lower::ir::step::{NodeId, Step, Use, Uses};
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::parts::Layout;
use crate::{Assumptions, InstId, Op, Register, Type};

/// Gives the value of a rule's variable, in this type.
pub(super) type Variables<'v> = &'v dyn Fn(u16, Type) -> Emitted;

/// The steps of a body that have run.
pub(super) struct Body<'a> {
    nodes: &'a [RuleNode],
    steps: Vec<Computed>,
}

/// What a step of a body has given.
struct Computed {
    /// Its value, then an instruction's further results.
    values: SmallVec<[Value; 1]>,
    /// The instruction that it is, or whose flag it is.
    instruction: Option<NodeId>,
}

impl<'a> Body<'a> {
    /// Runs a rule on vectors with the lane count of `shape`, for a caller who has granted these assumptions.
    pub(super) fn run(
        e: &Emitter<'_, 'a>,
        rule: &RuleRow,
        shape: Type,
        granted: Assumptions,
        variables: Variables<'_>,
    ) -> Emitted<Self> {
        let (tables, nodes) = (e.machine.tables, rule.body.of(e.machine.tables.nodes));
        let mut body = Self { nodes, steps: Vec::with_capacity(nodes.len()) };
        for (&RuleNode(step, links), &ty) in nodes.iter().zip(rule.types.of(tables.types)) {
            let (ty, links) = (rule.scaled(ty, shape), links.of(tables.links));
            let sources: SmallVec<[&Computed; 4]> = links.iter().map(|&link| &body.steps[usize::from(link)]).collect();
            let values = || sources.iter().map(|source| &source.values[0]).collect::<SmallVec<[_; 4]>>();
            let value = |value| Computed { values: smallvec![value], instruction: None };
            let computed = match step {
                RuleStep::Variable(variable) => value(variables(variable, ty)?),
                RuleStep::Constant(numbers) => {
                    value(e.literal(ty, Bits::from_numbers(ty, numbers.of(tables.numbers)))?)
                }
                RuleStep::LaneCount(_) if ty.is_scalable() => return Err(Stop::Mismatch),
                RuleStep::LaneCount(count) => {
                    value(e.literal(ty, Bits::from_lanes(ty, |lane| count.in_lane(ty, lane).into()))?)
                }
                RuleStep::Operation(op, inherited) => value(match values()[..] {
                    [source] if op == Op::Bitcast && is_borrowed(e, source) => retype(source, ty),
                    ref values => {
                        e.check_immediates_of(op, values)?;
                        e.apply(op, values, ty, granted.intersection(inherited))?
                    }
                }),
                RuleStep::Shuffle(mask) => value(e.shuffle(values()[0], values()[1], mask.of(tables.lanes))?),
                RuleStep::Instruction(inst) => instruction(e, inst, &sources, shape)?,
                RuleStep::Result(position) => value(sources[0].values[usize::from(position)].clone()),
                RuleStep::Flag => Computed { values: SmallVec::new(), instruction: sources[0].instruction },
                RuleStep::Call(function) => value(call(e, function, &values(), ty)?),
            };
            drop(sources);
            let slots = match step {
                RuleStep::Instruction(inst) => tables.instructions[usize::from(inst.0)].operands.of(tables.slots),
                RuleStep::Operation(op, _) => e.machine.intrinsic_operands(op),
                _ => &[],
            };
            for (slot, &link) in slots.iter().zip(links) {
                if let SlotKindRow::Immediate(..) | SlotKindRow::Lanes(..) = slot.kind {
                    body.refuse_poison(e, link.into())?;
                }
            }
            body.steps.push(computed);
        }
        Ok(body)
    }

    pub(super) fn into_result(mut self) -> Value {
        self.steps.pop().expect("a body has a step").values.swap_remove(0)
    }

    /// It is a mismatch if the constant that this step gave may have been folded from poison.
    fn refuse_poison(&self, e: &Emitter<'_, 'a>, last: usize) -> Emitted<()> {
        let tables = e.machine.tables;
        let mut matters: SmallVec<[bool; 64]> = smallvec![false; last + 1];
        matters[last] = true;
        for (position, &RuleNode(step, links)) in self.nodes[..=last].iter().enumerate().rev() {
            if !matters[position] {
                continue;
            }
            let links = links.of(tables.links);
            let args: SmallVec<[&Value; 4]> =
                links.iter().flat_map(|&link| self.steps[usize::from(link)].values.first()).collect();
            let carriers = match step {
                RuleStep::Variable(_) | RuleStep::Constant(_) | RuleStep::LaneCount(_) => continue,
                RuleStep::Operation(op @ Op::Intrinsic(_), _) => {
                    let inner = Self::of_semantics(e, op, &args, self.steps[position].values[0].operand_type())?;
                    inner.refuse_poison(e, inner.steps.len() - 1)?;
                    (0..args.len()).collect()
                }
                RuleStep::Operation(op, _) => poison::carriers(e, op, &args)?,
                RuleStep::Shuffle(mask) if !mask.of(tables.lanes).contains(&POISON_LANE) => smallvec![0, 1],
                _ => return Err(Stop::Mismatch),
            };
            carriers.into_iter().for_each(|arg| matters[usize::from(links[arg])] = true);
        }
        Ok(())
    }

    /// Runs an intrinsic's semantics, whatever rule has lowered it.
    fn of_semantics(e: &Emitter<'_, 'a>, op: Op, args: &[&Value], result: Type) -> Emitted<Self> {
        let types: SmallVec<[Type; 4]> = args.iter().map(|arg| arg.operand_type()).collect();
        let mut rules = e.machine.tables.rules_for(op, subject(op, &types, result));
        let (_, rule) = rules.find(|(_, rule)| rule.priority == RuleRow::SEMANTICS_PRIORITY).ok_or(Stop::Mismatch)?;
        Self::run(e, rule, result, Assumptions::NONE, &|variable, _| Ok(args[usize::from(variable)].clone()))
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
    let own = e.layout(slot.ty).ok().filter(|it| it.count() == 1 && (it.is_packed() || slot.ty.is_scalable()));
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

/// The operand that names the vectors of an instruction which reads some state. It is `None` for any other.
fn vectors_operand(e: &Emitter<'_, '_>, inst: InstId, shape: Type) -> Emitted<Option<Use>> {
    let Some(needs) = e.machine.tables.states.needs_of(inst) else { return Ok(None) };
    let vectors = needs.vectors.map(|own| if needs.is_any_length { shape.with_element(own) } else { own });
    for condition in e.machine.setter_conditions(needs, vectors) {
        e.reliance().conditions.extend([condition.ok_or(Stop::NeedsFeatures)?]);
    }
    // A program must give the operand even where it names no vectors, since a short step sets no state.
    Ok(Some(vectors.map_or(Use::Lanes([0; 16]), |vectors| Use::Immediate(vectors_as_number(vectors)))))
}

fn instruction(e: &Emitter<'_, '_>, inst: InstId, sources: &[&Computed], shape: Type) -> Emitted<Computed> {
    let tables = e.machine.tables;
    let (row, is_any_length) = (&tables.instructions[usize::from(inst.0)], tables.states.is_any_length(inst));
    let slots = |run: Run| {
        let scaled = move |ty: Type| if is_any_length && ty.is_scalable() { shape.with_element(ty) } else { ty };
        run.of(tables.slots).iter().map(move |slot| SlotRow { ty: scaled(slot.ty), ..*slot })
    };
    let constant = |source: &Computed| e.constant_of(&e.plain(&source.values[0])?).ok_or(Stop::Mismatch);
    let operand = |(slot, source): (SlotRow<'_>, &&Computed)| match slot.kind {
        SlotKindRow::Flag(flag) => Ok(Use::Flag(source.instruction.expect("a flag comes from an instruction"), flag)),
        SlotKindRow::Immediate(lo, hi) => e.immediate(&constant(source)?, slot.ty, lo, hi),
        SlotKindRow::Lanes(lo, hi) => e.immediate_lanes(&constant(source)?, slot.ty, lo, hi),
        _ => Ok(Use::Register(e.lay_out(&e.plain(&source.values[0])?, slot_layout(e, &slot)?).parts[0])),
    };
    let mut operands: Uses = slots(row.operands).zip(sources).map(operand).collect::<Emitted<_>>()?;
    operands.extend(vectors_operand(e, inst, shape)?);
    let layouts: SmallVec<[_; 2]> = slots(row.results).map(|slot| slot_layout(e, &slot)).collect::<Emitted<_>>()?;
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
