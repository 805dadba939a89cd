//! Enforces the limits on time, memory and depth, and builds values within them.

use super::{Eval, Evaluator};
use crate::limits;
use crate::store::{Kind, Ty, Val, needs};

/// Steps between two looks at the totals. No step takes more than a few hundred bytes.
const INTERVAL: u64 = 1 << 16;

#[derive(Default)]
pub(super) struct Budget {
    steps: u64,
    next_audit: u64,
    statement_start: u64,
    pub depth: usize,
    pub nesting: usize,
    /// Bytes of the drafts that classes and multiclasses keep.
    pub kept: usize,
    /// Bytes of the drafts of the current statement.
    pub held: usize,
}

impl Budget {
    pub(super) fn start_statement(&mut self) {
        (self.statement_start, self.held) = (self.steps, 0);
    }
}

impl Evaluator<'_> {
    #[inline(always)]
    pub(super) fn spend(&mut self, steps: usize) -> Eval<()> {
        self.budget.steps += steps as u64;
        if self.budget.steps > self.budget.next_audit { self.audit() } else { Ok(()) }
    }

    #[cold]
    fn audit(&mut self) -> Eval<()> {
        let budget = &mut self.budget;
        budget.next_audit = budget.steps + INTERVAL;
        let passed = if budget.steps - budget.statement_start > limits::STATEMENT_STEPS {
            limits::passed("the number of evaluation steps in one statement", limits::STATEMENT_STEPS as usize)
        } else if budget.steps > limits::STEPS {
            limits::passed("the number of evaluation steps", limits::STEPS as usize)
        } else if self.memory() > limits::MEMORY {
            limits::passed_size("the memory for records and values", limits::MEMORY)
        } else {
            return Ok(());
        };
        self.halt(passed)
    }

    fn memory(&self) -> usize {
        let tables = size_of_val(self.sites.as_slice()) + size_of_val(self.stack.as_slice()) + self.scope.bytes();
        self.store.bytes() + tables + self.instances.len() * 32 + self.budget.kept + self.budget.held
    }

    /// Enters a recursive call. The caller takes one from `budget.depth` afterwards.
    #[inline(always)]
    pub(super) fn descend(&mut self) -> Eval<()> {
        self.budget.depth += 1;
        if self.budget.depth > limits::EVALUATION_DEPTH {
            return self.halt(limits::passed("the depth of evaluation", limits::EVALUATION_DEPTH));
        }
        Ok(())
    }

    /// Checks the length of a list, dag or `bits` before it is built.
    pub(super) fn allow_elements(&mut self, count: u64) -> Eval<usize> {
        if count > limits::ELEMENTS as u64 {
            return self.halt(limits::passed("the number of elements in one value", limits::ELEMENTS));
        }
        Ok(count as usize)
    }

    /// Checks the length of a string before it is built.
    pub(super) fn allow_text(&mut self, bytes: usize) -> Eval<()> {
        if bytes > limits::VALUE_SIZE {
            return self.halt(limits::passed_size("the size of one value", limits::VALUE_SIZE));
        }
        self.spend(bytes / 8)
    }

    pub(super) fn string(&mut self, text: &str, code: bool) -> Eval<Val> {
        self.allow_text(text.len())?;
        Ok(Val::text(self.store.names.intern(text), code))
    }

    /// A node exactly as given, without folding.
    pub(super) fn node(&mut self, kind: Kind, ty: Ty, operands: &[Val]) -> Eval<Val> {
        self.node_needing(kind, ty, operands, 0)
    }

    #[inline]
    pub(super) fn node_needing(&mut self, kind: Kind, ty: Ty, operands: &[Val], mut needs: u32) -> Eval<Val> {
        self.spend(operands.len() + 1)?;
        if !matches!(kind, Kind::Bits | Kind::List | Kind::Dag | Kind::NamedArgument) {
            needs |= needs::OPERATOR;
        }
        let (value, new) = self.store.intern(kind, ty, operands, needs);
        if new {
            self.sites.resize(self.store.values.nodes.len(), self.site);
        }
        if new && !value.is_open() {
            self.allow_value(value)?;
        }
        Ok(value)
    }

    /// A node of the operands on the stack from `start` on, which it removes.
    #[inline]
    pub(super) fn node_from_stack(&mut self, kind: Kind, ty: Ty, start: usize) -> Eval<Val> {
        let mut stack = std::mem::take(&mut self.stack);
        let value = self.node(kind, ty, &stack[start..]);
        stack.truncate(start);
        self.stack = stack;
        value
    }

    /// Checks a value that a record may keep, and so a reader may walk or print.
    pub(super) fn allow_value(&mut self, value: Val) -> Eval<()> {
        let node = *self.store.node(value);
        if usize::from(node.depth) > limits::VALUE_DEPTH {
            return self.halt(limits::passed("the nesting of one value", limits::VALUE_DEPTH));
        }
        // A dag is a graph, whose shared parts a reader need visit only once.
        let is_graph =
            node.kind == Kind::Dag || node.kind == Kind::List && self.store.types.element(node.ty) == Some(Ty::DAG);
        if node.weight as usize > limits::VALUE_SIZE && !is_graph {
            return self.halt(limits::passed_size("the size of one value", limits::VALUE_SIZE));
        }
        self.allow_elements(node.len.into()).map(drop)
    }

    /// `list<element>`, unless that nests too deeply.
    pub(super) fn list_type(&mut self, element: Ty) -> Eval<Ty> {
        let depth = std::iter::successors(Some(element), |&ty| self.store.types.element(ty)).count();
        if depth > limits::VALUE_DEPTH {
            return self.halt(limits::passed("the nesting of one type", limits::VALUE_DEPTH));
        }
        Ok(self.store.types.list(element))
    }
}
