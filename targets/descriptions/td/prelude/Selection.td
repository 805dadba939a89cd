// What selection over many operations adds to lowering.

// Add this to an instruction or a `Lowering` to keep it from the lowering of single operations. A rule that uses such
// an instruction, or whose source has several operations, is only for selection too.
class ForSelection;

// ---- Simplifications, which only the prelude declares

// It holds for lanes of 1, 8, 16, 32, 64 and 128 bits up to `WidestLane`, and for f32 and f64, wherever both sides are
// well typed.
//
// In `from`, `$k`, `$l`, `$m` and `$n` are constants, and any step may have a name. Operands match in either order
// where that gives the same. `guard` is computed on constants, and must be true in every lane. Outside `from`, a number
// or a conversion has the type of an operand beside it, or else that of the result.
class Simplification<dag from, dag to, dag guard> {
  dag From = from;
  dag To = to;
  dag If = guard;
  int WidestLane = 64;
}
def always;

// It is made as soon as its source is built. Of several that apply, the first is made.
class Rewrite<dag from, dag to, dag guard = (always)> : Simplification<from, to, guard>;
// A rewrite whose result is poison wherever its source is. These also put the semantics of instructions in normal form.
class Identity<dag from, dag to, dag guard = (always)> : Rewrite<from, to, guard>;
// It is made where the result costs less.
class Alternative<dag from, dag to, dag guard = (always)> : Simplification<from, to, guard>;

def as_type_of;  // (as_type_of $a, x) gives a number or a conversion the type of `$a`
def width_of;    // (width_of $a) is a number
def top_bit;     // the number `lane_width` - 1
def zeros_of;    // (zeros_of $a) is a mask of the bits that are known to be zero
def signs_of;    // (signs_of $a) is how many bits below the sign are known to be copies of it
