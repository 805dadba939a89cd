//! The time from building a function to its bytes, beside Cranelift's for the same function.
//!
//! The arguments `small`, `scaling` and `first` choose among the tables.

mod ours;
mod peer;
mod run;
mod sketch;

use std::env;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};
use tdgen_compile::Allocator;

use ours::Ours;
use peer::Peer;
use sketch::{Shape, Sketch};

/// How many different small functions there are of each shape and size.
const FUNCTIONS: u64 = 32;
const LEAST_ROUNDS: usize = 3;
/// Rounds go on for this long.
const PATIENCE: Duration = Duration::from_secs(2);
/// How many processes each compiler gets for its first function.
const PROCESSES: usize = 4;

/// Microseconds and bytes for one function.
#[derive(Clone, Copy)]
struct Figures {
    time: f64,
    bytes: usize,
}

/// The means for tdgen and for Cranelift with the backtracking allocator, and then for both with the single-pass one.
///
/// A round compiles each function once, so that none is compiled twice in a row. Each counts with its least time.
fn measure(sketches: &[Sketch]) -> [Figures; 4] {
    let subtarget = ours::subtarget();
    let mut ours = [Allocator::Backtracking, Allocator::SinglePass].map(|it| Ours::new(&subtarget, it));
    let mut peers = ["backtracking", "single_pass"].map(Peer::new);
    for sketch in sketches {
        for (ours, peer) in ours.iter_mut().zip(&mut peers) {
            let expected = run::result(peer.compile(sketch), sketch.kind);
            assert_eq!(run::result(ours.compile(sketch).bytes(), sketch.kind), expected);
        }
    }

    let mut least = [(); 4].map(|()| vec![Figures { time: f64::INFINITY, bytes: 0 }; sketches.len()]);
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || start.elapsed() < PATIENCE {
        for (column, least) in least.iter_mut().enumerate() {
            for (sketch, least) in sketches.iter().zip(least) {
                let start = thread_micros();
                least.bytes = match column % 2 {
                    0 => black_box(ours[column / 2].compile(sketch).bytes()).len(),
                    _ => black_box(peers[column / 2].compile(sketch)).len(),
                };
                least.time = least.time.min(thread_micros() - start);
            }
        }
        rounds += 1;
    }
    least.map(|all| Figures {
        time: all.iter().map(|it| it.time).sum::<f64>() / all.len() as f64,
        bytes: all.iter().map(|it| it.bytes).sum::<usize>() / all.len(),
    })
}

/// The time that this thread has run, which leaves out that of any other program.
fn thread_micros() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 * 1e6 + time.tv_nsec as f64 / 1e3
}

fn small() {
    println!(
        "| Shape | Operations | Cranelift | tdgen | Ratio | `SinglePass` | Ratio | Cranelift's `single_pass` | Bytes |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for shape in [Shape::Vectors, Shape::Scalars] {
        for operations in [10, 100] {
            let sketches: Vec<_> = (0..FUNCTIONS).map(|seed| Sketch::new(shape, operations, seed)).collect();
            let figures = measure(&sketches);
            let ([ours, peer, fast, fast_peer], bytes) = (figures.map(|it| it.time), figures.map(|it| it.bytes));
            println!(
                "| {shape:?} | {operations} | {peer:.1} µs | {ours:.1} µs | {:.2} | {fast:.1} µs | {:.2} | \
                 {fast_peer:.1} µs | {}, {} |",
                peer / ours,
                peer / fast,
                bytes[0],
                bytes[1]
            );
        }
    }
}

fn scaling() {
    println!("| Shape | Operations | Cranelift | tdgen | `SinglePass` | Cranelift's `single_pass` |");
    println!("|---|--:|--:|--:|--:|--:|");
    for shape in [Shape::Vectors, Shape::Wide, Shape::Blocks] {
        for operations in [1_000, 10_000, 100_000] {
            let figures = measure(&[Sketch::new(shape, operations, 0)]);
            let [ours, peer, fast, fast_peer] = figures.map(|it| it.time * 1e3 / operations as f64);
            println!("| {shape:?} | {operations} | {peer:.0} ns | {ours:.0} ns | {fast:.0} ns | {fast_peer:.0} ns |");
        }
    }
}

/// Starts this program again for each function, and gives the median and the greatest of their least times.
fn first() {
    println!("| Operations | Cranelift: median | Slowest | tdgen: median | Slowest |\n|--:|--:|--:|--:|--:|");
    for operations in [10, 100] {
        let mut least = [[f64::INFINITY; FUNCTIONS as usize]; 2];
        for seed in (0..FUNCTIONS as usize).cycle().take(PROCESSES * FUNCTIONS as usize) {
            for (name, least) in ["cranelift", "tdgen"].into_iter().zip(&mut least) {
                let args = ["child", name, &operations.to_string(), &seed.to_string()];
                let output = Command::new(env::current_exe().unwrap()).args(args).output().unwrap();
                least[seed] = least[seed].min(String::from_utf8(output.stdout).unwrap().trim().parse().unwrap());
            }
        }
        let [peer, ours] = least.map(|mut times| {
            times.sort_by(f64::total_cmp);
            format!("{:.0} µs | {:.0} µs", times[times.len() / 2], times[times.len() - 1])
        });
        println!("| {operations} | {peer} | {ours} |");
    }
}

/// Prints the time to make a compiler and to compile one function with it.
fn child(name: &str, operations: usize, seed: u64) {
    let sketch = Sketch::new(Shape::Vectors, operations, seed);
    let start = thread_micros();
    match name {
        "tdgen" => _ = black_box(Ours::new(&ours::subtarget(), Allocator::default()).compile(&sketch)),
        _ => _ = black_box(Peer::new("backtracking").compile(&sketch)),
    }
    println!("{}", thread_micros() - start);
}

fn main() {
    let args: Vec<_> = env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    if let [mode, name, operations, seed] = &args[..]
        && mode == "child"
    {
        return child(name, operations.parse().unwrap(), seed.parse().unwrap());
    }
    for (name, table) in [("small", small as fn()), ("scaling", scaling), ("first", first)] {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            table();
            println!();
        }
    }
}
