//! `hook` and `done`.

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{Subcommand, ValueEnum};

use super::{Common, output};
use crate::app::init::Host;
use crate::error::{Error, Result};
use crate::hook;

const HOOK_EXAMPLE: &str = "\
`custodian init --agent HOST --hooks` makes the host run this. It always exits 0.

Example:
  echo '{\"hook_event_name\":\"SessionStart\"}' | custodian hook claude";

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(super) enum HookHost {
    Claude,
    Codex,
    Gemini,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Answer one event of an agent host, read from standard input
    #[command(after_help = HOOK_EXAMPLE)]
    Hook {
        /// The host that sends the event
        #[arg(value_enum)]
        host: HookHost,
    },
    /// List the writes to memory that changed code still owes
    #[command(after_help = "Example:\n  custodian done --nothing-durable \"Only renamed variables.\"")]
    Done {
        /// Waive what is owed, since the changes hold nothing worth remembering
        #[arg(long, value_name = "REASON", allow_hyphen_values = true)]
        nothing_durable: Option<String>,
    },
}

impl Command {
    pub(super) fn run(self, common: &Common) -> Result<ExitCode> {
        match self {
            Self::Hook { host } => Ok(answer(host, common)),
            Self::Done { nothing_durable } => {
                common.output().report(&common.app()?.done(nothing_durable.as_deref())?)
            }
        }
    }
}

fn answer(host: HookHost, common: &Common) -> ExitCode {
    let host = match host {
        HookHost::Claude => Host::Claude,
        HookHost::Codex => Host::Codex,
        HookHost::Gemini => Host::Gemini,
    };
    let attempt = || match std::io::stdin() {
        input if input.is_terminal() => {
            Err(Error::invalid("an event is expected on standard input; see --help"))
        }
        input => hook::answer(host, input.lock(), &common.context()?),
    };
    match std::panic::catch_unwind(attempt) {
        // With its output closed, the host has stopped listening.
        Ok(Ok(text)) => drop(output::print(&text)),
        Ok(Err(error)) => return step_aside(&error.to_string()),
        Err(_) => return step_aside("an internal error"),
    }
    ExitCode::SUCCESS
}

/// Lets the agent carry on. Hosts take exit code 2, and Gemini most others too, as a refusal.
pub(super) fn step_aside(trouble: &str) -> ExitCode {
    output::print_to_stderr(&format!("custodian hook: {}\n", trouble.trim_end()));
    drop(output::print(hook::NOTHING));
    ExitCode::SUCCESS
}
