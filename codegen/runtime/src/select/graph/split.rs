//! Other ways to make a shuffle: as two or three simpler ones, each of a kind that machines tend to have.

use smallvec::{SmallVec, smallvec};

use super::nodes::{Graph, Id, Mask, Stage};
use super::pieces::distinct;
use super::regroup::Candidates;
use crate::{Op, Type};

/// Wide registers are made of blocks of this many bits, and most instructions keep each lane within its block.
const BLOCK_BITS: u32 = 128;

/// A shuffle whose result has the type of its sources.
struct Shuffle {
    sources: [Id; 2],
    mask: Mask,
    ty: Type,
    lanes: u32,
    /// The lanes of a block.
    block: u32,
}

impl Shuffle {
    /// Each position that is not poison, with the lane that it takes.
    fn picks(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (0..).zip(&self.mask).filter_map(|(at, &lane)| Some((at, lane?)))
    }

    /// A mask that is poison where this one is, and elsewhere what `lane` makes of the position and the lane.
    fn mapped(&self, lane: impl Fn(u32, u32) -> u32) -> Mask {
        (0..).zip(&self.mask).map(|(at, &own)| Some(lane(at, own?))).collect()
    }

    fn crosses_blocks(&self) -> bool {
        self.picks().any(|(at, lane)| at / self.block != lane % self.lanes / self.block)
    }
}

impl Graph<'_> {
    /// Adds nodes that make a shuffle in several steps.
    pub(in crate::select) fn split(&mut self, id: Id, found: &mut Candidates) {
        let Some(shuffle) = self.plain_shuffle(id) else { return };
        let (stage, start) = (self.node(id).stage, self.count());
        if stage < Stage::Split && shuffle.crosses_blocks() {
            found.extend([128, 64, 32].into_iter().find_map(|unit| self.units_first(&shuffle, unit)));
            found.extend(self.units_last(&shuffle));
            found.extend(self.two_blocks_first(&shuffle));
        }
        if stage < Stage::SplitTwice && shuffle.sources[0] != shuffle.sources[1] {
            found.extend(self.joined_first(&shuffle, |lane| lane % shuffle.lanes));
            if !shuffle.crosses_blocks() {
                found.extend(self.interleaved_first(&shuffle));
                found.extend(self.rotated_first(&shuffle));
                found.extend(self.interleaved_last(&shuffle));
            }
            let blended_start = self.count();
            self.mark(start, if stage < Stage::Split { Stage::Split } else { Stage::SplitTwice });
            found.push(self.blended_last(&shuffle));
            // Its parts have one source each, so they can only be split by blocks.
            return self.mark(blended_start, stage.max(Stage::Regrouped));
        }
        self.mark(start, Stage::Split);
    }

    /// A shuffle that leaves each lane in place, in lanes of 32 bits. Machines tend to blend those fastest.
    pub(in crate::select) fn blend_of_words(&mut self, id: Id) -> Option<Id> {
        let (ty, mask) = (self.ty(id), self.mask(id)?);
        let is_blend = (0..).zip(mask).all(|(at, lane)| lane.is_none_or(|lane| lane % ty.lanes() == at));
        (is_blend && ty.element_bits() >= 32 && ty.element() != Type::I32).then_some(())?;
        let (shuffle, start) = (self.plain_shuffle(id)?, self.count());
        let blend = self.in_other_lanes(shuffle.sources, &shuffle.mask, 32, ty)?;
        self.mark(start, Stage::SplitTwice);
        Some(blend)
    }

    /// A shuffle of narrow lanes within the blocks of one wide vector, as a lookup of bytes. That wins a tie, since a
    /// lookup that cannot cross blocks tends to be faster than a permutation that can.
    pub(in crate::select) fn lookup_within_blocks(&mut self, id: Id) -> Option<Id> {
        let ty = self.ty(id);
        (ty.bits() > BLOCK_BITS && ty.element_bits() <= 16 && self.node(id).stage < Stage::SplitTwice).then_some(())?;
        let shuffle = self.plain_shuffle(id).filter(|it| it.sources[0] == it.sources[1] && !it.crosses_blocks())?;
        let (size, start) = (ty.element_bits() / 8, self.count());
        let first_byte = |(at, lane): (u32, &Option<u32>)| lane.unwrap_or(at) % shuffle.lanes * size;
        let bytes = (0..).zip(&shuffle.mask).map(first_byte).flat_map(|first| first..first + size);
        let indices: SmallVec<[i64; 64]> = bytes.map(i64::from).collect();
        let vector = Type::I8.vector(ty.bits() / 8)?;
        let operands = [self.cast(shuffle.sources[0], vector), self.numbers(vector, &indices)];
        let looked_up = self.apply(Op::Swizzle, &operands, vector);
        let result = self.cast(looked_up, ty);
        self.mark(start, Stage::SplitTwice);
        Some(result)
    }

    fn plain_shuffle(&self, id: Id) -> Option<Shuffle> {
        let (ty, mask, &[a, b]) = (self.ty(id), self.mask(id)?, self.args(id)) else { return None };
        let is_plain = ty == self.ty(a) && matches!(ty.element_bits(), 8 | 16 | 32 | 64);
        (is_plain && matches!(ty.bits(), 64 | 128 | 256 | 512)).then(|| {
            let block = ty.lanes().min(BLOCK_BITS / ty.element_bits());
            Shuffle { sources: [a, b], mask: Mask::from_slice(mask), ty, lanes: ty.lanes(), block }
        })
    }

    /// A shuffle of equal units of two vectors of type `ty`, made in integer lanes of `width` bits.
    fn in_other_lanes(&mut self, sources: [Id; 2], units: &[Option<u32>], width: u32, ty: Type) -> Option<Id> {
        let vector = Type::int(width)?.vector(ty.bits() / width)?;
        let each = vector.lanes() / units.len() as u32;
        let spread = |&unit: &Option<u32>| (0..each).map(move |within| Some(unit? * each + within));
        let [a, b] = sources.map(|source| self.cast(source, vector));
        let shuffled = self.shuffle(a, b, &units.iter().flat_map(spread).collect::<Mask>());
        Some(self.cast(shuffled, ty))
    }

    /// Brings to each block the units of `bits` bits that it takes lanes from, and then shuffles within blocks.
    fn units_first(&mut self, shuffle: &Shuffle, bits: u32) -> Option<Id> {
        let (size, room) = (bits / shuffle.ty.element_bits(), BLOCK_BITS / bits);
        (size > 1).then_some(())?;
        let mut units: Mask = smallvec![None; (shuffle.lanes / size) as usize];
        let mut within = shuffle.mask.clone();
        for (at, lane) in shuffle.picks() {
            let (first, unit) = (at / shuffle.block * room, lane / size);
            let holds = |wanted: Option<u32>, place: &u32| units[*place as usize] == wanted;
            let mut places = [first + unit % room].into_iter().chain(first..first + room);
            let place =
                places.clone().find(|it| holds(Some(unit), it)).or_else(|| places.find(|it| holds(None, it)))?;
            units[place as usize] = Some(unit);
            within[at as usize] = Some(place * size + lane % size);
        }
        let brought = self.in_other_lanes(shuffle.sources, &units, bits.min(64), shuffle.ty)?;
        Some(self.shuffle(brought, brought, &within))
    }

    /// Makes each half of a block within the block that its lanes come from, and then brings those into place.
    fn units_last(&mut self, shuffle: &Shuffle) -> Option<Id> {
        let size = Some(shuffle.block as usize / 2).filter(|&size| size > 1)?;
        let mut within: Mask = smallvec![None; shuffle.lanes as usize];
        let mut units = Mask::new();
        for wanted in shuffle.mask.chunks(size) {
            let blocks = distinct(wanted.iter().flatten().map(|lane| lane % shuffle.lanes / shuffle.block));
            let Some(&block) = blocks.first() else {
                units.push(None);
                continue;
            };
            let agrees = |(held, wanted): (&Option<u32>, &Option<u32>)| held.zip(*wanted).is_none_or(|(a, b)| a == b);
            let fits = |&unit: &u32| within[unit as usize * size..].iter().zip(wanted).all(agrees);
            let unit = (2 * block..2 * block + 2).find(fits).filter(|_| blocks.len() == 1)?;
            within[unit as usize * size..].iter_mut().zip(wanted).for_each(|(held, &lane)| *held = held.or(lane));
            units.push(Some(unit));
        }
        let made = self.shuffle(shuffle.sources[0], shuffle.sources[1], &within);
        self.in_other_lanes([made; 2], &units, 64, shuffle.ty)
    }

    /// Brings two blocks to each block, and then shuffles those within blocks.
    fn two_blocks_first(&mut self, shuffle: &Shuffle) -> Option<Id> {
        let count = shuffle.lanes / shuffle.block;
        let mut blocks: [Mask; 2] = [0, 1].map(|_| smallvec![None; count as usize]);
        for (own, wanted) in (0..).zip(shuffle.mask.chunks(shuffle.block as usize)) {
            let mut taken = distinct(wanted.iter().flatten().map(|lane| lane / shuffle.block));
            (taken.len() <= 2).then_some(())?;
            // The blocks that are in place come first, so that one side may need no shuffle.
            taken.sort_by_key(|&block| (block % count != own, block));
            let sides = if taken.len() == 1 && taken[0] % count != own { &mut blocks[1..] } else { &mut blocks[..] };
            sides.iter_mut().zip(taken).for_each(|(side, block)| side[own as usize] = Some(block));
        }
        let within = shuffle.mapped(|at, lane| {
            let is_second = blocks[0][(at / shuffle.block) as usize] != Some(lane / shuffle.block);
            u32::from(is_second) * shuffle.lanes + at / shuffle.block * shuffle.block + lane % shuffle.block
        });
        let [a, b] = blocks.map(|side| self.in_other_lanes(shuffle.sources, &side, 64, shuffle.ty));
        Some(self.shuffle(a?, b?, &within))
    }

    /// Joins the lanes of both sources in one vector, each at the position that `place` gives, and then shuffles that.
    fn joined_first(&mut self, shuffle: &Shuffle, place: impl Fn(u32) -> u32) -> Option<Id> {
        let mut joining: Mask = smallvec![None; shuffle.lanes as usize];
        for (_, lane) in shuffle.picks() {
            (*joining[place(lane) as usize].get_or_insert(lane) == lane).then_some(())?;
        }
        let joined = self.shuffle(shuffle.sources[0], shuffle.sources[1], &joining);
        Some(self.shuffle(joined, joined, &shuffle.mapped(|_, lane| place(lane))))
    }

    /// Joins the lower halves of the blocks, or the upper ones.
    fn interleaved_first(&mut self, shuffle: &Shuffle) -> Option<Id> {
        let &Shuffle { lanes, block, .. } = shuffle;
        let half = Some(block / 2).filter(|&half| half > 1)?;
        (distinct(shuffle.picks().map(|(_, lane)| lane % block / half)).len() == 1).then_some(())?;
        self.joined_first(shuffle, |lane| lane % lanes / block * block + lane % half * 2 + lane / lanes)
    }

    /// Joins the upper lanes of one source's blocks with the lower lanes of the other's.
    fn rotated_first(&mut self, shuffle: &Shuffle) -> Option<Id> {
        let &Shuffle { lanes, block, .. } = shuffle;
        let taken = |side: u32| shuffle.picks().filter(move |it| it.1 / lanes == side).map(|it| it.1 % block);
        let cut = |side: u32| taken(side).min().filter(|&cut| taken(1 - side).all(|lane| lane < cut));
        let cut = cut(0).or_else(|| cut(1))?;
        self.joined_first(shuffle, |lane| lane % lanes / block * block + (lane + block - cut) % block)
    }

    /// Shuffles each source, and then takes from the lower halves of their blocks in turn.
    fn interleaved_last(&mut self, shuffle: &Shuffle) -> Option<Id> {
        let &Shuffle { lanes, block, .. } = shuffle;
        let alternates = |&size: &u32| distinct(shuffle.picks().map(|it| (it.0 / size + it.1 / lanes) % 2)).len() == 1;
        let size = [8, 4, 2, 1].into_iter().filter(|&size| size < block).find(alternates)?;
        Some(self.joined_last(shuffle, |at| at / block * block + at % block / (2 * size) * size + at % size))
    }

    fn blended_last(&mut self, shuffle: &Shuffle) -> Id {
        self.joined_last(shuffle, |at| at)
    }

    /// Shuffles each source so that the lane for each position is where `place` says, and then joins the two.
    fn joined_last(&mut self, shuffle: &Shuffle, place: impl Fn(u32) -> u32) -> Id {
        let lanes = shuffle.lanes;
        let mut masks: [Mask; 2] = [0, 1].map(|_| smallvec![None; lanes as usize]);
        for (at, lane) in shuffle.picks() {
            masks[(lane / lanes) as usize][place(at) as usize] = Some(lane % lanes);
        }
        let sides = shuffle.sources.into_iter().zip(&masks);
        let sides: SmallVec<[Id; 2]> = sides.map(|(source, mask)| self.shuffle(source, source, mask)).collect();
        self.shuffle(sides[0], sides[1], &shuffle.mapped(|at, lane| lane / lanes * lanes + place(at)))
    }

    /// A shuffle as a caller gives it. One that repeats a lane becomes the splat that instructions speak of.
    pub fn shuffle_or_splat(&mut self, a: Id, b: Id, mask: &[Option<u32>]) -> Id {
        let lanes = self.ty(a).lanes();
        let first = mask.iter().find_map(|&lane| lane).filter(|_| self.ty(a).element_bits() >= 8);
        let repeats = |&first: &u32| {
            mask.iter().flatten().all(|&lane| lane == first) && 2 * mask.iter().flatten().count() > mask.len().max(2)
        };
        let (Some(lane), Some(ty)) = (first.filter(repeats), self.ty(a).vector(mask.len() as u32)) else {
            return self.shuffle(a, b, mask);
        };
        self.has_refined |= mask.contains(&None);
        let source = if lane < lanes { a } else { b };
        let scalar = self.extract(source, lane % lanes);
        self.apply(Op::Splat, &[scalar], ty)
    }
}
