//! The store holds what looks like a credential.

use crate::check::{Finding, Rule, Subject};
use crate::text::{lines, secrets};

pub(super) const RULE: Rule = Rule {
    name: "credential",
    summary: "The store holds what looks like a credential.",
    page: "Memory is committed and sent to models. Every file of the store is searched, the archive too. \
        The value is masked in all output.",
    hint: "revoke it, since git history keeps it; then remove it, and say only where it is kept",
    failing: &[("constraints.md", "- The till's password is rye4bread.\n")],
    passing: &[("constraints.md", "- The till's password is kept in the safe.\n")],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for document in subject.snapshot.documents() {
        let mut counter = lines::Counter::new(&document.text);
        findings.extend(secrets::find(&document.text).into_iter().map(|secret| {
            Finding::at(
                &document.file,
                counter.line_at(secret.span.start),
                format!("this line holds a likely {}", secret.what),
            )
        }));
    }
    findings
}
