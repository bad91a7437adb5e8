"""Prints the settled pulse of the patient that produce.py sends, until the series ends.

    python consume.py [BOOTSTRAP_SERVERS] [REGISTRY_URL]
"""

import sys
import uuid
from contextlib import closing

from confluent_kafka import Consumer, KafkaException
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext

TOPIC = "lacuna.imputed"


def main(servers: str = "127.0.0.1:9092", registry: str = "http://127.0.0.1:8081") -> None:
    deserialize = AvroDeserializer(SchemaRegistryClient({"url": registry}))
    settings = {
        "bootstrap.servers": servers,
        "group.id": f"example-{uuid.uuid4()}",
        "auto.offset.reset": "earliest",
        "isolation.level": "read_committed",
    }
    with closing(Consumer(settings)) as consumer:
        consumer.subscribe([TOPIC])
        while True:
            message = consumer.poll(1)
            if message is not None and message.error():
                raise KafkaException(message.error())
            if message is None or message.key() != b"python-example":
                continue
            step = deserialize(message.value(), SerializationContext(TOPIC, MessageField.VALUE))
            pulse = step["channels"]["HR"]
            interval = f"{pulse['lower']:.0f} to {pulse['upper']:.0f}"
            print(f"{step['stepStart']:%Y-%m-%dT%H:%M:%SZ} HR {pulse['value']:.0f} {pulse['origin']} ({interval})")
            if step["endOfSeries"]:
                return


if __name__ == "__main__":
    main(*sys.argv[1:])
