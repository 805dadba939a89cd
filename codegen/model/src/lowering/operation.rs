//! Types the operands and result of an operation in a dag.

use tdgen_dsl::{List, Value};
use tdgen_runtime::lower::joined;
use tdgen_runtime::{Op, OpShape, Role, Type, counted};

use super::advice::advice;
use super::fault::{Arg, Checked, fault};
use super::natural::of_named_type;
use super::scope::{Scope, Side};
use super::term::Term;
use super::{NodeId, NodeKind};

impl<'r> Scope<'_, 'r> {
    /// An operation, whose result has the type of `hint` if nothing in it says otherwise.
    pub(super) fn operation(&mut self, op: Op, args: &[Arg<'r>], hint: Option<Type>) -> Checked<NodeId> {
        let name = self.reader.lowerings.name_of(op);
        let arity = self.reader.intrinsic(op).map_or(arity(op), |intrinsic| Some(intrinsic.operands.len()));
        match arity {
            Some(arity) if arity != args.len() => {
                fault!("`{name}` takes {}, not {}", counted(arity, "operand"), args.len())
            }
            None if args.is_empty() => fault!("`{name}` needs operands"),
            _ => {}
        }
        let (ids, result) = match op {
            Op::Intrinsic(_) => return self.intrinsic(op, args, hint),
            Op::Shuffle => return self.shuffle(args, hint),
            Op::Splat => self.splat(args[0], hint)?,
            Op::BuildVector => {
                let (ids, lane) = self.alike(op, args, hint.map(Type::element))?;
                (ids, lane.vector(args.len() as u32).unwrap_or(lane))
            }
            Op::Concat => self.concat(args, hint)?,
            _ if op.shape() == OpShape::Conversion => self.conversion(op, args[0], hint)?,
            _ => self.by_roles(op, args, hint)?,
        };
        let types: Vec<Type> = ids.iter().map(|&id| self.ty(id)).collect();
        if !op.accepts(&types, result) {
            let hint = advice(op, &types, result).map(|advice| format!("; {advice}"));
            let types = types.iter().take(8).map(Type::to_string).collect::<Vec<_>>().join(", ");
            fault!("`{name}` cannot take {types} and give {result}{}", hint.unwrap_or_default());
        }
        if !self.reader.lowerings.can_write_out(op, &types, result) {
            fault!("the definition of `{name}` on {} passes the limit on types", types[0]);
        }
        self.add(result, NodeKind::Operation(op), ids)
    }

    fn operand_of(&mut self, op: Op, position: usize, arg: Arg<'r>, ty: Type) -> Checked<NodeId> {
        let name = self.reader.lowerings.name_of(op);
        self.typed(arg, ty, &|| format!("operand {} of `{name}`", position + 1))
    }

    /// The type of operands that must be alike.
    fn common_type(&mut self, op: Op, args: &[Arg<'r>], hint: Option<Type>) -> Checked<Type> {
        if let Some(ty) = self.shared_type(op, args)?.or(hint.map(|ty| op.reinterpreted(ty))) {
            return Ok(ty);
        }
        let is_number = |arg: &&Arg<'r>| {
            matches!(self.reader.term(**arg), Ok(Term::Number(_) | Term::Float(_) | Term::LaneCount(_)))
        };
        let id = self.value(*args.iter().find(|arg| !is_number(arg)).unwrap_or(&args[0]), None)?;
        Ok(self.ty(id))
    }

    fn alike(&mut self, op: Op, args: &[Arg<'r>], hint: Option<Type>) -> Checked<(Vec<NodeId>, Type)> {
        let ty = self.common_type(op, args, hint)?;
        let ids = args.iter().enumerate().map(|(position, &arg)| self.operand_of(op, position, arg, ty));
        Ok((ids.collect::<Checked<_>>()?, ty))
    }

    /// An operation whose types all follow from the one that it is named with.
    fn by_roles(&mut self, op: Op, args: &[Arg<'r>], hint: Option<Type>) -> Checked<(Vec<NodeId>, Type)> {
        let (named, hint) = (of_named_type(op, args), hint.filter(|_| op.result_role() == Role::Same));
        let mut ids = Vec::new();
        // A rule's operands are numbered as they are written, so a condition comes before the type is certain.
        if op.operand_roles()[0] == Role::Condition {
            let known = self.shared_type(op, &named)?.or(hint);
            ids.push(self.value(args[0], known.and_then(|ty| Role::Condition.of(ty)))?);
        }
        let ty = if op.shape() == OpShape::Lanes {
            let vector = self.value(args[0], hint)?;
            self.ty(vector)
        } else {
            self.common_type(op, &named, hint)?
        };
        let of = |role: Role| role.of(ty).map_or_else(|| fault!("`{}` cannot take {ty}", op.name()), Ok);
        for (position, (&arg, &role)) in args.iter().zip(op.operand_roles()).enumerate().skip(ids.len()) {
            ids.push(match role {
                Role::Index => self.value(arg, Some(Type::I32))?,
                _ => self.operand_of(op, position, arg, of(role)?)?,
            });
        }
        Ok((ids, of(op.result_role())?))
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

    fn splat(&mut self, arg: Arg<'r>, hint: Option<Type>) -> Checked<(Vec<NodeId>, Type)> {
        let scalar = self.value(arg, hint.map(Type::element))?;
        let lane = self.ty(scalar);
        let Some(result) = hint.and_then(|hint| hint.with_element(lane).with_lanes(hint.bits() / lane.bits())) else {
            fault!("nothing gives the result of `splat` a type; write `(TYPE (splat ...))`")
        };
        Ok((vec![scalar], result))
    }

    fn concat(&mut self, args: &[Arg<'r>], hint: Option<Type>) -> Checked<(Vec<NodeId>, Type)> {
        let count = args.len() as u32;
        let share = hint.and_then(|ty| {
            if ty.is_vector() { ty.with_lanes(ty.lanes() / count) } else { Type::int(ty.bits() / count) }
        });
        let ids: Vec<NodeId> = args.iter().map(|&arg| self.value(arg, share)).collect::<Checked<_>>()?;
        let Some(result) = joined(&ids.iter().map(|&id| self.ty(id)).collect::<Vec<_>>()) else {
            fault!("the result of `concat` passes the limit on types")
        };
        Ok((ids, result))
    }

    fn shuffle(&mut self, args: &[Arg<'r>], hint: Option<Type>) -> Checked<NodeId> {
        let (mut ids, ty) = self.alike(Op::Shuffle, &args[..2], hint)?;
        if !ty.is_vector() {
            fault!("`shuffle` takes vectors, not {ty}");
        }
        match self.reader.term(args[2]) {
            _ if let (Value::List(mask), None) = args[2] => {
                let Some(result) = u32::try_from(mask.len()).ok().and_then(|lanes| ty.with_lanes(lanes)) else {
                    fault!("a mask has 1 to {} lanes", Type::MAX_LANES)
                };
                let mask = read_mask(mask, ty).map_err(|fault| fault.within(args[2]))?;
                let is_half = |first: u32| mask.iter().copied().eq((first..first + ty.lanes() / 2).map(Some));
                if ty.is_scalable() && !(ty.lanes().is_multiple_of(2) && (is_half(0) || is_half(ty.lanes() / 2))) {
                    fault!("{ty} is scalable, so a mask can only take the low or the high half of the first operand");
                }
                self.add(result, NodeKind::Shuffle(mask), ids)
            }
            _ if ty.is_scalable() && !self.is_any_length => fault!("{ty} is scalable, so no mask can name its lanes"),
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
            let place = || format!("operand `${}` of `{}`", operand.name, intrinsic.name);
            self.check_range(ids[position], operand, &place).map_err(|fault| fault.within(arg))?;
        }
        self.add(result, NodeKind::Operation(op), ids)
    }
}

/// How many arguments its dag has, if that is fixed.
fn arity(op: Op) -> Option<usize> {
    Some(op.operand_roles().len() + usize::from(op == Op::Shuffle)).filter(|&count| count > 0)
}

fn read_mask(mask: List<'_>, ty: Type) -> Checked<Vec<Option<u32>>> {
    let lane = |value: Value<'_>| match value.as_int().and_then(|lane| u32::try_from(lane).ok()) {
        Some(lane) if lane < ty.lanes() * 2 => Ok(Some(lane)),
        _ if matches!(value, Value::Unset) => Ok(None),
        _ => fault!("a lane of a mask on two {ty} is `?`, or from 0 to {}", ty.lanes() * 2 - 1),
    };
    mask.iter().map(lane).collect()
}
