// The opcodes with an EVEX prefix, by vector lengths, prefix, map, W, operands and bytes in memory.

// ---- Those with no VEX form, whose instructions say which features they need

defm : X86EvexOpcodes<[128, 256, 512], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x78:$vcvttps2udq)>;
defm : X86EvexOpcodes<[512], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [0], (ins 0x28:$vmovaps)>;
defm : X86EvexOpcodes<[512], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [64],
       (ins 0x5b:$vcvtdq2ps, 0x51:$vsqrtps)>;
defm : X86EvexOpcodes<[512], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Half:$m), [32], (ins 0x5a:$vcvtps2pd)>;
defm : X86EvexOpcodes<[128, 256, 512], X86NP, X86Map0F, X86W0,
       (ins X86Mask:$r, X86Full:$v, X86Full:$m, 0:$predicate), [16, 32, 64],
       (ins 0x08c2:$vcmpeq_uqps, 0x00c2:$vcmpeqps, 0x02c2:$vcmpleps, 0x01c2:$vcmpltps, 0x0cc2:$vcmpneq_oqps,
            0x04c2:$vcmpneqps, 0x06c2:$vcmpnleps, 0x05c2:$vcmpnltps, 0x07c2:$vcmpordps, 0x03c2:$vcmpunordps)>;
defm : X86EvexOpcodes<[512], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [64],
       (ins 0x58:$vaddps, 0x55:$vandnps, 0x54:$vandps, 0x5e:$vdivps, 0x5f:$vmaxps, 0x5d:$vminps, 0x59:$vmulps,
            0x56:$vorps, 0x5c:$vsubps, 0x57:$vxorps)>;
defm : X86EvexOpcodes<[512], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [64],
       (ins 0xc6:$vshufps)>;
defm : X86EvexOpcodes<[128, 256, 512], X86NP, X86Map0F, X86W1, (ins X86Half:$r, X86Full:$m), [16, 32, 64],
       (ins 0x5b:$vcvtqq2ps, 0x78:$vcvttpd2udq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W0,
       (ins X86Full:$r, X86WriteMask:$k, X86Full:$v, X86Full:$m), [16, 32, 64], (ins 0xea:$vpminsw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Half:$m), [8, 16, 32],
       (ins 0x7a:$vcvttps2qq, 0x78:$vcvttps2uqq)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [64],
       (ins 0x70:$vpshufd)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W0,
       (ins X86Mask:$r, X86Full:$v, X86Full:$m), [16, 32, 64], (ins 0x74:$vpcmpeqb, 0x76:$vpcmpeqd, 0x75:$vpcmpeqw)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [64],
       (ins 0xfc:$vpaddb, 0xfe:$vpaddd, 0xec:$vpaddsb, 0xed:$vpaddsw, 0xdc:$vpaddusb, 0xdd:$vpaddusw, 0xfd:$vpaddw,
            0xdb:$vpandd, 0xdf:$vpandnd, 0xe0:$vpavgb, 0xe3:$vpavgw, 0xf5:$vpmaddwd, 0xee:$vpmaxsw, 0xde:$vpmaxub,
            0xea:$vpminsw, 0xda:$vpminub, 0xe4:$vpmulhuw, 0xe5:$vpmulhw, 0xd5:$vpmullw, 0xeb:$vpord, 0xf6:$vpsadbw,
            0xf8:$vpsubb, 0xfa:$vpsubd, 0xe8:$vpsubsb, 0xe9:$vpsubsw, 0xd8:$vpsubusb, 0xd9:$vpsubusw, 0xf9:$vpsubw,
            0x68:$vpunpckhbw, 0x6a:$vpunpckhdq, 0x69:$vpunpckhwd, 0x60:$vpunpcklbw, 0x62:$vpunpckldq, 0x61:$vpunpcklwd,
            0xef:$vpxord)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Xmms:$m), [16],
       (ins 0xf2:$vpslld, 0xf1:$vpsllw, 0xe2:$vpsrad, 0xe1:$vpsraw, 0xd2:$vpsrld, 0xd1:$vpsrlw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W0,
       (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 0:$r), [16, 32, 64], (ins 0x72:$vprord)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W0,
       (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 1:$r), [16, 32, 64], (ins 0x72:$vprold)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 2:$r), [64],
       (ins 0x72:$vpsrld, 0x71:$vpsrlw)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 4:$r), [64],
       (ins 0x72:$vpsrad, 0x71:$vpsraw)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 6:$r), [64],
       (ins 0x72:$vpslld, 0x71:$vpsllw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x7a:$vcvttpd2qq, 0x78:$vcvttpd2uqq)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$m), [64], (ins 0x51:$vsqrtpd)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W1, (ins X86Half:$r, X86Full:$m), [64],
       (ins 0x5a:$vcvtpd2ps, 0xe6:$vcvttpd2dq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W1,
       (ins X86Full:$r, X86Full:$v, X86Xmms:$m), [16, 16, 16], (ins 0xe2:$vpsraq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W1,
       (ins X86Mask:$r, X86Full:$v, X86Full:$m, 0:$predicate), [16, 32, 64],
       (ins 0x08c2:$vcmpeq_uqpd, 0x00c2:$vcmpeqpd, 0x02c2:$vcmplepd, 0x01c2:$vcmpltpd, 0x0cc2:$vcmpneq_oqpd,
            0x04c2:$vcmpneqpd, 0x06c2:$vcmpnlepd, 0x05c2:$vcmpnltpd, 0x07c2:$vcmpordpd, 0x03c2:$vcmpunordpd)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [64],
       (ins 0x58:$vaddpd, 0x55:$vandnpd, 0x54:$vandpd, 0x5e:$vdivpd, 0x5f:$vmaxpd, 0x5d:$vminpd, 0x59:$vmulpd,
            0x56:$vorpd, 0xd4:$vpaddq, 0xf4:$vpmuludq, 0xfb:$vpsubq, 0x6d:$vpunpckhqdq, 0x6c:$vpunpcklqdq, 0x5c:$vsubpd,
            0x57:$vxorpd)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Xmms:$m), [16],
       (ins 0xf3:$vpsllq, 0xd3:$vpsrlq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W1,
       (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 0:$r), [16, 32, 64], (ins 0x72:$vprorq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W1,
       (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 1:$r), [16, 32, 64], (ins 0x72:$vprolq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F, X86W1,
       (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 4:$r), [16, 32, 64], (ins 0x72:$vpsraq)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W1, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 2:$r), [64],
       (ins 0x73:$vpsrlq)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F, X86W1, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 6:$r), [64],
       (ins 0x73:$vpsllq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Half:$m), [8, 16, 32],
       (ins 0x7a:$vcvtudq2pd)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m), [4], (ins 0x78:$vcvttss2usi)>;
defm : X86EvexOpcodes<[512], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [64], (ins 0x5b:$vcvttps2dq)>;
defm : X86EvexOpcodes<[512], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Half:$m), [32], (ins 0xe6:$vcvtdq2pd)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m), [4],
       (ins 0x7b:$vcvtusi2ss)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0xe6:$vcvtqq2pd, 0x7a:$vcvtuqq2pd)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W1, (ins X86Qword:$r, X86Full:$m), [4], (ins 0x78:$vcvttss2usi)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m), [8],
       (ins 0x7b:$vcvtusi2ss)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x7a:$vcvtudq2ps)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m), [8], (ins 0x78:$vcvttsd2usi)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m), [4],
       (ins 0x7b:$vcvtusi2sd)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF2, X86Map0F, X86W1, (ins X86Half:$r, X86Full:$m), [16, 32, 64],
       (ins 0x7a:$vcvtuqq2ps)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Qword:$r, X86Full:$m), [8], (ins 0x78:$vcvttsd2usi)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m), [8],
       (ins 0x7b:$vcvtusi2sd)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W0,
       (ins X86Full:$r, X86WriteMask:$k, X86Full:$v, X86Full:$m), [16, 32, 64],
       (ins 0x66:$vpblendmb, 0x64:$vpblendmd, 0x39:$vpminsd, 0x3b:$vpminud, 0x3a:$vpminuw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Dword:$m), [0, 0, 0],
       (ins 0x7a:$vpbroadcastb, 0x7c:$vpbroadcastd, 0x7b:$vpbroadcastw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x44:$vplzcntd, 0x54:$vpopcntb, 0x55:$vpopcntd)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$m), [64],
       (ins 0x1c:$vpabsb, 0x1e:$vpabsd, 0x1d:$vpabsw)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Half:$m), [32],
       (ins 0x13:$vcvtph2ps, 0x20:$vpmovsxbw, 0x25:$vpmovsxdq, 0x23:$vpmovsxwd, 0x30:$vpmovzxbw, 0x35:$vpmovzxdq,
            0x33:$vpmovzxwd)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [1], (ins 0x78:$vpbroadcastb)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [16],
       (ins 0x21:$vpmovsxbd, 0x24:$vpmovsxwq, 0x31:$vpmovzxbd, 0x34:$vpmovzxwq)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [2], (ins 0x79:$vpbroadcastw)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [4],
       (ins 0x18:$vbroadcastss, 0x58:$vpbroadcastd)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [8],
       (ins 0x22:$vpmovsxbq, 0x32:$vpmovzxbq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32, 64],
       (ins 0x50:$vpdpbusd, 0x52:$vpdpwssd, 0x7d:$vpermt2b, 0x7e:$vpermt2d, 0x15:$vprolvd, 0x14:$vprorvd,
            0x71:$vpshldvd, 0x73:$vpshrdvd)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W0,
       (ins X86Mask:$r, X86Full:$v, X86Full:$m), [16, 32, 64], (ins 0x26:$vptestmb, 0x27:$vptestmd)>;
defm : X86EvexOpcodes<[256, 512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [32, 64],
       (ins 0x8d:$vpermb)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [64],
       (ins 0xde:$vaesdec, 0xdf:$vaesdeclast, 0xdc:$vaesenc, 0xdd:$vaesenclast, 0xa8:$vfmadd213ps, 0x36:$vpermd,
            0x04:$vpmaddubsw, 0x3c:$vpmaxsb, 0x3d:$vpmaxsd, 0x3f:$vpmaxud, 0x3e:$vpmaxuw, 0x38:$vpminsb, 0x39:$vpminsd,
            0x3b:$vpminud, 0x3a:$vpminuw, 0x0b:$vpmulhrsw, 0x40:$vpmulld, 0x00:$vpshufb, 0x47:$vpsllvd, 0x46:$vpsravd,
            0x45:$vpsrlvd)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W1,
       (ins X86Full:$r, X86WriteMask:$k, X86Full:$v, X86Full:$m), [16, 32, 64],
       (ins 0x64:$vpblendmq, 0x66:$vpblendmw, 0x39:$vpminsq, 0x3b:$vpminuq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x1f:$vpabsq, 0x44:$vplzcntq, 0x55:$vpopcntq, 0x54:$vpopcntw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Qword:$m), [0, 0, 0],
       (ins 0x7c:$vpbroadcastq)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Xmms:$m), [8],
       (ins 0x19:$vbroadcastsd, 0x59:$vpbroadcastq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W1,
       (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32, 64],
       (ins 0x7d:$vpermt2w, 0x3d:$vpmaxsq, 0x3f:$vpmaxuq, 0x39:$vpminsq, 0x3b:$vpminuq, 0x40:$vpmullq, 0x15:$vprolvq,
            0x14:$vprorvq, 0x71:$vpshldvq, 0x70:$vpshldvw, 0x73:$vpshrdvq, 0x72:$vpshrdvw, 0x12:$vpsllvw, 0x46:$vpsravq,
            0x11:$vpsravw, 0x10:$vpsrlvw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F38, X86W1,
       (ins X86Mask:$r, X86Full:$v, X86Full:$m), [16, 32, 64], (ins 0x29:$vpcmpeqq, 0x27:$vptestmq, 0x26:$vptestmw)>;
defm : X86EvexOpcodes<[256, 512], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [32, 64],
       (ins 0x36:$vpermq, 0x7e:$vpermt2q, 0x8d:$vpermw)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [64],
       (ins 0xa8:$vfmadd213pd, 0x28:$vpmuldq, 0x47:$vpsllvq, 0x45:$vpsrlvq)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F38, X86W0, (ins X86Half:$m, X86Full:$r), [0, 0, 0],
       (ins 0x33:$vpmovdw, 0x35:$vpmovqd, 0x23:$vpmovsdw, 0x25:$vpmovsqd, 0x20:$vpmovswb, 0x13:$vpmovusdw,
            0x15:$vpmovusqd, 0x10:$vpmovuswb, 0x30:$vpmovwb)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F38, X86W0, (ins X86Xmms:$m, X86Full:$r), [0, 0, 0],
       (ins 0x31:$vpmovdb, 0x32:$vpmovqb, 0x34:$vpmovqw, 0x21:$vpmovsdb, 0x22:$vpmovsqb, 0x24:$vpmovsqw,
            0x11:$vpmovusdb, 0x12:$vpmovusqb, 0x14:$vpmovusqw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F38, X86W0, (ins X86Full:$r, X86Mask:$m), [0, 0, 0],
       (ins 0x28:$vpmovm2b, 0x38:$vpmovm2d)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F38, X86W0, (ins X86Half:$r, X86Full:$m), [16, 32, 64],
       (ins 0x72:$vcvtneps2bf16)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F38, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32, 64], (ins 0x52:$vdpbf16ps)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map0F38, X86W1, (ins X86Full:$r, X86Mask:$m), [0, 0, 0],
       (ins 0x38:$vpmovm2q, 0x28:$vpmovm2w)>;
defm : X86EvexOpcodes<[128, 256, 512], X86NP, X86Map0F3A, X86W0,
       (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16, 32, 64], (ins 0x08:$vrndscaleph)>;
defm : X86EvexOpcodes<[128, 256, 512], X86NP, X86Map0F3A, X86W0,
       (ins X86Mask:$r, X86Full:$v, X86Full:$m, 0:$predicate), [16, 32, 64],
       (ins 0x08c2:$vcmpeq_uqph, 0x00c2:$vcmpeqph, 0x02c2:$vcmpleph, 0x01c2:$vcmpltph, 0x0cc2:$vcmpneq_oqph,
            0x04c2:$vcmpneqph, 0x06c2:$vcmpnleph, 0x05c2:$vcmpnltph, 0x07c2:$vcmpordph, 0x03c2:$vcmpunordph)>;
defm : X86EvexOpcodes<[128], X86NP, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [2],
       (ins 0x0a:$vrndscalesh)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W0, (ins X86Half:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x1d:$vcvtps2ph)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x19:$vextractf32x4)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [64],
       (ins 0x08:$vrndscaleps)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F3A, X86W0,
       (ins X86Mask:$r, X86Full:$v, X86Full:$m, 0:$predicate), [16, 32, 64],
       (ins 0x023f:$vpcmpleb, 0x021f:$vpcmpled, 0x023e:$vpcmpleub, 0x021e:$vpcmpleud, 0x013f:$vpcmpltb,
            0x011f:$vpcmpltd, 0x013e:$vpcmpltub, 0x011e:$vpcmpltud, 0x043f:$vpcmpneqb, 0x041f:$vpcmpneqd)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F3A, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32, 64],
       (ins 0x71:$vpshldd, 0x73:$vpshrdd, 0x25:$vpternlogd, 0x50:$vrangeps)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [4],
       (ins 0x51:$vrangess)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [64],
       (ins 0x0f:$vpalignr, 0x44:$vpclmulqdq)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Xmms:$m, X86Imm8:$i), [16],
       (ins 0x18:$vinsertf32x4)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W1, (ins X86Half:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x1b:$vextractf64x4)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W1, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [64],
       (ins 0x09:$vrndscalepd)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F3A, X86W1,
       (ins X86Mask:$r, X86Full:$v, X86Full:$m, 0:$predicate), [16, 32, 64],
       (ins 0x021f:$vpcmpleq, 0x021e:$vpcmpleuq, 0x023e:$vpcmpleuw, 0x023f:$vpcmplew, 0x011f:$vpcmpltq,
            0x011e:$vpcmpltuq, 0x013e:$vpcmpltuw, 0x013f:$vpcmpltw, 0x041f:$vpcmpneqq, 0x043f:$vpcmpneqw)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map0F3A, X86W1,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32, 64],
       (ins 0x71:$vpshldq, 0x70:$vpshldw, 0x73:$vpshrdq, 0x72:$vpshrdw, 0x50:$vrangepd)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [8],
       (ins 0x51:$vrangesd)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [64],
       (ins 0xce:$vgf2p8affineqb, 0x43:$vshufi64x2)>;
defm : X86EvexOpcodes<[512], X86P66, X86Map0F3A, X86W1, (ins X86Full:$r, X86Full:$v, X86Half:$m, X86Imm8:$i), [32],
       (ins 0x1a:$vinsertf64x4)>;
defm : X86EvexOpcodes<[128, 256, 512], X86NP, X86Map5, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x7c:$vcvttph2uw, 0x51:$vsqrtph)>;
defm : X86EvexOpcodes<[128, 256, 512], X86NP, X86Map5, X86W0, (ins X86Full:$r, X86Xmms:$m), [4, 8, 16],
       (ins 0x5a:$vcvtph2pd)>;
defm : X86EvexOpcodes<[128], X86NP, X86Map5, X86W0, (ins X86Full:$r, X86Full:$m), [2], (ins 0x2e:$vucomish)>;
defm : X86EvexOpcodes<[128, 256, 512], X86NP, X86Map5, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32, 64],
       (ins 0x58:$vaddph, 0x5e:$vdivph, 0x5f:$vmaxph, 0x5d:$vminph, 0x59:$vmulph, 0x5c:$vsubph)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map5, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x7c:$vcvttph2w)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map5, X86W1, (ins X86Xmms:$r, X86Full:$m), [16, 32, 64],
       (ins 0x5a:$vcvtpd2ph)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF3, X86Map5, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x7d:$vcvtw2ph)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map5, X86W0, (ins X86Dword:$r, X86Full:$m), [2],
       (ins 0x2c:$vcvttsh2si, 0x78:$vcvttsh2usi)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map5, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m), [4],
       (ins 0x2a:$vcvtsi2sh, 0x7b:$vcvtusi2sh)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map5, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [2],
       (ins 0x58:$vaddsh, 0x5a:$vcvtsh2sd, 0x5e:$vdivsh, 0x5f:$vmaxsh, 0x5d:$vminsh, 0x59:$vmulsh, 0x51:$vsqrtsh,
            0x5c:$vsubsh)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map5, X86W1, (ins X86Qword:$r, X86Full:$m), [2],
       (ins 0x2c:$vcvttsh2si, 0x78:$vcvttsh2usi)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map5, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m), [8],
       (ins 0x2a:$vcvtsi2sh, 0x7b:$vcvtusi2sh)>;
defm : X86EvexOpcodes<[128, 256, 512], X86PF2, X86Map5, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32, 64],
       (ins 0x7d:$vcvtuw2ph)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map5, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [8],
       (ins 0x5a:$vcvtsd2sh)>;
defm : X86EvexOpcodes<[128, 256, 512], X86P66, X86Map6, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32, 64],
       (ins 0xa8:$vfmadd213ph)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map6, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [2],
       (ins 0xa9:$vfmadd213sh)>;

// ---- Those that repeat a VEX form, and are taken only for registers 16 to 31

let When = (all_of FeatureAvx512dq) in {
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Dword:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x16:$vpextrd)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m, X86Imm8:$i), [4],
       (ins 0x22:$vpinsrd)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W1, (ins X86Qword:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x16:$vpextrq)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m, X86Imm8:$i), [8],
       (ins 0x22:$vpinsrq)>;
}

let When = (all_of FeatureVaes, FeatureAvx512vl) in {
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0xde:$vaesdec, 0xdf:$vaesdeclast, 0xdc:$vaesenc, 0xdd:$vaesenclast)>;
}

let When = (all_of FeatureVpclmulqdq, FeatureAvx512vl) in {
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32], (ins 0x44:$vpclmulqdq)>;
}

let When = (all_of FeatureAvx512f) in {
defm : X86EvexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [4], (ins 0x2e:$vucomiss)>;
defm : X86EvexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [0],
       (ins 0x16:$vmovlhps)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Dword:$m, X86Full:$r), [0], (ins 0x7e:$vmovd)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Dword:$m), [4], (ins 0x6e:$vmovd)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W1, (ins X86Qword:$m, X86Full:$r), [0], (ins 0x7e:$vmovq)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$m), [8], (ins 0x2e:$vucomisd)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Qword:$m), [8], (ins 0x6e:$vmovq)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m), [4], (ins 0x2c:$vcvttss2si)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m), [4],
       (ins 0x2a:$vcvtsi2ss)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [0],
       (ins 0x10:$vmovss)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [4],
       (ins 0x58:$vaddss, 0x5a:$vcvtss2sd, 0x5e:$vdivss, 0x5f:$vmaxss, 0x5d:$vminss, 0x59:$vmulss, 0x51:$vsqrtss,
            0x5c:$vsubss)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W1, (ins X86Qword:$r, X86Full:$m), [4], (ins 0x2c:$vcvttss2si)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m), [8],
       (ins 0x2a:$vcvtsi2ss)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m), [8], (ins 0x2c:$vcvttsd2si)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m), [4],
       (ins 0x2a:$vcvtsi2sd)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Qword:$r, X86Full:$m), [8], (ins 0x2c:$vcvttsd2si)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [0],
       (ins 0x10:$vmovsd)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [8],
       (ins 0x58:$vaddsd, 0x5a:$vcvtsd2ss, 0x5e:$vdivsd, 0x5f:$vmaxsd, 0x5d:$vminsd, 0x59:$vmulsd, 0x51:$vsqrtsd,
            0x5c:$vsubsd)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Qword:$m), [8],
       (ins 0x2a:$vcvtsi2sd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [4, 4],
       (ins 0x18:$vbroadcastss)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [4],
       (ins 0xa9:$vfmadd213ss)>;
defm : X86EvexOpcodes<[256], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Xmms:$m), [8], (ins 0x19:$vbroadcastsd)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [8],
       (ins 0xa9:$vfmadd213sd)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [4],
       (ins 0x21:$vinsertps)>;
}

let When = (all_of FeatureAvx512vl) in {
defm : X86EvexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [0, 0], (ins 0x28:$vmovaps)>;
defm : X86EvexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32],
       (ins 0x5b:$vcvtdq2ps, 0x51:$vsqrtps)>;
defm : X86EvexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Xmms:$m), [8, 16],
       (ins 0x5a:$vcvtps2pd)>;
defm : X86EvexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x58:$vaddps, 0x5e:$vdivps, 0x5f:$vmaxps, 0x5d:$vminps, 0x59:$vmulps, 0x5c:$vsubps)>;
defm : X86EvexOpcodes<[128], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16],
       (ins 0x14:$vunpcklps)>;
defm : X86EvexOpcodes<[128, 256], X86NP, X86Map0F, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32], (ins 0xc6:$vshufps)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16, 32],
       (ins 0x70:$vpshufd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0xfe:$vpaddd, 0xfa:$vpsubd, 0x6a:$vpunpckhdq, 0x62:$vpunpckldq)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Xmms:$m), [16, 16],
       (ins 0xf2:$vpslld, 0xe2:$vpsrad, 0xd2:$vpsrld)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 2:$r), [16, 32],
       (ins 0x72:$vpsrld)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 4:$r), [16, 32],
       (ins 0x72:$vpsrad)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 6:$r), [16, 32],
       (ins 0x72:$vpslld)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$m), [16, 32],
       (ins 0x51:$vsqrtpd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W1, (ins X86Xmms:$r, X86Full:$m), [16, 32],
       (ins 0x5a:$vcvtpd2ps, 0xe6:$vcvttpd2dq)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x58:$vaddpd, 0x5e:$vdivpd, 0x5f:$vmaxpd, 0x5d:$vminpd, 0x59:$vmulpd, 0xd4:$vpaddq, 0xf4:$vpmuludq,
            0xfb:$vpsubq, 0x6d:$vpunpckhqdq, 0x6c:$vpunpcklqdq, 0x5c:$vsubpd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Xmms:$m), [16, 16],
       (ins 0xf3:$vpsllq, 0xd3:$vpsrlq)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W1,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32], (ins 0xc6:$vshufpd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W1, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 2:$r), [16, 32],
       (ins 0x73:$vpsrlq)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W1, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 6:$r), [16, 32],
       (ins 0x73:$vpsllq)>;
defm : X86EvexOpcodes<[128, 256], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32],
       (ins 0x5b:$vcvttps2dq)>;
defm : X86EvexOpcodes<[128, 256], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Xmms:$m), [8, 16],
       (ins 0xe6:$vcvtdq2pd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32],
       (ins 0x1e:$vpabsd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [2, 4],
       (ins 0x22:$vpmovsxbq, 0x32:$vpmovzxbq)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [4, 4],
       (ins 0x58:$vpbroadcastd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [4, 8],
       (ins 0x21:$vpmovsxbd, 0x24:$vpmovsxwq, 0x31:$vpmovzxbd, 0x34:$vpmovzxwq)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [8, 16],
       (ins 0x13:$vcvtph2ps, 0x25:$vpmovsxdq, 0x23:$vpmovsxwd, 0x35:$vpmovzxdq, 0x33:$vpmovzxwd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0xa8:$vfmadd213ps, 0x3d:$vpmaxsd, 0x3f:$vpmaxud, 0x39:$vpminsd, 0x3b:$vpminud, 0x40:$vpmulld, 0x47:$vpsllvd,
            0x46:$vpsravd, 0x45:$vpsrlvd)>;
defm : X86EvexOpcodes<[256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [32],
       (ins 0x36:$vpermd, 0x0c:$vpermilps)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Xmms:$m), [8, 8],
       (ins 0x59:$vpbroadcastq)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0xa8:$vfmadd213pd, 0x28:$vpmuldq, 0x47:$vpsllvq, 0x45:$vpsrlvq)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$m, X86Full:$r, X86Imm8:$i), [0, 0],
       (ins 0x1d:$vcvtps2ph)>;
defm : X86EvexOpcodes<[256], X86P66, X86Map0F3A, X86W1, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [32],
       (ins 0x00:$vpermq)>;
}

let When = (all_of FeatureAvx512bw) in {
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Dword:$r, X86Full:$m, X86Imm8:$i), [0],
       (ins 0xc5:$vpextrw)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m, X86Imm8:$i), [2],
       (ins 0xc4:$vpinsrw)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Dword:$m, X86Full:$r, X86Imm8:$i), [0],
       (ins 0x14:$vpextrb)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F3A, X86W0, (ins X86Full:$r, X86Full:$v, X86Dword:$m, X86Imm8:$i), [1],
       (ins 0x20:$vpinsrb)>;
}

let When = (all_of FeatureAvx512bw, FeatureAvx512vl) in {
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x6b:$vpackssdw, 0x63:$vpacksswb, 0x67:$vpackuswb, 0xfc:$vpaddb, 0xec:$vpaddsb, 0xed:$vpaddsw,
            0xdc:$vpaddusb, 0xdd:$vpaddusw, 0xfd:$vpaddw, 0xe0:$vpavgb, 0xe3:$vpavgw, 0xf5:$vpmaddwd, 0xee:$vpmaxsw,
            0xde:$vpmaxub, 0xea:$vpminsw, 0xda:$vpminub, 0xe4:$vpmulhuw, 0xe5:$vpmulhw, 0xd5:$vpmullw, 0xf6:$vpsadbw,
            0xf8:$vpsubb, 0xe8:$vpsubsb, 0xe9:$vpsubsw, 0xd8:$vpsubusb, 0xd9:$vpsubusw, 0xf9:$vpsubw, 0x68:$vpunpckhbw,
            0x69:$vpunpckhwd, 0x60:$vpunpcklbw, 0x61:$vpunpcklwd)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Xmms:$m), [16, 16],
       (ins 0xf1:$vpsllw, 0xe1:$vpsraw, 0xd1:$vpsrlw)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 2:$r), [16, 32],
       (ins 0x71:$vpsrlw)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 4:$r), [16, 32],
       (ins 0x71:$vpsraw)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 6:$r), [16, 32],
       (ins 0x71:$vpsllw)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 3:$r), [16],
       (ins 0x73:$vpsrldq)>;
defm : X86EvexOpcodes<[128], X86P66, X86Map0F, X86W0, (ins X86Full:$v, X86Full:$m, X86Imm8:$i, 7:$r), [16],
       (ins 0x73:$vpslldq)>;
defm : X86EvexOpcodes<[128], X86PF3, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16],
       (ins 0x70:$vpshufhw)>;
defm : X86EvexOpcodes<[128], X86PF2, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$m, X86Imm8:$i), [16],
       (ins 0x70:$vpshuflw)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$m), [16, 32],
       (ins 0x1c:$vpabsb, 0x1d:$vpabsw)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [1, 1],
       (ins 0x78:$vpbroadcastb)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [2, 2],
       (ins 0x79:$vpbroadcastw)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Xmms:$m), [8, 16],
       (ins 0x20:$vpmovsxbw, 0x30:$vpmovzxbw)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F38, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x2b:$vpackusdw, 0x04:$vpmaddubsw, 0x3c:$vpmaxsb, 0x3e:$vpmaxuw, 0x38:$vpminsb, 0x3a:$vpminuw,
            0x0b:$vpmulhrsw, 0x00:$vpshufb)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W0,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32], (ins 0x0f:$vpalignr)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F3A, X86W1,
       (ins X86Full:$r, X86Full:$v, X86Full:$m, X86Imm8:$i), [16, 32], (ins 0xce:$vgf2p8affineqb)>;
}

let When = (all_of FeatureAvx512dq, FeatureAvx512vl) in {
defm : X86EvexOpcodes<[128, 256], X86NP, X86Map0F, X86W0, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x55:$vandnps, 0x54:$vandps, 0x56:$vorps, 0x57:$vxorps)>;
defm : X86EvexOpcodes<[128, 256], X86P66, X86Map0F, X86W1, (ins X86Full:$r, X86Full:$v, X86Full:$m), [16, 32],
       (ins 0x55:$vandnpd, 0x54:$vandpd, 0x56:$vorpd, 0x57:$vxorpd)>;
}
