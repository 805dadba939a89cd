include "tdgen/Target.td"
def R : RegisterClass<32>;
def : Legal<R, [i32, f32]>;
def HALVE : Instruction<"halve $dst, $a", f32, (ins f32:$a),
                        (select (fcmp_uno $a, $a), (f32 0x7fc12345), (fmul $a, (f32 0x3f000000)))>;
def : Lowering<(fmul f32:$a, (f32 0x3f000000)), (HALVE $a)>;
def ROOT : Instruction<"root $dst, $a", f32, (ins f32:$a), (select (fcmp_uno $a, $a), (f32 0x7fc12345), (fsqrt $a))>;
def : Lowering<(fsqrt f32:$a), (ROOT $a)>;

// Arithmetic may give any NaN, so these rules are right. Their payload is checked only on request.
// $ check {}
// $ verify {} --sequences --only 'fsqrt f32'
// ~ 1 proved, 0 tested, 0 refuted
// $ verify {} --sequences --only 'fsqrt f32' --payloads
// ~ it gives a made-up NaN, 7fc12345
// exit 1
