package dev.lacuna.engine.spec;

/** How the measurements of one channel within one step become one value. */
public enum Aggregation {
    MEAN,
    /** The latest by event time; of several at the same instant, the greatest. */
    LAST,
    MIN,
    MAX,
    SUM
}
