//! `custodian` governs a project's Markdown memory for coding agents. `docs/architecture.md`
//! describes the layers.

mod app;
mod check;
mod cli;
mod diff;
mod error;
mod git;
mod limits;
mod markdown;
mod merge;
mod model;
mod pack;
mod plan;
mod render;
mod search;
mod store;
#[cfg(test)]
mod testing;
mod text;

fn main() -> std::process::ExitCode {
    cli::run()
}
