package dev.lacuna.trainer.impute;

import dev.lacuna.engine.Progress;
import dev.lacuna.engine.grid.Series;
import dev.lacuna.engine.model.CompletedStep;
import dev.lacuna.engine.model.Imputer;
import dev.lacuna.engine.model.Model;
import dev.lacuna.engine.model.Query;
import dev.lacuna.engine.text.StepCsv;
import dev.lacuna.trainer.data.Binding;
import dev.lacuna.trainer.data.DataSet;
import dev.lacuna.trainer.data.Entity;
import dev.lacuna.trainer.parallel.InOrder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Completes whole series, with the code that the stream uses. Thread-safe. */
public final class Imputation {
    /** Enough to be worth handing to a thread, and little enough to stay in its cache. */
    private static final int CELLS_PER_BATCH = 1 << 14;

    private final Model model;
    private final Schedule schedule;
    private final ThreadLocal<Imputer> imputers;

    public Imputation(Model model, Schedule schedule) {
        this.model = model;
        this.schedule = schedule;
        imputers = ThreadLocal.withInitial(model::imputer);
    }

    /** The completed steps of one series, oldest first. */
    public List<CompletedStep> complete(Series series) {
        List<CompletedStep> steps = new ArrayList<>();
        schedule.queries(series, query -> steps.addAll(imputers.get().impute(List.of(query)).get(0)));
        return steps;
    }

    /** Completes every entity on all cores and writes one CSV table, the same whatever the number of cores. */
    public Written write(DataSet data, OutputStream out, Progress progress) {
        Binding binding = data.bind(model.spec());
        Output output = new Output(out, progress, data.entities().stream().mapToLong(Entity::rows).sum());
        StepCsv header = csv();
        header.header();
        output.accept(new Text(header, new Written(0, 0), 0));
        try (InOrder<Text> work = new InOrder<>(output::accept)) {
            Batches batches = new Batches(work);
            for (Entity entity : data.entities()) {
                batches.add(entity, binding.series(entity));
            }
            batches.submit();
            work.finish();
        }
        progress.report(Output.TASK, output.total, output.total, "");
        return output.written;
    }

    private StepCsv csv() {
        return new StepCsv(model.spec(), false);
    }

    private Text text(List<String> entities, List<Query> queries, long done) {
        StepCsv csv = csv();
        List<List<CompletedStep>> results = imputers.get().impute(queries);
        long rows = 0;
        long unvalidated = 0;
        for (int i = 0; i < results.size(); i++) {
            for (CompletedStep step : results.get(i)) {
                csv.row(entities.get(i), step);
                rows++;
                unvalidated += step.risk() != null && !step.risk().validated() ? 1 : 0;
            }
        }
        return new Text(csv, new Written(rows, unvalidated), done);
    }

    /** @param unvalidatedRisks how many rows lie later in their series than any that the risk was fitted on */
    public record Written(long rows, long unvalidatedRisks) {}

    /** @param done roughly how many of the input's rows are complete once this is written */
    private record Text(StepCsv csv, Written written, long done) {}

    /** Cuts the queries of all entities into batches of about equal size. */
    private final class Batches {
        private final InOrder<Text> work;
        private final List<String> entities = new ArrayList<>();
        private final List<Query> queries = new ArrayList<>();
        private long cells;
        private long done;

        Batches(InOrder<Text> work) {
            this.work = work;
        }

        void add(Entity entity, Series series) {
            long before = done;
            schedule.queries(series, query -> {
                entities.add(entity.id());
                queries.add(query);
                cells += query.window().values().length;
                if (cells >= CELLS_PER_BATCH) {
                    done = before + (long) entity.rows() * series.indexFrom(query.window().lastStep()) / series.size();
                    submit();
                }
            });
            done = before + entity.rows();
        }

        void submit() {
            List<String> batchEntities = List.copyOf(entities);
            List<Query> batch = List.copyOf(queries);
            long batchDone = done;
            if (!batch.isEmpty()) {
                work.submit(() -> text(batchEntities, batch, batchDone));
            }
            entities.clear();
            queries.clear();
            cells = 0;
        }
    }

    private static final class Output {
        private static final String TASK = "Imputing";

        private final OutputStream out;
        private final Progress progress;
        private final long total;
        private Written written = new Written(0, 0);

        Output(OutputStream out, Progress progress, long total) {
            this.out = out;
            this.progress = progress;
            this.total = total;
        }

        void accept(Text text) {
            try {
                text.csv().writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
            written = new Written(
                    written.rows() + text.written().rows(),
                    written.unvalidatedRisks() + text.written().unvalidatedRisks());
            progress.report(TASK, Math.min(text.done(), total - 1), total, "");
        }
    }
}
