//! A line of the manifest has no effect.

use crate::check::{Finding, Rule, Subject};
use crate::model::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "unread-line",
    summary: "A line of the manifest has no effect.",
    page: "It stands where a route, a module's setting or a budget is expected, and cannot be read as one.",
    hint: "fix the line, or move it out of this section",
    failing: &[(
        "manifest.md",
        "## Always load\n- brief.md\n\n## Context budget\n- brief.md: 400-600 tokens\n",
    )],
    passing: &[(
        "manifest.md",
        "## Always load\n- brief.md\n\n## Context budget\n- brief.md: 600 tokens max\n",
    )],
    run,
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    subject.problems(&[ProblemKind::UnreadLine])
}
