package dev.lacuna.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.lacuna.engine.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** An object of an edited file, whose faults are told in the file's own terms. A null counts as an absent key. */
final class JsonObject {
    private final JsonNode node;
    private final String where;

    /** @param where starts every message */
    JsonObject(JsonNode node, String where, List<String> keys) {
        this.node = node;
        this.where = where;
        if (!node.isObject()) {
            throw new BadInputException(where + "expected an object with the keys " + String.join(", ", keys));
        }
        node.fieldNames().forEachRemaining(key -> {
            if (!keys.contains(key)) {
                String hint = Suggestions.closest(key, keys)
                        .map(known -> "did you mean \"" + known + "\"?")
                        .orElse("the keys are " + String.join(", ", keys));
                throw new BadInputException(where + "unknown key \"" + key + "\"; " + hint);
            }
        });
    }

    String text(String key) {
        if (!node.hasNonNull(key)) {
            throw new BadInputException(where + "\"" + key + "\" is missing");
        }
        return text(key, "");
    }

    String text(String key, String fallback) {
        return get(key, JsonNode::isTextual, "a text in quotes").asText(fallback);
    }

    double number(String key, double fallback) {
        return get(key, JsonNode::isNumber, "a number").asDouble(fallback);
    }

    int integer(String key, int fallback) {
        return get(key, JsonNode::isInt, "a whole number").asInt(fallback);
    }

    boolean flag(String key) {
        return get(key, JsonNode::isBoolean, "true or false").asBoolean();
    }

    List<JsonNode> list(String key, Predicate<JsonNode> fits, String elements) {
        return get(key, list -> list.isArray() && list.valueStream().allMatch(fits), "a list of " + elements)
                .valueStream()
                .toList();
    }

    Set<Map.Entry<String, JsonNode>> members(String key) {
        return get(key, JsonNode::isObject, "an object").properties();
    }

    private JsonNode get(String key, Predicate<JsonNode> fits, String expected) {
        if (!node.hasNonNull(key)) {
            return MissingNode.getInstance();
        }
        if (!fits.test(node.get(key))) {
            throw new BadInputException(where + "\"" + key + "\" must be " + expected + ", not " + node.get(key));
        }
        return node.get(key);
    }
}
