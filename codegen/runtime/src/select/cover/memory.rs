//! Loads, stores and their addresses.

use smallvec::SmallVec;

use super::state::{AccessKey, Cover, Outcome};
use crate::isa::states::vectors_as_number;
use crate::isa::transfers::Route;
use crate::select::graph::{Access, Id};
use crate::select::steps::{Link, Links, Value, Work};
use crate::select::terms::signed;
use crate::{ClassId, InstId, Op, Register, Type};

/// How a value goes to or from memory: by which instruction, through how many of which register, and how many bytes
/// at a time.
#[derive(Clone, Copy)]
pub(in crate::select) struct Plan {
    inst: InstId,
    count: u32,
    register: Register<ClassId>,
    size: i64,
    /// For an instruction of any length, the operand that names its vectors.
    vectors: Option<Link>,
}

impl<'a> Cover<'a> {
    /// The plan for a type that is loaded or stored as its registers are.
    pub(in crate::select) fn plan(&mut self, ty: Type, access: Access, is_store: bool) -> Option<Plan> {
        let (layout, machine) = (self.plain_layout(ty)?, self.steps.isa.lowerer.machine);
        let (register, count, bits) = (layout.register(), layout.count(), ty.bits() / layout.count());
        let (inst, vectors) = if machine.slides_in(register.class) {
            let (inst, vectors) = machine.lane_access(register.ty, bits, access.alignment, is_store)?;
            (inst, Some(Link::Immediate(vectors_as_number(vectors))))
        } else {
            (self.route((register, bits, is_store))?.inst, None)
        };
        Some(Plan { inst, count, register, size: (bits / 8).into(), vectors })
    }

    fn route(&mut self, key: AccessKey) -> Option<&'a Route> {
        self.accesses.iter().find(|(own, _)| *own == key).map(|&(_, route)| route).unwrap_or_else(|| {
            let route = self.steps.isa.lowerer.machine.access(key.0, key.1, key.2);
            self.accesses.push((key, route));
            route
        })
    }

    pub(super) fn load(&mut self, id: Id, access: Access) -> Outcome {
        let Plan { inst, count, register, size, vectors } =
            self.plan(self.graph.ty(id), access, false).expect("it was checked when added");
        let mut values = SmallVec::<[Value; 4]>::new();
        for offset in (0..count.into()).map(|part: i64| part * size) {
            let (base, index) = self.address(inst, self.graph.args(id)[0], offset)?;
            let (value, links) =
                (self.steps.fresh(register), Links::from_iter([base].into_iter().chain(index).chain(vectors)));
            self.steps.push(Work::Access(inst, further(access, offset)), &[value], &links);
            values.push(value);
        }
        Ok(self.keep(&values))
    }

    /// Its outcome is a handle of each step.
    pub(super) fn store(&mut self, id: Id, access: Access) -> Outcome {
        let &[address, stored] = self.graph.args(id) else { unreachable!("a store has two operands") };
        let Plan { inst, size, vectors, .. } =
            self.plan(self.graph.ty(stored), access, true).expect("it was checked when added");
        let (values, mut handles) = (self.parts_of(stored)?, SmallVec::<[Value; 4]>::new());
        for (part, offset) in (0..values.1 as usize).map(|part| (part, part as i64 * size)) {
            let (base, index) = self.address(inst, address, offset)?;
            let stored = self.steps.link(values.of(&self.parts)[part]);
            let links = Links::from_iter([stored, base].into_iter().chain(index).chain(vectors));
            let step = self.steps.push(Work::Access(inst, further(access, offset)), &[], &links);
            handles.push(self.steps.handle(step));
        }
        Ok(self.keep(&handles))
    }

    /// The base and any index of an address plus `further`, with as much of its sum in them as an instruction takes.
    pub(super) fn address(&mut self, inst: InstId, address: Id, further: i64) -> Result<(Link, Option<Link>), u32> {
        let (encoder, width) = (self.steps.isa.encoder, self.graph.ty(address).bits());
        let (sum, offset) = match (self.graph.op(address), self.graph.args(address)) {
            (Some(Op::Add), &[sum, number]) if let Some(number) = self.graph.splat(number) => {
                (sum, signed(number.wrapping_add_signed(further), width))
            }
            _ => (address, further),
        };
        if let (Some(Op::Add), &[a, b]) = (self.graph.op(sum), self.graph.args(sum)) {
            let scaled = |base: Id, term: Id| match (self.graph.op(term), self.graph.args(term)) {
                (Some(Op::Shl), &[index, count]) => {
                    Some((base, index, 1 << self.graph.splat(count).filter(|&it| it < 8)?))
                }
                _ => None,
            };
            let displaced = |base: Id, term: Id| match (self.graph.op(term), self.graph.args(term)) {
                (Some(Op::Add), &[index, number]) => {
                    Some(((base, index, 1), signed(self.graph.splat(number)?.wrapping_add_signed(offset), width)))
                }
                _ => None,
            };
            let as_given = [scaled(a, b), scaled(b, a), Some((a, b, 1))].map(|way| way.map(|way| (way, offset)));
            let mut ways = [displaced(a, b), displaced(b, a)].into_iter().chain(as_given).flatten();
            let is_taken = |&((_, _, scale), offset): &(_, i64)| encoder.takes_address(inst, Some(scale), offset);
            if let Some(((base, index, scale), offset)) = ways.find(is_taken) {
                return Ok((Link::Base(self.word_of(base)?, offset), Some(Link::Index(self.word_of(index)?, scale))));
            }
        }
        if encoder.takes_address(inst, None, offset) {
            return Ok((Link::Base(self.word_of(sum)?, offset), None));
        }
        let whole = self.graph.with_number(Op::Add, sum, offset);
        Ok((Link::Base(self.word_of(whole)?, 0), None))
    }

    fn word_of(&mut self, id: Id) -> Result<Value, u32> {
        let values = self.parts_of(id)?;
        Ok(self.steps.origin(values.of(&self.parts)[0]))
    }
}

/// The same access, some bytes further on.
fn further(access: Access, offset: i64) -> Access {
    Access { alignment: 1 << (i64::from(access.alignment) | offset).trailing_zeros(), ..access }
}
