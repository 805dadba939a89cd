//! Seeded values that favour the edges of their type.

use fastrand::Rng;
use tdgen_runtime::Type;

use crate::Value;
use crate::format::{Format, ones};

/// A seeded source of values, most of whose lanes are at or near an edge of their type.
#[derive(Clone, Debug)]
pub struct Inputs {
    pub(crate) rng: Rng,
}

impl Inputs {
    /// The same seed gives the same values.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed) }
    }

    /// A value with no poison.
    pub fn value(&mut self, ty: Type) -> Value {
        let (mut value, edges) = (Value::zero(ty), edges(ty));
        (0..value.len()).for_each(|lane| self.fill_lane(&mut value, lane, &edges));
        value
    }

    /// A value of each type, with no poison. Some lanes equal or nearly equal that lane of an earlier value.
    pub fn values(&mut self, types: &[Type]) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::new();
        for &ty in types {
            let mut value = self.value(ty);
            if let Some(earlier) = values.iter().rfind(|earlier| earlier.ty == ty) {
                (0..value.len()).for_each(|lane| self.relate(&mut value, earlier, lane));
            }
            values.push(value);
        }
        values
    }

    /// Settles something that a program leaves open, such as the bits of a NaN.
    pub(crate) fn choice(&mut self) -> u128 {
        let bits = self.rng.u64(..);
        match bits >> 61 {
            0 => 0,
            1 => u128::MAX,
            _ => u128::from(bits.rotate_left(32)) << 64 | u128::from(bits),
        }
    }

    pub(crate) fn fill_lane(&mut self, value: &mut Value, lane: usize, edges: &[u128]) {
        let width = value.ty.element_bits();
        if value.ty.is_float() {
            value.words[lane] = self.float(Format::of(value.ty), edges);
        } else if width <= 128 {
            value.words[lane] = self.integer(width, edges) & ones(width);
        } else {
            self.wide_integer(value, lane);
        }
    }

    /// Now and then, makes a lane the same as that of `other`, or nearly.
    pub(crate) fn relate(&mut self, value: &mut Value, other: &Value, lane: usize) {
        let (stride, width) = (value.stride(), value.ty.element_bits().min(128));
        let near = match (self.rng.u8(..24), other.low(lane)) {
            (0 | 1, bits) => bits,
            (2, bits) => bits.wrapping_add(1),
            (3, bits) => bits.wrapping_sub(1),
            (4, bits) => bits ^ 1 << (width - 1),
            (5, bits) => bits ^ 1 << self.rng.u32(..width),
            (6, bits) => bits ^ self.rng.u128(..) & ones(width / 2),
            _ => return,
        };
        value.words[lane * stride..][..stride].copy_from_slice(other.lane_words(lane));
        value.words[lane * stride] = near & ones(width);
    }

    fn integer(&mut self, width: u32, edges: &[u128]) -> u128 {
        let rng = &mut self.rng;
        let bits = match rng.u8(..8) {
            0 | 1 => return edges[rng.usize(..edges.len())],
            2 => return rng.u32(..=width + 1).into(),
            3 => (1u128 << rng.u32(..width)).wrapping_add_signed(rng.i8(-1..=1).into()),
            4 => rng.u128(..) & ones(rng.u32(..=width)),
            // Few bits, far apart: the ties of a conversion to a float.
            5 => {
                let top = 1 << rng.u32(..width);
                top | top >> [8, 11, 24, 53][rng.usize(..4)] | u128::from(rng.bool())
            }
            _ => return rng.u128(..),
        };
        if rng.u8(..4) == 0 { bits.wrapping_neg() } else { bits }
    }

    fn wide_integer(&mut self, value: &mut Value, lane: usize) {
        let (rng, width) = (&mut self.rng, value.ty.element_bits());
        let bit = if rng.bool() { width - 1 } else { rng.u32(..width) };
        let below = |word: u32| ones(bit.saturating_sub(128 * word));
        match rng.u8(..8) {
            0 => value.set_signed(lane, rng.i128(-2..=2)),
            1 => value.set_low(lane, rng.u32(..=width + 1).into()),
            2 => value.set_words(lane, below),
            3 => value.set_words(lane, |word| !below(word)),
            4 => value.set_words(lane, |word| rng.u128(..) & below(word)),
            5 => value.set_words(lane, |_| [0, u128::MAX, ones(64), !ones(64)][rng.usize(..4)]),
            _ => value.set_words(lane, |_| rng.u128(..)),
        }
    }

    fn float(&mut self, format: Format, edges: &[u128]) -> u128 {
        let rng = &mut self.rng;
        let exponent = match rng.u8(..8) {
            0 | 1 => return edges[rng.usize(..edges.len())],
            2 => return rng.u128(..) & ones(format.width),
            3 | 4 => rng.i32(-3..4),
            // Where integers overflow, and narrower floats overflow or turn denormal.
            5 => [7, 8, 15, 16, 23, 31, 32, 52, 63, 64, 127, -14, -24, -126, -149][rng.usize(..15)] - rng.i32(0..2),
            6 => rng.i32(-30..70),
            _ => [-format.bias(), 1 - format.bias(), format.bias(), format.bias() + 1][rng.usize(..4)],
        };
        // A short fraction gives ties in sums, products and conversions, and one unit more or less just misses them.
        let short = rng.u128(..) << rng.u32(..=format.fraction);
        let tie = (rng.u128(..) | 1) << format.fraction.saturating_sub([8, 11, 24, 53][rng.usize(..4)]);
        let fraction =
            [short, short, tie, rng.u128(..)][rng.usize(..4)].wrapping_add_signed([0, 0, 1, -1][rng.usize(..4)]);
        let sign = if rng.bool() { format.sign() } else { 0 };
        sign | format.power_of_two(exponent.clamp(-format.bias(), format.bias() + 1)) | fraction & ones(format.fraction)
    }
}

/// The edge values of a lane, the most telling first. Those of a wide integer stay within 128 bits.
pub(crate) fn edges(ty: Type) -> Vec<u128> {
    let width = ty.element_bits().min(128);
    let (all, top) = (ones(width), 1u128 << (width - 1));
    let listed = if ty.is_int() {
        let (count, half) = (u128::from(ty.element_bits()), 1 << (width / 2));
        vec![0, all, top, top - 1, 1, count - 1, count, count + 1, half - 1, half, top + 1, all - 1, 2, all / 3]
    } else {
        let format = Format::of(ty);
        let (one, infinity, quiet) = (format.power_of_two(0), format.infinity(), format.quiet_bit());
        // The product of the third and the fifth is a tie, which adding the sixth just misses.
        vec![
            0,
            top,
            one + quiet,
            infinity | quiet | 1,
            one + 1,
            top | ones(format.fraction),
            infinity,
            top | one,
            top | infinity | 2,
            1,
            top | infinity,
            infinity | 1,
            all,
            infinity - 1,
            1 << format.fraction,
            format.power_of_two(-1 - format.fraction as i32),
        ]
    };
    // Just past a tie of a narrower float, which a conversion that rounds twice takes for one.
    let (base, leading) =
        ty.fraction_bits().map_or((top >> 1, top >> 1), |bits| (Format::of(ty).power_of_two(0), 1 << bits));
    let near_ties = [8, 11, 24].map(|precision| base | leading >> precision | 1);
    let mut edges = Vec::new();
    for edge in listed.into_iter().chain(near_ties).chain(integer_limits(ty)) {
        if !edges.contains(&(edge & all)) {
            edges.push(edge & all);
        }
    }
    edges
}

/// The floats at and around the limits of each integer type.
fn integer_limits(ty: Type) -> impl Iterator<Item = u128> {
    ty.is_float().then(|| Format::of(ty)).into_iter().flat_map(|format| {
        [7, 15, 31, 63].into_iter().filter(move |&exponent| exponent <= format.bias()).flat_map(move |exponent| {
            let limit = format.power_of_two(exponent);
            [limit - 1, limit, limit | format.sign(), limit | ones(format.fraction)]
        })
    })
}
