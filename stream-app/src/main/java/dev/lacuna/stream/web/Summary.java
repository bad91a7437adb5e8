package dev.lacuna.stream.web;

import dev.lacuna.engine.model.Risk;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How an entity stands, as the API gives it.
 *
 * @param stepStart the newest step that is not extrapolated, to which the risk belongs
 * @param lastReadingAt the event time of the newest reading
 * @param lastHeardAt when that reading arrived, if that is known
 * @param delayMillis 0, unless that reading was taken long before it arrived
 */
record Summary(
        String entityId,
        Status status,
        Instant stepStart,
        @Nullable Instant lastReadingAt,
        @Nullable Instant lastHeardAt,
        long delayMillis,
        @Nullable Risk risk) {

    static Summary of(Timeline timeline, Ward ward, long now) {
        Step current = timeline.current();
        Timeline.Heard heard = timeline.heard();
        return new Summary(
                timeline.entity(),
                ward.status(timeline, now),
                Instant.ofEpochMilli(ward.spec().startOf(current.number())),
                Json.instant(timeline.readingAt()),
                heard == null ? null : Instant.ofEpochMilli(heard.at()),
                ward.delay(timeline),
                current.risk());
    }
}
