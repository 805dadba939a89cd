//! Random descriptions, and the rules for resolving written as plainly as the manual states them.

use std::collections::BTreeSet;

use fastrand::Rng;
use tdgen_runtime::Policy;

pub(crate) type Set = BTreeSet<usize>;
/// A feature, and whether to turn it on.
pub(crate) type Flag = (usize, bool);

pub(crate) struct Naive {
    /// In byte order, so that a position is also the resolver's bit.
    pub(crate) names: Vec<String>,
    pub(crate) implies: Vec<Vec<usize>>,
    /// The features and tuning of `cpu0`, `cpu1` and so on.
    pub(crate) cpus: Vec<[Vec<usize>; 2]>,
    pub(crate) text: String,
}

impl Naive {
    pub(crate) fn random(rng: &mut Rng, count: usize) -> Self {
        // Lengths on both sides of the resolver's window, with long common prefixes.
        let mut names: Vec<_> = (0..count).map(|index| format!("{}{index}", "x".repeat(rng.usize(..40)))).collect();
        names.sort();
        let mut order: Vec<_> = (0..count).collect();
        rng.shuffle(&mut order);

        let mut pick = |among: &[usize], most: usize| {
            let count = rng.usize(..=most);
            rng.choose_multiple(among.iter().copied(), count)
        };
        let list = |bits: &[usize]| bits.iter().map(|bit| format!("F{bit}")).collect::<Vec<_>>().join(", ");
        let (mut implies, mut text) = (vec![Vec::new(); count], String::new());
        for (rank, &bit) in order.iter().enumerate() {
            implies[bit] = pick(&order[..rank], 3);
            text += &format!("def F{bit} : Feature<\"{}\", \"\", [{}]>;\n", names[bit], list(&implies[bit]));
        }
        let cpus: Vec<_> = (0..4).map(|_| [pick(&order, 4), pick(&order, 2)]).collect();
        for (index, [features, tuning]) in cpus.iter().enumerate() {
            text += &format!("def : Cpu<\"cpu{index}\", [{}], [{}]>;\n", list(features), list(tuning));
        }
        Self { names, implies, cpus, text }
    }

    pub(crate) fn enable(&self, set: &mut Set, feature: usize) {
        if set.insert(feature) {
            self.implies[feature].iter().for_each(|&implied| self.enable(set, implied));
        }
    }

    fn disable(&self, set: &mut Set, feature: usize) {
        if set.remove(&feature) {
            let impliers = (0..self.names.len()).filter(|&other| self.implies[other].contains(&feature));
            impliers.for_each(|other| self.disable(set, other));
        }
    }

    /// `None` for a clash.
    pub(crate) fn resolve(&self, cpu: usize, tune_cpu: usize, flags: &[Flag], policy: Policy) -> Option<Set> {
        let mut set = Set::new();
        self.cpus[cpu][0].iter().chain(&self.cpus[tune_cpu][1]).for_each(|&feature| self.enable(&mut set, feature));
        for (index, &(feature, enable)) in flags.iter().enumerate() {
            if policy == Policy::LastWins && flags[index + 1..].contains(&(feature, true)) {
                continue;
            }
            if enable { self.enable(&mut set, feature) } else { self.disable(&mut set, feature) }
        }
        let all_hold = flags.iter().all(|(feature, enable)| set.contains(feature) == *enable);
        (all_hold || policy != Policy::Strict).then_some(set)
    }

    /// The flags as a string, now and then with the blanks, capitals and bare names that people type.
    pub(crate) fn spell(&self, flags: &[Flag], rng: &mut Rng) -> String {
        let entries = flags.iter().map(|&(feature, enable)| {
            let (sign, name) = (if enable { "+" } else { "-" }, &self.names[feature]);
            match rng.u8(..16) {
                0 => format!(" {sign}{name}\t"),
                1 => format!("{sign}{}", name.to_uppercase()),
                2 => format!(",{sign}{name}, "),
                3 if enable => name.clone(),
                _ => format!("{sign}{name}"),
            }
        });
        entries.collect::<Vec<_>>().join(",")
    }
}
