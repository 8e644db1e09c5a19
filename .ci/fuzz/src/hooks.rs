//! A host's event, and a patch inside one.

#[path = "../../../src/hook/event.rs"]
mod event;
#[path = "../../../src/hook/patch.rs"]
mod patch;

use std::hint::black_box;

use crate::app::init::Host;
use crate::{check, draft_of};

pub fn fuzz(input: &str) {
    for host in [Host::Claude, Host::Codex, Host::Gemini] {
        black_box(event::read(host, input.as_bytes()).is_ok());
    }
    black_box(patch::edits(input));
    let snapshot =
        draft_of(&[("do-not-use.md", "## Tombstone: a\nForbid: `sqlite`, `/a+é?$/`\n")]).snapshot();
    for violation in check::forbid::violations(&snapshot, "src/a.rs", input) {
        assert!(violation.line <= input.lines().count().max(1), "a finding lies past the text's end");
    }
}
