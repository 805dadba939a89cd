//! Compares the bytes of each instruction with those that `llvm-mc` gives for its assembly.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::{self, Write};

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_model::{Formula, Target};
use tdgen_runtime::encode::Encoder;
use tdgen_runtime::encode::tables::{EncodingRow, EncodingTables, Form, MISFIT, ViewId};
use tdgen_runtime::isa::tables::Run;
use tdgen_runtime::{Address, InstId, InstInfo, Operand, RegId, SlotKind};

use super::binding::packed;
use super::program::exact_flags;
use super::{Subject, settings, straight_instructions};
use crate::machines::Setting;
use crate::tools;

/// Each instruction is compared on this many choices of operands, and on each later one that takes a new form.
const ALWAYS_KEPT: usize = 6;
/// Every draw of registers must encode, whether or not it is kept.
const LEAST_DRAWS: usize = 50;
const MOST_DRAWS: usize = 3000;

/// What a comparison has found.
#[derive(Debug, Default)]
pub struct Agreement {
    /// How many cases have the very bytes of `llvm-mc`.
    pub same: usize,
    /// How many have other bytes, which `llvm-mc` disassembles to text that it then assembles to its own.
    pub equivalent: usize,
    /// Each case that has neither, and each choice of allowed registers that does not encode.
    pub failures: Vec<String>,
    /// The instructions that no case has.
    pub untried: BTreeSet<String>,
    /// How many forms some feature set allows.
    pub forms: usize,
    /// For each form that no case has taken, an instruction that has it.
    pub untaken: Vec<String>,
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures.iter().take(40).try_for_each(|failure| writeln!(f, "{failure}"))?;
        let Self { same, equivalent, failures, untried, forms, untaken } = self;
        writeln!(f, "{same} the same, {equivalent} equivalent, {} failed; untried: {untried:?}", failures.len())?;
        write!(
            f,
            "{} of {forms} forms taken; not those of {:?}",
            forms - untaken.len(),
            &untaken[..untaken.len().min(40)]
        )
    }
}

/// Compares every instruction under the smallest feature sets in which it applies, and under each of `richer`.
pub fn compare_encodings(target: &Target, richer: &[Vec<u64>]) -> Result<Agreement, String> {
    let (subject, arena) = (Subject::new(target, None)?, Bump::new());
    let all: Vec<_> = straight_instructions(target).collect();
    let mut groups: Vec<_> =
        settings::groups(&subject, &all).into_iter().map(|it| (it.setting, it.words, it.instructions)).collect();
    for words in richer {
        let features: Vec<_> = target.features.names(words).collect();
        let has = |name: &&str| features.contains(name);
        let mode =
            subject.machine.facts().modes.iter().find(|mode| mode.on.iter().all(has) && !mode.off.iter().any(has));
        let mode = mode.ok_or(format!("no mode has the features {}", features.join(",")))?;
        groups.push((
            Setting { mode, features, extensions: Vec::new(), on_host: false, scale: 1 },
            words.clone(),
            all.clone(),
        ));
    }

    let tables = target.encodings.tables(&target.registers, &arena);
    let untried = all.iter().map(|&id| target.lowerings.instructions[id].name.clone()).collect();
    let mut comparison = Comparison {
        subject: &subject,
        tracing: &tracing(&tables, &arena),
        without_quick_rows: &EncodingTables { quick: &[], ..tables },
        taken: HashSet::new(),
        rng: Rng::with_seed(14),
        agreement: Agreement { untried, ..Agreement::default() },
    };
    for (setting, words, instructions) in &groups {
        let encoder = target.encoder(words, &arena);
        let cases: Vec<_> = instructions.iter().flat_map(|&id| comparison.cases(encoder, InstId(id as u16))).collect();
        comparison.compare(setting, &cases);
    }

    let Comparison { mut taken, mut agreement, .. } = comparison;
    let mut possible = HashMap::new();
    for (row, instruction) in all.iter().map(|&id| (&tables.instructions[id], &target.lowerings.instructions[id])) {
        let mut is_possible = |form: &Form| {
            let both =
                || Formula::All([instruction.when, form.when].map(|it| target.conditions.get(it).clone()).into());
            let has_sets = || !settings::smallest_sets(&target.features, &both()).is_empty();
            *possible.entry((instruction.when, form.when)).or_insert_with(has_sets)
        };
        let untaken = forms_of(&tables, row, &mut is_possible).into_iter().filter(|&form| taken.insert(form));
        agreement
            .untaken
            .extend(untaken.map(|form| format!("{} {:#x}", instruction.name, tables.forms[form as usize].bits)));
    }
    agreement.forms = taken.len();
    Ok(agreement)
}

/// The numbers of an instruction's forms that pass a test, and that follow only forms which do.
fn forms_of(tables: &EncodingTables<'_>, row: &EncodingRow, is_wanted: &mut dyn FnMut(&Form) -> bool) -> Vec<u32> {
    let (mut forms, mut pending) =
        (Vec::new(), Vec::from_iter([row.forms].into_iter().chain(row.memory.map(|it| it.forms))));
    while let Some(Run(first, count)) = pending.pop() {
        for number in (first..first + count).filter(|&number| is_wanted(&tables.forms[number as usize])) {
            pending.push(tables.forms[number as usize].next);
            forms.push(number);
        }
    }
    forms
}

/// The same tables, in which each form's bytes are its own number.
fn tracing<'a>(tables: &EncodingTables<'a>, arena: &'a Bump) -> EncodingTables<'a> {
    let traced =
        |(number, form): (usize, &Form)| Form { bits: number as u64, length: 4, placements: Run::default(), ..*form };
    let effects =
        arena.alloc_slice_fill_iter(tables.effects.iter().map(|effects| effects.map(|effect| effect & MISFIT)));
    EncodingTables {
        forms: arena.alloc_slice_fill_iter(tables.forms.iter().enumerate().map(traced)),
        effects,
        ..*tables
    }
}

struct Comparison<'a> {
    subject: &'a Subject<'a>,
    tracing: &'a EncodingTables<'a>,
    without_quick_rows: &'a EncodingTables<'a>,
    /// The numbers of the forms that some case has taken.
    taken: HashSet<u32>,
    rng: Rng,
    agreement: Agreement,
}

/// An instruction's name, assembly and bytes.
struct Case(String, String, Vec<u8>);

impl Comparison<'_> {
    fn cases(&mut self, encoder: Encoder<'_, '_>, inst: InstId) -> Vec<Case> {
        let (info, mut cases) = (InstInfo::new(encoder.lowering, inst), Vec::new());
        let Some(drawer) = Drawer::new(encoder, inst) else { return cases };
        let row = encoder.row(inst).expect("a description with registers has rows");
        let mut wanted = forms_of(encoder.tables, row, &mut |form| encoder.truths.hold(form.when));
        for draw in 0..MOST_DRAWS {
            wanted.retain(|form| !self.taken.contains(form));
            if cases.len() >= ALWAYS_KEPT && draw >= LEAST_DRAWS && wanted.is_empty() {
                break;
            }
            let (results, operands, address) = drawer.draw(&mut self.rng);
            let code = match encoder.encode(inst, &results, &operands, address.as_ref()) {
                Ok(code) => code,
                // No machine takes every address, and results that are drawn may overlap.
                Err(error) if address.is_some() || error.to_string().contains("must not share") => continue,
                Err(error) => {
                    self.agreement.failures.push(error.to_string());
                    break;
                }
            };
            let checked =
                Encoder { tables: self.without_quick_rows, lowering: encoder.lowering, truths: encoder.truths };
            assert_eq!(
                checked.encode(inst, &results, &operands, address.as_ref()),
                Ok(code),
                "the encoder's two ways differ"
            );
            let tracer = Encoder { tables: self.tracing, lowering: encoder.lowering, truths: encoder.truths };
            let trace = tracer.encode(inst, &results, &operands, address.as_ref()).expect("it takes the same forms");
            let new_forms =
                trace.as_chunks().0.iter().filter(|&&form| self.taken.insert(u32::from_le_bytes(form))).count();
            if new_forms > 0 || cases.len() < ALWAYS_KEPT {
                let name = |register| encoder.tables.register(register).name;
                let results: Vec<_> = results.into_iter().map(name).collect();
                let operands: Vec<_> = operands.into_iter().map(|operand| operand.map(name)).collect();
                let mut assembly = info.assembly(&results, &operands).with_registers(encoder.tables);
                if let Some(address) = address {
                    assembly = assembly.at(address.map(name));
                }
                cases.push(Case(
                    info.name().to_owned(),
                    self.subject.machine.bare_text(&assembly.to_string()),
                    code.to_vec(),
                ));
                self.agreement.untried.remove(info.name());
            }
        }
        cases
    }

    fn compare(&mut self, setting: &Setting, cases: &[Case]) {
        let theirs = self.assemble(setting, cases.iter().map(|Case(_, asm, _)| asm.as_str()));
        let agree = |ours: &[u8], theirs: &[Option<u8>]| {
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(ours, theirs)| theirs.is_none_or(|it| it == *ours))
        };
        let differing: Vec<_> =
            cases.iter().zip(theirs).filter(|(Case(.., ours), theirs)| !agree(ours, theirs)).collect();
        self.agreement.same += cases.len() - differing.len();
        if differing.is_empty() {
            return;
        }
        let texts: Vec<_> = differing.iter().map(|(Case(.., ours), _)| self.disassemble(setting, ours)).collect();
        let again = self.assemble(setting, texts.iter().map(String::as_str));
        for (((Case(name, asm, ours), theirs), text), again) in differing.into_iter().zip(&texts).zip(again) {
            if again == theirs && !theirs.is_empty() {
                self.agreement.equivalent += 1;
            } else {
                let theirs: Vec<_> = theirs.into_iter().flatten().collect();
                let mode = setting.mode.name;
                self.agreement
                    .failures
                    .push(format!("{name}, {mode}: `{asm}` is {theirs:02x?}, not {ours:02x?}, which is `{text}`"));
            }
        }
    }

    fn llvm_mc(&self, setting: &Setting, arguments: &[&str], input: &str) -> String {
        let mut command = tools::llvm("llvm-mc");
        command
            .arg(format!("-triple={}", setting.mode.triple))
            .arg(format!("-mattr={}", exact_flags(self.subject, setting)));
        command.args(self.subject.machine.assembler_arguments(setting.mode)).args(["-no-type-check", "-show-encoding"]);
        String::from_utf8_lossy(&tools::output(command.args(arguments), input).stdout).into_owned()
    }

    /// The bytes of each text, or none if it is refused. A byte that a label decides is `None`.
    fn assemble<'t>(&self, setting: &Setting, texts: impl Iterator<Item = &'t str>) -> Vec<Vec<Option<u8>>> {
        let (mut input, mut all) = (String::new(), Vec::new());
        for (number, text) in texts.enumerate() {
            writeln!(input, ".ident \"{number}\"\n{text}").expect("a string takes any text");
        }
        for line in self.llvm_mc(setting, &[], &input).lines() {
            all.extend(line.trim().starts_with(".ident").then(Vec::new));
            if let Some((bytes, own)) = shown_bytes(line).zip(all.last_mut()) {
                own.extend(bytes);
            }
        }
        all
    }

    /// The text of a piece of code, which may be several instructions.
    fn disassemble(&self, setting: &Setting, code: &[u8]) -> String {
        let input = code.iter().map(|byte| format!("{byte:#x}")).collect::<Vec<_>>().join(" ");
        let is_x86 = self.subject.target.name == "x86";
        let arguments: &[_] = if is_x86 { &["-disassemble", "-output-asm-variant=1"] } else { &["-disassemble"] };
        let output = self.llvm_mc(setting, arguments, &input);
        let pieces = output.lines().filter_map(|line| {
            let before_comment = line[..line.find("encoding:")?].trim_end().rfind([' ', '\t'])?;
            Some(line[..before_comment].trim())
        });
        pieces.collect::<Vec<_>>().join("; ")
    }
}

/// The bytes after `encoding:` in a line of the assembler's listing.
fn shown_bytes(line: &str) -> Option<impl Iterator<Item = Option<u8>>> {
    let bytes = line.split_once("encoding: [")?.1.split_once(']')?.0.split(',').filter(|byte| !byte.is_empty());
    Some(bytes.map(|byte| u8::from_str_radix(byte.strip_prefix("0x")?, 16).ok()))
}

/// Draws edge and random operands for one instruction.
struct Drawer<'a> {
    info: InstInfo<'a>,
    /// The registers that each result and then each operand may have.
    reach: Vec<Vec<RegId>>,
    memory: Option<usize>,
    bases: Vec<RegId>,
    indices: Vec<RegId>,
}

impl<'a> Drawer<'a> {
    /// There is none if the instruction cannot be used under these features.
    fn new(encoder: Encoder<'a, '_>, inst: InstId) -> Option<Self> {
        let info = InstInfo::new(encoder.lowering, inst);
        encoder.truths.hold(encoder.lowering.instructions[usize::from(inst.0)].when).then_some(())?;
        let slots = info.results::<InstId>().chain(info.operands::<InstId>()).enumerate();
        let reach = slots.map(|(position, slot)| {
            let registers: Vec<_> = encoder.reach(inst, position).collect();
            (!registers.is_empty() || !matches!(slot.kind, SlotKind::Register(_))).then_some(registers)
        });
        let addressing = encoder.tables.addressings.iter().find(|it| encoder.truths.hold(it.when))?;
        let listed = |view: ViewId| {
            let all = (0..encoder.tables.registers.len() as u16).map(RegId);
            all.filter(|&it| encoder.tables.viewed(view, it).is_some() && encoder.has_register(it)).collect()
        };
        let (memory, reach) = (encoder.memory_operand(inst).map(|it| it.position), reach.collect::<Option<_>>()?);
        Some(Self { info, reach, memory, bases: listed(addressing.bases), indices: listed(addressing.indices) })
    }

    fn draw(&self, rng: &mut Rng) -> (Vec<RegId>, Vec<Operand<RegId>>, Option<Address<RegId>>) {
        // Short forms often need low registers, or the same one twice.
        let (most, shared) = ([4, 8, 16, usize::MAX, usize::MAX][rng.usize(..5)], rng.usize(..));
        let register = |rng: &mut Rng, all: &[RegId]| {
            all[if rng.u8(..3) == 0 { shared } else { rng.usize(..) } % all.len().min(most)]
        };
        let count = self.info.results::<InstId>().len();
        let results: Vec<_> = self.reach[..count].iter().map(|all| register(rng, all)).collect();
        let in_memory = self.memory.filter(|_| rng.bool());
        let operand = |(position, slot): (usize, tdgen_runtime::Slot<'_, _>)| match slot.kind {
            SlotKind::Register(_) if self.info.tied() == Some(position) => Operand::Register(results[0]),
            SlotKind::Register(_) if in_memory != Some(position) => {
                Operand::Register(register(rng, &self.reach[count + position]))
            }
            SlotKind::Immediate(lo, hi) => Operand::Immediate(number(rng, lo, hi)),
            SlotKind::Lanes(lo, hi) => {
                Operand::Lanes(packed(slot.ty, &(0..slot.ty.lanes()).map(|_| rng.i64(lo..=hi)).collect::<Vec<_>>()))
            }
            SlotKind::Flag(_) => Operand::Flag,
            _ => Operand::Memory,
        };
        let operands: Vec<_> = self.info.operands::<InstId>().enumerate().map(operand).collect();
        let address = operands.contains(&Operand::Memory).then(|| {
            let offset = if rng.u8(..3) == 0 { 0 } else { number(rng, -(1 << 26), 1 << 26) << rng.u32(..7) };
            let address = Address::new(self.bases[rng.usize(..self.bases.len())], offset);
            match rng.choice(&self.indices).filter(|_| rng.u8(..3) == 0) {
                Some(&index) => address.indexed(index, 1 << rng.u8(..5)),
                None => address,
            }
        });
        (results, operands, address)
    }
}

/// An end of a range, a number next to a power of two, or any number of some width.
fn number(rng: &mut Rng, lo: i64, hi: i64) -> i64 {
    let width = rng.u32(..=u64::BITS - 1 - (hi.abs_diff(lo) | 1).leading_zeros());
    let drawn = match rng.u8(..8) {
        0 => lo,
        1 => hi,
        2 => rng.i64(lo..=hi),
        3 | 4 => (1_i64 << width).wrapping_mul(if rng.bool() { 1 } else { -1 }).wrapping_add(rng.i64(-1..=1)),
        _ => rng.i64(..) >> (63 - width),
    };
    drawn.clamp(lo, hi)
}
