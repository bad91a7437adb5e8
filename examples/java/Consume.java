import dev.lacuna.avro.Estimate;
import dev.lacuna.avro.ImputedRecord;
import dev.lacuna.schemas.AvroSerde;
import dev.lacuna.schemas.HttpSchemaRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Prints the settled pulse of the patient that Produce sends, until the series ends.
 *
 * <pre>java -cp 'cli/target/lib/*' examples/java/Consume.java [BOOTSTRAP_SERVERS] [REGISTRY_URL]</pre>
 */
public class Consume {
    public static void main(String[] args) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", args.length > 0 ? args[0] : "127.0.0.1:9092",
                "group.id", "example-" + UUID.randomUUID(),
                "auto.offset.reset", "earliest",
                "isolation.level", "read_committed");
        var registry = new HttpSchemaRegistry(args.length > 1 ? args[1] : "http://127.0.0.1:8081");
        var serde = new AvroSerde<>(registry, ImputedRecord.class);

        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), serde.deserializer())) {
            consumer.subscribe(List.of("lacuna.imputed"));
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    if (record.key().equals("java-example")) {
                        ImputedRecord step = record.value();
                        Estimate pulse = step.getChannels().get("HR");
                        System.out.printf(
                                "%s HR %.0f %s (%.0f to %.0f)%n",
                                step.getStepStart(), pulse.getValue(), pulse.getOrigin(), pulse.getLower(), pulse.getUpper());
                        if (step.getEndOfSeries()) {
                            return;
                        }
                    }
                }
            }
        }
    }
}
