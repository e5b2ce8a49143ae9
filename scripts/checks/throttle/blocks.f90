! Writes 200 records of 200,000 bytes, and prints when it began and ended, in seconds.
program blocks
  implicit none
  integer :: values(50000), i
  integer(8) :: began, ended, per_second
  values = [(i, i = 1, size(values))]
  call system_clock(began, per_second)
  open (10, file='out', form='unformatted')
  do i = 1, 200
    write (10) values
  end do
  close (10)
  call system_clock(ended)
  print '(2f20.6)', dble(began) / per_second, dble(ended) / per_second
end program
