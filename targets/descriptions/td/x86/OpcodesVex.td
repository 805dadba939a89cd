// The opcodes with a VEX prefix, by vector lengths, prefix, map, W, operands and bytes in memory.

defm : X86VexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m), [0, 0], (ins 0x50:$vmovmskps)>;
defm : X86VexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [0, 0], (ins 0x28:$vmovaps)>;
defm : X86VexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32],
       (ins 0x5b:$vcvtdq2ps, 0x53:$vrcpps, 0x52:$vrsqrtps, 0x51:$vsqrtps)>;
defm : X86VexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Xmms:$m), [8, 16], (ins 0x5a:$vcvtps2pd)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Dword:$r, X86Mask:$m), [0], (ins 0x93:$kmovw)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [4], (ins 0x2e:$vucomiss)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Mask:$r, X86Dword:$m), [0], (ins 0x92:$kmovw)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Mask:$r, X86Mask:$m), [0], (ins 0x90:$kmovw, 0x44:$knotw)>;
defm : X86VexOpcodes<[128, 256], X86NP, X86Map0F, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, 0:$predicate), [16, 32],
       (ins 0x08c2:$vcmpeq_uqps, 0x00c2:$vcmpeqps, 0x02c2:$vcmpleps, 0x01c2:$vcmpltps, 0x0cc2:$vcmpneq_oqps,
            0x04c2:$vcmpneqps, 0x06c2:$vcmpnleps, 0x05c2:$vcmpnltps, 0x07c2:$vcmpordps, 0x03c2:$vcmpunordps)>;
defm : X86VexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x58:$vaddps, 0x55:$vandnps, 0x54:$vandps, 0x5e:$vdivps, 0x5f:$vmaxps, 0x5d:$vminps, 0x59:$vmulps,
            0x56:$vorps, 0x5c:$vsubps, 0x57:$vxorps)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [0],
       (ins 0x16:$vmovlhps)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16],
       (ins 0x14:$vunpcklps)>;
defm : X86VexOpcodes<[256], X86NP, X86Map0F, X86W0, (ins X86Mask:$r, X86Mask:$v, X86Mask:$m), [0],
       (ins 0x41:$kandw, 0x45:$korw, 0x4b:$kunpckwd, 0x46:$kxnorw, 0x47:$kxorw)>;
defm : X86VexOpcodes<[128, 256], X86NP, X86Map0F, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32], (ins 0xc6:$vshufps)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F, X86W1, (ins X86Mask:$r, X86Mask:$m), [0], (ins 0x90:$kmovq, 0x44:$knotq)>;
defm : X86VexOpcodes<[256], X86NP, X86Map0F, X86W1, (ins X86Mask:$r, X86Mask:$v, X86Mask:$m), [0],
       (ins 0x41:$kandq, 0x45:$korq, 0x4b:$kunpckdq, 0x46:$kxnorq, 0x47:$kxorq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Dword:$m, X86Full:$r), [0], (ins 0x7e:$vmovd)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m), [0, 0],
       (ins 0x50:$vmovmskpd, 0xd7:$vpmovmskb)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32], (ins 0x51:$vsqrtpd)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Xmms:$r, X86Full:$m), [16, 32],
       (ins 0x5a:$vcvtpd2ps, 0xe6:$vcvttpd2dq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Dword:$m), [4], (ins 0x6e:$vmovd)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [8], (ins 0x2e:$vucomisd)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16, 32],
       (ins 0x70:$vpshufd)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m, X86Imm8:$i), [0],
       (ins 0xc5:$vpextrw)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, 0:$predicate), [16, 32],
       (ins 0x08c2:$vcmpeq_uqpd, 0x00c2:$vcmpeqpd, 0x02c2:$vcmplepd, 0x01c2:$vcmpltpd, 0x0cc2:$vcmpneq_oqpd,
            0x04c2:$vcmpneqpd, 0x06c2:$vcmpnlepd, 0x05c2:$vcmpnltpd, 0x07c2:$vcmpordpd, 0x03c2:$vcmpunordpd)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x58:$vaddpd, 0x55:$vandnpd, 0x54:$vandpd, 0x5e:$vdivpd, 0x5f:$vmaxpd, 0x5d:$vminpd, 0x59:$vmulpd,
            0x56:$vorpd, 0x6b:$vpackssdw, 0x63:$vpacksswb, 0x67:$vpackuswb, 0xfc:$vpaddb, 0xfe:$vpaddd, 0xd4:$vpaddq,
            0xec:$vpaddsb, 0xed:$vpaddsw, 0xdc:$vpaddusb, 0xdd:$vpaddusw, 0xfd:$vpaddw, 0xdb:$vpand, 0xdf:$vpandn,
            0xe0:$vpavgb, 0xe3:$vpavgw, 0x74:$vpcmpeqb, 0x76:$vpcmpeqd, 0x75:$vpcmpeqw, 0x64:$vpcmpgtb, 0x66:$vpcmpgtd,
            0x65:$vpcmpgtw, 0xf5:$vpmaddwd, 0xee:$vpmaxsw, 0xde:$vpmaxub, 0xea:$vpminsw, 0xda:$vpminub, 0xe4:$vpmulhuw,
            0xe5:$vpmulhw, 0xd5:$vpmullw, 0xf4:$vpmuludq, 0xeb:$vpor, 0xf6:$vpsadbw, 0xf8:$vpsubb, 0xfa:$vpsubd,
            0xfb:$vpsubq, 0xe8:$vpsubsb, 0xe9:$vpsubsw, 0xd8:$vpsubusb, 0xd9:$vpsubusw, 0xf9:$vpsubw, 0x68:$vpunpckhbw,
            0x6a:$vpunpckhdq, 0x6d:$vpunpckhqdq, 0x69:$vpunpckhwd, 0x60:$vpunpcklbw, 0x62:$vpunpckldq,
            0x6c:$vpunpcklqdq, 0x61:$vpunpcklwd, 0xef:$vpxor, 0x5c:$vsubpd, 0x57:$vxorpd)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Xmms:$m), [16, 16],
       (ins 0xf2:$vpslld, 0xf3:$vpsllq, 0xf1:$vpsllw, 0xe2:$vpsrad, 0xe1:$vpsraw, 0xd2:$vpsrld, 0xd3:$vpsrlq,
            0xd1:$vpsrlw)>;
defm : X86VexOpcodes<[256], X86P66, X86Map0F, X86W0, (ins X86Mask:$r, X86Mask:$v, X86Mask:$m), [0],
       (ins 0x4b:$kunpckbw)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32], (ins 0xc6:$vshufpd)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m, X86Imm8:$i), [2],
       (ins 0xc4:$vpinsrw)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 2:$r), [0, 0],
       (ins 0x72:$vpsrld, 0x73:$vpsrlq, 0x71:$vpsrlw)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 4:$r), [0, 0],
       (ins 0x72:$vpsrad, 0x71:$vpsraw)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 6:$r), [0, 0],
       (ins 0x72:$vpslld, 0x73:$vpsllq, 0x71:$vpsllw)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 3:$r), [0],
       (ins 0x73:$vpsrldq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 7:$r), [0],
       (ins 0x73:$vpslldq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W1, (ins X86Qword:$m, X86Full:$r), [0], (ins 0x7e:$vmovq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Qword:$m), [8], (ins 0x6e:$vmovq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F, X86W1, (ins X86Mask:$r, X86Mask:$m), [0],
       (ins 0x90:$kmovd, 0x44:$knotd)>;
defm : X86VexOpcodes<[256], X86P66, X86Map0F, X86W1, (ins X86Mask:$r, X86Mask:$v, X86Mask:$m), [0],
       (ins 0x41:$kandd, 0x45:$kord, 0x46:$kxnord, 0x47:$kxord)>;
defm : X86VexOpcodes<[128, 256], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32],
       (ins 0x5b:$vcvttps2dq)>;
defm : X86VexOpcodes<[128, 256], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Xmms:$m), [8, 16],
       (ins 0xe6:$vcvtdq2pd)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m), [4], (ins 0x2c:$vcvttss2si)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16],
       (ins 0x70:$vpshufhw)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m), [4],
       (ins 0x2a:$vcvtsi2ss)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, 0:$predicate), [4],
       (ins 0x08c2:$vcmpeq_uqss, 0x00c2:$vcmpeqss, 0x02c2:$vcmpless, 0x01c2:$vcmpltss, 0x0cc2:$vcmpneq_oqss,
            0x04c2:$vcmpneqss, 0x06c2:$vcmpnless, 0x05c2:$vcmpnltss, 0x07c2:$vcmpordss, 0x03c2:$vcmpunordss)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [0],
       (ins 0x10:$vmovss)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [4],
       (ins 0x58:$vaddss, 0x5a:$vcvtss2sd, 0x5e:$vdivss, 0x5f:$vmaxss, 0x5d:$vminss, 0x59:$vmulss, 0x53:$vrcpss,
            0x52:$vrsqrtss, 0x51:$vsqrtss, 0x5c:$vsubss)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F, X86W1, (ins X86Qword:$r, X86Full:$m), [4], (ins 0x2c:$vcvttss2si)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m), [8],
       (ins 0x2a:$vcvtsi2ss)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m), [8], (ins 0x2c:$vcvttsd2si)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Dword:$r, X86Mask:$m), [0], (ins 0x93:$kmovd)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Mask:$r, X86Dword:$m), [0], (ins 0x92:$kmovd)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16],
       (ins 0x70:$vpshuflw)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m), [4],
       (ins 0x2a:$vcvtsi2sd)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, 0:$predicate), [8],
       (ins 0x08c2:$vcmpeq_uqsd, 0x00c2:$vcmpeqsd, 0x02c2:$vcmplesd, 0x01c2:$vcmpltsd, 0x0cc2:$vcmpneq_oqsd,
            0x04c2:$vcmpneqsd, 0x06c2:$vcmpnlesd, 0x05c2:$vcmpnltsd, 0x07c2:$vcmpordsd, 0x03c2:$vcmpunordsd)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [0],
       (ins 0x10:$vmovsd)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [8],
       (ins 0x58:$vaddsd, 0x5a:$vcvtsd2ss, 0x5e:$vdivsd, 0x5f:$vmaxsd, 0x5d:$vminsd, 0x59:$vmulsd, 0x51:$vsqrtsd,
            0x5c:$vsubsd)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Mask:$r, X86Qword:$m), [0], (ins 0x92:$kmovq)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Qword:$r, X86Full:$m), [8], (ins 0x2c:$vcvttsd2si)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Qword:$r, X86Mask:$m), [0], (ins 0x93:$kmovq)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m), [8],
       (ins 0x2a:$vcvtsi2sd)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F38, X86W0, (ins X86Dword:$r, X86Dword:$v, X86Dword:$m), [4],
       (ins 0xf2:$andn)>;
defm : X86VexOpcodes<[128], X86NP, X86Map0F38, X86W1, (ins X86Qword:$r, X86Qword:$v, X86Qword:$m), [8],
       (ins 0xf2:$andn)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32],
       (ins 0x1c:$vpabsb, 0x1e:$vpabsd, 0x1d:$vpabsw, 0x17:$vptest)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [1, 1],
       (ins 0x78:$vpbroadcastb)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [2, 2],
       (ins 0x79:$vpbroadcastw)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [2, 4],
       (ins 0x22:$vpmovsxbq, 0x32:$vpmovzxbq)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [4, 4],
       (ins 0x58:$vpbroadcastd)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [4, 8],
       (ins 0x21:$vpmovsxbd, 0x24:$vpmovsxwq, 0x31:$vpmovzxbd, 0x34:$vpmovzxwq)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [8, 16],
       (ins 0x13:$vcvtph2ps, 0x20:$vpmovsxbw, 0x25:$vpmovsxdq, 0x23:$vpmovsxwd, 0x30:$vpmovzxbw, 0x35:$vpmovzxdq,
            0x33:$vpmovzxwd)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [8, 8],
       (ins 0x59:$vpbroadcastq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$m), [16],
       (ins 0xdb:$vaesimc, 0x41:$vphminposuw)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [4, 4],
       (ins 0x18:$vbroadcastss)>;
defm : X86VexOpcodes<[256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [8], (ins 0x19:$vbroadcastsd)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F38, X86W0, (ins X86Dword:$r, X86Dword:$m, X86Dword:$v), [4],
       (ins 0xf7:$shlx)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0xde:$vaesdec, 0xdf:$vaesdeclast, 0xdc:$vaesenc, 0xdd:$vaesenclast, 0xa8:$vfmadd213ps, 0x2b:$vpackusdw,
            0x29:$vpcmpeqq, 0x37:$vpcmpgtq, 0x04:$vpmaddubsw, 0x3c:$vpmaxsb, 0x3d:$vpmaxsd, 0x3f:$vpmaxud,
            0x3e:$vpmaxuw, 0x38:$vpminsb, 0x39:$vpminsd, 0x3b:$vpminud, 0x3a:$vpminuw, 0x28:$vpmuldq, 0x0b:$vpmulhrsw,
            0x40:$vpmulld, 0x00:$vpshufb, 0x47:$vpsllvd, 0x46:$vpsravd, 0x45:$vpsrlvd)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [4],
       (ins 0xa9:$vfmadd213ss)>;
defm : X86VexOpcodes<[256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [32],
       (ins 0x36:$vpermd, 0x0c:$vpermilps)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x50:$vpdpbusd, 0x52:$vpdpwssd), "{vex} ">;
defm : X86VexOpcodes<[128], X86P66, X86Map0F38, X86W1, (ins X86Qword:$r, X86Qword:$m, X86Qword:$v), [8],
       (ins 0xf7:$shlx)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0xa8:$vfmadd213pd, 0x47:$vpsllvq, 0x45:$vpsrlvq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [8],
       (ins 0xa9:$vfmadd213sd)>;
defm : X86VexOpcodes<[128, 256], X86PF3, X86Map0F38, X86W0, (ins X86Xmms:$r, X86Full:$m), [16, 32],
       (ins 0x72:$vcvtneps2bf16), "{vex} ">;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F38, X86W0, (ins X86Dword:$r, X86Dword:$m, X86Dword:$v), [4],
       (ins 0xf7:$sarx)>;
defm : X86VexOpcodes<[128], X86PF3, X86Map0F38, X86W1, (ins X86Qword:$r, X86Qword:$m, X86Qword:$v), [8],
       (ins 0xf7:$sarx)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F38, X86W0, (ins X86Dword:$r, X86Dword:$m, X86Dword:$v), [4],
       (ins 0xf7:$shrx)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F38, X86W0, (ins X86Dword:$r, X86Dword:$v, X86Dword:$m), [4],
       (ins 0xf6:$mulx)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F38, X86W1, (ins X86Qword:$r, X86Qword:$m, X86Qword:$v), [8],
       (ins 0xf7:$shrx)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F38, X86W1, (ins X86Qword:$r, X86Qword:$v, X86Qword:$m), [8],
       (ins 0xf6:$mulx)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$m, X86Full:$r, X86Imm8:$i), [0, 0],
       (ins 0x1d:$vcvtps2ph)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Dword:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x14:$vpextrb, 0x16:$vpextrd)>;
defm : X86VexOpcodes<[256], X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x19:$vextractf128)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16, 32],
       (ins 0x09:$vroundpd, 0x08:$vroundps)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16],
       (ins 0xdf:$vaeskeygenassist)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Mask:$r, X86Mask:$m, X86Imm8:$i), [0],
       (ins 0x31:$kshiftrd)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32],
       (ins 0x0c:$vblendps, 0x0f:$vpalignr, 0x0e:$vpblendw, 0x44:$vpclmulqdq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m, X86Imm8:$i), [1],
       (ins 0x20:$vpinsrb)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m, X86Imm8:$i), [4],
       (ins 0x22:$vpinsrd)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [4],
       (ins 0x21:$vinsertps, 0x0a:$vroundss)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [8],
       (ins 0x0b:$vroundsd)>;
defm : X86VexOpcodes<[256], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [32],
       (ins 0x06:$vperm2f128)>;
defm : X86VexOpcodes<[256], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Xmms:$m, X86Imm8:$i), [16],
       (ins 0x18:$vinsertf128)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Full:$s), [16, 32],
       (ins 0x4b:$vblendvpd, 0x4a:$vblendvps, 0x4c:$vpblendvb)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W1, (ins X86Qword:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x16:$vpextrq)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W1, (ins X86Mask:$r, X86Mask:$m, X86Imm8:$i), [0],
       (ins 0x31:$kshiftrq, 0x30:$kshiftrw)>;
defm : X86VexOpcodes<[256], X86P66, X86Map0F3A, X86W1, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [32],
       (ins 0x00:$vpermq)>;
defm : X86VexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W1,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32], (ins 0xce:$vgf2p8affineqb)>;
defm : X86VexOpcodes<[128], X86P66, X86Map0F3A, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m, X86Imm8:$i), [8],
       (ins 0x22:$vpinsrq)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F3A, X86W0, (ins X86Dword:$r, X86Dword:$m, X86Imm8:$i), [4],
       (ins 0xf0:$rorx)>;
defm : X86VexOpcodes<[128], X86PF2, X86Map0F3A, X86W1, (ins X86Qword:$r, X86Qword:$m, X86Imm8:$i), [8],
       (ins 0xf0:$rorx)>;
