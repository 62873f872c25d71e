//! PACE's solution format: the size, or `s vc VERTICES SIZE`, then that many elements.

use hashbrown::HashMap;
use itertools::Itertools;

use super::words;
use crate::{Error, Result, hitting_set::Problem, input::Source};

impl Problem {
    /// Reads the elements of a solution in PACE's format. It does not test that they hit the sets.
    ///
    /// ```
    /// use puzzle_core::{hitting_set::Problem, input::Source};
    ///
    /// let problem = Problem::new(3, [[0, 1], [1, 2]])?;
    /// assert_eq!(problem.read_solution(&Source::new("path.sol", "1\n2\n"))?, [1]);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn read_solution(&self, source: &Source) -> Result<Vec<usize>> {
        let mut lines = words::data(source);
        let mut top = lines.next().ok_or_else(|| {
            Error::new(format!(
                "{}: expected the size of the solution",
                source.name()
            ))
        })?;
        if top.skip("s") && top.next().is_some() {
            top.promise("elements in the problem", &[self.element_count()])?;
        }
        let mut size = top;
        top.next();
        let mut chosen = Vec::new();
        for mut line in [top].into_iter().chain(lines) {
            while line.has_more() {
                chosen.push(line);
                line.next();
            }
        }
        size.promise("chosen elements", &[chosen.len()])?;
        // Files number the elements from 1, which misleads where their names are other numbers.
        let names: HashMap<&str, usize> = self
            .names()
            .into_iter()
            .flatten()
            .map(String::as_str)
            .zip(0..)
            .collect();
        let has_key = source
            .text()
            .lines()
            .any(|line| line.starts_with("c ") && line.contains(" = \""));
        let named: Option<Vec<usize>> = chosen
            .iter()
            .map(|at| names.get(at.first()?).copied().filter(|_| !has_key))
            .collect();
        let placed: Result<Vec<usize>> = chosen
            .iter()
            .map(|at| at.clone().element(self.element_count()))
            .collect();
        let elements = match (placed, named) {
            (Ok(placed), Some(named)) if placed.iter().sorted().ne(named.iter().sorted()) => {
                let error = chosen[0].error("this is ambiguous: these could be the elements' names, or their numbers in an export");
                let key = format!("c {} = {:?}", placed[0] + 1, self.name(placed[0]));
                return Err(error.with_help(format!(
                    "give names as arguments; for numbers add the line `{key}`"
                )));
            }
            (placed, named) => named.map_or(placed, Ok)?,
        };
        match elements
            .iter()
            .enumerate()
            .duplicates_by(|(_, e)| **e)
            .next()
        {
            Some((at, _)) => Err(chosen[at].error("this element is chosen twice")),
            None => Ok(elements.into_iter().sorted().collect()),
        }
    }
}
