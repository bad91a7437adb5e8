package dev.lacuna.stream.wire;

import org.jspecify.annotations.Nullable;

/** An input record as it came, and where from: all that a rejection needs in order to be replayed. */
public record Original(
        String topic,
        int partition,
        long offset,
        long timestamp,
        byte @Nullable [] key,
        byte @Nullable [] value,
        byte @Nullable [] schemaIdHeader) {

    public static Original read(Unpacker in) {
        return new Original(
                in.text(),
                in.integer(),
                in.number(),
                in.number(),
                in.optionalBytes(),
                in.optionalBytes(),
                in.optionalBytes());
    }

    public Packer write(Packer out) {
        return out.text(topic)
                .number(partition)
                .number(offset)
                .number(timestamp)
                .optionalBytes(key)
                .optionalBytes(value)
                .optionalBytes(schemaIdHeader);
    }

    public Age age() {
        return Age.of(topic, partition, offset, timestamp);
    }

    /** Stands for the topic and partition, within which Kafka keeps order. */
    public long source() {
        return age().source();
    }

    public long size() {
        return length(key) + length(value) + length(schemaIdHeader);
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
