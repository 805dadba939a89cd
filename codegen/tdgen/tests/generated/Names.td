// The names of the items, methods and associated types in generated code.

include "tdgen/Target.td"

defvar Names = [
    "ALL", "TABLES", "ENCODINGS", "FEATURES", "LOWERING", "TYPES", "ABI", "SELECTION", "EMPTY", "Class",
    "Convention", "Err", "Error", "Feature", "Features", "Cpu", "Inst", "Reg", "Intrinsic",
    "RegisterClass", "CallingConv", "Subtarget", "Self", "Some", "None", "Ok", "Option",
    "Result", "Value", "at", "name", "bits", "from_name", "fmt", "info", "asm", "assembly",
    "cost", "operands", "results", "tied", "sets", "clobbers", "encoding", "from_id",
    "class", "class_id", "convention", "convention_id", "id", "from", "into", "from_str",
    "clone", "eq", "cmp", "hash", "description", "implies", "explain", "features",
    "untuned", "tuning", "rt", "resolve"];

def Word : RegisterClass<32>;
def : Legal<Word, [i32]>;
class Counter : Instruction<"count $dst, $a", i32, (ins i32:$a), (add (ctpop $a), $a)>;
