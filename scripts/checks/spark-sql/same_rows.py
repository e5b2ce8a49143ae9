"""same_rows.py EXPECTED FOLDER... compares each EXPECTED/TABLE.json with Spark's reading of FOLDER/TABLE."""

import json
import sys
from collections import Counter
from pathlib import Path

from pyspark.sql import SparkSession

expected, *folders = map(Path, sys.argv[1:])
spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.ui.enabled", False)
    .config("spark.ui.showConsoleProgress", False)
    .config("spark.authenticate", True)
    .config("spark.log.level", "ERROR")
    .getOrCreate()
)
for file in sorted(expected.iterdir()):
    rows = json.loads(file.read_text())
    want = Counter(tuple(row.values()) for row in rows)
    for folder in folders:
        table = spark.read.parquet(str(folder / file.stem)).select(*rows[0])
        if Counter(map(tuple, table.collect())) != want:
            sys.exit(f"FAILED: {folder / file.stem} differs")
    print(f"ok: {file.stem}, {len(rows)} rows")
