//! Makes the entry for a query.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::attempt::Searcher;
use super::entry::{Contents, Entry, Shape};
use super::templates::Collector;
use super::{masks, seeds};
use crate::lower::api::error::LowerError;
use crate::lower::api::operation::Operation;
use crate::lower::ir::bits::Bits;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::machine::{Consulted, Machine};
use crate::lower::ir::query::Query;
use crate::lower::ir::signature::Signature;
use crate::lower::recipe::budget::UNLIMITED;
use crate::lower::recipe::caller;
use crate::lower::recipe::emitter::Emitter;
use crate::lower::search::cheapest::PlanCache;
use crate::parts::Layout;
use crate::{Op, Type};

/// For a constant in more registers than this, seeds would take longer than the searches that they spare.
const MOST_SEEDED_PARTS: u32 = 4;

/// Makes entries for one machine. It keeps the plans for plain keys, which those for constants and masks build on.
#[derive(Default)]
pub struct Generator {
    plans: PlanCache,
}

impl Generator {
    /// The entry that a table has for a query, with the conditions that it rests on.
    pub fn watched_entry(&self, machine: Machine<'_>, query: Query) -> (Option<Entry>, Consulted) {
        let consulted = Consulted::new(machine.truths);
        let entry = self.entry(Machine { consulted: Some(&consulted), ..machine }, query).ok();
        (entry.filter(|entry| entry.is_worth_its_space(query)), consulted)
    }

    pub(crate) fn entry(&self, machine: Machine<'_>, query: Query) -> Result<Entry, LowerError> {
        if query.options.op == Op::Shuffle {
            let register = Layout::new(machine.legalizer, query.ty).expect("the type is legal").register;
            let lists =
                [false, true].map(|has_two_sources| masks::matchers(self.sharing(machine), query.ty, has_two_sources));
            return Ok(Entry(Contents::Masks(register, lists)));
        }
        if query.constants == 0 {
            return exact(Searcher { machine, plans: None }, query.operation(), query.ty, &[]);
        }
        with_collector(self.sharing(machine), query, |mut collector, types| {
            let is_small = |ty: Type| {
                ty.element_bits() <= 64
                    && Layout::new(machine.legalizer, ty).is_ok_and(|it| it.count() <= MOST_SEEDED_PARTS)
            };
            Ok(match *types {
                [ty] if is_small(ty) && query.are_splats => {
                    collector.sow_splats(ty);
                    collector.wide()
                }
                [ty] if is_small(ty) && query.options.op != Op::Swizzle => {
                    seeds::vectors(ty).into_iter().for_each(|seed| collector.sow(&[seed]));
                    collector.exact()
                }
                _ => collector.exact(),
            })
        })
    }

    /// An entry with at most one template: for these constants, and for any that would lead the search the same way.
    pub(crate) fn template_for(
        &self,
        machine: Machine<'_>,
        query: Query,
        constants: &[Option<Bits>],
    ) -> Result<Entry, LowerError> {
        let seed: Vec<Bits> = constants.iter().flatten().cloned().collect();
        self.explained(machine, |searcher| {
            with_collector(searcher, query, |mut collector, _| match collector.search(&seed) {
                Ok(()) => Ok(collector.exact()),
                Err((ledger, stop)) => Err(ledger.error(machine, query.options.op, query.ty, stop)),
            })
        })
    }

    /// A plain entry for just these constants and this mask.
    pub(crate) fn entry_for(
        &self,
        machine: Machine<'_>,
        operation: Operation<'_>,
        ty: Type,
        constants: &[Option<Bits>],
    ) -> Result<Entry, LowerError> {
        self.explained(machine, |searcher| exact(searcher, operation, ty, constants))
    }

    fn sharing<'a>(&'a self, machine: Machine<'a>) -> Searcher<'a> {
        Searcher { machine, plans: Some(&self.plans) }
    }

    /// Remembered plans do not say why they are missing, so a failure is searched again for its reason.
    fn explained(
        &self,
        machine: Machine<'_>,
        search: impl Fn(Searcher<'_>) -> Result<Entry, LowerError>,
    ) -> Result<Entry, LowerError> {
        search(self.sharing(machine)).or_else(|_| search(Searcher { machine, plans: None }))
    }
}

fn exact(
    searcher: Searcher<'_>,
    operation: Operation<'_>,
    ty: Type,
    constants: &[Option<Bits>],
) -> Result<Entry, LowerError> {
    let machine = searcher.machine;
    let signature = machine.signature(operation, ty)?;
    let constants: Vec<_> = constants.iter().map(|bits| bits.clone().map(Constant::from)).collect();
    let is_constant = |position: usize| constants.get(position).is_some_and(Option::is_some);
    let found = searcher
        .attempt(&RefCell::default(), UNLIMITED, |e| caller::emit(e, operation, &signature, &constants))
        .map_err(|(ledger, stop)| {
            let missing = machine.missing_immediate(signature.op, ty, is_constant);
            missing.unwrap_or_else(|| ledger.error(machine, operation.op(), ty, stop))
        })?;
    let parts =
        machine.operand_parts(&signature).enumerate().map(|(at, parts)| if is_constant(at) { 0 } else { parts });
    Ok(Entry(Contents::Plain(parts.collect(), found.sequence)))
}

/// Makes an entry for constants. `collect` gets the type of each constant, and gives the templates.
fn with_collector(
    searcher: Searcher<'_>,
    query: Query,
    collect: impl FnOnce(Collector<'_, '_>, &[Type]) -> Result<super::entry::Templates, LowerError>,
) -> Result<Entry, LowerError> {
    let signature = searcher.machine.signature(query.operation(), query.ty)?;
    let shapes = shapes(searcher.machine, query, &signature);
    let types: Vec<Type> =
        shapes.iter().filter_map(|shape| if let Shape::Constant(ty) = *shape { Some(ty) } else { None }).collect();
    let recipe = |e: &mut Emitter<'_, '_>, constants: &[Constant]| {
        let mut constants = constants.iter().cloned();
        let by_operand: Vec<_> =
            (0..shapes.len()).map(|at| query.is_constant(at).then(|| constants.next()).flatten()).collect();
        caller::emit(e, query.operation(), &signature, &by_operand)
    };
    let inputs = types.iter().map(|ty| if query.are_splats { ty.element_bits() } else { ty.bits() }).collect();
    let vector = types.first().copied().filter(|_| !query.are_splats);
    let templates = collect(Collector::new(searcher, inputs, UNLIMITED, &recipe).for_lanes_of(vector), &types)?;
    Ok(Entry(Contents::Constants(shapes, templates)))
}

fn shapes(machine: Machine<'_>, query: Query, signature: &Signature) -> Vec<Shape> {
    let shape = |(position, (&ty, parts))| {
        if query.is_constant(position) { Shape::Constant(ty) } else { Shape::Registers(parts) }
    };
    signature.operands.iter().zip(machine.operand_parts(signature)).enumerate().map(shape).collect()
}
