//! An obligation as a formula that holds just where the rule is wrong.

use tdgen_runtime::{Assumptions, Op, Type};

use super::symbolic::{Lane, Machine, Trace, Unknown, gives_any_nan};
use crate::eval::Extremum;
use crate::format::Format;
use crate::obligation::{Domain, Obligation};
use crate::program::{Program, StepId, StepKind};
use crate::term::{Kind, Term, Terms};

/// What is to be shown of an obligation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// Its target gives only what its source allows.
    Refines,
    /// If no step of its target makes up a NaN's payload, nor does the whole.
    MakesUpNoNan,
    /// No input puts all of its immediates in range.
    NeverApplies,
}

/// One way in which a rule could be wrong: `fault` holds although `given` does.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) given: Term,
    pub(super) fault: Term,
}

/// The terms are as the programs have them, with nothing simplified.
pub(super) struct Formula {
    pub(super) terms: Terms,
    pub(super) unknowns: Vec<Unknown>,
    /// The rule applies, and its source has no undefined behaviour.
    pub(super) premise: Term,
    /// A step of the source gives a NaN or freezes poison, and so has a choice.
    pub(super) source_chooses: Term,
    /// One for each lane of the result, and one for each division in the target.
    pub(super) cases: Vec<Case>,
    /// Where the target freezes poison. If the premise rules that out, the cases have fewer unknowns.
    pub(super) frozen: Vec<Term>,
}

/// A step that picks lanes by an index has, for each of its lanes, a term that names all of them.
const MOST_PICKED_LANES: u32 = 512;

impl Formula {
    pub(super) fn is_too_large(obligation: &Obligation) -> bool {
        let mut steps = obligation.source.steps.iter().chain(&obligation.target.steps);
        steps.any(|step| {
            matches!(step.kind, StepKind::Operation(Op::Swizzle | Op::Shuffle)) && step.ty.lanes() > MOST_PICKED_LANES
        })
    }

    pub(super) fn new(obligation: &Obligation, claim: Claim) -> Self {
        let (mut machine, mut premises) = (Machine::default(), Vec::new());
        machine.has_lawful_nans = claim == Claim::MakesUpNoNan;
        let operands = obligation.operands.iter().enumerate();
        let operands: Vec<_> =
            operands.map(|(index, &(ty, domain))| machine.operand(index, ty, domain, &mut premises)).collect();
        let target = machine.run(&obligation.target, &operands);
        machine.is_source = true;
        let source = machine.run(&obligation.source, &operands);

        let Machine { mut terms, unknowns, .. } = machine;
        premises.extend(source.applies.iter().chain(&target.applies));
        if claim != Claim::NeverApplies {
            premises.extend(source.undefined.iter().map(|&undefined| terms.not(undefined)));
        }
        let (premise, always) = (terms.all(&premises), terms.truth(true));

        let (expected, actual) = (obligation.source.results[0], &target.values[obligation.target.results[0]]);
        let lanes = actual.iter().enumerate().map(|(lane, actual)| {
            let source = Source { program: &obligation.source, trace: &source, lane };
            let fault = if claim == Claim::MakesUpNoNan {
                source.lacks_payload_of(&mut terms, expected, actual.bits)
            } else {
                let allowed = source.allows(&mut terms, expected, actual.bits);
                let wrong = terms.not(allowed);
                terms.any(&[actual.poison, wrong])
            };
            Case { given: terms.not(source.trace.values[expected][lane].poison), fault }
        });
        let cases = match claim {
            Claim::Refines => {
                target.undefined.iter().map(|&fault| Case { given: always, fault }).chain(lanes).collect()
            }
            Claim::MakesUpNoNan => lanes.collect(),
            Claim::NeverApplies => vec![Case { given: always, fault: always }],
        };
        let source_chooses = chooses(&mut terms, &obligation.source, &source);
        Self { terms, unknowns, premise, source_chooses, cases, frozen: target.frozen }
    }
}

fn chooses(terms: &mut Terms, program: &Program, trace: &Trace) -> Term {
    let mut occasions = Vec::new();
    for (step, lanes) in program.steps.iter().zip(&trace.values) {
        match step.kind {
            StepKind::Operation(Op::Freeze) => {
                occasions.extend(trace.values[step.args[0]].iter().map(|lane| lane.poison))
            }
            StepKind::Operation(op) if gives_any_nan(op) || op.is_float_extremum() => {
                occasions.extend(lanes.iter().map(|lane| terms.is_nan(Format::of(step.ty), lane.bits)));
            }
            _ => {}
        }
    }
    terms.any(&occasions)
}

impl Machine {
    fn operand(&mut self, operand: usize, ty: Type, domain: Domain, premises: &mut Vec<Term>) -> Vec<Lane> {
        let (width, lanes) = (ty.element_bits(), ty.lanes() as usize);
        let at_most = |machine: &mut Self, lane, greatest: u64| {
            let narrow =
                machine.variable(Unknown::Bits { operand, lane }, (64 - greatest.leading_zeros()).clamp(1, width));
            machine.terms.resize(narrow, width)
        };
        if let Domain::Immediate { lo, hi } = domain {
            let bits = match lo {
                _ if lo == hi => self.terms.number(width, lo.into()),
                0.. => at_most(self, None, hi as u64),
                _ => self.variable(Unknown::Bits { operand, lane: None }, width),
            };
            premises.extend((lo != hi).then(|| self.is_within(bits, lo, hi)));
            return vec![self.defined(bits); lanes];
        }
        let lane = |lane| match domain {
            Domain::Mask(limit) => {
                let bits = at_most(self, Some(lane), (limit - 1).into());
                premises.push(self.terms.is_below(bits, limit.into()));
                self.defined(bits)
            }
            Domain::Bits | Domain::Noise => {
                let bits = self.variable(Unknown::Bits { operand, lane: Some(lane) }, width);
                self.defined(bits)
            }
            _ => Lane {
                bits: self.variable(Unknown::Bits { operand, lane: Some(lane) }, width),
                poison: self.variable(Unknown::Poison { operand, lane }, 1),
            },
        };
        (0..lanes).map(lane).collect()
    }
}

/// One lane of a rule's source.
struct Source<'a> {
    program: &'a Program,
    trace: &'a Trace,
    lane: usize,
}

impl Source<'_> {
    /// Whether `bits` is a NaN with neither the default payload nor that of an operand's lane which the step reads.
    fn lacks_payload_of(&self, terms: &mut Terms, id: StepId, bits: Term) -> Term {
        let (read, mut operands) = (terms.cone(self.trace.values[id][self.lane].bits), Vec::new());
        for (step, lanes) in self.program.steps.iter().zip(&self.trace.values) {
            if matches!(step.kind, StepKind::Operand(_)) && step.ty.is_float() {
                let lanes = lanes.iter().filter(|lane| read.binary_search(&lane.bits).is_ok());
                operands.extend(lanes.map(|lane| (Format::of(step.ty), lane.bits)));
            }
        }
        terms.is_made_up_nan(Format::of(self.program.steps[id].ty), bits, &operands)
    }

    /// Whether the step may give `bits`, where it does not give poison. The choices of its last operation are free.
    fn allows(&self, terms: &mut Terms, id: StepId, bits: Term) -> Term {
        let (inner, assumes) = self.program.beneath_assumptions(id);
        let any_nan = assumes.contains(Assumptions::ANY_NAN);
        let as_it_is = self.operation_allows(terms, inner, bits, any_nan);
        if !assumes.contains(Assumptions::NO_SIGNED_ZEROS) {
            return as_it_is;
        }
        let negated = terms.negate_float(bits);
        let other_zero = [terms.is_float_zero(bits), self.operation_allows(terms, inner, negated, any_nan)];
        let other_zero = terms.all(&other_zero);
        terms.or(as_it_is, other_zero)
    }

    fn operation_allows(&self, terms: &mut Terms, id: StepId, bits: Term, any_nan: bool) -> Term {
        let (step, value) = (&self.program.steps[id], self.trace.values[id][self.lane].bits);
        match step.kind {
            StepKind::Operation(op) if op.is_float_extremum() => {
                let args = [&[bits], &terms[value].args[1..]].concat();
                terms.make(Kind::Allowed(Extremum::new(op, step.ty), any_nan), 1, &args)
            }
            StepKind::Operation(op) if gives_any_nan(op) => {
                terms.make(Kind::Same(Format::of(step.ty)), 1, &[bits, value])
            }
            StepKind::Operation(Op::Freeze) => {
                let allowed = self.allows(terms, step.args[0], bits);
                terms.any(&[self.trace.values[step.args[0]][self.lane].poison, allowed])
            }
            _ => terms.eq(bits, value),
        }
    }
}
