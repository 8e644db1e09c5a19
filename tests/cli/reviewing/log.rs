//! `log`.

use super::text;
use crate::harness::Project;

fn history(project: &Project, id: &str) -> Vec<String> {
    let report = project.json(&["log", id]);
    let line = |own: &serde_json::Value| format!("{}: {}", text(&own["subject"]), text(&own["change"]));
    report["history"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn it_follows_an_entry_across_rewordings_merges_and_moves() {
    let project = Project::on_a_branch();
    let first = project.id_titled("Label every");
    project
        .swap("constraints.md", "on the bag", "on the paper bag")
        .commit("Reword")
        .git(&["switch", "--quiet", "main"]);
    project.memory("inbox.md", "- Try spelt.\n").commit("Other").git(&["merge", "--no-edit", "feature"]);
    let id = project.id_titled("Label every");
    project.ok(&["edit", &id, "--area=shop", "--apply"]);
    assert_eq!(history(&project, &id), [": moved", "Reword: reworded", "Start: added"]);
    assert_eq!(history(&project, &first), ["Reword: reworded", "Start: added"]);
    project.run(&["log", &id]).says("Not yet committed").says("Test: Reword").says("{+paper+}");
    project.run(&["log", "nothing"]).exits(2).says("git's history");
}

#[test]
fn it_tells_of_a_removed_entry_but_not_what_hard_forgetting_erased() {
    let project = Project::on_a_branch();
    let (label, yeast) = (project.id_titled("Label every"), project.id_titled("Never round"));
    project.swap("constraints.md", "- Label every allergen on the bag.\n", "").commit("Drop");
    assert_eq!(history(&project, &label), ["Drop: removed", "Start: added"]);
    project.ok(&["forget", "yeast", "--mode=hard", "--apply"]);
    project.commit("Erase").run(&["log", &yeast]).exits(0).says("forgotten").never_says("yeast");
    project.run(&["log", &yeast, "--show-removed"]).says("Never round yeast down.");
}
