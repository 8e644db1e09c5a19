"""The viewer at 10,000 entries: its search against `custodian search`, and its page in Chromium."""

import json
import shutil
import statistics
import subprocess
import time
import urllib.parse
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchlib import Bench, large_store

WEB = Path(__file__).resolve().parents[2] / "web"
QUERIES = ["cache", "retry the request when the playback cache times out"]
RUNS = 60
# As many results as the page asks for.
LIMIT = 30
MOST_PAGE_MS = 3000
TIGHTER_MS = {"search": 500, "show a change on disk": 1000, "pan the graph, each frame": 100}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ids(report: str | bytes) -> list[str]:
    return [entry["id"] for entry in json.loads(report)["entries"]]


def fetch(url: str, query: str) -> bytes:
    origin, token = url.split("/?token=")
    request = urllib.request.Request(
        f"{origin}/api/search?{urllib.parse.urlencode({'q': query, 'limit': LIMIT})}",
        headers={"Authorization": f"Bearer {token}"},
    )
    with DIRECT.open(request) as reply:
        return bytes(reply.read())


def compare_search(bench: Bench, root: Path, url: str) -> None:
    print("| Search | Viewer, over HTTP | `custodian search` | Ratio | Bound | Result |")
    print("|---|--:|--:|--:|--:|---|")
    for query in QUERIES:
        command = [str(bench.binary), "search", query, f"--limit={LIMIT}", "--format=json"]
        ask, search = (
            partial(fetch, url, query),
            partial(subprocess.check_output, command, cwd=root),
        )
        if ids(ask()) != ids(search()):
            bench.misses.append(f"the viewer's ranking of `{query}`")
        # They take turns, so that a busy moment slows both.
        turns = [(seconds(ask), seconds(search)) for _ in range(RUNS)]
        own, baseline = (statistics.median(times) * 1000 for times in zip(*turns, strict=True))
        if own > baseline:
            bench.misses.append(f"viewer search for `{query}`")
        cells = f"{own:.1f} ms | {baseline:.1f} ms | {own / baseline:.2f} | 1"
        print(f"| {query} | {cells} | {'too slow' if own > baseline else 'ok'} |", flush=True)


def time_page(bench: Bench, root: Path, url: str) -> None:
    if not shutil.which("node") or not (WEB / "node_modules").is_dir():
        print("\nThe page was not measured: install Node and Chromium, and run `npm ci` in web/.")
        return
    script, file = WEB / "scripts" / "bench.js", root / "docs" / "memory" / "decisions.md"
    times = json.loads(subprocess.check_output(["node", str(script), url, str(file)]))
    print("\n| In Chromium | Time | Bound | Result |\n|---|--:|--:|---|")
    for name, spent in times.items():
        bound = TIGHTER_MS.get(name, MOST_PAGE_MS)
        is_slow = spent > bound
        if is_slow:
            bench.misses.append(f"viewer: {name}")
        print(f"| {name} | {spent:.0f} ms | {bound} ms | {'too slow' if is_slow else 'ok'} |")


def run(bench: Bench) -> None:
    root = large_store(bench.scratch / "large")
    command = [str(bench.binary), "ui", "--no-open"]
    with subprocess.Popen(
        command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as viewer:
        try:
            url = viewer.stdout.readline().strip() if viewer.stdout else ""
            compare_search(bench, root, url)
            time_page(bench, root, url)
        finally:
            viewer.terminate()
