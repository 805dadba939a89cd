//! Folding the operators on lists.

use rustc_hash::FxHashSet;

use super::fold::{Folded, known};
use super::{Eval, Evaluator};
use crate::store::{Kind, Ty, Val, View};

impl Evaluator<'_> {
    pub(super) fn fold_list(&mut self, kind: Kind, ty: Ty, operands: &[Val]) -> Folded {
        let first = operands[0];
        match kind {
            Kind::Size | Kind::Empty => {
                let size = match self.store.view(first) {
                    View::Text(text) => self.store.names.len(text),
                    View::Node(Kind::List) => self.store.operands(first).len(),
                    View::Node(Kind::Dag) => self.store.operands(first).len() / 2 - 1,
                    _ => return Ok(None),
                };
                Ok(Some(Val::index(if kind == Kind::Size { size } else { (size == 0).into() })))
            }
            Kind::Head | Kind::Tail => match known!(self.store.parts(first, Kind::List)) {
                [] => self.fail_fold(format!("`!{}` of an empty list", kind.name())),
                [head, ..] if kind == Kind::Head => Ok(Some(*head)),
                [_, tail @ ..] => {
                    let start = self.stack.len();
                    self.stack.extend_from_slice(tail);
                    self.node_from_stack(Kind::List, self.store.type_of(first), start).map(Some)
                }
            },
            Kind::Element => Ok(self.element(first, operands[1])),
            Kind::Slice => {
                let indices = known!(self.store.parts(operands[1], Kind::List));
                let elements: Vec<_> = known!(indices.iter().map(|&index| self.element(first, index)).collect());
                known!(self.store.parts(first, Kind::List));
                self.node(Kind::List, self.store.type_of(first), &elements).map(Some)
            }
            Kind::ListConcat => self.concatenate(operands, self.store.type_of(first)),
            Kind::ListFlatten => {
                let lists = known!(self.store.parts(first, Kind::List)).to_vec();
                match self.store.types.element(self.store.type_of(first)) {
                    Some(inner) if self.store.types.element(inner).is_some() => self.concatenate(&lists, inner),
                    _ => Ok(Some(first)),
                }
            }
            Kind::ListSplat => self.fold_splat(first, operands[1]),
            Kind::ListRemove => self.fold_remove(first, operands[1]),
            Kind::Range | Kind::InclusiveRange => self.fold_range(operands),
            Kind::Foreach if self.store.is(operands[1], Kind::Dag) => {
                self.map_dag(first, operands[1], operands[2]).map(Some)
            }
            Kind::Foreach | Kind::Filter => self.fold_map(kind, ty, first, operands[1], operands[2]),
            Kind::Sort => self.fold_sort(ty, first, operands[1], operands[2]),
            _ => {
                let (list, mut total) = (operands[1], first);
                for index in 0..known!(self.store.parts(list, Kind::List)).len() {
                    let item = self.store.operand(list, index);
                    total = self.apply(operands[4], &[(operands[2], total), (operands[3], item)])?;
                }
                Ok(Some(total))
            }
        }
    }

    /// An index out of range is no error yet, since it may sit in a branch that is not taken.
    fn element(&self, list: Val, index: Val) -> Option<Val> {
        self.store.parts(list, Kind::List)?.get(usize::try_from(self.store.as_int(index)?).ok()?).copied()
    }

    pub(super) fn concatenate(&mut self, lists: &[Val], ty: Ty) -> Folded {
        let mut count = 0;
        for &list in lists {
            count += known!(self.store.parts(list, Kind::List)).len() as u64;
        }
        self.allow_elements(count)?;
        let start = self.stack.len();
        for &list in lists {
            self.stack.extend_from_slice(self.store.operands(list));
        }
        self.node_from_stack(Kind::List, ty, start).map(Some)
    }

    fn fold_splat(&mut self, value: Val, count: Val) -> Folded {
        let element = known!(Some(self.store.type_of(value)).filter(|&ty| ty != Ty::UNSET));
        let count = match known!(self.store.as_int(count)) {
            count @ 0.. => self.allow_elements(count as u64)?,
            count => return self.fail_fold(format!("`!listsplat` cannot make {count} elements")),
        };
        let (ty, start) = (self.list_type(element)?, self.stack.len());
        self.stack.resize(start + count, value);
        self.node_from_stack(Kind::List, ty, start).map(Some)
    }

    fn fold_remove(&mut self, list: Val, unwanted: Val) -> Folded {
        let store = &self.store;
        // What `!eq` compares. Values that it cannot compare are never removed.
        let key = |&value: &Val| match store.view(value) {
            View::Text(text) => Some(Err(Val::string(text))),
            View::Def(_) => Some(Err(value)),
            _ => store.as_int(value).map(Ok),
        };
        let (items, unwanted) = (known!(store.parts(list, Kind::List)), known!(store.parts(unwanted, Kind::List)));
        let (steps, start) = (items.len() + unwanted.len(), self.stack.len());
        let unwanted: FxHashSet<_> = unwanted.iter().filter_map(key).collect();
        self.stack.extend(items.iter().filter(|item| !key(item).is_some_and(|key| unwanted.contains(&key))));
        self.spend(steps)?;
        self.node_from_stack(Kind::List, self.store.type_of(list), start).map(Some)
    }

    fn fold_range(&mut self, operands: &[Val]) -> Folded {
        let (first, end) = (known!(self.store.as_int(operands[0])), known!(self.store.as_int(operands[1])));
        let Some(&step) = operands.get(2) else {
            let start = self.stack.len();
            self.push_inclusive(first, end)?;
            return self.node_from_stack(Kind::List, Ty::INTS, start).map(Some);
        };
        let step = known!(self.store.as_int(step));
        if step == 0 {
            return self.fail_fold("the step of `!range` cannot be 0");
        }
        let count = if (first < end) == (step > 0) { first.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
        let start = self.stack.len();
        self.push_steps(first, step, count)?;
        self.node_from_stack(Kind::List, Ty::INTS, start).map(Some)
    }

    /// Pushes the numbers from `first` to `last`, upwards or downwards.
    pub(super) fn push_inclusive(&mut self, first: i64, last: i64) -> Eval<()> {
        self.push_steps(first, if first <= last { 1 } else { -1 }, first.abs_diff(last).saturating_add(1))
    }

    fn push_steps(&mut self, first: i64, step: i64, count: u64) -> Eval<()> {
        for index in 0..self.allow_elements(count)? {
            let int = self.store.int(first.wrapping_add(step.wrapping_mul(index as i64)));
            self.stack.push(int);
            self.spend(1)?;
        }
        Ok(())
    }

    fn fold_map(&mut self, kind: Kind, ty: Ty, name: Val, list: Val, body: Val) -> Folded {
        let start = self.stack.len();
        for index in 0..known!(self.store.parts(list, Kind::List)).len() {
            let item = self.store.operand(list, index);
            let result = self.apply(body, &[(name, item)])?;
            match self.store.as_int(result) {
                _ if kind == Kind::Foreach => self.stack.push(result),
                Some(0) => {}
                Some(_) => self.stack.push(item),
                None => {
                    self.stack.truncate(start);
                    return Ok(None);
                }
            }
        }
        self.node_from_stack(Kind::List, ty, start).map(Some)
    }

    /// Elements with equal keys keep their order.
    fn fold_sort(&mut self, ty: Ty, name: Val, list: Val, key: Val) -> Folded {
        let mut keyed = Vec::new();
        for item in known!(self.store.parts(list, Kind::List)).to_vec() {
            let key = self.apply(key, &[(name, item)])?;
            let text = || Some(Err(self.spelling(key.as_text()?).to_owned()));
            keyed.push((known!(self.store.as_int(key).map(Ok).or_else(text)), item));
        }
        keyed.sort_by(|(a, _), (b, _)| a.cmp(b));
        self.node(Kind::List, ty, &keyed.into_iter().map(|(_, item)| item).collect::<Vec<_>>()).map(Some)
    }

    /// `!foreach` over a dag, which reaches its operator and the leaves of the dags within it.
    fn map_dag(&mut self, name: Val, dag: Val, body: Val) -> Eval<Val> {
        let start = self.stack.len();
        self.descend()?;
        for index in (0..self.store.operands(dag).len()).step_by(2) {
            let item = self.store.operand(dag, index);
            let nested = index > 0 && self.store.is(item, Kind::Dag);
            let mapped = if nested { self.map_dag(name, item, body)? } else { self.apply(body, &[(name, item)])? };
            self.stack.extend([mapped, self.store.operand(dag, index + 1)]);
        }
        self.budget.depth -= 1;
        self.node_from_stack(Kind::Dag, Ty::DAG, start)
    }
}
