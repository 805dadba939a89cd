//! Turns the dags of one record into a typed expression.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Dag, Value, suggest};
use tdgen_runtime::{ClassId, Op, Type, counted};

use super::fault::{Arg, Checked, fault};
use super::reader::{Head, Reader};
use super::term::Term;
use super::{Expr, Instruction, InstructionId, Node, NodeId, NodeKind, Operand, OperandKind, OutputId};

const MAX_DEPTH: usize = 200;
const MAX_NODES: usize = 4096;

/// Which part of a record is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// The source of a rule, which declares its operands as it goes.
    From,
    To,
    Semantics,
}

pub(super) struct Scope<'a, 'r> {
    pub reader: &'a Reader<'r>,
    pub side: Side,
    /// Whether a value may cross between register classes with no bitcast written.
    pub ignores_classes: bool,
    /// Whether its scalable types stand for vectors of any length.
    pub is_any_length: bool,
    pub operands: Vec<Operand>,
    pub expr: Expr,
    pub natural_types: FxHashMap<Dag<'r>, Option<Type>>,
    built: FxHashMap<(Dag<'r>, Option<Type>), NodeId>,
    ids: FxHashMap<Node, NodeId>,
}

impl<'a, 'r> Scope<'a, 'r> {
    pub(super) fn new(reader: &'a Reader<'r>, side: Side) -> Self {
        let (operands, expr, natural_types, built, ids) = Default::default();
        Self { reader, side, ignores_classes: false, is_any_length: false, operands, expr, natural_types, built, ids }
    }

    pub(super) fn ty(&self, id: NodeId) -> Type {
        self.expr.nodes[id].ty
    }

    pub(super) fn operand(&self, name: &str) -> Option<(usize, &Operand)> {
        self.operands.iter().enumerate().find(|(_, operand)| operand.name == name)
    }

    pub(super) fn add(&mut self, ty: Type, kind: NodeKind, args: Vec<NodeId>) -> Checked<NodeId> {
        if self.expr.nodes.len() == MAX_NODES {
            fault!("this passes the limit of {MAX_NODES} steps in one record");
        }
        let nodes = &mut self.expr.nodes;
        Ok(*self.ids.entry(Node { ty, kind, args }).or_insert_with_key(|node| {
            nodes.push(node.clone());
            nodes.len() - 1
        }))
    }

    /// Declares each operand of an `(ins ...)` list.
    pub(super) fn declare(&mut self, list: Dag<'r>) -> Checked<()> {
        for arg in list.args() {
            self.within(arg, |scope| scope.declare_one(arg))?;
        }
        Ok(())
    }

    fn declare_one(&mut self, arg: Arg<'r>) -> Checked<()> {
        let Some(Term::Variable(name, Some((ty, kind)))) = arg.1.map(|_| self.reader.term(arg)).transpose()? else {
            fault!("an operand is written `TYPE:$name`");
        };
        if self.operand(name).is_some() {
            fault!("two operands are called `${name}`");
        }
        self.operands.push(Operand { name: name.to_owned(), ty, kind });
        Ok(())
    }

    /// A node for each operand.
    pub(super) fn all_operands(&mut self) -> Checked<Vec<NodeId>> {
        (0..self.operands.len()).map(|at| self.add(self.operands[at].ty, NodeKind::Operand(at), Vec::new())).collect()
    }

    /// A whole dag as an argument, once it is known not to be too deep to walk.
    pub(super) fn root(dag: Dag<'r>) -> Checked<Arg<'r>> {
        if dag.depth() > MAX_DEPTH {
            fault!("this passes the limit of {MAX_DEPTH} nested steps");
        }
        Ok((Value::Dag(dag), None))
    }

    /// A value, which takes the type of `hint` only if it has none of its own.
    pub(super) fn value(&mut self, arg: Arg<'r>, hint: Option<Type>) -> Checked<NodeId> {
        let id = self.step(arg, hint)?;
        match self.expr.nodes[id].kind {
            NodeKind::Instruction(inst) if self.reader.lowerings.instructions[inst].result.is_none() => {
                fault!("`{0}` has no result; pick one of its outputs, as in `(FLAG ({0} ...))`", self.name_of(id))
            }
            NodeKind::Output(output) if self.reader.lowerings.outputs[output].is_flag => {
                fault!("the flag `{0}` can only go to an instruction that reads `{0}`", self.name_of(id))
            }
            _ => Ok(id),
        }
    }

    /// A value of exactly this type. Only an instruction's result, which is plain bits, may have had another.
    pub(super) fn typed(&mut self, arg: Arg<'r>, ty: Type, place: &dyn Fn() -> String) -> Checked<NodeId> {
        let id = self.value(arg, Some(ty))?;
        let is_bits = matches!(self.expr.nodes[id].kind, NodeKind::Instruction(_) | NodeKind::Output(_));
        let fitted = match is_bits || self.ty(id) == ty {
            true => self.reinterpret(id, ty, None, place),
            false => self.mismatch(id, ty, place),
        };
        fitted.map_err(|fault| fault.within(arg))
    }

    fn mismatch(&self, id: NodeId, ty: Type, place: &dyn Fn() -> String) -> Checked<NodeId> {
        let (own, name) = (self.ty(id), self.name_of(id));
        if own.element() == Type::I1 && ty.with_element(own) == own {
            fault!(
                "{} must be {ty}, but `{name}` is {own}; write `(sext {name})` for 0 or -1, or `(zext {name})` for 0 or 1",
                place()
            );
        }
        if ty.element() == Type::I1 && own.with_element(ty) == ty {
            fault!(
                "{} must be {ty}, but `{name}` is {own}; a comparison gives `i1`, unless `sext` or `zext` is around it",
                place()
            );
        }
        fault!("{} must be {ty}, but `{name}` is {own}", place())
    }

    /// A value that goes in a register of this type, as any of its width and register class does.
    pub(super) fn in_register(
        &mut self,
        arg: Arg<'r>,
        ty: Type,
        class: Option<ClassId>,
        place: &dyn Fn() -> String,
    ) -> Checked<NodeId> {
        let id = self.value(arg, Some(ty))?;
        self.reinterpret(id, ty, class, place).map_err(|fault| fault.within(arg))
    }

    fn reinterpret(
        &mut self,
        id: NodeId,
        ty: Type,
        class: Option<ClassId>,
        place: &dyn Fn() -> String,
    ) -> Checked<NodeId> {
        let own = self.ty(id);
        if own == ty {
            return Ok(id);
        }
        if own.bits() != ty.bits() || own.is_scalable() != ty.is_scalable() {
            return self.mismatch(id, ty, place);
        }
        let own_class = match self.expr.nodes[id].kind {
            NodeKind::Instruction(inst) => self.reader.lowerings.instructions[inst].class_of("dst"),
            _ => None,
        };
        let classes = |named: Option<ClassId>, ty| named.or_else(|| self.reader.types.own_class(ty));
        if let (Some(from), Some(to)) = (classes(own_class, own), classes(class, ty))
            && from != to
            && !self.ignores_classes
            && !matches!(self.expr.nodes[id].kind, NodeKind::Constant(_))
        {
            let (from, to) = (&self.reader.types.class(from).name, &self.reader.types.class(to).name);
            fault!(
                "{} must be {ty} in {to}, but `{}` is {own} in {from}; write a `bitcast` to move it",
                place(),
                self.name_of(id)
            );
        }
        self.add(ty, NodeKind::Operation(Op::Bitcast), vec![id])
    }

    fn step(&mut self, arg: Arg<'r>, hint: Option<Type>) -> Checked<NodeId> {
        self.within(arg, |scope| scope.step_of_term(arg, hint))
    }

    /// Reads a part of a dag, and notes that any fault or doubt lies there.
    pub(super) fn within<T>(&mut self, arg: Arg<'r>, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let earlier = self.reader.doubts.borrow().len();
        let result = read(self);
        self.reader.doubts.borrow_mut()[earlier..].iter_mut().for_each(|doubt| doubt.set_within(arg));
        result.map_err(|fault| fault.within(arg))
    }

    fn step_of_term(&mut self, arg: Arg<'r>, hint: Option<Type>) -> Checked<NodeId> {
        let (head, dag) = match self.reader.term(arg)? {
            Term::Variable(name, declared) => return self.variable(name, declared, hint),
            Term::Number(number) => match hint {
                Some(ty) => return self.constant(ty, &[number]),
                None => fault!("nothing gives {number} a type; write it as `(TYPE {number})`"),
            },
            Term::Float(text) => match hint {
                Some(ty) => return self.float_constant(ty, &[text]),
                None => fault!("nothing gives {text:?} a type; write it as `(TYPE {text:?})`"),
            },
            Term::LaneCount(count) => match hint.filter(|ty| ty.is_int() && ty.is_scalable() && self.is_any_length) {
                Some(ty) => return self.add(ty, NodeKind::LaneCount(count), Vec::new()),
                None => fault!("`{}` is a scalable vector of integers, in a record that is `AnyLength`", arg.0),
            },
            Term::Apply(head, dag) => (head, dag),
        };
        let hint = self.natural_type(arg)?.or(hint);
        if let Some(&id) = self.built.get(&(dag, hint)) {
            return Ok(id);
        }
        let args: Vec<Arg<'r>> = dag.args().collect();
        let id = match head {
            Head::Pin(ty) => self.pin(ty, &args)?,
            Head::Operation(op) => self.operation(op, &args, hint)?,
            Head::Instruction(inst) => self.instruction(inst, &args)?,
            Head::Output(output) => self.output(output, &args)?,
        };
        self.built.insert((dag, hint), id);
        Ok(id)
    }

    fn variable(&mut self, name: &str, declared: Option<(Type, OperandKind)>, hint: Option<Type>) -> Checked<NodeId> {
        if self.side == Side::From && self.operand(name).is_none() {
            let Some((ty, kind)) = declared.or(hint.map(|ty| (ty, OperandKind::Value))) else {
                fault!("nothing gives `${name}` a type; write it as `TYPE:${name}`")
            };
            self.operands.push(Operand { name: name.to_owned(), ty, kind });
        }
        let Some((position, operand)) = self.operand(name) else {
            match suggest(name, self.operands.iter().map(|operand| operand.name.as_str())) {
                Some(meant) => fault!("there is no operand `${name}`; did you mean `${meant}`?"),
                None => fault!("there is no operand `${name}`"),
            }
        };
        if let Some((other, _)) = declared.filter(|&(ty, _)| ty != operand.ty) {
            fault!("`${name}` is {}, not {other}", operand.ty);
        }
        self.add(operand.ty, NodeKind::Operand(position), Vec::new())
    }

    fn instruction(&mut self, id: InstructionId, args: &[Arg<'r>]) -> Checked<NodeId> {
        let inst = &self.reader.lowerings.instructions[id];
        if self.side != Side::To {
            fault!("only the result of a rule can use an instruction such as `{}`", inst.name);
        }
        if inst.is_scalable() && inst.needs.is_any_length != self.is_any_length {
            fault!("`{}` and a rule that uses it must both be `AnyLength`, or neither", inst.name);
        }
        if args.len() != inst.passed_operands().len() {
            fault!("`{}` takes {}, not {}", inst.name, counted(inst.passed_operands().len(), "operand"), args.len());
        }
        let mut ids = Vec::new();
        for (operand, &arg) in inst.operands.iter().zip(args) {
            let place = || format!("operand `${}` of `{}`", operand.name, inst.name);
            ids.push(match operand.kind {
                OperandKind::Flag(flag) => self.flag(flag, arg, &place)?,
                _ => self.in_register(arg, operand.ty, inst.class_of(&operand.name), &place)?,
            });
            self.check_range(ids[ids.len() - 1], operand, &place).map_err(|fault| fault.within(arg))?;
        }
        self.apply_instruction(id, inst, ids)
    }

    /// An instruction on these operands, and on its governing predicate if it has one.
    pub(super) fn apply_instruction(
        &mut self,
        id: InstructionId,
        inst: &Instruction,
        mut args: Vec<NodeId>,
    ) -> Checked<NodeId> {
        if let Some((setter, predicate)) = inst.governed_by.zip(inst.operands.last()) {
            args.push(self.add(predicate.ty, NodeKind::Instruction(setter), Vec::new())?);
        }
        self.add(inst.result_type().unwrap_or(Type::I1), NodeKind::Instruction(id), args)
    }

    fn flag(&mut self, flag: OutputId, arg: Arg<'r>, place: &dyn Fn() -> String) -> Checked<NodeId> {
        let id = self.step(arg, Some(Type::I1))?;
        if self.expr.nodes[id].kind != NodeKind::Output(flag) {
            let name = &self.reader.lowerings.outputs[flag].name;
            fault!("{} must be the flag that an instruction sets, as in `({name} (INSTRUCTION ...))`", place());
        }
        Ok(id)
    }

    fn output(&mut self, id: OutputId, args: &[Arg<'r>]) -> Checked<NodeId> {
        let output = &self.reader.lowerings.outputs[id];
        let setter = if let &[arg] = args { Some(self.step(arg, None)?) } else { None };
        let Some((setter, &NodeKind::Instruction(inst))) = setter.map(|setter| (setter, &self.expr.nodes[setter].kind))
        else {
            fault!("`({} ...)` takes one instruction, and picks that result of it", output.name)
        };
        let inst = &self.reader.lowerings.instructions[inst];
        if !inst.sets.iter().any(|&(set, _)| set == id) {
            fault!("`{}` does not set `{}`", inst.name, output.name);
        }
        self.add(output.ty, NodeKind::Output(id), vec![setter])
    }

    /// A short form of a value, for a message.
    pub(super) fn name_of(&self, id: NodeId) -> String {
        let lowerings = &self.reader.lowerings;
        match &self.expr.nodes[id].kind {
            NodeKind::Operand(position) => format!("${}", self.operands[*position].name),
            NodeKind::Constant(lanes) => format!("({} {})", self.ty(id), lanes[0]),
            NodeKind::LaneCount(_) => format!("({} ...)", self.ty(id)),
            NodeKind::Operation(op) => format!("({} ...)", lowerings.name_of(*op)),
            NodeKind::Shuffle(_) => "(shuffle ...)".to_owned(),
            NodeKind::Instruction(inst) => lowerings.instructions[*inst].name.clone(),
            NodeKind::Output(output) => lowerings.outputs[*output].name.clone(),
        }
    }
}
