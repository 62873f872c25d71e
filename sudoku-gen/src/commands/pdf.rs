//! What `print` and `book` share: the look of the pages, and the writing of the file.

use std::fmt;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use puzzle_core::cli::{self, Extent, Output, Status};
use puzzle_core::search::Ending;
use puzzle_core::{Error, Result, input};
use serde::Serialize;
use sudoku_gen::print::{Booklet, Font, Paper};
use sudoku_gen::{BoxShape, Variant};

/// The whole file is made in memory, at about a kilobyte a puzzle.
pub const MAX_PUZZLES: usize = 10_000;
/// Twice the largest collections of Chinese, Japanese and Korean fonts.
const LARGEST_FONT: u64 = 256 << 20;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Pdf {
    /// The size of the paper, or a trim size in inches; letter is also 8.5x11
    #[arg(
        long,
        visible_alias = "trim",
        value_enum,
        ignore_case = true,
        default_value_t
    )]
    paper: Paper,
    /// Puzzles on a page, from 1 to 12 [default: 6; fewer for small paper and large grids]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,
    /// The title of a book, or the heading of each page of a booklet
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,
    /// Leave out the solutions
    #[arg(long)]
    no_solutions: bool,
    /// Widen the inner margin of facing pages [default: 0; in a book 6.35, or more if it is thick]
    #[arg(long, value_name = "MM")]
    gutter: Option<f32>,
    /// A TrueType or OpenType font for the words
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    /// Print TEXT in place of a word, as in easy=facile; repeat it for others
    #[arg(long, value_name = "WORD=TEXT", value_parser = replacement)]
    word: Vec<(String, String)>,
    /// The PDF file to write
    #[arg(
        short = 'o',
        long = "output",
        value_name = "FILE",
        default_value = "-",
        help_heading = "Output"
    )]
    pdf: PathBuf,
    #[command(flatten)]
    output: Output,
}

fn replacement(text: &str) -> Result<(String, String), &'static str> {
    let (word, text) = text
        .split_once('=')
        .ok_or("give a word, = and its replacement")?;
    Ok((word.trim().into(), text.trim().into()))
}

fn read_font(path: &Path) -> Result<Font> {
    let failure = |cause: String| Error::new(format!("{}: {cause}", input::name_of(path)));
    let mut bytes = Vec::new();
    let read = input::open_bytes(path)?
        .take(LARGEST_FONT + 1)
        .read_to_end(&mut bytes);
    if read.map_err(|cause| failure(cause.to_string()))? as u64 > LARGEST_FONT {
        return Err(failure(format!(
            "a font has at most {} MB",
            LARGEST_FONT >> 20
        )));
    }
    Font::new(bytes).map_err(|cause| failure(cause.to_string()))
}

impl Pdf {
    fn is_piped(&self) -> bool {
        self.pdf == Path::new("-")
    }

    /// An empty booklet for puzzles of this kind.
    pub fn booklet(&self, shape: BoxShape, variants: &[Variant], is_book: bool) -> Result<Booklet> {
        if self.is_piped() && (self.output.is_json() || io::stdout().is_terminal()) {
            return Err(Error::new("the PDF needs a file").with_help("give --output booklet.pdf"));
        }
        let usual = self
            .paper
            .puzzles_per_page(shape.side(), variants.contains(&Variant::Killer));
        let font = self.font.as_deref().map(read_font).transpose()?;
        let mut booklet = Booklet::in_font(
            &self.title,
            self.paper,
            self.per_page.unwrap_or(usual),
            font,
        )?;
        if let Some(millimetres) = self.gutter {
            booklet = booklet.with_gutter(millimetres)?;
        }
        for (word, text) in &self.word {
            booklet = booklet.with_word(word, text)?;
        }
        Ok(booklet
            .with_solutions(!self.no_solutions)
            .with_binding(is_book))
    }

    /// Writes the booklet, unless the run that filled it was cut short or found no puzzle.
    pub fn write(&self, booklet: &Booklet, puzzles: usize, ending: &Ending) -> Result<Status> {
        let mut report = Report::default();
        if ending.is_complete() && puzzles > 0 {
            let bytes = booklet.try_to_pdf()?;
            cli::write_to(&self.pdf, |out| out.write_all(&bytes))?;
            let (file, pages) = (Some(self.pdf.display().to_string()), booklet.pages());
            report = Report {
                file,
                puzzles,
                pages,
            };
        }
        if !self.is_piped() {
            self.output.print(&report, ending)?;
        } else if let Some(caveat) = ending.caveat() {
            cli::inform(caveat);
        }
        Ok(Status::of(ending, puzzles > 0))
    }
}

#[derive(Default, Serialize)]
struct Report {
    file: Option<String>,
    puzzles: usize,
    pages: usize,
}

impl cli::Report for Report {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        let Self { puzzles, pages, .. } = self;
        match &self.file {
            Some(file) => writeln!(f, "Wrote {file} (puzzles: {puzzles}, pages: {pages})"),
            None => writeln!(f, "Wrote nothing."),
        }
    }
}
