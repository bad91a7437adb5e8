package dev.lacuna.trainer.data;

import java.time.LocalDateTime;

/** A time as it was written. */
sealed interface Moment {
    record Absolute(long epochMillis) implements Moment {}

    /** A date and time that needs a zone. */
    record Local(LocalDateTime time) implements Moment {}

    /** @param likeClock whether it could as well be a time of day */
    record Elapsed(long millis, boolean likeClock) implements Moment {}
}
