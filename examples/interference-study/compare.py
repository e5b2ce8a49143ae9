"""Sets the study's CSV files, in the current folder, beside the paper. Fails if a claim does not hold."""

import csv
import sys

# Mean times in microseconds, read off the plots of Brown et al. to about 3%.
INTERVALS_US = [5000, 1000, 500, 100, 50, 10]
PAPER_MPI_US = {  # by MPI interval: alone, then at each I/O interval
    5000: [48, 48, 49, 51, 124, 158, 176],
    500: [59, 59, 60, 63, 140, 162, 179],
    10: [76, 76, 78, 80, 103, 109, 113],
}
PAPER_IO_ALONE_US = [87, 102, 119, 279, 323, 355]
PAPER_IO_UNDER_INTENSE_MPI_US = [103, 117, 134, 287, 323, 362]

CURVES = {
    5000: ("intervals", "MPI interval 5 ms"),
    500: ("intervals", "MPI interval 500 us"),
    10: ("intense-mpi", "MPI interval 10 us"),
}
REMEDIES = {  # the file, and the I/O interval in it
    "Jobs on their own leaves": ("own-leaves", 10),
    "Servers spread": ("spread-servers", 10),
    "Servers on the same port of each leaf": ("same-port-servers", 10),
    "Clients paced to 1.4 GB/s": ("throttled", 10),
    "I/O interval 300 us": ("intervals", 300),
    "I/O interval 350 us": ("intervals", 350),
}


def rows(study, job):
    with open(f"{study}.csv", newline="") as file:
        return [row for row in csv.DictReader(file) if row["job"] == job]


def point(study, variant, job, interval_us):
    (found,) = [
        row
        for row in rows(study, job)
        if row["variant"] == variant and round(us(row, "io_interval_s")) == interval_us
    ]
    return found


def us(row, column):
    return 1e6 * float(row[column]) if row[column] else None


def table(title, heading, lines):
    print(f"\n## {title}\n")
    for cells in [heading, ["---"] * len(heading), *lines]:
        print("| " + " | ".join(map(str, cells)) + " |")


def print_times():
    def beside(ours, theirs):
        return [f"{one:.0f} ({other})" for one, other in zip(ours, theirs, strict=True)]

    lines = []
    for mpi_us, curve in CURVES.items():
        mpi = [point(*curve, "mpi", each) for each in INTERVALS_US]
        ours = [us(mpi[0], "alone_s")] + [us(row, "together_s") for row in mpi]
        lines.append([f"MPI every {mpi_us}", *beside(ours, PAPER_MPI_US[mpi_us])])
    for name, mpi_us, column, paper in [
        ("I/O alone", 500, "alone_s", PAPER_IO_ALONE_US),
        ("I/O, MPI every 10", 10, "together_s", PAPER_IO_UNDER_INTENSE_MPI_US),
    ]:
        ours = [us(point(*CURVES[mpi_us], "io", each), column) for each in INTERVALS_US]
        lines.append([name, "", *beside(ours, paper)])
    table("Mean times in us (the paper's)", ["I/O interval", "none", *INTERVALS_US], lines)


def slowdowns():
    cases = {
        "MPI every 5000": point(*CURVES[5000], "mpi", 10),
        "MPI every 500": point(*CURVES[500], "mpi", 10),
        "MPI every 10": point(*CURVES[10], "mpi", 10),
        "MPI of 4 KiB": rows("small-mpi", "mpi")[0],
        "Saturated I/O, MPI every 500": point(*CURVES[500], "io", 10),
        "Light I/O, MPI every 10": point(*CURVES[10], "io", 5000),
        "Light I/O, MPI of 4 MiB every 10": rows("large-mpi", "io")[1],
        "Light I/O of 4 KiB, MPI of 4 MiB every 10": rows("large-mpi", "io")[0],
    }
    ratios = ["slowdown", "slowdown_p50", "slowdown_p99"]
    table(
        "Slowdowns",
        ["Case", "Mean", "Median", "p99", "Seed spread"],
        [
            [name, *(f"{float(row[c]):.2f}" for c in ratios), f"{float(row['seed_spread']):.0%}"]
            for name, row in cases.items()
        ],
    )
    mpi = [float(row["slowdown"]) for row in cases.values() if row["job"] == "mpi"]
    io = [float(row["slowdown"]) for row in cases.values() if row["job"] == "io"]
    return {
        "MPI suffers more than I/O": max(mpi) > 2 * max(io),
        "a case slows I/O 1.9 times, within 15%": any(abs(each / 1.9 - 1) <= 0.15 for each in io),
    }


def thresholds():
    usual = point(*CURVES[500], "io", 10)
    by_size = sorted([usual, *rows("io-sizes", "io")], key=lambda row: int(row["size_bytes"]))
    by_nodes = [*rows("io-nodes", "io"), usual]
    table(
        "Thresholds in us",
        ["Clients", "Request", "Simulated", "Closed form"],
        [
            [row["nodes"], f"{int(row['size_bytes']) // 1024} KiB"]
            + [
                f"{us(row, column):.4g}" if row[column] else "none"
                for column in ["threshold_s", "threshold_estimate_s"]
            ]
            for row in by_size + by_nodes[:-1]
        ],
    )

    def grows(series):
        values = [us(row, "threshold_s") or 0 for row in series]
        return all(one < other for one, other in zip(values, values[1:]))

    return {
        "the threshold lies where the paper's does": 100 < us(usual, "threshold_s") < 500,
        "it grows with the request": grows(by_size),
        "it grows with the clients": grows(by_nodes),
    }


def remedies():
    def gain(name, mpi_us):
        study, interval_us = REMEDIES[name]
        variant = CURVES[mpi_us][1]

        def ratio(job, column):
            after = float(point(study, variant, job, interval_us)[column])
            return after / float(point("intervals", variant, job, 10)[column])

        return 1 / ratio("mpi", "together_s"), 1 - ratio("io", "bytes_per_s")

    gains = {name: [gain(name, 5000), gain(name, 500)] for name in REMEDIES}
    table(
        "Remedies",
        ["Remedy", "MPI every 5000", "I/O lost", "MPI every 500", "I/O lost"],
        [
            [name, *(text for s, loss in both for text in [f"{s:.2f}x", f"{loss:.1%}"])]
            for name, both in gains.items()
        ],
    )
    jobs, _, servers, paced, *_ = gains.values()
    return {
        "job placement helps alone": all(speedup > 1.2 for speedup, _ in jobs),
        "server placement helps alone": all(speedup > 1.2 for speedup, _ in servers),
        "throttling makes MPI 3 times faster for at most 18%": paced[0][0] >= 3
        and paced[0][1] <= 0.18,
    }


print_times()
claims = slowdowns() | thresholds() | remedies()
print()
for claim, holds in claims.items():
    print("ok:" if holds else "FAILED:", claim)
sys.exit(not all(claims.values()))
