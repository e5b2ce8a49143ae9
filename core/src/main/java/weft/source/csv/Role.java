package weft.source.csv;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a column of measurements is for, and the names that say so. The first match counts. */
enum Role {
  /** Of other tables: jobs, events, counters, IOR's results and Weft's own predictions. */
  FOREIGN(
      "(start|end|submit)(_?(time|n?s))?|(first|last)_n?s|user_?name|severity|src|dst|device|access|predicted"),
  CALLPATH("call_?path|region|function|kernel|routine"),
  METRIC_NAME("metric(_name)?"),
  VALUE("values?"),
  UNIT("units?"),
  /** Says something about a row, such as which repetition it is. */
  IGNORED(
      "|_|(rep|repeat|repetition|replicate|run|trial|try|attempt|sample|iter|iteration|job)"
          + "(_?(id|no|nr|num|number|index)?_?)|r|rank|seed|(.*_)?id|no_?|index|unnamed_\\d+"
          + "|date(_?time)?|time_?stamp|notes?|comments?|remarks?|host(_?name)?|node_?list"
          + "|(.*_)?(sd|std|std_?dev|stdev|deviation|variance|stderr)"),
  PARAMETER(
      "(n|num|nr|no|number|total|mpi|omp)?_?(of_|num_|mpi_)?"
          + "(p|procs?|process(es|ors)?|ranks|tasks|nodes?|cores|cpus|gpus|threads|pes|workers|clients)"
          + "(_?count|_per_\\w+)?|ppn|n[xyz]?|x"
          + "|(problem|input|grid|mesh|matrix|message|msg|block|batch|transfer|job)_?size(_\\w+)?"),
  METRIC(
      ".*(time(?!_?steps)|elapsed|duration|latency|bandwidth|throughput|flops|speed_?up|efficiency).*"
          + "|.*(memory|energy).*|.+_s|(.*_)?(ms|us|ns|secs?|seconds|minutes|hours|wall|cost|rate|bw)"
          + "|(.*_)?(hits|visits|calls|messages|iops|mean|avg|average|median|min|max)"),
  /** Bytes may be set or measured; the column's place and values decide. */
  AMOUNT("size|(.*_)?bytes(_.*)?"),
  UNKNOWN("(?s).*");

  private final Pattern names;

  Role(String names) {
    this.names = Pattern.compile(names);
  }

  /** By name, or else by unit. */
  static Role of(Heading heading) {
    String key = heading.key();
    Role role =
        Stream.of(values()).filter(each -> each.names.matcher(key).matches()).findFirst().get();
    return role == UNKNOWN && !Double.isNaN(Numbers.seconds(heading.unit())) ? METRIC : role;
  }
}
