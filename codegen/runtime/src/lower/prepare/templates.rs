//! Finds templates: sequences for every constant that meets a guard.
//!
//! A search on one constant, the *seed*, notes each test that it makes of it. Any constant that gives the same answers
//! leads to the same sequence, so those tests are an *exact* guard. The few of them that the sequence itself relies on
//! are a *wide* guard, under which it is still right, though another template may be better.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::attempt::{Found, Searcher};
use super::entry::{Template, Templates};
use super::seeds;
use crate::Type;
use crate::lower::ir::bits::Bits;
use crate::lower::ir::compute::Check;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::formula::{Formula, Formulas, Test};
use crate::lower::ir::stop::Stop;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::search::ledger::Ledger;

/// A sequence that differs for more kinds of constant than this has no list of templates that is worth going through.
const MOST_PATHS: usize = 160;

/// The steps for some constants.
pub(super) type Recipe<'r> = &'r dyn Fn(&mut Emitter<'_, '_>, &[Constant]) -> Emitted;

/// Gathers the templates of one recipe.
pub(super) struct Collector<'a, 'r> {
    searcher: Searcher<'a>,
    recipe: Recipe<'r>,
    limit: u32,
    /// The width of each input, which a splat repeats.
    inputs: Vec<u32>,
    /// The type of the only constant, if its lanes differ.
    vector: Option<Type>,
    formulas: RefCell<Formulas>,
    /// The exact guard of each search so far, and what it found.
    paths: Vec<(Vec<Test>, Option<Found>)>,
}

impl<'a, 'r> Collector<'a, 'r> {
    /// For a recipe that may cost `limit`.
    pub(super) fn new(searcher: Searcher<'a>, inputs: Vec<u32>, limit: u32, recipe: Recipe<'r>) -> Self {
        Self { searcher, recipe, limit, inputs, vector: None, formulas: RefCell::default(), paths: Vec::new() }
    }

    /// Rules out sequences that are right for only their seed.
    pub(super) fn only_general(mut self) -> Self {
        self.formulas.get_mut().wants_general_plans = true;
        self
    }

    /// Finds no template where this vector has equal lanes that could share steps. A search for the very constant does.
    pub(super) fn for_lanes_of(self, vector: Option<Type>) -> Self {
        Self { vector, ..self }
    }

    /// Searches on these constants.
    pub(super) fn search(&mut self, seed: &[Bits]) -> Result<(), (Ledger, Stop)> {
        let input = |(position, (bits, &period)): (u32, (&Bits, &u32))| {
            self.formulas.borrow_mut().input(position, bits.clone(), period)
        };
        let constants: Vec<_> = (0..).zip(seed.iter().zip(&self.inputs)).map(input).collect();
        let found = self.searcher.attempt(&self.formulas, self.limit, |e| (self.recipe)(e, &constants));
        let mut has_equal_lanes = false;
        if let ([constant], Some(ty)) = (&constants[..], self.vector)
            && takes_lanes_apart(self.formulas.get_mut(), ty)
        {
            let distinct = Check::Distinct { lane_bits: ty.element_bits(), lanes: ty.lanes() };
            has_equal_lanes = !self.formulas.get_mut().test(constant, distinct).0;
        }
        self.paths.push((self.formulas.get_mut().path().to_vec(), None));
        self.paths.last_mut().expect("it was just added").1 = Some(found?).filter(|_| !has_equal_lanes);
        Ok(())
    }

    /// Searches on these constants, unless an earlier search took the path that they would.
    pub(super) fn sow(&mut self, seed: &[Bits]) {
        let (formulas, mut known) = (self.formulas.get_mut(), Vec::new());
        if self.paths.len() <= MOST_PATHS && !self.paths.iter().any(|(path, _)| formulas.meet(path, seed, &mut known)) {
            // Constants that have no sequence get no template, and their error when a caller gives them.
            let _ = self.search(seed);
        }
    }

    /// Searches on every kind of splat that the searches themselves tell apart, for a recipe of one constant.
    pub(super) fn sow_splats(&mut self, ty: Type) {
        let splat = |number: u64| [Bits::from_lanes(ty, |_| number.into())];
        self.sow(&splat(seeds::unremarkable_number()));
        let (mut followed, mut computes) = (0, false);
        while let Some((path, _)) = self.paths.get(followed) {
            let mut numbers = Vec::new();
            for test in path {
                match (&self.formulas.get_mut().all()[test.formula as usize], test.check) {
                    (Formula::Input(..), Check::Within { lo, hi, .. }) => {
                        numbers.extend([lo, hi, lo.wrapping_sub(1), hi.wrapping_add(1)].map(|number| number as u64));
                    }
                    _ if !computes => {
                        computes = true;
                        numbers.extend(seeds::numbers(ty.element_bits()));
                    }
                    _ => {}
                }
            }
            numbers.into_iter().for_each(|number| self.sow(&splat(number)));
            followed += 1;
        }
        seeds::common_numbers(ty.element_bits()).into_iter().for_each(|number| self.pin_splat(ty, number));
    }

    /// Adds a template for just this splat, if that makes it cheaper.
    ///
    /// A constant can happen to equal another in its sequence, and the two then share steps. No test foresees that.
    fn pin_splat(&mut self, ty: Type, number: i64) {
        let seed = [Bits::from_numbers(ty, &[number])];
        let (formulas, mut known) = (self.formulas.get_mut(), Vec::new());
        let costs = self.paths.iter().filter_map(|(_, found)| found.as_ref());
        let usual =
            costs.filter(|found| formulas.meet(&found.guard, &seed, &mut known)).map(|it| it.sequence.cost).min();
        // It takes two equal steps to share one.
        let Some(limit) = usual.filter(|&cost| cost >= 2).map(|cost| cost - 1) else { return };
        let input = formulas.input(0, seed[0].clone(), self.inputs[0]);
        let recipe = |e: &mut Emitter<'_, '_>| (self.recipe)(e, &[e.pin(&input, ty)?.into()]);
        if let Ok(found) = self.searcher.attempt(&self.formulas, limit, recipe) {
            self.paths.push((found.guard.clone(), Some(found)));
        }
    }

    /// The templates under their exact guards.
    pub(super) fn exact(self) -> Templates {
        let template = |(guard, found): (_, Option<Found>)| Some(Template { guard, sequence: found?.sequence });
        let list = self.paths.into_iter().filter_map(template).collect();
        Templates { inputs: self.inputs, formulas: self.formulas.into_inner().all().to_vec(), list }
    }

    /// The templates under their wide guards, the best first. There are none if the seeds have missed many paths.
    pub(super) fn wide(self) -> Templates {
        let is_complete = self.paths.len() <= MOST_PATHS;
        let mut found: Vec<Found> =
            self.paths.into_iter().filter_map(|(_, found)| found.filter(|_| is_complete)).collect();
        // Of two that are as cheap, the search took the one for fewer constants where it could.
        found.sort_by_key(|found| (found.sequence.rank(), narrowest_range(&found.guard)));
        let mut list: Vec<Template> = Vec::new();
        for Found { sequence, guard } in found {
            let is_shadowed = list.iter().any(|earlier| earlier.guard.iter().all(|test| guard.contains(test)));
            if !is_shadowed {
                list.push(Template { guard, sequence });
            }
        }
        Templates { inputs: self.inputs, formulas: self.formulas.into_inner().all().to_vec(), list }
    }
}

/// Whether some candidate has worked with single lanes of the constant.
fn takes_lanes_apart(formulas: &Formulas, ty: Type) -> bool {
    formulas.all().iter().filter(|formula| formula.width() <= ty.element_bits()).count() > 1
}

fn narrowest_range(guard: &[Test]) -> u64 {
    let range = |test: &Test| match test.check {
        Check::Within { lo, hi, .. } if test.passes => hi.abs_diff(lo),
        _ => u64::MAX - 1,
    };
    guard.iter().map(range).min().unwrap_or(u64::MAX)
}
