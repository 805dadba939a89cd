use tdgen::{Cause, FeatureErrorKind, FeatureRequest, Policy};

use crate::toy::{self, Cpu, Feature, Features};

#[test]
fn sets_work_in_constants() {
    const FAST: Features = Cpu::Base.features().with(Feature::Half).without(Feature::Simd);
    const NAME: &str = Feature::Half.name();
    const { assert!(FAST.contains(Feature::Fp) && FAST.len() == 2 && Feature::Min.implies(Feature::Fp)) };
    assert_eq!(toy::resolve("base", "+half,-simd"), Ok(FAST));
    assert_eq!((toy::NAME, NAME, Feature::Half.description()), ("Toy", "half", "Half precision"));
}

#[test]
fn sets_stay_closed() {
    let mut features = Features::from(Feature::Min);
    features.toggle(Feature::Simd);
    assert_eq!(features.to_string(), "fp");
    features.toggle(Feature::Min);
    features |= Feature::Half;
    assert_eq!(features, Cpu::Big.untuned());
    assert_eq!(features & Cpu::Base.features(), Features::from_iter([Feature::Simd]));
    assert!(features.contains_all(Cpu::Base.features()) && !features.contains_all(Cpu::Big.features()));
    assert!(features.difference(Cpu::Base.features()).eq([Feature::Half, Feature::Min]));
    assert_eq!(format!("{features:?}"), "{fp, half, min, simd}");
}

#[test]
fn policies_and_tuning() {
    let resolve = |policy| Features::resolve(FeatureRequest::new("", "+half,-fp,+fp").policy(policy));
    assert_eq!(resolve(Policy::Sequential), "fp".parse());
    assert_eq!(resolve(Policy::LastWins), "half".parse());
    assert_eq!(resolve(Policy::Strict).unwrap_err().to_string(), "`+half` clashes with `-fp`, as half implies fp");
    assert_eq!(Features::resolve(FeatureRequest::new("micro", "").tune_cpu("big")), "tiny,fuse".parse());
    assert_eq!(Features::resolve(FeatureRequest::new("big", "").tune_cpu("")), Ok(Cpu::Big.untuned()));
}

#[test]
fn unknown_names() {
    let error = toy::resolve("base", &String::from("+hlaf")).unwrap_err();
    assert_eq!(
        (error.kind(), error.name(), error.suggestion()),
        (FeatureErrorKind::UnknownFeature, "hlaf", Some("half"))
    );
    assert_eq!(toy::resolve("native", "").unwrap_err().kind(), FeatureErrorKind::NoHost);
    assert_eq!(toy::resolve("", &"é".repeat(99)).unwrap_err().name(), "é".repeat(26) + "...");

    let (request, mut reports) = (FeatureRequest::new("bug", "+x,+half"), Vec::new());
    assert_eq!(Features::resolve_lenient(request, |unknown| reports.push(unknown.to_string())), "half".parse());
    assert_eq!(reports, ["unknown CPU `bug`; did you mean `big`?", "unknown feature `x`"]);
    assert!(Features::resolve_lenient(request.policy(Policy::Strict), drop).is_err());
}

#[test]
fn constraints() {
    assert_eq!(Cpu::Micro.features().check(), Ok(()));
    let broken = Cpu::Micro.features().with(Feature::Min).check().unwrap_err();
    assert_eq!(broken.reason(), "vectors need the whole register file");
}

#[test]
fn strings_out() {
    let features = toy::resolve("base", "+half,-simd").unwrap();
    assert_eq!(features.full_flags().to_string(), "+fp,+half,-fuse,-min,-simd,-tiny");
    assert_eq!(features.shortest_flags(Cpu::Big).to_string(), "-fuse,-simd");
    assert_eq!(features.shortest_flags(Features::EMPTY).to_string(), "+half");
}

#[test]
fn explanations() {
    let why = Feature::Fp.explain(FeatureRequest::new("base", "+half"));
    assert_eq!((why.cause(), why.chain().collect()), (Cause::Cpu("base"), vec![Feature::Simd, Feature::Fp]));
    let undone: Vec<_> = Features::undone_flags(FeatureRequest::new("", "+min,+half,-half,-fp")).collect();
    assert_eq!(undone.len(), 1);
    assert_eq!(undone[0].to_string(), "min is off: `-fp` turns off fp, and min implies simd, which implies fp");
}

#[test]
fn cpus() {
    assert_eq!(Cpu::ALL, [Cpu::Micro, Cpu::Base, Cpu::Big]);
    assert_eq!(("latest".parse(), Cpu::from_name("BIG")), (Ok(Cpu::Big), Some(Cpu::Latest)));
    assert_eq!(toy::resolve("big", "-half").unwrap().best_cpu(), Some(Cpu::Base));
    assert_eq!(Features::EMPTY.best_cpu(), None);
}
