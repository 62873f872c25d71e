//! Text to tokens. Keywords stay words here: only the parser knows where a word cannot stand.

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
    (&["!=", "<>", "≠"], Token::Relation(Relation::Unequal)),
    (&["<=", "≤", "⩽"], Token::Relation(Relation::AtMost)),
    (&[">=", "≥", "⩾"], Token::Relation(Relation::AtLeast)),
    (&["==", "=", "＝"], Token::Relation(Relation::Equal)),
    (&["<"], Token::Relation(Relation::Less)),
    (&[">"], Token::Relation(Relation::Greater)),
    (&["+", "＋"], Token::Sign(Sign::Plus)),
    (&["-", "−", "–", "‐", "‑"], Token::Sign(Sign::Minus)),
    (&["*", "×", "·", "⋅", "∗"], Token::Operator(Operator::Times)),
    (&["//"], Token::Operator(Operator::Quotient)),
    (&["/", "÷"], Token::Operator(Operator::Over)),
    (&["%"], Token::Operator(Operator::Modulo)),
    (&["!"], Token::Factorial),
    (&["√"], Token::Root(2)),
    (&["∛", "³√"], Token::Root(3)),
    (&["'", "’", "′"], Token::Tick),
    (&["(", "[", "{"], Token::Open),
    (&[")", "]", "}"], Token::Close),
    (&[","], Token::Comma),
    (&[";"], Token::Semicolon),
    (&["\n"], Token::Newline),
];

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
        } else if first == '.'
            && rest[1..]
                .chars()
                .next()
                .is_none_or(|c| c == '\n' || c == '\r')
        {
            // A full stop may end a line.
            (None, 1)
        } else if first.is_whitespace() && first != '\n' {
            (None, first.len_utf8())
        } else {
            let (token, length) = token(rest).ok_or_else(|| {
                let shown = first.escape_debug();
                let error =
                    source.error(at..at + first.len_utf8(), format!("unexpected `{shown}`"));
                error.with_help(match first {
                    '.' => "write a fraction as A/B and a hidden digit as `?`, and start a title with `#`",
                    _ if first.is_numeric() => "write digits as 0 to 9, and a fraction as A/B",
                    '&' | '|' => "write `and`, `or`, `divides(A, B)` or `abs(A)`",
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
    Ok(tokens)
}

fn token(text: &str) -> Option<(Token, usize)> {
    let run = |belongs: &dyn Fn(&str) -> bool| {
        let end = glyphs(text).find(|(_, glyph)| !belongs(glyph));
        end.map_or(text.len(), |(at, _)| at)
    };
    let word =
        run(&|glyph| is_letter(glyph) || matches!(glyph.as_bytes(), [b'0'..=b'9' | b'?' | b'_']));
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
    let raised = run(&|glyph| glyph.chars().all(|c| SUPERSCRIPTS.contains(&c)));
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

/// The values of the digits of a number or superscript token.
pub(crate) fn decimal_digits(text: &str) -> Vec<u8> {
    let raised = |c| SUPERSCRIPTS.iter().position(|&raised| raised == c);
    text.chars()
        .map(|c| raised(c).map_or(c as u8 & 15, |digit| digit as u8))
        .collect()
}
