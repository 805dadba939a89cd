//! Matches patterns on the steps that lowering has given, each read as the operation that it is.
//!
//! That finds what the graph does not show: the parts of a type that was split, and the steps within a sequence.

use super::graph::read_bits;
use super::matcher::{self, Bindings, Subject, constant_fits};
use super::steps::{Link, Links, StepId, Steps, Work};
use super::tables::{MAX_SOURCE_ARGS, Meaning, Pattern, Source, Term, TermKind, TermType, head};
use super::terms::{OneLane, as_immediate, lane_mask, write};
use crate::isa::tables::SlotKindRow;
use crate::semantics::NARROW_BITS;
use crate::{InstId, Op, Type};

impl Steps<'_> {
    /// Puts one instruction in place of several wherever that costs less, from the last step to the first.
    pub(super) fn fuse(&mut self) {
        for id in (0..self.all.len() as StepId).rev() {
            let step = self.all[id as usize];
            if step.uses > 0 && step.flag_uses == 0 && step.results.1 == 1 {
                self.fuse_at(id, Link::Value(step.results.0));
            }
        }
    }

    fn fuse_at(&mut self, id: StepId, root: Link) {
        let Some((&meaning, args)) = self.read(root) else { return };
        let mut patterns = self.usable.of(&self.isa, meaning.op, meaning.result.bits());
        let ((below, dying), own_cost) = (self.heads(id, &args), self.cost(self.all[id as usize].work));
        let mut best: Option<(u64, InstId, Links)> = None;
        while let Some(pattern) = self.usable.next(&mut patterns, below) {
            if let Some(inst) = self.instruction_of(pattern)
                // An instruction that is no cheaper only gains by taking the place of an operand too.
                && (pattern.below & dying != 0 || self.cost(Work::Instruction(inst)) < own_cost)
                && let Some(links) = self.replacement(pattern, inst, root)
            {
                let gain = self.gain(id, inst, &links);
                if gain > best.as_ref().map_or(0, |best| best.0) {
                    best = Some((gain, inst, links));
                }
            }
        }
        let Some((_, inst, links)) = best else { return };
        self.exchange(&links, &Links::from_slice(self.links(id)));
        self.replace(id, inst, &links);
    }

    /// What it saves to put an instruction in place of a step.
    fn gain(&mut self, id: StepId, inst: InstId, links: &[Link]) -> u64 {
        let old = Links::from_slice(self.links(id));
        let (added, freed) = self.exchange(links, &old);
        self.exchange(&old, links);
        (freed + self.cost(self.all[id as usize].work)).saturating_sub(added + self.cost(Work::Instruction(inst)))
    }

    /// Holds some links in place of others, and gives the costs that come to life and that die.
    fn exchange(&mut self, new: &[Link], old: &[Link]) -> (u64, u64) {
        (new.iter().map(|&link| self.hold(link)).sum(), old.iter().map(|&link| self.release(link)).sum())
    }

    /// The heads of a step's operands and of theirs, and the heads of the operands that nothing else uses.
    #[inline]
    fn heads(&self, id: StepId, args: &[Link; MAX_SOURCE_ARGS]) -> (u64, u64) {
        let (mut below, mut dying) = (0, 0);
        for (position, &arg) in args.iter().enumerate() {
            below |= self.head(arg);
            match arg {
                Link::Lanes(_) => continue,
                Link::Immediate(_) | Link::Flag(..) => {}
                Link::Value(value) if self.step(value).uses as usize > self.links(id).len() => {}
                _ => dying |= self.head(arg),
            }
            if args[..position].contains(&arg) {
                below |= head::REPEATED;
            }
            for inner in self.read(arg).iter().flat_map(|(_, inner)| inner).filter(|it| !matches!(it, Link::Lanes(_))) {
                below |= head::one_further(self.head(*inner));
                below |= if args.contains(inner) { head::REPEATED_BELOW } else { 0 };
            }
        }
        (below, dying)
    }

    /// The instruction that a pattern gives, if that is all that it gives.
    #[inline]
    fn instruction_of(&self, pattern: &Pattern) -> Option<InstId> {
        let body = &pattern.terms.of(self.isa.tables.terms)[usize::from(pattern.to)];
        if let TermKind::Instruction(inst) = body.0 { Some(inst) } else { None }
    }

    /// The operands with which a pattern's instruction gives a value.
    fn replacement(&self, pattern: &Pattern, inst: InstId, root: Link) -> Option<Links> {
        let (isa, terms) = (&self.isa, pattern.terms.of(self.isa.tables.terms));
        let (body, Link::Value(result)) = (&terms[usize::from(pattern.to)], root) else { return None };
        (isa.supports(inst) && isa.lowerer.machine.tables.assumes.contains(pattern.assumes)).then_some(())?;
        let [slot] = isa.results(inst) else { return None };
        isa.can_alias(isa.register(slot)?, self.register(result)).then_some(())?;
        let has_operands = |bindings: &Bindings<Link>| self.operands(inst, terms, body, bindings).is_some();
        let bindings = matcher::find(self, (terms, pattern.from), root, has_operands)?;
        self.operands(inst, terms, body, &bindings)
    }

    fn operands(&self, inst: InstId, terms: &[Term], body: &Term, bindings: &Bindings<Link>) -> Option<Links> {
        let known = |term: u8| match (bindings.get(term)?, terms[usize::from(term)].1) {
            (link, TermType::Is(ty)) => Some((self.splat(link, ty), ty)),
            _ => None,
        };
        let slots = self.isa.operands(inst).iter().zip(body.args());
        slots
            .map(|(slot, &term)| match (slot.kind, bindings.get(term)) {
                (SlotKindRow::Immediate(lo, hi), _) => {
                    let (lane, ty) = write(&mut OneLane(known, |_, _| None), terms, term)?;
                    as_immediate(lane.filter(|_| ty == slot.ty)?, ty.element_bits(), lo, hi).map(Link::Immediate)
                }
                (SlotKindRow::Flag(_), link @ Some(Link::Flag(..))) => link,
                (_, link @ Some(Link::Value(value))) => link
                    .filter(|_| self.isa.register(slot).is_some_and(|it| self.isa.can_alias(self.register(value), it))),
                _ => None,
            })
            .collect()
    }

    /// The operation that gives a value, and its operands.
    #[inline]
    fn read(&self, link: Link) -> Option<(&Meaning, [Link; MAX_SOURCE_ARGS])> {
        let Link::Value(value) = link else { return None };
        let (step, Work::Instruction(inst)) = (self.step(value), self.step(value).work) else { return None };
        let (meaning, links) =
            (self.isa.meaning(inst).filter(|_| step.results.0 == value)?, self.links(self.step_id(value)));
        let arg = |source: Source| match source {
            Source::Operand(position) => links[usize::from(position)],
            Source::Number(number) => Link::Immediate(number.into()),
            Source::None => Link::Lanes(0),
        };
        Some((meaning, [arg(meaning.args[0]), arg(meaning.args[1]), arg(meaning.args[2])]))
    }

    /// A lane of a constant that is read as `ty`.
    fn lane(&self, link: Link, ty: Type, at: u32) -> Option<u64> {
        let width = Some(ty.element_bits()).filter(|&width| width <= NARROW_BITS)?;
        match link {
            Link::Immediate(number) => Some(number as u64 & lane_mask(width)),
            Link::Value(value) => {
                let bytes = self.constant_bytes(value).filter(|bytes| 8 * bytes.len() >= ty.bits() as usize)?;
                Some(read_bits(bytes, at * width, width))
            }
            _ => None,
        }
    }

    fn splat(&self, link: Link, ty: Type) -> Option<u64> {
        self.lane(link, ty, 0).filter(|&first| (1..ty.lanes()).all(|at| self.lane(link, ty, at) == Some(first)))
    }
}

impl Subject for Steps<'_> {
    type Id = Link;

    #[inline]
    fn head(&self, link: Link) -> u64 {
        // Which number a constant is depends on the lanes that it is read in.
        const ANY_CONSTANT: u64 = head::CONSTANT | head::ZERO | head::ONE | head::MINUS_ONE;
        match link {
            Link::Immediate(_) => ANY_CONSTANT,
            Link::Flag(..) => head::FLAG,
            Link::Value(value) => match self.step(value).work {
                Work::Constant(_) => ANY_CONSTANT,
                Work::Instruction(inst) => self.isa.meaning(inst).map_or(0, |meaning| head::of(meaning.op)),
                _ => 0,
            },
            _ => 0,
        }
    }

    #[inline]
    fn operation(&self, link: Link, term: &Term, terms: &[Term]) -> Option<(Op, [Link; MAX_SOURCE_ARGS])> {
        let (meaning, args) = self.read(link)?;
        let (TermType::Is(result), TermType::Is(operand)) = (term.1, terms[usize::from(term.2[0])].1) else {
            return None;
        };
        // One instruction does a bitwise operation on lanes of any width, so long as its numbers are the same in all.
        let is_bitwise = matches!(meaning.op, Op::And | Op::Or | Op::Xor | Op::AndNot | Op::BitSelect)
            && !args.iter().any(|arg| matches!(arg, Link::Immediate(..-1 | 1..)));
        let is_alike = (meaning.result, meaning.operand) == (result, operand)
            || is_bitwise && meaning.result.bits() == result.bits();
        let count = meaning.args.iter().filter(|&&source| source != Source::None).count();
        (is_alike && count == term.args().len()).then_some((meaning.op, args))
    }

    #[inline]
    fn is_leaf(&self, link: Link, term: &Term) -> bool {
        match (link, term.0, term.1) {
            (Link::Flag(flag, _), kind, _) => kind == TermKind::Flag(flag),
            (Link::Value(_) | Link::Immediate(_), TermKind::Value, _) => true,
            (_, kind, TermType::Is(ty)) if self.lane(link, ty, 0).is_some() => {
                let lane = |at| self.lane(link, ty, at).unwrap_or(0);
                constant_fits(kind, self.isa.tables.numbers, ty, self.splat(link, ty), lane)
            }
            _ => false,
        }
    }
}
