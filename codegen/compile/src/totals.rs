//! Finds the vector sums that are carried between blocks, and of which only the total of all lanes is ever used.
//!
//! Their terms may be added to any lanes, as an instruction for dot products does.

use tdgen_runtime::Op;

use crate::function::{Function, Kind, Statement};

/// For each statement, whether it adds to such a sum. It is empty if the function can have none.
pub(crate) fn running_totals(function: &Function) -> Vec<bool> {
    let statements = &function.statements;
    if function.blocks.len() == 1 || !statements.iter().any(|statement| is_operation(statement, Op::ReduceAdd)) {
        return Vec::new();
    }
    let (lanes_matter, mut totals) = (lanes_that_matter(function), vec![false; statements.len()]);
    for (id, statement) in statements.iter().enumerate() {
        let is_carried =
            |&arg: &u32| totals[arg as usize] || matches!(statements[arg as usize].kind, Kind::Parameter(_));
        totals[id] =
            is_operation(statement, Op::Add) && !lanes_matter[id] && function.args(statement).iter().any(is_carried);
    }
    totals
}

fn is_operation(statement: &Statement, op: Op) -> bool {
    matches!(statement.kind, Kind::Apply(operation, None) if operation.op() == op)
}

/// For each statement, whether anything depends on more of its value than the total of its lanes.
fn lanes_that_matter(function: &Function) -> Vec<bool> {
    // Each value that only passes lanes on, with a value that it takes them from.
    let (mut passed, mut pending) = (Vec::new(), Vec::new());
    let parameters = |block: u32| function.blocks[block as usize].parameters.clone();
    for (id, statement) in (0..).zip(&function.statements) {
        let mut args = function.args(statement).iter().copied();
        match statement.kind {
            _ if is_operation(statement, Op::ReduceAdd) => {}
            _ if is_operation(statement, Op::Add) => passed.extend(args.map(|arg| (id, arg))),
            Kind::Jump(block) => passed.extend(parameters(block).zip(args)),
            Kind::Branch([first, second], count) => {
                pending.extend(args.next());
                passed.extend(parameters(first).zip(args.clone().take(count as usize)));
                passed.extend(parameters(second).zip(args.skip(count as usize)));
            }
            _ => pending.extend(args),
        }
    }
    passed.sort_unstable();

    let mut matter = vec![false; function.statements.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut matter[id as usize], true) {
            let own = passed[passed.partition_point(|&(to, _)| to < id)..].iter().take_while(|&&(to, _)| to == id);
            pending.extend(own.map(|&(_, from)| from));
        }
    }
    matter
}
