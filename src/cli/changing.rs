//! The commands that change a store.

use std::collections::BTreeMap;
use std::process::ExitCode;

use clap::{Args, Subcommand};

use super::Common;
use super::consent::{AtOnce, Previewed};
use super::init::InitArgs;
use super::reading::Whose;
use crate::app::{App, apply::read_text};
use crate::edit::{Operation, add, amend, batch, compact, confirm, enable, forget, inbox, migrate, restore};
use crate::error::Result;
use crate::limits::{ADDED_BYTES, MESSAGE_BYTES};
use crate::model::manifest::settings::Right;
use crate::store::Keep;

const STANDARD_INPUT: &str = "standard input";
const APPLY_EXAMPLES: &str = "\
Each operation is named after its command, and its keys after that command's flags:
  - add: {type: decision, text: Weigh all flour., supersedes: [3f9a, 81c2]}
  - edit: {id: 77d0, area: billing}
  - promote: {id: 5be1, type: constraint}

Examples:
  custodian apply clean-up.yaml
  custodian apply new-area --set name=billing --set 'path=src/pay/**' --set about=Invoices --set 'constraint=Use cents.'";

// An operation's own arguments, and the flags that say whether to write it.
#[derive(Debug, Args)]
pub(super) struct With<Request: Args, Flags: Args> {
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    flags: Flags,
}

// The same, for an operation on either the project's memory or the user's own.
#[derive(Debug, Args)]
pub(super) struct Either<Request: Args, Flags: Args> {
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    whose: Whose,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Create what is missing of a store; nothing is overwritten
    #[command(after_help = "Example:\n  custodian init --agent claude")]
    Init(InitArgs),
    /// Add an entry
    #[command(
        after_help = "Example:\n  custodian add \"Prices are stored in cents.\" --type decision --reason \"Floats round.\""
    )]
    Add(Either<add::Add, AtOnce>),
    /// Change an entry's text or fields, or move it; its id stays
    #[command(
        after_help = "A field's flag with an empty value removes the field.\n\nExample:\n  custodian edit 3f9a --area billing --apply"
    )]
    Edit(Either<amend::Amend, Previewed>),
    /// Make an inbox candidate current memory
    #[command(after_help = "Example:\n  custodian promote 5be1 --type constraint --apply")]
    Promote(With<inbox::Promote, Previewed>),
    /// Turn an inbox candidate down
    #[command(after_help = "Example:\n  custodian reject 5be1 --reason \"Only true in tests.\" --apply")]
    Reject(With<inbox::Reject, Previewed>),
    /// Record that an entry still holds against its evidence as it is now
    #[command(after_help = "Example:\n  custodian confirm 3f9a --review-by 2027-06-01")]
    Confirm(With<confirm::Confirm, AtOnce>),
    /// Take a topic or an entry out of memory
    #[command(after_help = "Example:\n  custodian forget \"old billing provider\" --mode soft --apply")]
    Forget(Either<forget::Forget, Previewed>),
    /// Bring back a softly forgotten, archived or superseded entry
    #[command(after_help = "Example:\n  custodian restore 3f9a --apply")]
    Restore(Either<restore::Restore, Previewed>),
    /// Drop exact duplicates, archive what is superseded, and list what needs judgement
    #[command(after_help = "Example:\n  custodian compact --target decisions.md --apply")]
    Compact(With<compact::Compact, Previewed>),
    /// Create an optional module
    #[command(after_help = "Example:\n  custodian enable area/billing --path 'src/pay/**'")]
    Enable(With<enable::Enable, AtOnce>),
    /// Bring an older or hand-written manifest to the current form
    #[command(after_help = "Example:\n  custodian migrate --apply")]
    Migrate(With<migrate::Migrate, Previewed>),
    /// Run a YAML or JSON list of operations, or a recipe, as one plan
    #[command(after_help = APPLY_EXAMPLES)]
    Apply {
        /// A file, `-` for standard input, or a recipe's name
        #[arg(value_name = "FILE|RECIPE")]
        source: String,
        /// A value for one of the recipe's parameters (repeats)
        #[arg(long = "set", value_name = "NAME=VALUE", value_parser = name_and_value)]
        parameters: Vec<(String, String)>,
        #[command(flatten)]
        flags: Previewed,
    },
    /// Finish a write that was interrupted
    #[command(after_help = "Example:\n  custodian recover --keep mine")]
    Recover {
        /// Which text wins where a file was edited by hand since
        #[arg(long, value_enum)]
        keep: Option<Keep>,
        #[command(flatten)]
        whose: Whose,
    },
}

fn name_and_value(typed: &str) -> std::result::Result<(String, String), &'static str> {
    typed
        .split_once('=')
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .ok_or("expected NAME=VALUE")
}

/// Replaces `-` with what standard input holds.
fn fill_from_input(text: Option<&mut String>) -> Result<()> {
    if let Some(text) = text.filter(|text| *text == "-") {
        *text = read_text(STANDARD_INPUT, std::io::stdin(), ADDED_BYTES)?;
    }
    Ok(())
}

impl Command {
    fn is_personal(&self) -> bool {
        match self {
            Self::Add(Either { whose, .. })
            | Self::Edit(Either { whose, .. })
            | Self::Forget(Either { whose, .. })
            | Self::Restore(Either { whose, .. }) => whose.personal,
            _ => false,
        }
    }

    pub(super) fn run(self, common: &Common) -> Result<ExitCode> {
        let is_personal = self.is_personal();
        let (mut operation, consent) = match self {
            Self::Init(arguments) => return arguments.run(common),
            Self::Recover { keep, whose } => {
                let app = common.app()?;
                let app = if whose.personal { app.over_personal(&[Right::Write])? } else { app };
                return common.output().report(&app.recover(keep)?);
            }
            Self::Apply { source, parameters, flags } => {
                let (app, parameters) = (common.app()?, BTreeMap::from_iter(parameters));
                let operations = match source.as_str() {
                    "-" => batch::parse(
                        STANDARD_INPUT,
                        &read_text(STANDARD_INPUT, std::io::stdin(), MESSAGE_BYTES)?,
                        &parameters,
                    )?,
                    _ => app.operations(&source, &parameters)?,
                };
                return common.output().report(&app.operate(&operations, &flags.consent())?);
            }
            Self::Add(Either { request, flags, .. }) => (Operation::Add(request), flags.consent()),
            Self::Edit(Either { request, flags, .. }) => (Operation::Edit(request), flags.consent()),
            Self::Promote(With { request, flags }) => (Operation::Promote(request), flags.consent()),
            Self::Reject(With { request, flags }) => (Operation::Reject(request), flags.consent()),
            Self::Confirm(With { request, flags }) => (Operation::Confirm(request), flags.consent()),
            Self::Forget(Either { request, flags, .. }) => (Operation::Forget(request), flags.consent()),
            Self::Restore(Either { request, flags, .. }) => (Operation::Restore(request), flags.consent()),
            Self::Compact(With { request, flags }) => (Operation::Compact(request), flags.consent()),
            Self::Enable(With { request, flags }) => (Operation::Enable(request), flags.consent()),
            Self::Migrate(With { request, flags }) => (Operation::Migrate(request), flags.consent()),
        };
        fill_from_input(match &mut operation {
            Operation::Add(add) => Some(&mut add.text),
            Operation::Edit(amend::Amend { changes, .. })
            | Operation::Promote(inbox::Promote { changes, .. }) => changes.text.as_mut(),
            _ => None,
        })?;
        let operate = if is_personal { App::operate_personal } else { App::operate };
        common.output().report(&operate(&common.app()?, &[operation], &consent)?)
    }
}
