//! An agent's edit: denied if it adds forbidden code, and held once for memory that governs it.

use std::collections::HashMap;

use super::message::{Message, Section};
use super::session::Session;
use super::{Memory, Reply};
use crate::app::App;
use crate::check::forbid::{self, Violation};
use crate::model::manifest::settings::BeforeEdit;
use crate::model::{EntryRef, FieldName, Kind, Snapshot, body};
use crate::store::{Location, Scope, Store};
use crate::text::normalize;

const HELD: &str = "This edit was held once, and nothing was written: project memory governs the file. \
    Read what follows, then make the edit again, changed if it has to be.";
const DENIED: &str =
    "This edit is denied, and nothing was written: it adds code that project memory forbids.";
const GOVERNS: &str = "Project memory governs the file that you are editing:";
const MOST_TOKENS: usize = 1500;
const MOST_VIOLATIONS: usize = 5;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct FileEdit {
    /// As the host gives it: absolute, or from the working directory.
    pub(crate) path: String,
    pub(crate) change: TextChange,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TextChange {
    /// The file's whole new text.
    Whole(String),
    /// Old text, new text, and whether every occurrence is meant.
    Replacements(Vec<(String, String, bool)>),
    Lines {
        removed: String,
        added: String,
    },
}

impl FileEdit {
    /// The change at `path`, from the project root, unless that is a file of the store.
    fn outside_store(&self, snapshot: &Snapshot, path: Option<String>) -> Option<(String, &TextChange)> {
        Some((path.filter(|path| snapshot.name_of(path).is_none())?, &self.change))
    }
}

impl App {
    pub(super) fn before_edit(
        &self,
        memory: &Memory<'_>,
        edits: &[FileEdit],
        session: &mut Session,
    ) -> Reply {
        let (mut own, mut denials) = (Vec::new(), Vec::new());
        for edit in edits {
            let inside = self.project_path(&edit.path);
            match self.in_another_tree(&edit.path, inside.as_deref()) {
                Some(other) => denials.extend(other.snapshot(Scope::Routable).iter().flat_map(|snapshot| {
                    let path = self.working_dir.join(&edit.path);
                    let path = other.project_path(&path.to_string_lossy());
                    other.denials(snapshot, edit.outside_store(snapshot, path).as_slice())
                })),
                None => own.extend(edit.outside_store(memory.snapshot, inside)),
            }
        }
        denials.extend(self.denials(memory.snapshot, &own));
        let (mut message, is_denied) = (Message::default(), !denials.is_empty());
        if is_denied {
            message.say(DENIED);
        }
        for denial in denials.iter().take(MOST_VIOLATIONS) {
            message.say(denial);
        }
        // An edit is held only if its second try is sure to be known as one.
        if memory.snapshot.manifest().settings.hooks.before_edit == BeforeEdit::Hold && session.is_kept() {
            let mut held = Message::default();
            let (heading, target) = if is_denied { (GOVERNS, &mut message) } else { (HELD, &mut held) };
            if tell_governing(memory, &own, heading, session, target) && !is_denied && session.save() {
                return held.into_refusal();
            }
        }
        message.into_refusal()
    }

    pub(super) fn after_edit(&self, memory: &Memory<'_>, edits: &[FileEdit], session: &mut Session) -> Reply {
        let placed = edits
            .iter()
            .filter_map(|edit| edit.outside_store(memory.snapshot, self.project_path(&edit.path)));
        let (mut message, edits) = (Message::default(), placed.collect::<Vec<_>>());
        let mode = memory.snapshot.manifest().settings.hooks.before_edit;
        // An agent that works for an hour on one prompt should not wait that long for a correction.
        if !edits.is_empty() {
            self.correct(memory, session, &mut message);
        }
        if mode == BeforeEdit::After {
            tell_governing(memory, &edits, GOVERNS, session, &mut message);
        }
        message.into_context()
    }

    /// The application over the store of the file's own work tree, if that is another one. `inside` is
    /// the file's path in this project, if it has one.
    fn in_another_tree(&self, path: &str, inside: Option<&str>) -> Option<Self> {
        let file = match inside {
            Some(inside) => {
                let file = self.store.root.join(inside);
                let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != self.store.root);
                folders.any(|folder| folder.join(".git").exists()).then_some(())?;
                file
            }
            None => self.working_dir.join(path),
        };
        let folder = file.ancestors().find(|folder| folder.is_dir())?;
        let store = [Some(self.store.folder.clone()), None].into_iter().find_map(|memory_dir| {
            let location = Location { working_dir: folder.to_owned(), project_root: None, memory_dir };
            Store::discover(&location).ok().filter(|store| store.path().is_dir())
        })?;
        (store.root != self.store.root).then(|| Self { store, ..self.clone() })
    }

    /// One for each entry that forbids what `edits` add.
    fn denials(&self, snapshot: &Snapshot, edits: &[(String, &TextChange)]) -> Vec<String> {
        if !snapshot.unarchived_entries().any(|entry| entry.field(FieldName::Forbid).is_some()) {
            return Vec::new();
        }
        let mut denials = Vec::new();
        for (path, change) in edits {
            let (removed, added) = self.changed_lines(path, change);
            for violation in added_violations(snapshot, path, &removed, &added) {
                let line = added.lines().nth(violation.line - 1).unwrap_or_default();
                denials.push(format!(
                    "{path}: {}\nThe line: {}\nTo go on: {}. Supersede or exempt only if the user agrees.",
                    violation.explanation(),
                    crate::text::secrets::masked(&normalize::shortened(line.trim(), 200)),
                    violation.advice()
                ));
            }
        }
        denials
    }

    /// The whole lines that `change` takes out of the file, and those that it puts in.
    fn changed_lines(&self, path: &str, change: &TextChange) -> (String, String) {
        let on_disk = || {
            let bytes = self.store.read_bytes(path).ok().flatten().unwrap_or_default();
            String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
        };
        let (before, after) = match change {
            TextChange::Lines { removed, added } => (removed.clone(), added.clone()),
            TextChange::Whole(text) => (on_disk(), text.clone()),
            TextChange::Replacements(replacements) => replaced(on_disk(), replacements),
        };
        (lines_not_in(&before, &after), lines_not_in(&after, &before))
    }
}

/// The text before and after. Hosts also match loosely, so an old text that is not found still counts.
fn replaced(mut before: String, replacements: &[(String, String, bool)]) -> (String, String) {
    let mut after = before.clone();
    for (old, new, is_everywhere) in replacements {
        let old = old.replace("\r\n", "\n");
        if old.is_empty() || !after.contains(&old) {
            before.extend(["\n", &old]);
            after.extend(["\n", new]);
        } else {
            // Bounded, since each occurrence may grow by the size of a whole event.
            let most =
                if *is_everywhere { (crate::limits::MESSAGE_BYTES / (new.len() + 1)).max(1) } else { 1 };
            after = after.replacen(&old, new, most);
        }
    }
    (before, after)
}

/// Each line of `other` cancels one of `text`.
fn lines_not_in(text: &str, other: &str) -> String {
    let mut left: HashMap<&str, usize> = HashMap::new();
    other.lines().for_each(|line| *left.entry(line).or_default() += 1);
    let is_new = |line: &&str| match left.get_mut(*line) {
        Some(count) if *count > 0 => {
            *count -= 1;
            false
        }
        _ => true,
    };
    text.lines().filter(is_new).flat_map(|line| [line, "\n"]).collect()
}

/// One for each entry that more lines violate than before: reworking an old violation adds none.
fn added_violations<'a>(
    snapshot: &'a Snapshot,
    path: &str,
    removed: &str,
    added: &str,
) -> Vec<Violation<'a>> {
    let mut violations = forbid::violations(snapshot, path, added);
    if violations.is_empty() {
        return violations;
    }
    let mut gains: HashMap<(EntryRef<'a>, &str), isize> = HashMap::new();
    for (found, gain) in [(&violations, 1), (&forbid::violations(snapshot, path, removed), -1)] {
        found.iter().for_each(|found| *gains.entry((found.entry, found.pattern)).or_default() += gain);
    }
    violations.retain(|found| {
        found.entry.document.require_sound().is_ok()
            && gains.remove(&(found.entry, found.pattern)).is_some_and(|gain| gain > 0)
    });
    violations
}

/// Delivers the constraints and rejected approaches for the edited paths that the agent lacks.
fn tell_governing(
    memory: &Memory<'_>,
    edits: &[(String, &TextChange)],
    heading: &str,
    session: &mut Session,
    message: &mut Message,
) -> bool {
    let paths: Vec<String> = edits.iter().map(|(path, _)| path.clone()).collect();
    let mut modules: HashMap<&str, bool> = HashMap::new();
    let mut section = Section::new(heading, MOST_TOKENS, message.room().saturating_sub(200));
    let mut unsaid = 0;
    for entry in memory.loadable().filter(|entry| matches!(entry.kind, Kind::Constraint | Kind::Tombstone)) {
        // Without `Paths` of its own, an entry has those of its area.
        let governs = match entry.field(FieldName::Paths) {
            Some(_) => entry.globs().any(|glob| paths.iter().any(|path| glob.matches(path))),
            None => *modules.entry(&entry.document.name).or_insert_with(|| {
                let module = memory.snapshot.manifest().module(&entry.document.name);
                module.is_some_and(|module| module.matching_path(&paths).is_some())
            }),
        };
        if !governs || !memory.is_current(entry) {
            continue;
        }
        let text = body::pack_text(entry, memory.today);
        if !session.has(entry, &text) && session.is_news(&["held", entry.id(), &text]) {
            unsaid += usize::from(!section.quote("", entry, memory, session) && !section.point_to("", entry));
        }
    }
    let is_told = section.close(message);
    if is_told && unsaid > 0 {
        message.say(&format!("And {unsaid} more: run `custodian read --task implementation --path FILE`."));
    }
    is_told
}
