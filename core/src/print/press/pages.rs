//! A worksheet with its key, or a book: which page holds what, and the words around the panels.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Half, MM, Press,
    frames::Frames,
    paper::{Area, usual_gutter},
};
use crate::print::{Drawing, Ink, Pen, Sheet, Type, words::capitalised};
use crate::{Error, Result};

/// Room for the heading of a page, and for its number.
const HEADING: f32 = 26.0;
const FOOTER: f32 = 10.0;
/// From one entry of the contents to the next.
const ENTRY: f32 = 24.0;

enum Page {
    Title,
    Contents,
    Blank,
    /// A heading, and the sheets below it.
    Panels(String, Half, Range<usize>),
}

/// The pages of a document, which count from 1.
pub(super) struct Pages<'a> {
    press: &'a Press,
    sheets: &'a [Sheet],
    gutter: f32,
    /// The room that a worksheet keeps for the rules, on each page of puzzles.
    rules: f32,
    pages: Vec<Page>,
    /// For the questions and then the answers: their frames, and the page of each.
    halves: Vec<(Frames, Vec<usize>)>,
    /// Each section's heading and first page.
    contents: Vec<(String, usize)>,
}

impl<'a> Pages<'a> {
    pub(super) fn new(press: &'a Press, sheets: &'a [Sheet]) -> Result<Self> {
        let gutter = |pages| match (press.layout.gutter, press.layout.book) {
            (Some(millimetres), _) => millimetres * MM,
            (None, true) => usual_gutter(pages),
            (None, false) => 0.0,
        };
        // More pages need a wider gutter, which can leave room for fewer panels.
        let mut pages = Self::with_gutter(press, sheets, gutter(0))?;
        while gutter(pages.count()) > pages.gutter {
            pages = Self::with_gutter(press, sheets, gutter(pages.count()))?;
        }
        Ok(pages)
    }

    fn with_gutter(press: &'a Press, sheets: &'a [Sheet], gutter: f32) -> Result<Self> {
        let area = Area::of_page(press.layout.paper, gutter, 1);
        let rules = press.rules(sheets, area.width).height();
        let mut plan = Self {
            press,
            sheets,
            gutter,
            rules: if press.layout.book { 0.0 } else { rules },
            pages: Vec::new(),
            halves: Vec::new(),
            contents: Vec::new(),
        };
        if press.layout.book {
            plan.pages = vec![Page::Title, Page::Blank, Page::Contents];
        }
        let sections = sheets.chunk_by(|a, b| !press.layout.book || a.grade == b.grade);
        let sections = sections.map(|section| match (press.layout.book, &*section[0].grade) {
            (false, _) => (press.title.clone(), section.len()),
            (true, "") => (press.words.heading("puzzles"), section.len()),
            (true, grade) => (capitalised(grade), section.len()),
        });
        plan.add(Half::Question, sections)?;
        if !press.layout.no_solutions {
            let heading = press.words.heading("solutions");
            plan.add(Half::Answer, [(heading, sheets.len())])?;
        }
        if press.layout.book {
            // A leaf has two sides.
            (plan.pages).extend((plan.count() % 2 == 1).then_some(Page::Blank));
            if plan.below_contents(area).height < rules {
                let error = Error::new("the contents and the rules do not fit on their page");
                return Err(error.with_help("choose a larger --paper, or give --no-rules"));
            }
        }
        Ok(plan)
    }

    /// Adds the pages of some sections, each given by its heading and its number of sheets.
    fn add(
        &mut self,
        half: Half,
        sections: impl IntoIterator<Item = (String, usize)>,
    ) -> Result<()> {
        // No page number is wider.
        let reference = self.reference(half, Some(2 * self.sheets.len() + 3));
        let frames = (self.press).frames(self.sheets, half, &reference, self.body(half, 1))?;
        let mut places = Vec::new();
        for (heading, sheets) in sections {
            self.contents.push((heading.clone(), self.count() + 1));
            let end = places.len() + sheets;
            while places.len() < end {
                let range = places.len()..end.min(places.len() + frames.count);
                places.resize(range.end, self.count() + 1);
                self.pages.push(Page::Panels(heading.clone(), half, range));
            }
        }
        self.halves.push((frames, places));
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.pages.len()
    }

    fn area(&self, page: usize) -> Area {
        Area::of_page(self.press.layout.paper, self.gutter, page)
    }

    fn body(&self, half: Half, page: usize) -> Area {
        let rules = match half {
            Half::Question if self.rules > 0.0 => self.rules + 6.0,
            _ => 0.0,
        };
        self.area(page).trimmed(HEADING + rules, FOOTER)
    }

    /// The words that lead from one half of a sheet to the page of the other. Cards are cut up.
    fn reference(&self, half: Half, other: Option<usize>) -> String {
        let (layout, words) = (&self.press.layout, &self.press.words);
        let (solution, page) = (words.get("solution"), words.get("page"));
        match (half, other) {
            (Half::Answer, _) if layout.card.is_some() => solution.to_owned(),
            _ if layout.card.is_some() || layout.no_solutions => String::new(),
            (Half::Question, Some(other)) => format!("{solution} {page} {other}"),
            (Half::Answer, Some(other)) => format!("{page} {other}"),
            (_, None) => String::new(),
        }
    }

    /// The page with this number.
    pub(super) fn draw(&self, number: usize) -> Drawing {
        let (press, area) = (self.press, self.area(number));
        let (width, height) = press.layout.paper.size();
        let mut page = Drawing::new(width, height);
        let heading = match &self.pages[number - 1] {
            Page::Blank => return page,
            Page::Title => {
                self.draw_title(&mut page, area);
                return page;
            }
            Page::Contents => {
                self.draw_contents(&mut page, area);
                &press.words.heading("contents")
            }
            Page::Panels(heading, half, range) => {
                self.draw_panels(&mut page, number, *half, range.clone());
                heading
            }
        };
        // A long heading is set smaller, and then in two lines.
        let size = self.fitting(heading, area).clamp(9.0, 16.0);
        let lines = press.wrapped(Type::new(size).bold(), heading, area.width + 0.01);
        for (below, line) in (0_u8..).zip(lines) {
            let y = area.top + 0.75 * size + 1.1 * size * f32::from(below);
            page.text(Type::new(size).bold(), (area.left, y), line);
        }
        let style = Type::new(9.0);
        let (x, style) = match (self.gutter > 0.0 || press.layout.book, number % 2) {
            (false, _) => (area.left + area.width / 2.0, style.centred()),
            (true, 0) => (area.left, style),
            (true, _) => (area.right(), style.right_aligned()),
        };
        page.text(style, (x, area.bottom() + 6.0), number);
        page
    }

    fn draw_panels(&self, page: &mut Drawing, number: usize, half: Half, range: Range<usize>) {
        let (press, area) = (self.press, self.body(half, number));
        if half == Half::Question && !press.layout.book {
            let rules = press.rules(&self.sheets[range.clone()], area.width);
            rules.draw(page, self.area(number).trimmed(HEADING - 4.0, 0.0));
        }
        let (frames, others) = (
            self.halves[half as usize].0,
            self.halves.get(1 - half as usize),
        );
        let panels = range.map(|index| {
            let reference = self.reference(half, others.map(|others| others.1[index]));
            let sheet = (index, &self.sheets[index]);
            press.panel_in(sheet, half, &reference, frames.room(area))
        });
        frames.draw(page, area, &panels.collect_vec());
    }

    /// The size of bold type at which `text` fills a line.
    fn fitting(&self, text: &str, area: Area) -> f32 {
        area.width / self.press.width(Type::new(1.0).bold(), text)
    }

    fn draw_title(&self, page: &mut Drawing, area: Area) {
        let (press, x, y) = (
            self.press,
            area.left + area.width / 2.0,
            area.top + area.height / 3.0,
        );
        // At 22 points the title is still well above the line below it.
        let lines = press.wrapped(Type::new(22.0).bold(), &press.title, area.width);
        let sizes = lines.iter().map(|line| self.fitting(line, area));
        let size = sizes.fold(34.0, f32::min);
        for (above, line) in (0_u8..).zip(lines.iter().rev()) {
            let y = y - 1.25 * size * f32::from(above);
            page.text(Type::new(size).bold().centred(), (x, y), line);
        }
        let count = format!("{} {}", self.sheets.len(), press.words.get("puzzles"));
        page.text(Type::new(14.0).centred(), (x, y + 34.0), count);
    }

    fn below_contents(&self, area: Area) -> Area {
        area.trimmed(
            2.0 * HEADING + ENTRY * (self.contents.len() + 1) as f32,
            FOOTER,
        )
    }

    fn draw_contents(&self, page: &mut Drawing, area: Area) {
        let style = Type::new(13.0);
        for (row, (heading, first)) in self.contents.iter().enumerate() {
            let y = area.top + 2.0 * HEADING + ENTRY * row as f32;
            page.text(style, (area.left, y), heading);
            page.text(style.right_aligned(), (area.right(), y), first);
            let line = [(area.left, y + 7.0), (area.right(), y + 7.0)];
            page.line(Pen::HAIRLINE.ink(Ink::grey(160)), line);
        }
        let rules = self.press.rules(self.sheets, area.width);
        if rules.height() > 0.0 {
            let (below, heading) = (self.below_contents(area), self.press.words.heading("rules"));
            page.text(style.bold(), (area.left, below.top - 6.0), heading);
            rules.draw(page, below);
        }
    }
}
