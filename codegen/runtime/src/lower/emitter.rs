//! Builds one candidate's graph. Each operation that it applies is answered by the search, and inlined.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell, RefMut};

use super::bits::Bits;
use super::budget::{Budget, UNLIMITED};
use super::gather::{Piece, Value};
use super::graph::{Fragment, Graph, Step};
use super::key::Key;
use super::search::{Goal, Reliance, Search, Stop, Task, insert_sorted};
use super::strategy::{self, lanes};
use super::{MAX_STEPS, Machine, fold, schedule};
use crate::isa::tables::POISON_LANE;
use crate::parts::Layout;
use crate::{Assumptions, Op, Type};

pub(super) type Emitted<T = Value> = Result<T, Stop>;

/// Its methods take `&self`, so that a recipe can nest them as it would write the expression.
pub(super) struct Emitter<'s, 'a> {
    pub machine: Machine<'a>,
    search: RefCell<&'s mut Search<'a>>,
    graph: RefCell<Graph>,
    reliance: RefCell<Reliance>,
    reader: Option<Task>,
    nesting: u8,
    budget: Option<&'s Cell<Budget>>,
    inputs: Cell<u32>,
    latest_priority: Cell<u32>,
    /// When set, the keys that it asks for are also kept here.
    pub asked: Option<RefCell<Vec<Key>>>,
}

impl<'s, 'a> Emitter<'s, 'a> {
    /// For a caller's operation, whose keys are searched to the end.
    pub(super) fn new(search: &'s mut Search<'a>) -> Self {
        Self {
            machine: search.machine,
            search: RefCell::new(search),
            graph: RefCell::new(Graph::new()),
            reliance: RefCell::default(),
            reader: None,
            nesting: 0,
            budget: None,
            inputs: Cell::new(0),
            latest_priority: Cell::new(0),
            asked: None,
        }
    }

    pub(super) fn for_candidate(
        search: &'s mut Search<'a>,
        reader: Option<Task>,
        nesting: u8,
        budget: &'s Cell<Budget>,
    ) -> Self {
        Self { reader, nesting, budget: Some(budget), ..Self::new(search) }
    }

    pub(super) fn finish(self, result: &Value) -> (Fragment, Reliance) {
        (self.graph.into_inner().finish(&result.parts), self.reliance.into_inner())
    }

    pub(super) fn into_reliance(self) -> Reliance {
        self.reliance.into_inner()
    }

    pub(super) fn reads_flags(&self) -> bool {
        self.graph.borrow().reads_flags()
    }

    pub(super) fn graph(&self) -> RefMut<'_, Graph> {
        self.graph.borrow_mut()
    }

    pub(super) fn reliance(&self) -> RefMut<'_, Reliance> {
        self.reliance.borrow_mut()
    }

    pub(super) fn input_count(&self) -> u32 {
        self.inputs.get()
    }

    /// The priority of the plan that was inlined last.
    pub(super) fn latest_priority(&self) -> u32 {
        self.latest_priority.get()
    }

    pub(super) fn layout(&self, ty: Type) -> Emitted<Layout> {
        self.reliance().types |= self.machine.legalizer.grounds(ty);
        let layout = Layout::new(self.machine.legalizer, ty)?;
        if layout.count() as usize > MAX_STEPS { Err(Stop::TooLarge) } else { Ok(layout) }
    }

    /// A value in the next input registers.
    pub(super) fn input(&self, ty: Type) -> Emitted {
        let layout = self.layout(ty)?;
        let first = self.inputs.replace(self.inputs.get() + layout.count());
        let input = |position| self.graph().add(Some(layout.register), Step::Input(position));
        Ok(Value::new(layout, (first..self.inputs.get()).map(input).collect()))
    }

    pub(super) fn constant_bits(&self, ty: Type, bits: &Bits) -> Emitted {
        let layout = self.layout(ty)?;
        Ok(self.graph().constant_value(layout, bits))
    }

    pub(super) fn bits_of(&self, value: &Value) -> Option<Bits> {
        self.graph().bits_of(value)
    }

    pub(super) fn gather<'v>(&self, ty: Type, pieces: impl IntoIterator<Item = Piece<'v>>) -> Emitted {
        let layout = self.layout(ty)?;
        Ok(self.graph().gather(layout, pieces))
    }

    /// The same bits in this layout.
    pub(super) fn lay_out(&self, value: &Value, layout: Layout) -> Value {
        if value.layout == layout {
            return value.clone();
        }
        let whole = Piece { source: value, from: 0, to: 0, width: layout.ty.bits() };
        self.graph().gather(layout, [whole]).extended_by(value.extension)
    }

    /// The value in the registers of its own type, wherever an instruction left it.
    pub(super) fn in_own_registers(&self, value: &Value) -> Emitted {
        Ok(self.lay_out(value, self.layout(value.ty())?))
    }

    /// The operands from which a plan for this key starts.
    pub(super) fn operands_of(&self, key: &Key) -> Emitted<Vec<Value>> {
        let operand = |(position, &ty): (usize, &Type)| {
            let is_condition = key.op == Op::Select && position == 0;
            let (ty, extension) = if is_condition { self.machine.condition_form(key.result)? } else { (ty, None) };
            let value = key.constant(position).map_or_else(|| self.input(ty), |bits| self.constant_bits(ty, bits))?;
            Ok(value.extended_by(extension))
        };
        key.operands.iter().enumerate().map(operand).collect()
    }

    /// A value in the form in which a plan for this key ends.
    pub(super) fn as_result_of(&self, key: &Key, value: &Value) -> Emitted {
        let (ty, extension) = self.result_form(key)?;
        self.in_own_registers(&self.reform(value, ty, extension)?)
    }

    fn result_form(&self, key: &Key) -> Emitted<(Type, Option<Op>)> {
        Ok(if key.op.is_comparison() { self.machine.condition_form(key.ty())? } else { (key.result, None) })
    }

    /// An operation other than a shuffle.
    pub(super) fn apply(&self, op: Op, args: &[&Value], result: Type, assumptions: Assumptions) -> Emitted {
        if op == Op::Freeze {
            // Registers hold plain bits.
            return Ok(args[0].clone());
        }
        if let Some(value) = self.apply_to_conditions(op, args, result)? {
            return Ok(value);
        }
        let mut args: Vec<Value> = (args.iter().enumerate())
            .map(|(position, arg)| match op {
                Op::Select if position == 0 => self.condition_for(arg, result),
                _ if Key::index_operand(op) == Some(position) => self.resize(Op::ZExt, &self.plain(arg)?, Type::I32),
                _ => self.plain(arg),
            })
            .collect::<Emitted<_>>()?;
        let mut constants: Vec<_> = args.iter().map(|arg| self.bits_of(arg)).collect();
        if fold::commutes(op) && constants[0].is_some() {
            args.swap(0, 1);
            constants.swap(0, 1);
        }
        if let Some(value) = fold::simplify(self, op, &args, &constants, result)? {
            return Ok(value);
        }
        if op == Op::BuildVector && args.iter().all(|arg| *arg == args[0]) {
            return self.apply(Op::Splat, &[&args[0]], result, assumptions);
        }
        self.ask(self.key(op, &args, constants, result, assumptions), &args)
    }

    pub(super) fn shuffle(&self, a: &Value, b: &Value, mask: &[u16]) -> Emitted {
        let (mut a, mut b, mut mask) = (self.plain(a)?, self.plain(b)?, mask.to_vec());
        let (lanes, result) = (a.ty().lanes() as u16, a.ty().vector(mask.len() as u32).ok_or(Stop::TooLarge)?);
        let reads = |side: u16| mask.iter().any(|&lane| lane != POISON_LANE && lane / lanes == side);
        if a == b || !reads(0) || !reads(1) {
            (a, b) = if reads(0) { (a.clone(), a) } else { (b.clone(), b) };
            mask.iter_mut().filter(|lane| **lane != POISON_LANE).for_each(|lane| *lane %= lanes);
        }
        let keeps_lanes = (0..).zip(&mask).all(|(position, &lane)| lane == position || lane == POISON_LANE);
        let (args, none) = ([a, b], Assumptions::NONE);
        let constants: Vec<_> = args.iter().map(|arg| self.bits_of(arg)).collect();
        if (keeps_lanes && args[0] == args[1]) || constants.iter().all(Option::is_some) {
            return lanes::pick(self, &args, &mask, result);
        }
        self.ask(Key { mask, nesting: self.nesting, ..self.key(Op::Shuffle, &args, constants, result, none) }, &args)
    }

    fn key(&self, op: Op, args: &[Value], constants: Vec<Option<Bits>>, result: Type, granted: Assumptions) -> Key {
        let operands: Vec<Type> = args.iter().map(Value::operand_type).collect();
        let has_floats = result.is_float() || operands.iter().any(|ty| ty.is_float());
        // With no NaN in the result, it does not matter which one a rule would give.
        let granted = if granted.contains(Assumptions::NO_NANS) { granted | Assumptions::ANY_NAN } else { granted };
        let assumptions = if has_floats { granted } else { Assumptions::NONE };
        let (constants, nesting) =
            if constants.iter().any(Option::is_some) { (constants, self.nesting) } else { (Vec::new(), 0) };
        Key { op, operands, result, assumptions, constants, mask: Vec::new(), nesting }
    }

    /// Inlines the plan for a key.
    pub(super) fn ask(&self, key: Key, args: &[Value]) -> Emitted {
        if self.search.borrow().goal == Goal::Existence {
            return self.ask_whether(key);
        }
        let mut inputs = Vec::new();
        for (_, arg) in args.iter().enumerate().filter(|(position, _)| key.constant(*position).is_none()) {
            inputs.extend(self.in_own_registers(arg)?.parts);
        }
        let (ty, extension) = self.result_form(&key)?;
        let layout = self.layout(ty)?;
        if let Some(asked) = &self.asked {
            asked.borrow_mut().push(key.clone());
        }
        let has_parts = layout.count() > 1;
        let most = self.budget.map_or(UNLIMITED, |budget| budget.get().for_inner(has_parts));
        let answer = self.search.borrow_mut().plan(key, self.reader, most);
        self.with_budget(|budget| budget.was_binding |= !answer.is_settled);
        let plan = answer.plan?;
        insert_sorted(&mut self.reliance().entries, answer.entry);
        self.reliance().add(&plan.reliance);
        self.latest_priority.set(plan.priority);

        let mut graph = self.graph();
        let before = graph.len();
        let parts = graph.inline(&plan.fragment, &inputs);
        let added = graph.nodes()[before..].iter().map(|node| schedule::work_cost(self.machine.tables, &node.step));
        if !has_parts && self.with_budget(|budget| budget.spend(added.fold(0, u32::saturating_add))) == Some(false) {
            return Err(Stop::OverBudget);
        }
        if graph.len() > MAX_STEPS { Err(Stop::TooLarge) } else { Ok(Value::new(layout, parts).extended_by(extension)) }
    }

    fn with_budget<T>(&self, change: impl FnOnce(&mut Budget) -> T) -> Option<T> {
        let (cell, mut budget) = self.budget.map(|cell| (cell, cell.get()))?;
        let result = change(&mut budget);
        cell.set(budget);
        Some(result)
    }

    /// Gives an unknown value if the key has any plan.
    fn ask_whether(&self, key: Key) -> Emitted {
        let (ty, extension) = self.result_form(&key)?;
        let layout = self.layout(ty)?;
        let mut search = self.search.borrow_mut();
        // A plan for any operands will do for constants too, and spares a search for each constant.
        let has_general_form = !key.constants.is_empty() && key.mask.is_empty() && strategy::may_load_constants(&key);
        let general = has_general_form.then(|| {
            let (operands, constants, mask) = (key.operands.clone(), Vec::new(), Vec::new());
            search.plan(Key { operands, constants, mask, nesting: 0, ..key }, self.reader, UNLIMITED).plan
        });
        let plan = if let Some(Ok(found)) = general { found } else { search.plan(key, self.reader, UNLIMITED).plan? };
        self.reliance().add(&plan.reliance);

        let mut graph = self.graph();
        let parts = (0..layout.count()).map(|_| graph.unknown(layout.register)).collect();
        if graph.len() > MAX_STEPS { Err(Stop::TooLarge) } else { Ok(Value::new(layout, parts).extended_by(extension)) }
    }
}
