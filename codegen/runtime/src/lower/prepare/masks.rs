//! Finds the matchers of a legal vector type, from the rules and strategies of each type that shares its registers.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::RefCell;

use smallvec::smallvec;

use super::attempt::Searcher;
use super::entry::{Matcher, Templates};
use super::seeds;
use super::templates::Collector;
use crate::isa::tables::{MaskPattern, POISON_LANE, Pattern, RuleRow};
use crate::lower::ir::bits::{self, Bits};
use crate::lower::ir::constant::Constant;
use crate::lower::ir::key::Key;
use crate::lower::ir::mask::{Form, MAX_LANES, Mask, POISON, SECOND};
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::rules::{self, Binding};
use crate::lower::recipe::strategy::{can_swizzle, join_swizzles};
use crate::{Assumptions, Op, Type};

/// The steps of a matcher, from its two sources and any constants.
type Steps<'r> = &'r dyn Fn(&Emitter<'_, '_>, &[Value; 2], &[Constant]) -> Emitted;

/// The matchers for shuffles of one source or of two, by rising rank.
pub(super) fn matchers(searcher: Searcher<'_>, ty: Type, has_two_sources: bool) -> Vec<Matcher> {
    let legalizer = searcher.machine.legalizer;
    let shares_registers = |&other: &Type| {
        let is_alike = other.bits() == ty.bits() && legalizer.class_of(other) == legalizer.class_of(ty);
        let is_packed = other.is_vector() && !other.is_scalable() && other.lanes() as usize <= MAX_LANES;
        other != ty && is_alike && is_packed && other.element_bits() >= 8
    };
    let mut found = Vec::new();
    for view in [ty].into_iter().chain(legalizer.legal_types().filter(shares_registers)) {
        let finder = Finder { searcher, lanes: ty.lanes() as usize, view, has_two_sources };
        found.extend(finder.by_rules());
        found.extend(finder.by_strategies());
    }
    // A guard on a whole mask is slow to test, so on a tie the matcher without one comes first, and shadows the other.
    let is_guarded = |matcher: &Matcher| matches!(matcher, Matcher::Any(.., it) if !it.list[0].guard.is_empty());
    found.sort_by_key(|matcher| (matcher.rank(), is_guarded(matcher)));
    let mut kept: Vec<Matcher> = Vec::new();
    for matcher in found {
        if !kept.iter().any(|earlier| shadows(earlier, &matcher, ty)) {
            kept.push(matcher);
        }
    }
    kept
}

/// Whether a matcher leaves nothing for a later one to do better.
fn shadows(earlier: &Matcher, later: &Matcher, ty: Type) -> bool {
    let gives = |wanted: &Mask| match earlier {
        Matcher::Fixed(mask, _) => wanted.is_given_by(mask.blocks(), false),
        Matcher::Family { masks, .. } => masks.iter().flatten().any(|mask| wanted.is_given_by(mask.blocks(), false)),
        Matcher::Any(..) => false,
    };
    match (earlier, later) {
        (Matcher::Any(form, input, templates), _) => {
            let takes_as_much = match later {
                Matcher::Any(Form::Choices, other, _) => input.lanes() >= other.lanes().min(ty.lanes()),
                Matcher::Any(_, other, _) => *form != Form::Choices && input.lanes() >= other.lanes().min(ty.lanes()),
                _ => *form != Form::Choices && input.lanes() >= ty.lanes(),
            };
            let last = templates.list.last().filter(|last| last.guard.is_empty());
            takes_as_much && last.is_some_and(|last| last.sequence.rank() <= later.rank())
        }
        (_, Matcher::Fixed(mask, _)) => gives(mask),
        (_, Matcher::Family { masks, .. }) => masks.iter().flatten().all(gives),
        (_, Matcher::Any(..)) => false,
    }
}

/// Finds matchers for masks of `lanes` lanes, among the ways to shuffle the same registers as `view`.
#[derive(Clone, Copy)]
struct Finder<'a> {
    searcher: Searcher<'a>,
    lanes: usize,
    view: Type,
    has_two_sources: bool,
}

impl Finder<'_> {
    fn by_rules(self) -> Vec<Matcher> {
        let (machine, view) = (self.searcher.machine, self.view);
        let mask = vec![POISON_LANE; view.lanes() as usize];
        let key = Key { mask, ..Key::new(Op::Shuffle, smallvec![view; 2], view) };
        let rules = machine.tables.rules_for(Op::Shuffle, view.element()).map(|(_, rule)| rule);
        let usable = rules
            .filter(|rule| rule.has_types_of(machine, &key) && rules::check_available(machine, &key, rule).is_ok());
        usable.flat_map(|rule| self.by_rule(&key, rule)).collect()
    }

    fn by_rule(self, key: &Key, rule: &RuleRow) -> Vec<Matcher> {
        let tables = self.searcher.machine.tables;
        let patterns = rule.operands.of(tables.patterns);
        let is_variable = |side: usize| matches!(patterns[side], Pattern::Variable(..));
        if self.has_two_sources && !(is_variable(0) && is_variable(1) && patterns[0] != patterns[1]) {
            return Vec::new();
        }
        let steps: Steps<'_> = &|e, sources, choice| {
            Binding::of_shuffle(e.machine, rule, [0, 1], choice.first().cloned()).apply(e, key, sources)
        };
        let count = self.view.lanes() as usize;
        let given = |lanes: &[u16]| {
            self.usable(Mask::from_fn(count, |at| {
                match (usize::from(lanes[at]) / count, usize::from(lanes[at]) % count) {
                    (side @ 0..2, lane) if is_variable(side) => lane as u8 | (side as u8 * SECOND),
                    _ => POISON,
                }
            }))
        };
        match rule.mask {
            MaskPattern::Any(_, ty) if is_variable(0) => self.any(Form::Indices, rule.scaled(ty, self.view), steps),
            MaskPattern::None | MaskPattern::Any(..) => Vec::new(),
            MaskPattern::Fixed(lanes) => {
                Vec::from_iter(given(lanes.of(tables.lanes)).and_then(|mask| self.fixed(mask, steps)))
            }
            MaskPattern::ByImmediate { masks, ty, first, .. } => {
                let masks = masks.of(tables.lanes).chunks(count).map(given).collect();
                Vec::from_iter(self.family(masks, first.into(), ty, steps))
            }
        }
    }

    fn by_strategies(self) -> Vec<Matcher> {
        let (view, mut found) = (self.view, Vec::new());
        for lane in 0..view.lanes() {
            let splat = self.usable(Mask::from_fn(view.lanes() as usize, |_| lane as u8));
            let steps: Steps<'_> =
                &|e, [source, _], _| e.apply(Op::Splat, &[&e.lane(source, lane)?], view, Assumptions::NONE);
            found.extend(splat.and_then(|mask| self.fixed(mask, steps)));
        }
        if can_swizzle(view) {
            let form = if self.has_two_sources { Form::TwoSwizzles } else { Form::Swizzle };
            found.extend(self.any(form, view.as_int(), &|e, sources, indices| join_swizzles(e, sources, indices)));
        }
        if self.has_two_sources {
            let choices = view.with_element(Type::I1);
            let steps: Steps<'_> = &|e, [a, b], constants| e.select(&e.constant_value(choices, &constants[0])?, a, b);
            found.extend(self.any(Form::Choices, choices, steps));
        }
        found
    }

    /// What a mask of the view does to the lanes of the matchers' own type, unless that is of no use.
    fn usable(self, mask: Mask) -> Option<Mask> {
        let mask = if self.has_two_sources { mask } else { mask.of_one_source() };
        // A lane is given only if all of its pieces are.
        let pieces = (mask.lanes().len() / self.lanes).max(1);
        let whole = |at: usize| {
            Mask::from_fn(mask.lanes().len(), |piece| if piece / pieces == at { mask.lanes()[piece] } else { POISON })
        };
        let is_defined = |at: usize| !mask.lanes()[at * pieces..][..pieces].contains(&POISON);
        let own = match mask.recast(self.lanes) {
            Some(own) if pieces == 1 => own,
            _ if pieces == 1 => return None,
            _ => Mask::from_fn(self.lanes, |at| {
                whole(at).recast(self.lanes).filter(|_| is_defined(at)).map_or(POISON, |own| own.lanes()[at])
            }),
        };
        if self.has_two_sources { own.reads() == [true; 2] } else { !own.is_blend() }.then_some(own)
    }

    /// The builder's moves do any mask in this many steps, so nothing dearer is of use.
    fn limit(self) -> u32 {
        self.lanes as u32
    }

    fn emit(self, e: &mut Emitter<'_, '_>, steps: Steps<'_>, constants: &[Constant]) -> Emitted {
        e.nesting = 1;
        let (first, second) = (e.input(self.view)?, e.input(self.view)?);
        let sources = if self.has_two_sources { [first, second] } else { [first.clone(), first] };
        e.in_own_registers(&e.plain(&steps(e, &sources, constants)?)?)
    }

    fn fixed(self, mask: Mask, steps: Steps<'_>) -> Option<Matcher> {
        let found = self.searcher.attempt(&RefCell::default(), self.limit(), |e| self.emit(e, steps, &[])).ok()?;
        Some(Matcher::Fixed(mask, found.sequence))
    }

    fn templates(
        self,
        inputs: Vec<u32>,
        steps: Steps<'_>,
        seeds: impl Iterator<Item = Vec<Bits>>,
    ) -> Option<Templates> {
        let recipe = |e: &mut Emitter<'_, '_>, constants: &[Constant]| self.emit(e, steps, constants);
        let mut collector = Collector::new(self.searcher, inputs, self.limit(), &recipe).only_general();
        seeds.for_each(|seed| collector.sow(&seed));
        Some(collector.wide()).filter(|templates| !templates.list.is_empty())
    }

    /// A family is one instruction, so the template for one of its immediates is that for all.
    fn family(self, masks: Vec<Option<Mask>>, first: i64, ty: Type, steps: Steps<'_>) -> Option<Matcher> {
        let member = first + masks.iter().position(Option::is_some)? as i64;
        let seed = vec![Bits::from_numbers(ty, &[member])];
        let templates = self.templates(vec![ty.element_bits()], steps, [seed].into_iter())?;
        (ty.element_bits() <= u128::BITS).then_some(Matcher::Family { masks, first, templates })
    }

    /// The matcher that takes any mask as constants of `ty`, after those for the masks that it would not do best.
    fn any(self, form: Form, ty: Type, steps: Steps<'_>) -> Vec<Matcher> {
        let (count, width) = (ty.lanes() as usize, ty.element_bits());
        let is_recast = count.max(self.lanes).is_multiple_of(count.min(self.lanes));
        if !is_recast || width > u128::BITS {
            return Vec::new();
        }
        let constants = |mask: Mask| -> Vec<Bits> {
            let length = bits::words_for(ty.bits());
            let mut words = vec![[0; 16]; length * form.constant_count()];
            form.write(&if form == Form::Choices { mask.blend() } else { mask }, width, &mut words);
            let bytes = ty.bits().div_ceil(8) as usize;
            words.chunks(length).map(|words| Bits::from_bytes(&words.as_flattened()[..bytes], ty.bits())).collect()
        };
        let seeds = seeds::masks(count, self.has_two_sources).into_iter().map(constants);
        let Some(templates) = self.templates(vec![ty.bits(); form.constant_count()], steps, seeds) else {
            return Vec::new();
        };
        let usual = templates.list[0].sequence.cost;
        // Where both halves of the result are equal, a sequence that makes each half on its own makes only one.
        let with_equal_halves = |mask: Mask| {
            let literals: Vec<_> = constants(mask.recast(count)?).into_iter().map(Constant::from).collect();
            self.fixed(mask, &|e, sources, _| steps(e, sources, &literals)).filter(|it| it.best().cost < usual)
        };
        let may_share = self.lanes == 4 && !self.has_two_sources && usual > 2;
        let halves = (0..16).filter(|_| may_share).map(|pair| Mask::from_fn(4, |at| pair >> (at % 2 * 2) & 3));
        halves.filter_map(with_equal_halves).chain([Matcher::Any(form, ty, templates)]).collect()
    }
}
