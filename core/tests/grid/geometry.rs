use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use puzzle_core::grid::{Cell, Freedom, Grid, Shape};

use super::{config, grids, sample, walk};

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|i| (a[i] - b[i]).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn neighbours_share_the_corners_of_a_face() {
    for (&grid, faces) in Grid::ALL.iter().zip_eq([4, 3, 6, 6, 5, 12, 12, 4, 4]) {
        for cell in sample(grid) {
            assert_eq!(grid.neighbours(cell).unique().count(), faces, "{grid}");
            let solid = grid.solid(cell);
            for face in solid.faces.iter().filter(|face| face.step.is_some()) {
                let other = cell + face.step.unwrap();
                assert!(grid.neighbours(other).contains(&cell), "{grid}");
                let theirs = grid.solid(other).corners;
                let is_shared = |&at: &[f64; 3]| theirs.iter().any(|&to| distance(at, to) < 1e-9);
                let shared = solid.corners.iter().positions(is_shared);
                assert!(shared.eq(face.corners.iter().copied().sorted()), "{grid}");
            }
        }
    }
}

#[test]
fn flat_neighbours_come_clockwise_from_the_right() {
    let steps = Grid::Hexagons.neighbours(Cell::default());
    let expected = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];
    assert_eq!(steps.map(|step| (step.x, step.y)).collect_vec(), expected);
}

#[test]
fn cells_move_as_their_centres_do() {
    for (&grid, order) in Grid::ALL.iter().zip_eq([8, 12, 12, 48, 24, 48, 48, 48, 48]) {
        let whole = grid.transforms().filter(|turn| !turn.is_partial());
        assert_eq!(whole.clone().count(), order);
        let cells = sample(grid);
        for (turn, &cell) in iproduct!(whole.clone(), &cells) {
            let centre = grid.centre(cell);
            let image = turn
                .matrix()
                .map(|row| (0..3).map(|i| row[i] * centre[i]).sum());
            assert!(
                distance(image, grid.centre(turn.apply(cell))) < 1e-9,
                "{grid}"
            );
        }
        for (first, next) in iproduct!(whole.clone(), whole) {
            let both = first.then(next).unwrap();
            assert_eq!(both.apply(cells[1]), next.apply(first.apply(cells[1])));
        }
    }
}

#[test]
fn a_hexagon_of_spheres_has_all_its_symmetries() {
    let flower = Shape::parse(Grid::HexagonalSpheres, " # #\n# # #\n # #").unwrap();
    assert_eq!(flower.permutations(Freedom::Rotations).len(), 12);
    let row = Shape::parse(Grid::Spheres, "###").unwrap();
    assert_eq!(row.symmetries().len(), 8);
}

/// Whether the cells of one shape can be paired with the other's so that all distances between
/// their corners agree.
fn congruent(grid: Grid, a: &[Cell], b: &[Cell]) -> bool {
    let distances = |one: Cell, other: Cell| {
        let pairs = iproduct!(grid.solid(one).corners, grid.solid(other).corners);
        let lengths = pairs.map(|(from, to)| (distance(from, to) * 1e4).round() as i64);
        lengths.sorted().collect_vec()
    };
    let table = |cells: &[Cell]| {
        let pairs = iproduct!(cells, cells);
        let measure = |(&one, &other): (&Cell, &Cell)| match grid.is_round() {
            true => vec![(distance(grid.centre(one), grid.centre(other)) * 1e4).round() as i64],
            false => distances(one, other),
        };
        pairs.map(measure).collect_vec()
    };
    let wanted = table(a);
    let mut orders = b.iter().copied().permutations(b.len());
    orders.any(|order| table(&order) == wanted)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn placements_are_the_congruent_subsets(
        (region, piece) in grids().prop_flat_map(|grid| (walk(grid, 6), walk(grid, 2)))
    ) {
        let (grid, mut found) = (region.grid(), BTreeSet::new());
        for placement in region.placements(&piece, Freedom::Mirrored) {
            let moved = piece.cells().iter().map(|&cell| region.place(placement.motion.apply(cell)));
            prop_assert_eq!(&moved.flatten().sorted().collect_vec(), &placement.places);
            prop_assert!(found.insert(placement.places));
        }
        let subsets = (0..region.len()).combinations(piece.len()).filter(|places| {
            let cells = places.iter().map(|&place| region.cells()[place]).collect_vec();
            congruent(grid, piece.cells(), &cells)
        });
        prop_assert_eq!(found, subsets.collect());
    }

    #[test]
    fn cells_are_found_alike_whether_close_together_or_far_apart(
        cells in prop::collection::vec([-3..3_i32, -3..3, -3..3], 1..12),
        stretch in prop_oneof![Just(1), Just(1000)],
        turn in 0..48_usize,
    ) {
        let cells = cells.into_iter().map(|cell| Cell::from(cell) * stretch);
        let shape = Shape::marked(Grid::Cubes, cells.map(|cell| (cell, cell.x.abs())));
        let (motion, turned) = shape.turned(Grid::Cubes.transform(turn).unwrap());
        prop_assert_eq!(&turned, &shape.moved(motion.transform, motion.shift));
        let searched = shape.cells().iter().map(|&cell| shape.place(motion.apply(cell)));
        prop_assert_eq!(shape.images(motion), searched.collect());
        let is_symmetry = shape.symmetries().iter().any(|it| it.transform == motion.transform);
        prop_assert_eq!(is_symmetry, turned == shape.turned(Grid::Cubes.identity()).1);
    }

    #[test]
    fn orientations_times_symmetries_is_the_order(shape in grids().prop_flat_map(|grid| walk(grid, 7))) {
        prop_assume!(!shape.grid().is_round());
        let orientations = shape.orientations(Freedom::Mirrored).len();
        prop_assert_eq!(orientations * shape.symmetries().len(), shape.grid().transforms().len());
        prop_assert_eq!(shape.components().len(), 1);
    }
}
