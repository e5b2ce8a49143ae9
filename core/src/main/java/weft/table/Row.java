package weft.table;

/** A row of one of the {@link Table}s. The record's components are the table's columns. */
public interface Row {}
