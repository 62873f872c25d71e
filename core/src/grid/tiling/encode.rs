//! From the ways to lay the tiles to an exact cover.
//!
//! Places are listed along the short sides of the region first, so that a search which fills the
//! first empty one keeps a short frontier, whichever way round the region was drawn.

use itertools::Itertools;

use super::tiler::Kind;
use super::{Choice, Item, Laid, Tiler};
use crate::exact_cover::{Builder, Problem};
use crate::{Error, Result};

impl Tiler {
    pub(super) fn encode(&self, ways: Vec<Laid>) -> Result<Problem<Item, Choice>> {
        let (mut builder, room) = (Builder::new(), self.region.len());
        let (holes, counted) = (self.placed_holes(), self.counted_kinds());
        let is_primary = Vec::from_iter(self.required.iter().map(|&it| it || holes.is_some()));
        let kept = self.kept_places(&ways, &is_primary, holes.is_some_and(|most| most > 0));
        for place in self.order().filter(|&place| kept[place]) {
            match is_primary[place] {
                true => builder.primary(Item::Place(place)),
                false => builder.secondary(Item::Place(place)),
            };
        }
        for (tile, kind) in self.kinds.iter().enumerate().filter(|it| counted[it.0]) {
            let (least, most) = kind.copies.clone().into_inner();
            let most = most.min((room / kind.size) as u32).max(least).max(1);
            builder.primary_range(Item::Tile(tile), least..=most);
        }
        for demand in 0..self.demands {
            builder.primary(Item::Demand(demand));
        }
        let holes = holes.filter(|&most| most > 0);
        let counter = holes.filter(|&most| self.counts_holes(most));
        if let Some(most) = counter {
            builder.primary_range(Item::Holes, 0..=most as u32);
        }
        // Large pieces have many places, so each item is looked up just once.
        let places = Vec::from_iter((0..room).map(|it| builder.number(&Item::Place(it))));
        builder.reserve(ways.len(), ways.iter().map(|it| it.places.len() + 1).sum());
        let mut items = Vec::new();
        for laid in ways {
            items.extend(builder.number(&Item::Tile(laid.tile)));
            items.extend(laid.places.iter().filter_map(|&it| places[it]));
            for &demand in &laid.serves {
                let unknown =
                    || Error::new(format!("demand {demand} is served, but was not added"));
                items.push(builder.number(&Item::Demand(demand)).ok_or_else(unknown)?);
            }
            let cost = self.kinds[laid.tile].cost;
            builder.numbered_option(Choice::Lay(laid), items.drain(..));
            if let Some(cost) = cost {
                builder.cost(cost);
            }
        }
        for place in (0..room).filter(|&place| holes.is_some() && !self.required[place]) {
            let demand = self.hole_serves[place].map(Item::Demand);
            let items = [
                counter.map(|_| Item::Holes),
                Some(Item::Place(place)),
                demand,
            ];
            builder.option(Choice::Hole(place), items.into_iter().flatten());
        }
        builder.build()
    }

    pub(super) fn order(&self) -> impl Iterator<Item = usize> {
        let (cells, size) = (self.region.cells(), self.region.size());
        let mut axes = [2, 1, 0];
        axes.sort_by_key(|&axis| -size[axis]);
        (0..cells.len()).sorted_by_key(|&place| axes.map(|axis| cells[place][axis]))
    }

    pub(super) fn optional_places(&self) -> usize {
        self.region.marks().iter().filter(|mark| mark.1).count()
    }

    /// The cells of so many copies of each kind.
    fn volume(&self, copies: impl Fn(&Kind) -> u32) -> u64 {
        let volumes = self
            .kinds
            .iter()
            .map(|it| u64::from(copies(it)) * it.size as u64);
        volumes.sum()
    }

    /// The most holes that the tiles can leave.
    fn holes_by_volume(&self) -> usize {
        let free = (self.region.len() as u64).saturating_sub(self.volume(|it| *it.copies.start()));
        self.optional_places().min(free as usize)
    }

    /// The most holes, if they are to be placed like tiles. That is needed where their number is
    /// limited, and pays where they are few: the search can then branch on any place.
    fn placed_holes(&self) -> Option<usize> {
        let by_volume = self.holes_by_volume();
        // At a third of the optional places, branching on holes costs about what it saves.
        let pays = self.places_holes || 3 * by_volume <= self.optional_places();
        (self.max_holes.filter(|&most| most < by_volume)).or(pays.then_some(by_volume))
    }

    /// Whether the holes need a counter. One that limits nothing would multiply a frontier's states.
    fn counts_holes(&self, most: usize) -> bool {
        !(self.places_holes && self.has_unlimited() && most == self.holes_by_volume())
    }

    fn is_unlimited(&self, kind: &Kind) -> bool {
        *kind.copies.start() == 0 && *kind.copies.end() as usize >= self.region.len() / kind.size
    }

    pub(super) fn has_unlimited(&self) -> bool {
        self.kinds.iter().any(|kind| self.is_unlimited(kind))
    }

    /// Which kinds need an item. One with many copies needs none if the volume fixes their number,
    /// or if the region cannot hold too many; a problem without multiplicities is searched faster.
    fn counted_kinds(&self) -> Vec<bool> {
        let (room, solid) = (self.region.len() as u64, self.optional_places() == 0);
        let exact = self.volume(|it| *it.copies.start()) == room
            && self.volume(|it| *it.copies.end()) == room;
        let kinds = self.kinds.iter().enumerate();
        let implied = match kinds.clone().max_set_by_key(|(_, kind)| kind.copies.end())[..] {
            [(tile, kind)] if solid && exact && *kind.copies.end() > 1 => Some(tile),
            _ => None,
        };
        // An option needs a primary item, which an optional place is only where holes are placed.
        let counted = |(tile, kind): (usize, &Kind)| {
            let is_free = self.is_unlimited(kind) && (solid || self.places_holes);
            *kind.copies.end() > 0 && !is_free && implied != Some(tile)
        };
        kinds.map(counted).collect()
    }
}
