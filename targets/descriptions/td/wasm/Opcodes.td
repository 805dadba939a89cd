// The opcodes. Operands are on the stack, so only immediates are encoded. The builder pushes and pops the rest.

class WasmByte<bits<8> byte> : Format { bits<8> Inst = byte; }
def WasmCoreOpcode : Format { bits<8> op; bits<8> Inst = op; }
// After a prefix, the opcode is in LEB128.
def WasmShortOpcode : Format { bits<14> op; bits<8> Inst = {0, op{6...0}}; }
def WasmLongOpcode : Format { bits<14> op; bits<16> Inst = {1, op{6...0}, 0, op{13...7}}; }
def WasmLaneIndex : Format { bits<8> lane; bits<8> Inst = lane; }
def WasmLaneBytes : Format { let UnitBits = 128; bits<128> lanes; bits<128> Inst = lanes; }

defvar WasmCore = [[WasmCoreOpcode]]<list<Format>>;
defvar WasmSaturating = [[WasmByte<0xfc>, WasmShortOpcode]]<list<Format>>;
defvar WasmSimd = [[WasmByte<0xfd>, WasmShortOpcode], [WasmByte<0xfd>, WasmLongOpcode]]<list<Format>>;
defvar WasmWithLanes = [[WasmByte<0xfd>, WasmShortOpcode, WasmLaneBytes]]<list<Format>>;

// The operators of one shape whose assembly names this many values, the result included.
multiclass WasmOpcodes<list<list<Format>> forms, string shape, int values, dag table, bit has_lane = false> {
  defvar names = ["d", "a", "b", "c"][0...!sub(values, 1)];
  defvar stack = !dag(ins, !listsplat(Reg_stack, values), names);
  defm "" : Opcodes<shape # ".{} $" # !interleave(names, ", $") # !if(has_lane, ", $lane", ""),
                    !if(has_lane, !con(stack, (ins Imm<i32, 0, 15>:$lane)), stack),
                    !if(has_lane, !foreach(form, forms, !listconcat(form, [WasmLaneIndex])), forms), table>;
}

def : Opcode<"i8x16.shuffle $d, $a, $b, $lanes",
             (ins Reg_stack:$d, Reg_stack:$a, Reg_stack:$b, Imm<v16i8, 0, 31, true>:$lanes, 0x0d:$op), WasmWithLanes>;

defm : WasmOpcodes<WasmCore, "f32", 2, (ins 0x8b:$abs, 0x8c:$neg, 0x8d:$ceil, 0x8e:$floor, 0x8f:$trunc, 0x90:$nearest,
                   0x91:$sqrt, 0xb2:$convert_i32_s, 0xb3:$convert_i32_u, 0xb4:$convert_i64_s, 0xb5:$convert_i64_u,
                   0xb6:$demote_f64, 0xbe:$reinterpret_i32)>;
defm : WasmOpcodes<WasmCore, "f32", 3, (ins 0x5b:$eq, 0x5c:$ne, 0x5d:$lt, 0x5e:$gt, 0x5f:$le, 0x60:$ge, 0x92:$add,
                   0x93:$sub, 0x94:$mul, 0x95:$div, 0x96:$min, 0x97:$max, 0x98:$copysign)>;
defm : WasmOpcodes<WasmCore, "f32", 4, (ins 0x1b:$select)>;

defm : WasmOpcodes<WasmCore, "f64", 2, (ins 0x99:$abs, 0x9a:$neg, 0x9b:$ceil, 0x9c:$floor, 0x9d:$trunc, 0x9e:$nearest,
                   0x9f:$sqrt, 0xb7:$convert_i32_s, 0xb8:$convert_i32_u, 0xb9:$convert_i64_s, 0xba:$convert_i64_u,
                   0xbb:$promote_f32, 0xbf:$reinterpret_i64)>;
defm : WasmOpcodes<WasmCore, "f64", 3, (ins 0x61:$eq, 0x62:$ne, 0x63:$lt, 0x64:$gt, 0x65:$le, 0x66:$ge, 0xa0:$add,
                   0xa1:$sub, 0xa2:$mul, 0xa3:$div, 0xa4:$min, 0xa5:$max, 0xa6:$copysign)>;
defm : WasmOpcodes<WasmCore, "f64", 4, (ins 0x1b:$select)>;

defm : WasmOpcodes<WasmCore, "i32", 2, (ins 0x45:$eqz, 0x67:$clz, 0x68:$ctz, 0x69:$popcnt, 0xa7:$wrap_i64,
                   0xa8:$trunc_f32_s, 0xa9:$trunc_f32_u, 0xaa:$trunc_f64_s, 0xab:$trunc_f64_u, 0xbc:$reinterpret_f32,
                   0xc0:$extend8_s, 0xc1:$extend16_s)>;
defm : WasmOpcodes<WasmCore, "i32", 3, (ins 0x46:$eq, 0x47:$ne, 0x48:$lt_s, 0x49:$lt_u, 0x4a:$gt_s, 0x4b:$gt_u,
                   0x4c:$le_s, 0x4d:$le_u, 0x4e:$ge_s, 0x4f:$ge_u, 0x6a:$add, 0x6b:$sub, 0x6c:$mul, 0x6d:$div_s,
                   0x6e:$div_u, 0x6f:$rem_s, 0x70:$rem_u, 0x71:$and, 0x72:$or, 0x73:$xor, 0x74:$shl, 0x75:$shr_s,
                   0x76:$shr_u, 0x77:$rotl, 0x78:$rotr)>;
defm : WasmOpcodes<WasmCore, "i32", 4, (ins 0x1b:$select)>;

defm : WasmOpcodes<WasmCore, "i64", 2, (ins 0x50:$eqz, 0x79:$clz, 0x7a:$ctz, 0x7b:$popcnt, 0xac:$extend_i32_s,
                   0xad:$extend_i32_u, 0xae:$trunc_f32_s, 0xaf:$trunc_f32_u, 0xb0:$trunc_f64_s, 0xb1:$trunc_f64_u,
                   0xbd:$reinterpret_f64)>;
defm : WasmOpcodes<WasmCore, "i64", 3, (ins 0x51:$eq, 0x52:$ne, 0x53:$lt_s, 0x54:$lt_u, 0x55:$gt_s, 0x56:$gt_u,
                   0x57:$le_s, 0x58:$le_u, 0x59:$ge_s, 0x5a:$ge_u, 0x7c:$add, 0x7d:$sub, 0x7e:$mul, 0x7f:$div_s,
                   0x80:$div_u, 0x81:$rem_s, 0x82:$rem_u, 0x83:$and, 0x84:$or, 0x85:$xor, 0x86:$shl, 0x87:$shr_s,
                   0x88:$shr_u, 0x89:$rotl, 0x8a:$rotr)>;
defm : WasmOpcodes<WasmCore, "i64", 4, (ins 0x1b:$select)>;

defm : WasmOpcodes<WasmSaturating, "i32", 2, (ins 0x00:$trunc_sat_f32_s, 0x01:$trunc_sat_f32_u, 0x02:$trunc_sat_f64_s,
                   0x03:$trunc_sat_f64_u)>;

defm : WasmOpcodes<WasmSaturating, "i64", 2, (ins 0x04:$trunc_sat_f32_s, 0x05:$trunc_sat_f32_u, 0x06:$trunc_sat_f64_s,
                   0x07:$trunc_sat_f64_u)>;

defm : WasmOpcodes<WasmSimd, "f32x4", 2, (ins 0x13:$splat, 0x5e:$demote_f64x2_zero, 0x67:$ceil, 0x68:$floor,
                   0x69:$trunc, 0x6a:$nearest, 0xe0:$abs, 0xe1:$neg, 0xe3:$sqrt, 0xfa:$convert_i32x4_s,
                   0xfb:$convert_i32x4_u)>;
defm : WasmOpcodes<WasmSimd, "f32x4", 2, (ins 0x1f:$extract_lane), true>;
defm : WasmOpcodes<WasmSimd, "f32x4", 3, (ins 0x41:$eq, 0x42:$ne, 0x43:$lt, 0x44:$gt, 0x45:$le, 0x46:$ge, 0xe4:$add,
                   0xe5:$sub, 0xe6:$mul, 0xe7:$div, 0xe8:$min, 0xe9:$max, 0xea:$pmin, 0xeb:$pmax, 0x10d:$relaxed_min,
                   0x10e:$relaxed_max)>;
defm : WasmOpcodes<WasmSimd, "f32x4", 3, (ins 0x20:$replace_lane), true>;
defm : WasmOpcodes<WasmSimd, "f32x4", 4, (ins 0x105:$relaxed_madd, 0x106:$relaxed_nmadd)>;

defm : WasmOpcodes<WasmSimd, "f64x2", 2, (ins 0x14:$splat, 0x5f:$promote_low_f32x4, 0x74:$ceil, 0x75:$floor,
                   0x7a:$trunc, 0x94:$nearest, 0xec:$abs, 0xed:$neg, 0xef:$sqrt, 0xfe:$convert_low_i32x4_s,
                   0xff:$convert_low_i32x4_u)>;
defm : WasmOpcodes<WasmSimd, "f64x2", 2, (ins 0x21:$extract_lane), true>;
defm : WasmOpcodes<WasmSimd, "f64x2", 3, (ins 0x47:$eq, 0x48:$ne, 0x49:$lt, 0x4a:$gt, 0x4b:$le, 0x4c:$ge, 0xf0:$add,
                   0xf1:$sub, 0xf2:$mul, 0xf3:$div, 0xf4:$min, 0xf5:$max, 0xf6:$pmin, 0xf7:$pmax, 0x10f:$relaxed_min,
                   0x110:$relaxed_max)>;
defm : WasmOpcodes<WasmSimd, "f64x2", 3, (ins 0x22:$replace_lane), true>;
defm : WasmOpcodes<WasmSimd, "f64x2", 4, (ins 0x107:$relaxed_madd, 0x108:$relaxed_nmadd)>;

defm : WasmOpcodes<WasmSimd, "i16x8", 2, (ins 0x10:$splat, 0x7c:$extadd_pairwise_i8x16_s, 0x7d:$extadd_pairwise_i8x16_u,
                   0x80:$abs, 0x81:$neg, 0x83:$all_true, 0x84:$bitmask, 0x87:$extend_low_i8x16_s,
                   0x88:$extend_high_i8x16_s, 0x89:$extend_low_i8x16_u, 0x8a:$extend_high_i8x16_u)>;
defm : WasmOpcodes<WasmSimd, "i16x8", 2, (ins 0x18:$extract_lane_s, 0x19:$extract_lane_u), true>;
defm : WasmOpcodes<WasmSimd, "i16x8", 3, (ins 0x2d:$eq, 0x2e:$ne, 0x2f:$lt_s, 0x30:$lt_u, 0x31:$gt_s, 0x32:$gt_u,
                   0x33:$le_s, 0x34:$le_u, 0x35:$ge_s, 0x36:$ge_u, 0x82:$q15mulr_sat_s, 0x85:$narrow_i32x4_s,
                   0x86:$narrow_i32x4_u, 0x8b:$shl, 0x8c:$shr_s, 0x8d:$shr_u, 0x8e:$add, 0x8f:$add_sat_s,
                   0x90:$add_sat_u, 0x91:$sub, 0x92:$sub_sat_s, 0x93:$sub_sat_u, 0x95:$mul, 0x96:$min_s, 0x97:$min_u,
                   0x98:$max_s, 0x99:$max_u, 0x9b:$avgr_u, 0x9c:$extmul_low_i8x16_s, 0x9d:$extmul_high_i8x16_s,
                   0x9e:$extmul_low_i8x16_u, 0x9f:$extmul_high_i8x16_u, 0x111:$relaxed_q15mulr_s,
                   0x112:$relaxed_dot_i8x16_i7x16_s)>;
defm : WasmOpcodes<WasmSimd, "i16x8", 3, (ins 0x1a:$replace_lane), true>;
defm : WasmOpcodes<WasmSimd, "i16x8", 4, (ins 0x10a:$relaxed_laneselect)>;

defm : WasmOpcodes<WasmSimd, "i32x4", 2, (ins 0x11:$splat, 0x7e:$extadd_pairwise_i16x8_s, 0x7f:$extadd_pairwise_i16x8_u,
                   0xa0:$abs, 0xa1:$neg, 0xa3:$all_true, 0xa4:$bitmask, 0xa7:$extend_low_i16x8_s,
                   0xa8:$extend_high_i16x8_s, 0xa9:$extend_low_i16x8_u, 0xaa:$extend_high_i16x8_u,
                   0xf8:$trunc_sat_f32x4_s, 0xf9:$trunc_sat_f32x4_u, 0xfc:$trunc_sat_f64x2_s_zero,
                   0xfd:$trunc_sat_f64x2_u_zero, 0x101:$relaxed_trunc_f32x4_s, 0x102:$relaxed_trunc_f32x4_u)>;
defm : WasmOpcodes<WasmSimd, "i32x4", 2, (ins 0x1b:$extract_lane), true>;
defm : WasmOpcodes<WasmSimd, "i32x4", 3, (ins 0x37:$eq, 0x38:$ne, 0x39:$lt_s, 0x3a:$lt_u, 0x3b:$gt_s, 0x3c:$gt_u,
                   0x3d:$le_s, 0x3e:$le_u, 0x3f:$ge_s, 0x40:$ge_u, 0xab:$shl, 0xac:$shr_s, 0xad:$shr_u, 0xae:$add,
                   0xb1:$sub, 0xb5:$mul, 0xb6:$min_s, 0xb7:$min_u, 0xb8:$max_s, 0xb9:$max_u, 0xba:$dot_i16x8_s,
                   0xbc:$extmul_low_i16x8_s, 0xbd:$extmul_high_i16x8_s, 0xbe:$extmul_low_i16x8_u,
                   0xbf:$extmul_high_i16x8_u)>;
defm : WasmOpcodes<WasmSimd, "i32x4", 3, (ins 0x1c:$replace_lane), true>;
defm : WasmOpcodes<WasmSimd, "i32x4", 4, (ins 0x10b:$relaxed_laneselect, 0x113:$relaxed_dot_i8x16_i7x16_add_s)>;

defm : WasmOpcodes<WasmSimd, "i64x2", 2, (ins 0x12:$splat, 0xc0:$abs, 0xc1:$neg, 0xc3:$all_true, 0xc4:$bitmask,
                   0xc7:$extend_low_i32x4_s, 0xc8:$extend_high_i32x4_s, 0xc9:$extend_low_i32x4_u,
                   0xca:$extend_high_i32x4_u)>;
defm : WasmOpcodes<WasmSimd, "i64x2", 2, (ins 0x1d:$extract_lane), true>;
defm : WasmOpcodes<WasmSimd, "i64x2", 3, (ins 0xcb:$shl, 0xcc:$shr_s, 0xcd:$shr_u, 0xce:$add, 0xd1:$sub, 0xd5:$mul,
                   0xd6:$eq, 0xd7:$ne, 0xd8:$lt_s, 0xd9:$gt_s, 0xda:$le_s, 0xdb:$ge_s, 0xdc:$extmul_low_i32x4_s,
                   0xdd:$extmul_high_i32x4_s, 0xde:$extmul_low_i32x4_u, 0xdf:$extmul_high_i32x4_u)>;
defm : WasmOpcodes<WasmSimd, "i64x2", 3, (ins 0x1e:$replace_lane), true>;
defm : WasmOpcodes<WasmSimd, "i64x2", 4, (ins 0x10c:$relaxed_laneselect)>;

defm : WasmOpcodes<WasmSimd, "i8x16", 2, (ins 0x0f:$splat, 0x60:$abs, 0x61:$neg, 0x62:$popcnt, 0x63:$all_true,
                   0x64:$bitmask)>;
defm : WasmOpcodes<WasmSimd, "i8x16", 2, (ins 0x15:$extract_lane_s, 0x16:$extract_lane_u), true>;
defm : WasmOpcodes<WasmSimd, "i8x16", 3, (ins 0x0e:$swizzle, 0x23:$eq, 0x24:$ne, 0x25:$lt_s, 0x26:$lt_u, 0x27:$gt_s,
                   0x28:$gt_u, 0x29:$le_s, 0x2a:$le_u, 0x2b:$ge_s, 0x2c:$ge_u, 0x65:$narrow_i16x8_s,
                   0x66:$narrow_i16x8_u, 0x6b:$shl, 0x6c:$shr_s, 0x6d:$shr_u, 0x6e:$add, 0x6f:$add_sat_s,
                   0x70:$add_sat_u, 0x71:$sub, 0x72:$sub_sat_s, 0x73:$sub_sat_u, 0x76:$min_s, 0x77:$min_u, 0x78:$max_s,
                   0x79:$max_u, 0x7b:$avgr_u, 0x100:$relaxed_swizzle)>;
defm : WasmOpcodes<WasmSimd, "i8x16", 3, (ins 0x17:$replace_lane), true>;
defm : WasmOpcodes<WasmSimd, "i8x16", 4, (ins 0x109:$relaxed_laneselect)>;

defm : WasmOpcodes<WasmSimd, "v128", 2, (ins 0x4d:$not, 0x53:$any_true)>;
defm : WasmOpcodes<WasmSimd, "v128", 3, (ins 0x4e:$and, 0x4f:$andnot, 0x50:$or, 0x51:$xor)>;
defm : WasmOpcodes<WasmSimd, "v128", 4, (ins 0x52:$bitselect)>;
