//! A sketch, built and compiled by Cranelift at `opt_level=none`, with its verifier off and its contexts reused.

use cranelift_codegen::Context;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{AbiParam, Block, Endianness, InstBuilder, MemFlagsData, Value, types};
use cranelift_codegen::isa::{self, CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use crate::sketch::{Binary, Kind, PARAMETERS, Shift, Sketch, Step};

pub(crate) struct Peer {
    isa: OwnedTargetIsa,
    context: Context,
    builder_context: FunctionBuilderContext,
    values: Vec<Value>,
}

impl Peer {
    /// `allocator` is a value of the setting `regalloc_algorithm`.
    pub(crate) fn new(allocator: &str) -> Self {
        let mut flags = settings::builder();
        for (name, value) in [("opt_level", "none"), ("enable_verifier", "false"), ("regalloc_algorithm", allocator)] {
            flags.set(name, value).unwrap();
        }
        let mut isa = isa::lookup_by_name("x86_64-unknown-linux-gnu").unwrap();
        isa.enable("haswell").unwrap();
        let isa = isa.finish(settings::Flags::new(flags)).unwrap();
        Self { isa, context: Context::new(), builder_context: FunctionBuilderContext::new(), values: Vec::new() }
    }

    pub(crate) fn compile(&mut self, sketch: &Sketch) -> &[u8] {
        self.context.clear();
        self.build(sketch);
        self.context.compile(&*self.isa, &mut ControlPlane::default()).unwrap().code_buffer()
    }

    fn build(&mut self, sketch: &Sketch) {
        let ty = if sketch.kind == Kind::V4I32 { types::I32X4 } else { types::I64 };
        let signature = &mut self.context.func.signature;
        signature.call_conv = CallConv::SystemV;
        signature.params.extend([AbiParam::new(ty); PARAMETERS]);
        signature.returns.push(AbiParam::new(ty));
        let mut f = FunctionBuilder::new(&mut self.context.func, &mut self.builder_context);
        let (values, entry, mut pending) = (&mut self.values, f.create_block(), None::<[Block; 2]>);
        f.append_block_params_for_function_params(entry);
        begin(&mut f, entry);
        values.clear();
        values.extend_from_slice(f.block_params(entry));
        for &step in &sketch.steps {
            let value = match step {
                Step::Binary(op, a, b) => binary(&mut f, op, values[a], values[b]),
                Step::WithConstant(op, a, lanes) => {
                    let constant = match sketch.kind {
                        Kind::V4I32 => {
                            let bytes = f.func.dfg.constants.insert(lanes.map(u32::to_le_bytes).as_flattened().into());
                            f.ins().vconst(ty, bytes)
                        }
                        Kind::I64 => f.ins().iconst(ty, i64::from(lanes[0])),
                    };
                    binary(&mut f, op, values[a], constant)
                }
                Step::Shift(op, a, count) => shift(&mut f, op, values[a], count),
                Step::Shuffle(a, b, mask) => shuffle(&mut f, values[a], values[b], mask),
                Step::If(a, b) => {
                    let [first, second, after] = [(); 3].map(|()| f.create_block());
                    f.append_block_param(after, ty);
                    let is_below = f.ins().icmp(IntCC::UnsignedLessThan, values[a], values[b]);
                    f.ins().brif(is_below, first, &[], second, &[]);
                    begin(&mut f, first);
                    pending = Some([second, after]);
                    continue;
                }
                Step::Else(a) => {
                    let [second, after] = pending.unwrap();
                    f.ins().jump(after, &[values[a].into()]);
                    begin(&mut f, second);
                    continue;
                }
                Step::Join(a) => {
                    let [_, after] = pending.unwrap();
                    f.ins().jump(after, &[values[a].into()]);
                    begin(&mut f, after);
                    f.block_params(after)[0]
                }
            };
            values.push(value);
        }
        f.ins().return_(&values[values.len() - 1..]);
        f.finalize(self.isa.frontend_config());
    }
}

fn begin(f: &mut FunctionBuilder<'_>, block: Block) {
    f.switch_to_block(block);
    f.seal_block(block);
}

fn binary(f: &mut FunctionBuilder<'_>, op: Binary, a: Value, b: Value) -> Value {
    match op {
        Binary::Add => f.ins().iadd(a, b),
        Binary::Sub => f.ins().isub(a, b),
        Binary::Mul => f.ins().imul(a, b),
        Binary::And => f.ins().band(a, b),
        Binary::Or => f.ins().bor(a, b),
        Binary::Xor => f.ins().bxor(a, b),
        Binary::SMin => f.ins().smin(a, b),
        Binary::UMax => f.ins().umax(a, b),
    }
}

fn shift(f: &mut FunctionBuilder<'_>, op: Shift, a: Value, count: u32) -> Value {
    let count = f.ins().iconst(types::I32, i64::from(count));
    match op {
        Shift::Left => f.ins().ishl(a, count),
        Shift::Logical => f.ins().ushr(a, count),
        Shift::Arithmetic => f.ins().sshr(a, count),
    }
}

/// Cranelift only shuffles bytes. The casts give no instructions.
fn shuffle(f: &mut FunctionBuilder<'_>, a: Value, b: Value, mask: [u32; 4]) -> Value {
    let order = MemFlagsData::new().with_endianness(Endianness::Little);
    let bytes = mask.map(|lane| [0, 1, 2, 3].map(|byte| 4 * lane as u8 + byte));
    let mask = f.func.dfg.immediates.push(bytes.as_flattened().into());
    let first = f.ins().bitcast(types::I8X16, order, a);
    let second = if a == b { first } else { f.ins().bitcast(types::I8X16, order, b) };
    let shuffled = f.ins().shuffle(first, second, mask);
    f.ins().bitcast(types::I32X4, order, shuffled)
}
