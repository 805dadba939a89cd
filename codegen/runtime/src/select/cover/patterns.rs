//! Lowers a node by a pattern of the description's.

use smallvec::SmallVec;

use super::state::{Cover, Outcome};
use crate::isa::tables::{SlotKindRow, SlotRow};
use crate::select::graph::{Id, Kind, Matching};
use crate::select::steps::{Link, Links, StepId, Value, Work};
use crate::select::tables::{Gives, Pattern, Term, TermKind, TermType};
use crate::select::terms::{as_immediate, on_lane, value_of};
use crate::{InstId, Op, Type};

/// What a term has become.
#[derive(Clone, Copy)]
struct Made {
    node: Option<Id>,
    /// The step, if it is an instruction or one of its flags.
    step: Option<StepId>,
}

impl<'a> Cover<'a> {
    /// The outcome of a pattern, if it applies. For a flag or a branch, that is a handle of the step.
    pub(super) fn by_pattern(&mut self, id: Id, pattern: &'a Pattern) -> Option<Outcome> {
        let (machine, tables) = (self.steps.isa.lowerer.machine, self.steps.isa.tables);
        (machine.truths.hold(pattern.when) && self.fuel > 0).then_some(())?;
        let bindings =
            Matching { graph: &self.graph, pattern, epoch: self.epoch, granted: machine.tables.assumes }.find(id)?;
        self.fuel -= 1;

        let mut made = SmallVec::<[Made; 24]>::new();
        for (at, term) in (0..=pattern.to.max(pattern.from)).zip(pattern.terms.of(tables.terms)) {
            let own = match bindings.get(at) {
                Some(node) => Made { node: Some(node), step: None },
                None => self.make(term, &made)?,
            };
            made.push(own);
        }
        let Made { node, step } = made[usize::from(pattern.to)];
        if pattern.gives != Gives::Value {
            let handle = self.steps.handle(step?);
            return Some(Ok(self.keep(&[handle])));
        }
        let result = self.graph.cast(node?, self.graph.ty(id));
        Some(self.parts_of(result))
    }

    fn make(&mut self, term: &Term, made: &[Made]) -> Option<Made> {
        let (TermType::Is(ty), numbers) = (term.1, self.steps.isa.tables.numbers) else { return None };
        let nodes =
            || term.args().iter().map(|&arg| made[usize::from(arg)].node).collect::<Option<SmallVec<[Id; 4]>>>();
        let setter = || made[usize::from(term.2[0])].step;
        let node = match term.0 {
            TermKind::Number(number) => self.graph.number(ty, value_of(number, ty)?),
            TermKind::Lanes(lanes) => self.graph.numbers(ty, lanes.of(numbers)),
            TermKind::Apply(op) => {
                let args = nodes()?;
                self.is_defined(op, &args, ty).then(|| self.graph.apply(op, &args, ty))?
            }
            TermKind::Shuffle(mask) => {
                let (args, lanes) = (nodes()?, mask.of(numbers).iter().map(|&lane| lane.try_into().ok()));
                self.graph.shuffle(args[0], args[1], &lanes.collect::<SmallVec<[_; 32]>>())
            }
            TermKind::Instruction(inst) => return self.instruction(inst, term, made),
            TermKind::Flag(_) => return Some(Made { node: None, step: setter() }),
            TermKind::Result(position) => {
                let value = self.steps.all[setter()? as usize].results.0 + u32::from(position);
                let held = self.in_own_register(value, ty)?;
                self.node_of(ty, &[held])
            }
            _ => return None,
        };
        Some(Made { node: Some(node), step: None })
    }

    /// A rule does not apply where an immediate is poison, so a constant that it computes must not be.
    fn is_defined(&self, op: Op, args: &[Id], ty: Type) -> bool {
        let may_fail = op.traps() || matches!(op, Op::Shl | Op::LShr | Op::AShr);
        let on_constants = |at| Some([self.graph.lane(args[0], at)?, self.graph.lane(args[1], at)?]);
        !may_fail
            || ty.element_bits() > 64
            || (0..ty.lanes()).map_while(on_constants).all(|lanes| on_lane(op, &lanes, ty, ty).is_some())
    }

    fn instruction(&mut self, inst: InstId, term: &Term, made: &[Made]) -> Option<Made> {
        let (isa, mut links, mut access, mut index) = (self.steps.isa, Links::new(), None, None);
        isa.supports(inst).then_some(())?;
        for (position, slot) in isa.operands(inst).iter().enumerate() {
            // The distance of a branch is the caller's to fill in.
            let Some(&Made { node, step }) = term.args().get(position).map(|&arg| &made[usize::from(arg)]) else {
                links.push(Link::Immediate(0));
                continue;
            };
            links.push(match slot.kind {
                SlotKindRow::Flag(flag) => Link::Flag(flag, step?),
                SlotKindRow::Memory => {
                    let Kind::Load(own) = self.graph.kind(node?) else { return None };
                    let base;
                    (base, index) = self.address(inst, self.graph.args(node?)[0], 0).ok()?;
                    access = Some(own);
                    base
                }
                _ => self.link_for(slot, node?)?,
            });
        }
        links.extend(index);
        let results: Option<SmallVec<[_; 2]>> = isa.results(inst).iter().map(|slot| isa.register(slot)).collect();
        let results: SmallVec<[Value; 2]> = results?.into_iter().map(|register| self.steps.fresh(register)).collect();
        let step = match access {
            Some(access) => self.steps.push(Work::Access(inst, access), &results, &links),
            None => self.steps.add_instruction(inst, &results, &links),
        };
        let node = match (results.first(), isa.results(inst).first(), term.1) {
            (Some(&value), Some(slot), TermType::Is(ty)) if slot.ty.bits() == ty.bits() => {
                self.in_own_register(value, ty).map(|held| self.node_of(ty, &[held]))
            }
            _ => None,
        };
        Some(Made { node, step: Some(step) })
    }

    /// A node as a register or an immediate of an instruction.
    fn link_for(&mut self, slot: &SlotRow<'_>, node: Id) -> Option<Link> {
        let width = slot.ty.element_bits();
        match slot.kind {
            SlotKindRow::Immediate(lo, hi) => {
                let constant = self.graph.cast(node, slot.ty);
                as_immediate(self.graph.splat(constant)?, width, lo, hi).map(Link::Immediate)
            }
            SlotKindRow::Lanes(lo, hi) => {
                let (constant, start) = (self.graph.cast(node, slot.ty), self.steps.bytes.len());
                let fits =
                    |at| self.graph.lane(constant, at).and_then(|lane| as_immediate(lane, width, lo, hi)).is_some();
                (0..slot.ty.lanes()).all(fits).then_some(())?;
                self.steps.bytes.extend_from_slice(self.graph.bytes(constant)?);
                self.steps.bytes.resize(start + 16, 0);
                Some(Link::Lanes(start as u32))
            }
            _ => {
                let register = self.steps.isa.register(slot)?;
                self.plain_layout(self.graph.ty(node)).filter(|layout| layout.count() == 1)?;
                self.takes_packed(slot).then_some(())?;
                let value = self.parts_of(node).ok()?.of(&self.parts)[0];
                let moved = self.steps.moved(value, slot.ty.bits(), register);
                self.steps.gap.take().is_none().then(|| self.steps.link(moved))
            }
        }
    }

    /// Whether an instruction has the lanes of a slot side by side.
    fn takes_packed(&self, slot: &SlotRow<'_>) -> bool {
        matches!(slot.kind, SlotKindRow::Named(_) | SlotKindRow::Own(_)) || self.plain_layout(slot.ty).is_some()
    }

    /// An instruction's result, in the one register that holds its type.
    pub(super) fn in_own_register(&mut self, value: Value, ty: Type) -> Option<Value> {
        let layout = self.plain_layout(ty).filter(|layout| layout.count() == 1)?;
        let moved = self.steps.moved(value, ty.bits(), layout.register());
        self.steps.gap.take().is_none().then_some(moved)
    }
}
