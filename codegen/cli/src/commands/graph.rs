use std::io::Write;

use bumpalo::Bump;
use serde_json::json;
use tdgen_model::features::graph::Graph;

use crate::args::{JsonArgs, TargetArgs};
use crate::output::{self, Failure, Out, Result};

/// Draw the implications between features
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tdgen graph riscv | dot -Tsvg > riscv.svg\n  tdgen graph arm neon --format mermaid"
)]
pub(crate) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// Draw only this feature, all that it implies, and all that implies it
    feature: Option<String>,
    /// The language to draw in
    #[arg(long = "format", value_name = "FORMAT", default_value = "dot", conflicts_with = "json")]
    language: Language,
    #[command(flatten)]
    format: JsonArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    #[value(alias = "graphviz")]
    Dot,
    Mermaid,
}

impl Args {
    pub(crate) fn run(self, out: &mut Out) -> Result {
        let all = self.target.model()?.features;
        let focus = self.feature.map(|name| all.tables(&Bump::new()).feature_named(&name));
        let graph = Graph::new(&all, focus.transpose().map_err(Failure::input)?.map(|bit| bit as u16));
        if self.format.json {
            let features: Vec<_> = graph.nodes.iter().map(|&bit| all.name(bit)).collect();
            let edges: Vec<_> = graph.edges.iter().map(|&(from, to)| [all.name(from), all.name(to)]).collect();
            return output::json(out, &json!({ "features": features, "implications": edges }));
        }
        match self.language {
            Language::Dot => Ok(write!(out, "{}", graph.dot())?),
            Language::Mermaid => Ok(write!(out, "{}", graph.mermaid())?),
        }
    }
}
