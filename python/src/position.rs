//! Many questions on one set-up.

use std::sync::{Arc, Mutex};

use puzzle_core::{
    exact_cover::{self, Solver},
    random,
    search::Stop,
};
use pyo3::{prelude::*, types::PyList};

use crate::{
    cover::Shower,
    values::incomplete,
    watch::{Watch, lock},
};

/// The options that are forced, and those that are forbidden.
type Given = (Vec<usize>, Vec<usize>);

#[pyclass(module = "puzzle_toolkit._native")]
pub struct Position {
    solver: Solver<()>,
    /// A runner that has stopped stays so, and then this is set up again.
    set_up: Mutex<Option<exact_cover::Position<()>>>,
    watch: Watch,
    shower: Arc<Shower>,
}

impl Position {
    pub fn new(solver: Solver<()>, watch: Watch, shower: Arc<Shower>) -> Self {
        Self {
            solver,
            set_up: Mutex::default(),
            watch,
            shower,
        }
    }

    fn ask<T: Send>(
        &mut self,
        py: Python,
        (with, without): Given,
        question: impl FnOnce(&mut exact_cover::Position<()>) -> Result<T, Stop> + Send,
    ) -> PyResult<T> {
        self.watch.restart();
        let answer = self.watch.search(py, || {
            let mut kept = lock(&self.set_up);
            let new = || self.solver.on(&self.watch.runner()).position();
            let mut position = kept.take().unwrap_or_else(new);
            let answer = question(position.set(&with, &without))?;
            *kept = Some(position);
            Ok(answer)
        });
        answer?.map_err(incomplete)
    }
}

#[pymethods]
impl Position {
    fn count(&mut self, py: Python, given: Given, most: u64) -> PyResult<u64> {
        self.ask(py, given, |position| position.count(most))
    }

    fn uniqueness<'py>(
        &mut self,
        py: Python<'py>,
        given: Given,
    ) -> PyResult<Vec<Bound<'py, PyList>>> {
        let found = self.ask(py, given, exact_cover::Position::uniqueness)?;
        self.shower.show_all(py, &found.evidence())
    }

    /// The first solution, or with a seed a random one.
    fn find<'py>(
        &mut self,
        py: Python<'py>,
        given: Given,
        seed: Option<u64>,
    ) -> PyResult<Option<Bound<'py, PyList>>> {
        let found = self.ask(py, given, |position| match seed {
            Some(seed) => position.any(&mut random::rng(seed, 0)),
            None => position.first(),
        })?;
        found
            .map(|it| self.shower.show(py, it.indices()))
            .transpose()
    }
}
