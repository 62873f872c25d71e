//! Random grids: the exact sampler, a Markov chain for large sizes, and the five attempts of
//! Joshua Cooper's talk "How to Choose a Random Sudoku Board".

mod filling;
mod listed;
mod markov;
mod method;
mod refusal;
mod rejection;

use std::ops::ControlFlow;

use puzzle_core::search::{Runner, Stop};
use puzzle_core::{Error, Result, random};
use rand::Rng;
use sudoku_board::{BoxShape, Grid, check};

use self::filling::Filling;
use self::listed::Orbits;
pub use self::method::{Fairness, Method};
use crate::bands::Bands;
use crate::template::Template;
use crate::{importance, listing, walk};

/// Draws complete grids of one shape by one method.
///
/// Making one takes up to some tens of milliseconds, so keep it for many draws.
///
/// ```
/// use sudoku_board::{BoxShape, check};
/// use sudoku_uniform::sample::Sampler;
///
/// let sampler = Sampler::fair(BoxShape::CLASSIC);
/// let grid = sampler.draw(&mut puzzle_core::random::rng(7, 0));
/// assert!(sampler.is_exact() && check::complete(&grid).is_ok());
/// ```
pub struct Sampler {
    shape: BoxShape,
    method: Method,
    engine: Engine,
    steps: Option<u64>,
}

enum Engine {
    Bands(Box<Bands>),
    Markov,
    Digits,
    Rows,
    Filling(Filling),
    List(Vec<Grid>),
    Orbits(Orbits),
    Swap(Vec<Template>),
    Polytope(Vec<Template>),
}

impl Sampler {
    /// The most steps that a walk may take for one grid.
    const MAX_STEPS: u64 = 1_000_000;

    /// The fairest sampler of a shape: exact up to 9×9, and the Markov chain above.
    pub fn fair(shape: BoxShape) -> Self {
        Self::new(shape, Method::Exact).unwrap_or_else(|_| Self::build(shape, Method::Markov))
    }

    /// A sampler by a chosen method. Where that would never finish, the error gives the odds.
    pub fn new(shape: BoxShape, method: Method) -> Result<Self> {
        refusal::check(shape, method)?;
        Ok(Self::build(shape, method))
    }

    fn build(shape: BoxShape, method: Method) -> Self {
        // One fixed grid. A patterned one would be simpler, but the walks are slow to leave it.
        let start = || Template::split(&importance::first_success(shape, &mut random::rng(0, 0)).0);
        let engine = match method {
            Method::Exact => Engine::Bands(
                Bands::either_way(shape)
                    .expect("the shape was checked")
                    .into(),
            ),
            Method::Markov => Engine::Markov,
            Method::Digits => Engine::Digits,
            Method::Rows => Engine::Rows,
            Method::Fill => Engine::Filling(Filling::new(shape, false)),
            Method::FillForced => Engine::Filling(Filling::new(shape, true)),
            Method::List => Engine::List(listing::reduced_grids(shape)),
            Method::Orbit => Engine::Orbits(Orbits::new(shape)),
            Method::Swap => Engine::Swap(start()),
            Method::Polytope => Engine::Polytope(start()),
        };
        let steps_per_cell = match method {
            Method::Markov => Some(4),
            Method::Polytope => Some(8),
            Method::Swap => Some(40),
            _ => None,
        };
        let steps = steps_per_cell.map(|steps| steps * shape.cells() as u64);
        Self {
            shape,
            method,
            engine,
            steps,
        }
    }

    /// Sets the number of steps that a walk takes for each grid.
    pub fn with_steps(mut self, steps: u64) -> Result<Self> {
        if self.steps.is_none() {
            return Err(
                Error::new(format!("the method `{}` takes no steps", self.method))
                    .with_help("the methods that walk are markov, swap and polytope"),
            );
        }
        if steps > Self::MAX_STEPS {
            return Err(Error::new(format!(
                "the limit is {} steps a grid",
                Self::MAX_STEPS
            )));
        }
        self.steps = Some(steps);
        Ok(self)
    }

    /// Sets the grid from which each walk of [`Method::Swap`] or [`Method::Polytope`] starts.
    pub fn with_start(mut self, grid: &Grid) -> Result<Self> {
        let (Engine::Swap(start) | Engine::Polytope(start)) = &mut self.engine else {
            return Err(
                Error::new(format!("the method `{}` takes no start", self.method))
                    .with_help("the methods that start from a grid are swap and polytope"),
            );
        };
        check::solution(&Grid::blank(self.shape), grid)
            .map_err(|fault| Error::new(format!("the start is not a complete grid: {fault}")))?;
        *start = Template::split(grid);
        Ok(self)
    }

    /// The shape of the grids' boxes.
    pub fn shape(&self) -> BoxShape {
        self.shape
    }

    /// How it draws.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The steps taken for each grid, if the method is a walk.
    pub fn steps(&self) -> Option<u64> {
        self.steps
    }

    /// Whether every grid has exactly the same chance.
    pub fn is_exact(&self) -> bool {
        self.method.fairness() == Fairness::Uniform
    }

    /// One grid, independent of all others.
    pub fn draw(&self, rng: &mut impl Rng) -> Grid {
        self.draw_until(rng, &|| false)
    }

    /// A slow draw ends early once `stopped`, and its grid must then be dropped.
    fn draw_until<R: Rng>(&self, rng: &mut R, stopped: &dyn Fn() -> bool) -> Grid {
        let (shape, steps) = (self.shape, self.steps.unwrap_or(0));
        let mut wander = |start: &[Template], step: fn(BoxShape, &mut [Template], &mut R)| {
            let mut digits = start.to_vec();
            (0..steps)
                .take_while(|_| !stopped())
                .for_each(|_| step(shape, &mut digits, rng));
            Template::join(shape, &digits)
        };
        match &self.engine {
            Engine::Swap(start) => wander(start, walk::swap_step),
            Engine::Polytope(start) => wander(start, walk::edge_step),
            Engine::Bands(bands) if bands.shape() == shape => bands.draw(rng),
            Engine::Bands(bands) => bands.draw(rng).transposed(),
            Engine::Markov => markov::draw(shape, steps, rng, stopped),
            Engine::Digits => rejection::digits(shape, rng),
            Engine::Rows => rejection::rows(shape, rng),
            Engine::Filling(filling) => filling.draw(rng, stopped),
            Engine::List(grids) => listed::pick(grids, rng),
            Engine::Orbits(orbits) => orbits.pick(rng),
        }
    }

    /// Draws `count` grids on the runner's threads, a batch at a time.
    ///
    /// `fold` adds each grid to its batch, and `consume` gets the batches in order. The grids depend
    /// on the seed alone, and a larger count only adds to them. The result says why the run ended
    /// early, if it did.
    pub fn draw_many<B: Default + Send>(
        &self,
        count: u64,
        seed: u64,
        runner: &Runner,
        fold: impl Fn(&mut B, Grid) + Sync,
        consume: impl FnMut(B) -> ControlFlow<()>,
    ) -> Option<Stop> {
        // Only where a grid costs less than a hand-over between threads is there need for batches.
        let size = match self.method {
            Method::Exact | Method::List | Method::Orbit => 1024,
            Method::Rows | Method::Fill | Method::FillForced if self.shape.side() <= 6 => 64,
            _ => 1,
        };
        runner.stream(
            0..count.div_ceil(size),
            || (),
            |(), number, emit, runner| {
                let (mut batch, mut rng) = (B::default(), random::rng(seed, number));
                for _ in 0..size.min(count - number * size) {
                    let grid = self.draw_until(&mut rng, &|| runner.should_stop());
                    if runner.should_stop() {
                        return;
                    }
                    fold(&mut batch, grid);
                }
                _ = emit(batch);
            },
            consume,
        )
    }
}
