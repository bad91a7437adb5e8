package dev.lacuna.benchmarks.web;

import java.util.List;

/** How long some things took. */
record Times(List<Long> nanos) {
    Times {
        nanos = nanos.stream().sorted().toList();
    }

    @Override
    public String toString() {
        return nanos.isEmpty()
                ? "nothing was timed"
                : "median %6.1f ms, p99 %6.1f ms, slowest %6.1f ms".formatted(millis(0.5), millis(0.99), millis(1));
    }

    private double millis(double quantile) {
        return nanos.get((int) Math.ceil(quantile * nanos.size()) - 1) / 1e6;
    }
}
