//! The examples do what their READMEs say.

use crate::harness::Project;

#[test]
fn nightnotes_keeps_its_idea_out_of_the_working_pack() {
    let project = Project::copy_of("examples/nightnotes");
    let run = project.run(&["read", "--task", "implementation"]).exits(0).never_says("warning");
    run.says("JSON").says("offline").says("standard library").says("Tombstone: SQLite").never_says("encrypt");
    project.run(&["read", "--task", "maintenance"]).exits(0).says("encrypting exports");
}

#[test]
fn the_monorepo_routes_by_path_and_ranks_by_query() {
    let project = Project::copy_of("examples/monorepo");
    let run = project.run(&["read", "--task", "implementation", "--path", "services/billing/refunds.py"]);
    run.exits(0)
        .says("## areas/billing.md")
        .says("Omitted:")
        .never_says("## areas/web.md")
        .never_says("warning");
    let query = "lock goes offline during a ride";
    let run = project.run(&["read", "--task", "planning", "--query", query, "--budget", "900"]);
    run.exits(0).says("When an offline lock reconnects").says("Three missed heartbeats mean offline");
}
