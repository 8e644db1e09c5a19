//! Where personal memory lies on each platform.

use std::path::{Path, PathBuf};

use crate::store::Store;

fn absolute(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

pub(super) fn home() -> Option<PathBuf> {
    absolute(if cfg!(windows) { "USERPROFILE" } else { "HOME" })
}

pub(super) fn folder() -> Option<PathBuf> {
    let by_platform = || match std::env::consts::OS {
        "windows" => absolute("APPDATA"),
        "macos" => Some(home()?.join("Library/Application Support")),
        _ => Some(home()?.join(".config")),
    };
    Some(absolute("XDG_CONFIG_HOME").or_else(by_platform)?.join("custodian"))
}

/// The store at `folder`, which need not exist. Links may lead anywhere within its root, so that is
/// the home folder where possible: people link such files to their dotfiles.
pub(super) fn store_at(folder: &Path) -> Option<Store> {
    let (present, mut real) =
        folder.ancestors().find_map(|ancestor| Some((ancestor, dunce::canonicalize(ancestor).ok()?)))?;
    let nearest = if present == folder { real.parent()?.to_owned() } else { real.clone() };
    real.extend(folder.strip_prefix(present).ok()?);
    let home = home().and_then(|home| dunce::canonicalize(home).ok());
    let root = home.filter(|home| nearest.starts_with(home)).unwrap_or(nearest);
    let parts: Option<Vec<&str>> = real.strip_prefix(&root).ok()?.iter().map(|part| part.to_str()).collect();
    Some(Store { folder: parts?.join("/"), root })
}
