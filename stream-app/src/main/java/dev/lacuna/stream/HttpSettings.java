package dev.lacuna.stream;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where and how the dashboard, the API, the health checks and the metrics are served.
 *
 * @param port 0 for any free one
 * @param allowedHosts names that the Host header may carry, beside the loopback ones
 * @param keystore turns on TLS
 */
public record HttpSettings(
        String host,
        int port,
        @Nullable String token,
        List<String> allowedHosts,
        @Nullable Path keystore,
        @Nullable String keystorePassword) {

    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return (keystore == null ? "http://" : "https://") + host + ":" + port;
    }
}
