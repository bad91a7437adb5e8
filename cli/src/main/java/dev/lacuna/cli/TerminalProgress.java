package dev.lacuna.cli;

import dev.lacuna.engine.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows long work as a bar on a terminal, and as occasional plain lines elsewhere. Quick work shows nothing. */
final class TerminalProgress implements Progress, AutoCloseable {
    private static final long BAR_AFTER = Duration.ofMillis(500).toNanos();
    private static final long LINE_EVERY = Duration.ofSeconds(5).toNanos();

    private final PrintWriter err;
    private final int width;
    private final LongSupplier nanos;
    private String task = "";
    private long quietSince;
    private boolean shown;
    private @Nullable ProgressBar bar;

    /** Java cannot tell whether standard error is a terminal, so the launcher passes its width if it is. */
    TerminalProgress(PrintWriter err) {
        this(err, Integer.getInteger("lacuna.terminal.width", 0), System::nanoTime);
    }

    TerminalProgress(PrintWriter err, int width, LongSupplier nanos) {
        this.err = err;
        this.width = width;
        this.nanos = nanos;
    }

    @Override
    public synchronized void report(String task, long done, long total, String detail) {
        long now = nanos.getAsLong();
        if (!task.equals(this.task)) {
            close();
            this.task = task;
            quietSince = now;
        }
        boolean ended = total > 0 && done >= total;
        if (width > 0) {
            if (bar == null && !ended && now - quietSince >= BAR_AFTER) {
                bar = newBar(done, total, Duration.ofNanos(now - quietSince));
            }
            if (bar != null) {
                bar.stepTo(done).setExtraMessage(detail);
            }
        } else if (now - quietSince >= LINE_EVERY || (ended && shown)) {
            String share = total > 0 ? String.format(Locale.ROOT, "%d%%", 100 * done / total) : Long.toString(done);
            err.println((task + ": " + share + " " + detail).strip());
            err.flush();
            quietSince = now;
            shown = true;
        }
        if (ended) {
            close();
        }
    }

    /** Ends the current task's bar, so that other text can follow. Further tasks may still report. */
    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            err.println();
            err.flush();
        }
        bar = null;
        shown = false;
        task = "";
    }

    private ProgressBar newBar(long done, long total, Duration elapsed) {
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total > 0 ? total : -1)
                .startsFrom(done, elapsed)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, width - 1))
                .build();
    }

    private void draw(String line) {
        err.print("\r" + line + "\033[K");
        err.flush();
    }
}
