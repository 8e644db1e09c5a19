//! Commands.

use std::process::ExitCode;

use clap::Subcommand;

use super::Common;
use crate::error::Result;

#[derive(Debug, Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self, _common: &Common) -> Result<ExitCode> {
        match self {}
    }
}
