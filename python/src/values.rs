//! The library's values as Python's: counts, solutions and errors.

use puzzle_core::{Count, Error, search::Stop};
use pyo3::{prelude::*, types::PyList};

/// Calls a function of the package's `errors`, which makes the exception.
fn exception(maker: &str, json: &impl serde::Serialize) -> PyErr {
    let json = serde_json::to_string(json).unwrap_or_default();
    Python::attach(|py| {
        let made =
            (py.import("puzzle_toolkit.errors")).and_then(|it| it.call_method1(maker, (json,)));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

pub fn raised(error: Error) -> PyErr {
    exception("_refusal", &error)
}

pub fn incomplete(stop: Stop) -> PyErr {
    exception("_incomplete", &stop)
}

/// The name of a stop in JSON, which Python shows too.
pub fn stop_name(stop: Option<Stop>) -> Option<String> {
    Some(serde_json::json!(stop?).as_str()?.to_owned())
}

/// A count of any size.
pub struct Int(pub Count);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0.to_u64() {
            Some(small) => Ok(small.into_pyobject(py)?.into_any()),
            // `int` itself refuses text of more than 4,300 digits.
            None => (py.import("decimal")?)
                .call_method1("Decimal", (self.0.to_string(),))?
                .call_method0("__int__"),
        }
    }
}

/// What the user calls each option. Any further ones follow from these, and are not shown.
pub struct Names(pub Vec<Py<PyAny>>);

impl Names {
    pub fn of<'py>(&self, py: Python<'py>, options: &[usize]) -> PyResult<Bound<'py, PyList>> {
        let named = &options[..options.partition_point(|&option| option < self.0.len())];
        PyList::new(py, named.iter().map(|&option| &self.0[option]))
    }
}
