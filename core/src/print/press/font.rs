//! Fonts, and the setting of a line of text in them. The PDF embeds the glyphs that it uses.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use hashbrown::HashMap;
use itertools::Itertools;
use krilla::text::{GlyphId, KrillaGlyph};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;

use crate::print::Type;
use crate::{Error, Result};

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A TrueType or OpenType font.
#[derive(Clone)]
pub(super) struct Font {
    bytes: Bytes,
    embedded: krilla::text::Font,
}

/// Glyphs of one font, from left to right.
pub(super) struct Run {
    pub font: krilla::text::Font,
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
    /// As a share of the font size.
    pub width: f32,
}

impl Font {
    /// Reads the bytes of a font file, or of the first font of a collection.
    pub(super) fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let bytes: Bytes = Arc::new(bytes);
        let face = Face::from_slice((*bytes).as_ref(), 0).map(|_| ());
        let embedded = face.and_then(|()| krilla::text::Font::new(bytes.clone().into(), 0));
        let embedded =
            embedded.ok_or_else(|| Error::new("this is not a TrueType or OpenType font"))?;
        Ok(Self { bytes, embedded })
    }

    /// DejaVu Sans Condensed, regular and bold, which has Latin, Greek and Cyrillic letters.
    fn built_in() -> [Self; 2] {
        [
            dejavu::sans_condensed::regular(),
            dejavu::sans_condensed::bold(),
        ]
        .map(|bytes| Self::new(bytes).expect("the built-in font is sound"))
    }

    fn face(&self) -> Face<'_> {
        Face::from_slice((*self.bytes).as_ref(), 0).expect("the font was read once before")
    }

    fn has(&self, character: char) -> bool {
        self.face().glyph_index(character).is_some()
    }

    fn shape(&self, text: String, is_backwards: bool) -> Run {
        let (face, mut buffer) = (self.face(), UnicodeBuffer::new());
        buffer.push_str(&text);
        buffer.set_direction(if is_backwards {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();
        let shaped = rustybuzz::shape(&face, &[], buffer);
        let starts = shaped
            .glyph_infos()
            .iter()
            .map(|info| info.cluster as usize);
        let em = |units: i32| units as f32 / face.units_per_em() as f32;
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyphs = glyphs.map(|(info, place)| {
            let start = info.cluster as usize;
            let end = starts.clone().filter(|&other| other > start).min();
            KrillaGlyph::new(
                GlyphId::new(info.glyph_id),
                em(place.x_advance),
                em(place.x_offset),
                em(place.y_offset),
                em(place.y_advance),
                start..end.unwrap_or(text.len()),
                None,
            )
        });
        Run {
            font: self.embedded.clone(),
            glyphs: glyphs.collect(),
            width: shaped
                .glyph_positions()
                .iter()
                .map(|place| em(place.x_advance))
                .sum(),
            text,
        }
    }
}

/// Sets each character in the first font that has it, and right-to-left scripts in their order.
fn set(fonts: &[&Font], text: &str) -> Vec<Run> {
    if text.is_empty() {
        return Vec::new();
    }
    let (levels, spans) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let mut runs = Vec::new();
    for span in spans {
        let (is_backwards, first) = (levels[span.start].is_rtl(), runs.len());
        let font_of = |&c: &char| fonts.iter().position(|font| font.has(c)).unwrap_or(0);
        for (font, characters) in &text[span].chars().chunk_by(font_of) {
            runs.push(fonts[font].shape(characters.collect(), is_backwards));
        }
        if is_backwards {
            runs[first..].reverse();
        }
    }
    runs
}

/// The fonts of a document, and each text that has been set in them.
pub(super) struct Fonts {
    own: Option<Font>,
    built_in: [Font; 2],
    /// In regular and in bold.
    set: [RefCell<HashMap<String, Rc<[Run]>>>; 2],
}

impl Fonts {
    pub(super) fn new(own: Option<Font>) -> Self {
        Self {
            own,
            built_in: Font::built_in(),
            set: Default::default(),
        }
    }

    /// Numbers keep to the built-in font, whose two weights tell clues from answers.
    pub(super) fn runs(&self, style: Type, text: &str) -> Rc<[Run]> {
        let weight = usize::from(style.is_bold);
        let mut known = self.set[weight].borrow_mut();
        let runs = known.entry_ref(text).or_insert_with(|| {
            let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
            let own = self.own.iter().filter(|_| !is_number);
            let fonts = own.chain([&self.built_in[weight], &self.built_in[0]]);
            set(&fonts.collect_vec(), text).into()
        });
        runs.clone()
    }

    pub(super) fn width(&self, style: Type, text: &str) -> f32 {
        let runs = self.runs(style, text);
        style.size * runs.iter().map(|run| run.width).sum::<f32>()
    }

    /// Fails unless each character of `text` is in one of the fonts.
    pub(super) fn check(&self, text: &str) -> Result<()> {
        let has = |c| (self.own.iter().chain(&self.built_in)).any(|font| font.has(c));
        text.chars().find(|&c| !has(c)).map_or(Ok(()), |missing| {
            let error = Error::new(format!("the font has no {missing:?} for {text:?}"));
            Err(error.with_help("give --font with a font file that has it"))
        })
    }
}
