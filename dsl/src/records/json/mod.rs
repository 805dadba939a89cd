//! The JSON of `llvm-tblgen --dump-json`, streamed. Several threads format it, in batches that go out in order.

mod block;
mod writer;

use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use rustc_hash::FxHashMap;

use self::writer::Writer;
use super::Records;
use crate::limits;
use crate::store::{DefId, Field, Store, Val};

/// Records in a batch.
const BATCH: usize = 256;
/// Blocks that one thread may have waiting, which is room for a few batches of instructions.
const BACKLOG: usize = 64;
const MOST_THREADS: usize = 4;

pub(super) fn write(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    let store = &records.store;
    if estimated_size(store) > limits::JSON {
        return Err(io::Error::other(limits::passed_size("the size of the JSON", limits::JSON as usize)));
    }
    let mut defs: Vec<DefId> = store.def_ids().collect();
    defs.sort_by_cached_key(|&def| store.def_name(def));
    // Batch 0 is the table of instances. A flush ends each batch.
    let batches = 1 + defs.len().div_ceil(BATCH);
    let write_batches = |first: usize, step: usize, out: &mut dyn Write| {
        let mut writer = Writer::new(records, out);
        (first..batches).step_by(step).try_for_each(|batch| {
            match batch.checked_sub(1) {
                None => writer.instances(&defs)?,
                Some(index) => defs[index * BATCH..].iter().take(BATCH).try_for_each(|&def| writer.record(def))?,
            }
            writer.flush()
        })
    };
    let threads =
        if batches < 8 { 1 } else { thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS) };
    if threads == 1 {
        write_batches(0, 1, out)?;
    } else {
        thread::scope(|scope| {
            let mut outputs = Vec::new();
            for first in 0..threads {
                let (sender, blocks) = mpsc::sync_channel(BACKLOG);
                thread::Builder::new()
                    .spawn_scoped(scope, move || write_batches(first, threads, &mut Relay(sender)))?;
                outputs.push(blocks);
            }
            let mut in_order =
                outputs.iter().cycle().take(batches).flat_map(|blocks| blocks.iter().map_while(|block| block));
            in_order.try_for_each(|block| out.write_all(&block))
        })?;
    }
    out.write_all(b"}\n")?;
    out.flush()
}

/// Hands blocks to the thread that writes them, and `None` for a flush.
struct Relay(SyncSender<Option<Vec<u8>>>);

impl Write for Relay {
    fn write(&mut self, block: &[u8]) -> io::Result<usize> {
        self.0.send(Some(block.to_vec())).map(|()| block.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.send(None).map_err(io::Error::other)
    }
}

/// Sharing lets a small store stand for endless text. A dag is printed again at each level of its nesting.
fn estimated_size(store: &Store) -> u64 {
    let mut key_sizes = FxHashMap::default();
    store.def_ids().fold(0, |total: u64, id| {
        let def = store.def(id);
        let key_size = |(field, _): (Field, Val)| store.names.len(field.name) as u64 + 4;
        let keys = *key_sizes.entry(def.shape).or_insert_with(|| store.fields(id).map(key_size).sum::<u64>());
        let levels = |value: Val| if value.is_node() { u64::from(store.node(value).depth) } else { 1 };
        let values: u64 = store.fields(id).map(|(_, value)| store.weight(value) * levels(value)).sum();
        let classes = store.lineage(def.lineage).weight * (2 + store.names.len(def.name) as u64 / 4);
        total.saturating_add(keys + values + classes)
    })
}
