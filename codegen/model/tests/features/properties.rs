use bumpalo::Bump;
use fastrand::Rng;
use tdgen_runtime::features::{FeatureTables, set};
use tdgen_runtime::{Cause, FeatureErrorKind, FeatureRequest, Policy};

use crate::naive::{Flag, Naive, Set};

struct Case<'a> {
    naive: &'a Naive,
    tables: &'a FeatureTables<'a>,
    cpu: usize,
    tune_cpu: usize,
    flags: Vec<Flag>,
    text: String,
}

impl Case<'_> {
    fn request<'a>(&self, flags: &'a str, policy: Policy) -> FeatureRequest<'a> {
        const CPUS: [&str; 4] = ["cpu0", "cpu1", "cpu2", "cpu3"];
        let request = FeatureRequest::new(CPUS[self.cpu], flags).policy(policy);
        if self.tune_cpu == self.cpu { request } else { request.tune_cpu(CPUS[self.tune_cpu]) }
    }

    fn resolve(&self, flags: &str, policy: Policy) -> Option<Vec<u64>> {
        let result = self.tables.resolve(self.request(flags, policy));
        result.inspect_err(|error| assert_eq!(error.kind(), FeatureErrorKind::Clash, "{error}")).ok()
    }
}

fn for_random_cases(check: impl Fn(&Case<'_>, &mut Rng)) {
    let mut rng = Rng::with_seed(4);
    for count in [1, 5, 12, 64, 65, 150] {
        let naive = Naive::random(&mut rng, count);
        let (target, arena) = (crate::target(&naive.text), Bump::new());
        let tables = target.features.tables(&arena);
        for _ in 0..150 {
            let flags: Vec<_> = (0..rng.usize(..9)).map(|_| (rng.usize(..count), rng.bool())).collect();
            let text = naive.spell(&flags, &mut rng);
            let cpu = rng.usize(..4);
            let tune_cpu = if rng.bool() { cpu } else { rng.usize(..4) };
            check(&Case { naive: &naive, tables: &tables, cpu, tune_cpu, flags, text }, &mut rng);
        }
    }
}

#[test]
fn each_policy_gives_the_closed_set_that_its_definition_does() {
    for_random_cases(|case, _| {
        for &policy in Policy::ALL {
            let found: Option<Set> = case.resolve(&case.text, policy).map(|words| set::bits(&words).collect());
            assert_eq!(
                found,
                case.naive.resolve(case.cpu, case.tune_cpu, &case.flags, policy),
                "{policy} {}",
                case.text
            );
            let found = found.unwrap_or_default();
            assert!(found.iter().flat_map(|&bit| &case.naive.implies[bit]).all(|implied| found.contains(implied)));
        }
    });
}

#[test]
fn order_does_not_matter_under_strict() {
    for_random_cases(|case, rng| {
        let mut shuffled = case.flags.clone();
        rng.shuffle(&mut shuffled);
        let shuffled = case.naive.spell(&shuffled, rng);
        assert_eq!(case.resolve(&case.text, Policy::Strict), case.resolve(&shuffled, Policy::Strict));
    });
}

#[test]
fn a_clash_names_two_flags_that_cannot_both_hold() {
    for_random_cases(|case, _| {
        let Err(clash) = case.tables.resolve::<Vec<u64>>(case.request(&case.text, Policy::Strict)) else { return };
        let [on, off] = [clash.name(), clash.clashes_with().unwrap()].map(|it| case.tables.feature_named(it).unwrap());
        assert!(case.flags.contains(&(on, true)) && case.flags.contains(&(off, false)));
        assert_eq!(case.naive.resolve(0, 0, &[(on, true), (off, false)], Policy::Strict), None);
    });
}

#[test]
fn strings_round_trip_and_the_shortest_has_no_spare_flag() {
    for_random_cases(|case, _| {
        let [set, base] = [&case.text, ""].map(|flags| case.resolve(flags, Policy::Sequential).unwrap());
        let names = case.tables.names_of(&set).to_string();
        assert_eq!(case.tables.resolve(FeatureRequest::new("", &names)), Ok(set.clone()));

        let full = case.tables.full_flags(&set).to_string();
        let shortest = case.tables.shortest_flags(&set, &base).to_string();
        for &policy in Policy::ALL {
            assert_eq!(case.resolve(&full, policy).as_ref(), Some(&set));
            assert_eq!(case.resolve(&shortest, policy).as_ref(), Some(&set));
        }
        for spare in shortest.split_terminator(',') {
            let rest = shortest.split(',').filter(|flag| *flag != spare).collect::<Vec<_>>().join(",");
            assert_ne!(case.resolve(&rest, Policy::Sequential).as_ref(), Some(&set));
        }
    });
}

#[test]
fn an_explanation_is_a_real_chain_from_a_real_cause() {
    for_random_cases(|case, rng| {
        for policy in [Policy::Sequential, Policy::LastWins] {
            let feature = rng.usize(..case.naive.names.len());
            let why = case.tables.explain::<Vec<u64>, _>(case.request(&case.text, policy), feature, |bit| bit);
            assert_eq!(why.is_enabled(), set::contains(&case.resolve(&case.text, policy).unwrap(), feature));

            let chain: Vec<_> = why.chain().collect();
            assert!(chain.windows(2).all(|pair| case.naive.implies[pair[0]].contains(&pair[1])));
            let (first, last) = (chain[0], chain[chain.len() - 1]);
            let (named, explained) = if why.is_enabled() { (first, last) } else { (last, first) };
            assert_eq!(explained, feature);
            assert!(match why.cause() {
                Cause::Cpu(_) => case.naive.cpus[case.cpu][0].contains(&named),
                Cause::Tuning(_) => case.naive.cpus[case.tune_cpu][1].contains(&named),
                Cause::Flag(flag) => flag.feature == named && case.flags.contains(&(named, why.is_enabled())),
                _ => named == feature && !case.flags.contains(&(feature, true)),
            });
        }
    });
}

#[test]
fn the_undone_flags_are_the_last_of_their_name_that_do_not_hold() {
    for_random_cases(|case, _| {
        for policy in [Policy::Sequential, Policy::LastWins] {
            let set = case.naive.resolve(case.cpu, case.tune_cpu, &case.flags, policy).unwrap();
            let last: std::collections::BTreeMap<_, _> = case.flags.iter().copied().collect();
            let expected = last.into_iter().filter(|(feature, enable)| set.contains(feature) != *enable);
            let found = case.tables.undone_flags::<Vec<u64>, _>(case.request(&case.text, policy), |bit| bit);
            assert!(found.map(|why| (why.feature(), !why.is_enabled())).eq(expected), "{}", case.text);
        }
    });
}

#[test]
fn the_best_cpu_is_the_largest_that_fits() {
    for_random_cases(|case, _| {
        let words = case.resolve(&case.text, Policy::Sequential).unwrap();
        let size_if_it_fits = |cpu: usize| {
            let mut needs = Set::new();
            case.naive.cpus[cpu][0].iter().for_each(|&feature| case.naive.enable(&mut needs, feature));
            needs.iter().all(|&feature| set::contains(&words, feature)).then_some(needs.len())
        };
        assert_eq!(
            case.tables.best_cpu(&words).map(size_if_it_fits),
            (0..4).filter_map(size_if_it_fits).max().map(Some)
        );
    });
}

#[test]
fn any_text_is_read_entry_by_entry() {
    for_random_cases(|case, rng| {
        let mut letters: Vec<_> = case.text.chars().collect();
        for _ in 0..rng.usize(..4) {
            letters.insert(rng.usize(..=letters.len()), rng.choice([',', '+', '-', ' ', '\0', 'é', '1']).unwrap());
        }
        let text = String::from_iter(letters);
        let (mut expected, mut unknown) = (Vec::new(), 0);
        for entry in text.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let name = entry.strip_prefix(['+', '-']).unwrap_or(entry).trim().to_lowercase();
            match case.naive.names.binary_search(&name) {
                Ok(feature) => expected.push((feature, !entry.starts_with('-'))),
                Err(_) => unknown += 1,
            }
        }
        let request = case.request(&text, Policy::Sequential);
        let found: Vec<u64> = case.tables.resolve_lenient(request, |_| unknown -= 1).unwrap();
        assert_eq!(unknown, 0, "{text:?}");
        let expected = case.naive.resolve(case.cpu, case.tune_cpu, &expected, Policy::Sequential);
        assert_eq!(Some(set::bits(&found).collect()), expected, "{text:?}");
    });
}
