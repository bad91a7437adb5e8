"""Produces readings with Confluent's Python client, which partitions as librdkafka does.

    produce_lines.py BOOTSTRAP_SERVERS REGISTRY_URL TOPIC FILE

Each line of the file is a reading in JSON, its time in epoch milliseconds. The writer's schema has microseconds, an
added field and none of the optional ones, and every other record names it in a header.
"""

import json
import sys

from confluent_kafka import Producer
from confluent_kafka.schema_registry import SchemaRegistryClient, header_schema_id_serializer
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

SCHEMA = json.dumps(
    {
        "type": "record",
        "name": "LabResult",
        "fields": [
            {"name": "analyser", "type": "string"},
            {"name": "entityId", "type": "string"},
            {"name": "eventTime", "type": {"type": "long", "logicalType": "timestamp-micros"}},
            {"name": "measurements", "type": {"type": "map", "values": "double"}},
        ],
    }
)


def main(servers: str, url: str, topic: str, file: str) -> None:
    registry = SchemaRegistryClient({"url": url})
    serializers = [
        AvroSerializer(registry, SCHEMA),
        AvroSerializer(registry, SCHEMA, conf={"schema.id.serializer": header_schema_id_serializer}),
    ]
    producer = Producer({"bootstrap.servers": servers, "enable.idempotence": True})
    with open(file, encoding="utf-8") as lines:
        for number, line in enumerate(lines):
            reading = json.loads(line)
            reading.update(analyser="simulated", eventTime=reading["eventTime"] * 1000)
            context = SerializationContext(topic, MessageField.VALUE, headers=[])
            value = serializers[number % 2](reading, context)
            producer.produce(topic, key=reading["entityId"], value=value, headers=context.headers)
    sys.exit(1 if producer.flush(120) else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
