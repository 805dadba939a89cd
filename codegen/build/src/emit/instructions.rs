//! The `Inst` and `Intrinsic` enums.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_model::Target;
use tdgen_runtime::condition::ConditionId;

use super::identifiers::{camel_case, distinct, verbatim};
use super::text::{code, doc, prose};
use super::types::formatting;

pub(super) fn emit(target: &Target) -> TokenStream {
    [instructions(target), intrinsics(target)].into_iter().collect()
}

fn instructions(target: &Target) -> TokenStream {
    let instructions = &target.lowerings.instructions;
    let variants = distinct(instructions.iter().map(|instruction| verbatim(&instruction.name)));
    let docs = instructions.iter().map(|instruction| match instruction.when {
        ConditionId::ALWAYS => doc(format_args!("{}.", code(&instruction.asm))),
        when => {
            let needs = target.conditions.describe(target.conditions.get(when)).to_string();
            doc(format_args!("{}, which needs {}.", code(&instruction.asm), prose(&needs)))
        }
    });
    let formatting = formatting(&quote!(Inst));
    quote! {
        /// A machine instruction.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Inst {
            #(#docs #variants,)*
        }

        impl Inst {
            /// Every instruction, in order of declaration.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            #[inline]
            fn info(self) -> rt::InstInfo<'static> {
                rt::InstInfo::new(&LOWERING, rt::InstId(self as u16))
            }

            /// The name of its record.
            pub fn name(self) -> &'static str {
                self.info().name()
            }

            /// Its `Asm`, in which `$dst` is the result and any other `$name` an operand or a further result.
            pub fn asm(self) -> &'static str {
                self.info().asm()
            }

            /// Its assembly on these registers, as a builder is given them.
            pub fn assembly<'a, V: fmt::Display>(self, results: &'a [V], operands: &'a [rt::Operand<V>]) -> rt::Assembly<'a, V> {
                rt::InstructionInfo::assembly(self, results, operands)
            }

            /// What it adds to the cost of a sequence.
            pub fn cost(self) -> u32 {
                self.info().cost()
            }

            /// What it reads.
            pub fn operands(self) -> impl ExactSizeIterator<Item = rt::Slot<'static, RegisterClass>> {
                self.info().operands::<Self>()
            }

            /// The registers that it writes: `$dst` if it has one, then each output that is no flag.
            pub fn results(self) -> impl ExactSizeIterator<Item = rt::Slot<'static, RegisterClass>> {
                self.info().results::<Self>()
            }

            /// The position of the operand that `$dst` overwrites.
            pub fn tied(self) -> Option<usize> {
                self.info().tied()
            }

            /// The flags that it sets.
            pub fn sets(self) -> impl Iterator<Item = &'static str> {
                self.info().sets()
            }

            /// The flags and other outputs that it leaves unspecified.
            pub fn clobbers(self) -> impl Iterator<Item = &'static str> {
                self.info().clobbers()
            }

            /// The numbers that the description has for an encoder.
            pub fn encoding(self) -> &'static [i64] {
                self.info().encoding()
            }
        }

        impl rt::Instruction for Inst {
            type Class = RegisterClass;
            type Convention = CallingConv;

            #[inline]
            fn from_id(id: rt::InstId) -> Inst {
                Inst::ALL[id.0 as usize]
            }

            #[inline]
            fn class(id: rt::ClassId) -> RegisterClass {
                RegisterClass::at(id)
            }

            #[inline]
            fn convention(id: rt::ConventionId) -> CallingConv {
                CallingConv::at(id)
            }
        }

        impl rt::InstructionInfo for Inst {
            const TABLES: &'static rt::isa::tables::LoweringTables<'static> = &LOWERING;
            const ENCODINGS: &'static rt::encode::tables::EncodingTables<'static> = &ENCODINGS;

            #[inline]
            fn class_id(class: RegisterClass) -> rt::ClassId {
                rt::ClassId(class as u16)
            }

            #[inline]
            fn id(self) -> rt::InstId {
                rt::InstId(self as u16)
            }

            #[inline]
            fn convention_id(convention: CallingConv) -> rt::ConventionId {
                rt::ConventionId(convention as u16)
            }
        }

        #formatting
    }
}

fn intrinsics(target: &Target) -> TokenStream {
    let intrinsics = &target.lowerings.intrinsics;
    // A description's own intrinsics have the first pick of identifiers.
    let mut order: Vec<usize> = (0..intrinsics.len()).collect();
    order.sort_by_key(|&id| intrinsics[id].is_bundled);
    let mut variants: Vec<_> =
        order.iter().zip(distinct(order.iter().map(|&id| camel_case(&intrinsics[id].record)))).collect();
    variants.sort();
    let variants: Vec<_> = variants.into_iter().map(|(_, variant)| variant).collect();
    let docs = intrinsics.iter().map(|intrinsic| {
        let operands = intrinsic.operands.iter().map(|operand| format!("{}: {}", operand.name, operand.ty));
        let signature =
            format!("{}({}) -> {}", intrinsic.name, operands.collect::<Vec<_>>().join(", "), intrinsic.result_type());
        doc(format_args!("{}{}.", code(&signature), if intrinsic.any_lanes { ", at any lane count" } else { "" }))
    });
    let formatting = formatting(&quote!(Intrinsic));
    quote! {
        /// An operation of this target's own.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Intrinsic {
            #(#docs #variants,)*
        }

        impl Intrinsic {
            /// Every intrinsic, in order of declaration.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            /// The first intrinsic of this name. It stands for any other of that name, on that one's types.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|intrinsic| intrinsic.name() == name)
            }

            /// The name that the description gives it.
            pub fn name(self) -> &'static str {
                LOWERING.intrinsics[self as usize].name
            }
        }

        impl From<Intrinsic> for rt::Op {
            fn from(intrinsic: Intrinsic) -> Self {
                Self::Intrinsic(rt::IntrinsicId(intrinsic as u16))
            }
        }

        #formatting
    }
}
