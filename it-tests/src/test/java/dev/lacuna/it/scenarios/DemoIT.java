package dev.lacuna.it.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lacuna.avro.ImputedRecord;
import dev.lacuna.avro.Reading;
import dev.lacuna.avro.RejectedRecord;
import dev.lacuna.it.harness.Demo;
import dev.lacuna.it.harness.Program;
import dev.lacuna.it.harness.Tap;
import dev.lacuna.it.harness.Tools;
import dev.lacuna.schemas.HttpSchemaRegistry;
import dev.lacuna.schemas.SchemaId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.avro.AvroSchema;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.client.CachedSchemaRegistryClient;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.client.rest.exceptions.RestClientException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The demo as a newcomer meets it, with the examples and Confluent's own clients beside it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DemoIT {
    @TempDir
    static Path temporary;

    private static Demo demo;

    @BeforeAll
    static void start() {
        demo = Demo.start(temporary, "--patients=6");
    }

    @AfterAll
    static void kill() {
        demo.close();
    }

    @Test
    void theWardIsImputedAndShownAndNothingOfItRejected() {
        try (var imputed = new Tap<>(demo.settings(), "lacuna.imputed", ImputedRecord.class);
                var rejected = new Tap<>(demo.settings(), "lacuna.rejected", RejectedRecord.class)) {
            List<ImputedRecord> records = imputed.await(
                    "all six patients",
                    all -> all.stream()
                                    .map(ImputedRecord::getEntityId)
                                    .filter(id -> id.startsWith("sim"))
                                    .distinct()
                                    .count()
                            >= 6);
            assertThat(records).allMatch(record -> record.getStepStart().isBefore(Instant.now()));
            demo.program().awaitOutput("sim-\\d+ .* ~[\\d.]+ \\[[\\d.]+, [\\d.]+]");
            assertThat(rejected.records()).isEmpty();
        }
    }

    @Test
    void thePythonExamplesProduceAndConsume() {
        Tools.assumeConfluentPython();
        Path examples = Tools.ROOT.resolve("examples/python");
        Tools.python(examples.resolve("produce.py"), demo.bootstrapServers(), demo.registryUrl())
                .awaitSuccess();
        assertShowsTheExamplePatient(
                Tools.python(examples.resolve("consume.py"), demo.bootstrapServers(), demo.registryUrl()));
    }

    @Test
    void theJavaExamplesProduceAndConsume() {
        javaExample("Produce.java").awaitSuccess();
        assertShowsTheExamplePatient(javaExample("Consume.java"));
    }

    @Test
    void confluentsJavaClientAgreesWithOurs() throws IOException, RestClientException {
        var ours = new HttpSchemaRegistry(demo.registryUrl());
        var theirs = new CachedSchemaRegistryClient(demo.registryUrl(), 10);
        var reading = new AvroSchema(Files.readString(Tools.ROOT.resolve("schemas/src/main/avro/Reading.avsc")));

        int id = ours.idFor("lacuna.readings-value", Reading.getClassSchema());
        assertThat(theirs.getId("lacuna.readings-value", reading)).isEqualTo(id);
        assertThat(theirs.getSchemaById(id)).isEqualTo(reading);
        assertThat(theirs.getLatestSchemaMetadata("lacuna.imputed-value").getId())
                .isEqualTo(ours.idFor("lacuna.imputed-value", ImputedRecord.getClassSchema()));

        int added = theirs.register("other-value", new AvroSchema("\"long\""));
        assertThat(ours.schema(new SchemaId.Serial(added))).contains(Schema.create(Schema.Type.LONG));

        assertThat(ours.schema(new SchemaId.Serial(999))).isEmpty();
        assertThatThrownBy(() -> theirs.getSchemaById(999)).hasFieldOrPropertyWithValue("errorCode", 40403);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void stopsQuietlyAndLeavesNothingBehind() throws IOException {
        demo.program().terminate();
        assertThat(demo.program().output()).contains("Stopped.").doesNotContain("Exception", "ERROR");
        try (Stream<Path> left = Files.list(temporary)) {
            assertThat(left).isEmpty();
        }
    }

    private static Program javaExample(String file) {
        return Program.java(List.of(
                "-XX:TieredStopAtLevel=1",
                Tools.ROOT.resolve("examples/java").resolve(file).toString(),
                demo.bootstrapServers(),
                demo.registryUrl()));
    }

    private static void assertShowsTheExamplePatient(Program consumer) {
        List<String> steps = consumer.awaitSuccess()
                .lines()
                .filter(line -> line.contains("Z HR "))
                .toList();
        assertThat(steps).hasSize(6);
        assertThat(steps.get(0)).endsWith("HR 82 OBSERVED (82 to 82)");
        assertThat(steps.get(3)).containsPattern("HR (9\\d|10\\d) IMPUTED");
    }
}
