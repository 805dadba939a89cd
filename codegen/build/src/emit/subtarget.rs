//! `Subtarget`, which answers questions about types and operations under one feature set.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tdgen_model::Target;

use super::text::{number, numbers};
use crate::programs::Programs;

pub(super) fn emit(target: &Target, programs: &Programs) -> TokenStream {
    let (words, classes) = (number(target.conditions.words()), numbers(programs.classes()));
    let table = Literal::byte_string(programs.table());
    let (backend, type_methods, lowering_methods) = (backend(), type_methods(), lowering_methods());
    quote! {
        static PROGRAM_CLASSES: &[u64] = #classes;

        static PROGRAMS: rt::ProgramTable<'static> = rt::ProgramTable::new(#table);

        /// The target under one feature set. Make it once, and share it: it keeps what it has had to search for.
        #[derive(Clone)]
        pub struct Subtarget {
            features: Features,
            truths: [u64; #words],
            legalizer: rt::Legalizer<'static>,
            linkage: rt::abi::Linkage<'static>,
            class: Option<u32>,
            cache: rt::ProgramCache,
        }

        impl Subtarget {
            /// The subtarget with these features, unless they break a constraint. This does not allocate.
            pub fn new(features: Features) -> Result<Self, rt::ConstraintError> {
                features.check()?;
                let mut truths = [0; #words];
                rt::condition::Truths::fill(&mut truths, CONDITIONS, |condition| condition.holds(&features.0));
                let known = rt::condition::Truths(&truths);
                Ok(Self {
                    features,
                    truths,
                    legalizer: rt::Legalizer::new(&TYPES, |guard| known.hold(guard)),
                    linkage: rt::abi::Linkage::new(&ABI, None),
                    class: known.class(PROGRAM_CLASSES),
                    cache: Default::default(),
                })
            }

            /// Its features.
            pub fn features(&self) -> Features {
                self.features
            }

            /// Whether its features meet the instruction's `When`.
            pub fn supports(&self, inst: Inst) -> bool {
                rt::Backend::supports(self, inst)
            }
        }

        impl fmt::Debug for Subtarget {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple("Subtarget").field(&self.features).finish()
            }
        }

        #backend

        #type_methods

        rt::__if_alloc! { #lowering_methods }
    }
}

fn backend() -> TokenStream {
    quote! {
        impl rt::Backend for Subtarget {
            type Inst = Inst;
            type Features = Features;

            const NAME: &'static str = NAME;

            fn resolve(cpu: &str, flags: &str) -> Result<Features, rt::FeatureError> {
                resolve(cpu, flags)
            }

            fn new(features: Features) -> Result<Self, rt::ConstraintError> {
                Subtarget::new(features)
            }

            fn features(&self) -> Features {
                self.features
            }

            #[inline]
            fn legalizer(&self) -> &rt::Legalizer<'static> {
                &self.legalizer
            }

            #[inline]
            fn truths(&self) -> rt::condition::Truths<'_> {
                rt::condition::Truths(&self.truths)
            }

            #[inline]
            fn linkage(&self) -> &rt::abi::Linkage<'static> {
                &self.linkage
            }

            #[inline]
            fn programs(&self) -> (Option<u32>, &'static rt::ProgramTable<'static>, &rt::ProgramCache) {
                (self.class, &PROGRAMS, &self.cache)
            }
        }
    }
}

fn type_methods() -> TokenStream {
    quote! {
        impl Subtarget {
            /// A type's first step toward the legal ones, and the registers that it is passed in.
            ///
            /// For a common type, each call after the first is one table load.
            #[inline]
            pub fn legalize(&self, ty: rt::Type) -> Result<rt::Legalization, rt::TypeError> {
                rt::Backend::legalize(self, ty)
            }

            /// Each step from a type to a legal one.
            pub fn steps(&self, ty: rt::Type) -> rt::Steps<'_> {
                rt::Backend::steps(self, ty)
            }

            /// Whether a register class holds the type as it is.
            pub fn is_legal(&self, ty: rt::Type) -> bool {
                rt::Backend::is_legal(self, ty)
            }

            /// The class that holds a legal type.
            pub fn register_class(&self, ty: rt::Type) -> Option<RegisterClass> {
                rt::Backend::register_class(self, ty)
            }

            /// Each legal type, by element and then by lane count.
            pub fn legal_types(&self) -> impl Iterator<Item = rt::Type> + '_ {
                rt::Backend::legal_types(self)
            }

            /// The registers that hold a value while it is computed, lowest bits first.
            pub fn parts(&self, ty: rt::Type) -> Result<rt::Parts<RegisterClass>, rt::TypeError> {
                rt::Backend::parts(self, ty)
            }

            /// Whether the features allow this convention.
            pub fn has_convention(&self, convention: CallingConv) -> bool {
                rt::Backend::has_convention(self, convention)
            }

            /// The registers that one value travels in: by a convention, or with `None` those in which LLVM passes it.
            pub fn passing(
                &self,
                convention: impl Into<Option<CallingConv>>,
                ty: rt::Type,
            ) -> Result<rt::Passing<RegisterClass>, rt::TypeError> {
                rt::Backend::passing(self, convention, ty)
            }

            /// Whether code built for `self` and code built for `other` put a value of this type in the same place.
            ///
            /// If not, a call between them garbles it. A type that either cannot pass is not passed alike.
            pub fn passes_alike(&self, other: &Self, convention: impl Into<Option<CallingConv>>, ty: rt::Type) -> bool {
                rt::Backend::passes_alike(self, other, convention, ty)
            }
        }
    }
}

fn lowering_methods() -> TokenStream {
    quote! {
        impl Subtarget {
            /// Whether its sequences were found ahead of time. If not, it searches for each on its first use.
            pub fn has_table(&self) -> bool {
                rt::Backend::has_table(self)
            }

            /// Hands `builder` the cheapest sequence for an operation on values of `ty`, and gives the result's parts.
            ///
            /// It copies the sequence from a static table. What the table lacks is searched for once, and then kept.
            #[inline]
            pub fn lower<'m, B: rt::Builder<Inst>>(
                &self,
                operation: impl Into<rt::Operation<'m>>,
                ty: rt::Type,
                args: &[rt::Arg<'_, B::Value>],
                builder: &mut B,
            ) -> Result<rt::Values<B::Value>, rt::LowerError> {
                rt::Backend::lower(self, operation, ty, args, builder)
            }

            /// Hands `builder` a comparison of scalars that ends in a flag, and names that flag. It is set if the
            /// comparison holds.
            #[inline]
            pub fn lower_to_flag<'m, B: rt::Builder<Inst>>(
                &self,
                comparison: impl Into<rt::Operation<'m>>,
                ty: rt::Type,
                args: &[rt::Arg<'_, B::Value>],
                builder: &mut B,
            ) -> Result<&'static str, rt::LowerError> {
                rt::Backend::lower_to_flag(self, comparison, ty, args, builder)
            }

            /// The cost of an operation on values in registers, legalization included.
            pub fn cost<'m>(&self, operation: impl Into<rt::Operation<'m>>, ty: rt::Type) -> Result<u32, rt::LowerError> {
                rt::Backend::cost(self, operation, ty)
            }

            /// The types whose parts [`lower`](Self::lower) takes and gives.
            pub fn signature<'m>(&self, operation: impl Into<rt::Operation<'m>>, ty: rt::Type) -> Result<rt::Signature, rt::LowerError> {
                rt::Backend::signature(self, operation, ty)
            }

            /// The sequence for an operation on values in registers, as assembly to read.
            pub fn listing<'m>(&self, operation: impl Into<rt::Operation<'m>>, ty: rt::Type) -> Result<rt::Listing, rt::LowerError> {
                rt::Backend::listing(self, operation, ty)
            }
        }
    }
}
