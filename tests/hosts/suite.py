"""What reaches the model through each real host. Start it with run.sh, which isolates it."""

import shutil
import socket
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path

from launch import Claude, Codex, Gemini, Host, Machine, write
from mock_model import Write, serving

REPOSITORY = Path(__file__).resolve().parents[2]
PACKED = "Times always carry a zone."
DENIED = "it adds code that project memory forbids"
GOVERNING = "Totals are kept in whole cents."
RELEVANT = "Receipts are printed on thermal paper."
OWED = "this work owes a write to project memory"
SERVER = "Call read before work"
SKILL = ("custodian/SKILL.md", "Reads and keeps this project")


def expect(holds: object, claim: str) -> None:
    if not holds:
        raise AssertionError(f"it is not so that {claim}")


def make_project(machine: Machine, *init_flags: str) -> None:
    machine.run("git", "init", "--quiet")
    machine.run("custodian", "init", *init_flags)
    machine.run("custodian", "enable", "area/till", "--path", "till/**")
    machine.run("custodian", "add", PACKED, "--type=constraint", "--forbid=utcnow(")
    machine.run("custodian", "add", GOVERNING, "--type=constraint", "--area=till")
    machine.run("custodian", "add", RELEVANT, "--type=decision", "--area=till")
    manifest = machine.project / "docs/memory/manifest.md"
    contract = "---\ncontracts:\n  - when: till/**\n    write: decisions.md\n"
    write(manifest, manifest.read_text(encoding="utf-8").replace("---\n", contract, 1))
    machine.run("git", "add", "--all")
    machine.run(
        "git", "-c", "user.name=Test", "-c", "user.email=t@example.com", "commit", "-mStart"
    )


def governs_a_session(host: Host, plugin: Path | None = None) -> None:
    forbidden = Write(host.machine.project / "clock.py", "now = utcnow()")
    governed = Write(host.machine.project / "till/total.py", "total = 0")
    with serving([forbidden, governed, governed]) as model:
        host.configure(model.url)
        if plugin:
            host.install_plugin(plugin)
        host.ask("Print receipts on thermal paper")

    def first_with(text: str) -> int | None:
        return next((turn for turn, body in enumerate(model.requests) if text in body), None)

    expect(first_with(PACKED) == 0, "the pack reaches the first request")
    expect(model.requests[0].count("# Memory Context Pack") == 1, "the pack is there once")
    expect(first_with(RELEVANT) == 0, "the entry for the prompt reaches the first request")
    expect(any(sign in model.requests[0] for sign in SKILL), "the host finds the skill")
    expect(first_with(SERVER) is not None, "the host starts the MCP server")
    expect(first_with(DENIED) == 1, "the model hears why the forbidden edit is denied")
    expect(not forbidden.path.exists(), "the forbidden edit is not made")
    expect(first_with(GOVERNING) == 2, "the governed edit is held with its constraint")
    expect(governed.path.exists(), "its second try is made")
    expect(first_with(OWED) == 4, "the unmet contract blocks the stop")
    expect(len(model.requests) == 5, "the next stop goes through")


def installed_by_init(host: Host) -> None:
    make_project(host.machine, "--agent", "all", "--hooks", "--mcp")
    governs_a_session(host)


def installed_as_plugin(host: Host, *init_flags: str) -> None:
    make_project(host.machine, *init_flags)
    source = host.machine.project.parent / "plugin"
    for folder in (".claude-plugin", ".codex-plugin", "adapters", "skills"):
        shutil.copytree(REPOSITORY / folder, source / folder, symlinks=True)
    governs_a_session(host, source)


def installed_both_ways(host: Host) -> None:
    installed_as_plugin(host, "--agent", "all", "--hooks")


def without_the_binary(host: Host) -> None:
    make_project(host.machine, "--agent", "all", "--hooks", "--mcp")
    (host.machine.bin / "custodian").unlink()
    edit = Write(host.machine.project / "till/clock.py", "now = utcnow()")
    with serving([edit]) as model:
        host.configure(model.url)
        host.ask("hello")
    expect(edit.path.exists(), "the edit is made")
    expect(len(model.requests) == 2, "the first stop goes through")


SCENARIOS: list[Callable[[Host], None]] = [
    installed_by_init,
    installed_as_plugin,
    installed_both_ways,
    without_the_binary,
]


def main(binary: str, installed: str, node: str, *patterns: str) -> int:
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This is no network namespace with loopback alone, so no host is run.")
    outcomes: list[bool] = []
    for scenario in SCENARIOS:
        for kind in (Claude, Codex, Gemini):
            name = f"{kind.__name__.lower()} {scenario.__name__}"
            if not all(pattern in name for pattern in patterns):
                continue
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                machine = Machine(Path(folder).resolve(), Path(binary), Path(node))
                try:
                    scenario(kind(machine, Path(installed) / "node_modules"))
                    outcomes.append(True)
                except Exception:
                    traceback.print_exc(limit=-2)
                    outcomes.append(False)
            print(f"{'ok' if outcomes[-1] else 'FAILED'}: {name}", flush=True)
    print(f"{sum(outcomes)} of {len(outcomes)} passed")
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
