//! The mesh of a piece of cubes whose outer edges are bevelled.
//!
//! Four planes across each axis of a cell, where its faces and its bevels start, rule space into
//! small boxes. A corner of one is *solid* unless a bevel cuts it off. The piece is the hulls of
//! the solid corners, box by box: two hulls agree on the side that they share, so the mesh closes.
//!
//! ```text
//!       0 1     2 3   0 1     2 3
//!       · ●─────●─●───●─●─────● ·
//!        ╱                     ╲
//!       ● ●     ● ●   ● ●     ● ●      two cells, and the joint between them
//! ```

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};
use polycube_model::Shape;

use super::{Point, Triangle, cross, dot, normal};

/// A corner of the small boxes: four times its cell, and then which plane.
type Node = [i32; 3];

/// The faces of a hull, each with its outward direction.
type Hull = Vec<(Node, Vec<Node>)>;

fn add(a: Node, b: Node) -> Node {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

fn corners() -> impl Iterator<Item = Node> + Clone {
    iproduct!(0..2, 0..2, 0..2).map(Node::from)
}

/// The clearance and the bevel are shares of a cell.
pub(super) fn mesh(shape: &Shape, clearance: f64, bevel: f64) -> Vec<Triangle> {
    let has = |cell: Node| shape.place(cell.into()).is_some();
    // A node on the outer planes of two axes lies on an edge. It is solid if the piece goes on
    // across all of those planes but one.
    let is_solid = |node: Node| {
        let cell = node.map(|at| at.div_euclid(4));
        let outwards = node.map(|at| [-1, 0, 0, 1][at.rem_euclid(4) as usize]);
        (0..3).any(|bare| {
            let mut steps = corners().filter(|step| step[bare] == 0);
            steps.all(|step| has(add(cell, [0, 1, 2].map(|axis| step[axis] * outwards[axis]))))
        })
    };
    let hulls = Vec::from_iter((0..=u8::MAX).map(hull));
    let firsts = iproduct!(shape.cells(), 0..4, 0..4, 0..4);
    let firsts = Vec::from_iter(firsts.map(|(&cell, x, y, z)| add((cell * 4).into(), [x, y, z])));
    let solid: HashMap<Node, bool> = firsts.iter().map(|&node| (node, is_solid(node))).collect();
    // A box that reaches into a cell of another piece is empty.
    let hull_at = |first: Node| {
        let mut bits = corners()
            .zip(0..)
            .map(|(step, bit)| Some(u8::from(*solid.get(&add(first, step))?) << bit));
        &hulls[usize::from(bits.fold_options(0, |all, bit| all | bit).unwrap_or(0))]
    };
    let planes = [clearance / 2.0, clearance / 2.0 + bevel];
    let planes = [planes[0], planes[1], 1.0 - planes[1], 1.0 - planes[0]];
    let point =
        |node: Node| node.map(|at| f64::from(at.div_euclid(4)) + planes[at.rem_euclid(4) as usize]);
    let mut triangles = Vec::new();
    for &first in &firsts {
        for (way, face) in hull_at(first) {
            let is_side = way.iter().map(|part| part.abs()).sum::<i32>() == 1;
            if !is_side || hull_at(add(first, *way)).is_empty() {
                let fan = face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]);
                triangles.extend(fan.map(|nodes| nodes.map(|node| point(add(first, node)))));
            }
        }
    }
    // With no clearance, a joint has no width.
    triangles.retain(|&triangle| normal(triangle) != [0.0; 3]);
    triangles
}

/// The hull of some corners of a cube, unless it is flat.
fn hull(bits: u8) -> Hull {
    let own = corners().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1);
    let own = own.map(|(node, _)| node).collect_vec();
    let real = |node: Node| -> Point { node.map(f64::from) };
    let mut faces = Vec::new();
    for way in iproduct!(-1..=1, -1..=1, -1..=1)
        .map(Node::from)
        .filter(|&way| way != [0; 3])
    {
        let mut face = own
            .iter()
            .copied()
            .max_set_by_key(|&node| dot(real(node), real(way)) as i32);
        if face.len() == own.len() {
            return Vec::new();
        } else if let [first, _, _, ..] = face[..] {
            let arm = |node: &Node| real(add(*node, first.map(|at| -at)));
            let turn = |a: &Node, b: &Node| dot(cross(arm(b), arm(a)), real(way)) as i32;
            face[1..].sort_by(|a, b| turn(a, b).cmp(&0));
            faces.push((way, face));
        }
    }
    faces
}
