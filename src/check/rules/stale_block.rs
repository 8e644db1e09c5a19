//! The managed block is not the one that this release writes.

use crate::check::instruction_files::Present;
use crate::check::{Finding, Rule, Subject};
use crate::error::Result;
use crate::markdown::splice::{self, Splice};
use crate::model::instructions::managed_block;
use crate::plan::Draft;
use crate::text::{Span, lines};

pub(super) const RULE: Rule = Rule {
    name: "stale-block",
    summary: "The managed block is not the one that this release writes.",
    page: "It may name commands or a folder that no longer apply. The fix rewrites what lies between the \
        markers, so keep your own text outside them.",
    hint: "run `custodian check --fix`",
    failing: &[(
        "/AGENTS.md",
        "<!-- memory-custodian:start -->\nRead notes/ first.\n<!-- memory-custodian:end -->\n",
    )],
    run,
    fix: Some(fix),
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for file in Present::at_root(subject) {
        let at = |span: Span, message| {
            Finding::at(&file.file.path, lines::number_at(file.text(), span.start), message)
        };
        if let Some(block) = stale(subject, &file) {
            findings.push(at(block, "the managed block is out of date").fixable(true));
        } else if let (Ok(None), Some(older)) = (file.parsed().block(), file.parsed().older_block()) {
            findings.push(
                at(older, "this is an older, unmarked memory block")
                    .hint("run `custodian init --agent HOST --force-agent`"),
            );
        }
    }
    findings
}

fn stale(subject: &Subject<'_>, file: &Present) -> Option<Span> {
    let parsed = file.parsed();
    parsed.block().ok()?.filter(|block| !parsed.is_current(block, &subject.snapshot.folder))
}

fn fix(subject: &Subject<'_>, draft: &mut Draft) -> Result<()> {
    for file in Present::at_root(subject) {
        if let Some(block) = stale(subject, &file) {
            let splice = Splice::replace(block, managed_block(&subject.snapshot.folder));
            draft.write_project_file(&file.file, splice::apply(file.text(), vec![splice]).text);
        }
    }
    Ok(())
}
