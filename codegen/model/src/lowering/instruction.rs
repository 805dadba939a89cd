//! Reads an instruction, and the rules that its semantics makes.

use tdgen_dsl::{Dag, Record, Value};
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::tables::Lengths;
use tdgen_runtime::isa::{AsmPiece, asm_pieces};
use tdgen_runtime::select::tables::Control;
use tdgen_runtime::{ClassId, Op, Type, counted};

use super::control::{check_shape, control_of};
use super::fault::{Arg, Checked, Read, fault, in_field};
use super::lengths::check_any_length;
use super::masks::masks_by_immediate;
use super::read::{assumptions, cost};
use super::reader::{Head, Reader};
use super::rule::pattern_fault;
use super::scope::{Scope, Side};
use super::states::is_setter;
use super::term::Term;
use super::{Instruction, InstructionId, NodeId, NodeKind, OperandKind, OutputId, Rule, RuleKind, Transfer};
use crate::types::read_type;

impl<'r> Reader<'r> {
    pub(super) fn read_instruction(
        &self,
        record: Record<'r>,
        id: InstructionId,
        when: ConditionId,
    ) -> Read<(Instruction, Vec<Rule>)> {
        let mut scope = Scope::new(self, Side::Semantics);
        let needs = self.read_needs(record)?;
        (scope.ignores_classes, scope.is_any_length) = (true, needs.is_any_length);
        let governed_by = in_field(record, "Operands", || {
            scope.declare(record.get("Operands")?)?;
            if scope.operand("dst").is_some() {
                fault!("`$dst` is the result, so no operand has that name");
            }
            self.governed_by(record.get("Operands")?)
        })?;
        // Semantics says what it does with every lane active, and so cannot name the predicate.
        let operands = scope.operands.clone();
        scope.operands.truncate(operands.len() - usize::from(governed_by.is_some()));
        let control = control_of(record)?;
        let has_no_semantics = control.is_some() || is_setter(record);
        let result = in_field(record, "Semantics", || match (record.get("Result")?, record.get("Semantics")?) {
            (Some(ty), Some(dag)) => {
                scope.in_register(Scope::root(dag)?, read_type(ty)?, None, &|| "the result".into()).map(Some)
            }
            (Some(ty), None) if has_no_semantics => {
                let ty = read_type(ty)?;
                scope.add(ty, NodeKind::Constant(vec![0; ty.lanes() as usize]), Vec::new()).map(Some)
            }
            (None, None) => Ok(None),
            _ => fault!("the result and the semantics are both given, or both `?`"),
        })?;
        let recast_from = match (record.get("Semantics")?, result) {
            (Some(dag), Some(result)) => recast_from(&mut scope, dag, result),
            _ => None,
        };
        let sets = in_field(record, "Sets", || match self.sets(&mut scope, record.get("Sets")?)? {
            sets if sets.is_empty() && result.is_none() && !has_no_semantics => {
                fault!("an instruction with no result must set something")
            }
            sets => Ok(sets),
        })?;
        let condition = in_field(record, "Condition", || match control {
            Some(Control::Branch) => {
                scope.typed(Scope::root(record.get("Condition")?)?, Type::I1, &|| "the condition".into()).map(Some)
            }
            _ => Ok(None),
        })?;
        let clobbers = |list: Vec<Record<'r>>| list.into_iter().map(|output| self.output_id(output)).collect();
        if needs.is_any_length {
            in_field(record, "Semantics", || check_any_length(&scope))?;
        }
        let kinds =
            [("tdgen.Load", Transfer::Load), ("tdgen.Store", Transfer::Store), ("tdgen.Transfer", Transfer::Move)];
        let transfer = kinds.into_iter().find(|(class, _)| record.is_a(class)).map(|(_, kind)| kind);
        let transfer = control.map(Transfer::Control).or(is_setter(record).then_some(Transfer::Setter)).or(transfer);
        let mut instruction = Instruction {
            name: record.name().to_owned(),
            origin: record.origin(),
            asm: record.get::<&str>("Asm")?.to_owned(),
            when,
            operands,
            semantics: scope.expr.clone(),
            result,
            recast_from,
            sets,
            clobbers: in_field(record, "Clobbers", || clobbers(record.get("Clobbers")?))?,
            cost: if transfer.is_some() && record.is_a("tdgen.FreeCopy") { 0 } else { cost(record)? },
            assumes: assumptions(record)?,
            tied: None,
            classes: Vec::new(),
            encoding: record.get("Encoding")?,
            masks: Vec::new(),
            early_clobber: None,
            transfer,
            condition,
            is_for_selection: record.is_a("tdgen.ForSelection"),
            needs,
            governed_by,
        };
        instruction.classes = in_field(record, "Regs", || self.classes(&instruction, record.get("Regs")?))?;
        instruction.tied = in_field(record, "Tied", || self.tied(&instruction, record.get("Tied")?))?;
        in_field(record, "Asm", || self.check_asm(&instruction))?;
        if transfer.is_some() || instruction.is_for_selection {
            let check =
                || control.map_or_else(|| check_access(&instruction), |control| check_shape(control, &instruction));
            return in_field(record, "Operands", check).map(|()| (instruction, Vec::new()));
        }
        let rules =
            in_field(record, "Semantics", || own_rules(scope, &mut instruction, id, self.records.is_bundled(record)))?;
        Ok((instruction, rules))
    }

    /// The instruction that gives the governing predicate, if the operands end in one.
    fn governed_by(&self, operands: Dag<'r>) -> Checked<Option<InstructionId>> {
        let declared = operands.args().filter_map(|(value, _)| value.as_record());
        let mut setters: Vec<_> = declared.map(|record| self.governing(record)).collect::<Checked<_>>()?;
        let last = setters.pop().flatten();
        if setters.iter().any(Option::is_some) { fault!("a governing predicate is the last operand") } else { Ok(last) }
    }

    fn output_id(&self, record: Record<'r>) -> Checked<OutputId> {
        if let Head::Output(id) = self.head(record)? {
            Ok(id)
        } else {
            fault!("`{}` is not an `Output`", record.name())
        }
    }

    fn sets(&self, scope: &mut Scope<'_, 'r>, list: Dag<'r>) -> Checked<Vec<(OutputId, NodeId)>> {
        let mut sets = Vec::new();
        scope.within(Scope::root(list)?, |scope| {
            list.args().try_for_each(|entry| scope.within(entry, |scope| self.add_set(scope, entry, &mut sets)))
        })?;
        Ok(sets)
    }

    fn add_set(&self, scope: &mut Scope<'_, 'r>, entry: Arg<'r>, sets: &mut Vec<(OutputId, NodeId)>) -> Checked<()> {
        let Term::Apply(Head::Output(id), dag) = self.term(entry)? else {
            fault!("each entry is written `(OUTPUT value)`")
        };
        let (output, &[value]) = (&self.lowerings.outputs[id], &dag.args().collect::<Vec<_>>()[..]) else {
            fault!("each entry is written `(OUTPUT value)`")
        };
        if sets.iter().any(|&(earlier, _)| earlier == id) {
            fault!("`{}` is set twice", output.name);
        }
        sets.push((id, scope.in_register(value, output.ty, None, &|| format!("`{}`", output.name))?));
        Ok(())
    }

    /// The type of the register that the assembly calls `$name`.
    fn register_type(&self, instruction: &Instruction, name: &str) -> Option<Type> {
        let operand =
            instruction.operands.iter().find(|operand| operand.name == name && operand.kind == OperandKind::Value);
        let written = instruction.sets.iter().map(|&(id, _)| id).chain(instruction.clobbers.iter().copied());
        let output =
            written.map(|id| &self.lowerings.outputs[id]).find(|output| output.name == name && !output.is_flag);
        let result = instruction.result_type().filter(|_| name == "dst");
        result.or(operand.map(|operand| operand.ty)).or(output.map(|output| output.ty))
    }

    fn classes(&self, instruction: &Instruction, list: Dag<'r>) -> Checked<Vec<(String, ClassId)>> {
        let mut classes: Vec<(String, ClassId)> = Vec::new();
        for arg in list.args() {
            let (Value::Record(class), Some(name)) = arg else { fault!("each entry is written `CLASS:$name`") };
            if !class.is_a("RegisterClass") {
                fault!("`{}` is not a `RegisterClass`", class.name());
            }
            let Some(ty) = self.register_type(instruction, name) else {
                fault!("the instruction has no register `${name}`")
            };
            let id = self.types.class_of(class);
            if !self.types.class(id).has_room_for(ty) {
                fault!(
                    "`${name}` is {ty}, which does not fit in the {} of `{}`",
                    counted(self.types.class(id).bits, "bit"),
                    class.name()
                );
            }
            if classes.iter().any(|(earlier, _)| earlier == name) {
                fault!("`${name}` is given two classes");
            }
            classes.push((name.to_owned(), id));
        }
        Ok(classes)
    }

    fn tied(&self, instruction: &Instruction, name: &str) -> Checked<Option<usize>> {
        let name = name.strip_prefix('$').unwrap_or(name);
        if name.is_empty() {
            return Ok(None);
        }
        let position =
            instruction.operands.iter().position(|operand| operand.name == name && operand.kind == OperandKind::Value);
        let Some(position) = position else { fault!("the instruction has no register operand `${name}`") };
        let Some(result) = instruction.result_type() else {
            fault!("the instruction has no result to overwrite `${name}`")
        };
        let class = |name, ty| instruction.class_of(name).or_else(|| self.types.own_class(ty));
        match (class("dst", result), class(name, instruction.operands[position].ty)) {
            (Some(result), Some(operand)) if result != operand && instruction.classes.is_empty() => {
                let (result, operand) = (&self.types.class(result).name, &self.types.class(operand).name);
                fault!("`$dst` is in {result}, so it cannot overwrite `${name}` in {operand}")
            }
            _ => Ok(Some(position)),
        }
    }

    fn check_asm(&self, instruction: &Instruction) -> Checked<()> {
        for piece in asm_pieces(&instruction.asm) {
            if let AsmPiece::Slot(name) = piece
                && self.register_type(instruction, name).is_none()
                && !instruction.operands.iter().any(|operand| operand.name == name)
            {
                fault!("the instruction has no operand or result `${name}`");
            }
        }
        Ok(())
    }
}

/// The type of a semantics that would be a rule by itself, were the result not declared with another type.
fn recast_from<'r>(scope: &mut Scope<'_, 'r>, semantics: Dag<'r>, result: NodeId) -> Option<Type> {
    let own = scope.value((Value::Dag(semantics), None), Some(scope.ty(result))).ok()?;
    (own != result && pattern_fault(scope, own).is_none()).then(|| scope.ty(own))
}

fn check_access(instruction: &Instruction) -> Checked<()> {
    let is_plain = matches!(&instruction.operands[..], [only] if only.kind == OperandKind::Value)
        && (instruction.result.is_some() && instruction.tied.is_none())
        && instruction.sets.is_empty();
    if matches!(instruction.transfer, Some(Transfer::Load | Transfer::Store)) && !is_plain {
        fault!("a load or a store has one operand and one result, and no tie or further output");
    }
    Ok(())
}

/// A rule for its result if that is one operation on all of its operands, and for each output that is such an
/// intrinsic.
fn own_rules(
    mut scope: Scope<'_, '_>,
    instruction: &mut Instruction,
    id: InstructionId,
    is_bundled: bool,
) -> Checked<Vec<Rule>> {
    let operands = scope.all_operands()?;
    let own = own_operation(&mut scope, instruction, &operands)?;
    let is_intrinsic = |node: NodeId| matches!(scope.expr.nodes[node].kind, NodeKind::Operation(Op::Intrinsic(_)));
    let mut outputs = instruction.sets.clone();
    outputs.retain(|&(output, node)| {
        !scope.reader.lowerings.outputs[output].is_flag && is_intrinsic(node) && pattern_fault(&scope, node).is_none()
    });

    let step = scope.apply_instruction(id, instruction, operands)?;
    let mut sides = Vec::from_iter(own.map(|from| (from, step)));
    for (output, from) in outputs {
        sides.push((from, scope.add(scope.ty(from), NodeKind::Output(output), vec![step])?));
    }
    let rule = |(from, to)| Rule {
        origin: instruction.origin.clone(),
        kind: RuleKind::Instruction(id),
        when: ConditionId::ALWAYS,
        assumes: instruction.assumes,
        operands: scope.operands.clone(),
        expr: scope.expr.clone(),
        from,
        to,
        lengths: if instruction.needs.is_any_length { Lengths::AnyVectors } else { Lengths::AsWritten },
        in_prelude: false,
        is_bundled,
        makes_up_nan: false,
    };
    Ok(sides.into_iter().map(rule).collect())
}

/// The one operation that gives the instruction's result from all of its operands, if there is one.
fn own_operation(
    scope: &mut Scope<'_, '_>,
    instruction: &mut Instruction,
    operands: &[NodeId],
) -> Checked<Option<NodeId>> {
    let Some(result) = instruction.result else { return Ok(None) };
    if pattern_fault(scope, result).is_none() {
        return Ok(Some(result));
    }
    let Some(masks) = masks_by_immediate(instruction).filter(|_| !instruction.is_scalable()) else { return Ok(None) };
    let vectors = operands.iter().zip(&instruction.operands).filter(|(_, operand)| operand.kind == OperandKind::Value);
    let vectors: Vec<NodeId> = vectors.map(|(&id, _)| id).collect();
    instruction.masks = masks;
    let first_mask = NodeKind::Shuffle(instruction.masks[0].clone());
    scope.add(scope.ty(result), first_mask, vec![vectors[0], vectors[vectors.len() - 1]]).map(Some)
}
