//! Reading a problem in any of the field's formats. Each is a grammar that the whole text must fit.

mod choose;
mod costs;
mod dimacs;
mod doubts;
mod edges;
mod format;
mod list;
mod matrices;
mod or_library;
mod solution;
mod words;

use unicode_normalization::{UnicodeNormalization, is_nfc};

pub use self::format::{Format, Loops, Reading};
pub(super) use self::list::is_plain;
use super::{GraphQuestion, Problem};
use crate::{Error, Result, input::Source};

impl Problem {
    /// Reads a problem. Without a `format`, the text's header or its name's ending decides, or else
    /// the one grammar that fits. A text with two plausible readings is refused.
    ///
    /// ```
    /// use puzzle_core::{hitting_set::Problem, input::Source};
    ///
    /// let problem = Problem::read(&Source::new("clubs.txt", "Ann Bob\nBob Cy\n"), None)?;
    /// assert_eq!((problem.element_count(), problem.set_count()), (3, 2));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn read(source: &Source, format: Option<Format>) -> Result<Self> {
        let reading = Reading {
            format,
            ..Reading::default()
        };
        Ok(reading.read(source)?.0)
    }
}

impl Reading {
    /// As [`Problem::read`], with the question that the problem asks if the text is a graph.
    pub fn read(mut self, source: &Source) -> Result<(Problem, Option<GraphQuestion>)> {
        // An accent can be part of its letter or follow it, and the two look alike.
        if !source.text().is_ascii() && !is_nfc(source.text()) {
            return self.read(&Source::new(
                source.name(),
                String::from_iter(source.text().nfc()),
            ));
        }
        let implied = match self.format {
            Some(Format::VertexCover) => Some(GraphQuestion::VertexCover),
            Some(Format::DominatingSet) => Some(GraphQuestion::DominatingSet),
            _ => None,
        };
        if let Some(implied) = implied {
            self.format = None;
            if *self.question.get_or_insert(implied) != implied {
                return Err(Error::new(
                    "--format and --question ask different questions",
                ));
            }
        }
        let (format, problem) = choose::read(source, self)?;
        let usual = match format {
            Format::Dimacs if self.question.is_none() => Some(dimacs::question(source)?),
            Format::Matrix => None,
            _ if choose::is_graph(format) => Some(GraphQuestion::VertexCover),
            _ if self.question.is_none() => None,
            _ => {
                return Err(Error::new(
                    "--question applies to a graph, and this format is none",
                ));
            }
        };
        match self.question.or(usual) {
            Some(question) => Ok((
                problem.ask(question, self.loops != Some(Loops::Drop))?,
                Some(question),
            )),
            None if self.loops.is_some() => {
                Err(Error::new("--loops applies to a graph").with_help("add --question"))
            }
            None => Ok((problem, None)),
        }
    }
}
