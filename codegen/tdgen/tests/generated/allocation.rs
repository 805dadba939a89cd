use std::io::Write;

use tdgen::{FeatureRequest, Policy};

use crate::toy::{self, Feature, Features};

#[test]
fn resolving_never_allocates() {
    let mut text = [0; 4096];
    let allocations = allocation_counter::measure(|| {
        let mut out = &mut text[..];
        for &policy in Policy::ALL {
            let request = FeatureRequest::new("big", "+half, -FP,hlaf,+simd").policy(policy);
            match Features::resolve_lenient(request, |unknown| write!(out, "{unknown}").unwrap()) {
                Ok(set) => write!(out, "{set}{}{}", set.full_flags(), set.shortest_flags(toy::Cpu::Big)).unwrap(),
                Err(error) => write!(out, "{error}").unwrap(),
            }
            write!(out, "{}{}", Feature::Min.explain(request), Features::undone_flags(request).count()).unwrap();
        }
    });
    assert_eq!(allocations.count_total, 0);
}
