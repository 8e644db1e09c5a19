//! Sources that are damaged, oddly encoded or hold what must not be stored.

use super::{chapters, import, initialised, store_text};
use crate::harness::Project;

#[test]
fn an_unreadable_source_is_named_and_the_rest_import() {
    let project = initialised();
    project
        .write("AGENTS.md", b"## Ovens\n\n\xff\n")
        .write("GEMINI.md", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n");
    project.write(".claude/CLAUDE.md", "## Salt\n\nLate.\n\n<!-- memory-custodian:start -->\n");
    project.write("CLAUDE.md", "## Flour\n\nSift it.\n");
    let run = import(&project, &["--thin"]).says("AGENTS.md:3: the line holds bytes that are not UTF-8");
    run.says("GEMINI.md:1: unresolved merge conflict").says(".claude/CLAUDE.md:5: a marker");
    assert_eq!(chapters(&project), ["flour.md"]);
    project.run(&["import", "AGENTS.md"]).exits(1).says("AGENTS.md:3");
}

#[test]
fn a_wrong_path_or_a_missing_store_says_what_to_do() {
    Project::empty().run(&["import"]).exits(1).says("custodian init");
    let project = initialised();
    project.run(&["import"]).exits(0).says("Nothing to import");
    for (path, cause) in [
        ("nowhere.md", "does not exist"),
        ("../home", "outside the project"),
        ("docs/memory", "part of the store"),
    ] {
        project.run(&["import", path]).exits(2).says(cause);
    }
}

#[test]
fn utf16_is_imported_and_never_rewritten() {
    let project = initialised();
    let bytes: Vec<u8> =
        "\u{feff}## 部署\r\n\r\n先运行测试。\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    project
        .write("AGENTS.md", &bytes)
        .write(".cursor/rules/a.mdc", "\u{feff}---\r\nglobs: a/**\r\n---\r\n- Knead.\r\n");
    import(&project, &["--thin"]).says("save it as UTF-8 to thin it");
    assert!(project.read_memory("handbook/部署.md").ends_with("## 部署\n\n先运行测试。\n"));
    assert_eq!(project.files()["AGENTS.md"], bytes);
    project.run(&["read", "--path", "a/b"]).says("Knead.");
}

#[test]
fn no_heading_makes_a_name_that_escapes_or_clashes() {
    let project = initialised();
    let long = "é".repeat(60);
    let headings = [
        "../../etc/passwd",
        "CON",
        "Setup",
        "SETUP",
        "setup",
        "🎉",
        "a:b*c?.",
        "Claude",
        "Cafe\u{301}",
        "Café",
        &long,
    ];
    let sections =
        headings.iter().enumerate().map(|(number, heading)| format!("## {heading}\n\nText {number}.\n\n"));
    project.write("AGENTS.md", sections.collect::<String>());
    import(&project, &[]);
    let expected = [
        "a-b-c",
        "café-2",
        "café",
        "claude-notes",
        "con-notes",
        "etc-passwd",
        "notes",
        "setup-2",
        "setup-3",
        "setup",
        &"é".repeat(24),
    ];
    assert_eq!(chapters(&project), expected.map(|name| format!("{name}.md")));
}

#[test]
fn a_credential_is_left_out_reported_by_place_and_not_thinned_away() {
    let (project, token) = (initialised(), format!("ghp_{}", "a1B2".repeat(9)));
    project.write("AGENTS.md", format!("## Deploy\n\nPush with {token} only.\n\n## Flour\n\nSift it.\n"));
    project.write("DECISIONS.md", format!("## Use a bot\nIt logs in with {token}.\n"));
    import(&project, &["--thin"])
        .says("AGENTS.md:3: a likely credential")
        .says("DECISIONS.md:2")
        .never_says(&token);
    assert!(
        !store_text(&project).contains(&token)
            && store_text(&project).contains("Push with <credential> only.")
    );
    assert!(project.read("AGENTS.md").contains(&token) && !project.read("AGENTS.md").contains("Sift"));
}

#[test]
fn a_title_that_no_entry_can_have_costs_only_its_own_record() {
    let project = initialised();
    for (number, title) in [(1, "Use grams"), (2, "Tombstone: cups"), (3, "2025-01-02 - Use rye")] {
        project.write(
            &format!("adr/{number}-x.md"),
            format!("# {title}\n\nStatus: accepted\n\n## Decision\n\nText {number}.\n"),
        );
    }
    import(&project, &[]).says("adr/2-x.md:1: this title").says("2 added, 1 skipped");
}

#[test]
fn an_instruction_file_is_not_read_as_another_format() {
    let project = Project::new();
    project.write("CLAUDE.md", "# Notes\n\nRun the tests.\n");
    project.run(&["import", "CLAUDE.md", "--from", "claude"]).exits(2).says("leave out --from");
}

#[test]
fn an_empty_record_is_skipped_and_a_glob_with_backslashes_keeps_its_reach() {
    let project = Project::new();
    project
        .write("docs/adr/0001-ovens.md", "\n")
        .write(".cursor/rules/py.mdc", "---\nglobs: src\\*.py\n---\nUse types.\n");
    project.run(&["import", "--apply"]).exits(0).says("holds no decision");
    assert!(project.read_memory("manifest.md").contains("paths: `src/*.py`"));
}
