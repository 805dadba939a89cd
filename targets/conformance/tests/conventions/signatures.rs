//! Random signatures, and the C functions that have them.

use std::fmt::{self, Write};

use fastrand::Rng;
use tdgen_runtime::{Parameter, Prototype, Type};

use crate::Setting;
use crate::record::{ANSWER, MOST_ARGUMENTS, SEEN, VALUE_BYTES};

const SCALARS: [&str; 15] =
    ["i1", "i8", "i16", "i32", "i32", "i64", "i64", "i128", "f16", "bf16", "f32", "f32", "f64", "f64", "f128"];
/// What C's promotions leave of them.
const UNNAMED_SCALARS: [&str; 6] = ["i32", "i64", "i128", "f64", "f64", "f128"];
const ELEMENTS: [&str; 8] = ["i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64"];
const LANES: [u32; 11] = [1, 2, 2, 3, 4, 4, 4, 8, 8, 16, 32];

pub(crate) struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Option<Parameter>,
    pub named: Option<usize>,
}

impl Signature {
    pub(crate) fn random(setting: &Setting, rng: &mut Rng) -> Self {
        let is_usable = |it: &Self| !(setting.triple.starts_with("x86_64") && it.makes_clang_miscount());
        std::iter::repeat_with(|| Self::any(setting, rng)).find(is_usable).unwrap()
    }

    /// On x86-64, clang counts a register for a wide vector of a variadic function, and LLVM then puts it on the stack.
    /// So the two disagree on when the registers run out.
    fn makes_clang_miscount(&self) -> bool {
        let types = || self.parameters.iter().map(|it| it.ty).filter(|ty| ty.is_vector() || ty.is_float());
        self.named.is_some() && types().count() > 8 && types().any(|ty| ty.bits() > 128)
    }

    fn any(setting: &Setting, rng: &mut Rng) -> Self {
        let count = rng.usize(..=MOST_ARGUMENTS);
        let named = (count > 0 && rng.u8(..4) == 0).then(|| rng.usize(1..=count));
        // Some signatures have one kind of value alone, so that each kind of register runs out.
        let (vectors, kind) = (rng.choice([0, 0, 2, 4, 7]).unwrap(), rng.u8(..4));
        let mut parameter = |is_named: bool| loop {
            let is_vector = rng.u8(..8) < vectors;
            let names: &[&str] = if is_vector {
                &ELEMENTS
            } else if is_named {
                &SCALARS
            } else {
                &UNNAMED_SCALARS
            };
            let name = rng.choice(names).unwrap();
            let scalar: Type = name.parse().unwrap();
            let ty = if is_vector { scalar.vector(rng.choice(LANES).unwrap()).unwrap() } else { scalar };
            let is_of_kind = is_vector || kind > 1 || scalar.is_float() == (kind == 0);
            let is_usual = is_named || !is_vector || ty.bits() == 128 && !matches!(scalar, Type::F16 | Type::BF16);
            let is_lacking = |lacked: &&str| lacked == name || is_vector && lacked.strip_prefix('v') == Some(name);
            if is_of_kind && is_usual && !setting.lacks.iter().any(is_lacking) && ty.bits() <= 8 * VALUE_BYTES as u32 {
                break if is_vector || scalar.is_float() || rng.bool() { ty.into() } else { Parameter::unsigned(ty) };
            }
        };
        let parameters = (0..count).map(|position| parameter(named.is_none_or(|named| position < named))).collect();
        let result = Some(parameter(true));
        Self { parameters, result: result.filter(|_| rng.u8(..8) > 0), named }
    }

    pub(crate) fn prototype(&self) -> Prototype<'_> {
        let mut prototype = Prototype::new(&self.parameters);
        (prototype.result, prototype.named) = (self.result, self.named);
        prototype
    }

    /// A function that stores its arguments, and returns the answer that it finds in the record.
    fn write_function(&self, text: &mut String, name: &str, attribute: &str) -> fmt::Result {
        let named = &self.parameters[..self.named.unwrap_or(self.parameters.len())];
        let mut declared: Vec<_> = named.iter().zip(0..).map(|(&it, at)| format!("{} a{at}", c_name(it))).collect();
        declared.extend(self.named.map(|_| "...".to_owned()));
        let result = self.result.map_or("void".to_owned(), c_name);
        writeln!(
            text,
            "{attribute}{result} {name}({}) {{",
            if declared.is_empty() { "void".to_owned() } else { declared.join(", ") }
        )?;
        if let Some(named) = self.named {
            writeln!(text, "__builtin_va_list rest; __builtin_va_start(rest, a{});", named - 1)?;
        }
        for (position, &parameter) in self.parameters.iter().enumerate() {
            let value = match position < named.len() {
                true => format!("a{position}"),
                false => format!("__builtin_va_arg(rest, {})", c_name(parameter)),
            };
            let stored = if is_widened(parameter.ty) { "long long".to_owned() } else { c_name(parameter) };
            writeln!(text, "*({stored} *)(record + {}) = {value};", SEEN + position * VALUE_BYTES)?;
        }
        if self.result.is_some() {
            writeln!(text, "return *({result} *)(record + {ANSWER});")?;
        }
        writeln!(text, "}}")
    }
}

/// Whether a function stores it in 64 bits, which shows any extension that it relies on.
pub(crate) fn is_widened(ty: Type) -> bool {
    ty.is_int() && !ty.is_vector() && ty.bits() < 64
}

/// The functions `f0`, `f1` and so on.
pub(crate) fn source(signatures: &[Signature], attribute: &str) -> String {
    let mut text = "extern char record[] __attribute__((aligned(128), visibility(\"hidden\")));\n".to_owned();
    text += "#if __LDBL_MANT_DIG__ == 113\n#define QUAD long double\n#else\n#define QUAD __float128\n#endif\n";
    let used = signatures.iter().flat_map(|signature| signature.parameters.iter().chain(&signature.result));
    let vectors: std::collections::BTreeSet<Type> = used.map(|it| it.ty).filter(|ty| ty.is_vector()).collect();
    for ty in vectors {
        let element = c_name(ty.element().into());
        text += &format!("typedef {element} {ty} __attribute__((ext_vector_type({})));\n", ty.lanes());
    }
    for (index, signature) in signatures.iter().enumerate() {
        signature.write_function(&mut text, &format!("f{index}"), attribute).unwrap();
    }
    text
}

fn c_name(Parameter { ty, is_signed, .. }: Parameter) -> String {
    let sign = if is_signed { "signed" } else { "unsigned" };
    match ty {
        Type::I1 => "_Bool".to_owned(),
        Type::I8 => format!("{sign} char"),
        Type::I16 => format!("{sign} short"),
        Type::I32 => format!("{sign} int"),
        Type::I64 => format!("{sign} long long"),
        Type::I128 => format!("{sign} __int128"),
        Type::F16 => "_Float16".to_owned(),
        Type::BF16 => "__bf16".to_owned(),
        Type::F32 => "float".to_owned(),
        Type::F64 => "double".to_owned(),
        Type::F128 => "QUAD".to_owned(),
        vector => vector.to_string(),
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |it: &Parameter| if it.is_signed { it.ty.to_string() } else { it.ty.to_string().replace('i', "u") };
        let mut names: Vec<_> = self.parameters.iter().map(name).collect();
        if let Some(named) = self.named {
            names.insert(named, "...".to_owned());
        }
        write!(f, "({}) -> {}", names.join(", "), self.result.as_ref().map_or("()".to_owned(), name))
    }
}
