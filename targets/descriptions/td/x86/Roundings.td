// Rounding floats to whole numbers. A record's name ends in its operation, as in ROUNDPS_ffloor.

// Bit 3 of the immediate keeps an inexact result from raising its flag.
foreach v = !listconcat(X86FloatShapes, X86HalfShapes) in foreach mode = !range(4) in {
  defvar op = [froundeven, ffloor, fceil, ftrunc][mode];
  defvar mnemonic = !if(!or(!eq(v.Bits, 512), !eq(v.LaneBits, 16)), "RNDSCALE", "ROUND") # v.Size;
  // The extra operand of a scalar gives the upper lanes.
  defvar operands = !if(!and(v.IsScalar, v.IsVex), " $dst, $a, $a, ", " $dst, $a, ");
  let Asm = !tolower(v.Prefix # mnemonic) # operands # !add(mode, 8) in
  defm "" : X86Simd<v, mnemonic, (ins v.Of:$a), (op $a), FeatureSse4_1, overwrites = false, variant = "_" # op>;
}
