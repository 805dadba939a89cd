// SVE on NEON's vectors, for what NEON has no instruction. They are the low bits of SVE's registers, and what is
// computed in the other lanes is never read.

class SveOnFixed<string mnemonic, Type T, Operation op, string lane = SveSuffix<T.ElementBits>.Text>
    : Instruction<mnemonic # " $dst:z" # lane # ", $g/m, $a:z" # lane # ", $b:z" # lane, T,
                  !con((ins T:$a, T:$b), SveGoverned<!div(128, T.ElementBits)>.Operand), (op $a, $b)> {
  let Tied = "a";
}

foreach T = NeonInts in {
  defvar lane = SveSuffix<T.ElementBits>.Text;
  defvar is_long = !eq(T.ElementBits, 64);
  defvar products = SveRows<!con((ins smulh:$smulh, umulh:$umulh), !if(is_long, (ins mul:$mul), (ins)))>.All;

  let When = (all_of FeatureNeon, FeatureSve) in {
    foreach it = products in def it.Record#_sve_#T : SveOnFixed<it.Mnemonic, T, it.Op>;
    if !ge(T.ElementBits, 32) then foreach it = SveRows<(ins sdiv:$sdiv, udiv:$udiv)>.All in
      let Cost = SlowCosts<T>.Division in def it.Record#_sve_#T : SveOnFixed<it.Mnemonic, T, it.Op>;
    if is_long then {
      foreach it = SveRows<(ins sabd:$sabd, uabd:$uabd)>.All in
        def it.Record#_sve_#T : SveOnFixed<it.Mnemonic, T, it.Op>;
      foreach it = SveRows<(ins ctlz:$clz, ctpop:$cnt)>.All in
        def it.Record#_sve_#T : Instruction<it.Mnemonic # " $dst:z.d, $g/m, $a:z.d", T,
                                            !con((ins T:$a), SveGoverned<2>.Operand), (it.Op $a)>;
    }
  }
  let When = (all_of FeatureNeon, FeatureSve2) in foreach it = products in
    def it.Record#_sve2_#T : Instruction<it.Mnemonic # " $dst:z" # lane # ", $a:z" # lane # ", $b:z" # lane, T,
                                         (ins T:$a, T:$b), (it.Op $a, $b)>;
}
