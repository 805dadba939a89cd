//! The pools while they are written.

use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::Type;
use crate::lower::ir::format::{Block, FAR_RECORD, PackedRegister, Pools};
use crate::lower::ir::interner::Interner;
use crate::lower::ir::step::Reg;

#[derive(Default)]
pub(crate) struct Encoder {
    code: Vec<u8>,
    records: Vec<Block>,
    registers: Interner<PackedRegister>,
    code_offsets: HashMap<Bytes, u32, FxBuildHasher>,
    record_positions: HashMap<Bytes, u32, FxBuildHasher>,
}

impl Encoder {
    pub(crate) fn pools(&self) -> Pools<'_> {
        Pools { code: &self.code, records: &self.records, registers: self.registers.items() }
    }

    /// The offset of these bytes in the code.
    pub(crate) fn code(&mut self, bytes: impl Into<Bytes>) -> u32 {
        *self.code_offsets.entry(bytes.into()).or_insert_with_key(|bytes| {
            self.code.extend(&bytes.0);
            (self.code.len() - bytes.0.len()) as u32
        })
    }

    /// The position of this record.
    pub(super) fn record(&mut self, bytes: Bytes) -> u32 {
        *self.record_positions.entry(bytes).or_insert_with_key(|bytes| {
            let position = self.records.len();
            self.records.resize(position + bytes.0.len().div_ceil(size_of::<Block>()), Block::default());
            self.records[position..].as_flattened_mut()[..bytes.0.len()].copy_from_slice(&bytes.0);
            position as u32
        })
    }

    pub(super) fn register(&mut self, register: Reg) -> u32 {
        let mut packed = Bytes::default();
        packed.ty(register.ty).bytes(&register.class.0.to_le_bytes());
        self.registers.intern(packed.0.try_into().expect("a type and a class fill a packed register"))
    }
}

/// A piece of code or a record. Each method writes what the method of that name in `Reader` reads.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Bytes(Vec<u8>);

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl Bytes {
    pub(super) fn of_kind(kind: u8) -> Self {
        Self(alloc::vec![kind])
    }

    /// A record in a short form, if each field fits in a byte.
    pub(super) fn block(kind: u8, fields: impl IntoIterator<Item = u32>) -> Option<Self> {
        let fields = fields.into_iter().map(|field| u8::try_from(field).ok());
        [Some(kind)].into_iter().chain(fields).collect::<Option<_>>().map(Self)
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    pub(super) fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes(&[byte])
    }

    pub(super) fn number(&mut self, mut number: u32) -> &mut Self {
        while number >= 0x80 {
            self.byte(number as u8 | 0x80);
            number >>= 7;
        }
        self.byte(number as u8)
    }

    pub(super) fn numbers(&mut self, numbers: impl IntoIterator<Item = u32>) -> &mut Self {
        numbers.into_iter().fold(self, Self::number)
    }

    pub(super) fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as u32)
    }

    pub(super) fn word(&mut self, word: u32) -> &mut Self {
        self.bytes(&word.to_le_bytes())
    }

    pub(super) fn signed(&mut self, number: i64) -> &mut Self {
        self.bytes(&number.to_le_bytes())
    }

    pub(super) fn ty(&mut self, ty: Type) -> &mut Self {
        self.bytes(&ty.code().to_le_bytes())
    }

    pub(super) fn record(&mut self, position: u32) -> &mut Self {
        match u16::try_from(position) {
            Ok(near) if near != FAR_RECORD => self.bytes(&near.to_le_bytes()),
            _ => self.bytes(&FAR_RECORD.to_le_bytes()).word(position),
        }
    }

    /// A list of the records at these positions.
    pub(super) fn records(&mut self, positions: &[u32]) -> &mut Self {
        positions.iter().copied().fold(self.count(positions.len()), Self::record)
    }

    pub(super) fn piece(&mut self, piece: &Self) -> &mut Self {
        self.count(piece.0.len()).bytes(&piece.0)
    }
}
