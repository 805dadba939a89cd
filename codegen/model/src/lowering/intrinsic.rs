//! Reads an intrinsic, and the rule that its semantics makes.

use tdgen_dsl::{Dag, Record};
use tdgen_runtime::isa::tables::Lengths;
use tdgen_runtime::{IntrinsicId, Op};

use super::fault::{Checked, Read, fault, in_field};
use super::reader::{Head, Reader};
use super::rule::{check_operands, is_lanewise};
use super::scope::{Scope, Side};
use super::{Intrinsic, NodeKind, Rule, RuleKind};
use crate::types::read_type;

impl<'r> Reader<'r> {
    /// Adds the intrinsic, and gives its rule unless it is opaque.
    pub(super) fn add_intrinsic(&mut self, record: Record<'r>) -> Read<(Op, Option<Rule>)> {
        let id = IntrinsicId(self.lowerings.intrinsics.len() as u16);
        let (intrinsic, rule) = self.read_intrinsic(record, Op::Intrinsic(id))?;
        in_field(record, "Name", || self.check_name(&intrinsic))?;
        if record.is_a("tdgen.FurtherResult") {
            let first = in_field(record, "Of", || self.first_result(record, &intrinsic))?;
            self.lowerings.intrinsics[first].further.push(id);
        }
        self.lowerings.intrinsics.push(intrinsic);
        Ok((Op::Intrinsic(id), rule))
    }

    fn read_intrinsic(&self, record: Record<'r>, op: Op) -> Read<(Intrinsic, Option<Rule>)> {
        let name = self.intrinsic_names.resolve(record, record.get("Name")?);
        let mut scope = Scope::new(self, Side::Semantics);
        scope.ignores_classes = true;
        in_field(record, "Operands", || {
            scope.declare(record.get("Operands")?)?;
            check_operands(&scope)
        })?;
        let ty = in_field(record, "Result", || Ok(read_type(record.get("Result")?)?))?;
        let (written, operands) = in_field(record, "Semantics", || {
            let read = |dag: Dag<'r>| scope.in_register(Scope::root(dag)?, ty, None, &|| "the result".into());
            let written = record.get::<Option<Dag<'r>>>("Semantics")?.map(read).transpose()?;
            if scope.expr.nodes.iter().any(|node| node.kind == NodeKind::Operation(Op::Shuffle)) {
                fault!("the mask of `shuffle` is a list, such as `[0, 5, ?, 7]`");
            }
            Ok((written, scope.all_operands()?))
        })?;
        let (semantics, any_lanes) = (scope.expr.clone(), written.is_some() && is_lanewise(&scope));
        let from = in_field(record, "Semantics", || scope.add(ty, NodeKind::Operation(op), operands))?;
        let intrinsic = Intrinsic {
            unknown: written.map_or(Some(&name[..]), |_| self.lowerings.opaque_in(&semantics)).map(str::to_owned),
            name,
            record: record.name().to_owned(),
            origin: record.origin(),
            operands: scope.operands.clone(),
            semantics: if written.is_some() { semantics } else { scope.expr.clone() },
            result: written.unwrap_or(from),
            any_lanes,
            is_opaque: written.is_none(),
            further: Vec::new(),
            is_bundled: self.records.is_bundled(record),
        };
        let lengths = if any_lanes { Lengths::AnyLanes } else { Lengths::AsWritten };
        let rule = written.map(|to| Rule { lengths, ..self.rule(record, RuleKind::Semantics, scope, from, to) });
        Ok((intrinsic, rule))
    }

    /// Intrinsics may share a name if a caller's type tells them apart.
    fn check_name(&self, new: &Intrinsic) -> Checked<()> {
        let collides = |earlier: &&Intrinsic| {
            let (a, b) = (earlier.named_type(), new.named_type());
            earlier.name == new.name && (a == b || earlier.any_lanes && a.element() == b.element())
        };
        if let Some(earlier) = self.lowerings.intrinsics.iter().find(collides) {
            fault!("`{}` on {} is already the intrinsic `{}`", new.name, new.named_type(), earlier.record);
        }
        if new.name.is_empty() { fault!("an intrinsic needs a name") } else { Ok(()) }
    }

    /// The position of the intrinsic of which this one is a further result.
    fn first_result(&self, record: Record<'r>, further: &Intrinsic) -> Checked<usize> {
        let of: Record<'r> = record.get("Of")?;
        let Head::Operation(Op::Intrinsic(IntrinsicId(id))) = self.head(of)? else { fault!("`{of}` is no intrinsic") };
        let first = &self.lowerings.intrinsics[usize::from(id)];
        if of.is_a("tdgen.FurtherResult") || first.operands != further.operands {
            fault!("a further result has the operands of an intrinsic that is no further result itself");
        }
        if first.any_lanes && !further.any_lanes {
            fault!("`{of}` works lane by lane, so its further results must too");
        }
        Ok(id.into())
    }
}
