"""As exchange.c, through mpi4py."""
from array import array

import mpi4py

mpi4py.rc.threads = False
from mpi4py import MPI

world = MPI.COMM_WORLD
rank = world.rank
out, received, small = array("d", [0] * 100), array("d", [0] * 200), array("i", [0] * 8)

for i in range(5):
    requests = [
        world.Irecv(received, MPI.ANY_SOURCE, MPI.ANY_TAG),
        world.Isend(out, (rank + 1) % world.size, i),
    ]
    MPI.Request.Waitall(requests)

half = world.Split(rank % 2, -rank)
for i in range(3):
    if rank >= 2:
        half.Send([small, 7, MPI.INT], 1, 9)
    else:
        half.Recv(small, MPI.ANY_SOURCE, 9)
half.Bcast([out, 10, MPI.DOUBLE], 1)
half.Free()
world.Allreduce([out, 2, MPI.DOUBLE], [received, 2, MPI.DOUBLE])

file = MPI.File.Open(world, "shared.dat", MPI.MODE_CREATE | MPI.MODE_WRONLY)
file.Write_at(rank * 800, out)
file.Close()
world.Barrier()
