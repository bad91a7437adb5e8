package dev.lacuna.stream.web;

import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Takes records of the output topics into the view. Thread-safe. */
final class Intake {
    private final UpdateDecoder decoder;
    private final Ward ward;
    private final Drift drift;
    private final LongAdder unreadable = new LongAdder();

    Intake(UpdateDecoder decoder, Ward ward, Drift drift) {
        this.decoder = decoder;
        this.ward = ward;
        this.drift = drift;
    }

    /** The next record of its partition. */
    void arrived(ConsumerRecord<byte[], byte[]> record) {
        Update update = decode(record);
        if (update != null) {
            Timeline before = ward.find(update.entity());
            if (before != null) {
                drift.check(before, update.step());
            }
            ward.add(update);
        }
    }

    /** A record from the past, in any order. */
    void recalled(ConsumerRecord<byte[], byte[]> record) {
        Update update = decode(record);
        if (update != null) {
            ward.add(update);
        }
    }

    long unreadable() {
        return unreadable.sum();
    }

    private @Nullable Update decode(ConsumerRecord<byte[], byte[]> record) {
        if (record.timestamp() < ward.now() - ward.retention()) {
            return null;
        }
        Update update = decoder.decode(record);
        if (update == null) {
            unreadable.increment();
        }
        return update;
    }
}
