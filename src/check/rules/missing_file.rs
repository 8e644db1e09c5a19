//! A core file is missing.

use crate::check::{Finding, Rule, Subject};
use crate::model::names;

pub(super) const RULE: Rule = Rule {
    name: "missing-file",
    summary: "A core file is missing.",
    page: "Every store has `manifest.md`, `brief.md`, `decisions.md`, `constraints.md`, `do-not-use.md` and \
        `inbox.md`. Commands write to them, and routes are never guessed.",
    hint: "restore it from version control, or run `custodian init`",
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let missing = names::CORE.into_iter().filter(|name| subject.snapshot.document(name).is_none());
    missing
        .map(|name| Finding::in_file(subject.snapshot.file(name), format!("the core file {name} is missing")))
        .collect()
}
