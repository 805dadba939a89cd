//! The SIMD tests of WebAssembly's specification, as far as their functions are straight and touch no memory.

mod assertions;
mod translation;

use std::sync::LazyLock;

use tdgen_compile::Allocator;

use crate::driver::Driver;
use crate::machine::Machine;
use assertions::Suite;

static SUITE: LazyLock<Suite> = LazyLock::new(Suite::read);

pub(crate) fn specification(machine: &Machine) {
    let Suite { functions, assertions } = &*SUITE;
    assert_eq!(assertions.len(), 23_632);
    let names: Vec<_> = (0..functions.len()).map(|position| format!("function{position}")).collect();
    let named = names.iter().map(String::as_str).zip(functions);
    let object =
        machine.with_compiler(Allocator::default(), |it| it.object(named)).unwrap_or_else(|error| panic!("{error}"));
    let records: Vec<_> = assertions.iter().map(|it| (it.function, &it.memory[..])).collect();
    let after = Driver::new(machine, &names, "").run(&object, &records);
    if let Some(next) = assertions.get(after.len()) {
        panic!("{} crashes", next.place());
    }
    let failures = assertions.iter().zip(&after).filter(|(assertion, memory)| !assertion.holds(memory));
    let failures: Vec<_> =
        failures.map(|(it, memory)| format!("{} gives {:02x?}", it.place(), &memory[..16])).collect();
    assert!(failures.is_empty(), "{} fail:\n{}", failures.len(), failures[..failures.len().min(20)].join("\n"));
}
