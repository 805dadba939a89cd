// Integer lanes in the vector registers.

let When = SystemZHasVectors in def : Booleans<[v16i8, v8i16, v4i32, v2i64, v8f16, v4f32, v2f64], sext>;

// ---- Logic

let When = SystemZHasVectors in {
  def VN : SystemZBinary<v16i8, (and $a, $b)>;
  def VO : SystemZBinary<v16i8, (or $a, $b)>;
  def VX : SystemZBinary<v16i8, (xor $a, $b)>;
  def VNC : SystemZBinary<v16i8, (andnot $a, $b)>;
  def VSEL : SystemZ<"$dst, $a, $b, $mask", v16i8, (ins v16i8:$a, v16i8:$b, v16i8:$mask),
                     (or (and $a, $mask), (and $b, (xor $mask, (v16i8 -1))))>;
}
def : Lowering<(bitselect v16i8:$mask, v16i8:$a, v16i8:$b), (VSEL $a, $b, $mask)>;

// ---- What every width has. NAME is the width's letter in a mnemonic.

multiclass SystemZIntegerLanes<Type V> {
  defvar top = !sub(V.ElementBits, 1);
  defvar Mask = Vec<V.Lanes, i1>;

  let When = SystemZHasVectors in {
    def VA # NAME : SystemZBinary<V, (add $a, $b)>;
    def VS # NAME : SystemZBinary<V, (sub $a, $b)>;
    def VLC # NAME : SystemZUnary<V, V, (sub (V 0), $a)>;
    def VLP # NAME : SystemZUnary<V, V, (abs $a)>;
    def VMN # NAME : SystemZBinary<V, (smin $a, $b)>;
    def VMX # NAME : SystemZBinary<V, (smax $a, $b)>;
    def VMNL # NAME : SystemZBinary<V, (umin $a, $b)>;
    def VMXL # NAME : SystemZBinary<V, (umax $a, $b)>;
    def VAVG # NAME : SystemZBinary<V, (savg_ceil $a, $b)>;
    def VAVGL # NAME : SystemZBinary<V, (uavg_ceil $a, $b)>;
    def VCLZ # NAME : SystemZUnary<V, V, (ctlz $a)>;
    def VCTZ # NAME : SystemZUnary<V, V, (cttz $a)>;

    def VCEQ # NAME : SystemZBinary<V, (sext (icmp_eq $a, $b))>;
    def VCH # NAME : SystemZBinary<V, (sext (icmp_sgt $a, $b))>;
    def VCHL # NAME : SystemZBinary<V, (sext (icmp_ugt $a, $b))>;
    def : Lowering<(select Mask:$c, V:$a, V:$b), (VSEL $a, $b, (V (sext $c)))>;

    foreach op = [shl, lshr, ashr] in {
      defvar stem = !cond(!eq(op, shl): "VESL", !eq(op, lshr): "VESRL", true: "VESRA");
      def "" # stem # "V" # NAME : SystemZBinary<V, (op $a, (and $b, (V top)))>;
      def : Lowering<(op V:$a, V:$b), (!cast<Instruction>(stem # "V" # NAME) $a, $b)>;
      def "" # stem # NAME : SystemZImmediate<V, 0, top, (op $a, $b)>;
      def "" # stem # NAME # _scalar : SystemZ<"$dst, $a, 0($n)", V, (ins V:$a, i32:$n),
                                               (!cast<Operation>(!cast<string>(op) # "_scalar") $a, $n)>;
    }
    def VERLLV # NAME : SystemZBinary<V, (rotl $a, $b)>;
    def VERLL # NAME : SystemZImmediate<V, 0, top, (rotl $a, $b)>;
    def : Lowering<(rotr V:$a, Imm<V, 1, top>:$b),
                   (!cast<Instruction>("VERLL" # NAME) $a, (sub (V V.ElementBits), $b))>;
  }

  let When = !if(!eq(V, v2i64), SystemZHasVectors3, SystemZHasVectors) in {
    // VMLH is the high half of an unsigned product, so the low half on halfwords is VMLHW.
    def VML # NAME # !if(!eq(V, v8i16), "W", "") : SystemZBinary<V, (mul $a, $b)>;
    def VMH # NAME : SystemZBinary<V, (smulh $a, $b)>;
    def VMLH # NAME : SystemZBinary<V, (umulh $a, $b)>;
  }

  if !ge(V.ElementBits, 32) then let When = SystemZHasVectors3, Cost = SlowCosts<V>.Division in {
    def VD # NAME : SystemZBinary<V, (sdiv $a, $b), "$dst, $a, $b, 0">;
    def VDL # NAME : SystemZBinary<V, (udiv $a, $b), "$dst, $a, $b, 0">;
    def VR # NAME : SystemZBinary<V, (srem $a, $b), "$dst, $a, $b, 0">;
    def VRL # NAME : SystemZBinary<V, (urem $a, $b), "$dst, $a, $b, 0">;
  }
}
defm B : SystemZIntegerLanes<v16i8>;
defm H : SystemZIntegerLanes<v8i16>;
defm F : SystemZIntegerLanes<v4i32>;
defm G : SystemZIntegerLanes<v2i64>;

// ---- The whole register as one integer

let When = SystemZHasVectors in {
  def VAQ : SystemZBinary<i128, (add $a, $b)>;
  def VSQ : SystemZBinary<i128, (sub $a, $b)>;
}
def : Lowering<(and i128:$a, i128:$b), (VN $a, $b)>;
def : Lowering<(or i128:$a, i128:$b), (VO $a, $b)>;
def : Lowering<(xor i128:$a, i128:$b), (VX $a, $b)>;

// ---- Sums across lanes. A wide lane gets the sum of its narrow lanes in $a, and the lowest of them in $b.

class SystemZSum<Type Wide, Type Narrow> : SystemZ<"$dst, $a, $b", Wide, (ins Narrow:$a, Narrow:$b), ?> {
  defvar lowest = (Wide !sub(!shl(1, Narrow.ElementBits), 1));
  let Semantics = !foldl((and (Wide (bitcast $b)), lowest), !range(0, Wide.ElementBits, Narrow.ElementBits), sum, start,
                         (add sum, (and (lshr (Wide (bitcast $a)), (Wide start)), lowest)));
  let When = SystemZHasVectors;
}
def VSUMB : SystemZSum<v4i32, v16i8>;
def VSUMH : SystemZSum<v4i32, v8i16>;
def VSUMGF : SystemZSum<v2i64, v4i32>;
def VSUMQF : SystemZSum<i128, v4i32>;

def : Lowering<(uadd_pairs v8i16:$a), (VSUMH $a, 0)>;
def : Lowering<(uadd_pairs v4i32:$a), (VSUMGF $a, 0)>;
def : Lowering<(reduce_add v16i8:$a), (i8 (trunc (VSUMQF (VSUMB $a, 0), 0)))>;
def : Lowering<(reduce_add v8i16:$a), (i16 (trunc (VSUMQF (VSUMH $a, 0), 0)))>;
def : Lowering<(reduce_add v4i32:$a), (i32 (trunc (VSUMQF $a, 0)))>;

// ---- Population counts

let When = SystemZHasVectors in def VPOPCT : SystemZUnary<v16i8, v16i8, (ctpop $a), "$dst, $a, 0">;
let When = SystemZHasVectors1 in {
  def VPOPCTH : SystemZUnary<v8i16, v8i16, (ctpop $a)>;
  def VPOPCTF : SystemZUnary<v4i32, v4i32, (ctpop $a)>;
  def VPOPCTG : SystemZUnary<v2i64, v2i64, (ctpop $a)>;
}
def : Lowering<(ctpop v8i16:$a), (VESRLH (VMLHW (VPOPCT $a), 0x0101), 8)>;
def : Lowering<(ctpop v4i32:$a), (VSUMB (VPOPCT $a), 0)>;
def : Lowering<(ctpop v2i64:$a), (VSUMGF (VSUMB (VPOPCT $a), 0), 0)>;

// ---- Extension of the low or the high half, and whole products

multiclass SystemZUnpack<Type Narrow, Type Wide> {
  defvar Half = Vec<Wide.Lanes, !cast<Type>("i" # Narrow.ElementBits)>;
  defvar Both = Vec<Narrow.Lanes, !cast<Type>("i" # Wide.ElementBits)>;
  defvar lower = (shuffle $a, $a, !range(Wide.Lanes));
  defvar upper = (shuffle $a, $a, !range(Wide.Lanes, Narrow.Lanes));

  foreach extend = [sext, zext] in {
    defvar stem = !if(!eq(extend, sext), "VUP", "VUPL");
    // VUPLH is the unsigned extension of a high half, so the signed one of low halfwords is VUPLHW.
    defvar low = stem # "L" # NAME # !if(!and(!eq(extend, sext), !eq(Narrow, v8i16)), "W", "");
    defvar high = stem # "H" # NAME;
    let When = SystemZHasVectors in {
      let Regs = (ins VR:$a) in def "" # low : SystemZUnary<Wide, Half, (extend $a)>;
      def "" # high : SystemZUnary<Wide, Narrow, (extend upper)>;
    }
    def : Lowering<(Both (extend Narrow:$a)), (concat (!cast<Instruction>(low) lower), (!cast<Instruction>(high) $a))>;
    def : Lowering<(!if(!eq(extend, sext), sext_high, zext_high) Narrow:$a), (!cast<Instruction>(high) $a)>;
  }

  // The manual counts lanes from the other end, so its even ones are the odd ones here.
  defvar even = !range(0, Narrow.Lanes, 2);
  defvar odd = !range(1, Narrow.Lanes, 2);
  let When = SystemZHasVectors in {
    def VME # NAME : SystemZ<"$dst, $a, $b", Wide, (ins Narrow:$a, Narrow:$b),
                             (smul_wide (shuffle $a, $a, odd), (shuffle $b, $b, odd))>;
    def VMAO # NAME : SystemZ<"$dst, $a, $b, $c", Wide, (ins Narrow:$a, Narrow:$b, Wide:$c),
                              (add (smul_wide (shuffle $a, $a, even), (shuffle $b, $b, even)), $c)>;
  }
  def : Lowering<(sdot2 Narrow:$a, Narrow:$b),
                 (!cast<Instruction>("VMAO" # NAME) $a, $b, (!cast<Instruction>("VME" # NAME) $a, $b))>;
}
defm B : SystemZUnpack<v16i8, v8i16>;
defm H : SystemZUnpack<v8i16, v4i32>;
defm F : SystemZUnpack<v4i32, v2i64>;

// ---- Packs that saturate. NAME is the letter of the wider lanes.

multiclass SystemZSaturatingPacks<Type Wide, Type Narrow> {
  defvar Half = Vec<Wide.Lanes, !cast<Type>("i" # Narrow.ElementBits)>;
  let When = SystemZHasVectors in {
    def VPKS # NAME : SystemZ<"$dst, $b, $a", Narrow, (ins Wide:$a, Wide:$b), (narrow_ssat $a, $b)>;
    def VPKLS # NAME : SystemZ<"$dst, $b, $a", Narrow, (ins Wide:$a, Wide:$b), (Narrow (trunc_usat (concat $a, $b)))>;
  }
  defvar signed = !cast<Instruction>("VPKS" # NAME);
  defvar unsigned = !cast<Instruction>("VPKLS" # NAME);
  def : Lowering<(narrow_ssat_u Wide:$a, Wide:$b), (unsigned (smax $a, 0), (smax $b, 0))>;
  def : Lowering<(Half (trunc_ssat Wide:$a)), (shuffle (signed $a, $a), (signed $a, $a), !range(Wide.Lanes))>;
  def : Lowering<(Half (trunc_usat Wide:$a)), (shuffle (unsigned $a, $a), (unsigned $a, $a), !range(Wide.Lanes))>;
}
defm H : SystemZSaturatingPacks<v8i16, v16i8>;
defm F : SystemZSaturatingPacks<v4i32, v8i16>;
defm G : SystemZSaturatingPacks<v2i64, v4i32>;
