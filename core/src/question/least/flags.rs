//! The fields that choose how to search.

use std::num::{NonZeroU16, NonZeroU32};

use serde::{Deserialize, Serialize};

use crate::hitting_set::{Method, Options, Order};

/// `--method`, `--order`, `--memory` and `--seed`.
#[derive(clap::Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default)]
pub struct Flags {
    /// How to solve
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    method: Method,

    /// Sweep in the order that takes this place in the race of orders; 2 gives a second proof [default: 1]
    #[arg(long, value_name = "RANK", help_heading = "Search")]
    order: Option<NonZeroU16>,

    /// Forget nogoods when they take this much memory [default: 1800]
    #[arg(long, value_name = "MB", help_heading = "Search")]
    memory: Option<NonZeroU32>,

    /// Seed for local search, which decides which of several minima is found
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Search")]
    seed: u64,
}

impl Flags {
    /// The options that these flags ask for.
    pub fn options(&self) -> Options {
        let order = Order::Ranked(self.order.map_or(1, |rank| rank.get().into()));
        let options = Options::default()
            .method(self.method)
            .order(order)
            .seed(self.seed);
        let bytes = self
            .memory
            .map(|it| (it.get() as usize).saturating_mul(1_000_000));
        bytes.into_iter().fold(options, Options::memory)
    }
}
