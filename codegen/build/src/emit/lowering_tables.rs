//! The static `LOWERING`, from which the runtime lowers operations.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_runtime::isa::states::{Needs, StateTables, VectorSetter};
use tdgen_runtime::isa::tables::{
    CallRow, InstructionRow, IntrinsicRow, LoweringTables, MaskPattern, Pattern, RuleNode, RuleRow, RuleStep,
    SlotKindRow, SlotRow, Term,
};
use tdgen_runtime::isa::transfers::{Fill, Holder, LaneTransfer, Piece, Route, TransferTables};
use tdgen_runtime::{Assumptions, Op};

use super::text::{debug, numbers, run};
use super::types::type_text;

/// The rows are written as text, and `{:?}` of a string is a literal that holds just that string.
pub(super) fn emit(tables: &LoweringTables<'_>) -> TokenStream {
    let instructions = numbers(tables.instructions.iter().map(instruction));
    let intrinsics = numbers(tables.intrinsics.iter().map(intrinsic));
    let rules = numbers(tables.rules.iter().map(rule));
    let calls = numbers(tables.calls.iter().map(call));
    let definitions = numbers(tables.definitions.iter().map(|terms| definition(terms)));
    let vector_results = numbers(tables.vector_results.iter().map(debug));
    let (outputs, assumes) = (tables.outputs, tables.assumes.bits());
    let slots = numbers(tables.slots.iter().map(slot));
    let patterns = numbers(tables.patterns.iter().map(pattern));
    let nodes = numbers(tables.nodes.iter().map(node));
    let types = numbers(tables.types.iter().copied().map(ty));
    let (links, constants, lanes) = (numbers(tables.links), numbers(tables.numbers), numbers(tables.lanes));
    let conditions = numbers(tables.conditions.iter().map(debug));
    let (transfers, states) = (transfers(&tables.transfers), states(&tables.states));
    quote! {
        static LOWERING: rt::isa::tables::LoweringTables<'static> = {
            use self::rt::condition::ConditionId;
            use self::rt::isa::states::*;
            use self::rt::isa::tables::*;
            use self::rt::isa::transfers::*;
            use self::rt::{Assumptions, ClassId, ConventionId, InstId, IntrinsicId, Op, Type};
            LoweringTables {
                instructions: #instructions,
                intrinsics: #intrinsics,
                rules: #rules,
                calls: #calls,
                definitions: #definitions,
                vector_results: #vector_results,
                outputs: &[#(#outputs),*],
                class_names: CLASS_NAMES,
                assumes: Assumptions::from_bits(#assumes),
                transfers: #transfers,
                states: #states,
                slots: #slots,
                patterns: #patterns,
                nodes: #nodes,
                types: #types,
                links: #links,
                numbers: #constants,
                lanes: #lanes,
                conditions: #conditions,
            }
        };
    }
}

fn transfers(tables: &TransferTables<'_>) -> TokenStream {
    let (routes, pieces) = (numbers(tables.routes.iter().map(route)), numbers(tables.pieces.iter().map(piece)));
    let (classes, is_big_endian) = (numbers(tables.classes.iter().map(debug)), tables.is_big_endian);
    let lanes = numbers(tables.lanes.iter().map(|LaneTransfer { inst, when, lane_bits, role }| {
        format!("LaneTransfer{{inst:{inst:?},when:{when:?},lane_bits:{lane_bits},role:LaneRole::{role:?}}}")
    }));
    quote! {
        TransferTables { routes: #routes, pieces: #pieces, classes: #classes, lanes: #lanes, is_big_endian: #is_big_endian }
    }
}

fn states(tables: &StateTables<'_>) -> TokenStream {
    let needs = numbers(tables.needs.iter().map(needs));
    let vector_setters = numbers(tables.vector_setters.iter().map(|&VectorSetter { inst, when, longest, counts }| {
        format!("VectorSetter{{inst:{inst:?},when:{when:?},longest:{},counts:{counts:?}}}", ty(longest))
    }));
    let (setters, scales) = (numbers(tables.setters.iter().map(debug)), numbers(tables.scales.iter().map(debug)));
    quote! { StateTables { needs: #needs, vector_setters: #vector_setters, setters: #setters, scales: #scales } }
}

fn needs(needs: &Needs) -> String {
    let Needs { settings, heeds_element, heeds_lanes, is_any_length, .. } = needs;
    let vectors = needs.vectors.map_or_else(|| "None".to_owned(), |vectors| format!("Some({})", ty(vectors)));
    format!(
        "Needs{{settings:{settings},vectors:{vectors},heeds_element:{heeds_element},heeds_lanes:{heeds_lanes},\
         is_any_length:{is_any_length}}}"
    )
}

fn route(route: &Route) -> String {
    let Route { inst, when, cost, kind, .. } = route;
    let holder = |Holder(class, of): Holder| format!("Holder({class:?},{})", ty(of));
    let [first, second] =
        route.sources.map(|it| it.map_or_else(|| "None".to_owned(), |it| format!("Some({})", holder(it))));
    let (result, pieces) = (holder(route.result), run(route.pieces));
    format!(
        "Route{{inst:{inst:?},when:{when:?},cost:{cost},kind:RouteKind::{kind:?},result:{result},\
         sources:[{first},{second}],pieces:{pieces}}}"
    )
}

fn piece(Piece { to, width, fill }: &Piece) -> String {
    let fill = match fill {
        Fill::Zeros | Fill::Ones => debug(fill),
        Fill::Copy(supply, from) => format!("Copy(Supply::{supply:?},{from})"),
        Fill::Inverse(supply, from) => format!("Inverse(Supply::{supply:?},{from})"),
        Fill::Repeat(supply, from) => format!("Repeat(Supply::{supply:?},{from})"),
    };
    format!("Piece{{to:{to},width:{width},fill:Fill::{fill}}}")
}

fn ty(ty: tdgen_runtime::Type) -> String {
    type_text(ty).split_off("rt::".len())
}

fn op(op: Op) -> String {
    format!("Op::{op:?}")
}

fn assumptions(assumptions: Assumptions) -> String {
    format!("Assumptions::from_bits({})", assumptions.bits())
}

fn instruction(row: &InstructionRow<'_>) -> String {
    let InstructionRow { name, asm, when, cost, tied, sets, clobbers, flag_use, .. } = row;
    let [operands, results, encoding] = [row.operands, row.results, row.encoding].map(run);
    format!(
        "InstructionRow{{name:{name:?},asm:{asm:?},when:{when:?},cost:{cost},operands:{operands},results:{results},\
         tied:{tied:?},sets:{sets},clobbers:{clobbers},encoding:{encoding},flag_use:FlagUse::{flag_use:?}}}"
    )
}

fn intrinsic(row: &IntrinsicRow<'_>) -> String {
    let IntrinsicRow { name, any_lanes, may_trap, next_overload, .. } = row;
    let (operands, result, further) = (run(row.operands), ty(row.result), run(row.further));
    format!(
        "IntrinsicRow{{name:{name:?},operands:{operands},result:{result},any_lanes:{any_lanes},may_trap:{may_trap},\
         next_overload:{next_overload},further:{further}}}"
    )
}

fn definition(terms: &[Term]) -> String {
    let term = |term: &Term| match *term {
        Term::Operand(position) => format!("Term::Operand({position})"),
        Term::Constant(number, like) => format!("Term::Constant(Number::{number:?},{like:?})"),
        Term::Apply(operation, None, links) => format!("Term::Apply({},None,{links:?})", op(operation)),
        Term::Apply(operation, Some(lanes), links) => {
            format!("Term::Apply({},Some(Lanes::{lanes:?}),{links:?})", op(operation))
        }
        Term::Pick(half, link) => format!("Term::Pick(Half::{half:?},{link})"),
    };
    format!("&[{}]", terms.iter().map(term).collect::<Vec<_>>().join(","))
}

fn call(CallRow { symbol, cost, convention, is_signed }: &CallRow<'_>) -> String {
    format!("CallRow{{symbol:{symbol:?},cost:{cost},convention:{convention:?},is_signed:{is_signed}}}")
}

fn slot(row: &SlotRow<'_>) -> String {
    let (name, kind): (_, SlotKindRow) = (row.name, row.kind);
    format!("SlotRow{{name:{name:?},ty:{},kind:SlotKindRow::{kind:?}}}", ty(row.ty))
}

fn rule(row: &RuleRow) -> String {
    let RuleRow { source, priority, lengths, .. } = row;
    let [when, operands, body, types] = [row.when, row.operands, row.body, row.types].map(run);
    let (subject, result, assumes) = (ty(row.subject), ty(row.result), assumptions(row.assumes));
    let extension = row.extension.map_or_else(|| "None".to_owned(), |extension| format!("Some({})", op(extension)));
    let mask = match row.mask {
        MaskPattern::None => "None".to_owned(),
        MaskPattern::Fixed(mask) => format!("Fixed({})", run(mask)),
        MaskPattern::Any(variable, of) => format!("Any({variable},{})", ty(of)),
        MaskPattern::ByImmediate { masks, variable, ty: of, first } => {
            format!("ByImmediate{{masks:{},variable:{variable},ty:{},first:{first}}}", run(masks), ty(of))
        }
    };
    format!(
        "RuleRow{{op:{},subject:{subject},source:{source},priority:{priority},when:{when},assumes:{assumes},\
         lengths:Lengths::{lengths:?},operands:{operands},result:{result},extension:{extension},\
         mask:MaskPattern::{mask},body:{body},types:{types}}}",
        op(row.op)
    )
}

fn pattern(pattern: &Pattern) -> String {
    match *pattern {
        Pattern::Variable(of, variable) => format!("Pattern::Variable({},{variable})", ty(of)),
        Pattern::Immediate(of, variable, range) => format!("Pattern::Immediate({},{variable},{})", ty(of), run(range)),
        Pattern::Constant(of, lanes) => format!("Pattern::Constant({},{})", ty(of), run(lanes)),
    }
}

fn node(&RuleNode(step, links): &RuleNode) -> String {
    let step = match step {
        RuleStep::Operation(operation, inherited) => format!("Operation({},{})", op(operation), assumptions(inherited)),
        RuleStep::LaneCount(count) => format!("LaneCount(LaneCount::{count:?})"),
        plain => format!("{plain:?}"),
    };
    format!("RuleNode(RuleStep::{step},{})", run(links))
}
