//! Writes expressions out as a program.

use rustc_hash::FxHashMap;
use tdgen_model::lowering::{Expr, Instruction, Lowerings, NodeId, NodeKind, Operand, OperandKind};
use tdgen_runtime::definition::{Sink, write_out};
use tdgen_runtime::{Assumptions, IntrinsicId, Op, Type};

use super::{Program, Step, StepId, StepKind};
use crate::layout::at_scale;

/// The assumptions that are promises about values. The others leave a result free.
const PROMISES: Assumptions = Assumptions::NO_NANS.union(Assumptions::NO_DENORMALS);

/// Builds a [`Program`]. Equal steps stay apart, since two instructions may choose different NaNs.
#[derive(Clone)]
pub(crate) struct Builder<'a> {
    lowerings: &'a Lowerings,
    steps: Vec<Step>,
    frozen: FxHashMap<StepId, StepId>,
    calls: FxHashMap<(IntrinsicId, Vec<StepId>, Type), StepId>,
    /// Whether a float minimum or maximum may give any NaN in the code being added.
    any_nan: bool,
    /// Whether the code being added is the semantics of an instruction or intrinsic.
    in_semantics: bool,
    /// How many times their least length the scalable vectors have in the code being added.
    pub scale: u32,
}

impl<'a> Builder<'a> {
    /// Starts a program whose first steps are operands of these types.
    pub(crate) fn new(lowerings: &'a Lowerings, operands: impl IntoIterator<Item = Type>) -> Self {
        let operand = |(index, ty)| Step { ty, kind: StepKind::Operand(index), args: Vec::new() };
        let steps = operands.into_iter().enumerate().map(operand).collect();
        Self {
            lowerings,
            steps,
            frozen: FxHashMap::default(),
            calls: FxHashMap::default(),
            any_nan: false,
            in_semantics: false,
            scale: 1,
        }
    }

    pub(crate) fn finish(self, results: Vec<StepId>) -> Program {
        Program { steps: self.steps, results }
    }

    pub(crate) fn push(&mut self, ty: Type, kind: StepKind, args: Vec<StepId>) -> StepId {
        self.steps.push(Step { ty, kind, args });
        self.steps.len() - 1
    }

    pub(crate) fn ty(&self, step: StepId) -> Type {
        self.steps[step].ty
    }

    /// Adds what `body` builds from `args`, as it behaves under these assumptions.
    pub(crate) fn assuming(
        &mut self,
        assumes: Assumptions,
        args: &[StepId],
        body: impl FnOnce(&mut Self, &[StepId]) -> Vec<StepId>,
    ) -> Vec<StepId> {
        let args: Vec<_> = args.iter().map(|&arg| self.assume(assumes.intersection(PROMISES), arg)).collect();
        let outer = std::mem::replace(&mut self.any_nan, assumes.contains(Assumptions::ANY_NAN));
        let results = body(self, &args);
        self.any_nan = outer;
        results.into_iter().map(|result| self.assume(assumes.difference(Assumptions::ANY_NAN), result)).collect()
    }

    fn as_semantics<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.in_semantics, true);
        let result = body(self);
        self.in_semantics = outer;
        result
    }

    fn assume(&mut self, assumes: Assumptions, value: StepId) -> StepId {
        let ty = self.steps[value].ty;
        if assumes == Assumptions::NONE || ty.is_int() {
            return value;
        }
        self.push(ty, StepKind::Assume(assumes), vec![value])
    }

    /// Adds the nodes that `roots` need, and gives the step of each node that has a value.
    ///
    /// With a `shape`, every node takes that type's lane count.
    pub(crate) fn expr(
        &mut self,
        expr: &Expr,
        operands: &[StepId],
        roots: &[NodeId],
        shape: Option<Type>,
    ) -> Vec<Option<StepId>> {
        let mut needed = vec![false; expr.nodes.len()];
        roots.iter().for_each(|&root| needed[root] = true);
        for (id, node) in expr.nodes.iter().enumerate().rev() {
            if needed[id] {
                node.args.iter().for_each(|&arg| needed[arg] = true);
            }
        }

        let mut steps = vec![None; expr.nodes.len()];
        let mut outputs = FxHashMap::default();
        for (id, node) in expr.nodes.iter().enumerate().filter(|(id, _)| needed[*id]) {
            let ty = shape.map_or(at_scale(node.ty, self.scale), |shape| shape.with_element(node.ty));
            let args: Vec<StepId> = node.args.iter().filter_map(|&arg| steps[arg]).collect();
            steps[id] = match &node.kind {
                NodeKind::Operand(index) => Some(operands[*index]),
                NodeKind::Constant(lanes) => Some(self.push(ty, StepKind::Constant(lanes.clone()), args)),
                NodeKind::LaneCount(count) => {
                    let lanes = (0..ty.lanes()).map(|lane| count.in_lane(ty, lane).into()).collect();
                    Some(self.push(ty, StepKind::Constant(lanes), args))
                }
                NodeKind::Shuffle(mask) if node.ty.is_scalable() => {
                    let first = mask[0].unwrap_or(0) * self.scale;
                    Some(self.push(ty, StepKind::Shuffle((first..first + ty.lanes()).map(Some).collect()), args))
                }
                NodeKind::Operation(op) => Some(self.operation(*op, args, ty)),
                NodeKind::Shuffle(mask) => Some(self.push(ty, StepKind::Shuffle(mask.clone()), args)),
                NodeKind::Output(output) => Some(outputs[&(node.args[0], *output)]),
                NodeKind::Instruction(instruction) => {
                    let instruction = &self.lowerings.instructions[*instruction];
                    let args = self.immediates(&instruction.operands, args);
                    let mut results = self.instruction(instruction, &args).into_iter();
                    let result = instruction.result.and_then(|_| results.next());
                    outputs.extend(instruction.sets.iter().map(|&(output, _)| (id, output)).zip(results));
                    result
                }
            };
        }
        steps
    }

    /// Adds the nodes that `roots` need, and gives the step of each root.
    pub(crate) fn roots(&mut self, expr: &Expr, operands: &[StepId], roots: &[NodeId]) -> Vec<StepId> {
        let steps = self.expr(expr, operands, roots, None);
        roots.iter().filter_map(|&root| steps[root]).collect()
    }

    /// Gives the instruction's result, if it has one, and then its outputs.
    pub(crate) fn instruction(&mut self, instruction: &Instruction, args: &[StepId]) -> Vec<StepId> {
        let args: Vec<_> = args.iter().map(|&arg| self.freeze(arg)).collect();
        let roots: Vec<_> = instruction.result.into_iter().chain(instruction.sets.iter().map(|set| set.1)).collect();
        let body = |builder: &mut Self, args: &[StepId]| builder.roots(&instruction.semantics, args, &roots);
        self.as_semantics(|builder| builder.assuming(instruction.assumes, &args, body))
    }

    pub(crate) fn operation(&mut self, op: Op, args: Vec<StepId>, ty: Type) -> StepId {
        match op {
            Op::Intrinsic(id) => self.intrinsic(id, args, ty),
            Op::Freeze => self.freeze(args[0]),
            _ if let Some(terms) = self.lowerings.definition(op) => {
                write_out(self, terms, &args, ty).expect("the model refuses a definition that is too large")
            }
            _ => {
                let step = self.push(ty, StepKind::Operation(op), args);
                if self.any_nan && op.is_float_extremum() { self.assume(Assumptions::ANY_NAN, step) } else { step }
            }
        }
    }

    fn intrinsic(&mut self, id: IntrinsicId, args: Vec<StepId>, ty: Type) -> StepId {
        let call = (id, args, ty);
        if let Some(&step) = self.calls.get(&call) {
            return step;
        }
        let intrinsic = &self.lowerings.intrinsics[usize::from(id.0)];
        let args = self.immediates(&intrinsic.operands, call.1.clone());
        let step = if intrinsic.is_opaque {
            self.push(ty, StepKind::Opaque(id), args)
        } else {
            let shape = Some(ty).filter(|&ty| intrinsic.any_lanes && ty != intrinsic.result_type());
            let steps =
                self.as_semantics(|builder| builder.expr(&intrinsic.semantics, &args, &[intrinsic.result], shape));
            steps[intrinsic.result].expect("an intrinsic has a result")
        };
        self.calls.insert(call, step);
        step
    }

    /// The engine checks the immediates of a rule's own steps. It does not look into semantics.
    fn immediates(&mut self, operands: &[Operand], mut args: Vec<StepId>) -> Vec<StepId> {
        for (operand, arg) in operands.iter().zip(&mut args) {
            if let OperandKind::Immediate { lo, hi } | OperandKind::Lanes { lo, hi } = operand.kind {
                let uniform = matches!(operand.kind, OperandKind::Immediate { .. });
                let kind = StepKind::Immediate { lo, hi, uniform };
                if !self.in_semantics {
                    *arg = self.push(self.ty(*arg), kind, vec![*arg]);
                } else if self.steps[*arg].kind != kind {
                    *arg = self.poison_unless_immediate(*arg, lo, hi);
                }
            }
        }
        args
    }

    /// A register holds one value however it is read, so a value is frozen once, beneath its bitcasts.
    fn freeze(&mut self, value: StepId) -> StepId {
        let mut casts = Vec::new();
        let mut inner = value;
        while self.steps[inner].kind == StepKind::Operation(Op::Bitcast) && !self.frozen.contains_key(&inner) {
            casts.push(inner);
            inner = self.steps[inner].args[0];
        }
        let mut frozen = match (self.frozen.get(&inner), &self.steps[inner].kind) {
            (Some(&frozen), _) => frozen,
            (_, StepKind::Constant(_) | StepKind::Gather(_) | StepKind::Immediate { .. }) => inner,
            (_, StepKind::Operation(Op::Freeze)) => inner,
            _ => self.push(self.steps[inner].ty, StepKind::Operation(Op::Freeze), vec![inner]),
        };
        self.frozen.insert(inner, frozen);
        for cast in casts.into_iter().rev() {
            frozen = self.push(self.steps[cast].ty, StepKind::Operation(Op::Bitcast), vec![frozen]);
            self.frozen.insert(cast, frozen);
        }
        frozen
    }
}

impl Sink for Builder<'_> {
    type Value = StepId;
    type Error = ();

    fn too_large() {}

    fn ty(&self, &step: &StepId) -> Type {
        self.steps[step].ty
    }

    fn constant(&mut self, ty: Type, number: i64) -> Result<StepId, ()> {
        Ok(self.number(ty, number))
    }

    fn apply(&mut self, op: Op, args: &[&StepId], result: Type) -> Result<StepId, ()> {
        Ok(self.operation(op, args.iter().map(|&&arg| arg).collect(), result))
    }

    fn pick(&mut self, &vector: &StepId, lanes: &[u32]) -> Result<StepId, ()> {
        let ty = self.steps[vector].ty.with_lanes(lanes.len() as u32).ok_or(())?;
        Ok(self.push(ty, StepKind::Shuffle(lanes.iter().copied().map(Some).collect()), vec![vector; 2]))
    }
}
