//! The merge driver, `resolve`, and what `init --git` sets up.

use std::cell::Cell;
use std::path::Path;

use crate::app::App;
use crate::app::change::{ChangeReport, Consent, Gate};
use crate::error::{Error, Result};
use crate::git::{Git, Objects};
use crate::merge::{self, DEFAULT_MARKER_SIZE, Versions};
use crate::model::manifest::settings::Right;
use crate::model::{FileRole, ProblemKind, names};
use crate::plan::Draft;
use crate::text::counted;

const ATTRIBUTES: &str = ".gitattributes";
const DRIVER_KEY: &str = "merge.custodian.driver";
/// Git takes a driver that fails for a conflict, and leaves our side alone with no markers. So on
/// any failure but a real conflict, a missing binary above all, git's own merge takes over.
const DRIVER: &str = "custodian merge-driver %O %A %B %P --marker-size %L 2>/dev/null; s=$?; \
    [ $s -le 1 ] && exit $s; git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1";

/// Merges the three files into the second, and returns the number of conflicts. `path` is where
/// the result will go. No store is opened: in the middle of a merge there may be none.
pub(crate) fn drive(files: Versions<&Path>, path: &str, marker_size: usize) -> Result<usize> {
    // Exit 1 would tell git that the file holds markers.
    let failure = |error: std::io::Error| {
        Error::invalid(error.to_string()).hint("merge the file with `git merge-file`")
    };
    let [base, ours, theirs] = files.map(|file| fs_err::read_to_string(file).map_err(failure));
    let (base, ours, theirs) = (base?, ours?, theirs?);
    if [&base, &ours, &theirs].iter().any(|text| text.contains('\0')) {
        return Err(Error::invalid("the file is not text, and is not merged").in_file(path));
    }
    let merged = merge::merge(&name_in_store(path), [&base, &ours, &theirs], marker_size);
    fs_err::write(files[1], merged.text).map_err(failure)?;
    Ok(merged.conflicts)
}

/// The store is the nearest folder above that holds a manifest, or else the folder under `docs/`.
fn name_in_store(path: &str) -> String {
    let path = path.replace('\\', "/");
    let mut cuts = path.rmatch_indices('/').filter_map(|(at, _)| path.split_at_checked(at + 1));
    let by_manifest = cuts.find(|(folder, _)| Path::new(folder).join(names::MANIFEST).is_file());
    let by_docs = || path.rsplit_once("docs/")?.1.split_once('/');
    by_manifest.or_else(by_docs).map_or(path.as_str(), |(_, name)| name).to_owned()
}

impl App {
    /// Plans the merge by entry of each store file that git left with conflict markers. It fails if
    /// some conflict still needs a person.
    pub(crate) fn resolve(&self, consent: &Consent) -> Result<ChangeReport> {
        let left = Cell::new(0);
        let mut report = self.change(Right::Write, Gate::Repair, consent, |draft| {
            self.draft_merges(draft).map(|count| left.set(count))
        })?;
        let remark = || {
            format!(
                "{} cannot be merged by entry; settle each, then run `git add`",
                counted(left.get(), "conflict")
            )
        };
        report.diagnostics.errors.extend((left.get() > 0).then(remark));
        Ok(report)
    }

    /// Returns how many conflicts remain.
    fn draft_merges(&self, draft: &mut Draft) -> Result<usize> {
        let git = Git::open(&self.store.root, "resolve")?;
        let (snapshot, unmerged) = (draft.snapshot(), git.unmerged(&self.store.folder)?);
        let mut objects = Objects::open(git)?;
        let mut left = 0;
        for document in snapshot.documents().filter(|document| document.role != FileRole::Data) {
            let marker = document.problems().iter().find(|problem| problem.kind == ProblemKind::Conflict);
            let problem = match (marker, unmerged.get(&document.name)) {
                (None, Some([_, None, _] | [_, _, None])) => {
                    "one side deleted this file and the other changed it"
                }
                // A file without markers was settled by hand, and stays as it is.
                (None, _) => continue,
                (Some(_), Some(stages @ [_, Some(_), Some(_)])) => {
                    let [base, ours, theirs] =
                        stages.each_ref().map(|id| text_of(&mut objects, id.as_deref()));
                    let mut merged =
                        merge::merge(&document.name, [&base?, &ours?, &theirs?], DEFAULT_MARKER_SIZE);
                    // Git may store LF and check out CRLF.
                    if document.text.contains("\r\n") && !merged.text.contains('\r') {
                        merged.text = merged.text.replace('\n', "\r\n");
                    }
                    draft.write(&document.name, merged.text)?;
                    match merged.conflicts {
                        0 => draft.note(format!("{} merges cleanly.", document.file)),
                        count => draft.warn(format!(
                            "{}: choose a side in {}",
                            document.file,
                            counted(count, "conflict")
                        )),
                    }
                    left += merged.conflicts;
                    continue;
                }
                (Some(_), _) => "git no longer has the two sides of this conflict",
            };
            draft.warn(format!("{}: {problem}; settle it by hand", document.file));
            left += 1;
        }
        if left == 0 && !unmerged.is_empty() {
            draft.note(format!(
                "With the plan applied, run `git add {}` and finish the merge.",
                self.store.folder
            ));
        }
        Ok(left)
    }

    /// Drafts the line of `.gitattributes` that sends the store's files to the driver.
    pub(crate) fn git_setup(&self, draft: &mut Draft) -> Result<()> {
        Git::open(&self.store.root, "--git")?;
        let file = self.store.project_file(ATTRIBUTES)?;
        let text = draft.project_text(&file).unwrap_or_default();
        let line = format!(
            "{}/**/*.md merge=custodian",
            self.store.folder.replace('[', "[[]").replace(' ', "[[:space:]]")
        );
        if !text.lines().any(|own| own.trim() == line) {
            let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { ending };
            draft.write_project_file(&file, format!("{text}{gap}{line}{ending}"));
        }
        Ok(())
    }

    /// Defines the driver in this clone's git configuration, and says whether that changed it.
    pub(crate) fn configure_merge_driver(&self) -> Result<bool> {
        let git = Git::open(&self.store.root, "--git")?;
        if git.line(&["config", "--local", "--get", DRIVER_KEY]).is_ok_and(|driver| driver == DRIVER) {
            return Ok(false);
        }
        git.run(&["config", "--local", "merge.custodian.name", "memory, merged by entry"])?;
        git.run(&["config", "--local", "--replace-all", DRIVER_KEY, DRIVER])?;
        Ok(true)
    }
}

/// A version that a side lacks is empty.
fn text_of(objects: &mut Objects, id: Option<&str>) -> Result<String> {
    let bytes = id.map(|id| objects.blob(id)).transpose()?.flatten().unwrap_or_default();
    String::from_utf8(bytes)
        .map_err(|_| Error::refused("one side of the conflict is not UTF-8").hint("settle it by hand"))
}
