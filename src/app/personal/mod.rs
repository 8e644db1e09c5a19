//! Personal memory: one user's preferences for all their projects. It is a small store of its own in
//! their configuration folder, so it has the same plans, lock and journal as any other.

mod location;

use std::path::Path;

use super::change::{ChangeReport, Consent, Gate};
use super::list::{Filter, ListReport, list};
use super::roles::Roles;
use super::search::{SearchReport, SearchRequest, search};
use super::show::{ShowReport, show};
use super::{App, Diagnostics};
use crate::edit::input::FieldValues;
use crate::edit::{self, Operation, target::EntryType};
use crate::error::{Error, Result};
use crate::model::manifest::settings::Right;
use crate::model::{Document, Snapshot, names};
use crate::store::{Scope, Store};
use location::{folder, home, store_at};

const MANIFEST: &str = "\
# Personal Memory

Your own preferences, for all your projects. Only preferences.md enters a pack, within the budget below.

## Always load

- preferences.md

## Load by task

### Maintenance

Load if present:

- do-not-use.md

## Context budget

- preferences.md: 300 tokens max
";

#[derive(Debug)]
pub(crate) struct Personal {
    store: Store,
}

impl Personal {
    fn locate() -> Result<Self> {
        folder().and_then(|folder| store_at(&folder)).map(|store| Self { store }).ok_or_else(|| {
            Error::refused("there is no configuration folder to keep personal preferences in")
                .hint("set HOME or XDG_CONFIG_HOME to an absolute path")
        })
    }

    /// Preferences that were written by hand need no manifest.
    fn load(&self, scope: Scope) -> Result<Snapshot> {
        let mut snapshot = if self.store.path().is_dir() {
            self.store.load(scope).map_err(|error| self.located(error))?
        } else {
            Snapshot::new(&self.store.folder, [])
        };
        if snapshot.document(names::MANIFEST).is_none() {
            snapshot.insert(Document::new(&self.store.folder, names::MANIFEST, MANIFEST.to_owned()));
        }
        Ok(snapshot)
    }

    /// Other paths in a report start at the project root, so these must be absolute.
    fn spell_out(&self, text: &mut String) {
        if text.starts_with(&self.store.folder) {
            *text = self.store.root.join(&*text).to_string_lossy().into_owned();
        }
    }

    fn spell_out_all(&self, diagnostics: &mut Diagnostics) {
        diagnostics.warnings.iter_mut().chain(&mut diagnostics.errors).for_each(|line| self.spell_out(line));
    }

    fn located(&self, mut error: Error) -> Error {
        error.file.iter_mut().for_each(|file| self.spell_out(file));
        error.hints.iter_mut().for_each(point_commands_here);
        error
    }

    pub(crate) fn list(&self, filter: &Filter, with_archive: bool) -> Result<ListReport> {
        let mut report = list(&self.load(Scope::Everything)?, filter, with_archive);
        report.entries.iter_mut().for_each(|entry| self.spell_out(&mut entry.file));
        self.spell_out_all(&mut report.diagnostics);
        Ok(report)
    }

    pub(crate) fn search(&self, request: &SearchRequest) -> Result<SearchReport> {
        let mut report = search(&self.load(Scope::Everything)?, request)?;
        report.entries.iter_mut().for_each(|hit| self.spell_out(&mut hit.entry.file));
        self.spell_out_all(&mut report.diagnostics);
        Ok(report)
    }

    pub(crate) fn show(&self, name: &str) -> Result<ShowReport> {
        let mut report = show(&self.load(Scope::Everything)?, name).map_err(|error| self.located(error))?;
        self.spell_out(&mut report.entry.file);
        self.spell_out_all(&mut report.diagnostics);
        Ok(report)
    }
}

/// Makes the commands that a hint quotes reach personal memory.
fn point_commands_here(text: &mut String) {
    for command in ["edit", "forget", "list", "recover", "restore", "search", "show"] {
        *text = text.replace(&format!("custodian {command}"), &format!("custodian {command} --personal"));
    }
}

/// The preferences for a pack. Whatever is wrong with them is only a warning.
pub(super) fn for_pack(warnings: &mut Vec<String>) -> Option<Snapshot> {
    // Most users have none, and pay for this one look alone.
    folder()?.join(names::PREFERENCES).symlink_metadata().ok()?;
    let load = |warnings: &mut Vec<String>| -> Result<Snapshot> {
        let personal = Personal::locate()?;
        let snapshot = personal.load(Scope::Routable)?;
        let document = snapshot.document(names::PREFERENCES);
        document.map(Document::require_sound).transpose().map_err(|error| personal.located(error))?;
        for mut warning in document.into_iter().flat_map(Document::warnings) {
            personal.spell_out(&mut warning);
            warnings.push(warning);
        }
        Ok(snapshot)
    };
    load(warnings).map_err(|error| warnings.push(format!("personal preferences are left out: {error}"))).ok()
}

impl App {
    pub(crate) fn personal(&self) -> Result<Personal> {
        self.personal_with(&[Right::Read])
    }

    /// Roles are the project's, if the call is made in one.
    fn personal_with(&self, rights: &[Right]) -> Result<Personal> {
        if !self.roles.0.is_empty() {
            let project =
                self.store.load(Scope::Routable).unwrap_or_else(|_| Snapshot::new(&self.store.folder, []));
            rights.iter().try_for_each(|right| self.roles.require(project.manifest(), *right))?;
        }
        Personal::locate()
    }

    /// This application over the personal store, for a caller who has `rights`.
    pub(crate) fn over_personal(&self, rights: &[Right]) -> Result<Self> {
        Ok(Self { store: self.personal_with(rights)?.store, roles: Roles::default(), ..self.clone() })
    }

    /// Runs `operations` on personal memory as one plan.
    pub(crate) fn operate_personal(
        &self,
        operations: &[Operation],
        consent: &Consent,
    ) -> Result<ChangeReport> {
        let operations: Vec<Operation> = operations.iter().map(as_personal).collect::<Result<_>>()?;
        let app = self.over_personal(&operations.iter().map(Operation::right).collect::<Vec<_>>())?;
        let personal = Personal { store: app.store.clone() };
        if operations.iter().any(|operation| matches!(operation, Operation::Add(_))) {
            self.require_outside_repository(&personal.store)?;
        }
        let outcome = app.change(Right::Write, Gate::Setup, consent, |draft| {
            draft.create(names::MANIFEST, MANIFEST)?;
            edit::run_all(&operations, draft, &app.store)
        });
        let mut report = outcome.map_err(|error| personal.located(error))?;
        report.changes.iter_mut().for_each(|change| personal.spell_out(&mut change.file));
        report.files.iter_mut().for_each(|file| personal.spell_out(&mut file.file));
        report.notes.iter_mut().chain(&mut report.diagnostics.warnings).for_each(point_commands_here);
        personal.spell_out_all(&mut report.diagnostics);
        Ok(report)
    }

    /// Some hosted workspaces put the configuration folder inside the checkout. A home folder that
    /// is itself a repository holds its owner's settings on purpose.
    fn require_outside_repository(&self, personal: &Store) -> Result<()> {
        let is_home = |top: &Path| {
            home().and_then(|home| dunce::canonicalize(home).ok()).is_some_and(|home| home == top)
        };
        match self.store.root.ancestors().find(|folder| folder.join(".git").exists()) {
            Some(top) if personal.path().starts_with(top) && !is_home(top) => Err(Error::refused(format!(
                "{} lies inside this repository, where personal preferences would be shared",
                personal.path().display()
            ))
            .hint("set XDG_CONFIG_HOME to a folder outside it")),
            _ => Ok(()),
        }
    }
}

/// The operation as it runs on personal memory, which holds nothing but preferences.
fn as_personal(operation: &Operation) -> Result<Operation> {
    let mut operation = operation.clone();
    match &mut operation {
        Operation::Add(add) => {
            require_plain_preference(add.entry_type, add.area.is_some() || add.name.is_some(), &add.fields)?;
            add.entry_type = Some(EntryType::Preference);
        }
        Operation::Edit(amend) => {
            let changes = &amend.changes;
            let is_in_module = changes.area.is_some() || changes.name.is_some();
            require_plain_preference(changes.entry_type, is_in_module, &changes.fields)?;
        }
        Operation::Forget(_) | Operation::Restore(_) => {}
        other => {
            return Err(Error::invalid(format!("`{}` does not apply to personal preferences", other.name()))
                .hint("add, edit, forget and restore do"));
        }
    }
    Ok(operation)
}

fn require_plain_preference(
    entry_type: Option<EntryType>,
    is_in_module: bool,
    fields: &FieldValues,
) -> Result<()> {
    if entry_type.is_some_and(|entry_type| entry_type != EntryType::Preference) {
        return Err(Error::invalid("personal memory holds only preferences")
            .hint("leave out --type, or leave out --personal to write to the project"));
    }
    if is_in_module || fields.paths.iter().chain(&fields.forbid).any(|value| !value.is_empty()) {
        return Err(Error::invalid("a personal preference holds in every project, and no check sees it")
            .hint("leave out --area, --name, --path and --forbid, or leave out --personal"));
    }
    Ok(())
}
