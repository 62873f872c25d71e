//! Python's iterator of solutions. Like the library's own, it does not run the checker on each,
//! which would take a third as long again.

use std::sync::{Arc, Mutex};

use puzzle_core::exact_cover::{self, Solver};
use pyo3::{prelude::*, types::PyList};

use crate::{
    cover::Shower,
    values::incomplete,
    watch::{Watch, lock},
};

#[pyclass(module = "puzzle_toolkit._native")]
pub struct Solutions {
    /// Python may move an object between threads, so it has to be `Sync`.
    solutions: Mutex<exact_cover::Solutions<()>>,
    watch: Watch,
    shower: Arc<Shower>,
}

impl Solutions {
    pub fn new(solver: &Solver<()>, watch: Watch, shower: Arc<Shower>) -> Self {
        Self {
            solutions: solver.on(&watch.runner()).solutions().into(),
            watch,
            shower,
        }
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        let next = self.watch.search(py, || {
            let mut solutions = lock(&self.solutions);
            solutions.next().ok_or_else(|| solutions.stop())
        })?;
        match next {
            Ok(solution) => self.shower.names.of(py, solution.indices()).map(Some),
            Err(None) => Ok(None),
            Err(Some(stop)) => Err(incomplete(stop)),
        }
    }
}
