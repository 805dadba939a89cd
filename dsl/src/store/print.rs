//! Values as TableGen text, spelt as `llvm-tblgen` prints them.

use std::fmt::{self, Write};

use super::{ClassId, DefId, Kind, Store, Ty, Val, View};
use crate::limits;

/// What is still to be printed. An explicit stack keeps deep values off the caller's.
pub(crate) enum Piece {
    Text(&'static str),
    Value(Val),
    /// A string without its quotes.
    Bare(Val),
    Type(Ty),
}

use Piece::{Bare, Text, Type, Value};

impl Store {
    /// A dag whose shared parts would make endless text is cut short.
    pub(crate) fn print(&self, value: Val, out: &mut impl Write) -> fmt::Result {
        if self.weight(value) > limits::VALUE_SIZE as u64 {
            return out.write_str(&self.brief(value));
        }
        self.print_with(value, out, &mut Vec::new())
    }

    /// The whole text, with an empty stack that the caller reuses.
    pub(crate) fn print_with(&self, value: Val, out: &mut impl Write, stack: &mut Vec<Piece>) -> fmt::Result {
        stack.push(Value(value));
        while let Some(piece) = stack.pop() {
            match piece {
                Text(text) => out.write_str(text)?,
                Type(ty) => out.write_str(&self.type_name(ty))?,
                Bare(text) => out.write_str(self.names.text(text.sym()))?,
                Value(value) => match self.view(value) {
                    View::Unset => out.write_char('?')?,
                    View::Bit(bit) => out.write_char(if bit { '1' } else { '0' })?,
                    View::Int(int) => write!(out, "{int}")?,
                    View::Def(def) => out.write_str(self.def_name(def))?,
                    View::Text(text) if value.is_code() => write!(out, "[{{{}}}]", self.names.text(text))?,
                    View::Text(text) => write!(out, "\"{}\"", self.names.text(text))?,
                    View::Node(_) => {
                        let first = stack.len();
                        self.pieces(value, stack);
                        stack[first..].reverse();
                    }
                },
            }
        }
        Ok(())
    }

    fn pieces(&self, value: Val, out: &mut Vec<Piece>) {
        let (node, operands) = (self.node(value), self.operands(value));
        let commas = |out: &mut Vec<Piece>, items: &mut dyn Iterator<Item = Piece>| {
            for (index, item) in items.enumerate() {
                out.extend((index > 0).then_some(Text(", ")).into_iter().chain([item]));
            }
        };
        match (node.kind, operands) {
            (Kind::Bits, _) => {
                out.push(Text("{ "));
                commas(out, &mut operands.iter().rev().copied().map(Value));
                out.push(Text(" }"));
            }
            (Kind::List, _) => {
                out.push(Text("["));
                commas(out, &mut operands.iter().copied().map(Value));
                out.push(Text("]"));
            }
            (Kind::Dag, _) => {
                for (index, pair) in operands.chunks_exact(2).enumerate() {
                    out.extend([Text(["(", " ", ", "][index.min(2)]), Value(pair[0])]);
                    if pair[1] != Val::UNSET {
                        out.extend([Text(":$"), Bare(pair[1])]);
                    }
                }
                out.push(Text(")"));
            }
            (Kind::Variable | Kind::AnonymousName, &[name, ..]) => out.push(Bare(name)),
            (Kind::BitOf, &[of, index]) => out.extend([Value(of), Text("{"), Value(index), Text("}")]),
            (Kind::FieldOf, &[of, name]) => out.extend([Value(of), Text("."), Bare(name)]),
            (Kind::Element | Kind::Slice, &[of, index]) => out.extend([Value(of), Text("["), Value(index), Text("]")]),
            (Kind::InclusiveRange, &[first, last]) => out.extend([Value(first), Text("..."), Value(last)]),
            (Kind::NamedArgument, &[_, name, given]) => out.extend([Value(name), Text(": "), Value(given)]),
            (Kind::Instance, [class, arguments @ ..]) => {
                out.extend([Bare(Val::string(self.class(ClassId(class.payload() as u32)).name)), Text("<")]);
                for (index, &argument) in arguments.iter().enumerate() {
                    out.extend((index > 0).then_some(Text(", ")));
                    if !self.is(argument, Kind::NamedArgument) {
                        out.extend([Value(Val::index(index)), Text(": ")]);
                    }
                    out.push(Value(argument));
                }
                out.push(Text(">"));
            }
            (Kind::Cond, _) => {
                for (index, pair) in operands.chunks_exact(2).enumerate() {
                    out.extend([Text(if index == 0 { "!cond(" } else { ", " }), Value(pair[0])]);
                    out.extend([Text(": "), Value(pair[1])]);
                }
                out.push(Text(")"));
            }
            (kind, _) => {
                let (ty, arguments) = match kind {
                    Kind::Cast | Kind::GetDagArg => (Some(node.ty), operands),
                    Kind::Isa | Kind::Exists | Kind::Instances => {
                        (Some(Ty(operands[0].payload() as u32)), &operands[1..])
                    }
                    _ => (None, operands),
                };
                out.extend([Text("!"), Text(kind.name())]);
                out.extend(ty.into_iter().flat_map(|ty| [Text("<"), Type(ty), Text(">")]));
                out.push(Text("("));
                let binds = |index| {
                    matches!((kind, index), (Kind::Foreach | Kind::Filter | Kind::Sort, 0) | (Kind::Foldl, 2 | 3))
                };
                commas(out, &mut arguments.iter().enumerate().map(|(n, &v)| if binds(n) { Bare(v) } else { Value(v) }));
                out.push(Text(")"));
            }
        }
    }

    /// The start of a value's text, for a message.
    pub(crate) fn brief(&self, value: Val) -> String {
        struct Clipped(String);
        impl Write for Clipped {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                let room = text.floor_char_boundary(100usize.saturating_sub(self.0.len()));
                self.0.push_str(&text[..room]);
                if room < text.len() { Err(fmt::Error) } else { Ok(()) }
            }
        }
        let mut out = Clipped(String::new());
        if self.print_with(value, &mut out, &mut Vec::new()).is_err() {
            out.0.push_str("...");
        }
        out.0
    }

    /// A record with its classes and fields, as `!repr` gives it.
    pub(crate) fn print_def(&self, def: DefId, out: &mut impl Write) -> fmt::Result {
        write!(out, "{} {{", self.def_name(def))?;
        for (index, class) in self.superclasses(self.def(def).lineage).enumerate() {
            write!(out, "{} {}", if index == 0 { "\t//" } else { "" }, self.class_name(class))?;
        }
        out.write_char('\n')?;
        for keyword in [true, false] {
            for (field, value) in self.fields(def).filter(|(field, _)| field.keyword == keyword) {
                let ty = if value.is_code() { "code".to_owned() } else { self.type_name(field.ty) };
                write!(out, "  {}{ty} {} = ", if keyword { "field " } else { "" }, self.names.text(field.name))?;
                self.print(value, out)?;
                out.write_str(";\n")?;
            }
        }
        out.write_str("}\n")
    }
}
