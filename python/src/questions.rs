//! The seven programs' questions, asked in JSON.

use clap::CommandFactory;
use puzzle_core::{
    Result,
    question::{Questions, Reply, dlx, sets},
};
use pyo3::{exceptions::PyKeyError, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    describe::questions_of,
    values::raised,
    watch::{Settings, search},
};

/// How many entries get their pictures: as many as a notebook shows with ease.
const PICTURES: usize = 24;

struct Program {
    command: fn() -> clap::Command,
    reply: fn(Reply, &str) -> Result<Reply>,
}

impl Program {
    fn of<Q: CommandFactory + Questions + Serialize + DeserializeOwned>() -> Self {
        Self {
            command: Q::command,
            reply: Reply::to::<Q>,
        }
    }

    fn called(name: &str) -> PyResult<Self> {
        Ok(match name {
            "cryptarithm" => Self::of::<cryptarithm::questions::Request>(),
            "exact_cover" => Self::of::<dlx::Request>(),
            "hitting_set" => Self::of::<sets::Request>(),
            "latin_box" => Self::of::<latin_box::questions::Request>(),
            "matchstick" => Self::of::<matchstick::questions::Request>(),
            "polycube" => Self::of::<polycube::questions::Request>(),
            "sudoku" => Self::of::<sudoku_gen::questions::Request>(),
            _ => return Err(PyKeyError::new_err(name.to_owned())),
        })
    }
}

/// A program's questions and their fields, as JSON.
#[pyfunction]
pub fn describe(program: &str) -> PyResult<String> {
    Ok(questions_of((Program::called(program)?.command)()).to_string())
}

/// All that a question gave. Python sees it as a dict.
#[derive(IntoPyObject)]
pub struct Answer {
    json: String,
    text: String,
    file: Vec<u8>,
    notes: Vec<String>,
    warnings: Vec<String>,
    status: u8,
    /// The field of the entries, and the pictures of the first of them.
    list: Option<&'static str>,
    pictures: Vec<Option<String>>,
    picture: Option<String>,
}

#[pyfunction]
pub fn ask(py: Python, program: &str, request: &str, settings: Settings) -> PyResult<Answer> {
    let reply = Program::called(program)?.reply;
    let reply = search(py, settings, |runner| {
        reply(Reply::on(runner.clone()).with_pictures(PICTURES), request)
    });
    let reply = reply?.map_err(raised)?;
    Ok(Answer {
        json: reply.json,
        text: reply.text,
        file: reply.file,
        notes: reply.notes,
        warnings: reply.warnings.iter().map(ToString::to_string).collect(),
        status: reply.status as u8,
        list: reply.list,
        pictures: reply.pictures,
        picture: reply.picture,
    })
}
