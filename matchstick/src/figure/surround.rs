//! The places in and around a figure where a match could be laid.

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};
use puzzle_core::{Error, ErrorKind, Result};

use super::{Figure, LONGEST_SIDE, Lattice, Match, Point, xy};
use crate::render::Picture;

impl Figure {
    /// A figure with a match in every place up to `margin` outside this one, and those of its
    /// matches that this one lacks. *Outside* is beyond the lines of the lattice that enclose it.
    pub(crate) fn surrounded(&self, margin: usize) -> Result<(Self, Vec<Match>)> {
        if margin > LONGEST_SIDE {
            let refusal = format!("a margin has at most {LONGEST_SIDE} matches, not {margin}");
            return Err(Error::new(refusal).with_kind(ErrorKind::Limit));
        }
        let ends = self
            .matches
            .iter()
            .flat_map(|&stick| self.ends(stick))
            .collect_vec();
        let (least, most) =
            Point::bounds(ends.clone()).ok_or_else(|| Error::new("the figure has no match"))?;
        // A point's height above each family of parallel lines, which are two apart.
        let heights = |at: Point| match self.lattice {
            Lattice::Square => [2 * at.x, 2 * at.y, 2 * at.y],
            Lattice::Triangular => [at.x + at.y, at.x - at.y, 2 * at.y],
        };
        let reach = 2 * margin as i32;
        let spans = [0, 1, 2].map(|family| {
            let all = ends.iter().map(|&end| heights(end)[family]);
            all.minmax().into_option().unwrap_or_default()
        });
        let is_within = |&at: &Point| {
            let mut spans = heights(at).into_iter().zip(spans);
            spans.all(|(it, (low, high))| {
                (low - reach..=high + reach).contains(&it) && (it - low) % 2 == 0
            })
        };
        // The corners of a triangular figure's hull may stand out beyond its points.
        let wide = reach + most.y - least.y;
        let box_around = iproduct!(
            least.y - reach..=most.y + reach,
            least.x - wide..=most.x + wide
        );
        let points = box_around
            .map(|(y, x)| xy(x, y))
            .filter(is_within)
            .collect_vec();
        let steps = self.lattice.steps();
        let every = iproduct!(&points, &steps).map(|(&at, &step)| [at, at + step]);
        let (places, corner) = Self::of_points(self.lattice, &points, every);
        let own = self
            .matches
            .iter()
            .map(|&stick| self.ends(stick).map(|end| end - corner));
        let own: hashbrown::HashSet<_> = own.collect();
        let lacking = places
            .matches
            .iter()
            .filter(|&&stick| !own.contains(&places.ends(stick)));
        let lacking = lacking.copied().collect();
        Ok((places, lacking))
    }

    /// The drawing of what is left without some matches, and without the points that are then bare.
    pub(crate) fn trimmed(&self, without: &[Match]) -> String {
        let left = self
            .among(without)
            .filter(|it| !it.1)
            .map(|it| self.ends(it.0));
        let left = left.collect_vec();
        let points = left
            .iter()
            .flatten()
            .copied()
            .sorted_by_key(|at| (at.y, at.x));
        let (figure, _) = Self::of_points(
            self.lattice,
            &points.dedup().collect_vec(),
            left.into_iter(),
        );
        Picture::new(&figure, &[]).drawing()
    }

    /// Points in reading order, with those of the matches that join two of them. They are moved so
    /// that the corner which is returned comes to the origin.
    fn of_points(
        lattice: Lattice,
        points: &[Point],
        matches: impl Iterator<Item = [Point; 2]>,
    ) -> (Self, Point) {
        let (corner, _) = Point::bounds(points.to_vec()).unwrap_or_default();
        let rows = points.chunk_by(|a, b| a.y == b.y);
        let mut figure = Self {
            lattice,
            rows: rows
                .map(|row| row.iter().map(|&at| at - corner).collect())
                .collect(),
            matches: Vec::new(),
        };
        let names: HashMap<_, _> = figure
            .points()
            .map(|(name, at)| (at + corner, name))
            .collect();
        let named = |[from, to]: [Point; 2]| Some(Match::new(*names.get(&from)?, *names.get(&to)?));
        figure.matches = matches.filter_map(named).sorted().dedup().collect();
        (figure, corner)
    }
}
