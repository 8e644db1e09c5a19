//! A call may name another work tree of the same repository, and nothing else.

use std::path::PathBuf;

use serde_json::json;

use super::client::Client;
use crate::harness::Project;

fn second_work_tree(project: &Project) -> PathBuf {
    project.commit("Start").git(&["worktree", "add", "--quiet", "../home/feature"]);
    project.home().join("feature")
}

#[test]
fn a_call_reads_and_writes_the_work_tree_that_it_names() {
    let project = Project::new();
    let feature = second_work_tree(&project);
    let (before, mut client) = (project.files(), Client::of(&project));
    client.ok("add", json!({"text": "Weigh all flour.", "type": "decision", "worktree": feature}));
    client.says("search", json!({"query": "flour", "worktree": "../home/feature/docs"}), "Weigh all flour");
    client.says("search", json!({"query": "flour"}), "Nothing matches");

    let plan = client.preview("plan", json!({"operations": [{"add": "Try spelt."}], "worktree": feature}));
    client.ok("apply", json!({"plan": plan}));
    assert!(std::fs::read_to_string(feature.join("docs/memory/inbox.md")).unwrap().contains("spelt"));
    assert_eq!(project.files(), before);
}

#[test]
fn one_plan_in_two_work_trees_is_never_applied_by_guess() {
    let project = Project::new();
    let feature = second_work_tree(&project);
    let (before, mut client) = (project.files(), Client::of(&project));
    let plan = client.preview("plan", json!({"operations": [{"add": "Try spelt."}], "worktree": feature}));
    assert_eq!(client.preview("plan", json!({"operations": [{"add": "Try spelt."}]})), plan);
    client.refuses("apply", json!({"plan": plan}), "several work trees");
    client.ok("apply", json!({"plan": plan, "worktree": feature}));
    assert_eq!(project.files(), before);
}

#[test]
fn a_project_below_the_top_is_found_from_the_top_of_another_work_tree() {
    let project = Project::empty();
    project.write("bakery/README.md", "").ok(&["init", "--project-root", "bakery"]);
    let feature = second_work_tree(&project);
    std::fs::write(feature.join("bakery/docs/memory/brief.md"), "On the feature branch.\n").unwrap();
    let mut command = project.command(&["mcp"]);
    command.current_dir(project.root.join("bakery"));
    Client::initialized(command).says("read", json!({"worktree": feature}), "On the feature branch.");
}

#[test]
fn other_repositories_and_folders_are_refused() {
    let (project, other, plain) = (Project::new(), Project::new(), Project::new());
    project.commit("Start");
    other.commit("Start");
    project.git(&["clone", "--quiet", ".", "vendor"]);
    let mut client = Client::of(&project);
    for folder in [&other.root, &plain.root, &project.root.join("vendor"), &project.root.join("missing")] {
        client.refuses(
            "add",
            json!({"text": "Try spelt.", "worktree": folder}),
            "no folder of the repository",
        );
    }
    let mut without_git = Client::of(&plain);
    without_git.says("read", json!({"worktree": "docs"}), "recipe book");
    without_git.refuses("read", json!({"worktree": ".."}), "no folder of the repository");
    without_git.refuses("read", json!({"worktree": other.root}), "no folder of the repository");
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_repository() {
    let (project, other) = (Project::new(), Project::new());
    project.commit("Start");
    std::os::unix::fs::symlink(&other.root, project.root.join("elsewhere")).unwrap();
    Client::of(&project).refuses("read", json!({"worktree": "elsewhere"}), "no folder of the repository");
}
