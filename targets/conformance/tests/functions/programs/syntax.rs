//! The language: procedures with variables, loops and calls, on one shared memory.

use tdgen_runtime::{Op, Parameter, Type};
use tdgen_verify::Value;

/// The bytes of each area that expressions reach.
pub(super) const AREA_BYTES: usize = 192;
/// The room for each variable, once its procedure has ended.
pub(super) const VARIABLE_BYTES: usize = 32;

/// The last procedure runs first, and has no parameters. Each calls only those before it.
#[derive(Clone, Debug)]
pub(super) struct Program {
    pub name: String,
    pub procedures: Vec<Procedure>,
}

/// Its first variables are its parameters, and the others start as bytes of the memory. If it runs to its end, it
/// stores them all, so they are live throughout.
#[derive(Clone, Debug)]
pub(super) struct Procedure {
    pub parameters: Vec<Parameter>,
    pub result: Parameter,
    pub variables: Vec<Type>,
    /// The size of its stack slot, if it has one. Both ends of that start as copies of the memory.
    pub slot_bytes: Option<u32>,
    pub body: Vec<Statement>,
    pub returned: Expression,
}

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Assign(usize, Expression),
    Store(Address, Expression),
    If(Expression, [Vec<Statement>; 2]),
    /// It runs once more than the low two bits of an `i32` say.
    Loop(Expression, Vec<Statement>),
    /// It leaves the innermost loop. Outside any, it does nothing.
    BreakIf(Expression),
    ReturnIf(Expression, Expression),
}

/// Operands are evaluated in order. No value is poison, and the bits of a NaN are never left to the machine.
#[derive(Clone, Debug)]
pub(super) enum Expression {
    Variable(usize),
    Constant(Value),
    Load(Type, Address),
    Apply(Op, Type, Vec<Expression>),
    Shuffle(Vec<Option<u32>>, Vec<Expression>),
    /// A float, with 1 in place of each NaN.
    WithoutNan(Box<Expression>),
    Call(usize, Way, Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    BySymbol,
    ByAddress,
    /// By a function that clang has compiled.
    ThroughC,
}

#[derive(Clone, Debug)]
pub(super) struct Address {
    pub area: Area,
    pub offset: usize,
    /// An `i64` whose low three bits are added, once they are shifted this far.
    pub index: Option<(Box<Expression>, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Area {
    Memory,
    SlotStart,
    SlotEnd,
}

impl Program {
    /// Where in the memory a procedure stores its variables. After the last procedure's, the memory ends.
    pub(super) fn outputs(&self, procedure: usize) -> usize {
        AREA_BYTES + VARIABLE_BYTES * self.procedures[..procedure].iter().map(|it| it.variables.len()).sum::<usize>()
    }

    pub(super) fn symbol(&self, procedure: usize) -> String {
        format!("{}_{procedure}", self.name)
    }
}

/// Where in the memory a variable gets its first value.
pub(super) fn first_value(variable: usize) -> usize {
    variable * 28 % (AREA_BYTES - VARIABLE_BYTES)
}

/// The bits of 1 in a lane of floats.
pub(super) fn one(ty: Type) -> u128 {
    if ty.element_bits() == 32 { 1f32.to_bits().into() } else { 1f64.to_bits().into() }
}
