"""Reads the straight-line, register-only functions of an LLVM IR file, and writes each as plain IR and as an Intrinsic.

Flags and attributes are dropped, and an undefined constant becomes zero, so that both compilers get the same question.
"""
import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

FLOATS = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}
TYPE = r"(?:<\d+ x (?:i\d+|half|bfloat|float|double)>|i\d+|half|bfloat|float|double)"
NOISE = re.compile(r"\b(nsw|nuw|exact|disjoint|nneg|samesign|fast|nnan|ninf|nsz|arcp|contract|afn|reassoc|tail|noundef"
                   r"|dso_local|signext|zeroext|immarg)\b ?|, ![\w.]+ !\d+| #\d+| nounwind| readnone")
BINARY = "add sub mul sdiv udiv srem urem and or xor shl lshr ashr fadd fsub fmul fdiv".split()
CASTS = "sext zext trunc fpext fptrunc sitofp uitofp fptosi fptoui bitcast".split()
REDUCTIONS = "add mul and or xor smin smax umin umax fminimum fmaximum".split()
INTRINSICS = {
    **{name: name for name in "abs smin smax umin umax ctpop ctlz cttz bswap bitreverse fshl fshr fma fabs".split()},
    **{name: name.replace(".", "_") for name in "sadd.sat uadd.sat ssub.sat usub.sat fptosi.sat fptoui.sat".split()},
    **{name: "f" + name for name in "sqrt copysign floor ceil trunc roundeven round".split()},
    **{name: "f" + name for name in "minimum maximum minimumnum maximumnum minnum maxnum".split()},
    **{f"vector.reduce.{name}": f"reduce_{name}" for name in REDUCTIONS},
}

OPEN = {"fptosi", "fptoui", "fminnum", "fmaxnum"}
SEES_NAN_BITS = {"bitcast", "fcopysign"}


class Unsuitable(Exception):
    """The function has memory, control flow, or something else that is not compared."""


@dataclass(frozen=True)
class Type:
    element: str
    lanes: int  # 0 for a scalar

    @staticmethod
    def read(text: str) -> "Type":
        vector = re.fullmatch(r"<(\d+) x (\w+)>", text)
        return Type(vector[2], int(vector[1])) if vector else Type(text, 0)

    @property
    def is_float(self) -> bool:
        return self.element in FLOATS

    @property
    def lane_bits(self) -> int:
        return int(FLOATS.get(self.element, self.element).lstrip("bfi"))

    @property
    def bits(self) -> int:
        return self.lane_bits * max(self.lanes, 1)

    @property
    def llvm(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    @property
    def name(self) -> str:
        return (f"v{self.lanes}" if self.lanes else "") + FLOATS.get(self.element, self.element)

    @property
    def record(self) -> str:
        element = FLOATS.get(self.element, f"Int<{self.lane_bits}>")
        return f"Vec<{self.lanes}, {element}>" if self.lanes else element


@dataclass(frozen=True)
class Value:
    type: Type
    name: str = ""  # empty for a constant
    lanes: tuple[int, ...] = ()
    is_undefined: bool = False

    @property
    def llvm(self) -> str:
        if self.name:
            return f"%{self.name}"
        lanes = [lane_text(self.type, bits) for bits in self.lanes]
        return "<" + ", ".join(f"{self.type.element} {lane}" for lane in lanes) + ">" if self.type.lanes else lanes[0]

    @property
    def typed(self) -> str:
        return f"{self.type.llvm} {self.llvm}"

    @property
    def dag(self) -> str:
        if self.name:
            return f"${self.name}" if self.name.startswith("a") else self.name
        lanes = self.lanes[:1] if len(set(self.lanes)) == 1 else self.lanes
        return f"(T_{self.type.name} " + ", ".join(f"0x{bits:x}" for bits in lanes) + ")"


def lane_text(kind: Type, bits: int) -> str:
    if kind.element == "float":
        return "0x" + struct.pack(">d", struct.unpack(">f", bits.to_bytes(4, "big"))[0]).hex().upper()
    prefix = {"half": "0xH%04X", "bfloat": "0xR%04X", "double": "0x%016X"}.get(kind.element, "%d")
    return prefix % bits


def lane_bits(kind: Type, text: str) -> int:
    if text in ("undef", "poison", "false", "true"):
        return int(text == "true")
    if not kind.is_float:
        return int(text) % (1 << kind.lane_bits)
    if text[:3] in ("0xH", "0xR"):
        return int(text[3:], 16)
    number = struct.unpack(">d", int(text, 16).to_bytes(8, "big"))[0] if text.startswith("0x") else float(text)
    packed = struct.pack({"half": ">e", "double": ">d"}.get(kind.element, ">f"), number)
    return int.from_bytes(packed[:kind.lane_bits // 8], "big")


def split(text: str) -> list[str]:
    return [part.strip() for part in re.findall(r"(?:<[^>]*>|\([^)]*\)|[^,])+", text)]


def lane_texts(kind: Type, text: str) -> list[str]:
    if text.startswith("<"):
        return [lane.split()[-1] for lane in text[1:-1].split(",")]
    one = text[:-1].split()[-1] if text.startswith("splat") else "0" if text == "zeroinitializer" else text
    return [one] * max(kind.lanes, 1)


class Function:
    def __init__(self, origin: str, parameters: str, body: str) -> None:
        self.origin = origin
        self.values: dict[str, Value] = {}
        self.parameters: list[Value] = []
        self.operations: list[str] = []
        self.types: set[Type] = set()
        self.declarations: set[str] = set()
        self.lines: list[str] = []
        self.steps: list[str] = []
        self.is_exact = True  # one right result for each input, NaN payloads aside
        for position, parameter in enumerate(split(parameters)):
            found = re.fullmatch(rf"({TYPE}) ?(%[\w.]+)?", parameter)
            if not found:
                raise Unsuitable
            self.parameters.append(Value(Type.read(found[1]), f"a{position}"))
            self.values[found[2] or f"%{position}"] = self.parameters[-1]
        *lines, last = [line for line in (line.split(";")[0].strip() for line in body.splitlines())
                        if line and not line.endswith(":")]
        for line in lines:
            name, _, text = line.partition(" = ")
            self.values[name] = self.step(*text.split(" ", 1))
        self.result = self.operand(last.removeprefix("ret "))
        self.types |= {value.type for value in self.parameters}
        exact = ("fcmp", "fneg", "fabs", "fsh")
        arithmetic = any(name[0] == "f" and not name.startswith(exact) for name in self.operations)
        self.is_exact &= not (OPEN & set(self.operations) or arithmetic and SEES_NAN_BITS & set(self.operations))
        used = "\n".join(self.lines) + " " + self.result.llvm
        has_unused = any(not re.search(rf"%{value.name}\b", used) for value in self.parameters)
        if not self.result.name.startswith("s") or has_unused:
            raise Unsuitable

    def operand(self, text: str, kind: Type | None = None) -> Value:
        if kind is None:
            found = re.fullmatch(rf"({TYPE}) ?(.+)", text)
            if not found:
                raise Unsuitable
            kind, text = Type.read(found[1]), found[2]
        self.types.add(kind)
        if text.startswith("%"):
            return self.values[text]
        lanes = tuple(lane_bits(kind, lane) for lane in lane_texts(kind, text))
        if max(lanes) >> 64:
            raise Unsuitable
        return Value(kind, lanes=lanes, is_undefined=text in ("undef", "poison"))

    def add(self, kind: Type, operation: str, line: str, *operands: str) -> Value:
        result = Value(kind, f"s{len(self.steps)}")
        self.types.add(kind)
        self.operations.append(operation)
        self.lines.append(f"  %{result.name} = {line}")
        self.steps.append(f"defvar {result.name} = (T_{kind.name} ({operation} {', '.join(operands)}));")
        return result

    def step(self, opcode: str, text: str) -> Value:
        if opcode in ("icmp", "fcmp"):
            predicate, text = text.split(" ", 1)
            opcode = f"{opcode} {predicate}"
            if predicate in ("true", "false"):
                raise Unsuitable
        if opcode in BINARY or " " in opcode:
            left, right = split(text)
            a = self.operand(left)
            b = self.operand(right, a.type)
            kind = Type("i1", a.type.lanes) if " " in opcode else a.type
            if opcode in ("shl", "lshr", "ashr"):
                self.is_exact &= not b.name and max(b.lanes) < kind.lane_bits
            if opcode in ("sdiv", "udiv", "srem", "urem"):
                self.is_exact &= not b.name and not {0, (1 << kind.lane_bits) - 1} & set(b.lanes)
            return self.add(kind, opcode.replace(" ", "_"), f"{opcode} {a.typed}, {b.llvm}", a.dag, b.dag)
        if opcode in CASTS:
            source, to = text.rsplit(" to ", 1)
            a = self.operand(source)
            if not re.fullmatch(TYPE, to):
                raise Unsuitable
            return a if a.type.llvm == to else self.add(Type.read(to), opcode, f"{opcode} {a.typed} to {to}", a.dag)
        if opcode == "shufflevector":
            return self.shuffle(*split(text))
        if opcode == "call":
            return self.call(text)
        operands = [self.operand(part) for part in split(text)]
        line, dags = f"{opcode} " + ", ".join(value.typed for value in operands), [value.dag for value in operands]
        if opcode in ("fneg", "freeze"):
            return self.add(operands[0].type, opcode, line, *dags)
        if opcode == "select" and operands[0].type.lanes == operands[1].type.lanes:
            return self.add(operands[1].type, opcode, line, *dags)
        if opcode in ("extractelement", "insertelement"):
            vector, index = operands[0].type, operands[-1]
            if index.name or index.lanes[0] >= vector.lanes:
                raise Unsuitable
            kind, operation = (vector, "insert_lane") if opcode[0] == "i" else (Type(vector.element, 0), "extract_lane")
            return self.add(kind, operation, line, *dags[:-1], f"(i32 {index.lanes[0]})")
        raise Unsuitable

    def shuffle(self, left: str, right: str, mask: str) -> Value:
        a, b = self.operand(left), self.operand(right)
        count, lanes = mask.split(">", 1)
        kind = Type(a.type.element, Type.read(count + ">").lanes)
        picks = [None if lane in ("undef", "poison") or (a, b)[int(lane) >= a.type.lanes].is_undefined else int(lane)
                 for lane in lane_texts(kind, lanes.strip())]
        if not kind.lanes or all(pick is None for pick in picks):
            raise Unsuitable
        self.is_exact &= None not in picks
        a, b = b if a.is_undefined else a, a if b.is_undefined else b
        theirs = ", ".join(f"i32 {'poison' if pick is None else pick}" for pick in picks)
        ours = ", ".join("?" if pick is None else str(pick) for pick in picks)
        line = f"shufflevector {a.typed}, {b.typed}, <{kind.lanes} x i32> <{theirs}>"
        return self.add(kind, "shuffle", line, a.dag, b.dag, f"[{ours}]")

    def call(self, text: str) -> Value:
        found = re.fullmatch(rf"({TYPE}) @(llvm\.([a-z.]+?)(?:\.(?:v\d+)?(?:i|f|bf)\d+)+)\((.*)\)", text.strip())
        if not found or found[3] not in INTRINSICS:
            raise Unsuitable
        operands = [self.operand(part) for part in split(found[4])]
        flag = ["i1"] if found[3] in ("abs", "ctlz", "cttz") else []
        operands = operands[:1] if flag else operands
        self.declarations.add(f"declare {found[1]} @{found[2]}({', '.join([v.type.llvm for v in operands] + flag)})")
        arguments = ", ".join([value.typed for value in operands] + ["i1 false" for _ in flag])
        return self.add(Type.read(found[1]), INTRINSICS[found[3]], f"call {found[1]} @{found[2]}({arguments})",
                        *(value.dag for value in operands))

    def llvm(self, name: str) -> str:
        parameters = ", ".join(value.typed for value in self.parameters)
        head = f"define {self.result.type.llvm} @{name}({parameters}) nounwind {{"
        return "\n".join([head, *self.lines, f"  ret {self.result.typed}", "}", ""])

    def intrinsic(self, name: str) -> str:
        operands = ", ".join(f"T_{value.type.name}:${value.name}" for value in self.parameters)
        record = f'def {name} : Intrinsic<"{name}", T_{self.result.type.name}, (ins {operands}), {self.result.name}>;'
        return "\n  ".join([f"if true then {{  // {self.origin}", *self.steps, record]) + "\n}"


def module(functions: dict[str, Function]) -> str:
    declarations = {line for function in functions.values() for line in function.declarations}
    return "\n".join([*(function.llvm(name) for name, function in functions.items()), *sorted(declarations), ""])


def description(target: str, functions: dict[str, Function]) -> str:
    types = {kind for function in functions.values() for kind in function.types}
    records = [f"def T_{kind.name} : {kind.record};" if kind.lanes or not kind.is_float
               else f"def T_{kind.name} : Type<{kind.record}.Kind, {kind.lane_bits}>;" for kind in types]
    intrinsics = [function.intrinsic(name) for name, function in functions.items()]
    return "\n".join([f'include "tdgen/{target}.td"', *sorted(records), *intrinsics, ""])


def read(file: Path) -> Iterator[Function]:
    text = NOISE.sub("", file.read_text(errors="replace"))
    for found in re.finditer(r"^define [^@\n]*@([\w.]+)\(([^\n]*?)\)[^\n]*\{[^\n]*\n(.*?)^\}", text, re.S | re.M):
        try:
            yield Function(f"{file.stem}:{found[1]}", found[2], found[3])
        except (Unsuitable, KeyError, ValueError, TypeError, OverflowError, IndexError):
            continue
