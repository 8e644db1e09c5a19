//! Code held to `Forbid` patterns.

use super::{NONE, REJECTIONS};
use crate::harness::Project;

#[test]
fn nightnotes_refuses_sqlite_with_the_reason() {
    let project = Project::copy_of("examples/nightnotes");
    project.ok(&["check", "--strict"]);
    project.write("nightnotes/cache.py", "import json\nimport sqlite3\n");
    let run = project.run(&["check"]).exits(1).says("nightnotes/cache.py:2:1");
    run.says("SQLite storage").says("A database file cannot be read or diffed as text.");
}

#[test]
fn only_text_files_under_the_paths_that_git_would_see_are_searched() {
    let project = Project::new();
    project.memory("do-not-use.md", REJECTIONS).write(".gitignore", "built/\n");
    project.write("tools/a.py", "cups(1)").write("src/built/a.py", "cups(1)").write("src/a.bin", "\0cups(1)");
    project.write("src/allowed.py", "cups(1)  # custodian: allow cups01\n");
    assert_eq!(project.findings(&[]), NONE);
    let utf16: Vec<u8> = "\u{feff}\ncups(1)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("src/.hidden.py", "cups(1)  # custodian: allow other1\n").write("src/wide.py", utf16);
    project
        .write("src/latin.py", b"# caf\xe9\r\n\r\ncups(1)\r\n")
        .write("src/long.py", "x\n".repeat(50_000) + "cups(");
    let expected = ["src/.hidden.py:1", "src/latin.py:3", "src/long.py:50001", "src/wide.py:2"];
    assert_eq!(project.findings(&[]), expected.map(|place| format!("forbidden-code {place}")));
}

#[test]
fn a_pattern_that_cannot_work_is_reported() {
    let project = Project::new();
    project.memory("constraints.md", "- No cups.\n  - Forbid: `/cups(/`\n- No spoons.\n  - Forbid: `/x*/`\n");
    let file = "malformed-field docs/memory/constraints.md";
    assert_eq!(project.findings(&[]), [format!("{file}:2"), format!("{file}:4")]);
}

#[test]
fn with_a_base_only_added_lines_count() {
    let project = Project::on_a_branch();
    let old = "def old():\n    return cups(1)\n";
    project
        .write("src/old.py", old)
        .write("src/moved.py", old.repeat(2))
        .write("tools/free.py", "sugar = cups(2)\n");
    project.commit("Old code").write("src/old.py", format!("new = cups(3)\n{old}").replace('\n', "\r\n"));
    project.git(&["mv", "src/moved.py", "src/renamed.py"]);
    project.git(&["mv", "tools/free.py", "src/free.py"]);
    project.write("src/untracked.py", "cups(4)\n").write(".gitattributes", "* -diff\n");
    let expected = ["src/free.py:1", "src/old.py:1", "src/untracked.py:1"];
    assert_eq!(project.findings(&["--base=HEAD"]), expected.map(|place| format!("forbidden-code {place}")));
}

#[test]
fn the_patterns_of_the_base_hold_until_superseded_or_forgotten() {
    let project = Project::on_a_branch();
    project.write("src/cake.py", "cups(2)\n");
    for weakened in
        [String::new(), REJECTIONS.replace("src/**", "old/**"), format!("{REJECTIONS}Status: superseded\n")]
    {
        project
            .memory("do-not-use.md", weakened)
            .run(&["check", "--base=main"])
            .exits(1)
            .says("forbidden-code");
    }
    project
        .memory("do-not-use.md", "")
        .run(&["check", "--base=main", "--format=github"])
        .exits(1)
        .never_says("cup");
    project.memory("do-not-use.md", REJECTIONS.replace("Cups differ.", "They vary."));
    assert_eq!(
        project.findings(&["--base=main"]).iter().filter(|own| own.starts_with("forbidden")).count(),
        1
    );

    project.memory("do-not-use.md", REJECTIONS).ok(&["forget", "--id=cups01", "--apply"]);
    assert_eq!(project.findings(&["--base=main"]), NONE);
    project.git(&["stash", "--include-untracked"]);
    project.write("src/cake.py", "cups(2)\n");
    project.ok(&["add", "Cakes may use cups.", "--type=decision", "--supersedes=cups01", "--apply"]);
    assert_eq!(project.findings(&["--base=main"]), NONE);
}
