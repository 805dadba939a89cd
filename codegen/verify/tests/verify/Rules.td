// Rules that are `right`, `wrong` on edge values, or wrong so `rarely` that only the prover finds it.
// The prover must refute them unaided, but for those that are `plainly wrong`, on which it is slow unoptimized.
include "tdgen/Target.td"

def R : RegisterClass<64>;
def V : RegisterClass<128>;
def : Legal<R, [i32, i64, f32]>;
def : Legal<V, [v16i8, v8i16, v4i32, v2i64, v4f32]>;

def Carry : Flag;
let Sets = (ins (Carry (icmp_ult (add $a, $b), $a))) in
def ADDS : Instruction<"adds $dst, $a, $b", i32, (ins i32:$a, i32:$b), (add $a, $b)>;
def PICK : Instruction<"pick $dst, $a, $b", i32, (ins Carry:$c, i32:$a, i32:$b), (select $c, $a, $b)>;
def AND : Instruction<"and $dst, $a, $b", v4i32, (ins v4i32:$a, v4i32:$b), (and $a, $b)>;
def XOR : Instruction<"xor $dst, $a, $b", v4i32, (ins v4i32:$a, v4i32:$b), (xor $a, $b)>;
def SHLI : Instruction<"shli $dst, $a, $n", v8i16, (ins v8i16:$a, Imm<v8i16, 0, 7>:$n), (shl $a, $n)>;
def MULLO : Instruction<"mullo $dst, $a, $b", v2i64, (ins v2i64:$a, v2i64:$b),
                        (mul (and $a, (v2i64 0xffffffff)), (and $b, (v2i64 0xffffffff)))>;
let Assumes = [NoDenormals] in
def FLUSHMUL : Instruction<"fmul $dst, $a, $b", v4f32, (ins v4f32:$a, v4f32:$b), (fmul $a, $b)>;
let Assumes = [AnyNaN] in
def LOOSEMIN : Instruction<"fmin $dst, $a, $b", v4f32, (ins v4f32:$a, v4f32:$b), (fminimum $a, $b)>;

def clamp : Intrinsic<"clamp", f32, (ins f32:$x, f32:$lo, f32:$hi), (fminimum (fmaximum $x, $lo), $hi)>;
def negated_sum : Intrinsic<"negated_sum", f32, (ins f32:$a, f32:$b), (fneg (fadd $a, $b))>;
def twice_frozen : Intrinsic<"twice_frozen", i32, (ins i32:$a), (add (freeze $a), (freeze $a))>;

// right: a flag carries from one instruction to the next
def : Lowering<(uadd_sat i32:$a, i32:$b), (PICK (Carry (ADDS $a, $b)), (i32 -1), (ADDS $a, $b))>;
// wrong: the arms are swapped
def : Lowering<(uadd_sat i32:$a, i32:$b), (PICK (Carry (ADDS $a, $b)), (ADDS $a, $b), (i32 -1))>;
// rarely: one value of four billion
def : Lowering<(add i32:$a, i32:$b), (select (icmp_eq $a, (i32 0x12345678)), $a, (add $a, $b))>;

// right: instructions see one value for a poison operand, under any type
def : Lowering<(select v4i1:$c, v4f32:$a, v4f32:$b), (XOR $b, (AND (v4i32 (sext $c)), (XOR $a, $b)))>;
// wrong: operations spread the poison of the other arm
def : Lowering<(select i1:$c, i32:$a, i32:$b), (xor $b, (and (i32 (sext $c)), (xor $a, $b)))>;
// wrong: a count of zero shifts by the width
def : Lowering<(rotl i32:$a, i32:$n), (or (shl $a, (and $n, (i32 31))), (lshr $a, (sub (i32 32), (and $n, (i32 31)))))>;
// wrong: a freeze must end poison
def : Lowering<(freeze i32:$a), (add $a, (i32 0))>;
// right: the source may freeze to anything
def : Lowering<(freeze i32:$a), (freeze (xor $a, (i32 0)))>;
// right: and so may one within an intrinsic
def : Lowering<(twice_frozen i32:$a), (shl (freeze $a), (i32 1))>;
// wrong: it divides by zero where the source does not
def : Lowering<(mul i32:$a, i32:$b), (add (mul $a, $b), (and (udiv (i32 1), $b), (i32 0)))>;
// right: the source has the same undefined behaviour
def : Lowering<(sdiv i8:$a, i8:$b), (i8 (trunc (sdiv (i32 (sext $a)), (i32 (sext $b)))))>;

// right: an immediate's range is a precondition
def : Lowering<(rotl v8i16:$a, v8i16:$n), (or (SHLI $a, $n), (lshr (lshr $a, (v8i16 1)), (sub (v8i16 15), $n)))>;
// right: a computed one's too
def : Lowering<(shl v8i16:$a, v8i16:$n), (SHLI (shl $a, (v8i16 8)), (sub $n, (v8i16 8)))>;
// right: a shuffle for any mask
def : Lowering<(shuffle v4i32:$a, v4i32:$b, v4i32:$m),
               (or (swizzle (freeze $a), $m), (swizzle (freeze $b), (sub $m, (v4i32 4))))>;
// wrong: the second vector's lanes are off by one
def : Lowering<(shuffle v4i32:$a, v4i32:$b, v4i32:$m),
               (or (swizzle (freeze $a), $m), (swizzle (freeze $b), (sub $m, (v4i32 3))))>;

defvar a_high = (lshr $a, (v2i64 32));
defvar b_high = (lshr $b, (v2i64 32));
// right: a product from narrower ones
def : Lowering<(mul v2i64:$a, v2i64:$b), (add (MULLO $a, $b), (shl (add (MULLO a_high, $b), (MULLO $a, b_high)), (v2i64 32)))>;
// plainly wrong: a cross term is lost
def : Lowering<(mul v2i64:$a, v2i64:$b), (add (MULLO $a, $b), (shl (MULLO a_high, $b), (v2i64 32)))>;

// right: either NaN will do
def : Lowering<(fminimum f32:$a, f32:$b), (fminimum $b, $a)>;
// right: either zero will do, and either rule for a signalling NaN
def : Lowering<(fminnum f32:$a, f32:$b), (fminimumnum $b, $a)>;
// wrong: but not the other way round
def : Lowering<(fminimumnum f32:$a, f32:$b), (fminnum $a, $b)>;
// wrong: arithmetic may give any NaN
def : Lowering<(fminimum f32:$a, f32:$b), (select (fcmp_uno $a, $b), (fadd $a, $b), (fminimumnum $a, $b))>;
// right: unless any will do
let Assumes = [AnyNaN] in
def : Lowering<(fminimum f32:$a, f32:$b), (select (fcmp_uno $a, $b), (fadd $a, $b), (fminimumnum $a, $b))>;
// right: an instruction's assumptions are the rule's
def : Lowering<(fmaximum v4f32:$a, v4f32:$b), (fneg (LOOSEMIN (fneg $a), (fneg $b)))>;
// wrong: they promise nothing of inner values
def : Lowering<(fmul v4f32:$a, v4f32:$b), (FLUSHMUL (fmul $a, $b), (FLUSHMUL (v4f32 1), (v4f32 0x7f000000)))>;
// right: choices within an intrinsic
def : Lowering<(clamp f32:$x, f32:$lo, f32:$hi), (fminimum $hi, (fmaximum $x, $lo))>;
// right: a NaN within an intrinsic
def : Lowering<(negated_sum f32:$a, f32:$b), (fneg (fadd $b, $a))>;
// wrong: the sum of opposites is +0 either way
def : Lowering<(negated_sum f32:$a, f32:$b), (fsub (fneg $a), $b)>;

// right: f32 has over twice the precision of f16
def : Lowering<(fdiv f16:$a, f16:$b), (f16 (fptrunc (fdiv (f32 (fpext $a)), (f32 (fpext $b)))))>;
// plainly wrong: a fused sum can land on a tie
def : Lowering<(fma bf16:$a, bf16:$b, bf16:$c),
               (bf16 (fptrunc (fma (f32 (fpext $a)), (f32 (fpext $b)), (f32 (fpext $c)))))>;
// wrong: a conversion by way of f32 rounds twice
def : Lowering<(f16 (fptrunc f64:$a)), (f16 (fptrunc (f32 (fptrunc $a))))>;
// right: an integer in the low bits of a large float
def : Lowering<(f32 (uitofp i16:$a)), (fsub (f32 (bitcast (or (i32 (zext $a)), (i32 0x4b000000)))), (f32 0x4b000000))>;
// wrong: half of the range is poison
def : Lowering<(i32 (fptoui f32:$a)), (i32 (fptosi $a))>;

// right: a division by multiplying
def : Lowering<(udiv i64:$a, (i64 5)), (lshr (umulh $a, (i64 0xcccccccccccccccd)), (i64 2))>;
defvar estimate = (umulh $a, (i32 0x24924925));
// right: with a factor of 33 bits
def : Lowering<(udiv i32:$a, (i32 7)), (lshr (add (lshr (sub $a, estimate), (i32 1)), estimate), (i32 2))>;
// plainly wrong: a factor of 32 bits is too coarse
def : Lowering<(udiv i32:$a, (i32 7)), (lshr (umulh $a, (i32 0x92492493)), (i32 2))>;
