package weft.fit;

/**
 * How well a formula matches the points, by Extra-P's definitions. With one parameter, the basic
 * modeler takes them from leave-one-out predictions, as Extra-P does.
 *
 * @param smape symmetric mean absolute error, in percent
 * @param rss sum of squared errors
 * @param relativeRss sum of squared relative errors
 * @param relativeError mean absolute relative error, as a fraction
 */
public record Scores(
    double smape, double rss, double relativeRss, double relativeError, double adjustedR2) {}
