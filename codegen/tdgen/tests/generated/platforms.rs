//! Triples, architecture strings and whole signatures.

use tdgen::{
    Arg, AssignError, Builder, Call, Extension, FeatureErrorKind, FeatureRequest, Location, Move, Op, Operand,
    Operation, Parameter, Place, Platform, Prototype, Register, SubtargetError, Type,
};

use crate::linked::{self, CallingConv, Feature, Inst, Reg, RegisterClass, Subtarget};
use crate::recorder::lower;

fn under(triple: &str) -> Subtarget {
    Subtarget::from_request(FeatureRequest::new("", "").triple(triple)).unwrap()
}

fn locations(places: &[Place<Reg>]) -> Vec<Location<Reg>> {
    places.iter().map(|place| place.location).collect()
}

#[test]
fn a_triple_gives_a_mode_a_cpu_and_a_convention() {
    let subtarget = under("linked-acme-linux-gnu2.36");
    assert_eq!(subtarget.features(), linked::resolve("large", "+fp").unwrap());
    assert_eq!((subtarget.c_convention(), subtarget.is_big_endian()), (Some(CallingConv::Usual), false));
    assert_eq!(under("").c_convention(), None);

    let with_march = FeatureRequest::new("large", "").triple("linked-linux-gnu").march("linked1");
    assert_eq!(Subtarget::from_request(with_march).unwrap().features(), Feature::Fp.into());
    assert_eq!(subtarget.march().unwrap().to_string(), "linked1+more");
    assert_eq!(linked::resolve("", "+sixteen").unwrap_err().suggestion(), Some("many"));
}

#[test]
fn a_wrong_request_is_an_error_that_allocates_nothing() {
    let kind = |made: Result<Subtarget, SubtargetError>| match made {
        Err(SubtargetError::Features(error)) => error.kind(),
        other => panic!("{other:?}"),
    };
    let allocations = allocation_counter::measure(|| {
        let request = FeatureRequest::new("", "");
        assert_eq!(kind(Subtarget::from_request(request.triple("linked-linux-musl"))), FeatureErrorKind::UnknownTriple);
        assert_eq!(kind(Subtarget::from_request(request.march("linked1+less"))), FeatureErrorKind::BadMarch);
        assert_eq!(kind(Subtarget::host()), FeatureErrorKind::NoHost);
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_signature_is_placed_in_order() {
    let parameters = [Parameter::unsigned(Type::I8), Type::I64.into(), Type::V4I32.into()];
    let prototype = Prototype::new(&parameters).returning(Type::I64).variadic(1);
    let assignment = under("").assign(CallingConv::Usual, prototype).unwrap();
    let [byte, long, vector] = assignment.arguments().collect::<Vec<_>>()[..] else { panic!("{assignment:?}") };

    assert!(assignment.result()[0].by_reference && vector[0].by_reference);
    assert_eq!(locations(assignment.result()), [Location::Register(Reg::W0, 0)]);
    assert_eq!((byte[0].location, byte[0].extension), (Location::Register(Reg::W1, 0), Extension::Zero(32)));
    assert_eq!(locations(long), [Location::Register(Reg::W2, 0), Location::Stack(0)]);
    assert_eq!((locations(vector), assignment.stack_bytes), (vec![Location::Stack(4)], 8));
    assert_eq!(assignment.count, Some((Reg::W5, 3)));

    // The high half comes first there.
    let big = under("linkedeb-linux-gnu").assign(CallingConv::Usual, prototype).unwrap();
    assert_eq!(locations(big.arguments().nth(1).unwrap()), [Location::Stack(0), Location::Register(Reg::W2, 0)]);
}

#[test]
fn what_cannot_be_placed_is_an_error() {
    let (subtarget, float) = (under(""), [Type::F32.into()]);
    let assign = |convention, prototype| subtarget.assign(convention, prototype).unwrap_err();
    assert_eq!(assign(CallingConv::Usual, Prototype::new(&float)), AssignError::NoRule(Type::F32));
    assert_eq!(assign(CallingConv::Usual, Prototype::new(&[]).variadic(1)), AssignError::TooFewArguments);
    assert_eq!(assign(CallingConv::Bare, Prototype::new(&[])), AssignError::NoSignatureRules);
}

#[test]
fn only_registers_that_exist_are_preserved() {
    assert!(under("").preserved_registers(CallingConv::Usual).eq([Reg::W6]));
    assert!(under("linked-linux-gnu").preserved_registers(CallingConv::Usual).eq([Reg::W6, Reg::W8]));
    assert_eq!([CallingConv::Usual, CallingConv::Bare].map(|it| under("").stack_alignment(it)), [Some(8), None]);
}

/// The symbol, the first parameter and its extension, of the last call.
#[derive(Default)]
struct LastCall(Option<(String, Parameter, Extension)>);

impl Builder<Inst> for LastCall {
    type Value = ();

    fn new_value(&mut self, _: Register<RegisterClass>) {}
    fn instruction(&mut self, _: Inst, _: &[()], _: &[Operand<()>]) {}
    fn constant(&mut self, (): (), _: &[u8]) {}
    fn move_bits(&mut self, (): (), _: Move<()>) {}

    fn call(&mut self, _: &[()], call: Call<'_, (), CallingConv>) {
        self.0 = Some((call.symbol.to_owned(), call.prototype().parameters[0], call.extensions()[0]));
    }
}

#[test]
fn a_call_has_the_name_and_types_of_its_platform() {
    let call = |triple, op: Op, ty| {
        let mut builder = LastCall::default();
        under(triple).lower(op, ty, &[Arg::Registers(&[()]); 2], &mut builder).unwrap();
        builder.0.unwrap()
    };
    let (word, linux) = (Parameter::unsigned(Type::I32), "linked-linux-gnu");
    assert_eq!(call("", Op::UDiv, Type::I32), ("divide".to_owned(), word, Extension::None));
    assert_eq!(call(linux, Op::UDiv, Type::I32), ("__udiv".to_owned(), word, Extension::None));
    assert_eq!(call("", Op::SDiv, Type::I16), ("divide_short".to_owned(), Type::I16.into(), Extension::Sign(32)));
    assert_eq!(call(linux, Op::SDiv, Type::I16), ("__div".to_owned(), Type::I32.into(), Extension::Sign(32)));
}

#[test]
fn lane_zero_is_in_the_highest_part_under_a_big_endian_triple() {
    let first_lane = |triple| {
        let operation = Operation::new(Op::ExtractLane).lane(0);
        lower(&under(triple), operation, Type::V2I32, &[Arg::Registers(&[1, 2])])
    };
    assert_eq!(first_lane("linked-linux-gnu"), ["[1]"]);
    assert_eq!(first_lane("linkedeb-linux-gnu"), ["[2]"]);
}
