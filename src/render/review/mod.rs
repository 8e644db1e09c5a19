//! Reports for pull requests and CI, one file to a format.

mod changes;
mod findings;
pub(crate) mod github;
pub(crate) mod markdown;
pub(crate) mod rule_pages;
pub(crate) mod sarif;

use crate::model::manifest::settings::Severity;

/// GitHub and SARIF have the same two words.
fn level(severity: Severity) -> &'static str {
    if severity == Severity::Error { "error" } else { "warning" }
}
