//! Drawings as the pages of a PDF, with a subset of each font embedded.

use krilla::{
    Document,
    color::{luma, rgb},
    geom::{Path, PathBuilder, Point},
    metadata::Metadata,
    page::PageSettings,
    paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash},
    surface::Surface,
};

use super::font::Fonts;
use crate::print::{
    drawing::{Drawing, Mark, Step},
    style::{Anchor, Ink, Pen},
};
use crate::{Error, Result};

/// The file's bytes, which depend on nothing but the arguments.
pub(super) fn write(
    title: &str,
    pages: impl Iterator<Item = Drawing>,
    fonts: &Fonts,
) -> Result<Vec<u8>> {
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()));
    for drawing in pages {
        let settings = PageSettings::from_wh(drawing.width, drawing.height);
        let mut page = document.start_page_with(settings.ok_or(Error::new("a page is empty"))?);
        let mut surface = page.surface();
        (drawing.marks.iter()).try_for_each(|mark| draw(&mut surface, mark, fonts))?;
    }
    let failure = |cause| Error::new(format!("the font cannot be embedded: {cause}"));
    document.finish().map_err(failure)
}

fn draw(surface: &mut Surface, mark: &Mark, fonts: &Fonts) -> Result<()> {
    let (fill, pen) = match *mark {
        Mark::Stroke(pen, _) => (None, Some(pen)),
        Mark::Fill(ink, _) => (Some(ink), None),
        Mark::Text(style, ..) => (Some(style.ink), None),
    };
    surface.set_stroke(pen.map(stroke));
    surface.set_fill(fill.map(|ink| Fill {
        paint: paint(ink),
        ..Fill::default()
    }));
    match mark {
        Mark::Stroke(_, steps) | Mark::Fill(_, steps) => {
            path(steps).iter().for_each(|path| surface.draw_path(path));
        }
        Mark::Text(style, (x, y), text) => {
            let share = match style.anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => 0.5,
                Anchor::End => 1.0,
            };
            let mut x = x - share * fonts.width(*style, text);
            for run in &*fonts.runs(*style, text) {
                // Glyph 0 is a font's empty box.
                if run.glyphs.iter().any(|it| it.glyph_id.to_u32() == 0) {
                    fonts.check(text)?;
                }
                let (start, font) = (Point::from_xy(x, *y), run.font.clone());
                surface.draw_glyphs(start, &run.glyphs, font, &run.text, style.size, false);
                x += style.size * run.width;
            }
        }
    }
    Ok(())
}

fn paint(ink: Ink) -> Paint {
    match ink.0 {
        [level, ..] if ink == Ink::grey(level) => luma::Color::new(level).into(),
        [red, green, blue] => rgb::Color::new(red, green, blue).into(),
    }
}

fn stroke(pen: Pen) -> Stroke {
    let (line_cap, line_join) = match (pen.is_round, pen.dashes) {
        (true, _) => (LineCap::Round, LineJoin::Round),
        (false, None) => (LineCap::Square, LineJoin::Miter),
        (false, Some(_)) => (LineCap::Butt, LineJoin::Miter),
    };
    Stroke {
        paint: paint(pen.ink),
        width: pen.width(),
        line_cap,
        line_join,
        // As in SVG.
        miter_limit: 4.0,
        dash: pen.dashes.map(|dashes| StrokeDash {
            array: dashes.into(),
            offset: 0.0,
        }),
        ..Stroke::default()
    }
}

fn path(steps: &[Step]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for step in steps {
        match *step {
            Step::Move((x, y)) => path.move_to(x, y),
            Step::Line((x, y)) => path.line_to(x, y),
            Step::Close => path.close(),
            Step::Circle((x, y), r) => {
                // Four cubic curves with handles of this length stay within 0.03% of a circle.
                let handle = 0.5523;
                path.move_to(x + r, y);
                for (u, v) in [(r, 0.0), (0.0, r), (-r, 0.0), (0.0, -r)] {
                    let (x1, y1) = (x + u - handle * v, y + v + handle * u);
                    let (x2, y2) = (x - v + handle * u, y + u + handle * v);
                    path.cubic_to(x1, y1, x2, y2, x - v, y + u);
                }
                path.close();
            }
        }
    }
    path.finish()
}
