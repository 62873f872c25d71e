//! A file of costs: an element and its cost on each line.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::{list::Parting, words::cost};
use crate::{Error, Result, hitting_set::Problem, input::Source};

impl Problem {
    /// Gives the elements that `source` names their costs; the others keep theirs. Each line has a
    /// name and a cost, parted and quoted as in a list of sets.
    ///
    /// ```
    /// use puzzle_core::{hitting_set::Problem, input::Source};
    ///
    /// let clubs = Problem::read(&Source::new("clubs.txt", "Ann Bob\nBob Cy\n"), None)?;
    /// let clubs = clubs.read_costs(&Source::new("fees.csv", "Bob, 7\n"))?;
    /// assert_eq!(clubs.costs(), Some(&[1, 7, 1][..]));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn read_costs(self, source: &Source) -> Result<Self> {
        let elements = 0..self.element_count();
        let known: HashMap<String, _> = elements
            .clone()
            .map(|e| (self.name(e).nfc().collect(), e))
            .collect();
        let mut costs = vec![None; self.element_count()];
        Parting::Delimiters.each(source, source.text().lines(), |line, names| {
            let help = "start a title or headings with `#`, and quote a name that holds a comma";
            let wrong = |part, cause| source.error_at(part, cause).with_help(help);
            let pair = match *names {
                [name, price] => Some((name, price)),
                [both] => both.rsplit_once(char::is_whitespace),
                _ => None,
            };
            let (name, price) =
                pair.ok_or_else(|| wrong(line, "expected an element and its cost"))?;
            let element = known.get(&String::from_iter(
                name.trim_end().replace("\"\"", "\"").nfc(),
            ));
            let element = *element.ok_or_else(|| wrong(name, "the problem has no such element"))?;
            match costs[element].replace(cost(source, price.trim())?) {
                Some(_) => Err(source.error_at(name, "this element has a cost already")),
                None => Ok(()),
            }
        })?;
        if costs.iter().all(Option::is_none) {
            return Err(Error::new(format!("{} has no costs", source.name())));
        }
        let costs = elements
            .map(|e| costs[e].unwrap_or_else(|| self.cost_of(&[e])))
            .collect();
        self.with_costs(costs)
    }
}
