// Machine state that one instruction sets and others read, and governing predicates. The engine adds the instructions
// that set these up, and does not add them again while they hold.

// ---- Settings, such as a rounding mode

class State;
class Setting<State of> { State Of = of; }

// Add this to an instruction whose semantics holds only under these settings.
class Needs<list<Setting> settings> { list<Setting> Settings = settings; }

class SetState<string asm, Setting gives> : Instruction<asm, ?, (ins), ?> { Setting Gives = gives; }

// ---- The width and the number of lanes

// Add this to an instruction that needs the machine set up for these vectors. It may heed only one of the two.
class OnVectors<Type vectors, bit heedsElement = true, bit heedsLanes = true> {
  Type Vectors = vectors;
  bit HeedsElement = heedsElement;
  bit HeedsLanes = heedsLanes;
}

// With no operand, it sets the machine up for the scalable type `longest`. With an `Imm`, it sets it up for that many
// lanes of a fixed vector, if `longest` is known to have as many. A result is a register that it overwrites.
class SetVectors<string asm, Type longest, dag operands = (ins)> : Instruction<asm, ?, operands, ?> {
  Type Longest = longest;
}

// Where `When` holds, scalable vectors have at least this many times the lanes that their types name.
class LeastScale<int scale> : Guarded { int Scale = scale; }

// Add this to an instruction or a `Lowering` that is written on scalable vectors of one lane, such as nxv1i32. It then
// stands for every legal vector of those elements, fixed or scalable. Such an instruction needs `OnVectors` too.
class AnyLength;

// Integer vectors for the dags of such records. A rule that has one applies only to fixed vectors.
class LaneCount<bit isLast> { bit IsLast = isLast; }
def lane_numbers : LaneCount<false>;  // 0, 1, 2 and so on
def last_lane : LaneCount<true>;      // the greatest of those, in every lane

// Add one of these to an instruction of any length that moves lanes by its last operand, which is an `Imm` or a word.
// Declare the form with an `Imm` first.
class SlideDown;
class SlideUp;  // its first operand gives the lanes below those that it moves

// ---- Classes to add to a register class or a bank

// Its registers hold as many lanes as the machine is set up for, so a fixed vector may pass the class's least width.
// Instructions reach only the first lane of such a register, and other lanes slide there.
class SlidingLanes;

// A scalable vector is spread over a whole register of this class. So a short one has gaps between its lanes.
class SpreadLanes;

// Each register of this bank is a run of others. Assembly and encodings name it by the first of those.
class GroupBank;

// ---- Predicates

// The last operand of an instruction may be a predicate that turns lanes on: (ins ..., Governing<PTRUE>:$g). It gets
// the result of `allLanes`, so neither the semantics nor a rule names it.
class Governing<Instruction allLanes> { Instruction AllLanes = allLanes; }
