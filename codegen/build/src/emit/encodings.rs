//! The `Reg` enum, and the static `ENCODINGS`, from which the runtime encodes instructions.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_model::Target;
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::encode::tables::{
    AddressingRow, EncodingRow, EncodingTables, Form, Lookup, Placement, RegisterRow, Test, ViewEntry,
};

use super::identifiers::{camel_case, distinct};
use super::text::{code, debug, doc, numbers, prose, run};

pub(super) fn emit(target: &Target, tables: &EncodingTables<'_>) -> TokenStream {
    [registers(target), encodings(tables)].into_iter().collect()
}

fn registers(target: &Target) -> TokenStream {
    let registers = &target.registers.registers;
    let variants = distinct(registers.iter().map(|register| camel_case(&register.name)));
    let docs = registers.iter().map(|register| match register.when {
        ConditionId::ALWAYS => doc(format_args!("{}.", code(&register.name))),
        when => {
            let needs = target.conditions.describe(target.conditions.get(when)).to_string();
            doc(format_args!("{}, which needs {}.", code(&register.name), prose(&needs)))
        }
    });
    quote! {
        /// A physical register. Its methods are those of `tdgen::PhysicalRegister`.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Reg {
            #(#docs #variants,)*
        }

        impl rt::PhysicalRegister for Reg {
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            const TABLES: &'static rt::encode::tables::EncodingTables<'static> = &ENCODINGS;
        }

        impl From<Reg> for rt::RegId {
            #[inline]
            fn from(register: Reg) -> Self {
                Self(register as u16)
            }
        }

        impl fmt::Display for Reg {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(rt::PhysicalRegister::name(*self))
            }
        }

        impl fmt::Debug for Reg {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl rt::Assembler for Subtarget {
            type Reg = Reg;
        }
    }
}

/// The rows are written as text, and `{:?}` of a string is a literal that holds just that string.
fn encodings(tables: &EncodingTables<'_>) -> TokenStream {
    let registers = numbers(tables.registers.iter().map(register));
    let classes = numbers(tables.classes.iter().copied().map(run));
    let addressings = numbers(tables.addressings.iter().map(addressing));
    let instructions = numbers(tables.instructions.iter().map(instruction));
    let (lists, views) = (numbers(tables.lists.iter().map(debug)), numbers(tables.views.iter().map(view_entry)));
    let inputs = numbers(tables.inputs.iter().map(|input| format!("Input::{input:?}")));
    let (mentions, forms) = (numbers(tables.mentions), numbers(tables.forms.iter().map(form)));
    let (tests, placements) =
        (numbers(tables.tests.iter().map(test)), numbers(tables.placements.iter().map(placement)));
    let (quick, effects) = (numbers(tables.quick.iter().map(debug)), numbers(tables.effects.iter().map(debug)));
    quote! {
        static ENCODINGS: rt::encode::tables::EncodingTables<'static> = {
            use self::rt::RegId;
            use self::rt::condition::ConditionId;
            use self::rt::encode::tables::*;
            use self::rt::isa::tables::Run;
            EncodingTables {
                registers: #registers,
                classes: #classes,
                addressings: #addressings,
                instructions: #instructions,
                quick: #quick,
                lists: #lists,
                views: #views,
                inputs: #inputs,
                mentions: #mentions,
                forms: #forms,
                effects: #effects,
                tests: #tests,
                placements: #placements,
            }
        };
    }
}

fn register(row: &RegisterRow<'_>) -> String {
    let RegisterRow { name, prefix, aliases, number, bits, input, when, start, is_reserved, is_group, .. } = row;
    format!(
        "RegisterRow{{name:{name:?},prefix:{prefix:?},aliases:&{aliases:?},number:{number},bits:{bits},input:{input},\
         when:{when:?},parts:{},containers:{},start:{start:?},is_reserved:{is_reserved},is_group:{is_group}}}",
        run(row.parts),
        run(row.containers)
    )
}

fn view_entry(ViewEntry { input, when, start }: &ViewEntry) -> String {
    format!("ViewEntry{{input:{input},when:{when:?},start:{start:?}}}")
}

fn addressing(AddressingRow { when, bases, indices, syntax, sizes }: &AddressingRow<'_>) -> String {
    format!("AddressingRow{{when:{when:?},bases:{bases:?},indices:{indices:?},syntax:{syntax:?},sizes:&{sizes:?}}}")
}

fn instruction(row: &EncodingRow) -> String {
    let [inputs, mentions, forms, clobbered] = [row.inputs, row.mentions, row.forms, row.clobbered].map(run);
    let EncodingRow { memory, early_clobber, .. } = row;
    format!(
        "EncodingRow{{inputs:{inputs},mentions:{mentions},forms:{forms},memory:{memory:?},\
         early_clobber:{early_clobber:?},clobbered:{clobbered}}}"
    )
}

fn form(form: &Form) -> String {
    let Form { bits, length, when, guard, .. } = form;
    let lookup = |it: Option<Lookup>| {
        it.map_or_else(|| "None".to_owned(), |it| format!("Lookup::new({},{})", it.input, it.effects))
    };
    let lookups = form.lookups.map(lookup).join(",");
    let [tests, placements, next] = [form.tests, form.placements, form.next].map(run);
    format!(
        "Form{{bits:{bits:#x},length:{length},when:{when:?},guard:{guard:?},lookups:[{lookups}],\
         tests:{tests},placements:{placements},next:{next}}}"
    )
}

fn test(Test { input, lo, span, zeros, exceptions }: &Test) -> String {
    format!("Test{{input:{input},lo:{lo},span:{span:#x},zeros:{zeros:#x},exceptions:{exceptions:#x}}}")
}

fn placement(Placement { input, rotation, mask }: &Placement) -> String {
    format!("Placement{{input:{input},rotation:{rotation},mask:{mask:#x}}}")
}
