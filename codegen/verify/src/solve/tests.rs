//! Holds terms, their rewrites and their circuits to the evaluator, and the deciding methods to one another.

use fastrand::Rng;
use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{Assumptions, Op, Type};

use super::blast::Blaster;
use super::circuit::{Circuit, Cone, Gate, Wire};
use super::{Answer, Budget, algebra, bdd, exhaustive, sat};
use crate::eval::Extremum;
use crate::format::{Format, ones};
use crate::term::{Copier, Kind, Term, Terms};
use crate::{Inputs, Meaning};

/// The value of a term of up to 128 bits, by its circuit, with nothing rewritten.
fn evaluate(terms: &Terms, root: Term, var: impl Fn(usize) -> u128) -> u128 {
    let (mut plain, mut copies) = (Terms::default(), vec![root; terms.nodes.len()]);
    for term in terms.cone(root) {
        let node = &terms[term];
        let args: Vec<_> = node.args.iter().map(|arg| copies[arg.index()]).collect();
        copies[term.index()] = match node.kind {
            Kind::Var(index) => plain.constant(node.width, var(index)),
            kind => plain.make(kind, node.width, &args),
        };
    }
    let word = Blaster::new(&mut plain, false).word(copies[root.index()]).unwrap();
    word.iter().rev().fold(0, |high, wire| high << 1 | u128::from(wire.constant().unwrap()))
}

fn variables(terms: &mut Terms, widths: impl IntoIterator<Item = u32>) -> Vec<Term> {
    widths.into_iter().enumerate().map(|(index, width)| terms.make(Kind::Var(index), width, &[])).collect()
}

#[test]
fn each_operation_has_the_circuit_of_its_meaning() {
    let int = |bits| Type::int(bits).unwrap();
    let types = [int(1), int(5), int(24), Type::I64, Type::F16, Type::BF16, Type::F32, Type::F64, Type::F128];
    let (mut inputs, mut checked) = (Inputs::new(1), 0);
    for (&op, from, to) in
        Op::ALL.iter().flat_map(|op| types.iter().flat_map(move |&from| types.map(|to| (op, from, to))))
    {
        let suits = |operands: &Vec<Type>| op.accepts(operands, to) && op.is_lanewise(operands, to);
        let is_derived = op.derived_position().is_some();
        let is_plain = !matches!(op, Op::Select | Op::Freeze | Op::Bitcast) && !op.is_float_extremum() && !is_derived;
        let Some(operands) = (1..=3).map(|count| vec![from; count]).find(suits).filter(|_| is_plain) else { continue };
        let meaning = Meaning::operation(&Lowerings::default(), op, &operands, to, Assumptions::NONE);
        let mut terms = Terms::default();
        let vars = variables(&mut terms, operands.iter().map(|ty| ty.bits()));
        let (bits, poison) = (terms.operation(op, &vars, from, to), terms.makes_poison(op, &vars, from, to));
        for _ in 0..(1600 / from.bits()).min(100) {
            let args = inputs.values(&operands);
            let Ok(expected) = meaning.evaluate(&args) else { continue };
            let value = |term| evaluate(&terms, term, |index| args[index].low(0));
            assert_eq!((value(poison) == 0).then(|| value(bits)), expected[0].lane(0), "{op:?} {args:?} to {to}");
            checked += 1;
        }
    }
    assert!(checked > 15_000, "{checked}");
}

#[test]
fn a_product_underflows_where_the_evaluator_says() {
    let (format, mut inputs, mut count) = (Format::of(Type::F16), Inputs::new(6), 0);
    let mut terms = Terms::default();
    let vars = variables(&mut terms, [16; 3]);
    let [fused, plain] = [3, 2].map(|operands| terms.make(Kind::Underflows(format), 1, &vars[..operands]));
    for _ in 0..500 {
        let [a, b, c] = [(); 3].map(|()| inputs.value(Type::F16).low(0) & 0xbfff);
        for (term, c) in [(fused, c), (plain, 0)] {
            let expected = crate::eval::float::underflows(format, [a, b, c]);
            assert_eq!(evaluate(&terms, term, |var| [a, b, c][var]) == 1, expected, "{a:x} {b:x} {c:x}");
            count += usize::from(expected);
        }
    }
    assert!(count > 100, "{count}");
}

#[test]
fn an_extremum_chooses_and_allows_what_the_evaluator_does() {
    let ops =
        [Op::FMinimum, Op::FMaximum, Op::FMinimumNum, Op::FMaximumNum, Op::FMinNum, Op::FMaxNum, Op::ReduceFMinimum];
    let lanes = [0, 0x8000, 0x3c00, 0xbc00, 0xfc00, 0x7c01, 0x7e01, 0xfc02, 0x7e00];
    let mut rng = Rng::with_seed(2);
    for op in ops {
        let (extremum, count) = (Extremum::new(op, Type::F16), if op == Op::ReduceFMinimum { 3 } else { 2 });
        let choice_bits = Extremum::PREFERRED + count as u32 - 1;
        let mut terms = Terms::default();
        let vars = variables(&mut terms, [choice_bits].into_iter().chain(vec![16; count + 1]));
        let chosen = terms.make(Kind::Extremum(extremum), 16, &vars[..=count]);
        let allowed = terms.make(Kind::Allowed(extremum, false), 1, &[&vars[count + 1..], &vars[1..=count]].concat());
        for _ in 0..300 {
            let mut values = vec![rng.u128(..1 << choice_bits)];
            values.extend((0..=count).map(|_| lanes[rng.usize(..lanes.len())]));
            let (inputs, result) = (&values[1..=count], values[count + 1]);
            let is_chosen = (0..1 << choice_bits).any(|choice| extremum.choose(inputs, choice) == result);
            assert_eq!(extremum.allows(inputs, result), is_chosen, "{op:?} {values:x?}");
            assert_eq!(evaluate(&terms, allowed, |var| values[var]) == 1, is_chosen, "{op:?} {values:x?}");
            assert_eq!(
                evaluate(&terms, chosen, |var| values[var]),
                extremum.choose(inputs, values[0]),
                "{op:?} {values:x?}"
            );
        }
    }
}

/// Grows random terms over three variables of 8 bits, and gives the last few.
fn random_terms(terms: &mut Terms, rng: &mut Rng, kinds: &[Kind]) -> Vec<Term> {
    let mut pool = variables(terms, [8; 3]);
    for _ in 0..rng.usize(2..14) {
        let width = [1, 4, 8, 8, 8, 16][rng.usize(..6)];
        let mut operand = |terms: &mut Terms, width: u32| {
            let any = pool[rng.usize(..pool.len()).max(rng.usize(..pool.len()))];
            match (rng.u8(..6), terms.width(any)) {
                (0, _) => terms.constant(width, [0, 1, 4, u128::MAX, ones(width / 2), rng.u128(..)][rng.usize(..6)]),
                (_, own) if own >= width => terms.slice(any, rng.u32(..=own - width), width),
                (1 | 2, _) => terms.sext(any, width),
                (3, own) => terms.pad(any, width - own),
                _ => terms.resize(any, width),
            }
        };
        let [a, b, bit, index] = [width, width, 1, 2].map(|width| operand(terms, width));
        pool.push(match kinds[rng.usize(..kinds.len())] {
            kind @ (Kind::Not | Kind::Abs) => terms.make(kind, width, &[a]),
            kind @ (Kind::Eq | Kind::Ult | Kind::Slt) => {
                let truth = terms.make(kind, 1, &[a, b]);
                if rng.bool() { truth } else { terms.ite(truth, b, a) }
            }
            Kind::Repeat => terms.repeat(bit, width),
            Kind::Ite => terms.ite(bit, a, b),
            Kind::Pick => terms.pick(index, &[a, b, a, b, b][..rng.usize(2..=5)]),
            Kind::Concat => terms.concat(&[a, b]),
            kind => terms.make(kind, width, &[a, b]),
        });
    }
    pool.split_off(pool.len() - 2)
}

fn random_byte(rng: &mut Rng) -> u128 {
    [0, 0x80, 0xff, rng.u128(..256), rng.u128(..256)][rng.usize(..5)]
}

#[test]
fn rewrites_keep_the_value() {
    use Kind::*;
    let mut kinds = vec![Not, And, And, Or, Or, Xor, Repeat, Ite, Pick, Concat, Eq, Ult, Slt, Add, Sub, Mul, UDiv];
    kinds.extend([Shl, LShr, AShr, Abs, SDiv, SRem, URem]);
    kinds.extend([Op::UMin, Op::UMax, Op::SMin, Op::SMax].map(Least));
    let mut rng = Rng::with_seed(3);
    for case in 0..2500 {
        let mut terms = Terms::default();
        let root = random_terms(&mut terms, &mut rng, &kinds)[1];
        let mut copier = Copier::new(&terms);
        let simple = copier.copy(root);
        for _ in 0..3 {
            let values = [(); 3].map(|()| random_byte(&mut rng));
            let expected = evaluate(&terms, root, |var| values[var]);
            assert_eq!(
                evaluate(&copier.to, simple, |var| values[copier.vars[var]]),
                expected,
                "case {case}: {values:x?}"
            );
            assert!(copier.to.bound(simple).is_none_or(|bound| expected <= bound), "case {case}: {values:x?}");
        }
    }
}

#[test]
fn rounding_once_is_kept_to_where_it_is_right() {
    let is_rewritten = |op, narrow: Type, wide: Type, count| {
        let mut terms = Terms::simplifying();
        let vars = variables(&mut terms, vec![narrow.bits(); count]);
        let extended: Vec<_> = vars.iter().map(|&var| terms.operation(Op::FpExt, &[var], narrow, wide)).collect();
        let computed = terms.operation(op, &extended, wide, wide);
        let rounded = terms.operation(Op::FpTrunc, &[computed], wide, narrow);
        terms[rounded].kind != Kind::Convert(Format::of(wide), Format::of(narrow))
    };
    assert!(is_rewritten(Op::FSub, Type::F16, Type::F32, 2) && is_rewritten(Op::FSqrt, Type::F32, Type::F64, 1));
    assert!(!is_rewritten(Op::Fma, Type::BF16, Type::F32, 3) && !is_rewritten(Op::Fma, Type::F32, Type::F64, 3));
}

#[test]
fn polynomials_have_the_value_of_their_terms() {
    use Kind::*;
    let kinds = [Add, Add, Sub, Sub, UDiv, UDiv, Mul, Not, Concat, Ite, Repeat, Ult, Abs, And, Or, Xor];
    let (mut rng, mut checked) = (Rng::with_seed(4), 0);
    for case in 0..400 {
        let mut terms = Terms::simplifying();
        let root = random_terms(&mut terms, &mut rng, &kinds)[1];
        let values = [(); 3].map(|()| random_byte(&mut rng));
        let expected = evaluate(&terms, root, |var| values[var]);
        if let Some(value) = algebra::evaluate(&mut terms, root, |terms, bit| evaluate(terms, bit, |var| values[var])) {
            assert_eq!(value, expected.into(), "case {case}: {values:x?}");
            checked += 1;
        }
    }
    assert!(checked > 300, "{checked}");
}

fn holds(cone: &Cone, set: &[usize]) -> bool {
    let mut values = vec![false];
    let value = |values: &[bool], wire: Wire| values[wire.gate()] != wire.is_inverted();
    for (index, gate) in cone.gates[1..].iter().enumerate() {
        values.push(match *gate {
            Gate::Input => set.contains(&index),
            Gate::And(a, b) => value(&values, a) && value(&values, b),
            Gate::Xor(a, b) => value(&values, a) != value(&values, b),
            Gate::Mux(select, a, b) => value(&values, if value(&values, select) { a } else { b }),
        });
    }
    value(&values, cone.output)
}

#[test]
fn the_deciding_methods_agree() {
    let (mut rng, mut counts) = (Rng::with_seed(5), [0; 2]);
    for _ in 0..300 {
        let mut circuit = Circuit::new();
        let mut wires = circuit.inputs(12);
        for _ in 0..60 {
            let [a, b, c] = [(); 3].map(|()| wires[rng.usize(..wires.len())].invert_if(rng.bool()));
            wires.push([circuit.and(a, b), circuit.xor(a, b), circuit.mux(a, b, c)][rng.usize(..3)]);
        }
        let goal = circuit.any(&wires[60..]);
        let cone = circuit.cone(!goal);
        let budget = Budget::DEFAULT;
        let answers =
            [exhaustive::solve(&cone, budget), sat::Sat::new(&cone).solve(budget), bdd::solve(&cone, Budget::GLANCE)];
        let satisfied = answers.map(|answer| match answer {
            Answer::Satisfied(set) => holds(&cone, &set).then_some(true),
            Answer::Impossible => Some(false),
            Answer::Unknown => None,
        });
        assert_eq!(satisfied, [satisfied[0]; 3]);
        counts[usize::from(satisfied[0].unwrap())] += 1;
    }
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}

#[test]
fn what_is_known_of_products_is_true() {
    let (mut plain, mut rng) = (Terms::default(), Rng::with_seed(7));
    let vars = variables(&mut plain, [3, 4, 16, 16]);
    let [a, b] = [0, 1].map(|index| plain.sext(vars[index], 16));
    let (small, large) = (plain.mul(a, b), plain.mul(vars[3], vars[2]));
    let both = plain.mul(large, small);
    let roots = [small, plain.mul(both, large)];

    let mut copier = Copier::new(&plain);
    let copies = roots.map(|root| copier.copy(root));
    let Copier { to: mut simple, vars: order, .. } = copier;
    let [narrow, _] = simple.matching(Kind::Concat, copies[0]).expect("the small product is an extension");
    let in_range = simple.product_in_range(narrow).expect("its factors are extensions");
    for pair in 0..128 {
        let values = [pair & 7, pair >> 3, rng.u128(..1 << 16), rng.u128(..1 << 16)];
        let simplified = |term| evaluate(&simple, term, |var| values[order[var]]);
        assert_eq!(copies.map(simplified), roots.map(|root| evaluate(&plain, root, |var| values[var])), "{values:?}");
        assert_eq!(simplified(in_range), 1, "{values:?}");
    }
}
