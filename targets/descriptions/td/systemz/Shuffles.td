// Moves of lanes. Lane 0 is the lowest, which the manual calls the last element: so the high half of a pair of
// registers is the first operand, and lane numbers count backward.

// ---- The general permutation

defvar SystemZPairLane = (and (xor $picks, (v16i8 -1)), (v16i8 31));
let When = SystemZHasVectors in
def VPERM : SystemZ<"$dst, $a, $b, $picks", v16i8, (ins v16i8:$a, v16i8:$b, v16i8:$picks),
                    (or (swizzle $b, SystemZPairLane), (swizzle $a, (sub SystemZPairLane, (v16i8 16))))>;

def : Lowering<(shuffle v16i8:$a, v16i8:$b, v16i8:$m), (VPERM $b, $a, (xor $m, (v16i8 31)))>;
def : Lowering<(swizzle v16i8:$a, v16i8:$picks), (VPERM 0, $a, (xor (umin $picks, (v16i8 16)), (v16i8 31)))>;

// Each nibble looks up its mirror image. The table is given twice, so the fifth bit of an index does not matter.
defvar SystemZMirrored = [15, 7, 11, 3, 13, 5, 9, 1, 14, 6, 10, 2, 12, 4, 8, 0];
defvar SystemZMirroredLow = !dag(v16i8, SystemZMirrored, ?);
defvar SystemZMirroredHigh = !dag(v16i8, !foreach(nibble, SystemZMirrored, !shl(nibble, 4)), ?);
def : Lowering<(bitreverse v16i8:$a), (VO (VPERM SystemZMirroredHigh, SystemZMirroredHigh, $a),
                                          (VPERM SystemZMirroredLow, SystemZMirroredLow, (VESRLB $a, 4)))>;

foreach V = [v8i16, v4i32, v2i64] in let When = SystemZHasVectors in {
  defvar bytes = (v16i8 (bitcast $a));
  defvar reversed = !foreach(byte, !range(16), !xor(byte, !sub(!div(V.ElementBits, 8), 1)));
  def : Lowering<(bswap V:$a), (V (bitcast (shuffle bytes, bytes, reversed)))>;
  def : Lowering<(bitreverse V:$a), (V (bitcast (bitreverse (v16i8 (bitcast (bswap $a))))))>;
}

// ---- Shuffles that need no table

let When = SystemZHasVectors in {
  defvar from_pair = (sub !dag(v16i8, !range(16), ?), (v16i8 (splat $n)));
  def VSLDB : SystemZ<"$dst, $a, $b, $n", v16i8, (ins v16i8:$a, v16i8:$b, Imm<i8, 0, 15>:$n),
                      (select (icmp_slt from_pair, (v16i8 0)), (swizzle $b, (add from_pair, (v16i8 16))),
                              (swizzle $a, from_pair))>;

  def VPDI : SystemZ<"$dst, $a, $b, $n", v2i64, (ins v2i64:$a, v2i64:$b, Imm<i32, 0, 5>:$n),
                     (build_vector (extract_lane $b, (xor (and $n, (i32 1)), (i32 1))),
                                   (extract_lane $a, (xor (lshr $n, (i32 2)), (i32 1))))>;
}

// NAME is the width's letter in a mnemonic.
multiclass SystemZLanes<Type V> {
  defvar Lane = !cast<Type>("i" # V.ElementBits);
  defvar last = !sub(V.Lanes, 1);
  defvar merged = !foreach(lane, !range(V.Lanes), !add(!srl(lane, 1), !mul(!and(lane, 1), V.Lanes)));

  let When = SystemZHasVectors in {
    def VMRL # NAME : SystemZBinary<V, (shuffle $b, $a, merged)>;
    def VMRH # NAME : SystemZBinary<V, (shuffle $b, $a, !foreach(lane, merged, !add(lane, !div(V.Lanes, 2))))>;
    def VREP # NAME : SystemZ<"$dst, $a, $n", V, (ins V:$a, Imm<i32, 0, last>:$n),
                              (splat (extract_lane $a, (xor $n, (i32 last))))>;

    // A lane whose index is in a register.
    let Regs = (ins GPR:$dst) in
    def VLGV # NAME : SystemZ<"$dst, $a, 0($n)", Lane, (ins V:$a, i32:$n), (extract_lane $a, (xor $n, (i32 last)))>;
    let Regs = (ins GPR:$x), Tied = "a" in
    def VLVG # NAME : SystemZ<"$dst, $x, 0($n)", V, (ins V:$a, Lane:$x, i32:$n),
                              (insert_lane $a, $x, (xor $n, (i32 last)))>;
  }
  def : Lowering<(extract_lane V:$a, i32:$n), (!cast<Instruction>("VLGV" # NAME) $a, (xor $n, (i32 last)))>;
  def : Lowering<(insert_lane V:$a, Lane:$x, i32:$n), (!cast<Instruction>("VLVG" # NAME) $a, $x, (xor $n, (i32 last)))>;
}
defm B : SystemZLanes<v16i8>;
defm H : SystemZLanes<v8i16>;
defm F : SystemZLanes<v4i32>;
defm G : SystemZLanes<v2i64>;

foreach types = [[v8f16, f16, v8i16, i16], [v4f32, f32, v4i32, i32], [v2f64, f64, v2i64, i64]] in {
  defvar V = types[0];
  defvar Lane = types[1];
  defvar Bits = types[2];
  defvar LaneBits = types[3];
  let When = SystemZHasVectors in {
    def : Lowering<(extract_lane V:$a, i32:$n), (Lane (bitcast (extract_lane (Bits (bitcast $a)), $n)))>;
    def : Lowering<(insert_lane V:$a, Lane:$x, i32:$n),
                   (V (bitcast (insert_lane (Bits (bitcast $a)), (LaneBits (bitcast $x)), $n)))>;
  }
}

// Packing keeps the low half of each lane, which as a shuffle is the even lanes of half the width.
class SystemZPack<Type V> : SystemZBinary<V, (shuffle $b, $a, !range(0, !mul(V.Lanes, 2), 2))>;
let When = SystemZHasVectors in {
  def VPKH : SystemZPack<v16i8>;
  def VPKF : SystemZPack<v8i16>;
  def VPKG : SystemZPack<v4i32>;
}
