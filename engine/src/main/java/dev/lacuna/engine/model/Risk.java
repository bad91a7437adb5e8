package dev.lacuna.engine.model;

/** The probability of a model's outcome, with a 90% credible interval. */
public record Risk(double mean, double lower, double upper) {}
