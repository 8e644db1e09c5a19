//! Stage 3: which entries are current memory.

use super::Loaded;
use crate::model::forgetting::only_guards;
use crate::model::{EntryRef, FileRole, Kind, Snapshot, Status, Supersessions};

pub(super) struct Resolved<'a> {
    /// Each with the index of its file among those loaded, in file order.
    pub(super) current: Vec<(usize, EntryRef<'a>)>,
    pub(super) withheld: Vec<Withheld<'a>>,
    /// Current entries of modules, and sections of chapters, that are not routed.
    pub(super) elsewhere: Vec<EntryRef<'a>>,
}

pub(crate) struct Withheld<'a> {
    pub(crate) entry: EntryRef<'a>,
    pub(crate) status: Status,
}

pub(super) fn resolve<'a>(snapshot: &'a Snapshot, files: &Loaded<'a>) -> Resolved<'a> {
    let supersessions = Supersessions::of(snapshot);
    let mut resolved = Resolved { current: Vec::new(), withheld: Vec::new(), elsewhere: Vec::new() };
    for (index, file) in
        files.present.iter().enumerate().filter(|(_, file)| file.document.role != FileRole::Brief)
    {
        resolved.current.extend(file.document.whole().map(|whole| (index, whole)));
        for entry in file.document.entries().filter(|entry| !only_guards(*entry)) {
            match supersessions.status(entry) {
                // The manifest can ask for these two files; they then load under a caution.
                Status::Candidate if file.document.role == FileRole::Core(Kind::Candidate) => {
                    resolved.current.push((index, entry))
                }
                Status::Active | Status::Archived => resolved.current.push((index, entry)),
                status => resolved.withheld.push(Withheld { entry, status }),
            }
        }
    }
    for document in super::contents::unloaded(snapshot, files) {
        let current = document
            .entries()
            .filter(|entry| supersessions.status(*entry) == Status::Active && !only_guards(*entry));
        resolved.elsewhere.extend(current.chain(document.sections()));
    }
    resolved
}
