//! An exact cover problem from Python's own values.

use std::ops::RangeInclusive;

use puzzle_core::{
    Error,
    exact_cover::{Builder, Problem, Symmetry},
    symmetry::Permutation,
};
use pyo3::{
    prelude::*,
    types::{PyDict, PyString},
};

use crate::values::raised;

type Any<'py> = Bound<'py, PyAny>;

/// The arguments of `ExactCover`, in the plain forms that it has given them.
#[derive(FromPyObject)]
pub struct Statement<'py> {
    pub names: Vec<Any<'py>>,
    /// Each is a tuple of items, or a dict from item to colour.
    options: Vec<Any<'py>>,
    /// Without it, every item that is not secondary is primary.
    primary: Option<Vec<Any<'py>>>,
    secondary: Vec<Any<'py>>,
    multiplicities: Bound<'py, PyDict>,
    costs: Option<Vec<i64>>,
    /// Each is a dict from item to item.
    symmetry: Option<Vec<Bound<'py, PyDict>>>,
}

fn refusal<T>(message: String) -> PyResult<T> {
    Err(raised(Error::new(message)))
}

/// Numbers the items and the colours, so that the library never hashes a Python value.
struct Numbering<'a, 'py> {
    statement: &'a Statement<'py>,
    builder: Builder<usize, ()>,
    items: Bound<'py, PyDict>,
    colours: Bound<'py, PyDict>,
    /// For each item, the last option that held it.
    holders: Vec<usize>,
}

impl<'py> Statement<'py> {
    pub fn build(&self) -> PyResult<(Problem<usize, ()>, Option<Symmetry>)> {
        let py = self.multiplicities.py();
        let mut numbering = Numbering {
            statement: self,
            builder: Builder::new(),
            items: PyDict::new(py),
            colours: PyDict::new(py),
            holders: Vec::new(),
        };
        for item in &self.secondary {
            numbering.declare(item, None)?;
        }
        for item in self.primary.iter().flatten() {
            numbering.declare(item, Some(self.times(item)?))?;
        }
        for option in 0..self.options.len() {
            numbering.add(option)?;
            py.check_signals()?;
        }
        for (item, _) in &self.multiplicities {
            if numbering.number(&item, "multiplicities")? < self.secondary.len() {
                return refusal(format!("the secondary item {item:?} has a multiplicity"));
            }
        }
        let generators = self.symmetry.as_ref().map(|generators| {
            let permutations = generators.iter().map(|it| numbering.permutation(it));
            permutations.collect::<PyResult<Vec<_>>>()
        });
        let problem = numbering.builder.build().map_err(raised)?;
        let symmetry = (generators.transpose()?).map(|it| Symmetry::on_items(&problem, &it));
        Ok((problem, symmetry.transpose().map_err(raised)?))
    }

    fn times(&self, item: &Any<'py>) -> PyResult<RangeInclusive<u32>> {
        let Some(times) = self.multiplicities.get_item(item)? else {
            return Ok(1..=1);
        };
        match times.extract() {
            Ok((least, most)) if least <= most => Ok(least..=most),
            _ => refusal(format!("item {item:?} cannot be covered {times:?} times")),
        }
    }
}

impl<'py> Numbering<'_, 'py> {
    fn declare(&mut self, item: &Any<'py>, times: Option<RangeInclusive<u32>>) -> PyResult<usize> {
        let number = self.holders.len();
        self.items.set_item(item, number)?;
        if self.items.len() == number {
            return refusal(format!("item {item:?} is declared twice"));
        }
        match times {
            Some(times) => self.builder.primary_range(number, times),
            None => self.builder.secondary(number),
        };
        self.holders.push(usize::MAX);
        Ok(number)
    }

    /// The number of an item that `place` names.
    fn number(&self, item: &Any<'py>, place: &str) -> PyResult<usize> {
        match self.items.get_item(item)? {
            Some(number) => number.extract(),
            None => refusal(format!("{place} names {item:?}, which is not an item")),
        }
    }

    /// The number of an item of an option, which may be new.
    fn enter(&mut self, item: &Any<'py>, option: usize) -> PyResult<usize> {
        let name = &self.statement.names[option];
        let number = match self.items.get_item(item)? {
            Some(number) => number.extract()?,
            None if self.is_coloured_text(item)? => {
                let message = format!("option {name:?} holds {item:?}, which looks like a colour");
                let help = "write that option as a dict from item to colour, such as {'a': None, 'x': 'red'}";
                return Err(raised(Error::new(message).with_help(help)));
            }
            None if self.statement.primary.is_some() => {
                return refusal(format!(
                    "option {name:?} holds the undeclared item {item:?}"
                ));
            }
            None => self.declare(item, Some(self.statement.times(item)?))?,
        };
        if std::mem::replace(&mut self.holders[number], option) == option {
            let message = format!("option {name:?} holds item {item:?} twice");
            let help = "if the options are rows of 0 and 1, use ExactCover.from_matrix";
            return Err(raised(Error::new(message).with_help(help)));
        }
        Ok(number)
    }

    /// Whether it is `x:red` for a secondary item `x`, as other solvers write a colour.
    fn is_coloured_text(&self, item: &Any<'py>) -> PyResult<bool> {
        let text = item.cast::<PyString>().map(|text| text.to_string_lossy());
        let Some((name, _)) = text.as_ref().ok().and_then(|text| text.split_once(':')) else {
            return Ok(false);
        };
        let number: Option<usize> = (self.items.get_item(name)?)
            .map(|it| it.extract())
            .transpose()?;
        Ok(number.is_some_and(|number| number < self.statement.secondary.len()))
    }

    fn add(&mut self, option: usize) -> PyResult<()> {
        let statement = self.statement;
        let (name, items) = (&statement.names[option], &statement.options[option]);
        let (mut plain, mut coloured) = (Vec::new(), Vec::new());
        let colours = items.cast::<PyDict>().ok();
        for item in items.try_iter()? {
            let item = item?;
            let number = self.enter(&item, option)?;
            let colour = colours.map(|it| it.get_item(&item)).transpose()?.flatten();
            match colour.filter(|colour| !colour.is_none()) {
                None => plain.push(number),
                Some(_) if number >= statement.secondary.len() => {
                    return refusal(format!("option {name:?} colours the primary item {item:?}"));
                }
                Some(colour) => {
                    let known =
                        (self.colours).call_method1("setdefault", (colour, self.colours.len()))?;
                    coloured.push((number, known.extract()?));
                }
            }
        }
        self.builder.colored_option((), plain, coloured);
        if let Some(&cost) = statement.costs.as_ref().and_then(|it| it.get(option)) {
            self.builder.cost(cost);
        }
        Ok(())
    }

    fn permutation(&self, moves: &Bound<'py, PyDict>) -> PyResult<Permutation> {
        let mut images = Vec::from_iter(0..self.holders.len());
        for (from, to) in moves {
            images[self.number(&from, "a symmetry")?] = self.number(&to, "a symmetry")?;
        }
        Permutation::from_images(images).map_err(raised)
    }
}
