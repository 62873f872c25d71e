//! What a long job tells the runner about itself.

use std::io;

use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use super::Runner;

/// What a job adds up. Checkpoints and shard results store it, so its fields are a file format,
/// and it holds all that the final report needs.
pub trait Tally: Serialize + DeserializeOwned + Send {
    /// Names the command in stored files, such as `"exact-cover count"`.
    const KIND: &'static str;

    /// Adds `other`. The order of merging must not change the result.
    fn merge(&mut self, other: Self);
}

/// A search cut into independent units. The cut must depend on the problem alone, never on the
/// machine, the thread count or the clock. [`Runner::tally`] has an example.
pub trait Job: Sync {
    /// What the units add up.
    type Tally: Tally;
    /// What one thread keeps from unit to unit, such as buffers and caches.
    type Worker;

    /// Covers the whole problem and the settings that change the tally; and the cut into units,
    /// unless [`cut`](Self::cut) gives that. Only sharded and checkpointed runs ask for it.
    fn fingerprint(&self) -> Fingerprint;

    /// The units, in terms of the problem. A job that gives them, and takes them back from
    /// [`Runner::stored_cut`], can change its planner and still resume. Every checkpoint and
    /// shard result holds a copy, so it should be compact.
    fn cut(&self) -> Option<serde_json::Value> {
        None
    }

    /// The fingerprint that files of format 1 have for this problem and this cut, if any can.
    /// Only a job whose fingerprint has changed since then needs to give it.
    fn format_1_fingerprint(&self) -> Option<Fingerprint> {
        Some(self.fingerprint())
    }

    /// How many units there are.
    fn units(&self) -> usize;

    /// The relative size of a unit, for the progress bar.
    fn weight(&self, _unit: usize) -> f64 {
        1.0
    }

    /// The tally of no units.
    fn empty(&self) -> Self::Tally;

    /// The state of one thread.
    fn worker(&self) -> Self::Worker;

    /// Does one unit. Once `runner` [says to stop](Runner::should_stop), it returns what it has.
    fn run(&self, worker: &mut Self::Worker, unit: usize, runner: &Runner) -> Self::Tally;
}

/// A digest that tells one problem from another, the same on every machine.
///
/// ```
/// use puzzle_core::search::Fingerprint;
///
/// assert_eq!(Fingerprint::of(&("queens", 8)), Fingerprint::of(&("queens", 8)));
/// assert_ne!(Fingerprint::of(&("queens", 8)), Fingerprint::of(&("queens", 9)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fingerprint(pub(super) String);

impl Fingerprint {
    /// The digest of the JSON form of `value`.
    ///
    /// # Panics
    ///
    /// If `value` has no JSON form, as with a map whose keys are not text or numbers.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Self {
        let mut digest = Digesting(Sha256::new());
        serde_json::to_writer(&mut digest, value).expect("a fingerprinted value has a JSON form");
        Self::finish(digest.0)
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self::finish(Sha256::new_with_prefix(bytes))
    }

    pub(crate) fn hex(&self) -> &str {
        &self.0
    }

    fn finish(digest: Sha256) -> Self {
        let bytes = digest.finalize();
        Self(
            bytes[..16]
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
        )
    }
}

struct Digesting(Sha256);

impl io::Write for Digesting {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
