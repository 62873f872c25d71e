//! What a user can say about a text.

use serde::{Deserialize, Serialize};

use crate::hitting_set::GraphQuestion;

/// A format to read a problem from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// One set of names a line, as written
    List,
    /// PACE 2025: `p hs ELEMENTS SETS`, then one set of numbers a line
    Hgr,
    /// OR-Library set covering: the costs, then the columns of each row
    OrLibrary,
    /// OR-Library set covering by columns, as in the `rail` files
    OrColumns,
    /// Steiner triples: the numbers of elements and sets, then three elements a line
    Steiner,
    /// Weighted CNF with positive hard clauses, and a soft clause against each variable
    Wcnf,
    /// A row of 0 and 1 for each set; with --question, a graph's adjacency matrix
    Matrix,
    /// A graph in any format, whose edges are to be covered
    VertexCover,
    /// A graph in any format, whose vertices are to be dominated
    DominatingSet,
    /// A graph of DIMACS or PACE: `p KIND VERTICES EDGES`, then one edge a line
    Dimacs,
    /// A graph of METIS: two counts, then the neighbours of each vertex
    Metis,
    /// A graph as a sparse matrix
    MatrixMarket,
    /// A graph as two names a line, as written
    EdgeList,
    /// A graph as the numbers of vertices and edges, then two numbers a line
    CountedEdges,
    /// A graph as a vertex and its neighbours on each line
    AdjacencyList,
}

/// What becomes of an edge from a vertex to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Loops {
    /// Every vertex cover holds that vertex
    Keep,
    /// It is no edge
    Drop,
}

/// How to read a text. What is left open, the text decides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// Its format.
    pub format: Option<Format>,
    /// What to ask of a graph. With this, the text must be one.
    pub question: Option<GraphQuestion>,
    /// What a graph's loops are.
    pub loops: Option<Loops>,
}
