package dev.lacuna.benchmarks.paper;

/**
 * A few frames, one after another, with some of their values missing.
 *
 * @param cells each a level from 0 to 255, plus {@link #MISSING} where no method may see it
 * @param label the digit, or -1
 */
record Clip(short[] cells, int label) {
    static final int MISSING = 256;

    float truth(int cell, float unit) {
        return (cells[cell] & 255) * unit;
    }

    /** 1 if the cell may be seen, else 0. As a factor it needs no branch, which would be guessed wrong half the time. */
    int seen(int cell) {
        return 1 - (cells[cell] >> 8);
    }
}
