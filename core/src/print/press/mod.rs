//! Sets sheets as cropped pictures, a worksheet with its key, or a book, and writes the files.

mod cropped;
mod files;
mod font;
mod frames;
mod layout;
mod pages;
mod panel;
mod paper;
mod pdf;
mod volumes;

use std::{fmt, io::Read, path::Path};

use hashbrown::HashSet;
use serde::Serialize;

use super::{Drawing, SMALLEST_TYPE, Sheet, Type, Words};
use crate::{
    Error, ErrorKind, Result,
    input::Source,
    question::{Asker, Extent, Input, Report},
    search::{Ending, Outcome},
};
use font::{Font, Fonts};
use layout::Format;
pub use layout::{Card, Layout};
pub use paper::{MM, Paper};

/// All the sheets and their file are held in memory, at some ten kilobytes a puzzle.
pub const MOST_SHEETS: usize = 10_000;
/// Print-on-demand services bind no fewer.
const FEWEST_PAGES: usize = 24;
/// A longer title makes a heading too small.
const LONGEST_TITLE: usize = 100;
const LONGEST_TEXT: usize = 1000;
/// Twice the largest collections of Chinese, Japanese and Korean fonts.
const LARGEST_FONT: u64 = 256 << 20;

/// Reads a file of puzzles, and gives each as the [`text`](Sheet::text) of its sheet would.
pub type Reader<'a> = &'a dyn Fn(&Source) -> Result<Vec<String>>;

/// What a kind of puzzle tells the press about itself.
pub struct Family<'a> {
    /// The title, unless the user gives one.
    pub title: &'a str,
    /// Every word and sentence that its sheets may hold.
    pub words: Words,
    /// The most puzzles on a large page, unless the user chooses. A small page takes a third.
    pub per_page: usize,
    /// Reads the puzzles to leave out. Without it, only the press's own lists are read.
    pub reader: Option<Reader<'a>>,
}

impl<'a> Family<'a> {
    /// With six puzzles a page, and no reader.
    pub fn new(title: &'a str, words: Words) -> Self {
        Self {
            title,
            words,
            per_page: 6,
            reader: None,
        }
    }
}

/// A document that waits for its sheets. Open it before the search, so that a slip costs no time.
///
/// ```
/// use puzzle_core::print::{Drawing, Family, Layout, Press, Sheet, Words};
/// use puzzle_core::question::{Asker, Reply};
///
/// let mut reply = Reply::on(puzzle_core::search::Runner::new());
/// let mut asker = Asker::new(&mut reply);
/// let family = Family::new("Sums", Words::new([("task", "Fill the gap.")]));
/// let press = Press::open(Layout::default(), family, &mut asker)?;
/// let sheet = Sheet {
///     question: Drawing::of_text("2 + _ = 5"),
///     answer: Drawing::of_text("2 + 3 = 5"),
///     task: press.words.get("task").into(),
///     ..Sheet::default()
/// };
/// assert_eq!(press.print(&[sheet], None.into(), &mut asker)?.value.pages, 2);
/// assert!(reply.file.starts_with(b"%PDF"));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub struct Press {
    /// The family's words, as the user wants them.
    pub words: Words,
    layout: Layout,
    format: Format,
    title: String,
    most_per_page: usize,
    /// Those of a PDF.
    fonts: Option<Fonts>,
    has_reader: bool,
    /// The puzzles of earlier volumes, and those admitted to this one.
    known: HashSet<String>,
}

impl Press {
    /// Refuses all that is wrong with `layout`, and reads the files that it names.
    pub fn open(layout: Layout, family: Family<'_>, asker: &mut Asker) -> Result<Self> {
        let format = layout.format()?;
        if layout.path() == Path::new("-") && !asker.takes_bytes() {
            return Err(Error::new("the PDF needs a file").with_help("give --output puzzles.pdf"));
        }
        let font = layout.font.as_ref().map(read_font).transpose()?;
        let fonts = (format == Format::Pdf).then(|| Fonts::new(font));
        let check = |what: &str, text: &str, longest: usize| {
            if text.chars().count() > longest {
                let refusal = format!("{what} is longer than {longest} characters");
                return Err(Error::new(refusal).with_kind(ErrorKind::Limit));
            } else if text
                .contains(|c: char| c.is_control() || ['\u{fffe}', '\u{ffff}'].contains(&c))
            {
                return Err(Error::new(format!("{what} holds a control character")));
            }
            fonts.iter().try_for_each(|fonts| fonts.check(text))
        };
        let title = layout.title.as_deref().unwrap_or(family.title).to_owned();
        check("the title", &title, LONGEST_TITLE)?;
        (layout.caption.iter()).try_for_each(|it| check("the caption", it, LONGEST_TITLE))?;
        let mut words = family.words;
        for replacement in &layout.word {
            let refusal = || Error::new(format!("expected WORD=TEXT, not {replacement:?}"));
            let (name, text) = replacement.split_once('=').ok_or_else(refusal)?;
            check(&format!("the text for {name}"), text.trim(), LONGEST_TEXT)?;
            words.replace(name.trim(), text.trim())?;
        }
        let mut known = HashSet::new();
        for file in &layout.exclude {
            let texts = family.reader.unwrap_or(&volumes::read)(&file.read()?)?;
            known.extend(texts.iter().map(|text| volumes::key(text)));
        }
        let press = Self {
            words,
            layout,
            format,
            title,
            most_per_page: family.per_page,
            fonts,
            has_reader: family.reader.is_some(),
            known,
        };
        if press.layout.each {
            press.name(0, Half::Question)?;
        }
        Ok(press)
    }

    /// Whether the puzzle with this text is new: in no earlier volume, and not admitted before.
    pub fn admit(&mut self, text: &str) -> bool {
        self.known.insert(volumes::key(text))
    }

    /// Writes the files, unless there are no sheets or the run that made them was cut short.
    pub fn print(
        &self,
        sheets: &[Sheet],
        ending: Ending,
        asker: &mut Asker,
    ) -> Result<Outcome<Printed>> {
        if sheets.is_empty() || !ending.is_complete() {
            return Ok(Outcome::new(Printed::default(), ending));
        } else if sheets.len() > MOST_SHEETS {
            let refusal = format!("at most {MOST_SHEETS} puzzles are printed at once");
            return Err(Error::new(refusal).with_kind(ErrorKind::Limit));
        }
        let made = self.files(sheets)?;
        for (path, bytes) in &made.files {
            asker.write(path, |out| out.write_all(bytes))?;
        }
        if let Some(path) = &self.layout.save_puzzles {
            let list = volumes::write(sheets, self.has_reader);
            asker.write(path, |out| out.write_all(list.as_bytes()))?;
        }
        // Rounding may take a hair off.
        if made.smallest_type < SMALLEST_TYPE - 0.01 {
            asker.inform(format_args!(
                "The smallest type has {:.1} points, and printers ask for {SMALLEST_TYPE}: give each puzzle more room.",
                made.smallest_type
            ));
        }
        if self.layout.book && made.pages < FEWEST_PAGES {
            asker.inform(format_args!(
                "The book has {} pages, and print-on-demand services bind no fewer than {FEWEST_PAGES}.",
                made.pages
            ));
        }
        let files = made.files.iter().map(|file| file.0.display().to_string());
        let files: Vec<_> = files.collect();
        let printed = Printed {
            file: files.first().cloned(),
            files: if self.layout.each { files } else { Vec::new() },
            puzzles: sheets.len(),
            pages: made.pages,
        };
        Ok(Outcome::new(printed, ending))
    }

    fn number(&self, index: usize) -> u64 {
        u64::from(self.layout.first_number.unwrap_or(1)) + index as u64
    }

    fn width(&self, style: Type, text: &str) -> f32 {
        (self.fonts.as_ref()).map_or_else(|| style.width(text), |fonts| fonts.width(style, text))
    }
}

fn read_font(file: &Input) -> Result<Font> {
    let failure = |cause: &dyn fmt::Display| Error::new(format!("{}: {cause}", file.name()));
    let mut bytes = Vec::new();
    let read = (file.open_bytes()?.take(LARGEST_FONT + 1)).read_to_end(&mut bytes);
    if read.map_err(|cause| failure(&cause))? as u64 > LARGEST_FONT {
        let refusal = format!("a font has at most {} MB", LARGEST_FONT >> 20);
        return Err(failure(&refusal).with_kind(ErrorKind::Limit));
    }
    Font::new(bytes).map_err(|cause| failure(&cause))
}

/// The report of a request that prints.
#[derive(Debug, Default, Serialize)]
pub struct Printed {
    /// The file that was written, or the first of them.
    pub file: Option<String>,
    /// All of them, if each puzzle has its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// How many puzzles they hold.
    pub puzzles: usize,
    /// How many pages or pictures they hold.
    pub pages: usize,
}

impl Report for Printed {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        let Self { puzzles, pages, .. } = self;
        match (self.file.as_deref(), &self.files[..]) {
            (None, _) => writeln!(f, "Wrote nothing."),
            (Some("-"), _) => Ok(()),
            (_, [first, .., last]) => {
                writeln!(
                    f,
                    "Wrote {first} to {last} (puzzles: {puzzles}, files: {pages})"
                )
            }
            (Some(file), _) => writeln!(f, "Wrote {file} (puzzles: {puzzles}, pages: {pages})"),
        }
    }

    fn is_found(&self) -> bool {
        self.file.is_some()
    }
}

/// One of a sheet's two drawings.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Half {
    Question,
    Answer,
}

impl Sheet {
    fn drawing(&self, half: Half) -> &Drawing {
        match half {
            Half::Question => &self.question,
            Half::Answer => &self.answer,
        }
    }
}
