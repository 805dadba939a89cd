//! With no convention, a value is passed in as many registers or slots as llc uses, and in registers of the same kind.

use bumpalo::Bump;
use tdgen_conformance::{load, machine_for, register_of_llvm};
use tdgen_runtime::{FeatureRequest, Type};

use crate::{ir_type, physical_registers, select};

fn types() -> Vec<Type> {
    let elements = [Type::I1, Type::I8, Type::I16, Type::I32, Type::I64, Type::F16, Type::BF16, Type::F32, Type::F64];
    let vectors =
        |element: Type| [1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 128].map(|lanes| element.vector(lanes).unwrap());
    elements
        .into_iter()
        .flat_map(vectors)
        .chain(elements)
        .chain([Type::I128, Type::F128, Type::int(256).unwrap()])
        .filter(|ty| ty.bits() <= 2048)
        .collect()
}

fn check(name: &str, triple: &str, sets: &[(&str, &str)]) {
    let (target, arena, mut types) = (load(name), Bump::new(), types());
    // llc cannot store a bf16 on systemz.
    types.retain(|ty| name != "systemz" || ty.element() != Type::BF16);
    let function = |(at, &ty): (usize, &Type)| {
        format!("define void @f{at}({0} %a) {{\nstore volatile {0} %a, ptr null\nret void\n}}\n", ir_type(ty))
    };
    let (module, mut faults): (String, _) = (types.iter().enumerate().map(function).collect(), Vec::new());
    for &(cpu, flags) in sets {
        let legalizer = machine_for(&target, triple, FeatureRequest::new(cpu, flags), &arena).1.legalizer;
        for (&ty, function) in types.iter().zip(select(triple, cpu, flags, &module)) {
            let (head, body) = function.split_once("\nbody:").unwrap();
            let live = body.lines().find_map(|line| line.trim().strip_prefix("liveins:")).unwrap_or_default();
            let registers: Vec<_> =
                physical_registers(live).map(|name| register_of_llvm(&target, name).unwrap()).collect();
            let slots =
                head.split("\nfixedStack:").nth(1).unwrap().split("\nstack:").next().unwrap().matches("- { id").count();
            let own = legalizer.passing(None, ty).unwrap();
            let is_member = |register| target.registers.of_class(own.class).contains(register);
            if own.count as usize != registers.len() + slots || !registers.first().is_none_or(is_member) {
                let class = &target.types.class(own.class).name;
                faults.push(format!(
                    "{cpu} {flags}: {ty} takes {} {class}, and in llc{live} and {slots} slots",
                    own.count
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults[..faults.len().min(20)].join("\n"));
}

#[test]
#[ignore = "needs LLVM"]
fn x86() {
    let cpus = ["x86-64", "haswell", "knl", "x86-64-v4", "sapphirerapids", "arrowlake"];
    check("x86", "x86_64-unknown-linux-gnu", &cpus.map(|cpu| (cpu, "")));
}

#[test]
#[ignore = "needs LLVM"]
fn aarch64() {
    check("aarch64", "aarch64-unknown-linux-gnu", &[("generic", ""), ("neoverse-v2", "")]);
}

#[test]
#[ignore = "needs LLVM"]
fn arm() {
    check("arm", "armv7a-unknown-linux-gnueabihf", &[("cortex-a9", "+neon"), ("cortex-a55", "+fullfp16,+bf16")]);
}

#[test]
#[ignore = "needs LLVM"]
fn riscv() {
    check("riscv", "riscv64-unknown-linux-gnu", &[("generic-rv64", ""), ("sifive-u74", ""), ("sifive-u74", "+zfh")]);
}

#[test]
#[ignore = "needs LLVM"]
fn systemz() {
    check("systemz", "s390x-unknown-linux-gnu", &[("z10", ""), ("z15", "")]);
}
