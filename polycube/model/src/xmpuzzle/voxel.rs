//! The text of a shape: `_`, `#` or `+` for each cell, x fastest, with a colour's digits after it.

use std::fmt::Write;

use itertools::iproduct;
use puzzle_core::Result;
use puzzle_core::grid::{Cell, Grid};

use super::element::Node;
use super::grids;
use crate::puzzle::{MAX_CELLS, MAX_COLOURS, MAX_SIDE};
use crate::{Mark, Shape};

/// Reads a `<voxel>` element, refusing one that is past the limits.
pub(super) fn read(node: Node<'_>, grid: Grid) -> Result<Shape> {
    let mut voxels = Vec::new();
    scan(node, |cell, mark| {
        if voxels.len() <= MAX_CELLS {
            voxels.push((cell, mark));
        }
    })?;
    if voxels.len() > MAX_CELLS {
        return Err(node.error(format_args!(
            "this shape is past the limit of {MAX_CELLS} cells"
        )));
    }
    for (cell, _) in &mut voxels {
        let place = *cell;
        let stray = || {
            node.error(format_args!(
                "this shape fills {place}, where its grid has no cell"
            ))
        };
        *cell = grids::cell(grid, place).ok_or_else(stray)?;
    }
    let shape = Shape::marked(grid, voxels);
    if (0..3).any(|axis| shape.size()[axis] > MAX_SIDE) {
        return Err(node.error(format_args!(
            "this shape is past the limit of {MAX_SIDE} cells a side"
        )));
    }
    Ok(shape)
}

/// Visits the cells of a `<voxel>` element that are not empty.
pub(super) fn scan(node: Node<'_>, mut visit: impl FnMut(Cell, Mark)) -> Result<()> {
    let side = |name| node.required::<u16>(name).map(usize::from);
    let (x, y, z) = (side("x")?, side("y")?, side("z")?);
    if node
        .number::<u32>("type")?
        .is_some_and(|encoding| encoding != 0)
    {
        return Err(node.error("a shape's `type` must be 0"));
    }
    let text = node.text().as_bytes();
    let (mut at, mut count) = (0, 0);
    let volume = x as u64 * y as u64 * z as u64;
    while let Some(&mark) = text.get(at) {
        if !b"_#+".contains(&mark) {
            let message = "expected `_`, `#` or `+`, with no spaces or line breaks";
            return Err(node.error_in_text(at, message));
        }
        at += 1;
        let mut colour = 0;
        while let Some(digit) = text.get(at).filter(|byte| byte.is_ascii_digit()) {
            colour = 10 * colour + usize::from(digit - b'0');
            if colour > MAX_COLOURS {
                return Err(node.error_in_text(at, format!("colours run from 1 to {MAX_COLOURS}")));
            }
            at += 1;
        }
        if mark != b'_' && (count as u64) < volume {
            let cell = [count % x, count / x % y, count / x / y].map(|along| along as i32);
            visit(cell.into(), Mark::new(colour as u8, mark == b'+'));
        }
        count += 1;
    }
    if count as u64 != volume {
        return Err(node.error(format_args!(
            "a shape of {x}x{y}x{z} has {volume} cells, but {count} are given"
        )));
    }
    Ok(())
}

/// The text of a shape that lies in an array of this size.
pub(super) fn write(shape: &Shape, size: Cell) -> String {
    let mut voxels = shape.iter().peekable();
    let mut text = String::new();
    for (z, y, x) in iproduct!(0..size.z, 0..size.y, 0..size.x) {
        let Some((_, mark)) = voxels.next_if(|&(cell, _)| cell == Cell::new(x, y, z)) else {
            text.push('_');
            continue;
        };
        text.push(if mark.optional { '+' } else { '#' });
        if mark.colour > 0 {
            let _ = write!(text, "{}", mark.colour);
        }
    }
    text
}
