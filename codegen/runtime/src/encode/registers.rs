//! Questions about registers whose answers do not depend on features.

use super::tables::{EncodingTables, RegisterRow, ViewEntry, ViewId};
use crate::{ClassId, RegId};

impl<'a> EncodingTables<'a> {
    #[inline]
    pub fn register(&self, id: RegId) -> &'a RegisterRow<'a> {
        &self.registers[usize::from(id.0)]
    }

    /// The register with this name or alias, which may have its bank's prefix.
    pub fn register_named(&self, name: &str) -> Option<RegId> {
        let has_name = |row: &RegisterRow<'_>| {
            // Comparing with an empty string reads at a dangling address, which is very slow on some CPUs.
            let name = if row.prefix.is_empty() { name } else { name.strip_prefix(row.prefix).unwrap_or(name) };
            row.name == name || row.aliases.contains(&name)
        };
        self.registers.iter().position(has_name).map(|position| RegId(position as u16))
    }

    pub fn members(&self, class: ClassId) -> &'a [RegId] {
        self.classes.get(usize::from(class.0)).map_or(&[], |members| members.of(self.lists))
    }

    pub fn parts(&self, id: RegId) -> &'a [RegId] {
        self.register(id).parts.of(self.lists)
    }

    pub fn containers(&self, id: RegId) -> &'a [RegId] {
        self.register(id).containers.of(self.lists)
    }

    /// Whether writing one register can change the other.
    pub fn overlap(&self, a: RegId, b: RegId) -> bool {
        a == b || self.containers(a).contains(&b) || self.parts(a).iter().any(|&part| self.overlap(part, b))
    }

    #[inline(always)]
    pub(super) fn entry(&self, view: ViewId, id: RegId) -> &'a ViewEntry {
        &self.views[view.0 as usize + usize::from(id.0)]
    }

    /// The register that a view writes in place of this one.
    pub fn viewed(&self, view: ViewId, id: RegId) -> Option<RegId> {
        let input = Some(self.entry(view, id).input).filter(|&input| input != ViewEntry::NO_INPUT)?;
        let mut all = (0..self.registers.len() as u16).map(RegId);
        let overlaps_given = |other: RegId| self.containers(id).iter().chain([&id]).any(|&it| self.overlap(it, other));
        all.find(|&other| self.register(other).input == input && overlaps_given(other))
    }
}
