// The helpers of the Arm run-time ABI, which take floats in core registers even in a hard-float program.
//
// They come after the generic lists, and so win. Without a triple, remainders stay with those, as the ABI returns
// one only as a second result. Float comparisons are done inline, on integers.

include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

class AeabiCall<dag from, string name> : LibCall<from, "__aeabi_" # name> { let Conv = AapcsSoft; }

def : AeabiCall<(mul i64:$a, i64:$b), "lmul">;
let Cost = RuntimeSlowCall in {
  def : AeabiCall<(sdiv i32:$a, i32:$b), "idiv">;
  def : AeabiCall<(udiv i32:$a, i32:$b), "uidiv">;
  def : AeabiCall<(sdiv i64:$a, i64:$b), "ldivmod">;
  def : AeabiCall<(udiv i64:$a, i64:$b), "uldivmod">;
}

foreach F = [f32, f64] in {
  defvar float = !if(!eq(F, f32), "f", "d");
  def : AeabiCall<(fadd F:$a, F:$b), float # "add">;
  def : AeabiCall<(fsub F:$a, F:$b), float # "sub">;
  def : AeabiCall<(fmul F:$a, F:$b), float # "mul">;
  let Cost = RuntimeSlowCall in def : AeabiCall<(fdiv F:$a, F:$b), float # "div">;
  def : AeabiCall<(f16 (fptrunc F:$a)), float # "2h">;
  foreach I = [i32, i64] in {
    defvar integer = !if(!eq(I, i32), "i", "l");
    def : AeabiCall<(F (sitofp I:$a)), integer # "2" # float>;
    def : AeabiCall<(F (uitofp I:$a)), "u" # integer # "2" # float>;
    def : AeabiCall<(I (fptosi F:$a)), float # "2" # integer # "z">;
    def : AeabiCall<(I (fptoui F:$a)), float # "2u" # integer # "z">;
  }
}
def : AeabiCall<(f32 (fpext f16:$a)), "h2f">;
def : AeabiCall<(f64 (fpext f32:$a)), "f2d">;
def : AeabiCall<(f32 (fptrunc f64:$a)), "d2f">;
