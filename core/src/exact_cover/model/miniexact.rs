//! The two formats of miniexact. In both, lines mean nothing and `$7` is a cost.

use std::iter::{self, Peekable};

use super::{
    dlx_reader::{Reader, Text, bounds},
    matrix::Bounds,
};
use crate::{Result, input::Source};

const SIGNS: [char; 7] = ['<', '>', '[', ']', ':', ';', '$'];
/// An item that no option holds takes no text, so a header alone could ask for any memory.
const MOST_UNWRITTEN_ITEMS: usize = 1 << 16;

struct Tokens<'a, I: Iterator<Item = &'a str>> {
    source: &'a Source,
    rest: Peekable<I>,
}

fn tokens(source: &Source) -> Tokens<'_, impl Iterator<Item = &str>> {
    let is_comment = |line: &str| {
        ["|", "//"]
            .iter()
            .any(|mark| line.trim_start().starts_with(mark))
    };
    let words = source
        .text()
        .lines()
        .filter(move |line| !is_comment(line))
        .flat_map(str::split_whitespace);
    let rest = words.flat_map(|mut word| {
        iter::from_fn(move || {
            let token;
            (token, word) = word.split_at(word.find(SIGNS).map_or(word.len(), |at| at.max(1)));
            (!token.is_empty()).then_some(token)
        })
    });
    Tokens {
        source,
        rest: rest.peekable(),
    }
}

pub fn is_announced(source: &Source) -> bool {
    let mut text = tokens(source);
    if text.skip("p") {
        return (text.skip("xc") || text.skip("xcc")) && text.number("").is_ok();
    }
    text.skip("<") && source.text().contains('>')
}

pub fn read(source: &Source) -> Result<Text> {
    let (mut text, mut reader) = (tokens(source), Reader::new(source));
    let is_numbered = text.skip("p");
    match is_numbered {
        true => text.counts(&mut reader)?,
        false => text.items(&mut reader)?,
    }
    let end = if is_numbered { "0" } else { ";" };
    while let Some(&first) = text.rest.peek() {
        let mut last = text.next();
        // Only the last `;` may be missing.
        while last != end && (is_numbered || !last.is_empty()) {
            if last == "$" {
                let cost = text.next();
                reader.cost(cost, cost)?;
            } else if last.is_empty() || last.starts_with(SIGNS) {
                return Err(source.error_at(
                    last,
                    format!("expected an item, or the `{end}` that ends an option"),
                ));
            } else {
                let color = match is_numbered {
                    true => text.rest.next_if(|word| word.starts_with('-')),
                    false => text.skip(":").then(|| text.name("a colour")).transpose()?,
                };
                reader.enter(last, reader.item(last)?, color)?;
            }
            last = text.next();
        }
        reader.close(first, last);
    }
    Ok(reader.finish())
}

impl<'a, I: Iterator<Item = &'a str>> Tokens<'a, I> {
    /// The next token, or the empty place at the end.
    fn next(&mut self) -> &'a str {
        let text = self.source.text().trim_end();
        self.rest.next().unwrap_or(&text[text.len()..])
    }

    fn skip(&mut self, sign: &str) -> bool {
        self.rest.next_if_eq(&sign).is_some()
    }

    fn name(&mut self, what: &str) -> Result<&'a str> {
        let name = self.next();
        let is_name = !name.is_empty() && !name.starts_with(SIGNS);
        is_name
            .then_some(name)
            .ok_or_else(|| self.source.error_at(name, format!("expected {what}")))
    }

    fn number(&mut self, what: &str) -> Result<(&'a str, u32)> {
        let word = self.next();
        let number = word
            .parse()
            .map_err(|_| self.source.error_at(word, format!("expected {what}")));
        Ok((word, number?))
    }

    /// `xc PRIMARY SECONDARY`.
    fn counts(&mut self, reader: &mut Reader) -> Result<()> {
        if !self.skip("xc") && !self.skip("xcc") {
            return Err(self.source.error_at(self.next(), "expected `xc` or `xcc`"));
        }
        let (word, primary) = self.number("the number of primary items")?;
        let all = u64::from(primary) + u64::from(self.number("the number of secondary items")?.1);
        let most = self.source.text().len() + MOST_UNWRITTEN_ITEMS;
        if all > most as u64 {
            return Err(self.source.error_at(
                word,
                format!("a file of this size has a limit of {most} items"),
            ));
        }
        (1..=all).try_for_each(|item| {
            let is_primary = item <= primary.into();
            reader.declare(
                &item.to_string(),
                if is_primary {
                    Bounds::primary(1, 1)
                } else {
                    Bounds::SECONDARY
                },
            )
        })
    }

    /// `< a b:2 c:1;3 > [ x y ]`.
    fn items(&mut self, reader: &mut Reader) -> Result<()> {
        if !self.skip("<") {
            return Err(self
                .source
                .error_at(self.next(), "expected `<` and the items, or `p xc`"));
        }
        while !self.skip(">") {
            let (name, mut times) = (self.name("an item or `>`")?, [1, 1]);
            if self.skip(":") {
                times = [self.number("a multiplicity")?.1; 2];
                if self.skip(";") || self.skip(":") {
                    times[1] = self.number("an upper bound")?.1;
                }
            }
            reader.declare(name, bounds(self.source, name, times)?)?;
        }
        let has_secondary = self.skip("[");
        while has_secondary && !self.skip("]") {
            reader.declare(self.name("an item or `]`")?, Bounds::SECONDARY)?;
        }
        Ok(())
    }
}
