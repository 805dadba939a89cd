//! The tables that the resolver runs on.

use bumpalo::Bump;
use tdgen_runtime::features::FeatureTables;

use super::Features;
use super::perfect_hash::name_table;

impl Features {
    /// The resolver's tables.
    pub fn tables<'a>(&'a self, arena: &'a Bump) -> FeatureTables<'a> {
        let feature_names: Vec<_> = self.features.iter().map(|feature| feature.name.as_str()).collect();
        let (mut feature_rows, mut implies, mut implies_starts) = (Vec::new(), Vec::new(), vec![0]);
        for feature in &self.features {
            push_row(&mut feature_rows, &feature.implied);
            push_row(&mut feature_rows, &feature.impliers);
            implies.extend_from_slice(&feature.implies);
            implies_starts.push(implies.len() as u32);
        }

        let (mut cpu_names, mut cpu_rows) = (Vec::new(), Vec::new());
        for (name, cpu) in self.cpu_names() {
            cpu_names.push(name);
            push_row(&mut cpu_rows, &self.closure(&self.cpus[cpu].features));
            push_row(&mut cpu_rows, &self.closure(&self.cpus[cpu].tuning));
        }

        let constraints = self.constraints.iter().map(|it| (it.holds.table(arena), it.reason.as_str()));
        FeatureTables {
            target: &self.target,
            words: self.words(),
            features: name_table(&feature_names, arena),
            feature_rows: arena.alloc_slice_copy(&feature_rows),
            implies: arena.alloc_slice_copy(&implies),
            implies_starts: arena.alloc_slice_copy(&implies_starts),
            cpus: name_table(&cpu_names, arena),
            cpu_rows: arena.alloc_slice_copy(&cpu_rows),
            constraints: arena.alloc_slice_fill_iter(constraints),
            other_names: arena.alloc_slice_fill_iter(self.other_names.iter().map(|(name, bit)| (name.as_str(), *bit))),
            triples: arena.alloc_slice_fill_iter(self.triples.iter().map(|triple| triple.row(arena))),
            marches: self.marches.tables(arena),
        }
    }
}

fn push_row(rows: &mut Vec<u8>, set: &[u64]) {
    for word in set {
        rows.extend_from_slice(&word.to_le_bytes());
    }
}
