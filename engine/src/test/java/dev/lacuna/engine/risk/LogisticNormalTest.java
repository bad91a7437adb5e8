package dev.lacuna.engine.risk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogisticNormalTest {
    @ParameterizedTest
    @ValueSource(doubles = {0, 0.01, 0.5, 0.99, 1, 1.01, 1.7, 2.99, 3.01, 6, 15})
    void itMatchesAFineSumFarIntoTheTails(double sd) {
        LogisticNormal integral = new LogisticNormal().withVariance(sd * sd);
        for (double mean : new double[] {-60, -20, -7.3, -4.4, -1.5, -0.4, 0, 0.8, 5, 40, 1000}) {
            double value = 0;
            double first = 0;
            double second = 0;
            for (int node = -2000; node <= 2000; node++) {
                double z = node * 0.01;
                double p = 1 / (1 + Math.exp(-mean - sd * z));
                double weighted = p * 0.01 * Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
                value += weighted;
                first += weighted * (1 - p);
                second += weighted * (1 - p) * (1 - 2 * p);
            }
            assertThat(integral.probability(mean) / value).as("at %s", mean).isCloseTo(1, within(1e-5));
            assertThat(integral.slope()).as("at %s", mean).isCloseTo(first / value, within(1e-4));
            assertThat(integral.curvature()).as("at %s", mean).isCloseTo(second / value, within(1e-3));
        }
    }
}
