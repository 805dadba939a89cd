include "Toy.td"

// $ lower {} fminimum v4f32 --cpu base --json
// = cost 6
// $ lower {} fminimum v8f32 --cpu base --assume NoNaNs,NoSignedZeros --json
// = steps ["vflt %4, %0, %2", "vflt %5, %1, %3"]
// $ lower {} fminimum v4f32 --cpu base --explain
// ~ needs min
// ~ assumes NoNaNs, NoSignedZeros
// ~ costs more
// $ lower {} shuffle v4f32 --mask 4,?,5,1 --cpu base --json
// = steps ["vzip %2, %1, %0"]
// $ eval {} add v3i32 00000001,00000002,ffffffff --const 1=00000001 --cpu base
// > 00000002,00000003,00000000
// $ eval {} fcmp_oeq v4f32 00000000,7fc00000,3f800000,3f800000 80000000,7fc00000,3f800000,40000000 --cpu base
// > 1,0,1,0
// $ eval {} extract_lane v4f16 3c00,4000,4200,4400 --lane 2 --cpu base
// > 4200
// $ lower {} fadd v8f32 --cpu base
// ~ no instruction, rule or library call does fadd f32 (fadd v8f32 -> fadd v4f32 -> fadd f32)
// exit 1
// $ lower {} fad f32
// ~ did you mean `fadd`?
// exit 1
// $ lower {} fadd i32
// ~ it does not work on that type
// exit 1
// $ lower {} sext i32
// ~ it needs the type of its result
// exit 1
// $ lower {} shuffle v4i32 --mask 0,8
// ~ no lane 8
// exit 1
// $ lower {} extract_lane v4i32 --lane 4
// ~ there is no lane 4
// exit 1
// $ lower {} add nxv4i32
// ~ no legal scalable vector holds
// exit 1
// $ lower {} add i32 --mask 0
// exit 2
// $ eval {} add i32 00000001
// ~ takes 2 operands here, not 1
// exit 1
