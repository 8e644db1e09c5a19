//! A line is one letter away from a field.

use crate::check::{Finding, Rule, Subject};
use crate::markdown::{inline, prose_lines};
use crate::model::{FieldName, fields};
use crate::text::{dates, slice};

pub(super) const RULE: Rule = Rule {
    name: "misspelt-field",
    summary: "A line is one letter away from a field.",
    page: "It is read as prose, so the entry is not scoped, enforced or retired as its author meant. Only a \
        line whose value also fits the field is reported.",
    hint: "correct the name",
    failing: &[("constraints.md", "- Weigh flour.\n  - Forbids: `cups(`\n")],
    passing: &[("constraints.md", "- Weigh flour.\n  - Forbid: `cups(`\n")],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for entry in subject.snapshot.unarchived_entries() {
        let text = entry.document.text.as_str();
        for line in prose_lines(text, entry.blocks()).filter(|line| line.span.start > entry.span.start) {
            let Some((name, value)) = inline::labelled(slice(text, &line.content)) else { continue };
            findings.extend(meant(name, value).map(|field| {
                Finding::within(entry, line.span.start, format!("`{name}` is no field, and is read as prose"))
                    .hint(format!("write `{}:`", field.as_str()))
            }));
        }
    }
    findings
}

fn meant(name: &str, value: &str) -> Option<FieldName> {
    if fields::Label::parse(name).is_some() || FieldName::parse(name).is_some() {
        return None;
    }
    let is_id = fields::is_id(value)
        && value.contains(|character: char| character.is_ascii_digit())
        && dates::parse(value).is_err();
    let is_code = value.starts_with('`') && value.ends_with('`');
    let fits = [
        (FieldName::Paths, (is_code || !value.contains(' ')) && value.contains('*')),
        (FieldName::Forbid, is_code),
        (FieldName::Evidence, crate::model::evidence::is_known_form(value.trim_matches('`'))),
        (FieldName::Owner, value.starts_with('@')),
        (FieldName::ReviewBy, dates::parse(value).is_ok()),
        (FieldName::Supersedes, is_id),
        (FieldName::SupersededBy, is_id),
        (FieldName::Status, ["active", "superseded", "deprecated", "proposed"].contains(&value)),
    ];
    let name = name.to_ascii_lowercase().replace([' ', '_'], "-");
    let is_near = |field: FieldName| strsim::osa_distance(&name, &field.as_str().to_ascii_lowercase()) == 1;
    fits.into_iter().find(|(field, fits)| *fits && is_near(*field)).map(|(field, _)| field)
}
