//! Operands in memory.

/// A place in memory: `base + index * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Address<Value> {
    /// The register that the address starts from.
    pub base: Value,
    /// A register to add, where the machine can.
    pub index: Option<Value>,
    /// What the index is multiplied by: a power of two.
    pub scale: u8,
    /// A number of bytes to add.
    pub offset: i64,
}

impl<Value> Address<Value> {
    /// The address `base + offset`.
    pub fn new(base: Value, offset: i64) -> Self {
        Self { base, index: None, scale: 1, offset }
    }

    /// The same address, plus `index * scale`.
    pub fn indexed(self, index: Value, scale: u8) -> Self {
        Self { index: Some(index), scale, ..self }
    }

    /// The same address, with its registers converted.
    #[inline]
    pub fn map<Other>(self, mut convert: impl FnMut(Value) -> Other) -> Address<Other> {
        Address { base: convert(self.base), index: self.index.map(convert), scale: self.scale, offset: self.offset }
    }
}

/// The operand of an instruction that may be in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MemoryOperand {
    /// Its position among the operands.
    pub position: usize,
    /// How many bytes the instruction reads or writes. That may be more than the operand's type has.
    pub bytes: usize,
    /// What the address must be a multiple of.
    pub alignment: usize,
}
