//! An operator as a function in LLVM's IR, with no fast-math flag, that is defined on every input.

use std::fmt::{self, Display};

use tdgen_conformance::wasm_operators::{self, LANE, Operator};
use tdgen_runtime::{Op, Role, Signature, Type};

/// It prints as an operand: its type, then its name.
#[derive(Clone)]
struct Value(Type, String);

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", spelling(self.0), self.1)
    }
}

pub(crate) fn spelling(ty: Type) -> String {
    let lane = match ty.element() {
        Type::F16 => "half".to_owned(),
        Type::BF16 => "bfloat".to_owned(),
        Type::F32 => "float".to_owned(),
        Type::F64 => "double".to_owned(),
        integer => integer.to_string(),
    };
    let scale = if ty.is_scalable() { "vscale x " } else { "" };
    if ty.is_vector() { format!("<{scale}{} x {lane}>", ty.lanes()) } else { lane }
}

fn constant(ty: Type, number: i64) -> Value {
    match number {
        0 => Value(ty, "zeroinitializer".to_owned()),
        _ if ty.is_vector() => Value(ty, format!("splat ({} {number})", ty.element())),
        _ => Value(ty, number.to_string()),
    }
}

pub(crate) fn function(name: &str, target: &str, operator: &Operator, signature: &Signature) -> String {
    let operands = signature.operands.iter().enumerate();
    let mut args: Vec<_> = operands.map(|(position, &ty)| Value(ty, format!("%operand{position}"))).collect();
    let parameters = args.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
    if let Some((position, number)) = operator.constant {
        args[position] = constant(args[position].0, number.into());
    }
    let mut body = Body { target, lines: Vec::new() };
    let result = body.operation(operator.operation.op(), &args, signature.result);
    let (ty, lines) = (spelling(result.0), body.lines.join("\n"));
    format!("define {ty} @{name}({parameters}) nounwind {{\n{lines}\nret {result}\n}}\n")
}

struct Body<'a> {
    target: &'a str,
    lines: Vec<String>,
}

impl Body<'_> {
    fn step(&mut self, ty: Type, text: String) -> Value {
        let name = format!("%step{}", self.lines.len());
        self.lines.push(format!("{name} = {text}"));
        Value(ty, name)
    }

    fn binary(&mut self, name: &str, a: &Value, b: &Value) -> Value {
        let ty = if name.contains("cmp") { a.0.with_element(Type::I1) } else { a.0 };
        self.step(ty, format!("{name} {a}, {}", b.1))
    }

    fn by_number(&mut self, name: &str, a: &Value, number: i64) -> Value {
        self.binary(name, a, &constant(a.0, number))
    }

    /// A conversion to these lanes, which is none if the value has them.
    fn convert(&mut self, name: &str, a: &Value, lane: Type) -> Value {
        let to = if name == "bitcast" { lane } else { a.0.with_element(lane) };
        if to == a.0 { a.clone() } else { self.step(to, format!("{name} {a} to {}", spelling(to))) }
    }

    /// LLVM works out the part of an intrinsic's name that gives its types.
    fn call(&mut self, name: &str, result: Type, args: &[&Value]) -> Value {
        let args = args.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        self.step(result, format!("call {} @llvm.{name}({args})", spelling(result)))
    }

    fn shuffle(&mut self, a: &Value, b: &Value, lanes: impl Iterator<Item = u32>) -> Value {
        let lanes: Vec<_> = lanes.map(|lane| format!("i32 {lane}")).collect();
        let ty = a.0.vector(lanes.len() as u32).expect("a short mask");
        self.step(ty, format!("shufflevector {a}, {b}, <{} x i32> <{}>", lanes.len(), lanes.join(", ")))
    }

    fn half(&mut self, a: &Value, is_high: bool) -> Value {
        let count = a.0.lanes() / 2;
        self.shuffle(a, a, (0..count).map(|lane| lane + count * u32::from(is_high)))
    }

    fn splat(&mut self, scalar: &Value, ty: Type) -> Value {
        let first = self.step(ty, format!("insertelement {} poison, {scalar}, i32 0", spelling(ty)));
        let zeros = constant(ty.with_element(Type::I32), 0);
        self.step(ty, format!("shufflevector {first}, {first}, {zeros}"))
    }

    fn widened(&mut self, name: &str, a: &Value) -> Value {
        self.convert(name, a, Role::Wide.of(a.0).expect("a narrow type"))
    }

    fn pair_sums(&mut self, a: &Value) -> Value {
        let [even, odd] = [0, 1].map(|first| self.shuffle(a, a, (first..a.0.lanes()).step_by(2)));
        self.binary("add", &even, &odd)
    }

    fn clamped(&mut self, a: &Value, least: i64, greatest: i64, lane: Type) -> Value {
        let raised = self.call("smax", a.0, &[a, &constant(a.0, least)]);
        let lowered = self.call("smin", a.0, &[&raised, &constant(a.0, greatest)]);
        self.convert("trunc", &lowered, lane)
    }

    fn padded(&mut self, a: &Value) -> Value {
        self.shuffle(a, &constant(a.0, 0), 0..a.0.lanes() * 2)
    }

    fn operation(&mut self, op: Op, args: &[Value], result: Type) -> Value {
        use Op::*;
        let (name, a, b) = (op.name(), &args[0], &args[args.len().min(2) - 1]);
        let extend = if name.starts_with('s') { "sext" } else { "zext" };
        let (all, halves) = (args.iter().collect::<Vec<_>>(), a.0.with_element(result));
        match op {
            _ if name.contains("cmp_") => {
                let holds = self.binary(&name.replace('_', " "), a, b);
                self.convert("sext", &holds, result)
            }
            Freeze => a.clone(),
            BSwap if a.0.element_bits() == 8 => a.clone(),
            Add | Sub | Mul | And | Or | Xor | FAdd | FSub | FMul | FDiv => self.binary(name, a, b),
            SDiv | UDiv | SRem | URem | Shl | LShr | AShr => self.binary(name, a, b),
            Select => self.step(result, format!("select {a}, {b}, {}", args[2])),
            RotL | RotR => self.call(if op == RotL { "fshl" } else { "fshr" }, result, &[a, a, b]),
            SMulWide | UMulWide | SMulH | UMulH => {
                let [wide_a, wide_b] = [a, b].map(|operand| self.widened(extend, operand));
                let product = self.binary("mul", &wide_a, &wide_b);
                if product.0 == result {
                    return product;
                }
                let high = self.by_number("lshr", &product, a.0.element_bits().into());
                self.convert("trunc", &high, result)
            }
            SAbd | UAbd => {
                let [most, least] = ["max", "min"].map(|it| self.call(&format!("{}{it}", &name[..1]), result, &all));
                self.binary("sub", &most, &least)
            }
            SAddOverflow | UAddOverflow | SSubOverflow | USubOverflow | SMulOverflow | UMulOverflow => {
                let pair = format!("{{{}, {}}}", spelling(a.0), spelling(result));
                let both = self.step(a.0, format!("call {pair} @llvm.{}.with.overflow({a}, {b})", &name[..4]));
                self.step(result, format!("extractvalue {pair} {}, 1", both.1))
            }
            TruncSSat | TruncSSatU => {
                let range = 1 << result.element_bits();
                let least = if op == TruncSSat { -range / 2 } else { 0 };
                self.clamped(a, least, least + range - 1, result)
            }
            TruncUSat => {
                let lowered = self.call("umin", a.0, &[a, &constant(a.0, (1 << result.element_bits()) - 1)]);
                self.convert("trunc", &lowered, result)
            }
            FNeg => self.step(result, format!("fneg {a}")),
            Bitcast => self.convert(name, a, result),
            SiToFp | UiToFp | FpToSi | FpToUi | SExt | ZExt | Trunc | FpExt | FpTrunc => self.convert(name, a, result),
            Abs | Ctlz | Cttz => self.call(name, result, &[a, &constant(Type::I1, 0)]),
            FSqrt | FCeil | FFloor | FTrunc | FRoundEven | FMinimum | FMaximum => self.call(&name[1..], result, &all),
            FRound | FCopySign | FMinNum | FMaxNum | FMinimumNum | FMaximumNum => self.call(&name[1..], result, &all),
            AndNot | BitSelect => {
                let (mask, dropped) = if op == AndNot { (b, a) } else { (a, &args[2]) };
                let inverse = self.by_number("xor", mask, -1);
                let rest = self.binary("and", dropped, &inverse);
                let kept = (op == BitSelect).then(|| self.binary("and", b, mask));
                kept.map_or(rest.clone(), |kept| self.binary("or", &kept, &rest))
            }
            Shuffle => self.shuffle(a, b, wasm_operators::mask()),
            // The IR has no such instruction, so a front end asks for the machine's.
            Swizzle if self.target == "aarch64" => self.call("aarch64.neon.tbl1", result, &all),
            Swizzle if self.target == "riscv" => {
                let first = constant(Type::I64, 0);
                let empty = Value("nxv2i8".parse().expect("a type"), "poison".to_owned());
                let [table, indices] = [a, b].map(|it| self.call("vector.insert", empty.0, &[&empty, it, &first]));
                let lanes = constant(Type::I64, a.0.lanes().into());
                let gathered = self.call("riscv.vrgather.vv", empty.0, &[&empty, &table, &indices, &lanes]);
                let picked = self.call("vector.extract", result, &[&gathered, &first]);
                let is_in_range = self.by_number("icmp ult", b, a.0.lanes().into());
                self.step(result, format!("select {is_in_range}, {picked}, {}", constant(result, 0)))
            }
            Swizzle => {
                let control = self.call("uadd.sat", b.0, &[b, &constant(b.0, 0x70)]);
                self.call("x86.ssse3.pshuf.b.128", result, &[a, &control])
            }
            Splat => self.splat(a, result),
            InsertLane => self.step(result, format!("insertelement {a}, {b}, i32 {LANE}")),
            ExtractLane | SExtLane | ZExtLane => {
                let lane = self.step(a.0.element(), format!("extractelement {a}, i32 {LANE}"));
                self.convert(extend, &lane, result)
            }
            AnyTrue | AllTrue | BitMask => {
                let lanes = self.by_number(if op == BitMask { "icmp slt" } else { "icmp ne" }, a, 0);
                let bits = match op {
                    BitMask => self.convert("bitcast", &lanes, Type::int(a.0.lanes()).expect("few lanes")),
                    _ => self.call(
                        if op == AnyTrue { "vector.reduce.or" } else { "vector.reduce.and" },
                        Type::I1,
                        &[&lanes],
                    ),
                };
                self.convert("zext", &bits, result)
            }
            ShlScalar | LShrScalar | AShrScalar => {
                let count = self.by_number("and", b, i64::from(a.0.element_bits()) - 1);
                let count = self.convert(if a.0.element_bits() < 32 { "trunc" } else { "zext" }, &count, a.0);
                let counts = self.splat(&count, a.0);
                self.binary(name.trim_end_matches("_scalar"), a, &counts)
            }
            UAvgCeil | SAvgCeil | UAvgFloor | SAvgFloor => {
                let [a, b] = [a, b].map(|operand| self.widened(extend, operand));
                let sum = self.binary("add", &a, &b);
                let raised = self.by_number("add", &sum, name.ends_with("ceil").into());
                let halved = self.by_number("lshr", &raised, 1);
                self.convert("trunc", &halved, result)
            }
            SMulFraction | SDot2 => {
                let [a, b] = [a, b].map(|operand| self.widened("sext", operand));
                let product = self.binary("mul", &a, &b);
                if op == SDot2 {
                    return self.pair_sums(&product);
                }
                let point = i64::from(result.element_bits()) - 1;
                let raised = self.by_number("add", &product, 1 << (point - 1));
                let scaled = self.by_number("ashr", &raised, point);
                self.clamped(&scaled, -1 << point, !(-1 << point), result)
            }
            NarrowSSat | NarrowSSatU => {
                let (both, range) = (self.shuffle(a, b, 0..result.lanes()), 1 << result.element_bits());
                let least = if op == NarrowSSat { -range / 2 } else { 0 };
                self.clamped(&both, least, least + range - 1, result)
            }
            SExtLow | SExtHigh | ZExtLow | ZExtHigh | SiToFpLow | UiToFpLow | FpExtLow => {
                let (conversion, half) = name.split_once('_').expect("the name ends in its half");
                let half = self.half(a, half == "high");
                self.convert(conversion, &half, result)
            }
            SMulLow | SMulHigh | UMulLow | UMulHigh => {
                let [a, b] = [a, b].map(|operand| {
                    let half = self.half(operand, name.ends_with("high"));
                    self.widened(extend, &half)
                });
                self.binary("mul", &a, &b)
            }
            SAddPairs | UAddPairs => {
                let wide = self.widened(extend, a);
                self.pair_sums(&wide)
            }
            FPMin | FPMax => {
                let takes_b = if op == FPMin { self.binary("fcmp olt", b, a) } else { self.binary("fcmp olt", a, b) };
                self.step(result, format!("select {takes_b}, {b}, {a}"))
            }
            FpTruncZero => {
                let narrow = self.convert("fptrunc", a, result);
                self.padded(&narrow)
            }
            FpToSiSatZero | FpToUiSatZero => {
                let narrow = self.call(&name.trim_end_matches("_zero").replace('_', "."), halves, &all);
                self.padded(&narrow)
            }
            _ => self.call(&name.replace('_', "."), result, &all),
        }
    }
}
