//! Sizes of paper, and the part of a page that is within its margins.

use serde::{Deserialize, Serialize};

const INCH: f32 = 72.0;
/// A millimetre in points.
pub const MM: f32 = INCH / 25.4;

/// A size of paper, or the trim size of a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    #[value(alias = "8.5x11")]
    #[serde(alias = "8.5x11")]
    Letter,
    /// 148 × 210 mm.
    A5,
    /// 5 × 8 inches.
    #[value(name = "5x8")]
    #[serde(rename = "5x8")]
    Inches5x8,
    /// 5.5 × 8.5 inches.
    #[value(name = "5.5x8.5")]
    #[serde(rename = "5.5x8.5")]
    Digest,
    /// 6 × 9 inches.
    #[value(name = "6x9")]
    #[serde(rename = "6x9")]
    Inches6x9,
    /// 7 × 10 inches.
    #[value(name = "7x10")]
    #[serde(rename = "7x10")]
    Inches7x10,
    /// 8 × 10 inches.
    #[value(name = "8x10")]
    #[serde(rename = "8x10")]
    Inches8x10,
}

impl Paper {
    pub(super) fn size(self) -> (f32, f32) {
        let inches = |width, height| (width * INCH, height * INCH);
        match self {
            Self::A4 => (595.276, 841.89),
            Self::A5 => (419.528, 595.276),
            Self::Letter => inches(8.5, 11.0),
            Self::Inches5x8 => inches(5.0, 8.0),
            Self::Digest => inches(5.5, 8.5),
            Self::Inches6x9 => inches(6.0, 9.0),
            Self::Inches7x10 => inches(7.0, 10.0),
            Self::Inches8x10 => inches(8.0, 10.0),
        }
    }

    pub(super) fn is_small(self) -> bool {
        self.size().0 < 7.5 * INCH
    }
}

/// What a book's inner margin needs beyond its outer one. A thicker book opens less flat.
pub(super) fn usual_gutter(pages: usize) -> f32 {
    INCH * (0.25 + 0.125 * (pages / 300).min(2) as f32)
}

/// A part of a page.
#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// All within the margins. An odd page is on the right of the spine, with its gutter on the left.
    pub(super) fn of_page(paper: Paper, gutter: f32, page: usize) -> Self {
        let (width, height) = paper.size();
        let margin = if paper.is_small() { 36.0 } else { 42.0 };
        Self {
            left: margin + if page % 2 == 1 { gutter } else { 0.0 },
            top: margin,
            width: width - 2.0 * margin - gutter,
            height: height - 2.0 * margin,
        }
    }

    pub(super) fn right(self) -> f32 {
        self.left + self.width
    }

    pub(super) fn bottom(self) -> f32 {
        self.top + self.height
    }

    /// What is left when so much is cut from the top and from the bottom.
    pub(super) fn trimmed(self, top: f32, bottom: f32) -> Self {
        Self {
            top: self.top + top,
            height: self.height - top - bottom,
            ..self
        }
    }

    pub(super) fn inset(self, margin: f32) -> Self {
        Self {
            left: self.left + margin,
            width: self.width - 2.0 * margin,
            ..self.trimmed(margin, margin)
        }
    }
}
