//! Entries supersede each other in a circle.

use std::collections::HashMap;

use crate::check::finding::place;
use crate::check::{Finding, Rule, Subject};
use crate::model::EntryRef;

pub(super) const RULE: Rule = Rule {
    name: "supersession-cycle",
    summary: "Entries supersede each other in a circle.",
    page: "All of them are retired, so none loads.",
    hint: "remove the `Supersedes` or `Superseded-By` that points the wrong way",
    failing: &[(
        "decisions.md",
        "- Use grams.\n  - Id: g01\n  - Supersedes: oz01\n- Use ounces.\n  - Id: oz01\n  - Supersedes: g01\n",
    )],
    passing: &[(
        "decisions.md",
        "- Use grams.\n  - Id: g01\n  - Supersedes: oz01\n- Use ounces.\n  - Id: oz01\n",
    )],
    run,
    ..Rule::ERROR
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    // For each entry that was reached: whether it is on the path being walked.
    let mut is_on_path: HashMap<EntryRef<'_>, bool> = HashMap::new();
    let mut findings = Vec::new();
    for start in subject.snapshot.unarchived_entries().filter(|entry| !entry.fields.is_empty()) {
        if is_on_path.contains_key(&start) {
            continue;
        }
        is_on_path.insert(start, true);
        let mut path = vec![(start, subject.successors(start))];
        while let Some((entry, unvisited)) = path.last_mut() {
            match unvisited.pop().map(|next| (next, is_on_path.get(&next))) {
                None => {
                    is_on_path.insert(*entry, false);
                    path.pop();
                }
                Some((next, Some(true))) => findings.push(Finding::on(
                    next,
                    format!(
                        "{} supersedes {}, and is in turn superseded by it or by what follows it",
                        next.id(),
                        place(*entry)
                    ),
                )),
                Some((_, Some(false))) => {}
                Some((next, None)) => {
                    is_on_path.insert(next, true);
                    path.push((next, subject.successors(next)));
                }
            }
        }
    }
    findings
}
