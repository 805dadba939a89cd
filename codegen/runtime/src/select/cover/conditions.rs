//! Conditions, in the form that each user wants: in wide lanes, in a mask, or in a flag.

use smallvec::SmallVec;

use super::state::{Cover, Outcome};
use crate::isa::tables::{Run, SlotKindRow};
use crate::select::graph::{Candidates, Id, Kind};
use crate::select::steps::{Link, Value};
use crate::select::tables::{Control, ControlRow, Gives, TermKind, head};
use crate::{Assumptions, InstId, LowerError, LowerErrorKind, Op, Type};

impl Cover<'_> {
    /// The type that holds a condition on `ty`, and how its lanes extend the truth unless they are `i1`.
    fn condition_form(&mut self, ty: Type) -> Result<(Type, Option<Op>), u32> {
        let held = self.layout(ty)?.ty;
        let form = self.steps.isa.lowerer.machine.condition_form(held);
        form.map_err(|error| self.fail(LowerError::new(LowerErrorKind::NoRegister, "a condition", ty, error)))
    }

    /// A comparison as the target gives it, or else in lanes. It comes with its extension, unless it has `i1` lanes.
    fn compare(&mut self, id: Id, in_lanes: bool) -> Result<(Id, Option<Op>), u32> {
        let (compared, operation) = (self.graph.ty(self.graph.args(id)[0]), self.operation(id));
        let (operation, (ty, extension)) = match in_lanes {
            true => (operation.in_lanes(), (compared.as_int(), Some(Op::SExt))),
            false => (operation, self.condition_form(compared)?),
        };
        let operands = self.operands_of(id)?;
        let outcome = self.lower(operation, id, &operands)?;
        let node = match extension {
            Some(extension) => self.graph.truth(ty, extension),
            None => self.graph.input(ty),
        };
        self.state(node).outcome = Some(Ok(outcome));
        Ok((node, extension))
    }

    /// A comparison in the registers of its own type.
    pub(super) fn comparison(&mut self, id: Id) -> Outcome {
        let (held, _) = self.compare(id, false)?;
        let narrow = self.graph.resize(Op::ZExt, held, self.graph.ty(id));
        self.parts_of(narrow)
    }

    /// A node for a comparison that is extended to `ty`.
    pub(super) fn extended_comparison(&mut self, id: Id, wanted: Op, ty: Type, in_lanes: bool) -> Result<Id, u32> {
        let (held, extension) = self.compare(id, in_lanes)?;
        let resized = self.graph.resize(extension.unwrap_or(wanted), held, ty);
        Ok(match (extension, wanted) {
            (Some(Op::SExt), Op::ZExt) => self.graph.with_number(Op::And, resized, 1),
            (Some(Op::ZExt), Op::SExt) => {
                let zero = self.graph.number(ty, 0);
                self.graph.apply(Op::Sub, &[zero, resized], ty)
            }
            _ => resized,
        })
    }

    pub(super) fn select(&mut self, id: Id) -> Outcome {
        let &[condition, a, b] = self.graph.args(id) else { unreachable!("`select` has three operands") };
        let condition = match self.condition_form(self.graph.ty(id))? {
            (ty, Some(extension)) => self.graph.resize(extension, condition, ty),
            (_, None) => condition,
        };
        let operands = [self.operand(condition)?, self.operand(a)?, self.operand(b)?];
        self.lower(self.operation(id), id, &operands)
    }

    /// Offers the other ways for a node that takes a comparison, or adds nodes for them to `nodes`.
    #[inline]
    pub(super) fn offer_on_conditions(&mut self, id: Id, op: Op, best: &mut Outcome, nodes: &mut Candidates) {
        let (Op::Select | Op::SExt | Op::ZExt, ty) = (op, self.graph.ty(id)) else { return };
        let condition = self.graph.args(id)[0];
        if !self.is_comparison(condition) {
            return;
        }
        if !ty.is_vector() {
            let flags = self.flags(condition);
            for flag in flags {
                let offer =
                    if op == Op::Select { self.select_by_flag(id, flag) } else { self.extend_flag(op, ty, flag) };
                offer.map(|offer| self.prefer(best, offer, true));
            }
            return;
        }
        let compared = self.graph.ty(self.graph.args(condition)[0]);
        if op != Op::Select && compared.element_bits() > 1 && matches!(self.condition_form(compared), Ok((_, None))) {
            nodes.extend(self.extended_comparison(condition, op, ty, true).ok());
        }
    }

    /// The ways to leave a comparison of scalars in a flag.
    fn flags(&mut self, id: Id) -> SmallVec<[Link; 4]> {
        let (mut found, operation, tables) = (SmallVec::new(), self.operation(id), self.steps.isa.tables);
        if self.steps.isa.lowerer.machine.tables.outputs.is_empty() {
            return found;
        }
        if let Ok(Run(flag, _)) =
            self.operands_of(id).and_then(|operands| self.lower(operation.in_flag(), id, &operands))
        {
            found.push(Link::Flag(flag as u8, self.steps.setters[flag as usize]));
        }
        let (below, compared) = (self.graph.below(id), self.graph.ty(self.graph.args(id)[0]));
        for pattern in tables.patterns.of_width(operation.op(), compared.bits()) {
            if let Gives::Flag(flag) = pattern.gives
                && pattern.below & !below == 0
                && let Some(Ok(handle)) = self.by_pattern(id, pattern)
            {
                found.push(Link::Flag(flag, self.steps.step_id(handle.of(&self.parts)[0])));
            }
        }
        found
    }

    /// The instruction that is one operation on a flag and on registers of this width. It comes with the position
    /// among its operands of each of the operation's.
    fn on_flag(&self, op: Op, bits: u32, flag: Link, suits: impl Fn(InstId) -> bool) -> Option<(InstId, [usize; 3])> {
        let (isa, Link::Flag(flag, _)) = (&self.steps.isa, flag) else { return None };
        isa.tables.patterns.of_width(op, bits).filter(|it| it.below == head::FLAG).find_map(|pattern| {
            let terms = pattern.terms.of(isa.tables.terms);
            let (args, body) = (terms[usize::from(pattern.from)].args(), &terms[usize::from(pattern.to)]);
            let kind = |term: &u8| terms[usize::from(*term)].0;
            let is_plain =
                kind(&args[0]) == TermKind::Flag(flag) && args[1..].iter().all(|it| kind(it) == TermKind::Value);
            let TermKind::Instruction(inst) = body.0 else { return None };
            let position = |at: usize| body.args().iter().position(|term| Some(term) == args.get(at)).unwrap_or(0);
            (is_plain
                && body.args().len() == args.len()
                && isa.results(inst).len() == 1
                && isa.supports(inst)
                && suits(inst))
            .then(|| (inst, [0, 1, 2].map(position)))
        })
    }

    fn select_by_flag(&mut self, id: Id, flag: Link) -> Option<Outcome> {
        let (register, isa) = (self.layout(self.graph.ty(id)).ok()?.register(), self.steps.isa);
        let suits = |inst| isa.register(&isa.results(inst)[0]).is_some_and(|own| isa.can_alias(own, register));
        let (inst, positions) = self.on_flag(Op::Select, register.ty.bits(), flag, suits)?;
        let (a, b) = (self.parts_of(self.graph.args(id)[1]).ok()?, self.parts_of(self.graph.args(id)[2]).ok()?);
        let mut results = SmallVec::<[Value; 4]>::new();
        for (&a, &b) in a.of(&self.parts).iter().zip(b.of(&self.parts)) {
            let mut links = [flag; 3];
            (links[positions[1]], links[positions[2]]) = (self.steps.link(a), self.steps.link(b));
            let result = self.steps.fresh(register);
            self.steps.add_instruction(inst, &[result], &links);
            results.push(result);
        }
        Some(Ok(self.keep(&results)))
    }

    fn extend_flag(&mut self, extension: Op, ty: Type, flag: Link) -> Option<Outcome> {
        let (isa, widths) = (self.steps.isa, [ty.bits(), 32, 64, 8]);
        let for_extension =
            |op| widths.into_iter().find_map(|bits| Some((op, self.on_flag(op, bits, flag, |_| true)?.0)));
        let (op, inst) = for_extension(extension).or_else(|| for_extension(Op::ZExt))?;
        let slot = &isa.results(inst)[0];
        let result = self.steps.fresh(isa.register(slot)?);
        self.steps.add_instruction(inst, &[result], &[flag]);
        let node = self.graph.truth(slot.ty.is_int().then_some(slot.ty)?, op);
        let held = self.in_own_register(result, slot.ty)?;
        self.bind(node, &[held]);
        let (resized, zero) = (self.graph.resize(op, node, ty), self.graph.number(ty, 0));
        let node = if op == extension { resized } else { self.graph.apply(Op::Sub, &[zero, resized], ty) };
        Some(self.parts_of(node))
    }

    /// Holds the cheapest branch on a condition. Its outcome is a handle of that step.
    pub(super) fn branch(&mut self, condition: Id) -> Outcome {
        let reason = "no `Branch` of the description takes it";
        let mut best = Err(u32::MAX);
        self.offer_branches(condition, &mut best);
        // A target without flags may only compare whole words.
        if let (Err(_), Some(word)) = (best, self.steps.isa.lowerer.machine.word()) {
            if let Some(wide) = self.on_words(condition, word.ty) {
                self.offer_branches(wide, &mut best);
            }
            let extended = self.graph.resize(Op::ZExt, condition, word.ty);
            let values = SmallVec::<[Value; 1]>::from_slice(self.parts_of(extended)?.of(&self.parts));
            let opaque = self.node_of(word.ty, &values);
            let is_set = self.graph.with_number(Op::ICmpNe, opaque, 0);
            self.offer_branches(is_set, &mut best);
        }
        best.map_err(|_| self.fail(LowerError::new(LowerErrorKind::NoLowering, "a branch", Type::I1, reason)))
    }

    /// A comparison of narrow integers, as one of words.
    fn on_words(&mut self, id: Id, word: Type) -> Option<Id> {
        let op = self.graph.op(id).filter(|op| op.is_comparison() && op.integer().is_some())?;
        let mut words = [self.graph.args(id)[0], self.graph.args(id)[1]];
        (self.graph.ty(words[0]).bits() < word.bits()).then_some(())?;
        for operand in &mut words {
            // Sign extension keeps the unsigned order too.
            *operand = self.graph.resize(Op::SExt, *operand, word);
        }
        Some(self.graph.intern(Kind::Apply(op, Assumptions::NONE), Type::I1, &words).0)
    }

    fn offer_branches(&mut self, id: Id, best: &mut Outcome) {
        let (isa, Some(op)) = (self.steps.isa, self.graph.op(id).filter(|op| op.is_comparison())) else { return };
        let flags = self.flags(id);
        for flag in flags {
            let takes_it = |&&ControlRow(inst, kind): &&ControlRow| {
                matches!((kind, flag, isa.operands(inst)), (Control::Branch, Link::Flag(flag, _), [first, _])
                    if first.kind == SlotKindRow::Flag(flag) && isa.supports(inst))
            };
            if let Some(&ControlRow(inst, _)) = isa.tables.controls.iter().find(takes_it) {
                let step = self.steps.add_instruction(inst, &[], &[flag, Link::Immediate(0)]);
                let handle = self.steps.handle(step);
                let offer = Ok(self.keep(&[handle]));
                self.prefer(best, offer, true);
            }
        }
        let (below, compared) = (self.graph.below(id), self.graph.ty(self.graph.args(id)[0]));
        for pattern in isa.tables.patterns.of_width(op, compared.bits()) {
            if pattern.gives == Gives::Branch
                && pattern.below & !below == 0
                && let Some(offer) = self.by_pattern(id, pattern)
            {
                self.prefer(best, offer, true);
            }
        }
    }
}
