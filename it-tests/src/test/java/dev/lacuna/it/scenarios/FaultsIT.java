package dev.lacuna.it.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lacuna.avro.ImputedRecord;
import dev.lacuna.avro.Reading;
import dev.lacuna.engine.model.Model;
import dev.lacuna.it.harness.Cli;
import dev.lacuna.it.harness.Cluster;
import dev.lacuna.it.harness.Clusters;
import dev.lacuna.it.harness.Deployment;
import dev.lacuna.it.harness.Instance;
import dev.lacuna.it.harness.Ledger;
import dev.lacuna.it.harness.Offline;
import dev.lacuna.it.harness.Readings;
import dev.lacuna.it.harness.Tap;
import dev.lacuna.schemas.HttpSchemaRegistry;
import dev.lacuna.store.ModelStore;
import dev.lacuna.store.Provenance;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One ward's readings flow through every fault in turn, and each step must still come out once. The full form is
 * {@code -Dlacuna.kills=20 -Dlacuna.outage.seconds=60}.
 */
class FaultsIT {
    private static final int KILLS = Integer.getInteger("lacuna.kills", 1);
    private static final Duration OUTAGE = Duration.ofSeconds(Integer.getInteger("lacuna.outage.seconds", 3));

    private final Cluster cluster = Clusters.shared();
    private final Random random = new Random(1);
    private final List<Reading> sent = new ArrayList<>();
    private Deployment deployment;
    private Tap<ImputedRecord> imputed;
    private Load load;
    private Instance service;

    @Test
    void nothingIsLostOrDuplicated(@TempDir Path directory) throws Exception {
        try (var opened = new Deployment(directory);
                var ward = new Load(opened.sender())) {
            deployment = opened;
            load = ward;
            imputed = deployment.imputed();
            service = deployment.serve("a");
            awaitProgress("the start");

            wipeState();
            restartBroker();
            loseRegistry();
            String second = swapModel();
            shareWithASecondInstance();
            for (int kill = 1; kill <= KILLS; kill++) {
                killAndRestart(kill);
            }

            sent.addAll(load.finish());
            Path data = Readings.toCsv(sent, directory.resolve("sent.csv"));
            Offline before = Offline.impute(data);
            Offline after = Offline.impute(data, "--store=" + deployment.store(), "--model=" + second);
            Ledger.awaitEqual(imputed, before.steps(), version -> version.equals(second) ? after : before);
            assertThat(deployment.rejected().records()).isEmpty();
            System.out.printf(
                    "%d kills: %,d readings, %,d steps in %,d records%n",
                    KILLS, sent.size(), before.steps().size(), imputed.records().size());
        }
    }

    private void killAndRestart(int kill) throws InterruptedException {
        Thread.sleep(random.nextInt(500));
        service.close();
        service = deployment.serve("b").awaitReady();
        awaitProgress("kill " + kill);
    }

    private void wipeState() throws IOException {
        service.close();
        assertThat(deployment.stateOf("a")).isNotEmptyDirectory();
        Utils.delete(deployment.stateOf("a").toFile());
        service = deployment.serve("a").awaitReady();
        awaitProgress("wiping the state");
    }

    private void restartBroker() throws InterruptedException {
        cluster.stopBroker();
        try {
            Thread.sleep(OUTAGE.toMillis());
        } finally {
            cluster.startBroker();
        }
        awaitProgress("the broker's restart");
    }

    /** The service must want the registry during the outage, so a schema that it has not seen arrives then. */
    private void loseRegistry() throws Exception {
        Reading reading = Readings.at("newcomer", 0, Map.of("HR", 64.0));
        reading.setEndOfSeries(true);
        sent.add(reading);
        byte[] value = Readings.inNewSchema(
                reading, new HttpSchemaRegistry(cluster.registryUrl()), deployment.topic("readings"));
        cluster.stopRegistry();
        try {
            deployment.sendBytes(value);
            service.program().awaitOutput("cannot reach the schema registry");
            Thread.sleep(OUTAGE.toMillis());
            assertThat(service.get("/health/live").statusCode()).isEqualTo(200);
        } finally {
            cluster.startRegistry();
        }
        imputed.awaitOne("the newcomer", record -> record.getEntityId().equals("newcomer"));
        awaitProgress("the registry's outage");
    }

    private String swapModel() {
        Model other = Model.untrained(ModelStore.bundled().spec(), 2);
        String version = ModelStore.open(deployment.store())
                .save("icu", other, Provenance.none(), List.of())
                .id();
        Cli.succeed("models", "promote", version, "--store=" + deployment.store());
        imputed.awaitOne("the new model", record -> record.getModelVersion().equals(version));
        return version;
    }

    private void shareWithASecondInstance() {
        Instance second = deployment.serve("b").awaitReady();
        awaitProgress("a second instance's joining");
        service.program().terminate();
        awaitProgress("the first instance's leaving");
        service = second;
    }

    /** Waits for records that were not committed yet when the fault was over. */
    private void awaitProgress(String after) {
        int before = imputed.records().size();
        imputed.await("progress after " + after, records -> {
            load.check();
            return records.size() > before + 20;
        });
        System.out.printf("%tT processing after %s%n", System.currentTimeMillis(), after);
    }
}
