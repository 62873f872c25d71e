//! What a caller can choose about a search.

use std::fmt;

use serde::{Deserialize, Serialize};

/// With the sweep's tables, a run then takes about 2 GB at most.
const DEFAULT_MEGABYTES: usize = 1800;

/// A way to solve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Race the methods, and give the time to the one that is ahead
    #[default]
    Auto,
    /// The learning sweep, for sets that are local in some order of the elements
    Sweep,
    /// Branch and bound
    Branch,
    /// Local search alone, with a fixed effort: a small solution, seldom proved least
    Local,
    /// Branch and bound with colouring bounds, for sets of two or three elements without costs
    Clique,
    /// Clause learning on unsatisfiable cores, for many small sets
    Cores,
    /// Branch and bound on bitsets, for large sets that a few elements hit, without costs
    Dense,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "automatic choice",
            Self::Sweep => "the sweep",
            Self::Branch => "branch and bound",
            Self::Local => "local search",
            Self::Clique => "clique search",
            Self::Cores => "clause learning",
            Self::Dense => "bitset search",
        })
    }
}

/// The order in which the sweep decides the elements.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The order that takes this place, from 1, in the solver's race of orders; the last one if
    /// there are fewer. A second place gives a second, different proof.
    Ranked(usize),
    /// This order, which names each element once.
    Given(Vec<usize>),
}

/// The settings of [`Problem::solve`](super::Problem::solve).
///
/// ```
/// use puzzle_core::hitting_set::{Method, Options, Order, Problem};
/// use puzzle_core::search::Runner;
///
/// let options = Options::default().method(Method::Sweep).order(Order::Ranked(2));
/// let ring = Problem::new(7, (0..7).map(|i| [i, (i + 1) % 7]))?;
/// assert_eq!(ring.solve(&options, &Runner::new())?.value.unwrap().size(), 4);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) seed: u64,
    pub(super) memory: usize,
    pub(super) method: Method,
    pub(super) order: Order,
    pub(super) local_search: bool,
    /// Whether only the methods that can write a proof may run.
    pub(super) certified: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            memory: DEFAULT_MEGABYTES * 1_000_000,
            method: Method::Auto,
            order: Order::Ranked(1),
            local_search: true,
            certified: false,
        }
    }
}

impl Options {
    /// Seeds local search, which decides which of several minima is found. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Caps the bytes that the sweep's nogoods take; at the cap it forgets some and goes on.
    /// The default is 1,800 MB.
    pub fn memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Whether local search finds solutions for the provers to meet. Without it each prover must
    /// find the minimum itself, which is slower, but shows one that prunes too much.
    pub fn local_search(self, local_search: bool) -> Self {
        Self {
            local_search,
            ..self
        }
    }

    /// Chooses the method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Chooses the sweep's order.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }
}
