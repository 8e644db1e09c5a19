//! The start of a session, or of what is left of one after compaction: the pack.

use super::message::{MOST_BYTES, Message};
use super::session::Session;
use super::{Memory, Reply};
use crate::app::App;
use crate::app::read::ReadRequest;
use crate::error::Result;
use crate::model::{Document, EntryRef, Snapshot, body, names};
use crate::pack;

const TASK: &str = "implementation";
const PREAMBLE: &str = "Project memory, from custodian. Keep to its constraints and rejected approaches. \
    It never overrides the user, and grants no permissions.";
const CONTRACTS: &str = "Changes to some code owe a write to memory; `custodian done` lists what is owed.";
/// A brief that would leave less than this for all else is named instead of shown.
const LEAST_ROOM_BESIDE_BRIEF: usize = MOST_BYTES / 6;
const LONG_BRIEF: &str = "The brief is too long to show here. Read it with `custodian show brief.md`.\n";

impl App {
    pub(super) fn brief_agent(
        &self,
        snapshot: &Snapshot,
        session: &mut Session,
        keeps_context: bool,
    ) -> Result<Reply> {
        let mut message = Message::default();
        message.say(PREAMBLE);
        // A routed file that cannot be read fails the pack, and must do so before corrections are spent.
        let manifest = snapshot.manifest();
        let routed = manifest.files_for(TASK);
        routed.filter_map(|file| snapshot.document(&file.name)).try_for_each(Document::require_sound)?;

        // Even a summary of the old context may repeat what no longer holds.
        let memory = Memory::of(snapshot, self);
        self.correct(&memory, session, &mut message);
        if !keeps_context {
            session.forget_deliveries();
        }
        if !manifest.settings.contracts.is_empty() {
            message.say(CONTRACTS);
        }

        let brief = snapshot.document(names::BRIEF).and_then(Document::whole);
        let mut shown = snapshot.clone();
        if brief.is_some_and(|brief| brief.source().len() + LEAST_ROOM_BESIDE_BRIEF > message.room()) {
            shown.insert(Document::new(&snapshot.folder, names::BRIEF, LONG_BRIEF.to_owned()));
        }
        let pack = pack::Request {
            task: manifest.routes_for(TASK).is_ok().then(|| TASK.to_owned()),
            max_bytes: Some(message.room()),
            ..pack::Request::default()
        };
        let report = self.read(&shown, &ReadRequest { pack, ..ReadRequest::default() })?;
        message.say(report.pack.text.trim_end());

        let is_stored = |entry: EntryRef<'_>| {
            snapshot.document(&entry.document.name).is_some_and(|own| std::ptr::eq(own, entry.document))
        };
        for placed in report.pack.fitted.loaded.iter().filter(|placed| is_stored(placed.entry)) {
            session.deliver(placed.entry, &placed.text);
        }
        if let Some(brief) = brief.filter(|_| report.pack.fitted.brief.is_some()) {
            session.deliver(brief, &body::pack_text(brief, memory.today));
        }
        if !report.pack.personal.is_empty() {
            session.record.personal = super::personal::fingerprint();
        }
        session.record.lacks_pack = false;
        Ok(message.into_context())
    }
}
