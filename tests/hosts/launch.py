"""How each host is started: with a throw-away home, a dummy key and a mock for its model."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

SECONDS_PER_RUN = 240
CODEX_CONFIG = """\
model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.apps = false

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"

[projects."{project}"]
trust_level = "trusted"
"""
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


class Machine:
    """A folder that holds a home, a project, and the only copies of custodian and node in reach."""

    def __init__(self, folder: Path, binary: Path, node: Path) -> None:
        self.home, self.project, self.bin = folder / "home", folder / "project", folder / "bin"
        for own in (self.home, self.project, self.bin, folder / "tmp"):
            own.mkdir()
        (self.bin / "custodian").symlink_to(binary)
        (self.bin / "node").symlink_to(node)
        self.environment = {
            "HOME": str(self.home),
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "TMPDIR": str(folder / "tmp"),
        }

    def run(self, *command: str | Path) -> str:
        run = subprocess.run(
            command,
            cwd=self.project,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=SECONDS_PER_RUN,
        )
        if run.returncode != 0:
            raise AssertionError(f"{command} exited {run.returncode}\n{run.stdout}\n{run.stderr}")
        return run.stdout


@dataclass
class Host:
    machine: Machine
    modules: Path
    """The node_modules folder that the suite installed."""

    def configure(self, url: str) -> None:
        raise NotImplementedError

    def install_plugin(self, source: Path) -> None:
        raise NotImplementedError

    def ask(self, prompt: str) -> None:
        raise NotImplementedError


class Claude(Host):
    def run(self, *arguments: str | Path) -> None:
        (program,) = self.modules.glob("@anthropic-ai/claude-code-linux-*64/claude")
        self.machine.run(program, *arguments)

    def configure(self, url: str) -> None:
        quiet = (
            "DISABLE_TELEMETRY",
            "DISABLE_AUTOUPDATER",
            "DISABLE_ERROR_REPORTING",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        )
        self.machine.environment |= dict.fromkeys(quiet, "1")
        self.machine.environment |= {"ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": url}

    def install_plugin(self, source: Path) -> None:
        self.run("plugin", "marketplace", "add", source)
        self.run("plugin", "install", "custodian@custodian")

    def ask(self, prompt: str) -> None:
        self.run("-p", prompt, "--permission-mode", "acceptEdits")


class Codex(Host):
    has_plugin = False

    def run(self, *arguments: str | Path) -> None:
        self.machine.run("node", self.modules / "@openai/codex/bin/codex.js", *arguments)

    def configure(self, url: str) -> None:
        config = CODEX_CONFIG.format(url=url, project=self.machine.project)
        write(self.machine.home / ".codex/config.toml", config)
        self.machine.environment["MOCK_KEY"] = "dummy"

    def install_plugin(self, source: Path) -> None:
        self.run("plugin", "marketplace", "add", source)
        self.run("plugin", "add", "custodian@custodian")
        self.has_plugin = True

    def ask(self, prompt: str) -> None:
        plugins = ["-c", f"features.plugins={json.dumps(self.has_plugin)}"]
        # Nobody is there to approve the hooks, which are the suite's own.
        self.run(
            "exec", *plugins, "--dangerously-bypass-hook-trust", "-s", "workspace-write", prompt
        )


class Gemini(Host):
    def run(self, *arguments: str | Path) -> None:
        self.machine.run("node", self.modules / ".bin/gemini", *arguments)

    def configure(self, url: str) -> None:
        trusted = {str(self.machine.project.parent): "TRUST_FOLDER"}
        write(self.machine.home / ".gemini/settings.json", json.dumps(GEMINI_SETTINGS))
        write(self.machine.home / ".gemini/trustedFolders.json", json.dumps(trusted))
        self.machine.environment |= {"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": url}

    def install_plugin(self, source: Path) -> None:
        self.run("extensions", "link", source / "adapters/gemini", "--consent")

    def ask(self, prompt: str) -> None:
        self.run("-m", "gemini-2.5-flash", "--approval-mode", "auto_edit", "-p", prompt)
