"""Calls of MPI 4 on two ranks. In collectives, rank 0 sends 2+3+3*3 ints and rank 1 sends 1+3+3*3."""
from array import array

from mpi4py import MPI

world = MPI.COMM_WORLD
rank, other = world.rank, 1 - world.rank
out, received = array("i", [rank + 1] * 8), array("i", [0] * 8)

mine = 2 - rank
world.Alltoallv([out, [mine, mine], MPI.INT], [received, [2, 1], MPI.INT])
assert list(received[:3]) == [1, 1, 2]
world.Ialltoallv([out, [3, 3], MPI.INT], [received, [3, 3], MPI.INT]).Wait()
assert list(received[:6]) == [1, 1, 1, 2, 2, 2]

total = world.Allreduce_init([out, 3, MPI.INT], [received, 3, MPI.INT])
for _ in range(3):
    total.Start()
    total.Wait()
total.Free()

world.Isendrecv([out, 1, MPI.INT], other, 5, [received, 1, MPI.INT], other, 5).Wait()
if rank:
    assert world.recv() == "pickled"
else:
    world.send("pickled", 1)
