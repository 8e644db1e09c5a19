//! An entry's `Review-By` date has passed.

use crate::check::{Finding, Rule, Subject};
use crate::model::{EntryRef, FieldName};

pub(super) const RULE: Rule = Rule {
    name: "review-due",
    summary: "An entry's `Review-By` date has passed.",
    page: "The entry still loads, marked as due. A scheduled `check --strict` turns this into a reminder.",
    hint: "set a new date with `custodian edit ID --review-by DATE`, or supersede the entry",
    failing: &[("constraints.md", "- Buy rye from the old mill.\n  - Review-By: 2020-01-01\n")],
    passing: &[("constraints.md", "- Buy rye from the old mill.\n  - Review-By: 2090-01-01\n")],
    run,
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let due = |entry: &EntryRef<'_>| {
        let date = entry.due_since(subject.today)?;
        let owner =
            entry.value(FieldName::Owner).map(|owner| format!("; its owner is {owner}")).unwrap_or_default();
        Some(Finding::on(*entry, format!("this {} was due for review on {date}{owner}", entry.kind)))
    };
    subject.live.iter().filter_map(due).collect()
}
