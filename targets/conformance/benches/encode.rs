//! Encoding every x86 instruction of a CPU, beside iced-x86's encoder on the same instructions.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use iced_x86::{Decoder, DecoderOptions, Encoder};
use tdgen_runtime::{Address, Assembler, Operand, SlotKind};
use tdgen_targets::x86::{self, Inst, Reg, Subtarget};

const PASSES: usize = 5000;

struct Case {
    inst: Inst,
    results: Vec<Reg>,
    operands: Vec<Operand<Reg>>,
    address: Option<Address<Reg>>,
}

impl Case {
    /// The instruction on random registers and immediates, unless it cannot be given them.
    fn new(subtarget: &Subtarget, inst: Inst, is_in_memory: bool, rng: &mut Rng) -> Option<Self> {
        let memory = if is_in_memory { Some(subtarget.memory_operand(inst)?.position) } else { None };
        let result = |position| rng.choice(subtarget.result_registers(inst, position).collect::<Vec<_>>());
        let results: Vec<Reg> = (0..inst.results().len()).map(result).collect::<Option<_>>()?;
        let operands = inst.operands().enumerate().map(|(position, slot)| match slot.kind {
            _ if memory == Some(position) => Some(Operand::Memory),
            _ if inst.tied() == Some(position) => Some(Operand::Register(results[0])),
            SlotKind::Immediate(lo, hi) => Some(Operand::Immediate(rng.i64(lo..=hi))),
            SlotKind::Flag(_) => Some(Operand::Flag),
            _ => rng.choice(subtarget.operand_registers(inst, position).collect::<Vec<_>>()).map(Operand::Register),
        });
        let operands = operands.collect::<Option<_>>()?;
        let address = Address::new([Reg::Rdi, Reg::Rsp, Reg::R9][rng.usize(..3)], [0, 64, 4000][rng.usize(..3)]);
        let address = memory.map(|_| if rng.u8(..4) == 0 { address.indexed(Reg::Rcx, 4) } else { address });
        Some(Self { inst, results, operands, address })
    }

    #[inline]
    fn append(&self, subtarget: &Subtarget, bytes: &mut Vec<u8>) -> bool {
        match self.address {
            Some(address) => subtarget.emit_at(bytes, self.inst, &self.results, &self.operands, address).is_ok(),
            None => subtarget.emit(bytes, self.inst, &self.results, &self.operands).is_ok(),
        }
    }
}

/// The least nanoseconds of each, for each of `count` instructions. They run in turn, so both meet the same machine.
fn best(count: usize, mut passes: [&mut dyn FnMut(); 2]) -> [f64; 2] {
    let mut least = [f64::INFINITY; 2];
    for _ in 0..PASSES {
        for (least, pass) in least.iter_mut().zip(&mut passes) {
            let start = Instant::now();
            pass();
            *least = least.min(start.elapsed().as_secs_f64() * 1e9 / count as f64);
        }
    }
    least
}

fn main() {
    println!("| CPU | Operands | Instructions | tdgen | iced-x86 | Ratio |\n|---|---|--:|--:|--:|--:|");
    for cpu in ["nehalem", "haswell", "icelake-server"] {
        for (is_in_memory, kind) in [(false, "Registers"), (true, "One in memory")] {
            let subtarget = Subtarget::new(x86::resolve(cpu, "+64bit-mode").unwrap()).unwrap();
            let (mut rng, mut bytes) = (Rng::with_seed(14), Vec::new());
            let cases = Inst::ALL.iter().filter_map(|&inst| Case::new(&subtarget, inst, is_in_memory, &mut rng));
            let cases: Vec<_> = cases.filter(|case| case.append(&subtarget, &mut bytes)).collect();
            let decoded: Vec<_> = Decoder::new(64, &bytes, DecoderOptions::NONE).into_iter().collect();
            assert_eq!(decoded.len(), cases.len());

            bytes.reserve(8);
            let mut ours = || {
                bytes.clear();
                black_box(&cases).iter().for_each(|case| _ = case.append(&subtarget, &mut bytes));
                black_box(&bytes);
            };
            assert_eq!(allocation_counter::measure(&mut ours).count_total, 0);
            let mut encoder = Encoder::new(64);
            let mut theirs = || {
                black_box(&decoded).iter().for_each(|instruction| _ = encoder.encode(instruction, 0).unwrap());
                let mut buffer = black_box(encoder.take_buffer());
                buffer.clear();
                encoder.set_buffer(buffer);
            };
            let [ours, theirs] = best(cases.len(), [&mut ours, &mut theirs]);
            println!("| {cpu} | {kind} | {} | {ours:.1} ns | {theirs:.1} ns | {:.2} |", cases.len(), theirs / ours);
        }
    }
}
