//! Registers, bytes, and lowering for a machine builder.

use tdgen::Operand::{Immediate, Memory, Register as In};
use tdgen::{
    Address, Arg, Assembler, Call, EncodeErrorKind, MachineBuilder, Op, Operand, PhysicalRegister, Register, Type,
};

use crate::encoded::{self, CallingConv, Inst, Reg, RegisterClass, Subtarget};

fn subtarget(flags: &str) -> Subtarget {
    Subtarget::new(encoded::resolve("", flags).unwrap()).unwrap()
}

fn numbers(registers: impl Iterator<Item = Reg>) -> Vec<u16> {
    registers.map(Reg::number).collect()
}

#[test]
fn registers_have_names_parts_and_features() {
    assert_eq!(Reg::from_name("sp"), Some(Reg::W7));
    assert_eq!((Reg::W7.name(), Reg::W7.bits(), Reg::W7.is_reserved()), ("w7", 32, true));
    assert!(Reg::W3.parts().eq([Reg::H3]));
    assert!(Reg::H3.overlaps(Reg::W3) && !Reg::H3.overlaps(Reg::W4));

    assert!(!subtarget("").has_register(Reg::W8) && subtarget("+many").has_register(Reg::W8));
    assert_eq!(numbers(subtarget("").registers(RegisterClass::R)), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(subtarget("+many").registers(RegisterClass::R).count(), 15);
}

#[test]
fn constraints_are_data() {
    let subtarget = subtarget("");
    assert_eq!(numbers(subtarget.operand_registers(Inst::MUL, 0)), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(numbers(subtarget.operand_registers(Inst::MUL, 1)), [0, 1, 2, 3]);
    assert_eq!(numbers(subtarget.operand_registers(Inst::SHL, 1)), [0]);
    assert_eq!(subtarget.operand_registers(Inst::LI, 0).count(), 0);
    assert_eq!(subtarget.result_registers(Inst::ADD, 1).count(), 0);
    assert!(subtarget.is_early_clobber(Inst::MUL) && !subtarget.is_early_clobber(Inst::ADD));
}

#[test]
fn instructions_become_bytes() {
    let subtarget = subtarget("");
    assert_eq!(*subtarget.encode(Inst::ADD, &[Reg::W1], &[In(Reg::W2), In(Reg::W3)]).unwrap(), [0x11, 0x23]);

    let mut code = Vec::new();
    subtarget.emit(&mut code, Inst::LI, &[Reg::W4], &[Immediate(-2)]).unwrap();
    subtarget.emit_at(&mut code, Inst::STORE, &[], &[In(Reg::W4), Memory], Address::new(Reg::W7, -8)).unwrap();
    assert_eq!(code, [0x54, 0xfe, 0x74, 0x7f, 0xf8]);
}

#[test]
fn an_operand_that_does_not_fit_is_named_and_adds_no_bytes() {
    let (subtarget, mut code) = (subtarget(""), Vec::new());
    let mut fault = |inst, operands: &[Operand<Reg>]| {
        let error = subtarget.emit(&mut code, inst, &[Reg::W1], operands).unwrap_err();
        (error.kind(), error.operand())
    };
    assert_eq!(fault(Inst::MUL, &[In(Reg::W2), In(Reg::W4)]), (EncodeErrorKind::Operand, Some("b")));
    assert_eq!(fault(Inst::MUL, &[In(Reg::W1), In(Reg::W2)]).0, EncodeErrorKind::Operand);
    assert_eq!(fault(Inst::SHL, &[In(Reg::W2), In(Reg::W3)]), (EncodeErrorKind::Operand, Some("n")));
    assert_eq!(fault(Inst::ADD, &[In(Reg::W8), In(Reg::W3)]), (EncodeErrorKind::Operand, Some("a")));
    assert_eq!(fault(Inst::LI, &[Immediate(128)]), (EncodeErrorKind::Operand, Some("i")));
    assert_eq!(fault(Inst::LI, &[In(Reg::W2)]).0, EncodeErrorKind::Arguments);
    assert_eq!(fault(Inst::ADD, &[]).0, EncodeErrorKind::Arguments);
    assert_eq!(fault(Inst::LOAD, &[Memory]).0, EncodeErrorKind::Arguments);

    for address in [Address::new(Reg::W1, 0), Address::new(Reg::W7, 2048), Address::new(Reg::W7, 0).indexed(Reg::W6, 1)]
    {
        let error = subtarget.emit_at(&mut code, Inst::LOAD, &[Reg::W1], &[Memory], address).unwrap_err();
        assert_eq!(error.operand(), Some("m"), "{address:?}");
    }
    assert_eq!(code, []);
}

#[test]
fn encoding_never_allocates() {
    let subtarget = subtarget("");
    let allocations = allocation_counter::measure(|| {
        assert!(subtarget.encode(Inst::MUL, &[Reg::W1], &[In(Reg::W2), In(Reg::W3)]).is_ok());
        assert!(subtarget.encode(Inst::MUL, &[Reg::W1], &[In(Reg::W2), In(Reg::W4)]).is_err());
        assert!(subtarget.encode_at(Inst::LOAD, &[Reg::W1], &[Memory], Address::new(Reg::W6, 4)).is_ok());
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn assembly_writes_views_and_addresses() {
    assert_eq!(Inst::SHL.assembly(&[Reg::W1], &[In(Reg::W2), In(Reg::W0)]).to_string(), "shl w1, w2, h0");
    assert_eq!(
        Inst::LOAD.assembly(&[Reg::W1], &[Memory]).at(Address::new(Reg::W6, 4)).to_string(),
        "load w1, [w6 + 4]"
    );
}

#[derive(Default)]
struct Lines {
    values: u32,
    lines: Vec<String>,
}

impl MachineBuilder<Inst> for Lines {
    type Value = u32;

    fn new_value(&mut self, _: Register<RegisterClass>) -> u32 {
        self.values += 1;
        self.values
    }

    fn instruction(&mut self, inst: Inst, results: &[u32], operands: &[Operand<u32>]) {
        self.lines.push(inst.assembly(results, operands).to_string());
    }

    fn load_constant(&mut self, load: Inst, result: u32, bytes: &[u8]) {
        self.lines.push(format!("{load:?} {result}, {bytes:x?}"));
    }

    fn call(&mut self, _: &[u32], call: Call<'_, u32, CallingConv>) {
        self.lines.push(call.symbol.to_owned());
    }
}

#[test]
fn a_machine_builder_gets_the_cheapest_instructions_for_a_constant() {
    let add = |constant| {
        let mut builder = Lines::default();
        let arguments = [Arg::Registers(&[0]), Arg::Splat(constant)];
        assert_eq!(*subtarget("").lower_to_machine(Op::Add, Type::I32, &arguments, &mut builder).unwrap(), [2]);
        builder.lines
    };
    assert_eq!(add(5), ["li 1, 5", "add 2, 0, 1"]);
    assert_eq!(add(0x1234), ["LOAD 1, [34, 12, 0, 0]", "add 2, 0, 1"]);
}

#[test]
fn an_allocator_gets_copies_and_spills() {
    let (subtarget, mut builder) = (subtarget(""), Lines::default());
    let word = subtarget.parts(Type::I32).unwrap().next().unwrap().register();
    let spill = subtarget.spill(word).unwrap();
    assert_eq!((spill.copy, spill.load, spill.store, spill.bytes), (Inst::MOV, Inst::LOAD, Inst::STORE, 4));
    assert_eq!(subtarget.memory_operand(Inst::STORE).map(|operand| (operand.position, operand.bytes)), Some((1, 4)));

    let ones = subtarget.lower_constant(word, &[0xff; 4], &mut builder).unwrap();
    subtarget.lower_copy(ones, word, word, &mut builder).unwrap();
    assert_eq!(builder.lines, ["li 1, -1", "mov 2, 1"]);
}
