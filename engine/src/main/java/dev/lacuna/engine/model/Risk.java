package dev.lacuna.engine.model;

/**
 * The probability of a model's outcome, with a 90% credible interval.
 *
 * @param validated false for a step later in its series than any that the risk head was fitted on
 */
public record Risk(double mean, double lower, double upper, boolean validated) {}
