//! The 0/1 program, and its text for LP solvers.

use std::io::{self, Write};

use itertools::Itertools;
use sudoku_board::BoxShape;

/// The 0/1 program whose solutions are the grids of a shape.
///
/// ```
/// let program = sudoku_uniform::polytope::Program::new(sudoku_board::BoxShape::CLASSIC);
/// assert_eq!((program.variables(), program.equations()), (729, 324));
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) shape: BoxShape,
    /// The variables of each equation, which add up to 1. A variable is `cell * side + digit`.
    pub(crate) sums: Vec<Vec<usize>>,
}

impl Program {
    /// The program of the blank grid.
    pub fn new(shape: BoxShape) -> Self {
        let (side, cells) = (shape.side(), shape.cells());
        let mut sums = vec![Vec::new(); 4 * cells];
        for variable in 0..cells * side {
            let (cell, digit) = (variable / side, variable % side);
            let units = [cell / side, cell % side, shape.box_of(cell)];
            sums[cell].push(variable);
            for (kind, unit) in (1..).zip(units) {
                sums[kind * cells + unit * side + digit].push(variable);
            }
        }
        Self { shape, sums }
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.shape.cells() * self.shape.side()
    }

    /// The number of equations.
    pub fn equations(&self) -> usize {
        self.sums.len()
    }

    /// Writes the CPLEX LP format. The variables range from 0 to 1, or are `binary`.
    pub fn write_lp(&self, binary: bool, out: &mut dyn Write) -> io::Result<()> {
        let (side, cells) = (self.shape.side(), self.shape.cells());
        let name = |variable: usize| {
            let (cell, digit) = (variable / side, variable % side);
            format!("x_{}_{}_{}", cell / side + 1, cell % side + 1, digit + 1)
        };
        writeln!(
            out,
            "\\ Sudoku with {} boxes: x_R_C_D is digit D in row R, column C",
            self.shape
        )?;
        writeln!(out, "Minimize\n nothing: 0 {}\nSubject To", name(0))?;
        for (number, variables) in self.sums.iter().enumerate() {
            let kind = ["cell", "row", "column", "box"][number / cells];
            let (first, second) = (number % cells / side + 1, number % side + 1);
            // Some readers take at most 255 characters a line.
            let lines = variables
                .chunks(9)
                .map(|line| line.iter().map(|&v| name(v)).join(" + "));
            writeln!(
                out,
                " {kind}_{first}_{second}: {} = 1",
                lines.format("\n  + ")
            )?;
        }
        let (heading, bound) = if binary {
            ("Binary", "")
        } else {
            ("Bounds", " <= 1")
        };
        writeln!(out, "{heading}")?;
        (0..self.variables())
            .try_for_each(|variable| writeln!(out, " {}{bound}", name(variable)))?;
        writeln!(out, "End")
    }
}
