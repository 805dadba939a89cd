//! Compiles `Toy.td` to `toy.rs`, and proves its rules.

fn main() -> Result<(), tdgen_build::Error> {
    tdgen_build::compile("Toy.td")
}
