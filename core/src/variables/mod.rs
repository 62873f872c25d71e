//! Variables with small domains, and rules over them.
//!
//! A [`Model`] compiles to [exact cover](crate::exact_cover), so every question of the core works
//! on it. Where all the values lie among nine consecutive numbers, its [`Search`] reasons on the
//! sums themselves, and is the quicker way to one solution or a few.
//!
//! ```
//! use puzzle_core::variables::{Model, Rule};
//!
//! // Three different digits that make 8, in rising order.
//! let mut model = Model::default();
//! let [a, b, c] = ["a", "b", "c"].map(|name| model.variable(name, 1..=9));
//! model.rule(Rule::all_different([a, b, c])).rule(Rule::sum([a, b, c], 8));
//! model.relation([a, b], |[a, b]| a < b).relation([b, c], |[b, c]| b < c);
//!
//! assert_eq!(model.search()?.first(), Ok(Some(vec![1, 2, 5])));
//! assert_eq!(model.problem()?.solver().solutions().count(), 2);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod check;
mod cover;
mod differences;
mod implied;
mod layers;
mod model;
mod search;

pub use cover::{Choice, Item, Named};
pub use model::{Model, Rule, Variable};
pub use search::Search;
