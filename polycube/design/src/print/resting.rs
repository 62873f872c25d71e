//! The side that a piece is best printed on.

use itertools::Itertools;
use polycube_model::Shape;
use puzzle_core::Result;

use super::{Point, cross, dot, normal, unit};

/// A face needs support if it looks further down than 45°.
const OVERHANG: f64 = 0.72;

/// The directions that become x, y and z. Of the flat sides, the piece lies on the one that leaves
/// the least area overhanging; then the least room under that; then the one that makes it lowest.
/// Balls have no flat side, and stay as they are drawn.
pub(super) fn frame(shape: &Shape) -> Result<[Point; 3]> {
    let facets = if shape.grid().is_round() {
        Vec::new()
    } else {
        shape.mesh(0.0)?
    };
    let rounded = |value: f64| (value * 1e4).round() as i64;
    let cost = |down: &Point| {
        let depths = facets
            .iter()
            .flat_map(|facet| facet.corners)
            .map(|corner| dot(corner, *down));
        let (top, floor) = depths.minmax().into_option().unwrap_or_default();
        let [mut base, mut overhang, mut room] = [0.0; 3];
        for facet in facets
            .iter()
            .filter(|facet| dot(facet.normal, *down) > OVERHANG)
        {
            let area = dot(normal(facet.corners), *down);
            let height = floor - facet.corners.iter().map(|&at| dot(at, *down)).sum::<f64>() / 3.0;
            match rounded(height) {
                0 => base += area,
                _ => (overhang, room) = (overhang + area, room + area * height),
            }
        }
        (
            base == 0.0,
            [overhang, room, floor - top, -base].map(rounded),
        )
    };
    let as_drawn = [0.0, 0.0, -1.0];
    let sides = [as_drawn]
        .into_iter()
        .chain(facets.iter().map(|facet| facet.normal));
    let down = sides.unique_by(|way| way.map(rounded)).min_by_key(cost);
    let up = down.unwrap_or(as_drawn).map(|part| -part);
    let east = if up[0].abs() > 0.9 {
        [0.0, 1.0, 0.0]
    } else {
        [1.0, 0.0, 0.0]
    };
    let north = unit(cross(up, east));
    Ok([cross(north, up), north, up])
}
