//! The registers that a call preserves are those that clang saves in a function which overwrites them all.

use std::collections::BTreeSet;

use tdgen_conformance::register_of_llvm;
use tdgen_conformance::tools::{self, llvm};
use tdgen_model::Target;
use tdgen_runtime::{ClassId, RegId};

use crate::Setting;

/// A function saves the register that has its return address, which the call itself has overwritten.
const LINKS: [(&str, &str); 4] = [("aarch64", "x30"), ("arm", "r14"), ("riscv", "x1"), ("systemz", "r14")];

pub(crate) fn check(setting: &Setting, target: &Target, features: &[u64], preserved: &[RegId]) {
    let registers = &target.registers;
    let exists = |&id: &RegId| target.conditions.get(registers.get(id).when).holds(features);
    // Apple and Microsoft keep x18 for themselves.
    let is_free = |id: &RegId| {
        let register = registers.get(registers.get(*id).start);
        !register.is_reserved && (register.name != "w18" || setting.triple.contains("linux"))
    };
    let members = (0..target.types.classes.len()).flat_map(|class| registers.of_class(ClassId(class as u16)));
    // LLVM has other names for pairs, and their halves are members too.
    let is_named_alike = |id: &RegId| !registers.get(*id).name.contains('_') && !registers.get(*id).name.ends_with('q');
    let overwritten: BTreeSet<_> = members.copied().filter(exists).filter(is_free).filter(is_named_alike).collect();
    let clobbers: Vec<_> = overwritten.iter().map(|&id| format!("~{{{}}}", registers.get(id).name)).collect();

    let ir =
        setting.compile(&format!("{}void f(void) {{ __asm__ volatile(\"\" ::: \"memory\"); }}", setting.attribute()));
    let ir = ir.replace("~{memory}", &clobbers.join(","));
    let machine_ir = tools::run(llvm("llc").args(["-stop-after=prologepilog", "-o", "-"]), &ir);
    let names = machine_ir.split("callee-saved-register: '$").skip(1).filter_map(|rest| rest.split('\'').next());
    let is_link = |id: &RegId| LINKS.contains(&(setting.target, registers.get(*id).name.as_str()));
    let saved = names.map(|name| register_of_llvm(target, name).unwrap_or_else(|| panic!("{name} is unknown")));
    let names =
        |ids: Vec<RegId>| ids.into_iter().filter(is_free).map(|id| &registers.get(id).name).collect::<BTreeSet<_>>();
    assert_eq!(
        names(preserved.iter().copied().filter(exists).collect()),
        names(saved.filter(|id| !is_link(id)).collect())
    );
}
