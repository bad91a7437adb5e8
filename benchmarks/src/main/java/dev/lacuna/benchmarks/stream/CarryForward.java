package dev.lacuna.benchmarks.stream;

import dev.lacuna.engine.grid.Window;
import dev.lacuna.engine.model.CompletedStep;
import dev.lacuna.engine.model.Imputer;
import dev.lacuna.engine.model.Origin;
import dev.lacuna.engine.model.Query;
import dev.lacuna.store.StoredModel;
import dev.lacuna.stream.ServingModel;
import java.util.Arrays;
import java.util.List;

/** The cheapest imputer there is, to show what the topology costs without the model. */
final class CarryForward implements Imputer {
    static ServingModel inPlaceOf(StoredModel model) {
        return new ServingModel("carry-forward", model.spec(), CarryForward::new);
    }

    @Override
    public List<List<CompletedStep>> impute(List<Query> queries) {
        return queries.stream()
                .map(query -> Arrays.stream(query.rows())
                        .mapToObj(row -> complete(query.window(), row))
                        .toList())
                .toList();
    }

    private static CompletedStep complete(Window window, int row) {
        double[] values = new double[window.channels()];
        Origin[] origins = new Origin[values.length];
        for (int c = 0; c < values.length; c++) {
            int from = row;
            while (from >= 0 && Double.isNaN(window.get(from, c))) {
                from--;
            }
            values[c] = from < 0 ? 0 : window.get(from, c);
            origins[c] = from == row ? Origin.OBSERVED : from < 0 ? Origin.UNMEASURED : Origin.IMPUTED;
        }
        return new CompletedStep(
                window.firstStep() + row, values, new double[values.length], values, values, origins, null);
    }
}
