package dev.lacuna.benchmarks.regression;

import dev.lacuna.engine.risk.LogisticNormal;
import dev.lacuna.trainer.nuts.Nuts;
import dev.lacuna.trainer.nuts.Vectors;
import dev.lacuna.trainer.regress.Family;
import dev.lacuna.trainer.regress.RegressionData;
import dev.lacuna.trainer.regress.Variable;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * A simulated table.
 *
 * @param x {@code x[row][covariate]}, NaN where hidden
 */
record Simulation(double[][] x, double[] y) {
    /** Normal covariates with a common deviation and correlation. A Gaussian outcome has noise of deviation 1. */
    record Truth(Family family, double intercept, double[] weights, double sd, double correlation) {
        /** Correlated at 0.7, with weights that alternate in sign and grow from 0.2 to 1. */
        static Truth of(Family family, int covariates) {
            double[] weights = new double[covariates];
            Arrays.setAll(weights, j -> (j % 2 == 0 ? 1 : -1) * (0.2 + 0.8 * j / (covariates - 1)));
            return new Truth(family, 0.5, weights, 1, 0.7);
        }

        Simulation draw(int rows, long seed) {
            UniformRandomProvider random = Nuts.random(seed);
            var normal = ZigguratSampler.NormalizedGaussian.of(random);
            double[][] x = new double[rows][weights.length];
            double[] y = new double[rows];
            for (int row = 0; row < rows; row++) {
                double shared = Math.sqrt(correlation) * normal.sample();
                Arrays.setAll(x[row], j -> sd * (shared + Math.sqrt(1 - correlation) * normal.sample()));
                double sum = intercept + Vectors.dot(weights, x[row]);
                if (family == Family.GAUSSIAN) {
                    y[row] = sum + normal.sample();
                } else {
                    y[row] = random.nextDouble() < LogisticNormal.logistic(sum) ? 1 : 0;
                }
            }
            return new Simulation(x, y);
        }
    }

    /** Hides each covariate with a probability that depends on its row's outcome. */
    Simulation hide(DoubleUnaryOperator probability, long seed) {
        UniformRandomProvider random = Nuts.random(~seed);
        double[][] hidden = new double[x.length][];
        for (int row = 0; row < x.length; row++) {
            double p = probability.applyAsDouble(y[row]);
            hidden[row] = Arrays.stream(x[row])
                    .map(value -> random.nextDouble() < p ? Double.NaN : value)
                    .toArray();
        }
        return new Simulation(hidden, y);
    }

    Simulation completeRows() {
        int[] kept = IntStream.range(0, y.length).filter(this::isComplete).toArray();
        return new Simulation(
                Arrays.stream(kept).mapToObj(row -> x[row]).toArray(double[][]::new),
                Arrays.stream(kept).mapToDouble(row -> y[row]).toArray());
    }

    boolean isComplete(int row) {
        return Arrays.stream(x[row]).noneMatch(Double::isNaN);
    }

    double[] column(int covariate) {
        return Arrays.stream(x).mapToDouble(row -> row[covariate]).toArray();
    }

    double missingShare() {
        return Arrays.stream(x)
                .flatMapToDouble(Arrays::stream)
                .map(value -> Double.isNaN(value) ? 1 : 0)
                .average()
                .orElse(0);
    }

    /** With covariates named x1, x2 and so on. */
    RegressionData data() {
        return RegressionData.of(
                Variable.numeric("y", y),
                IntStream.range(0, x[0].length)
                        .mapToObj(j -> Variable.numeric("x" + (j + 1), column(j)))
                        .toList());
    }
}
