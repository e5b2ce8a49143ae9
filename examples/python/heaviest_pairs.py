#!/usr/bin/env python3
"""Prints the point-to-point traffic of a run, heaviest first. Needs pandas and pyarrow, not Weft."""

import json
import sys
from pathlib import Path

import pandas


def read_table(run: Path, table: str) -> pandas.DataFrame:
    """Reads the parts that the manifest lists, and so none of a write that was killed."""
    manifest = json.loads((run / "manifest.json").read_text(encoding="utf-8"))
    return pandas.read_parquet([run / table / part for part in manifest["parts"][table]])


def heaviest_pairs(run: Path) -> pandas.DataFrame:
    rank = read_table(run, "endpoints").set_index("id")["rank"].astype("Int64")
    messages = read_table(run, "messages").query("kind == 'p2p'")
    return (
        messages.assign(src=messages["src"].map(rank), dst=messages["dst"].map(rank))
        .groupby(["src", "dst"], as_index=False)
        .agg(messages=("count", "sum"), bytes=("bytes", "sum"))
        .sort_values(["bytes", "src", "dst"], ascending=[False, True, True])
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: heaviest_pairs.py RUN")
    heaviest_pairs(Path(sys.argv[1])).to_csv(sys.stdout, index=False)
