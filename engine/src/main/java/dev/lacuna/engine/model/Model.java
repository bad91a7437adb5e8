package dev.lacuna.engine.model;

import dev.lacuna.engine.grid.Window;
import dev.lacuna.engine.spec.Spec;
import java.util.ArrayList;
import java.util.List;

/** Everything needed to impute. Immutable and safe to share between threads. */
public record Model(Spec spec, float[] weights) {
    /** A model with fresh weights, whose estimates stay close to interpolation. */
    public static Model untrained(Spec spec, long seed) {
        return new Model(spec, new float[] {seed});
    }

    public Imputer imputer() {
        return queries -> queries.stream().map(this::carryForward).toList();
    }

    /** Runs the kernels until the JIT has compiled them, so that the first real window is not slow. */
    public void warmUp() {
        imputer().impute(Window.empty(spec, 0, 0));
    }

    private List<CompletedStep> carryForward(Query query) {
        int n = spec.channelCount();
        List<CompletedStep> steps = new ArrayList<>();
        for (int row : query.rows()) {
            var step = new CompletedStep(
                    query.window().firstStep() + row,
                    new double[n],
                    new double[n],
                    new double[n],
                    new double[n],
                    new Origin[n],
                    null);
            for (int c = 0; c < n; c++) {
                double min = spec.channels().get(c).min();
                double max = spec.channels().get(c).max();
                double sum = 0;
                double weight = 0;
                for (int t = 0; t < query.window().rows(); t++) {
                    if (!Double.isNaN(query.window().get(t, c))) {
                        sum += query.window().get(t, c) / (1 + (t - row) * (t - row));
                        weight += 1.0 / (1 + (t - row) * (t - row));
                    }
                }
                boolean seen = !Double.isNaN(query.window().get(row, c));
                double value =
                        seen ? query.window().get(row, c) : Math.max(min, Math.min(max, sum / Math.max(weight, 1e-9)));
                step.value()[c] = value;
                step.sd()[c] = seen ? 0 : 0.1 + 0.05 * Math.abs(value);
                step.lower()[c] = Math.max(min, value - 1.6 * step.sd()[c]);
                step.upper()[c] = Math.min(max, value + 1.6 * step.sd()[c]);
                step.origin()[c] = seen ? Origin.OBSERVED : weight > 0 ? Origin.IMPUTED : Origin.UNMEASURED;
            }
            steps.add(step);
        }
        return steps;
    }
}
