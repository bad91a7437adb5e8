package dev.lacuna.store;

/**
 * How a model did on the cells that one pattern hid.
 *
 * @param mae the mean absolute error, in standard deviations of each channel
 * @param baselineMae the same for linear interpolation, which carries the last value forward where none follows
 * @param coverage the share of the cells that lay inside their 90% interval
 */
public record Score(String pattern, long cells, double mae, double baselineMae, double coverage) {}
