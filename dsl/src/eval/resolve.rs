//! Passes: substituting values for variables, and folding what then can be.

use super::{Eval, Evaluator};
use crate::store::{DefId, Kind, Node, Sym, Val, needs};

/// A value for a template argument or a loop's variable.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    name: Sym,
    given: Val,
    /// `given` may mention other bindings. This is what it came to, and in which pass.
    resolved: (u32, Val),
    busy: bool,
}

#[derive(Clone, Copy)]
enum FieldState {
    Untouched,
    Busy,
    Resolved(Val),
}

#[derive(Clone, Copy)]
enum Source {
    /// A range of [`Passes::bindings`].
    Bindings { start: usize, end: usize },
    /// The fields of the record being finished, whose states start at this index of [`Passes::fields`].
    Fields { def: DefId, states: usize, renamed: Option<(Val, Val)> },
}

#[derive(Clone, Copy)]
pub(super) struct Pass<'p> {
    source: Source,
    /// The `needs` that this pass can meet.
    offers: u32,
    /// Tells this pass's entries in the nodes' memos from those of others.
    epoch: u32,
    /// Whether what is still unknown now will stay so.
    pub last: bool,
    /// Whether a bit that refers to an unset bit stays a reference, as an instruction's operand bits must.
    keeps_unset_bits: bool,
    /// A variable of a bang operator that hides the source's, and the pass outside that operator.
    outer: Option<(Option<Sym>, &'p Pass<'p>)>,
}

/// The state of all running passes, which nest.
#[derive(Default)]
pub(super) struct Passes {
    bindings: Vec<Binding>,
    fields: Vec<FieldState>,
    epochs: u32,
    /// Counts the times that a variable was met while it was being resolved.
    cycles: u32,
}

#[derive(Clone, Copy)]
pub(super) struct PassMark {
    bindings: usize,
    fields: usize,
}

impl Passes {
    pub(super) fn mark(&self) -> PassMark {
        PassMark { bindings: self.bindings.len(), fields: self.fields.len() }
    }

    pub(super) fn rewind(&mut self, mark: PassMark) {
        self.bindings.truncate(mark.bindings);
        self.fields.truncate(mark.fields);
    }

    pub(super) fn bind(&mut self, name: Sym, given: Val) {
        self.bindings.push(Binding { name, given, resolved: (0, given), busy: false });
    }

    /// Replaces the value of the binding at `position` after `mark`.
    pub(super) fn rebind(&mut self, mark: PassMark, position: usize, given: Val) {
        self.bindings[mark.bindings + position].given = given;
    }

    fn pass(&mut self, source: Source, offers: u32) -> Pass<'static> {
        let last = matches!(source, Source::Fields { .. });
        Pass { source, offers: offers | needs::RETRY, epoch: self.epoch(), last, keeps_unset_bits: last, outer: None }
    }

    fn epoch(&mut self) -> u32 {
        self.epochs += 1;
        self.epochs
    }

    /// A pass that substitutes the bindings made since `mark`, whose names have the bits `offers`.
    pub(super) fn substitution(&mut self, mark: PassMark, offers: u32) -> Pass<'static> {
        self.pass(Source::Bindings { start: mark.bindings, end: self.bindings.len() }, offers)
    }

    /// `outer` with the binding just made. No other may have been left since `outer` began.
    pub(super) fn extended(&mut self, outer: &Pass<'_>, offers: u32) -> Pass<'static> {
        let start = if let Source::Bindings { start, .. } = outer.source { start } else { self.bindings.len() - 1 };
        self.pass(Source::Bindings { start, end: self.bindings.len() }, outer.offers | offers)
    }

    /// `pass`, giving up on records that do not exist yet.
    pub(super) fn made_last(&mut self, pass: &Pass<'_>) -> Pass<'static> {
        Pass { last: true, ..self.pass(pass.source, pass.offers | needs::LAST_PASS) }
    }

    /// The last pass over a record. `renamed` is its anonymous name, and the one that replaces it.
    pub(super) fn over_fields(&mut self, def: DefId, count: usize, renamed: Option<(Val, Val)>) -> Pass<'static> {
        let states = self.fields.len();
        self.fields.resize(states + count, FieldState::Untouched);
        self.pass(Source::Fields { def, states, renamed }, needs::FIELD | needs::LAST_PASS)
    }
}

impl Pass<'_> {
    /// The pass that this one was derived from, unless one in between hides `name`.
    #[inline]
    fn root_for(&self, name: Sym) -> Option<&Pass<'_>> {
        let mut pass = self;
        while let Some((hidden, outer)) = pass.outer {
            if hidden == Some(name) {
                return None;
            }
            pass = outer;
        }
        Some(pass)
    }
}

impl Evaluator<'_> {
    #[inline(always)]
    pub(super) fn resolve(&mut self, value: Val, pass: &Pass<'_>) -> Eval<Val> {
        if !value.is_open() {
            return Ok(value);
        }
        let node = self.store.node(value);
        if node.needs & pass.offers == 0 {
            Ok(value)
        } else if node.memo.0 == pass.epoch {
            Ok(node.memo.1)
        } else {
            self.resolve_node(value, pass)
        }
    }

    fn resolve_node(&mut self, value: Val, pass: &Pass<'_>) -> Eval<Val> {
        let (node, cycles) = (*self.store.node(value), self.passes.cycles);
        self.spend(node.len as usize)?;
        self.descend()?;
        let resolved = match node.kind {
            Kind::Variable => self.resolve_variable(value, pass)?,
            Kind::Bits => self.resolve_bits(value, &node, pass)?,
            Kind::If => self.resolve_if(value, &node, pass)?,
            Kind::AnonymousName => self.resolve_anonymous_name(value, pass),
            _ => self.resolve_operands(value, &node, pass)?,
        };
        self.budget.depth -= 1;
        // What waits for a record to appear may come out otherwise later in the same pass.
        let settled = !resolved.is_open() || self.store.node(resolved).needs & (needs::LAST_PASS | needs::RETRY) == 0;
        if settled && cycles == self.passes.cycles {
            self.store.values.nodes[value.payload()].memo = (pass.epoch, resolved);
        }
        Ok(resolved)
    }

    fn resolve_variable(&mut self, variable: Val, pass: &Pass<'_>) -> Eval<Val> {
        let name = self.store.operand(variable, 0).sym();
        let Some(pass) = pass.root_for(name) else { return Ok(variable) };
        let found = match pass.source {
            Source::Bindings { start, end } => {
                let (bindings, position) =
                    (&self.passes.bindings[start..end], self.store.operand(variable, 2).payload());
                let is_argument = self.store.node(variable).needs & needs::ARGUMENTS != 0;
                let index = match bindings.get(position) {
                    _ if !is_argument => bindings.iter().rposition(|binding| binding.name == name),
                    binding => binding.is_some_and(|binding| binding.name == name).then_some(position),
                };
                match index {
                    Some(index) if end - start == 1 => Some(bindings[index].given),
                    Some(index) => self.bound_value(start + index, pass)?,
                    None => None,
                }
            }
            Source::Fields { def, states, .. } => self.field_value(def, name, states, pass)?,
        };
        Ok(found.unwrap_or(variable))
    }

    fn bound_value(&mut self, index: usize, pass: &Pass<'_>) -> Eval<Option<Val>> {
        let binding = self.passes.bindings[index];
        if !binding.given.is_open() {
            return Ok(Some(binding.given));
        }
        if binding.resolved.0 == pass.epoch {
            return Ok(Some(binding.resolved.1));
        }
        if binding.busy {
            self.passes.cycles += 1;
            return Ok(None);
        }
        self.passes.bindings[index].busy = true;
        let resolved = self.resolve_decided(binding.given, pass);
        self.passes.bindings[index].busy = false;
        self.passes.bindings[index].resolved = (pass.epoch, resolved?);
        resolved.map(Some)
    }

    fn field_value(&mut self, def: DefId, name: Sym, states: usize, pass: &Pass<'_>) -> Eval<Option<Val>> {
        let def = self.store.def(def);
        let Some(index) = self.store.shapes.position(def.shape, name) else { return Ok(None) };
        let value = self.store.field_values[def.start as usize + index];
        match self.passes.fields[states + index] {
            FieldState::Resolved(value) => Ok(Some(value)),
            FieldState::Busy => {
                self.passes.cycles += 1;
                Ok(None)
            }
            FieldState::Untouched if !value.is_open() => Ok((value != Val::UNSET).then_some(value)),
            FieldState::Untouched => {
                self.passes.fields[states + index] = FieldState::Busy;
                let value = self.resolve_decided(value, pass)?;
                self.passes.fields[states + index] = FieldState::Resolved(value);
                Ok(Some(value))
            }
        }
    }

    /// Resolves a variable's value, which does not depend on the branch that happens to ask for it first.
    fn resolve_decided(&mut self, value: Val, pass: &Pass<'_>) -> Eval<Val> {
        let undecided = std::mem::take(&mut self.recursion.undecided);
        let resolved = self.resolve(value, pass);
        self.recursion.undecided = undecided;
        resolved
    }

    fn resolve_anonymous_name(&self, name: Val, pass: &Pass<'_>) -> Val {
        match pass.source {
            Source::Fields { renamed: Some((old, new)), .. } if old == name => self.store.operand(new, 0),
            Source::Fields { .. } => self.store.operand(name, 0),
            Source::Bindings { .. } if pass.last => self.store.operand(name, 0),
            Source::Bindings { .. } => name,
        }
    }

    fn resolve_bits(&mut self, bits: Val, node: &Node, pass: &Pass<'_>) -> Eval<Val> {
        let (start, mut changed) = (self.stack.len(), false);
        // Neighbouring bits mostly come from one value, which is then resolved once.
        let (mut source, mut resolved_source) = (Val::UNSET, Val::UNSET);
        for at in node.start..node.start + node.len {
            let old = self.store.values.operands[at as usize];
            let mut new = old;
            if old.is_open() && self.store.node(old).needs & pass.offers != 0 {
                new = if let Some(&[of, index]) = self.store.parts(old, Kind::BitOf) {
                    if of != source {
                        (source, resolved_source) = (of, self.resolve(of, pass)?);
                    }
                    if resolved_source == of { old } else { self.bit_of(resolved_source, index.payload())? }
                } else {
                    let resolved = self.resolve(old, pass)?;
                    self.bit_of(resolved, 0)?
                };
                if new == Val::UNSET && pass.keeps_unset_bits {
                    new = old;
                }
                changed |= new != old;
            }
            self.stack.push(new);
        }
        if changed {
            return self.node_from_stack(Kind::Bits, node.ty, start);
        }
        self.stack.truncate(start);
        Ok(bits)
    }

    fn resolve_if(&mut self, value: Val, node: &Node, pass: &Pass<'_>) -> Eval<Val> {
        let old = [0, 1, 2].map(|index| self.store.values.operands[node.start as usize + index]);
        let test = self.resolve(old[0], pass)?;
        if let Some(test) = self.store.as_int(test) {
            return self.resolve(if test != 0 { old[1] } else { old[2] }, pass);
        }
        self.recursion.undecided += 1;
        let new = [test, self.resolve(old[1], pass)?, self.resolve(old[2], pass)?];
        self.recursion.undecided -= 1;
        if new == old {
            return Ok(value);
        }
        self.site = self.sites[value.payload()];
        self.node(Kind::If, node.ty, &new)
    }

    fn resolve_operands(&mut self, value: Val, node: &Node, pass: &Pass<'_>) -> Eval<Val> {
        let (start, mut changed) = (self.stack.len(), false);
        for index in 0..node.len as usize {
            let old = self.store.values.operands[node.start as usize + index];
            let new = match (node.kind, index) {
                _ if !old.is_open() => old,
                (Kind::Dag, 0) => old,
                (Kind::Foreach | Kind::Filter | Kind::Sort, 2) => {
                    self.resolve_body(old, self.stack[start], None, pass)?
                }
                (Kind::Foldl, 4) => self.resolve_body(old, self.stack[start + 2], Some(self.stack[start + 3]), pass)?,
                (Kind::Instance, _) if pass.last => {
                    let inner = self.derived(pass, None);
                    self.resolve(old, &Pass { last: false, ..inner })?
                }
                (Kind::Cond, _) if index % 2 == 1 => self.resolve_clause(old, start, pass)?,
                _ => self.resolve(old, pass)?,
            };
            if let (Kind::And | Kind::Or, 0) = (node.kind, index)
                && let Some(decided) = self.short_circuit(node.kind, new)
            {
                return Ok(decided);
            }
            changed |= new != old;
            self.stack.push(new);
        }
        // LLVM resolves a dag's operator after its arguments, which shows in the numbers of anonymous records.
        if node.kind == Kind::Dag {
            let old = self.stack[start];
            let new = self.resolve(old, pass)?;
            (self.stack[start], changed) = (new, changed || new != old);
        }
        let retried = match node.kind {
            Kind::Cast | Kind::Exists | Kind::Instances => pass.last,
            Kind::Instance => node.needs & needs::RETRY != 0,
            _ => false,
        };
        if !changed && !retried {
            self.stack.truncate(start);
            return Ok(value);
        }
        self.site = self.sites[value.payload()];
        self.fold_from_stack(node.kind, node.ty, start, pass.last)
    }

    /// A value of a `!cond`, whose clauses up to its condition are on the stack from `start` on.
    fn resolve_clause(&mut self, value: Val, start: usize, pass: &Pass<'_>) -> Eval<Val> {
        let is_chosen = |this: &Self| {
            let mut tests = this.stack[start..].iter().step_by(2).rev().map(|&test| this.store.as_int(test));
            tests.next().flatten().is_some_and(|test| test != 0) && tests.all(|test| test == Some(0))
        };
        let undecided = u32::from(!is_chosen(self));
        self.recursion.undecided += undecided;
        let resolved = self.resolve(value, pass)?;
        self.recursion.undecided -= undecided;
        Ok(resolved)
    }

    fn derived<'p>(&mut self, pass: &'p Pass<'p>, hidden: Option<Sym>) -> Pass<'p> {
        Pass { epoch: self.passes.epoch(), keeps_unset_bits: false, outer: Some((hidden, pass)), ..*pass }
    }

    /// The body of a bang operator, in which its one or two variables hide the pass's.
    fn resolve_body(&mut self, body: Val, name: Val, second: Option<Val>, pass: &Pass<'_>) -> Eval<Val> {
        let hides = pass.keeps_unset_bits || self.scope.needs_of(name.sym()) & pass.offers != 0;
        let inner = if hides { self.derived(pass, Some(name.sym())) } else { *pass };
        match second {
            Some(second) => self.resolve_body(body, second, None, &inner),
            None => self.resolve(body, &inner),
        }
    }

    /// `body` with values for the variables of a bang operator.
    pub(super) fn apply(&mut self, body: Val, bindings: &[(Val, Val)]) -> Eval<Val> {
        let (mark, site, mut offers) = (self.passes.mark(), self.site, 0);
        for &(name, value) in bindings {
            self.passes.bind(name.sym(), value);
            offers |= self.scope.needs_of(name.sym());
        }
        let pass = self.passes.substitution(mark, offers);
        self.spend(1)?;
        let result = self.resolve(body, &pass)?;
        self.passes.rewind(mark);
        self.site = site;
        Ok(result)
    }

    /// Whether `value` mentions a variable with one of the bits `wanted`, other than those that it binds itself.
    /// With `only`, just that variable counts.
    pub(super) fn mentions(&mut self, value: Val, wanted: u32, only: Option<Val>) -> Eval<bool> {
        self.mentions_outside(value, wanted, only, &mut Vec::new())
    }

    fn mentions_outside(&mut self, value: Val, wanted: u32, only: Option<Val>, bound: &mut Vec<Val>) -> Eval<bool> {
        if !value.is_open() || self.store.node(value).needs & wanted == 0 {
            return Ok(false);
        }
        let node = *self.store.node(value);
        if only.is_none() && node.needs & wanted & !needs::LOCALS != 0 {
            return Ok(true);
        }
        if node.kind == Kind::Variable {
            return Ok(only.is_none_or(|only| only == value) && !bound.contains(&self.store.operand(value, 0)));
        }
        self.spend(node.len as usize)?;
        self.descend()?;
        let (outside, mut found) = (bound.len(), false);
        for index in 0..node.len as usize {
            match (node.kind, index) {
                (Kind::Foreach | Kind::Filter | Kind::Sort, 2) => bound.push(self.store.operand(value, 0)),
                (Kind::Foldl, 4) => bound.extend(&self.store.operands(value)[2..4]),
                _ => {}
            }
            found = found || self.mentions_outside(self.store.operand(value, index), wanted, only, bound)?;
        }
        bound.truncate(outside);
        self.budget.depth -= 1;
        Ok(found)
    }
}
