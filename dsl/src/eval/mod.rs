//! The evaluator: statements in, records out.
//!
//! Each expression is read once, into a value that is folded as far as its operands allow. A class, a multiclass and
//! the body of a loop become [`Draft`]s whose values still hold variables. Using one copies its drafts and runs a
//! pass over them that substitutes those variables (`resolve`), and a last pass resolves a record's references to its
//! own fields. When each value is folded decides how anonymous records are numbered, so that order is LLVM's.

mod arguments;
mod budget;
mod commit;
mod convert;
mod draft;
mod expand;
mod fold;
mod fold_dags;
mod fold_lists;
mod fold_strings;
mod index;
mod literals;
mod operators;
mod records;
mod report;
mod resolve;
mod scope;
mod shadow;
mod statements;
mod stuck;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};

use self::arguments::Signature;
use self::budget::Budget;
use self::commit::{Defset, Instance, Recursion};
use self::draft::{Draft, Let};
use self::expand::{Entry, Multiclass};
use self::records::OpenRecord;
use self::report::{Report, Subject};
use self::resolve::Passes;
use self::scope::Scope;
use self::shadow::Shadows;
use crate::diagnostics::{Diagnostic, Sources, Span};
use crate::editor::Index;
use crate::store::{DefId, Overridden, Store, Sym, Ty, Val};
use crate::syntax::{self, Items, KEYWORDS, Node, Stream};

/// Evaluation of the current construct ends here. The reason has been reported.
#[derive(Clone, Copy)]
struct Stop;

type Eval<T> = Result<T, Stop>;

/// A class as the evaluator needs it. Its index is its `ClassId`.
struct Template {
    signature: Signature,
    body: Draft,
    /// False while it is only declared.
    defined: bool,
    /// How many of its instances are being built.
    active: u32,
}

struct Evaluator<'a> {
    text: &'a str,
    sources: &'a Sources,
    items: Items<'a>,
    store: Store,
    report: Report,
    budget: Budget,
    scope: Scope,
    shadows: Shadows,
    passes: Passes,
    recursion: Recursion,
    index: Option<Index>,

    templates: Vec<Template>,
    multiclasses: FxHashMap<Sym, Multiclass>,
    type_aliases: FxHashMap<Sym, (Ty, Span)>,
    instances: FxHashMap<Val, Instance>,
    anonymous_names: usize,
    patterns: FxHashMap<Sym, regex_lite::Regex>,
    /// Records that had an error, whose consequences are not worth reporting.
    broken_defs: FxHashSet<DefId>,

    /// The class or def whose text is being read.
    record: Option<OpenRecord>,
    /// The multiclass whose text is being read.
    multiclass: Option<Sym>,
    /// The bodies so far of the enclosing `foreach` and `if` statements.
    loops: Vec<Vec<Entry>>,
    /// The enclosing `let` bindings, each with the outer one that it replaces.
    lets: Vec<(Let, Option<Overridden>)>,
    defsets: Vec<Defset>,
    /// The records being worked on, innermost last.
    subjects: Vec<Subject>,

    /// The statement being read.
    statement: Span,
    /// Where the last block ended.
    block_end: u32,
    /// The expression being folded.
    site: Span,
    /// For each node, the expression that first gave it.
    sites: Vec<Span>,
    /// Operands on their way into a node.
    stack: Vec<Val>,
    /// Text on its way into a string.
    buffer: String,
}

pub(crate) struct Outcome {
    pub store: Store,
    pub index: Index,
    pub diagnostics: Vec<Diagnostic>,
}

/// Evaluates all that it can. `earlier` are the preprocessor's errors.
pub(crate) fn evaluate(stream: &Stream, sources: &Sources, earlier: &[Diagnostic], indexed: bool) -> Outcome {
    let run = |recursion| {
        syntax::with_items(stream, |items| {
            let mut evaluator = Evaluator::new(&stream.text, sources, items, Report::new(earlier), recursion);
            evaluator.index = indexed.then(Index::default);
            // A stop has been reported.
            _ = evaluator.file();
            let retry = evaluator.recursion.ran_ahead && evaluator.report.has_errors();
            evaluator.store.defined.sort_unstable();
            evaluator.store.overridden.sort_by_key(|&(def, _)| def);
            (
                Outcome {
                    store: evaluator.store,
                    index: evaluator.index.unwrap_or_default(),
                    diagnostics: evaluator.report.finish(),
                },
                retry,
            )
        })
    };
    match run(Recursion::eager()) {
        (outcome, false) => outcome,
        (outcome, true) => {
            drop(outcome);
            run(Recursion::lazy()).0
        }
    }
}

/// The keywords are interned first, in order, and `NAME` after them.
mod word {
    use super::{KEYWORDS, Sym};

    pub(super) const TRUE: Sym = Sym(0);
    pub(super) const FALSE: Sym = Sym(1);
    pub(super) const BIT: Sym = Sym(2);
    pub(super) const BITS: Sym = Sym(3);
    pub(super) const INT: Sym = Sym(4);
    pub(super) const STRING: Sym = Sym(5);
    pub(super) const CODE: Sym = Sym(6);
    pub(super) const DAG: Sym = Sym(7);
    pub(super) const LIST: Sym = Sym(8);
    pub(super) const NAME: Sym = Sym(KEYWORDS.len() as u32);

    #[inline(always)]
    pub(super) const fn is_keyword(word: Sym) -> bool {
        word.0 < NAME.0
    }
}

impl<'a> Evaluator<'a> {
    fn new(text: &'a str, sources: &'a Sources, items: Items<'a>, report: Report, recursion: Recursion) -> Self {
        let mut store = Store::default();
        for word in KEYWORDS.into_iter().chain(["NAME"]) {
            store.names.intern(word);
        }
        Self {
            text,
            sources,
            items,
            store,
            report,
            budget: Budget::default(),
            scope: Scope::default(),
            shadows: Shadows::default(),
            passes: Passes::default(),
            recursion,
            index: None,
            block_end: 0,
            templates: Vec::new(),
            multiclasses: FxHashMap::default(),
            type_aliases: FxHashMap::default(),
            instances: FxHashMap::default(),
            anonymous_names: 0,
            patterns: FxHashMap::default(),
            broken_defs: FxHashSet::default(),
            record: None,
            multiclass: None,
            loops: Vec::new(),
            lets: Vec::new(),
            defsets: Vec::new(),
            subjects: Vec::new(),
            statement: Span::NONE,
            site: Span::NONE,
            sites: Vec::new(),
            stack: Vec::new(),
            buffer: String::new(),
        }
    }

    #[inline]
    fn text_at(&self, span: Span) -> &'a str {
        &self.text[span.start as usize..span.end as usize]
    }

    #[inline]
    fn intern(&mut self, node: Node<'_>) -> Sym {
        self.store.names.intern(self.text_at(node.span()))
    }

    /// A name that is being declared or used.
    fn name(&mut self, node: Node<'_>) -> Eval<Sym> {
        let name = self.intern(node);
        if word::is_keyword(name) {
            return self.fail(node.span(), format!("expected a name, found the keyword `{}`", self.spelling(name)));
        }
        Ok(name)
    }

    fn spelling(&self, name: Sym) -> &str {
        self.store.names.text(name)
    }

    /// Runs `work`. If it stops, puts the evaluator back in order so that the next construct can be checked.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<Option<T>> {
        let (stack, subjects, depth) = (self.stack.len(), self.subjects.len(), self.budget.depth);
        let (passes, scope, undecided) = (self.passes.mark(), self.scope.mark(), self.recursion.undecided);
        let result = work(self);
        if self.report.halted {
            return Err(Stop);
        }
        if result.is_err() {
            self.stack.truncate(stack);
            self.subjects.truncate(subjects);
            self.passes.rewind(passes);
            self.scope.rewind(scope);
            (self.budget.depth, self.recursion.undecided) = (depth, undecided);
        }
        Ok(result.ok())
    }
}
