//! The obligations of a sequence for an operation, on registers or with constants.

use tdgen_model::lowering::Lowerings;
use tdgen_runtime::lower::inspect::Template;
use tdgen_runtime::lower::{Lowerer, Machine, Query, Signature};
use tdgen_runtime::{ClassId, Op, OpShape, Operation, Register, Type};

use super::recording::Recording;
use super::registers::{Malformed, Registers};
use super::scratch::Scratch;
use super::wires::Draft;
use crate::Level;
use crate::layout::parts_of;
use crate::obligation::{Domain, Obligation};
use crate::program::{Builder, Program, StepId, StepKind};

/// One call of `lower`, or all the calls that one template serves.
pub(super) struct Call<'c, 'a> {
    pub lowerings: &'a Lowerings,
    pub machine: Machine<'c>,
    pub operation: Operation<'c>,
    /// The operation's mask, if it is a shuffle.
    pub mask: &'c [Option<u32>],
    pub query: Query,
    pub signature: &'c Signature,
}

impl Call<'_, '_> {
    /// An obligation for each result of what `lower` gives.
    pub(super) fn plain(&self, lowerer: &Lowerer<'_>, level: Level) -> Result<Vec<Obligation>, Malformed> {
        let recording = Recording::of_call((lowerer, level), self.operation, self.query.ty, &self.input_registers());
        let (draft, held) = self.start();
        self.obligations(draft, &held, &recording.map_err(|error| error.to_string())?, &Scratch::default())
    }

    /// The same for a template, and a program that gives its guard.
    pub(super) fn templated(&self, template: &Template<'_>) -> Result<(Vec<Obligation>, Program), Malformed> {
        let recording = Recording::of_template(self.machine, self.widest_type(), template, &self.input_registers());
        let (mut draft, held) = self.start();
        let constants = (0..held.len()).filter(|&position| self.query.is_constant(position));
        let mut scratch = Scratch::new(constants.map(|position| draft.wires(position)));
        let guard = scratch.run(&mut draft, &template.work);
        let guard_alone = draft.builder.clone().finish(vec![guard]);
        draft.builder.require(guard);
        Ok((self.obligations(draft, &held, &recording, &scratch)?, guard_alone))
    }

    /// A `splat` may be named with its scalar.
    fn widest_type(&self) -> Type {
        if self.query.ty.is_vector() { self.query.ty } else { self.signature.result }
    }

    fn input_registers(&self) -> Vec<Vec<Register<ClassId>>> {
        let parts = |(at, &ty)| if self.query.is_constant(at) { Vec::new() } else { parts_of(self.machine, ty) };
        self.signature.operands.iter().enumerate().map(parts).collect()
    }

    /// The unknowns: each operand as it is held, but one lane of a splat, and the truth of a condition.
    fn unknowns(&self) -> Vec<(Type, Domain)> {
        let unknown = |(position, &ty): (usize, &Type)| match position {
            0 if self.signature.op == Op::Select => ty.with_element(Type::I1),
            _ if self.query.is_constant(position) && self.query.has_splats() => ty.element(),
            _ => ty,
        };
        self.signature.operands.iter().enumerate().map(unknown).map(|ty| (ty, Domain::Bits)).collect()
    }

    /// The target's first steps, and its operands as the caller holds them.
    fn start(&self) -> (Draft<'_>, Vec<StepId>) {
        let mut draft = Draft::new(self.lowerings, self.unknowns());
        let mut held = Vec::from_iter(0..self.signature.operands.len());
        if let (Op::Select, Some(extension)) = (self.signature.op, self.signature.extension) {
            held[0] = draft.builder.resize(extension, 0, self.signature.operands[0]);
        }
        (draft, held)
    }

    fn obligations(
        &self,
        draft: Draft<'_>,
        held: &[StepId],
        recording: &Recording,
        scratch: &Scratch,
    ) -> Result<Vec<Obligation>, Malformed> {
        let inputs: Vec<_> = (0..held.len()).filter(|&at| !self.query.is_constant(at)).map(|at| held[at]).collect();
        let mut registers = Registers::run(draft, self.lowerings, self.machine, recording, &inputs, scratch)?;
        let (mut rest, mut obligations) = (&recording.results[..], Vec::new());
        for signature in [self.signature].into_iter().chain(&self.signature.further) {
            let result = if self.operation.is_in_flag() {
                registers.flag(recording.flag)?
            } else {
                let own = rest.split_off(..parts_of(self.machine, signature.result).len());
                registers.read_parts(own.unwrap_or_default(), signature.result)?
            };
            obligations.push(registers.draft.clone().obligation(self.source(signature), result));
        }
        Ok(obligations)
    }

    /// What the caller is promised, in the types in which it holds the values.
    fn source(&self, signature: &Signature) -> Program {
        let unknowns = self.unknowns();
        let mut builder = Builder::new(self.lowerings, unknowns.iter().map(|&(ty, _)| ty));
        let whole = |(position, &ty): (usize, &Type)| match ty.is_vector() && !unknowns[position].0.is_vector() {
            true => builder.operation(Op::Splat, vec![position], ty),
            false => position,
        };
        let mut args: Vec<_> = signature.operands.iter().enumerate().map(whole).collect();
        args.extend(self.operation.fixed_lane().map(|lane| builder.number(Type::I32, lane.into())));

        let meaning = |builder: &mut Builder<'_>, args: &[StepId]| vec![self.on_held(builder, signature, args)];
        let mut result = builder.assuming(self.lowerings.assumes, &args, meaning)[0];
        if let Some(extension) =
            signature.extension.filter(|_| signature.op.is_comparison() && !self.operation.is_in_flag())
        {
            result = builder.resize(extension, result, signature.result);
        }
        builder.finish(vec![result])
    }

    /// Halves that are held as `f32` are computed on as they are. Only a conversion to halves, or from their bits,
    /// rounds.
    fn on_held(&self, builder: &mut Builder<'_>, signature: &Signature, args: &[StepId]) -> StepId {
        let &Signature { op, ref written_operands, written_result, .. } = signature;
        let held_result = if op.is_comparison() { written_result } else { signature.result };
        let held_operands: Vec<Type> = args.iter().map(|&arg| builder.ty(arg)).collect();
        let apply = |builder: &mut Builder<'_>, args: Vec<StepId>, ty| match op {
            Op::Shuffle => builder.push(ty, StepKind::Shuffle(self.mask.to_vec()), args),
            _ => builder.operation(op, args, ty),
        };
        let rounds = matches!(op, Op::SiToFp | Op::UiToFp | Op::FpTrunc | Op::Bitcast) || op.shape() == OpShape::Across;
        if op == Op::FpExt && held_operands[0] == held_result {
            return args[0];
        }
        if !(rounds && held_result != written_result) && op != Op::Bitcast && op.accepts(&held_operands, held_result) {
            return apply(builder, args.to_vec(), held_result);
        }
        let mut args = args.to_vec();
        for (arg, &written) in args.iter_mut().zip(written_operands) {
            if builder.ty(*arg) != written {
                *arg = builder.operation(Op::FpTrunc, vec![*arg], written);
            }
        }
        let result = apply(builder, args, written_result);
        if held_result == written_result { result } else { builder.operation(Op::FpExt, vec![result], held_result) }
    }
}
