//! The nodes of a graph. Equal ones are one node, and each follows its operands.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::bytes::{copy_bits, read_bits, splat_of};
use super::known::Known;
use crate::select::tables::{MAX_SOURCE_ARGS, Run, SelectionTables, head};
use crate::select::terms::lane_mask;
use crate::{Assumptions, Op, Type};

/// A position among the nodes.
pub type Id = u32;

pub(super) type Bytes = SmallVec<[u8; 64]>;
pub(super) type Mask = SmallVec<[Option<u32>; 32]>;

/// How a node's value comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// From outside.
    Input,
    /// These bytes.
    Constant(Run),
    /// An operation other than a shuffle.
    Apply(Op, Assumptions),
    /// This mask. With one source, both operands are that, and the mask names only the first.
    Shuffle(Run),
    /// From the address that is its operand.
    Load(Access),
    /// It has no value. Its operands are the address and what is stored.
    Store(Access),
}

/// What is known of a load or a store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    /// How many stores come before it.
    pub epoch: u32,
    /// What its address is a multiple of.
    pub alignment: u32,
}

/// How far a move of lanes has been reworked. It only goes on to a later stage, so that no way undoes another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Given,
    Regrouped,
    Split,
    SplitTwice,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: Kind,
    pub ty: Type,
    pub args: Run,
    pub known: Known,
    /// What every lane holds, if it is such a constant.
    pub splat: Option<u64>,
    /// Its own [`head`].
    pub head: u64,
    /// The heads of its operands, and of theirs.
    below: u64,
    /// The simpler node that stands for it, or else itself.
    pub replacement: Id,
    pub stage: Stage,
    /// Whether no lane can be poison.
    pub is_defined: bool,
    /// Whether it may be any vector whose lanes have the same total as those of its operand.
    pub keeps_only_total: bool,
}

/// Operations on typed values.
pub struct Graph<'a> {
    pub(super) tables: &'a SelectionTables<'a>,
    pub(super) nodes: Vec<Node>,
    links: Vec<Id>,
    bytes: Vec<u8>,
    masks: Vec<Option<u32>>,
    /// Each node's position and hash.
    positions: HashTable<(Id, u64)>,
    /// How many simplifications are under way, one within another.
    pub(super) depth: u32,
    /// Whether some simplification has put a value where there may have been poison.
    pub has_refined: bool,
}

impl<'a> Graph<'a> {
    /// An empty graph.
    pub fn new(tables: &'a SelectionTables<'a>) -> Self {
        let (nodes, links, bytes, masks, positions) = Default::default();
        Self { tables, nodes, links, bytes, masks, positions, depth: 0, has_refined: false }
    }

    /// Removes every node.
    pub fn clear(&mut self) {
        // Clearing takes as long as the table is large, so one large graph must not slow down many small ones.
        if self.positions.capacity() > 1024.max(8 * self.nodes.len()) {
            self.positions = HashTable::new();
        }
        self.nodes.clear();
        self.links.clear();
        self.bytes.clear();
        self.masks.clear();
        self.positions.clear();
        self.has_refined = false;
    }

    /// How many nodes it has.
    pub fn count(&self) -> Id {
        self.nodes.len() as Id
    }

    #[inline]
    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    /// How a node's value comes about.
    #[inline]
    pub fn kind(&self, id: Id) -> Kind {
        self.node(id).kind
    }

    /// A node's type.
    #[inline]
    pub fn ty(&self, id: Id) -> Type {
        self.node(id).ty
    }

    /// A node's operands.
    #[inline]
    pub fn args(&self, id: Id) -> &[Id] {
        self.node(id).args.of(&self.links)
    }

    /// A node's operation, if it is one.
    #[inline]
    pub fn op(&self, id: Id) -> Option<Op> {
        match self.kind(id) {
            Kind::Apply(op, _) => Some(op),
            Kind::Shuffle(_) => Some(Op::Shuffle),
            _ => None,
        }
    }

    /// A node's bytes, if it is a constant.
    #[inline]
    pub fn bytes(&self, id: Id) -> Option<&[u8]> {
        if let Kind::Constant(bytes) = self.kind(id) { Some(bytes.of(&self.bytes)) } else { None }
    }

    /// What every lane of a node holds, if it is such a constant.
    #[inline]
    pub fn splat(&self, id: Id) -> Option<u64> {
        self.node(id).splat
    }

    /// One lane of a constant whose lanes have at most 64 bits.
    #[inline]
    pub fn lane(&self, id: Id, index: u32) -> Option<u64> {
        match *self.node(id) {
            Node { splat: None, kind: Kind::Constant(_), .. } => self.own_lane(id, index),
            Node { splat, .. } => splat,
        }
    }

    #[inline(never)]
    fn own_lane(&self, id: Id, index: u32) -> Option<u64> {
        let width = self.ty(id).element_bits();
        Some(read_bits(self.bytes(id).filter(|_| width <= 64)?, index * width, width))
    }

    /// A node's mask, if it is a shuffle.
    #[inline]
    pub fn mask(&self, id: Id) -> Option<&[Option<u32>]> {
        if let Kind::Shuffle(mask) = self.kind(id) { Some(mask.of(&self.masks)) } else { None }
    }

    /// The [`head`]s of a node's operands.
    #[inline]
    pub(in crate::select) fn below(&self, id: Id) -> u64 {
        self.node(id).below
    }

    /// A value from outside.
    pub fn input(&mut self, ty: Type) -> Id {
        self.push(Kind::Input, ty, &[])
    }

    /// A value from outside whose every lane is a truth, extended by `extension`.
    pub(in crate::select) fn truth(&mut self, ty: Type, extension: Op) -> Id {
        let id = self.input(ty);
        self.nodes[id as usize].known = Known::NOTHING.extended(extension, 1, ty.element_bits());
        id
    }

    /// The constant with these bytes, of which there are just enough. Any bits past its width are zero.
    pub fn constant(&mut self, ty: Type, bytes: &[u8]) -> Id {
        let hash = FxBuildHasher.hash_one((ty, bytes));
        self.find(hash, |id| self.ty(id) == ty && self.bytes(id) == Some(bytes)).unwrap_or_else(|| {
            let run = Run(self.bytes.len() as u32, bytes.len() as u32);
            self.bytes.extend_from_slice(bytes);
            let id = self.push(Kind::Constant(run), ty, &[]);
            let splat = splat_of(bytes, ty);
            let lanes = (0..if splat.is_some() { 1 } else { ty.lanes() }).filter_map(|lane| self.lane(id, lane));
            let known = Known::of_lanes(ty.element_bits(), lanes);
            let node = &mut self.nodes[id as usize];
            (node.splat, node.known, node.head) = (splat, known, head_of_constant(splat, ty));
            self.keep(hash, id)
        })
    }

    /// A number in every lane, sign-extended or cut to the lane's width.
    pub fn number(&mut self, ty: Type, number: i64) -> Id {
        self.repeated(ty, &i128::from(number).to_le_bytes(), if number < 0 { 0xff } else { 0 })
    }

    /// The bytes of `lane` in every lane. A lane that is wider goes on with `fill`.
    pub(in crate::select) fn repeated(&mut self, ty: Type, lane: &[u8], fill: u8) -> Id {
        let (width, length) = (ty.element_bits(), ty.bits() as usize / 8);
        if let (8 | 16 | 32 | 64, ..=64, Some(&low)) = (width, length, lane.first_chunk()) {
            let word = (u64::from_le_bytes(low) & lane_mask(width)) * (u64::MAX / lane_mask(width));
            return self.constant(ty, &[word.to_le_bytes(); 8].as_flattened()[..length]);
        }
        let mut lane = Bytes::from_slice(lane);
        lane.resize(width.div_ceil(8) as usize, fill);
        let mut bytes = zeros(ty);
        if width.is_multiple_of(8) {
            bytes.iter_mut().zip(lane.iter().cycle()).for_each(|(byte, &own)| *byte = own);
        } else {
            (0..ty.lanes()).for_each(|index| copy_bits(&mut bytes, index * width, &lane, 0, width));
        }
        self.constant(ty, &bytes)
    }

    /// A constant with a number for each lane, or one for all.
    pub fn numbers(&mut self, ty: Type, numbers: &[i64]) -> Id {
        let (mut bytes, width) = (zeros(ty), ty.element_bits());
        for (index, &number) in (0..ty.lanes()).zip(numbers.iter().cycle()) {
            let mut lane = Bytes::from_slice(&number.to_le_bytes());
            lane.resize(width.div_ceil(8) as usize, if number < 0 { 0xff } else { 0 });
            copy_bits(&mut bytes, index * width, &lane, 0, width);
        }
        self.constant(ty, &bytes)
    }

    /// The node of this kind, which has no bytes and no mask, and whether it is new.
    #[inline]
    pub(in crate::select) fn intern(&mut self, kind: Kind, ty: Type, args: &[Id]) -> (Id, bool) {
        let hash = FxBuildHasher.hash_one((kind, ty, args));
        match self.find(hash, |id| (self.kind(id), self.ty(id), self.args(id)) == (kind, ty, args)) {
            Some(id) => (id, false),
            None => {
                let id = self.push(kind, ty, args);
                (self.keep(hash, id), true)
            }
        }
    }

    /// A shuffle just as it is given.
    pub(super) fn intern_shuffle(&mut self, ty: Type, args: [Id; 2], mask: &[Option<u32>]) -> Id {
        let hash = FxBuildHasher.hash_one((args, mask));
        self.find(hash, |id| self.args(id) == args && self.mask(id) == Some(mask)).unwrap_or_else(|| {
            let run = Run(self.masks.len() as u32, mask.len() as u32);
            self.masks.extend_from_slice(mask);
            let id = self.push(Kind::Shuffle(run), ty, &args);
            self.keep(hash, id)
        })
    }

    #[inline]
    fn find(&self, hash: u64, is_it: impl Fn(Id) -> bool) -> Option<Id> {
        self.positions.find(hash, |&(id, own)| own == hash && is_it(id)).map(|&(id, _)| id)
    }

    #[inline]
    fn keep(&mut self, hash: u64, id: Id) -> Id {
        self.positions.insert_unique(hash, (id, hash), |&(_, hash)| hash);
        id
    }

    #[inline]
    fn push(&mut self, kind: Kind, ty: Type, args: &[Id]) -> Id {
        let operand = |position: usize| {
            let node = self.node(args[position]);
            (node.known, node.ty.element_bits(), node.splat)
        };
        let (head, known) = match kind {
            Kind::Constant(_) => (head::CONSTANT, Known::NOTHING),
            Kind::Apply(op, _) => (head::of(op), Known::of_operation(op, ty, args.len(), operand)),
            Kind::Shuffle(_) => (head::of(Op::Shuffle), Known::of_operation(Op::Shuffle, ty, 2, operand)),
            Kind::Load(_) => (head::LOAD, Known::NOTHING),
            Kind::Input | Kind::Store(_) => (0, Known::NOTHING),
        };
        let (id, links) = (self.count(), Run(self.links.len() as u32, args.len() as u32));
        let (below, stage, is_defined) = (self.heads(args), Stage::Given, self.gives_no_poison(kind, args));
        args.iter().for_each(|&arg| self.links.push(arg));
        self.nodes.push(Node {
            kind,
            ty,
            args: links,
            known,
            splat: None,
            head,
            below,
            replacement: id,
            stage,
            is_defined,
            keeps_only_total: false,
        });
        id
    }

    #[inline]
    fn gives_no_poison(&self, kind: Kind, args: &[Id]) -> bool {
        let passes_on = match kind {
            Kind::Input | Kind::Constant(_) | Kind::Load(_) | Kind::Apply(Op::Freeze, _) => return true,
            Kind::Apply(Op::Shl | Op::LShr | Op::AShr, _) => {
                self.splat(args[1]).is_some_and(|count| count < self.ty(args[1]).element_bits().into())
            }
            Kind::Apply(Op::SExt | Op::ZExt | Op::Trunc | Op::Bitcast | Op::Select | Op::AndNot, _) => true,
            Kind::Apply(op, _) => op.integer().is_some() && !op.traps(),
            Kind::Shuffle(_) | Kind::Store(_) => false,
        };
        passes_on && args.iter().all(|&arg| self.node(arg).is_defined)
    }

    /// Puts the nodes from `first` on in a stage.
    pub(super) fn mark(&mut self, first: Id, stage: Stage) {
        self.nodes[first as usize..].iter_mut().for_each(|node| node.stage = stage);
    }

    /// A value in a form that no simplification looks into.
    pub(super) fn opaque(&mut self, id: Id) -> Id {
        self.intern(Kind::Apply(Op::Freeze, Assumptions::NONE), self.ty(id), &[id]).0
    }

    /// Some vector whose lanes have the same total as those of a sum. Nothing looks into it, and it equals no other.
    pub(in crate::select) fn with_same_total(&mut self, sum: Id) -> Id {
        if self.op(sum) != Some(Op::Add) || !self.ty(sum).is_vector() {
            return sum;
        }
        let id = self.push(Kind::Apply(Op::Freeze, Assumptions::NONE), self.ty(sum), &[sum]);
        let node = &mut self.nodes[id as usize];
        (node.known, node.keeps_only_total) = (Known::NOTHING, true);
        id
    }

    #[inline]
    fn heads(&self, args: &[Id]) -> u64 {
        // No pattern has more operands, and looking for repeats among many would take long.
        if args.len() > MAX_SOURCE_ARGS {
            return 0;
        }
        let mut heads = 0;
        for (position, &arg) in args.iter().enumerate() {
            let node = self.node(arg);
            heads |= node.head | head::one_further(node.below);
            let is_constant = node.head & head::CONSTANT != 0;
            if node.head & (head::ZERO | head::MINUS_ONE) != 0 || !is_constant && node.known.zeros != 0 {
                heads |= head::KNOWN_ZEROS;
            }
            if (0..position).any(|earlier| args[earlier] == arg) {
                heads |= head::REPEATED;
            }
            if node.args.of(&self.links).iter().take(MAX_SOURCE_ARGS).any(|inner| args.iter().any(|arg| arg == inner)) {
                heads |= head::REPEATED_BELOW;
            }
        }
        heads
    }
}

fn head_of_constant(splat: Option<u64>, ty: Type) -> u64 {
    let bit = |number: u64, head: u64| if splat == Some(number) { head } else { 0 };
    head::CONSTANT | bit(0, head::ZERO) | bit(1, head::ONE) | bit(lane_mask(ty.element_bits()), head::MINUS_ONE)
}

/// Room for a constant of this type.
pub(super) fn zeros(ty: Type) -> Bytes {
    smallvec![0; ty.bits().div_ceil(8) as usize]
}
