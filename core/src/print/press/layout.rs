//! What a user can say about the pages.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use super::{MM, Paper};
use crate::{Error, Result, print::words::check_blanks, question::Input};

/// Beyond this, a 9×9 cell on A4 is under 6 mm.
const MOST_PER_PAGE: usize = 12;
/// In millimetres. It is twice what the thickest paperback needs.
const WIDEST_GUTTER: f32 = 30.0;
/// The sizes of a picture or a card, in millimetres.
const SIDES: RangeInclusive<f32> = 20.0..=1000.0;

/// The fields of every request that prints.
#[derive(clap::Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default)]
pub struct Layout {
    /// The size of the paper, or a trim size in inches; letter is also 8.5x11
    #[arg(
        long,
        visible_alias = "trim",
        value_enum,
        ignore_case = true,
        default_value_t,
        help_heading = "Pages"
    )]
    pub paper: Paper,

    /// Make a book: a title page, contents, a section for each difficulty, and a gutter
    #[arg(long, help_heading = "Pages")]
    pub book: bool,

    /// Puzzles on a page, from 1 to 12 [default: as many as stay large enough]
    #[arg(long, value_name = "N", help_heading = "Pages")]
    pub per_page: Option<usize>,

    /// Make cards of this size in millimetres, such as 63x88, with lines to cut along
    #[arg(long, value_name = "WxH", help_heading = "Pages")]
    pub card: Option<Card>,

    /// Widen the inner margin of facing pages [default: 0; in a book 6.35, or more if it is thick]
    #[arg(long, value_name = "MM", help_heading = "Pages")]
    pub gutter: Option<f32>,

    /// Leave out the solutions
    #[arg(long, help_heading = "Pages")]
    pub no_solutions: bool,

    /// Leave out the rules
    #[arg(long, help_heading = "Pages")]
    pub no_rules: bool,

    /// Draw the puzzles alone, with no page around them, as SVG always is
    #[arg(long, help_heading = "Cropped pictures")]
    pub crop: bool,

    /// Write a cropped file for each puzzle and solution: NAME-1.svg, NAME-1-solution.svg, …
    #[arg(long, help_heading = "Cropped pictures")]
    pub each: bool,

    /// The width of a cropped puzzle
    #[arg(long, value_name = "MM", help_heading = "Cropped pictures")]
    pub width: Option<f32>,

    /// Put the general rules under a cropped puzzle too
    #[arg(long, conflicts_with = "no_rules", help_heading = "Cropped pictures")]
    pub with_rules: bool,

    /// The title of a book, or the heading of each page of a worksheet
    #[arg(long, value_name = "TEXT", help_heading = "Words")]
    pub title: Option<String>,

    /// The words above each puzzle, in which {number}, {grade} and {kind} are filled in
    #[arg(long, value_name = "TEXT", help_heading = "Words")]
    pub caption: Option<String>,

    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N", help_heading = "Words")]
    pub first_number: Option<u32>,

    /// Print TEXT in place of a word or a rule, as in easy=facile; repeat it for others
    #[arg(long, value_name = "WORD=TEXT", help_heading = "Words")]
    pub word: Vec<String>,

    /// A TrueType or OpenType font for the words of a PDF
    #[arg(long, value_name = "FILE", help_heading = "Words")]
    pub font: Option<Input>,

    /// Leave out the puzzles in this file, such as those of an earlier volume; repeat it for others
    #[arg(long, value_name = "FILE", help_heading = "Pages")]
    pub exclude: Vec<Input>,

    /// Write the printed puzzles to this file too, as text that --exclude reads
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub save_puzzles: Option<PathBuf>,

    /// The file to write, whose ending chooses: .pdf, .svg or .html [default: -, which is standard output]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Pdf,
    Svg,
    /// Pages of SVG, which a browser prints.
    Html,
}

impl Layout {
    pub(super) fn path(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new("-"))
    }

    /// The format, unless some of the fields are out of range or would be ignored.
    pub(super) fn format(&self) -> Result<Format> {
        let ending = self.path().extension().unwrap_or_default();
        let format = match &*ending.to_string_lossy().to_lowercase() {
            "" | "pdf" => Format::Pdf,
            "svg" => Format::Svg,
            "html" | "htm" => Format::Html,
            other => {
                let error = Error::new(format!("a `.{other}` file cannot be written"));
                return Err(error.with_help("end the name with .pdf, .svg or .html"));
            }
        };
        if let Some(n) = self.per_page.filter(|n| !(1..=MOST_PER_PAGE).contains(n)) {
            let refusal = format!("a page takes 1 to {MOST_PER_PAGE} puzzles, not {n}");
            return Err(Error::new(refusal));
        }
        let card = self.card.iter().flat_map(|card| [card.0, card.1]);
        (self.gutter.iter()).try_for_each(|&mm| within("a gutter", mm, 0.0..=WIDEST_GUTTER))?;
        (card.chain(self.width)).try_for_each(|mm| within("a picture", mm, SIDES))?;
        (self.caption.iter()).try_for_each(|it| check_blanks(it, &["number", "grade", "kind"]))?;

        let is_cropped = self.is_cropped(format);
        let has_pages = self.book || self.per_page.is_some() || self.gutter.is_some();
        let sets_picture = self.width.is_some() || self.with_rules;
        #[rustfmt::skip]
        let clashes = [
            (is_cropped && has_pages, "--book, --per-page and --gutter need pages, which SVG, --crop and --each lack"),
            (is_cropped && format == Format::Html, "a cropped picture is .svg or .pdf"),
            (!is_cropped && sets_picture, "--width and --with-rules need a cropped picture: give --crop"),
            (self.card.is_some() && (sets_picture || self.per_page.is_some()), "--card leaves no room for --width, --with-rules or --per-page"),
            (self.font.is_some() && format != Format::Pdf, "--font is for PDF: whatever shows an SVG chooses its font"),
            (self.each && self.path() == Path::new("-"), "--each needs a name for its files: give --output"),
        ];
        let clash = clashes.into_iter().find(|clash| clash.0);
        clash.map_or(Ok(format), |clash| Err(Error::new(clash.1)))
    }

    pub(super) fn is_cropped(&self, format: Format) -> bool {
        self.crop || self.each || format == Format::Svg
    }
}

fn within(what: &str, millimetres: f32, range: RangeInclusive<f32>) -> Result<()> {
    let (least, most) = (range.start(), range.end());
    let refusal = format!("{what} measures {least} to {most} mm, not {millimetres}");
    (range.contains(&millimetres).then_some(())).ok_or_else(|| Error::new(refusal))
}

/// The width and height of a card, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Card(pub f32, pub f32);

impl Card {
    pub(super) fn points(self) -> (f32, f32) {
        (self.0 * MM, self.1 * MM)
    }
}

impl FromStr for Card {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.trim_end_matches("mm").split_once(['x', 'X', '×']);
        let parse = |side: &str| side.trim().parse().ok();
        let card = sides.and_then(|(width, height)| Some(Self(parse(width)?, parse(height)?)));
        card.ok_or("expected a width and a height in millimetres, such as 63x88")
    }
}

impl TryFrom<String> for Card {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Card> for String {
    fn from(Card(width, height): Card) -> Self {
        format!("{width}x{height}")
    }
}
