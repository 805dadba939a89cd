//! Turns the encodings in Machine.td into a table for a disassembler.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use tdgen_dsl::{Bits, Diagnostic, Error, Loader, Record, Value};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let records = Loader::new().load("Machine.td")?;
    for path in records.sources().paths() {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let rows: Result<String, _> = records.derived_from("Instruction").map(row).collect();
    let rows = rows.map_err(|fault| Error::new(records.sources().clone(), vec![fault]))?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("encodings.rs"), format!("&[\n{rows}]"))?)
}

fn row(instruction: Record<'_>) -> Result<String, Diagnostic> {
    let (mut mask, mut fixed, mut operands) = (0u8, 0u8, BTreeMap::<_, Vec<_>>::new());
    for (position, bit) in instruction.get::<Bits<'_>>("Word")?.iter().enumerate() {
        match bit {
            Value::Bit(set) => (mask, fixed) = (mask | 1 << position, fixed | u8::from(set) << position),
            Value::Unresolved(bit) if let Some((operand, index)) = bit.as_field_bit() => {
                operands.entry(operand).or_default().push((position, index));
            }
            _ => {
                let error = instruction.origin().error(format!("bit {position} is neither fixed nor an operand's"));
                return Err(error.with_label(instruction.field_span("Word"), "in this encoding"));
            }
        }
    }
    let operands: String = operands.iter().map(|(name, bits)| format!("({name:?}, &{bits:?}), ")).collect();
    let mnemonic: &str = instruction.get("Mnemonic")?;
    Ok(format!("Encoding {{ mnemonic: {mnemonic:?}, mask: {mask}, fixed: {fixed}, operands: &[{operands}] }},\n"))
}
