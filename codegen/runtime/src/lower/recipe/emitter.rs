//! Builds one candidate's graph. Each key that it asks for is answered by a planner, and inlined.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell, RefMut};

use super::budget::{Budget, UNLIMITED};
use super::costs::work_cost;
use super::graph::Graph;
use crate::lower::ir::bits::Bits;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::formula::Formulas;
use crate::lower::ir::key::Key;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::plan::{Answer, Plan, Reliance};
use crate::lower::ir::step::{Fragment, Step};
use crate::lower::ir::stop::{MAX_STEPS, Stop};
use crate::lower::ir::value::{Parts, Piece, Value};
use crate::parts::Layout;
use crate::{Op, Type};

pub(crate) type Emitted<T = Value> = Result<T, Stop>;

/// Answers the keys within a recipe.
pub(crate) trait Planner {
    /// The best plan that is known, after looking for one that costs at most `budget`.
    fn plan(&mut self, key: Key, budget: u32) -> Answer;
}

/// Its methods take `&self`, so that a recipe can nest them as it would write the expression.
pub(crate) struct Emitter<'s, 'a> {
    pub machine: Machine<'a>,
    planner: RefCell<&'s mut dyn Planner>,
    formulas: &'s RefCell<Formulas>,
    graph: RefCell<Graph>,
    reliance: RefCell<Reliance>,
    /// The `nesting` of each key with constants or a mask that it asks for.
    pub nesting: u8,
    /// Whether the comparisons of vectors that it asks for are to give lanes, whatever the target's own form.
    pub compares_in_lanes: Cell<bool>,
    /// Whether its last instruction only reads a flag, and is to be left to the caller.
    pub ends_in_flag: Cell<bool>,
    budget: Cell<Budget>,
    inputs: Cell<u32>,
    latest_priority: Cell<u32>,
    /// The sum of the weights of the plans without steps that it has inlined.
    inlined_weight: Cell<u32>,
}

impl<'s, 'a> Emitter<'s, 'a> {
    pub(crate) fn new(
        machine: Machine<'a>,
        planner: &'s mut dyn Planner,
        formulas: &'s RefCell<Formulas>,
        budget: Budget,
    ) -> Self {
        Self {
            machine,
            planner: RefCell::new(planner),
            formulas,
            graph: RefCell::default(),
            reliance: RefCell::default(),
            nesting: 0,
            compares_in_lanes: Cell::new(false),
            ends_in_flag: Cell::new(false),
            budget: Cell::new(budget),
            inputs: Cell::new(0),
            latest_priority: Cell::new(0),
            inlined_weight: Cell::new(0),
        }
    }

    pub(crate) fn finish(self, result: &Value) -> (Fragment, Reliance) {
        (self.graph.into_inner().finish(&result.parts), self.reliance.into_inner())
    }

    pub(crate) fn into_reliance(self) -> Reliance {
        self.reliance.into_inner()
    }

    pub(crate) fn reads_flags(&self) -> bool {
        self.graph.borrow().reads_flags()
    }

    pub(super) fn graph(&self) -> RefMut<'_, Graph> {
        self.graph.borrow_mut()
    }

    pub(super) fn formulas(&self) -> RefMut<'_, Formulas> {
        self.formulas.borrow_mut()
    }

    pub(super) fn reliance(&self) -> RefMut<'_, Reliance> {
        self.reliance.borrow_mut()
    }

    pub(crate) fn budget(&self) -> Budget {
        self.budget.get()
    }

    pub(crate) fn input_count(&self) -> u32 {
        self.inputs.get()
    }

    /// The priority of the plan that was inlined last.
    pub(crate) fn latest_priority(&self) -> u32 {
        self.latest_priority.get()
    }

    pub(crate) fn layout(&self, ty: Type) -> Emitted<Layout> {
        self.reliance().types |= self.machine.legalizer.grounds(ty);
        let layout = Layout::new(self.machine.legalizer, ty)?;
        if layout.count() as usize > MAX_STEPS { Err(Stop::TooLarge) } else { Ok(layout) }
    }

    /// A value in the next input registers.
    pub(crate) fn input(&self, ty: Type) -> Emitted {
        let layout = self.layout(ty)?;
        let first = self.inputs.replace(self.inputs.get() + layout.count());
        let input = |position| self.graph().add(Some(layout.register), Step::Input(position));
        Ok(Value::new(layout, (first..self.inputs.get()).map(input).collect()))
    }

    pub(crate) fn constant_value(&self, ty: Type, constant: &Constant) -> Emitted {
        let layout = self.layout(ty)?;
        Ok(self.graph().constant_value(layout, constant))
    }

    pub(crate) fn literal(&self, ty: Type, bits: Bits) -> Emitted {
        self.constant_value(ty, &bits.into())
    }

    pub(crate) fn constant_of(&self, value: &Value) -> Option<Constant> {
        let constant = self.graph().constant_of_value(value)?;
        // Only lanes that are all alike say what a scalable vector holds at every length.
        (!value.ty().is_scalable() || constant.is_always_uniform(value.ty().element_bits())).then_some(constant)
    }

    pub(crate) fn gather<'v>(&self, ty: Type, pieces: impl IntoIterator<Item = Piece<'v>>) -> Emitted {
        let (layout, mut is_scalable) = (self.layout(ty)?, ty.is_scalable());
        let pieces = pieces.into_iter().inspect(|piece| is_scalable |= piece.source.ty().is_scalable());
        let value = self.graph().gather(layout, pieces);
        if is_scalable && !self.graph().holds_at_any_length(&value) { Err(Stop::Scalable) } else { Ok(value) }
    }

    /// The same bits in this layout.
    pub(crate) fn lay_out(&self, value: &Value, layout: Layout) -> Value {
        if value.layout == layout {
            return value.clone();
        }
        let whole = Piece { source: value, from: 0, to: 0, width: layout.ty.bits() };
        self.graph().gather(layout, [whole]).extended_by(value.extension)
    }

    /// The value in the registers of its own type, wherever an instruction left it.
    pub(crate) fn in_own_registers(&self, value: &Value) -> Emitted {
        Ok(self.lay_out(value, self.layout(value.ty())?))
    }

    /// The operands from which a plan for this key starts.
    pub(crate) fn operands_of(&self, key: &Key) -> Emitted<Vec<Value>> {
        let operand = |(position, &ty): (usize, &Type)| {
            let is_condition = key.op == Op::Select && position == 0;
            let (ty, extension) = if is_condition { self.machine.condition_form(key.result)? } else { (ty, None) };
            let constant = key.constant(position);
            let value = constant.map_or_else(|| self.input(ty), |constant| self.constant_value(ty, constant))?;
            Ok(value.extended_by(extension))
        };
        key.operands.iter().enumerate().map(operand).collect()
    }

    /// The type in which a plan for this key ends, and its extension if it is a condition in wider lanes.
    pub(crate) fn result_form(&self, key: &Key) -> Emitted<(Type, Option<Op>)> {
        Ok(match key.op.is_comparison() {
            true if key.in_lanes => (key.ty().as_int(), Some(Op::SExt)),
            true => self.machine.condition_form(key.ty())?,
            false => (key.result, None),
        })
    }

    /// The plan for a key, which is not inlined.
    pub(super) fn plan_for(&self, key: Key) -> Emitted<Rc<Plan>> {
        self.planner.borrow_mut().plan(key, UNLIMITED).plan
    }

    /// How many steps it has, plus their costs. A plan without steps counts in full each time that it is inlined.
    pub(crate) fn weight(&self) -> u32 {
        let graph = self.graph();
        let steps = graph.nodes().iter().map(|node| &node.step).filter(|step| !matches!(step, Step::Input(_)));
        let own = steps.map(|step| 1 + work_cost(self.machine.tables, step));
        own.fold(self.inlined_weight.get(), u32::saturating_add)
    }

    /// Inlines the plan for a key. If that has no steps, the result is some unknown value.
    pub(crate) fn ask(&self, key: Key, args: &[Value]) -> Emitted {
        let mut inputs = Parts::new();
        for (_, arg) in args.iter().enumerate().filter(|(position, _)| key.constant(*position).is_none()) {
            inputs.extend(self.in_own_registers(arg)?.parts);
        }
        let (ty, extension) = self.result_form(&key)?;
        let layout = self.layout(ty)?;
        let has_parts = layout.count() > 1;

        self.machine.count_work(1);
        let answer = self.planner.borrow_mut().plan(key, self.budget().for_inner(has_parts));
        self.change_budget(|budget| budget.was_binding |= !answer.is_settled);
        let plan = answer.plan?;
        self.reliance().keys.extend(answer.key);
        self.reliance().add(&plan.reliance);
        self.latest_priority.set(plan.priority);

        let mut graph = self.graph();
        let before = graph.len();
        let parts = match &plan.steps {
            Some(steps) => graph.inline(steps, &inputs),
            None => {
                self.inlined_weight.update(|weight| weight.saturating_add(plan.cost));
                (0..layout.count()).map(|_| graph.unknown(layout.register)).collect()
            }
        };
        let added = graph.nodes()[before..].iter().map(|node| work_cost(self.machine.tables, &node.step));
        if !has_parts && !self.change_budget(|budget| budget.spend(added.fold(0, u32::saturating_add))) {
            return Err(Stop::OverBudget);
        }
        if graph.len() > MAX_STEPS { Err(Stop::TooLarge) } else { Ok(Value::new(layout, parts).extended_by(extension)) }
    }

    /// Gives up, since the candidate is sure to cost more than it may.
    pub(super) fn over_budget(&self) -> Stop {
        self.change_budget(|budget| budget.was_binding = true);
        Stop::OverBudget
    }

    fn change_budget<T>(&self, change: impl FnOnce(&mut Budget) -> T) -> T {
        let mut budget = self.budget.get();
        let result = change(&mut budget);
        self.budget.set(budget);
        result
    }
}
