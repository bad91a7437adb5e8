"""Sends six hours of one made-up patient, whose pulse was not taken in the fourth.

    python produce.py [BOOTSTRAP_SERVERS] [REGISTRY_URL]
"""

import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path

from confluent_kafka import KafkaError, Message, Producer
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

TOPIC = "lacuna.readings"
SCHEMA = Path(__file__).resolve().parents[2] / "schemas/src/main/avro/Reading.avsc"
PULSES = [82.0, 85.0, 91.0, None, 104.0, 108.0]


def check(error: KafkaError | None, _: Message) -> None:
    if error:
        sys.exit(f"not delivered: {error}")


def main(servers: str = "127.0.0.1:9092", registry: str = "http://127.0.0.1:8081") -> None:
    serialize = AvroSerializer(SchemaRegistryClient({"url": registry}), SCHEMA.read_text(encoding="utf-8"))
    producer = Producer({"bootstrap.servers": servers, "enable.idempotence": True})
    start = datetime.now(timezone.utc) - timedelta(hours=len(PULSES))
    for hour, pulse in enumerate(PULSES):
        reading = {
            "entityId": "python-example",
            "eventTime": start + timedelta(hours=hour),
            "measurements": {"HR": pulse, "Temp": 98.6},
            "units": {"Temp": "°F"},
            "endOfSeries": hour == len(PULSES) - 1,
        }
        value = serialize(reading, SerializationContext(TOPIC, MessageField.VALUE))
        producer.produce(TOPIC, key="python-example", value=value, on_delivery=check)
    producer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
