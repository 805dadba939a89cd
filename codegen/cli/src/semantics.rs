//! Writes the semantics of an intrinsic out as a function.

use std::collections::{HashMap, HashSet};

use tdgen_compile::{Function, Value};
use tdgen_model::lowering::{Intrinsic, Lowerings, NodeKind, OperandKind, RuleKind};
use tdgen_runtime::{IntrinsicId, Op, Operation, Parameter, Prototype, Type};

/// The function of an intrinsic's operands that gives its result, or why there is none.
pub(crate) fn function_of(lowerings: &Lowerings, id: IntrinsicId) -> Result<Function, String> {
    let intrinsic = &lowerings.intrinsics[usize::from(id.0)];
    if let Some(operand) = intrinsic.operands.iter().find(|operand| operand.kind != OperandKind::Value) {
        return Err(format!("`${}` must be a constant, which no parameter of a C function is", operand.name));
    }
    let parameters: Vec<Parameter> = intrinsic.operands.iter().map(|operand| operand.ty.into()).collect();
    let mut function = Function::new(Prototype::new(&parameters).returning(intrinsic.result_type()));
    let args = (0..parameters.len()).map(|position| function.parameter(position)).collect();

    let written =
        lowerings.rules.iter().chain(&lowerings.combinations).filter(|rule| !matches!(rule.kind, RuleKind::Semantics));
    let mut writer =
        Writer { lowerings, function, lowered: written.map(|rule| rule.op()).collect(), calls: HashMap::new() };
    let result = writer.apply(Op::Intrinsic(id), args, intrinsic.result_type());
    writer.function.ret(result);
    Ok(writer.function)
}

struct Writer<'w> {
    lowerings: &'w Lowerings,
    function: Function,
    /// The operations that have a rule or an instruction.
    lowered: HashSet<Op>,
    calls: HashMap<(Op, Vec<Value>, Type), Value>,
}

impl Writer<'_> {
    /// An intrinsic is written out, so that selection sees into it, unless the description says how to lower it.
    fn apply(&mut self, op: Op, args: Vec<Value>, ty: Type) -> Value {
        let is_written_out = |it: &&Intrinsic| !it.is_opaque && !self.lowered.contains(&op);
        let Some(intrinsic) = self.lowerings.intrinsic(op).filter(is_written_out) else {
            let operation = Operation::new(op);
            return self
                .function
                .apply(if matches!(op, Op::Intrinsic(_)) { operation } else { operation.to(ty) }, &args);
        };
        let call = (op, args, ty);
        self.calls.get(&call).copied().unwrap_or_else(|| {
            let result = self.write_out(intrinsic, &call.1, ty);
            *self.calls.entry(call).or_insert(result)
        })
    }

    fn write_out(&mut self, intrinsic: &Intrinsic, operands: &[Value], result: Type) -> Value {
        let mut values = HashMap::new();
        for id in intrinsic.semantics.cone(intrinsic.result) {
            let node = &intrinsic.semantics.nodes[id];
            let ty = if intrinsic.any_lanes { result.with_element(node.ty) } else { node.ty };
            let args: Vec<Value> = node.args.iter().map(|arg| values[arg]).collect();
            let value = match &node.kind {
                NodeKind::Operand(position) => operands[*position],
                NodeKind::Constant(lanes) => self.function.constant(ty, &packed(ty, lanes)),
                NodeKind::Operation(op) => self.apply(*op, args, ty),
                NodeKind::Shuffle(mask) => self.function.apply(Operation::shuffle(mask), &args),
                NodeKind::LaneCount(_) | NodeKind::Instruction(_) | NodeKind::Output(_) => {
                    unreachable!("the semantics of an intrinsic has only operations")
                }
            };
            values.insert(id, value);
        }
        values[&intrinsic.result]
    }
}

/// The bytes of a constant whose lanes go round these numbers, each sign-extended or cut.
fn packed(ty: Type, numbers: &[i64]) -> Vec<u8> {
    let (mut bytes, width) = (vec![0; ty.bits().div_ceil(8) as usize], ty.element_bits());
    for at in 0..ty.bits() {
        let bit = numbers[(at / width) as usize % numbers.len()] >> (at % width).min(63) & 1;
        bytes[at as usize / 8] |= (bit as u8) << (at % 8);
    }
    bytes
}
