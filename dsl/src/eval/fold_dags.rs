//! Folding the operators on dags. A dag's operands are pairs of a value and a name, the operator's first.

use super::fold::{Folded, known};
use super::{Eval, Evaluator};
use crate::store::{Kind, Ty, Val};

impl Evaluator<'_> {
    pub(super) fn fold_dag(&mut self, kind: Kind, ty: Ty, operands: &[Val]) -> Folded {
        if kind == Kind::MakeDag {
            return self.fold_make_dag(operands[0], operands[1], operands[2]);
        }
        let dag = operands[0];
        let parts = known!(self.store.parts(dag, Kind::Dag));
        let (operator, operator_name) = (parts[0], parts[1]);
        match kind {
            Kind::Con => self.fold_con(dag, operands[1]),
            Kind::GetDagOp if operator.is_open() => Ok(None),
            Kind::GetDagOp if self.store.is_a(self.store.type_of(operator), ty) => Ok(Some(operator)),
            Kind::GetDagOp => {
                let expected = if ty == Ty::RECORD { "record".to_owned() } else { self.store.type_name(ty) };
                self.fail_fold(format!("the operator is {}, and not of type `{expected}`", self.describe(operator)))
            }
            Kind::GetDagOpName => Ok(Some(operator_name)),
            Kind::SetDagOp => {
                known!(operands[1].as_def());
                self.replaced(dag, 0, &[operands[1], Val::UNSET])
            }
            Kind::SetDagOpName => self.replaced(dag, 1, &[known!(as_name(operands[1]))]),
            _ => {
                let at = known!(self.argument_position(kind, dag, operands[1])?);
                let argument = self.store.operand(dag, at);
                match kind {
                    Kind::GetDagArg if self.store.converts(self.store.type_of(argument), ty) => Ok(Some(argument)),
                    Kind::GetDagArg => Ok(Some(Val::UNSET)),
                    Kind::GetDagName => Ok(Some(self.store.operand(dag, at + 1))),
                    Kind::SetDagArg => self.replaced(dag, at, &[operands[2]]),
                    _ => self.replaced(dag, at + 1, &[known!(as_name(operands[2]))]),
                }
            }
        }
    }

    fn replaced(&mut self, dag: Val, at: usize, with: &[Val]) -> Folded {
        let start = self.stack.len();
        self.stack.extend_from_slice(self.store.operands(dag));
        self.stack[start + at..][..with.len()].copy_from_slice(with);
        self.node_from_stack(Kind::Dag, Ty::DAG, start).map(Some)
    }

    /// Where among a dag's operands the argument with this index or name is.
    fn argument_position(&mut self, kind: Kind, dag: Val, key: Val) -> Eval<Option<usize>> {
        let count = self.store.operands(dag).len() / 2 - 1;
        let index = if let Some(name) = key.as_text() {
            self.spend(count)?;
            self.store.operands(dag)[2..].chunks_exact(2).position(|pair| pair[1].as_text() == Some(name))
        } else {
            usize::try_from(known!(self.store.as_int(key))).ok().filter(|&index| index < count)
        };
        match index {
            Some(index) => Ok(Some(2 + 2 * index)),
            None => {
                let (dag, key) = (self.store.brief(dag), self.store.brief(key));
                self.fail_fold(format!("`!{}`: `{dag}` has no argument {key}", kind.name()))
            }
        }
    }

    fn fold_con(&mut self, left: Val, right: Val) -> Folded {
        let (a, b) = (self.store.operands(left), known!(self.store.parts(right, Kind::Dag)));
        let either = |at: usize| if a[at] == Val::UNSET { b[at] } else { a[at] };
        if [a[0], b[0]].iter().any(|&operator| operator != Val::UNSET && operator.as_def().is_none()) {
            return Ok(None);
        }
        if b[0] != Val::UNSET && b[0] != either(0) {
            let (left, right) = (self.store.brief(left), self.store.brief(right));
            return self.fail_fold(format!("`!con` needs equal operators, but got `{left}` and `{right}`"));
        }
        let start = self.stack.len();
        self.stack.extend([either(0), either(1)]);
        self.stack.extend_from_slice(&a[2..]);
        self.stack.extend_from_slice(&b[2..]);
        self.node_from_stack(Kind::Dag, Ty::DAG, start).map(Some)
    }

    fn fold_make_dag(&mut self, operator: Val, values: Val, names: Val) -> Folded {
        let list = |list| if list == Val::UNSET { Some(None) } else { self.store.parts(list, Kind::List).map(Some) };
        let (values, names) = (known!(list(values)), known!(list(names)));
        let count = known!(values.or(names)).len();
        if names.is_some_and(|names| names.len() != count) {
            return Ok(None);
        }
        let mut parts = vec![operator, Val::UNSET];
        for index in 0..count {
            let item = |list: Option<&[Val]>| list.map_or(Val::UNSET, |list| list[index]);
            parts.extend([item(values), known!(as_name(item(names)))]);
        }
        self.node(Kind::Dag, Ty::DAG, &parts).map(Some)
    }
}

/// A string or `?`, which are what can name an argument.
fn as_name(value: Val) -> Option<Val> {
    (value == Val::UNSET || value.as_text().is_some()).then_some(value)
}
