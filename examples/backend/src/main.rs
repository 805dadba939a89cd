//! A disassembler whose table build.rs derives from Machine.td.

struct Encoding {
    mnemonic: &'static str,
    mask: u8,
    fixed: u8,
    /// Each operand's name and bits: where one is in the word, and where in the operand.
    operands: &'static [(&'static str, &'static [(u8, u8)])],
}

const ENCODINGS: &[Encoding] = include!(concat!(env!("OUT_DIR"), "/encodings.rs"));

fn disassemble(word: u8) -> Option<String> {
    let encoding = ENCODINGS.iter().find(|encoding| word & encoding.mask == encoding.fixed)?;
    let value = |bits: &[(u8, u8)]| bits.iter().map(|(from, to)| (word >> from & 1) << to).sum::<u8>();
    let operands: String = encoding.operands.iter().map(|(name, bits)| format!(" {name}={}", value(bits))).collect();
    Some(format!("{}{operands}", encoding.mnemonic))
}

fn main() {
    for word in [0x06, 0xb5, 0x7f, 0x40] {
        println!("{word:02x}  {}", disassemble(word).as_deref().unwrap_or("(undefined)"));
    }
}

#[test]
fn operands_are_found_in_the_word() {
    assert_eq!(disassemble(0x06).as_deref(), Some("add rd=1 rs=2"));
    assert_eq!(disassemble(0xb5).as_deref(), Some("subi imm=5 rd=2"));
    assert_eq!(disassemble(0x40), None);
}
