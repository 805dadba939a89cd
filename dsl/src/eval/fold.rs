//! Folding: an operator whose operands are known enough becomes its result. Here are numbers, logic and records.

use std::cmp::Ordering;

use super::shadow::Space;
use super::{Eval, Evaluator, Stop};
use crate::diagnostics::suggest;
use crate::store::{DefId, Kind, Sym, Ty, Val, View, needs};

/// `None` if the operands are not known enough.
pub(super) type Folded = Eval<Option<Val>>;

/// Unwraps an option, or leaves the operator unfolded.
macro_rules! known {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}
pub(super) use known;

impl Evaluator<'_> {
    /// The result of an operator, or else the operator itself.
    pub(super) fn fold(&mut self, kind: Kind, ty: Ty, operands: &[Val]) -> Eval<Val> {
        self.fold_in_pass(kind, ty, operands, false)
    }

    /// As [`Self::fold`], for the operands on the stack from `start` on, which it removes.
    #[inline]
    pub(super) fn fold_from_stack(&mut self, kind: Kind, ty: Ty, start: usize, last: bool) -> Eval<Val> {
        const FEW: usize = 6;
        let len = self.stack.len() - start;
        if let Kind::List | Kind::Dag | Kind::Bits = kind {
            self.node_from_stack(kind, ty, start)
        } else if len <= FEW {
            let mut operands = [Val::UNSET; FEW];
            for operand in operands[..len].iter_mut().rev() {
                *operand = self.stack.pop().unwrap_or(Val::UNSET);
            }
            self.fold_in_pass(kind, ty, &operands[..len], last)
        } else {
            let operands = self.stack.split_off(start);
            self.fold_in_pass(kind, ty, &operands, last)
        }
    }

    fn fold_in_pass(&mut self, kind: Kind, ty: Ty, operands: &[Val], last: bool) -> Eval<Val> {
        if let Some(result) = self.try_fold(kind, ty, operands, last)? {
            return Ok(result);
        }
        let needs = match kind {
            Kind::Cast if operands[0].as_text().is_some() => needs::LAST_PASS,
            Kind::Exists | Kind::Instances if operands[1].as_text().is_some() => needs::LAST_PASS,
            Kind::And | Kind::Or if self.short_circuit(kind, operands[0]).is_some() => needs::RETRY,
            _ => 0,
        };
        self.node_needing(kind, ty, operands, needs)
    }

    fn try_fold(&mut self, kind: Kind, ty: Ty, operands: &[Val], last: bool) -> Folded {
        use Kind::*;
        let checked_type = || Ty(operands[0].payload() as u32);
        match kind {
            FieldOf => self.fold_field(operands[0], operands[1].sym()),
            Cast => self.fold_cast(operands[0], ty, last),
            BitOf => self.bit_of(operands[0], operands[1].payload()).map(Some),
            Instance => self.instance(ty, operands).map(Some),
            If => Ok(self.store.as_int(operands[0]).map(|test| operands[if test != 0 { 1 } else { 2 }])),
            Cond => self.fold_cond(operands, ty),
            Eq | Ne | Lt | Le | Gt | Ge => Ok(self.compare(kind, operands[0], operands[1]).map(Val::bit)),
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                self.fold_arithmetic(kind, operands[0], operands[1])
            }
            Not => Ok(self.store.as_int(operands[0]).map(|int| Val::index((int == 0).into()))),
            LogTwo => match known!(self.store.as_int(operands[0])) {
                int @ 1.. => Ok(Some(Val::index(int.ilog2() as usize))),
                int => self.fail_fold(format!("`!logtwo` of {int}, which is not positive")),
            },
            Initialized => Ok((!operands[0].is_open()).then(|| Val::index((operands[0] != Val::UNSET).into()))),
            Isa => Ok(self.fold_isa(operands[1], checked_type()).map(|is| Val::index(is.into()))),
            Exists => Ok(self.fold_exists(operands[1], checked_type(), last).map(|is| Val::index(is.into()))),
            Instances if last || self.subjects.is_empty() => self.fold_instances(operands[1], checked_type(), ty),
            StrConcat | Interleave | Substr | Find | Subst | ToLower | ToUpper | Match | Repr => {
                self.fold_string(kind, ty, operands)
            }
            Size | Empty | Head | Tail | ListConcat | ListSplat | ListRemove | ListFlatten | Element | Slice
            | Range | InclusiveRange | Foreach | Filter | Sort | Foldl => self.fold_list(kind, ty, operands),
            Con | MakeDag | GetDagOp | SetDagOp | GetDagOpName | SetDagOpName | GetDagArg | SetDagArg | GetDagName
            | SetDagName => self.fold_dag(kind, ty, operands),
            Instances | LargeInt | Bits | List | Dag | Variable | AnonymousName | NamedArgument | Switch => Ok(None),
        }
    }

    /// The result of `!and` or `!or`, if its first operand decides it.
    pub(super) fn short_circuit(&mut self, kind: Kind, first: Val) -> Option<Val> {
        let decisive = if kind == Kind::And { 0 } else { -1 };
        (self.store.as_int(first)? == decisive).then(|| self.store.int(decisive))
    }

    fn fold_arithmetic(&mut self, kind: Kind, a: Val, b: Val) -> Folded {
        let (a, b) = (known!(self.store.as_int(a)), known!(self.store.as_int(b)));
        let result = match kind {
            Kind::Add => a.wrapping_add(b),
            Kind::Sub => a.wrapping_sub(b),
            Kind::Mul => a.wrapping_mul(b),
            Kind::And => a & b,
            Kind::Or => a | b,
            Kind::Xor => a ^ b,
            Kind::Div => match a.checked_div(b) {
                Some(quotient) => quotient,
                None if b == 0 => return self.fail_fold("division by zero"),
                None => return self.fail_fold(format!("dividing {a} by {b} overflows")),
            },
            _ if !(0..64).contains(&b) => return self.fail_fold(format!("cannot shift by {b}, only by 0 to 63")),
            Kind::Shl => a << b,
            Kind::Sra => a >> b,
            _ => (a as u64 >> b) as i64,
        };
        Ok(Some(self.store.int(result)))
    }

    pub(super) fn compare(&self, kind: Kind, a: Val, b: Val) -> Option<bool> {
        let is_equality = matches!(kind, Kind::Eq | Kind::Ne);
        let order = match (self.store.view(a), self.store.view(b)) {
            (View::Text(a), View::Text(b)) if is_equality => a.0.cmp(&b.0),
            (View::Text(a), View::Text(b)) => self.spelling(a).cmp(self.spelling(b)),
            (View::Def(a), View::Def(b)) if is_equality => a.cmp(&b),
            _ => self.store.as_int(a)?.cmp(&self.store.as_int(b)?),
        };
        Some(match order {
            Ordering::Less => matches!(kind, Kind::Ne | Kind::Lt | Kind::Le),
            Ordering::Equal => matches!(kind, Kind::Eq | Kind::Le | Kind::Ge),
            Ordering::Greater => matches!(kind, Kind::Ne | Kind::Gt | Kind::Ge),
        })
    }

    fn fold_cond(&mut self, clauses: &[Val], ty: Ty) -> Folded {
        for clause in clauses.chunks_exact(2) {
            if known!(self.store.as_int(clause[0])) != 0 {
                return self.cast(clause[1], ty);
            }
        }
        self.fail_fold("no condition of this `!cond` is true")
    }

    fn fold_field(&mut self, record: Val, name: Sym) -> Folded {
        let def = known!(record.as_def());
        if self.subjects.last().is_some_and(|subject| subject.def == Some(def)) {
            let (record, field) = (self.store.def_name(def), self.spelling(name));
            return self
                .fail_fold(format!("`{record}` cannot read `{record}.{field}` of itself; write just `{field}`"));
        }
        Ok(self.store.field_value(def, name).filter(|value| !value.is_open()))
    }

    fn fold_cast(&mut self, value: Val, to: Ty, last: bool) -> Folded {
        match self.store.view(value) {
            View::Def(def) if to == Ty::STRING => Ok(Some(Val::string(self.store.written_name(def)))),
            View::Text(name) if self.store.types.classes(to).is_some() => self.fold_lookup(name, to, last),
            _ => match self.store.as_int(value) {
                Some(int) if to == Ty::STRING => self.string(&int.to_string(), false).map(Some),
                _ => self.convert(value, to),
            },
        }
    }

    /// The record of this name. One that is being finished can find itself in its last pass.
    fn find_def(&mut self, name: Sym, last: bool) -> Option<DefId> {
        self.note_lookup(name);
        let own = || self.subjects.last()?.def.filter(|&def| last && self.store.def(def).name == name);
        self.store.def_by_name.get(self.filed(Space::Value, name)).or_else(own)
    }

    fn fold_lookup(&mut self, name: Sym, to: Ty, last: bool) -> Folded {
        match self.find_def(name, last) {
            Some(def) if self.store.is_a(self.store.def(def).ty, to) => Ok(Some(Val::def(def))),
            Some(def) if self.broken_defs.contains(&def) => Err(Stop),
            Some(def) => {
                let (found, to) = (self.describe(Val::def(def)), self.store.type_name(to));
                self.fail_fold(format!("cannot cast {found} to `{to}`"))
            }
            None if !last => Ok(None),
            None if self.is_lost(name) => Err(Stop),
            None => {
                let nearest = || suggest(self.spelling(name), self.def_names().map(|name| self.spelling(name)));
                let near = if self.report.mentions(self.site) { None } else { nearest() };
                let hint = near.map_or(String::new(), |near| format!("; did you mean `{near}`?"));
                self.fail_fold(format!("no record is named `{}`{hint}", self.spelling(name)))
            }
        }
    }

    fn fold_isa(&self, value: Val, class: Ty) -> Option<bool> {
        let ty = Some(self.store.type_of(value)).filter(|&ty| ty != Ty::UNSET)?;
        if self.store.converts(ty, class) {
            return Some(true);
        }
        (self.store.types.classes(class).is_none() || !value.is_open()).then_some(false)
    }

    fn fold_exists(&mut self, name: Val, class: Ty, last: bool) -> Option<bool> {
        match self.find_def(name.as_text()?, last) {
            Some(def) => Some(self.store.is_a(self.store.def(def).ty, class)),
            None => last.then_some(false),
        }
    }

    fn fold_instances(&mut self, pattern: Val, class: Ty, ty: Ty) -> Folded {
        let pattern = known!(pattern.as_text());
        self.spend(self.store.defined.len())?;
        let mut found = Vec::new();
        for index in 0..self.store.defined.len() {
            let def = self.store.defined[index];
            if !self.store.is_a(self.store.def(def).ty, class) {
                continue;
            }
            let name = self.store.written_name(def);
            if self.filed(Space::Value, name) == self.store.def(def).name && self.matches(name, pattern)? {
                found.push(def);
            }
        }
        found.sort_by(|&a, &b| natural_order(self.store.def_name(a), self.store.def_name(b)));
        self.node(Kind::List, ty, &found.into_iter().map(Val::def).collect::<Vec<_>>()).map(Some)
    }
}

/// Orders names by their bytes, but a longer run of digits after a shorter one: `R2` comes before `R10`.
fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
    }
    runs(a).cmp(runs(b))
}
