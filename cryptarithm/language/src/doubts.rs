//! Spellings that have a meaning in the language, but that people also type for something else.
//!
//! Each is refused with both readings, unless the rules say to read the text as it is written.

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::{Result, input::Source};

use crate::{
    Puzzle, Rules,
    alphabet::{glyphs, is_letter, letter_name, refuse_lookalikes},
    lexer::{self, Token},
    syntax::{Relation, Sign},
};

/// With fewer than this, X may well be the main letter of a small puzzle.
const SKELETON_CROSSES: usize = 8;

impl Rules {
    /// Refuses `part` of a source, which may be `meant` as one thing but is `written` as another.
    /// `remedy` says how to spell the former.
    pub fn doubt(
        &self,
        source: &Source,
        part: &str,
        [meant, written]: [&str; 2],
        remedy: &str,
    ) -> Result<()> {
        if self.as_written {
            return Ok(());
        }
        let error = source.error_at(part, format!("`{part}` could be {meant}, or {written}"));
        Err(error.with_help(format!("{remedy}; or give --as-written for the latter")))
    }
}

impl Puzzle {
    pub(crate) fn refuse_doubts(&self) -> Result<()> {
        if self.rules.as_written {
            return Ok(());
        }
        refuse_lookalikes(&self.unknowns()[..self.letters()])?;
        let mut formulas = Vec::new();
        for statement in self.statements.iter().filter(|it| !it.in_columns()) {
            let source = &self.sources[statement.source];
            let mut tokens = lexer::tokens(source, statement.condition.span.clone())?;
            lexer::split_factorials(source.text(), &mut tokens);
            let spelt = tokens
                .into_iter()
                .map(|(token, span)| (token, &source.text()[span]));
            formulas.push((source, spelt.collect_vec()));
        }
        let all = || formulas.iter().flat_map(|formula| &formula.1);
        if !self.rules.case_sensitive {
            self.cross(
                all().all(|token| {
                    matches!(
                        token.0,
                        Token::Word | Token::Number | Token::End | Token::Relation(Relation::Equal)
                    )
                }) && formulas.len() == self.statements.len(),
            )?;
            self.cases()?;
        }
        let has_factorial = all().any(|&(token, text)| {
            token == Token::Factorial || text.eq_ignore_ascii_case("factorial")
        });
        let has_capitals = self
            .spelt()
            .any(|(_, word)| word.contains(char::is_uppercase));
        for (source, tokens) in &formulas {
            self.signs(source, tokens, has_factorial, has_capitals)?;
        }
        self.coefficient()?;
        self.question()?;
        self.wider_base()
    }

    /// Each word and row, as it is written.
    fn spelt(&self) -> impl Iterator<Item = (&Source, &str)> {
        self.alphabet.spelt.iter().map(|(source, span)| {
            let source = &self.sources[*source];
            (source, &source.text()[span.clone()])
        })
    }

    fn signs(
        &self,
        source: &Source,
        tokens: &[(Token, &str)],
        has_factorial: bool,
        has_capitals: bool,
    ) -> Result<()> {
        let doubt = |part, readings, remedy| self.rules.doubt(source, part, readings, remedy);
        let touch = |left: &str, right: &str| left.as_bytes().as_ptr_range().end == right.as_ptr();
        match *tokens {
            [(Token::Sign(Sign::Minus), dash), (_, next), ..] if !touch(dash, next) => {
                doubt(
                    dash,
                    ["the bullet of a list", "a minus sign"],
                    "remove a bullet",
                )?;
            }
            [(_, label), (_, colon @ ":"), _, (next, _), ..]
                if matches!(next, Token::Sign(_) | Token::Operator(_))
                    || has_capitals && label.contains(char::is_lowercase) =>
            {
                doubt(
                    colon,
                    ["the end of a title", "a division"],
                    "put a title on a line of its own, after `#`",
                )?;
            }
            _ => {}
        }
        if let [.., (Token::Word, word), (Token::Factorial, mark), _] = *tokens
            && cells(word).count() > 2
        {
            doubt(
                mark,
                ["the end of an exclamation", "a factorial"],
                "remove an exclamation mark",
            )?;
        }
        for (&(_, before), &(token, text), &(_, after)) in tokens.iter().tuple_windows() {
            // `A!=BC` would go without saying as an inequality.
            let is_idle = tokens.len() == 4 && before.len() == 1 && after.len() > 1;
            if text == "!=" && touch(before, text) && (has_factorial || is_idle) {
                doubt(
                    text,
                    ["a factorial and `=`", "\"is not equal to\""],
                    "write `! =` or `≠`",
                )?;
            }
            if before == "not" && token == Token::Sign(Sign::Minus) && has_capitals {
                doubt(
                    before,
                    ["a denial", "the word NOT"],
                    "put what is denied in parentheses",
                )?;
            }
        }
        Ok(())
    }

    /// An `x` that stands for "times" or for any digit. A puzzle `is_bare` if it has no operator.
    fn cross(&self, is_bare: bool) -> Result<()> {
        let letters = || {
            self.spelt()
                .flat_map(|(_, word)| cells(word))
                .filter(|cell| is_letter(cell))
        };
        let is_cross = |cell: &str| matches!(cell, "x" | "X");
        let crosses = letters().filter(|cell| is_cross(cell)).count();
        let abounds = crosses >= SKELETON_CROSSES && 2 * crosses > letters().count();
        for (source, word) in self.spelt() {
            let cells = cells(word).collect_vec();
            let is_small = |cell: &&str| cell.starts_with(char::is_lowercase);
            // The capital that starts a name does not set its `x` apart.
            let is_mixed = !cells[usize::from(is_letter(cells[0]))..]
                .iter()
                .all(is_small);
            for (at, &cell) in cells.iter().enumerate().filter(|cell| is_cross(cell.1)) {
                let is_inside =
                    (1..cells.len() - 1).contains(&at) && (cell == "x" || !word.contains('x'));
                if abounds || cell == "x" && is_mixed || is_bare && is_inside {
                    let readings = ["\"times\" or a hidden digit", "the letter X"];
                    self.rules.doubt(
                        source,
                        cell,
                        readings,
                        "write `×` for times, and `?` for a hidden digit",
                    )?;
                }
            }
        }
        Ok(())
    }

    /// A letter that is both small and a capital in one word, or in words of the same letters.
    fn cases(&self) -> Result<()> {
        let (mut groups, mut seen) = (HashMap::new(), HashMap::new());
        for (source, word) in self.spelt() {
            let cells = cells(word).collect_vec();
            let letters = cells.iter().map(|cell| letter_name(cell)).collect_vec();
            let next = groups.len();
            let group = *groups
                .entry(letters.iter().sorted().join(""))
                .or_insert(next);
            let is_name = cells.len() > 2 && !cells[1..].concat().contains(char::is_uppercase);
            for (cell, letter) in cells.into_iter().zip(letters).skip(is_name.into()) {
                let is_small = cell.starts_with(char::is_lowercase);
                if *seen.entry((group, letter)).or_insert(is_small) != is_small {
                    let other = if is_small {
                        cell.to_uppercase()
                    } else {
                        cell.to_lowercase()
                    };
                    let readings = ["a letter of its own", &format!("the same as `{other}`")];
                    self.rules.doubt(
                        source,
                        cell,
                        readings,
                        "give --case-sensitive to keep them apart",
                    )?;
                }
            }
        }
        Ok(())
    }

    /// `2A` meant as a product. A word such as `A2`, `1A` or `2?` shows that digits are mixed in
    /// on purpose, and so does a calculation with its working.
    pub(crate) fn coefficient(&self) -> Result<()> {
        let mut first = None;
        for (source, word) in self.spelt() {
            let letters = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
            let digits = word[..word.len() - letters.len()].trim_end();
            let is_mixed = letters.contains(|c: char| c.is_ascii_digit() || c == '?');
            if is_mixed || !letters.is_empty() && (digits == "1" || digits.starts_with('0')) {
                return Ok(());
            }
            if !digits.is_empty() && !letters.is_empty() {
                first.get_or_insert((source, word, digits, letters));
            }
        }
        let is_worked = self.has_one_line() || self.statements.iter().any(|it| it.in_columns());
        first
            .filter(|_| !is_worked)
            .map_or(Ok(()), |(source, word, digits, letters)| {
                let remedy = format!("write `{digits} * {letters}` for a product");
                self.rules
                    .doubt(source, word, ["a product", "one word"], &remedy)
            })
    }

    /// A question mark after the last word of a line, where nothing else is hidden.
    fn question(&self) -> Result<()> {
        let hidden = self.unknowns().len() - self.letters();
        let Some((source, span)) = self.alphabet.spelt.iter().find(|(source, span)| {
            let (before, after) = self.sources[*source].text().split_at(span.end);

            hidden == 1
                && before[span.start..]
                    .strip_suffix('?')
                    .is_some_and(|word| word.ends_with(char::is_alphabetic))
                && lexer::ends_line(after)
        }) else {
            return Ok(());
        };
        let source = &self.sources[*source];
        let readings = ["the end of a question", "a hidden digit"];
        self.rules.doubt(
            source,
            &source.text()[span.end - 1..span.end],
            readings,
            "remove a question mark",
        )
    }

    /// Published calculations name their base in a heading, which is easily left out.
    fn wider_base(&self) -> Result<()> {
        let (letters, base) = (self.letters(), self.rules.base);
        match self.spelt().next() {
            Some((source, word))
                if self.has_one_line()
                    && self.rules.distinct
                    && (usize::from(base) + 1..=36).contains(&letters) =>
            {
                let meant = format!("in base {letters}, as the calculation has {letters} letters");
                let written = format!("in base {base}, where it has no solution");
                self.rules.doubt(
                    source,
                    word,
                    [&meant, &written],
                    &format!("give --base {letters}"),
                )
            }
            _ => Ok(()),
        }
    }
}

fn cells(word: &str) -> impl Iterator<Item = &str> {
    glyphs(word)
        .map(|glyph| glyph.1)
        .filter(|glyph| !glyph.trim().is_empty())
}
