//! All that evaluation builds, in flat tables that ids point into. Nothing here is global, and nothing recurses on
//! drop.

mod kind;
mod names;
mod print;
mod provenance;
mod shapes;
mod table;
mod types;
mod values;

use rustc_hash::FxHashMap;

pub(crate) use kind::Kind;
pub(crate) use names::{BySym, Names, Sym};
pub(crate) use print::Piece;
pub(crate) use provenance::{Context, Edit, Expansion, History, Provenance, Trail, Written};
pub(crate) use shapes::{Field, Shape, Shapes};
pub(crate) use types::{Ty, Type, Types};
pub(crate) use values::{Node, Val, Values, View, needs};

use crate::diagnostics::Span;

/// What stands before a bundled name that a description has shadowed. No identifier can spell the result.
pub(crate) const HIDDEN_PREFIX: &str = "tdgen.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct DefId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ClassId(pub u32);

/// An interned [`Lineage`]. The default has no parents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LineageId(pub u32);

/// A list of parent classes, in the order written.
pub(crate) struct Lineage {
    pub parents: Vec<ClassId>,
    /// The type of a record with these parents.
    pub ty: Ty,
    /// How many bytes the names of all superclasses take, when each is listed once for every path to it.
    pub weight: u64,
}

pub(crate) struct Class {
    pub name: Sym,
    pub span: Span,
    pub ty: Ty,
    pub shape: Shape,
    pub lineage: LineageId,
    /// All proper superclasses, sorted.
    pub ancestors: Vec<ClassId>,
    pub history: History,
}

pub(crate) struct Def {
    pub name: Sym,
    pub span: Span,
    /// The statement that made it, which for a record of a multiclass is the `defm`.
    pub statement: Span,
    pub anonymous: bool,
    pub ty: Ty,
    pub shape: Shape,
    /// Where its values start in [`Store::field_values`].
    pub start: u32,
    pub lineage: LineageId,
    pub history: History,
    pub trail: Trail,
}

/// A value that a `let` replaced.
#[derive(Clone, Copy)]
pub(crate) struct Overridden {
    pub field: Sym,
    pub span: Span,
    pub value: Val,
    /// Whether it came from the record's class or multiclass. Otherwise it is that of an enclosing `let`.
    pub is_from_within: bool,
}

pub(crate) struct Store {
    pub names: Names,
    pub types: Types,
    pub values: Values,
    pub shapes: Shapes,
    pub provenance: Provenance,
    pub classes: Vec<Class>,
    pub class_by_name: FxHashMap<Sym, ClassId>,
    pub defs: Vec<Def>,
    /// The records that have their names, which leaves out those that failed or are being finished.
    pub defined: Vec<DefId>,
    pub def_by_name: BySym<DefId>,
    pub field_values: Vec<Val>,
    /// Sorted by record.
    pub overridden: Vec<(DefId, Overridden)>,
    /// For each hidden name of a record or variable, the name as it was written.
    pub shadowed: FxHashMap<Sym, Sym>,
    pub lineages: Vec<Lineage>,
    longer_lineages: FxHashMap<(LineageId, ClassId), LineageId>,
    /// The total length of all lists of parents and ancestors.
    pub class_links: usize,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            names: Names::default(),
            types: Types::default(),
            values: Values::default(),
            shapes: Shapes::default(),
            provenance: Provenance::default(),
            classes: Vec::new(),
            class_by_name: FxHashMap::default(),
            defs: Vec::new(),
            defined: Vec::new(),
            def_by_name: BySym::default(),
            field_values: Vec::new(),
            overridden: Vec::new(),
            shadowed: FxHashMap::default(),
            lineages: vec![Lineage { parents: Vec::new(), ty: Ty::RECORD, weight: 0 }],
            longer_lineages: FxHashMap::default(),
            class_links: 0,
        }
    }
}

impl Store {
    #[inline]
    pub(crate) fn class(&self, class: ClassId) -> &Class {
        &self.classes[class.0 as usize]
    }

    #[inline]
    pub(crate) fn def(&self, def: DefId) -> &Def {
        &self.defs[def.0 as usize]
    }

    #[inline]
    pub(crate) fn lineage(&self, lineage: LineageId) -> &Lineage {
        &self.lineages[lineage.0 as usize]
    }

    pub(crate) fn class_name(&self, class: ClassId) -> &str {
        self.names.text(self.class(class).name)
    }

    pub(crate) fn def_name(&self, def: DefId) -> &str {
        self.names.text(self.def(def).name)
    }

    /// The name that its `def` gave it, whether or not that is shadowed.
    pub(crate) fn written_name(&self, def: DefId) -> Sym {
        let name = self.def(def).name;
        self.shadowed.get(&name).copied().unwrap_or(name)
    }

    /// A hidden name also finds what nothing has shadowed.
    pub(crate) fn find_class(&self, name: &str) -> Option<ClassId> {
        let find = |name| self.class_by_name.get(&self.names.find(name)?).copied();
        find(name).or_else(|| find(name.strip_prefix(HIDDEN_PREFIX)?))
    }

    pub(crate) fn def_ids(&self) -> impl ExactSizeIterator<Item = DefId> + DoubleEndedIterator + Clone {
        self.defined.iter().copied()
    }

    pub(crate) fn fields(&self, def: DefId) -> impl ExactSizeIterator<Item = (Field, Val)> {
        let def = self.def(def);
        self.shapes.fields(def.shape).iter().copied().zip(self.field_values[def.start as usize..].iter().copied())
    }

    #[inline]
    pub(crate) fn field_value(&self, def: DefId, name: Sym) -> Option<Val> {
        let def = self.def(def);
        Some(self.field_values[def.start as usize + self.shapes.position(def.shape, name)?])
    }

    /// Whether `class` is `ancestor` or derives from it. A class that was declared ahead may have gained parents since
    /// its heirs were defined, so this follows the parents themselves.
    pub(crate) fn derives_from(&self, class: ClassId, ancestor: ClassId) -> bool {
        let (mut pending, mut seen) = (vec![class], rustc_hash::FxHashSet::default());
        let was_declared_ahead = (ancestor.0 as usize) < self.classes.len() - 1;
        while let Some(class) = pending.pop() {
            if class == ancestor {
                return true;
            }
            if was_declared_ahead && seen.insert(class) {
                pending.extend(&self.lineage(self.class(class).lineage).parents);
            }
        }
        false
    }

    /// Notes that `heir` derives from `parent`, and says how many ancestors it now has.
    pub(crate) fn add_ancestors(&mut self, heir: ClassId, parent: ClassId) -> usize {
        let mut ancestors = [&self.class(heir).ancestors[..], &self.class(parent).ancestors, &[parent]].concat();
        ancestors.sort();
        ancestors.dedup();
        self.class_links += ancestors.len() - self.class(heir).ancestors.len();
        self.classes[heir.0 as usize].ancestors = ancestors;
        self.class(heir).ancestors.len()
    }

    /// `lineage` and one more parent.
    pub(crate) fn with_parent(&mut self, lineage: LineageId, class: ClassId) -> LineageId {
        if let Some(&known) = self.longer_lineages.get(&(lineage, class)) {
            return known;
        }
        let inherited = self.lineage(self.class(class).lineage).weight;
        let weight = self.lineage(lineage).weight.saturating_add(inherited);
        let weight = weight.saturating_add(self.class_name(class).len() as u64 + 3);
        let parents = [&self.lineage(lineage).parents[..], &[class]].concat();
        self.class_links += 3 * parents.len();
        let ty = self.record_type(parents.clone());
        let longer = LineageId(self.lineages.len() as u32);
        self.lineages.push(Lineage { parents, ty, weight });
        self.longer_lineages.insert((lineage, class), longer);
        longer
    }

    /// Every superclass after its own, once for each path to it, which is how LLVM lists them.
    pub(crate) fn superclasses(&self, lineage: LineageId) -> impl Iterator<Item = ClassId> + use<> {
        let (mut pending, mut reversed) = (self.lineage(lineage).parents.clone(), Vec::new());
        while let Some(class) = pending.pop() {
            reversed.push(class);
            pending.extend(&self.lineage(self.class(class).lineage).parents);
        }
        reversed.into_iter().rev()
    }

    /// About how much memory the tables take.
    pub(crate) fn bytes(&self) -> usize {
        self.names.bytes()
            + self.types.bytes()
            + self.values.bytes()
            + self.shapes.bytes()
            + self.provenance.bytes()
            + self.def_by_name.bytes()
            + self.class_links * size_of::<ClassId>()
            + size_of_val(self.defs.as_slice())
            + size_of_val(self.field_values.as_slice())
            + size_of_val(self.overridden.as_slice())
    }
}
