package dev.lacuna.engine.model;

import dev.lacuna.engine.net.Scale;
import java.util.List;

/**
 * Where each channel's training values lay.
 *
 * @param inBounds over the values that the spec accepts
 * @param raw with impossible values left in, which is how published benchmarks scale their errors
 */
public record Population(List<Scale> scales, Moments inBounds, Moments raw) {
    public Population {
        scales = List.copyOf(scales);
    }

    public Population withRaw(Moments moments) {
        return new Population(scales, inBounds, moments);
    }
}
