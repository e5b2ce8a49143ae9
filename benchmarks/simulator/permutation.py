"""permutation.py HOSTS ROUNDS prints rounds of one random permutation of 1 MiB flows, 10 ms apart."""

import random
import sys

hosts, rounds = map(int, sys.argv[1:])
order = random.Random(1).sample(range(hosts), hosts)
for number in range(rounds):
    for at, host in enumerate(order):
        print(host, order[at - 1], 1 << 20, number * 10_000_000)
