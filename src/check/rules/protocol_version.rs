//! The store declares a version that this release does not know.

use crate::check::{Finding, Rule, Subject};
use crate::model::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "protocol-version",
    summary: "The store declares a version that this release does not know.",
    page: "A newer or unreadable version is read at best effort and never written to. Older and \
        hand-written manifests pass.",
    hint: "upgrade custodian, or correct the version",
    failing: &[(
        "manifest.md",
        "## MemoryCustodian Protocol\n- protocol_version: 0.10\n\n## Always load\n- brief.md\n",
    )],
    passing: &[(
        "manifest.md",
        "## MemoryCustodian Protocol\n- protocol_version: 0.5\n\n## Always load\n- brief.md\n",
    )],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    subject.problems(&[ProblemKind::UnsupportedVersion])
}
