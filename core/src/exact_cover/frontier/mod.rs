//! The frontier engine: dynamic programming along an order of the items.
//!
//! Once the options of the first few items are decided, the rest depends only on the *state* of the
//! items that have options on both sides. All the ways to reach one state go on as one.
//!
//! ```text
//! # # # # # #      # covered, and gone from the state
//! # # # 1 0 1      1 covered, by an option of an earlier item
//! 0 1 0 . . .      0 free
//! . . . . . .      . not yet reached
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `cover`, `order` | The rules that are left, and a narrow order |
//! | `field`, `program` | From items to bits, and from the order to masks |
//! | `pass`, `worker` | A step, and a thread's share of it |
//! | `store`, `merge`, `memory` | The states that wait |
//! | `screen`, `beam`, `planes`, `expand`, `horizon` | Dropping dead and dear states, and making children |
//! | `dense` | A count in an array, where nearly every state occurs |
//! | `trace`, `answers` | The walk back: counts per option, samples, the cheapest solution |
//! | `trial`, `forecast` | Whether it beats the tree search |

mod answers;
mod beam;
mod cover;
pub(super) mod dense;
mod expand;
mod field;
mod forecast;
mod horizon;
mod memory;
mod merge;
mod order;
mod pass;
mod planes;
mod program;
mod screen;
mod store;
mod trace;
mod trial;
mod worker;

pub use beam::{Beam, Prices};
pub use memory::fair_share;
pub use pass::Pass;
pub use program::Program;
pub use trace::Trace;
pub use trial::Trial;
