//! Reads lowerings and library calls, each of which makes one rule.

use tdgen_dsl::Record;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::tables::Lengths;
use tdgen_runtime::select::tables::{MAX_ARGS, MAX_SOURCE_ARGS, MAX_SOURCE_TERMS, NO_TERM};
use tdgen_runtime::{Assumptions, Op, Type};

use super::fault::{Checked, Read, fault, in_field};
use super::lengths::check_any_length;
use super::read::{assumptions, cost};
use super::reader::Reader;
use super::scope::{Scope, Side};
use super::{NodeId, NodeKind, OperandKind, Rule, RuleKind};
use crate::Conditions;

impl<'r> Reader<'r> {
    /// The rule, and whether only a selection can use it.
    pub(super) fn read_lowering(&self, record: Record<'r>, conditions: &mut Conditions) -> Read<(Rule, bool)> {
        let when = conditions.when(record)?;
        let mut scope = Scope::new(self, Side::From);
        // A rule for when a feature is off may well be for a type that has left its class.
        scope.ignores_classes = !conditions.get(when).holds(&self.all_features);
        scope.is_any_length = record.is_a("tdgen.AnyLength");
        let target = in_field(record, "To", || Scope::root(record.get("To")?))?;
        // The type of a conversion's result may be written on the other side alone.
        let hint = Scope::new(self, Side::To).natural_type(target).ok().flatten();
        let from = source(&mut scope, record, hint)?;
        let fault_as_one = pattern_fault(&scope, from);
        scope.side = Side::To;
        let to = in_field(record, "To", || scope.in_register(target, scope.ty(from), None, &|| "the result".into()))?;

        let any_lanes = record.is_a("Expansion");
        if any_lanes && (scope.ty(from).is_vector() || !is_lanewise(&scope)) {
            return Err(Some(record.origin().error("an `Expansion` is written with lane-wise operations on scalars")));
        }
        if scope.is_any_length {
            in_field(record, "From", || check_any_length(&scope))?;
        }
        let lengths = match (any_lanes, scope.is_any_length) {
            (true, _) => Lengths::AnyLanes,
            (_, true) => Lengths::AnyVectors,
            _ => Lengths::AsWritten,
        };
        let instructions = scope.expr.instructions().map(|id| self.lowerings.instructions[id].assumes);
        let assumes = instructions.fold(assumptions(record)?, Assumptions::union);
        let is_for_selection = |id: usize| self.lowerings.instructions[id].is_for_selection;
        let is_combination = fault_as_one.is_some()
            || record.is_a("tdgen.ForSelection")
            || scope.expr.instructions().any(is_for_selection);
        if is_combination {
            in_field(record, "From", || check_combination(&scope, (from, to), any_lanes))?;
        }
        Ok((Rule { when, assumes, lengths, ..self.rule(record, RuleKind::Lowering, scope, from, to) }, is_combination))
    }

    pub(super) fn read_call(&self, record: Record<'r>, when: ConditionId) -> Read<Rule> {
        let mut scope = Scope::new(self, Side::From);
        let from = source(&mut scope, record, None)?;
        in_field(record, "From", || pattern_fault(&scope, from).map_or(Ok(()), |reason| fault!("{reason}")))?;
        let symbol = in_field(record, "Symbol", || match record.get::<&str>("Symbol")? {
            "" => fault!("a function needs a name"),
            symbol => Ok(symbol.to_owned()),
        })?;
        let convention =
            record.get::<Option<Record<'r>>>("Conv")?.map(|convention| self.types.convention_of(convention));
        Ok(Rule {
            when,
            ..self.rule(record, RuleKind::LibCall { symbol, cost: cost(record)?, convention }, scope, from, from)
        })
    }

    pub(super) fn rule(
        &self,
        record: Record<'r>,
        kind: RuleKind,
        scope: Scope<'_, 'r>,
        from: NodeId,
        to: NodeId,
    ) -> Rule {
        Rule {
            origin: record.origin(),
            kind,
            when: ConditionId::ALWAYS,
            assumes: Assumptions::NONE,
            operands: scope.operands,
            expr: scope.expr,
            from,
            to,
            lengths: Lengths::AsWritten,
            in_prelude: record < self.prelude_end,
            is_bundled: self.records.is_bundled(record),
            makes_up_nan: record.is_a("tdgen.MakesUpNaN"),
        }
    }
}

fn source<'r>(scope: &mut Scope<'_, 'r>, record: Record<'r>, hint: Option<Type>) -> Read<NodeId> {
    in_field(record, "From", || {
        let from = scope.value(Scope::root(record.get("From")?)?, hint)?;
        check_operands(scope)?;
        // Types that were worked out before the operands were declared may be incomplete.
        scope.natural_types.clear();
        Ok(from)
    })
}

/// Refuses a rule for selection that no pattern can hold.
fn check_combination(scope: &Scope<'_, '_>, (from, to): (NodeId, NodeId), is_expansion: bool) -> Checked<()> {
    let (source, body, nodes) = (scope.expr.cone(from), scope.expr.cone(to), &scope.expr.nodes);
    let is_wider = |cone: &[NodeId], most: usize| cone.iter().any(|&id| nodes[id].args.len() > most);
    if nodes[from].args.is_empty() {
        fault!("a rule starts from an operation");
    }
    if source.iter().any(|&id| nodes[id].ty.is_scalable()) {
        fault!("a rule on scalable vectors starts from one operation, in which each operand stands once");
    }
    if is_expansion {
        fault!("an `Expansion` starts from one operation, in which each operand stands once");
    }
    if source.iter().any(|&id| nodes[id].kind == NodeKind::Operation(Op::Shuffle)) {
        fault!("a `shuffle` by any mask is the whole source of its rule, and has operands that stand once");
    }
    if source.len() > MAX_SOURCE_TERMS || is_wider(&source, MAX_SOURCE_ARGS) {
        fault!(
            "a source of several operations has at most {MAX_SOURCE_TERMS} steps, of {MAX_SOURCE_ARGS} operands each"
        );
    }
    if source.len() + body.len() >= NO_TERM.into() || is_wider(&body, MAX_ARGS) {
        fault!("a rule from several operations has under {NO_TERM} steps in all, of at most {MAX_ARGS} operands each");
    }
    Ok(())
}

pub(super) fn check_operands(scope: &Scope<'_, '_>) -> Checked<()> {
    match scope.operands.iter().find(|operand| matches!(operand.kind, OperandKind::Flag(_) | OperandKind::Lanes { .. }))
    {
        Some(operand) => fault!("only an instruction can have an operand such as `${}`", operand.name),
        None => Ok(()),
    }
}

/// Why a node is not one operation on each of the operands, and on constants.
pub(super) fn pattern_fault(scope: &Scope<'_, '_>, from: NodeId) -> Option<&'static str> {
    const ONE_OPERATION: &str = "a library call stands for one operation on operands and constants";
    let (node, _) = scope.expr.pattern(from);
    let is_shuffle = matches!(node.kind, NodeKind::Shuffle(_) | NodeKind::Operation(Op::Shuffle));
    if !is_shuffle && !matches!(node.kind, NodeKind::Operation(_)) {
        return Some(ONE_OPERATION);
    }
    let mut uses = vec![0; scope.operands.len()];
    for (place, &arg) in node.args.iter().enumerate() {
        match scope.expr.nodes[arg].kind {
            NodeKind::Operand(position) => match scope.operands[position].kind {
                OperandKind::Value => uses[position] += usize::from(!(is_shuffle && place == 1 && arg == node.args[0])),
                OperandKind::Immediate { .. } if !is_shuffle => uses[position] += 1,
                OperandKind::Lanes { .. } if is_shuffle && place == 2 => uses[position] += 1,
                _ => return Some("this operand cannot stand here"),
            },
            NodeKind::Constant(_) => {}
            _ => return Some(ONE_OPERATION),
        }
    }
    uses.iter()
        .any(|&count| count != 1)
        .then_some("each operand stands once in a rule's source, but for both vectors of a `shuffle`")
}

/// Whether every step works lane by lane on one lane count, so that any other count would do as well.
pub(super) fn is_lanewise(scope: &Scope<'_, '_>) -> bool {
    let nodes = &scope.expr.nodes;
    let same_shape = |ty: Type| ty.with_element(nodes[0].ty) == nodes[0].ty;
    nodes.iter().all(|node| {
        let operands: Vec<Type> = node.args.iter().map(|&arg| nodes[arg].ty).collect();
        same_shape(node.ty)
            && match &node.kind {
                NodeKind::Operand(_) => true,
                NodeKind::Constant(lanes) => lanes.iter().all(|&lane| lane == lanes[0]),
                NodeKind::Operation(op) => {
                    op.is_lanewise(&operands, node.ty)
                        || scope.reader.intrinsic(*op).is_some_and(|inner| inner.any_lanes)
                }
                _ => false,
            }
    })
}
