//! Asking in JSON, and a front end that keeps the whole reply in memory.

use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{Contents, Form, FrontEnd, LongRun, Questions, Showable, Status};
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

/// Answers a request in JSON. The [module](super) has an example.
pub fn reply<Q: Questions + Serialize + DeserializeOwned>(json: &str) -> Result<Reply> {
    let mut reply = Reply::on(Runner::new());
    reply.status = read_request::<Q>(json)?.put(&mut reply)?;
    Ok(reply)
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
    /// Remarks and warnings.
    pub notes: Vec<String>,
    /// What became of the question.
    pub status: Status,
    runner: Runner,
    is_list: bool,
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
            is_list: false,
        }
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
        (self.json, self.is_list) = (format!("{{\"{field}\":["), true);
    }

    fn entry(&mut self, entry: &dyn Showable) -> Result<()> {
        self.json += if self.json.ends_with('[') { "" } else { "," };
        self.json += &entry.to_json()?;
        self.text += &entry.to_text();
        Ok(())
    }

    fn write(&mut self, path: &Path, contents: Contents) -> Result<()> {
        match path == Path::new("-") {
            true => Ok(contents(&mut self.file)?),
            false => replace_file(path, contents),
        }
    }

    fn report(&mut self, report: &dyn Showable, ending: &Ending) -> Result<()> {
        self.json += if self.is_list { "]," } else { "{" };
        self.json += &report.to_json()?["{".len()..];
        self.text += &report.to_text();
        self.text.extend(ending.caveat().map(|it| it + "\n"));
        Ok(())
    }

    fn inform(&mut self, remark: &str) {
        self.notes.push(remark.to_owned());
    }
}
