package dev.lacuna.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.lacuna.engine.net.Architecture;
import dev.lacuna.engine.net.PaperArchitecture;
import dev.lacuna.engine.net.StandardArchitecture;
import java.io.IOException;

/** Tells the kinds of architecture apart: only the paper's name a variant. */
final class ArchitectureReader extends JsonDeserializer<Architecture> {
    @Override
    public Architecture deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        JsonNode fields = context.readTree(parser);
        return fields.has("variant")
                ? context.readTreeAsValue(fields, PaperArchitecture.class)
                : context.readTreeAsValue(fields, StandardArchitecture.class);
    }
}
