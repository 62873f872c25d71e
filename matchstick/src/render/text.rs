//! The picture in characters, as users draw figures themselves.

use std::fmt;

use anstyle::AnsiColor;

use super::{Look, Picture};
use crate::{
    Lattice,
    figure::{Name, Point, xy},
};

/// Marked matches have a character of their own, so that they show without colour too.
const MARK: char = '#';

impl Picture<'_> {
    /// The bare drawing, which [`Figure::read`](crate::Figure::read) reads. `Display` adds row
    /// letters and colour.
    pub fn drawing(&self) -> String {
        let lines = self.marking(&[]).lines();
        lines.iter().map(|line| format!("{line}\n")).collect()
    }

    fn lines(&self) -> Vec<String> {
        let width = match self.figure.lattice() {
            Lattice::Triangular => 2,
            Lattice::Square => 4,
        };
        let on_page = |point: Point| xy(point.x * width, point.y * 2);
        let corner = on_page(self.figure.extent());
        let mut page = vec![vec![' '; corner.x as usize + 1]; corner.y as usize + 1];
        let mut put = |at: Point, character| page[at.y as usize][at.x as usize] = character;
        for (_, point) in self.figure.points() {
            put(on_page(point), self.absent.map_or('*', |_| '.'));
        }
        for (stick, look) in self
            .looks()
            .filter(|it| matches!(it.1, Look::Present | Look::Marked))
        {
            let [from, to] = self.figure.ends(stick).map(on_page);
            put(from, '*');
            put(to, '*');
            let step = xy((to.x - from.x).signum(), (to.y - from.y).signum());
            let character = match (look, step.x, step.y) {
                (Look::Marked, ..) => MARK,
                (_, _, 0) => '-',
                (_, 0, _) => '|',
                (_, 1, _) => '\\',
                _ => '/',
            };
            for at in (1..)
                .map(|nth| from + step * nth)
                .take_while(|&at| at != to)
            {
                put(at, character);
            }
        }
        let line = |characters| String::from_iter(characters).trim_end().to_owned();
        page.into_iter().map(line).collect()
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let red = AnsiColor::Red.on_default().bold();
        let mut labels = (0..).map(Name::row_label);
        let width = Name::row_label(self.figure.rows().len() - 1).len().max(2) + 1;
        for line in self.lines() {
            let label = line
                .contains(['*', '.'])
                .then(|| labels.next())
                .flatten()
                .unwrap_or_default();
            let line = line.replace(MARK, &format!("{red}{MARK}{red:#}"));
            writeln!(f, "{}", format!("{label:<width$}{line}").trim_end())?;
        }
        Ok(())
    }
}
