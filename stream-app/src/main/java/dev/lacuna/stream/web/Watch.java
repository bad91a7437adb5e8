package dev.lacuna.stream.web;

/**
 * What one event stream looks at. It remembers what it has told, and tells only the difference, so a caller who
 * misses a round loses nothing and needs no queue.
 */
interface Watch {
    /** Adds the events that bring the caller up to date, if there are any. */
    void catchUp(Round round, Events events);
}
