//! Parses the stream in chunks on spare cores, while the evaluator consumes them in order.

use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use rustc_hash::FxHashMap;

use super::tree::Tree;
use super::{Node, Rule, Stream};
use crate::diagnostics::Diagnostic;
use crate::limits;

/// Small enough that pest's tokens for a chunk stay in the cache.
const CHUNK: usize = 8 << 10;
/// A larger chunk is one huge statement. Only the evaluator's thread parses those, so memory holds one at a time.
const HUGE: usize = 1 << 20;
/// How many parsed chunks may wait for the evaluator.
const BACKLOG: usize = 256;
/// The evaluator cannot keep more parsers busy.
const MOST_WORKERS: usize = 4;

struct Chunks<'a> {
    stream: &'a Stream,
    ranges: Vec<Range<usize>>,
    unclaimed: AtomicUsize,
}

impl<'a> Chunks<'a> {
    fn new(stream: &'a Stream) -> Self {
        let (mut ranges, mut start) = (Vec::new(), 0);
        for end in stream.boundaries.iter().map(|&boundary| boundary as usize) {
            if end - start >= CHUNK {
                ranges.push(start..end);
                start = end;
            }
        }
        ranges.push(start..stream.text.len());
        Self { stream, ranges, unclaimed: AtomicUsize::new(0) }
    }

    /// Parses the first chunk that no thread has taken.
    fn parse_next(&self) -> Option<(usize, Tree)> {
        loop {
            let index = self.unclaimed.fetch_add(1, Ordering::Relaxed);
            let range = self.ranges.get(index)?;
            if range.len() < HUGE {
                return Some((index, Tree::parse(self.stream, range.clone())));
            }
        }
    }
}

/// Runs `consume` over the stream's items.
pub(crate) fn with_items<T>(stream: &Stream, consume: impl FnOnce(Items<'_>) -> T) -> T {
    let chunks = &Chunks::new(stream);
    let wanted = MOST_WORKERS.min(chunks.ranges.len() / 2);
    let workers = if wanted == 0 { 0 } else { thread::available_parallelism().map_or(0, |cores| cores.get() - 1) };
    thread::scope(|scope| {
        let (sender, parsed) = mpsc::sync_channel(BACKLOG);
        for _ in 0..workers.min(wanted) {
            let sender = sender.clone();
            let work = move || while chunks.parse_next().is_some_and(|tree| sender.send(tree).is_ok()) {};
            // Without this worker, the consumer parses more itself.
            _ = thread::Builder::new().stack_size(limits::PARSER_STACK).spawn_scoped(scope, work);
        }
        drop(sender);
        let early = FxHashMap::default();
        consume(Items { chunks, parsed, early, next_chunk: 0, tree: Rc::default(), next_node: 0, next_error: 0 })
    })
}

/// A statement without a block, the head of one with a block, or a brace.
pub(crate) struct Item {
    tree: Rc<Tree>,
    index: usize,
    /// Set if the item did not parse.
    pub error: Option<Diagnostic>,
}

impl Item {
    pub(crate) fn node(&self) -> Node<'_> {
        self.tree.node(self.index)
    }
}

pub(crate) struct Items<'a> {
    chunks: &'a Chunks<'a>,
    parsed: Receiver<(usize, Tree)>,
    /// Chunks that were ready before their turn.
    early: FxHashMap<usize, Tree>,
    next_chunk: usize,
    tree: Rc<Tree>,
    next_node: usize,
    next_error: usize,
}

impl Items<'_> {
    /// The next item, if it is of this rule.
    pub(crate) fn optional(&mut self, rule: Rule) -> Option<Item> {
        if self.fill() && self.tree.node(self.next_node).is(rule) { self.next() } else { None }
    }

    /// Moves on to a chunk with an item left, and says whether there is one.
    fn fill(&mut self) -> bool {
        while self.next_node == self.tree.len() {
            let Some(range) = self.chunks.ranges.get(self.next_chunk) else { return false };
            let tree = if range.len() < HUGE { self.wait_for(self.next_chunk) } else { None };
            self.tree = Rc::new(tree.unwrap_or_else(|| Tree::parse(self.chunks.stream, range.clone())));
            (self.next_chunk, self.next_node, self.next_error) = (self.next_chunk + 1, 0, 0);
        }
        true
    }

    fn wait_for(&mut self, wanted: usize) -> Option<Tree> {
        loop {
            if let Some(tree) = self.early.remove(&wanted) {
                return Some(tree);
            }
            let help = || if self.early.len() < BACKLOG { self.chunks.parse_next() } else { None };
            let (index, tree) = self.parsed.try_recv().ok().or_else(help).or_else(|| self.parsed.recv().ok())?;
            self.early.insert(index, tree);
        }
    }
}

impl Iterator for Items<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        if !self.fill() {
            return None;
        }
        let (index, node) = (self.next_node, self.tree.node(self.next_node));
        self.next_node += node.size();
        let error = node.is(Rule::missing_statement).then(|| self.tree.errors[self.next_error].clone());
        self.next_error += usize::from(error.is_some());
        Some(Item { tree: Rc::clone(&self.tree), index, error })
    }
}
