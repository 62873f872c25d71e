//! One set of names a line, in optional braces. `#` starts a comment, and double quotes keep any
//! name whole, as in a spreadsheet.

use hashbrown::HashMap;
use itertools::Itertools;

use crate::{
    Error, Result,
    hitting_set::{MAX_ELEMENTS, Problem, lists::Lists},
    input::Source,
};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
const QUOTES: [char; 2] = ['"', '“'];

/// Lines of names, with their order and repeats.
pub struct Written<'a> {
    pub source: &'a Source,
    pub lines: Vec<&'a str>,
    pub sets: Lists<usize>,
    /// Where each name first appears.
    pub names: Vec<&'a str>,
    pub numbers: HashMap<&'a str, usize>,
    /// Each line that has a name twice, with that name.
    pub repeats: Vec<(&'a str, &'a str)>,
    /// For each name, the last line that had it.
    last_line: Vec<usize>,
}

impl<'a> Written<'a> {
    pub fn new(source: &'a Source) -> Self {
        let (lines, sets, names, numbers, repeats, last_line) = Default::default();
        Self {
            source,
            lines,
            sets,
            names,
            numbers,
            repeats,
            last_line,
        }
    }

    pub fn push(&mut self, line: &'a str, names: &[&'a str]) -> Result<()> {
        let mut repeat = None;
        self.lines.push(line);
        self.sets.push(names.iter().map(|&name| {
            let number = *self.numbers.entry(name).or_insert_with(|| {
                self.names.push(name);
                self.last_line.push(0);
                self.names.len() - 1
            });
            if std::mem::replace(&mut self.last_line[number], self.lines.len()) == self.lines.len()
            {
                repeat = Some((line, name));
            }
            number
        }));
        self.repeats.extend(repeat);
        let fault = || format!("the number of elements is past the limit of {MAX_ELEMENTS}");
        (self.names.len() <= MAX_ELEMENTS)
            .then_some(())
            .ok_or_else(|| self.source.error_at(line, fault()))
    }

    pub fn is_quoted(&self, name: &str) -> bool {
        self.source.text()[..self.source.offset(name)].ends_with(QUOTES)
    }

    /// Names that are just the numbers from 1 keep them, so that solution files and exports agree.
    pub fn problem(&self, what: &str) -> Result<Problem> {
        if self.lines.is_empty() {
            return Err(Error::new(format!("{} has no {what}", self.source.name()))
                .with_help("write one a line, such as `a b`"));
        }
        let count = self.names.len();
        let own = |name: &&str| {
            name.parse::<usize>()
                .ok()
                .filter(|&it| it <= count && !name.starts_with(['0', '+']))
                .map(|it| it - 1)
        };
        let places: Option<Vec<usize>> = self.names.iter().map(own).collect();
        let place = |&e: &usize| places.as_ref().map_or(e, |places| places[e]);
        let mut names = vec![String::new(); count];
        for (e, name) in self.names.iter().enumerate() {
            names[place(&e)] = name.replace("\"\"", "\"");
        }
        Problem::new(count, self.sets.iter().map(|set| set.iter().map(place)))?.with_names(names)
    }
}

/// What parts the names of a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Parting {
    Spaces,
    /// The file has a comma, semicolon or tab between two names, so a name may hold spaces.
    Delimiters,
    /// Every word is numbers or single letters with as many commas between them, as in `1,1 1,2`.
    Coordinates,
}

impl Parting {
    pub fn of<'a>(source: &Source, lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        let mut names = Vec::new();
        let mut suspects = lines.clone().filter(|line| line.contains(DELIMITERS));
        if !suspects.any(|line| Self::Spaces.split(source, line, &mut names) == Ok(true)) {
            return Self::Spaces;
        }
        let (mut commas, mut has_several) = (None, false);
        let is_text = |(a, b): (char, char)| a.is_alphabetic() && b.is_alphabetic();
        let mut fits = |name: &&str| {
            let count = name.matches(',').count();
            count > 0
                && count == *commas.get_or_insert(count)
                && !name.chars().tuple_windows().any(is_text)
        };
        let all_fit = lines.into_iter().all(|line| {
            let is_split = Self::Coordinates.split(source, line, &mut names).is_ok();
            has_several |= names.len() > 1;
            is_split && (names.is_empty() || !line.contains(QUOTES)) && names.iter().all(&mut fits)
        });
        if all_fit && has_several {
            Self::Coordinates
        } else {
            Self::Delimiters
        }
    }

    /// Gives `visit` each line that has names or braces.
    pub fn each<'a>(
        self,
        source: &Source,
        lines: impl Iterator<Item = &'a str>,
        mut visit: impl FnMut(&'a str, &[&'a str]) -> Result<()>,
    ) -> Result<()> {
        let mut names = Vec::new();
        for line in lines {
            self.split(source, line, &mut names)?;
            if !names.is_empty() || is_braced(line) {
                visit(line, &names)?;
            }
        }
        Ok(())
    }

    /// Finds a line's names, and whether a delimiter stands between two. A CSV reader would not do:
    /// it knows neither braces, comments nor mixed delimiters, and gives no places for errors.
    fn split<'a>(self, source: &Source, line: &'a str, names: &mut Vec<&'a str>) -> Result<bool> {
        names.clear();
        // A spreadsheet's `sep=;`, or the fence of pasted Markdown.
        if line.starts_with("```") || (line.starts_with("sep=") && line.trim_end().len() <= 5) {
            return Ok(false);
        }
        let braced = is_braced(line);
        let (mut rest, mut open) = (&line.trim_start()[usize::from(braced)..], braced);
        let (mut delimited, mut begun) = (false, false);
        loop {
            let field =
                rest.trim_start_matches(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
            if field.is_empty() || field.starts_with('#') {
                return if open {
                    Err(source.error_at(line, "this set lacks its `}`"))
                } else {
                    Ok(delimited)
                };
            } else if open && field.starts_with('}') {
                (open, rest) = (false, &field[1..]);
                continue;
            } else if field.starts_with(['{', '}']) || (braced && !open) {
                let help = "quote a name that holds braces; for edges with attributes pass `--format vertex-cover` or `--format dominating-set`";
                return Err(source
                    .error_at(field, "expected one set a line")
                    .with_help(help));
            }
            delimited |= std::mem::replace(&mut begun, true)
                && rest[..rest.len() - field.len()].contains(DELIMITERS);
            let name;
            (name, rest) = self
                .name(field)
                .ok_or_else(|| source.error_at(field, "this quote is not closed"))?;
            // A spreadsheet may quote its empty cells.
            names.extend(Some(name).filter(|name| !name.is_empty()));
        }
    }

    /// The name that begins `text`, and what follows. In quotes, a doubled `"` stands for one.
    fn name(self, text: &str) -> Option<(&str, &str)> {
        if let Some(inside) = text.strip_prefix('“') {
            return inside.split_once('”');
        } else if let Some(inside) = text.strip_prefix('"') {
            let mut end = inside.find('"')?;
            while inside[end..].starts_with("\"\"") {
                end += 2 + inside[end + 2..].find('"')?;
            }
            return Some((&inside[..end], &inside[end + 1..]));
        }
        let (mut after_space, mut bracketed) = (false, false);
        let end = text.find(|c: char| {
            let opens = std::mem::replace(&mut after_space, c.is_whitespace())
                && (c == '#' || QUOTES.contains(&c));
            bracketed = c == '(' || (bracketed && c != ')');
            matches!(c, '{' | '}' | ';' | '\t')
                || match self {
                    Self::Spaces => c == ',' || after_space,
                    Self::Delimiters => c == ',' || opens,
                    Self::Coordinates => after_space && !bracketed,
                }
        });
        let (name, rest) = text.split_at(end.unwrap_or(text.len()));
        Some((name.trim_end().trim_end_matches(','), rest))
    }
}

pub fn is_braced(line: &str) -> bool {
    line.trim_start().starts_with('{')
}

/// Whether a name needs no quotes to be taken for one: it is no label or bare sign, and has no `|`,
/// ` = ` or lone bracket.
pub fn is_plain(name: &str) -> bool {
    let count = |brackets: [char; 2]| name.matches(brackets).count();
    name.split(' ')
        .next()
        .is_some_and(|word| word.contains(char::is_alphanumeric))
        && !name.ends_with(':')
        && ![": ", " = ", "|"].iter().any(|sign| name.contains(sign))
        && count(['(', '[']) == count([')', ']'])
}
