//! Where instructions go: their bytes, and their assembly if that is wanted.

use std::fmt::{self, Write};

use smallvec::SmallVec;
use tdgen_runtime::select::Isa;
use tdgen_runtime::{Address, InstId, InstInfo, Operand, RegId};

use crate::error::Result;

pub(super) type Operands = SmallVec<[Operand<RegId>; 5]>;

/// Asks for assembly. The number keeps the labels of one function apart from those of another.
#[derive(Clone, Copy)]
pub(crate) struct Listing(pub usize);

/// What a distance reaches, for assembly to name.
#[derive(Clone, Copy)]
pub(super) enum Label<'l> {
    Block(u32),
    Pool(u32),
    Symbol(&'l str),
    /// Another name for the symbol that the call at this offset goes to.
    Alias(i64),
    /// The start of the instruction.
    Here,
    /// One of the places within the far branch at this offset. An assembler or a linker may shorten what is between.
    Detour(i64, u8),
}

pub(super) struct Output<'a> {
    pub isa: Isa<'a>,
    pub code: Vec<u8>,
    pub text: String,
    pub listing: Option<Listing>,
}

impl<'a> Output<'a> {
    pub(super) fn new(isa: Isa<'a>, listing: Option<Listing>, capacity: usize) -> Self {
        Self { isa, code: Vec::with_capacity(capacity), text: String::new(), listing }
    }

    /// Adds an instruction, unless it cannot be encoded.
    #[inline]
    pub(super) fn put(
        &mut self,
        inst: InstId,
        results: &[RegId],
        operands: &[Operand<RegId>],
        address: Option<Address<RegId>>,
    ) -> Result {
        self.put_reaching(inst, (results, operands, address), None)
    }

    /// The same, where its address or else its last operand is the distance to `label`.
    #[inline]
    pub(super) fn put_reaching(
        &mut self,
        inst: InstId,
        given @ (results, operands, address): (&[RegId], &[Operand<RegId>], Option<Address<RegId>>),
        label: Option<Label<'_>>,
    ) -> Result {
        self.isa.encoder.emit(inst, results, operands, address.as_ref(), &mut self.code)?;
        if self.listing.is_some() {
            self.list(inst, given, label);
        }
        Ok(())
    }

    #[cold]
    fn list(
        &mut self,
        inst: InstId,
        (results, operands, address): (&[RegId], &[Operand<RegId>], Option<Address<RegId>>),
        label: Option<Label<'_>>,
    ) {
        let tables = self.isa.encoder.tables;
        let name = |register: RegId| tables.register(register).name.to_owned();
        let results: Vec<_> = results.iter().copied().map(name).collect();
        let mut operands: Vec<_> = operands.iter().map(|operand| operand.map(name)).collect();
        let mut address = address.map(|address| address.map(name));
        match (label.map(|label| self.name(label)), &mut address, operands.last_mut()) {
            (Some(label), Some(address), _) => *address = Address::new(format!("{} + {label}", address.base), 0),
            (Some(label), None, Some(distance)) => *distance = Operand::Register(label),
            _ => {}
        }
        let assembly =
            InstInfo::new(self.isa.lowerer.machine.tables, inst).assembly(&results, &operands).with_registers(tables);
        let line = address.into_iter().fold(assembly, |assembly, address| assembly.at(address)).to_string();
        line.split("; ").for_each(|piece| self.line(format_args!("\t{piece}")));
    }

    pub(super) fn name(&self, label: Label<'_>) -> String {
        let function = self.listing.map_or(0, |listing| listing.0);
        match label {
            Label::Block(block) => format!(".L{function}_{block}"),
            Label::Pool(0) => format!(".L{function}_constants"),
            Label::Pool(offset) => format!(".L{function}_constants+{offset}"),
            Label::Symbol(name) => name.to_owned(),
            Label::Alias(offset) => format!(".L{function}_callee{offset}"),
            Label::Here => ".".to_owned(),
            Label::Detour(offset, place) => format!(".L{function}_far{offset}_{place}"),
        }
    }

    /// The label for the call at this offset. A symbol that looks like a register or needs quotes gets an alias, since
    /// not every assembler takes quotes in a call.
    pub(super) fn callee<'l>(&mut self, symbol: &'l str, offset: i64) -> Label<'l> {
        let is_register = || self.isa.encoder.tables.register_named(&symbol.to_ascii_lowercase()).is_some();
        if self.listing.is_none() || is_plain(symbol) && !is_register() {
            return Label::Symbol(symbol);
        }
        let alias = self.name(Label::Alias(offset));
        self.line(format_args!("\t.set {alias}, {}", quoted(symbol)));
        Label::Alias(offset)
    }

    /// Adds a line to the assembly.
    pub(super) fn line(&mut self, line: fmt::Arguments<'_>) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    pub(super) fn define(&mut self, label: Label<'_>) {
        if self.listing.is_some() {
            let name = self.name(label);
            self.line(format_args!("{name}:"));
        }
    }
}

fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !name.starts_with(|it: char| it.is_ascii_digit())
}

/// A symbol where assembly defines it. It has no control character.
pub(crate) fn defined(name: &str) -> String {
    if is_plain(name) { name.to_owned() } else { quoted(name) }
}

/// A symbol in an expression. Without quotes, an assembler may take it for a register.
pub(crate) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}
