//! Asks the `arm` target its three questions: which features are on, how types fit, and which instructions to use.

use std::error::Error;

use tdgen::{Op, Type};

mod arm {
    tdgen::target!(path = "tdgen/arm.td");
}

fn main() -> Result<(), Box<dyn Error>> {
    let features = arm::resolve("cortex-a9", "+neon,+fp16,+half-vectors")?;
    println!("cortex-a9 with +neon,+fp16,+half-vectors has {features}\n");

    let subtarget = arm::Subtarget::new(features)?;
    for ty in [Type::V3F16, Type::V8F32] {
        println!("{ty}: {}", subtarget.legalize(ty)?);
    }

    println!("\nfadd v4f16:\n{}", subtarget.listing(Op::FAdd, Type::V4F16)?);
    Ok(())
}

#[test]
fn runs() -> Result<(), Box<dyn Error>> {
    main()
}
