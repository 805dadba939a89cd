#!/usr/bin/env python3
"""Compiles the straight-line functions of LLVM IR files with tdgen and with llc -O2, and compares speed and results."""
import argparse
import random
import re
import statistics
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from functions import Function, Type, description, module, read

CALL_CYCLES = 20
BATCH = 250
JUMP = re.compile(r"(call\w?|j\w+|bl?r?|b\.\w+|[ct]bn?z)\s")


@dataclass(frozen=True)
class Machine:
    target: str
    triple: str
    cpu: str
    vector_bits: tuple[int, ...]
    runner: tuple[str, ...] = ()

    def passes(self, kind: Type) -> bool:
        """Whether the C calling convention gives the type one whole register."""
        if kind.element in ("half", "bfloat") or kind.lane_bits not in (8, 16, 32, 64):
            return False
        return kind.lanes > 1 and kind.bits in self.vector_bits if kind.lanes else kind.bits >= 32


MACHINES = {
    "nehalem": Machine("x86", "x86_64-linux-gnu", "nehalem", (128,)),
    "haswell": Machine("x86", "x86_64-linux-gnu", "haswell", (128, 256)),
    "icelake-server": Machine("x86", "x86_64-linux-gnu", "icelake-server", (128, 256, 512)),
    "neoverse-n1": Machine("aarch64", "aarch64-linux-gnu", "neoverse-n1", (64, 128), ("qemu-aarch64",)),
}


def run(*argv: object, text: str | None = None) -> str:
    return subprocess.run(list(map(str, argv)), input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


def llc(machine: Machine, level: str, text: str, output: Path) -> Path:
    run("llc-22", level, f"-mtriple={machine.triple}", f"-mcpu={machine.cpu}", "-filetype=obj", "-o", output, text=text)
    return output


def compile_ours(tdgen: str, machine: Machine, functions: dict[str, Function], folder: Path) -> list[Path]:
    """The objects of those functions that tdgen takes. A batch that it refuses is halved."""
    names = list(functions)
    source = folder / f"{names[0]}-{len(names)}.td"
    if tdgen == "llc-O0":
        return [llc(machine, "-O0", module(functions), source.with_suffix(".o"))]
    source.write_text(description(machine.target, functions))
    done = subprocess.run([tdgen, "compile", source, "--triple", machine.triple, "--cpu", machine.cpu, "--emit", "obj",
                           "-o", source.with_suffix(".o")], capture_output=True, text=True)
    if done.returncode == 0:
        return [source.with_suffix(".o")]
    if done.returncode == 2:
        sys.exit(done.stderr.splitlines()[0])
    if len(names) == 1:
        print(f"refused {functions[names[0]].origin}: {done.stderr.strip().splitlines()[:1]}")
        return []
    halves = names[:len(names) // 2], names[len(names) // 2:]
    return [path for half in halves for path in compile_ours(tdgen, machine, {n: functions[n] for n in half}, folder)]


def disassemble(machine: Machine, objects: list[Path]) -> dict[str, list[str]]:
    """Each function's instructions, without its return and the padding."""
    text = run("llvm-objdump-22", "-d", "--no-show-raw-insn", "--no-leading-addr", f"--mcpu={machine.cpu}", *objects)
    bodies = {}
    for name, body in re.findall(r"^<(\w+)>:\n((?:[ \t].*\n)*)", text, re.M):
        lines = [re.sub(r" <.*| +# .*|\s*//.*", "", line).strip() for line in body.splitlines()]
        bodies[name] = [line for line in lines if not re.match(r"ret|nop|int3|udf|vzeroupper|\.\.\.|$", line)]
    return bodies


def jumps(body: list[str]) -> int:
    return sum(bool(JUMP.match(line)) for line in body)


def cycles(machine: Machine, bodies: dict[str, list[str]]) -> dict[str, float]:
    """llvm-mca's reciprocal throughput, and at least half a cycle."""
    straight = {name: "\n".join(line for line in body if not JUMP.match(line)) for name, body in bodies.items()}
    busy = [name for name, body in straight.items() if body]
    text = "".join(f"# LLVM-MCA-BEGIN\n{straight[name]}\n# LLVM-MCA-END\n" for name in busy)
    report = run("llvm-mca-22", f"-mtriple={machine.triple}", f"-mcpu={machine.cpu}", "-iterations=1",
                 "-all-views=false",
                 "-summary-view", "-skip-unsupported-instructions=lack-sched", text=text)
    found = dict(zip(busy, map(float, re.findall(r"Block RThroughput: ([\d.]+)", report)), strict=True))
    return {name: max(found.get(name, 0), 0.5) + CALL_CYCLES * jumps(body) for name, body in bodies.items()}


def check(index: int, function: Function) -> str:
    """IR that calls both compilers' functions on the same operands. Any NaN equals any other."""
    kind, parameters = function.result.type, function.parameters
    lanes = max(kind.lanes, 1)
    signature = ", ".join(value.type.llvm for value in parameters)
    lines = [f"declare {kind.llvm} @{side}{index}({signature})" for side in ("ours", "theirs")]
    lines.append(f"define i1 @check{index}(ptr %in) {{")
    for position, value in enumerate(parameters):
        lines += [f"%at{position} = getelementptr i8, ptr %in, i64 {64 * position}",
                  f"{value.llvm} = load {value.type.llvm}, ptr %at{position}"]
    bits, flags = f"<{lanes} x i{kind.lane_bits}>", f"<{lanes} x i1>"
    for side in ("ours", "theirs"):
        lines += [f"%{side} = call {kind.llvm} @{side}{index}({', '.join(value.typed for value in parameters)})",
                  f"%{side}.lanes = bitcast {kind.llvm} %{side} to <{lanes} x {kind.element}>",
                  f"%{side}.bits = bitcast {kind.llvm} %{side} to {bits}",
                  f"%{side}.nan = fcmp uno <{lanes} x {kind.element}> %{side}.lanes, %{side}.lanes" if kind.is_float
                  else f"%{side}.nan = freeze {flags} zeroinitializer"]
    lines += [f"%equal = icmp eq {bits} %ours.bits, %theirs.bits", f"%nans = and {flags} %ours.nan, %theirs.nan",
              f"%same = or {flags} %equal, %nans", f"%all = bitcast {flags} %same to i{lanes}",
              f"%holds = icmp eq i{lanes} %all, -1", "ret i1 %holds", "}"]
    return "\n".join(lines)


def wrong_results(machine: Machine, functions: dict[int, Function], objects: list[Path], folder: Path) -> list[int]:
    table = ", ".join(f"ptr @check{index}" for index in functions)
    text = "\n".join([*(check(index, function) for index, function in functions.items()),
                      f"@checks = constant [{len(functions)} x ptr] [{table}]",
                      f"@check_count = constant i32 {len(functions)}"])
    run("clang-22", "-O1", f"--target={machine.triple}", "-ffreestanding", "-nostdlib", "-static", "-fuse-ld=lld",
        "-Wl,--unresolved-symbols=ignore-all", Path(__file__).with_name("driver.c"),
        llc(machine, "-O1", text, folder / "checks.o"), *objects, "-o", folder / "driver")
    output = subprocess.run([*machine.runner, folder / "driver"], stdout=subprocess.PIPE, check=True).stdout
    return [list(functions)[position] for position, in struct.iter_unpack("<i", output)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tdgen", help="the command; or llc-O0, to try this script")
    parser.add_argument("machine", choices=MACHINES)
    parser.add_argument("files", nargs="+", type=Path, help=".ll files, or folders of them")
    parser.add_argument("--sample", type=int, default=2000, help="how many functions, chosen with a fixed seed")
    parser.add_argument("--worst", type=int, default=20, help="how many of the slowest to list")
    parser.add_argument("--no-run", action="store_true", help="for a machine whose code the host cannot run")
    options = parser.parse_args()
    machine = MACHINES[options.machine]

    files = [file for path in options.files for file in (sorted(path.rglob("*.ll")) if path.is_dir() else [path])]
    distinct = {function.llvm("f"): function for file in files for function in read(file)}
    chosen = [function for function in distinct.values() if len(function.parameters) <= 6
              and all(machine.passes(value.type) for value in [*function.parameters, function.result])]
    random.Random(0).shuffle(chosen)
    functions = dict(enumerate(chosen[:options.sample]))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = module({f"theirs{i}": one for i, one in functions.items()})
        objects = [llc(machine, "-O2", source, folder / "theirs.o")]
        theirs = disassemble(machine, objects)
        functions = {i: one for i, one in functions.items() if not jumps(theirs[f"theirs{i}"])}
        indices = list(functions)
        for start in range(0, len(indices), BATCH):
            batch = {f"ours{i}": functions[i] for i in indices[start:start + BATCH]}
            objects += compile_ours(options.tdgen, machine, batch, folder)
        bodies = disassemble(machine, objects)
        compiled = [i for i in indices if f"ours{i}" in bodies]
        if not compiled:
            sys.exit("no function compiled")
        exact = {i: functions[i] for i in compiled if functions[i].is_exact and not jumps(bodies[f"ours{i}"])}
        exact = {} if options.no_run else exact
        wrong = wrong_results(machine, exact, objects, folder) if exact else []
        if wrong:  # llc can be the one that is wrong, so its other level has a say
            second = llc(machine, "-O0", module({f"theirs{i}": functions[i] for i in wrong}), folder / "second.o")
            wrong = wrong_results(machine, {i: functions[i] for i in wrong}, [second, *objects[1:]], folder)

    cost = cycles(machine, bodies)
    ratios = {i: cost[f"ours{i}"] / cost[f"theirs{i}"] for i in compiled}
    for i in sorted(ratios, key=lambda i: -ratios[i])[:options.worst]:
        print(f"{cost[f'ours{i}']:6.1f} {cost[f'theirs{i}']:6.1f}  {functions[i].origin}")
    for i in wrong:
        print(f"differs {functions[i].origin}")
    mean = statistics.geometric_mean(ratios.values())
    length = statistics.geometric_mean(
        max(len(bodies[f"ours{i}"]), 1) / max(len(bodies[f"theirs{i}"]), 1) for i in compiled)
    slow = sum(ratio >= 2 for ratio in ratios.values()) / len(ratios)
    print(f"{len(compiled)} of {len(functions)} compiled; instructions {length:.2f} of llc's; cycles {mean:.2f}, "
          f"twice or more on {slow:.1%}; {len(wrong)} of {len(exact)} differ when run")
    return 1 if wrong or len(compiled) < len(functions) else 0


sys.exit(main())
