// The instructions for moves, constants, loads and stores. They are in no rule, and only a machine builder gets them.

// Its semantics only moves, sets, clears or inverts the bits of up to two registers and an immediate, or adds a signed
// immediate to a register. The immediate may also pick a lane or a shift. `registers` is its `Regs`.
class Transfer<string asm, Type result, dag operands, dag semantics, dag registers = (ins)>
    : Instruction<asm, result, operands, semantics> {
  let Regs = registers;
}

// `$m` is in memory. In assembly, `$m+8` is eight bytes further on.
class Load<string asm, RegisterClass to, Type type, Type stored = type, dag semantics = (type $m)>
    : Transfer<asm, type, (ins stored:$m), semantics, (ins to:$dst)>;
// `$dst` is in memory.
class Store<string asm, RegisterClass from, Type type, Type stored = type, dag semantics = (stored $a)>
    : Transfer<asm, stored, (ins type:$a), semantics, (ins from:$a)>;

// ---- The usual shapes

class MoveBits<string asm, RegisterClass to, RegisterClass from, Type type>
    : Transfer<asm, type, (ins type:$a), (type $a), (ins to:$dst, from:$a)>;

// `$n` is the lane. Assembly may leave it out where `first` and `last` are the same.
class MoveFromLane<string asm, RegisterClass to, RegisterClass from, Vec vector, int first = 0,
                   int last = !sub(vector.Lanes, 1)>
    : Transfer<asm, vector.Element, (ins vector:$a, Imm<i32, first, last>:$n), (extract_lane $a, $n),
               (ins to:$dst, from:$a)>;
class MoveToLane<string asm, RegisterClass to, RegisterClass from, Vec vector, int first = 0,
                 int last = !sub(vector.Lanes, 1)>
    : Transfer<asm, vector, (ins vector:$a, vector.Element:$b, Imm<i32, first, last>:$n), (insert_lane $a, $b, $n),
               (ins to:$dst, to:$a, from:$b)>;
class MoveToAllLanes<string asm, RegisterClass to, RegisterClass from, Vec vector>
    : Transfer<asm, vector, (ins vector.Element:$a), (splat $a), (ins to:$dst, from:$a)>;

// `$a` is the low half of the result, and `$b` the high half.
class MoveHalves<string asm, RegisterClass to, RegisterClass from, Type half>
    : Transfer<asm, Vec<2, half>, (ins half:$a, half:$b), (build_vector $a, $b), (ins to:$dst, from:$a, from:$b)>;

// The range of `$i` has every value of some width, signed or not.
class MoveNumber<string asm, RegisterClass to, Type type, int lo, int hi, dag semantics = (type $i)>
    : Transfer<asm, type, (ins Imm<type, lo, hi>:$i), semantics, (ins to:$dst)>;
class MoveConstant<string asm, RegisterClass to, Type type, int number>
    : Transfer<asm, type, (ins), (type number), (ins to:$dst)>;

// ---- Classes to add to other records

// A transfer that costs nothing, since an allocator can make it vanish: a copy, or a copy to or from a part.
class FreeCopy;
// A register class in which a value cannot be read at another width, as a narrow one is not just the low bits.
class ByWidth;
// A target, or an architecture, whose loads and stores have a register's highest byte at the lowest address.
class BigEndian;

// A promise, checked when the description compiles: under every feature set that meets `When`, every move and constant
// has transfers. So whatever lowers there also lowers for a machine builder.
class MachineGuarantee : Guarded;
