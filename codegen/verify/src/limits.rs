//! The sizes past which a definition is too large to evaluate.

use tdgen_dsl::{Diagnostic, Origin};
use tdgen_model::lowering::{Expr, Lowerings, NodeKind, RuleKind};
use tdgen_runtime::{Op, Type};

/// A step weighs one for each 128 bits or less of each lane, and counts as having at least `LEAST_LANES`.
const MOST_WEIGHT: u64 = 1 << 20;
const LEAST_LANES: u32 = 64;
const MOST_DEPTH: u32 = 64;

/// An expression with its instructions and intrinsics written out.
#[derive(Clone, Copy, Default)]
struct Size {
    weight: u64,
    /// How many definitions stand one within another.
    depth: u32,
}

/// An error for each intrinsic, instruction or rule that is too large once the definitions within it are written out.
///
/// [`check_rules`](crate::check_rules) starts with this. All else in this crate may run out of memory on such a
/// description.
pub fn check_limits(lowerings: &Lowerings) -> Vec<Diagnostic> {
    let mut sizes = Sizes { lowerings, intrinsics: Vec::new(), instructions: Vec::new(), errors: Vec::new() };
    for intrinsic in &lowerings.intrinsics {
        let size =
            if intrinsic.is_opaque { Size::default() } else { sizes.measure(&intrinsic.semantics, &intrinsic.origin) };
        sizes.intrinsics.push(size);
    }
    for instruction in &lowerings.instructions {
        let size = sizes.measure(&instruction.semantics, &instruction.origin);
        sizes.instructions.push(size);
    }
    for rule in lowerings
        .rules
        .iter()
        .chain(&lowerings.combinations)
        .filter(|rule| matches!(rule.kind, RuleKind::Lowering) && !rule.in_prelude)
    {
        sizes.measure(&rule.expr, &rule.origin);
    }
    sizes.errors
}

struct Sizes<'a> {
    lowerings: &'a Lowerings,
    intrinsics: Vec<Size>,
    instructions: Vec<Size>,
    errors: Vec<Diagnostic>,
}

fn counted_lanes(ty: Type) -> u64 {
    ty.lanes().max(LEAST_LANES).into()
}

impl Sizes<'_> {
    /// One that is too large counts as empty, so that its users are not blamed too.
    fn measure(&mut self, expr: &Expr, origin: &Origin) -> Size {
        let mut size = Size::default();
        for node in &expr.nodes {
            let inner = match node.kind {
                NodeKind::Instruction(id) => self.instructions[id],
                NodeKind::Operation(Op::Intrinsic(id)) => {
                    let (intrinsic, inner) =
                        (&self.lowerings.intrinsics[usize::from(id.0)], self.intrinsics[usize::from(id.0)]);
                    let scale =
                        counted_lanes(node.ty).div_ceil(counted_lanes(intrinsic.semantics.nodes[intrinsic.result].ty));
                    Size { weight: inner.weight * scale, ..inner }
                }
                NodeKind::Operation(op) if let Some(terms) = self.lowerings.definition(op) => {
                    Size { weight: terms.len() as u64 * counted_lanes(expr.nodes[node.args[0]].ty), depth: 0 }
                }
                _ => Size::default(),
            };
            size.weight += inner.weight + counted_lanes(node.ty) * u64::from(node.ty.element_bits().div_ceil(128));
            size.depth = size.depth.max(inner.depth + 1);
        }
        let passed = match size {
            Size { depth, .. } if depth > MOST_DEPTH => format!("{MOST_DEPTH} definitions one within another"),
            Size { weight, .. } if weight > MOST_WEIGHT => {
                format!("{} steps, or fewer on very large types", MOST_WEIGHT / u64::from(LEAST_LANES))
            }
            _ => return size,
        };
        let message = format!("with the semantics that it uses written out, this passes the limit of {passed}");
        self.errors.push(origin.error(message));
        Size::default()
    }
}
