// Conversions of vectors and of floats.

// The wider side fills the form's register, and the other side has as many lanes.
multiclass X86Convert<X86Form form, string mnemonic, Operation op, Type from, Type to, dag needs, string rest = ""> {
  defvar v = X86Shape<form, !if(!gt(from.ElementBits, to.ElementBits), from, to)>;
  defvar From = !cast<Type>("v" # v.Lanes # !cast<string>(from));
  defvar To = !cast<Type>("v" # v.Lanes # !cast<string>(to));
  let When = needs, Asm = !tolower(v.Prefix # mnemonic) # " $dst, $a" # rest,
      Regs = !cond(!lt(!mul(v.Lanes, from.ElementBits), 128): (ins XMM:$a),
                   !lt(!mul(v.Lanes, to.ElementBits), 128): (ins XMM:$dst), true: (ins)) in
  defm "" : X86Simd<v, mnemonic, (ins From:$a), (op $a), overwrites = false, result = To>;
}

foreach form = X86Forms in {
  foreach pair = [[i8, i16], [i8, i32], [i8, i64], [i16, i32], [i16, i64], [i32, i64]] in {
    defvar narrow = X86Shape<form, pair[0]>;
    defvar wide = X86Shape<form, pair[1]>;
    defvar needs = !if(form.IsVex, wide.Needs, !con((all_of FeatureSse4_1), wide.Needs));
    defm "" : X86Convert<form, "PMOVSX" # narrow.Size # wide.Size, sext, pair[0], pair[1], needs>;
    defm "" : X86Convert<form, "PMOVZX" # narrow.Size # wide.Size, zext, pair[0], pair[1], needs>;
    if form.IsVex then {
      defm "" : X86Convert<form, "PMOV" # wide.Size # narrow.Size, trunc, pair[1], pair[0], wide.Evex>;
      defm "" : X86Convert<form, "PMOVS" # wide.Size # narrow.Size, trunc_ssat, pair[1], pair[0], wide.Evex>;
      defm "" : X86Convert<form, "PMOVUS" # wide.Size # narrow.Size, trunc_usat, pair[1], pair[0], wide.Evex>;
    }
  }

  defvar singles = X86Shape<form, f32>;
  defvar needs = !if(form.IsVex, singles.Needs, !con((all_of FeatureSse2), singles.Needs));
  defm "" : X86Convert<form, "CVTPS2PD", fpext, f32, f64, needs>;
  defm "" : X86Convert<form, "CVTPD2PS", fptrunc, f64, f32, needs>;
  defm "" : X86Convert<form, "CVTDQ2PS", sitofp, i32, f32, needs>;
  defm "" : X86Convert<form, "CVTDQ2PD", sitofp, i32, f64, needs>;
  defm "" : X86Convert<form, "CVTTPD2DQ", fptosi, f64, i32, needs>;

  // What is out of range becomes the least integer, on which some rules rely.
  defvar F = singles.Of;
  defvar I = singles.Int;
  defvar in_range = (icmp_slt (and (I (bitcast $a)), 0x7fffffff), 0x4f000000);
  defm "" : X86Simd<singles, "CVTTPS2DQ", (ins F:$a), (select in_range, (I (fptosi $a)), X86Limits<I>.Least),
                    overwrites = false, result = I>;
  def : Lowering<(I (fptosi F:$a)), (X86Find<singles, "CVTTPS2DQ">.Inst $a)>;

  // The greatest integer is the complement of the least.
  defvar clamped = (xor (I (X86Find<singles, "CVTTPS2DQ">.Inst $a)), (I (sext (fcmp_oge $a, 0x4f000000))));
  def : Lowering<(I (fptosi_sat F:$a)), (and clamped, (I (sext (fcmp_oeq $a, $a))))>;

  if !eq(form.Bits, 128) then {
    defm "" : X86Simd<X86Shape<form, f64>, "CVTPD2PS", (ins v2f64:$a), (fptrunc_zero $a), overwrites = false,
                      result = v4f32, variant = "_zero">;
  }
}

// Before SSE4.1, each lane is repeated to fill a wider one, and shifted down.
let When = (not FeatureSse4_1) in {
  foreach pair = [[v8i8, v8i16], [v4i16, v4i32]] in {
    defvar Narrow = pair[0];
    defvar Wide = pair[1];
    defvar twice = (shuffle $a, $a, !foreach(at, !range(!mul(Narrow.Lanes, 2)), !div(at, 2)));
    def : Lowering<(Wide (sext Narrow:$a)), (ashr (Wide (bitcast twice)), Narrow.ElementBits)>;
  }
  def : Lowering<(v2i64 (sext v2i32:$a)), (shuffle $a, (ashr $a, 31), [0, 2, 1, 3])>;
}

// Before AVX-512, the low parts are gathered in each half of the register, and then the halves are joined.
foreach pair = [[v16i16, v16i8], [v8i32, v8i16]] in {
  defvar size = !div(pair[1].ElementBits, 8);
  defvar low_parts = !foreach(at, !range(8), !add(at, !and(at, !sub(0, size))));
  defvar joined = (VPERMQ_256_imm (VPSHUFB_256 $a, X86Repeat<v32i8, low_parts>.Value), 8);
  def : Lowering<(pair[1] (trunc pair[0]:$a)), (shuffle joined, joined, [0, 1])>;
}

// The halves of an unsigned integer convert exactly, so that only their sum rounds.
foreach form = X86FormsBeforeEvex in {
  defvar F = X86Shape<form, f32>.Of;
  defvar I = X86Shape<form, i32>.Of;
  defvar halves = X86Halves<I, (I $a)>;
  def : Lowering<(F (uitofp I:$a)), (fadd (fmul (F (sitofp halves.High)), 0x47800000), (F (sitofp halves.Low)))>;
}

// With a blend, the halves become the fractions of 2^39 and 2^23, which are then taken off.
foreach form = X86FormsBeforeEvex in {
  defvar F = X86Shape<form, f32>.Of;
  defvar I = X86Shape<form, i32>.Of;
  defvar blend = X86Find<X86Shape<form, i16>, "PBLENDW">.Inst;
  defvar high = (F (blend (lshr $a, 16), (I 0x53000000), 0xaa));
  def : Lowering<(F (uitofp I:$a)), (fadd (fsub high, 0x53000080), (blend $a, (I 0x4b000000), 0xaa))>;
}

// Added to 2^52, a whole number stands in the low bits.
foreach whole = [(v4i32 (bitcast (fadd (ftrunc $a), 0x4330000000000000)))] in
let When = (all_of FeatureSse4_1) in def : Lowering<(v2i32 (fptoui v2f64:$a)), (shuffle whole, whole, [0, 2])>;

// From 2^31 on, the signed conversion gives a sign bit, which then lets in the conversion of the rest.
foreach form = X86FormsBeforeEvex in {
  defvar v = X86Shape<form, f32>;
  defvar convert = X86Find<v, "CVTTPS2DQ">.Inst;
  defvar small = (v.Int (convert $a));
  def : Lowering<(v.Int (fptoui v.Of:$a)), (or small, (and (ashr small, 31), (convert (fsub $a, 0x4f000000))))>;
}

// The halves of 64 bits become the fractions of 2^84 and 2^52, which are then taken off.
foreach halves = [X86Halves<i64, (i64 $a)>] in
def : Expansion<(f64 (uitofp i64:$a)),
                (fadd (fsub (f64 (bitcast (or halves.High, 0x4530000000000000))), 0x4530000000100000),
                      (f64 (bitcast (or halves.Low, 0x4330000000000000))))>;
def : Expansion<(f64 (uitofp i32:$a)), (fadd (f64 (sitofp (xor $a, 0x80000000))), 0x41e0000000000000)>;

// A large number is halved, with its last bit kept so that it rounds alike.
let When = (all_of Feature64bitMode) in {
  defvar is_large = (icmp_slt $a, 0);
  defvar converted = (f32 (sitofp (select is_large, (or (lshr $a, 1), (and $a, 1)), $a)));
  def : Lowering<(f32 (uitofp i64:$a)), (select is_large, (fadd converted, converted), converted)>;
}

foreach form = X86EvexForms in {
  defvar evex = X86Shape<form, f32>.Evex;
  foreach float = [f32, f64] in {
    defvar size = X86Shape<form, float>.Size;
    defvar quads = !con(evex, (all_of FeatureAvx512dq));
    defm "" : X86Convert<form, "CVTUDQ2" # size, uitofp, i32, float, evex>;
    defm "" : X86Convert<form, "CVTT" # size # "2UDQ", fptoui, float, i32, evex>;
    defm "" : X86Convert<form, "CVTQQ2" # size, sitofp, i64, float, quads>;
    defm "" : X86Convert<form, "CVTUQQ2" # size, uitofp, i64, float, quads>;
    defm "" : X86Convert<form, "CVTT" # size # "2QQ", fptosi, float, i64, quads>;
    defm "" : X86Convert<form, "CVTT" # size # "2UQQ", fptoui, float, i64, quads>;
  }

  // The immediate asks for rounding to nearest even.
  defvar storage = (all_of !if(!eq(form, X86Zmm), FeatureAvx512f, FeatureF16c));
  defm "" : X86Convert<form, "CVTPH2PS", fpext, f16, f32, storage>;
  defm "" : X86Convert<form, "CVTPS2PH", fptrunc, f32, f16, storage, ", 0">;

  defvar halves = X86Shape<form, f16>.Evex;
  defm "" : X86Convert<form, "CVTPH2PD", fpext, f16, f64, halves>;
  defm "" : X86Convert<form, "CVTPD2PH", fptrunc, f64, f16, halves>;
  defm "" : X86Convert<form, "CVTW2PH", sitofp, i16, f16, halves>;
  defm "" : X86Convert<form, "CVTUW2PH", uitofp, i16, f16, halves>;
  defm "" : X86Convert<form, "CVTTPH2W", fptosi, f16, i16, halves>;
  defm "" : X86Convert<form, "CVTTPH2UW", fptoui, f16, i16, halves>;
}

// These take a denormal for zero. The VEX form came later, and an assembler must be asked for it.
let Assumes = [NoDenormals] in foreach form = X86EvexForms in {
  defvar v = X86Shape<form, f32>;
  defm "" : X86Convert<form, "CVTNEPS2BF16", fptrunc, f32, bf16, !con(v.Evex, (all_of FeatureAvx512bf16))>;
  if !lt(v.Bits, 512) then
  let When = (all_of FeatureAvxneconvert), Asm = "{vex} vcvtneps2bf16 $dst, $a", Regs = (ins XMM:$dst) in
  defm "" : X86Simd<v, "CVTNEPS2BF16", (ins v.Of:$a), (fptrunc $a), result = !cast<Type>("v" # v.Lanes # "bf16"),
                    variant = "_vex">;
}

// A scalar conversion is named by its result and then its operand. In a VEX form that gives a float, an extra operand
// gives the upper lanes.
multiclass X86ConvertScalar<X86Shape v, string mnemonic, Operation op, Type from, Type to, dag needs> {
  defvar upper = !cond(!or(!not(v.IsVex), !eq(to.Kind, "int")): "", !eq(from.Kind, "int"): ", $dst", true: ", $a");
  let When = !if(!or(!eq(from, i64), !eq(to, i64)), !con((all_of Feature64bitMode), needs), needs) in
  def NAME # v.Prefix # mnemonic # "_" # to # "_" # from
      : Instruction<!tolower(v.Prefix # mnemonic) # " $dst" # upper # ", $a", to, (ins from:$a), (op $a)>;
}

let When = (all_of FeatureF16c) in {
  def VCVTPH2PS_f32_f16 : Instruction<"vcvtph2ps $dst, $a", f32, (ins f16:$a), (fpext $a)>;
  def VCVTPS2PH_f16_f32 : Instruction<"vcvtps2ph $dst, $a, 0", f16, (ins f32:$a), (fptrunc $a)>;
}

foreach v = !filter(v, !listconcat(X86FloatShapes, X86HalfShapes), v.IsScalar) in {
  defvar needs = !con((all_of FeatureSse2), v.Needs);
  foreach I = [i32, i64] in {
    defm "" : X86ConvertScalar<v, "CVTSI2" # v.Size, sitofp, I, v.Of, needs>;
    defm "" : X86ConvertScalar<v, "CVTT" # v.Size # "2SI", fptosi, v.Of, I, needs>;
    if v.IsVex then {
      defm "" : X86ConvertScalar<v, "CVTUSI2" # v.Size, uitofp, I, v.Of, v.Evex>;
      defm "" : X86ConvertScalar<v, "CVTT" # v.Size # "2USI", fptoui, v.Of, I, v.Evex>;
    }
  }
  if !ne(v.Of, f64) then {
    defm "" : X86ConvertScalar<v, "CVT" # v.Size # "2SD", fpext, v.Of, f64, needs>;
    defm "" : X86ConvertScalar<v, "CVTSD2" # v.Size, fptrunc, f64, v.Of, needs>;
  }
}
