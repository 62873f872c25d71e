//! A puzzle: its statements, its letters, and the digits that each letter may take.

use itertools::Itertools;
use puzzle_core::{Error, ErrorKind, Result, input::Source};

use crate::{
    Rules,
    alphabet::{Alphabet, glyphs},
    digits::Digits,
    layout,
    limits::{self, TooLarge},
    parser::Parser,
    syntax::{Cell, Condition, Expr, Layout, Span, Statement},
};

/// Constraints on letters that stand for digits.
///
/// ```
/// use cryptarithm_language::{Puzzle, Rules};
/// use puzzle_core::input::Source;
///
/// let columns = Source::new("money.txt", "  SEND\n+ MORE\n------\n MONEY\n");
/// let puzzle = Puzzle::read_as(vec![columns], Rules::default(), false)?;
/// assert_eq!(puzzle.unknowns().concat(), "DEMNORSY");
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) rules: Rules,
    pub(crate) sources: Vec<Source>,
    pub(crate) alphabet: Alphabet,
    pub(crate) statements: Vec<Statement>,
    /// Letters fixed by [`Puzzle::assign`], with their digits.
    pub(crate) assigned: Vec<(usize, u8)>,
}

/// A number that depends on the letters of a puzzle. See [`Puzzle::expression`].
#[derive(Clone, Debug)]
pub struct Expression {
    /// Which of the puzzle's sources it is written in.
    pub source: usize,
    /// Its syntax.
    pub expr: Expr,
}

/// A digit for each of a puzzle's [unknowns](Puzzle::unknowns). Solutions are ordered by those
/// digits, taking the letters alphabetically.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Assignment(pub(crate) Box<[u8]>);

impl Assignment {
    /// From the digits in the order of [`Puzzle::unknowns`]. Nothing is checked.
    #[inline]
    pub fn new(digits: impl Into<Box<[u8]>>) -> Self {
        Self(digits.into())
    }
    /// The digits, in the order of [`Puzzle::unknowns`].
    #[inline]
    pub fn digits(&self) -> &[u8] {
        &self.0
    }
}

impl Puzzle {
    /// Reads one text under the default rules.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read_as(vec![Source::new("puzzle", text)], Rules::default(), false)
    }

    /// Reads the texts. With `chains`, all that can be a chain of equations is read as one.
    pub fn read_as(sources: Vec<Source>, rules: Rules, chains: bool) -> Result<Self> {
        let mut alphabet = Alphabet::default();

        let mut statements = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            check_size(source)?;
            alphabet.marks.push(Vec::new());
            let end = source.text().len();
            let block = layout::find(source);
            let parts = match block {
                Some(block) => vec![
                    (0..block.start, false),
                    (block.clone(), true),
                    (block.end..end, false),
                ],
                None => vec![(0..end, false)],
            };
            for (span, in_columns) in parts {
                let read = if in_columns {
                    vec![layout::read(source, span, &mut alphabet, rules)?]
                } else {
                    layout::refuse_rules(source, span.clone())?;
                    Parser::new(source, span, &mut alphabet, rules)?.statements(chains)?
                };
                statements.extend(
                    read.into_iter()
                        .update(|statement| statement.source = index),
                );
            }
        }
        if statements.is_empty() {
            return Err(Error::new("the puzzle has no constraint")
                .with_help("give one, such as \"SEND + MORE = MONEY\""));
        }
        alphabet.close(&mut statements);
        let puzzle = Self {
            rules,
            sources,
            alphabet,
            statements,
            assigned: Vec::new(),
        };
        puzzle.refuse_doubts()?;
        Ok(puzzle)
    }

    /// Fixes letters, from a list such as `M=1, S=9`, `M=1 S=9` or `SEND=9567`.
    ///
    /// ```
    /// use puzzle_core::input::Source;
    ///
    /// let mut puzzle = cryptarithm_language::Puzzle::parse("A + B = 5")?;
    /// puzzle.assign(&Source::new("hint", "A=2"))?;
    /// assert!(puzzle.check(&[2, 3])? && !puzzle.check(&[1, 4])?);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn assign(&mut self, list: &Source) -> Result<()> {
        check_size(list)?;
        for item in list
            .text()
            .split([',', ';'])
            .flat_map(|part| match part.matches('=').count() {
                0 | 1 => vec![part.trim()],
                _ => part.split_whitespace().collect(),
            })
            .filter(|item| !item.is_empty())
        {
            let Some((word, digits)) = item.split_once('=') else {
                return Err(list.error_at(item, "expected a letter and its digit, such as M=1"));
            };
            let letters = glyphs(word.trim()).map(|(_, glyph)| glyph).collect_vec();
            let digits = match letters.len() {
                1 => vec![digits.trim()],
                _ => glyphs(digits.trim()).map(|(_, glyph)| glyph).collect(),
            };
            if letters.is_empty() || letters.len() != digits.len() {
                return Err(list.error_at(item, "expected one digit for each letter"));
            }
            for (letter, digit) in letters.into_iter().zip(digits) {
                let missing =
                    || list.error_at(letter, format!("`{letter}` is not a letter of the puzzle"));
                let unknown = self.unknown(letter).ok_or_else(missing)?;
                let digit = self
                    .rules
                    .digit(digit)
                    .map_err(|why| list.error_at(digit, why))?;
                self.assigned.push((unknown, digit));
            }
        }
        Ok(())
    }

    /// Reads a number made of this puzzle's letters. Its words may start with 0.
    pub fn expression(&mut self, source: Source) -> Result<Expression> {
        check_size(&source)?;
        let leading = self.alphabet.leading.len();
        self.alphabet.marks.push(Vec::new());
        let parser = Parser::new(
            &source,
            0..source.text().len(),
            &mut self.alphabet,
            self.rules,
        );
        let expr = parser.and_then(Parser::expression);
        self.alphabet.leading.truncate(leading);
        self.sources.push(source);
        let (source, expr) = (self.sources.len() - 1, expr?);
        self.coefficient()?;
        Ok(Expression { source, expr })
    }

    /// The letters in alphabetical order, then the hidden digits as `?1`, `?2`, … in reading order.
    pub fn unknowns(&self) -> &[String] {
        &self.alphabet.names
    }

    /// The number of the unknown with this name, in any spelling.
    pub fn unknown(&self, name: &str) -> Option<usize> {
        self.alphabet.find(name, self.rules)
    }

    /// Whether a calculation with its working is written on one line.
    pub fn has_one_line(&self) -> bool {
        self.statements
            .iter()
            .any(|statement| statement.layout == Layout::OneLine)
    }

    /// Whether its text means something else when it is read as written, with decimal numbers.
    /// Stored fingerprints cover the text, so they must tell the two apart.
    pub fn is_reread(&self) -> bool {
        self.alphabet.is_reread
    }

    /// The rules that the puzzle was read under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The constraints.
    pub fn syntax(&self) -> &[Statement] {
        &self.statements
    }

    /// The texts that it was read from, and then those of its expressions.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The cells of each word of the syntax.
    pub fn words(&self) -> &[Vec<Cell>] {
        &self.alphabet.words
    }

    /// The unknowns that start a written word of two or more digits.
    pub fn leading(&self) -> &[usize] {
        &self.alphabet.leading
    }

    /// The letters that [`assign`](Self::assign) has fixed, with their digits.
    pub fn assigned(&self) -> &[(usize, u8)] {
        &self.assigned
    }

    /// Whether an unknown is a hidden digit, and not a letter.
    pub fn is_hidden(&self, unknown: usize) -> bool {
        unknown >= self.letters()
    }

    /// How many of the unknowns are letters. They come first.
    pub fn letters(&self) -> usize {
        self.unknowns()
            .partition_point(|name| !name.starts_with('?'))
    }

    /// The digits that the rules leave to each unknown.
    pub fn domains(&self) -> Vec<Digits> {
        let mut domains = vec![self.rules.digits; self.unknowns().len()];
        if !self.rules.leading_zeros {
            for &unknown in &self.alphabet.leading {
                domains[unknown] -= Digits::only(0);
            }
        }
        for &(unknown, digit) in &self.assigned {
            domains[unknown] &= Digits::only(digit);
        }
        domains
    }

    /// The unknowns of a condition, in rising order.
    pub fn unknowns_of(&self, condition: &Condition) -> Vec<usize> {
        let mut unknowns = Vec::new();
        condition.words(&mut |word| {
            unknowns.extend(self.alphabet.words[word].iter().filter_map(Cell::unknown))
        });
        unknowns.into_iter().sorted_unstable().dedup().collect()
    }

    /// The refusal of a value in the bytes `span` of a source.
    pub fn too_large(&self, source: usize, span: &Span, cause: TooLarge) -> Error {
        self.sources[source]
            .error(span.clone(), cause.message())
            .with_kind(ErrorKind::Limit)
    }
}

fn check_size(source: &Source) -> Result<()> {
    if source.text().len() > limits::TEXT_BYTES {
        let (name, limit) = (source.name(), limits::TEXT_BYTES);
        return Err(
            Error::new(format!("{name} is past the limit of {limit} bytes"))
                .with_kind(ErrorKind::Limit),
        );
    }
    Ok(())
}

pub(crate) fn hash_error(source: &Source, hash: &str) -> Error {
    source
        .error_at(hash, "this `#` could be a hidden digit or a comment")
        .with_help("a hidden digit is `?`; a comment is a space, `#` and some words")
}

pub(crate) fn check_length(source: &Source, span: Span, digits: usize) -> Result<()> {
    if digits > limits::WORD_LENGTH {
        return Err(limits::past(
            source,
            span,
            limits::WORD_LENGTH,
            "digits in a word or number",
        ));
    }
    Ok(())
}
