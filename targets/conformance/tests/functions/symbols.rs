//! Functions whose names an assembler could mistake for something else.

use tdgen_compile::{Allocator, Callee, Function};
use tdgen_runtime::{Op, Prototype, Type};

use crate::driver::Driver;
use crate::machine::Machine;

const NAMES: [&str; 9] = ["rax", "SI", "x0", "sp", "a0", "a.b", "1st", "a b; c", "last"];

/// Each function calls the one before it, and then counts itself in memory.
pub(crate) fn odd_names(machine: &Machine) {
    let parameters = [Type::I64.into()];
    let counter = |position: usize| {
        let mut function = Function::new(Prototype::new(&parameters));
        let address = function.parameter(0);
        if let Some(before) = NAMES[..position].last() {
            function.call(Callee::Symbol(before), Prototype::new(&parameters), &[address]);
        }
        let args = [function.load(Type::I8, address), function.splat(Type::I8, 1)];
        let count = function.apply(Op::Add, &args);
        function.store(address, count);
        function.ret(None);
        function
    };
    let functions: Vec<_> = (0..NAMES.len()).map(counter).collect();
    let (driver, named) = (Driver::new(machine, &["last".to_owned()], ""), || NAMES.into_iter().zip(&functions));
    let objects = machine.with_compiler(Allocator::default(), |compiler| {
        [compiler.object(named()).unwrap(), driver.assemble(&compiler.assembly(named()).unwrap())]
    });
    for object in objects {
        assert_eq!(driver.run(&object, &[(0, &[0])]), [[NAMES.len() as u8]]);
    }
}
