//! A Markdown file cannot be read.

use crate::check::{Finding, Rule, Subject};
use crate::model::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "unreadable-file",
    summary: "A Markdown file cannot be read.",
    page: "The file is not text, passes a limit, or is a link that leaves the project. None of its entries \
        can load.",
    hint: "save it as UTF-8, inside the project",
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    subject.problems(&[ProblemKind::Unreadable, ProblemKind::PastLimit])
}
