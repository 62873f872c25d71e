//! How a mark looks.

/// The thinnest line that print-on-demand services promise to hold, in points.
pub const THINNEST_LINE: f32 = 0.75;
/// The smallest type that they accept, in points.
pub const SMALLEST_TYPE: f32 = 7.0;

/// A colour: red, green and blue. A grey is printed in black ink alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub [u8; 3]);

impl Ink {
    /// Black.
    pub const BLACK: Self = Self::grey(0);
    /// The paper.
    pub const WHITE: Self = Self::grey(255);

    /// From 0 for black to 255. Tints above about 230 drop out in print.
    pub const fn grey(level: u8) -> Self {
        Self([level; 3])
    }

    /// A colour written as `0xRRGGBB`.
    pub const fn hex(colour: u32) -> Self {
        let [_, red, green, blue] = colour.to_be_bytes();
        Self([red, green, blue])
    }
}

/// The look of a line. At any scale it is at least [`THINNEST_LINE`] wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    width: f32,
    pub(super) ink: Ink,
    /// The lengths of a dash and of a gap.
    pub(super) dashes: Option<[f32; 2]>,
    pub(super) is_round: bool,
}

impl Pen {
    /// The thinnest line, however much the drawing is enlarged.
    pub const HAIRLINE: Self = Self::new(0.0);

    /// A solid black line with square ends.
    pub const fn new(width: f32) -> Self {
        Self {
            width,
            ink: Ink::BLACK,
            dashes: None,
            is_round: false,
        }
    }

    /// In another colour.
    #[must_use]
    pub const fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Broken into dashes of this length.
    #[must_use]
    pub const fn dashed(self, length: f32) -> Self {
        let dashes = Some([length, 0.7 * length]);
        Self { dashes, ..self }
    }

    /// With round ends and corners.
    #[must_use]
    pub const fn round(self) -> Self {
        Self {
            is_round: true,
            ..self
        }
    }

    pub(super) fn width(self) -> f32 {
        self.width.max(THINNEST_LINE)
    }

    pub(super) fn scaled(self, scale: f32) -> Self {
        Self {
            width: scale * self.width,
            dashes: self
                .dashes
                .map(|dashes| dashes.map(|length| scale * length)),
            ..self
        }
    }
}

/// Which part of a text is at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// The look of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub(super) size: f32,
    pub(super) is_bold: bool,
    pub(super) ink: Ink,
    pub(super) anchor: Anchor,
}

impl Type {
    /// Black type of this size in points, which starts at its point.
    pub const fn new(size: f32) -> Self {
        Self {
            size,
            is_bold: false,
            ink: Ink::BLACK,
            anchor: Anchor::Start,
        }
    }

    /// In bold.
    #[must_use]
    pub const fn bold(self) -> Self {
        Self {
            is_bold: true,
            ..self
        }
    }

    /// In another colour.
    #[must_use]
    pub const fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// With its middle at its point.
    #[must_use]
    pub const fn centred(self) -> Self {
        let anchor = Anchor::Middle;
        Self { anchor, ..self }
    }

    /// With its end at its point.
    #[must_use]
    pub const fn right_aligned(self) -> Self {
        let anchor = Anchor::End;
        Self { anchor, ..self }
    }

    /// About how wide `text` is, erring on the wide side. A reader of SVG chooses its own font.
    pub fn width(self, text: &str) -> f32 {
        let share = |character: char| match character {
            ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '·' => 0.3,
            'f' | 'r' | 't' | '-' | '(' | ')' | '!' => 0.38,
            'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.92,
            'a'..='z' | '0'..='9' => 0.58,
            // From here on the scripts are square.
            '\u{1100}'.. => 1.0,
            _ => 0.74,
        };
        let weight = if self.is_bold { 1.12 } else { 1.0 };
        self.size * weight * text.chars().map(share).sum::<f32>()
    }

    pub(super) fn scaled(self, scale: f32) -> Self {
        let size = scale * self.size;
        Self { size, ..self }
    }
}
