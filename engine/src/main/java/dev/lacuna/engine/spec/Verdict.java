package dev.lacuna.engine.spec;

/** What the {@link Validator} makes of one measurement. */
public sealed interface Verdict {
    /** A usable measurement, in the channel's own unit. */
    record Accepted(int channel, double value) implements Verdict {}

    /** NaN or one of the channel's sentinels: nothing to use, and nothing wrong. */
    enum NotMeasured implements Verdict {
        INSTANCE
    }

    enum Rejected implements Verdict {
        UNKNOWN_CHANNEL,
        UNKNOWN_UNIT,
        IMPOSSIBLE_VALUE
    }
}
