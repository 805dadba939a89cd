//! What an operation, instruction or expression gives on concrete values.

use std::fmt;

use tdgen_model::lowering::{Expr, InstructionId, Lowerings, NodeId};
use tdgen_runtime::{Assumptions, Op, Type};

use crate::eval::Run;
use crate::layout::at_scale;
use crate::program::{Builder, Program, StepKind};
use crate::{Inputs, Value};

/// The meaning of an operation, instruction or expression, ready to be evaluated many times.
///
/// Every method that takes values panics unless they have the types that the meaning was made for.
#[derive(Clone, Debug)]
pub struct Meaning {
    program: Program,
}

/// Undefined behaviour: a division by zero or by poison, or one that overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undefined;

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("undefined behaviour: a division by zero or poison, or one that overflows")
    }
}

impl std::error::Error for Undefined {}

impl Meaning {
    /// An operation or intrinsic on types that suit it. A lane that breaks a promise in `assumes` is poison.
    ///
    /// `Op::Shuffle` takes its mask as a third operand.
    pub fn operation(lowerings: &Lowerings, op: Op, operands: &[Type], result: Type, assumes: Assumptions) -> Self {
        let mut builder = Builder::new(lowerings, operands.iter().copied());
        let args: Vec<_> = (0..operands.len()).collect();
        let results =
            builder.assuming(assumes, &args, |builder, args| vec![builder.operation(op, args.into(), result)]);
        Self { program: builder.finish(results) }
    }

    /// A shuffle of two vectors of type `operand`, where `None` is a poison lane.
    pub fn shuffle(operand: Type, mask: &[Option<u32>]) -> Self {
        let lowerings = Lowerings::default();
        let mut builder = Builder::new(&lowerings, [operand; 2]);
        let ty = operand.vector(mask.len() as u32).expect("a mask has as many lanes as some vector");
        let result = builder.push(ty, StepKind::Shuffle(mask.into()), vec![0, 1]);
        Self { program: builder.finish(vec![result]) }
    }

    /// An instruction. It gives its result, if it has one, and then each output that it sets.
    ///
    /// It sees the bits of poison operands, and gives poison where the promises that it assumes are broken.
    pub fn instruction(lowerings: &Lowerings, id: InstructionId) -> Self {
        Self::instruction_at(lowerings, id, 1)
    }

    /// The same, where each of its scalable types is a fixed vector of `scale` times as many lanes.
    pub fn instruction_at(lowerings: &Lowerings, id: InstructionId, scale: u32) -> Self {
        let instruction = &lowerings.instructions[id];
        let mut builder = Builder::new(lowerings, instruction.operands.iter().map(|it| at_scale(it.ty, scale)));
        builder.scale = scale;
        let results = builder.instruction(instruction, &(0..instruction.operands.len()).collect::<Vec<_>>());
        Self { program: builder.finish(results) }
    }

    /// These nodes of an expression, whose operands have these types.
    pub fn expression(lowerings: &Lowerings, expr: &Expr, operands: &[Type], roots: &[NodeId]) -> Self {
        let mut builder = Builder::new(lowerings, operands.iter().copied());
        let results = builder.roots(expr, &(0..operands.len()).collect::<Vec<_>>(), roots);
        Self { program: builder.finish(results) }
    }

    /// The plainest results: arithmetic gives the positive quiet NaN, and a minimum its first NaN, quieted.
    pub fn evaluate(&self, args: &[Value]) -> Result<Vec<Value>, Undefined> {
        self.results(Run::one(&self.program, args, 1, &mut |_, _| 0))
    }

    /// Some of the results that it may give, picked at random where there is a choice.
    pub fn evaluate_any(&self, args: &[Value], random: &mut Inputs) -> Result<Vec<Value>, Undefined> {
        self.results(Run::one(&self.program, args, 1, &mut |_, _| random.choice()))
    }

    /// Whether it has undefined behaviour on `args`, or may have.
    pub fn is_undefined(&self, args: &[Value]) -> bool {
        Run::all(&self.program, args, 1).undefined[0]
    }

    /// Whether it may give `results` on `args`. Poison allows any lane, and undefined behaviour allows anything.
    ///
    /// The answer is exact for one operation. Where a freely chosen value, such as the bits of a NaN, is computed
    /// on further, the lanes that depend on it are taken to allow any bits.
    pub fn allows(&self, args: &[Value], results: &[Value]) -> bool {
        let run = Run::all(&self.program, args, 1);
        assert_eq!(results.len(), self.program.results.len(), "the number of results");
        run.undefined[0]
            || self.program.results.iter().zip(results).all(|(&step, result)| {
                assert_eq!(result.ty, self.program.steps[step].ty, "the type of a result");
                run.first_disallowed(step, result, 0).is_none()
            })
    }

    fn results(&self, run: Run) -> Result<Vec<Value>, Undefined> {
        if run.undefined[0] {
            return Err(Undefined);
        }
        Ok(self.program.results.iter().map(|&step| run.values[step].clone()).collect())
    }
}
