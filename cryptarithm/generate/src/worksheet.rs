//! A page to print: the puzzles with boxes for their keywords, then the answer key.

use cryptarithm_language::digits::symbol;
use itertools::Itertools;

use crate::Exercise;

/// The worksheet, as HTML that needs no other file. The answer key starts a new page.
pub fn worksheet(exercises: &[Exercise]) -> String {
    // An exercise holds only letters, digits and signs of arithmetic, so nothing needs escaping.
    let puzzles = exercises.iter().zip(1..).map(|(Exercise { heading, columns, digits, .. }, number)| {
        let (boxes, digits) = ("<td></td>".repeat(digits.len()), digits.iter().map(|&digit| format!("<th>{}</th>", symbol(digit))).join(""));
        let columns = columns.lines().map(|row| match row.find('-') {
            Some(at) if row.ends_with('-') => format!("<div class=\"rule\"><i>{}</i><span>{}</span></div>", &row[..at], row[at..].replace('-', " ")),
            _ => format!("<div>{row} </div>"),
        });
        format!("<section><h2>{number}. {heading}</h2><div class=\"sum\">{}</div><table><tr>{digits}</tr><tr>{boxes}</tr></table></section>\n", columns.format(""))
    });
    let answers = exercises.iter().map(
        |Exercise {
             keyword, filled, ..
         }| format!("<li><b>{keyword}</b><br>{filled}</li>\n"),
    );
    format!(
        include_str!("../templates/worksheet.html"),
        puzzles = puzzles.format(""),
        answers = answers.format("")
    )
}
