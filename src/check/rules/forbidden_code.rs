//! Code holds what a live entry forbids.

use std::collections::{HashMap, HashSet};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::check::Base;
use crate::check::finding::Quote;
use crate::check::forbid::{Forbidden, Violation};
use crate::check::{Finding, Rule, Subject};
use crate::model::{EntryRef, FieldName};
use crate::text::parallel;

pub(super) const RULE: Rule = Rule {
    name: "forbidden-code",
    summary: "Code holds what a live entry forbids.",
    page: "`Forbid` takes text in a code span, or `/regex/` (`/regex/i` ignores case), and is matched line \
        by line in the files under the entry's `Paths`. Without `Paths` it covers the project, but for \
        instruction files. The store, binaries and what git ignores are skipped. `custodian: allow ID` \
        on a line exempts it. With `--base`, only added lines count, and the base's patterns hold too \
        unless their entry was superseded or forgotten.",
    hint: "change the code, or supersede the entry",
    failing: &[
        ("do-not-use.md", "## Tombstone: cup measures\nReason: Cups differ.\nForbid: `cups(`\n"),
        ("/bread.py", "flour = cups(3)\n"),
    ],
    passing: &[
        ("do-not-use.md", "## Tombstone: cup measures\nReason: Cups differ.\nForbid: `cups(`\n"),
        ("/bread.py", "flour = grams(360)\n"),
    ],
    run,
    ..Rule::ERROR
};

/// Enough work to repay a thread.
const BATCH_FILES: usize = 256;

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    match &subject.base {
        Some(base) => in_added_lines(subject, base),
        None => in_all_files(subject),
    }
}

fn finding(path: &str, violation: &Violation<'_>) -> Finding {
    let finding = Finding::at(path, violation.line, violation.explanation()).hint(violation.advice());
    Finding {
        id: Some(violation.entry.id().to_owned()),
        ..finding.quoting(Quote::Part(violation.span.clone()))
    }
}

fn in_all_files(subject: &Subject<'_>) -> Vec<Finding> {
    let (forbidden, project) =
        (Forbidden::new(subject.snapshot, subject.live.iter().copied()), subject.project);
    if forbidden.is_empty() {
        return Vec::new();
    }
    let search = |paths: &[String]| {
        let (mut findings, mut buffer) = (Vec::new(), Vec::new());
        for path in paths.iter().filter(|path| forbidden.covers(path)) {
            match project.read_listed(path, &mut buffer) {
                Ok(()) => {
                    findings.extend(forbidden.in_file(path, &buffer).iter().map(|found| finding(path, found)))
                }
                Err(error) => findings.push(
                    Finding::in_file(path, format!("the file cannot be searched: {error}"))
                        .hint("make it readable, or have git ignore it"),
                ),
            }
        }
        findings
    };
    let batches: Vec<&[String]> = project.files().chunks(BATCH_FILES).collect();
    parallel::map(&batches, |batch| search(batch)).into_iter().flatten().collect()
}

fn in_added_lines<'a>(subject: &Subject<'a>, base: &Base<'a>) -> Vec<Finding> {
    // An entry that is as it was, or that was retired in due form, needs no help from the base.
    let weakened: HashMap<EntryRef<'a>, _> = base
        .changes
        .iter()
        .filter(|change| !change.losses.is_empty())
        .filter_map(|change| {
            Some((change.before.filter(|old| old.field(FieldName::Forbid).is_some())?, change))
        })
        .collect();
    let from_base =
        base.changes.iter().filter_map(|change| change.before).filter(|old| weakened.contains_key(old));
    let forbidden = Forbidden::new(subject.snapshot, subject.live.iter().copied().chain(from_base));
    let mut findings = Vec::new();
    for path in base.changed_code.iter().filter(|path| forbidden.covers(path)) {
        let Some(bytes) = subject.project.read(path) else { continue };
        let mut violations = forbidden.in_file(path, &bytes);
        if let Some((old_path, old)) =
            (!violations.is_empty()).then(|| subject.project.in_base(path)).flatten()
        {
            // A file that moves under an entry's paths is all new to that entry.
            let known: HashSet<_> =
                forbidden.in_file(&old_path, &old).iter().map(|found| found.entry).collect();
            let kept = kept_lines(&old, &bytes);
            violations.retain(|found| !(kept.contains(&found.line) && known.contains(&found.entry)));
        }
        let own: HashSet<_> = violations.iter().map(|found| (found.line, found.entry)).collect();
        for found in &violations {
            let Some(change) = weakened.get(&found.entry) else {
                findings.push(finding(path, found));
                continue;
            };
            if change.after.is_some_and(|new| own.contains(&(found.line, new))) {
                continue;
            }
            let (kind, file, line) = (found.entry.kind, &found.entry.document.file, found.entry.line);
            let finding = match base.hides_removed {
                true => Finding::at(
                    path,
                    found.line,
                    format!("this line is forbidden by the {kind} that the base has at {file}:{line}"),
                ),
                false => finding(path, found),
            };
            findings
                .push(finding.hint("the base's patterns hold until their entry is superseded or forgotten"));
        }
    }
    findings
}

/// The numbers of the lines of `new` that `old` had too, whatever their indentation and ending.
fn kept_lines(old: &[u8], new: &[u8]) -> HashSet<usize> {
    let texts = [old, new].map(|bytes| encoding_rs::UTF_8.decode(bytes).0);
    let [old, new] = texts.each_ref().map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    operations
        .iter()
        .filter(|operation| operation.tag() == DiffTag::Equal)
        .flat_map(|same| same.new_range())
        .map(|index| index + 1)
        .collect()
}
