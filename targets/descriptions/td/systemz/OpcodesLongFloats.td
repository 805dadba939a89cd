// The encodings of the instructions on f128. Assembly names a pair by its first register.

defm : Opcodes<"{} $a, $b", (ins SystemZF:$a, SystemZF:$b), [[SystemZFormatRRF]],
               (ins 0xb34a:$axbr, 0xb34b:$sxbr, 0xb34c:$mxbr, 0xb34d:$dxbr, 0xb316:$sqxbr, 0xb349:$cxbr,
                    0xb346:$lexbr, 0xb345:$ldxbr)>;
defm : Opcodes<"{} $a, $b", (ins SystemZF:$a, SystemZF:$b), [[SystemZFormatRRF]], (ins 0xb306:$lxebr, 0xb305:$lxdbr)>;
defm : Opcodes<"{} $a, $b", (ins SystemZF:$a, SystemZR:$b), [[SystemZFormatRRF]], (ins 0xb396:$cxfbr, 0xb3a6:$cxgbr)>;
def : Opcode<"fixbr $a, $c, $b", (ins SystemZF:$a, SystemZNibble:$c, SystemZF:$b, 0xb347:$op), [[SystemZFormatRRF]]>;
defm : Opcodes<"{} $a, $c, $b", (ins SystemZR:$a, SystemZNibble:$c, SystemZF:$b), [[SystemZFormatRRF]],
               (ins 0xb39a:$cfxbr, 0xb3aa:$cgxbr)>;
defm : Opcodes<"{} $a, $c, $b, 0", (ins SystemZF:$a, SystemZNibble:$c, SystemZR:$b), [[SystemZFormatRRF]],
               (ins 0xb392:$cxlfbr, 0xb3a2:$cxlgbr)>;
defm : Opcodes<"{} $a, $c, $b, 0", (ins SystemZR:$a, SystemZNibble:$c, SystemZF:$b), [[SystemZFormatRRF]],
               (ins 0xb39e:$clfxbr, 0xb3ae:$clgxbr)>;

// In a vector instruction, 8 in the mask takes just one element.
defm : Opcodes<"{} $a, $b, $c", (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, 8:$mask, 4:$size), [[SystemZFormatVRR]],
               (ins 0xe3:$wfaxb, 0xe2:$wfsxb, 0xe7:$wfmxb, 0xe5:$wfdxb)>;
def : Opcode<"wfsqxb $a, $b", (ins SystemZV:$a, SystemZV:$b, 8:$mask, 4:$size, 0xce:$op), [[SystemZFormatVRR]]>;
def : Opcode<"wfcxb $a, $b", (ins SystemZV:$a, SystemZV:$b, 4:$size, 0xcb:$op), [[SystemZFormatVRR]]>;
def : Opcode<"wflld $a, $b", (ins SystemZV:$a, SystemZV:$b, 8:$mask, 3:$size, 0xc4:$op), [[SystemZFormatVRR]]>;
def : Opcode<"wflrx $a, $b, 0, 0", (ins SystemZV:$a, SystemZV:$b, 8:$mask, 4:$size, 0xc5:$op), [[SystemZFormatVRR]]>;
def : Opcode<"wfixb $a, $b, 4, $mode", (ins SystemZV:$a, SystemZV:$b, SystemZNibble:$mode, 12:$mask, 4:$size, 0xc7:$op),
             [[SystemZFormatVRR]]>;
def : Opcode<"wfmaxb $a, $b, $c, $d",
             (ins SystemZV:$a, SystemZV:$b, SystemZV:$c, SystemZV:$d, 4:$size, 8:$mask, 0x8f:$op),
             [[SystemZFormatVRRe]]>;
