//! An operation on an integer of several registers, whose width is a power of two.

use alloc::vec;
use alloc::vec::Vec;

use crate::lower::ir::bits::Bits;
use crate::lower::ir::key::Key;
use crate::lower::ir::stop::{MAX_STEPS, Stop};
use crate::lower::ir::value::{Piece, Value};
use crate::lower::recipe::constants::all_within;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::placement;
use crate::lower::recipe::shorthand::int;
use crate::{IntegerOp, Op, Type};

/// The registers of an integer as values of their own, lowest first.
type Limbs = Vec<Value>;

struct Expander<'e, 's, 'a> {
    e: &'e Emitter<'s, 'a>,
    ty: Type,
    register_bits: u32,
    /// Limbs are alike, so a register of 24 bits holds one of 16.
    limb: Type,
}

pub(super) fn expand(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
    use IntegerOp::*;
    let (op, ty) = (key.op, key.ty());
    // A legal integer that no instruction computes in is taken in halves.
    let register_bits = e.layout(ty)?.register.ty.bits().min(ty.bits() / 2);
    let x = Expander { e, ty, register_bits, limb: int(1 << register_bits.ilog2())? };
    let (a, b) = (&args[0], &args[args.len() - 1]);
    if op == Op::Select {
        return x.zip(&args[1], b, |a, b| e.select(&args[0], a, b));
    }
    match op.integer().ok_or(Stop::Mismatch)? {
        And | Or | Xor => x.zip(a, b, |a, b| e.binary(op, a, b)),
        Add | Sub => x.join(x.add(op, &x.limbs(a)?, &x.limbs(b)?)?),
        Mul => x.join(x.multiply(a, b, x.limb_count())?),
        UMulH => x.join(x.multiply(a, b, x.limb_count() * 2)?.split_off(x.limb_count())),
        SMulH => {
            let if_negative = |sign, other| e.binary(And, &e.sign_mask(sign)?, other);
            e.binary(Sub, &e.binary(UMulH, a, b)?, &e.binary(Add, &if_negative(a, b)?, &if_negative(b, a)?)?)
        }
        Shl | LShr | AShr => x.shift(op, a, b),
        RotL | RotR => {
            let count = x.limbs(b)?.swap_remove(0);
            let count = e.resize(Op::ZExt, if x.limb.bits() >= 16 { &count } else { b }, Type::I16)?;
            let within = |count: &Value| e.resize(Op::ZExt, &e.binary_with_number(And, count, ty.bits() - 1)?, ty);
            let (forth, back) = if op == Op::RotL { (Shl, LShr) } else { (LShr, Shl) };
            e.binary(Or, &e.binary(forth, a, &within(&count)?)?, &e.binary(back, a, &within(&e.negate(&count)?)?)?)
        }
        Abs => e.negate_where(&e.sign_mask(a)?, a),
        SMin => e.select(&e.binary(ICmpSlt, a, b)?, a, b),
        SMax => e.select(&e.binary(ICmpSlt, a, b)?, b, a),
        UMin => e.select(&e.binary(ICmpUlt, a, b)?, a, b),
        UMax => e.select(&e.binary(ICmpUlt, a, b)?, b, a),
        UAddSat => {
            let sum = e.binary(Add, a, b)?;
            e.select(&e.binary(ICmpUlt, &sum, a)?, &e.ones(ty, 0, ty.bits())?, &sum)
        }
        USubSat => e.select(&e.binary(ICmpUlt, a, b)?, &e.zero(ty)?, &e.binary(Sub, a, b)?),
        SAddSat | SSubSat => x.saturate(op, a, b),
        Ctpop | Ctlz | Cttz => x.count(op, a),
        BSwap if x.limb.bits() < 8 => {
            let byte = |at: u32| Piece { source: a, from: ty.bits() - 8 - at, to: at, width: 8 };
            e.gather(ty, (0..ty.bits()).step_by(8).map(byte))
        }
        BSwap | BitReverse => x.join(x.limbs(a)?.iter().rev().map(|limb| e.unary(op, limb)).collect::<Emitted<_>>()?),
        ICmpEq | ICmpNe => x.compare_all(op, a, b),
        ICmpUlt | ICmpUle => x.compare([op, Op::ICmpUlt, Op::ICmpUlt], a, b),
        ICmpUgt | ICmpUge => x.compare([op, Op::ICmpUgt, Op::ICmpUgt], a, b),
        ICmpSlt => x.compare([Op::ICmpUlt, Op::ICmpUlt, op], a, b),
        ICmpSle => x.compare([Op::ICmpUle, Op::ICmpUlt, Op::ICmpSlt], a, b),
        ICmpSgt => x.compare([Op::ICmpUgt, Op::ICmpUgt, op], a, b),
        ICmpSge => x.compare([Op::ICmpUge, Op::ICmpUgt, Op::ICmpSgt], a, b),
        // A division does not go limb by limb.
        SDiv | UDiv | SRem | URem => Err(Stop::Mismatch),
    }
}

impl Expander<'_, '_, '_> {
    fn limb_count(&self) -> usize {
        (self.ty.bits() / self.limb.bits()) as usize
    }

    fn limbs(&self, source: &Value) -> Emitted<Limbs> {
        self.pieces(source, self.limb.bits())
    }

    /// The integer in pieces of this width, of which the last may be narrower.
    fn pieces(&self, source: &Value, most_bits: u32) -> Emitted<Limbs> {
        let piece = |from: u32| {
            let width = most_bits.min(self.ty.bits() - from);
            self.settled(self.e.gather(int(width)?, [Piece { source, from, to: 0, width }])?, &[0, -1])
        };
        (0..self.ty.bits()).step_by(most_bits as usize).map(piece).collect()
    }

    /// A limb as a literal if it is one of these likely numbers, so that it shares steps with others that are too.
    fn settled(&self, limb: Value, numbers: &[i64]) -> Emitted {
        let Some(constant) = self.e.constant_of(&limb) else { return Ok(limb) };
        let ty = limb.ty();
        let number = numbers.iter().copied().find(|&number| self.e.is_splat_of(&constant, ty, number));
        number.map_or(Ok(limb), |number| self.e.literal(ty, Bits::from_numbers(ty, &[number])))
    }

    fn join(&self, limbs: Limbs) -> Emitted {
        placement::concat(self.e, &limbs, self.ty)
    }

    /// An operation that works bit by bit, and so can fill each register.
    fn zip(&self, a: &Value, b: &Value, each: impl Fn(&Value, &Value) -> Emitted) -> Emitted {
        let (a, b) = (self.pieces(a, self.register_bits)?, self.pieces(b, self.register_bits)?);
        self.join(a.iter().zip(&b).map(|(a, b)| each(a, b)).collect::<Emitted<_>>()?)
    }

    /// One limb of a sum or difference, and its carry or borrow as 0 or 1.
    fn add_limb(&self, op: Op, a: &Value, b: &Value) -> Emitted<(Value, Value)> {
        let e = self.e;
        if e.constant_of(b).is_some_and(|constant| e.is_splat_of(&constant, self.limb, 0)) {
            return Ok((a.clone(), b.clone()));
        }
        let result = e.binary(op, a, b)?;
        let wrapped = if op == Op::Add { e.binary(Op::ICmpUlt, &result, a) } else { e.binary(Op::ICmpUlt, a, b) };
        Ok((result, e.resize(Op::ZExt, &wrapped?, self.limb)?))
    }

    fn add(&self, op: Op, a: &[Value], b: &[Value]) -> Emitted<Limbs> {
        let (mut limbs, mut carry) = (Vec::new(), self.e.zero(self.limb)?);
        for (a, b) in a.iter().zip(b) {
            let (partial, first) = self.add_limb(op, a, b)?;
            let (limb, second) = self.add_limb(op, &partial, &carry)?;
            carry = self.e.binary(Op::Or, &first, &second)?;
            limbs.push(limb);
        }
        Ok(limbs)
    }

    /// The lowest `count` limbs of the unsigned product.
    fn multiply(&self, a: &Value, b: &Value, count: usize) -> Emitted<Limbs> {
        let (e, a, b) = (self.e, self.limbs(a)?, self.limbs(b)?);
        let mut product = vec![e.zero(self.limb)?; count];
        for (row, a) in a.iter().enumerate() {
            let mut carry = e.zero(self.limb)?;
            for (column, b) in (row..count).zip(&b) {
                // A limb's product and two more limbs always fit in two.
                let (partial, first) = self.add_limb(Op::Add, &e.binary(Op::Mul, a, b)?, &product[column])?;
                let (limb, second) = self.add_limb(Op::Add, &partial, &carry)?;
                carry = e.binary(Op::Add, &e.binary(Op::Add, &e.binary(Op::UMulH, a, b)?, &first)?, &second)?;
                product[column] = limb;
            }
            if let Some(next) = product.get_mut(row + b.len()) {
                *next = carry;
            }
        }
        Ok(product)
    }

    fn compare_all(&self, op: Op, a: &Value, b: &Value) -> Emitted {
        let (e, a, b) = (self.e, self.limbs(a)?, self.limbs(b)?);
        let differ = |so_far: Value, (a, b)| e.binary(Op::Or, &so_far, &e.binary(Op::Xor, a, b)?);
        e.binary_with_number(op, &a.iter().zip(&b).try_fold(e.zero(self.limb)?, differ)?, 0)
    }

    /// An order, by these comparisons of the lowest limbs, of those in the middle, and of the highest.
    fn compare(&self, [lowest, middle, highest]: [Op; 3], a: &Value, b: &Value) -> Emitted {
        use Op::*;
        let (e, a, b) = (self.e, self.limbs(a)?, self.limbs(b)?);
        let mut holds = e.binary(lowest, &a[0], &b[0])?;
        for index in 1..a.len() {
            let decides = e.binary(if index + 1 == a.len() { highest } else { middle }, &a[index], &b[index])?;
            holds = e.binary(Or, &decides, &e.binary(And, &e.binary(ICmpEq, &a[index], &b[index])?, &holds)?)?;
        }
        Ok(holds)
    }

    fn shift(&self, op: Op, value: &Value, count: &Value) -> Emitted {
        let (e, width) = (self.e, self.limb.bits());
        // The stages select among a constant's limbs and their shifted forms, of which any two may be equal.
        let mut limbs = match e.constant_of(value).filter(|_| self.limb_count() > 2) {
            Some(constant) => self.limbs(&e.literal(self.ty, e.pin(&constant, self.ty)?)?)?,
            None => self.limbs(value)?,
        };
        let fill = if op == Op::AShr { e.sign_mask(&limbs[limbs.len() - 1])? } else { e.zero(self.limb)? };
        // Reversed, a left shift also takes each limb from those after it.
        let (forth, back) = if op == Op::Shl { (Op::Shl, Op::LShr) } else { (Op::LShr, Op::Shl) };
        if op == Op::Shl {
            limbs.reverse();
        }
        let (total, count_limbs) = (limbs.len(), self.limbs(count)?);
        let within = self.settled(e.binary_with_number(Op::And, &count_limbs[0], width - 1)?, &[(width - 1).into()])?;
        let is_zero = e.constant_of(&within).map(|count| e.decides(&count, all_within(self.limb, 0, 0)));
        let shifted_limb = |index: usize| {
            let Some(next) = limbs.get(index + 1) else { return e.binary(op, &limbs[index], &within) };
            let spill = match is_zero {
                Some(true) => return Ok(limbs[index].clone()),
                Some(false) => e.binary(back, next, &e.binary(Op::Sub, &e.constant(self.limb, width)?, &within)?)?,
                // In two steps, as one by the whole width would be poison.
                None => e.binary(
                    back,
                    &e.binary_with_number(back, next, 1)?,
                    &e.binary_with_number(Op::Xor, &within, width - 1)?,
                )?,
            };
            e.binary(Op::Or, &e.binary(forth, &limbs[index], &within)?, &spill)
        };
        let mut limbs: Limbs = (0..total).map(shifted_limb).collect::<Emitted<_>>()?;
        for stage in 0..total.ilog2() {
            let bit = width.ilog2() + stage;
            let flag = e.binary(Op::And, &count_limbs[(bit / width) as usize], &e.ones(self.limb, bit % width, 1)?)?;
            let stays = e.binary_with_number(Op::ICmpEq, &flag, 0)?;
            let moved =
                |index: usize| e.select(&stays, &limbs[index], limbs.get(index + (1 << stage)).unwrap_or(&fill));
            limbs = (0..total).map(moved).collect::<Emitted<_>>()?;
        }
        if op == Op::Shl {
            limbs.reverse();
        }
        self.join(limbs)
    }

    fn saturate(&self, op: Op, a: &Value, b: &Value) -> Emitted {
        let (e, ty) = (self.e, self.ty);
        let wrapped = e.binary(if op == Op::SAddSat { Op::Add } else { Op::Sub }, a, b)?;
        let other = if op == Op::SAddSat { &wrapped } else { a };
        let overflow = e.binary(Op::And, &e.binary(Op::Xor, a, &wrapped)?, &e.binary(Op::Xor, b, other)?)?;
        let overflowed = e.binary_with_number(Op::ICmpSlt, &self.limbs(&overflow)?[self.limb_count() - 1], 0)?;
        let bound = e.binary(Op::Xor, &e.sign_mask(a)?, &e.ones(ty, 0, ty.bits() - 1)?)?;
        e.select(&overflowed, &bound, &wrapped)
    }

    fn count(&self, op: Op, value: &Value) -> Emitted {
        let e = self.e;
        let sum = if self.limb.bits() > self.ty.bits().ilog2() { self.limb } else { Type::I16 };
        let mut limbs = self.limbs(value)?;
        if op == Op::Cttz {
            limbs.reverse();
        }
        let count = |limb| e.resize(Op::ZExt, &e.unary(op, limb)?, sum);
        let mut total = count(&limbs[0])?;
        for limb in &limbs[1..] {
            total = if op == Op::Ctpop {
                e.binary(Op::Add, &total, &count(limb)?)?
            } else {
                e.select(
                    &e.binary_with_number(Op::ICmpEq, limb, 0)?,
                    &e.binary_with_number(Op::Add, &total, self.limb.bits())?,
                    &count(limb)?,
                )?
            };
        }
        e.resize(Op::ZExt, &total, self.ty)
    }
}

/// Restoring division, a step for each bit, since a sequence has no loops.
pub(super) fn divide(e: &Emitter<'_, '_>, op: Op, a: &Value, b: &Value) -> Emitted {
    use Op::*;
    let ty = a.ty();
    if let SDiv | SRem = op {
        let magnitude = e.binary(if op == SDiv { UDiv } else { URem }, &e.unary(Abs, a)?, &e.unary(Abs, b)?)?;
        let sign = if op == SDiv { e.binary(Xor, a, b)? } else { a.clone() };
        return e.negate_where(&e.sign_mask(&sign)?, &magnitude);
    }
    // Each bit takes a step on each register of the remainder, and on each of the quotient.
    if 2 * ty.bits() as usize * a.parts.len() > MAX_STEPS {
        return Err(Stop::TooLarge);
    }
    // The dividend's bits leave at the top as the quotient's enter at the bottom.
    let (mut quotient, mut remainder) = (a.clone(), e.zero(ty)?);
    for _ in 0..ty.bits() {
        remainder = e.binary(
            Or,
            &e.binary_with_number(Shl, &remainder, 1)?,
            &e.binary_with_number(LShr, &quotient, ty.bits() - 1)?,
        )?;
        let fits = e.binary(ICmpUge, &remainder, b)?;
        remainder = e.select(&fits, &e.binary(Sub, &remainder, b)?, &remainder)?;
        quotient = e.binary(Or, &e.binary_with_number(Shl, &quotient, 1)?, &e.convert(ZExt, &fits, ty)?)?;
    }
    Ok(if op == UDiv { quotient } else { remainder })
}
