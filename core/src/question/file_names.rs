//! Vetting a command's file names before it runs, so that neither its input nor a long search is
//! lost to a mistyped one.

use std::{
    any::TypeId,
    io,
    path::{Path, PathBuf},
    slice,
};

use clap::{Arg, ArgMatches, Command};
use same_file::Handle;

use serde_json::Value;

use super::Input;
use crate::{Error, Result, output};

/// Vets the files of a subcommand's arguments. It refuses a file to write that is standard input,
/// that another argument names too, or that cannot be written; standard output that goes to an
/// input; and two uses of one standard stream.
pub fn vet_arguments(command: &Command, matches: &ArgMatches) -> Result<()> {
    let mut paths: Vec<(&Arg, &Path)> = Vec::new();
    for argument in command.get_arguments() {
        let values = matches.try_get_many::<PathBuf>(argument.get_id().as_str());
        let files = values.into_iter().flatten().flatten();
        paths.extend(files.map(|path| (argument, path.as_path())));
        let inputs = matches.try_get_many::<Input>(argument.get_id().as_str());
        let files = inputs.into_iter().flatten().flatten();
        paths.extend(files.filter_map(|input| Some((argument, input.path()?))));
    }
    vet(paths)
}

/// Like [`vet_arguments`], for a request in JSON to the program that has this `command`.
pub(super) fn vet_request(command: &Command, request: &Value) -> Result<()> {
    let mut paths = Vec::new();
    for question in command.get_subcommands() {
        for argument in question.get_arguments() {
            let is_path = argument.get_value_parser().type_id() == TypeId::of::<PathBuf>();
            let value = &request[question.get_name()][argument.get_id().as_str()];
            let values = value
                .as_array()
                .map_or(slice::from_ref(value), Vec::as_slice);
            let files = values
                .iter()
                .map(|it| if is_path { it } else { &it["file"] });
            paths.extend(files.filter_map(|file| Some((argument, Path::new(file.as_str()?)))));
        }
    }
    // A reply holds the report beside a file, so `-` is always free to write to.
    paths.retain(|&(argument, path)| !is_written(argument) || path != "-");
    vet(paths)
}

fn vet(paths: Vec<(&Arg, &Path)>) -> Result<()> {
    let (streams, paths): (Vec<_>, Vec<_>) = paths
        .into_iter()
        .partition(|(_, path)| path.as_os_str() == "-");
    let (written, read): (Vec<&Arg>, Vec<&Arg>) = streams
        .iter()
        .map(|&(argument, _)| argument)
        .partition(|argument| is_written(argument));
    let mut flags = written.iter().filter_map(|argument| argument.get_long());
    if let Some(flag) = flags.find(|&flag| flag != "output") {
        let message = format!("--{flag} needs a file: the report takes standard output");
        return Err(Error::new(message));
    }
    if read.len() > 1 {
        return Err(Error::new("only one file can be standard input"));
    }
    for &(argument, path) in &paths {
        if !is_written(argument) {
            if is_behind(Handle::stdout(), path) {
                let message = format!("standard output goes to the input {}", path.display());
                return Err(Error::new(message).with_help("redirect it to another file"));
            }
            continue;
        }
        let is_taken =
            |&(other, other_path): &(&Arg, &Path)| other != argument && is_same(other_path, path);
        let is_device_or_folder = path.exists() && !path.is_file();
        if !is_device_or_folder && (paths.iter().any(is_taken) || is_behind(Handle::stdin(), path))
        {
            let flag = argument.get_long().unwrap_or_default();
            let message = format!("the command uses {} already", path.display());
            return Err(Error::new(message).with_help(format!("give --{flag} another name")));
        }
        let names = argument.get_value_names().unwrap_or_default();
        match names.iter().any(|name| name == "FILE") {
            true => output::check_file(path)?,
            false => output::check_folder(path)?,
        }
    }
    Ok(())
}

fn is_written(argument: &Arg) -> bool {
    let is_input = argument.get_value_parser().type_id() == TypeId::of::<Input>();
    let is_output = matches!(argument.get_long(), Some("output" | "svg"));
    !is_input && (is_output || argument.get_help_heading() == Some("Output"))
}

/// Whether the two names lead to one file, by any kind of link, or would once it is made.
fn is_same(one: &Path, other: &Path) -> bool {
    let place = |path| output::place(path).unwrap_or_else(|_| path.to_owned());
    place(one) == place(other) || open(one).is_some_and(|one| Some(one) == open(other))
}

/// Whether a standard stream was redirected to the file at `path`.
fn is_behind(stream: io::Result<Handle>, path: &Path) -> bool {
    stream.is_ok_and(|stream| Some(stream) == open(path))
}

/// Only a regular file is opened: a named pipe would block.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
