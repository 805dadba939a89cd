//! The instructions that set machine state, between one call and the next.

use bumpalo::Bump;
use tdgen_runtime::isa::tables::LoweringTables;
use tdgen_runtime::lower::{Lowerer, ProgramCache};
use tdgen_runtime::{
    Arg, Builder, Call, ClassId, ConventionId, InstId, InstInfo, MachineState, Move, Op, Operand, Register, Type,
};

use crate::{features, load};

struct Mnemonics<'a> {
    tables: &'a LoweringTables<'a>,
    state: Option<MachineState>,
    all: Vec<&'a str>,
}

impl Builder<InstId> for Mnemonics<'_> {
    type Value = ();

    fn new_value(&mut self, _: Register<ClassId>) {}

    fn instruction(&mut self, inst: InstId, _: &[()], _: &[Operand<()>]) {
        self.all.extend(InstInfo::new(self.tables, inst).asm().split(' ').next());
    }

    fn constant(&mut self, (): (), _: &[u8]) {
        self.all.push("constant");
    }

    fn move_bits(&mut self, (): (), _: Move<()>) {
        self.all.push("move");
    }

    fn call(&mut self, _: &[()], _: Call<'_, (), ConventionId>) {
        self.all.push("call");
    }

    fn machine_state(&mut self) -> Option<&mut MachineState> {
        self.state.as_mut()
    }
}

#[test]
fn a_builder_that_keeps_the_state_gets_each_setting_once() {
    let (target, arena, cache) = (load("include \"tdgen/riscv.td\""), Bump::new(), ProgramCache::default());
    let machine = target.machine(&features(&target, "sifive-x280", "").unwrap(), &arena);
    let mnemonics = |state| {
        let mut builder = Mnemonics { tables: machine.tables, state, all: Vec::new() };
        for (op, ty) in [(Op::UAvgCeil, Type::V4I32), (Op::SAvgCeil, Type::V4I32), (Op::SAvgCeil, Type::V8I16)] {
            let args = [Arg::Registers(&[()]), Arg::Registers(&[()])];
            Lowerer::searching(machine, &cache).lower(op.into(), ty, &args, &mut builder).unwrap();
        }
        builder.all.join(" ")
    };
    assert_eq!(mnemonics(None), "csrwi vsetivli vaaddu.vv csrwi vsetivli vaadd.vv csrwi vsetivli vaadd.vv");
    assert_eq!(mnemonics(Some(MachineState::UNKNOWN)), "csrwi vsetivli vaaddu.vv vaadd.vv vsetivli vaadd.vv");
}
