// Vector operations that simd128 lacks, where it has a shorter way than the prelude's.

let When = (all_of FeatureSimd128) in {

// ---- Floats

multiclass WasmNumberExtremes<Type T, Operation exact, Operation lax, Instruction propagating, Instruction picking,
                              int worst> {
  // `picking` passes over a second operand that is a NaN, so only the first needs a test.
  defvar a_or_b = (select (fcmp_oeq $a, $a), $a, $b);
  def : Lowering<(lax T:$a, T:$b), (picking a_or_b, $b)>;
  def : Lowering<(exact T:$a, T:$b), (propagating a_or_b, (picking (T worst), $b))>;
}
defm : WasmNumberExtremes<v4f32, fminimumnum, fminnum, F32X4_MIN, F32X4_PMIN, 0x7f800000>;
defm : WasmNumberExtremes<v4f32, fmaximumnum, fmaxnum, F32X4_MAX, F32X4_PMAX, 0xff800000>;
defm : WasmNumberExtremes<v2f64, fminimumnum, fminnum, F64X2_MIN, F64X2_PMIN, 0x7ff0000000000000>;
defm : WasmNumberExtremes<v2f64, fmaximumnum, fmaxnum, F64X2_MAX, F64X2_PMAX, 0xfff0000000000000>;

def : Lowering<(fcopysign v4f32:$a, v4f32:$b), (V128_BITSELECT $b, $a, (v4i32 0x80000000))>;
def : Lowering<(fcopysign v2f64:$a, v2f64:$b), (V128_BITSELECT $b, $a, (v2i64 0x8000000000000000))>;

// ---- Counts of bits

defvar WasmOnesInHalfwords = (I16X8_EXTADD_PAIRWISE_I8X16_U (I8X16_POPCNT $a));
defvar WasmOnesInWords = (I32X4_EXTADD_PAIRWISE_I16X8_U WasmOnesInHalfwords);
def : Lowering<(ctpop v8i16:$a), WasmOnesInHalfwords>;
def : Lowering<(ctpop v4i32:$a), WasmOnesInWords>;
def : Lowering<(ctpop v2i64:$a),
               (lshr (mul (v2i64 (bitcast (I8X16_POPCNT $a))), (v2i64 0x0101010101010101)), (v2i64 56))>;

foreach T = [v16i8, v8i16, v4i32, v2i64] in
  def : Lowering<(cttz T:$a), (ctpop (T (bitcast (V128_ANDNOT (add $a, (T -1)), $a))))>;

// A byte finds itself in the table only if its high nibble is zero, which is when its low nibble counts.
defvar WasmLeadingZerosInNibble = (v16i8 4, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0);
def : Lowering<(ctlz v16i8:$a), (add (swizzle WasmLeadingZerosInNibble, (lshr $a, (v16i8 4))),
                                     (swizzle WasmLeadingZerosInNibble, $a))>;

// The low byte counts only if the high byte is zero.
def : Lowering<(ctlz v8i16:$a),
               (I16X8_EXTADD_PAIRWISE_I8X16_U
                 (V128_ANDNOT (ctlz (v16i8 (bitcast $a))),
                              (lshr (v8i16 (sext (icmp_ugt $a, (v8i16 255)))), (v8i16 8))))>;

// The count is in the exponent of the lane as a float, once a cleared bit keeps it from rounding up.
def : Lowering<(ctlz v4i32:$a),
               (umin (sub (v4i32 158),
                          (lshr (v4i32 (bitcast (F32X4_CONVERT_I32X4_U (V128_ANDNOT $a, (lshr $a, (v4i32 8)))))),
                                (v4i32 23))),
                     (v4i32 32))>;

// ---- Sums of lanes

def : Lowering<(reduce_add v8i16:$a), (trunc (reduce_add (I32X4_EXTADD_PAIRWISE_I16X8_U $a)))>;
def : Lowering<(reduce_add v16i8:$a), (trunc (reduce_add (I16X8_EXTADD_PAIRWISE_I8X16_U $a)))>;

// ---- Reversal

defvar WasmReversedNibbles = (v16i8 0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
def : Lowering<(bitreverse v16i8:$a), (or (swizzle (shl WasmReversedNibbles, (v16i8 4)), (and $a, (v16i8 15))),
                                          (swizzle WasmReversedNibbles, (lshr $a, (v16i8 4))))>;

foreach T = [v8i16, v4i32, v2i64] in {
  defvar bytes = (v16i8 (bitcast $a));
  defvar swapped = (shuffle bytes, bytes, !foreach(byte, !range(16), !xor(byte, !sub(!div(T.ElementBits, 8), 1))));
  def : Lowering<(bswap T:$a), (T (bitcast swapped))>;
  def : Lowering<(bitreverse T:$a), (T (bitcast (bitreverse swapped)))>;
}

// ---- Shifts by a count for each lane

// One step for each bit of the count.
foreach T = [v16i8, v8i16] in foreach shift = [shl, lshr, ashr] in
  def : Lowering<(shift T:$a, T:$n),
                 !foldl((T $a), !range(!logtwo(T.ElementBits)), x, bit_of_count,
                        (select (icmp_eq (and $n, (T !shl(1, bit_of_count))), (T 0)),
                                x, (shift x, (T !shl(1, bit_of_count)))))>;

// A left shift is a product with a power of two, which comes from a table of bytes or from the exponent of a float.
def : Lowering<(shl v8i16:$a, v8i16:$n),
               (mul $a, (v8i16 (bitcast (I8X16_SWIZZLE (v16i8 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0),
                                                       (xor (mul $n, (v8i16 0x0101)), (v8i16 0x0800))))))>;
def : Lowering<(shl v4i32:$a, v4i32:$n),
               (mul $a, (I32X4_TRUNC_SAT_F32X4_U (add (shl $n, (v4i32 23)), (v4i32 0x3f800000))))>;

}
