//! A forgotten entry has returned.

use crate::check::finding::Quote;
use crate::check::{Finding, Rule, Subject};
use crate::model::body::Body;
use crate::model::forgetting::{self, Forgotten};
use crate::model::{EntryRef, FileRole};

pub(super) const RULE: Rule = Rule {
    name: "forgotten-text",
    summary: "A forgotten entry has returned.",
    page: "Its statement equals one that was forgotten softly, or matches a fingerprint that hard \
        forgetting left. A merge or a hand edit usually brings it back. The finding never repeats the \
        text.",
    hint: "remove the entry; to take back a soft forgetting, run `custodian restore ID`",
    failing: &[
        ("archive/forgotten.md", "- Use cups.\n  - Status: forgotten\n"),
        ("decisions.md", "- Use cups.\n"),
    ],
    passing: &[
        ("archive/forgotten.md", "- Use cups.\n  - Status: forgotten\n"),
        ("decisions.md", "- Use grams.\n"),
    ],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let forgotten = Forgotten::of(subject.snapshot);
    let returned = |entry: EntryRef<'_>| {
        let witness = forgotten.witness(&Body::of(entry).statement)?;
        let message = format!(
            "this {} was forgotten, as {}:{} records",
            entry.kind, witness.document.file, witness.line
        );
        Some(Finding::at(&entry.document.file, entry.line, message).quoting(Quote::Nothing))
    };
    let entries = subject.snapshot.unarchived_entries().take_while(|_| forgotten.holds_text());
    entries
        .filter(|entry| entry.document.role != FileRole::Changelog && !forgetting::is_marker(*entry))
        .filter_map(returned)
        .collect()
}
