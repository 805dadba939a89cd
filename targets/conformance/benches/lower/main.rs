//! The time of `lower`, as a ratio to giving the same builder the same steps directly.

mod buffer;
mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use tdgen_runtime::{Backend, Op, Type};
use tdgen_targets::{aarch64, x86};

use buffer::Buffer;
use workloads::Request;

const PASSES: usize = 2000;
/// How many constants or masks a pass has. Each pass draws new ones.
const BATCH: usize = 500;
const BY_CONSTANTS: [Op; 10] =
    [Op::Add, Op::And, Op::Mul, Op::Shl, Op::AShr, Op::RotL, Op::UDiv, Op::SDiv, Op::URem, Op::SRem];

/// The best pass of one workload, for each call.
struct Row {
    steps: f64,
    lowered: f64,
    direct: f64,
    allocations: u64,
}

/// Times passes of `lower` and of direct calls in turn, so that both meet the same machine.
struct Meter<S: Backend> {
    lowered: Buffer<S::Inst>,
    direct: Buffer<S::Inst>,
    best: Row,
}

impl<S: Backend> Meter<S> {
    fn new() -> Self {
        let best = Row { steps: 0.0, lowered: f64::MAX, direct: f64::MAX, allocations: 0 };
        Self { lowered: Buffer::with_room(), direct: Buffer::with_room(), best }
    }

    /// One pass, in which `lower_all` makes this many calls.
    fn pass(&mut self, calls: usize, lower_all: impl FnOnce(&mut Buffer<S::Inst>)) {
        let Self { lowered, direct, best } = self;
        let each = |time: Duration| time.as_secs_f64() * 1e9 / calls as f64;
        lowered.clear();
        direct.clear();
        let mut time = Duration::ZERO;
        best.allocations += allocation_counter::measure(|| time = timed(|| lower_all(lowered))).count_total;
        best.lowered = best.lowered.min(each(time));
        best.direct = best.direct.min(each(timed(|| black_box(&*lowered).give_directly(black_box(direct)))));
        best.steps = lowered.len() as f64 / calls as f64;
    }

    fn print(self, name: &str, goal: u32) {
        let Row { steps, lowered, direct, allocations } = self.best;
        let ratio = lowered / direct;
        println!("{name:28} {steps:6.1} {lowered:9.1} {direct:9.1} {ratio:6.1} {goal:5} {allocations:12}");
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn lower_all<S: Backend>(subtarget: &S, requests: &[Request<'_>], buffer: &mut Buffer<S::Inst>) {
    for request in black_box(requests) {
        black_box(subtarget.lower(request.operation, request.ty, request.args(), buffer).expect("it lowers")[0]);
    }
}

fn measure<S: Backend>(cpu: &str, flags: &str) {
    let features = S::resolve(cpu, flags).expect("these names are known");
    let new = || S::new(black_box(features)).expect("a CPU meets the constraints");
    let (subtarget, mut rng) = (new(), Rng::with_seed(1));
    println!("\n{cpu:28}  steps  lower ns direct ns  ratio  goal  allocations");

    for (name, requests) in [("plain", workloads::plain()), ("derived", workloads::derived())] {
        let (mut first, mut later) = (Meter::<S>::new(), Meter::<S>::new());
        for _ in 0..PASSES {
            first.pass(requests.len(), |buffer| lower_all(&new(), &requests, buffer));
            later.pass(requests.len(), |buffer| lower_all(&subtarget, &requests, buffer));
        }
        first.print(&format!("{name}, on a new subtarget"), 20);
        later.print(&format!("{name}, later"), 3);
    }

    for op in BY_CONSTANTS {
        let mut meter = Meter::<S>::new();
        for _ in 0..PASSES {
            let requests = workloads::by_constants(op, BATCH, &mut rng);
            meter.pass(BATCH, |buffer| lower_all(&subtarget, &requests, buffer));
        }
        meter.print(&format!("{} by constants", op.name()), 10);
    }
    for ty in [Type::V4I32, Type::V4F32, Type::V8I16, Type::V8I32, Type::V8F32, Type::V16I8]
        .into_iter()
        .filter(|&ty| subtarget.is_legal(ty))
    {
        let mut meter = Meter::<S>::new();
        for _ in 0..PASSES {
            let masks = workloads::masks(ty, BATCH, &mut rng);
            let requests = workloads::shuffles(ty, &masks);
            meter.pass(BATCH, |buffer| lower_all(&subtarget, &requests, buffer));
        }
        meter.print(&format!("shuffle {ty}"), 25);
    }
    println!("bytes kept after a million constants and a million masks: {}", memory(&subtarget, &mut rng));
}

/// The memory that a subtarget has kept after a million constants, and as many masks of sixteen lanes.
fn memory<S: Backend>(subtarget: &S, rng: &mut Rng) -> i64 {
    let (mut buffer, mut kept) = (Buffer::with_room(), 0);
    for op in BY_CONSTANTS.into_iter().cycle().take(1_000_000 / BATCH) {
        let masks = workloads::masks(Type::V16I8, BATCH, rng);
        let requests = [workloads::by_constants(op, BATCH, rng), workloads::shuffles(Type::V16I8, &masks)].concat();
        buffer.clear();
        kept += allocation_counter::measure(|| lower_all(subtarget, &requests, &mut buffer)).bytes_current;
    }
    kept
}

fn main() {
    measure::<x86::Subtarget>("haswell", "+64bit-mode");
    measure::<aarch64::Subtarget>("neoverse-n1", "");
}
