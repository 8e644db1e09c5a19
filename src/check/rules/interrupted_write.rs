//! A write was interrupted.

use crate::check::{Finding, Rule, Subject};

pub(super) const RULE: Rule = Rule {
    name: "interrupted-write",
    summary: "A write was interrupted.",
    page: "A journal in `.custodian/` shows that a change was committed and not all of its files were \
        replaced. Committing the store now could record half of that change.",
    hint: "run `custodian recover`",
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let finding = || Finding::in_file(subject.manifest_file(), "a write to the store was interrupted");
    subject.project.has_pending_write().then(finding).into_iter().collect()
}
