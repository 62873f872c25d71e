//! Taking the cut into units from a stored run, so that today's planner has no say in it.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::{
    Fingerprint, Runner, Tally, checkpoint,
    json::Json,
    record::{ANOTHER_PROBLEM, Record, damaged},
};
use crate::{Error, Result, input::Source};

/// How a job must be cut to go on with stored work. See [`Runner::stored_cut`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoredCut<C> {
    /// Nothing is stored, so any cut will do.
    None,
    /// What [`Job::cut`](super::Job::cut) gave.
    Units(C),
    /// Format 1 did not store the cut, so the job has to find it again.
    Format1 {
        /// How many units it has.
        units: usize,
        /// Its [`Job::format_1_fingerprint`](super::Job::format_1_fingerprint).
        fingerprint: Fingerprint,
    },
}

impl Runner {
    /// The cut in this runner's checkpoint, or else in the file of
    /// [`with_cut_from`](Self::with_cut_from). A job asks for it before it plans.
    ///
    /// `problem` gives the job's [fingerprint](super::Job::fingerprint). It fails if the file is
    /// damaged or belongs to another job.
    ///
    /// ```
    /// use puzzle_core::exact_cover::Counts;
    /// use puzzle_core::search::{Fingerprint, Runner, StoredCut};
    ///
    /// let problem = || Fingerprint::of(&("primes below", 100));
    /// let starts: Vec<u64> = match Runner::new().stored_cut::<Counts, _>(problem)? {
    ///     StoredCut::Units(starts) => starts,
    ///     _ => vec![0, 50],
    /// };
    /// assert_eq!(starts.len(), 2);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn stored_cut<T: Tally, C: DeserializeOwned>(
        &self,
        problem: impl FnOnce() -> Fingerprint,
    ) -> Result<StoredCut<C>> {
        let cut_of = |record: Record| {
            record.check_kind(T::KIND)?;
            if record.is_format_1() {
                let (units, fingerprint) = (record.units, Fingerprint(record.problem));
                return Ok(StoredCut::Format1 { units, fingerprint });
            } else if record.problem != problem().0 {
                return Err(ANOTHER_PROBLEM.to_owned());
            }
            let cut = record.cut.map(|cut| cut.read().map_err(damaged));
            Ok(cut.transpose()?.map_or(StoredCut::None, StoredCut::Units))
        };
        match (&self.checkpoint, &self.cut_from) {
            (Some(path), _) if path.is_file() => checkpoint::read(path, cut_of),
            (_, Some(path)) => read_model(path, cut_of),
            _ => Ok(StoredCut::None),
        }
    }
}

/// Shows `take` the record of a shard result or checkpoint that a run is to be cut like.
pub(super) fn read_model<T>(
    path: &Path,
    take: impl FnOnce(Record) -> Result<T, String>,
) -> Result<T> {
    let source = Source::read(path)?;
    let field = |name| Json::field(source.text(), name).ok().flatten();
    field("shard")
        .or_else(|| field("checkpoint"))
        .ok_or_else(|| "is neither the --json output of a shard nor a checkpoint".to_owned())
        .and_then(|json| take(Record::parse(&json)?))
        .map_err(|fault| Error::new(format!("{} {fault}", source.name())))
}
