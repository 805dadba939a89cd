//! The entries that a subtarget has had to search for.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering};

use once_cell::race::OnceBox;
use smallvec::SmallVec;

use super::api::builder::Arg;
use super::api::error::LowerError;
use super::api::operation::Operation;
use super::ir::format::{Block, PackedRegister, Pools};
use super::ir::query::Query;
use super::ir::trie::Trie;
use super::prepare::encode::Encoder;
use super::prepare::entry::Entry;
use super::prepare::generator::Generator;
use super::transfer::moves::Trip;
use super::transfer::plan::Plan;
use crate::Type;
use crate::isa::transfers::Route;

/// How much a subtarget keeps for particular constants and masks, of which there is no end.
const MOST_PARTICULAR_BYTES: usize = 4 << 20;
/// What the trie and the allocator take for each entry, about.
const OVERHEAD_BYTES: usize = 512;

/// What has been searched for on one machine. A clone starts empty.
#[derive(Default)]
pub struct ProgramCache {
    pub(super) generator: Generator,
    /// The entries that a table would have.
    pub(super) entries: Trie<Query, Result<Stored, LowerError>>,
    /// Further templates for a query, numbered from 0.
    pub(super) templates: Trie<(Query, u32), Stored>,
    /// Programs for one call's very constants and mask.
    pub(super) calls: Trie<CallKey, Stored>,
    moves: Trie<Trip, Option<Plan>>,
    /// The routes with which a constant may start.
    pub(super) starts: OnceBox<Vec<Route>>,
    particular_bytes: AtomicUsize,
}

impl ProgramCache {
    /// Whether there is room for another template or call.
    pub(super) fn has_room(&self) -> bool {
        self.particular_bytes.load(Ordering::Relaxed) < MOST_PARTICULAR_BYTES
    }

    /// Counts a template or a call that is to be kept.
    pub(super) fn charge(&self, stored: Stored, key_bytes: usize) -> Stored {
        self.count(stored.code.len() + size_of_val(&*stored.records) + key_bytes);
        stored
    }

    /// The plan for a move, which is kept while there is room.
    pub(super) fn plan_of_move(&self, trip: Trip, make: impl FnOnce() -> Option<Plan>) -> Cow<'_, Option<Plan>> {
        let charged = |plan: &Plan| self.count(size_of_val(&*plan.steps));
        match self.moves.get(&trip) {
            Some(plan) => Cow::Borrowed(plan),
            None if self.has_room() => Cow::Borrowed(self.moves.get_or_make(&trip, || make().inspect(charged))),
            None => Cow::Owned(make()),
        }
    }

    /// Threads that race may miss an entry, which does no harm.
    fn count(&self, bytes: usize) {
        let total = self.particular_bytes.load(Ordering::Relaxed) + bytes + OVERHEAD_BYTES;
        self.particular_bytes.store(total, Ordering::Relaxed);
    }
}

impl Clone for ProgramCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for ProgramCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProgramCache").finish_non_exhaustive()
    }
}

/// One entry, with pools of its own.
pub(super) struct Stored {
    code: Box<[u8]>,
    records: Box<[Block]>,
    registers: Box<[PackedRegister]>,
    pub offset: u32,
}

impl Stored {
    pub(super) fn new(entry: Entry) -> Self {
        let mut encoder = Encoder::default();
        let offset = encoder.entry(&entry);
        let Pools { code, records, registers } = encoder.pools();
        Self { code: code.into(), records: records.into(), registers: registers.into(), offset }
    }

    #[inline]
    pub(super) fn pools(&self) -> Pools<'_> {
        Pools { code: &self.code, records: &self.records, registers: &self.registers }
    }
}

/// All of a call but its registers.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct CallKey(Query, SmallVec<[u8; 160]>);

impl CallKey {
    pub(super) fn new<V>(operation: Operation<'_>, ty: Type, args: &[Arg<'_, V>]) -> Self {
        let (mask, mut bytes) = (operation.mask.unwrap_or_default(), SmallVec::new());
        bytes.extend_from_slice(&mask.len().to_le_bytes());
        for lane in mask {
            // A mask that names a greater lane is an error, which is not kept.
            let lane = lane.map_or(u16::MAX, |lane| lane.min(2 * Type::MAX_LANES) as u16);
            bytes.extend_from_slice(&lane.to_le_bytes());
        }
        for arg in args {
            match arg {
                Arg::Registers(_) => bytes.push(0),
                Arg::Splat(number) => bytes.extend([1].into_iter().chain(number.to_le_bytes())),
                Arg::Constant(constant) => {
                    bytes.extend([2].into_iter().chain(constant.len().to_le_bytes()));
                    bytes.extend_from_slice(constant);
                }
            }
        }
        Self(Query::plain(operation, ty), bytes)
    }

    pub(super) fn len(&self) -> usize {
        self.1.len()
    }
}
