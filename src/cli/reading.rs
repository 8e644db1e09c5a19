//! `read`, `search`, `show`, `list` and `status`.

use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};

use super::{Common, output};
use crate::app::list::{Filter, list};
use crate::app::read::ReadRequest;
use crate::app::search::{DEFAULT_LIMIT, SearchRequest, search};
use crate::app::{show::show, status::status};
use crate::error::Result;
use crate::model::{Kind, Status};
use crate::pack::{self, Strategy};
use crate::store::Scope;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Print the context pack for a task
    #[command(
        after_help = "Example:\n  custodian read --task implementation --query \"retry payments\" --path src/pay.rs"
    )]
    Read(ReadArgs),
    /// Find entries and handbook sections by their words
    #[command(after_help = "Example:\n  custodian search retry timeout --all")]
    Search {
        /// The words to look for
        #[arg(required = true)]
        words: Vec<String>,
        /// Also search the inbox, superseded entries and the archive
        #[arg(long)]
        all: bool,
        /// The most matches to print
        #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
        limit: usize,
        #[command(flatten)]
        filter: FilterArgs,
        #[command(flatten)]
        whose: Whose,
    },
    /// Print one entry or handbook chapter, with its links and backlinks
    #[command(after_help = "Example:\n  custodian show 3f9a")]
    Show {
        /// An id or a unique start of one, a file of the store, or FILE#HEADING
        #[arg(value_name = "ID|FILE")]
        name: String,
        #[command(flatten)]
        whose: Whose,
    },
    /// List entries
    #[command(after_help = "Example:\n  custodian list --type decision --status active")]
    List {
        /// Also list the archive
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        filter: FilterArgs,
        #[command(flatten)]
        whose: Whose,
    },
    /// Show each file's size against its budget, and what to do next
    #[command(after_help = "Example:\n  custodian status")]
    Status,
}

// Which store a command is for.
#[derive(Debug, Clone, Copy, Args)]
pub(super) struct Whose {
    /// Use your own preferences, kept outside the repository for all your projects
    #[arg(long)]
    pub(super) personal: bool,
}

#[derive(Debug, Args)]
pub(super) struct ReadArgs {
    /// general, planning, implementation, artifact, preferences, history, maintenance, an alias, or a route of the manifest
    #[arg(long, value_name = "TASK")]
    task: Option<String>,
    /// What the work is about
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    query: Option<String>,
    /// A file being worked on, existing or not (repeats)
    #[arg(long = "path", value_name = "PATH")]
    paths: Vec<String>,
    /// Take the paths from git: all that changed since REV, which is HEAD if left out
    #[arg(long, value_name = "REV", num_args = 0..=1, default_missing_value = "HEAD")]
    changed: Option<String>,
    /// Also load this area (repeats)
    #[arg(long = "area", value_name = "NAME")]
    areas: Vec<String>,
    /// Also load this profile (repeats)
    #[arg(long = "profile", value_name = "NAME")]
    profiles: Vec<String>,
    /// Also load this rule file (repeats)
    #[arg(long = "rule", value_name = "NAME")]
    rules: Vec<String>,
    /// Cap the pack, in tokens [default: the routed files' budgets, plus 300]
    #[arg(long, value_name = "N")]
    budget: Option<usize>,
    /// How to choose when not everything fits
    #[arg(long, value_enum, default_value_t)]
    strategy: Strategy,
    /// Leave out your own preferences
    #[arg(long)]
    no_personal: bool,
    /// Print the header alone
    #[arg(long)]
    names_only: bool,
    /// After the pack, say why each file and entry was loaded or left out
    #[arg(long)]
    explain: bool,
    /// Print one JSON line for each stage on stderr
    #[arg(long)]
    trace: bool,
}

#[derive(Debug, Args)]
pub(super) struct FilterArgs {
    /// Only this kind
    #[arg(long = "type", value_name = "KIND", value_parser = kinds())]
    kind: Option<Kind>,
    /// Only this status
    #[arg(long, value_parser = statuses())]
    status: Option<Status>,
    /// Only this area
    #[arg(long, value_name = "NAME")]
    area: Option<String>,
    /// Only entries with this Owner
    #[arg(long, value_name = "NAME")]
    owner: Option<String>,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let aliases = ["do-not-use", "inbox"].map(|alias| PossibleValue::new(alias).hide(true));
    let names = Kind::ALL.map(|kind| PossibleValue::new(kind.as_str())).into_iter().chain(aliases);
    PossibleValuesParser::new(names).try_map(|name| Kind::parse(&name).ok_or("no such kind"))
}

fn statuses() -> impl TypedValueParser<Value = Status> {
    PossibleValuesParser::new(Status::ALL.map(Status::as_str)).try_map(|name| {
        Status::ALL.into_iter().find(|status| status.as_str() == name).ok_or("no such status")
    })
}

impl From<FilterArgs> for Filter {
    fn from(FilterArgs { kind, status, area, owner }: FilterArgs) -> Self {
        Self { kind, status, area, owner }
    }
}

impl Command {
    pub(super) fn run(self, common: &Common) -> Result<ExitCode> {
        let everything = || common.app()?.snapshot(Scope::Everything);
        let personal = || common.app()?.personal();
        let output = common.output();
        match self {
            Self::Read(arguments) => arguments.run(common),
            Self::Search { words, all, limit, filter, whose } => {
                let request = SearchRequest { words: words.join(" "), all, filter: filter.into(), limit };
                output.report(&if whose.personal {
                    personal()?.search(&request)
                } else {
                    search(&everything()?, &request)
                }?)
            }
            Self::Show { name, whose } if whose.personal => output.report(&personal()?.show(&name)?),
            Self::Show { name, .. } => output.report(&show(&everything()?, &name)?),
            Self::List { all, filter, whose } if whose.personal => {
                output.report(&personal()?.list(&filter.into(), all)?)
            }
            Self::List { all, filter, .. } => output.report(&list(&everything()?, &filter.into(), all)),
            Self::Status => output.report(&status(&everything()?)),
        }
    }
}

impl ReadArgs {
    fn run(self, common: &Common) -> Result<ExitCode> {
        let Self {
            task,
            query,
            paths,
            changed,
            areas,
            profiles,
            rules,
            budget,
            strategy,
            no_personal,
            names_only,
            explain,
            trace,
        } = self;
        let pack = pack::Request {
            task,
            query,
            paths,
            areas,
            profiles,
            rules,
            budget,
            strategy,
            ..pack::Request::default()
        };
        let app = common.app()?;
        let snapshot = app.snapshot(Scope::Routable)?;
        let report = app.read(&snapshot, &ReadRequest { pack, changed, names_only, explain, no_personal })?;
        for stage in report.stages.iter().filter(|_| trace) {
            output::print_to_stderr(&format!("{}\n", serde_json::json!(stage)));
        }
        common.output().report(&report)
    }
}
