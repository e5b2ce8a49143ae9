package weft.source.jobs;

import java.util.List;
import weft.source.csv.NamedColumns;

/** The columns of a table of jobs, by Weft's, Slurm's and other usual headings. */
enum JobColumn implements NamedColumns.Named {
  ID("job jobid jobidraw idjob jobnumber jobno slurmjobid id"),
  CLUSTER("cluster clustername system machine"),
  USER("username user owner login userid uid"),
  APP("app application appname"),
  NAME("jobname name executable exe program command"),
  SUBMIT("submit submittime submitted submitns submits submitdate submittedat timesubmit"),
  START("start starttime started startns starts startdate startedat timestart begin begintime"),
  END("end endtime ended endns ends enddate endedat timeend finish finished finishtime stop"),
  ELAPSED("elapsedraw elapsed elapseds durations duration runtimes runtime"),
  STATE("state jobstate status st"),
  NODES("nodes nnodes numnodes nodecount allocnodes nodesalloc nodect reqnodes"),
  HOSTS("hosts nodelist hostlist hostnames nodenames exechost host hostname node");

  private final String headings;

  JobColumn(String headings) {
    this.headings = headings;
  }

  @Override
  public List<String> headings() {
    return List.of(headings.split(" "));
  }
}
