use std::io::Write;

use bumpalo::Bump;
use serde_json::json;
use tdgen_dsl::suggest;
use tdgen_model::Target;
use tdgen_runtime::encode::Encoder;
use tdgen_runtime::{Address, InstId, InstInfo, Operand, RegId, Slot, SlotKind, counted};

use crate::args::{FeatureArgs, JsonArgs, TargetArgs};
use crate::output::{self, Failure, Out, Result};

/// Print the bytes of an instruction on physical registers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tdgen encode x86 VPSUBD_256 ymm1 ymm2 ymm3 --cpu haswell --features=+64bit-mode
  tdgen encode x86 VPSUBD_256 ymm1 ymm2 '[rdi+rcx*4+32]' --cpu haswell --features=+64bit-mode
  tdgen encode riscv DIVW_i32 a0 a1 t3 --cpu sifive-u74")]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// An instruction's name; `tdgen list TARGET instructions` has them all
    instruction: String,
    /// Its results, then its operands but for flags: a register, a number, lanes as 0,1,2,3, or
    /// [BASE+INDEX*SCALE+OFFSET]
    #[arg(value_name = "ARGUMENT", value_parser = unescaped)]
    arguments: Vec<String>,
    #[command(flatten)]
    features: FeatureArgs,
    #[command(flatten)]
    format: JsonArgs,
}

/// What stands for the `-` of a negative number, which the parser of the command line would take for an option.
const MINUS: &str = "\u{2212}";

/// Shields each negative number among the arguments of `tdgen encode`.
pub(crate) fn escape_negative_numbers(arguments: &mut [std::ffi::OsString]) {
    if arguments.get(1).is_some_and(|command| command == "encode") {
        for argument in arguments {
            let digits = argument.to_str().and_then(|text| text.strip_prefix('-'));
            if let Some(digits) = digits.filter(|digits| digits.starts_with(|first: char| first.is_ascii_digit())) {
                *argument = format!("{MINUS}{digits}").into();
            }
        }
    }
}

fn unescaped(text: &str) -> std::result::Result<String, std::convert::Infallible> {
    Ok(text.replace(MINUS, "-"))
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let target = self.target.model()?;
        let (features, arena) = (self.features.resolve(&target, out)?, Bump::new());
        let (encoder, inst) = (target.encoder(&features, &arena), self.instruction(&target)?);
        let info = InstInfo::new(encoder.lowering, inst);

        let is_written = |slot: &Slot<'_, _>| !matches!(slot.kind, SlotKind::Flag(_));
        let written: Vec<_> = info.results::<InstId>().chain(info.operands::<InstId>()).filter(is_written).collect();
        if written.len() != self.arguments.len() {
            let names: Vec<_> = written.iter().map(|slot| format!("${}", slot.name)).collect();
            let (name, count) = (info.name(), self.arguments.len());
            let listed = if names.is_empty() { String::new() } else { format!(" ({})", names.join(" ")) };
            let wanted = counted(names.len(), "argument");
            return Err(Failure::Input(format!("{name} takes {wanted}{listed}, not {count}")));
        }
        let (mut reader, mut arguments) = (Reader { encoder, address: None }, self.arguments.iter());
        let mut next = || arguments.next().expect("they have been counted").as_str();
        let results = info.results::<InstId>().map(|slot| reader.register(next()).map_err(|why| at(slot.name, why)));
        let results: Vec<_> = results.collect::<Result<_>>()?;
        let operands = info.operands::<InstId>().map(|slot| match slot.kind {
            SlotKind::Flag(_) => Ok(Operand::Flag),
            _ => reader.operand(&slot, next()).map_err(|why| at(slot.name, why)),
        });
        let operands: Vec<_> = operands.collect::<Result<_>>()?;

        let code = encoder.encode(inst, &results, &operands, reader.address.as_ref()).map_err(Failure::input)?;
        if !self.format.json {
            return Ok(writeln!(out, "{code}")?);
        }
        let name = |register| encoder.tables.register(register).name;
        let results: Vec<_> = results.into_iter().map(name).collect();
        let operands: Vec<_> = operands.into_iter().map(|operand| operand.map(name)).collect();
        let mut assembly = info.assembly(&results, &operands).with_registers(encoder.tables);
        if let Some(address) = reader.address {
            assembly = assembly.at(address.map(name));
        }
        output::json(out, &json!({ "assembly": assembly.to_string(), "bytes": *code }))
    }

    fn instruction(&self, target: &Target) -> Result<InstId> {
        let names = target.lowerings.instructions.iter().map(|instruction| instruction.name.as_str());
        let position = names.clone().position(|name| name == self.instruction);
        position
            .map(|id| InstId(id as u16))
            .ok_or_else(|| Failure::Input(unknown(&self.instruction, "an instruction", names)))
    }
}

fn at(slot: &str, reason: String) -> Failure {
    Failure::Input(format!("for `${slot}`: {reason}"))
}

fn unknown<'a>(name: &str, kind: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = suggest(name, known).map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
    format!("`{name}` is not {kind}{hint}")
}

/// Reads arguments, and keeps the address among them.
struct Reader<'a> {
    encoder: Encoder<'a, 'a>,
    address: Option<Address<RegId>>,
}

type Parsed<T> = std::result::Result<T, String>;

impl Reader<'_> {
    fn operand<Class>(&mut self, slot: &Slot<'_, Class>, text: &str) -> Parsed<Operand<RegId>> {
        match slot.kind {
            SlotKind::Immediate(..) => number(text).map(Operand::Immediate),
            SlotKind::Lanes(lo, hi) => lanes(slot.ty, lo..=hi, text).map(Operand::Lanes),
            _ if text.starts_with('[') || matches!(slot.kind, SlotKind::Memory) => {
                let address = self.address(text)?;
                self.address
                    .replace(address)
                    .map_or(Ok(Operand::Memory), |_| Err("only one operand can be in memory".into()))
            }
            _ => self.register(text).map(Operand::Register),
        }
    }

    fn register(&self, name: &str) -> Parsed<RegId> {
        let tables = self.encoder.tables;
        tables
            .register_named(name)
            .ok_or_else(|| unknown(name, "a register", tables.registers.iter().map(|it| it.name)))
    }

    fn address(&self, text: &str) -> Parsed<Address<RegId>> {
        let malformed = || format!("`{text}` is not an address such as [BASE+8] or [BASE+INDEX*4-8]");
        let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).ok_or_else(malformed)?;
        let signed = inner.replace(' ', "").replace('-', "+-");
        let mut terms = signed.split('+');
        let mut address = Address::new(self.register(terms.next().unwrap_or_default())?, 0);
        for term in terms {
            let (index, scale) = term.split_once('*').unwrap_or((term, "1"));
            if term.starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
                address.offset = address.offset.checked_add(number(term)?).ok_or_else(malformed)?;
            } else if address.index.is_none() {
                address = address.indexed(self.register(index)?, scale.parse().map_err(|_| malformed())?);
            } else {
                return Err(malformed());
            }
        }
        Ok(address)
    }
}

/// A decimal number, or a hexadecimal one after `0x`. One of 64 bits may be written without its sign.
fn number(text: &str) -> Parsed<i64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let magnitude = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16)).ok();
    let value = magnitude.and_then(|it| if digits == text { Some(it as i64) } else { 0_i64.checked_sub_unsigned(it) });
    value.ok_or_else(|| format!("`{text}` is not a number of 64 bits, in decimal or in hex after 0x"))
}

fn lanes(ty: tdgen_runtime::Type, range: std::ops::RangeInclusive<i64>, text: &str) -> Parsed<[u8; 16]> {
    let lanes: Vec<i64> = text.split(',').map(|lane| number(lane.trim())).collect::<Parsed<_>>()?;
    if lanes.len() != ty.lanes() as usize || !lanes.iter().all(|lane| range.contains(lane)) {
        return Err(format!(
            "`{text}` is not {}, each from {} to {}",
            counted(ty.lanes(), "lane"),
            range.start(),
            range.end()
        ));
    }
    let (width, mask) = (ty.element_bits(), u128::MAX >> (u128::BITS - ty.element_bits()));
    Ok((0..).zip(lanes).fold(0, |all, (at, lane)| all | (lane as u128 & mask) << (at * width)).to_le_bytes())
}
