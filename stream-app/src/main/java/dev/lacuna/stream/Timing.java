package dev.lacuna.stream;

/**
 * How the stream treats time, in steps.
 *
 * @param lag how many later steps a step waits for before it settles
 * @param lateness how far behind its entity's newest step a reading may be
 * @param horizon how many steps without a reading are emitted after one with a reading
 */
public record Timing(int lag, int lateness, int horizon) {}
