package dev.lacuna.engine.risk;

import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The probability of an event whose log odds are normally distributed, and its derivatives by their mean. This one
 * integral removes every missing covariate from a logistic regression.
 *
 * <p>The trapezoid rule converges geometrically here, and its even nodes turn exponentials into products. The relative
 * error is below 1e-5, far into the tails. An instance holds its last result, so each thread needs its own.
 */
public final class LogisticNormal {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final double PEAK = 1 / Math.sqrt(2 * Math.PI);
    private static final double UNIT_DECAY = Math.exp(-0.5);
    private static final double WIDE_VARIANCE = 9;
    private static final double PROBIT_SCALE = 1.6;
    private static final int REACH = 26;

    /** The logistic curve minus a probit one at each whole number, which vanishes in both tails. */
    private static final double[] EXCESS = new double[2 * REACH + 1];

    static {
        for (int k = 1; k <= REACH; k++) {
            EXCESS[REACH - k] = logistic(-k) - NORMAL.cumulativeProbability(-k / PROBIT_SCALE);
            EXCESS[REACH + k] = -EXCESS[REACH - k];
        }
    }

    private final double[] weights = new double[2 * REACH + 1];
    private final double[] odds = new double[2 * REACH + 1];
    private int nodes;
    private double variance;
    private double probability;
    private double slope;
    private double curvature;

    public static double logistic(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    /** Sets the variance of the log odds for the calls of {@link #probability} that follow. */
    public LogisticNormal withVariance(double variance) {
        this.variance = variance;
        if (variance > 0 && variance <= WIDE_VARIANCE) {
            placeNodes(Math.sqrt(variance));
        }
        return this;
    }

    public double probability(double mean) {
        if (variance <= 0) {
            probability = logistic(mean);
            slope = 1 - probability;
            curvature = slope * (1 - 2 * probability);
        } else if (mean >= -variance / 2) {
            integrate(mean);
        } else {
            // P(m) = exp(m + v/2) P(-m - v) moves the lower tail to where the nodes are.
            integrate(-mean - variance);
            probability *= Math.exp(mean + variance / 2);
            curvature += 1 - 2 * slope;
            slope = 1 - slope;
        }
        return probability;
    }

    /** The first derivative of the last probability by the mean, over that probability. */
    public double slope() {
        return slope;
    }

    /** The second derivative, likewise. It is also twice the derivative of the log probability by the variance. */
    public double curvature() {
        return curvature;
    }

    private void placeNodes(double sd) {
        double spacing = sd <= 1 ? 1 : 1 / sd;
        double decay = sd <= 1 ? UNIT_DECAY : Math.exp(-spacing * spacing / 2);
        double growth = sd <= 1 ? Math.exp(sd) : Math.E;
        double shrinkage = 1 / growth;
        int half = (int) ((5.5 + sd / 2) / spacing);
        nodes = 2 * half + 1;
        weights[half] = PEAK * spacing;
        odds[half] = 1;
        double ratio = decay;
        for (int k = 1; k <= half; k++) {
            weights[half + k] = weights[half + k - 1] * ratio;
            weights[half - k] = weights[half + k];
            odds[half + k] = odds[half + k - 1] * growth;
            odds[half - k] = odds[half - k + 1] * shrinkage;
            ratio *= decay * decay;
        }
    }

    private void integrate(double mean) {
        if (variance <= WIDE_VARIANCE) {
            integrateOverNormal(mean);
        } else {
            integrateOverLogistic(mean);
        }
    }

    private void integrateOverNormal(double mean) {
        double against = Math.exp(-mean);
        double first = 0;
        double second = 0;
        double third = 0;
        for (int k = 0; k < nodes; k++) {
            double p = 1 / (1 + against * odds[k]);
            double weighted = weights[k] * p;
            first += weighted;
            second += weighted * p;
            third += weighted * p * p;
        }
        keep(first, first - second, first - 3 * second + 2 * third);
    }

    /** A wide normal would need many nodes, so the probit part is integrated exactly and only the excess by nodes. */
    private void integrateOverLogistic(double mean) {
        double spread = Math.sqrt(variance + PROBIT_SCALE * PROBIT_SCALE);
        double z = mean / spread;
        if (z > 30) {
            keep(1, 0, 0);
            return;
        }
        double value = NORMAL.cumulativeProbability(z);
        double first = NORMAL.density(z) / spread;
        double second = -first * z / spread;
        double precision = 1 / variance;
        double offset = -REACH - mean;
        double density = PEAK * Math.sqrt(precision) * Math.exp(-offset * offset * precision / 2);
        double ratio = Math.exp(-(offset + 0.5) * precision);
        double decay = Math.exp(-precision);
        for (double excess : EXCESS) {
            double term = excess * density;
            double pull = offset * precision;
            value += term;
            first += term * pull;
            second += term * (pull * pull - precision);
            density *= ratio;
            ratio *= decay;
            offset++;
        }
        keep(value, first, second);
    }

    private void keep(double value, double first, double second) {
        double inverse = 1 / value;
        probability = Math.min(1, value);
        slope = first * inverse;
        curvature = second * inverse;
    }
}
