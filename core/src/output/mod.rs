//! Writing files so that nothing is lost.

mod lock;
mod seal;

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::{Error, Result, search::Fingerprint};
pub(crate) use lock::Lock;
pub use seal::{SEAL, check_chosen_name, sealed};

/// The number of random characters in the name of a draft.
const RANDOM: usize = 6;

/// Replaces the file at `path` with what `write` writes, all at once or not at all.
///
/// A link is followed, and an existing file keeps its permissions. A device or a named pipe is
/// written to directly, since it cannot be replaced.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("answer.txt");
/// puzzle_core::output::replace_file(&path, |file| writeln!(file, "42"))?;
/// assert_eq!(std::fs::read_to_string(&path)?, "42\n");
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn replace_file(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    replace(path, write).map_err(|cause| unwritable(path, &cause))
}

/// Fails now if [`replace_file`] would fail later, and leaves nothing behind.
#[cfg(feature = "questions")]
pub(crate) fn check_file(path: &Path) -> Result<()> {
    let tried = match path.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false => replacement(path).map(drop),
    };
    tried.map_err(|cause| unwritable(path, &cause))
}

/// Like [`check_file`], for a path that may be a folder of results, to be made with its parents.
#[cfg(feature = "questions")]
pub(crate) fn check_folder(path: &Path) -> Result<()> {
    let whole = std::path::absolute(path)?;
    let tried = match whole.ancestors().find(|part| part.exists()) {
        Some(part) if part != whole || part.is_dir() => draft(&part.join("output")).map(drop),
        _ => replacement(path).map(drop),
    };
    tried.map_err(|cause| unwritable(path, &cause))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut buffer = BufWriter::new(file);
        write(&mut buffer)?;
        buffer.flush()
    };
    let Some((new, path)) = replacement(path)? else {
        return fill(&File::create(path)?);
    };
    fill(new.as_file())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

/// An empty file that can take the place of `path`, and that place; `None` for a device or pipe.
fn replacement(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Ok(None);
    }
    let path = place(path)?;
    let new = draft(&path)?;
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some((new, path)))
}

/// Where `path` leads once every link is followed, whether or not the file exists yet.
pub(crate) fn place(path: &Path) -> io::Result<PathBuf> {
    let whole = std::path::absolute(path)?;
    let cause = match whole.canonicalize() {
        Ok(place) => return Ok(place),
        Err(cause) => cause,
    };
    match (cause.kind(), whole.parent().zip(whole.file_name())) {
        (io::ErrorKind::NotFound, Some((folder, name))) => match whole.read_link() {
            Ok(target) => place(&folder.join(target)),
            Err(_) => Ok(folder.canonicalize()?.join(name)),
        },
        _ => Err(cause),
    }
}

/// The hidden file `.NAME.ENDING` beside `file`.
fn sibling(file: &Path, ending: &str) -> PathBuf {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    // A name may have only 255 bytes.
    match name.len() <= 200 {
        true => file.with_file_name(format!(".{name}.{ending}")),
        false => file.with_file_name(format!(".{}.{ending}", Fingerprint::of(&name).hex())),
    }
}

/// A new file `.NAME.RANDOM.tmp` beside `file`, with the usual permissions and not a temporary's.
fn draft(file: &Path) -> io::Result<NamedTempFile> {
    let start = sibling(file, "");
    let (folder, prefix) =
        (start.parent().zip(start.file_name())).ok_or(io::ErrorKind::NotFound)?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).rand_bytes(RANDOM).suffix(".tmp");
    builder.make_in(folder, |path| File::create_new(path))
}

fn is_draft_of(file: &Path, name: &OsStr) -> bool {
    let start = sibling(file, "");
    let random = || {
        let rest = name.to_str()?.strip_prefix(start.file_name()?.to_str()?)?;
        rest.strip_suffix(".tmp")
    };
    random().is_some_and(|it| it.len() == RANDOM && it.chars().all(char::is_alphanumeric))
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let has_folder = |folder: &Path| Path::new(".").join(folder).is_dir();
    // The kind alone, where there is one: the full text names the temporary file.
    let cause = match cause.kind() {
        io::ErrorKind::NotFound if path.parent().is_some_and(has_folder) => {
            "the folder takes no new files".to_owned()
        }
        io::ErrorKind::NotFound => "no such folder".to_owned(),
        io::ErrorKind::Other => cause.to_string(),
        kind => kind.to_string(),
    };
    Error::new(format!("cannot write {}: {cause}", path.display()))
        .with_kind(crate::ErrorKind::File)
}
