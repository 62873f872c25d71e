//! What a program's `--help` knows, from which Python makes signatures, docstrings and stubs.

use std::{
    any::TypeId,
    num::{NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize},
    path::PathBuf,
};

use clap::{Arg, ArgAction, Command};
use puzzle_core::question::Input;
use serde_json::{Value, json};

/// Python has its own forms of these.
const COMMON: [&str; 4] = ["help", "json", "threads", "time_limit"];

pub fn questions_of(mut program: Command) -> Value {
    program = program.disable_help_subcommand(true);
    program.build();
    let question = |command: &Command| {
        let fields = command.get_arguments();
        let fields = fields.filter(|field| !COMMON.contains(&field.get_id().as_str()));
        json!({
            "name": command.get_name(),
            "about": command.get_long_about().or(command.get_about()).map(ToString::to_string),
            "fields": Value::from_iter(fields.map(field)),
        })
    };
    program.get_subcommands().map(question).collect()
}

fn field(field: &Arg) -> Value {
    let values = field.get_possible_values().into_iter();
    let defaults = field.get_default_values().iter();
    json!({
        "name": field.get_id().as_str(),
        "flag": field.get_long(),
        "help": field.get_help().map(ToString::to_string),
        "kind": kind(field),
        "choices": Value::from_iter(values.map(|value| value.get_name().to_owned())),
        "defaults": Value::from_iter(defaults.map(|value| value.to_string_lossy())),
        "is_list": matches!(field.get_action(), ArgAction::Append),
        "is_required": field.is_required_set(),
    })
}

fn kind(field: &Arg) -> &'static str {
    macro_rules! is_any {
        ($($kind:ty),*) => {
            $(field.get_value_parser().type_id() == TypeId::of::<$kind>())||*
        };
    }
    match () {
        () if is_any!(bool) => "bool",
        () if is_any!(Input) => "input",
        () if is_any!(PathBuf) => "path",
        () if is_any!(f32, f64) => "float",
        () if is_any!(u8, u16, u32, u64, usize, i32, i64) => "int",
        () if is_any!(NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize) => "int",
        () => "text",
    }
}
