//! A field's value cannot be read.

use crate::check::{Finding, Rule, Subject};
use crate::model::{FieldName, Pattern, ProblemKind};

pub(super) const RULE: Rule = Rule {
    name: "malformed-field",
    summary: "A field's value cannot be read.",
    page: "This covers `Id`, `Kind`, `Review-By`, the globs of `Paths` and the patterns of `Forbid`. A \
        value that cannot be read enforces nothing.",
    hint: "correct the value",
    failing: &[("constraints.md", "- Weigh flour.\n  - Review-By: 03/04/2030\n")],
    passing: &[("constraints.md", "- Weigh flour.\n  - Review-By: 2030-04-03\n")],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = subject.problems(&[ProblemKind::MalformedField]);
    for entry in &subject.live {
        for written in entry.values(FieldName::Forbid) {
            findings.extend(Pattern::new(written).err().map(|fault| {
                Finding::on_value(
                    *entry,
                    FieldName::Forbid,
                    written,
                    format!("Forbid: `{written}` is no pattern: {fault}"),
                )
            }));
        }
    }
    findings
}
