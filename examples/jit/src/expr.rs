//! Expressions: their syntax, and their meaning in plain Rust.

use std::str::FromStr;

use tdgen::Op;

use crate::Result;

/// Arrays `a` to `z`, numbers, `+ - * /`, parentheses, `sqrt`, `abs`, `minimum` and `maximum`.
#[derive(Clone, Debug)]
pub(crate) enum Expr {
    /// An element of the array with this letter, counted from `a`.
    Array(usize),
    /// The same number for every element.
    Number(f32),
    /// An operation.
    Apply(Op, Vec<Expr>),
}

const FUNCTIONS: [(&str, Op, usize); 4] =
    [("sqrt", Op::FSqrt, 1), ("abs", Op::FAbs, 1), ("minimum", Op::FMinimum, 2), ("maximum", Op::FMaximum, 2)];
/// From the loosest to the tightest.
const OPERATORS: [[(char, Op); 2]; 2] = [[('+', Op::FAdd), ('-', Op::FSub)], [('*', Op::FMul), ('/', Op::FDiv)]];
/// Keeps the recursion over an expression shallow.
const MAX_LENGTH: usize = 500;

impl Expr {
    /// How many arrays it needs, up to its last letter.
    pub(crate) fn arrays(&self) -> usize {
        match self {
            Self::Array(letter) => letter + 1,
            Self::Number(_) => 0,
            Self::Apply(_, args) => args.iter().map(Self::arrays).max().unwrap_or(0),
        }
    }

    /// Its value on one element of each array.
    pub(crate) fn evaluate(&self, elements: &[f32]) -> f32 {
        let (op, args) = match self {
            Self::Array(letter) => return elements[*letter],
            Self::Number(number) => return *number,
            Self::Apply(op, args) => (op, args),
        };
        match (op, &args.iter().map(|arg| arg.evaluate(elements)).collect::<Vec<_>>()[..]) {
            (Op::FAdd, [a, b]) => a + b,
            (Op::FSub, [a, b]) => a - b,
            (Op::FMul, [a, b]) => a * b,
            (Op::FDiv, [a, b]) => a / b,
            (Op::FNeg, [a]) => -a,
            (Op::FAbs, [a]) => a.abs(),
            (Op::FSqrt, [a]) => a.sqrt(),
            (Op::FMinimum | Op::FMaximum, [a, b]) if a.is_nan() || b.is_nan() => f32::NAN,
            (Op::FMinimum, &[a, b]) => std::cmp::min_by(a, b, f32::total_cmp),
            (Op::FMaximum, &[a, b]) => std::cmp::max_by(a, b, f32::total_cmp),
            _ => unreachable!("the parser makes no other operation"),
        }
    }
}

impl FromStr for Expr {
    type Err = Box<dyn std::error::Error>;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > MAX_LENGTH {
            return Err(format!("an expression has at most {MAX_LENGTH} characters").into());
        }
        let mut parser = Parser { rest: text };
        let expr = parser.binary(0)?;
        if parser.rest.trim().is_empty() { Ok(expr) } else { parser.expected("an operator") }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn expected<T>(&self, what: impl std::fmt::Display) -> Result<T> {
        Err(format!("expected {what} at `{}`", self.rest.trim()).into())
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { self.expected(format_args!("`{symbol}`")) }
    }

    fn binary(&mut self, level: usize) -> Result<Expr> {
        let Some(operators) = OPERATORS.get(level) else { return self.atom() };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, op)) = operators.iter().find(|(symbol, _)| self.eat(*symbol)) {
            left = Expr::Apply(op, vec![left, self.binary(level + 1)?]);
        }
        Ok(left)
    }

    fn atom(&mut self) -> Result<Expr> {
        if self.eat('-') {
            return Ok(Expr::Apply(Op::FNeg, vec![self.atom()?]));
        }
        if self.eat('(') {
            let inner = self.binary(0)?;
            return self.expect(')').map(|()| inner);
        }
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '.').unwrap_or(text.len()));
        let leaf = match (word.as_bytes(), FUNCTIONS.iter().find(|(name, ..)| *name == word)) {
            (_, Some(&(_, op, arity))) => {
                self.rest = rest;
                let arg = |position| self.expect(if position == 0 { '(' } else { ',' }).and_then(|()| self.binary(0));
                let args = (0..arity).map(arg).collect::<Result<_>>()?;
                return self.expect(')').map(|()| Expr::Apply(op, args));
            }
            (&[letter @ b'a'..=b'z'], _) => Expr::Array(usize::from(letter - b'a')),
            _ => Expr::Number(word.parse().or_else(|_| self.expected("an array, a number or a function"))?),
        };
        self.rest = rest;
        Ok(leaf)
    }
}
