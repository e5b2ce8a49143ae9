"""Draws a real case from a seed. `plan.py SEED` writes "board" and prints the launch for bash."""

import math
import random
import sys

RING, HALO, PAIRS, ALL_TO_ALL, BROADCAST, TO_ONE = range(6)
RUN_S = 2.0
# The share of the run that a plant aims to cost. truth.py goes by what it did cost.
SHARES = (0.12, 0.45)
MAX_RANKS, MAX_STEPS, ENTRY_BYTES, HEAD_BYTES = 8, 512, 72, 4096
KIB, MIB = 1 << 10, 1 << 20

# Hosts, and ranks on each.
ONE_HOST = [(1, 2), (1, 2), (1, 4), (1, 6)]
SEVERAL_EACH = [(2, 2), (3, 2)]
ANYWHERE = ONE_HOST + SEVERAL_EACH + [(2, 1), (2, 1), (4, 1)]


class Case:
    """Each method that is named after a cause draws a healthy job and plants the cause in it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.cause = CYCLE[seed % len(CYCLE)]
        self.share = self.random.uniform(*SHARES)
        self.settings = {"seed": seed}
        self.ranks, self.hosts, self.others = [], [], []
        getattr(self, self.cause.replace("-", "_"))()

    def between(self, low, high):
        return math.exp(self.random.uniform(math.log(low), math.log(high)))

    def host_of(self, rank):
        return rank // self.per_host + 1

    def ranks_on(self, host):
        return [rank for rank in range(self.size) if self.host_of(rank) == host]

    def job(self, layouts, busy=0.0, naps=None, patterns=range(TO_ONE), output=True):
        """`busy` is the share of a step that is left for the plant."""
        draw = self.random
        self.host_count, self.per_host = draw.choice(layouts)
        self.size = self.host_count * self.per_host
        self.naps = self.size > 2 or (draw.random() < 0.25 if naps is None else naps)
        self.step_s = self.between(0.03, 0.06) if self.naps else self.between(0.008, 0.04)
        self.steps = round(RUN_S / self.step_s)
        self.link_mbit = round(self.between(200, 1000) * (1 if self.size == 2 else 4))
        self.queue_kib, self.port_mbit = 512, 0
        # What a rank can send in a second, roughly, of which the job uses a small part.
        rate = 1e9 if self.host_count == 1 else self.link_mbit * 1e6 / 8 / (self.size // 2)
        pattern = draw.choice(patterns)
        volume = rate * self.step_s * self.between(0.002, 0.04)
        messages = {RING: 1, HALO: 2, PAIRS: 2}.get(pattern, self.size - 1)
        self.settings |= {
            "naps": int(self.naps),
            # Many hosts are many sockets to poll, which must not become a load itself.
            "nap_us": 300 if self.host_count > 4 else 100,
            "steps": self.steps,
            "compute_s": self.step_s * (1 - busy),
            "wave": draw.uniform(0, 0.3),
            "jitter": draw.uniform(0, 0.02),
            "pattern": pattern,
            "cued_pattern": pattern,
            "bytes": max(KIB, round(volume / messages)),
            "centre": draw.randrange(self.size),
            "taker": draw.randrange(self.size),
            "block_bytes": draw.choice([0, 0, 72 * KIB]),
            "logs": draw.choice([0, 1]),
        }
        if output and draw.random() < 0.4:
            self.settings |= {
                "write_bytes": draw.choice([1, 2]) * MIB,
                "write_every": round(self.steps / draw.randint(3, 8)),
            }

    def servers(self, rate_of):
        for rank in range(self.size):
            self.others.append(f"server {rank} {rate_of(rank):.0f}")

    def cue(self, loss_share):
        self.settings["cue_step"] = max(6, round(self.steps * self.random.uniform(0.1, 0.3)))
        self.settings["cue_loss_s"] = RUN_S * loss_share

    def delay(self, ranks):
        """Has the ranks compute so much longer that the others' waits make up the share."""
        waiting = 1 - len(ranks) / self.size
        share = min(self.share, 0.8 * waiting)
        extra = share / (waiting - share)
        self.ranks = ranks
        self.settings["compute_s"] /= 1 + extra
        self.settings |= {f"extra.{rank}": extra for rank in ranks}

    def parallel_output(self, slow_host=None):
        """Each rank writes to a server of its own, for 3 to 8% of the time if that is sound."""
        rate, share = self.between(80e6, 160e6), self.random.uniform(0.03, 0.08)
        every = math.ceil(MIB / rate / share / self.step_s)
        self.settings |= {"write_bytes": MIB, "write_every": every}
        slow = MIB / (MIB / rate + self.share * every * self.step_s)
        self.servers(lambda rank: slow if self.host_of(rank) == slow_host else rate)

    def neighbour(self, kind, host):
        self.settings["other_bytes"] = self.random.choice([256 * KIB, MIB])
        self.others.append(f"{kind} {host}")

    def shared_link(self, kind, host):
        self.job([(2, 1)], self.share, naps=True, output=False)
        self.link_mbit = round(self.between(100, 400))
        # A full queue holds a packet for a third of a step or more, so the share can be reached.
        self.queue_kib = round(self.link_mbit * 125 * self.step_s * self.random.uniform(0.4, 0.8))
        self.settings["bytes"] = round(self.between(KIB, 32 * KIB))
        self.cue(self.share)
        self.neighbour(kind, host)

    def none(self):
        kind = self.random.choice(["plain", "plain", "plain", "servers", "local", "light", "ports"])
        if kind == "plain":
            self.job(ANYWHERE)
        elif kind == "servers":
            self.job([(1, 2), (3, 2), (4, 1)], naps=True)
            self.parallel_output()
        elif kind == "ports":
            self.job([(6, 1)], patterns=[RING, TO_ONE])
            self.port_mbit = 1000
            self.settings["bytes"] = round(self.between(2 * KIB, 32 * KIB))
        else:
            # A recorded writer that does no harm: it stays off the link, or uses little of it.
            self.job([(2, 1)], naps=True)
            self.cue(math.inf)
            self.neighbour("local_writer" if kind == "local" else "writer", 3)
            self.settings |= (
                {"other_pause_s": 0.03}
                if kind == "local"
                else {"other_bytes": 128 * KIB, "other_pause_s": 0.1}
            )

    def load_imbalance(self):
        # Never all ranks of one host among several: that is a slow host, for all one can tell.
        self.job(ONE_HOST + SEVERAL_EACH)
        late = self.random.sample(range(self.size), self.random.randint(1, max(1, self.size // 3)))
        if self.host_count > 1 and len({self.host_of(rank) for rank in late}) == 1:
            late = late[:1]
        self.delay(sorted(late))

    def slow_host(self):
        self.job([(3, 2), (3, 2), (4, 2)])
        self.hosts = [self.random.randint(1, self.host_count)]
        self.delay(self.ranks_on(self.hosts[0]))

    def unexpected_messages(self):
        # All compute alike, but one does part of it before it receives a block too big to buffer.
        self.job(ANYWHERE, self.share)
        self.ranks = [self.settings["taker"]]
        self.settings["block_bytes"] = self.random.randint(72, 128) * KIB
        self.settings[f"early.{self.ranks[0]}"] = self.share / (1 - self.share)

    def cpu_contention(self):
        self.job([(1, 2), (2, 1)], self.share, naps=False)
        self.ranks = [self.random.randrange(2)]
        self.hosts = [self.host_of(self.ranks[0])]
        self.cue(self.share)
        self.others += [f"rival {self.ranks[0]}"] * self.random.randint(1 + (self.share > 0.3), 3)

    def small_messages(self):
        layouts = [(1, 2), (2, 1), (2, 1)]
        self.job(layouts, self.share, naps=False, patterns=[RING, HALO, PAIRS], output=False)
        self.link_mbit = 10000
        self.settings["bytes"] = round(self.between(8, 512))
        self.settings["exchange_s"] = self.share * self.step_s
        if self.host_count == 1:
            # Shared memory makes millions of calls a second.
            self.settings["steps"] //= 4

    def local_output(self, settings):
        self.job([(1, 2), (2, 1)], self.share, naps=False, output=False)
        every = self.random.randint(1, 4)
        self.settings |= {"write_every": every, "write_s": every * self.share * self.step_s}
        self.settings |= settings

    def small_io(self):
        self.local_output({"write_bytes": round(self.between(16, 1024))})

    def metadata_io(self):
        self.local_output({"files": self.random.randint(8, 40)})

    def serial_io(self):
        self.job(ONE_HOST + SEVERAL_EACH, naps=True, output=False)
        self.link_mbit = 10000
        writing = min(0.8, self.share / (1 - 1 / self.size))
        every, rate = self.random.randint(2, 6), self.between(20e6, 60e6)
        self.ranks = [0]
        self.settings["compute_s"] *= 1 - writing
        self.settings |= {"gathers": 1, "write_every": every}
        self.settings["write_bytes"] = round(rate * writing * every * self.step_s / self.size)
        self.others.append(f"server 0 {rate:.0f}")

    def slow_storage(self):
        self.job([(3, 2), (4, 1)], self.share)
        self.hosts = [self.random.randint(1, self.host_count)]
        self.ranks = self.ranks_on(self.hosts[0])
        self.parallel_output(self.hosts[0])

    def network_congestion(self):
        self.shared_link("stranger", 3)

    def io_interference(self):
        self.hosts = [self.random.choice([1, 3, 3])]
        self.shared_link("writer", self.hosts[0])

    def incast(self):
        # For a while, all send to one what they otherwise send around the ring.
        self.job([(6, 1)], self.share, patterns=[RING], output=False)
        self.link_mbit, self.port_mbit = 10000, round(self.between(100, 400))
        self.ranks = [self.settings["centre"]]
        self.hosts = [self.host_of(self.ranks[0])]
        self.settings["cued_pattern"] = TO_ONE
        self.settings["bytes"] = round(self.port_mbit * 1e6 / 8 * self.step_s * self.share * 0.45)
        self.cue(self.share)


# Any 16 seeds in a row give each cause once, and four healthy cases.
CYCLE = """none load-imbalance small-io network-congestion none unexpected-messages metadata-io
io-interference none small-messages serial-io cpu-contention none slow-host slow-storage
incast""".split()

if __name__ == "__main__":
    case = Case(int(sys.argv[1]))
    text = "".join(f"\n{name} {value}" for name, value in case.settings.items())
    with open("board", "wb") as board:
        board.write(bytes(8) + text.encode())
        board.truncate(HEAD_BYTES + MAX_RANKS * MAX_STEPS * ENTRY_BYTES)
    print(f"hosts={case.host_count} per_host={case.per_host} naps={int(case.naps)}")
    print(f"link={case.link_mbit}mbit queue={case.queue_kib}k port_mbit={case.port_mbit}")
    print("others=(", *(f"'{other}'" for other in case.others), ")")
