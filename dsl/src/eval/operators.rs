//! Reading bang operators, and checking their operands' types.

use super::scope::Role;
use super::{Eval, Evaluator};
use crate::diagnostics::{Diagnostic, Span, suggest};
use crate::store::{Kind, Ty, Val};
use crate::syntax::{Node, Rule};

/// What an operand must be.
#[derive(Clone, Copy)]
enum Want {
    Any,
    /// Anything but `?`.
    Typed,
    /// Something that has a type in common with this one.
    Like(Ty),
    /// This very type, or `?`.
    Exactly(Ty),
    List,
    /// A list, a string or a dag.
    Sized,
}

/// How many operands an operator takes, at least and at most.
fn arity(kind: Kind) -> (usize, usize) {
    use Kind::*;
    match kind {
        Add | And | Or | Xor | Mul | Con | StrConcat | ListConcat => (2, usize::MAX),
        Cast | Empty | Exists | GetDagOp | GetDagOpName | Head | Initialized | Isa | ListFlatten | LogTwo | Not
        | Repr | Size | Tail | ToLower | ToUpper => (1, 1),
        MakeDag | Filter | Foreach | If | SetDagArg | SetDagName | Sort | Subst => (3, 3),
        Switch => (0, usize::MAX),
        Find | Substr => (2, 3),
        Foldl => (5, 5),
        Instances => (0, 1),
        Range => (1, 3),
        _ => (2, 2),
    }
}

/// The result and operands of an operator whose types are fixed. The last operand's entry stands for all later ones.
fn fixed_signature(kind: Kind) -> Option<(Ty, &'static [Want])> {
    use Kind::*;
    use Want::{Any, Exactly, Like, Typed};
    const DAG: Want = Like(Ty::DAG);
    const STRING: Want = Like(Ty::STRING);
    const INT: Want = Like(Ty::INT);
    Some(match kind {
        Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => (Ty::INT, &[INT]),
        Not | LogTwo | Initialized => (Ty::INT, &[Any]),
        Size | Empty => (Ty::INT, &[Want::Sized]),
        Repr => (Ty::STRING, &[Any]),
        ToLower | ToUpper | StrConcat => (Ty::STRING, &[STRING]),
        Match => (Ty::BIT, &[STRING]),
        Substr => (Ty::STRING, &[Exactly(Ty::STRING), Exactly(Ty::INT)]),
        Find => (Ty::INT, &[Exactly(Ty::STRING), Exactly(Ty::STRING), Exactly(Ty::INT)]),
        Con => (Ty::DAG, &[DAG]),
        GetDagOp => (Ty::RECORD, &[DAG]),
        GetDagOpName => (Ty::STRING, &[DAG]),
        GetDagName => (Ty::STRING, &[DAG, INT]),
        GetDagArg => (Ty::UNSET, &[DAG, Typed]),
        SetDagOp => (Ty::DAG, &[DAG, Like(Ty::RECORD)]),
        SetDagOpName => (Ty::DAG, &[DAG, STRING]),
        SetDagArg => (Ty::DAG, &[DAG, Any]),
        SetDagName => (Ty::DAG, &[DAG, Any, Exactly(Ty::STRING)]),
        Cast => (Ty::UNSET, &[Any]),
        _ => return None,
    })
}

/// An operator as it was written.
struct Call<'t> {
    kind: Kind,
    span: Span,
    operands: Vec<Node<'t>>,
    stated: Option<Ty>,
    expected: Option<Ty>,
}

impl Evaluator<'_> {
    pub(super) fn operator(&mut self, node: Node<'_>, expected: Option<Ty>) -> Eval<Val> {
        let call = self.call(node, expected)?;
        if call.kind == Kind::Switch {
            return self.switch(&call);
        }
        let start = self.stack.len();
        let ty = match fixed_signature(call.kind) {
            Some((ty, wants)) => {
                for (index, &operand) in call.operands.iter().enumerate() {
                    self.push_operand(operand, wants[index.min(wants.len() - 1)])?;
                }
                call.stated.unwrap_or(ty)
            }
            None => self.push_generic_operands(&call)?,
        };
        match call.kind {
            Kind::Substr if call.operands.len() == 2 => self.stack.push(self.store.int(i64::MAX)),
            Kind::Find if call.operands.len() == 2 => self.stack.push(Val::index(0)),
            _ => {}
        }
        self.site = call.span;
        match arity(call.kind) {
            (_, usize::MAX) => self.fold_right(call.kind, Some(ty), start),
            _ => self.fold_from_stack(call.kind, ty, start, false),
        }
    }

    fn call<'t>(&mut self, node: Node<'t>, expected: Option<Ty>) -> Eval<Call<'t>> {
        let mut parts = node.children();
        let name_span = parts.required().span();
        let name = &self.text_at(name_span)[1..];
        let Some(kind) = Kind::operator(name) else {
            let error = Diagnostic::error(format!("there is no operator `!{name}`"), name_span);
            let near = suggest(name, Kind::OPERATORS.iter().copied());
            return Err(self.emit(
                near.into_iter().fold(error, |error, near| error.with_help(format!("did you mean `!{near}`?"))),
            ));
        };
        let needs_type = matches!(kind, Kind::Cast | Kind::Isa | Kind::Exists | Kind::Instances | Kind::GetDagArg);
        let stated = match parts.optional(Rule::ty) {
            Some(ty) if self.text_at(ty.span()) == "code" => {
                return self.fail(ty.span(), "write `string` here, not `code`");
            }
            Some(ty) if needs_type || kind == Kind::GetDagOp => Some(self.ty(ty)?),
            Some(ty) => return self.fail(ty.span(), format!("`!{name}` takes no type")),
            None if needs_type => {
                return self.fail(name_span, format!("`!{name}` needs a type, as in `!{name}<Class>(...)`"));
            }
            None => None,
        };
        let (operands, (least, most)): (Vec<_>, _) = (parts.collect(), arity(kind));
        if let Some(colon) = operands.iter().find(|part| part.is(Rule::case_colon) && kind != Kind::Switch) {
            return self.fail(colon.span(), format!("the operands of `!{name}` are parted by `,`, and not by `:`"));
        }
        if !(least..=most).contains(&operands.len()) {
            let count = match most {
                usize::MAX if least == 1 => "at least 1 operand".to_owned(),
                usize::MAX => format!("at least {least} operands"),
                1 if least == 1 => "1 operand".to_owned(),
                _ if least == most => format!("{least} operands"),
                _ => format!("{least} to {most} operands"),
            };
            return self.fail(node.span(), format!("`!{name}` takes {count}, but has {}", operands.len()));
        }
        Ok(Call { kind, span: node.span(), operands, stated, expected })
    }

    /// Reads an operand onto the stack, and gives its type.
    fn push_operand(&mut self, node: Node<'_>, want: Want) -> Eval<Ty> {
        self.push_expecting(node, want, if let Want::Like(ty) = want { Some(ty) } else { None })
    }

    fn push_expecting(&mut self, node: Node<'_>, want: Want, expected: Option<Ty>) -> Eval<Ty> {
        let value = self.value(node, expected)?;
        let ty = self.store.type_of(value);
        let is_list = self.store.types.element(ty).is_some();
        let wanted = match want {
            Want::Typed if ty == Ty::UNSET => "a value with a type".to_owned(),
            Want::Like(Ty::RECORD) if self.store.types.classes(ty).is_none() => "a record".to_owned(),
            Want::Like(like) if self.store.common_type(like, ty).is_none() => {
                format!("`{}`", self.store.type_name(like))
            }
            Want::Exactly(exact) if ty != exact && ty != Ty::UNSET => format!("`{}`", self.store.type_name(exact)),
            Want::List if !is_list => "a list".to_owned(),
            Want::Sized if !is_list && ty != Ty::STRING && ty != Ty::DAG => "a list, a string or a dag".to_owned(),
            _ => {
                self.stack.push(value);
                return Ok(ty);
            }
        };
        self.mismatch(node.span(), value, &wanted)
    }

    /// Reports the operand that was pushed last.
    fn wrong_operand<T>(&mut self, node: Node<'_>, wanted: &str) -> Eval<T> {
        self.mismatch(node.span(), self.stack[self.stack.len() - 1], wanted)
    }

    /// Reads the operands of an operator whose types depend on theirs, and gives its result's type.
    fn push_generic_operands(&mut self, call: &Call<'_>) -> Eval<Ty> {
        let (kind, nodes) = (call.kind, &call.operands[..]);
        match kind {
            Kind::Eq | Kind::Ne | Kind::Lt | Kind::Le | Kind::Gt | Kind::Ge => {
                let ty = self.push_comparable(nodes[0], matches!(kind, Kind::Eq | Kind::Ne))?;
                self.push_operand(nodes[1], Want::Like(ty)).map(|_| Ty::BIT)
            }
            Kind::If => {
                self.push_operand(nodes[0], Want::Any)?;
                let ty = self.push_arm(nodes[1], Ty::UNSET, call.expected)?;
                match self.push_arm(nodes[2], ty, call.expected)? {
                    Ty::UNSET => self.fail(call.span, "both branches are `?`, so this `!if` has no type"),
                    ty => Ok(ty),
                }
            }
            Kind::Subst => {
                self.push_operand(nodes[0], Want::Any)?;
                self.push_expecting(nodes[1], Want::Any, call.expected)?;
                self.push_expecting(nodes[2], Want::Typed, call.expected)
            }
            Kind::Isa | Kind::Exists | Kind::Instances => self.push_query(call),
            Kind::Foreach | Kind::Filter | Kind::Sort => self.push_map(call),
            Kind::Foldl => self.push_foldl(call),
            Kind::Range => self.push_range_operands(call),
            Kind::MakeDag => {
                self.push_operand(nodes[0], Want::Any)?;
                let values = self.push_operand(nodes[1], Want::Any)?;
                if values != Ty::UNSET && self.store.types.element(values).is_none() {
                    return self.wrong_operand(nodes[1], "a list of arguments");
                }
                match self.push_operand(nodes[2], Want::Exactly(Ty::STRINGS))? {
                    Ty::UNSET if values == Ty::UNSET => {
                        self.fail(call.span, "`!dag` needs its arguments or their names")
                    }
                    _ => Ok(Ty::DAG),
                }
            }
            _ => self.push_list_operands(call),
        }
    }

    fn push_list_operands(&mut self, call: &Call<'_>) -> Eval<Ty> {
        let nodes = &call.operands[..];
        match call.kind {
            Kind::ListConcat | Kind::ListRemove => {
                let mut ty = call.expected.filter(|&ty| self.store.types.element(ty).is_some());
                for &node in nodes {
                    let own = self.push_operand(node, ty.map_or(Want::List, Want::Like))?;
                    ty = self.store.common_type(ty.unwrap_or(own), own);
                }
                Ok(ty.unwrap_or(Ty::UNSET))
            }
            Kind::ListSplat => {
                let element = self.push_operand(nodes[0], Want::Typed)?;
                self.push_operand(nodes[1], Want::Exactly(Ty::INT))?;
                self.list_type(element)
            }
            Kind::Interleave => {
                let ty = self.push_operand(nodes[0], Want::List)?;
                if ty != Ty::STRINGS && !self.store.converts(ty, Ty::INTS) {
                    return self.wrong_operand(nodes[0], "a list of strings or numbers");
                }
                self.push_operand(nodes[1], Want::Like(Ty::STRING))
            }
            kind => {
                let ty = self.push_operand(nodes[0], Want::List)?;
                let element = self.store.types.element(ty).unwrap_or(ty);
                let unwraps =
                    kind == Kind::Head || kind == Kind::ListFlatten && self.store.types.element(element).is_some();
                Ok(if unwraps { element } else { ty })
            }
        }
    }

    /// Reads a branch of `!if` or `!cond`, and gives the type that it shares with the earlier ones.
    fn push_arm(&mut self, node: Node<'_>, earlier: Ty, expected: Option<Ty>) -> Eval<Ty> {
        match (earlier, self.push_expecting(node, Want::Any, expected)?) {
            (Ty::UNSET, ty) | (ty, Ty::UNSET) => Ok(ty),
            (earlier, ty) => match self.store.common_type(earlier, ty) {
                Some(common) => Ok(common),
                None => {
                    self.wrong_operand(node, &format!("`{}` like the other branches", self.store.type_name(earlier)))
                }
            },
        }
    }

    pub(super) fn cond(&mut self, node: Node<'_>, expected: Option<Ty>) -> Eval<Val> {
        let (mut parts, start, mut ty) = (node.children(), self.stack.len(), Ty::UNSET);
        while let Some(test) = parts.next() {
            self.push_operand(test, Want::Any)?;
            ty = self.push_arm(parts.required(), ty, expected)?;
        }
        if ty == Ty::UNSET {
            return self.fail(node.span(), "all branches are `?`, so this `!cond` has no type");
        }
        self.site = node.span();
        self.fold_from_stack(Kind::Cond, ty, start, false)
    }

    /// `!switch(key, case: value, ..., default)` is a `!cond` that compares the key with each case.
    fn switch(&mut self, call: &Call<'_>) -> Eval<Val> {
        let is_value = |node: &Node<'_>| !node.is(Rule::case_colon);
        let is_case =
            |case: &[Node<'_>]| matches!(case, [a, colon, b] if is_value(a) && !is_value(colon) && is_value(b));
        let (key, cases, default) = match call.operands[..] {
            [key, ref cases @ .., default] if !cases.is_empty() && cases.chunks(3).all(is_case) => {
                (key, cases, default)
            }
            _ => return self.fail(call.span, "`!switch` is written `!switch(key, case: value, ..., default)`"),
        };
        let start = self.stack.len();
        let key_type = self.push_comparable(key, true)?;
        let (key, mut ty) = (self.stack[start], Ty::UNSET);
        self.stack.truncate(start);
        for case in cases.chunks(3) {
            let test = self.stack.len();
            self.stack.push(key);
            self.push_operand(case[0], Want::Like(key_type))?;
            self.fold_from_stack(Kind::Eq, Ty::BIT, test, false).map(|is_chosen| self.stack.push(is_chosen))?;
            ty = self.push_arm(case[2], ty, call.expected)?;
        }
        self.stack.push(Val::bit(true));
        ty = self.push_arm(default, ty, call.expected)?;
        if ty == Ty::UNSET {
            return self.fail(call.span, "all branches are `?`, so this `!switch` has no type");
        }
        self.site = call.span;
        self.fold_from_stack(Kind::Cond, ty, start, false)
    }

    /// Reads an operand that can be put in order or, for an equality, at least told from another.
    fn push_comparable(&mut self, node: Node<'_>, is_equality: bool) -> Eval<Ty> {
        let ty = self.push_operand(node, Want::Typed)?;
        if ty == Ty::STRING || self.store.converts(ty, Ty::INT) || is_equality && self.store.is_a(ty, Ty::RECORD) {
            return Ok(ty);
        }
        self.wrong_operand(node, if is_equality { "a number, a string or a record" } else { "a number or a string" })
    }

    fn push_query(&mut self, call: &Call<'_>) -> Eval<Ty> {
        let class = call.stated.unwrap_or(Ty::RECORD);
        if call.kind != Kind::Isa && self.store.types.classes(class).is_none() {
            return self.fail(call.span, format!("`!{}` needs a class as its type", call.kind.name()));
        }
        self.stack.push(Val::index(class.0 as usize));
        match call.operands.first() {
            Some(&node) if call.kind == Kind::Isa => _ = self.push_operand(node, Want::Any)?,
            Some(&node) => _ = self.push_operand(node, Want::Like(Ty::STRING))?,
            None => self.string(".*", false).map(|all| self.stack.push(all))?,
        }
        if call.kind == Kind::Instances { self.list_type(class) } else { Ok(Ty::INT) }
    }

    fn push_range_operands(&mut self, call: &Call<'_>) -> Eval<Ty> {
        let (start, nodes) = (self.stack.len(), &call.operands[..]);
        for &node in nodes {
            let ty = self.push_operand(node, Want::Typed)?;
            if nodes.len() == 1 && self.store.types.element(ty).is_some() {
                self.fold_from_stack(Kind::Size, Ty::INT, start, false).map(|size| self.stack.push(size))?;
            } else if ty != Ty::INT {
                return self.wrong_operand(node, "`int`");
            }
        }
        if nodes.len() == 1 {
            self.stack.insert(start, Val::index(0));
        }
        self.stack.resize(start + 3, Val::index(1));
        Ok(Ty::INTS)
    }

    /// Declares a variable of `!foreach`, `!filter`, `!sort` or `!foldl`, and gives its name.
    fn bound_variable(&mut self, node: Node<'_>, ty: Ty) -> Eval<Val> {
        let node = node.children().next().filter(|only| only.span() == node.span()).unwrap_or(node);
        if !node.is(Rule::word) || self.number(node)?.is_some() {
            return self.fail(node.span(), "expected a name for the variable");
        }
        let name = self.intern(node);
        if let Some(record) = &self.record
            && (self.store.shapes.position(record.draft.shape, name).is_some() || self.scope.is_bound(name))
        {
            return self
                .fail(node.span(), format!("`{}` is a field or an outer variable already", self.spelling(name)));
        }
        self.declare_variable(node, ty, Role::Bound).map(Val::string)
    }

    fn push_map(&mut self, call: &Call<'_>) -> Eval<Ty> {
        let (start, nodes, needs_list) = (self.stack.len(), &call.operands[..], call.kind != Kind::Foreach);
        self.stack.push(Val::UNSET);
        let sequence = self.push_operand(nodes[1], Want::Any)?;
        let element = self.store.types.element(sequence);
        if element.is_none() && (needs_list || sequence != Ty::DAG) {
            return self.wrong_operand(nodes[1], if needs_list { "a list" } else { "a list or a dag" });
        }
        let scope = self.scope.mark();
        self.stack[start] = self.bound_variable(nodes[0], element.unwrap_or(Ty::DAG))?;
        let keeps_type = needs_list || element.is_none();
        let expected = call.expected.and_then(|ty| self.store.types.element(ty)).filter(|_| !keeps_type);
        let body = match call.kind {
            Kind::Sort => self.push_comparable(nodes[2], false)?,
            _ => self.push_expecting(nodes[2], if keeps_type { Want::Any } else { Want::Typed }, expected)?,
        };
        self.scope.rewind(scope);
        if call.kind == Kind::Filter && !self.store.converts(body, Ty::INT) {
            return self.wrong_operand(nodes[2], "a condition");
        }
        if keeps_type { Ok(sequence) } else { self.list_type(body) }
    }

    fn push_foldl(&mut self, call: &Call<'_>) -> Eval<Ty> {
        let nodes = &call.operands[..];
        let (total, list) = (self.push_operand(nodes[0], Want::Typed)?, self.push_operand(nodes[1], Want::List)?);
        let (scope, element) = (self.scope.mark(), self.store.types.element(list).unwrap_or(list));
        let names = [self.bound_variable(nodes[2], total)?, self.bound_variable(nodes[3], element)?];
        self.stack.extend(names);
        let body = self.push_operand(nodes[4], Want::Any)?;
        self.scope.rewind(scope);
        if body != total {
            return self.wrong_operand(nodes[4], &format!("`{}` like the start value", self.store.type_name(total)));
        }
        Ok(total)
    }
}
