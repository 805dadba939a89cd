//! Compiles a target description, written in TableGen, into static Rust tables that say which features are on, how a
//! type fits the registers, and which instructions do an operation.
//!
//! ```
//! mod toy {
//!     tdgen::target!(source = r#"
//!         include "tdgen/Target.td"
//!         def Fp   : Feature<"fp", "Floating point">;
//!         def Simd : Feature<"simd", "Vectors", [Fp]>;
//!         def Half : Feature<"half", "Half precision", [Fp]>;
//!         def : Cpu<"base", [Simd]>;
//!     "#);
//! }
//!
//! let features = toy::resolve("base", "+half,-simd")?;
//! assert!(features.contains(toy::Feature::Fp));
//! assert_eq!(features.to_string(), "fp,half");
//! # Ok::<(), tdgen::FeatureError>(())
//! ```
//!
//! This crate holds [`target!`] and the types that generated code shares. `tdgen-build` generates the same code from a
//! build script, and `tdgen-targets` holds six targets that are ready to use.
//!
//! | Cargo feature | Default | Gives |
//! |---|---|---|
//! | `macros` | on | [`target!`] |
//! | `alloc` | on | Lowering; all else runs without an allocator |
//! | `std` | off | The host's features: `Features::host` and the CPU `native` |
#![no_std]

#[cfg(feature = "macros")]
#[doc(hidden)]
pub use tdgen_macros::expand_target as __expand_target;
/// What generated code calls. It changes from release to release.
#[doc(hidden)]
pub use tdgen_runtime as __private;
#[doc(inline)]
pub use tdgen_runtime::{
    Action, Address, Assembler, Assembly, Assumptions, Backend, Cause, ConstraintError, EncodeError, EncodeErrorKind,
    Explanation, Extension, FeatureError, FeatureErrorKind, FeatureIter, FeatureRequest, Flag, Instruction,
    InstructionInfo, IntrinsicId, Legalization, MachineCode, MemoryOperand, Op, OpShape, Operand, Parameter,
    ParseTypeError, Part, Parts, Passing, PhysicalRegister, Platform, Policy, Prototype, Register, Slot, SlotKind,
    Step, Steps, SubtargetError, Type, TypeError, TypeKind,
};
#[cfg(feature = "alloc")]
#[doc(inline)]
pub use tdgen_runtime::{
    Arg, AssignError, Assignment, Builder, Call, Listing, Location, LowerError, LowerErrorKind, MachineBuilder,
    MachineState, Move, Node, Operation, Place, Selection, SelectionBuilder, Signature, Spill, Values,
};

/// Compiles a description, and declares its items in the enclosing module.
///
/// | Option | Meaning |
/// |---|---|
/// | `path = "Toy.td"` | The description, relative to `Cargo.toml`; `"tdgen/x86.td"` is a shipped one |
/// | `source = r#"..."#` | The description itself, in place of `path` |
/// | `include_dirs = ["td"]` | Where to look for included files, relative to `Cargo.toml` |
/// | `defines = ["WIDE"]` | Names that `#ifdef` sees |
/// | `precompute = ["big", "small,+simd"]` | The CPUs and feature sets that get a table of sequences; `"*"` is every CPU |
/// | `programs = "Toy.programs"` | A table that `tdgen precompute` has made, in place of `precompute` |
/// | `verify = false` | Only tries the rules on edge values, and does not prove them |
///
/// A mistake in the description is a compile error that shows its line. Editing any file that it includes makes cargo
/// rebuild the crate. Give each description a module of its own.
#[cfg(feature = "macros")]
#[macro_export]
macro_rules! target {
    ($($options:tt)*) => {
        // `$crate` finds this crate under whatever name the user gave it.
        $crate::__expand_target! { $crate; $($options)* }
    };
}
