//! Compares one piece of an instruction's assembly with an opcode's syntax, and says what each field then holds.

use tdgen_runtime::encode::tables::{Input, address_input};

use super::formats::OFFSET;
use super::inputs::{Inputs, linear_range};
use super::opcodes::{Access, Kind, Opcode};
use super::tokens::Token;
use super::views::Views;

/// What stands in a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Constant(i64),
    Input(u8),
    /// The inputs of the low and the high 64 bits of some lanes.
    Lanes(u8, u8),
    /// The distance to a label, which lies this many bytes after the end of this piece.
    Distance(usize),
}

/// What a field's content must be, for the opcode to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Domain {
    /// A register whose input lies in this range.
    Register(i64, i64),
    /// A register of an address, which the addressing has checked.
    AnyRegister,
    Number(i64, i64),
    /// Any number that the field can hold.
    Offset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bound<'r> {
    pub name: &'r str,
    pub content: Content,
    pub domain: Domain,
    /// Whether the bytes say it by other means than its own field: it has one value, or another field follows from it.
    pub is_implied: bool,
}

/// An opcode that fits, on the inputs of one instruction.
pub(super) struct Binding<'r> {
    pub fields: Vec<Bound<'r>>,
    /// Inputs that must be zero. Each is the difference between two things that the opcode has in one field.
    pub differences: Vec<u8>,
    /// The input of the operand that is in memory, and how that is reached.
    pub memory: Option<(u8, Access)>,
}

/// A piece of assembly, with what is needed to read its operands.
pub(super) struct Piece<'p, 'r> {
    pub tokens: &'p [Token<'r>],
    /// The number of each later label, and how many bytes lie between this piece and it.
    pub labels: &'p [(i64, usize)],
    pub inputs: &'p mut Inputs<'r>,
    pub views: &'p Views<'r>,
}

/// An operand as it is written.
#[derive(Clone, Copy)]
enum Term {
    Number(i64),
    /// A register that is written by its name, as its input.
    Register(i64),
    /// A mention's input, times a factor and plus an offset.
    Mention(u8, i64, i64),
    Label(usize),
}

impl<'r> Piece<'_, 'r> {
    /// With `takes_address`, the opcode's memory operand is in memory. Otherwise it is a register.
    pub(super) fn bind(&mut self, opcode: &Opcode<'r>, takes_address: bool) -> Option<Binding<'r>> {
        let terms = self.terms(opcode)?;
        if !terms.iter().all(|&(position, term)| self.suits(opcode.operands[position].1, term, takes_address)) {
            return None;
        }
        let mut binding = Binding { fields: Vec::new(), differences: Vec::new(), memory: None };
        for (position, &(name, kind)) in opcode.operands.iter().enumerate() {
            let mut own = terms.iter().filter(|(it, _)| *it == position).map(|&(_, term)| term);
            let (content, domain) = match kind {
                Kind::Constant(number) => (Content::Constant(number), Domain::Number(number, number)),
                Kind::Linear(of, factor, offset) => self.follower(binding.fields[of], factor, offset)?,
                Kind::Register(lo, hi) => (self.content(own.next()?), Domain::Register(lo, hi)),
                Kind::Immediate(lo, hi) => (self.content(own.next()?), Domain::Number(lo, hi)),
                Kind::Lanes => (self.content(own.next()?), Domain::Number(i64::MIN, i64::MAX)),
                Kind::Memory(access) => match (own.next()?, access.or_register) {
                    (Term::Mention(input, ..), _) if takes_address => {
                        binding.memory = Some((input, access));
                        (Content::Input(input), Domain::AnyRegister)
                    }
                    (term, Some((lo, hi))) => (self.content(term), Domain::Register(lo, hi)),
                    (_, None) => return None,
                },
            };
            for again in own {
                let again = self.content(again);
                binding.differences.extend(self.difference(again, content)?);
            }
            let is_implied = match kind {
                Kind::Register(lo, hi) | Kind::Immediate(lo, hi) if lo == hi => true,
                Kind::Linear(..) => terms.iter().any(|&(it, _)| it == position),
                _ => opcode.operands.iter().any(|(_, other)| matches!(other, &Kind::Linear(of, ..) if of == position)),
            };
            binding.fields.push(Bound { name, content, domain, is_implied });
        }
        if takes_address {
            let in_memory =
                terms.iter().find(|&&(position, _)| matches!(opcode.operands[position].1, Kind::Memory(_)))?;
            let (_, Term::Mention(_, _, further)) = *in_memory else { return None };
            binding.fields.extend(self.address_fields(further));
        }
        Some(binding)
    }

    /// What is written for each mention of the syntax, with that operand's position, if all else is the same.
    fn terms(&self, opcode: &Opcode<'r>) -> Option<Vec<(usize, Term)>> {
        let (mut rest, mut terms) = (self.tokens, Vec::new());
        for token in &opcode.tokens {
            if let Token::Mention(position) = *token {
                let term;
                (term, rest) = self.leading_term(rest)?;
                terms.push((position, term));
            } else {
                rest = rest.strip_prefix(&[*token])?;
            }
        }
        rest.is_empty().then_some(terms)
    }

    fn leading_term<'t>(&self, tokens: &'t [Token<'r>]) -> Option<(Term, &'t [Token<'r>])> {
        use Token::{Mark, Mention, Number, Word};
        let input = |mention: usize| self.inputs.of_mentions.get(mention).copied();
        let is_in_memory = |input| matches!(self.inputs.get(input), Input::Memory(_));
        let registers = self.views.registers;
        let register = |name| Some(Term::Register(registers.get(registers.named(name)?).input().into()));
        Some(match *tokens {
            [Number(offset), Mark('-'), Mention(it), ref rest @ ..] => (Term::Mention(input(it)?, -1, offset), rest),
            [Number(offset), Mark('+'), Mention(it), ref rest @ ..] => (Term::Mention(input(it)?, 1, offset), rest),
            [Number(factor), Mark('*'), Mention(it), ref rest @ ..] => (Term::Mention(input(it)?, factor, 0), rest),
            [Mention(it), Mark('+'), Number(further), ref rest @ ..] if is_in_memory(input(it)?) => {
                (Term::Mention(input(it)?, 1, further), rest)
            }
            [Mention(it), ref rest @ ..] => (Term::Mention(input(it)?, 1, 0), rest),
            [Mark('-'), Number(number), ref rest @ ..] => (Term::Number(-number), rest),
            [Number(number), ref rest @ ..] => (Term::Number(number), rest),
            [Word(word), ref rest @ ..] => (register(word).or_else(|| self.label(word))?, rest),
            [Mark(prefix), Word(word), ref rest @ ..] => {
                let is_its_prefix = registers.bank(registers.named(word)?).prefix.chars().eq([prefix]);
                (register(word).filter(|_| is_its_prefix)?, rest)
            }
            _ => return None,
        })
    }

    /// `1f` is the next label `1:`.
    fn label(&self, word: &str) -> Option<Term> {
        let number: i64 = word.strip_suffix('f')?.parse().ok()?;
        self.labels.iter().rfind(|&&(it, _)| it == number).map(|&(_, distance)| Term::Label(distance))
    }

    /// Whether a term is the kind of thing that an operand takes. It spares the inputs that `bind` would add.
    fn suits(&self, kind: Kind, term: Term, takes_address: bool) -> bool {
        let in_bank = |input: u8, (lo, hi): (i64, i64)| {
            self.inputs.choices(input, self.views).is_some_and(|all| all.iter().any(|it| (lo..=hi).contains(it)))
        };
        match (kind, term) {
            (Kind::Linear(..), Term::Label(_)) => false,
            (Kind::Linear(..), _) => true,
            (Kind::Register(lo, hi), Term::Register(input)) => (lo..=hi).contains(&input),
            (Kind::Register(lo, hi), Term::Mention(input, 1, 0)) => in_bank(input, (lo, hi)),
            (Kind::Immediate(..), Term::Number(_) | Term::Label(_)) => true,
            (Kind::Immediate(..), Term::Mention(input, ..)) => matches!(self.inputs.get(input), Input::Immediate(..)),
            (Kind::Lanes, Term::Mention(input, 1, 0)) => matches!(self.inputs.get(input), Input::Lanes(..)),
            (Kind::Memory(access), Term::Mention(input, 1, further)) => match self.inputs.get(input) {
                Input::Memory(slot) => {
                    let is_piecewise = self.inputs.of_mentions.iter().filter(|&&it| it == input).count() > 1;
                    let bits = self.inputs.slots[usize::from(slot)].ty.bits();
                    takes_address && (is_piecewise || bits == 8 * u32::from(access.bytes))
                }
                _ => further == 0 && access.or_register.is_some_and(|range| in_bank(input, range)),
            },
            _ => false,
        }
    }

    fn content(&mut self, term: Term) -> Content {
        match term {
            Term::Number(number) | Term::Register(number) => Content::Constant(number),
            Term::Label(distance) => Content::Distance(distance),
            Term::Mention(input, 1, 0) => match self.inputs.get(input) {
                Input::Lanes(slot, _) => Content::Lanes(input, self.inputs.add(Input::Lanes(slot, true))),
                _ => Content::Input(input),
            },
            Term::Mention(input, factor, offset) => {
                Content::Input(self.inputs.add(Input::Linear(input, factor, offset)))
            }
        }
    }

    /// A field that follows from another.
    fn follower(&mut self, of: Bound<'r>, factor: i64, offset: i64) -> Option<(Content, Domain)> {
        let content = match of.content {
            Content::Constant(number) => Content::Constant(number.checked_mul(factor)?.checked_add(offset)?),
            Content::Input(input) => self.content(Term::Mention(input, factor, offset)),
            Content::Lanes(..) | Content::Distance(_) => return None,
        };
        let Domain::Number(lo, hi) = of.domain else { return Some((content, Domain::AnyRegister)) };
        let (lo, hi) = linear_range((lo, hi), factor, offset)?;
        Some((content, Domain::Number(lo, hi)))
    }

    /// The input that is zero where two contents are equal. It is `Some(None)` if they always are.
    fn difference(&mut self, a: Content, b: Content) -> Option<Option<u8>> {
        let input = match (a, b) {
            _ if a == b => return Some(None),
            (Content::Input(a), Content::Input(b)) => Input::Difference(a, b),
            (Content::Input(input), Content::Constant(number)) | (Content::Constant(number), Content::Input(input)) => {
                Input::Linear(input, 1, number.checked_neg()?)
            }
            _ => return None,
        };
        Some(Some(self.inputs.add(input)))
    }

    /// The fields of an address but its base, for a place this many bytes further on.
    fn address_fields(&mut self, further: i64) -> [Bound<'r>; 4] {
        let offset = match further {
            0 => address_input::OFFSET,
            _ => self.inputs.add(Input::Linear(address_input::OFFSET, 1, further)),
        };
        let fields = [
            ("indexed", address_input::INDEXED, Domain::Number(0, 1)),
            ("index", address_input::INDEX, Domain::AnyRegister),
            ("scale", address_input::SCALE, Domain::Number(0, 7)),
            (OFFSET, offset, Domain::Offset),
        ];
        fields.map(|(name, input, domain)| Bound { name, content: Content::Input(input), domain, is_implied: false })
    }
}
