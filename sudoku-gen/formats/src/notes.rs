//! Words beside a grid that are not read: a name, a rating, a title. One that could be a rule is
//! refused, unless the puzzle has that rule anyway.

use sudoku_board::Puzzle;
use sudoku_board::rules::Kind;

use crate::rules::{letters, places};
use crate::{Fault, Options};

/// A word that holds one of these names a variant. The puzzle may have the family that follows.
const STEMS: &str = "knight:anti-knight antiking:anti-king diagonal:x sudokux:x xsudoku:x \
    killer:killer jigsaw:jigsaw irregular:jigsaw nonomino:jigsaw squiggly:jigsaw windoku:windoku \
    hyper:windoku thermo:thermo kropki:kropki sandwich:sandwich palindrom:palindrome renban:renban \
    whisper:whispers quadruple:quadruple disjoint:disjoint consec:non-consecutive oddeven:odd-even \
    evenodd:odd-even entrop modular nabner zipper fortress skyscrapers argyle asterisk girandola \
    centerdot centredot futoshiki greater inequalit samurai toroidal miracle lockout parity \
    taxicab queen bishop battenburg constraint orthogonal adjacent neighbo forbid negative";
/// So do these whole words, or else they are the prose of a rule.
const WORDS: &str = "x:x xv:xv king:anti-king kings:anti-king cage:killer cages:killer arrow:arrow \
    arrows:arrow dot:kropki dots:kropki odd:odd-even even:odd-even clone:clone clones:clone \
    between:between minimum:min-max maximum:min-max min:min-max max:min-max region:jigsaw \
    regions:jigsaw ratio:kropki anti non sum sums xsum xsums rule rules must cannot digits cells \
    touch touching repeat repeats differ contain contains increase increasing apply applies \
    magic indexing offset shaded fog";

fn entries(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split(' ')
        .map(|entry| entry.split_once(':').unwrap_or((entry, "")))
}

pub(crate) fn check(text: &str, puzzle: &Puzzle, options: &Options) -> Result<(), Fault> {
    if options.ignores_notes || !text.contains(char::is_alphabetic) {
        return Ok(());
    }
    let mut families = puzzle.rules().families();
    for variant in &options.variants {
        let kinds = variant.kinds().iter().chain(variant.marks());
        families.extend(kinds.map(|kind| kind.spec().family));
    }
    let has_little = puzzle.rules().has(Kind::LittleKiller);
    families.extend(has_little.then_some("killer"));
    // These are techniques.
    let text = text
        .to_lowercase()
        .replace("rule of 45", "")
        .replace("x-wing", "")
        .replace("x-chain", "");
    let words = text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
    let is_doubtful = |word: &&str| {
        let joined = String::from_iter(letters(word));
        let stems = entries(STEMS).filter(|(stem, _)| joined.contains(stem));
        let mut named = Vec::from_iter(stems);
        if named.is_empty() {
            let is_part = |own| word.split(['-', '_']).any(|part| part == own);
            named.extend(entries(WORDS).filter(|&(own, _)| is_part(own)));
        }
        let is_anti = joined.starts_with("anti") && named.is_empty();
        is_anti || places(word).is_some() || named.iter().any(|it| !families.contains(&it.1))
    };
    let mut words = words.filter(|word| word.contains(char::is_alphabetic));
    words.find(is_doubtful).map_or(Ok(()), |word| {
        Err(format!(
            "{word:?} may be part of a rule that is not known or not stated in full: state it, \
             put it on a line that starts with `#`, or give --ignore-notes"
        ))
    })
}
