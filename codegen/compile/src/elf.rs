//! Writes functions as a relocatable ELF object. Its machine is a number of the description's, so any target will do.

use object::build::elf::{Builder, Relocation, SectionData, SymbolId};
use object::{Endianness, elf};
use rustc_hash::FxHashMap;
use tdgen_runtime::select::tables::{Control, FrameRow};

use crate::emit::Emitted;
use crate::error::{CompileError, Result};

/// What the address of every function is a multiple of.
pub(crate) const FUNCTION_ALIGNMENT: usize = 16;

pub(crate) struct Definition<'d> {
    pub name: &'d str,
    pub emitted: Emitted,
    /// The symbols that it calls.
    pub symbols: Vec<String>,
}

pub(crate) fn write(frame: &FrameRow<'_>, is_64_bit: bool, definitions: &[Definition<'_>]) -> Result<Vec<u8>> {
    let mut builder = Builder::new(Endianness::Little, is_64_bit);
    builder.header.e_type = elf::ET_REL;
    (builder.header.e_machine, builder.header.e_flags) =
        (elf::Machine(frame.elf_machine), elf::FileFlags(frame.elf_flags));
    let mut section = |name: &'static str, kind, data| {
        let section = builder.sections.add();
        (section.name, section.sh_type, section.data, section.sh_addralign) = (name.into(), kind, data, 8);
        section.id()
    };
    let text = section(".text", elf::SHT_PROGBITS, SectionData::Data(Vec::new().into()));
    let calls = section(".rela.text", elf::SHT_RELA, SectionData::Relocation(Vec::new()));
    // This one says that the stack need not be executable.
    section(".note.GNU-stack", elf::SHT_PROGBITS, SectionData::Data(Vec::new().into()));
    let symbols = section(".symtab", elf::SHT_SYMTAB, SectionData::Symbol);
    section(".strtab", elf::SHT_STRTAB, SectionData::String);
    section(".shstrtab", elf::SHT_STRTAB, SectionData::SectionString);

    let alignment = definitions.iter().map(|it| it.emitted.alignment).fold(FUNCTION_ALIGNMENT, usize::max);
    let (mut bytes, mut starts, mut ids) = (Vec::new(), Vec::new(), FxHashMap::<&str, SymbolId>::default());
    for Definition { name, emitted, .. } in definitions {
        let mut define = |name: String, (start, end): (usize, usize), (binding, kind)| {
            let symbol = builder.symbols.add();
            (symbol.name, symbol.section) = (name.into_bytes().into(), Some(text));
            (symbol.st_value, symbol.st_size) = (start as u64, (end - start) as u64);
            symbol.set_st_info(binding, kind);
            symbol.id()
        };
        let (start, end) = (bytes.len(), bytes.len() + emitted.code_length);
        bytes.extend_from_slice(&emitted.bytes);
        bytes.resize(bytes.len().next_multiple_of(alignment), 0);
        ids.insert(name, define((*name).to_owned(), (start, end), (elf::STB_GLOBAL, elf::STT_FUNC)));
        // A disassembler would otherwise take the constants and the padding for instructions.
        if bytes.len() > end {
            define(format!("{name}.constants"), (end, bytes.len()), (elf::STB_LOCAL, elf::STT_OBJECT));
        }
        starts.push(start);
    }

    let mut relocations = Vec::new();
    for (Definition { emitted, symbols, .. }, start) in definitions.iter().zip(starts) {
        for &(at, control, symbol) in &emitted.calls {
            let (Control::CallSymbol(kind, offset, addend), name) = (control, symbols[symbol as usize].as_str()) else {
                continue;
            };
            let id = *ids.entry(name).or_insert_with(|| {
                let symbol = builder.symbols.add();
                symbol.name = name.as_bytes().to_vec().into();
                symbol.set_st_info(elf::STB_GLOBAL, elf::STT_NOTYPE);
                symbol.id()
            });
            let (r_offset, r_type) = ((start + at + usize::from(offset)) as u64, elf::RelocationType(kind));
            relocations.push(Relocation { r_offset, symbol: Some(id), r_type, r_addend: addend.into() });
        }
    }

    let section = builder.sections.get_mut(text);
    (section.sh_flags, section.sh_addralign) = (elf::SHF_ALLOC | elf::SHF_EXECINSTR, alignment as u64);
    section.data = SectionData::Data(bytes.into());
    let section = builder.sections.get_mut(calls);
    (section.sh_flags, section.sh_link_section, section.sh_info_section) =
        (elf::SHF_INFO_LINK, Some(symbols), Some(text));
    // An entry is three addresses long. GNU ld refuses the file unless it says so.
    section.sh_entsize = if is_64_bit { 24 } else { 12 };
    section.data = SectionData::Relocation(relocations);
    let mut file = Vec::new();
    builder.write(&mut file).map(|()| file).map_err(CompileError::of_limit)
}
