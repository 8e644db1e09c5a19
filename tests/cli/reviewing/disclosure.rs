//! What reports must not repeat: erased text and credentials.

use super::NONE;
use crate::harness::Project;

const REPORT: [&str; 3] = ["diff", "HEAD", "--format=markdown"];

#[test]
fn an_entry_that_resembles_an_erased_one_is_no_rewording() {
    let project = Project::on_a_branch();
    project.ok(&["forget", "yeast", "--mode=hard", "--apply"]);
    project.ok(&["add", "Never round salt down.", "--type=constraint"]);
    assert_eq!(project.findings(&["--base=HEAD"]), NONE);
    project.run(&["diff", "HEAD"]).says("forgotten constraint").never_says("yeast");
}

#[test]
fn erased_text_that_returns_is_not_published() {
    let project = Project::on_a_branch();
    project.ok(&["forget", "yeast", "--mode=hard", "--apply"]);
    project.commit("Erase").memory("constraints.md", super::CONSTRAINTS);
    project.run(&REPORT).says("Added constraint").never_says("yeast");
    project.run(&["diff", "HEAD"]).says("yeast");
}

#[test]
fn a_rewording_that_serves_a_purge_is_not_published() {
    let project = Project::on_a_branch();
    project.swap("decisions.md", "flour in", "flour and yeast in").commit("Mention");
    project.swap("decisions.md", "flour and yeast in", "flour in").swap("constraints.md", "bag", "box");
    project.ok(&["forget", "yeast", "--mode=purge", "--apply"]);
    project.run(&REPORT).says("Reworded decision").says("<del>bag.</del>").never_says("yeast");
}

#[test]
fn a_credential_is_masked_in_old_words_and_where_a_title_cuts_it() {
    let project = Project::on_a_branch();
    let entry = "- Publish the day's menu to postgres://baker:s3cr3tword@ovens.example.com/menu.\n";
    let cut = entry.replace("Publish the day's menu to ", &"面".repeat(46));
    project.memory("constraints.md", format!("{entry}{cut}  - Forbid: `mysql`\n")).commit("Leak");
    project.swap("constraints.md", "baker:s3cr3tword@", "").swap("constraints.md", "- 面", "- 包");
    project.write("src/menu.py", "import mysql\n");
    project.run(&REPORT).says("credential&gt;").never_says("s3cr");
    for format in ["text", "json", "github", "sarif"] {
        project.run(&["check", "--base=HEAD", "--format", format]).says("was reworded").never_says("s3cr");
    }
}
