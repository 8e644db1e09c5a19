//! A path leads into somebody's home folder.

use crate::check::{Finding, Rule, Subject};
use crate::text::{lines, slice};

pub(super) const RULE: Rule = Rule {
    name: "home-path",
    summary: "A path leads into somebody's home folder.",
    page: "It is wrong on every other machine, and gives away a user name. Placeholders and service \
        accounts such as `/home/user` and `/home/runner` pass.",
    hint: "write it from the project root, or start it with `~`",
    failing: &[("constraints.md", "- Recipes live in /home/baker/book/recipes.\n")],
    passing: &[("constraints.md", "- Recipes live in recipes/.\n")],
    run,
    ..Rule::WARNING
};

const HOMES: [&str; 4] = ["/home/", "/Users/", ":\\Users\\", ":\\\\Users\\\\"];
const NOBODY: [&str; 14] = [
    "user",
    "username",
    "name",
    "you",
    "me",
    "example",
    "runner",
    "node",
    "app",
    "ubuntu",
    "vscode",
    "linuxbrew",
    "shared",
    "public",
];

fn run(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for document in subject.snapshot.documents() {
        let text = document.text.as_str();
        let matches = HOMES.iter().flat_map(|home| text.match_indices(home));
        let mut places: Vec<usize> =
            matches.filter(|(at, home)| is_personal(text, *at, home)).map(|(at, _)| at).collect();
        places.sort_unstable();
        let mut counter = lines::Counter::new(text);
        let mut lines: Vec<usize> = places.into_iter().map(|at| counter.line_at(at)).collect();
        lines.dedup();
        findings.extend(
            lines
                .into_iter()
                .map(|line| Finding::at(&document.file, line, "this line holds a path into a home folder")),
        );
    }
    findings
}

fn is_personal(text: &str, at: usize, home: &str) -> bool {
    let is_name = |character: char| character.is_alphanumeric() || "._-".contains(character);
    // In `pages/home/feed/` and in URLs, `home` is just a folder.
    let starts_path = home.starts_with(':')
        || !slice(text, &(0..at)).ends_with(|before| is_name(before) || "~*})]".contains(before));
    let rest = slice(text, &(at + home.len()..text.len()));
    let name = rest.split(|character| !is_name(character)).next().unwrap_or_default();
    let goes_on = rest.strip_prefix(name).is_some_and(|rest| rest.starts_with(['/', '\\']));
    starts_path
        && goes_on
        && name.contains(char::is_alphanumeric)
        && !NOBODY.contains(&name.to_lowercase().as_str())
}
