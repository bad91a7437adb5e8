package dev.lacuna.benchmarks.paper;

/** The paper's baselines, on one series that is laid out step by step, with NaN where a value is missing. */
final class Fillers {
    private Fillers() {}

    /** Fills each column with the mean of its values in this series, or 0 if it has none. */
    static float[] mean(float[] series, int columns) {
        float[] sums = new float[columns];
        int[] counts = new int[columns];
        for (int i = 0; i < series.length; i++) {
            if (!Float.isNaN(series[i])) {
                sums[i % columns] += series[i];
                counts[i % columns]++;
            }
        }
        float[] filled = series.clone();
        for (int i = 0; i < filled.length; i++) {
            if (Float.isNaN(filled[i])) {
                filled[i] = sums[i % columns] / Math.max(1, counts[i % columns]);
            }
        }
        return filled;
    }

    /** Carries each column's last value forward and its first one back. A column without any is 0. */
    static float[] forward(float[] series, int columns) {
        float[] filled = series.clone();
        for (int i = columns; i < filled.length; i++) {
            filled[i] = Float.isNaN(filled[i]) ? filled[i - columns] : filled[i];
        }
        for (int i = filled.length - 1; i >= 0; i--) {
            if (Float.isNaN(filled[i])) {
                filled[i] = i + columns < filled.length ? filled[i + columns] : 0;
            }
        }
        return filled;
    }
}
