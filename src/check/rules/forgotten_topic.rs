//! An entry mentions a topic that was forgotten softly.

use crate::check::finding::place;
use crate::check::{Finding, Rule, Subject};
use crate::model::forgetting::Forgotten;
use crate::model::{FileRole, Kind};

pub(super) const RULE: Rule = Rule {
    name: "forgotten-topic",
    summary: "An entry mentions a topic that was forgotten softly.",
    page: "Topics match as `forget` matches them. Tombstones, the archive and the changelog are skipped.",
    hint: "run `custodian forget --id ID`, or `custodian restore` what was forgotten",
    failing: &[
        ("do-not-use.md", "## Tombstone: margarine\nTopic: `margarine`\n"),
        ("decisions.md", "- Grease tins with margarine.\n"),
    ],
    passing: &[
        ("do-not-use.md", "## Tombstone: margarine\nTopic: `margarine`\n"),
        ("decisions.md", "- Grease tins with butter.\n"),
    ],
    run,
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (topic, tombstone) in &Forgotten::of(subject.snapshot).topics {
        let documents = subject.snapshot.documents().filter(|document| {
            let is_memory = document.role.holds_entries()
                || matches!(document.role, FileRole::Brief | FileRole::Handbook);
            is_memory
                && !matches!(document.role, FileRole::Archive | FileRole::Changelog)
                && topic.is_in(&document.text)
        });
        for entry in documents.flat_map(|document| document.entries().chain(document.sections())) {
            if entry.kind != Kind::Tombstone && topic.is_in(entry.source()) {
                findings.push(Finding::on(
                    entry,
                    format!(
                        "this {} mentions a topic that the tombstone {} forgot",
                        entry.kind,
                        place(*tombstone)
                    ),
                ));
            }
        }
    }
    findings
}
