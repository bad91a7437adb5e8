package dev.lacuna.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.io.output.WriterOutputStream;

/** Where a command's bulk result goes. */
interface Output {
    String LOST = "cannot write to standard output";

    /** Writes the content, and gives what that returned. */
    <T> T write(Content<T> content) throws IOException;

    /** Standard output, which takes UTF-8 text. */
    static Output to(PrintWriter writer) {
        return new Output() {
            @Override
            public <T> T write(Content<T> content) throws IOException {
                OutputStream text = WriterOutputStream.builder()
                        .setWriter(writer)
                        .setCharset(StandardCharsets.UTF_8)
                        .setWriteImmediately(true)
                        .get();
                return content.writeTo(new ProxyOutputStream(text) {
                    /** A PrintWriter keeps quiet about a full disk or a closed pipe unless it is asked. */
                    @Override
                    protected void afterWrite(int count) throws IOException {
                        if (writer.checkError()) {
                            throw new IOException(LOST);
                        }
                    }
                });
            }
        };
    }

    @FunctionalInterface
    interface Content<T> {
        T writeTo(OutputStream out) throws IOException;
    }
}
