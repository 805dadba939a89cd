// The opcodes of SSE, by prefix, map, W, operands and bytes in memory.
// Each list gives an opcode byte and its mnemonic.

defm : X86SseOpcodes<X86NP, X86Map0F, X86W0, (ins X86Dword:$r, X86Xmms:$m), 0, (ins 0x50:$movmskps)>;
defm : X86SseOpcodes<X86NP, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m, 0:$predicate), 16,
       (ins 0x00c2:$cmpeqps, 0x02c2:$cmpleps, 0x01c2:$cmpltps, 0x04c2:$cmpneqps, 0x06c2:$cmpnleps, 0x05c2:$cmpnltps,
            0x07c2:$cmpordps, 0x03c2:$cmpunordps)>;
defm : X86SseOpcodes<X86NP, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 0, (ins 0x28:$movaps, 0x16:$movlhps)>;
defm : X86SseOpcodes<X86NP, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 16,
       (ins 0x58:$addps, 0x55:$andnps, 0x54:$andps, 0x5b:$cvtdq2ps, 0x5e:$divps, 0x5f:$maxps, 0x5d:$minps, 0x59:$mulps,
            0x56:$orps, 0x53:$rcpps, 0x52:$rsqrtps, 0x51:$sqrtps, 0x5c:$subps, 0x14:$unpcklps, 0x57:$xorps)>;
defm : X86SseOpcodes<X86NP, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 4, (ins 0x2e:$ucomiss)>;
defm : X86SseOpcodes<X86NP, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 8, (ins 0x5a:$cvtps2pd)>;
defm : X86SseOpcodes<X86NP, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m, X86Imm8:$i), 16, (ins 0xc6:$shufps)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$m, X86Imm8:$i, 2:$r), 0,
       (ins 0x72:$psrld, 0x73:$psrlq, 0x71:$psrlw)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$m, X86Imm8:$i, 3:$r), 0, (ins 0x73:$psrldq)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$m, X86Imm8:$i, 4:$r), 0, (ins 0x72:$psrad, 0x71:$psraw)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$m, X86Imm8:$i, 6:$r), 0,
       (ins 0x72:$pslld, 0x73:$psllq, 0x71:$psllw)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$m, X86Imm8:$i, 7:$r), 0, (ins 0x73:$pslldq)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Dword:$m, X86Xmms:$r), 0, (ins 0x7e:$movd)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Dword:$r, X86Xmms:$m), 0, (ins 0x50:$movmskpd, 0xd7:$pmovmskb)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$r, X86Dword:$m), 4, (ins 0x6e:$movd)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m, 0:$predicate), 16,
       (ins 0x00c2:$cmpeqpd, 0x02c2:$cmplepd, 0x01c2:$cmpltpd, 0x04c2:$cmpneqpd, 0x06c2:$cmpnlepd, 0x05c2:$cmpnltpd,
            0x07c2:$cmpordpd, 0x03c2:$cmpunordpd)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 16,
       (ins 0x58:$addpd, 0x55:$andnpd, 0x54:$andpd, 0x5a:$cvtpd2ps, 0xe6:$cvttpd2dq, 0x5e:$divpd, 0x5f:$maxpd,
            0x5d:$minpd, 0x59:$mulpd, 0x56:$orpd, 0x6b:$packssdw, 0x63:$packsswb, 0x67:$packuswb, 0xfc:$paddb,
            0xfe:$paddd, 0xd4:$paddq, 0xec:$paddsb, 0xed:$paddsw, 0xdc:$paddusb, 0xdd:$paddusw, 0xfd:$paddw, 0xdb:$pand,
            0xdf:$pandn, 0xe0:$pavgb, 0xe3:$pavgw, 0x74:$pcmpeqb, 0x76:$pcmpeqd, 0x75:$pcmpeqw, 0x64:$pcmpgtb,
            0x66:$pcmpgtd, 0x65:$pcmpgtw, 0xf5:$pmaddwd, 0xee:$pmaxsw, 0xde:$pmaxub, 0xea:$pminsw, 0xda:$pminub,
            0xe4:$pmulhuw, 0xe5:$pmulhw, 0xd5:$pmullw, 0xf4:$pmuludq, 0xeb:$por, 0xf6:$psadbw, 0xf2:$pslld, 0xf3:$psllq,
            0xf1:$psllw, 0xe2:$psrad, 0xe1:$psraw, 0xd2:$psrld, 0xd3:$psrlq, 0xd1:$psrlw, 0xf8:$psubb, 0xfa:$psubd,
            0xfb:$psubq, 0xe8:$psubsb, 0xe9:$psubsw, 0xd8:$psubusb, 0xd9:$psubusw, 0xf9:$psubw, 0x68:$punpckhbw,
            0x6a:$punpckhdq, 0x6d:$punpckhqdq, 0x69:$punpckhwd, 0x60:$punpcklbw, 0x62:$punpckldq, 0x6c:$punpcklqdq,
            0x61:$punpcklwd, 0xef:$pxor, 0x51:$sqrtpd, 0x5c:$subpd, 0x57:$xorpd)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 8, (ins 0x2e:$ucomisd)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Dword:$r, X86Xmms:$m, X86Imm8:$i), 0, (ins 0xc5:$pextrw)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$r, X86Dword:$m, X86Imm8:$i), 2, (ins 0xc4:$pinsrw)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m, X86Imm8:$i), 16,
       (ins 0x70:$pshufd, 0xc6:$shufpd)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W1, (ins X86Qword:$m, X86Xmms:$r), 0, (ins 0x7e:$movq)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W1, (ins X86Xmms:$r, X86Qword:$m), 8, (ins 0x6e:$movq)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W0, (ins X86Dword:$r, X86Xmms:$m), 4, (ins 0x2c:$cvttss2si)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W0, (ins X86Xmms:$r, X86Dword:$m), 4, (ins 0x2a:$cvtsi2ss)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m, 0:$predicate), 4,
       (ins 0x00c2:$cmpeqss, 0x02c2:$cmpless, 0x01c2:$cmpltss, 0x04c2:$cmpneqss, 0x06c2:$cmpnless, 0x05c2:$cmpnltss,
            0x07c2:$cmpordss, 0x03c2:$cmpunordss)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 0, (ins 0x10:$movss)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 16, (ins 0x5b:$cvttps2dq)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 4,
       (ins 0x58:$addss, 0x5a:$cvtss2sd, 0x5e:$divss, 0x5f:$maxss, 0x5d:$minss, 0x59:$mulss, 0x53:$rcpss, 0x52:$rsqrtss,
            0x51:$sqrtss, 0x5c:$subss)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 8, (ins 0xe6:$cvtdq2pd)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m, X86Imm8:$i), 16, (ins 0x70:$pshufhw)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W1, (ins X86Qword:$r, X86Xmms:$m), 4, (ins 0x2c:$cvttss2si)>;
defm : X86SseOpcodes<X86PF3, X86Map0F, X86W1, (ins X86Xmms:$r, X86Qword:$m), 8, (ins 0x2a:$cvtsi2ss)>;
defm : X86SseOpcodes<X86PF2, X86Map0F, X86W0, (ins X86Dword:$r, X86Xmms:$m), 8, (ins 0x2c:$cvttsd2si)>;
defm : X86SseOpcodes<X86PF2, X86Map0F, X86W0, (ins X86Xmms:$r, X86Dword:$m), 4, (ins 0x2a:$cvtsi2sd)>;
defm : X86SseOpcodes<X86PF2, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m, 0:$predicate), 8,
       (ins 0x00c2:$cmpeqsd, 0x02c2:$cmplesd, 0x01c2:$cmpltsd, 0x04c2:$cmpneqsd, 0x06c2:$cmpnlesd, 0x05c2:$cmpnltsd,
            0x07c2:$cmpordsd, 0x03c2:$cmpunordsd)>;
defm : X86SseOpcodes<X86PF2, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 0, (ins 0x10:$movsd)>;
defm : X86SseOpcodes<X86PF2, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 8,
       (ins 0x58:$addsd, 0x5a:$cvtsd2ss, 0x5e:$divsd, 0x5f:$maxsd, 0x5d:$minsd, 0x59:$mulsd, 0x51:$sqrtsd,
            0x5c:$subsd)>;
defm : X86SseOpcodes<X86PF2, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m, X86Imm8:$i), 16, (ins 0x70:$pshuflw)>;
defm : X86SseOpcodes<X86PF2, X86Map0F, X86W1, (ins X86Qword:$r, X86Xmms:$m), 8, (ins 0x2c:$cvttsd2si)>;
defm : X86SseOpcodes<X86PF2, X86Map0F, X86W1, (ins X86Xmms:$r, X86Qword:$m), 8, (ins 0x2a:$cvtsi2sd)>;
defm : X86SseOpcodes<X86P66, X86Map0F38, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 16,
       (ins 0xde:$aesdec, 0xdf:$aesdeclast, 0xdc:$aesenc, 0xdd:$aesenclast, 0xdb:$aesimc, 0x1c:$pabsb, 0x1e:$pabsd,
            0x1d:$pabsw, 0x2b:$packusdw, 0x29:$pcmpeqq, 0x37:$pcmpgtq, 0x41:$phminposuw, 0x04:$pmaddubsw, 0x3c:$pmaxsb,
            0x3d:$pmaxsd, 0x3f:$pmaxud, 0x3e:$pmaxuw, 0x38:$pminsb, 0x39:$pminsd, 0x3b:$pminud, 0x3a:$pminuw,
            0x28:$pmuldq, 0x0b:$pmulhrsw, 0x40:$pmulld, 0x00:$pshufb, 0x17:$ptest)>;
defm : X86SseOpcodes<X86P66, X86Map0F38, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 2, (ins 0x22:$pmovsxbq, 0x32:$pmovzxbq)>;
defm : X86SseOpcodes<X86P66, X86Map0F38, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 4,
       (ins 0x21:$pmovsxbd, 0x24:$pmovsxwq, 0x31:$pmovzxbd, 0x34:$pmovzxwq)>;
defm : X86SseOpcodes<X86P66, X86Map0F38, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 8,
       (ins 0x20:$pmovsxbw, 0x25:$pmovsxdq, 0x23:$pmovsxwd, 0x30:$pmovzxbw, 0x35:$pmovzxdq, 0x33:$pmovzxwd)>;
defm : X86SseOpcodes<X86P66, X86Map0F38, X86W0, (ins X86Xmms:$r, X86Xmms:$m, Reg_xmm0:$x), 16,
       (ins 0x15:$blendvpd, 0x14:$blendvps, 0x10:$pblendvb)>;
defm : X86SseOpcodes<X86P66, X86Map0F3A, X86W0, (ins X86Dword:$m, X86Xmms:$r, X86Imm8:$i), 0,
       (ins 0x14:$pextrb, 0x16:$pextrd)>;
defm : X86SseOpcodes<X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$r, X86Dword:$m, X86Imm8:$i), 1, (ins 0x20:$pinsrb)>;
defm : X86SseOpcodes<X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$r, X86Dword:$m, X86Imm8:$i), 4, (ins 0x22:$pinsrd)>;
defm : X86SseOpcodes<X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$r, X86Xmms:$m, X86Imm8:$i), 16,
       (ins 0xdf:$aeskeygenassist, 0x0c:$blendps, 0xce:$gf2p8affineqb, 0x0f:$palignr, 0x0e:$pblendw, 0x44:$pclmulqdq,
            0x09:$roundpd, 0x08:$roundps)>;
defm : X86SseOpcodes<X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$r, X86Xmms:$m, X86Imm8:$i), 4,
       (ins 0x21:$insertps, 0x0a:$roundss)>;
defm : X86SseOpcodes<X86P66, X86Map0F3A, X86W0, (ins X86Xmms:$r, X86Xmms:$m, X86Imm8:$i), 8, (ins 0x0b:$roundsd)>;
defm : X86SseOpcodes<X86P66, X86Map0F3A, X86W1, (ins X86Qword:$m, X86Xmms:$r, X86Imm8:$i), 0, (ins 0x16:$pextrq)>;
defm : X86SseOpcodes<X86P66, X86Map0F3A, X86W1, (ins X86Xmms:$r, X86Qword:$m, X86Imm8:$i), 8, (ins 0x22:$pinsrq)>;
defm : X86SseOpcodes<X86P66, X86Map0F, X86W0, (ins X86Xmms:$r, X86Xmms:$m), 0, (ins 0x6f:$movdqa)>;
