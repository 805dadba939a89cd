//! Runs a program by the meanings of its operations.

use std::collections::HashMap;
use std::ops::ControlFlow;

use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{Assumptions, Op, Type};
use tdgen_verify::{Meaning, Value};

use super::syntax::{AREA_BYTES, Address, Area, Expression, Program, Statement, VARIABLE_BYTES, first_value, one};

pub(super) struct Evaluator<'e> {
    lowerings: &'e Lowerings,
    meanings: HashMap<(Op, Vec<Type>, Type), Meaning>,
}

struct Activation<'a, 'e> {
    evaluator: &'a mut Evaluator<'e>,
    program: &'a Program,
    memory: &'a mut [u8],
    slot: [Vec<u8>; 2],
    variables: Vec<Value>,
    loops: usize,
}

enum Exit {
    Break,
    Return(Value),
}

impl<'e> Evaluator<'e> {
    pub(super) fn new(lowerings: &'e Lowerings) -> Self {
        Self { lowerings, meanings: HashMap::new() }
    }

    /// The memory after a program has run.
    pub(super) fn run(&mut self, program: &Program, mut memory: Vec<u8>) -> Vec<u8> {
        self.call(program, program.procedures.len() - 1, Vec::new(), &mut memory);
        memory
    }

    fn call(&mut self, program: &Program, number: usize, mut variables: Vec<Value>, memory: &mut [u8]) -> Value {
        let procedure = &program.procedures[number];
        let others = procedure.variables.iter().enumerate().skip(variables.len());
        variables.extend(others.map(|(variable, &ty)| read(ty, &memory[first_value(variable)..])));
        let slot = [(); 2].map(|()| memory[..AREA_BYTES].to_vec());
        let mut activation = Activation { evaluator: self, program, memory, slot, variables, loops: 0 };
        if let ControlFlow::Break(Exit::Return(result)) = activation.statements(&procedure.body) {
            return result;
        }
        let result = activation.value(&procedure.returned);
        for (variable, value) in activation.variables.iter().enumerate() {
            write(value, &mut activation.memory[program.outputs(number) + variable * VARIABLE_BYTES..]);
        }
        result
    }

    fn apply(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        let meaning = self
            .meanings
            .entry((op, args.iter().map(Value::ty).collect(), ty))
            .or_insert_with_key(|key| Meaning::operation(self.lowerings, op, &key.1, ty, Assumptions::NONE));
        let result = meaning.evaluate(args).expect("a divisor is guarded").remove(0);
        assert!(!result.has_poison(), "{op:?} of {args:?}");
        result
    }
}

impl Activation<'_, '_> {
    fn statements(&mut self, statements: &[Statement]) -> ControlFlow<Exit> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> ControlFlow<Exit> {
        match statement {
            Statement::Assign(variable, value) => self.variables[*variable] = self.value(value),
            Statement::Store(address, value) => write(&self.value(value), self.bytes(address)),
            Statement::If(condition, arms) => {
                let arm = &arms[1 - self.number(condition)];
                self.statements(arm)?;
            }
            Statement::Loop(count, body) => {
                self.loops += 1;
                let outcome = (0..=self.number(count) & 3).try_for_each(|_| self.statements(body));
                self.loops -= 1;
                if let ControlFlow::Break(Exit::Return(_)) = outcome {
                    return outcome;
                }
            }
            Statement::BreakIf(condition) => {
                if self.loops > 0 && self.number(condition) == 1 {
                    return ControlFlow::Break(Exit::Break);
                }
            }
            Statement::ReturnIf(condition, result) => {
                if self.number(condition) == 1 {
                    return ControlFlow::Break(Exit::Return(self.value(result)));
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn value(&mut self, expression: &Expression) -> Value {
        match expression {
            Expression::Variable(variable) => self.variables[*variable].clone(),
            Expression::Constant(value) => value.clone(),
            Expression::Load(ty, address) => read(*ty, self.bytes(address)),
            Expression::Apply(op, ty, args) => {
                let args = self.values(args);
                self.evaluator.apply(*op, *ty, &args)
            }
            Expression::Shuffle(mask, args) => {
                let args = self.values(args);
                Meaning::shuffle(args[0].ty(), mask).evaluate(&args).unwrap().remove(0)
            }
            Expression::WithoutNan(float) => {
                let float = self.value(float);
                let ty = float.ty();
                let is_nan =
                    self.evaluator.apply(Op::FCmpUno, ty.with_element(Type::I1), &[float.clone(), float.clone()]);
                self.evaluator.apply(Op::Select, ty, &[is_nan, Value::from_lanes(ty, &[Some(one(ty))]), float])
            }
            Expression::Call(procedure, _, args) => {
                let args = self.values(args);
                self.evaluator.call(self.program, *procedure, args, self.memory)
            }
        }
    }

    fn values(&mut self, expressions: &[Expression]) -> Vec<Value> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    fn number(&mut self, expression: &Expression) -> usize {
        self.value(expression).lane(0).unwrap() as usize
    }

    fn bytes(&mut self, address: &Address) -> &mut [u8] {
        let start =
            address.offset + address.index.as_ref().map_or(0, |(index, shift)| (self.number(index) & 7) << shift);
        match address.area {
            Area::Memory => &mut self.memory[start..],
            Area::SlotStart => &mut self.slot[0][start..],
            Area::SlotEnd => &mut self.slot[1][start..],
        }
    }
}

fn read(ty: Type, bytes: &[u8]) -> Value {
    Value::from_le_bytes(ty, &bytes[..ty.bits().div_ceil(8) as usize])
}

fn write(value: &Value, bytes: &mut [u8]) {
    let own = value.to_le_bytes();
    bytes[..own.len()].copy_from_slice(&own);
}
