"""Whole windows a second in PyTorch and ONNX Runtime on one thread. Usage: impute.py FOLDER SECONDS"""

import sys
import time
import warnings
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from network import Network

folder, seconds = Path(sys.argv[1]), float(sys.argv[2])
torch.set_num_threads(1)
torch.set_grad_enabled(False)
network = Network(folder).eval()
windows = np.fromfile(folder / "windows.f32", "<f4").reshape(-1, network.steps, len(network.names))
expected = np.fromfile(folder / "expected.f32", "<f4").reshape(len(windows), network.steps, 4, -1)
starts = np.fromfile(folder / "starts.f32", "<f4").astype("i8")


def in_torch(batch):
    traced = torch.jit.freeze(torch.jit.trace(network, example(batch)))
    return lambda x, start: traced(torch.from_numpy(x), torch.from_numpy(start)).numpy()


def in_onnx(batch):
    file = str(folder / "network.onnx")
    torch.onnx.export(network, example(batch), file, input_names=["x", "start"], dynamo=False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(file, options)
    return lambda x, start: session.run(None, {"x": x, "start": start})[0]


def example(batch):
    return torch.from_numpy(windows[:batch]), torch.from_numpy(starts[:batch])


def rate(run, batch):
    done, began = 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        at = done % len(windows)
        run(windows[at : at + batch], starts[at : at + batch])
        done += batch
    return done / (time.perf_counter() - began)


warnings.simplefilter("ignore")
for name, build in (("PyTorch", in_torch), ("ONNX Runtime", in_onnx)):
    for batch in (1, 64):
        run = build(batch)
        found = np.concatenate([run(windows[at : at + batch], starts[at : at + batch]) for at in range(0, len(windows), batch)])
        difference = (np.abs(found - expected) / (network.spread.numpy() + np.abs(expected))).max()
        if not difference < 1e-2:
            sys.exit(f"{name} disagrees with Lacuna by {difference}")
        print(f"{name}, batch {batch}\t{rate(run, batch)}")
        print(f"{name}, batch {batch}, difference\t{difference}")
