use tdgen::{Arg, Builder, Call, LowerErrorKind, Move, Op, Operand, Operation, Register, SlotKind, Type};

use self::machine::{CallingConv, Inst, Intrinsic, RegisterClass, Subtarget};

mod machine {
    tdgen::target!(
        source = r#"
            include "tdgen/Target.td"
            def Simd : Feature<"simd">;
            def R  : RegisterClass<32>;
            def V  : RegisterClass<128>;
            def CL : RegisterClass<32>;
            def : Legal<R, [i32]>;
            let When = (all_of Simd) in def : Legal<V, [v4i32]>;
            def Soft : CallingConv<"soft", []>;

            def Carry : Flag;
            let Tied = "a", Encoding = [1, -2], Sets = (ins (Carry (icmp_ult (add $a, $b), $a))) in
            def ADD : Instruction<"add $a, $b", i32, (ins i32:$a, i32:$b), (add $a, $b)>;
            def ADC : Instruction<"adc $dst, $a, $b", i32, (ins i32:$a, i32:$b, Carry:$c), (add (add $a, $b), (zext $c))>;
            let Regs = (ins CL:$n), Clobbers = [Carry] in
            def SHL : Instruction<"shl $dst, $a, $n", i32, (ins i32:$a, i32:$n), (shl $a, $n)>;
            def SHLI : Instruction<"shl $dst, $a, #${n}", i32, (ins i32:$a, Imm<i32, 0, 31>:$n), (shl $a, $n)>;
            let When = (all_of Simd) in
            def VADD : Instruction<"vadd \"$dst\", $a, $b", v4i32, (ins v4i32:$a, v4i32:$b), (add $a, $b)>;

            defvar low = (ADD (trunc $a), (trunc $b));
            def : Lowering<(add i64:$a, i64:$b), (concat low, (ADC (trunc (lshr $a, 32)), (trunc (lshr $b, 32)), (Carry low)))>;
            let Conv = Soft in def : LibCall<(fadd f64:$a, f64:$b), "__adddf3">;
            def twice : Intrinsic<"machine.twice", i32, (ins i32:$x), (add $x, $x)>;
        "#
    );
}

fn subtarget(flags: &str) -> Subtarget {
    Subtarget::new(machine::resolve("", flags).unwrap()).unwrap()
}

/// Writes each step as a line, unless it is to keep from allocating. New values count from 10.
struct Recorder {
    next: u32,
    lines: Option<Vec<String>>,
}

impl Recorder {
    fn note(&mut self, line: impl FnOnce() -> String) {
        if let Some(lines) = &mut self.lines {
            lines.push(line());
        }
    }
}

impl Builder<Inst> for Recorder {
    type Value = u32;

    fn new_value(&mut self, _: Register<RegisterClass>) -> u32 {
        self.next += 1;
        self.next - 1
    }

    fn instruction(&mut self, inst: Inst, results: &[u32], operands: &[Operand<u32>]) {
        self.note(|| inst.assembly(results, operands).to_string());
    }

    fn constant(&mut self, result: u32, bytes: &[u8]) {
        self.note(|| format!("{result} = {bytes:?}"));
    }

    fn move_bits(&mut self, result: u32, bits: Move<u32>) {
        self.note(|| format!("{result} = {} bits of {}", bits.width, bits.from));
    }

    fn call(&mut self, results: &[u32], call: Call<'_, u32, CallingConv>) {
        self.note(|| {
            format!("{results:?} = {} {:?} {:?}", call.symbol, call.convention, call.arguments().collect::<Vec<_>>())
        });
    }
}

/// The steps, then the result.
fn lower<'m>(
    subtarget: &Subtarget,
    operation: impl Into<Operation<'m>>,
    ty: Type,
    args: &[Arg<'_, u32>],
) -> Vec<String> {
    let mut recorder = Recorder { next: 10, lines: Some(Vec::new()) };
    let result = subtarget.lower(operation, ty, args, &mut recorder).unwrap();
    recorder.lines.unwrap().into_iter().chain([format!("{result:?}")]).collect()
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
    let (subtarget, mut recorder) = (subtarget(""), Recorder { next: 10, lines: None });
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
fn a_replay_never_allocates() {
    let (mut made, mut recorder) = (None, Recorder { next: 10, lines: None });
    assert_eq!(allocation_counter::measure(|| made = Some(subtarget("+simd"))).count_total, 0);
    let (subtarget, args) = (made.unwrap(), [Arg::Registers(&[0]), Arg::Registers(&[1])]);
    let mut allocations = |op| {
        allocation_counter::measure(|| drop(subtarget.lower(op, Type::V4I32, &args, &mut recorder).unwrap()))
            .count_total
    };
    // The shift is unrolled.
    for op in [Op::Add, Op::Shl] {
        assert!(allocations(op) > 0);
        assert_eq!(allocations(op), 0);
    }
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
