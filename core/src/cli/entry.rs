//! The way in and out of a binary.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{Arg, Command, Parser, value_parser};
use clap_complete::Shell;

use super::{Status, Terminal, diagnostics, progress, time_limit};
use crate::{
    ErrorKind, Result,
    question::{Questions, vet_arguments},
    simd,
};

/// The whole of a program that answers the [`Questions`] `Q`.
pub fn program<Q: Parser + Questions>() -> ExitCode {
    main(|request: Q| request.put(&mut Terminal::new()))
}

/// Parses the arguments, runs the command, shows its error if it fails, and gives the exit
/// status. It adds the `completions` subcommand, and is quiet on a closed pipe. It refuses a
/// path to write (`--output`, `--svg`, or any under the help heading "Output") that is one of the
/// command's other files, or cannot be written.
pub fn main<A: Parser>(run: impl FnOnce(A) -> Result<Status>) -> ExitCode {
    let command = A::command();
    let completions_command = completions_command(command.get_name());
    let mut command = name_examples(command).subcommand(completions_command);
    let matches = command.get_matches_mut();
    let result = match matches.subcommand() {
        Some(("completions", arguments)) => {
            let shell = arguments.get_one("shell").expect("the shell is required");
            completions(*shell, &mut command)
        }
        chosen => {
            let (command, own) = chosen
                .and_then(|(name, own)| Some((command.find_subcommand(name)?, own)))
                .unwrap_or((&command, &matches));
            time_limit::start(own);
            let arguments = || A::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
            simd::check()
                .and_then(|()| vet_arguments(command, own))
                .and_then(|()| run(arguments()))
        }
    };
    time_limit::end_set_up();
    progress::hide();
    let status = result.unwrap_or_else(|error| {
        if error.kind() == ErrorKind::ClosedPipe {
            return Status::Answered;
        }
        diagnostics::fail(&error);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

/// The core's subcommands write `{bin}` in their examples, since they serve any binary.
fn name_examples(command: Command) -> Command {
    let binary = command.get_name().to_owned();
    command.mut_subcommands(|subcommand| match subcommand.get_after_help() {
        Some(help) => {
            let help = help.to_string().replace("{bin}", &binary);
            subcommand.after_help(help)
        }
        None => subcommand,
    })
}

fn completions_command(binary: &str) -> Command {
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .help("The shell to complete for")
        .required(true)
        .value_parser(value_parser!(Shell));
    Command::new("completions")
        .about("Print a script that completes this command in a shell")
        .after_help(format!("Example:\n  source <({binary} completions bash)"))
        .arg(shell)
}

fn completions(shell: Shell, command: &mut Command) -> Result<Status> {
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, command, name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Answered)
}
