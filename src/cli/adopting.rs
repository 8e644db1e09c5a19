//! The commands that take over what a project already has.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

use super::Common;
use super::consent::Previewed;
use crate::app::adopt::{ImportRequest, LinkRequest};
use crate::error::Result;
use crate::import::format::Format;

/// A history that is read sooner needs no bar.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Bring in decision records, rule files, a memory bank or instruction files
    #[command(
        after_help = "Examples:\n  custodian import --apply\n  custodian import CLAUDE.md --thin --keep \"Build commands\""
    )]
    Import(ImportArgs),
    /// Propose Paths for entries from the commits that introduced them
    #[command(after_help = "Examples:\n  custodian link\n  custodian link 3f9a --apply")]
    Link(LinkArgs),
}

#[derive(Debug, Args)]
pub(super) struct ImportArgs {
    /// Files or folders to import [default: every known source]
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// What the named paths hold, where their names do not tell
    #[arg(long, value_enum, value_name = "FORMAT", requires = "paths")]
    from: Option<Format>,
    /// Replace the imported text in instruction files with the managed block
    #[arg(long)]
    thin: bool,
    /// With --thin: leave this section and its subsections in place (repeats)
    #[arg(long, value_name = "HEADING", requires = "thin")]
    keep: Vec<String>,
    /// Take decision records that state no status as accepted
    #[arg(long)]
    assume_accepted: bool,
    /// Also bring back what was imported once and has since been deleted
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    flags: Previewed,
}

#[derive(Debug, Args)]
pub(super) struct LinkArgs {
    /// Link only these entries, project-wide constraints too
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Skip commits that changed more code files than this
    #[arg(long, value_name = "N", default_value_t = 25)]
    max_files: usize,
    #[command(flatten)]
    flags: Previewed,
}

impl Command {
    pub(super) fn run(self, common: &Common) -> Result<ExitCode> {
        let app = common.app()?;
        match self {
            Self::Import(ImportArgs { paths, from, thin, keep, assume_accepted, again, flags }) => {
                let request = ImportRequest { paths, format: from, thin, keep, again, assume_accepted };
                common.output().report(&app.import(&request, &flags.consent())?)
            }
            Self::Link(LinkArgs { ids, max_files, flags }) => {
                let (bar, start) = (progress_bar(), Instant::now());
                let report = app.link(
                    &LinkRequest { ids, most_files: max_files },
                    &flags.consent(),
                    &|read, total| {
                        if start.elapsed() > PATIENCE {
                            bar.update(|state| {
                                state.set_len(total);
                                state.set_pos(read);
                            });
                        }
                    },
                );
                bar.finish_and_clear();
                common.output().report(&report?)
            }
        }
    }
}

/// On stderr, and only if that is a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("Reading history {bar:30} {pos}/{len} commits");
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
