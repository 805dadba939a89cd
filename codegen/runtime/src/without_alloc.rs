//! Without an allocator nothing is lowered. These take the place of what generated code would keep for lowering.
#![allow(missing_docs)]

use core::marker::PhantomData;

#[derive(Clone, Default)]
pub struct ProgramCache;

pub struct ProgramTable<'a>(PhantomData<&'a [u8]>);

impl<'a> ProgramTable<'a> {
    pub const fn new(_: &'a [u8]) -> Self {
        Self(PhantomData)
    }
}
