// Reductions of one register, by folding the upper half of its live lanes onto the lower.

foreach V = [v8i8, v16i8, v4i16, v8i16, v2i32, v4i32, v2i64, v4f16, v8f16, v4bf16, v8bf16, v2f32, v4f32, v2f64] in {
  defvar masks = !foreach(level, !range(!logtwo(V.Lanes)),
                          !foreach(lane, !range(V.Lanes),
                                   !if(!lt(lane, !srl(V.Lanes, !add(level, 1))),
                                       !add(lane, !srl(V.Lanes, !add(level, 1))), ?)));
  foreach join = !if(!eq(V.Kind, "int"), [add, mul, and, or, xor, smin, smax, umin, umax], [fminimum, fmaximum]) in {
    defvar reduce = !cast<Operation>("reduce_" # join);
    defvar folded = !foldl((V $a), masks, x, mask, (join x, (shuffle x, x, mask)));
    def : Lowering<(reduce V:$a), (extract_lane folded, (i32 0))>;
  }
}

// Each negative byte gets the weight of its place in a half. Then the halves are interleaved, and added as words.
defvar ExpansionByteWeights = (and (ashr $a, 7), (v16i8 1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128));
defvar ExpansionWordWeights = (v8i16 (bitcast (shuffle ExpansionByteWeights, ExpansionByteWeights,
                                                       [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15])));
def : Lowering<(bitmask v16i8:$a), (i32 (zext (reduce_add ExpansionWordWeights)))>;
