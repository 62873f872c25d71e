//! The questions about a graph that are hitting sets.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{lists::Lists, problem::Problem};
use crate::Result;

/// What to ask of a graph. Its edges have no direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum GraphQuestion {
    /// Vertices that touch every edge
    VertexCover,
    /// Vertices such that every other has a neighbour among them
    DominatingSet,
}

impl fmt::Display for GraphQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::VertexCover => "a vertex cover of the graph, not a clique or a colouring",
            Self::DominatingSet => "a dominating set of the undirected graph",
        })
    }
}

impl Problem {
    /// A question about the graph whose edges are this problem's sets. Unless it `keeps_loops`, a
    /// set of one vertex is no edge.
    ///
    /// ```
    /// use puzzle_core::hitting_set::{GraphQuestion, Problem};
    ///
    /// let path = Problem::new(3, [[0, 1], [1, 2]])?.ask(GraphQuestion::DominatingSet, true)?;
    /// assert!(path.sets().eq([&[0, 1][..], &[0, 1, 2], &[1, 2]]));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn ask(self, question: GraphQuestion, keeps_loops: bool) -> Result<Self> {
        match question {
            GraphQuestion::VertexCover if keeps_loops => Ok(self),
            GraphQuestion::VertexCover => self.with_sets(
                self.sets()
                    .filter(|edge| edge.len() > 1)
                    .map(|edge| edge.iter().copied()),
            ),
            GraphQuestion::DominatingSet => {
                let edges: Lists = self
                    .sets()
                    .map(|edge| edge.iter().map(|&end| end as u32))
                    .collect();
                let incident = edges.transposed(self.element_count());
                self.with_sets(incident.iter().enumerate().map(|(vertex, edges)| {
                    let ends = edges.iter().flat_map(|&edge| self.set(edge as usize));
                    ends.copied().chain([vertex])
                }))
            }
        }
    }
}
