//! The implications as a graph to draw.

use std::fmt;

use tdgen_runtime::features::set;

use super::Features;

/// Some of a target's features, and the direct implications among them.
#[derive(Clone, Debug)]
pub struct Graph<'a> {
    all: &'a Features,
    focus: Option<u16>,
    /// The features' bits, in rising order.
    pub nodes: Vec<u16>,
    /// Pairs of bits, of which the first implies the second.
    pub edges: Vec<(u16, u16)>,
}

impl<'a> Graph<'a> {
    /// Every feature, or else `focus` with all that it implies and all that implies it.
    pub fn new(all: &'a Features, focus: Option<u16>) -> Self {
        let is_shown = |bit: &u16| {
            focus.map(|focus| &all.features[usize::from(focus)]).is_none_or(|focus| {
                [&focus.implied, &focus.impliers].iter().any(|related| set::contains(related, usize::from(*bit)))
            })
        };
        let nodes: Vec<_> = (0..all.features.len() as u16).filter(is_shown).collect();
        let edges = nodes.iter().flat_map(|&from| {
            all.features[usize::from(from)].implies.iter().copied().filter(is_shown).map(move |to| (from, to))
        });
        Self { all, focus, edges: edges.collect(), nodes }
    }

    /// The graph in Graphviz's language.
    pub fn dot(&self) -> impl fmt::Display {
        // Graphviz reads entities in labels, as well as backslashes.
        let quoted =
            |text: &str| format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"));
        let node = move |bit| quoted(self.all.name(bit));
        fmt::from_fn(move |f| {
            writeln!(f, "digraph {} {{\n  rankdir=LR;\n  node [shape=box];", quoted(&self.all.target))?;
            for &bit in &self.nodes {
                writeln!(f, "  {}{};", node(bit), if self.focus == Some(bit) { " [style=bold]" } else { "" })?;
            }
            for &(from, to) in &self.edges {
                writeln!(f, "  {} -> {};", node(from), node(to))?;
            }
            writeln!(f, "}}")
        })
    }

    /// The graph as a Mermaid flowchart.
    pub fn mermaid(&self) -> impl fmt::Display {
        let id = |bit| self.nodes.partition_point(|&node| node < bit);
        fmt::from_fn(move |f| {
            writeln!(f, "flowchart LR")?;
            for &bit in &self.nodes {
                writeln!(f, "  f{}[\"{}\"]", id(bit), mermaid_text(self.all.name(bit)))?;
            }
            for &(from, to) in &self.edges {
                writeln!(f, "  f{} --> f{}", id(from), id(to))?;
            }
            self.focus.map_or(Ok(()), |focus| writeln!(f, "  style f{} stroke-width:3px", id(focus)))
        })
    }
}

/// Mermaid reads HTML and Markdown in labels, so all that could start either becomes an entity.
fn mermaid_text(name: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        name.chars().try_for_each(|letter| match letter {
            _ if letter.is_alphanumeric() || matches!(letter, '.' | '-') => write!(f, "{letter}"),
            _ => write!(f, "#{};", u32::from(letter)),
        })
    })
}
