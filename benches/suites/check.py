"""`check` against `wc -w`, on stores that grow tenfold: the ratio should stay level."""

from benchlib import Bench, Case, large_store, typical_store


def run(bench: Bench) -> None:
    stores = [("95 decisions", typical_store(bench.scratch / "typical"), 200)]
    stores += [
        (f"{count:,} decisions", large_store(bench.scratch / str(count), count), 10)
        for count in (10_000, 100_000)
    ]
    if bench.store:
        stores.append((bench.store.name, bench.store, 200))
    check = [str(bench.binary), "check"]
    count_words = ["wc", "-w", "docs/memory/decisions.md"]
    bench.compare(
        [
            Case(f"check, {name}", root, check, count_words, runs=runs, exit_codes=(0, 1))
            for name, root, runs in stores
        ]
    )
