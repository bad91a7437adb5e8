package dev.lacuna.benchmarks.speed;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** How many multiply-adds a core can do when nothing has to be loaded. */
final class Peak {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final int CHAINS = 10;
    private static final int ROUNDS = 2_000;

    private Peak() {}

    static double multiplyAddsPerSecond() {
        float[] sums = new float[CHAINS * SPECIES.length()];
        return Rates.of(() -> chains(sums));
    }

    /** Ten independent chains hide the latency of two multiply-add units. */
    private static int chains(float[] sums) {
        int lanes = SPECIES.length();
        FloatVector k = FloatVector.broadcast(SPECIES, 0.5f);
        FloatVector c0 = FloatVector.fromArray(SPECIES, sums, 0);
        FloatVector c1 = FloatVector.fromArray(SPECIES, sums, lanes);
        FloatVector c2 = FloatVector.fromArray(SPECIES, sums, 2 * lanes);
        FloatVector c3 = FloatVector.fromArray(SPECIES, sums, 3 * lanes);
        FloatVector c4 = FloatVector.fromArray(SPECIES, sums, 4 * lanes);
        FloatVector c5 = FloatVector.fromArray(SPECIES, sums, 5 * lanes);
        FloatVector c6 = FloatVector.fromArray(SPECIES, sums, 6 * lanes);
        FloatVector c7 = FloatVector.fromArray(SPECIES, sums, 7 * lanes);
        FloatVector c8 = FloatVector.fromArray(SPECIES, sums, 8 * lanes);
        FloatVector c9 = FloatVector.fromArray(SPECIES, sums, 9 * lanes);
        for (int i = 0; i < ROUNDS; i++) {
            c0 = k.fma(k, c0);
            c1 = k.fma(k, c1);
            c2 = k.fma(k, c2);
            c3 = k.fma(k, c3);
            c4 = k.fma(k, c4);
            c5 = k.fma(k, c5);
            c6 = k.fma(k, c6);
            c7 = k.fma(k, c7);
            c8 = k.fma(k, c8);
            c9 = k.fma(k, c9);
        }
        c0.add(c1)
                .add(c2)
                .add(c3)
                .add(c4)
                .add(c5)
                .add(c6)
                .add(c7)
                .add(c8)
                .add(c9)
                .mul(0.01f)
                .intoArray(sums, 0);
        return CHAINS * ROUNDS * lanes;
    }
}
