//! Sets what compiled programs leave in memory beside what the evaluator does, and cuts down one that differs.

use fastrand::Rng;
use tdgen_compile::{Allocator, CompileError};
use tdgen_runtime::Type;

use super::evaluation::Evaluator;
use super::syntax::{AREA_BYTES, Program, Statement};
use super::{building, forwarding, random};
use crate::driver::Driver;
use crate::machine::Machine;

/// How many memories each program runs on.
const RUNS: usize = 4;

/// How programs become an object.
#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Object(Allocator),
    Assembly,
}

/// Requires that the programs agree with the evaluator in each form, and gives the size of each object.
pub(super) fn compare(machine: &Machine, programs: &[Program], forms: &[Form]) -> Vec<usize> {
    let driver = driver(machine, programs);
    try_compare(machine, &driver, programs, forms).unwrap_or_else(|(position, form, fault)| {
        let program = &programs[position];
        eprintln!("{} as {form:?}: {fault}", program.name);
        panic!(
            "{} as {form:?}: {fault}\nThis part of it fails too:\n{}",
            program.name,
            reduced(machine, program, form)
        );
    })
}

fn symbols(programs: &[Program]) -> Vec<String> {
    programs.iter().flat_map(|program| (0..program.procedures.len()).map(|number| program.symbol(number))).collect()
}

fn driver<'d>(machine: &'d Machine, programs: &[Program]) -> Driver<'d> {
    Driver::new(machine, &symbols(programs), &programs.iter().map(forwarding::source).collect::<String>())
}

/// A fault comes with the position of its program.
fn try_compare(
    machine: &Machine,
    driver: &Driver<'_>,
    programs: &[Program],
    forms: &[Form],
) -> Result<Vec<usize>, (usize, Form, String)> {
    let (mut evaluator, mut functions, mut runs) = (Evaluator::new(&machine.target.lowerings), Vec::new(), Vec::new());
    for program in programs {
        let first = functions.len();
        functions.extend((0..program.procedures.len()).map(|number| building::function(program, number, first)));
        runs.extend(
            memories(program).map(|before| (functions.len() - 1, evaluator.run(program, before.clone()), before)),
        );
    }
    let (symbols, records) = (symbols(programs), runs.iter().map(|run| (run.0, &run.2[..])).collect::<Vec<_>>());
    let size = |&form: &Form| {
        let named = symbols.iter().map(String::as_str).zip(&functions);
        let object = match form {
            Form::Object(allocator) => machine.with_compiler(allocator, |it| it.object(named)),
            Form::Assembly => {
                machine.with_compiler(Allocator::default(), |it| it.assembly(named)).map(|text| driver.assemble(&text))
            }
        };
        let object = object.map_err(|error: CompileError| {
            let name = error.function().and_then(|symbol| symbol.rsplit_once('_')).expect("it names a function").0;
            (programs.iter().position(|program| program.name == name).unwrap(), form, error.to_string())
        })?;
        let after = driver.run(&object, &records);
        for (run, (_, expected, _)) in runs.iter().enumerate() {
            let actual = after.get(run).ok_or_else(|| (run / RUNS, form, "it crashes".to_owned()))?;
            if let Some(at) = expected.iter().zip(actual).position(|(expected, actual)| expected != actual) {
                let [expected, actual] = [expected, actual].map(|memory| &memory[at..memory.len().min(at + 16)]);
                return Err((
                    run / RUNS,
                    form,
                    format!("from byte {at}, it has {actual:02x?} and not {expected:02x?}"),
                ));
            }
        }
        Ok(object.len())
    };
    forms.iter().map(size).collect()
}

fn memories(program: &Program) -> impl Iterator<Item = Vec<u8>> {
    let mut rng =
        Rng::with_seed(program.name.bytes().fold(0, |seed, byte| u64::wrapping_mul(seed, 31) ^ u64::from(byte)));
    (0..RUNS).map(move |_| {
        let mut memory = Vec::new();
        while memory.len() < AREA_BYTES {
            let ty = [Type::I8, Type::I32, Type::I64, Type::F32, Type::F64][rng.usize(..5)];
            for _ in 0..64 / ty.bits() {
                memory.extend(&random::lane(&mut rng, ty).to_le_bytes()[..ty.bits() as usize / 8]);
            }
        }
        memory.resize(program.outputs(program.procedures.len()), 0xa5);
        memory
    })
}

/// The program without each statement that its fault does not need, and then its fault.
fn reduced(machine: &Machine, program: &Program, form: Form) -> String {
    const MOST_TRIES: usize = 200;
    let (mut program, mut position) = ([program.clone()], 0);
    let driver = driver(machine, &program);
    let fault = |program: &[Program]| try_compare(machine, &driver, program, &[form]).err().map(|fault| fault.2);
    for _ in 0..MOST_TRIES {
        let (mut smaller, mut left) = (program.clone(), position);
        if !smaller[0].procedures.iter_mut().rev().any(|procedure| remove(&mut procedure.body, &mut left)) {
            break;
        }
        if fault(&smaller).is_some() { program = smaller } else { position += 1 }
    }
    let procedures = program[0].procedures.iter().map(|procedure| format!("{procedure:?}\n"));
    procedures.chain(fault(&program)).collect()
}

/// Removes the statement that comes after `left` others, and says whether there is one.
fn remove(statements: &mut Vec<Statement>, left: &mut usize) -> bool {
    (0..statements.len()).any(|position| {
        if *left == 0 {
            statements.remove(position);
            return true;
        }
        *left -= 1;
        match &mut statements[position] {
            Statement::If(_, arms) => arms.iter_mut().any(|arm| remove(arm, left)),
            Statement::Loop(_, body) => remove(body, left),
            _ => false,
        }
    })
}
