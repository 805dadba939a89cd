//! Compiles `Toy.td` to `toy.rs`, and proves its rules.

fn main() -> Result<(), tdgen_build::Error> {
    tdgen_build::Builder::new().verify(true).compile("Toy.td")
}
