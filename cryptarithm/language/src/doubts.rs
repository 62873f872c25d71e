//! Spellings that have a meaning in the language, but that people also type for something else.
//!
//! Refusing them would turn real puzzles away, so each is read by the rules and pointed out.

use itertools::Itertools;
use puzzle_core::{Error, input::Source};

use crate::{
    Puzzle,
    alphabet::Mark,
    lexer::{self, Token},
    syntax::{Layout, Operator, Relation, Sign, Span},
};

/// Capitals that look alike in the Latin, Greek and Cyrillic scripts.
const LOOKALIKES: [&str; 15] = [
    "AΑА", "BΒВ", "CС", "EΕЕ", "HΗН", "IΙІ", "KΚК", "MΜМ", "NΝ", "OΟО", "PΡР", "TΤТ", "XΧХ", "YΥУ",
    "ZΖ",
];
/// With fewer than this, X may well be the main letter of a small puzzle.
const SKELETON_CROSSES: usize = 8;

impl Puzzle {
    /// Warnings about text that was read by the rules but may have been meant otherwise.
    ///
    /// ```
    /// let doubts = cryptarithm_language::Puzzle::parse("ABCDx4 = DCBA")?.doubts();
    /// assert_eq!(doubts[0].message(), "`x` is read as the letter X");
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn doubts(&self) -> Vec<Error> {
        let sources = self.sources.iter().zip(&self.alphabet.marks);
        let doubts = sources.flat_map(|(source, marks)| {
            [
                cross(source, marks).filter(|_| !self.rules.case_sensitive),
                small_not(source, marks),
                question(source, marks),
            ]
        });
        let others = [
            self.lookalikes(),
            self.bullet(),
            self.coefficient(),
            self.cases(),
            self.chain(),
            self.inexact_root(),
            self.wider_base(),
        ];
        doubts.chain(others).flatten().collect()
    }

    /// The tokens of each statement that is not in columns.
    fn inline_tokens(&self) -> impl Iterator<Item = (&Source, Vec<(Token, Span)>)> {
        let inline = self
            .statements
            .iter()
            .filter(|statement| statement.layout == Layout::Formula);
        inline.filter_map(|statement| {
            let source = &self.sources[statement.source];
            Some((
                source,
                lexer::tokens(source, statement.condition.span.clone()).ok()?,
            ))
        })
    }

    /// A constraint that starts with a dash and a space, as an item of a list does.
    fn bullet(&self) -> Option<Error> {
        self.inline_tokens().find_map(|(source, tokens)| {
            let [(Token::Sign(Sign::Minus), dash), (_, next), ..] = tokens.as_slice() else {
                return None;
            };
            (dash.end < next.start).then(|| {
                let doubt = source.error(dash.clone(), "this dash is read as a minus sign");
                doubt.with_help("remove a bullet, or write a minus with no space after it")
            })
        })
    }

    /// `2A` meant as a product. A word such as `A2`, `1A` or `2?` shows that digits are mixed in
    /// on purpose.
    fn coefficient(&self) -> Option<Error> {
        let mut first = None;
        for (source, tokens) in self.inline_tokens() {
            for (_, span) in tokens.into_iter().filter(|token| token.0 == Token::Word) {
                let word = &source.text()[span];
                let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
                let digits = &word[..word.len() - letters.len()];
                let is_mixed = letters.contains(|c: char| c.is_ascii_digit() || c == '?');
                if is_mixed || digits == "1" || digits.starts_with('0') {
                    return None;
                }
                if !digits.is_empty() {
                    first.get_or_insert((source, word, digits, letters));
                }
            }
        }
        let (source, word, digits, letters) = first?;
        let doubt = source.error_at(word, format!("`{word}` is read as one word, not a product"));
        Some(doubt.with_help(format!("for a product, write `{digits} * {letters}`")))
    }

    /// A letter that is written both small and as a capital.
    fn cases(&self) -> Option<Error> {
        let sources = self.sources.iter().zip(&self.alphabet.marks);
        let spellings = sources.flat_map(|(source, marks)| {
            marks
                .iter()
                .zip(glyphs(source, marks))
                .map(move |(mark, glyph)| (mark.unknown, source, glyph))
        });
        let cases = spellings
            .unique_by(|(letter, _, glyph)| (*letter, glyph.starts_with(char::is_lowercase)));
        let (letter, source, glyph) = cases.duplicates_by(|spelling| spelling.0).next()?;
        let message = format!(
            "small and capital {} are read as one letter",
            self.unknowns()[letter]
        );
        Some(
            source
                .error_at(glyph, message)
                .with_help("--case-sensitive keeps them apart"),
        )
    }

    /// A chain that looks like a long multiplication or division on one line.
    fn chain(&self) -> Option<Error> {
        let equal = Token::Relation(Relation::Equal);
        self.inline_tokens().find_map(|(source, tokens)| {
            let signs = tokens.iter().skip(1).step_by(2).map(|token| token.0).collect_vec();
            let has_words = tokens.iter().step_by(2).take(3).all(|(token, span)| *token == Token::Word && span.len() > 1);
            let is_long = match signs[..] {
                [Token::Operator(Operator::Times), _, Token::Sign(Sign::Plus), ..] | [Token::Operator(Operator::Over), _, Token::Sign(Sign::Minus), ..] => signs[3..].contains(&equal),
                _ => false,
            };
            (has_words && is_long && &source.text()[tokens[3].1.clone()] == "=").then(|| {
                let doubt = source.error(tokens[3].1.clone(), "this is read as a chain of equations");
                doubt.with_help("for a chain write `==`; a long multiplication or division has words of fitting lengths, and may have `;` before each row")
            })
        })
    }

    /// A root in an inequality, where a reader may expect any real number.
    fn inexact_root(&self) -> Option<Error> {
        self.inline_tokens().find_map(|(source, tokens)| {
            let is_root = |at: &usize| match tokens[*at..] {
                [(Token::Root(_), _), ..]
                | [
                    (Token::Power, _),
                    (Token::Open, _),
                    _,
                    (Token::Operator(Operator::Over), _),
                    ..,
                ] => true,
                [(_, ref name), (Token::Open, _), ..] => {
                    ["sqrt", "cbrt", "root"].contains(&&*source.text()[name.clone()].to_lowercase())
                }
                _ => false,
            };
            tokens.iter().find(
                |token| matches!(token.0, Token::Relation(relation) if relation != Relation::Equal),
            )?;
            let root = tokens[(0..tokens.len()).find(is_root)?].1.clone();
            Some(
                source
                    .error(root, "a root has a value only where it is exact")
                    .with_help("`isqrt` and `iroot` round down"),
            )
        })
    }

    /// Published calculations name their base in a heading, which is easily left out.
    fn wider_base(&self) -> Option<Error> {
        let letters = self.letters();
        (self.has_one_line() && self.rules.distinct && letters > usize::from(self.rules.base)).then(
            || {
                Error::new(format!("there are {letters} letters"))
                    .with_help(format!("try --base {letters}"))
            },
        )
    }

    /// Whether a calculation with its working is written on one line.
    pub fn has_one_line(&self) -> bool {
        self.statements
            .iter()
            .any(|statement| statement.layout == Layout::OneLine)
    }

    fn lookalikes(&self) -> Option<Error> {
        let names = &self.unknowns()[..self.letters()];
        LOOKALIKES.iter().find_map(|alike| {
            let (first, second) = names
                .iter()
                .filter(|name| alike.contains(*name))
                .next_tuple()?;
            Some(Error::new(format!(
                "{first} and {second} look alike, but are read as letters of different scripts"
            )))
        })
    }
}

fn glyphs<'a>(source: &'a Source, marks: &'a [Mark]) -> impl Iterator<Item = &'a str> {
    marks.iter().map(|mark| &source.text()[mark.span.clone()])
}

fn small_letters<'a>(source: &'a Source, marks: &'a [Mark]) -> Vec<&'a str> {
    glyphs(source, marks)
        .filter(|glyph| glyph.starts_with(char::is_lowercase))
        .collect()
}

/// An `x` that stands for "times" or for any digit.
fn cross(source: &Source, marks: &[Mark]) -> Option<Error> {
    let crosses = glyphs(source, marks)
        .filter(|glyph| matches!(*glyph, "x" | "X"))
        .collect_vec();
    let small = small_letters(source, marks);
    let stands_out =
        small.iter().all(|&glyph| glyph == "x") && small.len() < marks.len() && !small.is_empty();
    let abounds = crosses.len() >= SKELETON_CROSSES && 2 * crosses.len() > marks.len();
    let cross = if stands_out {
        small[0]
    } else {
        *crosses.first().filter(|_| abounds)?
    };
    let doubt = source.error_at(cross, format!("`{cross}` is read as the letter X"));
    Some(doubt.with_help("write `×` for times, and `?` for a hidden digit"))
}

/// `not -A > B` starts with the word NOT.
fn small_not(source: &Source, marks: &[Mark]) -> Option<Error> {
    let small = small_letters(source, marks);
    (small == ["n", "o", "t"] && marks.len() > small.len()).then(|| {
        let doubt = source.error_at(small[0], "`not` is read as the word NOT");
        doubt.with_help("to deny a condition that starts with a minus, put it in parentheses")
    })
}

/// A question mark after the last word, where nothing else is hidden.
fn question(source: &Source, marks: &[Mark]) -> Option<Error> {
    let [.., before, last] = marks else {
        return None;
    };
    let hidden = glyphs(source, marks).filter(|glyph| !glyph.starts_with(char::is_alphabetic));
    let text = source.text();
    let is_question = hidden.eq(["?"])
        && text[last.span.start..].trim_end() == "?"
        && before.span.end == last.span.start;
    is_question.then(|| source.error(last.span.clone(), "`?` is read as a hidden digit"))
}
