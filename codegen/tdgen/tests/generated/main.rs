//! The generated API, as a user's crate sees it.
#![cfg(feature = "macros")]

mod allocation;
mod encoding;
mod features;
mod lowering;
mod names;
mod platforms;
mod recorder;
mod tables;

/// A small target.
pub mod toy {
    tdgen::target!(path = "tests/generated/Toy.td", include_dirs = ["tests"], defines = ["WITH_ALIAS"]);
}

/// A target that lowers, with the tables that it gets by default.
pub mod machine {
    tdgen::target!(path = "tests/generated/Machine.td");
}

/// A target with registers and encodings.
pub mod encoded {
    tdgen::target!(path = "tests/generated/Encoded.td");
}

/// That target, with platforms.
pub mod linked {
    tdgen::target!(path = "tests/generated/Linked.td");
}
