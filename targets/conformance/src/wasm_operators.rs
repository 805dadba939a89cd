//! Each of WebAssembly's SIMD operators that does not touch memory, as one operation.

use tdgen_runtime::{Op, Operation, Type};

/// A shuffle by this mask takes lanes of both operands, and no machine has a short way to do it.
const MASK: [Option<u32>; 16] = {
    let (mut mask, mut lane) = ([None; 16], 0);
    while lane < mask.len() {
        mask[lane] = Some((lane as u32 * 11 + 3) % 32);
        lane += 1;
    }
    mask
};
/// The lane that is extracted or replaced.
pub const LANE: u32 = 1;

/// An operator, and the operation that computes it.
#[derive(Clone)]
pub struct Operator {
    /// Its name in the text format.
    pub name: String,
    /// The operation, with [`LANE`] or [`mask`] for any immediate.
    pub operation: Operation<'static>,
    /// The type that the operation is lowered on.
    pub ty: Type,
    /// An operand that is this number in every lane, by its position.
    pub constant: Option<(usize, i8)>,
}

/// The lanes that the shuffle takes.
pub fn mask() -> impl Iterator<Item = u32> {
    MASK.into_iter().flatten()
}

/// Every operator.
pub fn all() -> Vec<Operator> {
    let mut list = List(Vec::new());
    list.whole_vectors();
    for ty in [Type::V16I8, Type::V8I16, Type::V4I32, Type::V2I64] {
        list.lanes(ty);
        list.integers(ty);
        list.widths(ty);
    }
    for ty in [Type::V4F32, Type::V2F64] {
        list.lanes(ty);
        list.floats(ty);
    }
    list.conversions();
    list.0
}

/// The machine's name for a type, such as `i16x8`.
fn shape(ty: Type) -> String {
    format!("{}x{}", ty.element(), ty.lanes())
}

struct List(Vec<Operator>);

impl List {
    fn add(&mut self, name: String, operation: impl Into<Operation<'static>>, ty: Type) -> &mut Operator {
        let operation = operation.into();
        let operation = if operation.op().is_comparison() { operation.in_lanes() } else { operation };
        self.0.push_mut(Operator { name, operation, ty, constant: None })
    }

    /// Operators whose names start with the shape of their operands.
    fn on(&mut self, ty: Type, operators: &[(&str, Op)]) {
        for &(name, op) in operators {
            self.add(format!("{}.{name}", shape(ty)), op, ty);
        }
    }

    fn whole_vectors(&mut self) {
        use Op::*;
        let bytes = Type::V16I8;
        self.add("v128.const".into(), Freeze, bytes).constant = Some((0, 5));
        self.add("v128.not".into(), Xor, bytes).constant = Some((1, -1));
        for op in [And, AndNot, Or, Xor, BitSelect, AnyTrue] {
            self.add(format!("v128.{}", op.name()), op, bytes);
        }
        self.add("i8x16.shuffle".into(), Operation::shuffle(&MASK), bytes);
        self.on(bytes, &[("swizzle", Swizzle), ("popcnt", Ctpop)]);
    }

    fn lanes(&mut self, ty: Type) {
        self.on(ty, &[("splat", Op::Splat)]);
        let narrow = [("extract_lane_s", Op::SExtLane), ("extract_lane_u", Op::ZExtLane)];
        let reads = if ty.element_bits() < 32 { &narrow[..] } else { &[("extract_lane", Op::ExtractLane)] };
        for &(name, op) in reads.iter().chain(&[("replace_lane", Op::InsertLane)]) {
            self.add(format!("{}.{name}", shape(ty)), Operation::new(op).lane(LANE), ty);
        }
    }

    fn integers(&mut self, ty: Type) {
        use Op::*;
        self.on(ty, &[("eq", ICmpEq), ("ne", ICmpNe)]);
        self.on(ty, &[("lt_s", ICmpSlt), ("le_s", ICmpSle), ("gt_s", ICmpSgt), ("ge_s", ICmpSge)]);
        if ty.element_bits() < 64 {
            self.on(ty, &[("lt_u", ICmpUlt), ("le_u", ICmpUle), ("gt_u", ICmpUgt), ("ge_u", ICmpUge)]);
            self.on(ty, &[("min_s", SMin), ("min_u", UMin), ("max_s", SMax), ("max_u", UMax)]);
        }
        self.add(format!("{}.neg", shape(ty)), Sub, ty).constant = Some((0, 0));
        self.on(ty, &[("abs", Abs), ("add", Add), ("sub", Sub), ("all_true", AllTrue), ("bitmask", BitMask)]);
        self.on(ty, &[("shl", ShlScalar), ("shr_s", AShrScalar), ("shr_u", LShrScalar)]);
        if ty.element_bits() > 8 {
            self.on(ty, &[("mul", Mul)]);
        }
        if ty.element_bits() < 32 {
            self.on(ty, &[("add_sat_s", SAddSat), ("add_sat_u", UAddSat), ("sub_sat_s", SSubSat)]);
            self.on(ty, &[("sub_sat_u", USubSat), ("avgr_u", UAvgCeil)]);
        }
        if ty == Type::V8I16 {
            self.on(ty, &[("q15mulr_sat_s", SMulFraction)]);
        }
    }

    /// Between this type and that of lanes twice as wide.
    fn widths(&mut self, ty: Type) {
        use Op::*;
        let wide = Type::int(ty.element_bits() * 2).and_then(|lane| lane.vector(ty.lanes() / 2));
        let Some(wide) = wide.filter(|wide| wide.lanes() > 1) else { return };
        let mut widening = vec![
            ("extend_low", [SExtLow, ZExtLow]),
            ("extend_high", [SExtHigh, ZExtHigh]),
            ("extmul_low", [SMulLow, UMulLow]),
            ("extmul_high", [SMulHigh, UMulHigh]),
        ];
        if ty.element_bits() < 32 {
            widening.push(("extadd_pairwise", [SAddPairs, UAddPairs]));
            self.add(format!("{}.narrow_{}_s", shape(ty), shape(wide)), NarrowSSat, wide);
            self.add(format!("{}.narrow_{}_u", shape(ty), shape(wide)), NarrowSSatU, wide);
        }
        for (name, [signed, unsigned]) in widening {
            self.add(format!("{}.{name}_{}_s", shape(wide), shape(ty)), signed, ty);
            self.add(format!("{}.{name}_{}_u", shape(wide), shape(ty)), unsigned, ty);
        }
        if ty == Type::V8I16 {
            self.add("i32x4.dot_i16x8_s".into(), SDot2, ty);
        }
    }

    fn floats(&mut self, ty: Type) {
        use Op::*;
        self.on(ty, &[("eq", FCmpOeq), ("ne", FCmpUne), ("lt", FCmpOlt), ("le", FCmpOle)]);
        self.on(ty, &[("gt", FCmpOgt), ("ge", FCmpOge), ("abs", FAbs), ("neg", FNeg), ("sqrt", FSqrt)]);
        self.on(ty, &[("ceil", FCeil), ("floor", FFloor), ("trunc", FTrunc), ("nearest", FRoundEven)]);
        self.on(ty, &[("add", FAdd), ("sub", FSub), ("mul", FMul), ("div", FDiv)]);
        self.on(ty, &[("min", FMinimum), ("max", FMaximum), ("pmin", FPMin), ("pmax", FPMax)]);
    }

    fn conversions(&mut self) {
        use Op::*;
        let (words, singles, doubles) = (Type::V4I32, Type::V4F32, Type::V2F64);
        let signed = ("s", [FpToSiSat, FpToSiSatZero, SiToFp, SiToFpLow]);
        let unsigned = ("u", [FpToUiSat, FpToUiSatZero, UiToFp, UiToFpLow]);
        for (sign, [to_integer, to_padded, to_float, low_to_float]) in [signed, unsigned] {
            self.add(format!("i32x4.trunc_sat_f32x4_{sign}"), Operation::new(to_integer).to(words), singles);
            self.add(format!("i32x4.trunc_sat_f64x2_{sign}_zero"), to_padded, doubles);
            self.add(format!("f32x4.convert_i32x4_{sign}"), Operation::new(to_float).to(singles), words);
            self.add(format!("f64x2.convert_low_i32x4_{sign}"), low_to_float, words);
        }
        self.add("f32x4.demote_f64x2_zero".into(), FpTruncZero, doubles);
        self.add("f64x2.promote_low_f32x4".into(), FpExtLow, singles);
    }
}
