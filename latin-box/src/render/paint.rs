//! The paint for each colour's name. Users' names never reach a style: they only choose from here.

use color::Srgb;
use itertools::{Itertools, iproduct};

use crate::BlockBox;

/// The paints that look better than those of CSS, and usual words that it lacks.
#[rustfmt::skip]
const PAINTS: [(&str, u32); 52] = [
    ("red", 0xc62f2f), ("orange", 0xf2952e), ("yellow", 0xf5dd42), ("green", 0x2e7d3e),
    ("blue", 0x2b64c5), ("purple", 0x7d42a8), ("cyan", 0x5fd3e0), ("magenta", 0xc2288c),
    ("tan", 0xd2b48c), ("silver", 0xc4c8cc), ("lime", 0xa6dd4e), ("navy", 0x1d2a66),
    ("black", 0x1c1c1c), ("white", 0xfafafa), ("pink", 0xf5a9c4), ("brown", 0x7a4a24),
    ("grey", 0x6f7377), ("teal", 0x14787a), ("gold", 0xd9ad26), ("gray", 0x6f7377),
    ("violet", 0x9a5fd0), ("indigo", 0x3b2a8c), ("turquoise", 0x3fd0c0), ("beige", 0xe6d8b5),
    ("olive", 0x7a7a1e), ("maroon", 0x751428), ("crimson", 0xd0143c), ("sky", 0x87c3f0),
    ("ivory", 0xfbf6e0), ("ebony", 0x2a211c), ("oak", 0xb88a4a), ("ash", 0xe3d5b8),
    ("beech", 0xdba873), ("cherry", 0x9c3f2a), ("walnut", 0x5c4030), ("maple", 0xf0dcaa),
    ("scarlet", 0xe8260f), ("ruby", 0xa3123a), ("burgundy", 0x6d1530), ("rose", 0xe87a98),
    ("peach", 0xfcc09a), ("amber", 0xf5b50a), ("mustard", 0xc9a617), ("lemon", 0xfaf060),
    ("cream", 0xfcf3d0), ("mint", 0x9ff0bc), ("emerald", 0x0aa55c), ("jade", 0x2aa37c),
    ("cobalt", 0x1446b0), ("sapphire", 0x1c3f9e), ("lilac", 0xc8a6e0), ("mauve", 0xab7fa0),
];
/// Percentages of white, or of black if negative, that set a paint apart from a like one.
const SHADES: [i32; 7] = [0, -20, 25, -40, 50, -60, 70];
/// Closer paints are hard to tell apart. Any two of the twelve standard ones are further.
const LEAST_DISTANCE: i32 = 85;

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    /// As 0xRRGGBB.
    pub fill: u32,
}

impl Paint {
    /// Black or white, whichever has the greater contrast with the fill: at least 4.5 by WCAG.
    pub fn ink(self) -> u32 {
        let linear = |channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
        let [_, red, green, blue] = self.fill.to_be_bytes().map(linear);
        let is_light = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179;
        if is_light { 0x000000 } else { 0xffffff }
    }

    /// The fill and the ink, as CSS and SVG write them.
    pub fn hex(self) -> [String; 2] {
        [self.fill, self.ink()].map(|rgb| format!("#{rgb:06x}"))
    }
}

/// For each colour of the box, a paint that fits its name and is far from all the others. Where
/// there is none it is a grey, since any other paint could belie the name.
pub(crate) fn paints(blocks: &BlockBox) -> Vec<Paint> {
    let names = blocks.colours();
    let wanted = names.iter().map(|name| meaning(name)).collect_vec();
    // `blue` chooses before `dark blue`, and that before a name that is no colour.
    let turn = |&colour: &usize| (wanted[colour].is_none(), names[colour].len());
    let mut fills = vec![None; wanted.len()];
    for colour in (0..wanted.len()).sorted_by_key(turn) {
        let nearest = |&a: &u32| fills.iter().flatten().map(|&b| distance(a, b)).min();
        let mut own = iproduct!(wanted[colour], SHADES).map(|(fill, by)| shaded(fill, by));
        let own = own.find(|fill| nearest(fill).is_none_or(|it| it >= LEAST_DISTANCE.pow(2)));
        let greys = (0x28..=0xf0).map(|level| level * 0x01_01_01);
        fills[colour] = own.or_else(|| greys.max_by_key(nearest));
    }
    fills.iter().flatten().map(|&fill| Paint { fill }).collect()
}

/// The paint of the whole name, or else of its first word that has one, made darker or lighter if
/// the name says so.
fn meaning(name: &str) -> Option<u32> {
    let name = name.to_lowercase();
    let tones = [("dark", -45), ("deep", -45), ("light", 55), ("pale", 55)];
    let tone = tones.into_iter().find(|(word, _)| name.contains(word));
    let (word, by) = tone.unwrap_or((" ", 0));
    let name = name.replace(word, " ");
    let words = name.split(|c: char| !c.is_alphabetic()).collect_vec();
    let fill = named(&words.concat()).or_else(|| words.into_iter().find_map(named))?;
    Some(shaded(fill, by))
}

fn named(word: &str) -> Option<u32> {
    let own = PAINTS.iter().find(|paint| paint.0 == word);
    own.map(|paint| paint.1).or_else(|| {
        let css = color::parse_color(word).ok()?.to_alpha_color::<Srgb>();
        let [red, green, blue, opacity] = css.to_rgba8().to_u8_array();
        (opacity > 0).then(|| u32::from_be_bytes([0, red, green, blue]))
    })
}

fn shaded(fill: u32, percent: i32) -> u32 {
    let goal = if percent > 0 { 255 } else { 0 };
    let mix =
        |channel: u8| (i32::from(channel) * (100 - percent.abs()) + goal * percent.abs()) / 100;
    u32::from_be_bytes(fill.to_be_bytes().map(|channel| mix(channel) as u8)) & 0xffffff
}

/// Squared, with weights that are roughly the eye's.
fn distance(a: u32, b: u32) -> i32 {
    let [a, b] = [a, b].map(|fill| fill.to_be_bytes().map(i32::from));
    (0..4).map(|i| [0, 3, 4, 2][i] * (a[i] - b[i]).pow(2)).sum()
}
