package dev.lacuna.stream;

import dev.lacuna.engine.BadInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps Kafka Streams running. A fault of the infrastructure is waited out; any that needs a person stops it. */
final class StreamRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StreamRunner.class);
    private static final Duration RETRY_WAIT = Duration.ofSeconds(2);
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(30);

    private final Settings settings;
    private final TopicSetup topics;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile @Nullable Running running;
    private volatile @Nullable String lastFault;

    private record Running(LacunaTopology topology, KafkaStreams streams) {}

    /** @throws BadInputException if the settings are wrong in themselves */
    StreamRunner(Settings settings) {
        this.settings = settings;
        topics = new TopicSetup(settings);
    }

    /** Returns once the stream has been started, has failed for good, or is closed. */
    void start(Supplier<LacunaTopology> connect) {
        do {
            try {
                topics.createAbsent();
                topics.fitInternalTopics();
                launch(properties(), connect.get());
                return;
            } catch (RuntimeException | Error e) {
                if (isFinal(e, "Waiting to start")) {
                    return;
                }
            }
        } while (pause());
    }

    /** Completes when it is closed, or exceptionally when it has failed for good. */
    CompletableFuture<Void> stopped() {
        return stopped;
    }

    boolean ready() {
        Running now = running;
        return now != null
                && !stopped.isDone()
                && now.streams().state() == KafkaStreams.State.RUNNING
                && now.topology().registryFault().isEmpty();
    }

    /** Says so, once, when readings start to wait for the registry. */
    void reportRegistry() {
        Optional.ofNullable(running)
                .flatMap(now -> now.topology().registryFault())
                .ifPresent(fault -> warn("Readings are waiting for the schema registry", fault));
        if (ready()) {
            lastFault = null;
        }
    }

    @Override
    public synchronized void close() {
        closing.countDown();
        topics.close();
        Running now = running;
        if (now != null) {
            // Leaving hands the work over at once, not after the session has timed out.
            now.streams()
                    .close(CloseOptions.timeout(CLOSE_WAIT)
                            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
            now.topology().close();
        }
        stopped.complete(null);
    }

    private Map<String, Object> properties() {
        Map<String, Object> properties = StreamsDefaults.properties(settings);
        properties.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, (int) topics.replication());
        // State left by a run against another cluster would be taken for this one's.
        Path folder = Path.of(String.valueOf(properties.get(StreamsConfig.STATE_DIR_CONFIG)), topics.clusterId());
        properties.put(StreamsConfig.STATE_DIR_CONFIG, folder.toString());
        return properties;
    }

    private synchronized void launch(Map<String, Object> properties, LacunaTopology topology) {
        if (closing.getCount() == 0) {
            topology.close();
            return;
        }
        KafkaStreams streams;
        try {
            var builder = new StreamsBuilder();
            topology.addTo(builder);
            streams = new KafkaStreams(builder.build(), new StreamsConfig(properties));
        } catch (RuntimeException e) {
            topology.close();
            throw e instanceof StreamsException
                    ? new BadInputException("cannot use the state folder "
                            + properties.get(StreamsConfig.STATE_DIR_CONFIG)
                            + "; each instance needs a writable one of its own (--state-dir): " + Faults.describe(e))
                    : Faults.badConfiguration(e);
        }
        streams.setUncaughtExceptionHandler(this::recover);
        streams.setStateListener((state, before) -> {
            LOG.debug("The stream is {}", state);
            if (state == KafkaStreams.State.ERROR) {
                stopped.completeExceptionally(new IllegalStateException("the stream has stopped; see the log"));
            }
        });
        running = new Running(topology, streams);
        streams.start();
    }

    private StreamThreadExceptionResponse recover(Throwable fault) {
        if (isFinal(fault, "Processing is paused") || !pause()) {
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        }
        try {
            topics.fitInternalTopics();
        } catch (RuntimeException e) {
            if (isFinal(e, "Processing is paused")) {
                return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
            }
        }
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }

    private boolean isFinal(Throwable fault, String otherwise) {
        if (closing.getCount() == 0) {
            return true;
        }
        if (Faults.isFatal(fault)) {
            stopped.completeExceptionally(Faults.fatal(fault));
            return true;
        }
        warn(otherwise, Faults.describe(fault));
        return false;
    }

    private void warn(String consequence, String fault) {
        if (!fault.equals(lastFault)) {
            lastFault = fault;
            LOG.warn("{}: {}", consequence, fault);
        }
    }

    /** False if it is being closed. */
    private boolean pause() {
        try {
            return !closing.await(RETRY_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
