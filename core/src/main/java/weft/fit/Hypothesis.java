package weft.fit;

/**
 * A form fitted to a sample.
 *
 * @param solved in the sample's {@link Sample#unit}
 * @param logEvidence the logarithm of prior times marginal likelihood, up to a constant
 * @param scatter a point's expected relative standard deviation about the formula
 * @param misfit the part of the scatter that the repetitions do not explain
 */
record Hypothesis(
    Form form, LeastSquares solved, double logEvidence, double scatter, double misfit) {}
