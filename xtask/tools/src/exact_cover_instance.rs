//! Writes the problems of the races in `core/benches` as DLX text: `exact-cover-instance
//! FAMILY_SIZE_PARAMETER_SEED`. No solver has a part in making them.

use std::{env, fmt::Write};

use itertools::{Itertools, iproduct};
use puzzle_core::random::{self, Generator};
use rand::{RngExt, seq::SliceRandom};

type Options = Vec<Vec<String>>;

fn main() {
    let name = env::args().nth(1).unwrap_or_default();
    let words = name.split('_').collect_vec();
    let number = |place: usize| {
        words
            .get(place)
            .and_then(|word| word.parse().ok())
            .expect("FAMILY_SIZE_PARAMETER_SEED")
    };
    let (size, parameter, rng): (usize, usize, _) =
        (number(1), number(2), &mut random::rng(number(3) as u64, 0));
    // In these families the parameter is the highest cost of an option.
    let options = match words[0] {
        "queens" => queens(size),
        "langford" => langford(size),
        "transversals" => transversals(size),
        "dominoes" => tilings(size, size, &["01"]),
        "pentominoes" => tilings(size, 60 / size, PENTOMINOES),
        "word-squares" => word_squares(size, rng),
        "sudoku" => return print(&completion(size * size, size, parameter, rng), 0, rng),
        "latin" => return print(&completion(size, 0, parameter, rng), 0, rng),
        "trominoes" => return print(&sparse_tiling(size, parameter, rng), 0, rng),
        "star-battle" => return print(&star_battle(size, parameter, rng), 0, rng),
        family => panic!("there is no family `{family}`"),
    };
    print(&options, parameter, rng);
}

/// An item that starts with `_` is secondary, and `2|a` is needed twice.
fn print(options: &Options, highest_cost: usize, rng: &mut Generator) {
    let items = options
        .iter()
        .flatten()
        .filter_map(|word| word.split(':').next());
    let (secondary, primary): (Vec<_>, Vec<_>) =
        items.unique().sorted().partition(|it| it.starts_with('_'));
    let bar = if secondary.is_empty() { "" } else { " | " };
    let mut text = format!("{}{bar}{}\n", primary.join(" "), secondary.join(" "));
    for option in options {
        text += &option
            .iter()
            .filter_map(|word| word.rsplit('|').next())
            .join(" ");
        if highest_cost > 0 {
            _ = write!(text, " |{}", below(highest_cost + 1, rng));
        }
        text.push('\n');
    }
    print!("{text}");
}

fn below(bound: usize, rng: &mut Generator) -> usize {
    rng.random_range(0..bound as u32) as usize
}

fn queens(n: usize) -> Options {
    let queen = |(r, c)| {
        vec![
            format!("r{r}"),
            format!("c{c}"),
            format!("_a{}", r + c),
            format!("_b{}", n + r - c),
        ]
    };
    iproduct!(0..n, 0..n).map(queen).collect()
}

fn langford(n: usize) -> Options {
    let pairs = iproduct!(1..=n, 0..2 * n).filter(|(digit, slot)| slot + digit + 1 < 2 * n);
    pairs
        .map(|(digit, slot)| {
            vec![
                format!("d{digit}"),
                format!("s{slot}"),
                format!("s{}", slot + digit + 1),
            ]
        })
        .collect()
}

fn transversals(n: usize) -> Options {
    iproduct!(0..n, 0..n)
        .map(|(r, c)| {
            vec![
                format!("r{r}"),
                format!("c{c}"),
                format!("s{}", (r + c) % n),
            ]
        })
        .collect()
}

/// The columns that a piece fills in each of its rows.
const PENTOMINOES: &[&str] = &[
    "12 01 1", "01234", "0123 0", "012 23", "012 01", "012 1 1", "012 02", "012 0 0", "0 01 12",
    "1 012 1", "0123 1", "01 1 12",
];

/// Every placement of the pieces. If there are several, each is used once.
fn tilings(rows: usize, columns: usize, pieces: &[&str]) -> Options {
    let mut options = Vec::new();
    for (piece, drawing) in pieces.iter().enumerate() {
        for cells in placements(rows, columns, drawing) {
            let cells = cells.iter().map(|cell| format!("c{cell}"));
            options.push(
                cells
                    .chain((pieces.len() > 1).then(|| format!("p{piece}")))
                    .collect(),
            );
        }
    }
    options
}

fn placements(rows: usize, columns: usize, drawing: &str) -> Vec<Vec<usize>> {
    let lines = drawing.split(' ').zip(0_isize..);
    let cells = lines
        .flat_map(|(line, y)| line.bytes().map(move |x| (isize::from(x - b'0'), y)))
        .collect_vec();
    let place = |(swap, across, down, row, column): (bool, isize, isize, isize, isize)| {
        let moved = cells.iter().map(|&(x, y)| {
            let (x, y) = if swap { (y, x) } else { (x, y) };
            let (r, c) = (
                usize::try_from(row + down * y).ok()?,
                usize::try_from(column + across * x).ok()?,
            );
            (r < rows && c < columns).then_some(r * columns + c)
        });
        Some(
            moved
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .sorted()
                .collect_vec(),
        )
    };
    let motions = iproduct!(
        [false, true],
        [1, -1],
        [1, -1],
        0..rows as isize,
        0..columns as isize
    );
    motions.filter_map(place).sorted().dedup().collect()
}

/// Four words across and four down, from so many random words of eight letters.
fn word_squares(words: usize, rng: &mut Generator) -> Options {
    let words = (0..words)
        .map(|_| [(); 4].map(|()| below(8, rng)))
        .collect_vec();
    let option = |(way, line, word): (char, usize, &[usize; 4])| {
        let cell = |place| {
            if way == 'a' {
                4 * line + place
            } else {
                4 * place + line
            }
        };
        let letters = (0..4).map(|place| format!("_{}:{}", cell(place), word[place]));
        [format!("{way}{line}")]
            .into_iter()
            .chain(letters)
            .collect()
    };
    iproduct!(['a', 'd'], 0..4, &words).map(option).collect()
}

/// A Latin square of order `n`, with boxes of this side unless it is 0, and so many cells blank.
fn completion(n: usize, side: usize, blanks: usize, rng: &mut Generator) -> Options {
    let units = |cell: usize| {
        let (r, c) = (cell / n, cell % n);
        [('r', r), ('c', c)]
            .into_iter()
            .chain((side > 0).then(|| ('b', r / side * side + c / side)))
    };
    let shift = |row: usize| {
        if side > 0 {
            row % side * side + row / side
        } else {
            row
        }
    };
    let mut grid = (0..n * n)
        .map(|cell| (shift(cell / n) + cell) % n)
        .collect_vec();
    // Exchanging two digits, or two rows, along a closed chain keeps the rules.
    for _ in 0..20 * n {
        let (start, other) = (below(n * n, rng), below(n, rng));
        let (mut chain, digits) = (vec![start], [grid[start], other]);
        let mut rest = (0..n * n)
            .filter(|&cell| cell != start && digits.contains(&grid[cell]))
            .collect_vec();
        while let Some(cell) = chain.pop() {
            grid[cell] = digits[0] + digits[1] - grid[cell];
            chain.extend(rest.extract_if(.., |&mut it| {
                units(it).zip(units(cell)).any(|(a, b)| a == b)
            }));
        }
        let band = if side > 0 { side } else { n };
        let (top, mut column) = (start / n, start % n);
        let (bottom, first) = (top / band * band + below(band, rng), grid[start]);
        loop {
            grid.swap(top * n + column, bottom * n + column);
            let digit = grid[top * n + column];
            match (0..n).find(|&it| it != column && grid[top * n + it] == digit) {
                Some(next) if digit != first => column = next,
                _ => break,
            }
        }
    }
    let mut cells = (0..n * n).collect_vec();
    cells.shuffle(rng);
    let items = |cell: usize, digit: usize| {
        units(cell).map(move |(kind, unit)| format!("{kind}{unit},{digit}"))
    };
    let taken = cells[blanks..]
        .iter()
        .flat_map(|&cell| items(cell, grid[cell]))
        .counts();
    let open = iproduct!(cells[..blanks].iter().copied().sorted(), 0..n);
    open.filter(|&(cell, digit)| items(cell, digit).all(|item| !taken.contains_key(&item)))
        .map(|(cell, digit)| {
            [format!("p{cell}")]
                .into_iter()
                .chain(items(cell, digit))
                .collect()
        })
        .collect()
}

/// Trominoes on a square whose side is a multiple of 3: one tiling, and this percentage of the
/// other placements.
fn sparse_tiling(n: usize, percent: usize, rng: &mut Generator) -> Options {
    let all = ["012", "01 0"]
        .into_iter()
        .flat_map(|piece| placements(n, n, piece))
        .sorted();
    let is_planted = |cells: &[usize]| cells[0].is_multiple_of(3) && cells[2] == cells[0] + 2;
    let kept = all.filter(|cells| is_planted(cells) || below(100, rng) < percent);
    kept.map(|cells| cells.iter().map(|cell| format!("c{cell}")).collect())
        .collect()
}

/// So many stars in each row, column and random region, none touching.
fn star_battle(n: usize, stars: usize, rng: &mut Generator) -> Options {
    let mut regions = (0..n * n).map(|cell| cell / n).collect_vec();
    // Neighbours trade regions at random, so each region keeps its size.
    for _ in 0..20 * n * n {
        let cell = below(n * n - n, rng);
        regions.swap(cell, cell + [1, n][below(2, rng)]);
    }
    let star = |(r, c): (usize, usize)| {
        let lines = [
            format!("{stars}|r{r}"),
            format!("{stars}|c{c}"),
            format!("{stars}|g{}", regions[r * n + c]),
        ];
        let corners = iproduct!(r..r + 2, c..c + 2).map(|(r, c)| format!("_{r},{c}"));
        lines.into_iter().chain(corners).collect()
    };
    iproduct!(0..n, 0..n).map(star).collect()
}
