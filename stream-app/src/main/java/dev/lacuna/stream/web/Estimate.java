package dev.lacuna.stream.web;

import dev.lacuna.engine.model.Origin;

/** One channel in one step, with the fields that it has in the output topics. */
record Estimate(double value, Origin origin, double sd, double lower, double upper) {
    static Estimate observed(double value) {
        return new Estimate(value, Origin.OBSERVED, 0, value, value);
    }

    boolean measured() {
        return origin == Origin.OBSERVED;
    }
}
