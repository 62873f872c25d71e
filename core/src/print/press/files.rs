//! From sheets to the files that were asked for. All are made before any is written.

use std::{cell::Cell, path::PathBuf};

use itertools::{Itertools, iproduct};

use super::{Half, Press, layout::Format, pages::Pages, pdf};
use crate::{
    Error, ErrorKind, Result,
    output::{SEAL, check_chosen_name, sealed},
    print::{Drawing, Sheet, svg::escaped},
};

/// More would make a picture larger than a PDF's page may be.
const MOST_IN_A_PICTURE: usize = 100;

pub(super) struct Files {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub pages: usize,
    pub smallest_type: f32,
}

impl Press {
    pub(super) fn files(&self, sheets: &[Sheet]) -> Result<Files> {
        let (path, smallest) = (self.layout.path(), Cell::new(f32::INFINITY));
        let measured = |page: Drawing| {
            smallest.set(page.smallest_type().min(smallest.get()));
            page
        };
        let (files, pages) = if self.layout.each {
            let halves = [Half::Question, Half::Answer].into_iter();
            let halves = halves.filter(|&half| half == Half::Question || !self.layout.no_solutions);
            let file = |(sheet, half): ((usize, &Sheet), Half)| {
                let picture = measured(self.cropped(sheet, half, true));
                let bytes = self.bytes(&mut [picture].into_iter())?;
                Ok((self.name(sheet.0, half)?, self.with_seal(bytes)))
            };
            let files = iproduct!(sheets.iter().enumerate(), halves).map(file);
            let files = files.collect::<Result<Vec<_>>>()?;
            let pages = files.len();
            (files, pages)
        } else if self.layout.is_cropped(self.format) {
            if sheets.len() > MOST_IN_A_PICTURE {
                let refusal = format!("one picture holds at most {MOST_IN_A_PICTURE} puzzles");
                let error = Error::new(refusal).with_kind(ErrorKind::Limit);
                return Err(error.with_help("give --each for a file each"));
            }
            let picture = measured(self.cropped_together(sheets));
            (
                vec![(path.into(), self.bytes(&mut [picture].into_iter())?)],
                1,
            )
        } else {
            let plan = Pages::new(self, sheets)?;
            let mut pages = (1..=plan.count()).map(|page| measured(plan.draw(page)));
            (vec![(path.into(), self.bytes(&mut pages)?)], plan.count())
        };
        Ok(Files {
            files,
            pages,
            smallest_type: smallest.get(),
        })
    }

    /// The name of the file for one half of a sheet, unless a stranger's file has it.
    pub(super) fn name(&self, index: usize, half: Half) -> Result<PathBuf> {
        let path = self.layout.path();
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}", self.number(index)));
        name.push(if half == Half::Answer {
            "-solution."
        } else {
            "."
        });
        name.push(path.extension().unwrap_or("pdf".as_ref()));
        let path = path.with_file_name(name);
        check_chosen_name(&path).map(|()| path)
    }

    /// The seal is a comment before the last lines, where it moves nothing that a PDF points at.
    fn with_seal(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        let (end, comment) = match self.format {
            Format::Pdf => ("startxref", format!("% {SEAL}\n")),
            _ => ("</svg>", format!("<!-- {SEAL} -->\n")),
        };
        let place = (bytes.windows(end.len())).rposition(|it| it == end.as_bytes());
        let place = place.unwrap_or(bytes.len());
        bytes.splice(place..place, comment.into_bytes());
        sealed(bytes)
    }

    fn bytes(&self, pages: &mut dyn Iterator<Item = Drawing>) -> Result<Vec<u8>> {
        if let Some(fonts) = &self.fonts {
            return pdf::write(&self.title, pages, fonts);
        }
        let pages = pages.map(|page| page.svg(&self.title)).join("");
        if self.format == Format::Svg {
            return Ok(pages.into());
        }
        let (title, (width, height)) = (escaped(&self.title), self.layout.paper.size());
        Ok(sealed(format!(
            r#"<!doctype html>
<!-- {SEAL} -->
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
@page {{ size: {width}pt {height}pt; margin: 0 }}
body {{ margin: 0 }}
svg {{ display: block; max-width: 100%; height: auto; margin: auto }}
@media print {{ svg {{ height: 100vh }} svg + svg {{ break-before: page }} }}
@media screen {{ body {{ background: #888 }} svg {{ margin: 1em auto }} }}
</style>
{pages}"#
        )))
    }
}
