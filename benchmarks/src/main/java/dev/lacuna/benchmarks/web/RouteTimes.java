package dev.lacuna.benchmarks.web;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times each HTTP route, one request after another. */
final class RouteTimes {
    private static final Duration WARM_UP = Duration.ofMillis(400);
    private static final Duration TIMED = Duration.ofMillis(500);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI base;

    RouteTimes(URI base) {
        this.base = base;
    }

    String get(String path) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(base.resolve(path)).build());
    }

    void print(String entity) throws IOException, InterruptedException {
        for (String path : List.of(
                "/",
                "/health/ready",
                "/metrics",
                "/api/status",
                "/api/entities",
                "/api/entities?q=19&sort=id",
                "/api/window?entity=" + entity,
                "/api/window.csv?entity=" + entity,
                "/api/model",
                "/api/drift")) {
            print("GET " + path, HttpRequest.newBuilder(base.resolve(path)).build());
        }
        String window = IntStream.range(0, 48)
                .mapToObj(h ->
                        "{\"eventTime\":%d,\"measurements\":{\"HR\":%d,\"Temp\":37}}".formatted(h * 3_600_000, 70 + h))
                .collect(Collectors.joining(",", "{\"readings\":[", "]}"));
        print(
                "POST /api/impute, 48 steps",
                HttpRequest.newBuilder(base.resolve("/api/impute"))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(window))
                        .build());
    }

    private void print(String name, HttpRequest request) throws IOException, InterruptedException {
        repeat(request, WARM_UP);
        System.out.printf(
                "%-34s %s, %,7d characters%n",
                name, repeat(request, TIMED), send(request).length());
    }

    private Times repeat(HttpRequest request, Duration duration) throws IOException, InterruptedException {
        List<Long> nanos = new ArrayList<>();
        long end = System.nanoTime() + duration.toNanos();
        for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
            send(request);
            nanos.add(System.nanoTime() - start);
        }
        return new Times(nanos);
    }

    private String send(HttpRequest request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(request.uri().getPath() + " answered " + response.statusCode());
        }
        return response.body();
    }
}
