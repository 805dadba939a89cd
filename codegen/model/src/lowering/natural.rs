//! The type that a term has whatever surrounds it. Numbers and conversions have none, and take one from their place.

use tdgen_dsl::{Dag, Value};
use tdgen_runtime::lower::joined;
use tdgen_runtime::{Op, OpShape, Role, Type};

use super::fault::{Arg, Checked};
use super::reader::Head;
use super::scope::Scope;
use super::term::Term;

impl<'r> Scope<'_, 'r> {
    pub(super) fn natural_type(&mut self, arg: Arg<'r>) -> Checked<Option<Type>> {
        self.type_of_term(arg).map_err(|fault| fault.within(arg))
    }

    fn type_of_term(&mut self, arg: Arg<'r>) -> Checked<Option<Type>> {
        Ok(match self.reader.term(arg)? {
            Term::Variable(name, declared) => {
                self.operand(name).map(|(_, operand)| operand.ty).or(declared.map(|(ty, _)| ty))
            }
            Term::Number(_) | Term::Float(_) | Term::LaneCount(_) => None,
            Term::Apply(Head::Pin(ty), _) => Some(ty),
            Term::Apply(Head::Instruction(id), _) => self.reader.lowerings.instructions[id].result_type(),
            Term::Apply(Head::Output(id), _) => Some(self.reader.lowerings.outputs[id].ty),
            Term::Apply(Head::Operation(op), dag) => {
                if let Some(&known) = self.natural_types.get(&dag) {
                    return Ok(known);
                }
                let ty = self.natural_result(op, dag)?;
                self.natural_types.insert(dag, ty);
                ty
            }
        })
    }

    fn natural_result(&mut self, op: Op, dag: Dag<'r>) -> Checked<Option<Type>> {
        let args: Vec<Arg<'r>> = dag.args().collect();
        if args.is_empty() {
            return Ok(self.reader.intrinsic(op).map(|intrinsic| intrinsic.result_type()));
        }
        Ok(match (op, op.shape()) {
            (Op::Splat, _) | (_, OpShape::Conversion) => None,
            (Op::BuildVector, _) => self.shared_type(op, &args)?.and_then(|ty| ty.vector(args.len() as u32)),
            (Op::Concat, _) => {
                let parts: Option<Vec<Type>> =
                    args.iter().map(|&arg| self.natural_type(arg)).collect::<Checked<_>>()?;
                parts.and_then(|parts| joined(&parts))
            }
            (Op::Shuffle, _) => {
                let ty = self.shared_type(op, &args[..args.len().min(2)])?;
                if let Some((Value::List(mask), _)) = args.get(2) {
                    ty.and_then(|ty| ty.with_lanes(mask.len() as u32))
                } else {
                    ty
                }
            }
            (_, OpShape::Intrinsic) => {
                let intrinsic = self.reader.intrinsic(op).expect("an intrinsic is read before it is used");
                let mut shape = None;
                for &arg in args.iter().filter(|_| intrinsic.any_lanes) {
                    shape = shape.or(self.natural_type(arg)?);
                }
                Some(shape.map_or(intrinsic.result_type(), |shape| shape.with_element(intrinsic.result_type())))
            }
            _ => self.shared_type(op, &of_named_type(op, &args))?.and_then(|ty| op.result_role().of(ty)),
        })
    }

    /// The type of operands that must be alike. An instruction gives plain bits, so its type counts last.
    pub(super) fn shared_type(&mut self, op: Op, args: &[Arg<'r>]) -> Checked<Option<Type>> {
        let mut of_bits = None;
        for &arg in args {
            let ty = self.natural_type(arg)?;
            match (self.reader.term(arg)?, ty) {
                (Term::Apply(Head::Instruction(_), _), ty) => of_bits = of_bits.or(ty),
                (_, Some(ty)) => return Ok(Some(ty)),
                (_, None) => {}
            }
        }
        Ok(of_bits.map(|ty| op.reinterpreted(ty)))
    }
}

/// The operands that have the type which the operation is named with.
pub(super) fn of_named_type<'r>(op: Op, args: &[Arg<'r>]) -> Vec<Arg<'r>> {
    args.iter().zip(op.operand_roles()).filter(|(_, role)| **role == Role::Same).map(|(&arg, _)| arg).collect()
}
