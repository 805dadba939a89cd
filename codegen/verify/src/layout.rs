//! Where a value's bits are in registers, going only by what the runtime tells a builder.

use tdgen_runtime::lower::Machine;
use tdgen_runtime::{ClassId, Layout, Parts, Register, Type};

fn parts(machine: Machine<'_>, ty: Type) -> Parts<ClassId> {
    Layout::new(machine.legalizer, ty).expect("a type in a sequence has a layout").parts(|class| class)
}

/// The type of a value on a machine whose scalable vectors have `scale` times their least length.
pub(crate) fn at_scale(ty: Type, scale: u32) -> Type {
    ty.at_scale(scale).expect("a length is checked before anything runs at it")
}

/// The registers that hold a type.
pub(crate) fn parts_of(machine: Machine<'_>, ty: Type) -> Vec<Register<ClassId>> {
    parts(machine, ty).map(|part| part.register()).collect()
}

/// Each stretch of a value, in order: its register's position, its offset there, its first bit, and its width.
pub(crate) fn stretches(machine: Machine<'_>, ty: Type, scale: u32) -> Vec<(usize, u32, u32, u32)> {
    let (mut stretches, scale) = (Vec::new(), if ty.is_scalable() { scale } else { 1 });
    for (position, mut part) in parts(machine, ty).enumerate() {
        part.bits = part.bits.start * scale..part.bits.end * scale;
        let is_packed = part.lane_stride == ty.element_bits();
        let step = if is_packed { part.bits.end - part.bits.start } else { ty.element_bits() };
        for (lane, bit) in (0..).zip(part.bits.clone().step_by(step as usize)) {
            stretches.push((position, lane * part.lane_stride, bit, step.min(part.bits.end - bit)));
        }
    }
    stretches
}

/// Whether an instruction has a value of this type with gaps between its lanes.
pub(crate) fn is_spread(machine: Machine<'_>, ty: Type) -> bool {
    let first_part = || Layout::new(machine.legalizer, ty).ok()?.parts(drop).next();
    ty.is_scalable() && first_part().is_some_and(|part| part.lane_stride != ty.element_bits())
}
