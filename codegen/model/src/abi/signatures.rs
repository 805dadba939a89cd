//! Reads and checks a `SignatureConv`: the rules that place arguments and results.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_dsl::{Dag, Diagnostic, Record};
use tdgen_runtime::abi::tables::{self, Fill, MAX_UNITS, Pops, RegisterRule, Role, Rule, Seat, SignatureRules, Way};
use tdgen_runtime::{ClassId, RegId, Type};

use crate::conditions::Conditions;
use crate::registers::Registers;
use crate::types::{Types, read_type};

/// The most that a slot, an alignment, an extension or the start of the stack may be.
const MAX_SIZE: u32 = 1 << 16;

/// A convention's rules. The slices of each table here are empty, and are held beside it.
#[derive(Clone, Debug)]
pub(super) struct Signatures {
    table: SignatureRules<'static>,
    arguments: Vec<OwnedRule>,
    results: Vec<OwnedRule>,
    preserved: Vec<RegId>,
}

#[derive(Clone, Debug)]
struct OwnedRule {
    rule: Rule<'static>,
    types: Vec<tables::Types>,
    seats: Vec<Seat>,
    shadows: Vec<Seat>,
}

impl Signatures {
    pub(super) fn read(
        record: Record<'_>,
        types: &Types,
        registers: &Registers,
        conditions: &mut Conditions,
    ) -> Result<Self, Diagnostic> {
        let mut reader = Reader { convention: record, types, registers, conditions, units: FxHashMap::default() };
        let (arguments, results) = (reader.rules("Arguments")?, reader.rules("Results")?);
        if results.iter().any(|it| matches!(it.rule.way, Way::OnStack(..) | Way::ByReference) || it.may_split()) {
            let error = record.origin().error("a rule for results can only put them in registers, whole or in parts");
            return Err(error.with_help("a result that no rule has room for is passed by reference"));
        }
        let address = read_type(record.get("Address")?)?;
        let declarations =
            types.legal.iter().filter(|legal| legal.ty == address && address.is_int() && !address.is_vector());
        let Some(address_class) = declarations.map(|legal| legal.value).next() else {
            return Err(record.origin().error(format!("an address is a legal integer, which {address} is not")));
        };
        let register = |field| Ok(record.get::<Option<Record<'_>>>(field)?.and_then(|it| registers.of_record(it)));
        let counted = record.get::<Option<Record<'_>>>("Counted")?.map(|class| types.class_of(class));
        let count: Option<(RegId, ClassId)> = match (register("CountRegister")?, counted) {
            (Some(_), None) => {
                return Err(record.origin().error("a `CountRegister` needs the class that is `Counted`"));
            }
            (register, class) => register.zip(class),
        };
        let table = SignatureRules {
            arguments: &[],
            results: &[],
            address: (address, address_class),
            result_address: register("ResultAddress")?.map(|register| reader.seat(register)).transpose()?,
            returned_address: register("ReturnedAddress")?,
            count,
            preserved: &[],
            stack_start: size(record, "StackStart", 0)?,
            stack_alignment: power_of_two(record, "StackAlignment")?,
            pops: match (record.get("PopsArguments")?, record.get("PopsResultAddress")?) {
                (true, _) => Pops::Arguments,
                (false, true) => Pops::ResultAddress,
                (false, false) => Pops::Nothing,
            },
        };
        Ok(Self { table, arguments, results, preserved: registers.listed(record, "Preserved")? })
    }

    pub(super) fn table<'a>(&'a self, arena: &'a Bump) -> SignatureRules<'a> {
        let rules = |rules: &'a [OwnedRule]| &*arena.alloc_slice_fill_iter(rules.iter().map(OwnedRule::table));
        let (arguments, results) = (rules(&self.arguments), rules(&self.results));
        SignatureRules { arguments, results, preserved: &self.preserved, ..self.table }
    }
}

impl OwnedRule {
    fn may_split(&self) -> bool {
        matches!(self.rule.way, Way::InRegisters(RegisterRule { may_split: true, .. }))
    }

    fn table(&self) -> Rule<'_> {
        let way = match self.rule.way {
            Way::InRegisters(rule) => {
                Way::InRegisters(RegisterRule { seats: &self.seats, shadows: &self.shadows, ..rule })
            }
            way => way,
        };
        Rule { types: &self.types, way, ..self.rule }
    }
}

struct Reader<'a> {
    convention: Record<'a>,
    types: &'a Types,
    registers: &'a Registers,
    conditions: &'a mut Conditions,
    /// The bit of each narrowest register that the convention has named so far.
    units: FxHashMap<RegId, usize>,
}

impl Reader<'_> {
    fn rules(&mut self, field: &str) -> Result<Vec<OwnedRule>, Diagnostic> {
        self.convention.get::<Vec<Record<'_>>>(field)?.into_iter().map(|record| self.rule(record)).collect()
    }

    fn rule(&mut self, record: Record<'_>) -> Result<OwnedRule, Diagnostic> {
        let (mut seats, mut shadows) = (Vec::new(), Vec::new());
        let way = if record.is_a("tdgen.InRegisters") {
            (seats, shadows) = (self.seats(record, "Registers")?, self.seats(record, "Shadows")?);
            Way::InRegisters(self.register_rule(record, &seats)?)
        } else if record.is_a("tdgen.OnStack") {
            Way::OnStack(power_of_two(record, "Slot")?, power_of_two(record, "Alignment")?)
        } else if record.is_a("tdgen.ByReference") {
            Way::ByReference
        } else if record.is_a("tdgen.InParts") {
            Way::InParts(size(record, "Most", 1)?)
        } else {
            return Err(record
                .origin()
                .error("a rule is one of `InRegisters`, `OnStack`, `ByReference` and `InParts`"));
        };
        let kind: Record<'_> = record.get("Of")?;
        let role = |field, role: Role| Ok::<_, Diagnostic>(u8::from(kind.get::<bool>(field)?) * role as u8);
        let fill = match record.get::<Record<'_>>("Fill")?.written_name() {
            "WithSign" => Fill::Sign,
            "WithOnes" => Fill::Ones,
            "BySignedness" => Fill::BySignedness,
            name => return Err(record.origin().error(format!("`{name}` is not BySignedness, WithSign or WithOnes"))),
        };
        let rule = Rule {
            when: self.conditions.when(record)?,
            roles: role("Fixed", Role::Fixed)? | role("Named", Role::Named)? | role("Unnamed", Role::Unnamed)?,
            only_parts: kind.get("OnlyParts")?,
            types: &[],
            extend_to: size(record, "ExtendTo", 0)?,
            fill,
            at_high_end: record.get("AtHighEnd")?,
            way,
        };
        if let Way::InRegisters(RegisterRule { bits, .. }) = way
            && rule.extend_to > bits
        {
            return Err(record.origin().error(format!("registers of {bits} bits cannot hold {}", rule.extend_to)));
        }
        Ok(OwnedRule { rule, types: listed_types(record)?, seats, shadows })
    }

    fn register_rule(&self, record: Record<'_>, seats: &[Seat]) -> Result<RegisterRule<'static>, Diagnostic> {
        let class = self.types.class_of(record.get("Class")?);
        let Some(narrowest) = seats.iter().map(|seat| self.registers.bank(seat.0).bits).min() else {
            return Err(record.origin().error("`InRegisters` needs a register"));
        };
        let overlaps = |(at, seat): &(usize, &Seat)| seats[..*at].iter().any(|earlier| earlier.1 & seat.1 != 0);
        if let Some((_, seat)) = seats.iter().enumerate().find(overlaps) {
            let name = &self.registers.get(seat.0).name;
            return Err(record.origin().error(format!("`{name}` overlaps an earlier register of this rule")));
        }
        Ok(RegisterRule {
            class,
            bits: narrowest.min(self.types.class(class).bits),
            seats: &[],
            step: size(record, "Step", 1)?,
            may_split: record.get("MaySplit")?,
            closes: record.get("Closes")?,
            shadows: &[],
            copies: record.get("Copies")?,
        })
    }

    fn seats(&mut self, record: Record<'_>, field: &str) -> Result<Vec<Seat>, Diagnostic> {
        self.registers.listed(record, field)?.into_iter().map(|register| self.seat(register)).collect()
    }

    fn seat(&mut self, register: RegId) -> Result<Seat, Diagnostic> {
        let parts = &self.registers.get(register).parts;
        if !parts.is_empty() {
            return parts
                .iter()
                .try_fold(Seat(register, 0), |whole, &part| Ok(Seat(register, whole.1 | self.seat(part)?.1)));
        }
        let next = self.units.len();
        match *self.units.entry(register).or_insert(next) {
            MAX_UNITS.. => {
                Err(self.convention.origin().error(format!("this passes the limit of {MAX_UNITS} registers")))
            }
            unit => Ok(Seat(register, 1 << unit)),
        }
    }
}

fn listed_types(rule: Record<'_>) -> Result<Vec<tables::Types>, Diagnostic> {
    type Range = fn(u32, u32) -> tables::Types;
    const RANGES: [(&str, Range); 4] = [
        ("tdgen.Integers", tables::Types::Integers),
        ("tdgen.Floats", tables::Types::Floats),
        ("tdgen.Vectors", tables::Types::Vectors),
        ("tdgen.OddVectors", tables::Types::OddVectors),
    ];
    let read_one = |(value, _): (tdgen_dsl::Value<'_>, _)| {
        let wrong = || rule.origin().error(format!("`{value}` is no type, nor a range such as `Integers<1, 64>`"));
        let record = value.as_record().ok_or_else(wrong)?;
        match RANGES.iter().find(|(class, _)| record.is_a(class)) {
            Some((_, range)) => Ok(range(record.get("Least")?, record.get("Most")?)),
            None if record.is_a("Type") => read_type(record).and_then(|ty| fixed(rule, ty)).map(tables::Types::Just),
            None => Err(wrong()),
        }
    };
    rule.get::<Dag<'_>>("Types")?.args().map(read_one).collect()
}

fn fixed(rule: Record<'_>, ty: Type) -> Result<Type, Diagnostic> {
    if ty.is_scalable() {
        return Err(rule.origin().error(format!("a rule places only types of a fixed size, unlike {ty}")));
    }
    Ok(ty)
}

fn size(record: Record<'_>, field: &str, least: u32) -> Result<u32, Diagnostic> {
    let given: i64 = record.get(field)?;
    let size = u32::try_from(given).ok().filter(|size| (least..=MAX_SIZE).contains(size));
    size.ok_or_else(|| record.origin().error(format!("`{field}` is from {least} to {MAX_SIZE}, not {given}")))
}

fn power_of_two(record: Record<'_>, field: &str) -> Result<u32, Diagnostic> {
    match size(record, field, 1)? {
        size if size.is_power_of_two() => Ok(size),
        size => Err(record.origin().error(format!("`{field}` is a power of two, which {size} is not"))),
    }
}
