//! A file named as evidence is gone.

use crate::check::{Finding, Rule, Subject};
use crate::model::FieldName;
use crate::model::evidence::FileEvidence;

pub(super) const RULE: Rule = Rule {
    name: "missing-evidence",
    summary: "A file named as evidence is gone.",
    page: "The entry may describe code that no longer exists. Only `repo:`, `doc:` and `test:` evidence of \
        live entries is checked.",
    hint: "update the evidence with `custodian edit`, or supersede the entry",
    failing: &[("constraints.md", "- Weigh flour.\n  - Evidence: repo:scale.py\n")],
    passing: &[
        ("constraints.md", "- Weigh flour.\n  - Evidence: repo:scale.py\n"),
        ("/scale.py", "UNIT = \"g\"\n"),
    ],
    run,
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for entry in &subject.live {
        for value in entry.values(FieldName::Evidence) {
            let path = FileEvidence::parse(value)
                .and_then(|evidence| evidence.path)
                .filter(|path| !subject.project.exists(path));
            findings.extend(path.map(|path| {
                Finding::on_value(
                    *entry,
                    FieldName::Evidence,
                    value,
                    format!("the evidence {path} does not exist"),
                )
            }));
        }
    }
    findings
}
