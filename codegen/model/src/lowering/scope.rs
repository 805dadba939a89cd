//! Turns the dags of one record into a typed expression.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Dag, Value, suggest};
use tdgen_runtime::{ClassId, Op, Type};

use super::fault::{Checked, fault};
use super::reader::{Head, Reader};
use super::term::{Arg, Term};
use super::{Expr, InstructionId, Node, NodeId, NodeKind, Operand, OperandKind, OutputId};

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
    pub operands: Vec<Operand>,
    pub expr: Expr,
    pub natural_types: FxHashMap<Dag<'r>, Option<Type>>,
    built: FxHashMap<(Dag<'r>, Option<Type>), NodeId>,
    ids: FxHashMap<Node, NodeId>,
}

impl<'a, 'r> Scope<'a, 'r> {
    pub(super) fn new(reader: &'a Reader<'r>, side: Side) -> Self {
        let (operands, expr, natural_types, built, ids) = Default::default();
        Self { reader, side, ignores_classes: false, operands, expr, natural_types, built, ids }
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
            let Ok(Term::Variable(name, Some((ty, kind)))) = self.reader.term(arg) else {
                self.reader.term(arg)?;
                fault!("an operand is written `TYPE:$name`");
            };
            if self.operand(name).is_some() {
                fault!("two operands are called `${name}`");
            }
            self.operands.push(Operand { name: name.to_owned(), ty, kind });
        }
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
        if matches!(self.expr.nodes[id].kind, NodeKind::Instruction(_) | NodeKind::Output(_)) || self.ty(id) == ty {
            return self.reinterpret(id, ty, None, place);
        }
        fault!("{} must be {ty}, but `{}` is {}", place(), self.name_of(id), self.ty(id))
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
        self.reinterpret(id, ty, class, place)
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
        if own.bits() != ty.bits() {
            fault!("{} must be {ty}, but `{}` is {own}", place(), self.name_of(id));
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
        let (head, dag) = match self.reader.term(arg)? {
            Term::Variable(name, declared) => return self.variable(name, declared, hint),
            Term::Number(number) => match hint {
                Some(ty) => return self.constant(ty, &[number]),
                None => fault!("nothing gives {number} a type; write it as `(TYPE {number})`"),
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

    fn constant(&mut self, ty: Type, numbers: &[i64]) -> Checked<NodeId> {
        if numbers.len() != 1 && numbers.len() != ty.lanes() as usize {
            fault!("a constant of {ty} has one number or {}, not {}", ty.lanes(), numbers.len());
        }
        let unused = 64 - ty.element_bits().min(64);
        let extended = |number: i64| number << unused >> unused;
        let fits = |number: i64| extended(number) == number || (number as u64).leading_zeros() >= unused;
        if let Some(number) = numbers.iter().find(|&&number| !fits(number)) {
            fault!("{number} does not fit in {}", ty.element());
        }
        let lanes = numbers.iter().cycle().take(ty.lanes() as usize).map(|&number| extended(number)).collect();
        self.add(ty, NodeKind::Constant(lanes), Vec::new())
    }

    fn pin(&mut self, ty: Type, args: &[Arg<'r>]) -> Checked<NodeId> {
        let numbers = args.iter().map(|&(value, name)| value.as_int().filter(|_| name.is_none()));
        match (numbers.collect::<Option<Vec<_>>>(), args) {
            (Some(numbers), [_, ..]) => self.constant(ty, &numbers),
            (_, &[arg]) => self.typed(arg, ty, &|| format!("the value in `({ty} ...)`")),
            _ => fault!("`({ty} ...)` takes one value, or a number for each lane"),
        }
    }

    fn instruction(&mut self, id: InstructionId, args: &[Arg<'r>]) -> Checked<NodeId> {
        let inst = &self.reader.lowerings.instructions[id];
        if self.side != Side::To {
            fault!("only the result of a rule can use an instruction such as `{}`", inst.name);
        }
        if args.len() != inst.operands.len() {
            fault!("`{}` takes {} operands, not {}", inst.name, inst.operands.len(), args.len());
        }
        let mut ids = Vec::new();
        for (operand, &arg) in inst.operands.iter().zip(args) {
            let place = || format!("operand `${}` of `{}`", operand.name, inst.name);
            ids.push(match operand.kind {
                OperandKind::Flag(flag) => self.flag(flag, arg, &place)?,
                _ => self.in_register(arg, operand.ty, inst.class_of(&operand.name), &place)?,
            });
            self.check_range(ids[ids.len() - 1], operand, &place)?;
        }
        self.add(inst.result_type().unwrap_or(Type::I1), NodeKind::Instruction(id), ids)
    }

    /// Refuses a written constant that its operand can never take.
    pub(super) fn check_range(&self, id: NodeId, operand: &Operand, place: &dyn Fn() -> String) -> Checked<()> {
        let (OperandKind::Immediate { lo, hi } | OperandKind::Lanes { lo, hi }) = operand.kind else { return Ok(()) };
        let NodeKind::Constant(lanes) = &self.expr.nodes[id].kind else { return Ok(()) };
        let unsigned = u64::MAX >> (64 - operand.ty.element_bits().min(64));
        let read = |lane: i64| if lo < 0 { lane } else { (lane as u64 & unsigned) as i64 };
        if let Some(lane) = lanes.iter().map(|&lane| read(lane)).find(|lane| !(lo..=hi).contains(lane)) {
            fault!("{} must be from {lo} to {hi}, not {lane}", place());
        }
        if matches!(operand.kind, OperandKind::Immediate { .. }) && lanes.iter().any(|&lane| lane != lanes[0]) {
            fault!("{} must be the same in every lane", place());
        }
        Ok(())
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
            NodeKind::Operation(op) => format!("({} ...)", lowerings.name_of(*op)),
            NodeKind::Shuffle(_) => "(shuffle ...)".to_owned(),
            NodeKind::Instruction(inst) => lowerings.instructions[*inst].name.clone(),
            NodeKind::Output(output) => lowerings.outputs[*output].name.clone(),
        }
    }
}
