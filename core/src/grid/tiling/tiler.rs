//! Every way to lay each tile, and the rules that a tiling obeys.
//!
//! A *pose* is a turned tile, shifted to the origin. Equal poses get one number, whichever tile
//! they come from, so mirror twins and repeated shapes can be found by comparing numbers.

use std::{hash::Hash, mem, ops::RangeInclusive};

use hashbrown::HashMap;
use itertools::{Either, Itertools};

use super::{Action, Laid, Tile, Tiling};
use crate::exact_cover::Symmetry;
use crate::grid::{Block, Freedom, Motion, Shape, locator::Locator};
use crate::{Error, ErrorKind, Result};

/// The most cells in all placements together.
const MAX_ENTRIES: usize = 20_000_000;
/// The most cells compared while looking for placements.
const MAX_STEPS: usize = 500_000_000;

/// A kind of tile without its cells.
#[derive(Clone)]
pub(super) struct Kind {
    pub size: usize,
    pub copies: RangeInclusive<u32>,
    pub freedom: Freedom,
    pub cost: Option<i64>,
    /// The number of the pose that each transform gives, if it suits the tile.
    pub poses: Vec<Option<usize>>,
}

/// Builds a [`Tiling`] with more rules than [`Tiling::new`] has.
#[derive(Clone)]
pub struct Tiler {
    /// Each way to lay a tile, kind by kind. Those that are in no tiling may be dropped, if their
    /// images under the symmetries are dropped too.
    pub laid: Vec<Laid>,
    /// Each cell has the rank of its mark, and whether it may stay empty.
    pub(super) region: Shape<(usize, bool)>,
    pub(super) kinds: Vec<Kind>,
    /// The places that are not optional, and those under a given tile.
    pub(super) required: Vec<bool>,
    pub(super) max_holes: Option<usize>,
    pub(super) demands: usize,
    /// The demand that a hole at each place meets.
    pub(super) hole_serves: Vec<Option<usize>>,
    pub(super) places_holes: bool,
    pub(super) merges_places: bool,
    is_symmetric: bool,
}

impl Tiler {
    /// Lists the ways to lay the tiles, where `fits` says whether a cell of a tile may lie on a cell
    /// of the region. A region that is a box may `wrap`; it is then tiled without regard to symmetry,
    /// and a tile that goes round the other way is laid differently even on the same cells.
    pub fn new<T: Clone + Ord + Hash>(
        region: &Shape<T>,
        tiles: &[Tile<T>],
        wrap: Option<Block>,
        fits: impl Fn(&T, &T) -> bool,
    ) -> Result<Self> {
        let is_unfit = |tile: &Tile<T>| {
            tile.shape.grid() != region.grid() || tile.shape.is_empty() || tile.copies.is_empty()
        };
        if tiles.iter().any(is_unfit) {
            let refusal = "a tile needs cells on the grid of the region, and a number of copies";
            return Err(Error::new(refusal));
        }
        let marks = region.marks().iter().sorted().dedup().collect_vec();
        let rank = |mark: &T| (marks.partition_point(|&other| other < mark), false);
        let mut finder = Finder {
            region,
            wrap,
            places: Locator::new(region.cells()),
            laid: Vec::new(),
            entries: 0,
            steps: 0,
        };
        let (mut numbers, mut kinds) = (HashMap::new(), Vec::new());
        for (index, tile) in tiles.iter().enumerate() {
            let (mut poses, mut laid) = (vec![None; region.grid().transforms().len()], Vec::new());
            for transform in tile.shape.transforms(Freedom::Mirrored) {
                let (next, (turn, pose)) = (numbers.len(), tile.shape.turned(transform));
                let entry = numbers.entry(pose).or_insert_entry(next);
                let (pose, number) = (entry.key(), *entry.get());
                if tile.freedom.allows(transform)
                    && *tile.copies.end() > 0
                    && !laid.contains(&number)
                {
                    laid.push(number);
                    finder.lay(index, turn, pose, &fits)?;
                }
                poses[transform.index()] = Some(number);
            }
            kinds.push(Kind {
                size: tile.shape.len(),
                copies: tile.copies.clone(),
                freedom: tile.freedom,
                cost: tile.cost,
                poses,
            });
        }
        Ok(Self {
            laid: finder.laid,
            region: region.remarked(rank),
            kinds,
            required: vec![true; region.len()],
            max_holes: None,
            demands: 0,
            hole_serves: vec![None; region.len()],
            places_holes: false,
            merges_places: false,
            is_symmetric: wrap.is_none(),
        })
    }

    /// Lets the places that are `optional` stay empty, or at `most` so many of them.
    pub fn allow_holes(&mut self, optional: impl Fn(usize) -> bool, most: Option<usize>) {
        let marked = self.region.iter().enumerate();
        let marked = marked.map(|(place, (cell, &(rank, _)))| (cell, (rank, optional(place))));
        self.region = Shape::marked(self.region.grid(), marked);
        self.required = self.region.marks().iter().map(|mark| !mark.1).collect();
        self.max_holes = most;
    }

    /// Makes each hole an option, so that solutions name their holes.
    pub fn place_holes(&mut self) {
        self.places_holes = true;
    }

    /// Leaves exactly one of these places empty. No place may be in two such groups.
    pub fn one_hole_among(&mut self, places: impl IntoIterator<Item = usize>) {
        let demand = self.add_demands(1);
        (places.into_iter()).for_each(|place| self.hole_serves[place] = Some(demand));
        (self.places_holes, self.is_symmetric) = (true, false);
    }

    /// Adds demands, each to be [served](Laid::serves) by exactly one tile, and gives the number
    /// of the first. The symmetries must permute them.
    pub fn add_demands(&mut self, count: usize) -> usize {
        self.demands += count;
        self.demands - count
    }

    /// Starts from a position: these tiles lie on these places, ascending, and the `holes` stay
    /// empty. A player tells turned completions apart, so there is no symmetry.
    pub fn give(&mut self, tiles: &[(usize, Vec<usize>)], holes: &[usize]) {
        let mut is_open = vec![true; self.region.len()];
        holes.iter().for_each(|&hole| is_open[hole] = false);
        for &place in tiles.iter().flat_map(|(_, places)| places) {
            (is_open[place], self.required[place]) = (false, true);
        }
        let first = |given: &(usize, Vec<usize>)| given.1.first().copied();
        let mut waiting: HashMap<_, _> = tiles.iter().map(|given| (first(given), given)).collect();
        self.laid.retain(|laid| {
            let key = laid.places.first().copied();
            match waiting.get(&key) {
                Some((tile, places)) => {
                    (*tile, places) == (laid.tile, &laid.places) && waiting.remove(&key).is_some()
                }
                None => laid.places.iter().all(|&place| is_open[place]),
            }
        });
        self.is_symmetric = false;
    }

    /// Drops the ways that meet a needed tile which can lie in just one way, such as a cage, and
    /// gives one item to places that are always covered together. The problem then has the same
    /// solutions, but another digest.
    pub fn simplify(&mut self) {
        let (mut holders, mut is_held) =
            (vec![0; self.region.len()], vec![false; self.kinds.len()]);
        for ways in self.laid.chunk_by(|a, b| a.tile == b.tile) {
            if let [only] = ways
                && *self.kinds[only.tile].copies.start() > 0
            {
                only.places.iter().for_each(|&place| holders[place] += 1);
                is_held[only.tile] = true;
            }
        }
        let is_clear = |laid: &Laid| {
            let own = usize::from(is_held[laid.tile]);
            laid.places.iter().all(|&place| holders[place] == own)
        };
        // Two that meet would both go, and with them what rules some symmetries out.
        if holders.iter().all(|&count| count < 2) {
            self.laid.retain(is_clear);
        }
        self.merges_places = true;
    }

    /// Skips the work on symmetry, so that each tiling is a class of its own.
    pub fn ignore_symmetry(&mut self) {
        self.is_symmetric = false;
    }

    /// Encodes it, and finds its symmetries.
    pub fn build(mut self) -> Result<Tiling> {
        let laid = mem::take(&mut self.laid);
        let problem = self.encode(laid)?;
        let action = self.is_symmetric.then(|| Action::new(&self, &problem));
        let generators = action.as_ref().map(|action| action.generators(&problem));
        Ok(Tiling {
            symmetry: Symmetry::on_options(&problem, &generators.transpose()?.unwrap_or_default())?,
            rules: self,
            problem,
            action,
        })
    }
}

struct Finder<'a, T> {
    region: &'a Shape<T>,
    wrap: Option<Block>,
    places: Locator<'a>,
    laid: Vec<Laid>,
    entries: usize,
    steps: usize,
}

impl<T> Finder<'_, T> {
    /// Adds each place for the pose that `turn` gives a tile.
    fn lay(
        &mut self,
        tile: usize,
        turn: Motion,
        pose: &Shape<T>,
        fits: impl Fn(&T, &T) -> bool,
    ) -> Result<()> {
        let (region, lattice) = (self.region, self.region.grid().lattice());
        let shifts = match self.wrap {
            None => Either::Left(region.shifts(pose)),
            Some(_) => {
                let (anchors, first) = (region.cells().iter(), pose.cells()[0]);
                let alike = anchors.filter(move |&&at| lattice.kind(at) == lattice.kind(first));
                Either::Right(alike.map(move |&anchor| anchor - first))
            }
        };
        let mut places = Vec::new();
        for shift in shifts {
            places.clear();
            places.extend(pose.iter().map_while(|(cell, mark)| {
                let cell = self.wrap.map_or(cell + shift, |it| it.locate(cell + shift));
                let place = self.places.place(cell)?;
                fits(mark, &region.marks()[place]).then_some(place)
            }));
            self.steps += places.len();
            if self.wrap.is_some() {
                places.sort_unstable();
                places.dedup();
            }
            if places.len() == pose.len() {
                // The bookkeeping of a placement weighs about as much as eight cells.
                self.entries += places.len() + 8;
                let shift = turn.shift + shift;
                self.laid.push(Laid {
                    tile,
                    motion: Motion { shift, ..turn },
                    places: places.clone(),
                    serves: Vec::new(),
                });
            }
            self.check_size()?;
        }
        self.steps += region.len();
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        if self.entries <= MAX_ENTRIES && self.steps <= MAX_STEPS {
            return Ok(());
        }
        let help = format!("the limit is {MAX_ENTRIES} cells in all placements together");
        let error = Error::new("the puzzle is too large: its pieces have too many placements");
        Err(error.with_kind(ErrorKind::Limit).with_help(help))
    }
}
