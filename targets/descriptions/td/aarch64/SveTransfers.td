// The moves, constants, loads and stores of SVE's registers.

let When = A64Sve in {
  def MOV_copy_z : MoveBits<"orr $dst.d, $a.d, $a.d", ZPR, ZPR, nxv2i64>, FreeCopy;
  let Cost = 3 in def LDR_z : Load<"ldr $dst, [$m:base]", ZPR, nxv2i64>;
  def STR_z : Store<"str $a, [$dst:base]", ZPR, nxv2i64>;
  foreach T = SveInts in {
    def DUP_general_#T : MoveToAllLanes<"dup $dst" # SveShape<T>.Lane # ", $a", ZPR, GPR, T>;
    def DUP_imm_#T : MoveNumber<"dup $dst" # SveShape<T>.Lane # ", #$i", ZPR, T, -128, 127>;
    if !gt(T.ElementBits, 8) then
      def DUP_imm_8_#T : MoveNumber<"dup $dst" # SveShape<T>.Lane # ", #$i, lsl #8", ZPR, T, -128, 127,
                                    (shl $i, (T 8))>;
  }

  def MOV_copy_p : MoveBits<"orr $dst.b, $a/z, $a.b, $a.b", PPR, PPR, nxv16i1>, FreeCopy;
  let Cost = 3 in def LDR_p : Load<"ldr $dst, [$m:base]", PPR, nxv16i1>;
  def STR_p : Store<"str $a, [$dst:base]", PPR, nxv16i1>;
  def PFALSE : MoveConstant<"pfalse $dst.b", PPR, nxv16i1, 0>;
  def PTRUE_constant : MoveConstant<"ptrue $dst.b", PPR, nxv16i1, 1>;
}
