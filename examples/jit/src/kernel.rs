//! Builds a loop around an expression, compiles it for the host, and calls it.

use tdgen::{Op, Platform, Prototype, Type};
use tdgen_compile::{Compiler, Executable, Function, Value};
#[cfg(target_arch = "aarch64")]
use tdgen_targets::aarch64::Subtarget;
#[cfg(not(target_arch = "aarch64"))]
use tdgen_targets::x86::Subtarget;

use crate::Result;
use crate::expr::Expr;

/// An address, or a number of bytes.
const WORD: Type = Type::I64;

/// Machine code for an expression, which this machine can run.
pub(crate) struct Kernel {
    pub assembly: String,
    code: Executable,
    arrays: usize,
    lanes: usize,
}

impl Kernel {
    /// Compiles an expression to compute this many lanes at a time.
    pub(crate) fn new(expr: &Expr, lanes: u32) -> Result<Self> {
        let function = function(expr, Type::F32.vector(lanes).ok_or("the number of lanes is out of range")?);
        let host = Subtarget::host()?;
        let mut compiler = Compiler::new(&host)?;
        let (code, assembly) =
            (compiler.compile(&function)?.load(|_| None)?, compiler.assembly([("kernel", &function)])?);
        Ok(Self { assembly, code, arrays: expr.arrays(), lanes: lanes as usize })
    }

    /// The first `length` elements of the result. Missing elements of the operands count as zero.
    #[expect(unsafe_code)]
    pub(crate) fn run(&self, operands: &[Vec<f32>], length: usize) -> Vec<f32> {
        // The loop has no tail, so each array is padded to whole vectors.
        let mut result = vec![0.0; length.max(1).next_multiple_of(self.lanes)];
        let mut arrays = operands.to_vec();
        arrays.resize(self.arrays, Vec::new());
        arrays.iter_mut().for_each(|array| array.resize(result.len(), 0.0));
        let addresses: Vec<_> = arrays.iter().map(Vec::as_ptr).collect();
        // SAFETY: the code is for this machine, has this signature, and stays within that many bytes of each array.
        unsafe {
            let entry: unsafe extern "C" fn(*mut f32, *const *const f32, usize) =
                std::mem::transmute(self.code.address());
            entry(result.as_mut_ptr(), addresses.as_ptr(), 4 * result.len());
        }
        result.truncate(length);
        result
    }
}

/// `void kernel(float *result, const float **arrays, size_t bytes)`, where `bytes` is one or more whole vectors.
fn function(expr: &Expr, ty: Type) -> Function {
    let mut f = Function::new(Prototype::new(&[WORD.into(); 3]));
    let [result, table, bytes] = [0, 1, 2].map(|position| f.parameter(position));
    let array = |letter| {
        let offset = f.splat(WORD, 8 * letter as u128);
        let address = f.apply(Op::Add, &[table, offset]);
        f.load(WORD, address)
    };
    let arrays: Vec<_> = (0..expr.arrays()).map(array).collect();
    let (body, done, zero) = (f.block(&[WORD]), f.block(&[]), f.splat(WORD, 0));
    f.jump(body, &[zero]);

    f.begin(body);
    let offset = f.block_parameter(body, 0);
    let (value, address) = (compute(&mut f, expr, ty, &arrays, offset), f.apply(Op::Add, &[result, offset]));
    f.store(address, value);
    let step = f.splat(WORD, (ty.bits() / 8).into());
    let next = f.apply(Op::Add, &[offset, step]);
    let goes_on = f.apply(Op::ICmpUlt, &[next, bytes]);
    f.branch(goes_on, (body, &[next]), (done, &[]));

    f.begin(done);
    f.ret(None);
    f
}

/// The expression's value on the vectors at this offset in the arrays.
fn compute(f: &mut Function, expr: &Expr, ty: Type, arrays: &[Value], offset: Value) -> Value {
    match expr {
        Expr::Array(letter) => {
            let address = f.apply(Op::Add, &[arrays[*letter], offset]);
            f.load(ty, address)
        }
        Expr::Number(number) => f.splat(ty, number.to_bits().into()),
        Expr::Apply(op, args) => {
            let args: Vec<_> = args.iter().map(|arg| compute(f, arg, ty, arrays, offset)).collect();
            f.apply(*op, &args)
        }
    }
}
