//! Mentions of a topic that forgetting cannot remove: in prose, in file names, outside the store.

use super::{MOST_LISTED, Mode};
use crate::edit::Project;
use crate::error::{Error, Result};
use crate::model::{Document, FileRole, Kind, Snapshot, instructions};
use crate::plan::Draft;
use crate::text::{decode::decode, lines, paths, slice, topic::Topic};

/// Whether the topic must be gone from all of this file.
pub(super) fn is_active_file(document: &Document, mode: Mode) -> bool {
    match mode {
        Mode::Soft => !matches!(
            document.role,
            FileRole::Archive | FileRole::Changelog | FileRole::Data | FileRole::Core(Kind::Tombstone)
        ),
        Mode::Hard => document.role != FileRole::Archive,
        Mode::Purge => true,
    }
}

/// A path with each part that mentions the topic hidden.
fn masked(path: &str, topic: &Topic) -> String {
    if !topic.is_in(&path.replace('/', " ")) && !topic.is_in(path) {
        return path.to_owned();
    }
    let parts: Vec<&str> =
        path.split('/').map(|part| if topic.is_in(part) { "<topic>" } else { part }).collect();
    if parts.contains(&"<topic>") { parts.join("/") } else { "<topic>".to_owned() }
}

/// Only whole entries are ever removed, so a mention anywhere else needs a person.
pub(super) fn require_none_outside_entries(
    draft: &mut Draft,
    snapshot: &Snapshot,
    topic: &Topic,
    mode: Mode,
    shown: &str,
) -> Result<()> {
    let mut places = Vec::new();
    for document in snapshot.documents().filter(|document| is_active_file(document, mode)) {
        let file = if shown == "<topic>" { masked(&document.file, topic) } else { document.file.clone() };
        match document.require_sound() {
            Err(_)
                if document.role == FileRole::Data && !paths::file_name(&document.name).contains(".md") =>
            {
                draft.warn(format!("{file} is not text, and was not searched"))
            }
            outcome => outcome.map_err(|error| error.in_file(&file))?,
        }
        if mode != Mode::Soft && masked(document.name.trim_end_matches(".md"), topic).contains("<topic>") {
            places.push(format!("{file}: its name"));
        }
        let mut counter = lines::Counter::new(&document.text);
        let starts = [0].into_iter().chain(document.entries().map(|entry| entry.span.end));
        let ends = document.entries().map(|entry| entry.span.start).chain([document.text.len()]);
        for (start, end) in starts.zip(ends) {
            let found = topic.lines_in(slice(&document.text, &(start..end)));
            places.extend(
                found.into_iter().map(|line| format!("{file}:{}", counter.line_at(start) + line - 1)),
            );
        }
    }
    if places.is_empty() {
        return Ok(());
    }
    let error = Error::refused(format!(
        "\"{shown}\" stands in prose or a file name, which is no entry; nothing was written"
    ));
    Err(places
        .into_iter()
        .take(MOST_LISTED)
        .fold(error, Error::hint)
        .hint("rewrite or rename those places by hand, then run the command again"))
}

/// Names every place that will still mention the topic.
pub(super) fn report_remaining(draft: &mut Draft, topic: &Topic, project: &dyn Project, is_secret: bool) {
    let snapshot = draft.snapshot();
    let others = [".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.override.md"];
    let outside = instructions::FILES
        .into_iter()
        .chain(others)
        .filter_map(|file| Some((file, decode(project.bytes(file).ok()??).ok()?.text)));
    let outside: Vec<(&str, String)> = outside.collect();
    let inside = snapshot.documents().map(|document| (document.file.as_str(), &document.text));
    for (file, text) in inside.chain(outside.iter().map(|(file, text)| (*file, text))) {
        let file = if is_secret { masked(file, topic) } else { file.to_owned() };
        let places: Vec<String> = topic.lines_in(text).iter().map(|line| format!("{file}:{line}")).collect();
        if !places.is_empty() {
            draft.warn(format!("a mention remains at {}", places.join(", ")));
        }
    }
}
