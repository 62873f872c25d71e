//! Long multiplications, divisions and roots on one line, as the American Cryptogram Association
//! prints them:
//!
//! ```text
//! SLEEP * BED = RLPOVD + RBDBRR + OPLCS = COVERED
//! DADDY / AKA = KM; - DYNA = ARMY; - ARKA = RA
//! AB'CD gives root EF; - G = HCD; - IJK = LM
//! ```
//!
//! The first two are chains of equations as well. They are read as calculations if the lengths of
//! their words fit one. The rows then get the places that columns would show.

use itertools::Itertools;
use puzzle_core::Result;

use super::Parser;
use crate::{
    alphabet::{glyphs, is_letter},
    layout::{
        division::{self, By},
        multiplication,
        row::{Row, Sheet},
    },
    lexer::Token,
    limits::{ZERO_PLACINGS, past},
    syntax::{Cell, Condition, Kind, Layout, Operator, Sign, Span, Statement},
};

/// The words of a statement, and the signs between them.
#[derive(Default)]
struct Chain {
    /// With the number of digits of each.
    words: Vec<(Span, usize)>,
    signs: String,
    /// That of a root, if its sign, its name or its groups of digits tell it.
    degree: Option<usize>,
    /// The token after it.
    end: usize,
}

impl Parser<'_> {
    /// Reads a calculation with its working, if one starts here. With `chains`, only a root.
    pub(super) fn one_line(&mut self, chains: bool) -> Result<Option<Statement>> {
        let Some(Chain {
            words,
            signs,
            degree,
            end,
        }) = self.chain()
        else {
            return Ok(None);
        };
        let span = self.tokens[self.at].1.start..self.tokens[end - 1].1.end;
        let length = words.iter().map(|word| word.1).collect_vec();
        let (head, working) = signs.split_at(signs.len().min(2));
        let subtracts = working
            .chars()
            .zip("-=".chars().cycle())
            .all(|(a, b)| a == b);
        let is_near = |length: usize, longest: usize| (longest - 1..=longest).contains(&length);
        // Which word has a row for each digit but its zeros, how many rows there are, and the degree.
        let (key, steps, degree) = match head {
            "*=" | "/=" if chains => return Ok(None),
            "*=" if working.len() > 1 && working.trim_start_matches('+') == "=" => {
                let (partials, total) = (&length[2..length.len() - 1], length[length.len() - 1]);
                let fits = partials
                    .iter()
                    .all(|&row| row == 1 || is_near(row, length[0] + 1));
                if !fits || partials.len() > length[1] || !is_near(total, length[0] + length[1]) {
                    return Ok(None);
                }
                (1, partials.len(), 0)
            }
            "/=" if subtracts && working.len() > 1 => {
                let fits = length[3..]
                    .iter()
                    .step_by(2)
                    .all(|&row| row == 1 || is_near(row, length[1] + 1));
                let steps = working.len().div_ceil(2);
                if !fits || steps > length[2] || !is_near(length[0], length[1] + length[2]) {
                    return Ok(None);
                }
                (2, steps, 1)
            }
            // With no working, `√` is the exact root of a formula.
            "r=" if working.is_empty() && degree.is_none_or(|_| words[0].0.len() == length[0]) => {
                return Ok(None);
            }
            "r=" | "g=" if subtracts => {
                let degree = degree.unwrap_or(if length[0].div_ceil(2) == length[1] {
                    2
                } else {
                    3
                });
                let steps = working.len().div_ceil(2);
                if length[0].div_ceil(degree) != length[1] || steps > length[1] {
                    let message =
                        "a root has a digit for each group of digits, and at most a row for each";
                    return Err(self.source.error(words[1].0.clone(), message));
                }
                (1, steps, degree)
            }
            _ => return Ok(None),
        };
        let row = |(span, _): (Span, usize)| Ok(Row::new(self.cells(span.clone())?, span));
        let rows: Vec<Row> = words.into_iter().map(row).collect::<Result<_>>()?;
        let mut readings = Vec::new();
        for places in self.placings(&rows[key], steps)? {
            let mut sheet = Sheet::new(self.source, span.clone(), self.alphabet, self.rules);
            if degree == 0 {
                let partials = places
                    .iter()
                    .zip(&rows[2..])
                    .map(|(&place, row)| row.at(place));
                multiplication::read(
                    &mut sheet,
                    &rows[..2],
                    &partials.collect_vec(),
                    &rows[rows.len() - 1],
                )?;
            } else {
                // What is left ends where the next multiple does.
                let ends = places
                    .iter()
                    .rev()
                    .flat_map(|place| [place * degree; 2])
                    .skip(1)
                    .chain([0]);
                let below = rows[key + 1..]
                    .iter()
                    .zip(ends)
                    .map(|(row, place)| row.at(place))
                    .collect_vec();
                if self.rules.distinct
                    && steps < length[key]
                    && !division::brings_down(sheet.alphabet, &rows[0], &below)
                {
                    continue;
                }
                let by = if degree == 1 {
                    By::Divisor(&rows[1])
                } else {
                    By::Root(degree)
                };
                division::state(&mut sheet, by, &rows[0], &rows[key], &below)?;
            }
            readings.push(sheet.finish(Layout::OneLine));
        }
        self.at = end;
        Ok(Some(<[_; 1]>::try_from(readings).map_or_else(
            |readings| {
                let kind = Kind::Any(
                    readings
                        .into_iter()
                        .map(|reading| reading.condition)
                        .collect(),
                );
                Statement::new(Condition { kind, span }, Layout::OneLine)
            },
            |[only]| only,
        )))
    }

    /// The ways for `steps` digits of `key` to have rows while the others are 0: their places, rising.
    fn placings(&self, key: &Row, steps: usize) -> Result<Vec<Vec<usize>>> {
        let Some(first) = (steps > 0).then(|| key.cells.len() - 1) else {
            return Ok(vec![Vec::new()]);
        };
        let all = (0..first)
            .combinations(steps - 1)
            .take(ZERO_PLACINGS + 1)
            .collect_vec();
        if all.len() > ZERO_PLACINGS {
            let what = "ways to place the zeros of this word";
            return Err(past(self.source, key.span.clone(), ZERO_PLACINGS, what)
                .with_help("write the calculation in columns"));
        }
        let is_letter =
            |cell| matches!(cell, Cell::Unknown(unknown) if !self.alphabet.is_hidden(unknown));
        let is_possible = |places: &Vec<usize>| {
            let cells = key
                .cells
                .iter()
                .rev()
                .copied()
                .enumerate()
                .filter(|cell| is_letter(cell.1));
            let (rowed, zeros): (Vec<_>, Vec<_>) = cells.partition(|cell| places.contains(&cell.0));
            (!self.rules.distinct || zeros.iter().map(|cell| cell.1).all_equal())
                && zeros
                    .iter()
                    .all(|zero| rowed.iter().all(|cell| cell.1 != zero.1))
        };
        Ok(all
            .into_iter()
            .update(|places| places.push(first))
            .filter(is_possible)
            .collect())
    }

    /// The statement that starts here, if it is only words with signs between them. A `;` or a
    /// line break before a sign does not end it, unless the calculation is whole by then.
    fn chain(&self) -> Option<Chain> {
        let (mut chain, mut at) = (Chain::default(), self.at);
        let (token, text) = (
            |at: usize| self.tokens[at].0,
            |at: usize| &self.source.text()[self.tokens[at].1.clone()],
        );
        let is = |at: usize, word: &str| text(at).eq_ignore_ascii_case(word);
        let is_break =
            |at: &usize| matches!(token(*at), Token::Semicolon | Token::Newline | Token::Comma);
        // Contests print `√` over cube roots too.
        if let Token::Root(degree) = token(at) {
            (chain.signs, chain.degree, at) = (
                "√".to_owned(),
                Some(degree).filter(|&degree| degree > 2),
                at + 1,
            );
        }
        loop {
            // Numbers belong to formulas, but for a remainder of 0 and the first square or cube.
            let start = self.tokens[at].1.start;
            (token(at) == Token::Word
                || token(at) == Token::Number
                    && text(at).len() == 1
                    && chain.words.len() > 1
                    && !chain.signs.starts_with('*'))
            .then_some(())?;
            while chain.words.is_empty()
                && token(at + 1) == Token::Tick
                && matches!(token(at + 2), Token::Word | Token::Number)
            {
                at += 2;
                chain.degree = Some(glyphs(text(at)).count()).filter(|size| (2..=3).contains(size));
            }
            let span = start..self.tokens[at].1.end;
            let digits = glyphs(&self.source.text()[span.clone()]).filter(|(_, glyph)| {
                is_letter(glyph) || glyph.starts_with(|c: char| c == '?' || c.is_ascii_digit())
            });
            chain.words.push((span, digits.count()));
            chain.end = at + 1;
            at = (at + 1..).find(|at| !is_break(at))?;
            let sign = match token(at) {
                _ if chain.words.len() == 1 && is(at, "gives") => {
                    let named = ["square", "cube"].iter().position(|name| is(at + 1, name));
                    chain.degree = named.map(|index| index + 2).or(chain.degree);
                    at += 1 + usize::from(named.is_some());
                    is(at, "root").then_some("g=")?
                }
                _ if at > chain.end
                    && chain.signs.starts_with('*')
                    && chain.signs.ends_with("+=") =>
                {
                    break;
                }
                Token::Operator(Operator::Times) => "*",
                Token::Word if at == chain.end && is(at, "x") => "*",
                Token::Operator(Operator::Over) => "/",
                Token::Sign(sign) => {
                    if sign == Sign::Plus {
                        "+"
                    } else {
                        "-"
                    }
                }
                Token::Relation(_) if matches!(text(at), "=" | "＝") => "=",
                _ if at > chain.end || token(at) == Token::End => break,
                _ => return None,
            };
            chain.signs += sign;
            at = (at + 1..).find(|&at| token(at) != Token::Newline)?;
        }
        chain.signs = chain.signs.replace("√g", "g").replace('√', "r");
        Some(chain)
    }
}
