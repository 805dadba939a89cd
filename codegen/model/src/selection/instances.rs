//! A simplification on particular types, as a rule that can be proved.

use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::tables::Lengths;
use tdgen_runtime::select::tables::{Fact, NO_TERM, Term, TermKind};
use tdgen_runtime::select::terms::{Writer, is_proved_on, value_of, write};
use tdgen_runtime::{Assumptions, Op, Type};

use super::simplifications::Simplification;
use crate::lowering::{Expr, Node, NodeId, NodeKind, Operand, OperandKind, Rule, RuleKind};

/// The type of each term of a source, so far as it is chosen.
type Typing = Vec<Option<Type>>;

pub(super) fn rules(simplification: &Simplification) -> Vec<Rule> {
    let Simplification { terms, pattern, .. } = simplification;
    let every =
        (1..=pattern.bits).filter_map(Type::int).chain([Type::F16, Type::BF16, Type::F32, Type::F64, Type::F128]);
    let lanes: Vec<Type> = every.filter(|&ty| is_proved_on(ty, pattern.bits)).collect();
    let blank = vec![None; usize::from(pattern.from) + 1];
    let typings = lanes.iter().flat_map(|&ty| typings(terms, &lanes, (pattern.from, ty), blank.clone()));
    let forward: Vec<Rule> = typings.filter_map(|typing| instance(simplification, &typing)).collect();
    let reverse = |rule: &Rule| Rule { from: rule.to, to: rule.from, ..rule.clone() };
    let backward: Vec<Rule> = forward.iter().filter(|_| pattern.is_exact).map(reverse).collect();
    [forward, backward].concat()
}

/// Each way to go on with a typing, in which the term `at` has this type.
fn typings(terms: &[Term], lanes: &[Type], (at, ty): (u8, Type), mut typing: Typing) -> Vec<Typing> {
    if let Some(earlier) = typing[usize::from(at)].replace(ty) {
        return if earlier == ty { vec![typing] } else { Vec::new() };
    }
    let term = &terms[usize::from(at)];
    let TermKind::Apply(op) = term.0 else { return vec![typing] };
    let operands = |&named: &Type| op.operand_roles().iter().map(|role| role.of(named)).collect::<Option<Vec<_>>>();
    let with = |operands: Vec<Type>| {
        term.args().iter().copied().zip(operands).fold(vec![typing.clone()], |so_far, arg| {
            so_far.into_iter().flat_map(|typing| typings(terms, lanes, arg, typing)).collect()
        })
    };
    lanes.iter().filter_map(operands).filter(|operands| op.accepts(operands, ty)).flat_map(with).collect()
}

/// There is none if the result or the guard is ill-typed, and the simplification is then not made either.
fn instance(simplification: &Simplification, typing: &Typing) -> Option<Rule> {
    let (Simplification { terms, pattern, origin, .. }, mut instance) = (simplification, Instance::default());
    for ((at, term), ty) in (0..).zip(terms).zip(typing) {
        let node = instance.source(terms, at, term, (*ty)?)?;
        instance.source.push(node);
    }
    let from = instance.source[usize::from(pattern.from)];
    let (mut to, ty) = write(&mut instance, terms, pattern.to).filter(|&(_, ty)| ty == instance.expr.nodes[from].ty)?;
    if pattern.guard != NO_TERM {
        let (guard, _) = write(&mut instance, terms, pattern.guard)?;
        to = instance.operation(Op::Select, &[guard, to, from], ty);
    }
    Some(Rule {
        origin: origin.clone(),
        kind: RuleKind::Lowering,
        when: ConditionId::ALWAYS,
        assumes: Assumptions::NONE,
        operands: instance.operands,
        expr: instance.expr,
        from,
        to,
        lengths: Lengths::AsWritten,
        in_prelude: true,
        is_bundled: true,
        makes_up_nan: false,
    })
}

#[derive(Default)]
struct Instance {
    expr: Expr,
    operands: Vec<Operand>,
    /// The node of each term of the source.
    source: Vec<NodeId>,
    /// The node of each operand's fact.
    facts: Vec<(u8, NodeId)>,
}

impl Instance {
    fn add(&mut self, ty: Type, kind: NodeKind, args: &[NodeId]) -> NodeId {
        self.expr.nodes.push(Node { ty, kind, args: args.to_vec() });
        self.expr.nodes.len() - 1
    }

    fn operation(&mut self, op: Op, args: &[NodeId], ty: Type) -> NodeId {
        self.add(ty, NodeKind::Operation(op), args)
    }

    fn operand(&mut self, ty: Type, kind: OperandKind) -> NodeId {
        self.operands.push(Operand { name: format!("x{}", self.operands.len()), ty, kind });
        self.add(ty, NodeKind::Operand(self.operands.len() - 1), &[])
    }

    /// Any constant. One of over 64 bits matches only if it is small and positive.
    fn constant(&mut self, ty: Type) -> NodeId {
        let hi = i64::MAX >> 64_u32.saturating_sub(ty.bits());
        self.operand(ty, OperandKind::Immediate { lo: if ty.bits() > 64 { 0 } else { !hi }, hi })
    }

    fn source(&mut self, terms: &[Term], at: u8, term: &Term, ty: Type) -> Option<NodeId> {
        let fact = terms.iter().find_map(|it| {
            if let TermKind::Fact(fact) = it.0
                && it.args() == [at]
            {
                Some(fact)
            } else {
                None
            }
        });
        Some(match (term.0, fact) {
            (TermKind::Value, None) => self.operand(ty, OperandKind::Value),
            (TermKind::Value, Some(fact)) => self.operand_with(fact, at, ty.is_int().then_some(ty)?)?,
            (TermKind::Constant, _) => self.constant(ty),
            (TermKind::Number(number), _) => self.number(ty, value_of(number, ty)?)?,
            (TermKind::Apply(op), _) => {
                let args: Vec<_> = term.args().iter().map(|&arg| self.source[usize::from(arg)]).collect();
                self.operation(op, &args, ty)
            }
            _ => unreachable!("the source of a simplification has no other terms"),
        })
    }

    /// Any value of which a fact holds, for any such fact.
    fn operand_with(&mut self, fact: Fact, at: u8, ty: Type) -> Option<NodeId> {
        let free = self.operand(ty, OperandKind::Value);
        let (known, value) = match fact {
            Fact::Zeros => {
                let zeros = self.constant(ty);
                (zeros, self.operation(Op::AndNot, &[free, zeros], ty))
            }
            Fact::Signs => {
                let signs = self.operand(ty, OperandKind::Immediate { lo: 0, hi: (ty.bits() - 1).into() });
                let shifted = self.operation(Op::Shl, &[free, signs], ty);
                (signs, self.operation(Op::AShr, &[shifted, signs], ty))
            }
        };
        self.facts.push((at, known));
        (ty.bits() <= 64).then_some(value)
    }
}

impl Writer for Instance {
    type Value = NodeId;

    fn known(&self, term: u8) -> Option<(NodeId, Type)> {
        self.source.get(usize::from(term)).map(|&id| (id, self.expr.nodes[id].ty))
    }

    fn number(&mut self, ty: Type, number: i64) -> Option<NodeId> {
        let unused = 64_u32.saturating_sub(ty.bits());
        Some(self.add(ty, NodeKind::Constant(vec![number << unused >> unused]), &[]))
    }

    fn apply(&mut self, op: Op, args: &[NodeId], _: Type, result: Type) -> Option<NodeId> {
        Some(self.operation(op, args, result))
    }

    fn fact(&mut self, _: Fact, term: u8) -> Option<NodeId> {
        self.facts.iter().find(|&&(own, _)| own == term).map(|&(_, node)| node)
    }
}
