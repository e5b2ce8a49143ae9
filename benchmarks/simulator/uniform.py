"""uniform.py HOSTS MEAN_NS END_NS prints 1 MiB flows to random hosts, at random times from each host."""

import random
import sys

hosts, mean_ns, end_ns = map(int, sys.argv[1:])
dice = random.Random(1)
for host in range(hosts):
    start_ns = 0.0
    while (start_ns := start_ns + dice.expovariate(1 / mean_ns)) < end_ns:
        print(host, (host + dice.randrange(1, hosts)) % hosts, 1 << 20, int(start_ns))
