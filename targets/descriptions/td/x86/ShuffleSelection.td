// Shuffles that selection prefers to others of the same length, because more of a core's units can do them.

// A float stays among the float instructions.
let When = !con(X86Shape<X86Xmm, f32, true>.Held, (all_of FeatureAvx2)) in
def VBROADCASTSS_128 : Instruction<"vbroadcastss $dst, $a", v4f32, (ins f32:$a), (splat $a)>, ForSelection;
def : Lowering<(v4f32 (splat f32:$a)), (VBROADCASTSS_128 $a)>;
def : Lowering<(v4f32 (splat (extract_lane v4f32:$a, 0))), (VBROADCASTSS_128 (extract_lane $a, 0))>;

// Whole lanes of 64 bits need no `palignr`.
foreach form = X86FormsBeforeEvex in foreach lane = [i64, f64] in {
  defvar v = X86Shape<form, lane>;
  defvar T = v.Of;
  defvar exchanged = !foreach(at, !range(v.Lanes), !xor(at, 1));
  defvar joined = !foreach(at, !range(v.Lanes), !add(!xor(at, 1), !mul(!and(at, 1), v.Lanes)));
  def : Lowering<(shuffle T:$a, T:$a, exchanged), (X86Find<v, "PSHUFD">.Inst $a, 0x4e)>, ForSelection;
  def : Lowering<(shuffle T:$a, T:$b, joined), (X86Find<v, "SHUFPD">.Inst $a, $b, !if(!eq(v.Lanes, 2), 1, 5))>,
        ForSelection;
}

// With constant indices that stay within their blocks, only the `pshufb` is left.
foreach form = [X86Ymm, X86Zmm] in {
  defvar v = X86Shape<form, i8>;
  defvar T = v.Of;
  defvar anywhere = (select (icmp_ult $i, v.Lanes), (X86Find<v, "PERMB">.Inst $i, $a), 0);
  def : Lowering<(swizzle T:$a, T:$i),
                 (select (icmp_slt (xor $i, X86BlockStarts<v>.Value), 16), (X86Find<v, "PSHUFB">.Inst $a, $i),
                         anywhere)>, ForSelection;
}

// The last step of a reduction stays in the vector, so that only one lane is moved out.
foreach form = [X86Sse, X86Xmm] in foreach op = [add, and, or, xor] in {
  defvar exchange = X86Find<X86Shape<form, i32>, "PSHUFD">.Inst;
  defvar reduce = !cast<Operation>("reduce_" # !cast<string>(op));
  def : Lowering<(reduce v2i64:$a), (extract_lane (op $a, (v2i64 (exchange $a, 0xee))), 0)>, ForSelection;
  defvar halved = (op $a, (exchange $a, 0xee));
  def : Lowering<(reduce v4i32:$a), (extract_lane (op halved, (exchange halved, 0x55)), 0)>, ForSelection;
}
