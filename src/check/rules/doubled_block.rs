//! The managed block's markers are repeated or unpaired, or a host gets the block twice.

use crate::check::instruction_files::Present;
use crate::check::{Finding, Rule, Subject};
use crate::text::lines;

pub(super) const RULE: Rule = Rule {
    name: "doubled-block",
    summary: "The managed block's markers are repeated or unpaired, or a host gets the block twice.",
    page: "`init` refuses to touch such a file. A file that both holds the block and imports one that holds \
        it pays for it twice.",
    hint: "keep one block, between one pair of markers",
    failing: &[(
        "/AGENTS.md",
        "<!-- memory-custodian:start -->\n…\n<!-- memory-custodian:end -->\n<!-- memory-custodian:start -->\n…\n<!-- memory-custodian:end -->\n",
    )],
    passing: &[("/AGENTS.md", "<!-- memory-custodian:start -->\n…\n<!-- memory-custodian:end -->\n")],
    run,
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let doubled = |file: &Present| match file.parsed().block() {
        Err(bad) => Some(Finding::at(&file.file.path, bad.line, bad.message)),
        Ok(block) => {
            let line = lines::number_at(file.text(), block?.start);
            let other = file
                .with_imports(subject)
                .into_iter()
                .skip(1)
                .find(|other| matches!(other.parsed().block(), Ok(Some(_))))?;
            Some(Finding::at(
                &file.file.path,
                line,
                format!("this block also arrives through the import of {}", other.file.path),
            ))
        }
    };
    Present::at_root(subject).iter().filter_map(doubled).collect()
}
