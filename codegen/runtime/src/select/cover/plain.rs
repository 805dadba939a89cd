//! Lowers a node as the one operation that it is.

use smallvec::SmallVec;

use super::state::{Cover, Outcome};
use crate::isa::tables::Run;
use crate::select::graph::{Id, Kind};
use crate::{Arg, Layout, LowerError, LowerErrorKind, Op, Operation, Type};

/// The values of each operand. A constant has none.
pub(super) type Operands = SmallVec<[(Id, Run); 4]>;

impl Cover<'_> {
    pub(super) fn plain(&mut self, id: Id) -> Outcome {
        let ty = self.graph.ty(id);
        match self.graph.kind(id) {
            Kind::Constant(_) => self.constant(id),
            Kind::Load(access) => self.load(id, access),
            Kind::Apply(Op::Select, _) => self.select(id),
            Kind::Apply(op, _) if op.is_comparison() => self.comparison(id),
            Kind::Apply(op @ (Op::SExt | Op::ZExt), _) if self.is_comparison(self.graph.args(id)[0]) => {
                let extended = self.extended_comparison(self.graph.args(id)[0], op, ty, false)?;
                self.parts_of(extended)
            }
            Kind::Apply(Op::Freeze, _) => self.parts_of(self.graph.args(id)[0]),
            Kind::Apply(..) | Kind::Shuffle(_) => {
                let operands = self.operands_of(id)?;
                let outcome = self.lower(self.operation(id), id, &operands)?;
                // An intrinsic's further results follow its first.
                let has_further = matches!(self.graph.op(id), Some(Op::Intrinsic(_)));
                Ok(if has_further { Run(outcome.0, self.layout(ty)?.count()) } else { outcome })
            }
            Kind::Input | Kind::Store(_) => unreachable!("an input has values from the start, and a store has none"),
        }
    }

    pub(super) fn is_comparison(&self, id: Id) -> bool {
        self.graph.op(id).is_some_and(Op::is_comparison)
    }

    pub(super) fn layout(&mut self, ty: Type) -> Result<Layout, u32> {
        let layout = Layout::held(self.steps.isa.lowerer.machine.legalizer, ty);
        layout.map_err(|error| self.fail(LowerError::new(LowerErrorKind::NoRegister, "a value", ty, error)))
    }

    /// The layout of a type whose bits lie in its registers as they do in memory.
    #[inline]
    pub(in crate::select) fn plain_layout(&self, ty: Type) -> Option<Layout> {
        let layout = Layout::new(self.steps.isa.lowerer.machine.legalizer, ty).ok()?;
        let bits = layout.register().ty.bits();
        let is_whole = layout.count() == 1 || layout.count() * bits == ty.bits() && bits.is_multiple_of(8);
        (is_whole && layout.is_packed() && layout.held_type() == ty).then_some(layout)
    }

    fn constant(&mut self, id: Id) -> Outcome {
        let Some(layout) = self.plain_layout(self.graph.ty(id)) else {
            return self.lower(Op::Freeze.into(), id, &[(id, Run::default())]);
        };
        let (start, size) = (self.parts.len() as u32, layout.register().ty.bits().div_ceil(8) as usize);
        for bytes in self.graph.bytes(id).unwrap_or_default().chunks(size) {
            let value = self.steps.fresh(layout.register());
            self.steps.add_constant(value, bytes);
            self.parts.push(value);
        }
        Ok(Run(start, layout.count()))
    }

    /// What to ask of lowering for a node, but for the mask of a shuffle.
    #[inline]
    pub(super) fn operation(&self, id: Id) -> Operation<'static> {
        let Kind::Apply(op, assumptions) = self.graph.kind(id) else { return Op::Shuffle.into() };
        let (operation, ty) = (Operation::new(op).assume(assumptions), self.graph.ty(id));
        if op.has_chosen_result() { operation.to(ty) } else { operation }
    }

    #[inline]
    pub(super) fn operands_of(&mut self, id: Id) -> Result<Operands, u32> {
        let mut operands = Operands::new();
        for position in 0..self.graph.args(id).len() {
            operands.push(self.operand(self.graph.args(id)[position])?);
        }
        Ok(operands)
    }

    #[inline]
    pub(super) fn operand(&mut self, id: Id) -> Result<(Id, Run), u32> {
        // The bytes of a half that is held as an `f32` are not those that lowering takes.
        let is_constant = self.graph.bytes(id).is_some() && self.graph.ty(id).element() != Type::F16;
        Ok((id, if is_constant { Run::default() } else { self.parts_of(id)? }))
    }

    /// Lowers a node's operation on these operands. For a comparison in a flag, the outcome is that flag's number.
    #[inline]
    pub(super) fn lower(&mut self, operation: Operation<'_>, id: Id, operands: &[(Id, Run)]) -> Outcome {
        let Self { graph, steps, parts, .. } = self;
        let arg = |&(id, values): &(Id, Run)| match (graph.splat(id), graph.bytes(id)) {
            _ if values.1 > 0 => Arg::Registers(values.of(parts)),
            (Some(lane), _) => Arg::Splat(lane.into()),
            (_, bytes) => Arg::Constant(bytes.unwrap_or_default()),
        };
        let mut args = SmallVec::<[_; 4]>::new();
        operands.iter().for_each(|operand| args.push(arg(operand)));
        let operation = graph.mask(id).map_or(operation, Operation::shuffle);
        let named = operation.op().named_operand().and_then(|position| operands.get(position));
        let (ty, lowerer) = (graph.ty(named.map_or(id, |&(operand, _)| operand)), steps.isa.lowerer);
        if operation.is_in_flag() {
            let flag = lowerer.lower_to_flag(operation, ty, &args, steps);
            drop(args);
            return self
                .outcome(flag.as_ref().map(|_| &[][..]).map_err(LowerError::clone))
                .map(|_| Run(flag.unwrap_or(0) as u32, 0));
        }
        let lowered = lowerer.lower(operation, ty, &args, steps);
        drop(args);
        match lowered {
            Ok(values) => self.outcome(Ok(&values)),
            Err(error) => self.outcome(Err(error)),
        }
    }
}
