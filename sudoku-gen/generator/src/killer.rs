//! Killers that need no clue. Random cages seldom make an easy one, so the cages are laid anew
//! where the allowed techniques get stuck, for as long as that leaves no more cells open.

use sudoku_board::rules::Kind;
use sudoku_board::{Grid, dice};
use sudoku_rating::{Rating, Reach};

use crate::attempt::Attempt;
use crate::cages::Cages;

/// Changes tried before another grid is drawn.
const CHANGES: usize = 150;
/// A cage of one cell is a clue by another name, so it counts as this many open cells.
const LONE_CELL: usize = 12;

impl Attempt<'_> {
    /// Leaves cages that need no clue, or else the full grid.
    pub(super) fn lay_bare_cages(&mut self) {
        let request = self.request;
        let mut cages = Cages::new(
            self.solution,
            request.cage_sizes(),
            request.symmetry,
            self.rng,
        );
        self.puzzle.grid = Grid::blank(request.shape);
        let mut open = self.open_cells(&cages);
        for _ in 0..CHANGES {
            if open.is_empty() || self.is_spent() {
                break;
            }
            let mut changed = cages.clone();
            changed.change(open[dice::below(self.rng, open.len())], self.rng);
            let lone = [&cages, &changed].map(|it| LONE_CELL * it.lone_cells());
            let now_open = self.open_cells(&changed);
            if now_open.len() + lone[1] <= open.len() + lone[0] {
                (cages, open) = (changed, now_open);
            }
        }
        if !open.is_empty() {
            self.puzzle.grid = self.solution.clone();
        }
    }

    /// Gives the puzzle these cages. It finds the cells that the allowed techniques leave open, or
    /// if those take in chains, the cells in which another solution differs.
    fn open_cells(&mut self, cages: &Cages) -> Vec<usize> {
        let rules = &mut self.puzzle.details_mut().rules.list;
        rules.retain(|rule| rule.kind != Kind::Cage);
        rules.extend(cages.rules());
        self.forget_rules();
        let (request, simple) = (self.request, Rating::WITHOUT_CHAINS);
        // No technique for killers assumes one solution, so to finish is to prove it.
        let reach = match request.ceiling() {
            Some((top, reach)) if top <= simple => reach,
            Some(_) if request.floor() <= simple => {
                Reach::new(request.ladder(), simple, simple, None)
            }
            _ => return self.unsettled_cells(),
        };
        self.grade(reach).open
    }
}
