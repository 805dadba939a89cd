//! Finds the entry for a call, in a table or else in the cache, and replays it.

use smallvec::SmallVec;

use super::api::builder::{Arg, Builder, Call, Move, Values};
use super::api::error::LowerError;
use super::api::operation::{ConditionForm, Operation, Options};
use super::cache::{CallKey, ProgramCache, Stored};
use super::ir::bits;
use super::ir::format::Pools;
use super::ir::machine::Machine;
use super::ir::mask::Mask;
use super::ir::query::Query;
use super::mirror;
use super::replay::masks::Matchers;
use super::replay::program::{Output, Program};
use super::replay::templates::Miss;
use super::table::ProgramTable;
use crate::{ClassId, ConventionId, InstId, Instruction, Op, Operand, Register, Type};

/// A query keeps this many further templates. Past those, a search is quicker than going through more.
const MOST_FURTHER_TEMPLATES: u32 = 64;

/// The first register of a result. The output has any others.
type Lowered<V> = Result<V, LowerError>;

/// Lowers operations on one machine.
#[derive(Clone, Copy)]
pub struct Lowerer<'a> {
    pub machine: Machine<'a>,
    pub table: &'a ProgramTable<'a>,
    /// The machine's class in the table, if it has one.
    pub class: Option<u32>,
    pub cache: &'a ProgramCache,
}

impl<'a> Lowerer<'a> {
    /// A lowerer with no table, which makes each entry on its first use.
    pub fn searching(machine: Machine<'a>, cache: &'a ProgramCache) -> Self {
        Self { machine, table: &ProgramTable::EMPTY, class: None, cache }
    }

    /// Hands the builder the cheapest sequence, and gives the registers of its result.
    #[inline]
    pub fn lower<I: Instruction, B: Builder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<Values<B::Value>, LowerError> {
        let mut out = Output::new(&self.machine, builder);
        let first = self.give(operation, ty, args, &mut out)?;
        Ok(out.result(first))
    }

    /// Hands the builder the cheapest sequence that leaves a comparison in a flag, and gives that flag's number.
    #[inline]
    pub fn lower_to_flag<I: Instruction, B: Builder<I>>(
        &self,
        comparison: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<usize, LowerError> {
        let mut out = Output::new(&self.machine, builder);
        self.give(comparison.in_flag(), ty, args, &mut out)?;
        Ok(out.flag.into())
    }

    /// The cost of the sequence that [`lower`](Self::lower) gives for operands in registers.
    #[inline]
    pub fn cost(&self, operation: Operation<'_>, ty: Type) -> Result<u32, LowerError> {
        if self.machine.linkage.is_big_endian {
            return self.cost_of_mirrored(operation, ty);
        }
        if operation.op() == Op::Shuffle {
            return self.cost_of_shuffle(operation, ty);
        }
        self.with_entry(&Query::plain(operation, ty), Program::cost_of)
    }

    #[inline]
    pub(super) fn give<I: Instruction, B: Builder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        out: &mut Output<'_, I, B>,
    ) -> Lowered<B::Value> {
        if self.machine.linkage.is_big_endian {
            return self.mirrored(operation, ty, args, out);
        }
        self.as_in_tables(operation, ty, args, out)
    }

    /// Lowers with lane 0 lowest, which is how every rule and table counts.
    #[inline]
    fn as_in_tables<I: Instruction, B: Builder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        out: &mut Output<'_, I, B>,
    ) -> Lowered<B::Value> {
        if operation.op() == Op::Shuffle {
            return self.shuffle(operation, ty, args, out);
        }
        if args.iter().any(|arg| arg.registers().is_none()) {
            return self.with_constants(operation, ty, args, out);
        }
        let run = |pools: &Pools<'_>, entry| Some(out.run(Program::for_args(pools, entry, args)?, args, &[]));
        self.with_entry(&Query::plain(operation, ty), run)?.ok_or_else(|| self.wrong_call(operation, ty, args))
    }

    /// Lowers with lane 0 highest.
    #[cold]
    #[inline(never)]
    fn mirrored<I: Instruction, B: Builder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        out: &mut Output<'_, I, B>,
    ) -> Lowered<B::Value> {
        if mirror::takes_several_operations(self.machine, operation, ty) {
            // A later one may fail, and an error must leave the builder with nothing.
            let units = alloc::vec![(); args.iter().filter_map(Arg::registers).map(<[_]>::len).max().unwrap_or(0)];
            let unit_args: SmallVec<[_; 4]> =
                args.iter().map(|arg| arg.with_registers(|parts| &units[..parts.len()])).collect();
            self.through_mirror(operation, ty, &unit_args, &mut Output::new(&self.machine, &mut Discard))?;
        }
        self.through_mirror(operation, ty, args, out)
    }

    fn through_mirror<I: Instruction, B: Builder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        out: &mut Output<'_, I, B>,
    ) -> Lowered<B::Value> {
        let values = mirror::lower(self.machine, operation, ty, args, &mut |operation, ty, args| {
            let mut step = Output::new(&self.machine, &mut *out.builder);
            step.state = out.state;
            let first = self.as_in_tables(operation, ty, args, &mut step)?;
            (out.cost, out.flag, out.state) = (out.cost + step.cost, step.flag, step.state);
            Ok(step.result(first))
        })?;
        Ok(out.set_result(values))
    }

    #[cold]
    fn cost_of_mirrored(&self, operation: Operation<'_>, ty: Type) -> Result<u32, LowerError> {
        let signature = self.machine.signature(operation, ty)?;
        let units = alloc::vec![(); self.machine.operand_parts(&signature).max().unwrap_or(0) as usize];
        let args: SmallVec<[_; 4]> =
            self.machine.operand_parts(&signature).map(|count| Arg::Registers(&units[..count as usize])).collect();
        let mut builder = Discard;
        let mut out = Output::new(&self.machine, &mut builder);
        self.through_mirror(operation, ty, &args, &mut out)?;
        Ok(out.cost)
    }

    fn in_cache(&self, query: &Query) -> Result<&'a Stored, LowerError> {
        let Self { machine, cache, .. } = *self;
        if query.options.lane.is_some_and(|lane| lane >= query.ty.lanes()) {
            // There is no end to such errors, so they are not kept.
            machine.signature(query.operation(), query.ty)?;
        }
        let cached = cache.entries.get_or_make(query, || cache.generator.entry(machine, *query).map(Stored::new));
        cached.as_ref().map_err(LowerError::clone)
    }

    #[inline]
    pub(super) fn with_entry<T>(
        &self,
        query: &Query,
        read: impl FnOnce(&Pools<'a>, u32) -> T,
    ) -> Result<T, LowerError> {
        let stored;
        let (pools, entry) = match self.class.and_then(|class| self.table.find(class, query)) {
            Some(entry) => (&self.table.pools, entry),
            None => {
                let cached = self.in_cache(query)?;
                stored = cached.pools();
                (&stored, cached.offset)
            }
        };
        Ok(read(pools, entry))
    }

    #[inline(never)]
    fn with_constants<I: Instruction, B: Builder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        out: &mut Output<'_, I, B>,
    ) -> Lowered<B::Value> {
        if let Some((lane, others)) = constant_index(operation, ty, args) {
            return self.as_in_tables(operation.lane(lane), ty, others, out);
        }
        // Moving a query that was just written field by field would stall the processor.
        let mut query = Query::plain(operation, ty);
        if note_constants(&mut query, args).is_none() || !query.are_splats && ty.is_scalable() {
            return self.one_call(operation, ty, args, out);
        }
        match self.with_entry(&query, |pools, entry| out.run_template(pools, entry, query.are_splats, args))? {
            Ok(result) => Ok(result),
            Err(Miss::Guards) => self.by_further_templates(&query, args, out),
            // The arguments are wrong, or only looked like splats.
            Err(Miss::Arguments) => self.one_call(operation, ty, args, out),
        }
    }

    /// Goes through the templates that earlier constants have led to, and adds one if these meet none of their guards.
    #[inline(never)]
    fn by_further_templates<I: Instruction, B: Builder<I>>(
        &self,
        &query: &Query,
        args: &[Arg<'_, B::Value>],
        out: &mut Output<'_, I, B>,
    ) -> Lowered<B::Value> {
        let Self { machine, cache, .. } = *self;
        for number in 0..MOST_FURTHER_TEMPLATES {
            let stored = match cache.templates.get(&(query, number)) {
                Some(stored) => stored,
                None if cache.has_room()
                    && cache.calls.get(&CallKey::new(query.operation(), query.ty, args)).is_none() =>
                {
                    let constants = machine.checked_constants(query.operation(), query.ty, args)?;
                    let made = cache.generator.template_for(machine, query, &constants)?;
                    if made.has_no_template() {
                        break;
                    }
                    cache.templates.get_or_make(&(query, number), || cache.charge(Stored::new(made), 0))
                }
                None => break,
            };
            if let Ok(result) = out.run_template(&stored.pools(), stored.offset, query.are_splats, args) {
                return Ok(result);
            }
        }
        self.one_call(query.operation(), query.ty, args, out)
    }

    #[inline(never)]
    fn shuffle<I: Instruction, B: Builder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        out: &mut Output<'_, I, B>,
    ) -> Lowered<B::Value> {
        let Options { to, lane, storage_only, condition, .. } = operation.options;
        if let &[Arg::Registers(&[a]), Arg::Registers(&[b])] = args
            && (to.is_none_or(|to| to == ty) && lane.is_none() && !(storage_only && ty.element() == Type::F16))
            && condition == ConditionForm::Native
            && let Some(query) = Query::masks(self.machine.legalizer, ty)
            && let Some(mask) = operation.mask.filter(|mask| mask.len() == ty.lanes() as usize).and_then(Mask::new)
        {
            return self.with_entry(&query, |pools, entry| Matchers::at(pools, entry).shuffle(&mask, [a, b], out));
        }
        self.one_call(operation, ty, args, out)
    }

    /// Searches for these very constants and this mask, and keeps the program while there is room.
    #[inline(never)]
    fn one_call<I: Instruction, B: Builder<I>>(
        &self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        out: &mut Output<'_, I, B>,
    ) -> Lowered<B::Value> {
        let Self { machine, cache, .. } = *self;
        let (key, made) = (CallKey::new(operation, ty, args), &mut None);
        let stored = match cache.calls.get(&key) {
            Some(stored) => stored,
            None => {
                let constants = machine.checked_constants(operation, ty, args)?;
                let stored = Stored::new(cache.generator.entry_for(machine, operation, ty, &constants)?);
                if cache.has_room() {
                    cache.calls.get_or_make(&key, || cache.charge(stored, key.len()))
                } else {
                    made.insert(stored)
                }
            }
        };
        match Program::for_args(&stored.pools(), stored.offset, args) {
            Some(program) => Ok(out.run(program, args, &[])),
            None => Err(self.wrong_call(operation, ty, args)),
        }
    }

    fn cost_of_shuffle(&self, operation: Operation<'_>, ty: Type) -> Result<u32, LowerError> {
        let parts = match Query::masks(self.machine.legalizer, ty).filter(|_| !operation.options.storage_only) {
            Some(_) => 1,
            None => self.machine.operand_parts(&self.machine.signature(operation, ty)?).next().unwrap_or(0),
        };
        let (registers, mut builder) = (alloc::vec![(); parts as usize], Discard);
        let mut out = Output::new(&self.machine, &mut builder);
        self.shuffle(operation, ty, &[Arg::Registers(&registers); 2], &mut out)?;
        Ok(out.cost)
    }

    #[cold]
    fn wrong_call<V>(&self, operation: Operation<'_>, ty: Type, args: &[Arg<'_, V>]) -> LowerError {
        self.machine.checked_constants(operation, ty, args).expect_err("an entry takes the arguments of its signature")
    }
}

/// The lane that a constant index names, and the other arguments.
#[inline]
fn constant_index<'s, 'a, V>(
    operation: Operation<'_>,
    ty: Type,
    args: &'s [Arg<'a, V>],
) -> Option<(u32, &'s [Arg<'a, V>])> {
    let (index, others) = args.split_last()?;
    (operation.op().index_operand()? == others.len() && operation.options.lane.is_none()).then_some(())?;
    let lane = match *index {
        Arg::Splat(number) => number as u32,
        Arg::Constant(bytes) => u32::from_le_bytes(bytes.try_into().ok()?),
        Arg::Registers(_) => return None,
    };
    (lane < ty.lanes()).then_some((lane, others))
}

/// Says in a query which arguments are constants, unless one of those comes too late to have a bit.
#[inline]
fn note_constants<V>(query: &mut Query, args: &[Arg<'_, V>]) -> Option<()> {
    let (op, ty) = (query.options.op, query.ty);
    query.are_splats = true;
    for (position, arg) in args.iter().enumerate() {
        query.are_splats &= match arg {
            Arg::Registers(_) => continue,
            Arg::Splat(_) => true,
            Arg::Constant(bytes) => !ty.is_vector() || looks_like_splat(op, ty, position, bytes),
        };
        query.constants |= 1u8.checked_shl(position.try_into().ok()?)?;
    }
    Some(())
}

/// A guess from the operation's own type, which nearly every operand has. The entry checks it.
#[inline]
fn looks_like_splat(op: Op, ty: Type, position: usize, bytes: &[u8]) -> bool {
    let has_own_lanes = (op, position) != (Op::Select, 0) && ty.element_bits().is_multiple_of(8);
    has_own_lanes && bits::bytes_repeat(bytes, ty.element_bits() as usize / 8)
}

/// The builder for one who wants only the cost.
struct Discard;

impl Builder<InstId> for Discard {
    type Value = ();

    fn new_value(&mut self, _: Register<ClassId>) {}
    fn instruction(&mut self, _: InstId, _: &[()], _: &[Operand<()>]) {}
    fn constant(&mut self, (): (), _: &[u8]) {}
    fn move_bits(&mut self, (): (), _: Move<()>) {}
    fn call(&mut self, _: &[()], _: Call<'_, (), ConventionId>) {}
}
