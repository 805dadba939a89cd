// RISC-V's vectors and SVE.

// The state is set once, and again only where the width changes.
// $ lower riscv smul_fraction v8i16 --cpu sifive-x280
// > ; operand 0: %0:VR
// > ; operand 1: %1:VR
// > csrwi vxrm, 0
// > vsetivli zero, 8, e16, mf4, ta, mu
// > vsmul.vv %2, %0, %1
// > ; result: %2:VR
// > ; cost 1
// $ lower riscv add v64i32 --cpu sifive-p670
// ~ e32, m8
// ~ VRM8
// $ lower riscv fminimum nxv4f32 --cpu sifive-x280
// ~ vfmin.vv
// $ lower riscv ctpop nxv4i32 --cpu generic-rv32 --features=+zve32x,+zvbb
// ~ vcpop.v

// One predicate governs both halves.
// $ lower aarch64 smax nxv8i32 --cpu neoverse-v2
// ~ ptrue
// ~ cost 3
// $ lower aarch64 sdiv v4i32 --cpu neoverse-v2
// ~ sdiv %3:z.s

// The operands give the length.
// $ eval riscv reduce_add nxv2i32 1,2,3,4,5,6,7,8 --cpu sifive-u74 --features=+zve32x
// ~ 00000024
// $ eval aarch64 sext nxv4i32 1,2,3,ffffffff,5,6,7,8 --to nxv4i64 --cpu neoverse-v2
// ~ ffffffffffffffff,0000000000000005
// $ lower riscv shuffle nxv4i32 --mask 0,5,2,7 --cpu sifive-x280
// exit 1
// ~ a mask needs a known number of lanes
