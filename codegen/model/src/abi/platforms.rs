//! A platform's C convention, and what it calls the library's functions.

use std::collections::BTreeMap;

use bumpalo::Bump;
use tdgen_dsl::{Diagnostic, Record, suggest};
use tdgen_runtime::abi::tables::{PlatformCall, PlatformRow};
use tdgen_runtime::{ConventionId, Type};

use crate::lowering::{Lowerings, Rule, RuleKind};
use crate::types::{Types, read_type};

/// What a triple decides beside features and byte order.
#[derive(Clone, Debug, Default)]
pub struct Platform {
    /// The first that the features allow is the C convention.
    pub conventions: Vec<ConventionId>,
    /// By the position of the library call that each stands for.
    calls: BTreeMap<u16, Function>,
}

#[derive(Clone, Debug)]
struct Function {
    symbol: String,
    convention: Option<ConventionId>,
    takes: Option<Type>,
    gives: Option<Type>,
}

impl Platform {
    pub(super) fn read(record: Record<'_>, types: &Types, lowerings: &Lowerings) -> Result<Self, Diagnostic> {
        let conventions = record.get::<Vec<Record<'_>>>("Conventions")?.into_iter().map(|it| types.convention_of(it));
        let mut platform = Self { conventions: conventions.collect(), calls: BTreeMap::new() };
        let calls: Vec<_> = lowerings.rules.iter().filter_map(|rule| Some((symbol_of(rule)?, rule))).collect();
        for renaming in record.get::<Vec<Record<'_>>>("Calls")? {
            let (usual, function) = (renaming.get::<&str>("Usual")?, Function::read(renaming, types)?);
            let mut renamed = (0..).zip(&calls).filter(|(_, call)| call.0 == usual).peekable();
            if renamed.peek().is_none() {
                let error = renaming.origin().error(format!("no `LibCall` has the symbol `{usual}`"));
                return Err(match suggest(usual, calls.iter().map(|call| call.0)) {
                    Some(near) => error.with_help(format!("did you mean `{near}`?")),
                    None => error,
                });
            }
            for (position, (_, rule)) in renamed {
                function.check(rule).map_err(|message| renaming.origin().error(message))?;
                platform.calls.insert(position, function.clone());
            }
        }
        Ok(platform)
    }

    pub(super) fn row<'a>(&'a self, arena: &'a Bump) -> PlatformRow<'a> {
        let call = |(&position, it): (&u16, &'a Function)| PlatformCall {
            position,
            symbol: &it.symbol,
            convention: it.convention,
            takes: it.takes,
            gives: it.gives,
        };
        PlatformRow { conventions: &self.conventions, calls: arena.alloc_slice_fill_iter(self.calls.iter().map(call)) }
    }
}

impl Function {
    fn read(record: Record<'_>, types: &Types) -> Result<Self, Diagnostic> {
        let symbol: String = record.get("Symbol")?;
        if symbol.is_empty() {
            return Err(record.origin().error("a function needs a name"));
        }
        let optional_type = |field| record.get::<Option<Record<'_>>>(field)?.map(read_type).transpose();
        let convention = record.get::<Option<Record<'_>>>("Conv")?.map(|it| types.convention_of(it));
        Ok(Self { symbol, convention, takes: optional_type("Takes")?, gives: optional_type("Gives")? })
    }

    /// Fails unless each of the function's types can stand for the rule's.
    fn check(&self, rule: &Rule) -> Result<(), String> {
        let operands = rule.operands.iter().map(|operand| (operand.ty, self.takes));
        for (own, declared) in operands.chain([(rule.expr.nodes[rule.from].ty, self.gives)]) {
            let Some(declared) = declared.filter(|&declared| declared != own) else { continue };
            let is_wider = declared.is_int() == own.is_int() && declared.bits() > own.bits();
            if own.is_vector() || declared.is_vector() || !(is_wider || declared == own.as_int()) {
                return Err(format!("{declared} is neither a wider scalar of the kind of {own}, nor its bits"));
            }
        }
        Ok(())
    }
}

fn symbol_of(rule: &Rule) -> Option<&str> {
    if let RuleKind::LibCall { symbol, .. } = &rule.kind { Some(symbol) } else { None }
}
