//! What to write in place of an operation that cannot take its types.

use tdgen_runtime::{Op, Type};

/// Each operation on integers, with the one on floats that does the like.
const SIBLINGS: &str = "
    add fadd  sub fsub  mul fmul  sdiv fdiv  udiv fdiv  abs fabs
    smin fminimum  smax fmaximum  umin fminimum  umax fmaximum  smin fminnum  smax fmaxnum
    trunc fptrunc  sext fpext  zext fpext
    reduce_add reduce_fadd  reduce_smin reduce_fminimum  reduce_smax reduce_fmaximum
    reduce_umin reduce_fminimum  reduce_umax reduce_fmaximum
    icmp_eq fcmp_oeq  icmp_ne fcmp_une  icmp_slt fcmp_olt  icmp_sle fcmp_ole  icmp_sgt fcmp_ogt  icmp_sge fcmp_oge
    icmp_ult fcmp_olt  icmp_ule fcmp_ole  icmp_ugt fcmp_ogt  icmp_uge fcmp_oge
    icmp_eq fcmp_ueq  icmp_ne fcmp_one  icmp_ult fcmp_ult  icmp_ule fcmp_ule  icmp_ugt fcmp_ugt  icmp_uge fcmp_uge";

pub(super) fn advice(op: Op, types: &[Type], result: Type) -> Option<String> {
    let other = |[integer, float]: [Op; 2]| (op == integer).then_some(float).or((op == float).then_some(integer));
    let as_integers: Vec<_> = types.iter().map(|ty| ty.as_int()).collect();
    Some(if let Some(sibling) = siblings().filter_map(other).find(|sibling| sibling.accepts(types, result)) {
        format!("for these types, write `{}`", sibling.name())
    } else if op == Op::Select && types[0].element() != Type::I1 {
        "its condition has `i1` lanes, as `(icmp_ne $c, 0)` does".to_owned()
    } else if op.accepts(&as_integers, result.as_int()) {
        "to work on the bits of a float, put `bitcast` around it".to_owned()
    } else {
        return None;
    })
}

fn siblings() -> impl Iterator<Item = [Op; 2]> {
    let mut ops = SIBLINGS.split_whitespace().map(|name| Op::from_name(name).expect("the table names operations"));
    std::iter::from_fn(move || Some([ops.next()?, ops.next()?]))
}
