//! A manifest: read, routed, extended and migrated.

use serde_json::json;

use crate::{draft_of, read, run};

pub fn fuzz(input: &str) {
    let mut draft =
        draft_of(&[("manifest.md", input), ("brief.md", "A bakery.\n"), ("areas/a.md", "- Use cents.\n")]);
    let snapshot = draft.snapshot();
    for task in snapshot.manifest().task_names().iter().take(3) {
        read(&snapshot, task, "cents");
    }
    run(&mut draft.clone(), json!({ "enable": { "module": "area/b", "path": "src/**" } }));
    if run(&mut draft, json!({ "migrate": { "adopt": true } })) {
        assert!(draft.snapshot().sound_manifest().is_ok(), "the migrated manifest cannot be read");
    }
}
