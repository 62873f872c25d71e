//! A name that the program chose never replaces a file that it did not write as it stands.
//!
//! A file that may get such a name carries its own digest. So a command can be run again, while a
//! stranger's file, or one that was edited since, is safe.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::Path,
};

use crate::{Error, Result, search::Fingerprint};

/// Room for a file's digest, which [`sealed`] fills in. Put it in the first or last kilobyte, where
/// it means nothing to a reader: in a comment, or in a header.
pub const SEAL: &str = "puzzle-toolkit:00000000000000000000000000000000";

const DIGITS: usize = 32;
const HEAD: usize = 1024;

/// `contents` with its [`SEAL`] filled in. Without one, it is returned as it is.
pub fn sealed(contents: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut contents = contents.into();
    if let Some(digits) = digits(&contents) {
        contents[digits.clone()].fill(b'0');
        let digest = Fingerprint::of_bytes(&contents);
        contents[digits].copy_from_slice(digest.hex().as_bytes());
    }
    contents
}

/// Refuses a name that the user did not give, unless it is free or its file is [`sealed`] and
/// unchanged. Check every such name before the work begins.
///
/// ```
/// use puzzle_core::output::{SEAL, check_chosen_name, sealed};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("page.html");
/// std::fs::write(&path, sealed(format!("<!-- {SEAL} -->")))?;
/// assert!(check_chosen_name(&path).is_ok());
/// std::fs::write(&path, "mine")?;
/// assert!(check_chosen_name(&path).is_err());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn check_chosen_name(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    if fs::symlink_metadata(path).is_err() || (path.is_file() && is_intact(path).unwrap_or(false)) {
        return Ok(());
    }
    let name = path.display();
    let message = format!("{name} exists, and this program did not write it as it stands");
    Err(Error::new(message).with_help("it is left untouched; move it, or give --output a new name"))
}

fn is_intact(path: &Path) -> io::Result<bool> {
    let (mut file, mut contents) = (File::open(path)?, Vec::new());
    (&mut file).take(HEAD as u64).read_to_end(&mut contents)?;
    // A stranger's file may be huge, so its ends are read first.
    file.seek(SeekFrom::End(-(contents.len() as i64)))?;
    file.read_to_end(&mut contents)?;
    if digits(&contents).is_none() {
        return Ok(false);
    }
    let contents = fs::read(path)?;
    Ok(digits(&contents).is_some() && sealed(&contents[..]) == contents)
}

fn digits(contents: &[u8]) -> Option<Range<usize>> {
    let label = &SEAL.as_bytes()[..SEAL.len() - DIGITS];
    let start = [0, contents.len().saturating_sub(HEAD)]
        .into_iter()
        .find_map(|from| {
            let mut places = contents[from..contents.len().min(from + HEAD)].windows(SEAL.len());
            Some(from + places.position(|place| place.starts_with(label))? + label.len())
        })?;
    Some(start..start + DIGITS)
}
