//! What a triple decides beside features.

use super::tables::{AbiTables, PlatformCall, PlatformRow};
use crate::features::TripleRow;

/// A target's conventions, and the platform that one subtarget is for.
#[derive(Clone, Copy, Debug)]
pub struct Linkage<'a> {
    pub(super) tables: &'a AbiTables<'a>,
    pub(super) platform: Option<&'a PlatformRow<'a>>,
    /// Whether lane 0 is the highest of a vector. It is never so without a triple.
    pub is_big_endian: bool,
}

impl<'a> Linkage<'a> {
    /// No convention and no platform, which is all that a search needs.
    pub const NONE: Self = Self::new(&AbiTables { conventions: &[], platforms: &[] }, None);

    /// The linkage under a triple, or under none.
    pub const fn new(tables: &'a AbiTables<'a>, triple: Option<&TripleRow<'_>>) -> Self {
        match triple {
            None => Self { tables, platform: None, is_big_endian: false },
            Some(&TripleRow { platform, is_big_endian, .. }) => {
                Self { tables, platform: Some(&tables.platforms[platform as usize]), is_big_endian }
            }
        }
    }

    /// What the platform has in place of the library call at this position.
    pub fn call(&self, position: u16) -> Option<&'a PlatformCall<'a>> {
        let calls = self.platform?.calls;
        calls.binary_search_by_key(&position, |call| call.position).ok().map(|found| &calls[found])
    }
}
