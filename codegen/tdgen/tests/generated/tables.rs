//! Which feature sets get a table, and what lowering takes with one and without.

use tdgen::{Arg, Backend, Op, Operation, Type};

use crate::machine;
use crate::recorder::{Recorder, lower};

mod chosen {
    tdgen::target!(path = "tests/generated/Machine.td", precompute = ["small,+zip"]);
}

mod searching {
    tdgen::target!(path = "tests/generated/Machine.td", precompute = []);
}

const A: Arg<'_, u32> = Arg::Registers(&[0]);
const B: Arg<'_, u32> = Arg::Registers(&[1]);

fn subtarget<S: Backend>(cpu: &str, flags: &str) -> S {
    S::new(S::resolve(cpu, flags).unwrap()).unwrap()
}

/// The mask with this number, among all that have four lanes of two sources.
fn mask(number: u32) -> [Option<u32>; 4] {
    [0, 3, 6, 9].map(|shift| Some(number >> shift & 7))
}

/// Lowers one operation of each kind, with a constant and a mask that follow from `number`.
fn lower_each_kind(subtarget: &impl Backend, number: u32) {
    let (mask, by) = (mask(number), Arg::Splat(number.into()));
    let calls = [
        (Op::Add.into(), Type::V4I32, [A, B]),
        (Op::Shl.into(), Type::V4I32, [A, B]),
        (Op::Add.into(), Type::V4I32, [A, by]),
        (Op::Shl.into(), Type::I32, [A, by]),
        (Operation::shuffle(&mask), Type::V4I32, [A, B]),
    ];
    for (operation, ty, args) in calls {
        subtarget.lower(operation, ty, &args, &mut Recorder::silent()).unwrap();
    }
}

#[test]
fn each_cpu_has_a_table_unless_the_author_names_other_sets() {
    fn tables<S: Backend>() -> [bool; 3] {
        [("small", ""), ("big", ""), ("big", "+zip")].map(|(cpu, flags)| subtarget::<S>(cpu, flags).has_table())
    }
    assert_eq!(tables::<machine::Subtarget>(), [true, true, false]);
    assert_eq!(tables::<chosen::Subtarget>(), [false, false, true]);
    assert_eq!(tables::<searching::Subtarget>(), [false; 3]);
}

#[test]
fn a_table_gives_what_the_search_gives() {
    let (from_table, searched): (chosen::Subtarget, searching::Subtarget) =
        (subtarget("", "+zip"), subtarget("", "+zip"));
    let agree = |operation: Operation<'_>, args: &[Arg<'_, u32>]| {
        assert_eq!(lower(&from_table, operation, Type::V4I32, args), lower(&searched, operation, Type::V4I32, args));
    };
    for op in [Op::Add, Op::Shl] {
        agree(op.into(), &[A, B]);
        (0..40).for_each(|number| agree(op.into(), &[A, Arg::Splat(number)]));
    }
    (0..1 << 12).for_each(|number| agree(Operation::shuffle(&mask(number)), &[A, B]));
    assert_eq!(
        lower(&from_table, Operation::shuffle(&[4, 0, 5, 1].map(Some)), Type::V4I32, &[A, B])[0],
        "vzip 10, 1, 0"
    );
}

#[test]
fn with_a_table_nothing_allocates() {
    let allocations = allocation_counter::measure(|| {
        let subtarget: machine::Subtarget = subtarget("big", "");
        (0..5000).for_each(|number| lower_each_kind(&subtarget, number));
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn without_a_table_only_the_first_call_allocates() {
    let subtarget: searching::Subtarget = subtarget("big", "");
    assert!(allocation_counter::measure(|| lower_each_kind(&subtarget, 1)).count_total > 0);
    let later = allocation_counter::measure(|| (2..5000).for_each(|number| lower_each_kind(&subtarget, number)));
    assert_eq!(later.count_total, 0);
}

#[test]
fn memory_is_bounded_where_each_call_must_search() {
    let (subtarget, halves): (machine::Subtarget, _) = (subtarget("big", ""), Arg::Registers(&[0, 1]));
    let kept_by = |numbers: std::ops::Range<u32>| {
        let lower = |number: u32| {
            // No matcher takes a mask that is longer than its sources.
            let mask: Vec<_> = (0..5).map(|lane| Some(number >> (3 * lane) & 7)).collect();
            subtarget.lower(Operation::shuffle(&mask), Type::V8I32, &[halves; 2], &mut Recorder::silent()).unwrap();
        };
        allocation_counter::measure(|| numbers.for_each(lower)).bytes_current
    };
    let first = kept_by(0..8000);
    assert!((1 << 20..8 << 20).contains(&first), "{first} bytes");
    assert_eq!(kept_by(8000..9000), 0);
}
