//! How constants follow from the caller's, and what a search has asked about them.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::bits::{self, Bits, Word};
use super::compute::{Check, Computation};
use super::constant::{Constant, FormulaId, Stretch};
use super::interner::Interner;

/// A string of bits that a replay can work out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    /// The caller's constant with this position among the constants, and its width.
    Input(u32, u32),
    /// These bits, with stretches of other formulas laid over them.
    Assembled(Bits, Vec<Stretch>),
    /// An operation. One with fewer than three operands names some twice.
    Computed(Computation, [FormulaId; 3]),
}

impl Formula {
    pub(crate) fn width(&self) -> u32 {
        match self {
            Self::Input(_, width) => *width,
            Self::Assembled(background, _) => background.width(),
            Self::Computed(computation, _) => computation.lanes * computation.result_bits,
        }
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = FormulaId> {
        let (stretches, operands): (&[Stretch], &[FormulaId]) = match self {
            Self::Input(..) => (&[], &[]),
            Self::Assembled(_, stretches) => (stretches, &[]),
            Self::Computed(_, operands) => (&[], operands),
        };
        stretches.iter().map(|stretch| stretch.formula).chain(operands.iter().copied())
    }

    fn evaluate<'w>(&self, inputs: &[Bits], words: impl Fn(FormulaId) -> &'w [Word]) -> Bits {
        let mut out =
            if let Self::Assembled(background, _) = self { background.clone() } else { Bits::zero(self.width()) };
        match self {
            Self::Input(position, width) => {
                bits::copy(out.words_mut(), 0, inputs[*position as usize].words(), 0, *width)
            }
            Self::Assembled(_, stretches) => {
                stretches.iter().for_each(|&Stretch { at, width, formula, period, phase }| {
                    bits::copy_repeating(out.words_mut(), at, words(formula), period, phase, width);
                })
            }
            Self::Computed(computation, operands) => computation.run(operands.map(words), out.words_mut()),
        }
        out
    }
}

/// These formulas and all that they read, each after its sources, without those that are at hand.
pub(crate) fn sources_first(
    formulas: &[Formula],
    wanted: impl IntoIterator<Item = FormulaId>,
    is_at_hand: impl Fn(FormulaId) -> bool,
) -> BTreeSet<FormulaId> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(wanted));
    while let Some(id) = pending.pop() {
        if !is_at_hand(id) && found.insert(id) {
            pending.extend(formulas[id as usize].sources());
        }
    }
    found
}

/// A question about a formula, with its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test {
    pub formula: FormulaId,
    pub check: Check,
    pub passes: bool,
}

/// A position among the tests of one search.
pub(crate) type TestId = u32;

/// The formulas of searches for one operation, and the tests of the latest. Each formula follows its sources.
#[derive(Default)]
pub(crate) struct Formulas {
    formulas: Interner<Formula>,
    tests: Interner<Test>,
    /// Rules out a plan that would be right for only one value of the inputs.
    pub wants_general_plans: bool,
}

impl Formulas {
    pub(crate) fn all(&self) -> &[Formula] {
        self.formulas.items()
    }

    /// Every test of this search. Any constant that gives the same answers leads the search to the same end.
    pub(crate) fn path(&self) -> &[Test] {
        self.tests.items()
    }

    /// Starts a search with other values for the inputs.
    pub(crate) fn forget_path(&mut self) {
        self.tests = Interner::default();
    }

    /// Whether these inputs give each test its answer. `known` keeps the formulas' bits for further calls on them.
    pub(crate) fn meet(&self, tests: &[Test], inputs: &[Bits], known: &mut Vec<Option<Bits>>) -> bool {
        known.resize(self.all().len(), None);
        tests.iter().all(|test| {
            for id in sources_first(self.all(), [test.formula], |id| known[id as usize].is_some()) {
                let words = |id: FormulaId| known[id as usize].as_ref().expect("sources come first").words();
                known[id as usize] = Some(self.all()[id as usize].evaluate(inputs, words));
            }
            known[test.formula as usize].as_ref().is_some_and(|bits| test.check.passes(bits.words()) == test.passes)
        })
    }

    /// The caller's constant, of which the first `period` bits are given and the rest repeat those.
    pub(crate) fn input(&mut self, position: u32, bits: Bits, period: u32) -> Constant {
        Constant::from_formula(bits, self.formulas.intern(Formula::Input(position, period)), period)
    }

    /// The formula that gives all of a constant.
    pub(crate) fn of(&mut self, constant: &Constant) -> FormulaId {
        match *constant.stretches() {
            [Stretch { width, formula, period, phase: 0, .. }] if width == constant.width() && width == period => {
                formula
            }
            ref stretches => self.formulas.intern(Formula::Assembled(constant.background(), stretches.to_vec())),
        }
    }

    /// Folds an operation. On splats a replay then computes one lane.
    pub(crate) fn compute(&mut self, computation: Computation, operands: &[&Constant]) -> Constant {
        let operands = [0, 1, 2].map(|position| operands[position % operands.len()]);
        let mut bits = Bits::zero(computation.lanes * computation.result_bits);
        computation.run(operands.map(|operand| operand.sample().words()), bits.words_mut());
        if operands.iter().all(|operand| operand.literal().is_some()) {
            return bits.into();
        }
        let lane_bits = |operand: &Constant| operand.width() / computation.lanes;
        let on_splats = operands.iter().all(|operand| operand.is_always_uniform(lane_bits(operand)));
        let lanes = if on_splats { 1 } else { computation.lanes };
        let sources = operands.map(|operand| self.of(&operand.slice(0, lanes * lane_bits(operand))));
        let formula = self.formulas.intern(Formula::Computed(Computation { lanes, ..computation }, sources));
        Constant::from_formula(bits, formula, lanes * computation.result_bits)
    }

    /// The answer to a check, and the test that records it unless it is the same in every call.
    pub(crate) fn test(&mut self, constant: &Constant, check: Check) -> (bool, Option<TestId>) {
        let passes = check.passes(constant.sample().words());
        let (formula, check) = match check {
            _ if constant.literal().is_some() => return (passes, None),
            Check::Repeats { period, .. } if constant.is_always_uniform(period) => return (true, None),
            Check::Within { lanes, needed, .. } if needed == 0 || needed > lanes => {
                return (passes, None);
            }
            Check::Within { lane_bits, lo, hi, .. } if constant.is_always_uniform(lane_bits) => {
                (self.of(&constant.slice(0, lane_bits)), Check::Within { lane_bits, lanes: 1, needed: 1, lo, hi })
            }
            _ => (self.of(constant), check),
        };
        (passes, Some(self.tests.intern(Test { formula, check, passes })))
    }
}
