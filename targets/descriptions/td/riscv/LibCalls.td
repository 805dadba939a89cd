// The library functions that stand in for missing extensions.

include "tdgen/libcalls/CompilerRt.td"
include "tdgen/libcalls/Libm.td"

let When = (all_of Feature64bit) in {
  defm : RuntimeIntegerCalls<i128>;
  // RV64's libraries have no __mulsi3. The low half of a product does not depend on the upper halves of its factors.
  def : LibCall<(mul i32:$a, i32:$b), "__muldi3">;
}
