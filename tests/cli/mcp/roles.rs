//! Roles hold through every way of changing a store.

use super::added;
use crate::harness::{MANIFEST, Project, Run};

fn with_roles(roles: &str) -> Project {
    let project = Project::new();
    let routes = MANIFEST.split_once("# Memory Manifest").unwrap().1;
    project
        .memory("manifest.md", format!("---\ncustodian: 1\nroles:\n{roles}\n---\n# Memory Manifest{routes}"));
    project
}

fn under(project: &Project, role: &str, arguments: &[&str]) -> Run {
    project.command(arguments).env("CUSTODIAN_ROLE", role).output().unwrap().into()
}

#[test]
fn readers_and_proposers_change_no_memory_by_any_command() {
    let project = Project::new();
    let (id, candidate) =
        (added(&project, &["Weigh flour.", "--type", "decision"]), added(&project, &["Try rye."]));
    project.write(
        "batch.yaml",
        format!("- add: Try spelt.\n- promote: {{id: '{candidate}', type: decision}}\n"),
    );
    project.write("AGENTS.md", "- Preheat the oven.\n");
    let before = project.commit("Start").files();
    let commands: [&[&str]; 21] = [
        &["edit", &id, "--text", "Sift flour.", "--apply"],
        &["promote", &candidate, "--type", "decision", "--apply"],
        &["promote", &candidate, "--type", "decision"],
        &["reject", &candidate, "--reason", "No.", "--apply"],
        &["confirm", &id],
        &["forget", "flour", "--apply"],
        &["restore", &id, "--apply"],
        &["compact", "--apply"],
        &["enable", "changelog"],
        &["migrate", "--apply"],
        &["init", "--extended"],
        &["init", "--replace-existing", "--apply"],
        &["apply", "batch.yaml", "--apply"],
        &["recover"],
        &["check", "--fix"],
        &["resolve", "--apply"],
        &["import", "--apply"],
        &["import", "--thin", "--apply"],
        &["link", "--apply"],
        &["add", "Answer tersely.", "--personal"],
        &["forget", "tersely", "--personal", "--apply"],
    ];
    for (role, command) in
        ["reader", "proposer"].into_iter().flat_map(|role| commands.map(|command| (role, command)))
    {
        under(&project, role, command).exits(1).says(&format!("the role `{role}` lacks the right"));
        assert_eq!(project.files(), before, "{role}: {command:?}");
    }
    under(&project, "reader", &["add", "Try spelt."]).exits(1).says("lacks the right `propose`");
    under(&project, "reader", &["read", "--task", "planning"]).exits(0).says("Weigh flour.");
}

#[test]
fn a_proposal_has_no_effect_until_it_is_promoted_to_where_it_was_meant() {
    let project = Project::new();
    let old = added(&project, &["Use cups.", "--type", "decision", "--key", "unit"]);
    project.write("src/mix.py", "cups(2)\n");
    let fields =
        ["--area", "dough", "--key", "unit", "--supersedes", &old, "--path", "src/**", "--forbid", "cups("];
    let id =
        added(&project, &[&["Use grams.", "--type", "constraint", "--as", "proposer"][..], &fields].concat());
    assert_eq!(project.json(&["show", &id])["file"], "docs/memory/inbox.md");
    project.run(&["read", "--task", "planning"]).says("Use cups.").never_says("Use grams.");
    project.run(&["check"]).exits(0);

    project.ok(&["promote", &id, "--apply", "--as", "maintainer"]);
    let promoted = project.json(&["show", &id]);
    assert_eq!([&promoted["file"], &promoted["kind"]], ["docs/memory/areas/dough.md", "constraint"]);
    assert_eq!(project.json(&["show", &old])["status"], "superseded");
    project.run(&["check"]).exits(1).says("src/mix.py");
}

#[test]
fn a_flag_narrows_the_environment_and_never_widens_it() {
    let project = Project::new();
    under(&project, "reader", &["add", "Try rye.", "--as", "maintainer"]).exits(1).says("`reader` lacks");
    under(&project, "maintainer", &["add", "Try rye.", "--as", "reader"]).exits(1).says("`reader` lacks");
    under(&project, "proposer", &["add", "Try rye.", "--type", "decision", "--as", "maintainer"])
        .exits(0)
        .says("inbox.md");
}

#[test]
fn the_manifest_adds_roles_and_narrows_built_in_ones_but_never_widens_them() {
    let project = with_roles(
        "  editor: [read, write]\n  maintainer: [read, write, admin]\n  reader: [read, write]\n  blind: [propose]",
    );
    let id = added(&project, &["Weigh flour.", "--type", "decision", "--as", "editor"]);
    under(&project, "editor", &["edit", &id, "--text", "Sift flour.", "--apply"]).exits(0);
    under(&project, "editor", &["migrate"]).exits(1).says("right `admin`");
    under(&project, "maintainer", &["forget", "flour"]).exits(1).says("right `forget`");
    under(&project, "reader", &["add", "Try rye."]).exits(1).says("right `propose`");
    for command in
        [&["read"][..], &["list"], &["show", &id], &["check"], &["wait", &id], &["list", "--personal"]]
    {
        under(&project, "blind", command).exits(1).says("right `read`");
    }
}

#[test]
fn a_role_that_cannot_be_looked_up_has_no_rights() {
    let project = with_roles("  editor: [read, write]");
    under(&project, "edtor", &["add", "Try rye."]).exits(2).says("did you mean: editor");
    let project = with_roles("  editor: [read, wrte]");
    under(&project, "editor", &["read"]).exits(1).says("wrte").says("line 3 of the manifest");
}

#[cfg(feature = "mcp")]
#[test]
fn roles_hold_over_mcp() {
    use super::client::Client;
    use serde_json::json;

    let project = with_roles("  editor: [read, write]");
    let id = added(&project, &["Try rye."]);
    let mut command = project.command(&["mcp", "--as", "maintainer"]);
    command.env("CUSTODIAN_ROLE", "proposer");
    let mut proposer = Client::initialized(command);
    proposer.says("add", json!({"text": "Weigh flour.", "type": "decision"}), "inbox.md");
    let before = project.files();
    let promote = json!({"op": "promote", "id": id, "type": "decision"});
    for operation in [&promote, &json!({"op": "forget", "id": id}), &json!({"op": "migrate"})] {
        proposer.refuses("plan", json!({"operations": [operation]}), "lacks the right");
    }
    proposer.refuses("add", json!({"text": "Answer tersely.", "personal": true}), "lacks the right");
    let mut reader = Client::initialized(project.command(&["mcp", "--as", "reader"]));
    reader.refuses("add", json!({"text": "Try spelt."}), "lacks the right");
    assert_eq!(project.files(), before);

    // A right that is withdrawn after the preview is gone for the apply.
    let mut editor = Client::initialized(project.command(&["mcp", "--as", "editor"]));
    let plan = editor.preview("plan", json!({"operations": [promote]}));
    project.memory("manifest.md", project.read_memory("manifest.md").replace("[read, write]", "[read]"));
    editor.refuses("apply", json!({"plan": plan}), "lacks the right");
}

#[test]
fn a_role_after_the_command_cannot_widen_one_before_it() {
    let project = Project::new();
    for before in [&["--as", "reader"][..], &["--format=text", "--as=reader"]] {
        project
            .run(&[before, &["add", "Weigh flour.", "--as", "maintainer"]].concat())
            .exits(1)
            .says("the role `reader` lacks");
    }
}
