// The encodings of constants, loads and stores.

def : Opcode<"copy $d, $a", (ins Reg_stack:$d, Reg_stack:$a), [[]]>;
def : Opcode<"v128.const $d, $lanes", (ins Reg_stack:$d, Imm<v16i8, 0, 255, true>:$lanes, 0x0c:$op), WasmWithLanes>;

// One byte of a number in LEB128. The range of the number says how many there are.
class WasmNumberByte<int at, bit has_more> : Format {
  bits<64> i;
  defvar digits = [i{6...0}, i{13...7}, i{20...14}, i{27...21}, i{34...28}, i{41...35}, i{48...42}, i{55...49},
                   i{62...56}, {i{63}, i{63}, i{63}, i{63}, i{63}, i{63}, i{63}}];
  bits<7> Digit = digits[at];
  bits<8> Inst = {has_more, Digit};
  bits<64> Ignored = i;
}
foreach length = !range(1, 11) in {
  defvar least = !shl(-1, !if(!eq(length, 10), 63, !sub(!mul(length, 7), 1)));
  defvar digits = !foreach(at, !range(length), !cast<Format>(WasmNumberByte<at, !lt(at, !sub(length, 1))>));
  defm : Opcodes<"{}.const $d, $i", (ins Reg_stack:$d, Imm<i64, least, !xor(least, -1)>:$i),
                 [!listconcat([WasmCoreOpcode], digits)], (ins 0x41:$i32, 0x42:$i64)>;
}

// The base of an address is on the stack, below the value that a store takes.
def : Addressing<"$offset($base)", [Reg_stack]>;

class WasmOffsetByte<int at, bit has_more> : Format {
  bits<32> offset;
  defvar digits = [offset{6...0}, offset{13...7}, offset{20...14}, offset{27...21}, {0b000, offset{31...28}}];
  bits<7> Digit = digits[at];
  bits<8> Inst = {has_more, Digit};
}
def WasmOffset : OneOf<!foreach(last, !range(5),
                                !foreach(at, !range(!add(last, 1)), !cast<Format>(WasmOffsetByte<at, !lt(at, last)>)))>;

multiclass WasmAccesses<string type, int bytes, list<Format> opcode, dag table>
    : Opcodes<type # ".{} $d, $m", (ins Reg_stack:$d, InMemory<bytes>:$m),
              [!listconcat(opcode, [WasmByte<!logtwo(bytes)>, WasmOffset])], table>;
defm : WasmAccesses<"i32", 4, WasmCore[0], (ins 0x28:$load, 0x36:$store)>;
defm : WasmAccesses<"i64", 8, WasmCore[0], (ins 0x29:$load, 0x37:$store)>;
defm : WasmAccesses<"f32", 4, WasmCore[0], (ins 0x2a:$load, 0x38:$store)>;
defm : WasmAccesses<"f64", 8, WasmCore[0], (ins 0x2b:$load, 0x39:$store)>;
defm : WasmAccesses<"v128", 16, WasmSimd[0], (ins 0x00:$load, 0x0b:$store)>;
