//! The feature sets that a target's implications and constraints allow, as a satisfiability problem.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use rustc_hash::FxHashMap;
use tdgen_runtime::Type;
use tdgen_runtime::condition::ConditionId;

use crate::{Formula, Target};

/// Some of the feature sets. `!region` is all the others.
pub(super) type Region = Lit;

/// Only features that a condition or constraint mentions are variables; any other is on just where it is implied.
/// Every other variable is a conjunction of earlier ones.
pub(super) struct FeatureSpace<'a> {
    target: &'a Target,
    solver: BasicSolver,
    variables: Vec<Variable>,
    features: FxHashMap<u16, Region>,
    conditions: Vec<Option<Region>>,
    conjunctions: FxHashMap<Vec<Region>, Region>,
    everywhere: Region,
}

enum Variable {
    Feature(u16),
    All(Vec<Region>),
}

/// One allowed feature set.
pub(super) struct Point {
    pub(super) features: Vec<u64>,
    /// The value of each variable, as far as one has been asked for.
    values: Vec<bool>,
}

impl Point {
    pub(super) fn size(&self) -> u32 {
        self.features.iter().map(|word| word.count_ones()).sum()
    }

    fn has(&self, bit: u16) -> bool {
        self.features[usize::from(bit / 64)] >> (bit % 64) & 1 != 0
    }
}

impl<'a> FeatureSpace<'a> {
    /// A space in which to ask about the target's own conditions, and about `others`.
    pub(super) fn new(target: &'a Target, others: &[&Formula]) -> Self {
        let mut solver = BasicSolver::default();
        let everywhere = Lit::new(solver.new_var(lbool::UNDEF, false), true);
        solver.add_clause_reuse(&mut vec![everywhere]);
        let mut space = Self {
            target,
            solver,
            variables: vec![Variable::All(Vec::new())],
            features: FxHashMap::default(),
            conditions: vec![None; target.conditions.formulas().len()],
            conjunctions: FxHashMap::default(),
            everywhere,
        };

        let constraints = || target.features.constraints.iter().map(|constraint| &constraint.holds);
        let formulas = target.conditions.formulas().iter().chain(constraints()).chain(others.iter().copied());
        formulas.for_each(|formula| space.add_features(formula));
        space.add_implications();
        for formula in constraints() {
            let holds = space.formula(formula);
            space.solver.add_clause_reuse(&mut vec![holds]);
        }
        space
    }

    fn add_features(&mut self, formula: &Formula) {
        match formula {
            Formula::Feature(bit) if self.features.contains_key(bit) => {}
            &Formula::Feature(bit) => {
                // Deciding only features, and each as off, makes every model a minimal one.
                self.features.insert(bit, Lit::new(self.solver.new_var(lbool::FALSE, true), true));
                self.variables.push(Variable::Feature(bit));
            }
            Formula::Not(inner) => self.add_features(inner),
            Formula::All(parts) | Formula::Any(parts) => parts.iter().for_each(|part| self.add_features(part)),
        }
    }

    /// Each variable implies those that it reaches through features that are not variables.
    fn add_implications(&mut self) {
        let all = &self.target.features.features;
        let mut reached_from = vec![None; all.len()];
        for variable in &self.variables {
            let &Variable::Feature(source) = variable else { continue };
            let mut pending = all[usize::from(source)].implies.clone();
            while let Some(bit) = pending.pop() {
                if reached_from[usize::from(bit)].replace(source) == Some(source) {
                    continue;
                }
                match self.features.get(&bit) {
                    Some(&implied) => _ = self.solver.add_clause_reuse(&mut vec![!self.features[&source], implied]),
                    None => pending.extend(&all[usize::from(bit)].implies),
                }
            }
        }
    }

    /// Where one of the target's conditions holds.
    pub(super) fn condition(&mut self, id: ConditionId) -> Region {
        if let Some(region) = self.conditions[usize::from(id.0)] {
            return region;
        }
        let region = self.formula(self.target.conditions.get(id));
        *self.conditions[usize::from(id.0)].insert(region)
    }

    /// Where each of these conditions holds.
    pub(super) fn conditions(&mut self, ids: &[ConditionId]) -> Vec<Region> {
        ids.iter().map(|&id| self.condition(id)).collect()
    }

    /// Where a type is legal.
    pub(super) fn legal(&mut self, ty: Type) -> Region {
        let types = &self.target.types;
        let declarations = types.legal.iter().filter(|legal| legal.ty == ty);
        let guards = declarations.map(|legal| self.condition(types.guards[usize::from(legal.guard)])).collect();
        self.any(guards)
    }

    /// Where a formula holds. It must be made of the target's conditions, or have been given to [`new`](Self::new).
    pub(super) fn formula(&mut self, formula: &Formula) -> Region {
        let mut each = |parts: &[Formula]| parts.iter().map(|part| self.formula(part)).collect();
        match formula {
            Formula::Feature(bit) => self.features[bit],
            Formula::Not(inner) => !self.formula(inner),
            Formula::All(parts) => {
                let parts = each(parts);
                self.all(parts)
            }
            Formula::Any(parts) => {
                let parts = each(parts);
                self.any(parts)
            }
        }
    }

    /// Where all of these meet.
    pub(super) fn all(&mut self, mut parts: Vec<Region>) -> Region {
        parts.retain(|&part| part != self.everywhere);
        parts.sort_unstable();
        parts.dedup();
        if parts.len() <= 1 {
            return parts.pop().unwrap_or(self.everywhere);
        }
        if let Some(&known) = self.conjunctions.get(&parts) {
            return known;
        }
        let all = Lit::new(self.solver.new_var(lbool::UNDEF, false), true);
        for &part in &parts {
            self.solver.add_clause_reuse(&mut vec![!all, part]);
        }
        self.solver.add_clause_reuse(&mut parts.iter().map(|&part| !part).chain([all]).collect());
        self.variables.push(Variable::All(parts.clone()));
        self.conjunctions.insert(parts, all);
        all
    }

    /// The union of these.
    pub(super) fn any(&mut self, parts: Vec<Region>) -> Region {
        !self.all(parts.into_iter().map(|part| !part).collect())
    }

    /// The sets that have all of a point's features.
    pub(super) fn above(&mut self, point: &Point) -> Region {
        let on = self.features.iter().filter(|&(&bit, _)| point.has(bit));
        self.all(on.map(|(_, &region)| region).collect())
    }

    /// Whether some allowed set lies in all of these regions.
    pub(super) fn meet(&mut self, regions: &[Region]) -> bool {
        self.solver.solve_limited(regions) == lbool::TRUE
    }

    /// An allowed set that lies in all of these regions, and has no subset that does.
    pub(super) fn minimal_point(&mut self, regions: &[Region]) -> Option<Point> {
        if !self.meet(regions) {
            return None;
        }
        let on = self.features.iter().filter(|&(_, &region)| self.solver.value_lit(region) == lbool::TRUE);
        Some(Point { features: self.target.features.closure(on.map(|(bit, _)| bit)), values: Vec::new() })
    }

    /// Whether a point lies in a region.
    pub(super) fn contains(&self, region: Region, point: &mut Point) -> bool {
        let value = |values: &[bool], region: Region| values[region.var().idx() as usize] == region.sign();
        while point.values.len() <= region.var().idx() as usize {
            point.values.push(match &self.variables[point.values.len()] {
                &Variable::Feature(bit) => point.has(bit),
                Variable::All(parts) => parts.iter().all(|&part| value(&point.values, part)),
            });
        }
        value(&point.values, region)
    }
}

/// The set of just the features that the formulas ask for, taking the first of any choice, if it is allowed and they
/// hold in it. The solver's time grows with all conditions, so it is asked only where this guess fails.
pub(super) fn plain_witness(target: &Target, formulas: &[&Formula]) -> Option<Vec<u64>> {
    fn add_wanted(formula: &Formula, holds: bool, wanted: &mut Vec<u16>) {
        match (formula, holds) {
            (&Formula::Feature(bit), _) => wanted.extend(holds.then_some(bit)),
            (Formula::Not(inner), _) => add_wanted(inner, !holds, wanted),
            (Formula::All(parts), true) | (Formula::Any(parts), false) => {
                parts.iter().for_each(|part| add_wanted(part, holds, wanted));
            }
            (Formula::All(parts) | Formula::Any(parts), _) => {
                parts.iter().take(1).for_each(|part| add_wanted(part, holds, wanted));
            }
        }
    }
    let mut wanted = Vec::new();
    formulas.iter().for_each(|formula| add_wanted(formula, true, &mut wanted));
    let (features, constraints) = (target.features.closure(&wanted), target.features.constraints.iter());
    let mut all = formulas.iter().copied().chain(constraints.map(|it| &it.holds));
    all.all(|formula| formula.holds(&features)).then_some(features)
}
