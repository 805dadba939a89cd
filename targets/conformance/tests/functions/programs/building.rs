//! Writes a procedure as a function. Variables become values, and the parameters of blocks.

use std::collections::BTreeSet;

use tdgen_compile::{Block, Callee, Function, Value};
use tdgen_runtime::{Op, Operation, Parameter, Prototype, Type};

use super::forwarding;
use super::syntax::{
    AREA_BYTES, Address, Area, Expression, Procedure, Program, Statement, VARIABLE_BYTES, Way, first_value, one,
};

struct Builder<'b> {
    program: &'b Program,
    procedure: &'b Procedure,
    /// The position of the program's first procedure in the driver's table.
    first: usize,
    function: Function,
    /// The address of each area.
    areas: [Value; 3],
    table: Value,
    variables: Vec<Value>,
    /// Where each loop that is open goes on.
    exits: Vec<Join>,
}

/// A block whose parameters are these variables.
#[derive(Clone)]
struct Join(Block, Vec<usize>);

/// The function takes the memory and the driver's table, and then the procedure's parameters.
pub(super) fn function(program: &Program, number: usize, first: usize) -> Function {
    let procedure = &program.procedures[number];
    let mut function = Function::new(Prototype::new(&parameters(procedure)).returning(procedure.result));
    let [memory, table] = [0, 1].map(|position| function.parameter(position));
    let variables = (0..procedure.parameters.len()).map(|position| function.parameter(2 + position)).collect();
    let mut builder =
        Builder { program, procedure, first, function, areas: [memory; 3], table, variables, exits: Vec::new() };
    builder.start();
    builder.statements(&procedure.body);
    let result = builder.value(&procedure.returned);
    for variable in 0..procedure.variables.len() {
        let address = builder.with(Op::Add, memory, Type::I64, program.outputs(number) + variable * VARIABLE_BYTES);
        builder.function.store(address, builder.variables[variable]);
    }
    builder.function.ret(result);
    builder.function
}

fn parameters(procedure: &Procedure) -> Vec<Parameter> {
    [&[Type::I64.into(); 2], &procedure.parameters[..]].concat()
}

impl Builder<'_> {
    fn start(&mut self) {
        let memory = self.areas[0];
        for (variable, &ty) in self.procedure.variables.iter().enumerate().skip(self.variables.len()) {
            let address = self.with(Op::Add, memory, Type::I64, first_value(variable));
            self.variables.push(self.function.load(ty, address));
        }
        let Some(bytes) = self.procedure.slot_bytes else { return };
        let slot = self.function.stack_slot(bytes, 16);
        self.areas = [memory, slot, self.with(Op::Add, slot, Type::I64, bytes as usize - AREA_BYTES)];
        for offset in (0..AREA_BYTES).step_by(16) {
            let [from, start, end] = self.areas.map(|area| self.with(Op::Add, area, Type::I64, offset));
            let copy = self.function.load(Type::V2I64, from);
            self.function.store(start, copy);
            self.function.store(end, copy);
        }
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Assign(variable, value) => self.variables[*variable] = self.value(value),
            Statement::Store(address, value) => {
                let (value, address) = (self.value(value), self.address(address));
                self.function.store(address, value);
            }
            Statement::If(condition, arms) => self.choose(condition, arms, statement),
            Statement::Loop(count, body) => self.repeat(count, body, statement),
            Statement::BreakIf(condition) => {
                let Some(exit) = self.exits.last().cloned() else { return };
                let (condition, next) = (self.value(condition), self.function.block(&[]));
                self.function.branch(condition, (exit.0, &self.passed(&exit)), (next, &[]));
                self.function.begin(next);
            }
            Statement::ReturnIf(condition, result) => {
                let (condition, [leave, next]) = (self.value(condition), [(); 2].map(|()| self.function.block(&[])));
                self.function.branch(condition, (leave, &[]), (next, &[]));
                self.function.begin(leave);
                let result = self.value(result);
                self.function.ret(result);
                self.function.begin(next);
            }
        }
    }

    /// An arm that is empty has no block.
    fn choose(&mut self, condition: &Expression, arms: &[Vec<Statement>; 2], whole: &Statement) {
        let (condition, join, before) = (self.value(condition), self.join(whole, &[]), self.variables.clone());
        let [a, b] = arms.each_ref().map(|arm| match arm.is_empty() {
            true => (join.0, self.passed(&join)),
            false => (self.function.block(&[]), Vec::new()),
        });
        self.function.branch(condition, (a.0, &a.1), (b.0, &b.1));
        for (arm, block) in arms.iter().zip([a.0, b.0]).filter(|(arm, _)| !arm.is_empty()) {
            self.function.begin(block);
            self.statements(arm);
            self.function.jump(join.0, &self.passed(&join));
            self.variables.clone_from(&before);
        }
        self.enter(&join);
    }

    fn repeat(&mut self, count: &Expression, body: &[Statement], whole: &Statement) {
        let (count, head, exit) = (self.value(count), self.join(whole, &[Type::I32]), self.join(whole, &[]));
        let count = self.with(Op::And, count, Type::I32, 3);
        self.function.jump(head.0, &[self.passed(&head), vec![count]].concat());
        self.enter(&head);
        self.exits.push(exit.clone());
        self.statements(body);
        self.exits.pop();
        let left = self.function.block_parameter(head.0, head.1.len());
        let (goes_on, next) = (self.with(Op::ICmpNe, left, Type::I32, 0), self.with(Op::Sub, left, Type::I32, 1));
        let passed = self.passed(&head);
        self.function.branch(goes_on, (head.0, &[&passed[..], &[next]].concat()), (exit.0, &passed));
        self.enter(&exit);
    }

    /// A block for the variables that a statement assigns, with some more parameters.
    fn join(&mut self, statement: &Statement, more: &[Type]) -> Join {
        let mut variables = BTreeSet::new();
        add_assigned(statement, &mut variables);
        let types: Vec<_> = variables.iter().map(|&variable| self.procedure.variables[variable]).collect();
        Join(self.function.block(&[&types, more].concat()), variables.into_iter().collect())
    }

    fn passed(&self, join: &Join) -> Vec<Value> {
        join.1.iter().map(|&variable| self.variables[variable]).collect()
    }

    fn enter(&mut self, Join(block, variables): &Join) {
        self.function.begin(*block);
        for (position, &variable) in variables.iter().enumerate() {
            self.variables[variable] = self.function.block_parameter(*block, position);
        }
    }

    fn value(&mut self, expression: &Expression) -> Value {
        match expression {
            Expression::Variable(variable) => self.variables[*variable],
            Expression::Constant(value) => self.function.constant(value.ty(), &value.to_le_bytes()),
            Expression::Load(ty, address) => {
                let is_aligned =
                    matches!(address, Address { area: Area::Memory, index: None, offset } if offset % 32 == 0);
                let address = self.address(address);
                self.function.load_aligned(*ty, address, if is_aligned { 32 } else { 1 })
            }
            Expression::Apply(op, ty, args) => {
                let args = self.values(args);
                self.function.apply(Operation::new(*op).to(*ty), &args)
            }
            Expression::Shuffle(mask, args) => {
                let args = self.values(args);
                self.function.apply(Operation::shuffle(mask), &args)
            }
            Expression::WithoutNan(float) => {
                let Expression::Apply(_, ty, _) = **float else { unreachable!("only an operation makes a NaN") };
                let (float, one) = (self.value(float), self.function.splat(ty, one(ty)));
                let is_nan = self.function.apply(Op::FCmpUno, &[float, float]);
                self.function.apply(Op::Select, &[is_nan, one, float])
            }
            Expression::Call(procedure, way, args) => self.call(*procedure, *way, args),
        }
    }

    fn values(&mut self, expressions: &[Expression]) -> Vec<Value> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    fn call(&mut self, number: usize, way: Way, args: &[Expression]) -> Value {
        let (procedure, mut symbol) = (&self.program.procedures[number], self.program.symbol(number));
        let (mut parameters, mut args) =
            (parameters(procedure), [vec![self.areas[0], self.table], self.values(args)].concat());
        let callee = match way {
            Way::BySymbol => Callee::Symbol(&symbol),
            Way::ByAddress => {
                let entry = self.with(Op::Add, self.table, Type::I64, 8 * (self.first + number));
                Callee::Address(self.function.load(Type::I64, entry))
            }
            Way::ThroughC => {
                symbol = forwarding::symbol(&symbol);
                forwarding::reorder(&mut parameters);
                forwarding::reorder(&mut args);
                Callee::Symbol(&symbol)
            }
        };
        self.function.call(callee, Prototype::new(&parameters).returning(procedure.result), &args).unwrap()
    }

    fn address(&mut self, address: &Address) -> Value {
        let mut sum = self.areas[address.area as usize];
        if let Some((index, shift)) = &address.index {
            let index = self.value(index);
            let low = self.with(Op::And, index, Type::I64, 7);
            let scaled = self.with(Op::Shl, low, Type::I64, *shift as usize);
            sum = self.function.apply(Op::Add, &[sum, scaled]);
        }
        self.with(Op::Add, sum, Type::I64, address.offset)
    }

    fn with(&mut self, op: Op, value: Value, ty: Type, number: usize) -> Value {
        let number = self.function.splat(ty, number as u128);
        self.function.apply(op, &[value, number])
    }
}

fn add_assigned(statement: &Statement, variables: &mut BTreeSet<usize>) {
    match statement {
        Statement::Assign(variable, _) => drop(variables.insert(*variable)),
        Statement::If(_, arms) => arms.iter().flatten().for_each(|inner| add_assigned(inner, variables)),
        Statement::Loop(_, body) => body.iter().for_each(|inner| add_assigned(inner, variables)),
        _ => {}
    }
}
