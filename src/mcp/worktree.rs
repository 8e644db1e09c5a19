//! The project that one call is for: the server's own, or the same one in another work tree.

use std::path::{Path, PathBuf};

use crate::app::{App, Context};
use crate::error::{Error, Result};
use crate::git::Git;
use crate::store::Location;

/// Where a folder lies in git's eyes.
struct Checkout {
    /// The same for all work trees of one repository.
    repository: PathBuf,
    top: PathBuf,
}

impl Checkout {
    fn of(folder: &Path) -> Option<Self> {
        let git = Git::open(folder, "worktree").ok()?;
        let ask = |question: &str| {
            let mut command = git.command();
            // With these, git gives the same answer in every folder.
            command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_COMMON_DIR");
            let output = command.args(["rev-parse", question]).output().ok()?;
            let answer = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
            dunce::canonicalize(folder.join(answer.strip_suffix('\n')?)).ok()
        };
        Some(Self { repository: ask("--git-common-dir")?, top: ask("--show-toplevel")? })
    }
}

pub(super) fn open(context: &Context, worktree: Option<&str>) -> Result<App> {
    let own = App::new(context)?;
    let Some(asked) = worktree else { return Ok(own) };
    let root = &own.store.root;
    let refusal = || {
        Error::refused(format!("`{asked}` is no folder of the repository that this server was started in"))
            .hint(format!("omit worktree for {}, or pass a folder from `git worktree list`", root.display()))
    };
    let folder = dunce::canonicalize(context.location.working_dir.join(asked))
        .ok()
        .filter(|folder| folder.is_dir())
        .ok_or_else(refusal)?;
    let counterpart = match (Checkout::of(root), Checkout::of(&folder)) {
        (Some(ours), Some(theirs)) if ours.repository == theirs.repository => {
            let counterpart = theirs.top.join(root.strip_prefix(&ours.top).map_err(|_| refusal())?);
            // A branch may hold a link where this one has the project's folder.
            if dunce::canonicalize(&counterpart).is_ok_and(|real| !real.starts_with(&theirs.top)) {
                return Err(refusal());
            }
            counterpart
        }
        (None, None) if folder.starts_with(root) => root.clone(),
        _ => return Err(refusal()),
    };
    // From above the project, such as the top of a monorepo, no search would find its store.
    let is_fixed = context.location.project_root.is_some() || counterpart.starts_with(&folder);
    let location = Location {
        working_dir: folder,
        project_root: is_fixed.then_some(counterpart),
        memory_dir: context.location.memory_dir.as_ref().map(|_| own.store.folder.clone()),
    };
    App::new(&Context { location, ..context.clone() })
}
