package weft.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest {
  @ParameterizedTest
  @CsvSource({
    "false, SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=4",
    "false, SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1",
    "true, SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4",
    "false, SLURM_PTY_PORT=4711 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 PMI_SIZE=4",
    "true, SLURM_PTY_PORT=4711 SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=4",
    "true, SLURM_PTY_PORT=4711 SLURM_PROCID=0 OMPI_COMM_WORLD_SIZE=4",
    "true, SLURM_PTY_PORT=4711 SLURM_PROCID=0 MPI_LOCALNRANKS=4 PMI_SIZE=4"
  })
  void tellsARankFromABatchScriptAndAnInteractiveShell(boolean rank, String variables) {
    Map<String, String> environment =
        Stream.of(variables.split(" ", -1))
            .map(variable -> variable.split("=", 2))
            .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));

    assertThat(Job.isRank(environment)).isEqualTo(rank);
  }
}
