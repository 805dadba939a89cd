//! Concrete values, and their forms as text and as bytes.

use std::fmt;

use num_bigint::BigUint;
use tdgen_runtime::Type;

use crate::format::ones;

/// What is known of a lane. Only the states `Exact` and `Poison` leave this crate.
///
/// The others arise where all the results of a program are followed at once, and hold a superset of them. The lane's
/// bits are then one of those results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum State {
    Exact,
    AnyNan,
    AnyZero,
    /// Any bits, but not poison.
    AnyValue,
    Poison,
}

/// A value of a fixed-size type, whose lanes may be poison.
///
/// A poison lane has bits too: those that an instruction would see. `Display` writes the lanes in zero-padded hex, or
/// as `poison`, joined by commas.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    pub(crate) ty: Type,
    /// Each lane's bits, in `stride()` words, lowest first.
    pub(crate) words: Vec<u128>,
    /// One a lane. Inside this crate a value may hold the lanes of many samples, one sample after another.
    pub(crate) states: Vec<State>,
}

/// Why text is not a value of a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseValueError(String);

impl fmt::Display for ParseValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseValueError {}

impl Value {
    /// Zero in every lane.
    pub fn zero(ty: Type) -> Self {
        Self::zeros(ty, 1)
    }

    /// Poison in every lane.
    pub fn poison(ty: Type) -> Self {
        let mut value = Self::zero(ty);
        value.states.fill(State::Poison);
        value
    }

    /// These lanes, cut to the lane's width and repeated until they fill the type. `None` is poison.
    pub fn from_lanes(ty: Type, lanes: &[Option<u128>]) -> Self {
        let mut value = Self::zero(ty);
        for (index, lane) in lanes.iter().cycle().take(value.len()).enumerate() {
            match *lane {
                Some(bits) => value.set_low(index, bits),
                None => value.set_poison(index),
            }
        }
        value
    }

    /// These lanes, sign-extended or cut to the lane's width, and repeated until they fill the type.
    pub fn constant(ty: Type, lanes: &[i64]) -> Self {
        let mut value = Self::zero(ty);
        for (index, &lane) in lanes.iter().cycle().take(value.len()).enumerate() {
            value.set_signed(index, lane.into());
        }
        value
    }

    /// Reads lanes in hex, or `poison`, joined by commas.
    pub fn parse(ty: Type, text: &str) -> Result<Self, ParseValueError> {
        let mut value = Self::zero(ty);
        let given = text.split(',').count();
        if given != value.len() {
            let lanes = if value.len() == 1 { "lane" } else { "lanes" };
            return Err(ParseValueError(format!("{ty} has {} {lanes}, but `{text}` has {given}", value.len())));
        }
        for (index, lane) in text.split(',').map(str::trim).enumerate() {
            if lane == "poison" {
                value.set_poison(index);
                continue;
            }
            let bits = BigUint::parse_bytes(lane.strip_prefix("0x").unwrap_or(lane).as_bytes(), 16)
                .ok_or_else(|| ParseValueError(format!("`{lane}` is neither hex digits nor `poison`")))?;
            if bits.bits() > ty.element_bits().into() {
                return Err(ParseValueError(format!("`{lane}` does not fit in {}", ty.element())));
            }
            value.set_big(index, &bits);
        }
        Ok(value)
    }

    /// Reads packed bits, lowest lane first. Missing bits are zero, and further ones are ignored.
    pub fn from_le_bytes(ty: Type, bytes: &[u8]) -> Self {
        let mut raw = Self::zero(Type::I8);
        raw.words = bytes.iter().map(|&byte| byte.into()).collect();
        raw.words.resize(ty.bits().div_ceil(8) as usize, 0);
        raw.states = vec![State::Exact; raw.words.len()];
        raw.bits_at(0, ty)
    }

    /// Packs the bits, lowest lane first, with zeros up to a whole byte.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        let width = self.ty.bits() as usize;
        (0..width).step_by(8).map(|start| self.read(start, (width - start).min(8) as u32).0 as u8).collect()
    }

    /// Its type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The lowest 128 bits of a lane, unless it is poison.
    pub fn lane(&self, index: usize) -> Option<u128> {
        (self.states[index] != State::Poison).then(|| self.low(index))
    }

    /// Whether any lane is poison.
    pub fn has_poison(&self) -> bool {
        self.states.contains(&State::Poison)
    }

    /// Makes a lane poison, and keeps its bits.
    pub fn set_poison(&mut self, index: usize) {
        self.states[index] = State::Poison;
    }

    /// The same bits with no poison.
    pub fn frozen(mut self) -> Self {
        self.states.fill(State::Exact);
        self
    }

    /// The same lanes, last first.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let (mut reversed, width) = (Self::zero(self.ty()), self.ty().element_bits() as usize);
        for lane in 0..self.len() {
            reversed.copy_bits(lane * width, self, (self.len() - 1 - lane) * width, width);
        }
        reversed
    }

    /// The value of type `ty` that starts at this bit. A lane is poison if any of its bits is.
    ///
    /// # Panics
    /// If it would reach past the last bit.
    pub fn bits_at(&self, start: u32, ty: Type) -> Self {
        let mut value = Self::zero(ty);
        value.fill_from(self, start as usize);
        value
    }

    pub(crate) fn zeros(ty: Type, samples: usize) -> Self {
        let lanes = ty.lanes() as usize * samples;
        let stride = ty.element_bits().div_ceil(128) as usize;
        Self { ty, words: vec![0; lanes * stride], states: vec![State::Exact; lanes] }
    }

    /// The number of lanes, over all samples.
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    pub(crate) fn stride(&self) -> usize {
        self.ty.element_bits().div_ceil(128) as usize
    }

    pub(crate) fn repeat(&self, samples: usize) -> Self {
        Self { ty: self.ty, words: self.words.repeat(samples), states: self.states.repeat(samples) }
    }

    pub(crate) fn sample(&self, sample: usize) -> Self {
        let lanes = self.ty.lanes() as usize;
        let words = lanes * self.stride();
        let (words, states) = (&self.words[sample * words..][..words], &self.states[sample * lanes..][..lanes]);
        Self { ty: self.ty, words: words.to_vec(), states: states.to_vec() }
    }

    pub(crate) fn lane_words(&self, index: usize) -> &[u128] {
        let stride = self.stride();
        &self.words[index * stride..][..stride]
    }

    pub(crate) fn low(&self, index: usize) -> u128 {
        self.words[index * self.stride()]
    }

    /// A lane as a position, which is huge if the lane is.
    pub(crate) fn position(&self, index: usize) -> usize {
        let words = self.lane_words(index);
        if words[1..].iter().all(|&word| word == 0) { words[0].try_into().unwrap_or(usize::MAX) } else { usize::MAX }
    }

    pub(crate) fn big(&self, index: usize) -> BigUint {
        self.lane_words(index).iter().rev().fold(BigUint::ZERO, |high, &word| (high << 128u32) + word)
    }

    pub(crate) fn set_low(&mut self, index: usize, bits: u128) {
        self.set_words(index, |word| if word == 0 { bits } else { 0 });
    }

    pub(crate) fn set_signed(&mut self, index: usize, number: i128) {
        self.set_words(index, |word| (if word == 0 { number } else { number >> 127 }) as u128);
    }

    pub(crate) fn set_big(&mut self, index: usize, bits: &BigUint) {
        let mut digits = bits.iter_u64_digits().map(u128::from);
        self.set_words(index, |_| digits.next().unwrap_or(0) | digits.next().unwrap_or(0) << 64);
    }

    /// Sets a lane word by word, and cuts it to the lane's width.
    pub(crate) fn set_words(&mut self, index: usize, mut word_at: impl FnMut(u32) -> u128) {
        let (stride, width) = (self.stride(), self.ty.element_bits());
        for (word, position) in self.words[index * stride..][..stride].iter_mut().zip(0..) {
            *word = word_at(position) & ones(width - 128 * position);
        }
    }

    /// Fills every lane with the next bits of `source`, from this one on.
    pub(crate) fn fill_from(&mut self, source: &Self, mut start: usize) {
        let (width, stride) = (self.ty.element_bits(), self.stride());
        let (words, states) = (&mut self.words[..], &mut self.states[..]);
        let mut index = 0;
        while index < words.len() {
            let left = width - 128 * (index % stride) as u32;
            let count = if left > 128 { 128 } else { left };
            let (bits, state) = source.read(start, count);
            words[index] = bits;
            if state as u8 > states[index / stride] as u8 {
                states[index / stride] = state;
            }
            start += count as usize;
            index += 1;
        }
    }

    /// Writes bits of `source` over zeros. Both positions count as if the lanes were packed together.
    pub(crate) fn copy_bits(&mut self, at: usize, source: &Self, from: usize, count: usize) {
        let (width, stride, mut done) = (self.ty.element_bits() as usize, self.stride(), 0);
        while done < count {
            let (lane, offset) = ((at + done) / width, (at + done) % width);
            let length = (count - done).min(width - offset).min(128 - offset % 128);
            let (bits, state) = source.read(from + done, length as u32);
            self.words[lane * stride + offset / 128] |= bits << (offset % 128);
            self.states[lane] = self.states[lane].max(state);
            done += length;
        }
    }

    /// Up to 128 bits from anywhere in the packed lanes.
    fn read(&self, start: usize, count: u32) -> (u128, State) {
        let width = self.ty.element_bits() as usize;
        let stride = width.div_ceil(128);
        let (words, states) = (self.words.as_slice(), self.states.as_slice());
        let (mut bits, mut state, mut done) = (0, State::Exact, 0);
        while done < count as usize {
            let (lane, offset) = ((start + done) / width, (start + done) % width);
            bits |= words[lane * stride + offset / 128] >> (offset % 128) << done;
            state = match (state, states[lane]) {
                (State::Poison, _) | (_, State::Poison) => State::Poison,
                (_, State::Exact) => state,
                _ => State::AnyValue,
            };
            done += if offset / 128 + 1 == stride { width - offset } else { 128 - offset % 128 };
        }
        (bits & ones(count), state)
    }

    /// A lane's bits in zero-padded hex, whether or not it is poison.
    pub(crate) fn hex(&self, index: usize) -> String {
        format!("{:01$x}", self.big(index), self.ty.element_bits().div_ceil(4) as usize)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lane = |index| if self.states[index] == State::Poison { "poison".into() } else { self.hex(index) };
        f.pad(&(0..self.len()).map(lane).collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {self}", self.ty)
    }
}
