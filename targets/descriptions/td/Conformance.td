// The vocabulary for running a description's instructions on a machine that the conformance run does not know.

#ifndef TDGEN_CONFORMANCE_TD
#define TDGEN_CONFORMANCE_TD

include "tdgen/Target.td"

// Registers that the run may fill with operands: those named `prefix` and a number from `first` to `last`. `load` and
// `store` move the register `{number}` from and to the place that is `{offset}` bytes into the record.
class TestedRegisters<string prefix, int first, int last, int bytes, string load, string store> {
  string Prefix = prefix;
  int First = first;
  int Last = last;
  int Bytes = bytes;
  string Load = load;
  string Store = store;
}

// A description has at most one. Its fields are for `llvm-mc` and `ld.lld`, on Linux.
class TestMachine<string triple, list<TestedRegisters> registers> {
  string Triple = triple;
  list<TestedRegisters> Registers = registers;
  list<string> Emulator = [];            // the command that runs a program; with none, the host runs it
  list<string> AssemblerArguments = [];
  string RecordBase;                     // the register that points at the record
  string Return;                         // the assembly that ends a case
  dag Flags = (ins);                     // the bit of the record's flags that each `Flag` is: (ins 0:$Carry)
  bit IsBigEndian = false;
  int AddressBytes = 8;

  // The program's loop. It reads `{size}` bytes of standard input into `record`, runs `{load}`, calls the function at
  // the index in `cases` that the record's first 8 bytes give, runs `{store}`, and writes the record out. Each entry of
  // `cases` has 8 bytes. The record's next 8 bytes are the flags. The program exits when its input ends.
  string Driver;
  string DriverFeatures = "";            // what `llvm-mc` needs for that text, as in "+lsx"
}

#endif
