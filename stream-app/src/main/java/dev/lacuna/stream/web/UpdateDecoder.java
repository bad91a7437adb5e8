package dev.lacuna.stream.web;

import dev.lacuna.avro.ImputedRecord;
import dev.lacuna.engine.model.Origin;
import dev.lacuna.engine.model.Risk;
import dev.lacuna.engine.spec.Spec;
import dev.lacuna.schemas.AvroSerde;
import java.time.Instant;
import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Turns the records of the output topics into updates. Thread-safe. */
final class UpdateDecoder {
    private static final Origin[] ORIGINS = Arrays.stream(dev.lacuna.avro.Origin.values())
            .map(origin -> Origin.valueOf(origin.name()))
            .toArray(Origin[]::new);

    private final Spec spec;
    private final String settledTopic;
    private final AvroSerde<ImputedRecord> serde;

    UpdateDecoder(Spec spec, OutputTopics topics) {
        this.spec = spec;
        settledTopic = topics.imputed();
        serde = new AvroSerde<>(topics.registry(), ImputedRecord.class);
    }

    /** Null for what is no record of this spec, such as one left in the topic by a model of other channels. */
    @Nullable
    Update decode(ConsumerRecord<byte[], byte[]> raw) {
        if (raw.value() == null) {
            return null;
        }
        ImputedRecord record;
        try {
            record = serde.decode(raw.value(), raw.headers());
        } catch (SerializationException e) {
            return null;
        }
        long start = record.getStepStart().toEpochMilli();
        if (spec.startOf(spec.stepOf(start)) != start) {
            return null;
        }
        var cells = new Estimate[spec.channelCount()];
        long[] lastObservedAt = new long[cells.length];
        long readingAt = record.getExtrapolated() ? Timeline.NEVER : start;
        for (int c = 0; c < cells.length; c++) {
            var cell = record.getChannels().get(spec.channels().get(c).name());
            if (cell == null) {
                return null;
            }
            Origin origin = ORIGINS[cell.getOrigin().ordinal()];
            cells[c] = new Estimate(cell.getValue(), origin, cell.getSd(), cell.getLower(), cell.getUpper());
            Instant observedAt = cell.getLastObservedAt();
            lastObservedAt[c] = observedAt == null ? Timeline.NEVER : observedAt.toEpochMilli();
            readingAt = Math.max(readingAt, lastObservedAt[c]);
        }
        var risk = record.getRisk();
        var step = new Step(
                spec.stepOf(start),
                raw.topic().equals(settledTopic),
                record.getRevision(),
                record.getExtrapolated(),
                record.getEndOfSeries(),
                record.getModelVersion().intern(),
                risk == null ? null : new Risk(risk.getMean(), risk.getLower(), risk.getUpper(), risk.getValidated()),
                raw.timestamp(),
                raw.offset(),
                PackedCells.pack(cells, spec.channels()));
        return new Update(record.getEntityId(), step, lastObservedAt, readingAt);
    }
}
