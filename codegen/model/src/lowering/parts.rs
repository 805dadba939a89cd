//! The operations that a derived one is made of, on particular types.

use tdgen_runtime::definition::{Sink, write_out};
use tdgen_runtime::{Op, Type};

use super::Lowerings;

/// One operation of a definition.
pub(crate) struct Part {
    pub op: Op,
    pub operands: Vec<Type>,
    pub result: Type,
}

impl Lowerings {
    /// The parts of a derived operation, unless it is none or one of them passes the limit on types.
    pub(crate) fn parts(&self, op: Op, operands: &[Type], result: Type) -> Option<Vec<Part>> {
        let mut parts = Parts(Vec::new());
        write_out(&mut parts, self.definition(op)?, operands, result).ok()?;
        Some(parts.0)
    }

    /// Whether an operation can be written out as operations that are not derived.
    pub(super) fn can_write_out(&self, op: Op, operands: &[Type], result: Type) -> bool {
        let all_can =
            |parts: Vec<Part>| parts.iter().all(|part| self.can_write_out(part.op, &part.operands, part.result));
        op.derived_position().is_none() || self.parts(op, operands, result).is_some_and(all_can)
    }
}

struct Parts(Vec<Part>);

impl Sink for Parts {
    type Value = Type;
    type Error = ();

    fn too_large() {}

    fn ty(&self, value: &Type) -> Type {
        *value
    }

    fn constant(&mut self, ty: Type, _: i64) -> Result<Type, ()> {
        Ok(ty)
    }

    fn apply(&mut self, op: Op, args: &[&Type], result: Type) -> Result<Type, ()> {
        self.0.push(Part { op, operands: args.iter().map(|&&ty| ty).collect(), result });
        Ok(result)
    }

    fn pick(&mut self, vector: &Type, lanes: &[u32]) -> Result<Type, ()> {
        self.apply(Op::Shuffle, &[vector; 2], vector.with_lanes(lanes.len() as u32).ok_or(())?)
    }
}
