//! The bytes around the XML: gzip or none, and the text's encoding.

use std::borrow::Cow;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use puzzle_core::input::Source;
use puzzle_core::{Error, Result};

/// The most bytes of XML in a file, once it is decompressed.
pub const MAX_BYTES: u64 = 128 << 20;

const GZIP: [u8; 2] = [0x1f, 0x8b];
const UTF_16: [[u8; 2]; 2] = [[0xff, 0xfe], [0xfe, 0xff]];

/// Whether the bytes begin as XML does, in gzip or not. Damaged gzip counts too.
///
/// ```
/// assert!(polycube_model::xmpuzzle::is_xmpuzzle(b"<?xml version=\"1.0\"?>"));
/// assert!(!polycube_model::xmpuzzle::is_xmpuzzle(b"box 3x3x3"));
/// ```
pub fn is_xmpuzzle(bytes: &[u8]) -> bool {
    let mut start = Vec::new();
    let is_packed = bytes.starts_with(&GZIP);
    if is_packed
        && MultiGzDecoder::new(bytes)
            .take(1024)
            .read_to_end(&mut start)
            .is_err()
    {
        return true;
    }
    // Looking only at visible ASCII passes over any byte-order mark and the zeros of UTF-16.
    let mut text = if is_packed { &start[..] } else { bytes }.iter();
    text.find(|byte| byte.is_ascii_graphic()) == Some(&b'<')
}

/// Compresses a document as BurrTools does. It opens the plain XML too.
pub fn gzip(xml: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let written = encoder.write_all(xml.as_bytes());
    written
        .and_then(|()| encoder.finish())
        .expect("writing to memory cannot fail")
}

pub(super) fn unpack(name: &str, bytes: &[u8]) -> Result<Source> {
    let mut xml = Cow::Borrowed(bytes);
    if bytes.starts_with(&GZIP) {
        let mut unpacked = Vec::new();
        MultiGzDecoder::new(bytes)
            .take(MAX_BYTES + 1)
            .read_to_end(&mut unpacked)
            .map_err(|cause| Error::new(format!("{name} is a damaged gzip file: {cause}")))?;
        xml = Cow::Owned(unpacked);
    }
    if xml.len() as u64 > MAX_BYTES {
        let message = format!(
            "{name} holds more than the limit of {} MiB of XML",
            MAX_BYTES >> 20
        );
        return Err(Error::new(message).with_help("delete its saved solutions in BurrTools"));
    }
    // BurrTools declares no encoding and saves the bytes it was given, often Latin-1. They occur
    // only in labels and comments, which decide nothing.
    if str::from_utf8(&xml).is_err() && !UTF_16.iter().any(|mark| xml.starts_with(mark)) {
        return Ok(Source::new(
            name,
            xml.iter().copied().map(char::from).collect::<String>(),
        ));
    }
    Source::decode(name, &*xml, MAX_BYTES)
}
