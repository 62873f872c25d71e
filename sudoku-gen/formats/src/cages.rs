//! The two notations of a killer's cages.

use itertools::Itertools;
use sudoku_board::grid::cell_name;
use sudoku_board::rules::{Kind, Rule, Rules};
use sudoku_board::{BoxShape, Variant};

use crate::Fault;

/// JSudoku's: `3x3::k:`, or `3x3:d:k:` with the diagonals, and for each cell 256 times its cage's
/// sum plus a number for the cage. A sum of 0 is no cage.
pub(crate) fn numbered(shape: BoxShape, word: &str, rules: &mut Rules) -> Result<(), Fault> {
    let (head, codes) = word.split_once(":k:").unwrap_or((word, ""));
    let (boxes, flags) = head.split_once(':').unwrap_or((head, ""));
    if boxes.parse() != Ok(shape) {
        return Err(format!(
            "this killer has boxes of {boxes}, not {shape}: see --box"
        ));
    }
    if !matches!(flags, "" | "d") {
        return Err(format!(
            "{flags:?} is no rule of a killer that is known here; d is the diagonals"
        ));
    }
    let code = |code: &str| match code.parse::<u32>() {
        Ok(code) => Ok((code, code / 256)),
        Err(_) => Err(format!("{code:?} is not the number of a killer's cell")),
    };
    let codes: Vec<_> = codes.split_terminator(':').map(code).try_collect()?;
    let diagonals = Variant::X.kinds().iter().filter(|_| flags == "d");
    rules
        .list
        .extend(diagonals.map(|&kind| Rule::new(kind, [], None)));
    rules.list.extend(gather(shape, &codes)?);
    Ok(())
}

/// The word of a line that is meant for [`arrows`]. A comma may be part of it, or end it.
pub(crate) fn find_arrows(shape: BoxShape, text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || ";|\"".contains(c));
    let mut words = words.filter(|word| word.contains('^') && word.len() > shape.cells() / 2);
    let word = words.next()?;
    let field = word
        .split(',')
        .find(|field| field.len() == shape.cells() && field.contains('^'));
    field.or(Some(word))
}

/// A character for each cell: one cell of a cage has its sum, from `0`–`9`, `A`–`Z` and `a`–`j`,
/// and each other points to a neighbour in the cage.
pub(crate) fn arrows(shape: BoxShape, word: &str) -> Result<Vec<Rule>, Fault> {
    let (signs, side) = (word.chars().collect_vec(), shape.side());
    check_length(shape, signs.len())?;
    let follow = |start: usize| {
        let mut cell = start;
        for _ in 0..signs.len() {
            let (down, across) = match signs[cell] {
                '<' => (0, -1),
                '>' => (0, 1),
                '^' => (-1, 0),
                'v' => (1, 0),
                '`' => (-1, -1),
                '\'' => (-1, 1),
                ',' => (1, -1),
                '.' => (1, 1),
                sign @ 'a'..='j' => return Ok((cell as u32, 36 + (sign as u32 - 'a' as u32))),
                sign => match sign.to_digit(36).filter(|_| !sign.is_lowercase()) {
                    Some(sum) => return Ok((cell as u32, sum)),
                    None => {
                        return Err(format!(
                            "{} is {sign:?}, neither a sum nor an arrow",
                            cell_name(shape, cell)
                        ));
                    }
                },
            };
            let step = |line: usize, by| line.checked_add_signed(by).filter(|&line| line < side);
            let Some((row, column)) = step(cell / side, down).zip(step(cell % side, across)) else {
                break;
            };
            cell = row * side + column;
        }
        Err(format!(
            "the arrows from {} lead to no sum",
            cell_name(shape, start)
        ))
    };
    let codes: Vec<_> = (0..signs.len()).map(follow).try_collect()?;
    gather(shape, &codes)
}

fn check_length(shape: BoxShape, found: usize) -> Result<(), Fault> {
    match shape.cells() {
        cells if cells == found => Ok(()),
        cells => Err(format!("the cages have {found} cells, not {cells}")),
    }
}

/// The cages of cells that each have a name and a sum.
fn gather(shape: BoxShape, codes: &[(u32, u32)]) -> Result<Vec<Rule>, Fault> {
    check_length(shape, codes.len())?;
    let side = shape.side();
    let cage = |code: &(u32, u32)| {
        let cells = codes.iter().positions(|other| other == code).collect_vec();
        let (size, sum) = (cells.len(), code.1);
        let least = size * (size + 1) / 2;
        if size > side || !(least..=size * (side + 1) - least).contains(&(sum as usize)) {
            let first = cell_name(shape, cells[0]);
            return Err(format!(
                "the cage at {first} cannot make {sum} from {size} different digits"
            ));
        }
        Rule::checked(shape, Kind::Cage, cells, vec![sum])
    };
    let cages: Vec<Rule> = codes
        .iter()
        .filter(|code| code.1 > 0)
        .unique()
        .map(cage)
        .try_collect()?;
    if cages.is_empty() {
        return Err("no cage of this killer has a sum".into());
    }
    Ok(cages)
}
