//! The problem of a request, with its costs and its position.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    Error, Result,
    hitting_set::{Format, GraphQuestion, Loops, Problem, Reading},
    input::Source,
    question::{
        Input,
        least::{Elements, Name, Pose, Sets},
    },
    symmetry::Group,
};

#[derive(clap::Args, Serialize, Deserialize)]
pub struct SetsFile {
    /// One set of names a line, a graph, or a PACE, OR-Library or WCNF file; - is standard input
    #[arg(required = true)]
    file: Option<Input>,

    #[arg(skip)]
    problem: Option<Data>,

    /// The file's format [default: told by its header or ending, or the only one that fits]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<Format>,

    /// What to ask of a graph [default: what its header asks, or vertex-cover]
    #[arg(long)]
    question: Option<GraphQuestion>,

    /// Whether a graph's loops are edges [default: keep, but a matrix with a diagonal needs this]
    #[arg(long)]
    loops: Option<Loops>,

    /// Give elements costs: a name and a whole number on each line
    #[arg(long, value_name = "FILE")]
    costs: Option<Input>,

    /// Allow only solutions that hold all of these elements, such as a,b
    #[arg(long, value_name = "ELEMENTS")]
    #[serde(default)]
    with: Vec<Name>,

    /// Allow only solutions that hold none of these elements
    #[arg(long, value_name = "ELEMENTS")]
    #[serde(default)]
    without: Vec<Name>,
}

/// A problem in place of a file. Its elements are numbered from 1, as in reports.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Data {
    /// How many there are; by default as many as have costs or names, or the largest that occurs.
    elements: Option<usize>,
    sets: Option<Vec<Vec<usize>>>,
    /// Those of a graph, in place of sets.
    edges: Option<Vec<[usize; 2]>>,
    costs: Option<Vec<u64>>,
    names: Option<Vec<String>>,
}

impl Data {
    fn problem(&self, reading: Reading) -> Result<(Problem, Option<GraphQuestion>)> {
        let (lists, question): (Vec<&[usize]>, _) =
            match (&self.sets, &self.edges, reading.question) {
                (Some(sets), None, None) => (sets.iter().map(Vec::as_slice).collect(), None),
                (None, Some(edges), Some(question)) => {
                    (edges.iter().map(|edge| &edge[..]).collect(), Some(question))
                }
                _ => {
                    return Err(Error::new(
                        "give either sets, or edges and a question about them",
                    ));
                }
            };
        let members = || lists.iter().copied().flatten().copied();
        let given = self
            .elements
            .or(self.costs.as_ref().map(Vec::len))
            .or(self.names.as_ref().map(Vec::len));
        let elements = given.or_else(|| members().max()).unwrap_or(0);
        if let Some(stranger) = members().find(|member| !(1..=elements).contains(member)) {
            return Err(Error::new(format!(
                "there is no element {stranger}: they are 1 to {elements}"
            )));
        }
        let mut problem = Problem::new(
            elements,
            lists
                .iter()
                .map(|list| list.iter().map(|member| member - 1)),
        )?;
        problem = self
            .names
            .clone()
            .into_iter()
            .try_fold(problem, Problem::with_names)?;
        problem = self
            .costs
            .clone()
            .into_iter()
            .try_fold(problem, Problem::with_costs)?;
        let ask =
            |graph: Problem, question| graph.ask(question, reading.loops != Some(Loops::Drop));
        Ok((question.into_iter().try_fold(problem, ask)?, question))
    }
}

pub struct Stated {
    problem: Problem,
    pub question: Option<GraphQuestion>,
    position: [Vec<usize>; 2],
    pub symmetry: Option<Group>,
}

impl Pose for SetsFile {
    type Sets = Stated;

    fn pose(&self) -> Result<Stated> {
        let reading = Reading {
            format: self.input_format,
            question: self.question,
            loops: self.loops,
        };
        let (mut problem, question) = match (&self.file, &self.problem, self.input_format) {
            (Some(file), None, _) => reading.read(&file.read()?)?,
            (None, Some(data), None) => data.problem(reading)?,
            _ => {
                return Err(Error::new(
                    "give either a file, perhaps with its format, or a problem",
                ));
            }
        };
        if let Some(file) = &self.costs {
            problem = problem.read_costs(&file.read()?)?;
        }
        let position = [
            Elements::look_up(&problem, &self.with)?,
            Elements::look_up(&problem, &self.without)?,
        ];
        Ok(Stated {
            problem,
            question,
            position,
            symmetry: None,
        })
    }
}

/// On `export`, `--format` is the format to write.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Exported {
    #[command(flatten)]
    #[serde(flatten)]
    sets: SetsFile,
}

impl Pose for Exported {
    type Sets = Stated;

    fn pose(&self) -> Result<Stated> {
        self.sets.pose().map_err(|mut error| {
            error.0.help = error
                .0
                .help
                .map(|help| help.replace("--format", "--input-format"));
            error
        })
    }
}

impl Stated {
    pub fn read_symmetry(&mut self, source: &Source) -> Result<()> {
        let problem = self.remaining()?;
        let names = (0..problem.element_count())
            .map(|e| problem.name(e))
            .collect_vec();
        self.symmetry = Some(Group::read(source, &names, |generator| {
            problem.check_symmetry(&Group::new(names.len(), [generator.clone()])?)
        })?);
        Ok(())
    }

    /// Why there is no solution, if there is none.
    pub fn obstacle(&self) -> String {
        let empty = self
            .remaining()
            .ok()
            .and_then(|it| it.sets().position(<[usize]>::is_empty));
        let cause = match empty.and_then(|set| self.problem.sets().nth(set)) {
            Some([]) => "is empty",
            _ => "has no element that --without allows",
        };
        empty.map_or_else(String::new, |set| {
            format!("No solution: set {} {cause}.", set + 1)
        })
    }
}

impl Sets for Stated {
    type Shown = Elements;

    fn problem(&self) -> &Problem {
        &self.problem
    }

    fn show(&self, elements: &[usize]) -> Elements {
        Elements::new(&self.problem, elements)
    }

    fn position(&self) -> [&[usize]; 2] {
        self.position.each_ref().map(Vec::as_slice)
    }

    fn symmetry(&self) -> Result<Option<Group>> {
        Ok(self.symmetry.clone())
    }
}
