//! Encodes one line of Intel syntax, which is how the description writes each instruction.

use std::collections::HashMap;
use std::sync::LazyLock;

use iced_x86::{Code, Encoder, Instruction, OpCodeOperandKind, OpKind, Register};

use crate::Result;

static ENCODINGS: LazyLock<HashMap<String, Vec<Code>>> = LazyLock::new(|| {
    let mut encodings = HashMap::<_, Vec<_>>::new();
    for code in Code::values().filter(|code| code.op_code().mode64()) {
        encodings.entry(format!("{:?}", code.mnemonic()).to_lowercase()).or_default().push(code);
    }
    encodings
});

static REGISTERS: LazyLock<HashMap<String, Register>> =
    LazyLock::new(|| Register::values().map(|register| (format!("{register:?}").to_lowercase(), register)).collect());

/// The bytes of the first encoding of the mnemonic that takes these operands. Older encodings come first.
pub(crate) fn assemble(line: &str) -> Result<Vec<u8>> {
    // The mask of an SSE blend is written, and not encoded.
    let (mnemonic, operands) = line.trim_end_matches(", xmm0").split_once(' ').unwrap_or((line, ""));
    let with_predicate = || {
        comparison(mnemonic).and_then(|(plain, predicate)| assemble(&format!("{plain} {operands}, {predicate}")).ok())
    };
    let operands: Vec<&str> = operands.split(',').map(str::trim).filter(|operand| !operand.is_empty()).collect();
    let encode = |&code: &Code| {
        let mut instruction = Instruction::new();
        instruction.set_code(code);
        (instruction.op_count() as usize == operands.len()).then_some(())?;
        (0..).zip(&operands).try_for_each(|(position, operand)| set_operand(&mut instruction, position, operand))?;
        // The encoder drops a mask that the encoding has no room for.
        (!instruction.has_op_mask() || code.op_code().can_use_op_mask_register()).then_some(())?;
        let mut encoder = Encoder::new(64);
        encoder.encode(&instruction, 0).ok().map(|_| encoder.take_buffer())
    };
    let bytes = ENCODINGS.get(mnemonic).and_then(|codes| codes.iter().find_map(encode));
    bytes.or_else(with_predicate).ok_or_else(|| format!("cannot encode `{line}`").into())
}

/// Takes `cmpleps` for `cmpps` with the immediate 2, and so on.
fn comparison(mnemonic: &str) -> Option<(String, usize)> {
    let (prefix, rest) = mnemonic.split_once("cmp")?;
    let mut predicates = ["eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord"].into_iter().enumerate();
    predicates.find_map(|(predicate, name)| Some((format!("{prefix}cmp{}", rest.strip_prefix(name)?), predicate)))
}

/// Takes `3`, `[rdi+64]`, `xmm1` or `zmm1 {k1} {z}`.
fn set_operand(instruction: &mut Instruction, position: u32, operand: &str) -> Option<()> {
    if let Ok(number) = operand.parse::<i64>() {
        let kind = match instruction.op_code().op_kind(position) {
            OpCodeOperandKind::imm8 => OpKind::Immediate8,
            OpCodeOperandKind::imm32 => OpKind::Immediate32,
            OpCodeOperandKind::imm32sex64 => OpKind::Immediate32to64,
            _ => return None,
        };
        instruction.set_op_kind(position, kind);
        instruction.set_immediate_i64(position, number);
    } else if let Some((base, offset)) = operand.trim_matches(['[', ']']).split_once('+') {
        instruction.set_op_kind(position, OpKind::Memory);
        instruction.set_memory_base(*REGISTERS.get(base)?);
        instruction.set_memory_displacement64(offset.parse().ok()?);
        instruction.set_memory_displ_size(1);
    } else {
        let mut words = operand.split([' ', '{', '}']).filter(|word| !word.is_empty());
        instruction.set_op_register(position, *REGISTERS.get(words.next()?)?);
        for word in words {
            match word {
                "z" => instruction.set_zeroing_masking(true),
                mask => instruction.set_op_mask(*REGISTERS.get(mask)?),
            }
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::assemble;

    /// The bytes are llvm-mc-22's.
    #[test]
    fn a_mask_takes_the_evex_encoding() {
        assert_eq!(assemble("vpminsd xmm1, xmm2, xmm3").unwrap(), [0xc4, 0xe2, 0x69, 0x39, 0xcb]);
        assert_eq!(assemble("vpminsd xmm1 {k1}, xmm2, xmm3").unwrap(), [0x62, 0xf2, 0x6d, 0x09, 0x39, 0xcb]);
        assert_eq!(assemble("vpminsd ymm1 {k1} {z}, ymm2, ymm3").unwrap(), [0x62, 0xf2, 0x6d, 0xa9, 0x39, 0xcb]);
        assert!(assemble("pminsd xmm1 {k1}, xmm2").is_err());
    }
}
