//! The solver against brute force, the readers against real files, and the binary itself.

mod brute_force;
mod commands;
mod printing;
mod reading;
mod solving;
#[path = "../../../core/tests/stored/replay.rs"]
mod stored;

use latin_box::{Block, BlockBox, Board};
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{input::Source, search::Runner};

const BINARY: &str = env!("CARGO_BIN_EXE_latin-box");

/// `PROPTEST_CASES` asks for more cases.
fn config(cases: u32) -> Config {
    let asked = std::env::var("PROPTEST_CASES").ok();
    Config {
        cases: asked.and_then(|n| n.parse().ok()).unwrap_or(cases),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn runner() -> Runner {
    Runner::new().with_threads(1)
}

fn read_box(text: &str) -> puzzle_core::Result<BlockBox> {
    BlockBox::read(&Source::new("box.txt", text))
}

fn read_board(text: &str, blocks: &BlockBox) -> puzzle_core::Result<Board> {
    Board::read(&Source::new("board.txt", text), blocks)
}

/// A board from its squares in reading order.
fn board_of(blocks: &BlockBox, squares: &[Option<Block>]) -> Board {
    let word = |square: &Option<Block>| match square {
        Some(block) => format!(
            "{} {} ",
            blocks.colours()[block.colour()],
            block.number() + 1
        ),
        None => ". ".into(),
    };
    let line = |row: &[Option<Block>]| row.iter().map(word).collect::<String>() + "\n";
    read_board(
        &squares.chunks(blocks.order()).map(line).collect::<String>(),
        blocks,
    )
    .unwrap()
}

fn all_boards(blocks: &BlockBox, start: &Board, runner: &Runner) -> Vec<Board> {
    let mut boards = Vec::new();
    let stop = latin_box::solve(blocks, start, runner, |board| {
        boards.push(board);
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(stop, None);
    boards
}

/// A box made of `order` rows, each a permutation drawn from a pool of `variety`. A small pool
/// gives repeated rows and symmetric boards, and many such boxes have no board at all.
fn box_of_rows(order: usize, variety: usize, seed: u64) -> BlockBox {
    use rand::seq::{IndexedRandom, SliceRandom};
    let mut rng = puzzle_core::random::rng(seed, 0);
    let mut pool = vec![(1..=order).collect::<Vec<_>>(); variety];
    pool.iter_mut().for_each(|row| row.shuffle(&mut rng));
    let rows: Vec<_> = (0..order).map(|_| pool.choose(&mut rng).unwrap()).collect();
    let line = |colour: usize| {
        let numbers: String = rows.iter().map(|row| format!(" {}", row[colour])).collect();
        format!("{}:{numbers}\n", char::from(b'a' + colour as u8))
    };
    read_box(&(0..order).map(line).collect::<String>()).unwrap()
}
