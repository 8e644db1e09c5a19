//! `ui`: starts the local viewer.

use std::process::ExitCode;

use clap::Subcommand;

use super::Common;
use super::output::{self, Format};
use crate::app::viewing::Viewer;
use crate::error::Result;
use crate::render::json;
use crate::web::Server;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// See, search and correct the memory in a browser
    #[command(after_help = "Examples:\n  custodian ui\n  custodian ui --as reader --port 7700 --no-open")]
    Ui {
        /// The port on 127.0.0.1 [default: any free one]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        /// Print the URL without opening a browser
        #[arg(long)]
        no_open: bool,
    },
}

impl Command {
    pub(super) fn run(self, common: &Common) -> Result<ExitCode> {
        let Self::Ui { port, no_open } = self;
        let viewer = Viewer::new(common.app()?);
        // A missing store or an unknown role is better told here than in a browser.
        viewer.state()?;
        let server = Server::bind(viewer, port.unwrap_or_default())?;
        let url = server.url();
        output::print(&match common.format {
            // On one line, since a caller cannot wait for the output to end.
            Format::Json => json::report(&serde_json::json!({ "url": url })).replace(['\n', ' '], "") + "\n",
            _ => format!("{url}\n"),
        })?;
        output::print_to_stderr("The viewer is running. Press Ctrl+C to stop it.\n");
        if !no_open && open::that_detached(&url).is_err() {
            output::print_to_stderr("No browser could be started; open the URL yourself.\n");
        }
        server.run().map(|()| ExitCode::SUCCESS)
    }
}
