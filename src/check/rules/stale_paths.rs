//! A glob in `Paths` or in a contract matches no file.

use std::collections::HashMap;

use crate::check::{Finding, Rule, Subject};
use crate::model::{FieldName, Kind};
use crate::text::globs::Glob;

pub(super) const RULE: Rule = Rule {
    name: "stale-paths",
    summary: "A glob in `Paths` or in a contract matches no file.",
    page: "After a rename, the entry or module stops loading for its code and its `Forbid` patterns stop \
        applying. Tombstones are exempt, since they often name what must not come back.",
    hint: "point the glob at where the code is now",
    failing: &[
        ("constraints.md", "- Weigh flour.\n  - Paths: `scales/**`\n"),
        ("/weighing/scale.py", "UNIT = \"g\"\n"),
    ],
    passing: &[
        ("constraints.md", "- Weigh flour.\n  - Paths: `weighing/**`\n"),
        ("/weighing/scale.py", "UNIT = \"g\"\n"),
    ],
    run,
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut verdicts: HashMap<String, bool> = HashMap::new();
    let mut is_stale =
        |glob: &str| *verdicts.entry(glob.to_owned()).or_insert_with(|| matches_nothing(subject, glob));
    let message = |glob: &str| format!("`{glob}` matches no file");
    let mut findings = Vec::new();
    for entry in subject.live.iter().filter(|entry| entry.kind != Kind::Tombstone) {
        let stale = entry.values(FieldName::Paths).filter(|glob| is_stale(glob));
        findings.extend(stale.map(|glob| Finding::on_value(*entry, FieldName::Paths, glob, message(glob))));
    }
    for module in &subject.snapshot.manifest().modules {
        let stale = module.paths.iter().filter(|glob| is_stale(glob));
        findings.extend(stale.map(|glob| Finding::at(subject.manifest_file(), module.line, message(glob))));
    }
    for contract in &subject.snapshot.manifest().settings.contracts {
        let stale = contract.when.iter().filter(|glob| is_stale(glob));
        findings.extend(stale.map(|glob| {
            Finding::at(subject.manifest_file(), subject.snapshot.line_of_setting(glob), message(glob))
                .hint("a contract's `when` takes one glob, or a list such as [src/**, db/**]")
        }));
    }
    findings
}

fn matches_nothing(subject: &Subject<'_>, written: &str) -> bool {
    let (glob, plain) = (Glob::new(written), written.replace('\\', "/"));
    let plain = plain.trim().trim_start_matches("./").trim_matches('/');
    // Only files that start as the glob does can match, and the list is sorted.
    let start = plain.split(['*', '?', '[', '{']).next().filter(|start| *start != ".").unwrap_or_default();
    let files = subject.project.files();
    let candidates = files.iter().skip(files.partition_point(|file| file.as_str() < start));
    !(candidates.take_while(|file| file.starts_with(start)).any(|file| glob.matches(file))
// It may name what git ignores.
|| subject.project.exists(plain.trim_end_matches("/**"))
|| glob.fault().is_some())
}
