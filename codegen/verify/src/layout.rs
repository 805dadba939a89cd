//! Where a value's bits are in registers, going only by what the runtime tells a builder.

use tdgen_runtime::lower::Machine;
use tdgen_runtime::{ClassId, Layout, Parts, Register, Type};

fn parts(machine: Machine<'_>, ty: Type) -> Parts<ClassId> {
    Layout::new(machine.legalizer, ty).expect("a type in a sequence has a layout").parts(|class| class)
}

/// The registers that hold a type.
pub(crate) fn parts_of(machine: Machine<'_>, ty: Type) -> Vec<Register<ClassId>> {
    parts(machine, ty).map(|part| part.register()).collect()
}

/// Each stretch of a value, in order: its register's position, its offset there, its first bit, and its width.
pub(crate) fn stretches(machine: Machine<'_>, ty: Type) -> Vec<(usize, u32, u32, u32)> {
    let mut stretches = Vec::new();
    for (position, part) in parts(machine, ty).enumerate() {
        let is_packed = part.lane_stride == ty.element_bits();
        let step = if is_packed { part.bits.end - part.bits.start } else { ty.element_bits() };
        for (lane, bit) in (0..).zip(part.bits.clone().step_by(step as usize)) {
            stretches.push((position, lane * part.lane_stride, bit, step.min(part.bits.end - bit)));
        }
    }
    stretches
}
