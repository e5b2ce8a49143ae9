package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weft.cli.output.Field;
import weft.jobs.JobIo;
import weft.jobs.Jobs;
import weft.jobs.Jobs.Listed;
import weft.run.Dataset;
import weft.table.Table;
import weft.units.Dates;
import weft.units.Human;

@Command(
    name = "jobs",
    header = "List the jobs in a site's accounting, with their reads and writes.",
    description = {
      "Example: weft jobs june.sacct --timezone Europe/Berlin",
      "",
      "Lists the jobs in sacct, squeue, PBS, Torque, SWF or CSV files, in the order in which they"
          + " started. Times are in UTC. Dumps of Lustre's job_stats add each job's reads, writes"
          + " and bursts.",
      "",
      "From Slurm: sacct -aXP -o JobID,User,JobName,Submit,Start,End,Elapsed,State,NNodes,NodeList",
      "A CSV has any of: job,user_name,app,submit,start,end,state,nodes,hosts",
      ""
    })
final class JobsCommand implements Runnable {
  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Mixin private FormatOption output;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(paths, logs)) {
      boolean hasIo = data.count(Table.JOB_IO) > 0;
      if (!hasIo && data.count(Table.JOBS) == 0) {
        input.report(List.of("found no jobs; give the output of sacct, or other job accounting"));
      }
      Jobs jobs = Jobs.of(data);
      long unaccounted = jobs.unaccounted();
      if (unaccounted > 0) {
        input.report(
            List.of(
                "left out the I/O of %s that the accounting lacks; job_stats alone lists them all"
                    .formatted(Human.count(unaccounted, "job id"))));
      }
      output.stream(fields(hasIo), jobs::forEach);
    }
  }

  private static List<Field<Listed>> fields(boolean hasIo) {
    List<Field<Listed>> fields = new ArrayList<>();
    fields.add(Field.plain("job", row -> row.job().job()));
    fields.add(Field.plain("user_name", row -> row.job().userName()));
    fields.add(Field.plain("app", row -> row.job().app()));
    fields.add(Field.plain("start", row -> date(row.job().startNs())));
    fields.add(Field.plain("end", row -> date(row.job().endNs())));
    fields.add(Field.plain("state", row -> row.job().state()));
    fields.add(Field.count("nodes", row -> row.job().nodes()));
    if (hasIo) {
      fields.add(Field.count("reads", ofIo(JobIo::reads)));
      fields.add(Field.bytes("read_bytes", ofIo(JobIo::readBytes)));
      fields.add(Field.count("writes", ofIo(JobIo::writes)));
      fields.add(Field.bytes("write_bytes", ofIo(JobIo::writeBytes)));
      fields.add(Field.count("metadata_calls", ofIo(JobIo::metadataCalls)));
      fields.add(Field.count("bursts", ofIo(JobIo::bursts)));
      fields.add(Field.bytes("burst_bytes", ofIo(JobIo::burstBytes)));
      fields.add(Field.duration("burst_s", ofIo(JobIo::burstNs)));
      fields.add(Field.duration("period_s", ofIo(JobIo::periodNs)));
      fields.add(
          Field.number("peak_bytes_per_s", ofIo(JobIo::peakBytesPerSecond), Human::bytesPerSecond));
    }
    return fields;
  }

  private static Function<Listed, @Nullable Number> ofIo(Function<JobIo, @Nullable Number> value) {
    return row -> row.io() == null ? null : value.apply(row.io());
  }

  private static @Nullable String date(@Nullable Long timeNs) {
    return timeNs == null ? null : Dates.iso(timeNs);
  }
}
