package dev.lacuna.benchmarks.web;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One browser's event stream. A reading has arrived once an event shows it, or a later one, as its entity's newest. */
final class Viewer {
    private static final String ID = "\"entityId\":\"bed-";
    private static final String READING = "\"lastReadingAt\":\"";

    private final Probes probes;
    private final int[] seen;
    private final List<Long> latencies = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    Viewer(URI events, Probes probes) throws IOException {
        this.probes = probes;
        seen = new int[probes.entities()];
        var connection = (HttpURLConnection) events.toURL().openConnection();
        var lines = new BufferedReader(new InputStreamReader(connection.getInputStream(), StandardCharsets.UTF_8));
        var reader = new Thread(() -> {
            lines.lines().takeWhile(line -> !closed).forEach(this::read);
            connection.disconnect();
        });
        reader.setDaemon(true);
        reader.start();
    }

    List<Long> latencies() {
        return latencies;
    }

    void close() {
        closed = true;
    }

    /** Looks for two fields rather than parsing: the callers share their cores with what they measure. */
    private void read(String line) {
        long now = System.nanoTime();
        for (int at = line.indexOf(ID); at >= 0; at = line.indexOf(ID, at + 1)) {
            int entity = Integer.parseInt(text(line, at + ID.length()));
            Instant newest = Instant.parse(text(line, line.indexOf(READING, at) + READING.length()));
            List<Probes.Probe> sent = probes.of(entity);
            while (seen[entity] < sent.size()
                    && !sent.get(seen[entity]).eventTime().isAfter(newest)) {
                latencies.add(now - sent.get(seen[entity]++).dueNanos());
            }
        }
    }

    private static String text(String line, int from) {
        return line.substring(from, line.indexOf('"', from));
    }
}
