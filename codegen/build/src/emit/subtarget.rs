//! `Subtarget`, which answers questions about types and operations under one feature set.

use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn emit() -> TokenStream {
    let (type_methods, lowering_methods) = (super::types::subtarget_methods(), lowering_methods());
    quote! {
        /// The target under one feature set. Make it once, and share it: it remembers each sequence that it has found.
        #[derive(Clone)]
        pub struct Subtarget {
            features: Features,
            legalizer: rt::Legalizer<'static>,
            memory: rt::Memory,
        }

        impl Subtarget {
            /// The subtarget with these features, unless they break a constraint. This does not allocate.
            pub fn new(features: Features) -> Result<Self, rt::ConstraintError> {
                features.check()?;
                let legalizer = rt::Legalizer::new(&TYPES, CONDITIONS, &features.0);
                Ok(Self { features, legalizer, memory: rt::Memory::default() })
            }

            /// Its features.
            pub fn features(&self) -> Features {
                self.features
            }

            /// Whether its features meet the instruction's `When`.
            pub fn supports(&self, inst: Inst) -> bool {
                CONDITIONS[LOWERING.instructions[inst as usize].when.0 as usize].holds(&self.features.0)
            }

            /// The registers that hold a value while it is computed, lowest bits first.
            pub fn parts(&self, ty: rt::Type) -> Result<rt::Parts<RegisterClass>, rt::TypeError> {
                rt::Layout::held(&self.legalizer, ty).map(|layout| layout.parts(RegisterClass::at))
            }
        }

        impl fmt::Debug for Subtarget {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple("Subtarget").field(&self.features).finish()
            }
        }

        #type_methods

        rt::__if_alloc! { #lowering_methods }
    }
}

fn lowering_methods() -> TokenStream {
    quote! {
        impl Subtarget {
            #[inline]
            fn machine(&self) -> rt::lower::Machine<'_> {
                rt::lower::Machine { tables: &LOWERING, legalizer: &self.legalizer, conditions: CONDITIONS, features: &self.features.0 }
            }

            /// Hands `builder` the cheapest sequence for an operation on values of `ty`, and gives the result's parts.
            ///
            /// The first call for an operation and type searches, and later ones replay what it found. Only a
            /// shuffle's mask and constant arguments are matched on each call.
            pub fn lower<'m, B: rt::Builder<Inst>>(
                &self,
                operation: impl Into<rt::Operation<'m>>,
                ty: rt::Type,
                args: &[rt::Arg<'_, B::Value>],
                builder: &mut B,
            ) -> Result<rt::Values<B::Value>, rt::LowerError> {
                self.machine().lower(&self.memory, operation.into(), ty, args, builder)
            }

            /// The cost of an operation on values in registers, legalization included.
            pub fn cost<'m>(&self, operation: impl Into<rt::Operation<'m>>, ty: rt::Type) -> Result<u32, rt::LowerError> {
                self.machine().cost(&self.memory, operation.into(), ty)
            }

            /// The types whose parts [`lower`](Self::lower) takes and gives.
            pub fn signature<'m>(&self, operation: impl Into<rt::Operation<'m>>, ty: rt::Type) -> Result<rt::Signature, rt::LowerError> {
                self.machine().signature(operation.into(), ty)
            }

            /// The sequence for an operation on values in registers, as assembly to read.
            pub fn listing<'m>(&self, operation: impl Into<rt::Operation<'m>>, ty: rt::Type) -> Result<rt::Listing, rt::LowerError> {
                self.machine().listing::<()>(&self.memory, operation.into(), ty, &[])
            }
        }
    }
}
