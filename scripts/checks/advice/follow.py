"""Follows the advice from its text alone, as an operator would, and measures the result."""

import csv
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FABRIC = sorted(str(path) for path in Path(sys.argv[1]).glob("ib*"))
SERVERS = ["fhnode01", "fhnode02", "fhnode03"]
JOBS = {"solver": ("pairs", "500us"), "checkpoint": ("write", "10us")}
FRESH_SEEDS = range(1001, 1009)
MAX_IO_LOSS = 0.18
LEAST_OF_PROMISE = 0.8


def weft(*words):
    command = ["weft", *map(str, words), "--format", "csv"]
    text = subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout
    return list(csv.DictReader(text.splitlines()))


def expand(hosts):
    for stem, ranges in re.findall(r"([^,\[]+)(?:\[(.*?)\])?", hosts):
        for span in ranges.split(","):
            first, _, last = span.partition("-")
            numbers = range(int(first), int(last or first) + 1) if span else [""]
            yield from (stem + str(number).zfill(len(first)) for number in numbers)


def scenario(name, advice):
    """The fabric's files keep their names, so a swapped host goes by its partner's."""
    swaps = dict(re.findall(r"swap server (\S+) \(.*?\) with (\S+)", advice))
    swaps |= {host: server for server, host in swaps.items()}

    def places(hosts):
        return json.dumps([swaps.get(host, host) for host in hosts])

    lines = [f"fabric = {json.dumps(FABRIC)}", f"servers = {{ hosts = {places(SERVERS)} }}"]
    for job, (pattern, interval) in JOBS.items():
        lines += ["[[jobs]]", f'name = "{job}"', f'pattern = "{pattern}"', "nodes = 120"]
        lines += ['size = "512KiB"', f'interval = "{interval}"']
        if hosts := re.search(f"run {job} with --nodelist='?([^';]+)", advice):
            lines.append(f"hosts = {places(expand(hosts[1]))}")
        if rate := re.search(rf"each client of {job} to (\S+B/s)", advice):
            lines.append(f'rate = "{rate[1]}"')
        if pattern == "write" and (lane := re.search(r"I/O on lane (\d+)", advice)):
            lines.append(f"lane = {lane[1]}")
    path = Path(f"{name}.toml")
    path.write_text("\n".join(lines) + "\n")
    return path


def measure(path):
    """The solver's mean time for each seed, and the sum of the checkpoint's throughputs."""
    with ThreadPoolExecutor(min(4, os.cpu_count())) as threads:
        runs = list(threads.map(lambda seed: weft("simulate", path, "--seed", seed), FRESH_SEEDS))
    return [float(run[0]["mean_s"]) for run in runs], sum(float(run[1]["bytes_per_s"]) for run in runs)


def holds(row, times_before, throughput_before):
    times, throughput = measure(scenario(row["remedy"], row["apply"]))
    speedup = sum(times_before) / sum(times)
    least = min(before / after for before, after in zip(times_before, times))
    loss = 1 - throughput / throughput_before
    good = least > 1 and speedup >= LEAST_OF_PROMISE * float(row["mpi_speedup"]) and loss <= MAX_IO_LOSS
    print(
        f"{'ok' if good else 'FAILED'}: on fresh seeds {row['remedy']} gives {speedup:.2f}x"
        f" (at least {least:.2f}x) for {loss:.1%} of I/O"
    )
    return good


def main():
    unchanged = scenario("unchanged", "")
    rows = weft("advise", unchanged, "--hosts", "node[001-264]")
    for row in rows:
        speedup, loss = float(row["mpi_speedup"]), float(row["io_loss"])
        print(f"{row['remedy']}: {speedup:.2f}x for {loss:.1%} of I/O, {row['verdict']}")
    if not rows or rows[0]["verdict"] != "first choice":
        sys.exit("FAILED: nothing is advised")
    sys.exit(0 if holds(rows[0], *measure(unchanged)) else 1)


main()
