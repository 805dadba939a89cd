//! Interned types, and the rules that relate them.

use rustc_hash::FxHashMap;

use super::{ClassId, Store};

/// An interned [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ty(pub u32);

impl Ty {
    pub(crate) const UNSET: Self = Self(0);
    pub(crate) const BIT: Self = Self(1);
    pub(crate) const INT: Self = Self(2);
    pub(crate) const STRING: Self = Self(3);
    pub(crate) const DAG: Self = Self(4);
    /// A record of any class.
    pub(crate) const RECORD: Self = Self(5);
    pub(crate) const INTS: Self = Self(6);
    pub(crate) const STRINGS: Self = Self(7);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// What `?` has in place of a type.
    Unset,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Ty),
    /// A record that derives from all these classes, which are sorted by name.
    Record(Box<[ClassId]>),
}

pub(crate) struct Types {
    all: Vec<Type>,
    ids: FxHashMap<Type, Ty>,
    /// For each type, the list of it, once that was asked for.
    lists: Vec<Option<Ty>>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self { all: Vec::new(), ids: FxHashMap::default(), lists: Vec::new() };
        let simple = [Type::Unset, Type::Bit, Type::Int, Type::String, Type::Dag, Type::Record(Box::default())];
        for builtin in simple.into_iter().chain([Type::List(Ty::INT), Type::List(Ty::STRING)]) {
            types.intern(builtin);
        }
        types
    }
}

impl Types {
    pub(crate) fn intern(&mut self, ty: Type) -> Ty {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.all.push(ty.clone());
            self.lists.push(None);
            Ty(self.all.len() as u32 - 1)
        })
    }

    #[inline]
    pub(crate) fn get(&self, ty: Ty) -> &Type {
        &self.all[ty.0 as usize]
    }

    pub(crate) fn bits(&mut self, width: usize) -> Ty {
        self.intern(Type::Bits(width as u32))
    }

    pub(crate) fn list(&mut self, element: Ty) -> Ty {
        if let Some(list) = self.lists[element.0 as usize] {
            return list;
        }
        let list = self.intern(Type::List(element));
        self.lists[element.0 as usize] = Some(list);
        list
    }

    #[inline]
    pub(crate) fn element(&self, ty: Ty) -> Option<Ty> {
        if let Type::List(element) = self.get(ty) { Some(*element) } else { None }
    }

    #[inline]
    pub(crate) fn width(&self, ty: Ty) -> Option<usize> {
        if let Type::Bits(width) = self.get(ty) { Some(*width as usize) } else { None }
    }

    #[inline]
    pub(crate) fn classes(&self, ty: Ty) -> Option<&[ClassId]> {
        if let Type::Record(classes) = self.get(ty) { Some(classes) } else { None }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.all.len() * 4 * size_of::<Type>()
    }
}

impl Store {
    pub(crate) fn record_type(&mut self, mut classes: Vec<ClassId>) -> Ty {
        classes.sort_by_key(|&class| self.class_name(class));
        self.types.intern(Type::Record(classes.into()))
    }

    /// Whether a record of type `ty` is of `class`.
    #[inline]
    pub(crate) fn is_of_class(&self, ty: Ty, class: ClassId) -> bool {
        let derives = |&own: &ClassId| own == class || self.class(own).ancestors.binary_search(&class).is_ok();
        self.types.classes(ty).is_some_and(|classes| classes.iter().any(derives))
    }

    /// Whether a value of type `from` is one of type `to` as it stands.
    #[inline]
    pub(crate) fn is_a(&self, mut from: Ty, mut to: Ty) -> bool {
        while from != to {
            match (self.types.get(from), self.types.get(to)) {
                (Type::List(a), Type::List(b)) => (from, to) = (*a, *b),
                (Type::Record(_), Type::Record(all)) => return all.iter().all(|&class| self.is_of_class(from, class)),
                _ => return false,
            }
        }
        true
    }

    /// Whether some values of type `from` convert to type `to`.
    pub(crate) fn converts(&self, mut from: Ty, mut to: Ty) -> bool {
        while from != to {
            match (self.types.get(from), self.types.get(to)) {
                (Type::List(a), Type::List(b)) => (from, to) = (*a, *b),
                (Type::Bit, Type::Int | Type::Bits(1))
                | (Type::Bits(1), Type::Bit)
                | (Type::Bits(_), Type::Int)
                | (Type::Int, Type::Bit | Type::Bits(_)) => return true,
                _ => return self.is_a(from, to),
            }
        }
        true
    }

    /// The type that values of both types can take, as the arms of an `!if` must.
    pub(crate) fn common_type(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        if a == b {
            return Some(a);
        }
        if let (Some(classes), Some(_)) = (self.types.classes(a), self.types.classes(b)) {
            let shared = self.shared_classes(classes.to_vec(), b);
            return Some(self.record_type(shared));
        }
        if self.converts(a, b) {
            return Some(b);
        }
        if self.converts(b, a) {
            return Some(a);
        }
        let element = self.common_type(self.types.element(a)?, self.types.element(b)?)?;
        Some(self.types.list(element))
    }

    /// The nearest of `pending` and their ancestors that `other` is of too.
    fn shared_classes(&self, mut pending: Vec<ClassId>, other: Ty) -> Vec<ClassId> {
        let (mut shared, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        while let Some(class) = pending.pop() {
            if !seen.insert(class) {
                continue;
            }
            if self.is_of_class(other, class) {
                shared.push(class);
            } else {
                pending.extend(&self.lineage(self.class(class).lineage).parents);
            }
        }
        shared
    }

    /// The type as an author writes it.
    pub(crate) fn type_name(&self, mut ty: Ty) -> String {
        let mut lists = 0;
        let element = loop {
            match self.types.get(ty) {
                Type::List(element) => (ty, lists) = (*element, lists + 1),
                Type::Unset => break "?".to_owned(),
                Type::Bit => break "bit".to_owned(),
                Type::Int => break "int".to_owned(),
                Type::String => break "string".to_owned(),
                Type::Dag => break "dag".to_owned(),
                Type::Bits(width) => break format!("bits<{width}>"),
                Type::Record(classes) => {
                    let names: Vec<_> = classes.iter().map(|&class| self.class_name(class)).collect();
                    break if let [only] = names[..] { only.to_owned() } else { format!("{{{}}}", names.join(", ")) };
                }
            }
        };
        format!("{}{element}{}", "list<".repeat(lists), ">".repeat(lists))
    }
}
