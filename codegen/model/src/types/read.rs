//! Reads and checks the records that say how types fit registers.

use std::mem;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Diagnostic, Record, Records};
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::legalize::{ClassKind, Declared, MAX_GUARDS, Preference};
use tdgen_runtime::{ClassId, ConventionId, Op, Type, counted};

use super::{Convention, RegisterClass, Types, read_type};
use crate::conditions::Conditions;
use crate::names::OwnNames;

/// The most register classes, and the most conventions: each has a 16-bit number.
const MAX_RECORDS: usize = u16::MAX as usize;
const MAX_CLASS_BITS: u32 = Type::MAX_BITS * Type::MAX_LANES;

impl Types {
    /// Reads every record about types, going on after an error.
    pub fn read(records: &Records, conditions: &mut Conditions, errors: &mut Vec<Diagnostic>) -> Self {
        let own_conventions = OwnNames::among(records, records.derived_from("CallingConv"));
        let mut reader = Reader {
            types: Self::default(),
            guards: FxHashMap::default(),
            has_passed_guard_limit: false,
            conditions,
            own_conventions,
        };
        let steps: [(&str, ReadOne<'_>); 7] = [
            ("RegisterClass", Reader::register_class),
            ("Legal", Reader::legal),
            ("TypeAction", Reader::type_action),
            ("Booleans", Reader::booleans),
            ("tdgen.PassedAs", Reader::passed_as),
            ("tdgen.PassedByReference", Reader::by_reference),
            ("CallingConv", Reader::convention),
        ];
        for (class, read_one) in steps {
            errors.extend(records.derived_from(class).filter_map(|record| read_one(&mut reader, record).err()));
        }

        let mut types = reader.types;
        types.legal.sort_by_key(|entry| entry.ty);
        types.preferences.sort_by_key(|entry| entry.ty);
        types.booleans.sort_by_key(|entry| entry.ty);
        types.passed_as.sort_by_key(|entry| entry.ty);
        types.most_parts.sort_by_key(|entry| entry.ty);
        types
    }
}

type ReadOne<'a> = fn(&mut Reader<'a>, Record<'a>) -> Result<(), Diagnostic>;

struct Reader<'a> {
    types: Types,
    guards: FxHashMap<ConditionId, u16>,
    has_passed_guard_limit: bool,
    conditions: &'a mut Conditions,
    own_conventions: OwnNames<'a>,
}

impl<'a> Reader<'a> {
    fn register_class(&mut self, record: Record<'_>) -> Result<(), Diagnostic> {
        // A faulty class still gets a number, and a width that holds anything, so that its uses raise no more errors.
        let id = next_id(record, self.types.classes.len(), "register classes");
        self.types.class_ids.insert(record.name().to_owned(), ClassId(*id.as_ref().unwrap_or(&0)));
        id?;
        let bits = record.get::<i64>("Bits").and_then(|bits| match u32::try_from(bits) {
            Ok(bits @ 1..=MAX_CLASS_BITS) => Ok(bits),
            _ => Err(record.origin().error(format!(
                "register class `{}` is {bits} bits wide; a register has from 1 bit to the limit of {MAX_CLASS_BITS}",
                record.name()
            ))),
        });
        let kinds = [("tdgen.SlidingLanes", ClassKind::Sliding), ("tdgen.SpreadLanes", ClassKind::Spread)];
        let kind = kinds.into_iter().find(|(class, _)| record.is_a(class)).map_or(ClassKind::Plain, |(_, kind)| kind);
        let name = record.name().to_owned();
        self.types.classes.push(RegisterClass { name, bits: *bits.as_ref().unwrap_or(&MAX_CLASS_BITS), kind });
        bits.map(drop)
    }

    fn legal(&mut self, record: Record<'_>) -> Result<(), Diagnostic> {
        let id = self.types.class_of(record.get("Registers")?);
        let declared = self.declare(record, id)?;
        let class @ RegisterClass { name, bits, .. } = self.types.class(id);
        if let Some(Declared { ty, .. }) = declared.iter().find(|entry| !class.has_room_for(entry.ty)) {
            let message = format!(
                "{ty} has {} bits, which do not fit the {} of class `{name}`",
                ty.bits(),
                counted(*bits, "bit")
            );
            return Err(record.origin().error(message));
        }
        self.types.legal.extend(declared);
        Ok(())
    }

    fn type_action(&mut self, record: Record<'_>) -> Result<(), Diagnostic> {
        let preference = match (record.get::<Record<'_>>("Prefer")?.written_name(), record.get("InFloatRegister")?) {
            ("SoftPromote", true) => Preference::SoftPromoteInFloatRegister,
            ("SoftPromote", false) => Preference::SoftPromote,
            ("Promote", _) => Preference::Promote,
            ("Soften", _) => Preference::Soften,
            ("Widen", _) => Preference::Widen,
            ("Split", _) => Preference::Split,
            ("Scalarize", _) => Preference::Scalarize,
            (name, _) => {
                let error = record.origin().error(format!("`{name}` is not an action that the legalizer knows"));
                return Err(error.with_help("use Promote, SoftPromote, Soften, Widen, Split or Scalarize"));
            }
        };
        let declared = self.declare(record, preference)?;
        self.types.preferences.extend(declared);
        Ok(())
    }

    fn booleans(&mut self, record: Record<'_>) -> Result<(), Diagnostic> {
        let extend = match record.get::<Record<'_>>("Extend")?.written_name() {
            "sext" => Op::SExt,
            "zext" => Op::ZExt,
            name => return Err(record.origin().error(format!("booleans extend by `sext` or `zext`, not by `{name}`"))),
        };
        let declared = self.declare(record, extend)?;
        self.types.booleans.extend(declared);
        Ok(())
    }

    fn passed_as(&mut self, record: Record<'_>) -> Result<(), Diagnostic> {
        let like = read_type(record.get("Like")?)?;
        let declared = self.declare(record, like)?;
        let fits = |ty: Type| ty.is_scalable() == like.is_scalable() && ty.element_bits() <= like.element_bits();
        if let Some(Declared { ty, .. }) = declared.iter().find(|entry| !fits(entry.ty)) {
            return Err(record.origin().error(format!("the lanes of {ty} do not fit in those of {like}")));
        }
        self.types.passed_as.extend(declared);
        Ok(())
    }

    fn by_reference(&mut self, record: Record<'_>) -> Result<(), Diagnostic> {
        let (ty, guard) = (read_type(record.get("Part")?)?, self.guard(record)?);
        self.types.most_parts.push(Declared { ty, guard, value: record.get("Most")? });
        Ok(())
    }

    fn convention(&mut self, record: Record<'a>) -> Result<(), Diagnostic> {
        // As with a class, a faulty convention still gets a number.
        let id = next_id(record, self.types.conventions.len(), "calling conventions");
        self.types.convention_ids.insert(record.name().to_owned(), ConventionId(*id.as_ref().unwrap_or(&0)));
        id?;
        let mut convention = Convention {
            name: String::new(),
            origin: record.origin(),
            guard: 0,
            rules: vec![],
            applies_to_parts: false,
        };
        let outcome = self.fill_convention(record, &mut convention);
        self.types.conventions.push(convention);
        outcome
    }

    fn fill_convention(&mut self, record: Record<'a>, convention: &mut Convention) -> Result<(), Diagnostic> {
        let name = self.own_conventions.resolve(record, record.get("Name")?);
        if name.is_empty() {
            return Err(record.origin().error("a calling convention needs a name"));
        }
        if let Some(first) = self.types.conventions.iter().find(|other| other.name == name) {
            let error = record.origin().error(format!("two calling conventions are named `{name}`"));
            return Err(error.with_label(first.origin.span(), "the first is here"));
        }
        convention.name = name;
        convention.guard = self.guard(record)?;
        convention.applies_to_parts = record.get("AppliesToParts")?;
        for rule in record.get::<Vec<Record<'_>>>("Rules")? {
            let class = self.types.class_of(rule.get("Registers")?);
            convention.rules.extend(listed_types(rule)?.into_iter().map(|ty| (ty, class)));
        }
        // The sort is stable, so the first rule that names a type is the one kept.
        convention.rules.sort_by_key(|rule| rule.0);
        convention.rules.dedup_by_key(|rule| rule.0);
        Ok(())
    }

    /// Says `value` of each of the record's types, under its condition.
    fn declare<T: Copy>(&mut self, record: Record<'_>, value: T) -> Result<Vec<Declared<T>>, Diagnostic> {
        let guard = self.guard(record)?;
        Ok(listed_types(record)?.into_iter().map(|ty| Declared { ty, guard, value }).collect())
    }

    fn guard(&mut self, record: Record<'_>) -> Result<u16, Diagnostic> {
        let condition = self.conditions.when(record)?;
        if let Some(&guard) = self.guards.get(&condition) {
            return Ok(guard);
        }
        if self.types.guards.len() == MAX_GUARDS {
            if mem::replace(&mut self.has_passed_guard_limit, true) {
                // The description fails already, and one error says why.
                return Ok(0);
            }
            let message = format!("the records about types pass the limit of {MAX_GUARDS} distinct `When` conditions");
            return Err(record.origin().error(message));
        }
        let guard = self.types.guards.len() as u16;
        self.types.guards.push(condition);
        self.guards.insert(condition, guard);
        Ok(guard)
    }
}

fn listed_types(record: Record<'_>) -> Result<Vec<Type>, Diagnostic> {
    record.get::<Vec<Record<'_>>>("Types")?.into_iter().map(read_type).collect()
}

fn next_id(record: Record<'_>, count: usize, what: &str) -> Result<u16, Diagnostic> {
    if count >= MAX_RECORDS {
        return Err(record.origin().error(format!("the description passes the limit of {MAX_RECORDS} {what}")));
    }
    Ok(count as u16)
}
