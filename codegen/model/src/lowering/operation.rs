//! Types the operands and result of an operation in a dag.

use tdgen_dsl::{List, Value};
use tdgen_runtime::{Op, OpShape, Type};

use super::fault::{Checked, fault};
use super::natural::{for_operation, joined};
use super::scope::{Scope, Side};
use super::term::{Arg, Term};
use super::{NodeId, NodeKind};

impl<'r> Scope<'_, 'r> {
    /// An operation, whose result has the type of `hint` if nothing in it says otherwise.
    pub(super) fn operation(&mut self, op: Op, args: &[Arg<'r>], hint: Option<Type>) -> Checked<NodeId> {
        let name = self.reader.lowerings.name_of(op);
        let arity = self.reader.intrinsic(op).map_or(arity(op), |intrinsic| Some(intrinsic.operands.len()));
        match arity {
            Some(arity) if arity != args.len() => fault!("`{name}` takes {arity} operands, not {}", args.len()),
            None if args.is_empty() => fault!("`{name}` needs operands"),
            _ => {}
        }
        let (ids, result) = match op.shape() {
            OpShape::Intrinsic => return self.intrinsic(op, args, hint),
            OpShape::Lanes if op == Op::Shuffle => return self.shuffle(args, hint),
            OpShape::Lanes => self.arrangement(op, args, hint)?,
            OpShape::Conversion => self.conversion(op, args[0], hint)?,
            OpShape::Reduction => {
                let vector = self.value(args[0], None)?;
                (vec![vector], self.ty(vector).element())
            }
            OpShape::IntCompare | OpShape::FloatCompare => {
                let (ids, ty) = self.alike(op, args, 0, None)?;
                (ids, ty.with_element(Type::I1))
            }
            OpShape::Select => {
                // A rule's operands are numbered as they are written, so the condition comes first if it can.
                let known = self.shared_type(op, &args[1..])?.or(hint);
                let condition = self.value(args[0], known.map(|ty| ty.with_element(Type::I1)))?;
                let (arms, ty) = self.alike(op, &args[1..], 1, hint)?;
                ([condition].into_iter().chain(arms).collect(), ty)
            }
            _ => self.alike(op, args, 0, hint)?,
        };
        let types: Vec<Type> = ids.iter().map(|&id| self.ty(id)).collect();
        if !op.accepts(&types, result) {
            let types = types.iter().take(8).map(Type::to_string).collect::<Vec<_>>().join(", ");
            fault!("`{name}` cannot take {types} and give {result}");
        }
        self.add(result, NodeKind::Operation(op), ids)
    }

    fn operand_of(&mut self, op: Op, position: usize, arg: Arg<'r>, ty: Type) -> Checked<NodeId> {
        let name = self.reader.lowerings.name_of(op);
        self.typed(arg, ty, &|| format!("operand {} of `{name}`", position + 1))
    }

    /// Operands of one type, from position `first` on.
    fn alike(&mut self, op: Op, args: &[Arg<'r>], first: usize, hint: Option<Type>) -> Checked<(Vec<NodeId>, Type)> {
        let ty = match self.shared_type(op, args)?.or(hint.map(|ty| for_operation(op, ty))) {
            Some(ty) => ty,
            None => {
                let is_number = |arg: &&Arg<'r>| matches!(self.reader.term(**arg), Ok(Term::Number(_)));
                let id = self.value(*args.iter().find(|arg| !is_number(arg)).unwrap_or(&args[0]), None)?;
                self.ty(id)
            }
        };
        let ids = (first..).zip(args).map(|(position, &arg)| self.operand_of(op, position, arg, ty));
        Ok((ids.collect::<Checked<_>>()?, ty))
    }

    fn conversion(&mut self, op: Op, arg: Arg<'r>, hint: Option<Type>) -> Checked<(Vec<NodeId>, Type)> {
        let id = self.value(arg, None)?;
        let (from, node) = (self.ty(id), &self.expr.nodes[id]);
        // The place may be a register of other lanes, which takes any value of its width.
        let refitted = hint.and_then(|hint| Type::int(hint.bits() / from.lanes())).map(|lane| from.with_element(lane));
        let usual = match (op, &node.kind) {
            (Op::SExt | Op::ZExt, NodeKind::Operation(inner)) if inner.is_comparison() => {
                Some(self.ty(node.args[0]).as_int())
            }
            (Op::Bitcast, _) if from.is_float() => Some(from.as_int()),
            _ => None,
        };
        let suits = |to: &Type| op.accepts(&[from], *to);
        let Some(result) = [hint, refitted].into_iter().flatten().find(suits).or(usual).or(hint) else {
            fault!("nothing gives the result of `{0}` a type; write `(TYPE ({0} ...))`", op.name())
        };
        Ok((vec![id], result))
    }

    fn arrangement(&mut self, op: Op, args: &[Arg<'r>], hint: Option<Type>) -> Checked<(Vec<NodeId>, Type)> {
        Ok(match op {
            Op::Splat => {
                let scalar = self.value(args[0], hint.map(Type::element))?;
                let lane = self.ty(scalar);
                let Some(result) = hint.and_then(|hint| lane.vector(hint.bits() / lane.bits())) else {
                    fault!("nothing gives the result of `splat` a type; write `(TYPE (splat ...))`")
                };
                (vec![scalar], result)
            }
            Op::BuildVector => {
                let (ids, lane) = self.alike(op, args, 0, hint.map(Type::element))?;
                (ids, lane.vector(args.len() as u32).unwrap_or(lane))
            }
            Op::Concat => {
                let count = args.len() as u32;
                let share = hint.and_then(|ty| {
                    if ty.is_vector() { ty.vector(ty.lanes() / count) } else { Type::int(ty.bits() / count) }
                });
                let ids: Vec<NodeId> = args.iter().map(|&arg| self.value(arg, share)).collect::<Checked<_>>()?;
                let Some(result) = joined(&ids.iter().map(|&id| self.ty(id)).collect::<Vec<_>>()) else {
                    fault!("the result of `concat` passes the limit on types")
                };
                (ids, result)
            }
            _ => {
                let vector = self.value(args[0], hint.filter(|_| op != Op::ExtractLane))?;
                let (mut ids, ty) = (vec![vector], self.ty(vector));
                match op {
                    Op::Swizzle => ids.push(self.operand_of(op, 1, args[1], ty.as_int())?),
                    Op::InsertLane => ids.push(self.operand_of(op, 1, args[1], ty.element())?),
                    _ => {}
                }
                if op != Op::Swizzle {
                    ids.push(self.value(args[args.len() - 1], Some(Type::I32))?);
                }
                (ids, if op == Op::ExtractLane { ty.element() } else { ty })
            }
        })
    }

    fn shuffle(&mut self, args: &[Arg<'r>], hint: Option<Type>) -> Checked<NodeId> {
        let (mut ids, ty) = self.alike(Op::Shuffle, &args[..2], 0, hint)?;
        if !ty.is_vector() {
            fault!("`shuffle` takes vectors, not {ty}");
        }
        match self.reader.term(args[2]) {
            _ if let (Value::List(mask), None) = args[2] => {
                let Some(result) = u32::try_from(mask.len()).ok().and_then(|lanes| ty.vector(lanes)) else {
                    fault!("a mask has 1 to {} lanes", Type::MAX_LANES)
                };
                self.add(result, NodeKind::Shuffle(read_mask(mask, ty)?), ids)
            }
            Ok(Term::Variable(name, declared)) if self.side != Side::To => {
                if ty.element_bits() <= ty.lanes().next_power_of_two().ilog2() {
                    fault!("a lane of {ty} is too narrow to hold a lane of the mask");
                }
                // The mask of a float vector is written with that type too, and holds integers.
                let as_written = declared.is_none_or(|(declared, _)| declared == ty);
                let mask = if self.side == Side::From && as_written { (Value::Unset, Some(name)) } else { args[2] };
                ids.push(self.operand_of(Op::Shuffle, 2, mask, ty.as_int())?);
                self.add(ty, NodeKind::Operation(Op::Shuffle), ids)
            }
            _ => fault!("the mask of `shuffle` is a list, such as `[0, 5, ?, 7]`"),
        }
    }

    fn intrinsic(&mut self, op: Op, args: &[Arg<'r>], result: Option<Type>) -> Checked<NodeId> {
        let intrinsic = self.reader.intrinsic(op).expect("an intrinsic is read before it is used");
        let result = result.expect("an intrinsic has a type of its own");
        let mut ids = Vec::new();
        for (position, (operand, &arg)) in intrinsic.operands.iter().zip(args).enumerate() {
            let ty = if intrinsic.any_lanes { result.with_element(operand.ty) } else { operand.ty };
            ids.push(self.operand_of(op, position, arg, ty)?);
            self.check_range(ids[position], operand, &|| {
                format!("operand `${}` of `{}`", operand.name, intrinsic.name)
            })?;
        }
        self.add(result, NodeKind::Operation(op), ids)
    }
}

/// How many arguments its dag has, if that is fixed.
fn arity(op: Op) -> Option<usize> {
    match (op, op.shape()) {
        (Op::BuildVector | Op::Concat, _) => None,
        (Op::Splat, _) => Some(1),
        (Op::InsertLane | Op::Shuffle, _) | (_, OpShape::Select | OpShape::FloatTernary) => Some(3),
        (_, OpShape::IntUnary | OpShape::FloatUnary | OpShape::Freeze | OpShape::Conversion | OpShape::Reduction) => {
            Some(1)
        }
        _ => Some(2),
    }
}

fn read_mask(mask: List<'_>, ty: Type) -> Checked<Vec<Option<u32>>> {
    let lane = |value: Value<'_>| match value.as_int().and_then(|lane| u32::try_from(lane).ok()) {
        Some(lane) if lane < ty.lanes() * 2 => Ok(Some(lane)),
        _ if matches!(value, Value::Unset) => Ok(None),
        _ => fault!("a lane of a mask on two {ty} is `?`, or from 0 to {}", ty.lanes() * 2 - 1),
    };
    mask.iter().map(lane).collect()
}
