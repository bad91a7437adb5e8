package dev.lacuna.trainer.impute;

import dev.lacuna.engine.BadInputException;
import dev.lacuna.engine.grid.Series;
import dev.lacuna.engine.grid.Window;
import dev.lacuna.engine.model.Query;
import dev.lacuna.engine.spec.Spec;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which steps of a series are completed, and from which windows.
 *
 * @param lag how many later steps each step sees, as in the stream; null for as many as the window holds
 * @param horizon how many steps after a reading are completed; the rest of a longer gap is skipped
 */
public record Schedule(int window, @Nullable Integer lag, int horizon) {
    public static final int MAX_HORIZON = 1_000_000;

    public Schedule {
        if (lag != null && (lag < 0 || lag >= window)) {
            throw new BadInputException("--lag must be 0 to " + (window - 1) + " for this model, not " + lag);
        }
        if (horizon < 0 || horizon > MAX_HORIZON) {
            throw new BadInputException("--horizon must be 0 to " + MAX_HORIZON + ", not " + horizon);
        }
    }

    /** Each step sees as much as a window holds. */
    public static Schedule smoothed(Spec spec) {
        return new Schedule(spec.window(), null, spec.window());
    }

    /** Each step is computed as the stream settles it. */
    public static Schedule lagged(Spec spec, int lag) {
        return new Schedule(spec.window(), lag, spec.window());
    }

    /** Gives the queries that complete a series, in order of time. */
    void queries(Series series, Consumer<Query> action) {
        int index = 0;
        while (index < series.size()) {
            long from = series.step(index++);
            while (index < series.size() && series.step(index) - series.step(index - 1) <= horizon + 1L) {
                index++;
            }
            long to = Math.min(series.step(index - 1) + horizon, series.lastStep());
            while (from <= to) {
                Query query = lag == null ? smoothed(series, from, to) : settled(series, from, lag);
                action.accept(query);
                from += query.rows().length;
            }
        }
    }

    private Query settled(Series series, long step, int lag) {
        return Query.of(series.window(step + lag), window - 1 - lag);
    }

    /** Windows overlap by half, so that a step has a quarter of one on each side, as far as the series goes. */
    private Query smoothed(Series series, long from, long to) {
        int margin = window / 4;
        long end = Math.min(Math.max(series.firstStep(), from - margin) + window - 1, series.lastStep());
        long last = Math.min(to, end == series.lastStep() ? end : end - margin);
        Window seen = series.window(end);
        return Query.range(seen, seen.rowOf(from), seen.rowOf(last) + 1);
    }
}
