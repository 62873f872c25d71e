//! Asking in JSON, and a front end that keeps the whole reply in memory.

use std::path::Path;

use clap::{Arg, Command, CommandFactory};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    Contents, Form, FrontEnd, LongRun, Questions, Showable, Status, file_names::vet_request,
};
use crate::{
    Error, Result,
    output::replace_file,
    search::{Ending, Runner},
};

/// Reads `{"question": {"field": …}}`, and refuses a field that the question does not have.
pub fn read_request<Q: Serialize + DeserializeOwned>(json: &str) -> Result<Q> {
    let refusal = |cause: serde_json::Error| Error::new(format!("bad request: {cause}"));
    let given: Value = serde_json::from_str(json).map_err(refusal)?;
    let request = Q::deserialize(&given).map_err(refusal)?;
    // Serde cannot refuse unknown fields where structs are flattened, but it does not write them.
    let known = serde_json::to_value(&request).map_err(refusal)?;
    let fields = |request: &Value| -> Vec<String> {
        let questions = request.as_object().into_iter().flat_map(|it| it.values());
        let fields = questions.filter_map(Value::as_object);
        fields.flat_map(|it| it.keys().cloned()).collect()
    };
    let known = fields(&known);
    match fields(&given).iter().find(|field| !known.contains(field)) {
        Some(field) => Err(Error::new(format!("there is no setting `{field}`"))
            .with_help(format!("there are {}", known.join(", ")))),
        None => Ok(request),
    }
}

/// Refuses what the command line would: settings that exclude each other, and a file to write that
/// is also read.
fn vet(mut program: Command, json: &str) -> Result<()> {
    let request: Value = serde_json::from_str(json).unwrap_or_default();
    let is_asked = |it: &&mut Command| request.get(it.get_name()).is_some();
    for question in program.get_subcommands_mut().filter(is_asked) {
        question.build();
        let is_given = |field: &&Arg| match &request[question.get_name()][field.get_id().as_str()] {
            Value::Array(values) => !values.is_empty(),
            value => !value.is_null() && *value != false,
        };
        for field in question.get_arguments().filter(is_given) {
            if let Some(other) = (question.get_arg_conflicts_with(field).into_iter()).find(is_given)
            {
                let (field, other) = (field.get_id(), other.get_id());
                return Err(Error::new(format!(
                    "`{field}` cannot be used with `{other}`"
                )));
            }
        }
    }
    vet_request(&program, &request)
}

/// Answers a request in JSON, on all cores. The [module](super) has an example.
pub fn reply<Q>(json: &str) -> Result<Reply>
where
    Q: Questions + CommandFactory + Serialize + DeserializeOwned,
{
    Reply::on(Runner::new()).to::<Q>(json)
}

/// All that a question gave, as the command line would print it.
#[derive(Debug)]
pub struct Reply {
    /// The report with its entries, as one JSON object.
    pub json: String,
    /// The same as text.
    pub text: String,
    /// What was written to the file `-`.
    pub file: Vec<u8>,
    /// Remarks.
    pub notes: Vec<String>,
    /// Faults that the question went on from.
    pub warnings: Vec<Error>,
    /// The field of the JSON that holds the entries, if there are any.
    pub list: Option<&'static str>,
    /// The pictures of the first entries, as many as were [wanted](Self::with_pictures).
    pub pictures: Vec<Option<String>>,
    /// The picture of the report, if any were wanted.
    pub picture: Option<String>,
    /// What became of the question.
    pub status: Status,
    runner: Runner,
    most_pictures: usize,
}

impl Reply {
    /// A front end that is yet to be answered, whose searches `runner` can follow and stop.
    pub fn on(runner: Runner) -> Self {
        Self {
            json: String::new(),
            text: String::new(),
            file: Vec::new(),
            notes: Vec::new(),
            status: Status::Answered,
            runner,
            warnings: Vec::new(),
            list: None,
            pictures: Vec::new(),
            picture: None,
            most_pictures: 0,
        }
    }

    /// Keeps the pictures of this many entries too.
    #[must_use]
    pub fn with_pictures(mut self, entries: usize) -> Self {
        self.most_pictures = entries;
        self
    }

    /// The reply to a request in JSON.
    pub fn to<Q>(mut self, json: &str) -> Result<Self>
    where
        Q: Questions + CommandFactory + Serialize + DeserializeOwned,
    {
        let request = read_request::<Q>(json)?;
        vet(Q::command(), json)?;
        self.status = request.put(&mut self)?;
        Ok(self)
    }
}

impl FrontEnd for Reply {
    fn begin(&mut self, run: LongRun, _: bool) {
        self.runner = run.apply(self.runner.clone());
    }

    fn runner(&mut self) -> Runner {
        self.runner.clone()
    }

    fn list(&mut self, field: &'static str, _: Form) {
        (self.json, self.list) = (format!("{{\"{field}\":["), Some(field));
    }

    fn entry(&mut self, entry: &dyn Showable) -> Result<()> {
        self.json += if self.json.ends_with('[') { "" } else { "," };
        self.json += &entry.to_json()?;
        self.text += &entry.to_text();
        if self.pictures.len() < self.most_pictures {
            self.pictures.push(entry.picture());
        }
        Ok(())
    }

    fn write(&mut self, path: &Path, contents: Contents) -> Result<()> {
        match path == Path::new("-") {
            true => Ok(contents(&mut self.file)?),
            false => replace_file(path, contents),
        }
    }

    fn report(&mut self, report: &dyn Showable, ending: &Ending) -> Result<()> {
        self.json += if self.list.is_some() { "]," } else { "{" };
        self.json += &report.to_json()?["{".len()..];
        self.text += &report.to_text();
        self.picture = (self.most_pictures > 0).then(|| report.picture()).flatten();
        self.text.extend(ending.caveat().map(|it| it + "\n"));
        Ok(())
    }

    fn inform(&mut self, remark: &str) {
        self.notes.push(remark.to_owned());
    }

    fn warn(&mut self, warning: &Error) {
        self.warnings.push(warning.clone());
    }
}
