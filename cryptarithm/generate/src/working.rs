//! A calculation on random numbers, written out with its working in a keyword's letters.

use cryptarithm_language::alphabet::glyphs;
use itertools::Itertools;

use crate::{Form, Keyword};

impl Keyword {
    fn word(&self, number: u128) -> String {
        let base = u128::from(self.base());
        let above = if number < base {
            String::new()
        } else {
            self.word(number / base)
        };
        above + &self.letters[(number % base) as usize]
    }

    /// A calculation on one line, and in columns. `number` draws so many digits, none below a bound.
    pub(crate) fn write(
        &self,
        form: Form,
        growth: u32,
        number: &mut dyn FnMut(u32, u32) -> u128,
    ) -> (String, String) {
        let (base, word) = (u128::from(self.base()), |number| self.word(number));
        // Each row with the number of places short of the units that it ends. An empty one is a rule.
        let (line, rows): (String, Vec<(String, u32)>) = match form {
            Form::Equations => {
                let [a, b, c, d] = [0; 4].map(|_| number(4 + growth, 0));
                let sides = [
                    [word(a), format!("+ {}", word(b)), word(a + b)],
                    [word(c + d), format!("- {}", word(c)), word(d)],
                ];
                let rows = sides
                    .iter()
                    .map(|[a, b, c]| [a, b, "", c].map(|row| (row.to_owned(), 0)).to_vec())
                    .collect_vec();
                (
                    sides
                        .iter()
                        .map(|[a, b, c]| format!("{a} {b} = {c}"))
                        .join("; "),
                    rows.join(&(" ".to_owned(), 0)),
                )
            }
            Form::Multiplication => {
                let (factor, times) = (number(4 + growth, 0), number(3, 2));
                let partials = (0..3)
                    .map(|place| (word(factor * (times / base.pow(place) % base)), place))
                    .collect_vec();
                let [a, b, total] = [factor, times, factor * times].map(word);
                let line = format!(
                    "{a} * {b} = {} = {total}",
                    partials.iter().map(|row| &row.0).join(" + ")
                );
                let top = [a, format!("× {b}"), String::new()].map(|row| (row, 0));
                (
                    line,
                    [&top[..], &partials, &[(String::new(), 0), (total, 0)]].concat(),
                )
            }
            _ => {
                let (degree, length) = match form {
                    Form::Division => (1, 3),
                    Form::SquareRoot => (2, 3 + growth),
                    _ => (3, 2 + growth),
                };
                let (divisor, result) = (
                    if degree == 1 {
                        number(3 + growth, 0)
                    } else {
                        1
                    },
                    number(length, 1),
                );
                let exact = |result: u128| divisor * result.pow(degree);
                let whole = exact(result) + number(16, 0) % (exact(result + 1) - exact(result));
                let (top, above, under) = (word(whole), word(result), word(divisor));
                let (mut line, sign) = match degree {
                    1 => (format!("{top} / {under} = {above}"), format!("{under} )")),
                    _ => {
                        let groups = glyphs(&top).map(|glyph| glyph.1).collect_vec();
                        let groups = groups
                            .rchunks(degree as usize)
                            .rev()
                            .map(<[_]>::concat)
                            .join("'");
                        (
                            format!("{groups} gives root {above}"),
                            ["√", "∛"][degree as usize - 2].to_owned(),
                        )
                    }
                };
                let mut rows = vec![(above, 0), (String::new(), 0), (format!("{sign} {top}"), 0)];
                for place in (0..length).rev() {
                    let (head, next) = (result / base.pow(place), place.saturating_sub(1) * degree);
                    let taken = word(exact(head) - exact(head - head % base));
                    let left = word((whole - exact(head * base.pow(place))) / base.pow(next));
                    line += &format!("; - {taken} = {left}");
                    rows.extend([
                        (taken, place * degree),
                        (String::new(), place * degree),
                        (left, next),
                    ]);
                }
                (line, rows)
            }
        };
        (line, in_columns(&rows))
    }
}

/// A rule is as long as the longer of the words above and below it.
fn in_columns(rows: &[(String, u32)]) -> String {
    let length = |text: &str| glyphs(text).count();
    let width = rows
        .iter()
        .map(|(text, place)| length(text) + *place as usize)
        .max()
        .unwrap_or(0);
    let lines = rows.iter().enumerate().map(|(index, (text, place))| {
        let reach = |(text, own): &(String, u32)| {
            (length(text.rsplit(' ').next().unwrap_or_default()) + *own as usize)
                .saturating_sub(*place as usize)
        };
        let text = if text.is_empty() {
            &"-".repeat(reach(&rows[index - 1]).max(reach(&rows[index + 1])))
        } else {
            text
        };
        format!("{:1$}{text}", "", width - *place as usize - length(text))
            .trim_end()
            .to_owned()
    });
    lines.format("\n").to_string()
}
