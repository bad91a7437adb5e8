"""Readings a second for a Python consumer that windows each entity and batches the network in PyTorch.

Usage: consumer.py FOLDER BOOTSTRAP_SERVERS REGISTRY TOPIC READINGS IMPUTED_SCHEMA_ID

It does less than Lacuna: no transactions, durable state, revisions, rejections or risk.
"""

import io
import json
import sys
import time
import urllib.request

import fastavro
import numpy as np
import torch
from confluent_kafka import Consumer, Producer
from network import Network

LAG, HOUR, POLL, BATCH = 3, 3_600_000, 10_000, 64
folder, servers, registry, topic, readings, imputed_id = sys.argv[1:]
torch.set_grad_enabled(False)
network = Network(folder).eval()
steps, names = network.steps, network.names
channel = {name: i for i, name in enumerate(names)}
bounds = list(zip(network.min.tolist(), network.max.tolist()))
schemas, entities = {}, {}
producer = Producer({"bootstrap.servers": servers, "linger.ms": 20, "compression.type": "lz4"})


def schema(number):
    if number not in schemas:
        text = json.load(urllib.request.urlopen(f"{registry}/schemas/ids/{number}"))["schema"]
        # Plain longs are quicker than datetimes.
        schemas[number] = fastavro.parse_schema(json.loads(text.replace('"logicalType"', '"was"')))
    return schemas[number]


class Entity:
    def __init__(self, name, step):
        self.name, self.first, self.newest = name, step, step
        self.sums, self.counts = np.zeros((2, steps, len(names)), "f4")
        self.last_seen = [None] * len(names)

    def job(self, row, output):
        with np.errstate(invalid="ignore"):
            return self, self.sums / self.counts, self.newest, row, output

    def advance(self, step, jobs):
        for self.newest in range(self.newest, step):
            if self.newest - LAG >= self.first:
                jobs.append(self.job(0, "python.imputed"))
            for grid in (self.sums, self.counts):
                grid[:-1], grid[-1] = grid[1:], 0
        self.newest = max(self.newest, step)


def publish(jobs):
    x = np.stack([job[1] for job in jobs])
    starts = torch.tensor([job[0].first - job[2] + steps - 1 for job in jobs])
    results = network(torch.from_numpy(x), starts, [steps - 1 - LAG, steps - 1]).transpose(2, 3).tolist()
    for (entity, _, newest, row, output), result, seen in zip(jobs, results, (~np.isnan(x)).any(1).tolist()):
        channels = {
            name: {
                "value": value, "sd": sd, "lower": lower, "upper": upper, "lastObservedAt": last,
                "origin": "OBSERVED" if sd == 0 else "IMPUTED" if measured else "UNMEASURED",
            }
            for name, (value, sd, lower, upper), measured, last in zip(names, result[row], seen, entity.last_seen)
        }
        record = {
            "entityId": entity.name, "stepStart": (newest - LAG * (1 - row)) * HOUR, "revision": 0,
            "extrapolated": False, "modelVersion": "python", "channels": channels, "risk": None,
        }
        value = io.BytesIO()
        value.write(b"\0" + int(imputed_id).to_bytes(4, "big"))
        fastavro.schemaless_writer(value, schema(int(imputed_id)), record)
        producer.produce(output, value.getvalue(), entity.name)
    producer.poll(0)


consumer = Consumer({"bootstrap.servers": servers, "group.id": "python", "auto.offset.reset": "earliest"})
consumer.subscribe([topic])
done, began = 0, None
while done < int(readings):
    messages, jobs, touched = consumer.consume(POLL, 0.1), [], {}
    began = began or (time.perf_counter() if messages else None)
    for message in messages:
        value = message.value()
        reading = fastavro.schemaless_reader(io.BytesIO(value[5:]), schema(int.from_bytes(value[1:5], "big")))
        name, step = reading["entityId"], reading["eventTime"] // HOUR
        entity = touched[name] = entities.get(name) or entities.setdefault(name, Entity(name, step))
        if step > entity.newest:
            entity.advance(step, jobs)
        for key, measured in reading["measurements"].items():
            c = channel[key]
            if bounds[c][0] <= measured <= bounds[c][1]:
                entity.sums[step - entity.newest - 1, c] += measured
                entity.counts[step - entity.newest - 1, c] += 1
                entity.last_seen[c] = reading["eventTime"]
        if reading["endOfSeries"]:
            entity.advance(step + LAG + 1, jobs)
            del touched[name]
    jobs += [entity.job(1, "python.live") for entity in touched.values()]
    for at in range(0, len(jobs), BATCH):
        publish(jobs[at : at + BATCH])
    done += len(messages)
producer.flush()
print(f"readings\t{done / (time.perf_counter() - began)}")
