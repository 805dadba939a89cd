//! Random functions, in a form that each compiler's builder reads alike.

use fastrand::Rng;

/// Every function has this many parameters, which have the type of its result.
pub(crate) const PARAMETERS: usize = 4;
/// How far back an operation's second operand may lie.
const REACH: usize = 8;
/// How many operations of a chain lie between two that are certain to be used.
const STRETCH: usize = 16;

/// The type of every value of a function.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    V4I32,
    I64,
}

#[derive(Clone, Copy)]
pub(crate) enum Binary {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    SMin,
    UMax,
}

#[derive(Clone, Copy)]
pub(crate) enum Shift {
    Left,
    Logical,
    Arithmetic,
}

/// The position of a value. The parameters come first, and then one value for each step that gives one.
pub(crate) type Id = usize;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Binary(Binary, Id, Id),
    /// A vector constant has these four lanes. A scalar is the first.
    WithConstant(Binary, Id, [u32; 4]),
    Shift(Shift, Id, u32),
    Shuffle(Id, Id, [u32; 4]),
    /// Branches on whether the first value is below the second, and begins the first arm.
    If(Id, Id),
    /// Passes a value to the block after both arms, and begins the second arm.
    Else(Id),
    /// Passes a value from the second arm. It gives the parameter of the block after both.
    Join(Id),
}

/// A function that returns its last value.
pub(crate) struct Sketch {
    pub kind: Kind,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Each operation takes the result of the one before. An eighth are shuffles, and three eighths have a constant.
    Vectors,
    /// The same on `i64`, without the shuffles.
    Scalars,
    /// Half of the operations give vectors that are all live at once, and the other half combine them.
    Wide,
    /// A row of `if` and `else` on `i64`, with three blocks for every eight operations.
    Blocks,
}

struct Author {
    sketch: Sketch,
    last: Id,
    /// The last value that is certain to be used.
    checkpoint: Id,
    rng: Rng,
}

impl Sketch {
    pub(crate) fn new(shape: Shape, operations: usize, seed: u64) -> Self {
        let kind = if matches!(shape, Shape::Vectors | Shape::Wide) { Kind::V4I32 } else { Kind::I64 };
        let mut author = Author {
            sketch: Self { kind, steps: Vec::new() },
            last: PARAMETERS - 1,
            checkpoint: PARAMETERS - 1,
            rng: Rng::with_seed(seed),
        };
        match shape {
            Shape::Vectors | Shape::Scalars => (0..operations).for_each(|_| author.extend_chain()),
            Shape::Wide => author.wide(operations / 2),
            Shape::Blocks => (0..operations / 8).for_each(|_| author.diamond()),
        }
        author.sketch
    }
}

impl Author {
    fn add(&mut self, step: Step) {
        self.sketch.steps.push(step);
        self.last += usize::from(!matches!(step, Step::If(..) | Step::Else(_)));
    }

    fn binary(&mut self) -> Binary {
        use Binary::*;
        [Add, Sub, Mul, And, Or, Xor, SMin, UMax][self.rng.usize(..8)]
    }

    /// Half of the constants are small, and three quarters have equal lanes.
    fn constant(&mut self) -> [u32; 4] {
        let most = if self.rng.bool() { 255 } else { u32::MAX };
        let lanes = [(); 4].map(|()| self.rng.u32(2..=most));
        if self.rng.u8(..4) == 0 { lanes } else { [lanes[0]; 4] }
    }

    fn operation(&mut self, a: Id, b: Id) {
        let step = match self.rng.u8(..8) {
            0 if self.sketch.kind == Kind::V4I32 => {
                let (b, lanes) = if self.rng.bool() { (a, 4) } else { (b, 8) };
                // The first lane comes from the chain, so that no earlier operation is dead.
                Step::Shuffle(a, b, [4, lanes, lanes, lanes].map(|lanes| self.rng.u32(..lanes)))
            }
            1 | 2 => Step::WithConstant(self.binary(), a, self.constant()),
            3 => {
                let shift = [Shift::Left, Shift::Logical, Shift::Arithmetic][self.rng.usize(..3)];
                Step::Shift(shift, a, self.rng.u32(1..16))
            }
            _ => Step::Binary(self.binary(), a, b),
        };
        self.add(step);
    }

    fn extend_chain(&mut self) {
        // Masks and shifts make a chain forget its start, which a compiler could then leave out.
        if self.last >= self.checkpoint + STRETCH {
            self.add(Step::Binary(Binary::Add, self.last, self.checkpoint));
            self.checkpoint = self.last;
            return;
        }
        let other = match self.rng.u8(..4) {
            0 => self.rng.usize(..PARAMETERS - 1),
            _ => self.rng.usize(self.last.saturating_sub(REACH)..self.last),
        };
        self.operation(self.last, other);
    }

    fn wide(&mut self, width: usize) {
        let first = self.last + 1;
        for _ in 0..width {
            let other = self.rng.usize(..PARAMETERS);
            let step = match self.rng.bool() {
                true => Step::Binary(Binary::Add, self.last, other),
                false => Step::WithConstant(Binary::Xor, self.last, self.constant()),
            };
            self.add(step);
        }
        for earlier in (first - 1..self.last).rev() {
            let op = self.binary();
            self.add(Step::Binary(op, self.last, earlier));
        }
    }

    fn diamond(&mut self) {
        let entry = self.last;
        let [bound, first, second] = [(); 3].map(|()| self.rng.usize(..PARAMETERS - 1));
        self.add(Step::If(entry, bound));
        self.operation(entry, first);
        self.operation(self.last, entry);
        self.add(Step::Else(self.last));
        self.operation(entry, second);
        self.operation(self.last, entry);
        self.add(Step::Join(self.last));
    }
}
