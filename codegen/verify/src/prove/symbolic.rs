//! Runs a program on unknown inputs.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use tdgen_runtime::{Assumptions, IntrinsicId, Op, OpShape, Type};

use crate::eval::Extremum;
use crate::format::Format;
use crate::program::{BitRun, Program, Step, StepId, StepKind};
use crate::term::{Kind, Term, Terms};

/// One lane of a value.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub(super) bits: Term,
    pub(super) poison: Term,
}

/// What a variable stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unknown {
    /// The low bits of an operand's lane, or with `None` of all its lanes.
    Bits {
        operand: usize,
        lane: Option<usize>,
    },
    Poison {
        operand: usize,
        lane: usize,
    },
    /// What the target chooses at a lane of a step, as the evaluator reads a choice.
    Choice {
        step: StepId,
        lane: usize,
    },
    /// A lane of what an opaque intrinsic gives, if no earlier call has had the same operands.
    Opaque {
        call: usize,
        lane: usize,
    },
    /// Which of the NaNs that it may give the target takes, where those are restricted.
    LawfulNan,
}

/// One use of an opaque intrinsic.
struct OpaqueCall {
    intrinsic: IntrinsicId,
    inputs: Vec<Term>,
    results: Vec<Term>,
}

/// The lanes of each step of a program.
#[derive(Default)]
pub(super) struct Trace {
    pub(super) values: Vec<Vec<Lane>>,
    /// Each of these is a case of undefined behaviour.
    pub(super) undefined: Vec<Term>,
    /// All of these hold where every immediate is in range.
    pub(super) applies: Vec<Term>,
    /// Each of these holds where a `freeze` meets poison.
    pub(super) frozen: Vec<Term>,
}

/// Runs first the target of a rule and then its source.
///
/// Each choice of the target is a variable. The source may choose to match, so where it has a choice it takes the
/// target's next one for a like step. Any way of choosing is sound, and this one suits rules that keep the order.
#[derive(Default)]
pub(super) struct Machine {
    pub(super) terms: Terms,
    pub(super) unknowns: Vec<Unknown>,
    pub(super) is_source: bool,
    /// Whether the target's arithmetic gives only the default NaN, or that of an operand.
    pub(super) has_lawful_nans: bool,
    choices: FxHashMap<(StepKind, Type, u32), VecDeque<Term>>,
    opaque_calls: Vec<OpaqueCall>,
    /// For each result of arithmetic with lawful NaNs, the floats that its payload may come from.
    payload_origins: FxHashMap<Term, Vec<(Format, Term)>>,
}

impl Machine {
    pub(super) fn variable(&mut self, unknown: Unknown, width: u32) -> Term {
        self.unknowns.push(unknown);
        self.terms.make(Kind::Var(self.unknowns.len() - 1), width, &[])
    }

    pub(super) fn defined(&mut self, bits: Term) -> Lane {
        Lane { bits, poison: self.terms.truth(false) }
    }

    fn poison(&mut self, ty: Type) -> Lane {
        Lane { bits: self.terms.constant(ty.element_bits(), 0), poison: self.terms.truth(true) }
    }

    fn choice(&mut self, id: StepId, step: &Step, lane: usize, width: u32) -> Term {
        let key = (step.kind.clone(), step.ty.element(), width);
        if self.is_source {
            let matching = self.choices.get_mut(&key).and_then(VecDeque::pop_front);
            return matching.unwrap_or_else(|| self.terms.constant(width, 0));
        }
        let choice = self.variable(Unknown::Choice { step: id, lane }, width);
        self.choices.entry(key).or_default().push_back(choice);
        choice
    }

    pub(super) fn run(&mut self, program: &Program, operands: &[Vec<Lane>]) -> Trace {
        let mut trace = Trace::default();
        for (id, step) in program.steps.iter().enumerate() {
            let value = match step.kind {
                StepKind::Operand(index) => operands[index].clone(),
                StepKind::Gather(ref runs) => self.gather(step, runs, &trace),
                StepKind::Opaque(intrinsic) => {
                    let inputs: Vec<Lane> = step.args.iter().flat_map(|&arg| trace.values[arg].clone()).collect();
                    self.opaque(intrinsic, &inputs, step.ty)
                }
                _ => (0..step.ty.lanes() as usize).map(|lane| self.lane(program, id, lane, &mut trace)).collect(),
            };
            trace.values.push(value);
        }
        trace
    }

    fn gather(&mut self, step: &Step, runs: &[BitRun], trace: &Trace) -> Vec<Lane> {
        let (width, mut lanes, mut pieces, mut filled) = (step.ty.element_bits(), Vec::new(), Vec::new(), 0);
        for (&arg, run) in step.args.iter().zip(runs) {
            let (source, mut next) = (&trace.values[arg], run.from);
            let unit = self.terms.width(source[0].bits);
            while next < run.from + run.width {
                let length = (run.from + run.width - next).min(unit - next % unit).min(width - filled);
                pieces.push(self.terms.slice(source[(next / unit) as usize].bits, next % unit, length));
                (next, filled) = (next + length, (filled + length) % width);
                if filled == 0 {
                    let bits = self.terms.concat(&std::mem::take(&mut pieces));
                    lanes.push(self.defined(bits));
                }
            }
        }
        lanes
    }

    /// The float `bits`, with any NaN that the step may give in place of its own. Its float operands have this format.
    fn with_any_nan(
        &mut self,
        id: StepId,
        step: &Step,
        lane: usize,
        bits: Term,
        from: Type,
        operands: &[Term],
    ) -> Term {
        let to = Format::of(step.ty);
        if self.is_source || !self.has_lawful_nans {
            let choice = self.choice(id, step, lane, to.width);
            return self.terms.make(Kind::AnyNan(to), to.width, &[bits, choice]);
        }
        // Going straight to where a payload began spares the solver a long chain, as in a sum of many lanes.
        let mut origins = Vec::new();
        for &operand in operands {
            let own = [(Format::of(from), operand)];
            let earlier = self.payload_origins.get(&operand).map(Vec::as_slice);
            let uncut = earlier.filter(|all| all.iter().all(|(format, _)| format.fraction <= own[0].0.fraction));
            origins.extend(uncut.unwrap_or(&own));
        }
        origins.sort_unstable_by_key(|&(_, term)| term);
        origins.dedup();
        let widths = [1, 1, (origins.len() + 1).next_power_of_two().ilog2()];
        let choices = widths.map(|width| self.variable(Unknown::LawfulNan, width));
        let choice = self.terms.lawful_nan(&origins, to, choices);
        let result = self.terms.make(Kind::AnyNan(to), to.width, &[bits, choice]);
        self.payload_origins.insert(result, origins);
        result
    }

    /// All that is known is that equal operands give equal results.
    fn opaque(&mut self, intrinsic: IntrinsicId, inputs: &[Lane], ty: Type) -> Vec<Lane> {
        let (inputs, poisons): (Vec<_>, Vec<_>) = inputs.iter().map(|input| (input.bits, input.poison)).unzip();
        let call = self.opaque_calls.len();
        let fresh = |lane| self.variable(Unknown::Opaque { call, lane }, ty.element_bits());
        let mut results: Vec<Term> = (0..ty.lanes() as usize).map(fresh).collect();
        for earlier in self.opaque_calls.iter().filter(|earlier| earlier.intrinsic == intrinsic) {
            let equal: Vec<Term> = inputs.iter().zip(&earlier.inputs).map(|(&a, &b)| self.terms.eq(a, b)).collect();
            let same = self.terms.all(&equal);
            results.iter_mut().zip(&earlier.results).for_each(|(own, &known)| *own = self.terms.ite(same, known, *own));
        }
        let poison = self.terms.any(&poisons);
        let lanes = results.iter().map(|&bits| Lane { bits, poison }).collect();
        self.opaque_calls.push(OpaqueCall { intrinsic, inputs, results });
        lanes
    }

    fn lane(&mut self, program: &Program, id: StepId, lane: usize, trace: &mut Trace) -> Lane {
        let step = &program.steps[id];
        let args: Vec<&[Lane]> = step.args.iter().map(|&arg| &trace.values[arg][..]).collect();
        let width = step.ty.element_bits();
        match step.kind {
            StepKind::Operand(_) | StepKind::Gather(_) | StepKind::Opaque(_) => {
                unreachable!("such a step has all of its lanes at once")
            }
            StepKind::Constant(ref lanes) => {
                let bits = self.terms.number(width, lanes[lane % lanes.len()].into());
                self.defined(bits)
            }
            StepKind::Shuffle(ref mask) => match mask[lane].map(|index| index as usize) {
                Some(index) => args[index / args[0].len()][index % args[0].len()],
                None => self.poison(step.ty),
            },
            StepKind::Assume(assumes) => {
                let assumed = self.assume(id, step, lane, args[0][lane], assumes);
                let Some(factors) = program.promised_product(step) else { return assumed };
                let factors: Vec<_> = factors.iter().map(|&factor| trace.values[factor][lane].bits).collect();
                let rounds_up = self.rounds_up_to_normal(Format::of(step.ty), args[0][lane].bits, &factors);
                self.spoil(assumed, &[rounds_up])
            }
            StepKind::Immediate { lo, hi, uniform } => {
                let (bits, this) = (args[0][if uniform { 0 } else { lane }].bits, args[0][lane]);
                let fits =
                    if bits == this.bits { self.is_within(bits, lo, hi) } else { self.terms.eq(bits, this.bits) };
                trace.applies.extend([fits, self.terms.not(this.poison)]);
                self.defined(bits)
            }
            StepKind::Operation(Op::Freeze) => {
                let Lane { bits, poison } = args[0][lane];
                if program.is_operand(step.args[0]) || self.terms.value(poison) == Some(0) {
                    return self.defined(bits);
                }
                trace.frozen.push(poison);
                let choice = self.choice(id, step, lane, width);
                let bits = self.terms.ite(poison, choice, bits);
                self.defined(bits)
            }
            StepKind::Operation(Op::Select) => {
                let [condition, a, b] = [0, 1, 2].map(|index| args[index][lane]);
                let chosen = self.either(condition.bits, a, b);
                self.spoil(chosen, &[condition.poison])
            }
            StepKind::Operation(op) if op == Op::Bitcast || op.shape() == OpShape::Lanes => {
                self.arrange(op, &args, step.ty, lane)
            }
            StepKind::Operation(op) => {
                let inputs: Vec<_> = if op.reduces_by().is_some() {
                    args[0].to_vec()
                } else {
                    args.iter().map(|arg| arg[lane]).collect()
                };
                if let (true, &[a, b]) = (op.traps(), &inputs[..]) {
                    trace.undefined.push(self.is_undefined(op, a, b));
                }
                self.compute(op, program, id, lane, &inputs)
            }
        }
    }

    fn compute(&mut self, op: Op, program: &Program, id: StepId, lane: usize, inputs: &[Lane]) -> Lane {
        let step = &program.steps[id];
        let (from, to, width) = (program.steps[step.args[0]].ty, step.ty, step.ty.element_bits());
        let (args, mut poisons): (Vec<_>, Vec<_>) = inputs.iter().map(|input| (input.bits, input.poison)).unzip();
        poisons.push(self.terms.makes_poison(op, &args, from, to));
        let mut bits = if op.is_float_extremum() {
            let choice =
                self.choice(id, step, lane, Extremum::PREFERRED + args.len().next_power_of_two().ilog2().max(1));
            self.terms.make(Kind::Extremum(Extremum::new(op, to)), width, &[&[choice], &args[..]].concat())
        } else if let Some(join) = op.reduces_by() {
            args[1..].iter().fold(args[0], |sum, &arg| self.terms.operation(join, &[sum, arg], to, to))
        } else {
            self.terms.operation(op, &args, from, to)
        };
        if gives_any_nan(op) {
            bits = self.with_any_nan(id, step, lane, bits, from, &args);
        }
        Lane { bits, poison: self.terms.any(&poisons) }
    }

    fn is_undefined(&mut self, op: Op, dividend: Lane, divisor: Lane) -> Term {
        let terms = &mut self.terms;
        let mut cases = vec![divisor.poison, terms.is(divisor.bits, 0)];
        if matches!(op, Op::SDiv | Op::SRem) {
            let (least, minus_one) = (terms.least_integer(terms.width(dividend.bits)), terms.like(divisor.bits, -1));
            let is_least = terms.eq(dividend.bits, least);
            let (may_be_least, negates) = (terms.any(&[dividend.poison, is_least]), terms.eq(divisor.bits, minus_one));
            cases.push(terms.and(may_be_least, negates));
        }
        terms.any(&cases)
    }

    fn assume(&mut self, id: StepId, step: &Step, lane: usize, value: Lane, assumes: Assumptions) -> Lane {
        let (format, mut bits, mut broken) = (Format::of(step.ty), value.bits, Vec::new());
        if assumes.contains(Assumptions::NO_NANS) {
            broken.push(self.terms.is_nan(format, bits));
        }
        if assumes.contains(Assumptions::NO_DENORMALS) {
            broken.push(self.terms.is_denormal(format, bits));
        }
        if assumes.contains(Assumptions::NO_SIGNED_ZEROS) {
            let (choice, is_zero, sign) =
                (self.choice(id, step, lane, 1), self.terms.is_float_zero(bits), self.terms.top_bit(bits));
            let flips = self.terms.and(choice, is_zero);
            let sign = self.terms.xor(sign, flips);
            bits = self.terms.with_sign(bits, sign);
        }
        if assumes.contains(Assumptions::ANY_NAN) {
            bits = self.with_any_nan(id, step, lane, bits, step.ty, &[bits]);
        }
        self.spoil(Lane { bits, ..value }, &broken)
    }

    fn rounds_up_to_normal(&mut self, format: Format, product: Term, factors: &[Term]) -> Term {
        let magnitude = self.terms.magnitude(product);
        let (is_least, is_tiny) =
            (self.terms.is(magnitude, 1 << format.fraction), self.terms.make(Kind::Underflows(format), 1, factors));
        self.terms.and(is_least, is_tiny)
    }

    pub(super) fn is_within(&mut self, bits: Term, lo: i64, hi: i64) -> Term {
        let terms = &mut self.terms;
        let width = terms.width(bits).max(64) + 1;
        let number = if lo < 0 { terms.sext(bits, width) } else { terms.resize(bits, width) };
        let [lo, hi] = [lo, hi].map(|limit| terms.number(width, limit.into()));
        let outside = [terms.slt(number, lo), terms.slt(hi, number)];
        let outside = terms.any(&outside);
        terms.not(outside)
    }

    fn arrange(&mut self, op: Op, args: &[&[Lane]], ty: Type, lane: usize) -> Lane {
        let width = ty.element_bits();
        match op {
            Op::Splat => args[0][0],
            Op::BuildVector => args[lane][0],
            Op::Concat if ty.is_vector() => {
                *args.iter().flat_map(|part| part.iter()).nth(lane).expect("the parts fill the result")
            }
            Op::Concat => self.join(&args.concat(), 0, width),
            Op::Bitcast => {
                let (start, unit) = (lane as u32 * width, self.terms.width(args[0][0].bits));
                let overlapped = (start / unit) as usize..(start + width).div_ceil(unit) as usize;
                self.join(&args[0][overlapped], start % unit, width)
            }
            Op::InsertLane => {
                let index = args[2][0];
                let (is_here, outside) =
                    (self.terms.is(index.bits, lane as u128), self.terms.is_at_least(index.bits, ty.lanes().into()));
                let chosen = self.either(is_here, args[1][0], args[0][lane]);
                self.spoil(chosen, &[index.poison, outside])
            }
            _ => {
                let (indices, vectors) = args.split_last().expect("an index");
                let (index, mut beyond) = (indices[lane], self.poison(ty));
                beyond.poison = self.terms.truth(op != Op::Swizzle);
                let options = vectors.iter().flat_map(|vector| vector.iter()).chain([&beyond]);
                let (bits, poisons): (Vec<_>, Vec<_>) = options.map(|option| (option.bits, option.poison)).unzip();
                let picked =
                    Lane { bits: self.terms.pick(index.bits, &bits), poison: self.terms.pick(index.bits, &poisons) };
                self.spoil(picked, &[index.poison])
            }
        }
    }

    fn join(&mut self, parts: &[Lane], start: u32, width: u32) -> Lane {
        let (bits, poisons): (Vec<_>, Vec<_>) = parts.iter().map(|part| (part.bits, part.poison)).unzip();
        Lane { bits: self.terms.bits_of(&bits, start, width), poison: self.terms.any(&poisons) }
    }

    fn either(&mut self, condition: Term, a: Lane, b: Lane) -> Lane {
        let poison = if a.poison == b.poison { a.poison } else { self.terms.ite(condition, a.poison, b.poison) };
        Lane { bits: self.terms.ite(condition, a.bits, b.bits), poison }
    }

    /// The lane, as poison wherever one of `causes` holds.
    fn spoil(&mut self, lane: Lane, causes: &[Term]) -> Lane {
        Lane { poison: self.terms.any(&[&[lane.poison], causes].concat()), ..lane }
    }
}

pub(crate) fn gives_any_nan(op: Op) -> bool {
    use Op::*;
    op.is_rounding() || matches!(op, FAdd | FSub | FMul | FDiv | FSqrt | Fma | FpExt | FpTrunc | ReduceFAdd)
}
