//! The JSON of f-puzzles, and the links of f-puzzles and SudokuPad that hold it, packed by
//! lz-string. A rule's key is in the table of kinds, and the form of its entries follows from its
//! layout.

mod read;
mod write;

use sudoku_board::Puzzle;

use crate::Fault;
pub(crate) use read::read;
pub use write::json;

/// What unpacks from a link can grow as the square of its length.
const LONGEST_LINK: usize = 20_000;
/// In a link, the packed JSON follows one of these.
const PREFIXES: [&str; 3] = ["load=", "fpuzzles", "fpuz"];
/// How `{"` begins when it is packed.
const PACKED: &str = "N4I";
const SITES: [&str; 3] = ["f-puzzles.com", "sudokupad.", "crackingthecryptic."];
/// The directions of a little killer's arrow, as steps down and across.
const DIRECTIONS: [(&str, (isize, isize)); 4] = [
    ("UL", (-1, -1)),
    ("UR", (-1, 1)),
    ("DL", (1, -1)),
    ("DR", (1, 1)),
];

/// A site on which a puzzle can be played.
#[derive(Clone, Copy, Debug)]
pub enum Site {
    /// f-puzzles, where it can be edited too.
    FPuzzles,
    /// SudokuPad.
    SudokuPad,
}

/// The link that holds a puzzle's [`json`].
pub fn link(site: Site, json: &serde_json::Value) -> String {
    let packed = lz_str::compress_to_base64(json.to_string().as_str());
    match site {
        Site::FPuzzles => format!("https://www.f-puzzles.com/?load={packed}"),
        Site::SudokuPad => format!(
            "https://sudokupad.app/fpuzzles{}",
            packed.replace('/', "%2F")
        ),
    }
}

/// The packed JSON of a link, or of its last part alone.
fn packed(link: &str) -> Option<&str> {
    let after = |prefix: &&str| {
        link.split(prefix)
            .skip(1)
            .find(|it| it.starts_with(PACKED))
            .and_then(|part| link.get(part.as_ptr().addr() - link.as_ptr().addr()..))
    };
    let bare = Some(link).filter(|it| it.starts_with(PACKED) && it.len() > 40);
    bare.or_else(|| PREFIXES.iter().find_map(after))
}

pub(crate) fn is_link(word: &str) -> bool {
    word.len() > 12 && (packed(word).is_some() || SITES.iter().any(|site| word.contains(site)))
}

pub(crate) fn read_link(link: &str, ignores_notes: bool) -> Result<Puzzle, Fault> {
    let Some(packed) = packed(link) else {
        let is_drawn = ["/scl", "/ctc", "=scl", "=ctc"]
            .iter()
            .any(|it| link.contains(it));
        return Err(match is_drawn {
            true => "this SudokuPad link holds drawings and no rules: use one that holds f-puzzles data",
            false => "this link only names a puzzle that is kept on its site: open it there, and copy the long link",
        }
        .into());
    };
    let mut packed = packed
        .split(['&', '?', '#'])
        .next()
        .unwrap_or(packed)
        .to_owned();
    for (escape, sign) in [("%2F", "/"), ("%2B", "+"), ("%20", "+"), ("%3D", "=")] {
        packed = packed
            .replace(escape, sign)
            .replace(&escape.to_lowercase(), sign);
    }
    if packed.len() > LONGEST_LINK {
        return Err(format!(
            "a link has at most {LONGEST_LINK} characters: give the JSON instead"
        ));
    }
    let text = lz_str::decompress_from_base64(&packed).and_then(|it| String::from_utf16(&it).ok());
    let json = text.and_then(|text| serde_json::from_str(&text).ok());
    read(
        &json.ok_or("this link is damaged or cut short")?,
        ignores_notes,
    )
}
