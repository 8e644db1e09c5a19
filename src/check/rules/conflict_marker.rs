//! A merge conflict is unresolved.

use crate::check::{Finding, Rule, Subject};
use crate::model::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "conflict-marker",
    summary: "A merge conflict is unresolved.",
    page: "`read` serves neither side of a conflict, so agents get no memory until it is settled. Markers \
        in a code fence are plain text.",
    hint: "run `custodian resolve`, or edit the file to keep one side",
    failing: &[("constraints.md", "<<<<<<< ours\n- Bake at 220.\n=======\n- Bake at 230.\n>>>>>>> theirs\n")],
    passing: &[("constraints.md", "- Bake at 230.\n")],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    subject.problems(&[ProblemKind::Conflict])
}
