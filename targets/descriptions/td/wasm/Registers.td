// There are no registers to choose: every operand is on the stack.

def WasmStack : RegisterBank<128>;
def Reg_stack : Register<"stack", WasmStack, 0>;
foreach registers = [I32, I64, F32, F64, V128] in def : Members<registers, [Reg_stack]>;
