//! `edit`: changes an entry's text or fields, or moves it. Its id stays.

use clap::Args;
use serde::Deserialize;

use super::input::{self, FieldValues};
use super::layout::{self, Arrival, NewEntry, Rewrite};
use super::target::{self, EntryType};
use super::{guards, supersede};
use crate::error::{Error, Result};
use crate::model::body::Body;
use crate::model::manifest::{ModuleKind, settings::one_or_many};
use crate::model::{EntryRef, FieldName, FileRole, Kind, Shape, Snapshot, Status};
use crate::plan::Draft;
use crate::text::{normalize, slice};

// What `edit` and `promote` can change.
#[derive(Debug, Clone, Default, Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Changes {
    /// New text; `-` reads standard input
    #[arg(long, allow_hyphen_values = true, value_parser = input::not_a_flag)]
    pub(crate) text: Option<String>,
    /// A new reason; an empty one removes it
    #[arg(long, allow_hyphen_values = true, value_parser = input::not_a_flag)]
    pub(crate) reason: Option<String>,
    /// A new heading
    #[arg(long, allow_hyphen_values = true, value_parser = input::not_a_flag)]
    pub(crate) title: Option<String>,
    /// Make it this sort of memory
    #[arg(long = "type", value_enum, value_name = "TYPE")]
    #[serde(rename = "type")]
    pub(crate) entry_type: Option<EntryType>,
    /// Move it to this area; an empty name moves it to the project's own files
    #[arg(long, value_name = "NAME")]
    pub(crate) area: Option<String>,
    /// The module, for --type rule, profile or area
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// Accept a decision over the length limit
    #[arg(long)]
    pub(crate) allow_long: bool,
    /// An entry that this one replaces (repeats)
    #[arg(long, value_name = "ID")]
    #[serde(deserialize_with = "one_or_many")]
    pub(crate) supersedes: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub(crate) fields: FieldValues,
}

#[derive(Debug, Clone, Args, Deserialize)]
pub(crate) struct Amend {
    /// The entry's id, or a unique start of it
    pub(crate) id: String,
    #[command(flatten)]
    #[serde(flatten)]
    pub(crate) changes: Changes,
}

impl Amend {
    pub(super) fn run(&self, draft: &mut Draft) -> Result<()> {
        let snapshot = draft.snapshot();
        let entry = unarchived(&snapshot, &self.id)?;
        let changes = &self.changes;
        let rewrite = changes.rewrite(draft, entry)?;
        let is_candidate = entry.kind == Kind::Candidate;
        if is_candidate && changes.entry_type.is_some_and(|entry_type| entry_type != EntryType::Inbox) {
            return Err(Error::refused(format!("{} is a candidate", entry.id()))
                .hint(format!("run `custodian promote {} --type TYPE`", entry.id())));
        }
        let moves = changes.entry_type.is_some() || changes.area.is_some() || changes.name.is_some();
        if !moves
            && changes.supersedes.is_empty()
            && rewrite.fields.is_empty()
            && rewrite.statement.is_none()
            && rewrite.reason.is_none()
            && rewrite.title.is_none()
        {
            return Err(Error::invalid("nothing to change was given")
                .hint("pass --text, --reason, --title, --type, --area or a field's flag"));
        }
        let entry_type = changes.entry_type.unwrap_or_else(|| {
            if entry.document.role == FileRole::Profile && changes.area.is_none() {
                EntryType::Profile
            } else {
                EntryType::of_kind(entry.kind)
            }
        });
        let file = if moves { changes.file_for(entry, entry_type)? } else { entry.document.name.clone() };
        let scope = changes
            .area
            .as_ref()
            .filter(|_| is_candidate)
            .map(|area| Some(format!("area:{area}")).filter(|_| !area.is_empty()));
        let rewrite = scope.into_iter().fold(rewrite, |rewrite, scope| rewrite.with(FieldName::Scope, scope));
        let change = if file == entry.document.name { "edited" } else { "moved" };
        changes.settle(draft, entry, rewrite, (&file, entry_type.kind()), change)
    }
}

/// The entry that `id` names, which must not be in the archive.
pub(super) fn unarchived<'a>(snapshot: &'a Snapshot, id: &str) -> Result<EntryRef<'a>> {
    let entry = snapshot.find(id)?;
    if entry.document.role == FileRole::Archive {
        let id = entry.id();
        return Err(Error::refused(format!("{id} is {}, and lies in the archive", Status::declared(entry)))
            .at(&entry.document.file, entry.line)
            .hint(format!(
                "`custodian restore {id}` brings it back; `custodian forget --id {id} --mode purge` erases it"
            )));
    }
    Ok(entry)
}

impl Changes {
    pub(super) fn rewrite(&self, draft: &mut Draft, entry: EntryRef<'_>) -> Result<Rewrite> {
        let mut rewrite = Rewrite {
            statement: self.text.as_deref().map(|text| input::filled("text", text)).transpose()?,
            reason: self.reason.as_deref().map(|reason| input::text("reason", reason)).transpose()?,
            title: self
                .title
                .as_deref()
                .map(|title| input::filled("title", &input::line("title", title)?))
                .transpose()?,
            fields: self.fields.checked(draft)?,
        };
        if let Some(statement) = &rewrite.statement {
            guards::require_unforgotten(&draft.snapshot(), statement)?;
            // A title that only repeated the old text would go on saying it.
            if rewrite.title.is_none() && matches!(entry.shape, Shape::Heading(_)) && !has_own_title(entry) {
                rewrite.title = Some(layout::derived_title(statement))
                    .filter(|title| title.starts_with(char::is_alphabetic));
            }
        }
        Ok(rewrite)
    }

    /// Without `--area` or `--name`, an entry stays in the module that it is in.
    pub(super) fn file_for(&self, entry: EntryRef<'_>, entry_type: EntryType) -> Result<String> {
        let own_module = ModuleKind::of_file(&entry.document.name).filter(|(kind, _)| {
            matches!(
                (kind, entry_type),
                (ModuleKind::Rule, EntryType::Rule) | (ModuleKind::Profile, EntryType::Profile)
            ) && self.area.is_none()
        });
        let name = self.name.as_deref().or(own_module.map(|(_, name)| name));
        entry_type.file(self.area.as_deref().or(entry.area().filter(|_| name.is_none())), name)
    }

    /// Rewrites the entry, puts it in `file` as `kind`, and retires what it supersedes.
    pub(super) fn settle(
        &self,
        draft: &mut Draft,
        entry: EntryRef<'_>,
        rewrite: Rewrite,
        (file, kind): (&str, Kind),
        change: &'static str,
    ) -> Result<()> {
        let id = entry.id();
        let is_promotion = entry.kind == Kind::Candidate && kind != Kind::Candidate;
        let (proposed, settled): (Vec<String>, Vec<String>) =
            entry.values(FieldName::Supersedes).map(str::to_owned).partition(|_| is_promotion);
        let retired = supersede::resolve(&draft.snapshot(), &[proposed, self.supersedes.clone()].concat())?;
        if retired.iter().any(|old| old == id) {
            return Err(Error::invalid("an entry cannot supersede itself"));
        }
        let rewrite = if retired.is_empty() {
            rewrite
        } else {
            rewrite.with(FieldName::Supersedes, [settled, retired.clone()].concat())
        };
        let needs_heading = rewrite.title.is_some() && !matches!(entry.shape, Shape::Heading(_));
        let changes_words = rewrite.statement.is_some() || rewrite.reason.is_some() || kind != entry.kind;
        if file == entry.document.name && kind == entry.kind && !needs_heading {
            layout::amend(draft, entry, &rewrite, Some(change))?;
        } else {
            layout::remove(draft, &[entry])?;
            target::prepare(draft, file)?;
            relocate(draft, entry, rewrite, (file, kind), change)?;
        }
        guards::check_rewritten(draft, file, entry, self.allow_long || !changes_words)?;
        if kind != Kind::Candidate {
            supersede::retire(draft, &retired, id)?;
        }
        draft.summary.subject = Some(id.to_owned());
        Ok(())
    }
}

fn has_own_title(entry: EntryRef<'_>) -> bool {
    matches!(entry.shape, Shape::Heading(_))
        && entry.title() != layout::derived_title(&Body::of(entry).statement)
}

/// Writes the entry to another file: in that file's shape if nothing would be lost, or else as it is.
fn relocate(
    draft: &mut Draft,
    entry: EntryRef<'_>,
    rewrite: Rewrite,
    (file, kind): (&str, Kind),
    change: &'static str,
) -> Result<()> {
    let body = Body::of(entry);
    let rewrite = if kind == Kind::Candidate { rewrite } else { rewrite.without(FieldName::Scope) }
        .without(FieldName::Kind)
        .without(FieldName::EntryType);
    let mut write = |arrival| layout::insert(draft, file, &[arrival], None, Some(change)).map(drop);
    if !has_further_parts(entry, &body) {
        let outcome = write(Arrival::New(reshaped(entry, body, &rewrite, kind)));
        // Some titles, such as one that ends `(superseded)`, can be kept but not written anew.
        if outcome.is_ok() || rewrite.title.is_some() {
            return outcome;
        }
    }
    let declared = FileRole::of(file).kind().is_none().then(|| kind.as_str());
    write(layout::carried(entry, rewrite.with(FieldName::Kind, declared))?)
}

fn reshaped(entry: EntryRef<'_>, body: Body, rewrite: &Rewrite, kind: Kind) -> NewEntry {
    let kept = entry.fields.iter().filter(|field| {
        !matches!(field.name, FieldName::Id | FieldName::Date)
            && rewrite.fields.iter().all(|(name, _)| *name != field.name)
    });
    let kept = kept.map(|field| (field.name, field.values.clone()));
    NewEntry {
        kind,
        title: rewrite.title.clone().or_else(|| has_own_title(entry).then(|| entry.title())),
        statement: rewrite.statement.clone().unwrap_or(body.statement),
        reason: rewrite.reason.clone().or(body.reason).filter(|reason| !reason.is_empty()),
        date: entry.date,
        fields: [(FieldName::Id, vec![entry.id().to_owned()])]
            .into_iter()
            .chain(kept)
            .chain(rewrite.fields.iter().cloned())
            .collect(),
    }
}

/// Whether the entry holds more than a title, a plain statement, a reason and simple fields.
fn has_further_parts(entry: EntryRef<'_>, body: &Body) -> bool {
    let text = entry.document.text.as_str();
    let head = entry.blocks().first().map(|first| {
        first.span.start..if entry.shape == Shape::Item { entry.title.start } else { first.span.end }
    });
    let parts = [&body.statement_part, &body.reason_part].into_iter().flatten().map(|part| part.span.clone());
    let known = entry.fields.iter().map(|field| field.span.clone()).chain(parts).chain(head);
    let known: usize = known.map(|span| normalize::one_line(slice(text, &span)).replace(' ', "").len()).sum();
    let has_blocks = entry.blocks().iter().skip(1).any(|block| {
        body.statement_part.as_ref().is_some_and(|part| part.text.contains(&block.content.start))
            && block.kind != crate::markdown::BlockKind::Paragraph
            && block.fence_opening(text).is_none_or(|(_, tag)| tag != crate::model::body::VERBATIM_TAG)
    });
    has_blocks
        || entry.field(FieldName::Aliases).is_some()
        || known < normalize::one_line(entry.source()).replace(' ', "").len()
}
