//! Makes patterns of the semantics of instructions, and of rules whose source has several operations.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::select::tables::{
    Gives, MAX_SOURCE_ARGS, MAX_SOURCE_TERMS, Number, Pattern, SelectionTables, Term, TermKind, TermType,
};
use tdgen_runtime::{InstId, Op, Type};

use super::normal::normal_form;
use super::pools::{BLANK, Pools, push};
use crate::lowering::{
    Expr, Instruction, InstructionId, Lowerings, NodeId, NodeKind, Operand, OperandKind, Rule, RuleKind, Transfer,
};

/// What stands in place of a source.
#[derive(Clone, Copy)]
enum Body<'m> {
    /// An instruction on the operands, of which it leaves out this many at the end.
    Instruction(InstId, usize),
    Rule(&'m Rule),
}

pub(super) fn all(lowerings: &Lowerings, simplifying: &SelectionTables<'_>, pools: &mut Pools) -> Vec<Pattern> {
    let mut maker = Maker { lowerings, simplifying, pools, patterns: Vec::new() };
    for id in without_rules(lowerings) {
        maker.add_instruction(id);
    }
    for rule in &lowerings.combinations {
        let pattern = Pattern { when: rule.when, assumes: rule.assumes, wins_ties: true, ..BLANK };
        let source = Source { expr: &rule.expr, root: rule.from, operands: &rule.operands, is_load: false };
        maker.add(source, Body::Rule(rule), pattern);
    }
    maker.patterns
}

/// Those of the instructions in question that get some pattern.
pub(super) fn matched_instructions(
    lowerings: &Lowerings,
    is_in_question: impl Fn(InstructionId) -> bool,
    simplifying: &SelectionTables<'_>,
    pools: &mut Pools,
) -> FxHashSet<InstructionId> {
    let mut maker = Maker { lowerings, simplifying, pools, patterns: Vec::new() };
    let has_pattern = |&id: &InstructionId| {
        maker.patterns.clear();
        maker.add_instruction(id);
        !maker.patterns.is_empty()
    };
    without_rules(lowerings).filter(|&id| is_in_question(id)).filter(has_pattern).collect()
}

/// The instructions that may get patterns. One with a rule of its own is reached through that.
fn without_rules(lowerings: &Lowerings) -> impl Iterator<Item = InstructionId> {
    let has_rule = |rule: &Rule| if let RuleKind::Instruction(id) = rule.kind { Some(id) } else { None };
    let with_rules: FxHashSet<_> = lowerings.rules.iter().filter_map(has_rule).collect();
    (0..lowerings.instructions.len())
        .filter(move |id| !with_rules.contains(id) && !lowerings.instructions[*id].is_scalable())
}

/// The nodes of an instruction's semantics that it may be chosen for, and where it leaves each.
fn roots(lowerings: &Lowerings, instruction: &Instruction) -> Vec<(NodeId, Gives)> {
    let flags = instruction.sets.iter().filter(|&&(output, _)| lowerings.outputs[output].is_flag);
    match (instruction.transfer, instruction.result) {
        (None | Some(Transfer::Load), Some(result)) => {
            vec![(instruction.semantics.without_casts(result), Gives::Value)]
        }
        (None, None) => flags.map(|&(output, node)| (node, Gives::Flag(output as u8))).collect(),
        _ => Vec::from_iter(instruction.condition.map(|node| (node, Gives::Branch))),
    }
}

#[derive(Clone, Copy)]
struct Source<'m> {
    expr: &'m Expr,
    root: NodeId,
    operands: &'m [Operand],
    /// Whether its operand is in memory.
    is_load: bool,
}

struct Maker<'m> {
    lowerings: &'m Lowerings,
    simplifying: &'m SelectionTables<'m>,
    pools: &'m mut Pools,
    patterns: Vec<Pattern>,
}

impl Maker<'_> {
    fn add_instruction(&mut self, id: InstructionId) {
        let instruction = &self.lowerings.instructions[id];
        for (root, gives) in roots(self.lowerings, instruction) {
            let body = Body::Instruction(InstId(id as u16), usize::from(gives == Gives::Branch));
            let pattern = Pattern { gives, when: instruction.when, assumes: instruction.assumes, ..BLANK };
            let is_load = instruction.transfer == Some(Transfer::Load);
            let source = Source { expr: &instruction.semantics, root, operands: &instruction.operands, is_load };
            self.add(source, body, pattern);
        }
    }

    /// Adds a pattern for a source as it is written, and another for its normal form.
    fn add(&mut self, source: Source<'_>, body: Body<'_>, pattern: Pattern) {
        if source.expr.cone(source.root).len() > MAX_SOURCE_TERMS {
            return;
        }
        let normal = normal_form(self.simplifying, source.expr, source.root);
        let normal = normal.as_ref().map(|(expr, root)| Source { expr, root: *root, ..source });
        let mut made: Vec<_> =
            [source].into_iter().chain(normal).filter_map(|it| self.pattern(it, body, pattern)).collect();
        made.dedup();
        self.patterns.extend(made);
    }

    fn pattern(&mut self, source: Source<'_>, body: Body<'_>, pattern: Pattern) -> Option<Pattern> {
        let mut writer =
            TermWriter { pools: self.pools, terms: Vec::new(), operands: vec![None; source.operands.len()] };
        let from = writer.source(source)?;
        let root = &source.expr.nodes[source.root];
        let to = match body {
            Body::Instruction(inst, left_out) => {
                let args = (0..source.operands.len() - left_out).map(|at| writer.operand(at, &source.operands[at]));
                let args: Vec<u8> = args.collect::<Option<_>>()?;
                writer.add(TermKind::Instruction(inst), root.ty, &args)?
            }
            Body::Rule(rule) => writer.body(self.lowerings, rule)?,
        };
        let measured = if pattern.gives == Gives::Value { root.ty } else { source.expr.nodes[root.args[0]].ty };
        let terms = writer.terms;
        Some(self.pools.pattern(&terms, Pattern { bits: measured.bits(), from, to, ..pattern }))
    }
}

struct TermWriter<'w> {
    pools: &'w mut Pools,
    terms: Vec<Term>,
    /// The term of each operand.
    operands: Vec<Option<u8>>,
}

impl TermWriter<'_> {
    fn add(&mut self, kind: TermKind, ty: Type, args: &[u8]) -> Option<u8> {
        push(&mut self.terms, kind, TermType::Is(ty), args)
    }

    /// The kind of a constant, an operation or a shuffle.
    fn kind(&mut self, kind: &NodeKind) -> Option<TermKind> {
        Some(match kind {
            NodeKind::Constant(lanes) if lanes.iter().all(|&lane| lane == lanes[0]) => {
                TermKind::Number(Number::Bits(lanes[0]))
            }
            NodeKind::Constant(lanes) => TermKind::Lanes(self.pools.numbers.add(lanes.iter().copied())),
            &NodeKind::Operation(op) if op != Op::Shuffle => TermKind::Apply(op),
            NodeKind::Shuffle(mask) => {
                TermKind::Shuffle(self.pools.numbers.add(mask.iter().map(|it| it.map_or(-1, i64::from))))
            }
            _ => return None,
        })
    }

    fn source(&mut self, Source { expr, root, operands, is_load }: Source<'_>) -> Option<u8> {
        let (cone, mut positions) = (expr.cone(root), FxHashMap::default());
        (cone.len() <= MAX_SOURCE_TERMS && !expr.nodes[root].args.is_empty()).then_some(())?;
        for id in cone {
            let node = &expr.nodes[id];
            let args: Vec<u8> = node.args.iter().map(|arg| positions[arg]).collect();
            let term = if let NodeKind::Operand(position) = node.kind {
                let kind = match operands[position].kind {
                    OperandKind::Value if is_load => TermKind::Memory,
                    OperandKind::Value => TermKind::Value,
                    OperandKind::Immediate { lo, hi } => TermKind::Immediate(self.pools.numbers.add([lo, hi])),
                    OperandKind::Lanes { .. } => TermKind::Constant,
                    OperandKind::Flag(flag) => TermKind::Flag(flag as u8),
                };
                let term = self.add(kind, node.ty, &[])?;
                *self.operands[position].insert(term)
            } else {
                let kind = self.kind(&node.kind).filter(|_| args.len() <= MAX_SOURCE_ARGS)?;
                self.add(kind, node.ty, &args)?
            };
            positions.insert(id, term);
        }
        Some(positions[&root])
    }

    /// The term of an operand. One that the source lacks must be an immediate with one value.
    fn operand(&mut self, position: usize, operand: &Operand) -> Option<u8> {
        match (self.operands[position], operand.kind) {
            (None, OperandKind::Immediate { lo, hi }) if lo == hi => {
                self.add(TermKind::Number(Number::Bits(lo)), operand.ty, &[])
            }
            (term, _) => term,
        }
    }

    fn body(&mut self, lowerings: &Lowerings, rule: &Rule) -> Option<u8> {
        let mut positions = FxHashMap::default();
        for id in rule.expr.cone(rule.to) {
            let node = &rule.expr.nodes[id];
            let args: Vec<u8> = node.args.iter().map(|arg| positions[arg]).collect();
            let kind = match (&node.kind, node.args.first().map(|&arg| &rule.expr.nodes[arg].kind)) {
                (&NodeKind::Operand(position), _) => {
                    positions.insert(id, self.operand(position, &rule.operands[position])?);
                    continue;
                }
                (&NodeKind::Instruction(inst), _) => TermKind::Instruction(InstId(inst as u16)),
                (&NodeKind::Output(output), Some(&NodeKind::Instruction(inst))) => {
                    let position = lowerings.result_position(&lowerings.instructions[inst], output);
                    position.map_or(TermKind::Flag(output as u8), TermKind::Result)
                }
                (other, _) => self.kind(other)?,
            };
            positions.insert(id, self.add(kind, node.ty, &args)?);
        }
        Some(positions[&rule.to])
    }
}
