//! A code fence or comment is never closed.

use crate::check::{Finding, Rule, Subject};
use crate::model::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "unclosed-block",
    summary: "A code fence or comment is never closed.",
    page: "All that follows it in the file is hidden inside it, entries too.",
    hint: "close it",
    failing: &[("constraints.md", "<!-- to tidy\n\n- Weigh flour.\n")],
    passing: &[("constraints.md", "<!-- to tidy -->\n\n- Weigh flour.\n")],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    subject.problems(&[ProblemKind::Unclosed])
}
