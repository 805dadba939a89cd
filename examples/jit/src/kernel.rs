//! Wraps compiled code in a loop, maps it, and calls it.

use memmap2::{Mmap, MmapMut};
use tdgen::{Assembler, Operand, Type};
use tdgen_targets::x86::{Feature, Features, Inst, Subtarget};

use crate::code::{LENGTH, OFFSET};
use crate::compile::{Program, SLOT_BYTES, compile};
use crate::{Expr, Result};

// A description has no instructions for control flow.
const JUMP_IF_BELOW: [u8; 2] = [0x0f, 0x82];
const VZEROUPPER: [u8; 3] = [0xc5, 0xf8, 0x77];
const RETURN: u8 = 0xc3;

/// Machine code for an expression, which this machine can run.
pub struct Kernel {
    program: Program,
    code: Mmap,
    arrays: usize,
    lanes: usize,
}

impl Kernel {
    /// Compiles an expression to compute this many lanes at a time.
    pub fn new(expr: &Expr, features: Features, lanes: u32) -> Result<Self> {
        let features = features.with(Feature::_64bitMode);
        if let Some(missing) = features.difference(Features::host().unwrap_or(Features::EMPTY)).next() {
            return Err(format!("this machine cannot run code that needs {missing}").into());
        }
        let subtarget = Subtarget::new(features)?;
        let program = compile(&subtarget, expr, Type::F32.vector(lanes).ok_or("the number of lanes is out of range")?)?;

        let mut bytes = subtarget.encode(Inst::MOV_unsigned_i64, &[OFFSET], &[Operand::Immediate(0)])?.to_vec();
        let (loop_start, offset) = (bytes.len() as i32, Operand::Register(OFFSET));
        bytes.extend(&program.code.bytes);
        bytes.extend(&*subtarget.encode(
            Inst::ADD_i64_imm,
            &[OFFSET],
            &[offset, Operand::Immediate((4 * lanes).into())],
        )?);
        bytes.extend(&*subtarget.encode(Inst::CMP_i64, &[], &[offset, Operand::Register(LENGTH)])?);
        bytes.extend(JUMP_IF_BELOW);
        bytes.extend((loop_start - (bytes.len() as i32 + 4)).to_le_bytes());
        if features.contains(Feature::Avx) {
            bytes.extend(VZEROUPPER);
        }
        bytes.push(RETURN);

        let mut code = MmapMut::map_anon(bytes.len())?;
        code.copy_from_slice(&bytes);
        Ok(Self { program, code: code.make_exec()?, arrays: expr.arrays(), lanes: lanes as usize })
    }

    /// The body of its loop.
    pub fn assembly(&self) -> &[String] {
        &self.program.code.lines
    }

    /// The first `length` elements of the result. Missing elements of the operands count as zero.
    pub fn run(&self, operands: &[Vec<f32>], length: usize) -> Vec<f32> {
        // The loop has no tail, so each array is padded to whole vectors, and then by one register.
        let padded = length.max(1).next_multiple_of(self.lanes);
        let mut arrays: Vec<Vec<f32>> = operands.iter().take(self.arrays).cloned().collect();
        arrays.resize(self.arrays + 1, Vec::new());
        arrays.iter_mut().for_each(|array| array.resize(padded + SLOT_BYTES / 4, 0.0));
        let pointers: Vec<*mut f32> = arrays.iter_mut().map(Vec::as_mut_ptr).collect();
        self.call(self.program.frame.clone().as_flattened_mut(), &pointers, padded * 4);
        arrays[self.arrays][..length].to_vec()
    }

    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    fn call(&self, frame: &mut [u8], arrays: &[*mut f32], bytes: usize) {
        type Entry = unsafe extern "sysv64" fn(*mut u8, *const *mut f32, usize);
        // SAFETY: the code has this signature, keeps the registers that it must, and stays within the frame and `bytes`
        // of each array, plus the one register that `run` adds. `new` saw that the host has its features.
        unsafe {
            std::mem::transmute::<*const u8, Entry>(self.code.as_ptr())(frame.as_mut_ptr(), arrays.as_ptr(), bytes)
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn call(&self, _: &mut [u8], _: &[*mut f32], _: usize) {
        unreachable!("no kernel is made on another machine");
    }
}
