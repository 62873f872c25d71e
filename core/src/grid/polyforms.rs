//! All the connected shapes of one size: polyominoes, polyiamonds, polyhexes, polycubes.

use std::{collections::BTreeSet, convert::Infallible, mem};

use super::{Freedom, Grid, Shape};
use crate::search::{Runner, Stop};

/// The 14-ominoes are under a million.
const MOST_HELD: usize = 1 << 21;

impl Grid {
    /// The connected shapes of `size` cells that differ under `freedom`, in their
    /// [canonical](Shape::canonical) forms, ascending.
    ///
    /// Their number grows by a factor of 3 to 12 with each cell, and so does the time.
    pub fn polyforms(self, size: usize, freedom: Freedom) -> Vec<Shape> {
        let all = self.grow(size, freedom, &|_| Ok::<(), Infallible>(()));
        all.unwrap_or_else(|never| match never {})
    }

    /// The [`polyforms`](Self::polyforms), unless `runner` stops or they would take gigabytes.
    pub fn polyforms_on(
        self,
        size: usize,
        freedom: Freedom,
        runner: &Runner,
    ) -> Result<Vec<Shape>, Stop> {
        self.grow(size, freedom, &|held| {
            let stop = runner
                .stopped()
                .or((held > MOST_HELD).then_some(Stop::MemoryLimit));
            stop.map_or(Ok(()), Err)
        })
    }

    /// `go_on` is told how many shapes are held.
    fn grow<E>(
        self,
        size: usize,
        freedom: Freedom,
        go_on: &dyn Fn(usize) -> Result<(), E>,
    ) -> Result<Vec<Shape>, E> {
        // Two shapes that only a partial transform relates grow in different ways, so both stay.
        let least = |shape: Shape| {
            let whole = self.transforms().filter(|turn| !turn.is_partial());
            let allowed = whole.filter(|&turn| freedom.allows(turn));
            allowed.map(|turn| shape.turned(turn).1).min()
        };
        let seeds = self.lattice().seeds().filter(|_| size > 0);
        let seeds = seeds.map(|cell| Shape::new(self, [cell]));
        let mut shapes: BTreeSet<Shape> = seeds.filter_map(least).collect();
        for _ in 1..size {
            for shape in mem::take(&mut shapes) {
                go_on(shapes.len())?;
                shapes.extend(grown(&shape).filter_map(least));
            }
        }
        let canonical = shapes
            .into_iter()
            .map(|shape| go_on(0).map(|()| shape.canonical(freedom)));
        Ok(Vec::from_iter(
            canonical.collect::<Result<BTreeSet<_>, E>>()?,
        ))
    }
}

/// The shapes with one more cell.
fn grown(shape: &Shape) -> impl Iterator<Item = Shape> {
    let (grid, cells) = (shape.grid(), shape.cells().iter().copied());
    let around = cells.clone().flat_map(|cell| grid.neighbours(cell));
    let free: BTreeSet<_> = around.filter(|&cell| shape.place(cell).is_none()).collect();
    free.into_iter()
        .map(move |cell| Shape::new(grid, cells.clone().chain([cell])))
}
