package dev.lacuna.store;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.lacuna.engine.BadInputException;
import dev.lacuna.engine.model.Model;
import dev.lacuna.engine.net.Architecture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The bytes of one version: {@code LACUNA}, the format (2 bytes), the length of the JSON (4), the JSON, the binary
 * arrays that it points to, and a CRC-32C (4) of all that. Numbers are little-endian. The name and the version are not
 * inside, so a file can be copied from one store to another.
 */
final class ModelFile {
    static final short FORMAT = 1;
    private static final byte[] MAGIC = "LACUNA".getBytes(StandardCharsets.US_ASCII);
    private static final int HEADER = MAGIC.length + Short.BYTES + Integer.BYTES;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS, MapperFeature.USE_ANNOTATIONS)
            .addModule(BinaryArrays.module())
            .addModule(new SimpleModule("architectures").addDeserializer(Architecture.class, new ArchitectureReader()))
            .build();

    record Contents(Model model, Provenance provenance, List<Score> validation) {}

    private ModelFile() {}

    static byte[] encode(Contents contents) {
        var arrays = new ByteArrayOutputStream();
        byte[] json;
        try {
            json = JSON.writer().withAttribute(BinaryArrays.class, arrays).writeValueAsBytes(contents);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteBuffer file = ByteBuffer.allocate(HEADER + json.length + arrays.size() + Integer.BYTES)
                .order(LITTLE_ENDIAN);
        file.put(MAGIC).putShort(FORMAT).putInt(json.length).put(json).put(arrays.toByteArray());
        return file.putInt(checksum(file.array())).array();
    }

    /** @param origin where the bytes came from, for messages */
    static StoredModel decode(String name, int version, byte[] bytes, String origin) {
        String refusal = name + "@" + version + " cannot be used: " + origin;
        if (bytes.length < HEADER + Integer.BYTES || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new BadInputException(refusal + " is corrupt, or not a Lacuna model");
        }
        ByteBuffer file = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).position(MAGIC.length);
        if (file.getInt(bytes.length - Integer.BYTES) != checksum(bytes)) {
            throw new BadInputException(refusal + " is corrupt or half-written (its checksum does not match)");
        }
        short format = file.getShort();
        if (format != FORMAT) {
            throw new BadInputException(refusal + " has format " + format + " and this release reads format " + FORMAT
                    + "; upgrade Lacuna");
        }
        int length = file.getInt();
        try {
            Contents contents = JSON.readerFor(Contents.class)
                    .withAttribute(
                            BinaryArrays.class, file.position(HEADER + length).slice())
                    .readValue(bytes, HEADER, length);
            return new StoredModel(name, version, contents.model(), contents.provenance(), contents.validation());
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException(refusal + " does not hold a valid model: " + e.getMessage(), e);
        }
    }

    private static int checksum(byte[] file) {
        var crc = new CRC32C();
        crc.update(file, 0, file.length - Integer.BYTES);
        return (int) crc.getValue();
    }
}
