//! Permutation groups, and the canonical forms of sets and labellings under them.
//!
//! A [`Group`] is kept as a chain of stabilisers, so its size hardly matters: one with 10³⁰
//! elements takes a few kilobytes. A small group is also listed, which makes a canonical form a
//! matter of a few table look-ups; in a large one it is found by searching the chain.
//!
//! ```
//! use puzzle_core::Count;
//! use puzzle_core::symmetry::{Group, Permutation};
//!
//! // A bracelet of six beads can be turned and flipped.
//! let turn = Permutation::from_fn(6, |bead| (bead + 1) % 6)?;
//! let flip = Permutation::from_fn(6, |bead| 5 - bead)?;
//! let group = Group::new(6, [turn, flip])?;
//!
//! assert_eq!(group.order(), Count::from(12u64));
//! assert_eq!(group.canonical_set(&[2, 4, 5]), [0, 1, 3]);
//! assert_eq!(group.set_orbit_size(&[1, 3, 5]), Count::from(2u64));
//! # Ok::<(), puzzle_core::Error>(())
//! ```
//!
//! Where a symmetry also renames the labels, as with the digits of a Latin square, let the points
//! be the pairs (cell, label), and take the canonical form of the set of pairs in use.

mod burnside;
mod canonical;
mod chain;
mod descent;
mod group;
mod listed;
mod permutation;
mod text;

pub use chain::orbits;
pub use group::Group;
pub use permutation::Permutation;
