//! A library call as a builder is given it: with the platform's name, convention and types.

use smallvec::SmallVec;

use super::machine::Machine;
use crate::abi::Abi;
use crate::lower::api::builder::Call;
use crate::{Extension, Instruction, Parameter, Prototype, Type};

impl<'a> Machine<'a> {
    pub fn abi(self) -> Abi<'a> {
        Abi { linkage: self.linkage, legalizer: self.legalizer, truths: self.truths }
    }

    /// Calls `give` with the call at this position in the tables, on arguments of this shape.
    pub(crate) fn with_call<I: Instruction, V>(
        self,
        (position, result): (u16, Type),
        shape: &[(Type, u32)],
        parts: &[V],
        give: impl FnOnce(Call<'_, V, I::Convention>),
    ) {
        let (abi, row, own) = (self.abi(), self.tables.calls[usize::from(position)], self.linkage.call(position));
        let convention = own.and_then(|own| own.convention).or(row.convention).or_else(|| abi.c_convention());
        // The bits of a float are an unsigned integer.
        let declared = |ty: Type, instead: Option<Type>| Parameter {
            ty: instead.unwrap_or(ty),
            is_signed: row.is_signed && ty.is_int(),
        };
        let parameters: SmallVec<[_; 4]> =
            shape.iter().map(|it| declared(it.0, own.and_then(|own| own.takes))).collect();
        let extension = |(&(given, _), &parameter): (&(Type, u32), &Parameter)| {
            let of_convention = abi.extension(convention, parameter);
            let bits = of_convention.bits().max(parameter.ty.bits());
            match parameter.is_signed {
                _ if parameter.ty.bits() <= given.bits() || parameter.ty.is_float() => of_convention,
                true => Extension::Sign(bits),
                false => Extension::Zero(bits),
            }
        };
        let extensions: SmallVec<[_; 4]> = shape.iter().zip(&parameters).map(extension).collect();
        give(Call {
            symbol: own.map_or(row.symbol, |own| own.symbol),
            convention: convention.map(I::convention),
            result,
            position,
            shape,
            parts,
            prototype: Prototype::new(&parameters).returning(declared(result, own.and_then(|own| own.gives))),
            extensions: &extensions,
        });
    }
}
