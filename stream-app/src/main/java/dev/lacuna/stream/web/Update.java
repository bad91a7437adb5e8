package dev.lacuna.stream.web;

/**
 * A decoded record.
 *
 * @param lastObservedAt for each channel, in epoch milliseconds, or {@link Timeline#NEVER}
 * @param readingAt the event time of the newest reading that the record shows
 */
record Update(String entity, Step step, long[] lastObservedAt, long readingAt) {}
