//! Shapes and tilings. A shape comes and goes as the name of its grid and its cells.

use std::sync::Arc;

use puzzle_core::{
    Error, ErrorKind,
    grid::{
        Cell, Freedom, Grid, MAX_CELLS, MAX_SIDE, Paint, Shape,
        tiling::{self, Tile},
    },
};
use pyo3::prelude::*;

use crate::{
    cover::{Cover, Shower},
    values::{Int, Names, incomplete, raised, stop_name},
    watch::{Settings, search},
};

type Cells = Vec<[i32; 3]>;

fn cells_of(shape: &Shape) -> Cells {
    shape.cells().iter().map(|&cell| cell.into()).collect()
}

fn freedom_of(name: &str) -> PyResult<Freedom> {
    match name {
        "fixed" => Ok(Freedom::Fixed),
        "one-sided" => Ok(Freedom::OneSided),
        "free" => Ok(Freedom::Rotations),
        "mirrored" => Ok(Freedom::Mirrored),
        _ => Err(raised(Error::new(format!(
            "freedom is fixed, one-sided, free or mirrored, not `{name}`"
        )))),
    }
}

fn shape_of(grid: &str, cells: Cells) -> PyResult<Shape> {
    let grid: Grid = grid.parse().map_err(raised)?;
    let is_far = |part: &i32| part.unsigned_abs() as usize > MAX_SIDE;
    if cells.len() > MAX_CELLS || cells.as_flattened().iter().any(is_far) {
        let limit = format!("the limit is {MAX_CELLS} cells, within {MAX_SIDE} of the origin");
        return Err(raised(Error::new(limit).with_kind(ErrorKind::Limit)));
    }
    let cells = cells.into_iter().map(Cell::from);
    match cells.clone().find(|&cell| !grid.is_cell(cell)) {
        Some(cell) => Err(raised(Error::new(format!(
            "the grid of {grid} has no cell {cell}"
        )))),
        None => Ok(Shape::new(grid, cells)),
    }
}

#[derive(FromPyObject)]
pub enum Stated {
    Drawing(String),
    Cells(Cells),
}

/// The cells of a shape in reading order, and whether its grid is flat.
#[pyfunction]
pub fn cells(grid: &str, stated: Stated) -> PyResult<(Cells, bool)> {
    let shape = match stated {
        Stated::Drawing(text) => {
            (grid.parse().and_then(|it| Shape::parse(it, &text))).map_err(raised)?
        }
        Stated::Cells(cells) => shape_of(grid, cells)?,
    };
    Ok((cells_of(&shape), shape.grid().is_flat()))
}

#[pyfunction]
pub fn canonical(grid: &str, cells: Cells, freedom: &str) -> PyResult<Cells> {
    Ok(cells_of(
        &shape_of(grid, cells)?.canonical(freedom_of(freedom)?),
    ))
}

#[pyfunction]
pub fn orientations(grid: &str, cells: Cells, freedom: &str) -> PyResult<Vec<Cells>> {
    let all = shape_of(grid, cells)?.orientations(freedom_of(freedom)?);
    Ok(all.iter().map(|(_, shape)| cells_of(shape)).collect())
}

/// For each way to lay `piece`, the places of `region` that it covers.
#[pyfunction]
pub fn placements(
    grid: &str,
    region: Cells,
    piece: Cells,
    freedom: &str,
) -> PyResult<Vec<Vec<usize>>> {
    let (region, piece) = (shape_of(grid, region)?, shape_of(grid, piece)?);
    let all = region.placements(&piece, freedom_of(freedom)?);
    Ok(all.map(|placement| placement.places).collect())
}

#[pyfunction]
pub fn polyforms(
    py: Python,
    grid: &str,
    size: usize,
    freedom: &str,
    settings: Settings,
) -> PyResult<Vec<Cells>> {
    let (grid, freedom) = (grid.parse::<Grid>().map_err(raised)?, freedom_of(freedom)?);
    let all = search(py, settings, |runner| {
        grid.polyforms_on(size, freedom, runner)
    })?;
    Ok(all.map_err(incomplete)?.iter().map(cells_of).collect())
}

/// The shape as text. A place with a symbol shows that.
#[pyfunction]
pub fn drawing(grid: &str, cells: Cells, symbols: Vec<Option<char>>) -> PyResult<String> {
    let shape = shape_of(grid, cells)?;
    Ok(shape.text(|place| {
        symbols
            .get(place)
            .copied()
            .flatten()
            .unwrap_or(shape.symbol(place))
    }))
}

/// The shape as SVG. A place with a part has that part's colour.
#[pyfunction]
pub fn picture(grid: &str, cells: Cells, parts: Vec<Option<usize>>) -> PyResult<String> {
    let paint = |place: usize| {
        parts
            .get(place)
            .copied()
            .flatten()
            .map(|it| Paint::new(it, ""))
    };
    let picture = shape_of(grid, cells)?.picture(|place| paint(place).unwrap_or_default());
    Ok(picture.svg("", &[]))
}

#[pyclass(frozen, module = "puzzle_toolkit._native")]
pub struct Tiling(Arc<tiling::Tiling>);

/// Its cells, the least and the most copies, and what each costs.
type StatedTile = (Cells, u32, Option<u32>, Option<i64>);

#[pymethods]
impl Tiling {
    #[new]
    fn new(
        py: Python,
        grid: &str,
        region: Cells,
        tiles: Vec<StatedTile>,
        freedom: &str,
    ) -> PyResult<Self> {
        let tile = |(cells, least, most, cost): StatedTile| {
            let copies = least..=most.unwrap_or(*Tile::ANY.end());
            let tile = Tile::new(shape_of(grid, cells)?).with_copies(copies);
            Ok(tile.with_freedom(freedom_of(freedom)?).with_cost(cost))
        };
        let tiles = tiles.into_iter().map(tile).collect::<PyResult<Vec<_>>>()?;
        let region = shape_of(grid, region)?;
        let tiling = py.detach(|| tiling::Tiling::new(&region, &tiles));
        Ok(Self(tiling.map_err(raised)?.into()))
    }

    /// For each option, its tile and its places.
    fn options(&self) -> Vec<(usize, Vec<usize>)> {
        let laid = self.0.problem().options().iter().filter_map(|it| it.laid());
        laid.map(|laid| (laid.tile, laid.places.clone())).collect()
    }

    fn cover(&self, names: Vec<Py<PyAny>>) -> Cover {
        let tiling = Arc::clone(&self.0);
        let shower = Shower {
            names: Names(names),
            check: Box::new(move |options| tiling.problem().check(options)),
        };
        Cover {
            solver: self.0.problem().solver().without_payloads(),
            symmetry: Some(self.0.symmetry().clone()),
            shower: shower.into(),
        }
    }

    fn is_distinct(&self, options: Vec<usize>) -> bool {
        self.0.is_distinct(&options)
    }

    fn count_distinct(&self, py: Python, settings: Settings) -> PyResult<(Int, Option<String>)> {
        let outcome = search(py, settings, |runner| self.0.count(runner))?;
        Ok((
            Int(outcome.value.distinct),
            stop_name(outcome.ending.stop()),
        ))
    }
}
