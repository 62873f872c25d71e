//! A piece as binary STL, in millimetres.

use polycube_model::Shape;
use puzzle_core::output::{SEAL, sealed};
use puzzle_core::{Error, Result};

/// The size of a printed cell, and the gap between two printed pieces, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    cell: f32,
    clearance: f32,
}

impl Scale {
    /// Each face of a piece moves in by half the clearance.
    pub fn new(cell: f32, clearance: f32) -> Result<Self> {
        if !(0.01..=10_000.0).contains(&cell) {
            return Err(Error::new("the size of a cell is from 0.01 to 10000 mm"));
        }
        // A thinner joint would vanish in the 32-bit numbers of the file.
        if clearance != 0.0 && !(cell / 2000.0..=cell / 2.0).contains(&clearance) {
            return Err(Error::new(
                "the clearance is 0, or from 1/2000 to 1/2 of the size of a cell",
            ));
        }
        Ok(Self { cell, clearance })
    }
}

/// The binary STL of a shape, with its lowest corner at the origin. It refuses a clearance that
/// would leave too little of a cell.
pub fn stl(shape: &Shape, scale: Scale) -> Result<Vec<u8>> {
    let shape = shape.turned(shape.grid().identity()).1;
    let facets = shape.mesh(f64::from(scale.clearance) / f64::from(scale.cell))?;
    let corners = facets.iter().flat_map(|facet| facet.corners);
    let low = corners.fold([f64::MAX; 3], |low, at| {
        [0, 1, 2].map(|i| low[i].min(at[i]))
    });
    let mut file = format!("{:80}", format!("polycube piece, in millimetres {SEAL}")).into_bytes();
    file.extend((facets.len() as u32).to_le_bytes());
    for facet in facets {
        let scaled = |at: [f64; 3]| [0, 1, 2].map(|i| (at[i] - low[i]) * f64::from(scale.cell));
        let numbers = [facet.normal].into_iter().chain(facet.corners.map(scaled));
        file.extend(numbers.flatten().flat_map(|x| (x as f32).to_le_bytes()));
        file.extend([0, 0]);
    }
    Ok(sealed(file))
}
