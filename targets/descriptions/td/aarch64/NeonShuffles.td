// NEON's shuffles. The table lookups come first, so that an instruction which needs no constant wins a tie.

// ---- Any mask

let When = A64Neon in {
  def TBL_v16i8 : Instruction<"tbl $dst.16b, {$a.16b}, $m.16b", v16i8, (ins v16i8:$a, v16i8:$m), (swizzle $a, $m)>;
  def TBL_v8i8 : Instruction<"tbl $dst.8b, {$a.16b}, $m.8b", v8i8, (ins v16i8:$a, v8i8:$m),
                             NeonHalves<(swizzle $a, (concat $m, $m)), 16>.Low>;
  let Tied = "b" in
  def TBX_v16i8 : Instruction<"tbx $dst.16b, {$a.16b}, $m.16b", v16i8, (ins v16i8:$b, v16i8:$a, v16i8:$m),
                              (select (icmp_ult $m, (v16i8 16)), (swizzle $a, $m), $b)>;
}

// A table of two registers needs them to be neighbours, so a second source takes a second lookup.
def : Lowering<(shuffle v16i8:$a, v16i8:$b, v16i8:$m), (TBX_v16i8 (TBL_v16i8 $a, $m), $b, (sub $m, (v16i8 16)))>;
def : Lowering<(shuffle v8i8:$a, v8i8:$b, v8i8:$m), (TBL_v8i8 (concat $a, $b), $m)>;
def : Lowering<(shuffle v8i8:$a, $a, v8i8:$m),
               (TBL_v8i8 (shuffle $a, $a, !listconcat(!range(8), [?, ?, ?, ?, ?, ?, ?, ?])), (and $m, (v8i8 7)))>;
def : Lowering<(swizzle v8i8:$a, v8i8:$m), (TBL_v8i8 (concat $a, (v8i8 0)), $m)>;

// The index of a wider lane becomes those of its bytes.
foreach T = [v8i16, v8f16, v8bf16, v4i32, v4f32] in {
  defvar I = ArmShape<T>.Int;
  defvar is_half = !eq(T.ElementBits, 16);
  defvar first_byte = (umin $m, (I T.Lanes));
  def : Lowering<(swizzle T:$a, I:$m), (TBL_v16i8 $a, (add (mul first_byte, (I !if(is_half, 0x0202, 0x04040404))),
                                                           (I !if(is_half, 0x0100, 0x03020100))))>;
}

// A lane whose index varies is looked up.
foreach T = [v8i8, v16i8, v8i16, v8f16, v8bf16, v4i32, v4f32] in {
  defvar I = ArmShape<T>.Int;
  defvar index = !if(!eq(T.ElementBits, 32), (i32 $n), (!cast<Type>("i" # T.ElementBits) (trunc $n)));
  let When = A64Neon in def : Lowering<(extract_lane T:$a, i32:$n), (extract_lane (swizzle $a, (I (splat index))), 0)>;
}

// ---- Fixed masks, and those of an immediate

let When = A64Neon in {
  foreach T = [v8i8, v16i8] in {
    defvar suffix = NeonSpelling<T>.Suffix;
    def EXT_#T : Instruction<"ext $dst" # suffix # ", $a" # suffix # ", $b" # suffix # ", #$n", T,
                             (ins T:$a, T:$b, Imm<i8, 1, !sub(T.Lanes, 1)>:$n), ArmByteWindow<T>.Result>;
  }

  foreach T = [v8i8, v4i16, v2i32, v16i8, v8i16, v4i32, v2i64] in {
    defvar spelling = NeonSpelling<T>;
    let Regs = (ins GPR:$a) in
    def DUP_#T : Instruction<"dup $dst" # spelling.Suffix # ", $a", T, (ins T.Element:$a), (splat $a)>;
    def DUP_lane_#T : Instruction<"dup $dst" # spelling.Suffix # ", $a." # spelling.Lane # "[$n]", T,
                                  (ins T:$a, Imm<i32, 0, !sub(T.Lanes, 1)>:$n), (splat (extract_lane $a, $n))>;

    foreach group = !filter(size, [16, 32, 64], !gt(size, T.ElementBits)) in
    def REV#group#_#T : NeonUnary<"rev" # group, T, T, ArmReversal<T, group>.Result>;

    foreach half = [1, 2] in {
      defvar masks = ArmPermutes<T.Lanes, !sub(half, 1)>;
      def ZIP#half#_#T : NeonBinary<"zip" # half, T, (shuffle $a, $b, masks.Zip)>;
      // On two lanes, all three are one.
      if !gt(T.Lanes, 2) then {
        def UZP#half#_#T : NeonBinary<"uzp" # half, T, (shuffle $a, $b, masks.Unzip)>;
        def TRN#half#_#T : NeonBinary<"trn" # half, T, (shuffle $a, $b, masks.Transpose)>;
      }
    }
  }
}

foreach T = [v4i16, v2i32, v1i64, v8i16, v4i32, v2i64] in
def : Lowering<(bswap T:$a), (ArmMember<"REV" # T.ElementBits, ArmShape<T>.Bytes>.Of $a)>;
