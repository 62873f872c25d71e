//! Text to tokens. Keywords stay words here: only the parser knows where a word cannot stand.

use itertools::Itertools;
use puzzle_core::{Result, input::Source};

use crate::{
    alphabet::{glyphs, is_letter},
    puzzle::hash_error,
    syntax::{Operator, Relation, Sign, Span},
};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Word,
    Number,
    /// A word or number with a point.
    Decimal,
    Superscript,
    Sign(Sign),
    Operator(Operator),
    Power,
    Factorial,
    /// Of this degree.
    Root(usize),
    /// Parts the digits under a root into groups.
    Tick,
    Relation(Relation),
    And,
    Or,
    Not,
    Open,
    Close,
    Comma,
    Semicolon,
    Newline,
    End,
}

/// Longer spellings come before their prefixes.
const SYMBOLS: &[(&[&str], Token)] = &[
    (&["**", "^"], Token::Power),
    (
        &["!=", "<>", "≠", "=/="],
        Token::Relation(Relation::Unequal),
    ),
    (&["<=", "=<", "≤", "⩽"], Token::Relation(Relation::AtMost)),
    (&[">=", "≥", "⩾"], Token::Relation(Relation::AtLeast)),
    (&["==", "=", "＝"], Token::Relation(Relation::Equal)),
    (&["<"], Token::Relation(Relation::Less)),
    (&[">"], Token::Relation(Relation::Greater)),
    (&["+", "＋"], Token::Sign(Sign::Plus)),
    (
        &["-", "−", "–", "—", "‐", "‑", "－"],
        Token::Sign(Sign::Minus),
    ),
    (
        &["*", "×", "·", "⋅", "∗", "✕", "⨯", "＊"],
        Token::Operator(Operator::Times),
    ),
    (&["//"], Token::Operator(Operator::Quotient)),
    (
        &["/", "÷", ":", "∶", "⁄", "∕", "／"],
        Token::Operator(Operator::Over),
    ),
    (&["%"], Token::Operator(Operator::Modulo)),
    (&["!"], Token::Factorial),
    (&["√"], Token::Root(2)),
    (&["∛", "³√"], Token::Root(3)),
    (&["'", "’", "′"], Token::Tick),
    (&["&&", "&", "∧"], Token::And),
    (&["||", "∨"], Token::Or),
    (&["¬"], Token::Not),
    (&["(", "[", "{", "（"], Token::Open),
    (&[")", "]", "}", "）"], Token::Close),
    (&[","], Token::Comma),
    (&[";"], Token::Semicolon),
    (&["\n"], Token::Newline),
];

const ELLIPSES: [&str; 2] = ["...", "…"];

/// The tokens of the bytes `span`, closed by [`Token::End`].
pub(crate) fn tokens(source: &Source, span: Span) -> Result<Vec<(Token, Span)>> {
    let text = &source.text()[..span.end];
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    let mut at = span.start;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (token, length) = if first == '#' {
            if matches!(tokens.last(), Some((Token::Word | Token::Number, word)) if word.end == at)
            {
                return Err(hash_error(source, &rest[..1]));
            }
            (None, rest.find('\n').unwrap_or(rest.len()))
        } else if first == '.' && ends_line(&rest[1..]) {
            // A full stop may end a line.
            (None, 1)
        } else if first == ':'
            && (ends_line(&rest[1..]) || text[..at].ends_with(' ') != rest[1..].starts_with(' '))
        {
            let error = source.error(at..at + 1, "`:` could be the end of a title, or a division");
            return Err(error.with_help("start a title with `#`, and write a division as `A / B`"));
        } else if first.is_whitespace() && first != '\n' {
            (None, first.len_utf8())
        } else {
            let (token, length) = token(rest).ok_or_else(|| {
                let shown = if first == '"' {
                    first.to_string()
                } else {
                    first.escape_debug().to_string()
                };
                let error =
                    source.error(at..at + first.len_utf8(), format!("unexpected `{shown}`"));
                error.with_help(match first {
                    '.' => "write a hidden digit as `?`, and start a title with `#`",
                    _ if first.is_numeric() => "write digits as 0 to 9, and a fraction as A/B",
                    '|' => "write `or`, `divides(A, B)` or `abs(A)`",
                    _ => "the operators are + - * / % ^, and `#` starts a title or comment",
                })
            })?;
            (Some(token), length)
        };
        let repeated = token == Some(Token::Newline) && tokens.last().map(|last| last.0) == token;
        tokens.extend(
            token
                .filter(|_| !repeated)
                .map(|token| (token, at..at + length)),
        );
        at += length;
    }
    tokens.push((Token::End, at..at));
    let statements =
        tokens.split_inclusive(|token| matches!(token.0, Token::Newline | Token::Semicolon));
    Ok(statements
        .flat_map(|tokens| closed_up(text, tokens))
        .collect())
}

/// Whether only spaces and a comment are left of a line.
pub(crate) fn ends_line(rest: &str) -> bool {
    let rest = rest.trim_start_matches([' ', '\t']);
    rest.is_empty() || rest.starts_with(['\n', '#'])
}

/// Joins the digits of a statement in which every word is spaced out, as in `T O + G O = O U T`.
fn closed_up(text: &str, tokens: &[(Token, Span)]) -> Vec<(Token, Span)> {
    let is_cell = |token: &(Token, Span)| matches!(token.0, Token::Word | Token::Number);
    let spelt = |token: &(Token, Span)| &text[token.1.clone()];
    let adjoin = |left: &(Token, Span), right: &(Token, Span)| {
        is_cell(left) && is_cell(right) && text[left.1.end..right.1.start].chars().count() == 1
    };
    // `A B` and `A X B` alone may be products.
    let is_spaced = tokens
        .iter()
        .all(|token| !is_cell(token) || glyphs(spelt(token)).count() == 1)
        && tokens.iter().tuple_windows().any(|(left, middle, right)| {
            adjoin(left, middle)
                && adjoin(middle, right)
                && !spelt(middle).eq_ignore_ascii_case("x")
        });
    let joined = tokens.iter().cloned().coalesce(|left, right| {
        if !is_spaced || !adjoin(&left, &right) {
            return Err((left, right));
        }
        let token = if left.0 == right.0 {
            left.0
        } else {
            Token::Word
        };
        Ok((token, left.1.start..right.1.end))
    });
    joined.collect()
}

/// The bytes at the start of `text` whose glyphs belong together.
fn run(text: &str, belongs: impl Fn(&str) -> bool) -> usize {
    let end = glyphs(text).find(|(_, glyph)| !belongs(glyph));
    end.map_or(text.len(), |(at, _)| at)
}

fn word(text: &str) -> usize {
    run(text, |glyph| {
        is_letter(glyph) || matches!(glyph.as_bytes(), [b'0'..=b'9' | b'?' | b'_'])
    })
}

/// The length of `.AB`, `.ABAB...` or `.A(BC)` at the start of `text`.
fn fraction(text: &str) -> Option<usize> {
    let after = text.strip_prefix('.')?;
    let (digits, rest) = after.split_at(word(after));
    // `0.5(AB)` is not taken for a period.
    let period = rest
        .strip_prefix('(')
        .filter(|_| !digits.contains(|c: char| c.is_ascii_digit()));
    let period = period.and_then(|inner| {
        inner[word(inner)..]
            .strip_prefix(')')
            .filter(|_| word(inner) > 0)
    });
    let dots = || ELLIPSES.iter().find_map(|dots| rest.strip_prefix(dots));
    let rest = period.or_else(|| (!digits.is_empty()).then(|| dots().unwrap_or(rest)))?;
    Some(text.len() - rest.len())
}

fn token(text: &str) -> Option<(Token, usize)> {
    let word = word(text);
    if let Some(length) = fraction(&text[word..]) {
        return Some((Token::Decimal, word + length));
    }
    if word > 0 {
        let is_number = text[..word].bytes().all(|byte| byte.is_ascii_digit());
        return Some((
            if is_number {
                Token::Number
            } else {
                Token::Word
            },
            word,
        ));
    }
    let raised = run(text, |glyph| {
        glyph.chars().all(|c| SUPERSCRIPTS.contains(&c))
    });
    if raised > 0 && !text.starts_with("³√") {
        return Some((Token::Superscript, raised));
    }
    SYMBOLS.iter().find_map(|(spellings, token)| {
        let spelling = spellings
            .iter()
            .find(|spelling| text.starts_with(**spelling))?;
        Some((*token, spelling.len()))
    })
}

/// Reads the `!=` of `A!+B!+C!=ABC` as the last of a run of factorials, and says if there was one.
pub(crate) fn split_factorials(text: &str, tokens: &mut Vec<(Token, Span)>) -> bool {
    use Token::{Factorial, Number, Word};
    let length = tokens.len();
    for (token, span) in std::mem::take(tokens) {
        let ends_run = matches!(
            tokens[..],
            [.., (Factorial, _), (first, _), (Word | Number, _), (Factorial, _), (second, _), (Word | Number, ref last)]
                if last.end == span.start && [first, second].iter().all(|sign| matches!(sign, Token::Sign(_) | Token::Operator(Operator::Times)))
        );
        if ends_run && &text[span.clone()] == "!=" {
            tokens.push((Factorial, span.start..span.end - 1));
            tokens.push((Token::Relation(Relation::Equal), span.start + 1..span.end));
        } else {
            tokens.push((token, span));
        }
    }
    tokens.len() > length
}

/// The values of the digits of a number or superscript token.
pub(crate) fn decimal_digits(text: &str) -> Vec<u8> {
    let raised = |c| SUPERSCRIPTS.iter().position(|&raised| raised == c);
    text.chars()
        .filter(|c| !c.is_whitespace())
        .map(|c| raised(c).map_or(c as u8 & 15, |digit| digit as u8))
        .collect()
}
