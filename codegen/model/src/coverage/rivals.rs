//! Finds the rules that lose to others wherever they apply.

use rustc_hash::FxHashMap;
use tdgen_runtime::FeatureIter;
use tdgen_runtime::condition::ConditionId;

use super::space::{FeatureSpace, Region, plain_witness};
use super::subject::Subject;
use crate::lowering::{Instruction, NodeKind, OperandKind, Rule, RuleKind};
use crate::{Formula, Target};

/// Each question to the solver takes time in proportion to the description, so their number must not grow with it too.
const MOST_QUESTIONS: usize = 1000;

/// Which rules may win.
#[derive(Clone, Copy)]
pub(super) enum Contest {
    /// Those whose cost is known, because they are nothing but instructions on legal types.
    Rules,
    /// Those that are one instruction. Two for one subject need the same registers, so no type has to be legal.
    Instructions,
}

/// The rules that may win, by what they lower.
pub(super) struct Rivals<'t> {
    target: &'t Target,
    contest: Contest,
    by_subject: FxHashMap<Subject, Field>,
    questions: usize,
}

/// The rivals for one subject.
#[derive(Default)]
struct Field {
    rivals: Vec<Rival>,
    /// Each rival is listed under features of which it needs at least one, or under `None` if there are no such.
    by_feature: FxHashMap<Option<u16>, Vec<usize>>,
}

struct Rival {
    /// Its place among all rules.
    position: usize,
    cost: u64,
    needs: Vec<ConditionId>,
    /// Where it applies, once the solver has needed that.
    applies: Option<Region>,
}

impl<'t> Rivals<'t> {
    pub(super) fn new(target: &'t Target, contest: Contest) -> Self {
        let mut by_subject = FxHashMap::<_, Field>::default();
        for (position, rule) in target.lowerings.rules.iter().enumerate() {
            let may_win = match contest {
                Contest::Rules => has_fixed_cost(target, rule),
                Contest::Instructions => is_one_instruction(target, rule),
            };
            if may_win && let Some(subject) = Subject::of(rule) {
                let rival =
                    Rival { position, cost: least_cost(target, rule), needs: needs(target, rule), applies: None };
                by_subject.entry(subject).or_default().add(target, rival);
            }
        }
        Self { target, contest, by_subject, questions: 0 }
    }

    /// One of the rules that between them win wherever the rule at this position applies, if there are such.
    pub(super) fn winner_over(&mut self, position: usize, space: &mut FeatureSpace<'_>) -> Option<&'t Rule> {
        if self.questions == MOST_QUESTIONS {
            return None;
        }
        let (target, rules) = (self.target, &self.target.lowerings.rules);
        let rule = &rules[position];
        let field = self.by_subject.get_mut(&Subject::of(rule)?)?;
        let (least, granted) = (least_cost(target, rule), rule.assumes | target.lowerings.assumes);
        let wins = |rival: &Rival| {
            (rival.cost < least || rival.cost == least && rival.position > position)
                && granted.contains(rules[rival.position].assumes)
        };

        let needs = needs(target, rule);
        if let Some(features) = plain_witness(target, &formulas(target, &needs)) {
            let has_features = |rival: &Rival| rival.needs.iter().all(|&id| target.conditions.get(id).holds(&features));
            if !field.listed_under(&features).any(|rival| wins(rival) && has_features(rival)) {
                return None;
            }
        }

        let last = field.rivals.iter().rfind(|rival| wins(rival))?.position;
        self.questions += 1;
        let mut chosen = space.conditions(&needs);
        for Rival { position, needs, applies, .. } in field.rivals.iter_mut().filter(|rival| wins(rival)) {
            chosen.push(!*applies.get_or_insert_with(|| {
                let mut regions = space.conditions(needs);
                if let Contest::Rules = self.contest {
                    regions.extend(rules[*position].expr.nodes.iter().map(|node| space.legal(node.ty)));
                }
                space.all(regions)
            }));
        }
        (!space.meet(&chosen)).then_some(&rules[last])
    }
}

impl Field {
    fn add(&mut self, target: &Target, rival: Rival) {
        let keys = match self.rarest_keys(formulas(target, &rival.needs)) {
            Some(features) => features.into_iter().map(Some).collect(),
            None => vec![None],
        };
        keys.into_iter().for_each(|key| self.by_feature.entry(key).or_default().push(self.rivals.len()));
        self.rivals.push(rival);
    }

    /// Features of which at least one is on wherever the formula holds.
    fn keys(&self, formula: &Formula) -> Option<Vec<u16>> {
        match formula {
            &Formula::Feature(bit) => Some(vec![bit]),
            Formula::Not(_) => None,
            Formula::All(parts) => self.rarest_keys(parts),
            Formula::Any(parts) => Some(parts.iter().map(|part| self.keys(part)).collect::<Option<Vec<_>>>()?.concat()),
        }
    }

    /// Where all of these formulas must hold, the keys of any one will do. The rarest keep the lists short.
    fn rarest_keys<'f>(&self, formulas: impl IntoIterator<Item = &'f Formula>) -> Option<Vec<u16>> {
        let listed = |&bit: &u16| self.by_feature.get(&Some(bit)).map_or(0, Vec::len);
        let choices = formulas.into_iter().filter_map(|formula| self.keys(formula));
        choices.min_by_key(|keys| keys.iter().map(listed).sum::<usize>())
    }

    /// The rivals that may apply in a feature set.
    fn listed_under(&self, features: &[u64]) -> impl Iterator<Item = &Rival> {
        let keys = FeatureIter::new(features, |bit| Some(bit as u16)).chain([None]);
        keys.filter_map(|key| self.by_feature.get(&key)).flatten().map(|&at| &self.rivals[at])
    }
}

/// A rule's own condition and those of its instructions.
pub(super) fn needs(target: &Target, rule: &Rule) -> Vec<ConditionId> {
    let mut needs: Vec<_> = instructions(target, rule).map(|it| it.when).chain([rule.when]).collect();
    needs.retain(|&condition| condition != ConditionId::ALWAYS);
    needs.sort_unstable();
    needs.dedup();
    needs
}

pub(super) fn formulas<'t>(target: &'t Target, conditions: &[ConditionId]) -> Vec<&'t Formula> {
    conditions.iter().map(|&id| target.conditions.get(id)).collect()
}

/// Whether an instruction takes only immediates and its types' own registers, and its rule says all that it does.
pub(super) fn is_plain(instruction: &Instruction) -> bool {
    let reads_no_flag = instruction.operands.iter().all(|it| !matches!(it.kind, OperandKind::Flag(_)));
    reads_no_flag && instruction.classes.is_empty() && instruction.masks.is_empty()
}

/// An instruction that writes a flag is left out, since it cannot stand where that flag is needed.
fn is_one_instruction(target: &Target, rule: &Rule) -> bool {
    let RuleKind::Instruction(id) = rule.kind else { return false };
    let instruction = &target.lowerings.instructions[id];
    is_plain(instruction) && instruction.sets.is_empty() && instruction.clobbers.is_empty()
}

fn has_fixed_cost(target: &Target, rule: &Rule) -> bool {
    rule.to != rule.from
        && rule.expr.nodes.iter().enumerate().all(|(id, node)| match node.kind {
            NodeKind::Instruction(inst) => {
                // An immediate that is out of range would keep the rule from applying.
                let instruction = &target.lowerings.instructions[inst];
                is_plain(instruction) && instruction.operands.iter().all(|it| it.kind == OperandKind::Value)
            }
            NodeKind::Operand(_) => true,
            _ => id == rule.from,
        })
}

/// The cost of a rule's own instructions or call, to which its operations and moves can only add.
fn least_cost(target: &Target, rule: &Rule) -> u64 {
    match rule.kind {
        RuleKind::LibCall { cost, .. } => cost.into(),
        _ => instructions(target, rule).map(|instruction| u64::from(instruction.cost)).sum(),
    }
}

fn instructions<'t>(target: &'t Target, rule: &'t Rule) -> impl Iterator<Item = &'t Instruction> {
    rule.expr.instructions().map(|id| &target.lowerings.instructions[id])
}
