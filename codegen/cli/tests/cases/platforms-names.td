// $ resolve x86 --triple x86_64-unknown-linux-gnu --cpu haswell
// ~ 64bit-mode
// $ explain x86 64bit-mode --triple x86_64-apple-macosx13.0
// > 64bit-mode is on: the triple x86_64-apple-macosx13.0 turns on 64bit-mode
// $ explain aarch64 lse --march armv8.2-a --json
// = cause.march "armv8.2-a"
// $ resolve x86 --triple x86_64-linux-gnux32
// ~ no platform for the triple `x86_64-linux-gnux32`; `--triple help` lists the triples
// exit 1
// $ resolve x86 --triple x86_64-freebsd
// ~ no platform
// exit 1
// $ resolve aarch64 --triple arch64-linux-gnu
// ~ unknown architecture `arch64`; did you mean `aarch64`?
// exit 1
// $ resolve systemz --triple help
// ~ s390x-linux-gnu

// $ resolve riscv --march rv32i_zba_m
// > 32bit,i,m,zba,zmmul
// $ resolve riscv --march rv64gc
// > 64bit,a,c,d,f,i,m,zaamo,zalrsc,zca,zcd,zicsr,zifencei,zmmul
// $ resolve riscv --march rv32e_zbs1p0_zbb_zba --as-march
// > rv32e2p0_b1p0_zba1p0_zbb1p0_zbs1p0
// $ resolve aarch64 --march armv8.4a+sve+nofp16fml --as-march
// > armv8.4-a+sve+nofp16fml
// $ resolve arm --march armv7em --as-march
// > armv7e-m
// $ resolve x86 --march x86-64-v3 --as-march
// > x86-64-v3

// $ resolve riscv --march RV64GC
// ~ only small letters, digits and `_`
// exit 1
// $ resolve riscv --march rv64m
// ~ `rv64` must be followed by one of the letters `ieg`
// exit 1
// $ resolve riscv --march rv64i_e
// ~ `e` can only be the first extension
// exit 1
// $ resolve riscv --march rv64gc_
// ~ an extension is missing after a `_`
// exit 1
// $ resolve riscv --march rv64gm
// ~ the extension `m` already names it
// exit 1
// $ resolve riscv --march rv64i_zbaa
// ~ unknown extension `zbaa`; did you mean `zba`?
// exit 1
// $ resolve riscv --march rv64i_zba2p0
// ~ the only version of the extension `zba` is `1p0`
// exit 1
// $ resolve riscv --march rv64g2p0
// ~ `g` takes no version
// exit 1
// $ resolve riscv --march rv64i_zicfilp
// ~ is experimental, so give its version: `zicfilp1p0`
// exit 1
// $ resolve riscv --march rva22u64c
// ~ a `_` must come between the profile `rva22u64` and an extension
// exit 1
// $ resolve riscv --march rv64if_zfinx
// ~ break a constraint
// exit 1
// $ resolve aarch64 --march armv8.2-a+fullfp16
// ~ unknown extension `fullfp16`; did you mean `fp16`?
// exit 1
// $ resolve aarch64 --march armv8.22-a
// ~ unknown architecture `armv8.22-a`; did you mean `armv8.2-a`?
// exit 1
// $ resolve x86 --march x86-64-v5
// ~ unknown CPU `x86-64-v5`
// exit 1

// $ resolve aarch64 --features=+fp16
// ~ did you mean `fullfp16`?
// $ resolve x86 --features=+pclmulqdq
// ~ did you mean `pclmul`?
// $ resolve riscv --features=+zicfilp
// ~ did you mean `experimental-zicfilp`?
// $ resolve x86 "--features=+avx2 +fma"
// ~ separate flags with commas
