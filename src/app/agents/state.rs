//! Small JSON files under `.custodian/hooks/`, each locked while it is in use. They expire.
//!
//! They are not synced to disk: losing one costs a repeated message at most.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Serialize, de::DeserializeOwned};

use crate::error::{Error, Result};
use crate::limits::MESSAGE_BYTES;
use crate::store::Store;

const FOLDER: &str = "hooks";
const LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub(super) struct StateFile {
    file: File,
    bytes: Vec<u8>,
}

impl StateFile {
    /// Creates the file if need be, and holds its lock until it is dropped.
    pub(super) fn open(store: &Store, name: &str) -> Result<Self> {
        let folder = store.ensure_state_folder()?.join(FOLDER);
        let path = folder.join(format!("{name}.json"));
        if let Some(link) = [&folder, &path].into_iter().find(|path| path.is_symlink()) {
            return Err(Error::refused(format!("{} is a link, and is not written through", link.display()))
                .hint("delete the link"));
        }
        if !is_live(&path) {
            fs_err::create_dir_all(&folder)?;
            for expired in files(store).filter(|path| has_expired(path)) {
                // Another hook may have been faster.
                let _ = std::fs::remove_file(expired);
            }
        }
        let mut options = fs_err::OpenOptions::new();
        let file = options.read(true).write(true).create(true).truncate(false).open(path)?.into_file();
        // A file system without locks risks only a doubled message.
        let _ = file.lock();
        let bytes = contents(&file)?;
        Ok(Self { file, bytes })
    }

    /// A new or damaged file gives the default.
    pub(super) fn value<T: DeserializeOwned + Default>(&self) -> T {
        serde_json::from_slice(&self.bytes).unwrap_or_default()
    }

    pub(super) fn save(&mut self, value: &impl Serialize) -> Result<()> {
        let bytes = serde_json::to_vec(value)?;
        if bytes != self.bytes {
            self.file.rewind()?;
            self.file.write_all(&bytes)?;
            if bytes.len() < self.bytes.len() {
                self.file.set_len(bytes.len() as u64)?;
            }
            self.bytes = bytes;
        }
        Ok(())
    }
}

/// The values of the live files whose names start with `prefix`. Creates nothing.
pub(super) fn read_all<T: DeserializeOwned>(store: &Store, prefix: &str) -> Vec<T> {
    let is_wanted = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix)) && is_live(path)
    };
    let read = |path: PathBuf| {
        let file = File::open(path).ok()?;
        let _ = file.lock_shared();
        serde_json::from_slice(&contents(&file).ok()?).ok()
    };
    files(store).filter(is_wanted).filter_map(read).collect()
}

/// Takes no lock, so it is safe while another file is held.
pub(super) fn exists(store: &Store, name: &str) -> bool {
    is_live(&store.state_path().join(FOLDER).join(format!("{name}.json")))
}

fn contents(file: &File) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4096);
    file.take(MESSAGE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn files(store: &Store) -> impl Iterator<Item = PathBuf> {
    let folder = store.state_path().join(FOLDER);
    let is_real = !store.state_path().is_symlink() && !folder.is_symlink();
    let children = is_real.then(|| std::fs::read_dir(folder).ok()).flatten().into_iter().flatten();
    children
        .flatten()
        .map(|child| child.path())
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
}

/// How long ago a regular file was written.
fn age(path: &Path) -> Option<Duration> {
    let written = path.symlink_metadata().ok().filter(std::fs::Metadata::is_file)?.modified().ok()?;
    Some(written.elapsed().unwrap_or_default())
}

fn is_live(path: &Path) -> bool {
    age(path).is_some_and(|age| age < LIFETIME)
}

fn has_expired(path: &Path) -> bool {
    age(path).is_some_and(|age| age >= LIFETIME)
}

/// Seconds since 1970, by the real clock.
pub(super) fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
