// The encodings, by the formats of the Principles of Operation. A vector instruction's `size` is that of its elements.

def SystemZFormatRR : Format {
  bits<8> op; bits<4> a; bits<4> b;
  bits<16> Inst = {op, a, b};
}
def SystemZFormatRRF : Format {
  bits<16> op; bits<4> c; bits<4> mask; bits<4> a; bits<4> b;
  bits<32> Inst = {op, c, mask, a, b};
}
def SystemZFormatRRD : Format {
  bits<16> op; bits<4> a; bits<4> c; bits<4> b;
  bits<32> Inst = {op, a, 0b0000, c, b};
}
def SystemZFormatRS : Format {
  bits<8> op; bits<4> a; bits<4> base; bits<12> i;
  bits<32> Inst = {op, a, 0b0000, base, i};
}
def SystemZFormatRIL : Format {
  bits<12> op; bits<4> a; bits<32> i;
  bits<48> Inst = {op{11...4}, a, op{3...0}, i};
}
def SystemZFormatRIE : Format {
  bits<16> op; bits<4> a; bits<4> mask; bits<16> i;
  bits<48> Inst = {op{15...8}, a, mask, i, 0b00000000, op{7...0}};
}
def SystemZFormatRSY : Format {
  bits<16> op; bits<4> a; bits<4> b; bits<4> base; bits<12> i;
  bits<48> Inst = {op{15...8}, a, b, base, i, 0b00000000, op{7...0}};
}
def SystemZFormatVRR : Format {
  bits<5> a; bits<5> b; bits<5> c; bits<4> extra; bits<4> mode; bits<4> mask; bits<4> size; bits<8> op;
  bits<48> Inst = {0b11100111, a{3...0}, b{3...0}, c{3...0}, extra, mode, mask, size, a{4}, b{4}, c{4}, 0, op};
}
def SystemZFormatVRRe : Format {
  bits<5> a; bits<5> b; bits<5> c; bits<4> size; bits<4> mask; bits<5> d; bits<8> op;
  bits<48> Inst = {0b11100111, a{3...0}, b{3...0}, c{3...0}, size, 0b0000, mask, d{3...0}, a{4}, b{4}, c{4}, d{4}, op};
}
def SystemZFormatVRS : Format {
  bits<5> a; bits<5> b; bits<4> base; bits<12> i; bits<4> size; bits<8> op;
  bits<48> Inst = {0b11100111, a{3...0}, b{3...0}, base, i, size, a{4}, b{4}, 0b00, op};
}
def SystemZFormatVRIc : Format {
  bits<5> a; bits<5> b; bits<16> i; bits<4> size; bits<8> op;
  bits<48> Inst = {0b11100111, a{3...0}, b{3...0}, i, size, a{4}, b{4}, 0b00, op};
}
def SystemZFormatVRId : Format {
  bits<5> a; bits<5> b; bits<5> c; bits<8> i; bits<8> op;
  bits<48> Inst = {0b11100111, a{3...0}, b{3...0}, c{3...0}, 0b0000, i, 0b0000, a{4}, b{4}, c{4}, 0, op};
}

defvar SystemZR = SystemZGeneral;
defvar SystemZF = SystemZFloats;
defvar SystemZV = SystemZVectors;
// As a base, r0 would read as zero.
defvar SystemZBase = (Between SystemZGeneral, 1, 15);
defvar SystemZNibble = Imm<i32, 0, 15>;
defvar SystemZOffset = Imm<i32, 0, 4095>;

// A branch counts halfwords from its own start, and `op` has a bit for each condition code that takes it.
def SystemZFormatRI : Format { bits<4> op; bits<17> i; bits<32> Inst = {0b10100111, op, 0b0100, i{16...1}}; }
defm : Opcodes<"{} $i", (ins Imm<i32, -65536, 65534>:$i), [[SystemZFormatRI]],
               (ins 7:$jne, 11:$jnl, 13:$jnh, 3:$jnle, 14:$jno)>;

// ---- RR

defm : Opcodes<"{} $a, $b", (ins SystemZR:$a, SystemZR:$b), [[SystemZFormatRR]],
               (ins 0x1a:$ar, 0x15:$clr, 0x19:$cr, 0x13:$lcr, 0x10:$lpr, 0x18:$lr, 0x14:$nr, 0x16:$or, 0x1b:$sr,
                    0x17:$xr)>;

// ---- RRF

defm : Opcodes<"{} $a, $b", (ins SystemZF:$a, SystemZF:$b), [[SystemZFormatRRF]],
               (ins 0xb31a:$adbr, 0xb30a:$aebr, 0xb319:$cdbr, 0xb309:$cebr, 0xb31d:$ddbr, 0xb30d:$debr, 0xb373:$lcdfr,
                    0xb304:$ldebr, 0xb344:$ledbr, 0xb370:$lpdfr, 0xb31c:$mdbr, 0xb317:$meebr, 0xb31b:$sdbr,
                    0xb30b:$sebr, 0xb315:$sqdbr, 0xb314:$sqebr)>;
defm : Opcodes<"{} $a, $b", (ins SystemZF:$a, SystemZR:$b), [[SystemZFormatRRF]],
               (ins 0xb395:$cdfbr, 0xb3a5:$cdgbr, 0xb394:$cefbr, 0xb3a4:$cegbr)>;
defm : Opcodes<"{} $a, $b", (ins SystemZR:$a, SystemZR:$b), [[SystemZFormatRRF]],
               (ins 0xb908:$agr, 0xb920:$cgr, 0xb921:$clgr, 0xb968:$clzg, 0xb969:$ctzg, 0xb987:$dlgr, 0xb90d:$dsgr,
                    0xb983:$flogr, 0xb926:$lbr, 0xb903:$lcgr, 0xb906:$lgbr, 0xb914:$lgfr, 0xb907:$lghr, 0xb904:$lgr,
                    0xb927:$lhr, 0xb994:$llcr, 0xb984:$llgcr, 0xb916:$llgfr, 0xb985:$llghr, 0xb995:$llhr, 0xb900:$lpgr,
                    0xb90f:$lrvgr, 0xb91f:$lrvr, 0xb986:$mlgr, 0xb90c:$msgr, 0xb252:$msr, 0xb980:$ngr, 0xb981:$ogr,
                    0xb9e1:$popcnt, 0xb909:$sgr, 0xb982:$xgr)>;
defm : Opcodes<"{} $a, $b", (ins SystemZR:$a, SystemZR:$b, 12:$c), [[SystemZFormatRRF]], (ins 0xb9e2:$locgrle)>;
defm : Opcodes<"{} $a, $b", (ins SystemZR:$a, SystemZR:$b, 1:$c), [[SystemZFormatRRF]], (ins 0xb9e2:$locgro)>;
defm : Opcodes<"{} $a, $b", (ins SystemZR:$a, SystemZR:$b, 2:$c), [[SystemZFormatRRF]], (ins 0xb9e2:$locgrh)>;
defm : Opcodes<"{} $a, $b", (ins SystemZR:$a, SystemZR:$b, 4:$c), [[SystemZFormatRRF]],
               (ins 0xb9e2:$locgrl, 0xb9f2:$locrl)>;
defm : Opcodes<"{} $a, $b", (ins SystemZR:$a, SystemZR:$b, 8:$c), [[SystemZFormatRRF]],
               (ins 0xb9e2:$locgre, 0xb9f2:$locre)>;
defm : Opcodes<"{} $a, $b, $c", (ins SystemZR:$a, SystemZR:$b, SystemZNibble:$c), [[SystemZFormatRRF]],
               (ins 0xb9e1:$popcnt)>;
defm : Opcodes<"{} $a, $b, $c", (ins SystemZR:$a, SystemZR:$b, SystemZR:$c), [[SystemZFormatRRF]],
               (ins 0xb9e8:$agrk, 0xb9f8:$ark, 0xb9ec:$mgrk, 0xb9e5:$ncgrk, 0xb9f5:$ncrk, 0xb9e4:$ngrk, 0xb9f4:$nrk,
                    0xb9e6:$ogrk, 0xb9f6:$ork, 0xb9e9:$sgrk, 0xb9f9:$srk, 0xb9e7:$xgrk, 0xb9f7:$xrk)>;
defm : Opcodes<"{} $a, $c, $b", (ins SystemZF:$a, SystemZF:$c, SystemZF:$b), [[SystemZFormatRRF]],
               (ins 0xb372:$cpsdr)>;
defm : Opcodes<"{} $a, $c, $b", (ins SystemZF:$a, SystemZNibble:$c, SystemZF:$b), [[SystemZFormatRRF]],
               (ins 0xb35f:$fidbr, 0xb357:$fiebr)>;
defm : Opcodes<"{} $a, $c, $b", (ins SystemZR:$a, SystemZNibble:$c, SystemZF:$b), [[SystemZFormatRRF]],
               (ins 0xb399:$cfdbr, 0xb398:$cfebr, 0xb3a9:$cgdbr, 0xb3a8:$cgebr)>;
defm : Opcodes<"{} $a, $c, $b, $mask",
               (ins SystemZF:$a, SystemZNibble:$c, SystemZR:$b, SystemZNibble:$mask), [[SystemZFormatRRF]],
               (ins 0xb391:$cdlfbr, 0xb3a1:$cdlgbr, 0xb390:$celfbr, 0xb3a0:$celgbr)>;
defm : Opcodes<"{} $a, $c, $b, $mask",
               (ins SystemZR:$a, SystemZNibble:$c, SystemZF:$b, SystemZNibble:$mask), [[SystemZFormatRRF]],
               (ins 0xb39d:$clfdbr, 0xb39c:$clfebr, 0xb3ad:$clgdbr, 0xb3ac:$clgebr)>;

// ---- RRD

defm : Opcodes<"{} $a, $c, $b", (ins SystemZF:$a, SystemZF:$c, SystemZF:$b), [[SystemZFormatRRD]],
               (ins 0xb31e:$madbr, 0xb30e:$maebr)>;

// ---- RS

defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, SystemZOffset:$i), [[SystemZFormatRS]],
               (ins 0x89:$sll, 0x8a:$sra, 0x88:$srl)>;
defm : Opcodes<"{} $a, $i($base)", (ins SystemZR:$a, SystemZOffset:$i, SystemZBase:$base), [[SystemZFormatRS]],
               (ins 0x89:$sll, 0x8a:$sra, 0x88:$srl)>;

// ---- RIL

defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, Imm<i32, -2147483648, 0x7fffffff>:$i), [[SystemZFormatRIL]],
               (ins 0xc29:$afi, 0xc28:$agfi, 0xc2d:$cfi, 0xc2c:$cgfi, 0xc21:$msfi, 0xc20:$msgfi)>;
defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, Imm<i64, 0, 0xffffffff>:$i), [[SystemZFormatRIL]],
               (ins 0xc2f:$clfi, 0xc2e:$clgfi, 0xc0b:$nilf, 0xc0d:$oilf, 0xc25:$slfi, 0xc24:$slgfi, 0xc07:$xilf)>;

// ---- RIE

defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, Imm<i32, -32768, 32767>:$i, 12:$mask), [[SystemZFormatRIE]],
               (ins 0xec46:$locghile)>;
defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, Imm<i32, -32768, 32767>:$i, 1:$mask), [[SystemZFormatRIE]],
               (ins 0xec46:$locghio)>;
defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, Imm<i32, -32768, 32767>:$i, 2:$mask), [[SystemZFormatRIE]],
               (ins 0xec46:$locghih)>;
defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, Imm<i32, -32768, 32767>:$i, 4:$mask), [[SystemZFormatRIE]],
               (ins 0xec46:$locghil)>;
defm : Opcodes<"{} $a, $i", (ins SystemZR:$a, Imm<i32, -32768, 32767>:$i, 8:$mask), [[SystemZFormatRIE]],
               (ins 0xec46:$locghie)>;

// ---- RSY

defm : Opcodes<"{} $a, $b, $i", (ins SystemZR:$a, SystemZR:$b, SystemZOffset:$i), [[SystemZFormatRSY]],
               (ins 0xeb1d:$rll, 0xeb1c:$rllg, 0xeb0d:$sllg, 0xebdf:$sllk, 0xeb0a:$srag, 0xebdc:$srak, 0xeb0c:$srlg,
                    0xebde:$srlk)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZR:$a, SystemZR:$b, SystemZOffset:$i, SystemZBase:$base), [[SystemZFormatRSY]],
               (ins 0xeb1d:$rll, 0xeb1c:$rllg, 0xeb0d:$sllg, 0xebdf:$sllk, 0xeb0a:$srag, 0xebdc:$srak, 0xeb0c:$srlg,
                    0xebde:$srlk)>;

// ---- VRR

defm : Opcodes<"{} $a, $b", (ins SystemZV:$a, SystemZV:$b), [[SystemZFormatVRR]],
               (ins 0x53:$vclzb, 0x52:$vctzb, 0xde:$vlcb, 0xdf:$vlpb, 0xd7:$vuphb, 0xd6:$vuplb, 0xd5:$vuplhb,
                    0xd4:$vupllb)>;
defm : Opcodes<"{} $a, $b", (ins SystemZV:$a, SystemZV:$b, 1:$size), [[SystemZFormatVRR]],
               (ins 0x53:$vclzh, 0x52:$vctzh, 0xde:$vlch, 0xdf:$vlph, 0x50:$vpopcth, 0xd7:$vuphh, 0xd5:$vuplhh,
                    0xd6:$vuplhw, 0xd4:$vupllh)>;
defm : Opcodes<"{} $a, $b", (ins SystemZV:$a, SystemZV:$b, 2:$mode, 2:$size), [[SystemZFormatVRR]],
               (ins 0xcc:$vflpsb)>;
defm : Opcodes<"{} $a, $b", (ins SystemZV:$a, SystemZV:$b, 2:$mode, 3:$size), [[SystemZFormatVRR]],
               (ins 0xcc:$vflpdb)>;
defm : Opcodes<"{} $a, $b", (ins SystemZV:$a, SystemZV:$b, 2:$size), [[SystemZFormatVRR]],
               (ins 0x53:$vclzf, 0x52:$vctzf, 0xcc:$vflcsb, 0xce:$vfsqsb, 0xde:$vlcf, 0xc4:$vldeb, 0xdf:$vlpf,
                    0x50:$vpopctf, 0xd7:$vuphf, 0xd6:$vuplf, 0xd5:$vuplhf, 0xd4:$vupllf)>;
defm : Opcodes<"{} $a, $b", (ins SystemZV:$a, SystemZV:$b, 3:$size), [[SystemZFormatVRR]],
               (ins 0x53:$vclzg, 0x52:$vctzg, 0xcc:$vflcdb, 0xce:$vfsqdb, 0xde:$vlcg, 0xdf:$vlpg, 0x50:$vpopctg)>;
defm : Opcodes<"{} $a, $b, $c", (ins SystemZV:$a, SystemZV:$b, SystemZV:$c), [[SystemZFormatVRR]],
               (ins 0xf3:$vab, 0xf2:$vavgb, 0xf0:$vavglb, 0xf8:$vceqb, 0xfb:$vchb, 0xf9:$vchlb, 0x73:$verllvb,
                    0x70:$veslvb, 0x7a:$vesravb, 0x78:$vesrlvb, 0xa6:$vmeb, 0xa3:$vmhb, 0xa2:$vmlb, 0xa1:$vmlhb,
                    0xfe:$vmnb, 0xfc:$vmnlb, 0x61:$vmrhb, 0x60:$vmrlb, 0xff:$vmxb, 0xfd:$vmxlb, 0x68:$vn, 0x69:$vnc,
                    0x6a:$vo, 0xf7:$vsb, 0x64:$vsumb, 0x6d:$vx)>;
defm : Opcodes<"{} $a, $b, $c", (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, 1:$size), [[SystemZFormatVRR]],
               (ins 0xf3:$vah, 0xf2:$vavgh, 0xf0:$vavglh, 0xf8:$vceqh, 0xfb:$vchh, 0xf9:$vchlh, 0x73:$verllvh,
                    0x70:$veslvh, 0x7a:$vesravh, 0x78:$vesrlvh, 0xa6:$vmeh, 0xa3:$vmhh, 0xa1:$vmlhh, 0xa2:$vmlhw,
                    0xfe:$vmnh, 0xfc:$vmnlh, 0x61:$vmrhh, 0x60:$vmrlh, 0xff:$vmxh, 0xfd:$vmxlh, 0x94:$vpkh,
                    0x95:$vpklsh, 0x97:$vpksh, 0xf7:$vsh, 0x64:$vsumh)>;
defm : Opcodes<"{} $a, $b, $c", (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, 2:$size), [[SystemZFormatVRR]],
               (ins 0xf3:$vaf, 0xf2:$vavgf, 0xf0:$vavglf, 0xf8:$vceqf, 0xfb:$vchf, 0xf9:$vchlf, 0x73:$verllvf,
                    0x70:$veslvf, 0x7a:$vesravf, 0x78:$vesrlvf, 0xe3:$vfasb, 0xe8:$vfcesb, 0xea:$vfchesb, 0xeb:$vfchsb,
                    0xe5:$vfdsb, 0xe7:$vfmsb, 0xe2:$vfssb, 0xa6:$vmef, 0xa3:$vmhf, 0xa2:$vmlf, 0xa1:$vmlhf, 0xfe:$vmnf,
                    0xfc:$vmnlf, 0x61:$vmrhf, 0x60:$vmrlf, 0xff:$vmxf, 0xfd:$vmxlf, 0x94:$vpkf, 0x95:$vpklsf,
                    0x97:$vpksf, 0xf7:$vsf, 0x65:$vsumgf, 0x67:$vsumqf)>;
defm : Opcodes<"{} $a, $b, $c", (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, 3:$size), [[SystemZFormatVRR]],
               (ins 0xf3:$vag, 0xf2:$vavgg, 0xf0:$vavglg, 0xf8:$vceqg, 0xfb:$vchg, 0xf9:$vchlg, 0x73:$verllvg,
                    0x70:$veslvg, 0x7a:$vesravg, 0x78:$vesrlvg, 0xe3:$vfadb, 0xe8:$vfcedb, 0xeb:$vfchdb, 0xea:$vfchedb,
                    0xe5:$vfddb, 0xe7:$vfmdb, 0xe2:$vfsdb, 0xa3:$vmhg, 0xa2:$vmlg, 0xa1:$vmlhg, 0xfe:$vmng, 0xfc:$vmnlg,
                    0x61:$vmrhg, 0x60:$vmrlg, 0xff:$vmxg, 0xfd:$vmxlg, 0x94:$vpkg, 0x95:$vpklsg, 0x97:$vpksg,
                    0xf7:$vsg)>;
defm : Opcodes<"{} $a, $b, $c", (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, 4:$size), [[SystemZFormatVRR]],
               (ins 0xf3:$vaq, 0xf7:$vsq)>;
defm : Opcodes<"{} $a, $b, $c, $mask",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZNibble:$mask, 2:$size), [[SystemZFormatVRR]],
               (ins 0xb2:$vdf, 0xb0:$vdlf, 0xb3:$vrf, 0xb1:$vrlf)>;
defm : Opcodes<"{} $a, $b, $c, $mask",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZNibble:$mask, 3:$size), [[SystemZFormatVRR]],
               (ins 0xb2:$vdg, 0xb0:$vdlg, 0xb3:$vrg, 0xb1:$vrlg)>;
defm : Opcodes<"{} $a, $b, $c, $mode",
               (ins SystemZF:$a, SystemZF:$b, SystemZF:$c, SystemZNibble:$mode, 8:$mask, 2:$size), [[SystemZFormatVRR]],
               (ins 0xef:$wfmaxsb, 0xee:$wfminsb)>;
defm : Opcodes<"{} $a, $b, $c, $mode",
               (ins SystemZF:$a, SystemZF:$b, SystemZF:$c, SystemZNibble:$mode, 8:$mask, 3:$size), [[SystemZFormatVRR]],
               (ins 0xef:$wfmaxdb, 0xee:$wfmindb)>;
defm : Opcodes<"{} $a, $b, $c, $mode",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZNibble:$mode, 2:$size), [[SystemZFormatVRR]],
               (ins 0xef:$vfmaxsb, 0xee:$vfminsb)>;
defm : Opcodes<"{} $a, $b, $c, $mode",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZNibble:$mode, 3:$size), [[SystemZFormatVRR]],
               (ins 0xef:$vfmaxdb, 0xee:$vfmindb)>;
defm : Opcodes<"{} $a, $b, $c, $size",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, Imm<i32, 0, 5>:$size), [[SystemZFormatVRR]],
               (ins 0x84:$vpdi)>;
defm : Opcodes<"{} $a, $b, $mask, $mode",
               (ins SystemZV:$a, SystemZV:$b, SystemZNibble:$mask, SystemZNibble:$mode, 2:$size), [[SystemZFormatVRR]],
               (ins 0xc3:$vcefb, 0xc1:$vcelfb, 0xc2:$vcfeb, 0xc0:$vclfeb, 0xc7:$vfisb)>;
defm : Opcodes<"{} $a, $b, $mask, $mode",
               (ins SystemZV:$a, SystemZV:$b, SystemZNibble:$mask, SystemZNibble:$mode, 3:$size), [[SystemZFormatVRR]],
               (ins 0xc3:$vcdgb, 0xc1:$vcdlgb, 0xc2:$vcgdb, 0xc0:$vclgdb, 0xc7:$vfidb, 0xc5:$vledb)>;
defm : Opcodes<"{} $a, $b, $size", (ins SystemZV:$a, SystemZV:$b, SystemZNibble:$size), [[SystemZFormatVRR]],
               (ins 0x50:$vpopct)>;

// ---- VRRe

defm : Opcodes<"{} $a, $b, $c, $d", (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZV:$d), [[SystemZFormatVRRe]],
               (ins 0xaf:$vmaob, 0x8c:$vperm, 0x8d:$vsel)>;
defm : Opcodes<"{} $a, $b, $c, $d",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZV:$d, 1:$size), [[SystemZFormatVRRe]],
               (ins 0xaf:$vmaoh)>;
defm : Opcodes<"{} $a, $b, $c, $d",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZV:$d, 2:$size), [[SystemZFormatVRRe]],
               (ins 0x8f:$vfmasb, 0xaf:$vmaof)>;
defm : Opcodes<"{} $a, $b, $c, $d",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZV:$d, 3:$size), [[SystemZFormatVRRe]],
               (ins 0x8f:$vfmadb)>;

// ---- VRS

defm : Opcodes<"{} $a, $b, $i", (ins SystemZV:$a, SystemZV:$b, SystemZOffset:$i), [[SystemZFormatVRS]],
               (ins 0x33:$verllb, 0x30:$veslb, 0x3a:$vesrab, 0x38:$vesrlb)>;
defm : Opcodes<"{} $a, $b, $i", (ins SystemZV:$a, SystemZV:$b, SystemZOffset:$i, 1:$size), [[SystemZFormatVRS]],
               (ins 0x33:$verllh, 0x30:$veslh, 0x3a:$vesrah, 0x38:$vesrlh)>;
defm : Opcodes<"{} $a, $b, $i", (ins SystemZV:$a, SystemZV:$b, SystemZOffset:$i, 2:$size), [[SystemZFormatVRS]],
               (ins 0x33:$verllf, 0x30:$veslf, 0x3a:$vesraf, 0x38:$vesrlf)>;
defm : Opcodes<"{} $a, $b, $i", (ins SystemZV:$a, SystemZV:$b, SystemZOffset:$i, 3:$size), [[SystemZFormatVRS]],
               (ins 0x33:$verllg, 0x30:$veslg, 0x3a:$vesrag, 0x38:$vesrlg)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZR:$a, SystemZV:$b, SystemZOffset:$i, SystemZBase:$base), [[SystemZFormatVRS]],
               (ins 0x21:$vlgvb)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZR:$a, SystemZV:$b, SystemZOffset:$i, SystemZBase:$base, 1:$size), [[SystemZFormatVRS]],
               (ins 0x21:$vlgvh)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZR:$a, SystemZV:$b, SystemZOffset:$i, SystemZBase:$base, 2:$size), [[SystemZFormatVRS]],
               (ins 0x21:$vlgvf)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZR:$a, SystemZV:$b, SystemZOffset:$i, SystemZBase:$base, 3:$size), [[SystemZFormatVRS]],
               (ins 0x21:$vlgvg)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZV:$a, SystemZR:$b, SystemZOffset:$i, SystemZBase:$base), [[SystemZFormatVRS]],
               (ins 0x22:$vlvgb)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZV:$a, SystemZR:$b, SystemZOffset:$i, SystemZBase:$base, 1:$size), [[SystemZFormatVRS]],
               (ins 0x22:$vlvgh)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZV:$a, SystemZR:$b, SystemZOffset:$i, SystemZBase:$base, 2:$size), [[SystemZFormatVRS]],
               (ins 0x22:$vlvgf)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZV:$a, SystemZR:$b, SystemZOffset:$i, SystemZBase:$base, 3:$size), [[SystemZFormatVRS]],
               (ins 0x22:$vlvgg)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZV:$a, SystemZV:$b, SystemZOffset:$i, SystemZBase:$base), [[SystemZFormatVRS]],
               (ins 0x30:$veslb, 0x3a:$vesrab, 0x38:$vesrlb)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZV:$a, SystemZV:$b, SystemZOffset:$i, SystemZBase:$base, 1:$size), [[SystemZFormatVRS]],
               (ins 0x30:$veslh, 0x3a:$vesrah, 0x38:$vesrlh)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZV:$a, SystemZV:$b, SystemZOffset:$i, SystemZBase:$base, 2:$size), [[SystemZFormatVRS]],
               (ins 0x30:$veslf, 0x3a:$vesraf, 0x38:$vesrlf)>;
defm : Opcodes<"{} $a, $b, $i($base)",
               (ins SystemZV:$a, SystemZV:$b, SystemZOffset:$i, SystemZBase:$base, 3:$size), [[SystemZFormatVRS]],
               (ins 0x30:$veslg, 0x3a:$vesrag, 0x38:$vesrlg)>;

// ---- VRIc

defm : Opcodes<"{} $a, $b, $i", (ins SystemZV:$a, SystemZV:$b, Imm<i32, 0, 1>:$i, 3:$size), [[SystemZFormatVRIc]],
               (ins 0x4d:$vrepg)>;
defm : Opcodes<"{} $a, $b, $i", (ins SystemZV:$a, SystemZV:$b, Imm<i32, 0, 3>:$i, 2:$size), [[SystemZFormatVRIc]],
               (ins 0x4d:$vrepf)>;
defm : Opcodes<"{} $a, $b, $i", (ins SystemZV:$a, SystemZV:$b, Imm<i32, 0, 7>:$i, 1:$size), [[SystemZFormatVRIc]],
               (ins 0x4d:$vreph)>;
defm : Opcodes<"{} $a, $b, $i", (ins SystemZV:$a, SystemZV:$b, SystemZNibble:$i), [[SystemZFormatVRIc]],
               (ins 0x4d:$vrepb)>;

// ---- VRId

defm : Opcodes<"{} $a, $b, $c, $i",
               (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZNibble:$i), [[SystemZFormatVRId]],
               (ins 0x77:$vsldb)>;
