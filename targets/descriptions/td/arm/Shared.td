// What 32-bit and 64-bit Arm have in common: the flags, and the meaning of instructions that both have.

// ---- Flags. Each stands for a condition code on N, Z, C and V.

foreach cc = ["EQ", "NE", "HS", "LO", "HI", "LS", "GE", "LT", "GT", "LE", "VS", "VC"] in def Cond#cc : Flag;
defvar ArmFlags = [CondEQ, CondNE, CondHS, CondLO, CondHI, CondLS, CondGE, CondLT, CondGT, CondLE, CondVS, CondVC];

// A comparison, and the code that holds for it after a compare instruction.
class ArmTest<Operation comparison, string cc> {
  Operation Comparison = comparison;
  string Code = cc;
  Flag Holds = !cast<Flag>("Cond" # cc);
}
defvar ArmIntTests = [ArmTest<icmp_eq, "EQ">, ArmTest<icmp_ne, "NE">, ArmTest<icmp_uge, "HS">, ArmTest<icmp_ult, "LO">,
                      ArmTest<icmp_ugt, "HI">, ArmTest<icmp_ule, "LS">, ArmTest<icmp_sge, "GE">,
                      ArmTest<icmp_slt, "LT">, ArmTest<icmp_sgt, "GT">, ArmTest<icmp_sle, "LE">];
defvar ArmFloatTests = [ArmTest<fcmp_oeq, "EQ">, ArmTest<fcmp_une, "NE">, ArmTest<fcmp_olt, "LO">,
                        ArmTest<fcmp_ole, "LS">, ArmTest<fcmp_oge, "GE">, ArmTest<fcmp_ogt, "GT">,
                        ArmTest<fcmp_uno, "VS">, ArmTest<fcmp_ord, "VC">, ArmTest<fcmp_ult, "LT">,
                        ArmTest<fcmp_ule, "LE">, ArmTest<fcmp_ugt, "HI">, ArmTest<fcmp_uge, "HS">];

class ArmCompare<string asm, dag operands, list<ArmTest> tests> : Instruction<asm, ?, operands, ?> {
  let Sets = !dag(ins, !foreach(test, tests, (test.Holds (test.Comparison $a, $b))), ?);
  let Clobbers = ArmFlags;
}

// ---- Types

// The types that go with a vector.
class ArmShape<Type vector> {
  int Bits = !mul(vector.Lanes, vector.ElementBits);
  Type Int = !cast<Type>("v" # vector.Lanes # "i" # vector.ElementBits);
  Type Bytes = !cast<Type>("v" # !div(Bits, 8) # "i8");
}

// The same register in integer lanes of another width.
class ArmRecast<Type vector, int width> {
  Type Of = !cast<Type>("v" # !div(ArmShape<vector>.Bits, width) # "i" # width);
}

// The instruction of a family for one type.
class ArmMember<string family, Type type> { Instruction Of = !cast<Instruction>(family # "_" # type); }

// ---- Vectors

// A shift by the signed low byte of each lane of `$n`: to the left, or to the right if that is negative.
class ArmShiftBySignedCount<Type T, bit isSigned> {
  defvar spare = (T !sub(T.ElementBits, 8));
  defvar left = (ashr (shl $n, spare), spare);
  defvar right = (sub (T 0), left);
  defvar width = (T T.ElementBits);
  dag Result = (select (icmp_slt left, (T 0)),
                       !if(isSigned, (ashr $a, (umin right, (T !sub(T.ElementBits, 1)))),
                                     (select (icmp_ult right, width), (lshr $a, right), (T 0))),
                       (select (icmp_ult left, width), (shl $a, left), (T 0)));
}

// The sums of neighbouring lanes of `$a`, each in a lane of T. Descriptions that build on a target may use it.
class ArmPairSums<Type T> {
  defvar half = !div(T.ElementBits, 2);
  defvar pairs = (T (bitcast $a));
  dag Result = (add (and pairs, (T !sub(!shl(1, half), 1))), (lshr pairs, (T half)));
}

// The bytes of `$a` and then `$b`, from byte `$n` on.
class ArmByteWindow<Type T> {
  defvar Both = !cast<Type>("v" # !mul(T.Lanes, 2) # "i8");
  defvar moved = (swizzle (concat $a, $b), (add (Both (splat $n)), !dag(Both, !range(Both.Lanes), ?)));
  dag Result = (shuffle moved, moved, !range(T.Lanes));
}

// The masks that interleave, deinterleave and transpose two vectors, for the first or second half of the outcome.
class ArmPermutes<int lanes, int half> {
  defvar all = !range(lanes);
  list<int> Zip = !foreach(i, all, !add(!srl(i, 1), !mul(!and(i, 1), lanes), !mul(half, !srl(lanes, 1))));
  list<int> Unzip = !foreach(i, all, !add(i, i, half));
  list<int> Transpose = !foreach(i, all, !add(!and(i, -2), !mul(!and(i, 1), lanes), half));
}

// The lanes of `$a`, in reverse within each group of this many bits.
class ArmReversal<Type T, int group> {
  dag Result = (shuffle $a, $a, !foreach(i, !range(T.Lanes), !xor(i, !sub(!div(group, T.ElementBits), 1))));
}

// Rules for the bit counts that NEON has only on narrower lanes. `pairSums` names the family that adds neighbours.
multiclass ArmWideBitCounts<Type T, string pairSums> {
  defvar Halves = ArmRecast<T, !div(T.ElementBits, 2)>.Of;
  defvar add_halves = ArmMember<pairSums, T>.Of;
  defvar halves = (Halves (bitcast $a));
  def : Lowering<(ctpop T:$a), (add_halves (ctpop halves))>;

  // The count of the low half matters only if the high half is zero.
  defvar matters = (Halves (sext (icmp_eq (Halves (bitcast (lshr $a, (T 32)))), (Halves 0))));
  if !eq(T.ElementBits, 64) then def : Lowering<(ctlz T:$a), (add_halves (and (ctlz halves), matters))>;
}

// Rules for shifts and rotates by a register, from the families that shift by a signed count.
multiclass ArmVectorShifts<Type T, string logical, string arithmetic> {
  defvar shift = ArmMember<logical, T>.Of;
  defvar signed_shift = ArmMember<arithmetic, T>.Of;
  def : Lowering<(shl T:$a, T:$n), (shift $a, $n)>;
  def : Lowering<(lshr T:$a, T:$n), (shift $a, (sub (T 0), $n))>;
  def : Lowering<(ashr T:$a, T:$n), (signed_shift $a, (sub (T 0), $n))>;

  // Only the low byte of a count matters, so one splat of bytes serves every width.
  defvar count = (and $n, !sub(T.ElementBits, 1));
  defvar counts = !foreach(x, [count, (sub 0, count)], (ArmShape<T>.Bytes (splat (i8 (trunc x)))));
  def : Lowering<(shl_scalar T:$a, i32:$n), (shift $a, counts[0])>;
  def : Lowering<(lshr_scalar T:$a, i32:$n), (shift $a, counts[1])>;
  def : Lowering<(ashr_scalar T:$a, i32:$n), (signed_shift $a, counts[1])>;

  def : Lowering<(rotl T:$a, T:$n), (or (T (shift $a, (and $n, (T !sub(T.ElementBits, 1))))),
                                        (shift $a, (or $n, (T !sub(0, T.ElementBits)))))>;
}

// ---- Floats

// The roundings to a whole number, and the letter for each in a mnemonic.
class ArmRounding<Operation op, string letter> {
  Operation Op = op;
  string Letter = letter;
}
defvar ArmRoundings = [ArmRounding<ffloor, "m">, ArmRounding<fceil, "p">, ArmRounding<ftrunc, "z">,
                       ArmRounding<froundeven, "n">, ArmRounding<fround, "a">];

// A conversion to integers saturates, so it also serves where what does not fit is poison.
multiclass ArmUncheckedConversions<Type To, Type From, Instruction signed, Instruction unsigned> {
  def : Lowering<(To (fptosi From:$a)), (signed $a)>;
  def : Lowering<(To (fptoui From:$a)), (unsigned $a)>;
}

// The minimum or maximum of IEEE 754-2008, which ignores a quiet NaN but gives back a signalling one, quieted.
class ArmNumberExtremum<Type T, Operation ignoring> {
  defvar I = !cast<Type>(!cond(T.Scalable: "nxv" # T.Lanes, T.Lanes: "v" # T.Lanes, true: "") # "i" # T.ElementBits);
  defvar quiet_bit = (I !shl(1, !cond(!eq(T.ElementBits, 16): 9, !eq(T.ElementBits, 32): 22, true: 51)));
  defvar a = (I (bitcast $a));
  defvar b = (I (bitcast $b));
  dag Result = (select (and (fcmp_uno $a, $a), (icmp_eq (and a, quiet_bit), (I 0))), (T (bitcast (or a, quiet_bit))),
               (select (and (fcmp_uno $b, $b), (icmp_eq (and b, quiet_bit), (I 0))), (T (bitcast (or b, quiet_bit))),
               (select (fcmp_uno $b, $b), $a, (ignoring $a, $b))));
}

// The rules that such an instruction gives. With one operand twice, it quiets a NaN.
multiclass ArmNumberExtremumRules<Type T, Instruction inst, Operation ignoring, Operation lax> {
  def : Lowering<(lax T:$a, T:$b), (inst $a, $b)>;
  def : Lowering<(ignoring T:$a, T:$b), (inst (inst $a, $a), (inst $b, $b))>;
  let Assumes = [NoNaNs] in def : Lowering<(ignoring T:$a, T:$b), (inst $a, $b)>;
}

// The scalar operands `$a` and `$b`, each as the first lane of a 64-bit vector whose other lanes do not matter.
class ArmFirstLanes<Type T> {
  defvar Lone = !cast<Type>("v1" # T);
  defvar mask = !foreach(lane, !range(!div(64, T.ElementBits)), !if(lane, ?, 0));
  dag A = (shuffle (Lone (bitcast $a)), (Lone (bitcast $a)), mask);
  dag B = (shuffle (Lone (bitcast $b)), (Lone (bitcast $b)), mask);
}

// Where these go by integer operations, NEON's are fewer than those of the general registers.
multiclass ArmExtremesInLane<Type T> {
  defvar lanes = ArmFirstLanes<T>;
  foreach extremum = [fminimum, fmaximum, fminimumnum, fmaximumnum] in
  def : Lowering<(extremum T:$a, T:$b), (extract_lane (extremum lanes.A, lanes.B), 0)>;
}

// ---- The types of both guarantees

defvar ArmGuaranteedTypes =
    !listflatten(!foreach(element, [i8, i16, i32, i64, f16, bf16, f32, f64],
                          !listconcat([element], !foreach(lanes, [2, 3, 4, 8, 16, 32, 64],
                                                          !cast<Type>("v" # lanes # element)))));
