//! Reads formats: which bits of which fields go where in some bytes.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Bits, Dag, Diagnostic, List, Record, Value};
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::counted;
use tdgen_runtime::encode::tables::MAX_BYTES;

use crate::conditions::Conditions;

/// The field that an address's offset fills.
pub(super) const OFFSET: &str = "offset";

/// One way to encode an opcode.
pub(super) struct Layout<'r> {
    pub first: Stretch<'r>,
    /// The alternatives of its `OneOf`, and the bytes after those.
    pub choice: Option<(Rc<Choice<'r>>, Stretch<'r>)>,
}

pub(super) struct Choice<'r> {
    pub record: Record<'r>,
    pub alternatives: Vec<Stretch<'r>>,
    /// Each field, with the bits that any alternative places.
    pub fields: Vec<Field<'r>>,
}

/// The bytes of some formats, one after another.
#[derive(Clone, Default)]
pub(super) struct Stretch<'r> {
    pub when: Vec<ConditionId>,
    /// The bytes where every field is zero.
    pub bytes: Vec<u8>,
    pub runs: Vec<BitRun<'r>>,
    pub fields: Vec<Field<'r>>,
    /// Values that a field must not have.
    pub exceptions: Vec<(&'r str, i64)>,
}

/// Consecutive bits of a field that are consecutive in memory.
#[derive(Clone, Copy)]
pub(super) struct BitRun<'r> {
    pub field: &'r str,
    pub from: u32,
    pub to: u32,
    pub width: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Field<'r> {
    pub name: &'r str,
    /// The bits that are placed or ignored.
    pub placed: u128,
    /// Its declared width.
    pub width: u32,
    pub is_signed: bool,
}

impl<'r> Layout<'r> {
    /// What all of its bytes place of a field, if any of them has it.
    pub(super) fn field(&self, name: &str) -> Option<Field<'r>> {
        let others = self.choice.iter().flat_map(|(choice, last)| choice.fields.iter().chain(&last.fields));
        self.first.fields.iter().chain(others).filter(|field| field.name == name).copied().reduce(Field::union)
    }

    pub(super) fn takes_address(&self) -> bool {
        self.field(OFFSET).is_some()
    }

    /// The least and the greatest number of bytes.
    pub(super) fn lengths(&self) -> (usize, usize) {
        let Some((choice, last)) = &self.choice else { return (self.first.bytes.len(), self.first.bytes.len()) };
        let lengths = choice.alternatives.iter().map(|it| self.first.bytes.len() + it.bytes.len() + last.bytes.len());
        (lengths.clone().min().unwrap_or(0), lengths.max().unwrap_or(0))
    }
}

impl Field<'_> {
    fn union(self, other: Self) -> Self {
        let (placed, width) = (self.placed | other.placed, self.width.max(other.width));
        Self { placed, width, is_signed: self.is_signed || other.is_signed, ..self }
    }
}

fn add_field<'r>(fields: &mut Vec<Field<'r>>, field: Field<'r>) {
    match fields.iter_mut().find(|known| known.name == field.name) {
        Some(known) => *known = known.union(field),
        None => fields.push(field),
    }
}

impl<'r> Stretch<'r> {
    pub(super) fn field(&self, name: &str) -> Option<Field<'r>> {
        self.fields.iter().find(|field| field.name == name).copied()
    }

    fn append(&mut self, other: &Self) {
        let start = 8 * self.bytes.len() as u32;
        self.when.extend(&other.when);
        self.bytes.extend(&other.bytes);
        self.runs.extend(other.runs.iter().map(|&run| BitRun { to: start + run.to, ..run }));
        other.fields.iter().for_each(|&field| add_field(&mut self.fields, field));
        self.exceptions.extend(&other.exceptions);
    }
}

/// Reads each format and each list of them once.
#[derive(Default)]
pub(super) struct Formats<'r> {
    formats: FxHashMap<Record<'r>, Rc<Stretch<'r>>>,
    choices: FxHashMap<Record<'r>, Rc<Choice<'r>>>,
    layouts: FxHashMap<List<'r>, Rc<Layout<'r>>>,
}

impl<'r> Formats<'r> {
    /// The layouts in the `Forms` of an opcode. With none, the opcode is its own format.
    pub(super) fn layouts(
        &mut self,
        opcode: Record<'r>,
        conditions: &mut Conditions,
    ) -> Result<Vec<Rc<Layout<'r>>>, Diagnostic> {
        let forms: Vec<List<'r>> = opcode.get("Forms")?;
        if forms.is_empty() {
            return Ok(vec![Rc::new(Layout { first: read_format(opcode, conditions)?, choice: None })]);
        }
        forms.into_iter().map(|form| self.layout(opcode, form, conditions)).collect()
    }

    fn layout(
        &mut self,
        owner: Record<'r>,
        form: List<'r>,
        conditions: &mut Conditions,
    ) -> Result<Rc<Layout<'r>>, Diagnostic> {
        if let Some(known) = self.layouts.get(&form) {
            return Ok(Rc::clone(known));
        }
        let formats = formats_of(owner, form)?;
        let (first, rest) = formats.split_at(formats.iter().position(is_choice).unwrap_or(formats.len()));
        let choice = match rest.split_first() {
            Some((&choice, last)) => Some((self.choice(choice, conditions)?, self.stretch(owner, last, conditions)?)),
            None => None,
        };
        let layout = Rc::new(Layout { first: self.stretch(owner, first, conditions)?, choice });
        Ok(Rc::clone(self.layouts.entry(form).or_insert(layout)))
    }

    fn choice(&mut self, record: Record<'r>, conditions: &mut Conditions) -> Result<Rc<Choice<'r>>, Diagnostic> {
        if let Some(known) = self.choices.get(&record) {
            return Ok(Rc::clone(known));
        }
        let (mut alternatives, mut fields, when) = (Vec::new(), Vec::new(), conditions.when(record)?);
        for form in record.get::<Vec<List<'r>>>("Forms")? {
            let mut alternative = self.stretch(record, &formats_of(record, form)?, conditions)?;
            alternative.when.push(when);
            alternative.fields.iter().for_each(|&field| add_field(&mut fields, field));
            alternatives.push(alternative);
        }
        Ok(Rc::clone(self.choices.entry(record).or_insert(Rc::new(Choice { record, alternatives, fields }))))
    }

    fn stretch(
        &mut self,
        owner: Record<'r>,
        formats: &[Record<'r>],
        conditions: &mut Conditions,
    ) -> Result<Stretch<'r>, Diagnostic> {
        let mut stretch = Stretch::default();
        for &format in formats {
            if is_choice(&format) {
                return Err(owner.origin().error("a form has at most one `OneOf`, and that has none within it"));
            }
            if let Entry::Vacant(unread) = self.formats.entry(format) {
                unread.insert(Rc::new(read_format(format, conditions)?));
            }
            stretch.append(&self.formats[&format]);
            if stretch.bytes.len() > MAX_BYTES {
                return Err(owner.origin().error(format!("this passes the limit of {MAX_BYTES} bytes")));
            }
        }
        Ok(stretch)
    }
}

fn is_choice(format: &Record<'_>) -> bool {
    format.is_a("tdgen.OneOf")
}

fn formats_of<'r>(owner: Record<'r>, form: List<'r>) -> Result<Vec<Record<'r>>, Diagnostic> {
    let formats: Option<_> = form.iter().map(Value::as_record).collect();
    formats.ok_or_else(|| owner.origin().error("in `Forms`: a format is unset"))
}

fn read_format<'r>(record: Record<'r>, conditions: &mut Conditions) -> Result<Stretch<'r>, Diagnostic> {
    let error = |message: String| record.origin().error(message);
    let (bits, unit) = (record.get::<Bits<'r>>("Inst")?, record.get::<u32>("UnitBits")?);
    let length = bits.len() as u32;
    if unit == 0 || !unit.is_multiple_of(8) || !length.is_multiple_of(unit) {
        let rule = "a unit is whole bytes, and `Inst` is whole units";
        return Err(error(format!("`Inst` has {}, and `UnitBits` is {unit}; {rule}", counted(length, "bit"))));
    }
    let mut format =
        Stretch { when: vec![conditions.when(record)?], bytes: vec![0; bits.len() / 8], ..Stretch::default() };
    for (at, bit) in (0..).zip(bits.iter()) {
        let to = length - unit - (at - at % unit) + at % unit;
        let is_set = match (bit.as_int(), field_bit(record, bit)) {
            (Some(constant), _) => constant != 0,
            (_, Some((field, from, is_inverted))) => {
                add_field(&mut format.fields, field);
                match format.runs.last_mut() {
                    Some(run) if (run.field, run.from + run.width, run.to + run.width) == (field.name, from, to) => {
                        run.width += 1;
                    }
                    _ => format.runs.push(BitRun { field: field.name, from, to, width: 1 }),
                }
                is_inverted
            }
            _ => {
                return Err(error(format!(
                    "bit {at} of `Inst` is `{bit}`, which is no constant and no bit of a field"
                )));
            }
        };
        format.bytes[to as usize / 8] |= u8::from(is_set) << (to % 8);
    }

    for bit in record.get::<Option<Bits<'r>>>("Ignored")?.into_iter().flat_map(Bits::iter) {
        let found =
            field_bit(record, bit).ok_or_else(|| error(format!("in `Ignored`: `{bit}` is no bit of a field")))?;
        add_field(&mut format.fields, found.0);
    }
    for (value, name) in record.get::<Dag<'r>>("Except")?.args() {
        let exception = name.zip(value.as_int());
        format.exceptions.push(exception.ok_or_else(|| error("in `Except`: each entry is `NUMBER:$field`".into()))?);
    }
    Ok(format)
}

/// The field that a bit is taken from, with that one bit as placed; the bit's index; and whether it is inverted.
fn field_bit<'r>(record: Record<'r>, bit: Value<'r>) -> Option<(Field<'r>, u32, bool)> {
    let Value::Unresolved(reference) = bit else { return None };
    let (written, index) = reference.as_field_bit().or_else(|| Some((reference.as_field()?, 0)))?;
    let width = if let Some(Value::Bits(bits)) = record.value(written) { bits.len() as u32 } else { 1 };
    let plain = written.strip_prefix("not_");
    let unsigned = plain.unwrap_or(written).strip_prefix("signed_");
    let name = unsigned.or(plain).unwrap_or(written);
    let field = Field { name, placed: 1_u128.checked_shl(index as u32)?, width, is_signed: unsigned.is_some() };
    Some((field, index as u32, plain.is_some()))
}
