package weft.table;

/** A raw reading of a counter or gauge. Rates and ratios are derived on reading. */
public record CounterRow(String host, String device, String name, long timeNs, long value)
    implements Row {}
