use tdgen::{Arg, LowerErrorKind, Op, SlotKind, Type};

use crate::machine::{self, Inst, Intrinsic, RegisterClass, Subtarget};
use crate::recorder::{Recorder, lower};

fn subtarget(flags: &str) -> Subtarget {
    Subtarget::new(machine::resolve("", flags).unwrap()).unwrap()
}

#[test]
fn a_builder_gets_instructions_constants_moves_and_calls() {
    let (subtarget, [a, b]) = (subtarget(""), [Arg::Registers(&[0, 1]), Arg::Registers(&[2, 3])]);
    assert_eq!(lower(&subtarget, Op::Add, Type::I64, &[a, b]), ["add 0, 2", "adc 11, 1, 3", "[10, 11]"]);
    assert_eq!(
        lower(&subtarget, Op::FAdd, Type::F64, &[a, b]),
        ["[10, 11] = __adddf3 Some(soft) [(f64, [0, 1]), (f64, [2, 3])]", "[10, 11]"]
    );
    let [a, b] = [Arg::Registers(&[0]), Arg::Registers(&[1])];
    assert_eq!(lower(&subtarget, Op::Shl, Type::I32, &[a, b]), ["10 = 32 bits of 1", "shl 11, 0, 10", "[11]"]);
    assert_eq!(lower(&subtarget, Op::Shl, Type::I32, &[a, Arg::Splat(3)]), ["shl 10, 0, #3", "[10]"]);
    let constant = Arg::Constant(&[1, 2, 3, 4]);
    assert_eq!(lower(&subtarget, Op::Add, Type::I32, &[a, constant]), ["10 = [1, 2, 3, 4]", "add 0, 10", "[11]"]);
    assert_eq!(lower(&subtarget, Intrinsic::Twice, Type::I32, &[a]), ["add 0, 0", "[10]"]);
}

#[test]
fn further_results_follow_the_first() {
    let steps = lower(&subtarget(""), Intrinsic::Scale, Type::I32, &[Arg::Registers(&[0])]);
    assert_eq!(steps, ["shl 10, 0, #1", "shl 11, 0, #2", "[10, 11]"]);
}

#[test]
fn a_comparison_can_stay_in_a_flag() {
    let (args, mut recorder) = ([Arg::Registers(&[0]), Arg::Registers(&[1])], Recorder::silent());
    assert_eq!(subtarget("").lower_to_flag(Op::UAddOverflow, Type::I32, &args, &mut recorder), Ok("Carry"));
    assert_eq!(recorder.next, 11, "only the sum has a register");
}

#[test]
fn an_instruction_knows_its_declaration() {
    assert_eq!((Inst::ADD.tied(), Inst::ADD.encoding()), (Some(0), &[1, -2][..]));
    assert_eq!((Inst::ADD.sets().collect::<Vec<_>>(), Inst::SHL.clobbers().collect()), (vec!["Carry"], vec!["Carry"]));
    let kinds = |inst: Inst| inst.operands().map(|slot| slot.kind).collect::<Vec<_>>();
    let in_class = |class| SlotKind::Register(Some(class));
    assert_eq!(kinds(Inst::SHL), [in_class(RegisterClass::R), in_class(RegisterClass::CL)]);
    assert_eq!((kinds(Inst::SHLI)[1], kinds(Inst::ADC)[2]), (SlotKind::Immediate(0, 31), SlotKind::Flag("Carry")));
    assert_eq!(Inst::VADD.asm(), "vadd \"$dst\", $a, $b");
    assert!(subtarget("+simd").supports(Inst::VADD) && !subtarget("").supports(Inst::VADD));
}

#[test]
fn parts_say_where_each_bit_is() {
    let parts = |flags, ty: &str| {
        let parts = subtarget(flags).parts(ty.parse().unwrap()).unwrap();
        parts.map(|part| (part.ty, part.bits, part.lane_stride)).collect::<Vec<_>>()
    };
    assert_eq!(parts("+simd", "v6i32"), [(Type::V4I32, 0..128, 32), (Type::V4I32, 128..192, 32)]);
    assert_eq!(parts("+simd", "v4i8"), [(Type::V4I32, 0..32, 32)]);
    assert_eq!(parts("", "v2i33"), [0..32, 32..33, 33..65, 65..66].map(|bits| (Type::I32, bits, 32)));
}

#[test]
fn a_cost_includes_legalization() {
    assert_eq!([subtarget("+simd"), subtarget("")].map(|it| it.cost(Op::Add, Type::V8I32)), [Ok(2), Ok(8)]);
}

#[test]
fn an_error_leaves_the_builder_untouched() {
    let (subtarget, mut recorder) = (subtarget(""), Recorder::silent());
    let mut kind = |op, ty, args: &[Arg<'_, u32>]| subtarget.lower(op, ty, args, &mut recorder).unwrap_err().kind();
    let one = Arg::Registers(&[0]);
    assert_eq!(kind(Op::Add, Type::I64, &[one, one]), LowerErrorKind::Arguments);
    assert_eq!(kind(Op::Add, Type::I32, &[one]), LowerErrorKind::Arguments);
    assert_eq!(kind(Op::Add, Type::I32, &[Arg::Splat(1)]), LowerErrorKind::Arguments);
    assert_eq!(kind(Op::Add, Type::I32, &[one, one, Arg::Splat(1)]), LowerErrorKind::Arguments);
    assert_eq!(kind(Op::Add, Type::I32, &[one, Arg::Constant(&[1])]), LowerErrorKind::Arguments);
    assert_eq!(kind(Op::Add, Type::F32, &[one, one]), LowerErrorKind::Unsuited);
    assert_eq!(kind(Op::Mul, Type::I32, &[one, one]), LowerErrorKind::NoLowering);
    assert_eq!(recorder.next, 10);
}

#[test]
fn threads_share_a_subtarget() {
    let (shared, alone) = (subtarget("+simd"), subtarget("+simd"));
    let costs = |subtarget: &Subtarget| {
        (1..=64).map(|lanes| subtarget.cost(Op::Add, Type::I32.vector(lanes).unwrap()).unwrap()).collect::<Vec<_>>()
    };
    let expected = costs(&alone);
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| assert_eq!(costs(&shared), expected)))));
}
