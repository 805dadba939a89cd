include "tdgen/riscv.td"

// Each of these names is in the bundled text too.
class Register<int number> { int Number = number; }
class Format;
class Opcode : Format;
def Load : Register<1>;
def Reg_x1 : Opcode;

// $ check {}
// $ encode {} ADD_i32 x1 x2 x3 --features=+32bit
// > b3 00 31 00
