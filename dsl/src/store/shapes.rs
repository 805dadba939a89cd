//! Field layouts. Records with the same fields share one, so a record itself is only an array of values.

use rustc_hash::FxHashMap;

use super::table::{IdTable, finish, mix};
use super::{Sym, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub name: Sym,
    pub ty: Ty,
    /// Declared with the `field` keyword, which lets its value stay unresolved.
    pub keyword: bool,
}

/// The first `len` fields of a layout. Adding a field mostly lengthens the same layout, and so copies nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    layout: u32,
    len: u32,
}

#[derive(Default)]
struct Layout {
    fields: Vec<Field>,
    index: IdTable,
}

impl Layout {
    fn push(&mut self, field: Field) {
        self.index.insert(hash(field.name), self.fields.len() as u32);
        self.fields.push(field);
    }
}

#[inline(always)]
fn hash(name: Sym) -> u32 {
    finish(mix(0, name.0))
}

pub(crate) struct Shapes {
    layouts: Vec<Layout>,
    /// Where a shape leads with a field other than its layout's next one.
    forks: FxHashMap<(Shape, Field), u32>,
    stored_fields: usize,
}

impl Default for Shapes {
    fn default() -> Self {
        Self { layouts: vec![Layout::default()], forks: FxHashMap::default(), stored_fields: 0 }
    }
}

impl Shapes {
    #[inline]
    pub(crate) fn fields(&self, shape: Shape) -> &[Field] {
        &self.layouts[shape.layout as usize].fields[..shape.len as usize]
    }

    #[inline]
    pub(crate) fn field(&self, shape: Shape, index: usize) -> Field {
        self.layouts[shape.layout as usize].fields[index]
    }

    #[inline]
    pub(crate) fn position(&self, shape: Shape, name: Sym) -> Option<usize> {
        let layout = &self.layouts[shape.layout as usize];
        let index = layout.index.find(hash(name), |index| layout.fields[index as usize].name.0 == name.0)?;
        if index < shape.len { Some(index as usize) } else { None }
    }

    /// `shape` and one more field, whose name it does not have yet.
    pub(crate) fn extend(&mut self, shape: Shape, field: Field) -> Shape {
        let own = &mut self.layouts[shape.layout as usize];
        let layout = match own.fields.get(shape.len as usize) {
            Some(next) if *next == field => shape.layout,
            Some(_) => self.fork(shape, field),
            None => {
                own.push(field);
                self.stored_fields += 1;
                shape.layout
            }
        };
        Shape { layout, len: shape.len + 1 }
    }

    fn fork(&mut self, shape: Shape, field: Field) -> u32 {
        if let Some(&known) = self.forks.get(&(shape, field)) {
            return known;
        }
        let mut layout = Layout::default();
        self.fields(shape).iter().chain([&field]).for_each(|&field| layout.push(field));
        self.stored_fields += layout.fields.len();
        let id = self.layouts.len() as u32;
        self.layouts.push(layout);
        self.forks.insert((shape, field), id);
        id
    }

    pub(crate) fn bytes(&self) -> usize {
        self.stored_fields * 40 + self.layouts.len() * 200
    }
}
