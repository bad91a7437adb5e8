package dev.lacuna.stream;

import dev.lacuna.engine.spec.Spec;
import dev.lacuna.stream.wire.Rejections;
import java.util.function.Supplier;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/**
 * What every task of one topology shares. Not meant for applications.
 *
 * @param spec that of the first model; those that replace it have the same grid and channels
 */
public record Wiring(
        Spec spec,
        Timing timing,
        Supplier<ServingModel> model,
        StreamMetrics metrics,
        int imputedSchemaId,
        int liveSchemaId,
        int rejectedSchemaId) {

    public Rejections rejections(ProcessorContext<byte[], byte[]> context, String sink) {
        return new Rejections(context, sink, rejectedSchemaId, metrics::rejected);
    }
}
