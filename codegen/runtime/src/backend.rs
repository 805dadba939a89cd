//! What all generated targets have in common, for code that is generic over the target.

use core::fmt::{Debug, Display};
use core::hash::Hash;

use crate::abi::{Abi, Linkage};
use crate::condition::Truths;
use crate::encode::tables::EncodingTables;
use crate::isa::tables::LoweringTables;
#[cfg(feature = "alloc")]
use crate::lower::{Arg, Builder, Listing, LowerError, Lowerer, Machine, Operation, Signature, Values};
use crate::{
    Assembly, ClassId, ConstraintError, ConventionId, FeatureError, InstId, InstInfo, Instruction, Layout,
    Legalization, Legalizer, Operand, Parts, Passing, ProgramCache, ProgramTable, Slot, Steps, Type, TypeError,
};

/// The methods of a generated `Inst`. Only generated code implements it.
pub trait InstructionInfo:
    Instruction<Class: Debug + Display + Eq + Hash, Convention: Debug + Display + Eq + Hash>
    + Debug
    + Display
    + Eq
    + Hash
    + 'static
{
    #[doc(hidden)]
    const TABLES: &'static LoweringTables<'static>;
    #[doc(hidden)]
    const ENCODINGS: &'static EncodingTables<'static>;
    #[doc(hidden)]
    fn id(self) -> InstId;
    #[doc(hidden)]
    fn class_id(class: Self::Class) -> ClassId;
    #[doc(hidden)]
    fn convention_id(convention: Self::Convention) -> ConventionId;

    /// The name of its record.
    fn name(self) -> &'static str {
        info(self).name()
    }

    /// Its `Asm`, in which `$dst` is the result and any other `$name` an operand or a further result.
    fn asm(self) -> &'static str {
        info(self).asm()
    }

    /// Its assembly on these registers, as a builder is given them.
    fn assembly<'a, V: Display>(self, results: &'a [V], operands: &'a [Operand<V>]) -> Assembly<'a, V> {
        info(self).assembly(results, operands).with_registers(Self::ENCODINGS)
    }

    /// What it adds to the cost of a sequence.
    fn cost(self) -> u32 {
        info(self).cost()
    }

    /// What it reads.
    fn operands(self) -> impl ExactSizeIterator<Item = Slot<'static, Self::Class>> {
        info(self).operands::<Self>()
    }

    /// The registers that it writes: `$dst` if it has one, then each output that is no flag.
    fn results(self) -> impl ExactSizeIterator<Item = Slot<'static, Self::Class>> {
        info(self).results::<Self>()
    }

    /// The position of the operand that `$dst` overwrites.
    fn tied(self) -> Option<usize> {
        info(self).tied()
    }

    /// Whether it takes the length of its vectors from the machine's state. Each scalable type among its operands and
    /// results then stands for a vector of any length.
    fn is_any_length(self) -> bool {
        info(self).is_any_length()
    }

    /// The flags that it sets.
    fn sets(self) -> impl Iterator<Item = &'static str> {
        info(self).sets()
    }

    /// The flags and other outputs that it leaves unspecified.
    fn clobbers(self) -> impl Iterator<Item = &'static str> {
        info(self).clobbers()
    }

    /// The numbers that the description has for an encoder.
    fn encoding(self) -> &'static [i64] {
        info(self).encoding()
    }
}

fn info<I: InstructionInfo>(inst: I) -> InstInfo<'static> {
    InstInfo::new(I::TABLES, inst.id())
}

pub(crate) type Class<S> = <<S as Backend>::Inst as Instruction>::Class;
pub(crate) type Convention<S> = <<S as Backend>::Inst as Instruction>::Convention;

/// The methods of a generated `Subtarget`, so that one driver serves several targets.
///
/// Only generated code implements it. Each `Subtarget` also has these methods as its own, so code for one target need
/// not import the trait.
pub trait Backend: Clone + Debug + 'static {
    /// The target's instructions.
    type Inst: InstructionInfo;
    /// The target's feature sets.
    type Features: Copy + Debug + Display + Eq + Hash;

    /// The target's name.
    const NAME: &'static str;

    /// The features of `cpu` and its tuning after `flags`, left to right. An unknown name is an error.
    fn resolve(cpu: &str, flags: &str) -> Result<Self::Features, FeatureError>;

    /// The subtarget with these features, unless they break a constraint. This does not allocate.
    fn new(features: Self::Features) -> Result<Self, ConstraintError>;

    /// Its features.
    fn features(&self) -> Self::Features;

    #[doc(hidden)]
    fn legalizer(&self) -> &Legalizer<'static>;
    #[doc(hidden)]
    fn truths(&self) -> Truths<'_>;
    #[doc(hidden)]
    fn linkage(&self) -> &Linkage<'static>;
    /// Its class in the table, the table, and what it has had to search for.
    #[doc(hidden)]
    fn programs(&self) -> (Option<u32>, &'static ProgramTable<'static>, &ProgramCache);

    /// Whether its features meet the instruction's `When`.
    fn supports(&self, inst: Self::Inst) -> bool {
        self.truths().hold(Self::Inst::TABLES.instructions[usize::from(inst.id().0)].when)
    }

    /// A type's first step toward the legal ones, and the registers that it is passed in.
    #[inline]
    fn legalize(&self, ty: Type) -> Result<Legalization, TypeError> {
        self.legalizer().legalize(ty)
    }

    /// Each step from a type to a legal one.
    fn steps(&self, ty: Type) -> Steps<'_> {
        self.legalizer().steps(ty)
    }

    /// Whether a register class holds the type as it is.
    fn is_legal(&self, ty: Type) -> bool {
        self.legalizer().is_legal(ty)
    }

    /// The class that holds a legal type.
    fn register_class(&self, ty: Type) -> Option<Class<Self>> {
        self.legalizer().class_of(ty).map(Self::Inst::class)
    }

    /// Each legal type, by element and then by lane count.
    fn legal_types(&self) -> impl Iterator<Item = Type> {
        self.legalizer().legal_types()
    }

    /// The registers that hold a value while it is computed, lowest bits first.
    fn parts(&self, ty: Type) -> Result<Parts<Class<Self>>, TypeError> {
        Layout::held(self.legalizer(), ty).map(|layout| layout.parts(Self::Inst::class))
    }

    /// Whether the features allow this convention.
    fn has_convention(&self, convention: Convention<Self>) -> bool {
        self.legalizer().has_convention(Self::Inst::convention_id(convention))
    }

    /// The registers that one value travels in: by a convention, or with `None` those in which LLVM passes it.
    fn passing(
        &self,
        convention: impl Into<Option<Convention<Self>>>,
        ty: Type,
    ) -> Result<Passing<Class<Self>>, TypeError> {
        let passing = abi(self).passing(convention.into().map(Self::Inst::convention_id), ty)?;
        Ok(passing.map_class(Self::Inst::class))
    }

    /// Whether code built for `self` and code built for `other` put a value of this type in the same place.
    fn passes_alike(&self, other: &Self, convention: impl Into<Option<Convention<Self>>>, ty: Type) -> bool {
        abi(self).passes_alike(abi(other), convention.into().map(Self::Inst::convention_id), ty)
    }

    /// Whether its sequences were found ahead of time. If not, it searches for each on its first use.
    #[cfg(feature = "alloc")]
    fn has_table(&self) -> bool {
        self.programs().0.is_some()
    }

    /// Hands `builder` the cheapest sequence for an operation on values of `ty`, and gives the result's parts.
    #[cfg(feature = "alloc")]
    #[inline]
    fn lower<'m, B: Builder<Self::Inst>>(
        &self,
        operation: impl Into<Operation<'m>>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<Values<B::Value>, LowerError> {
        lowerer(self).lower(operation.into(), ty, args, builder)
    }

    /// Hands `builder` a comparison of scalars that ends in a flag, and names that flag. It is set if the comparison
    /// holds.
    #[cfg(feature = "alloc")]
    #[inline]
    fn lower_to_flag<'m, B: Builder<Self::Inst>>(
        &self,
        comparison: impl Into<Operation<'m>>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<&'static str, LowerError> {
        let flag = lowerer(self).lower_to_flag(comparison.into(), ty, args, builder)?;
        Ok(Self::Inst::TABLES.outputs[flag])
    }

    /// The cost of an operation on values in registers, legalization included.
    #[cfg(feature = "alloc")]
    fn cost<'m>(&self, operation: impl Into<Operation<'m>>, ty: Type) -> Result<u32, LowerError> {
        lowerer(self).cost(operation.into(), ty)
    }

    /// The types whose parts [`lower`](Self::lower) takes and gives.
    #[cfg(feature = "alloc")]
    fn signature<'m>(&self, operation: impl Into<Operation<'m>>, ty: Type) -> Result<Signature, LowerError> {
        lowerer(self).machine.signature(operation.into(), ty)
    }

    /// The sequence for an operation on values in registers, as assembly to read.
    #[cfg(feature = "alloc")]
    fn listing<'m>(&self, operation: impl Into<Operation<'m>>, ty: Type) -> Result<Listing, LowerError> {
        lowerer(self).listing::<()>(operation.into(), ty, &[])
    }
}

pub(crate) fn abi<S: Backend>(subtarget: &S) -> Abi<'_> {
    Abi { linkage: subtarget.linkage(), legalizer: subtarget.legalizer(), truths: subtarget.truths() }
}

#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn lowerer<S: Backend>(subtarget: &S) -> Lowerer<'_> {
    let (class, table, cache) = subtarget.programs();
    let machine = Machine::new(S::Inst::TABLES, subtarget.legalizer(), subtarget.truths());
    Lowerer { machine: machine.linked(subtarget.linkage()), table, class, cache }
}
