package dev.lacuna.it.harness;

import dev.lacuna.cli.demo.EmbeddedBroker;
import dev.lacuna.cli.demo.EmbeddedRegistry;
import java.io.File;
import java.util.Map;
import org.assertj.core.util.Files;

/** The demo's broker and registry, in the tests' own process. */
public final class EmbeddedCluster implements Cluster {
    private final File directory = Files.newTemporaryFolder();
    private final EmbeddedRegistry registry = EmbeddedRegistry.start(0);
    private final EmbeddedBroker broker;

    public EmbeddedCluster(Map<String, String> brokerProperties) {
        broker = EmbeddedBroker.start(directory.toPath(), 0, brokerProperties);
    }

    @Override
    public String bootstrapServers() {
        return broker.bootstrapServers();
    }

    @Override
    public String registryUrl() {
        return registry.url();
    }

    @Override
    public void stopBroker() {
        broker.close();
    }

    @Override
    public void startBroker() {
        broker.restart();
    }

    @Override
    public void stopRegistry() {
        registry.close();
    }

    @Override
    public void startRegistry() {
        registry.restart();
    }

    @Override
    public void close() {
        registry.close();
        broker.close();
        Files.delete(directory);
    }
}
