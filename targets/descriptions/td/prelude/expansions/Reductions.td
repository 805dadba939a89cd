// Reductions of one register, by folding the upper half of its live lanes onto the lower.

foreach V = [v8i8, v16i8, v4i16, v8i16, v2i32, v4i32, v2i64, v4f16, v8f16, v4bf16, v8bf16, v2f32, v4f32, v2f64] in {
  defvar masks = !foreach(level, !range(!logtwo(V.Lanes)),
                          !foreach(lane, !range(V.Lanes),
                                   !if(!lt(lane, !srl(V.Lanes, !add(level, 1))),
                                       !add(lane, !srl(V.Lanes, !add(level, 1))), ?)));
  foreach pair = !if(!eq(V.Kind, "int"), [[reduce_add, add], [reduce_umin, umin]], [[reduce_fminimum, fminimum]]) in {
    defvar reduce = pair[0];
    defvar join = pair[1];
    defvar folded = !foldl((V $a), masks, x, mask, (join x, (shuffle x, x, mask)));
    def : Lowering<(reduce V:$a), (extract_lane folded, (i32 0))>;
  }
}
