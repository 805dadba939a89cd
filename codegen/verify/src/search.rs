//! The search for a counterexample on edge values, which every compile runs.

use rustc_hash::FxHashMap;
use tdgen_dsl::Diagnostic;
use tdgen_model::lowering::{Lowerings, Rule};
use tdgen_runtime::Type;

use crate::inputs::edges;
use crate::obligation::{Domain, Failure, Obligation};
use crate::{Counterexample, Inputs, Value};

/// The most combinations of edge values that a round tries, on floats and on integers.
const FLOAT_COMBINATIONS: usize = 7 * 7 * 7;
const INTEGER_COMBINATIONS: usize = 64;
/// The least number of lanes, and of samples, that a round tries in all.
const LANES: usize = 128;
const SAMPLES: usize = 6;
/// A rule that makes long vectors of short ones gets fewer samples, so that no step has many more lanes than this.
const MOST_LANES: usize = 2048;
/// How many batches a searcher keeps.
const MOST_BATCHES: usize = 1024;

/// Tries each of these rules on edge values, and gives an error for each that is wrong.
///
/// It never reports a rule that is right. The same description gives the same errors.
pub(crate) fn search(lowerings: &Lowerings, rules: &[&Rule]) -> Vec<Diagnostic> {
    let mut searcher = Searcher::default();
    let refute = |rule: &&Rule| {
        Obligation::all(lowerings, rule).find_map(|obligation| {
            let failure = searcher.round(&obligation, 0)?;
            Some(Counterexample::new(lowerings, rule, &obligation, &failure).diagnostic())
        })
    };
    rules.iter().filter_map(refute).collect()
}

/// Tries one rule on this many rounds of inputs, of which every compile tries the first.
#[doc(hidden)]
pub fn search_rule(lowerings: &Lowerings, rule: &Rule, rounds: u64) -> Option<Counterexample> {
    Obligation::all(lowerings, rule).find_map(|obligation| {
        let failure = (0..rounds).find_map(|round| Searcher::default().round(&obligation, round))?;
        Some(Counterexample::new(lowerings, rule, &obligation, &failure))
    })
}

/// Values for each operand, with this many samples in each.
struct Batch {
    args: Vec<Value>,
    samples: usize,
}

/// All that a batch depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Request {
    operands: Vec<(Type, Domain)>,
    round: u64,
    most_samples: usize,
}

/// Rules with like operands share their inputs, which cost more to make than most rules do to run.
#[derive(Default)]
pub(crate) struct Searcher {
    batches: FxHashMap<Request, Batch>,
}

impl Searcher {
    /// Round 0 starts with combinations of edge values. All other inputs are seeded by the round.
    pub(crate) fn round(&mut self, obligation: &Obligation, round: u64) -> Option<Failure> {
        let steps = obligation.source.steps.iter().chain(&obligation.target.steps);
        let longest = steps.map(|step| step.ty.lanes() as usize).max().unwrap_or(1);
        let most_operand_lanes = most_lanes(&obligation.operands);
        let most_samples = if longest > 4 * most_operand_lanes { MOST_LANES / longest } else { usize::MAX };
        if self.batches.len() == MOST_BATCHES {
            self.batches.clear();
        }
        let request = Request { operands: obligation.operands.clone(), round, most_samples };
        let batch = self.batches.entry(request).or_insert_with_key(Batch::new);
        let mut choices = Inputs::new(round);
        obligation.test(&batch.args, batch.samples, &mut |_, _| choices.choice())
    }
}

impl Batch {
    fn new(&Request { ref operands, round, most_samples }: &Request) -> Self {
        let (edges, lanes) = (edges_to_combine(operands), most_lanes(operands));
        let combinations = if round == 0 { edges.iter().map(Vec::len).product() } else { 0 };
        let edge_samples = combinations.div_ceil(lanes).min(most_samples / 2);
        let samples = (edge_samples + (LANES / 2).div_ceil(lanes)).max(LANES / lanes).min(most_samples).max(SAMPLES);

        let (mut inputs, mut args, mut period) = (Inputs::new(round), Vec::<Value>::new(), 1);
        for (&(ty, domain), edges) in operands.iter().zip(&edges) {
            let mut value = Value::zeros(ty, samples);
            if let Domain::Any | Domain::Bits = domain {
                let combined = edge_samples * ty.lanes() as usize;
                (0..combined).for_each(|lane| value.set_low(lane, edges[lane / period % edges.len()]));
                fill_freely(&mut value, combined, args.iter().rfind(|earlier| earlier.ty == ty), &mut inputs);
                period *= edges.len();
                if domain == Domain::Bits {
                    value = value.frozen();
                }
            } else if domain == Domain::Noise {
                (0..value.len()).for_each(|lane| value.set_words(lane, |_| inputs.rng.u128(..)));
            } else {
                fill_constants(&mut value, domain, &mut inputs);
            }
            args.push(value);
        }
        Self { args, samples }
    }
}

fn most_lanes(operands: &[(Type, Domain)]) -> usize {
    operands.iter().map(|(ty, _)| ty.lanes() as usize).max().unwrap_or(1)
}

/// As many of each operand's edges as leave few enough combinations.
fn edges_to_combine(operands: &[(Type, Domain)]) -> Vec<Vec<u128>> {
    let has_floats = operands.iter().any(|(ty, _)| ty.is_float());
    let limit = if has_floats { FLOAT_COMBINATIONS } else { INTEGER_COMBINATIONS };
    let mut all: Vec<_> = operands
        .iter()
        .map(|&(ty, domain)| if matches!(domain, Domain::Any | Domain::Bits) { edges(ty) } else { vec![0] })
        .collect();
    while all.iter().fold(1usize, |product, edges| product.saturating_mul(edges.len())) > limit {
        all.iter_mut().max_by_key(|edges| edges.len()).and_then(Vec::pop);
    }
    all
}

/// Fills the lanes from `start` on, with poison in some of the last.
fn fill_freely(value: &mut Value, start: usize, earlier: Option<&Value>, inputs: &mut Inputs) {
    let (edges, lanes, len) = (edges(value.ty), value.ty.lanes() as usize, value.len());
    for lane in start..len {
        // Edge values repeat, which would hide a lane that is taken from the wrong place.
        if lane / lanes % 4 == 1 && value.ty.is_vector() {
            value.set_words(lane, |_| inputs.rng.u128(..));
            continue;
        }
        inputs.fill_lane(value, lane, &edges);
        if let Some(earlier) = earlier {
            inputs.relate(value, earlier, lane);
        }
    }
    let poisoned_samples = ((len - start) / lanes).div_ceil(3);
    (len - poisoned_samples * lanes..len).filter(|_| inputs.rng.u8(..4) == 0).for_each(|lane| value.set_poison(lane));
}

fn fill_constants(value: &mut Value, domain: Domain, inputs: &mut Inputs) {
    let (edges, lanes) = (edges(value.ty), value.ty.lanes() as usize);
    for lane in 0..value.len() {
        match (domain, lane / lanes) {
            (Domain::Mask(limit), _) => value.set_low(lane, inputs.rng.u32(..limit).into()),
            _ if lane % lanes != 0 => {
                let previous = value.lane_words(lane - 1).to_vec();
                value.set_words(lane, |word| previous[word as usize]);
            }
            (Domain::Immediate { lo, .. }, 1) => value.set_signed(lane, lo.into()),
            (Domain::Immediate { hi, .. }, 2) => value.set_signed(lane, hi.into()),
            (Domain::Immediate { lo, hi }, _) => value.set_signed(lane, inputs.rng.i64(lo..=hi.max(lo)).into()),
            _ if inputs.rng.bool() => value.set_low(lane, inputs.rng.u32(..value.ty.element_bits()).into()),
            _ => inputs.fill_lane(value, lane, &edges),
        }
    }
}
