//! The ways to draw a grid, and what each can promise.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way to draw a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Weigh the bands' column sets exactly: uniform, up to 9×9
    Exact,
    /// A Markov chain that converges to uniform: approximate, any size
    Markov,
    /// Attempt 1a: random digits until they form a grid: uniform, 4×4
    Digits,
    /// Attempt 1b: random rows until they form a grid: uniform, 4×4
    Rows,
    /// Attempt 1c: random legal digits in random cells, restarting when stuck: biased, up to 8×8
    Fill,
    /// The same, but filling forced cells first: biased, up to 12×12
    FillForced,
    /// Attempt 2: list every grid and pick one: uniform, up to 6×6
    List,
    /// Attempt 3: pick an orbit by its size, then a symmetry: uniform, up to 6×6
    Orbit,
    /// Attempt 4: swap two digits along a cycle, many times: biased, any size
    Swap,
    /// Attempt 5: walk along edges of the relaxed polytope: approximate, any size
    Polytope,
}

/// How the grids of a method are distributed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fairness {
    /// Every grid has exactly the same chance.
    Uniform,
    /// A walk that keeps the uniform distribution, stopped after finitely many steps.
    Approximate,
    /// Some grids are likelier than others.
    Biased,
}

impl Method {
    /// How its grids are distributed.
    pub fn fairness(self) -> Fairness {
        match self {
            Self::Exact | Self::Digits | Self::Rows | Self::List | Self::Orbit => Fairness::Uniform,
            Self::Markov | Self::Polytope => Fairness::Approximate,
            Self::Fill | Self::FillForced | Self::Swap => Fairness::Biased,
        }
    }

    /// What a user must know about grids that are not exactly uniform.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Markov => Some("approximate: the chain is uniform only in the limit"),
            Self::Swap => Some("biased: at 6×6 and 9×9 the walk can never reach some grids"),
            Self::Polytope => Some(
                "approximate: the walk is uniform only in the limit, on the grids it can reach",
            ),
            Self::Fill | Self::FillForced => Some("biased: random filling favours some grids"),
            _ => None,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A formatter serialises a variant as its name.
        self.serialize(f)
    }
}
