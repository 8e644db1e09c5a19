//! The commands for pull requests and CI.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};

use super::Common;
use super::consent::Previewed;
use super::output::Format;
use crate::app::review::check::CheckRequest;
use crate::app::review::diff::DiffRequest;
use crate::app::review::driver;
use crate::app::review::view::Disclosure;
use crate::check::Rule;
use crate::error::{Error, Result};
use crate::merge::DEFAULT_MARKER_SIZE;
use crate::render::review::{github, markdown, rule_pages::Explanation, sarif};
use crate::store::Scope;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Validate memory, and hold code to it
    #[command(after_help = "Example:\n  custodian check --base origin/main --format github")]
    Check(CheckArgs),
    /// Show what a branch does to memory, by entry
    #[command(after_help = "Example:\n  custodian diff origin/main --format markdown")]
    Diff {
        /// The work tree is compared with its merge base with this [default: the default branch]
        base: Option<String>,
        /// The same as BASE
        #[arg(long = "base", value_name = "REV", conflicts_with = "base")]
        flagged_base: Option<String>,
        /// Print removed and erased text, even in Markdown
        #[arg(long)]
        show_removed: bool,
    },
    /// Show one entry's history from git, across rewordings and moves
    #[command(after_help = "Example:\n  custodian log 3f9a")]
    Log {
        /// An id that the entry has or had, or a unique start of one
        id: String,
        /// Print even what hard forgetting erased
        #[arg(long)]
        show_removed: bool,
    },
    /// Merge three versions of a memory file by entry; git calls this after `init --git`
    #[command(
        after_help = "Example:\n  custodian merge-driver base.md ours.md theirs.md docs/memory/decisions.md"
    )]
    MergeDriver {
        /// The common ancestor (%O)
        base: PathBuf,
        /// Our version, which the result replaces (%A)
        ours: PathBuf,
        /// Their version (%B)
        theirs: PathBuf,
        /// The file's path in the repository (%P)
        path: String,
        /// The length of conflict markers (%L)
        #[arg(long, value_name = "N", default_value_t = DEFAULT_MARKER_SIZE as u8)]
        marker_size: u8,
    },
    /// Merge by entry the memory files that git left in conflict
    #[command(after_help = "Example:\n  git merge origin/main\n  custodian resolve --apply")]
    Resolve(Previewed),
}

#[derive(Debug, Args)]
#[command(mut_arg("apply", |apply| apply.requires("fix")))]
pub(super) struct CheckArgs {
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also judge what changed since the merge base with REV; Forbid then counts added lines only
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Preview the mechanical repairs
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    consent: Previewed,
    /// Quote removed entries, even in annotations and SARIF
    #[arg(long)]
    show_removed: bool,
    /// Print a rule's page
    #[arg(long, value_name = "RULE", conflicts_with_all = ["strict", "base", "fix"])]
    explain: Option<String>,
}

impl Command {
    pub(super) fn run(self, common: &Common) -> Result<ExitCode> {
        self.require_format(common.format)?;
        let output = common.output();
        match self {
            Self::Check(arguments) => arguments.run(common),
            Self::Resolve(consent) => output.report(&common.app()?.resolve(&consent.consent())?),
            Self::Diff { base, flagged_base, show_removed } => {
                let (app, is_published) = (common.app()?, common.format == Format::Markdown);
                let request = DiffRequest {
                    base: base.or(flagged_base),
                    disclosure: disclosure(show_removed, is_published),
                };
                let report = app.diff(&app.snapshot(Scope::Everything)?, &request)?;
                if is_published {
                    output.report_as(&report, &markdown::report(&report))
                } else {
                    output.report(&report)
                }
            }
            Self::Log { id, show_removed } => {
                let app = common.app()?;
                output.report(&app.log(
                    &app.snapshot(Scope::Everything)?,
                    &id,
                    disclosure(show_removed, false),
                )?)
            }
            Self::MergeDriver { base, ours, theirs, path, marker_size } => {
                let conflicts = driver::drive([&base, &ours, &theirs], &path, marker_size.into())?;
                Ok(ExitCode::from(u8::from(conflicts > 0)))
            }
        }
    }

    fn require_format(&self, format: Format) -> Result<()> {
        let (extra, names): (&[Format], &str) = match self {
            Self::Check(CheckArgs { explain: None, fix: false, .. }) => {
                (&[Format::Github, Format::Sarif], "text, json, github or sarif")
            }
            Self::Diff { .. } => (&[Format::Markdown], "text, json or markdown"),
            _ => (&[], "text or json"),
        };
        if matches!(format, Format::Text | Format::Json) || extra.contains(&format) {
            return Ok(());
        }
        Err(Error::invalid("this command has no such format").hint(format!("pass --format {names}")))
    }
}

impl CheckArgs {
    fn run(self, common: &Common) -> Result<ExitCode> {
        let output = common.output();
        if let Some(name) = &self.explain {
            return output.report(&Explanation::of(Rule::find(name)?));
        }
        let app = common.app()?;
        let hides_removed = matches!(common.format, Format::Github | Format::Sarif) && !self.show_removed;
        let request = CheckRequest { strict: self.strict, base: self.base, hides_removed };
        if self.fix {
            return output.report(&app.fix(&request, &self.consent.consent())?);
        }
        let report = app.check(&app.snapshot(Scope::Everything)?, &request)?;
        match common.format {
            Format::Github => {
                output.report_as(&report, &github::annotations(&report, &app.repository_prefix()))
            }
            Format::Sarif => output.report_as(&report, &sarif::log(&report, &app.repository_prefix())),
            _ => output.report(&report),
        }
    }
}

fn disclosure(show_removed: bool, is_published: bool) -> Disclosure {
    match (show_removed, is_published) {
        (true, _) => Disclosure::Everything,
        (_, true) => Disclosure::Published,
        _ => Disclosure::Local,
    }
}
