package dev.lacuna.stream.wire;

import java.util.Comparator;

/**
 * Orders the versions of a reading with an id: by Kafka timestamp, then offset.
 *
 * @param source stands for the topic and partition, and breaks ties, so that the winner never depends on which was read
 *     first
 */
public record Age(long timestamp, long offset, long source) {
    private static final Comparator<Age> ORDER = Comparator.comparingLong(Age::timestamp)
            .thenComparingLong(Age::offset)
            .thenComparingLong(Age::source);

    public static Age of(String topic, int partition, long offset, long timestamp) {
        return new Age(timestamp, offset, (long) partition << Integer.SIZE | Integer.toUnsignedLong(topic.hashCode()));
    }

    public boolean replaces(Age other) {
        return ORDER.compare(this, other) > 0;
    }
}
