//! Register classes, legal types, preferred actions and calling conventions.

mod read;
mod shape;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_dsl::{Origin, Record};
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::legalize::{self, ClassKind, Declared, Preference, TypeTables};
use tdgen_runtime::{ClassId, ConventionId, Op, Type};

pub use shape::read_type;

/// All that a description says about types.
#[derive(Clone, Debug, Default)]
pub struct Types {
    /// The register classes, which a [`ClassId`] indexes.
    pub classes: Vec<RegisterClass>,
    /// The calling conventions, which a [`ConventionId`] indexes.
    pub conventions: Vec<Convention>,
    /// The distinct conditions of conventions and declarations, which a `guard` indexes.
    pub guards: Vec<ConditionId>,
    /// Legal types, sorted by type and then in order of declaration, as are the next four.
    pub legal: Vec<Declared<ClassId>>,
    /// Preferred actions.
    pub preferences: Vec<Declared<Preference>>,
    /// How comparisons are held.
    pub booleans: Vec<Declared<Op>>,
    /// The types that are passed as another is.
    pub passed_as: Vec<Declared<Type>>,
    /// The most registers of a type that a value takes before it is passed by reference.
    pub most_parts: Vec<Declared<u32>>,
    class_ids: FxHashMap<String, ClassId>,
    convention_ids: FxHashMap<String, ConventionId>,
}

/// A set of interchangeable registers.
#[derive(Clone, Debug)]
pub struct RegisterClass {
    /// The record's name.
    pub name: String,
    /// The width of one register.
    pub bits: u32,
    /// How it holds vectors.
    pub kind: ClassKind,
}

impl RegisterClass {
    /// Whether a type fits. A sliding register is as long as the features say, which `Bits` does not know.
    pub fn has_room_for(&self, ty: Type) -> bool {
        ty.bits() <= self.bits || self.kind == ClassKind::Sliding && ty.is_vector() && !ty.is_scalable()
    }
}

/// A calling convention.
#[derive(Clone, Debug)]
pub struct Convention {
    /// The name by which callers know it.
    pub name: String,
    /// Where it is declared.
    pub origin: Origin,
    /// A position in [`Types::guards`].
    pub guard: u16,
    /// The class in which each named type travels, sorted by type.
    pub rules: Vec<(Type, ClassId)>,
    /// Whether the rules also decide for the registers that any other type legalizes to.
    pub applies_to_parts: bool,
}

impl Types {
    /// The class that a `RegisterClass` record declares.
    ///
    /// # Panics
    /// If the record is no `RegisterClass` of this description.
    pub fn class_of(&self, record: Record<'_>) -> ClassId {
        self.class_ids[record.name()]
    }

    /// The convention that a `CallingConv` record declares.
    ///
    /// # Panics
    /// If the record is no `CallingConv` of this description.
    pub fn convention_of(&self, record: Record<'_>) -> ConventionId {
        self.convention_ids[record.name()]
    }

    /// A class's name and width.
    pub fn class(&self, id: ClassId) -> &RegisterClass {
        &self.classes[usize::from(id.0)]
    }

    /// The class of a type, if it is ever legal and always in that class.
    pub fn own_class(&self, ty: Type) -> Option<ClassId> {
        let from_first = &self.legal[self.legal.partition_point(|legal| legal.ty < ty)..];
        let mut classes = from_first.iter().take_while(|legal| legal.ty == ty).map(|legal| legal.value);
        classes.next().filter(|&first| classes.all(|class| class == first))
    }

    /// The `Legal` entries of which one must hold for an instruction to have a register for this type: those of the type
    /// itself, or of a type whose register it borrows.
    pub fn holders(&self, ty: Type) -> impl Iterator<Item = &Declared<ClassId>> {
        let (own_class, is_ever_legal) = (self.own_class(ty), self.legal.iter().any(|legal| legal.ty == ty));
        self.legal.iter().filter(move |legal| match own_class {
            Some(_) if ty.is_scalable() => legal.ty.is_scalable() && legal.ty.element() == ty.element(),
            Some(class) => legal.value == class && legal.ty.bits() >= ty.bits(),
            None if is_ever_legal => legal.ty == ty,
            None if ty.is_vector() => legal.ty.element() == ty.element() && legal.ty.lanes() > ty.lanes(),
            None => legal.ty.is_int() && !legal.ty.is_vector() && legal.ty.bits() >= ty.bits(),
        })
    }

    /// The `Legal` entries of the types to which the integer lanes of this one can be promoted.
    pub(crate) fn with_wider_lanes(&self, ty: Type) -> impl Iterator<Item = &Declared<ClassId>> {
        let is_wider = move |other: Type| other.is_int() && other.element_bits() > ty.element_bits();
        self.legal
            .iter()
            .filter(move |legal| ty.is_int() && is_wider(legal.ty) && legal.ty == ty.with_element(legal.ty))
    }

    /// The convention that callers know by this name.
    pub fn convention_named(&self, name: &str) -> Option<ConventionId> {
        (0..).zip(&self.conventions).find(|(_, convention)| convention.name == name).map(|(id, _)| ConventionId(id))
    }

    /// The tables that a `Legalizer` runs on.
    pub fn tables<'a>(&'a self, arena: &'a Bump) -> TypeTables<'a> {
        TypeTables {
            guards: &self.guards,
            class_bits: arena.alloc_slice_fill_iter(self.classes.iter().map(|class| class.bits)),
            class_kinds: arena.alloc_slice_fill_iter(self.classes.iter().map(|class| class.kind)),
            legal: &self.legal,
            preferences: &self.preferences,
            booleans: &self.booleans,
            passed_as: &self.passed_as,
            most_parts: &self.most_parts,
            conventions: arena.alloc_slice_fill_iter(self.conventions.iter().map(|convention| legalize::Convention {
                guard: convention.guard,
                rules: &convention.rules,
                applies_to_parts: convention.applies_to_parts,
            })),
        }
    }
}
