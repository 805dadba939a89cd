//! The queries that a table answers.

use alloc::vec::Vec;

use crate::isa::tables::SlotKindRow;
use crate::lower::api::operation::{ConditionForm, Operation, Options};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::query::Query;
use crate::lower::search::findings::Findings;
use crate::lower::search::probe::Probe;
use crate::{IntrinsicId, Op, OpShape, Type, TypeTables};

/// Every compiler has these, whether or not they are legal.
const USUAL_SCALARS: [Type; 6] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::F32, Type::F64];

const MOST_UNROLLED_LANES: u32 = 16;

impl Machine<'_> {
    /// Each operation on each legal type and usual scalar: on registers, with a constant, and with each lane or any
    /// mask.
    pub fn table_queries(self) -> Vec<Query> {
        let mut types: Vec<Type> = self.legalizer.legal_types().filter(|&ty| self.is_worth_a_table(ty)).collect();
        types.extend(USUAL_SCALARS.into_iter().filter(|&ty| !self.legalizer.is_legal(ty)));
        let intrinsics = (0..self.tables.intrinsics.len()).map(|id| Op::Intrinsic(IntrinsicId(id as u16)));
        let mut queries = Vec::new();
        for op in Op::ALL.iter().copied().chain(intrinsics) {
            for &ty in &types {
                self.add_queries(op, ty, &types, &mut queries);
            }
        }
        queries.retain(|query| query.table_key().is_some());
        queries
    }

    /// Those of the [`table_queries`](Self::table_queries) that may have an answer.
    pub fn answerable_queries(self, types: &TypeTables<'_>) -> Vec<Query> {
        let mut probe = Probe::new(self, &Findings::new(types));
        self.table_queries().into_iter().filter(|&query| probe.may_answer(query)).collect()
    }

    fn is_worth_a_table(self, ty: Type) -> bool {
        if self.legalizer.class_of(ty).is_some_and(|class| self.slides_in(class)) {
            // Such registers hold over a hundred types, of which a few are in common use.
            let lanes = if ty.element_bits() == 1 { 2..=16 } else { 128 / ty.element_bits()..=128 / ty.element_bits() };
            return lanes.contains(&ty.lanes());
        }
        // Where no instruction works on vectors, a long one takes hundreds of steps for any operation.
        ty.lanes() <= MOST_UNROLLED_LANES && !ty.is_scalable() || !self.tables.vector_results.is_empty()
    }

    fn add_queries(self, op: Op, ty: Type, types: &[Type], queries: &mut Vec<Query>) {
        let operation = Operation::new(op);
        let plain = Query::plain(operation, ty);
        let with = |constants: u8, are_splats| Query { constants, are_splats, ..plain };
        let is_derived = op.derived_position().is_some();
        match op.shape() {
            // Few of these mean anything on a condition.
            _ if is_derived && ty.element() == Type::I1 && !matches!(op, Op::AndNot | Op::BitSelect) => return,
            OpShape::Lanes if op == Op::Shuffle => return queries.extend(Query::masks(self.legalizer, ty)),
            OpShape::Conversion => {
                let results = types.iter().filter(|&&to| op.accepts(&[ty], to));
                return queries.extend(results.map(|&to| Query::plain(operation.to(to), ty)));
            }
            _ => {}
        }
        let Ok(signature) = self.signature(operation, ty) else { return };
        if matches!(op, Op::Intrinsic(_)) && signature.written_operands.first().is_some_and(|&first| first != ty) {
            // Callers name an intrinsic by its first operand.
            return;
        }
        queries.push(plain);
        if op.is_comparison() {
            let held = Query::plain(if ty.is_vector() { operation.in_lanes() } else { operation.in_flag() }, ty);
            let with_constant = Query { constants: 0b10, are_splats: true, ..held };
            queries
                .extend([held].into_iter().chain((op.integer().is_some() && !ty.is_vector()).then_some(with_constant)));
        }
        let is_bitwise = matches!(op, Op::And | Op::Or | Op::Xor);
        match (op, op.shape()) {
            (Op::FShl | Op::FShr, _) => queries.push(with(0b100, true)),
            (Op::ShlScalar | Op::LShrScalar | Op::AShrScalar, _) => queries.push(with(0b10, true)),
            // A constant seldom shortens these, so each kind of constant is left to one search.
            _ if is_derived && op.index_operand().is_none() => {}
            // Nobody divides or shifts a condition by a constant, and such searches take the longest.
            (_, OpShape::IntBinary | OpShape::IntCompare) if ty.element() == Type::I1 && !is_bitwise => {}
            (_, OpShape::IntBinary) if ty.is_vector() => {
                queries.extend([with(0b10, true), with(0b01, true)]);
                queries.extend((!ty.is_scalable()).then(|| with(0b10, false)));
            }
            (_, OpShape::IntBinary | OpShape::IntCompare | OpShape::FloatBinary | OpShape::FloatCompare) => {
                queries.extend([with(0b10, true), with(0b01, true)]);
            }
            (Op::Splat, _) => queries.extend([with(0b01, true), Query::plain(operation.to(ty), ty.element())]),
            (Op::BuildVector, _) => queries.push(Query::plain(operation.to(ty), ty.element())),
            (Op::Concat, _) => queries.push(Query::plain(operation.to(signature.written_result), ty)),
            _ if op.index_operand().is_some() => {
                queries.extend((0..ty.lanes()).map(|lane| Query::plain(operation.lane(lane), ty)));
            }
            _ => {
                let operands = self.intrinsic_operands(op);
                let immediates =
                    (0..u8::BITS).zip(operands).filter(|(_, slot)| matches!(slot.kind, SlotKindRow::Immediate(..)));
                let constants = immediates.fold(0, |constants, (position, _)| constants | 1 << position);
                queries.extend((constants != 0).then(|| with(constants, true)));
            }
        }
    }
}

impl Probe<'_> {
    /// Whether a query is worth an entry. A search for the cheapest plan takes longest where there is none.
    pub fn may_answer(&mut self, query: Query) -> bool {
        let needs_constants = matches!(query.options.op, Op::Intrinsic(_)) && query.constants != 0;
        // A probe's plans have no steps in which to find a flag.
        let as_value = Operation { options: Options { condition: ConditionForm::Native, ..query.options }, mask: None };
        query.options.op == Op::Shuffle || needs_constants || self.lowers(as_value, query.ty).is_ok()
    }
}
