//! Short ways to build a kernel: `void kernel(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t n)`.

use tdgen_compile::{Function, Value};
use tdgen_runtime::{Op, Operation, Prototype, Type};

pub(crate) struct Author {
    pub f: Function,
    pub out: Value,
    pub a: Value,
    pub b: Value,
    pub n: Value,
}

impl Author {
    pub(crate) fn build(body: fn(&mut Self)) -> Function {
        let mut f = Function::new(Prototype::new(&[Type::I64.into(); 4]));
        let [out, a, b, n] = [0, 1, 2, 3].map(|position| f.parameter(position));
        let mut author = Self { f, out, a, b, n };
        body(&mut author);
        author.f.ret(None);
        author.f
    }

    pub(crate) fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.f.apply(op, &[a, b])
    }

    pub(crate) fn with_number(&mut self, op: Op, ty: Type, a: Value, number: u128) -> Value {
        let number = self.f.splat(ty, number);
        self.binary(op, a, number)
    }

    pub(crate) fn convert(&mut self, op: Op, ty: Type, a: Value) -> Value {
        self.f.apply(Operation::new(op).to(ty), &[a])
    }

    pub(crate) fn shuffle(&mut self, a: Value, b: Value, mask: impl IntoIterator<Item = u32>) -> Value {
        self.f.apply(Operation::shuffle(&mask.into_iter().map(Some).collect::<Vec<_>>()), &[a, b])
    }

    pub(crate) fn load(&mut self, ty: Type, base: Value, offset: Value) -> Value {
        let address = self.binary(Op::Add, base, offset);
        self.f.load(ty, address)
    }

    pub(crate) fn store(&mut self, base: Value, offset: Value, value: Value) {
        let address = self.binary(Op::Add, base, offset);
        self.f.store(address, value);
    }

    /// `do body while ((i += stride) < end)`, from 0. The body takes `i` and the values that the loop carries, and
    /// changes those. They are given once the loop has ended.
    pub(crate) fn repeat<const N: usize>(
        &mut self,
        (counter, stride, end): (Type, u128, Value),
        carried: [(Type, Value); N],
        body: impl FnOnce(&mut Self, Value, &mut [Value; N]),
    ) -> [Value; N] {
        let first = (counter, self.f.splat(counter, 0));
        let (types, initial): (Vec<_>, Vec<_>) = carried.into_iter().chain([first]).unzip();
        let (head, after) = (self.f.block(&types), self.f.block(&[]));
        self.f.jump(head, &initial);
        self.f.begin(head);
        let i = self.f.block_parameter(head, N);
        let mut values = std::array::from_fn(|position| self.f.block_parameter(head, position));
        body(self, i, &mut values);
        let next = self.with_number(Op::Add, counter, i, stride);
        let goes_on = self.binary(Op::ICmpUlt, next, end);
        self.f.branch(goes_on, (head, &[&values[..], &[next]].concat()), (after, &[]));
        self.f.begin(after);
        values
    }

    /// Such a loop over the `n` bytes of the input.
    pub(crate) fn each<const N: usize>(
        &mut self,
        stride: u128,
        carried: [(Type, Value); N],
        body: impl FnOnce(&mut Self, Value, &mut [Value; N]),
    ) -> [Value; N] {
        self.repeat((Type::I64, stride, self.n), carried, body)
    }
}
