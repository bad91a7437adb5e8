package dev.lacuna.it.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waiting that suits a busy machine. Nothing here measures speed. */
public final class Waits {
    public static final Duration PATIENCE = Duration.ofMinutes(Integer.getInteger("lacuna.patience.minutes", 4));

    private Waits() {}

    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(250))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }
}
