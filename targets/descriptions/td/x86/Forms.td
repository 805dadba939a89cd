// The forms of an SSE or AVX instruction, so that each family is said once.
//
// A record is named by its mnemonic and then its width: PADDD, VPADDD_128, VPADDD_256, VPADDD_512. A scalar has its
// type instead: ADDSS_f32, VANDPS_f32.

class X86Form<int width, bit vex> {
  int Bits = width;
  bit IsVex = vex;  // VEX or EVEX, where the result has a register of its own
}
def X86Sse : X86Form<128, false>;
def X86Xmm : X86Form<128, true>;
def X86Ymm : X86Form<256, true>;
def X86Zmm : X86Form<512, true>;

defvar X86Forms = [X86Sse, X86Xmm, X86Ymm, X86Zmm];
defvar X86FormsBeforeEvex = [X86Sse, X86Xmm, X86Ymm];
defvar X86EvexForms = [X86Xmm, X86Ymm, X86Zmm];

// A form with a type of lane, or with one scalar in its lowest lane.
class X86Shape<X86Form form, Type lane, bit scalar = false> {
  defvar count = !div(form.Bits, lane.ElementBits);
  defvar shape = !if(scalar, "", "v" # count);
  defvar is_int = !eq(lane.Kind, "int");

  int Bits = form.Bits;
  bit IsVex = form.IsVex;
  bit IsScalar = scalar;
  int Lanes = count;
  int LaneBits = lane.ElementBits;
  Type Of = !cast<Type>(shape # !cast<string>(lane));
  Type Int = !cast<Type>(shape # "i" # LaneBits);
  Type Mask = !cast<Type>(shape # "i1");

  string Prefix = !if(IsVex, "V", "");
  string Suffix = !cond(scalar: "_" # !cast<string>(lane), IsVex: "_" # Bits, true: "");
  // How a mnemonic ends: the D of PADDD, or the PS of ADDPS.
  string Size = !cond(is_int: "", scalar: "S", true: "P")
              # !substr(!if(is_int, "BWDQ", " HSD"), !sub(!logtwo(LaneBits), 3), 1);

  // A scalar may be held in other registers, where these instructions do not reach it.
  dag Held = !if(scalar, (all_of (not FeatureSoftFloat), (any_of FeatureSse2, FeatureX87, Feature64bitMode)), (all_of));
  // What an instruction that came with AVX-512 needs.
  defvar evex = !cond(!eq(lane, f16): FeatureAvx512fp16, !le(LaneBits, 16): FeatureAvx512bw, true: FeatureAvx512f);
  dag Evex = !con(Held, !if(!or(scalar, !eq(Bits, 512)), (all_of evex), (all_of evex, FeatureAvx512vl)));
  // What an older one needs. Mixing SSE's encodings with AVX's is slow, so those are never used together.
  dag Needs = !cond(!not(IsVex): !con(Held, (all_of (not FeatureAvx))),
                    !or(!eq(Bits, 512), !eq(lane, f16)): Evex,
                    !and(!eq(Bits, 256), is_int): (all_of FeatureAvx2),
                    true: !con(Held, (all_of FeatureAvx)));
}

// An instruction that `X86Simd` has declared.
class X86Find<X86Shape v, string mnemonic, string variant = ""> {
  Instruction Inst = !cast<Instruction>(v.Prefix # mnemonic # v.Suffix # variant);
}

// Where SSE takes the mask of a blend.
def XMM0 : RegisterClass<128>;

// The assembly lists the operands in order. Where SSE `overwrites` the first, it is not written again.
// `when` is the whole condition of an instruction that does not need what others of its shape do.
multiclass X86Simd<X86Shape v, string mnemonic, dag operands, dag semantics, SubtargetFeature since = FeatureSse2,
                   bit overwrites = true, Type result = v.Of, string variant = "", dag when = (all_of)> {
  defvar tied = !and(overwrites, !not(v.IsVex));
  defvar names = !foreach(at, !range(!if(tied, 1, 0), !size(operands)), ", $" # !getdagname(operands, at));
  def NAME # v.Prefix # mnemonic # v.Suffix # variant
      : Instruction<!tolower(v.Prefix # mnemonic) # " $dst" # !interleave(names, ""), result, operands, semantics> {
    let When = !cond(!not(!empty(when)): when, v.IsVex: v.Needs, true: !con((all_of since), v.Needs));
    let Tied = !if(tied, "a", "");
  }
}

multiclass X86Unary<X86Shape v, string mnemonic, dag semantics, SubtargetFeature since = FeatureSse2> {
  defm "" : X86Simd<v, mnemonic, (ins v.Of:$a), semantics, since, overwrites = false>;
}

multiclass X86Binary<X86Shape v, string mnemonic, dag semantics, SubtargetFeature since = FeatureSse2,
                     dag when = (all_of)> {
  defm "" : X86Simd<v, mnemonic, (ins v.Of:$a, v.Of:$b), semantics, since, when = when>;
}

// A constant whose lanes repeat a pattern.
class X86Repeat<Type type, list<int> pattern> {
  dag Value = !dag(type, !listflatten(!listsplat(pattern, !div(type.Lanes, !size(pattern)))), ?);
}

// In each lane, the number of the first lane of its 128 bits. Most instructions stay within those.
class X86BlockStarts<X86Shape v> {
  dag Value = !dag(v.Int, !foreach(at, !range(v.Lanes), !and(at, !sub(0, !div(128, v.LaneBits)))), ?);
}

// The bit patterns that rules name most, in each lane of an integer type.
class X86Limits<Type type> {
  dag Top = (type !sub(type.ElementBits, 1));
  dag Least = (type !shl(-1, !sub(type.ElementBits, 1)));
  dag Greatest = (type !srl(-1, !sub(65, type.ElementBits)));
  // For a result that the manual leaves open, or that no rule needs.
  dag Unspecified = (shl (type 1), (type type.ElementBits));
}
