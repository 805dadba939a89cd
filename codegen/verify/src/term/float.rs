//! Float operations, exactly, in integer terms.

use tdgen_runtime::Op;

use super::{Kind, Term, Terms};
use crate::format::Format;

/// A finite number, in which the top bit of `significand` is worth `2^exponent`.
#[derive(Clone, Copy)]
struct Finite {
    sign: Term,
    exponent: Term,
    significand: Term,
}

/// Room for the signed exponent of any product or quotient, denormals included.
fn exponent_room(format: Format) -> u32 {
    format.exponent_width() + 3
}

impl Terms {
    pub(crate) fn magnitude(&mut self, float: Term) -> Term {
        self.resize(float, self.width(float) - 1)
    }

    pub(crate) fn with_sign(&mut self, float: Term, sign: Term) -> Term {
        let magnitude = self.magnitude(float);
        self.concat(&[magnitude, sign])
    }

    pub(crate) fn negate_float(&mut self, float: Term) -> Term {
        let sign = self.top_bit(float);
        let opposite = self.not(sign);
        self.with_sign(float, opposite)
    }

    pub(crate) fn is_nan(&mut self, format: Format, float: Term) -> Term {
        let magnitude = self.magnitude(float);
        self.is_at_least(magnitude, format.infinity() + 1)
    }

    pub(crate) fn is_float_zero(&mut self, float: Term) -> Term {
        let magnitude = self.magnitude(float);
        self.is(magnitude, 0)
    }

    pub(crate) fn is_denormal(&mut self, format: Format, float: Term) -> Term {
        let field = self.slice(float, format.fraction, format.exponent_width());
        let (is_tiny, is_zero) = (self.is(field, 0), self.is_float_zero(float));
        self.and_not(is_tiny, is_zero)
    }

    fn is_infinite(&mut self, format: Format, float: Term) -> Term {
        let magnitude = self.magnitude(float);
        self.is(magnitude, format.infinity())
    }

    /// Whether one number is less than another, with -0 below +0.
    pub(super) fn precedes(&mut self, a: Term, b: Term) -> Term {
        let [sign_a, sign_b] = [a, b].map(|float| self.top_bit(float));
        let (has_negative, less, greater) = (self.or(sign_a, sign_b), self.ult(a, b), self.ult(b, a));
        self.ite(has_negative, greater, less)
    }

    /// Whether `fptosi` or `fptoui` has a result of this width.
    pub(crate) fn fits_integer(&mut self, format: Format, float: Term, width: u32, is_signed: bool) -> Term {
        let exponent = width - u32::from(is_signed);
        let above = format.power_of_two((exponent as i32).min(format.bias() + 1));
        let below = match is_signed {
            true => (above + (1 << format.fraction.saturating_sub(exponent))).min(format.infinity()),
            false => format.power_of_two(0),
        };
        let (sign, magnitude) = (self.top_bit(float), self.magnitude(float));
        let [negative, positive] = [below, above].map(|limit| self.is_below(magnitude, limit));
        self.ite(sign, negative, positive)
    }

    pub(super) fn expand_float(&mut self, op: Op, format: Format, width: u32, args: &[Term]) -> Term {
        match (op, args) {
            (Op::FSub, &[a, b]) => {
                let negated = self.negate_float(b);
                self.make(Kind::Float(Op::FAdd, format), width, &[a, negated])
            }
            (Op::FAdd, &[a, b]) => self.float_add(format, a, b),
            (Op::FMul | Op::Fma, &[a, b, ref addend @ ..]) => self.float_mul(format, a, b, addend.first().copied()),
            (Op::FDiv, &[a, b]) => self.float_div(format, a, b),
            (Op::FSqrt, &[a]) => self.float_sqrt(format, a),
            (Op::SiToFp | Op::UiToFp, &[a]) => self.integer_to_float(format, a, op == Op::SiToFp),
            (Op::FpToSi | Op::FpToUi, &[a]) => self.float_to_integer(format, a, width),
            (_, &[a]) => self.float_to_whole(op, format, a),
            _ => self.compare_floats(op, format, args[0], args[1]),
        }
    }

    /// Adds to the bits below the point what makes them carry if the number is to grow, and then clears them.
    fn float_to_whole(&mut self, op: Op, format: Format, a: Term) -> Term {
        let (sign, size) = (self.top_bit(a), self.magnitude(a));
        let field = self.above(size, format.fraction);
        let (exponent, fraction) =
            (self.plus(field, (-format.bias()).into()), self.like(size, (1 << format.fraction) - 1));
        let (below_point, zero) = (self.lshr(fraction, exponent), self.like(size, 0));
        let (unit, half) = (self.plus(below_point, 1), format.power_of_two(-1));
        let (increment, least_to_grow, may_grow) = match op {
            Op::FFloor | Op::FCeil => {
                let may_grow = if op == Op::FFloor { sign } else { self.not(sign) };
                (self.ite(may_grow, below_point, zero), 1, may_grow)
            }
            Op::FRoundEven | Op::FRound => {
                let last_bit = self.and(size, unit);
                let tie_grows = if op == Op::FRound { self.truth(true) } else { self.is_nonzero(last_bit) };
                let (doubled, one) = (self.ite(tie_grows, unit, below_point), self.like(size, 1));
                (self.lshr(doubled, one), half + u128::from(op == Op::FRoundEven), self.truth(true))
            }
            _ => (zero, 1, self.truth(false)),
        };
        let carried = self.add(size, increment);
        let (large, is_enough) = (self.and_not(carried, below_point), self.is_at_least(size, least_to_grow));
        let (grows, one) = (self.and(may_grow, is_enough), self.constant(format.width - 1, format.power_of_two(0)));
        let (small, is_small) = (self.ite(grows, one, zero), self.is_below(size, format.power_of_two(0)));
        let whole = self.ite(is_small, small, large);
        let (is_nan, nan) = (self.is_nan(format, a), self.constant(format.width, format.default_nan()));
        let number = self.concat(&[whole, sign]);
        self.ite(is_nan, nan, number)
    }

    fn compare_floats(&mut self, op: Op, format: Format, a: Term, b: Term) -> Term {
        let (a, b) = if matches!(op, Op::FCmpOgt | Op::FCmpOge) { (b, a) } else { (a, b) };
        let (nans, zeros) =
            ([a, b].map(|float| self.is_nan(format, float)), [a, b].map(|float| self.is_float_zero(float)));
        let (unordered, zeros, same, less) = (self.any(&nans), self.all(&zeros), self.eq(a, b), self.precedes(a, b));
        let equal = self.or(same, zeros);
        let if_ordered = match op {
            Op::FCmpOeq | Op::FCmpUne => equal,
            Op::FCmpOlt | Op::FCmpOgt => self.and_not(less, zeros),
            Op::FCmpOle | Op::FCmpOge => self.or(less, equal),
            _ => self.truth(true),
        };
        let holds = self.and_not(if_ordered, unordered);
        if matches!(op, Op::FCmpUne | Op::FCmpUno) { self.not(holds) } else { holds }
    }

    fn unpack(&mut self, format: Format, float: Term, room: u32) -> Finite {
        let (fraction, field) =
            (self.resize(float, format.fraction), self.slice(float, format.fraction, format.exponent_width()));
        let (is_normal, field, one) = (self.is_nonzero(field), self.resize(field, room), self.constant(room, 1));
        let biased = self.ite(is_normal, field, one);
        let exponent = self.plus(biased, (-format.bias()).into());
        Finite { sign: self.top_bit(float), exponent, significand: self.concat(&[fraction, is_normal]) }
    }

    /// Moves the leading one to the top.
    fn normalize(&mut self, Finite { sign, exponent, mut significand }: Finite) -> Finite {
        let width = self.width(significand);
        let mut count = Vec::new();
        for step in (0..width.next_power_of_two().ilog2()).rev().map(|power| 1 << power) {
            let (top, rest) = (self.above(significand, width - step), self.resize(significand, width - step));
            let (is_empty, shifted) = (self.is(top, 0), self.pad(rest, step));
            significand = self.ite(is_empty, shifted, significand);
            count.insert(0, is_empty);
        }
        count.push(self.truth(false));
        let count = self.concat(&count);
        let count = self.resize(count, self.width(exponent));
        Finite { sign, exponent: self.sub(exponent, count), significand }
    }

    /// Shifts right, and sets the lowest bit if any that was set is lost.
    fn shift_sticky(&mut self, value: Term, count: Term) -> Term {
        let all = self.like(value, -1);
        let (kept, shifted) = (self.shl(all, count), self.lshr(value, count));
        let lost = self.and_not(value, kept);
        let sticky = self.is_nonzero(lost);
        let sticky = self.resize(sticky, self.width(value));
        self.or(shifted, sticky)
    }

    fn round(&mut self, format: Format, number: Finite) -> Term {
        let is_zero = self.is(number.significand, 0);
        let Finite { sign, exponent, significand } = self.normalize(number);
        // The stored bits, the implicit one, a guard bit and a sticky bit.
        let needed = format.fraction + 3;
        let significand = self.pad(significand, needed.saturating_sub(self.width(significand)));
        let excess = self.width(significand) - needed + 1;
        let lowest = self.resize(significand, excess);
        let parts = [self.is_nonzero(lowest), self.above(significand, excess)];
        let significand = self.concat(&parts);

        // The implicit one adds to this, as does a carry from rounding.
        let field = self.plus(exponent, (format.bias() - 1).into());
        let (is_denormal, zero) = (self.top_bit(field), self.like(field, 0));
        let deficit = self.sub(zero, field);
        let (count, stored) = (self.ite(is_denormal, deficit, zero), self.ite(is_denormal, zero, field));
        let significand = self.shift_sticky(significand, count);
        let [sticky, guard, odd] = [0, 1, 2].map(|index| self.bit(significand, index));
        let past_tie = self.or(sticky, odd);
        let (up, kept, low_field) =
            (self.and(guard, past_tie), self.above(significand, 2), self.resize(stored, format.exponent_width()));
        let [up, kept] = [up, kept].map(|part| self.resize(part, format.width - 1));
        let low_field = self.pad(low_field, format.fraction);
        let unrounded = self.add(low_field, kept);
        let rounded = self.add(unrounded, up);

        let overflows = self.is_at_least(stored, 2 * format.bias() as u128);
        let (infinity, zero) = (self.constant(format.width - 1, format.infinity()), self.like(rounded, 0));
        let nonzero = self.ite(overflows, infinity, rounded);
        let magnitude = self.ite(is_zero, zero, nonzero);
        self.concat(&[magnitude, sign])
    }

    /// The rounded number, unless the result is a NaN, or else an infinity of this sign.
    fn finish(&mut self, format: Format, number: Finite, nans: &[Term], infinite: &[Term], sign: Term) -> Term {
        let (rounded, is_nan, is_infinite) = (self.round(format, number), self.any(nans), self.any(infinite));
        let [nan, infinity] = [format.default_nan(), format.infinity()].map(|bits| self.constant(format.width, bits));
        let infinity = self.with_sign(infinity, sign);
        let result = self.ite(is_infinite, infinity, rounded);
        self.ite(is_nan, nan, result)
    }

    pub(super) fn convert_float(&mut self, from: Format, to: Format, a: Term) -> Term {
        let number = self.unpack(from, a, exponent_room(from).max(exponent_room(to)));
        let (is_nan, is_infinite) = (self.is_nan(from, a), self.is_infinite(from, a));
        self.finish(to, number, &[is_nan], &[is_infinite], number.sign)
    }

    fn integer_to_float(&mut self, format: Format, a: Term, is_signed: bool) -> Term {
        let (width, sign) = (self.width(a), if is_signed { self.top_bit(a) } else { self.truth(false) });
        let exponent = self.constant(exponent_room(format).max(width.ilog2() + 3), (width - 1).into());
        let significand = self.negate_if(sign, a);
        self.round(format, Finite { sign, exponent, significand })
    }

    fn float_to_integer(&mut self, format: Format, a: Term, width: u32) -> Term {
        let Finite { sign, exponent, significand } = self.unpack(format, a, exponent_room(format));
        // A negative exponent reads as a huge count, which leaves zero.
        let wide = self.resize(significand, width.min(format.bias() as u32 + 1) + format.fraction);
        let shifted = self.shl(wide, exponent);
        let whole = self.above(shifted, format.fraction);
        let whole = self.resize(whole, width);
        self.negate_if(sign, whole)
    }

    /// The sum, with a sticky lowest bit. Where exponents differ, the greater number must have its top bit set.
    fn sum(&mut self, a: Finite, b: Finite) -> Finite {
        let [size_a, size_b] = [a, b].map(|number| self.concat(&[number.significand, number.exponent]));
        let swaps = self.slt(size_a, size_b);
        let [great, small] = [(b, a), (a, b)].map(|(x, y)| Finite {
            sign: self.ite(swaps, x.sign, y.sign),
            exponent: self.ite(swaps, x.exponent, y.exponent),
            significand: self.ite(swaps, x.significand, y.significand),
        });
        let [left, right] = [great, small].map(|number| {
            let padded = self.pad(number.significand, 3);
            self.resize(padded, self.width(padded) + 1)
        });
        let distance = self.sub(great.exponent, small.exponent);
        let right = self.shift_sticky(right, distance);
        let (subtracts, difference, total) = (self.xor(a.sign, b.sign), self.sub(left, right), self.add(left, right));
        let significand = self.ite(subtracts, difference, total);
        let (is_zero, both_negative) = (self.is(significand, 0), self.and(a.sign, b.sign));
        Finite {
            sign: self.ite(is_zero, both_negative, great.sign),
            exponent: self.plus(great.exponent, 1),
            significand,
        }
    }

    fn float_add(&mut self, format: Format, a: Term, b: Term) -> Term {
        let [x, y] = [a, b].map(|float| self.unpack(format, float, exponent_room(format)));
        let infinite = [a, b].map(|float| self.is_infinite(format, float));
        let (total, opposed) = (self.sum(x, y), self.xor(x.sign, y.sign));
        let nans = [self.is_nan(format, a), self.is_nan(format, b), self.all(&[infinite[0], infinite[1], opposed])];
        let sign = self.ite(infinite[0], x.sign, y.sign);
        self.finish(format, total, &nans, &infinite, sign)
    }

    /// `a * b`, or `a * b + c`, of finite floats.
    fn product_sum(&mut self, format: Format, a: Term, b: Term, addend: Option<Term>) -> Finite {
        let (room, precision) = (exponent_room(format), format.fraction + 1);
        let [x, y] = [a, b].map(|float| self.unpack(format, float, room));
        let [wide_x, wide_y] = [x, y].map(|number| self.resize(number.significand, 2 * precision));
        let (sign, exponent) = (self.xor(x.sign, y.sign), self.add(x.exponent, y.exponent));
        let product = Finite { sign, exponent: self.plus(exponent, 1), significand: self.mul(wide_x, wide_y) };
        let Some(c) = addend else { return product };

        let z = self.unpack(format, c, room);
        let z = Finite { significand: self.pad(z.significand, precision), ..z };
        let [product, z] = [product, z].map(|number| {
            let (normal, is_zero) = (self.normalize(number), self.is(number.significand, 0));
            let least = self.number(room, -(1 << (room - 2)));
            Finite { exponent: self.ite(is_zero, least, normal.exponent), ..normal }
        });
        self.sum(product, z)
    }

    pub(super) fn underflows(&mut self, format: Format, a: Term, b: Term, addend: Option<Term>) -> Term {
        let number = self.product_sum(format, a, b, addend);
        let (is_zero, normal) = (self.is(number.significand, 0), self.normalize(number));
        let least = self.like(normal.exponent, (1 - format.bias()).into());
        let is_tiny = self.slt(normal.exponent, least);
        self.and_not(is_tiny, is_zero)
    }

    fn float_mul(&mut self, format: Format, a: Term, b: Term, addend: Option<Term>) -> Term {
        let (number, signs) = (self.product_sum(format, a, b, addend), [a, b].map(|float| self.top_bit(float)));
        let infinite = [a, b].map(|float| self.is_infinite(format, float));
        let zero = [a, b].map(|float| self.is_float_zero(float));
        let (sign, is_infinite, has_zero) = (self.xor(signs[0], signs[1]), self.any(&infinite), self.any(&zero));
        let mut nans = vec![self.is_nan(format, a), self.is_nan(format, b), self.and(is_infinite, has_zero)];
        let Some(c) = addend else { return self.finish(format, number, &nans, &infinite, sign) };

        let (c_sign, c_is_infinite) = (self.top_bit(c), self.is_infinite(format, c));
        let opposed = self.xor(sign, c_sign);
        nans.extend([self.is_nan(format, c), self.all(&[is_infinite, c_is_infinite, opposed])]);
        let sign = self.ite(is_infinite, sign, c_sign);
        self.finish(format, number, &nans, &[is_infinite, c_is_infinite], sign)
    }

    fn float_div(&mut self, format: Format, a: Term, b: Term) -> Term {
        let [x, y] = [a, b].map(|float| {
            let number = self.unpack(format, float, exponent_room(format));
            self.normalize(number)
        });
        let (infinite, zero) =
            ([a, b].map(|float| self.is_infinite(format, float)), [a, b].map(|float| self.is_float_zero(float)));
        let extra = format.fraction + 3;
        let dividend = self.pad(x.significand, extra);
        let divisor = self.resize(y.significand, self.width(dividend));
        let (quotient, rest) =
            (self.udiv(dividend, divisor), self.make(Kind::URem, self.width(dividend), &[dividend, divisor]));
        let parts = [self.is_nonzero(rest), self.resize(quotient, extra + 1)];
        let (significand, nothing) = (self.concat(&parts), self.constant(extra + 2, 0));
        let (sign, exponent) = (self.xor(x.sign, y.sign), self.sub(x.exponent, y.exponent));
        let number = Finite { sign, exponent, significand: self.ite(infinite[1], nothing, significand) };
        let nans = [self.is_nan(format, a), self.is_nan(format, b), self.all(&infinite), self.all(&zero)];
        self.finish(format, number, &nans, &[infinite[0], zero[1]], sign)
    }

    fn float_sqrt(&mut self, format: Format, a: Term) -> Term {
        let number = self.unpack(format, a, exponent_room(format));
        let Finite { sign, exponent, significand } = self.normalize(number);
        let digits = format.fraction + 2;
        let odd = self.pad(significand, digits + 1);
        let (is_odd, halved) = (self.bit(exponent, 0), self.above(odd, 1));
        let even = self.resize(halved, 2 * digits);
        let square = self.ite(is_odd, odd, even);

        let (mut root, mut rest, one) = (self.truth(false), self.truth(false), self.constant(2, 1));
        for digit in (0..digits).rev() {
            let pair = self.slice(square, 2 * digit, 2);
            let [next, trial] = [[pair, rest], [one, root]].map(|parts| {
                let joined = self.concat(&parts);
                self.resize(joined, digits - digit + 3)
            });
            let (too_great, reduced) = (self.ult(next, trial), self.sub(next, trial));
            let bit = self.not(too_great);
            (root, rest) = (self.concat(&[bit, root]), self.ite(too_great, next, reduced));
        }
        let (parts, half) = ([self.is_nonzero(rest), self.resize(root, digits)], self.above(exponent, 1));
        let number = Finite { sign, exponent: self.sext(half, self.width(exponent)), significand: self.concat(&parts) };
        let (is_zero, is_infinite) = (self.is_float_zero(a), self.is_infinite(format, a));
        let nans = [self.is_nan(format, a), self.and_not(sign, is_zero)];
        self.finish(format, number, &nans, &[is_infinite], sign)
    }
}
