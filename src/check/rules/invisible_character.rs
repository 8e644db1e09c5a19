//! A line holds a character that hides or reorders text.

use crate::check::{Finding, Rule, Subject};
use crate::text::normalize::is_hazard;

pub(super) const RULE: Rule = Rule {
    name: "invisible-character",
    summary: "A line holds a character that hides or reorders text.",
    page: "Terminal escapes, bidirectional overrides, zero-width spaces and tag characters can show a \
        reviewer one thing and a model another. ZWNJ, ZWJ, LRM and RLM are ordinary text.",
    hint: "delete the character",
    failing: &[("constraints.md", "- Weigh\u{202e} flour.\n")],
    passing: &[("constraints.md", "- Weigh flour.\n")],
    run,
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for document in subject.snapshot.documents() {
        for (line, number) in document.text.trim_start_matches('\u{feff}').lines().zip(1..) {
            let hazard = line.chars().find(|character| is_hazard(*character));
            findings.extend(hazard.map(|hazard| {
                Finding::at(
                    &document.file,
                    number,
                    format!("this line holds the invisible character U+{:04X}", u32::from(hazard)),
                )
            }));
        }
    }
    findings
}
