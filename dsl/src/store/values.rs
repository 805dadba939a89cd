//! Values: 32-bit handles, of which equal ones are equal values.
//!
//! Small values live in the handle. Others are hash-consed nodes, and the handle tells whether the node is concrete,
//! so a pass over a record's fields skips nearly all of them without touching memory.

use super::table::{IdTable, finish, mix};
use super::{DefId, Kind, Store, Sym, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Val(u32);

const TAG_BITS: u32 = 3;
const TAG: u32 = (1 << TAG_BITS) - 1;
const CONCRETE_NODE: u32 = 0;
const OPEN_NODE: u32 = 1;
const SMALL_INT: u32 = 2;
const DEF: u32 = 3;
const STRING: u32 = 4;
const CODE: u32 = 5;
const CONSTANT: u32 = 6;

/// A [`Val`], unpacked.
#[derive(Clone, Copy)]
pub(crate) enum View {
    Unset,
    Bit(bool),
    Int(i64),
    Text(Sym),
    Def(DefId),
    Node(Kind),
}

impl Val {
    pub(crate) const UNSET: Self = Self::pack(CONSTANT, 0);
    pub(crate) const FALSE: Self = Self::pack(CONSTANT, 1);
    pub(crate) const TRUE: Self = Self::pack(CONSTANT, 2);

    #[inline(always)]
    const fn pack(tag: u32, payload: u32) -> Self {
        Self(payload << TAG_BITS | tag)
    }

    /// The number inside the handle. It reads back what [`Val::index`] stored.
    #[inline(always)]
    pub(crate) const fn payload(self) -> usize {
        (self.0 >> TAG_BITS) as usize
    }

    #[inline(always)]
    pub(crate) const fn bit(set: bool) -> Self {
        if set { Self::TRUE } else { Self::FALSE }
    }

    /// An integer that the limits keep small, such as a position or an id.
    #[inline(always)]
    pub(crate) const fn index(index: usize) -> Self {
        Self::pack(SMALL_INT, index as u32)
    }

    #[inline(always)]
    pub(crate) const fn string(text: Sym) -> Self {
        Self::pack(STRING, text.0)
    }

    /// A string, or with `code` one that prints as `[{...}]`.
    #[inline(always)]
    pub(crate) const fn text(text: Sym, code: bool) -> Self {
        Self::pack(if code { CODE } else { STRING }, text.0)
    }

    #[inline(always)]
    pub(crate) const fn def(def: DefId) -> Self {
        Self::pack(DEF, def.0)
    }

    /// Whether this still holds a variable or an operator.
    #[inline(always)]
    pub(crate) const fn is_open(self) -> bool {
        self.0 & TAG == OPEN_NODE
    }

    #[inline(always)]
    pub(crate) const fn is_node(self) -> bool {
        self.0 & TAG <= OPEN_NODE
    }

    #[inline(always)]
    pub(crate) const fn is_code(self) -> bool {
        self.0 & TAG == CODE
    }

    #[inline(always)]
    pub(crate) const fn as_text(self) -> Option<Sym> {
        if self.0 & TAG & !1 == STRING { Some(self.sym()) } else { None }
    }

    /// The name in an operand that is known to be one.
    #[inline(always)]
    pub(crate) const fn sym(self) -> Sym {
        Sym(self.0 >> TAG_BITS)
    }

    #[inline(always)]
    pub(crate) const fn as_def(self) -> Option<DefId> {
        if self.0 & TAG == DEF { Some(DefId(self.0 >> TAG_BITS)) } else { None }
    }
}

/// What an open value waits for, as a set of bits. A pass skips a value that waits for nothing it can give.
pub(crate) mod needs {
    /// Set on every operator. No pass offers it: it only keeps the value open.
    pub(crate) const OPERATOR: u32 = 1;
    /// Every pass should try again.
    pub(crate) const RETRY: u32 = 1 << 1;
    /// Only the last pass over a record can decide, as with a `!cast` to a record that does not exist yet.
    pub(crate) const LAST_PASS: u32 = 1 << 2;
    pub(crate) const FIELD: u32 = 1 << 3;
    pub(crate) const ARGUMENTS: u32 = 0xfff0;
    pub(crate) const LOCALS: u32 = 0xffff_0000;

    /// The bit for the template arguments of the `n`th class or multiclass. Sharing one costs time only.
    pub(crate) const fn argument(n: usize, of_multiclass: bool) -> u32 {
        if of_multiclass { 1 << (8 + n % 8) } else { 1 << (4 + n % 4) }
    }

    /// The bit for the `n`th name used by a loop or a bang operator.
    pub(crate) const fn local(n: usize) -> u32 {
        1 << (16 + n % 16)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub kind: Kind,
    pub depth: u16,
    pub ty: Ty,
    pub start: u32,
    pub len: u32,
    pub needs: u32,
    /// About how many bytes the value takes when printed. Sharing can make that far more than it takes in memory.
    pub weight: u32,
    /// The last pass that resolved this node, and what came of it.
    pub memo: (u32, Val),
}

#[derive(Default)]
pub(crate) struct Values {
    pub nodes: Vec<Node>,
    pub operands: Vec<Val>,
    table: IdTable,
}

impl Values {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice()) + size_of_val(self.operands.as_slice()) + self.table.bytes()
    }
}

/// An integer too large for a handle is a node of three pieces this wide.
const PIECE_BITS: u32 = 22;

impl Store {
    /// The node with these parts, and whether it is new. `own_needs` is what it waits for besides its operands' needs.
    #[inline]
    pub(crate) fn intern(&mut self, kind: Kind, ty: Ty, operands: &[Val], own_needs: u32) -> (Val, bool) {
        let mut hash = mix(kind as u64, ty.0);
        for operand in operands {
            hash = mix(hash, operand.0);
        }
        let hash = finish(hash);
        let values = &self.values;
        let known = values.table.find(hash, |handle| {
            let node = &values.nodes[Val(handle).payload()];
            node.kind == kind
                && node.ty == ty
                && node.len as usize == operands.len()
                && values.operands[node.start as usize..].iter().zip(operands).all(|(a, b)| a.0 == b.0)
        });
        match known {
            Some(handle) => (Val(handle), false),
            None => (self.add_node(kind, ty, operands, own_needs, hash), true),
        }
    }

    fn add_node(&mut self, kind: Kind, ty: Ty, operands: &[Val], mut needs: u32, hash: u32) -> Val {
        let (mut depth, mut weight) = (0, 2);
        for &operand in operands {
            weight += self.weight(operand) + 2;
            if operand.is_node() {
                let inner = self.node(operand);
                needs |= inner.needs;
                depth = depth.max(inner.depth);
            }
        }
        let values = &mut self.values;
        let value = Val::pack(if needs == 0 { CONCRETE_NODE } else { OPEN_NODE }, values.nodes.len() as u32);
        values.nodes.push(Node {
            kind,
            depth: depth.saturating_add(1),
            ty,
            start: values.operands.len() as u32,
            len: operands.len() as u32,
            needs,
            weight: weight.min(u32::MAX.into()) as u32,
            memo: (0, Val::UNSET),
        });
        values.operands.extend_from_slice(operands);
        values.table.insert(hash, value.0);
        value
    }

    #[inline]
    pub(crate) fn weight(&self, value: Val) -> u64 {
        match value.0 & TAG {
            CONCRETE_NODE | OPEN_NODE => self.node(value).weight as u64,
            STRING | CODE => self.names.len(value.sym()) as u64,
            DEF => self.names.len(self.defs[value.payload()].name) as u64,
            _ => 2,
        }
    }

    #[inline(always)]
    pub(crate) fn node(&self, value: Val) -> &Node {
        &self.values.nodes[value.payload()]
    }

    #[inline]
    pub(crate) fn operands(&self, value: Val) -> &[Val] {
        let node = self.node(value);
        &self.values.operands[node.start as usize..(node.start + node.len) as usize]
    }

    #[inline(always)]
    pub(crate) fn operand(&self, value: Val, index: usize) -> Val {
        self.values.operands[self.node(value).start as usize + index]
    }

    #[inline(always)]
    pub(crate) fn is(&self, value: Val, kind: Kind) -> bool {
        value.is_node() && self.node(value).kind as u8 == kind as u8
    }

    /// The operands of `value`, if it is a node of this kind.
    #[inline]
    pub(crate) fn parts(&self, value: Val, kind: Kind) -> Option<&[Val]> {
        if self.is(value, kind) { Some(self.operands(value)) } else { None }
    }

    #[inline]
    pub(crate) fn view(&self, value: Val) -> View {
        match value.0 & TAG {
            SMALL_INT => View::Int((value.0 as i32 >> TAG_BITS).into()),
            STRING | CODE => View::Text(value.sym()),
            DEF => View::Def(DefId(value.0 >> TAG_BITS)),
            CONSTANT if value == Val::UNSET => View::Unset,
            CONSTANT => View::Bit(value == Val::TRUE),
            _ => match self.node(value).kind {
                Kind::LargeInt => View::Int(
                    self.operands(value).iter().fold(0, |high, low| high << PIECE_BITS | low.payload() as i64),
                ),
                kind => View::Node(kind),
            },
        }
    }

    #[inline]
    pub(crate) fn int(&mut self, int: i64) -> Val {
        let small = Val::pack(SMALL_INT, int as u32);
        if i64::from(small.0 as i32 >> TAG_BITS) == int {
            return small;
        }
        let pieces = [2, 1, 0].map(|n| Val::index((int as u64 >> (n * PIECE_BITS)) as usize & ((1 << PIECE_BITS) - 1)));
        self.intern(Kind::LargeInt, Ty::INT, &pieces, 0).0
    }

    /// The number that a bit, an integer or concrete bits stand for.
    #[inline]
    pub(crate) fn as_int(&self, value: Val) -> Option<i64> {
        match self.view(value) {
            View::Bit(bit) => Some(bit.into()),
            View::Int(int) => Some(int),
            View::Node(Kind::Bits) if !value.is_open() => {
                self.operands(value).iter().enumerate().try_fold(0, |int, (index, &bit)| match bit {
                    _ if bit == Val::FALSE => Some(int),
                    _ if bit == Val::TRUE => Some(int | 1i64.unbounded_shl(index as u32)),
                    _ => None,
                })
            }
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn type_of(&self, value: Val) -> Ty {
        match value.0 & TAG {
            CONCRETE_NODE | OPEN_NODE => self.node(value).ty,
            SMALL_INT => Ty::INT,
            STRING | CODE => Ty::STRING,
            DEF => self.defs[value.payload()].ty,
            _ if value == Val::UNSET => Ty::UNSET,
            _ => Ty::BIT,
        }
    }
}
