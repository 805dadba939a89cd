// The bytes are those of llvm-mc.

// $ encode x86 VPADDD_256 ymm1 ymm2 ymm3 --cpu haswell
// > c5 ed fe cb
// $ encode x86 VPADDD_256 ymm17 ymm2 ymm3 --cpu skylake-avx512 --features=+64bit-mode
// > 62 e1 6d 28 fe cb
// $ encode x86 VPADDD_256 ymm1 ymm2 [rbx+r9*4-8] --cpu haswell --features=+64bit-mode
// > c4 a1 6d fe 4c 8b f8
// $ encode x86 VPADDD_256 ymm1 ymm2 [rbx+rsp*4] --cpu haswell --features=+64bit-mode
// ~ no form takes `rsp`
// exit 1
// $ encode x86 VPADDD_256 ymm9 ymm2 ymm3 --cpu haswell
// ~ `ymm9`, for `$dst`, needs a feature that is off
// exit 1
// $ encode riscv ADD_i32 a0 a0 a1 --features=+32bit
// > 33 05 b5 00
// $ encode riscv ADD_i32 a0 a0 a1 --features=+32bit,+c
// > 2e 95
// $ encode riscv LI_i32 a0 -2048 --features=+32bit
// > 13 05 00 80
// $ encode riscv LI_i32 a0 2048 --features=+32bit
// ~ `$i` is from -2048 to 2047, not 2048
// exit 1
// $ encode riscv LOAD_i32 a0 [sp+2048] --features=+32bit
// ~ no form takes the offset 2048 for `$m`
// exit 1

// A part of a register is free to read.
// $ lower arm fadd v8f16 --cpu cortex-a9 --features=+neon,+fp16,+half-vectors --machine --json
// = cost 8
