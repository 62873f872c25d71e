//! The questions about an exact cover. Each gives what it found, and why it stopped if it did.

use std::{collections::HashSet, sync::Arc};

use puzzle_core::{
    Error, ErrorKind,
    exact_cover::{Problem, Solution, Solver, Symmetry},
    question::{
        Entry,
        cover::{Cover as _, Encoded, Heading, MOST_SAMPLES},
        dlx::Dlx,
    },
    random,
    search::{Outcome, Runner},
    variables::Model,
};
use pyo3::{prelude::*, types::PyList};

use crate::{
    position::Position,
    solutions::Solutions,
    statement::Statement,
    values::{Int, Names, raised, stop_name},
    watch::{Settings, Watch, search},
};

type Answer<T> = PyResult<(T, Option<String>)>;
type List<'py> = Bound<'py, PyList>;
/// Judges some options by the problem's statement alone.
pub type Check = dyn Fn(&[usize]) -> puzzle_core::Result<()> + Send + Sync;

/// What turns the options of a solution into Python's list.
pub struct Shower {
    pub names: Names,
    pub check: Box<Check>,
}

impl Shower {
    pub fn show<'py>(&self, py: Python<'py>, options: &[usize]) -> PyResult<List<'py>> {
        (self.check)(options).map_err(|fault| raised(fault.with_kind(ErrorKind::Internal)))?;
        self.names.of(py, options)
    }

    pub fn show_all<'py>(&self, py: Python<'py>, all: &[Solution<()>]) -> PyResult<Vec<List<'py>>> {
        all.iter().map(|it| self.show(py, it.indices())).collect()
    }
}

#[pyclass(frozen, module = "puzzle_toolkit._native")]
pub struct Cover {
    pub solver: Solver<()>,
    pub symmetry: Option<Symmetry>,
    pub shower: Arc<Shower>,
}

impl Cover {
    /// The solution that has just these of the options that have names.
    fn solution_of(&self, options: &[usize]) -> Option<Vec<usize>> {
        let given = HashSet::<&usize>::from_iter(options);
        let others = (0..self.shower.names.0.len()).filter(|option| !given.contains(option));
        let found = self.solver.at(options, &Vec::from_iter(others)).first()?;
        (given.len() == options.len()).then(|| found.into_indices())
    }

    fn solver(&self, is_distinct: bool) -> PyResult<Solver<()>> {
        match &self.symmetry {
            _ if !is_distinct => Ok(self.solver.clone()),
            Some(symmetry) => Ok(self.solver.up_to(symmetry)),
            None => Err(raised(Error::new(
                "distinct needs a problem with a symmetry",
            ))),
        }
    }
}

fn ask<T: Send>(
    py: Python,
    solver: &Solver<()>,
    settings: Settings,
    question: impl FnOnce(Solver<()>) -> Outcome<T> + Send,
) -> Answer<T> {
    let outcome = search(py, settings, |runner: &Runner| question(solver.on(runner)))?;
    Ok((outcome.value, stop_name(outcome.ending.stop())))
}

#[pymethods]
impl Cover {
    #[new]
    fn new(statement: Statement) -> PyResult<Self> {
        let (problem, symmetry) = statement.build()?;
        let solver = problem.solver();
        let shower = Shower {
            names: Names(statement.names.into_iter().map(Bound::unbind).collect()),
            check: Box::new(move |options| Problem::check(&problem, options)),
        };
        Ok(Self {
            solver,
            symmetry,
            shower: shower.into(),
        })
    }

    #[staticmethod]
    fn of_model(model: &str, names: Vec<Py<PyAny>>) -> PyResult<Self> {
        let model = serde_json::from_str::<Model>(model);
        let model = model.map_err(|cause| raised(Error::new(cause.to_string())))?;
        let encoded = Encoded::new(model).map_err(raised)?;
        let solver = encoded.solver().without_payloads();
        let shower = Shower {
            names: Names(names),
            check: Box::new(move |options| encoded.show(Heading::Goal, options).check()),
        };
        Ok(Self {
            solver,
            symmetry: None,
            shower: shower.into(),
        })
    }

    fn at(&self, using: Vec<usize>, without: Vec<usize>) -> Self {
        Self {
            solver: self.solver.at(&using, &without),
            symmetry: None,
            shower: Arc::clone(&self.shower),
        }
    }

    fn is_solution(&self, options: Vec<usize>) -> bool {
        self.solution_of(&options).is_some()
    }

    fn count(&self, py: Python, distinct: bool, settings: Settings) -> Answer<Int> {
        let solver = self.solver(distinct)?;
        ask(py, &solver, settings, |it| {
            it.count().map(|it| Int(it.classes))
        })
    }

    fn solutions(&self, distinct: bool, settings: Settings) -> PyResult<Solutions> {
        let (solver, watch) = (self.solver(distinct)?, Watch::new(settings)?);
        Ok(Solutions::new(&solver, watch, Arc::clone(&self.shower)))
    }

    fn position(&self, settings: Settings) -> PyResult<Position> {
        let (solver, shower) = (self.solver.clone(), Arc::clone(&self.shower));
        Ok(Position::new(solver, Watch::new(settings)?, shower))
    }

    fn uniqueness<'py>(
        &self,
        py: Python<'py>,
        distinct: bool,
        settings: Settings,
    ) -> Answer<Vec<List<'py>>> {
        let (found, stop) = ask(py, &self.solver(distinct)?, settings, |it| it.uniqueness())?;
        Ok((self.shower.show_all(py, &found.evidence())?, stop))
    }

    fn per_option(&self, py: Python, settings: Settings) -> Answer<Vec<Int>> {
        let (counts, stop) = ask(py, &self.solver, settings, |it| it.per_option())?;
        Ok((counts.options.into_iter().map(Int).collect(), stop))
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: u64,
        seed: u64,
        settings: Settings,
    ) -> Answer<Vec<List<'py>>> {
        if count > MOST_SAMPLES {
            let refusal = Error::new(format!("the limit is {MOST_SAMPLES} samples"));
            return Err(raised(refusal.with_kind(ErrorKind::Limit)));
        }
        let (drawn, stop) = ask(py, &self.solver, settings, |it| {
            it.sample(count as usize, seed)
        })?;
        Ok((self.shower.show_all(py, &drawn)?, stop))
    }

    fn cheapest<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        settings: Settings,
    ) -> Answer<Vec<(i64, List<'py>)>> {
        if self.solver.cost_of(&[]).is_none() {
            return Err(raised(Error::new(
                "the cheapest needs costs, but no option has one",
            )));
        }
        let (found, stop) = ask(py, &self.solver, settings, |it| it.cheapest(count))?;
        let costs = found
            .iter()
            .filter_map(|it| self.solver.cost_of(it.indices()));
        Ok((costs.zip(self.shower.show_all(py, &found)?).collect(), stop))
    }

    /// A solution and its clues, either of which there may not be.
    fn clues<'py>(
        &self,
        py: Python<'py>,
        solution: Option<Vec<usize>>,
        groups: Vec<Vec<usize>>,
        seed: u64,
        settings: Settings,
    ) -> Answer<(Option<List<'py>>, Option<List<'py>>)> {
        let refusal = || raised(Error::new("these options are not a solution"));
        let solution = solution
            .map(|it| self.solution_of(&it).ok_or_else(refusal))
            .transpose()?;
        let ([solution, clues], stop) = ask(py, &self.solver, settings, |solver| {
            solver.with_clues(
                solution,
                &groups,
                &mut random::rng(seed, Dlx::CLUE_STREAM),
                seed,
            )
        })?;
        let solution = solution.map(|it| self.shower.show(py, &it)).transpose()?;
        let clues = clues.map(|it| self.shower.names.of(py, &it)).transpose()?;
        Ok(((solution, clues), stop))
    }
}
