//! How far graphs may expand, alone and as one effect's.

use std::cell::Cell;

use fwc_schemas::Limits;

/// A few hundred nodes of many-octave noise would pass the node limit, and make a shader of a million lines.
const MAX_OPERATIONS: usize = 60_000;
/// In all the models that one emitter spawns on.
pub(super) const MAX_TRIANGLES: usize = 100_000;
/// An effect's graphs together may be as large as this many of the largest.
const GRAPHS_IN_EFFECT: usize = 5;

/// How large graphs are once their subgraphs are expanded.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub(super) nodes: usize,
    pub(super) operations: usize,
    pub(super) triangles: usize,
}

/// What an effect's graphs have used so far. Each of its many graphs could use one large subgraph.
#[derive(Debug)]
pub struct GraphBudget {
    /// In one graph, counting a subgraph's at each use.
    pub(super) max_nodes: usize,
    spent: Cell<Size>,
}

impl GraphBudget {
    /// For one effect, of which nothing has been checked yet.
    pub fn new(limits: &Limits) -> Self {
        Self { max_nodes: limits.graph_nodes, spent: Cell::default() }
    }

    /// What the effect counts for towards `Limits::effect_operations`.
    pub fn total(&self) -> usize {
        let Size { nodes, operations, triangles } = self.spent.get();
        nodes + operations + triangles
    }

    /// Whether an earlier graph has passed the effect's limit, and has reported that.
    pub(super) fn is_used_up(&self) -> bool {
        self.excess(self.spent.get(), GRAPHS_IN_EFFECT).is_some()
    }

    /// The message for a graph that is too large, by itself or beside the effect's earlier ones.
    pub(super) fn refusal(&self, graph: Size) -> Option<String> {
        let alone = self.excess(graph, 1).map(|(most, what)| format!("this graph has more than {most} {what}"));
        alone.or_else(|| {
            let (most, what) = self.excess(self.with(graph), GRAPHS_IN_EFFECT)?;
            Some(format!("with this graph, the effect has more than {most} {what}"))
        })
    }

    pub(super) fn spend(&self, graph: Size) {
        self.spent.set(self.with(graph));
    }

    fn with(&self, graph: Size) -> Size {
        let Size { nodes, operations, triangles } = self.spent.get();
        Size {
            nodes: nodes + graph.nodes,
            operations: operations + graph.operations,
            triangles: triangles + graph.triangles,
        }
    }

    /// What `size` has too much of for this many graphs.
    fn excess(&self, size: Size, graphs: usize) -> Option<(usize, &'static str)> {
        let limits = [
            (size.nodes, self.max_nodes, "nodes once subgraphs are expanded"),
            (size.operations, MAX_OPERATIONS, "operations; noise with many octaves and long curves take the most"),
            (size.triangles, MAX_TRIANGLES, "triangles to spawn on"),
        ];
        limits.into_iter().find(|(count, most, _)| *count > most * graphs).map(|(_, most, what)| (most * graphs, what))
    }
}
