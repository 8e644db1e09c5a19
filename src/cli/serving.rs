//! `wait` and `mcp`: the commands that stay running for an agent.

use std::process::ExitCode;
use std::time::Duration;

use clap::Subcommand;

use super::Common;
use crate::error::Result;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Wait until a candidate is promoted or rejected, and print the verdict
    #[command(
        after_help = "Exits 0 on either verdict, and 1 if none came.\n\nExample:\n  custodian wait 5be1 --timeout 600"
    )]
    Wait {
        /// The candidate's id, or a unique start of it
        id: String,
        /// Give up after this long; 0 looks once [default: never]
        #[arg(long, value_name = "SECONDS", value_parser = seconds)]
        timeout: Option<Duration>,
    },
    /// Serve memory to an agent over the Model Context Protocol, on standard input and output
    #[cfg(feature = "mcp")]
    #[command(
        after_help = "An agent's host starts this; `custodian init --mcp` sets that up.\n\nExample:\n  custodian mcp --as proposer"
    )]
    Mcp,
}

fn seconds(typed: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = typed.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 600")
}

impl Command {
    pub(super) fn run(self, common: &Common) -> Result<ExitCode> {
        match self {
            Self::Wait { id, timeout } => common.output().report(&common.app()?.wait(&id, timeout)?),
            #[cfg(feature = "mcp")]
            Self::Mcp => {
                if std::io::IsTerminal::is_terminal(&std::io::stdin()) {
                    super::output::print_to_stderr(
                        "Waiting for an MCP client on standard input; Ctrl-C stops.\n",
                    );
                }
                crate::mcp::serve(common.context()?).map(|()| ExitCode::SUCCESS)
            }
        }
    }
}
