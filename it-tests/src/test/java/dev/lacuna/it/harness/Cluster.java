package dev.lacuna.it.harness;

/** A broker and a schema registry that scenarios run against, and can take away for a while. */
public interface Cluster extends AutoCloseable {
    String bootstrapServers();

    String registryUrl();

    void stopBroker();

    void startBroker();

    void stopRegistry();

    void startRegistry();

    @Override
    void close();
}
