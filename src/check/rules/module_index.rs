//! The manifest's module index and the modules on disk disagree.

use std::collections::HashSet;

use crate::check::{Finding, Rule, Subject};

use crate::model::FileRole;

pub(super) const RULE: Rule = Rule {
    name: "module-index",
    summary: "The manifest's module index and the modules on disk disagree.",
    page: "A file under `rules/`, `profiles/` or `areas/` that the manifest neither indexes nor routes \
        never loads by path or task. An indexed file that does not exist promises memory that is not \
        there. The fix adds missing lines; a line whose file is gone is left to you, since the file may \
        have been lost.",
    hint: "run `custodian check --fix`",
    failing: &[("areas/oven.md", "- Preheat for an hour.\n")],
    passing: &[
        ("areas/oven.md", "- Preheat for an hour.\n"),
        (
            "manifest.md",
            "## Always load\n- brief.md\n\n## Optional module index\n\n### Enabled areas\n- `areas/oven.md`\n",
        ),
    ],
    needs_every_file: true,
    run,

    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let (snapshot, manifest) = (subject.snapshot, subject.snapshot.manifest());
    let indexed = manifest.modules.iter().map(|module| &module.name);
    let known: HashSet<&String> = indexed.chain(manifest.routed_files().map(|file| &file.name)).collect();
    let unlisted = snapshot
        .documents()
        .filter(|document| {
            matches!(document.role, FileRole::Rules | FileRole::Profile | FileRole::Area)
                && !known.contains(&document.name)
        })
        .map(|document| {
            Finding::in_file(
                &document.file,
                format!("{} is not in the manifest's module index", document.name),
            )
            .fixable(true)
        });
    let absent =
        manifest.modules.iter().filter(|module| snapshot.document(&module.name).is_none()).map(|module| {
            Finding::at(
                subject.manifest_file(),
                module.line,
                format!("the module {} does not exist", module.name),
            )
            .hint("restore the file, or remove this line")
        });
    unlisted.chain(absent).collect()
}
