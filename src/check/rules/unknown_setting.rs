//! The front matter names a setting or a rule that does not exist.

use crate::check::{Finding, Rule, Subject};
use crate::model::ProblemKind;
use crate::text::near;

pub(super) const RULE: Rule = Rule {
    name: "unknown-setting",
    summary: "The front matter names a setting or a rule that does not exist.",
    page: "It is ignored, so a misspelt name leaves the default in force.",
    hint: "correct the name or remove it",
    failing: &[("manifest.md", "---\nchecks:\n  file-budgets: warning\n---\n## Always load\n- brief.md\n")],
    passing: &[("manifest.md", "---\nchecks:\n  file-budget: warning\n---\n## Always load\n- brief.md\n")],
    run,
    ..Rule::WARNING
};

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = subject.problems(&[ProblemKind::UnknownSetting]);
    for name in subject.snapshot.manifest().settings.checks.keys().filter(|name| Rule::named(name).is_none())
    {
        let finding = Finding::at(
            subject.manifest_file(),
            subject.snapshot.line_of_setting(name),
            format!("no rule is named `{name}`"),
        );
        findings.push(match near::names(name, Rule::all().map(|rule| rule.name)).first() {
            Some(meant) => finding.hint(format!("did you mean `{meant}`?")),
            None => finding,
        });
    }
    findings
}
