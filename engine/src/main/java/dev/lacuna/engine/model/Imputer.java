package dev.lacuna.engine.model;

import dev.lacuna.engine.grid.Window;
import java.util.List;

/** Completes windows. An imputer owns its buffers, so each thread needs its own. */
public interface Imputer {
    /** For each query, its rows in order. A result does not depend on what else is in the batch. */
    List<List<CompletedStep>> impute(List<Query> queries);

    /** Every row of one window. */
    default List<CompletedStep> impute(Window window) {
        return impute(List.of(Query.whole(window))).get(0);
    }
}
