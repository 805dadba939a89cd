//! Lays instructions and rules out as the runtime's tables.

use std::collections::BTreeSet;

use bumpalo::Bump;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::states::{Needs, StateTables};
use tdgen_runtime::isa::tables::{
    BUILT_IN_PRIORITY, CallRow, FlagUse, InstructionRow, IntrinsicRow, LoweringTables, MaskPattern, POISON_LANE,
    Pattern, RuleNode, RuleRow, RuleStep, Run, SlotKindRow, SlotRow, subject,
};
use tdgen_runtime::isa::transfers::TransferTables;
use tdgen_runtime::{Assumptions, ClassId, InstId, Op, Type};

use super::inheritance::inherited;
use super::order::evaluation_order;
use super::{
    Instruction, Intrinsic, Lowerings, NodeId, NodeKind, Operand, OperandKind, OutputId, Rule, RuleKind, Slot, States,
    Transfers,
};
use crate::pool::Pool;
use crate::types::Types;

#[derive(Default)]
struct Pools<'a> {
    slots: Pool<SlotRow<'a>>,
    patterns: Pool<Pattern>,
    nodes: Pool<RuleNode>,
    types: Pool<Type>,
    links: Pool<u16>,
    numbers: Pool<i64>,
    lanes: Pool<u16>,
    conditions: Pool<ConditionId>,
    calls: Vec<CallRow<'a>>,
}

struct Writer<'a> {
    lowerings: &'a Lowerings,
    types: &'a Types,
    pools: Pools<'a>,
}

impl Lowerings {
    /// The runtime's view of the instructions and rules.
    pub fn tables<'a>(&'a self, types: &'a Types, arena: &'a Bump) -> LoweringTables<'a> {
        let mut writer = Writer { lowerings: self, types, pools: Pools::default() };
        let instructions = arena.alloc_slice_fill_iter(self.instructions.iter().map(|one| writer.instruction(one)));
        let intrinsics = arena.alloc_slice_fill_iter((0..self.intrinsics.len()).map(|id| writer.intrinsic(id)));
        // A description of features or types alone has no use for the expansions, which would be most of its code.
        let lowers = self.rules.iter().any(|rule| !rule.in_prelude);
        let (used, definitions) = if lowers { (&self.rules[..], &self.definitions[..]) } else { Default::default() };
        let rules = arena.alloc_slice_fill_iter(used.iter().enumerate().map(|(at, rule)| writer.rule(at as u32, rule)));
        // Of rules that look as cheap, the one that would win a tie is tried first, and spares the others.
        rules.sort_by_key(|rule| (rule.op, rule.subject, std::cmp::Reverse(rule.priority)));
        let (pools, Transfers { routes, pieces, classes, lanes, is_big_endian }) = (writer.pools, &self.transfers);
        LoweringTables {
            instructions,
            intrinsics,
            rules,
            calls: arena.alloc_slice_copy(&pools.calls),
            definitions: arena.alloc_slice_fill_iter(definitions.iter().map(Vec::as_slice)),
            vector_results: arena.alloc_slice_copy(&self.vector_results()),
            outputs: arena.alloc_slice_fill_iter(self.outputs.iter().map(|output| output.name.as_str())),
            class_names: arena.alloc_slice_fill_iter(types.classes.iter().map(|class| class.name.as_str())),
            assumes: if self.makes_up_no_nan { self.assumes } else { self.assumes.with_consequences() },
            transfers: TransferTables { routes, pieces, classes, lanes, is_big_endian: *is_big_endian },
            states: self.state_tables(arena),
            slots: arena.alloc_slice_copy(&pools.slots.items),
            patterns: arena.alloc_slice_copy(&pools.patterns.items),
            nodes: arena.alloc_slice_copy(&pools.nodes.items),
            types: arena.alloc_slice_copy(&pools.types.items),
            links: arena.alloc_slice_copy(&pools.links.items),
            numbers: arena.alloc_slice_copy(&pools.numbers.items),
            lanes: arena.alloc_slice_copy(&pools.lanes.items),
            conditions: arena.alloc_slice_copy(&pools.conditions.items),
        }
    }

    fn state_tables<'a>(&'a self, arena: &'a Bump) -> StateTables<'a> {
        let (needs, States { vector_setters, setters, scales }) =
            (self.instructions.iter().map(|instruction| instruction.needs), &self.states);
        let is_stateless = needs.clone().all(|needs| needs == Needs::NONE);
        let needs: &[_] = if is_stateless { &[] } else { arena.alloc_slice_fill_iter(needs) };
        StateTables { needs, vector_setters, setters, scales }
    }

    /// The outputs of an instruction that are registers, which follow its result among its results.
    pub fn register_outputs<'a>(&'a self, instruction: &'a Instruction) -> impl Iterator<Item = OutputId> + 'a {
        instruction.sets.iter().map(|&(id, _)| id).filter(|&id| !self.outputs[id].is_flag)
    }

    /// The position of an output among an instruction's results, unless it is a flag.
    pub(crate) fn result_position(&self, instruction: &Instruction, output: OutputId) -> Option<u16> {
        let position = self.register_outputs(instruction).position(|other| other == output)?;
        Some(position as u16 + u16::from(instruction.result.is_some()))
    }

    fn vector_results(&self) -> Vec<(u32, ConditionId)> {
        let vector = |it: &Instruction| {
            let ty = it.result_type().filter(|ty| ty.is_vector())?;
            Some((if it.needs.is_any_length { u32::MAX } else { ty.bits() }, it.when))
        };
        let is_general = |it: &&Instruction| {
            let result = it.result.map(|id| &it.semantics.nodes[id].kind);
            it.transfer.is_none()
                && !it.is_for_selection
                && !matches!(result, Some(&NodeKind::Operation(op)) if self.is_bundled_intrinsic(op))
        };
        let distinct: BTreeSet<_> = self.instructions.iter().filter(is_general).filter_map(vector).collect();
        distinct.into_iter().rev().collect()
    }

    fn may_trap(intrinsic: &Intrinsic) -> bool {
        // Any inner intrinsic counts, which errs on the safe side without a walk through all of them.
        let traps = |op: Op| op.traps() || matches!(op, Op::Intrinsic(_));
        intrinsic.semantics.nodes.iter().any(|node| matches!(node.kind, NodeKind::Operation(op) if traps(op)))
    }
}

impl<'a> Writer<'a> {
    fn register(&self, name: &'a str, ty: Type, class: Option<ClassId>) -> SlotRow<'a> {
        let own = || match self.types.own_class(ty) {
            Some(class) => SlotKindRow::Own(class),
            None if self.types.legal.iter().any(|legal| legal.ty == ty) => SlotKindRow::WhereLegal,
            None => SlotKindRow::Legalized,
        };
        SlotRow { name, ty, kind: class.map_or_else(own, SlotKindRow::Named) }
    }

    fn slot(&self, name: &'a str, ty: Type, kind: OperandKind, class: Option<ClassId>) -> SlotRow<'a> {
        let kind = match kind {
            OperandKind::Value => return self.register(name, ty, class),
            OperandKind::Immediate { lo, hi } => SlotKindRow::Immediate(lo, hi),
            OperandKind::Lanes { lo, hi } => SlotKindRow::Lanes(lo, hi),
            OperandKind::Flag(flag) => SlotKindRow::Flag(flag as u8),
        };
        SlotRow { name, ty, kind }
    }

    fn instruction(&mut self, instruction: &'a Instruction) -> InstructionRow<'a> {
        let outputs = &self.lowerings.outputs;
        let row = |Slot { name, ty, kind, class, is_in_memory, .. }| match is_in_memory {
            true => SlotRow { name, ty, kind: SlotKindRow::Memory },
            // Its vectors are in the class of their length, and its scalars wherever they legalize to.
            false if instruction.needs.is_any_length && kind == OperandKind::Value && class.is_none() => SlotRow {
                name,
                ty,
                kind: if ty.is_vector() { SlotKindRow::WhereLegal } else { SlotKindRow::Legalized },
            },
            false => self.slot(name, ty, kind, class),
        };
        let (results, operands) = self.lowerings.slots(instruction);
        let [results, operands] = [results, operands].map(|slots| slots.into_iter().map(row).collect::<Vec<_>>());
        let flags = instruction.sets.iter().map(|&(id, _)| id).filter(|&id| outputs[id].is_flag);
        InstructionRow {
            name: &instruction.name,
            asm: &instruction.asm,
            when: instruction.when,
            cost: instruction.cost,
            operands: self.pools.slots.add(operands),
            results: self.pools.slots.add(results),
            tied: instruction.tied.map(|position| position as u16),
            sets: flags.fold(0, |set, id| set | 1 << id),
            clobbers: instruction.clobbers.iter().fold(0, |set, id| set | 1 << id),
            encoding: self.pools.numbers.add(instruction.encoding.iter().copied()),
            flag_use: flag_use(instruction),
        }
    }

    fn intrinsic(&mut self, id: usize) -> IntrinsicRow<'a> {
        let all = &self.lowerings.intrinsics;
        let (intrinsic, mut others) = (&all[id], (id + 1..all.len()).chain(0..id));
        let operands: Vec<_> = intrinsic.operands.iter().map(|it| self.slot(&it.name, it.ty, it.kind, None)).collect();
        IntrinsicRow {
            name: &intrinsic.name,
            operands: self.pools.slots.add(operands),
            result: intrinsic.result_type(),
            any_lanes: intrinsic.any_lanes,
            may_trap: Lowerings::may_trap(intrinsic),
            next_overload: others.find(|&other| all[other].name == intrinsic.name).unwrap_or(id) as u16,
            further: self.pools.links.add(intrinsic.further.iter().map(|further| further.0)),
        }
    }

    fn rule(&mut self, source: u32, rule: &'a Rule) -> RuleRow {
        let (pattern, extension) = rule.expr.pattern(rule.from);
        let op = rule.op();
        let operands = if op == Op::Shuffle { &pattern.args[..2] } else { &pattern.args[..] };
        let types: Vec<Type> = operands.iter().map(|&id| rule.expr.nodes[id].ty).collect();
        let patterns: Vec<_> = operands.iter().map(|&id| self.pattern(rule, id)).collect();
        let instructions = rule.expr.instructions().map(|id| self.lowerings.instructions[id].when);
        let mut when: Vec<_> = instructions.chain([rule.when]).filter(|&when| when != ConditionId::ALWAYS).collect();
        when.sort_unstable();
        when.dedup();
        let (body, body_types): (Vec<_>, Vec<_>) = self.body(rule).into_iter().unzip();
        RuleRow {
            op,
            subject: subject(op, &types, pattern.ty),
            source,
            priority: match rule.kind {
                RuleKind::Semantics => RuleRow::SEMANTICS_PRIORITY,
                _ if rule.in_prelude => source + 1,
                _ => BUILT_IN_PRIORITY + source + 1,
            },
            when: self.pools.conditions.add(when),
            assumes: if rule.makes_up_nan { rule.assumes | Assumptions::MADE_UP_NAN } else { rule.assumes },
            lengths: rule.lengths,
            operands: self.pools.patterns.add(patterns),
            result: pattern.ty,
            extension,
            mask: self.mask(rule),
            body: self.pools.nodes.add(body),
            types: self.pools.types.add(body_types),
        }
    }

    fn constant(&mut self, lanes: &[i64]) -> Run {
        let count = if lanes.iter().all(|&lane| lane == lanes[0]) { 1 } else { lanes.len() };
        self.pools.numbers.add(lanes[..count].iter().copied())
    }

    fn lanes<'m>(&mut self, mask: impl IntoIterator<Item = &'m Option<u32>>) -> Run {
        self.pools.lanes.add(mask.into_iter().map(|lane| lane.map_or(POISON_LANE, |lane| lane as u16)))
    }

    fn pattern(&mut self, rule: &Rule, id: NodeId) -> Pattern {
        let node = &rule.expr.nodes[id];
        match node.kind {
            NodeKind::Operand(position) => match rule.operands[position].kind {
                OperandKind::Immediate { lo, hi } => {
                    Pattern::Immediate(node.ty, position as u16, self.pools.numbers.add([lo, hi]))
                }
                _ => Pattern::Variable(node.ty, position as u16),
            },
            NodeKind::Constant(ref lanes) => Pattern::Constant(node.ty, self.constant(lanes)),
            _ => unreachable!("a rule's source has only operands and constants"),
        }
    }

    fn mask(&mut self, rule: &Rule) -> MaskPattern {
        let masks =
            if let RuleKind::Instruction(id) = rule.kind { &self.lowerings.instructions[id].masks[..] } else { &[] };
        for (variable, operand) in (0..).zip(&rule.operands).filter(|_| !masks.is_empty()) {
            if let OperandKind::Immediate { lo, .. } = operand.kind {
                return MaskPattern::ByImmediate {
                    masks: self.lanes(masks.iter().flatten()),
                    variable,
                    ty: operand.ty,
                    first: lo as i32,
                };
            }
        }
        let from = &rule.expr.nodes[rule.from];
        match (&from.kind, from.args.get(2).map(|&mask| &rule.expr.nodes[mask])) {
            (NodeKind::Shuffle(mask), _) => MaskPattern::Fixed(self.lanes(mask)),
            (NodeKind::Operation(Op::Shuffle), Some(mask)) if let NodeKind::Operand(variable) = mask.kind => {
                MaskPattern::Any(variable as u16, mask.ty)
            }
            _ => MaskPattern::None,
        }
    }

    fn body(&mut self, rule: &'a Rule) -> Vec<(RuleNode, Type)> {
        let mut steps = Vec::new();
        if let RuleKind::LibCall { symbol, cost, convention } = &rule.kind {
            let variable = |(position, operand): (u16, &Operand)| {
                (RuleNode(RuleStep::Variable(position), Run::default()), operand.ty)
            };
            steps.extend((0..).zip(&rule.operands).map(variable));
            let (call, arguments) =
                (RuleStep::Call(self.pools.calls.len() as u16), self.pools.links.add(0..steps.len() as u16));
            steps.push((RuleNode(call, arguments), rule.expr.nodes[rule.from].ty));
            self.pools.calls.push(CallRow {
                symbol,
                cost: *cost,
                convention: *convention,
                is_signed: rule.op().is_signed(),
            });
            return steps;
        }
        let (inherited, mut positions) = (inherited(rule), vec![0; rule.expr.nodes.len()]);
        for id in evaluation_order(self.lowerings, &rule.expr, rule.to) {
            let node = &rule.expr.nodes[id];
            let step = match &node.kind {
                NodeKind::Operand(position) => RuleStep::Variable(*position as u16),
                NodeKind::Constant(lanes) => RuleStep::Constant(self.constant(lanes)),
                NodeKind::LaneCount(count) => RuleStep::LaneCount(*count),
                NodeKind::Operation(op) => RuleStep::Operation(*op, inherited[id]),
                NodeKind::Shuffle(mask) => RuleStep::Shuffle(self.lanes(mask)),
                NodeKind::Instruction(inst) => RuleStep::Instruction(InstId(*inst as u16)),
                NodeKind::Output(output) => self.output(&rule.expr.nodes[node.args[0]].kind, *output),
            };
            positions[id] = steps.len() as u16;
            steps.push((RuleNode(step, self.pools.links.add(node.args.iter().map(|&arg| positions[arg]))), node.ty));
        }
        steps
    }

    fn output(&self, setter: &NodeKind, output: OutputId) -> RuleStep {
        let &NodeKind::Instruction(id) = setter else { unreachable!("an output is picked from an instruction") };
        let position = self.lowerings.result_position(&self.lowerings.instructions[id], output);
        position.map_or(RuleStep::Flag, RuleStep::Result)
    }
}

fn flag_use(instruction: &Instruction) -> FlagUse {
    let nodes = &instruction.semantics.nodes;
    let Some(result) = instruction.result.filter(|_| instruction.sets.is_empty()) else { return FlagUse::Other };
    let result = if nodes[result].kind == NodeKind::Operation(Op::Freeze) { nodes[result].args[0] } else { result };
    let operand = |&id: &NodeId| if let NodeKind::Operand(position) = nodes[id].kind { Some(position) } else { None };
    let operands: Option<Vec<usize>> = nodes[result].args.iter().map(operand).collect();
    let is_flag = |position: usize| matches!(instruction.operands[position].kind, OperandKind::Flag(_));
    match (&nodes[result].kind, operands.as_deref()) {
        (NodeKind::Operation(Op::ZExt | Op::SExt), Some(&[flag])) if is_flag(flag) => FlagUse::Extends,
        (NodeKind::Operation(Op::Select), Some(&[flag, set, clear])) if is_flag(flag) => {
            FlagUse::Selects(set as u16, clear as u16)
        }
        _ => FlagUse::Other,
    }
}
