import dev.lacuna.avro.Reading;
import dev.lacuna.schemas.AvroSerde;
import dev.lacuna.schemas.HttpSchemaRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Sends six hours of one made-up patient, whose pulse was not taken in the fourth.
 *
 * <pre>java -cp 'cli/target/lib/*' examples/java/Produce.java [BOOTSTRAP_SERVERS] [REGISTRY_URL]</pre>
 */
public class Produce {
    public static void main(String[] args) throws Exception {
        Map<String, Object> settings = Map.of("bootstrap.servers", args.length > 0 ? args[0] : "127.0.0.1:9092");
        var registry = new HttpSchemaRegistry(args.length > 1 ? args[1] : "http://127.0.0.1:8081");
        var serde = new AvroSerde<>(registry, Reading.class);

        double[] pulses = {82, 85, 91, Double.NaN, 104, 108};
        Instant start = Instant.now().minus(Duration.ofHours(pulses.length));
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), serde.serializer())) {
            for (int hour = 0; hour < pulses.length; hour++) {
                Reading reading = Reading.newBuilder()
                        .setEntityId("java-example")
                        .setEventTime(start.plus(Duration.ofHours(hour)))
                        .setMeasurements(Map.of("HR", pulses[hour], "Temp", 98.6))
                        .setUnits(Map.of("Temp", "\u00b0F"))
                        .setEndOfSeries(hour == pulses.length - 1)
                        .build();
                producer.send(new ProducerRecord<>("lacuna.readings", reading.getEntityId(), reading)).get();
            }
        }
    }
}
