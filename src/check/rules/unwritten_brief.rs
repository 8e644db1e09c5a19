//! The brief is still a scaffold.

use crate::check::{Finding, Rule, Subject};
use crate::model::{body, names};

pub(super) const RULE: Rule = Rule {
    name: "unwritten-brief",
    summary: "The brief is still a scaffold.",
    page: "Every pack starts with the brief. Until it is written, agents get rules with no idea of the \
        project.",
    hint: "say in a few sentences what the project is for and where it stands",
    failing: &[("brief.md", "# Project Brief\n\nTODO\n")],
    passing: &[("brief.md", "# Project Brief\n\nA bakery's recipe book.\n")],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let brief = subject
        .snapshot
        .document(names::BRIEF)
        .filter(|brief| brief.require_sound().is_ok() && body::is_scaffold(brief));
    brief.map(|brief| Finding::in_file(&brief.file, "the brief is not yet written")).into_iter().collect()
}
