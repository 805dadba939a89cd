//! A table with its classes, and the file that holds one.
//!
//! The file is little-endian: a signature, a checksum of the rest, the fingerprint of the description, the number of
//! words that the classes take, those words, and the table.

use bumpalo::Bump;
use tdgen_model::Target;
use tdgen_runtime::condition::Truths;
use tdgen_runtime::lower::{FORMAT_VERSION, TableWriter};
use tdgen_runtime::{Op, TypeTables};
use xxhash_rust::xxh3::xxh3_64;

const SIGNATURE: &[u8; 8] = b"tdgen\0pr";

/// The sequences of some feature sets of one description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Programs {
    fingerprint: u64,
    classes: Vec<u64>,
    table: Vec<u8>,
}

/// Why a file cannot be used.
pub(super) enum Fault {
    Stale,
    Damaged,
}

impl Programs {
    pub(super) fn new(fingerprint: u64, classes: Vec<u64>, table: Vec<u8>) -> Self {
        Self { fingerprint, classes, table }
    }

    /// The table for no feature set.
    pub fn none() -> Self {
        Self::new(0, Vec::new(), TableWriter::default().finish(0).expect("an empty table is within the limits"))
    }

    /// The classes, as [`Truths::class`] reads them.
    pub fn classes(&self) -> &[u64] {
        &self.classes
    }

    /// The bytes of the runtime's `ProgramTable`.
    pub fn table(&self) -> &[u8] {
        &self.table
    }

    /// The class of a feature set, if the table has one for it.
    pub fn class_of(&self, target: &Target, features: &[u64]) -> Option<u32> {
        Truths(&target.conditions.truths(features)).class(&self.classes)
    }

    /// Each class, with the conditions that hold in it of those that tell classes apart.
    pub fn each_class(&self, target: &Target) -> impl Iterator<Item = (u32, &[u64])> {
        (0..).zip(self.classes.chunks(target.conditions.words()).skip(1))
    }

    /// How many classes of feature sets it serves.
    pub fn class_count(&self, target: &Target) -> usize {
        (self.classes.len() / target.conditions.words()).saturating_sub(1)
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = [self.fingerprint, self.classes.len() as u64].into_iter().chain(self.classes.iter().copied());
        let body: Vec<u8> = words.flat_map(u64::to_le_bytes).chain(self.table.iter().copied()).collect();
        [SIGNATURE, &xxh3_64(&body).to_le_bytes(), &body[..]].concat()
    }

    /// Reads a file for the description with this fingerprint.
    pub(super) fn from_bytes(bytes: &[u8], fingerprint: u64) -> Result<Self, Fault> {
        let mut rest = bytes.strip_prefix(SIGNATURE).ok_or(Fault::Damaged)?;
        if word(&mut rest)? != xxh3_64(rest) {
            return Err(Fault::Damaged);
        }
        if word(&mut rest)? != fingerprint {
            return Err(Fault::Stale);
        }
        let classes = (0..word(&mut rest)?).map(|_| word(&mut rest)).collect::<Result<_, _>>()?;
        Ok(Self { fingerprint, classes, table: rest.to_vec() })
    }
}

fn word(bytes: &mut &[u8]) -> Result<u64, Fault> {
    let (first, rest) = bytes.split_first_chunk().ok_or(Fault::Damaged)?;
    *bytes = rest;
    Ok(u64::from_le_bytes(*first))
}

/// A hash of all that a table rests on. Classes are told apart by conditions, so features and CPUs are no part of it.
pub(super) fn fingerprint(target: &Target) -> u64 {
    let arena = Bump::new();
    let release = (env!("CARGO_PKG_VERSION"), FORMAT_VERSION, Op::ALL);
    let types = TypeTables { passed_as: &[], most_parts: &[], conventions: &[], ..target.types.tables(&arena) };
    let description = (target.conditions.words(), types, target.lowerings.tables(&target.types, &arena));
    xxh3_64(format!("{release:?}{description:?}").as_bytes())
}
