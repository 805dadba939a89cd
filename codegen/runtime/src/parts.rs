//! Where the bits of a value sit in registers while it is computed.

use core::ops::Range;

use crate::legalize::ClassKind;
use crate::{Action, ClassId, Legalizer, Type, TypeError};

/// The type and class of one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Register<Class> {
    /// The type whose width is in use.
    pub ty: Type,
    /// Its register class.
    pub class: Class,
}

#[cfg(feature = "alloc")]
impl Register<ClassId> {
    #[doc(hidden)]
    pub fn of(ty: Type, class: ClassId) -> Self {
        Self { ty, class }
    }

    pub(crate) fn typed<Class>(self, class: impl FnOnce(ClassId) -> Class) -> Register<Class> {
        Register { ty: self.ty, class: class(self.class) }
    }
}

/// One of the registers that hold a value. Bits of the register that hold none of the value are unspecified.
///
/// For a scalable vector, `bits` is that of its least length, and grows with the machine's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Part<Class> {
    /// The register's legal type.
    pub ty: Type,
    /// Its register class.
    pub class: Class,
    /// The bits of the value that it holds, counted from the lowest bit of lane 0.
    pub bits: Range<u32>,
    /// The distance in the register from one lane to the next. It exceeds the lane's width in a promoted vector.
    pub lane_stride: u32,
}

impl<Class: Copy> Part<Class> {
    /// Its type and class, as a builder takes them.
    pub fn register(&self) -> Register<Class> {
        Register { ty: self.ty, class: self.class }
    }
}

/// The registers that hold a value, lowest bits first.
#[derive(Clone, Debug)]
pub struct Parts<Class> {
    layout: Layout,
    class: Class,
    remaining: Range<u32>,
}

impl<Class: Copy> Iterator for Parts<Class> {
    type Item = Part<Class>;

    fn next(&mut self) -> Option<Part<Class>> {
        let Self { layout, class, .. } = *self;
        let index = self.remaining.next()?;
        let bits = layout.first_bit(index)..layout.first_bit(index + 1);
        Some(Part { ty: layout.register.ty, class, bits, lane_stride: layout.stride })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.remaining.size_hint()
    }
}

impl<Class: Copy> ExactSizeIterator for Parts<Class> {}

/// How a type is laid over registers. The halves of a split are alike, so all of its registers are too.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(crate) ty: Type,
    pub(crate) register: Register<ClassId>,
    /// The width of each of the register's lanes.
    pub(crate) stride: u32,
    /// Whether the chain of actions keeps these halves as `f32` values. The layout is still that of their bits.
    promotes_halves: bool,
}

impl Layout {
    /// The layout at the end of the chain of actions on `ty`.
    pub fn new(legalizer: &Legalizer<'_>, ty: Type) -> Result<Self, TypeError> {
        let (mut at, mut promotes_halves) = (ty, false);
        loop {
            if let Some(class) = legalizer.class_of(at) {
                return Ok(Self { promotes_halves, ..Self::in_register(ty, register_of(legalizer, at, class)) });
            }
            at = match legalizer.step(at)? {
                (action @ (Action::PromoteFloat | Action::SoftPromoteHalf), _) => {
                    promotes_halves = action == Action::PromoteFloat;
                    let passed = legalizer.legalize(at)?;
                    if passed.register_count == 1 { passed.register_type } else { Type::I16 }
                }
                (_, next) => next,
            };
        }
    }

    pub(crate) fn in_register(ty: Type, register: Register<ClassId>) -> Self {
        Self { ty, register, stride: register.ty.element_bits(), promotes_halves: false }
    }

    /// The type as callers hold it: `f32` lanes in place of halves that the target promotes.
    pub fn held_type(self) -> Type {
        if self.promotes_halves { self.ty.with_element(Type::F32) } else { self.ty }
    }

    /// The layout of [`held_type`](Self::held_type).
    #[inline]
    pub fn held(legalizer: &Legalizer<'_>, ty: Type) -> Result<Self, TypeError> {
        match legalizer.class_of(ty) {
            Some(class) => Ok(Self::in_register(ty, register_of(legalizer, ty, class))),
            None => Self::new(legalizer, Self::new(legalizer, ty)?.held_type()),
        }
    }

    /// The type and class of each of its registers.
    pub fn register(self) -> Register<ClassId> {
        self.register
    }

    /// Its registers, with their class converted by `class`.
    pub fn parts<Class>(self, class: impl FnOnce(ClassId) -> Class) -> Parts<Class> {
        Parts { layout: self, class: class(self.register.class), remaining: 0..self.count() }
    }

    /// How many registers hold some of the value. One that would hold only padding is left out.
    pub(crate) fn count(self) -> u32 {
        self.ty.lanes().div_ceil(self.register.ty.lanes()) * self.parts_per_lane()
    }

    pub(crate) fn parts_per_lane(self) -> u32 {
        self.ty.element_bits().div_ceil(self.stride)
    }

    /// The first bit of the value that this register holds, or the value's width past the last register.
    fn first_bit(self, part: u32) -> u32 {
        let lane = part / self.parts_per_lane() * self.register.ty.lanes();
        (lane * self.ty.element_bits() + part % self.parts_per_lane() * self.stride).min(self.ty.bits())
    }
}

/// The register of a legal type. Floats that are spread over it lie in its integer lanes, as promoted integers do.
#[inline]
fn register_of(legalizer: &Legalizer<'_>, ty: Type, class: ClassId) -> Register<ClassId> {
    let is_spread = ty.is_scalable() && ty.is_float() && legalizer.class_kind(class) == ClassKind::Spread;
    let lane = is_spread.then(|| Type::int(legalizer.class_bits(class) / ty.lanes())).flatten();
    Register { ty: lane.filter(|lane| lane.bits() > ty.element_bits()).map_or(ty, |lane| ty.with_element(lane)), class }
}

#[cfg(feature = "alloc")]
impl Layout {
    /// Whether nothing lies between its lanes.
    pub(crate) fn is_packed(self) -> bool {
        self.stride == self.ty.element_bits() || self.ty.lanes() == 1
    }

    /// The part and offset of one bit of the value, and how many bits follow it there without a gap.
    pub(crate) fn locate(self, bit: u32) -> (usize, u32, u32) {
        let (width, lanes_per_part) = (self.ty.element_bits(), self.register.ty.lanes());
        let (lane, within) = (bit / width, bit % width);
        let part = lane / lanes_per_part * self.parts_per_lane() + within / self.stride;
        let offset = lane % lanes_per_part * self.stride + within % self.stride;
        let run = if width == self.stride {
            self.register.ty.bits() - offset
        } else {
            (width - within).min(self.stride - within % self.stride)
        };
        (part as usize, offset, run)
    }

    /// Visits each stretch of the value that lies together: its part, its offset there, its first bit, and its width.
    pub(crate) fn for_each_run(self, mut visit: impl FnMut(usize, u32, u32, u32)) {
        let mut bit = 0;
        while bit < self.ty.bits() {
            let (part, offset, run) = self.locate(bit);
            let width = run.min(self.ty.bits() - bit);
            visit(part, offset, bit, width);
            bit += width;
        }
    }
}
