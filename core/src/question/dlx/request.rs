//! The requests of `exact-cover`: a problem, its position, and its symmetry or groups of clues.

use std::{ops::Range, slice, sync::Arc};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Dlx, Stated, index_of};
use crate::{
    Error, Result,
    exact_cover::{Format, Problem, Symmetry},
    input::Source,
    question::{
        Asker, Input,
        cover::{Clues, Count, Estimate, MergeCounts, Pose, Sample, Solve, Unique},
    },
    symmetry::Group,
};

crate::questions! {
    /// Solves exact cover problems in Knuth's DLX format, with colours, multiplicities and costs
    #[command(name = "exact-cover", version)]
    pub enum Request {
        #[command(after_help = "Examples:\n  exact-cover solve queens.dlx\n  \
                                exact-cover solve queens.dlx --all --symmetry square.sym\n  \
                                exact-cover solve priced.dlx --cheapest --limit 3")]
        Solve(Solve<Symmetric>),
        #[command(after_help = "Examples:\n  exact-cover count queens.dlx\n  \
                                exact-cover count queens.dlx --with 1 --without 13,14 --per-option\n  \
                                exact-cover count big.dlx --shard 1/8 --checkpoint 1.ckpt --json > 1.json")]
        Count(Count<Symmetric>),
        #[command(after_help = "Example:\n  exact-cover unique queens.dlx --with 1,13")]
        Unique(Unique<Symmetric>),
        #[command(after_help = "Example:\n  exact-cover sample dominoes.dlx -n 1000 --seed 1")]
        Sample(Sample<ProblemFile>),
        #[command(after_help = "Examples:\n  exact-cover clues queens.dlx --seed 1\n  \
                                exact-cover clues sudoku.dlx --groups opposite-cells.txt")]
        Clues(Clues<Grouped>),
        #[command(after_help = "Example:\n  exact-cover estimate big.dlx --seed 1")]
        Estimate(Estimate<Symmetric>),
        Merge(MergeCounts<Dlx>),
    }
}

/// The fields that state a problem and its position.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct ProblemFile {
    /// The problem as DLX text or a matrix of 0 and 1, or - for standard input
    file: Input,

    /// The file's format [default: the one that fits]
    #[arg(long)]
    format: Option<Format>,

    /// Take only solutions that use all these options, numbered from 1
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = number)]
    #[serde(default)]
    with: Vec<usize>,

    /// Take only solutions that use none of these options
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = number)]
    #[serde(default)]
    without: Vec<usize>,
}

fn number(text: &str) -> Result<usize, &'static str> {
    (text.trim().parse()).map_err(|_| "expected numbers of options, from 1, such as 3,17")
}

impl Pose for ProblemFile {
    type Cover = Dlx;

    fn pose(&self, asker: &mut Asker) -> Result<Dlx> {
        let source = self.file.read()?;
        let problem = Problem::read(&source, self.format)?;
        problem
            .remarks(&source)
            .iter()
            .for_each(|remark| asker.warn(remark));
        let indices = |numbers: &[usize]| -> Result<Vec<usize>> {
            let numbers = numbers.iter().copied().sorted().dedup();
            numbers
                .map(|it| index_of(it, problem.options().len()))
                .collect()
        };
        let stated = Stated {
            with: indices(&self.with)?,
            without: indices(&self.without)?,
            source,
            problem,
        };
        Ok(Dlx {
            stated: Arc::new(stated),
            symmetry: None,
            groups: None,
        })
    }
}

#[derive(clap::Args, Serialize, Deserialize)]
pub struct Symmetric {
    #[command(flatten)]
    #[serde(flatten)]
    problem: ProblemFile,

    /// Take one solution of each class under this group: a generator a line, as cycles of items
    #[arg(long, value_name = "FILE")]
    symmetry: Option<Input>,
}

impl Pose for Symmetric {
    type Cover = Dlx;

    fn pose(&self, asker: &mut Asker) -> Result<Dlx> {
        let mut dlx = self.problem.pose(asker)?;
        if let Some(file) = &self.symmetry {
            dlx.symmetry = Some(read_symmetry(&file.read()?, &dlx.stated)?);
        }
        Ok(dlx)
    }

    fn is_up_to_symmetry(&self) -> bool {
        self.symmetry.is_some()
    }
}

fn read_symmetry(source: &Source, stated: &Stated) -> Result<Symmetry> {
    let problem = &stated.problem;
    let group = Group::read(source, problem.items(), |generator| {
        let symmetry = Symmetry::on_items(problem, slice::from_ref(generator))?;
        let moves = symmetry.group().generators().iter();
        let mut moves = moves.cartesian_product([&stated.with, &stated.without]);
        match moves.all(|(moved, list)| moved.apply_to_set(list) == *list) {
            true => Ok(()),
            false => Err(Error::new(
                "not a symmetry of the position: it changes the options of --with or --without",
            )),
        }
    })?;
    Symmetry::on_items(problem, group.generators())
}

#[derive(clap::Args, Serialize, Deserialize)]
pub struct Grouped {
    #[command(flatten)]
    #[serde(flatten)]
    problem: ProblemFile,

    /// Give clues in groups, as for a symmetric pattern: each line names items, whose options are
    /// given together or not at all
    #[arg(long, value_name = "FILE")]
    groups: Option<Input>,
}

impl Pose for Grouped {
    type Cover = Dlx;

    fn pose(&self, asker: &mut Asker) -> Result<Dlx> {
        let mut dlx = self.problem.pose(asker)?;
        if let Some(file) = &self.groups {
            dlx.groups = Some(read_groups(&file.read()?, &dlx.stated.problem)?);
        }
        Ok(dlx)
    }
}

/// For each line of items, the options that hold one of them.
fn read_groups(
    source: &Source,
    problem: &Problem<String, Range<usize>>,
) -> Result<Vec<Vec<usize>>> {
    const FORM: &str = "each line names items of the problem, with spaces between them; a comment line starts with `|`";
    let mut holders = vec![Vec::new(); problem.items().len()];
    for option in 0..problem.options().len() {
        (problem.option_items(option)).for_each(|item| holders[item].push(option));
    }
    let options_of = |name: &str| match problem.item_index(&name.to_owned()) {
        Some(item) => Ok(holders[item].iter().copied()),
        None => Err(source
            .error_at(name, format!("there is no item `{name}`"))
            .with_help(FORM)),
    };
    let lines = source.text().lines().map(str::trim);
    let groups: Vec<Vec<usize>> = lines
        .filter(|line| !line.is_empty() && !line.starts_with('|'))
        .map(|line| {
            line.split_whitespace()
                .map(options_of)
                .flatten_ok()
                .collect()
        })
        .try_collect()?;
    if groups.is_empty() {
        return Err(Error::new(format!("{} has no groups", source.name())).with_help(FORM));
    }
    Ok(groups)
}
