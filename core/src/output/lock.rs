//! One writer for a file that is replaced again and again.
//!
//! A lock on the file itself would stay behind with each version that is replaced, so it is held on
//! an empty file beside it. The system lifts it when its holder ends, however that comes about.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::{is_draft_of, place, sibling, unwritable};
use crate::Result;

/// The sole right to replace a file, until this is dropped.
pub(crate) struct Lock {
    path: PathBuf,
    handle: Handle,
}

impl Lock {
    /// Takes the lock, and removes the drafts that killed writers left. `None` if it is taken.
    pub(crate) fn take(file: &Path) -> Result<Option<Self>> {
        let take = || {
            let file = place(file)?;
            let lock = Self::hold(sibling(&file, "lock"))?;
            if lock.is_some() {
                remove_drafts(&file);
            }
            Ok(lock)
        };
        take().map_err(|cause| unwritable(file, &cause))
    }

    fn hold(path: PathBuf) -> io::Result<Option<Self>> {
        loop {
            let file = File::options()
                .append(true)
                .create(true)
                .read(true)
                .open(&path)?;
            // Some clusters' file systems have no locks at all, and must still take checkpoints.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The last holder may have removed the file since it was opened.
            let handle = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == handle => return Ok(Some(Self { path, handle })),
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if (self.handle.as_file().metadata()).is_ok_and(|file| file.len() == 0) {
            drop(fs::remove_file(&self.path));
        }
    }
}

/// A draft that cannot be removed does no harm.
fn remove_drafts(file: &Path) {
    let folder = file.parent().and_then(|folder| fs::read_dir(folder).ok());
    for entry in folder.into_iter().flatten().flatten() {
        if is_draft_of(file, &entry.file_name()) {
            drop(fs::remove_file(entry.path()));
        }
    }
}
