package weft.table;

/**
 * One repetition at one point of a scaling study.
 *
 * @param params the point, as a JSON object
 */
public record MeasurementRow(String params, String callpath, String metric, double value)
    implements Row {}
