package weft.table;

/** One host of a job. */
public record JobNodeRow(String job, String host) implements Row {}
