//! A route cannot be followed.

use std::collections::HashSet;

use crate::check::{Finding, Rule, Subject};
use crate::model::{ProblemKind, names};

pub(super) const RULE: Rule = Rule {
    name: "broken-route",
    summary: "A route cannot be followed.",
    page: "A route must name a `.md` file inside the store, and a file under `Load:` must exist. A manifest \
        that routes nothing gives agents nothing.",
    hint: "create the file, fix the route, or list the file under `Load if present:`",
    failing: &[("manifest.md", "## Always load\n- brief.md\n- glossary.md\n")],
    passing: &[("manifest.md", "## Always load\n- brief.md\n\nLoad if present:\n- glossary.md\n")],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let (snapshot, manifest) = (subject.snapshot, subject.snapshot.manifest());
    let mut findings = subject.problems(&[ProblemKind::BadRoute]);
    // A missing core file has its own rule.
    let mut told: HashSet<&str> = names::CORE.into();
    for file in manifest.routed_files().filter(|file| file.is_required) {
        if snapshot.document(&file.name).is_none() && told.insert(&file.name) {
            findings.push(Finding::at(
                subject.manifest_file(),
                file.line,
                format!("the required file {} does not exist", file.name),
            ));
        }
    }
    if snapshot.sound_manifest().is_ok() && manifest.routed_files().next().is_none() {
        findings.push(
            Finding::in_file(subject.manifest_file(), "the manifest routes no file to any task")
                .hint("list brief.md under `## Always load`"),
        );
    }
    findings
}
