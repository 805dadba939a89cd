//! Runs compiled sketches, to check that both compilers were given the same function.

use crate::sketch::Kind;

/// What some code gives for fixed arguments, if this machine can run it.
#[cfg(all(target_arch = "x86_64", unix))]
#[expect(unsafe_code)]
pub(crate) fn result(code: &[u8], kind: Kind) -> Option<u128> {
    use std::arch::x86_64::__m128i;
    use std::mem::transmute;

    type Of<T> = extern "C" fn(T, T, T, T) -> T;

    (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")).then_some(())?;
    let mut memory = memmap2::MmapMut::map_anon(code.len()).unwrap();
    memory.copy_from_slice(code);
    let (memory, mut rng) = (memory.make_exec().unwrap(), fastrand::Rng::with_seed(0));
    let args = [(); 4].map(|()| rng.u128(..));
    // SAFETY: the code is a C function on four values of this kind, and the machine has Haswell's instructions.
    Some(unsafe {
        match kind {
            Kind::V4I32 => {
                let [a, b, c, d] = transmute::<[u128; 4], [__m128i; 4]>(args);
                transmute::<__m128i, u128>(transmute::<*const u8, Of<__m128i>>(memory.as_ptr())(a, b, c, d))
            }
            Kind::I64 => {
                let [a, b, c, d] = args.map(|arg| arg as u64);
                transmute::<*const u8, Of<u64>>(memory.as_ptr())(a, b, c, d).into()
            }
        }
    })
}

#[cfg(not(all(target_arch = "x86_64", unix)))]
pub(crate) fn result(_: &[u8], _: Kind) -> Option<u128> {
    None
}
