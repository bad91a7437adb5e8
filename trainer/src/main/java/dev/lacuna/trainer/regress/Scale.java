package dev.lacuna.trainer.regress;

/** The change between a column's own units and those that the model works in. */
record Scale(double centre, double unit) {
    static final Scale NONE = new Scale(0, 1);

    /** The mean and standard deviation of the values that are not NaN. Equal values are their own unit. */
    static Scale of(double[] values) {
        int count = 0;
        double mean = 0;
        double squares = 0;
        for (double value : values) {
            if (!Double.isNaN(value)) {
                double before = value - mean;
                mean += before / ++count;
                squares += before * (value - mean);
            }
        }
        return new Scale(mean, squares > 0 ? Math.sqrt(squares / (count - 1)) : Math.abs(mean));
    }

    /** For a model without an intercept, in which zero must stay zero. */
    Scale uncentred() {
        return new Scale(0, Math.hypot(centre, unit));
    }

    double toModel(double value) {
        return (value - centre) / unit;
    }

    double toData(double scaled) {
        return centre + unit * scaled;
    }
}
