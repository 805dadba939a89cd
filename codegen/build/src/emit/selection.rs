//! The static `SELECTION`, which holds patterns, control instructions and frames.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_runtime::select::tables::{
    ControlRow, FrameRow, Index, Meaning, Pattern, SelectionTables, Term, TermKind, TermType,
};

use super::text::{debug, list, numbers, run};
use super::types::type_text;

pub(super) fn emit(tables: &SelectionTables<'_>) -> TokenStream {
    let [rewrites, alternatives, patterns] = [tables.rewrites, tables.alternatives, tables.patterns].map(index);
    let (terms, constants) = (numbers(tables.terms.iter().map(term)), numbers(tables.numbers));
    let meanings = numbers(tables.meanings.iter().map(|it| it.as_ref().map_or_else(|| "None".to_owned(), meaning)));
    let (files, flags) = (numbers(tables.files.iter().map(debug)), tables.flags_of_transfers);
    let control = |ControlRow(inst, control): &ControlRow| format!("ControlRow({inst:?},Control::{control:?})");
    let (controls, frames) = (numbers(tables.controls.iter().map(control)), numbers(tables.frames.iter().map(frame)));
    quote! {
        static SELECTION: rt::select::tables::SelectionTables<'static> = {
            use self::rt::condition::ConditionId;
            use self::rt::select::tables::*;
            use self::rt::{Assumptions, ClassId, ConventionId, InstId, IntrinsicId, Op, RegId};
            SelectionTables {
                rewrites: #rewrites,
                alternatives: #alternatives,
                patterns: #patterns,
                terms: #terms,
                numbers: #constants,
                meanings: #meanings,
                files: #files,
                flags_of_transfers: #flags,
                controls: #controls,
                frames: #frames,
            }
        };
    }
}

fn index(index: Index<'_>) -> TokenStream {
    let (starts, patterns) = (numbers(index.starts), numbers(index.patterns.iter().map(pattern)));
    quote! { Index { starts: #starts, patterns: #patterns } }
}

fn pattern(pattern: &Pattern) -> String {
    let Pattern { below, bits, from, to, guard, gives, when, is_exact, wins_ties, .. } = pattern;
    let (terms, assumes) = (run(pattern.terms), pattern.assumes.bits());
    format!(
        "Pattern{{below:{below},bits:{bits},terms:{terms},from:{from},to:{to},guard:{guard},gives:Gives::{gives:?},\
         when:{when:?},assumes:Assumptions::from_bits({assumes}),is_exact:{is_exact},wins_ties:{wins_ties}}}"
    )
}

fn term(term @ Term(kind, ty, _): &Term) -> String {
    let kind = match kind {
        TermKind::Number(number) => format!("Number(Number::{number:?})"),
        TermKind::Apply(op) => format!("Apply(Op::{op:?})"),
        TermKind::Fact(fact) => format!("Fact(Fact::{fact:?})"),
        plain => debug(plain),
    };
    let ty = if let TermType::Is(ty) = *ty { format!("Is({})", type_text(ty)) } else { debug(ty) };
    // A string is one token, where an array would be a dozen.
    let args: String = term.2.iter().map(|arg| format!("\\x{arg:02x}")).collect();
    format!("Term(TermKind::{kind},TermType::{ty},*b\"{args}\")")
}

fn meaning(&Meaning { op, result, operand, args: [a, b, c], sibling }: &Meaning) -> String {
    let (result, operand) = (type_text(result), type_text(operand));
    format!(
        "Some(Meaning{{op:Op::{op:?},result:{result},operand:{operand},\
         args:[Source::{a:?},Source::{b:?},Source::{c:?}],sibling:{sibling:?}}})"
    )
}

fn frame(frame: &FrameRow<'_>) -> String {
    let FrameRow { stack_pointer, link, scratch, program_counter, elf_machine, elf_flags, directives, .. } = frame;
    let (conventions, unused) = (list(frame.conventions.iter().map(debug)), list(frame.unused.iter().map(debug)));
    format!(
        "FrameRow{{conventions:{conventions},stack_pointer:{stack_pointer:?},link:{link:?},scratch:{scratch:?},\
         program_counter:{program_counter:?},unused:{unused},elf_machine:{elf_machine},elf_flags:{elf_flags},\
         directives:{directives:?}}}"
    )
}
