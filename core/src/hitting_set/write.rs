//! Writing a problem for other solvers. Element `i` is number `i + 1` in every format.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Problem, Solution, read::is_plain};

/// LP readers limit the length of a line.
const TERMS_PER_LINE: usize = 12;
const LONGEST_COMMENT: usize = 100;

/// A format to write a problem in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Export {
    /// PACE 2025 hitting set
    #[default]
    Hgr,
    /// CPLEX LP, for integer programming solvers
    Lp,
    /// Weighted CNF in the form of 2022, for MaxSAT solvers
    Wcnf,
    /// One set of names a line
    List,
    /// OPB, for pseudo-Boolean solvers and for checking proofs
    Opb,
}

impl Problem {
    /// Writes the problem. Where a format numbers the elements, comments give their names.
    /// It is an error that PACE's format cannot state an empty set, and that neither it nor a list
    /// can state costs.
    ///
    /// ```
    /// use puzzle_core::hitting_set::{Export, Problem};
    ///
    /// let mut text = Vec::new();
    /// Problem::new(3, [[0, 1], [1, 2]])?.write(Export::Hgr, &mut text)?;
    /// assert_eq!(text, b"p hs 3 2\n1 2\n2 3\n");
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn write(&self, format: Export, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Export::Hgr | Export::List if self.costs().is_some() => Err(io::Error::other(
                "this format cannot state costs; wcnf, lp and opb can",
            )),
            // A list shows them as spaces, which could make two names one.
            Export::List
                if self
                    .names()
                    .into_iter()
                    .flatten()
                    .any(|name| name.contains(is_unseen)) =>
            {
                Err(io::Error::other(
                    "a list cannot state a name with a control character; the other formats can",
                ))
            }
            Export::Opb => self.write_opb(out),
            Export::Hgr => self.write_hgr(out),
            Export::Lp => self.write_lp(out),
            Export::Wcnf => self.write_wcnf(out),
            Export::List => self.write_list(out),
        }
    }

    /// Writes a solution in PACE's format, with a comment if it is not proved least.
    pub fn write_solution(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        if !solution.is_optimal() {
            writeln!(
                out,
                "c not proved least: the lower bound is {}",
                solution.lower_bound()
            )?;
        }
        self.write_names("c ", solution.elements().iter().copied(), out)?;
        writeln!(out, "{}", solution.size())?;
        solution
            .elements()
            .iter()
            .try_for_each(|element| writeln!(out, "{}", element + 1))
    }

    fn write_names(
        &self,
        prefix: &str,
        elements: impl Iterator<Item = usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for element in elements.filter(|_| self.names().is_some()) {
            let name: String = self.name(element).chars().take(LONGEST_COMMENT).collect();
            // Escaped, so that a line break in a name cannot end the comment.
            writeln!(out, "{prefix}{} = {name:?}", element + 1)?;
        }
        Ok(())
    }

    fn write_hgr(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.sets().any(<[usize]>::is_empty) {
            let cause = "the hgr format cannot state an empty set";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        self.write_names("c ", 0..self.element_count(), out)?;
        writeln!(out, "p hs {} {}", self.element_count(), self.set_count())?;
        self.sets()
            .try_for_each(|set| writeln!(out, "{}", set.iter().map(|e| e + 1).format(" ")))
    }

    fn write_lp(&self, out: &mut dyn Write) -> io::Result<()> {
        // An empty sum needs a variable to multiply by zero.
        let variables: Vec<usize> = (0..self.element_count().max(1)).collect();
        self.write_names("\\ x", 0..self.element_count(), out)?;
        write!(out, "Minimize\n size:")?;
        write_terms(&variables, self.costs(), " +", out)?;
        write!(out, "\nSubject To\n")?;
        for (number, set) in (1..).zip(self.sets()) {
            write!(
                out,
                " s{number}:{}",
                if set.is_empty() { " 0 x1" } else { "" }
            )?;
            write_terms(set, None, " +", out)?;
            writeln!(out, " >= 1")?;
        }
        writeln!(out, "Binary")?;
        write_terms(&variables, None, "", out)?;
        writeln!(out, "\nEnd")
    }

    fn write_wcnf(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_names("c ", 0..self.element_count(), out)?;
        for set in self.sets() {
            writeln!(
                out,
                "h {}",
                set.iter().map(|e| e + 1).chain([0]).format(" ")
            )?;
        }
        (0..self.element_count())
            .try_for_each(|e| writeln!(out, "{} -{} 0", self.cost_of(&[e]), e + 1))
    }

    /// Constraint `i` of a proof is set `i` of this file, from 1.
    fn write_opb(&self, out: &mut dyn Write) -> io::Result<()> {
        // An empty sum needs a variable to multiply by zero.
        let variables = self.element_count().max(1);
        // The bits of the largest sum of coefficients and degree.
        let sums = self.sets().map(|set| set.len() as u64 + 1);
        let costs = (0..variables).map(|e| self.cost_of(&[e])).sum();
        let (sets, bits) = (
            self.set_count(),
            sums.fold(costs, u64::max).max(1).ilog2() + 1,
        );
        writeln!(
            out,
            "* #variable= {variables} #constraint= {sets} #equal= 0 intsize= {bits}"
        )?;
        self.write_names("* x", 0..self.element_count(), out)?;
        write!(out, "min:")?;
        (0..variables).try_for_each(|e| write!(out, " +{} x{}", self.cost_of(&[e]), e + 1))?;
        writeln!(out, " ;")?;
        for set in self.sets() {
            set.iter()
                .try_for_each(|element| write!(out, "+1 x{} ", element + 1))?;
            writeln!(out, "{}>= 1 ;", if set.is_empty() { "+0 x1 " } else { "" })?;
        }
        Ok(())
    }

    fn write_list(&self, out: &mut dyn Write) -> io::Result<()> {
        // The braces keep numbered sets from looking like another format's header.
        self.sets().try_for_each(|set| {
            writeln!(
                out,
                "{{{}}}",
                set.iter()
                    .map(|&element| self.quoted_name(element))
                    .format(", ")
            )
        })
    }

    /// The name of an element as the list format writes it: in quotes, unless it is a plain word.
    pub fn quoted_name(&self, element: usize) -> Cow<'_, str> {
        let name = self.name(element);
        let special = |c: char| c.is_whitespace() || c.is_control() || ",;\"#{}“".contains(c);
        if is_plain(&name) && !name.contains(special) {
            return name;
        }
        let inner = name.replace('"', "\"\"").replace(is_unseen, " ");
        format!("\"{inner}\"").into()
    }
}

fn is_unseen(character: char) -> bool {
    character.is_control() && character != '\t'
}

fn write_terms(
    elements: &[usize],
    costs: Option<&[u64]>,
    joint: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (count, element) in elements.iter().enumerate() {
        if count > 0 {
            let wrap = if count % TERMS_PER_LINE == 0 {
                "\n"
            } else {
                ""
            };
            write!(out, "{wrap}{joint}")?;
        }
        if let Some(costs) = costs {
            write!(out, " {}", costs[*element])?;
        }
        write!(out, " x{}", element + 1)?;
    }
    Ok(())
}
