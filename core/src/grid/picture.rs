//! Drawing a shape, with a heavy line wherever two parts meet.
//!
//! A grid with layers is drawn layer by layer, from above. On the others each part gets a panel of
//! its own, where it is seen at a slant among the faint outlines of the whole.

use std::ops::Range;

use itertools::Itertools;

use super::space::{self, Matrix, TOLERANCE, Vector};
use super::{Cell, Face, Shape, Solid};
use crate::print::{Drawing, Ink, Pen, Point, Type};

/// The radius of the largest circle in a cell, in points. It leaves room for a label.
const RADIUS: f64 = 7.0;
const INK: Ink = Ink::hex(0x1c2128);
const FAINT: Ink = Ink::grey(190);
const WORDS: Type = Type::new(7.0).ink(INK);
/// In an SVG, panels that would pass this width start a new band.
const WIDTH: f32 = 400.0;
/// A screen shows it this much larger than paper needs.
const ENLARGED: f32 = 1.7;

/// How one cell is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paint {
    /// The piece or region that it belongs to. A cell without one is pale.
    pub part: Option<usize>,
    /// Written in the cell.
    pub label: String,
    /// The colour of a dot beside the label.
    pub dot: Option<[u8; 3]>,
}

impl Paint {
    /// A cell of `part`, in that part's colour.
    pub fn new(part: usize, label: impl Into<String>) -> Self {
        Self {
            part: Some(part),
            label: label.into(),
            dot: None,
        }
    }

    /// The red, green and blue of a part. They are light, and the first sixteen differ clearly.
    pub fn colour(part: usize) -> [u8; 3] {
        const COLOURS: [u32; 16] = [
            0xf2706b, 0x6fb1f0, 0xf5d45a, 0x74c981, 0xc39bf0, 0xf7a456, 0x62d6d0, 0xf5a3cb,
            0xb9d957, 0xc49a78, 0x8f94e8, 0xc2c9d1, 0xd972c4, 0x4fa89b, 0xfbe3b8, 0xb8e6f7,
        ];
        let [_, red, green, blue] = COLOURS[part % COLOURS.len()].to_be_bytes();
        let round = (part / COLOURS.len() % 3) as u8;
        [red, green, blue].map(|channel| channel - channel / 8 * round)
    }

    fn fill(&self) -> [u8; 3] {
        self.part.map_or([0xf4; 3], Self::colour)
    }
}

/// A shape with a [`Paint`] for each place.
#[derive(Clone, Debug)]
pub struct Picture {
    shape: Shape,
    paints: Vec<Paint>,
}

impl<T> Shape<T> {
    /// Its picture, with `paint` for each place.
    pub fn picture(&self, paint: impl Fn(usize) -> Paint) -> Picture {
        Picture {
            shape: self.remarked(|_| ()),
            paints: (0..self.len()).map(paint).collect(),
        }
    }
}

impl Picture {
    /// An SVG document, with `title` above the panels and the lines of `legend` below.
    pub fn svg(&self, title: &str, legend: &[String]) -> String {
        let panels = self.panels(|layer| format!("Layer {}", layer + 1));
        let line = |style: Type, text: &str| Drawing::default().under(style, text);
        let heading = (!title.is_empty()).then(|| line(Type::new(8.0).bold().ink(INK), title));
        let legend = legend.iter().map(|entry| line(WORDS, entry));
        let parts = (heading
            .into_iter()
            .chain([Drawing::in_rows(&panels, WIDTH, 9.0)]))
        .chain(legend);
        let small = Drawing::in_rows(&parts.collect_vec(), 0.0, 3.0).padded(9.0);
        let mut page = Drawing::new(ENLARGED * small.width, ENLARGED * small.height);
        page.place(&small, (0.0, 0.0), ENLARGED);
        page.svg(title)
    }

    /// A drawing of each layer, or of each part where the grid has no layers. If there are several,
    /// a layer has the `caption` of its number, from 0, and a part its label.
    pub fn panels(&self, caption: impl Fn(usize) -> String) -> Vec<Drawing> {
        let panels = match self.shape.grid().lattice().description.layered {
            true => self
                .layers()
                .into_iter()
                .enumerate()
                .map(|(at, it)| (caption(at), it))
                .collect(),
            false => self.parts(),
        };
        let is_alone = panels.len() == 1;
        let captioned =
            |(text, it): (String, Drawing)| if is_alone { it } else { it.under(WORDS, &text) };
        panels.into_iter().map(captioned).collect()
    }

    /// The whole shape in one drawing: from above if it has one layer, and else at a slant.
    pub fn whole(&self) -> Drawing {
        if self.shape.grid().lattice().description.layered && self.shape.size().z == 1 {
            return self.layers().swap_remove(0);
        }
        let view = View::slanted(&self.shape);
        let mut drawing = view.blank();
        self.draw_slanted(&mut drawing, &view, (0..self.shape.len()).collect(), false);
        drawing
    }

    fn layers(&self) -> Vec<Drawing> {
        let (view, (low, high)) = (View::from_above(&self.shape), self.shape.bounds());
        let start = |z| self.shape.cells().partition_point(|cell| cell.z < z);
        let layers = (low.z..=high.z)
            .map(|z| start(z)..start(z + 1))
            .collect_vec();
        let (grid, cells) = (self.shape.grid(), self.shape.cells());
        let own = |places: &Range<usize>| {
            View::from_above(&Shape::new(grid, cells[places.clone()].to_vec()))
        };
        // Layers of balls that share their middle, as a pyramid's do, need no common frame.
        let is_stack =
            grid.is_round() && layers.iter().all(|places| own(places).is_centred_in(&view));
        let draw = |places| match is_stack {
            true => self.layer(&own(&places), places),
            false => self.layer(&view, places),
        };
        layers.into_iter().map(draw).collect()
    }

    fn parts(&self) -> Vec<(String, Drawing)> {
        let (view, places) = (View::slanted(&self.shape), 0..self.shape.len());
        let mut faint = view.blank();
        self.draw_slanted(&mut faint, &view, places.clone().collect(), true);
        let parts = places.into_group_map_by(|&place| self.paints[place].part);
        let is_bare = parts.keys().all(Option::is_none);
        let parts = parts
            .into_iter()
            .filter(|(part, _)| part.is_some() || is_bare);
        let panel = |(_, places): (_, Vec<usize>)| {
            let (label, mut panel) = (self.paints[places[0]].label.clone(), faint.clone());
            self.draw_slanted(&mut panel, &view, places, false);
            (label, panel)
        };
        parts.sorted().map(panel).collect()
    }

    fn layer(&self, view: &View, places: Range<usize>) -> Drawing {
        let (grid, mut layer, mut borders) = (self.shape.grid(), view.blank(), Vec::new());
        for place in places {
            let (cell, paint) = (self.shape.cells()[place], &self.paints[place]);
            let (solid, centre) = (grid.solid(cell), view.project(grid.centre(cell)));
            let upright = |face: &&Face| face.normal[2].abs() < TOLERANCE;
            if grid.is_round() {
                ball(&mut layer, paint.fill(), centre, RADIUS);
            } else if let Some(top) = solid.faces.iter().find(|face| !upright(face)) {
                layer.fill(Ink(paint.fill()), view.polygon(&solid, top));
                layer.outline(
                    Pen::HAIRLINE.ink(shaded(paint.fill(), 0.85)),
                    view.polygon(&solid, top),
                );
                let is_border =
                    |face: &&Face| self.behind(cell, face).and_then(|it| it.part) != paint.part;
                let sides = solid.faces.iter().filter(upright).filter(is_border);
                borders.extend(
                    sides.filter_map(|face| view.polygon(&solid, face).dedup().next_array()),
                );
            }
            let size = if paint.label.chars().count() > 2 {
                7.0
            } else {
                8.0
            };
            layer.label(Type::new(size).ink(INK), centre, &paint.label);
            if let Some(dot) = paint.dot {
                ball(&mut layer, dot, (centre.0 - 4.0, centre.1 - 4.0), 2.0);
            }
        }
        layer.segments(Pen::new(1.1).ink(INK).round(), borders);
        layer
    }

    /// The faces that look towards the eye and bound a part, from the back forwards. Of a `faint`
    /// shape, only the outer ones.
    fn draw_slanted(
        &self,
        drawing: &mut Drawing,
        view: &View,
        mut places: Vec<usize>,
        faint: bool,
    ) {
        let (grid, eye) = (self.shape.grid(), space::unit(view.matrix[2]));
        let depth = |&place: &usize| space::dot(eye, grid.centre(self.shape.cells()[place]));
        places.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        for place in places {
            let (cell, paint) = (self.shape.cells()[place], &self.paints[place]);
            let (solid, fill) = (grid.solid(cell), paint.dot.unwrap_or(paint.fill()));
            if grid.is_round() {
                ball(drawing, fill, view.project(grid.centre(cell)), RADIUS);
                continue;
            }
            let is_seen = |face: &&Face| {
                let is_bound = |other: &Paint| !faint && other.part != paint.part;
                space::dot(eye, face.normal) > 0.0 && self.behind(cell, face).is_none_or(is_bound)
            };
            for face in solid.faces.iter().filter(is_seen) {
                if !faint {
                    let light = 0.6 + 0.4 * space::dot(eye, face.normal);
                    drawing.fill(shaded(fill, light), view.polygon(&solid, face));
                }
                let ink = if faint { FAINT } else { shaded(fill, 0.4) };
                drawing.outline(Pen::HAIRLINE.ink(ink).round(), view.polygon(&solid, face));
            }
        }
    }

    fn behind(&self, cell: Cell, face: &Face) -> Option<&Paint> {
        Some(&self.paints[self.shape.place(cell + face.step?)?])
    }
}

/// From space to a drawing that just holds a shape, and towards the eye.
struct View {
    matrix: Matrix,
    corner: Point,
    size: Point,
}

impl View {
    fn from_above(shape: &Shape) -> Self {
        let lattice = shape.grid().lattice();
        let (solid, _) = lattice.home(lattice.seeds().next().unwrap_or_default());
        let side = &solid.faces[0];
        let reach = space::sub(solid.corners[side.corners[0]], space::mean(&solid.corners));
        Self::new(
            shape,
            space::diagonal([RADIUS / space::dot(side.normal, reach); 3]),
        )
    }

    /// From the front, right and above, along no plane of the grid.
    fn slanted(shape: &Shape) -> Self {
        let side = if shape.grid().lattice().description.layered {
            2.0
        } else {
            3.0
        } * RADIUS;
        let axes = [[7.0, -4.0, 0.0], [12.0, 21.0, 65.0], [4.0, 7.0, -3.0]];
        Self::new(
            shape,
            axes.map(|axis| space::times(space::unit(axis), side)),
        )
    }

    fn new(shape: &Shape, matrix: Matrix) -> Self {
        let corners = shape
            .cells()
            .iter()
            .flat_map(|&it| shape.grid().solid(it).corners);
        let points = corners
            .map(|corner| space::apply(matrix, corner))
            .collect_vec();
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let along = points.iter().map(|point| point[axis] as f32);
            along.minmax().into_option().unwrap_or_default()
        });
        Self {
            matrix,
            corner: (left, top),
            size: (right - left, bottom - top),
        }
    }

    fn is_centred_in(&self, other: &Self) -> bool {
        let middle = |it: &Self| (it.corner.0 + it.size.0 / 2.0, it.corner.1 + it.size.1 / 2.0);
        let (own, other) = (middle(self), middle(other));
        (own.0 - other.0).hypot(own.1 - other.1) < 0.1
    }

    fn blank(&self) -> Drawing {
        Drawing::new(self.size.0, self.size.1)
    }

    /// To a hundredth of a point, so that the corners of an upright edge fall together.
    fn project(&self, point: Vector) -> Point {
        let [x, y, _] = space::apply(self.matrix, point).map(|it| (it * 100.0).round() / 100.0);
        (x as f32 - self.corner.0, y as f32 - self.corner.1)
    }

    fn polygon(&self, solid: &Solid, face: &Face) -> impl Iterator<Item = Point> {
        face.corners
            .iter()
            .map(|&at| self.project(solid.corners[at]))
    }
}

fn ball(drawing: &mut Drawing, fill: [u8; 3], centre: Point, radius: f64) {
    drawing.disc(Ink(fill), centre, radius as f32 - 0.3);
    drawing.circle(
        Pen::HAIRLINE.ink(shaded(fill, 0.55)),
        centre,
        radius as f32 - 0.3,
    );
}

fn shaded(colour: [u8; 3], light: f64) -> Ink {
    Ink(colour.map(|channel| (f64::from(channel) * light) as u8))
}
