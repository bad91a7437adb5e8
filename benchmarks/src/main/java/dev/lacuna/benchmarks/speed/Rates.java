package dev.lacuna.benchmarks.speed;

import java.util.function.IntSupplier;

/** Times work the way the Python peers do: by the wall clock, over a fixed time, once it is warm. */
final class Rates {
    static final int SECONDS = 3;

    private Rates() {}

    /** Items a second, for work that returns how many it did. */
    static double of(IntSupplier work) {
        over(SECONDS / 2.0, work);
        return over(SECONDS, work);
    }

    static double over(double seconds, IntSupplier work) {
        long began = System.nanoTime();
        long done = 0;
        while (System.nanoTime() - began < seconds * 1e9) {
            done += work.getAsInt();
        }
        return done * 1e9 / (System.nanoTime() - began);
    }
}
