//! Circuits of and, xor and multiplexer gates, in which equal gates are one.

use std::cmp::Reverse;
use std::ops::Not;

use rustc_hash::FxHashMap;

/// The output of a gate, or its complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Wire(u32);

impl Wire {
    pub(super) const FALSE: Self = Self(0);
    pub(super) const TRUE: Self = Self(1);

    pub(super) fn new(gate: usize) -> Self {
        Self(gate as u32 * 2)
    }

    pub(super) fn gate(self) -> usize {
        self.0 as usize / 2
    }

    pub(super) fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn invert_if(self, invert: bool) -> Self {
        Self(self.0 ^ u32::from(invert))
    }

    pub(super) fn plain(self) -> Self {
        Self(self.0 & !1)
    }

    pub(super) fn constant(self) -> Option<bool> {
        (self.gate() == 0).then_some(self.is_inverted())
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.invert_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    /// Gate 0 is the constant false, and is written as an input too.
    Input,
    And(Wire, Wire),
    Xor(Wire, Wire),
    /// The second where the first is set, else the third.
    Mux(Wire, Wire, Wire),
}

impl Gate {
    fn map(self, mut f: impl FnMut(Wire) -> Wire) -> Self {
        match self {
            Self::Input => self,
            Self::And(a, b) => Self::And(f(a), f(b)),
            Self::Xor(a, b) => Self::Xor(f(a), f(b)),
            Self::Mux(a, b, c) => Self::Mux(f(a), f(b), f(c)),
        }
    }
}

pub(super) struct Circuit {
    gates: Vec<Gate>,
    known: FxHashMap<Gate, Wire>,
    /// The weight of each input's bit within its word.
    significance: FxHashMap<Wire, u32>,
    /// The bits of each shift count and lane index.
    pub(super) selectors: Vec<Wire>,
}

/// The part of a circuit that one wire depends on.
pub(super) struct Cone {
    /// The constant, then the inputs, then the other gates.
    pub(super) gates: Vec<Gate>,
    pub(super) output: Wire,
    /// The wire of each input in the whole circuit. Those that steer come first, then the bits of all words
    /// interleaved from the top: an order in which sums and comparisons have small decision diagrams.
    pub(super) inputs: Vec<Wire>,
}

/// A selector that depends on more inputs than this is data like any other.
const MOST_STEERING_INPUTS: usize = 20;

impl Circuit {
    pub(super) fn new() -> Self {
        Self {
            gates: vec![Gate::Input],
            known: FxHashMap::default(),
            significance: FxHashMap::default(),
            selectors: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.gates.len()
    }

    pub(super) fn inputs(&mut self, width: u32) -> Vec<Wire> {
        let input = |bit| {
            self.gates.push(Gate::Input);
            let wire = Wire::new(self.gates.len() - 1);
            self.significance.insert(wire, if width <= 4 { u32::MAX } else { bit });
            wire
        };
        (0..width).map(input).collect()
    }

    fn gate(&mut self, gate: Gate) -> Wire {
        *self.known.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            Wire::new(self.gates.len() - 1)
        })
    }

    pub(super) fn and(&mut self, a: Wire, b: Wire) -> Wire {
        match (a.min(b), a.max(b)) {
            (a, b) if a == Wire::FALSE || a == !b => Wire::FALSE,
            (a, b) if a == Wire::TRUE || a == b => b,
            (a, b) => self.gate(Gate::And(a, b)),
        }
    }

    pub(super) fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    pub(super) fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        let plain = match (a.min(b).plain(), a.max(b).plain()) {
            (a, b) if a == b => Wire::FALSE,
            (Wire::FALSE, b) => b,
            (a, b) => self.gate(Gate::Xor(a, b)),
        };
        plain.invert_if(a.is_inverted() != b.is_inverted())
    }

    pub(super) fn mux(&mut self, select: Wire, a: Wire, b: Wire) -> Wire {
        match () {
            () if select.is_inverted() => self.mux(!select, b, a),
            () if select == Wire::FALSE || a == b => b,
            () if a == !b => self.xor(select, b),
            () if a == Wire::TRUE || a == select => self.or(select, b),
            () if a == Wire::FALSE || a == !select => self.and(!select, b),
            () if b == Wire::TRUE || b == !select => self.or(!select, a),
            () if b == Wire::FALSE || b == select => self.and(select, a),
            () => self.gate(Gate::Mux(select, a.plain(), b.invert_if(a.is_inverted()))).invert_if(a.is_inverted()),
        }
    }

    /// Marks the gates that these wires depend on.
    fn support(&self, wires: &[Wire]) -> Vec<bool> {
        let mut used = vec![false; self.gates.len()];
        wires.iter().for_each(|wire| used[wire.gate()] = true);
        for (index, gate) in self.gates.iter().enumerate().rev() {
            if used[index] {
                gate.map(|wire| {
                    used[wire.gate()] = true;
                    wire
                });
            }
        }
        used
    }

    pub(super) fn cone(&self, output: Wire) -> Cone {
        let used = self.support(&[output]);
        let selectors: Vec<_> = self.selectors.iter().copied().filter(|wire| used[wire.gate()]).collect();
        let steers = self.support(&selectors);
        let (mut inputs, others): (Vec<_>, Vec<_>) = (1..self.gates.len())
            .filter(|&gate| used[gate])
            .map(Wire::new)
            .partition(|wire| self.gates[wire.gate()] == Gate::Input);
        let few_steer = inputs.iter().filter(|input| steers[input.gate()]).count() <= MOST_STEERING_INPUTS;
        inputs.sort_by_key(|input| Reverse((few_steer && steers[input.gate()], self.significance[input])));

        let (mut gates, mut renamed) = (vec![Gate::Input], vec![Wire::FALSE; self.gates.len()]);
        let rename = |renamed: &[Wire], wire: Wire| renamed[wire.gate()].invert_if(wire.is_inverted());
        for wire in inputs.iter().chain(&others) {
            gates.push(self.gates[wire.gate()].map(|input| rename(&renamed, input)));
            renamed[wire.gate()] = Wire::new(gates.len() - 1);
        }
        Cone { gates, output: rename(&renamed, output), inputs }
    }
}
