"""`truth.py SEED` prints a case's truth from the job's own ledger, without Weft.

It fails if the plant cost too little, or if something that was not planted cost too much.
"""

import json
import struct
import sys
from collections import namedtuple
from statistics import fmean, median

from plan import ENTRY_BYTES, HEAD_BYTES, MAX_STEPS, Case

LEAST_PLANTED_SHARE = 0.10
MOST_UNPLANTED_SHARE = 0.05

Entry = namedtuple("Entry", "began posted computed exchanged written ended planned queued cued")


def read_steps(case):
    """For each step, the entries of all ranks."""
    with open("board", "rb") as file:
        board = file.read()

    def entry(rank, step):
        at = HEAD_BYTES + (rank * MAX_STEPS + step) * ENTRY_BYTES
        return Entry(*struct.unpack_from("9d", board, at))

    steps = range(case.settings["steps"])
    return [[entry(rank, step) for rank in range(case.size)] for step in steps]


def wait_for_the_last(step):
    return max(e.computed for e in step) - fmean(e.computed for e in step)


def writing(step):
    return [e.written - e.exchanged for e in step]


def lost_to_the_cue(steps):
    """What the steps from the cue on took, beyond their work and the overhead of those before."""
    rest = [fmean(e.ended - e.began - e.planned for e in s) - max(writing(s)) for s in steps]
    cued = [n for n, step in enumerate(steps) if step[0].cued]
    quiet = median(rest[1 : cued[0]])
    # Queues take a moment to drain.
    return sum(each - quiet for each in rest[cued[0] : cued[-1] + 3])


def wait_s(case, steps):
    """The planted wait as a mean over the ranks, or None if no rank was delayed."""
    late = sum(map(wait_for_the_last, steps))
    match case.cause:
        case "load-imbalance" | "slow-host":
            return late
        case "cpu-contention":
            return sum(wait_for_the_last(step) for step in steps if step[0].cued)
        case "unexpected-messages":
            # The sender waits for the receive, and then all others wait for the sender.
            taker = case.ranks[0]
            giver = (taker + 1) % case.size
            stalls = sum(max(0, step[taker].posted - step[giver].posted) for step in steps)
            return stalls / case.size + late
    return None


def lost_s(case, steps):
    """How much sooner the run would have ended without the plant."""
    match case.cause:
        case "none":
            return 0.0
        case "load-imbalance" | "slow-host":
            return wait_s(case, steps) / (1 - len(case.ranks) / case.size)
        case "unexpected-messages":
            return wait_s(case, steps)
        case "small-messages":
            return sum(min(e.exchanged - e.computed for e in step) for step in steps)
        case "small-io" | "metadata-io":
            return sum(fmean(writing(step)) for step in steps)
        case "serial-io":
            return sum(writing(step)[0] for step in steps) * (1 - 1 / case.size)
        case "slow-storage":
            return sum(max(writing(step)) - median(writing(step)) for step in steps)
        case _:
            return lost_to_the_cue(steps)


def unplanted_s(case, steps):
    """What a busy machine adds: waits for a CPU, and for ranks that should not have been late."""
    spared = [r for r in range(case.size) if case.cause != "cpu-contention" or r not in case.ranks]
    found = {"a CPU": sum(steps[-1][r].queued - steps[0][r].queued for r in spared) / case.size}
    if case.cause == "none":
        found["late ranks"] = sum(map(wait_for_the_last, steps))
    return found


def main(seed):
    case = Case(seed)
    steps = read_steps(case)
    run_s = steps[-1][0].ended - steps[0][0].began
    for what, waited in unplanted_s(case, steps).items():
        if waited > MOST_UNPLANTED_SHARE * run_s:
            sys.exit(f"seed {seed}: {waited / run_s:.0%} of the run went to waiting for {what}")
    lost = lost_s(case, steps)
    if case.cause != "none" and lost < LEAST_PLANTED_SHARE * run_s:
        sys.exit(f"seed {seed}: {case.cause} cost only {lost / run_s:.0%} of the run")
    truth = {
        "cause": case.cause,
        "severity": round(lost / run_s, 4),
        "origin": "real",
        "ranks": case.ranks,
        "hosts": [f"node{host}" for host in case.hosts],
        "lost_s": round(lost, 6),
    }
    if (wait := wait_s(case, steps)) is not None:
        truth["wait_s"] = round(wait, 6)
    print(json.dumps(truth))


if __name__ == "__main__":
    main(int(sys.argv[1]))
