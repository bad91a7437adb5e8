package dev.lacuna.it.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lacuna.avro.Cause;
import dev.lacuna.avro.Reading;
import dev.lacuna.avro.RejectedRecord;
import dev.lacuna.it.harness.Cli;
import dev.lacuna.it.harness.Deployment;
import dev.lacuna.it.harness.Instance;
import dev.lacuna.it.harness.Ledger;
import dev.lacuna.it.harness.Offline;
import dev.lacuna.it.harness.Readings;
import dev.lacuna.it.harness.Tap;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator's round: replay files, see what was rejected, mend the cause, and send it again. */
class RejectedIT {
    @TempDir
    Path directory;

    @Test
    void replayedRejectionsCountOnceAndLeaveTheirNeighboursAlone() throws IOException {
        try (var deployment = new Deployment(directory).set("lacuna.lateness", "6")) {
            String config = "--config=" + deployment.config();
            List<Reading> readings = new ArrayList<>();
            for (int hour = 0; hour < 20; hour++) {
                readings.add(Readings.at("a", hour, Map.of("HR", 80.0 + hour)));
            }
            Cli.succeed("replay", Readings.toCsv(readings, directory.resolve("first.csv")), "--keep-open", config);
            Instance strict = deployment.serve("a").awaitReady();
            deployment
                    .imputed()
                    .awaitOne("hour 15", record -> record.getStepStart().equals(Readings.hour(15)));

            Reading late = Readings.at("a", 1, Map.of("HR", 120.0));
            Reading partlyBad =
                    new Reading("a", Readings.hour(18), Map.of("HR", 60.0, "pH", 735.0), Map.of(), "gas", false);
            deployment.send(late, partlyBad);
            deployment.sendBytes("{\"HR\": 80}".getBytes(UTF_8));
            Tap<RejectedRecord> rejected = deployment.rejected();
            assertThat(rejected.await("three rejections", all -> all.size() >= 3))
                    .extracting(RejectedRecord::getCause)
                    .containsExactlyInAnyOrder(Cause.TOO_LATE, Cause.IMPOSSIBLE_VALUE, Cause.UNDECODABLE);
            assertThat(Cli.succeed("rejected", "list", config))
                    .hasLineCount(4)
                    .containsPattern("impossible-value .* a +pH");
            assertThat(Cli.succeed("rejected", "list", "--json", "--cause=undecodable", config))
                    .hasLineCount(1)
                    .contains("\"value\":\"eyJIUiI6IDgwfQ==\"");
            assertThat(Cli.succeed("rejected", "list", "--since=" + Instant.now(), config))
                    .isEmpty();

            strict.program().terminate();
            deployment.set("lacuna.lateness", "48").serve("a").awaitReady();
            assertThat(Cli.succeed("rejected", "replay", "--dry-run", config)).startsWith("Would replay: 2.");
            assertThat(Cli.succeed("rejected", "replay", config)).startsWith("Replayed: 2.");
            assertThat(Cli.succeed("rejected", "replay", "--cause=too-late", config))
                    .startsWith("Replayed: 0.");
            deployment.send(Readings.end("a", Readings.hour(19)));

            readings.addAll(List.of(late, partlyBad));
            Ledger.awaitEqual(
                    deployment.imputed(), Offline.impute(Readings.toCsv(readings, directory.resolve("all.csv"))));
            assertThat(rejected.await("the impossible value again", all -> all.size() == 4))
                    .last()
                    .returns(List.of("pH"), RejectedRecord::getMeasurements);
        }
    }
}
