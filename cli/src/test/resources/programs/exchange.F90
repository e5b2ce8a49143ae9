! As exchange.c, through the binding that -DF08, -DMODULE or neither selects.
#ifdef F08
#define HANDLE(kind) type(kind)
#else
#define HANDLE(kind) integer
#endif
program exchange
#if defined(F08)
  use mpi_f08
  implicit none
#elif defined(MODULE)
  use mpi
  implicit none
#else
  implicit none
  include 'mpif.h'
#endif
  integer :: rank, ranks, i, error, small(8) = 0
  double precision, asynchronous :: sent(100) = 0, received(200)
  integer(kind=MPI_OFFSET_KIND) :: offset
  HANDLE(MPI_Request) :: requests(2)
  HANDLE(MPI_Comm) :: half
  HANDLE(MPI_File) :: file

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  do i = 0, 4
    call MPI_Irecv(received, 200, MPI_DOUBLE_PRECISION, MPI_ANY_SOURCE, MPI_ANY_TAG, &
                   MPI_COMM_WORLD, requests(1), error)
    call MPI_Isend(sent, 100, MPI_DOUBLE_PRECISION, mod(rank + 1, ranks), i, &
                   MPI_COMM_WORLD, requests(2), error)
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, error)
  end do

  call MPI_Comm_split(MPI_COMM_WORLD, mod(rank, 2), -rank, half, error)
  do i = 1, 3
    error = -1
    if (rank >= 2) then
      call MPI_Send(small, 7, MPI_INTEGER, 1, 9, half, error) ! the send
    else
      call MPI_Recv(small, 8, MPI_INTEGER, MPI_ANY_SOURCE, 9, half, MPI_STATUS_IGNORE, error)
    end if
    if (error /= MPI_SUCCESS) error stop 'the error argument was not set'
  end do
  call MPI_Bcast(sent, 10, MPI_DOUBLE_PRECISION, 1, half, error)
  call MPI_Comm_free(half, error)
  call MPI_Allreduce(sent, received, 2, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, error)

  offset = rank * 800
  call MPI_File_open(MPI_COMM_WORLD, 'shared.dat', MPI_MODE_CREATE + MPI_MODE_WRONLY, &
                     MPI_INFO_NULL, file, error)
  call MPI_File_write_at(file, offset, sent, 100, MPI_DOUBLE_PRECISION, MPI_STATUS_IGNORE, error)
  call MPI_File_close(file, error)
  call MPI_Barrier(MPI_COMM_WORLD, error)
  call MPI_Finalize(error)
end program
