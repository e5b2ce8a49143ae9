package weft.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DirectionTest {
  @Test
  void tellsCallsThatMoveFileDataFromThoseWithSimilarNames() {
    List<String> reads =
        words(
            "read pread64 readv preadv2 aio_read fread fgets getc getline vfscanf MPI_File_iread_at");
    List<String> writes =
        words("write pwrite64 pwritev2 fputc puts putchar dprintf sendfile MPI_File_write_all");
    List<String> neither =
        words(
            "getdents64 readlink readahead getxattr getrandom pthread_join MPI_Get MPI_File_open");

    assertThat(reads).allMatch(Direction.READ::includes).noneMatch(Direction.WRITE::includes);
    assertThat(writes).allMatch(Direction.WRITE::includes).noneMatch(Direction.READ::includes);
    assertThat(neither).noneMatch(Direction.READ::includes).noneMatch(Direction.WRITE::includes);
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
