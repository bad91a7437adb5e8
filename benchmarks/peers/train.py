"""Training windows a second in PyTorch. Usage: train.py FOLDER SECONDS

It is given two advantages over Lacuna: fused AdamW in place of Muon, and the KL divergence from one draw, not exactly.
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from network import Network

BATCH = 64
folder, seconds = Path(sys.argv[1]), float(sys.argv[2])
network = Network(folder)
windows = torch.from_numpy(np.fromfile(folder / "windows.f32", "<f4")).view(-1, network.steps, len(network.names))
optimizer = torch.optim.AdamW(network.parameters(), 1e-4, weight_decay=0.1, fused=True)


def step():
    x = windows[torch.randint(len(windows), (BATCH,))]
    hidden = (torch.rand(x.shape)[:, :, network.panel] < 0.04 + 0.25 * torch.rand(BATCH, 1, 1)) & ~x.isnan()
    encoder, decoder, cells, line, _ = network.features(x.masked_fill(hidden, torch.nan))
    h = network.encode(encoder, torch.zeros(BATCH, dtype=torch.long))
    at = 2 + 2 * len(network.dilations)
    diagonal, band = network.dense(h, at + 2).chunk(2, 2)
    diagonal = 1 + F.softplus(diagonal + 3)
    deviations = [0]
    for noise, link in zip((torch.randn_like(band) / diagonal).unbind(1)[::-1], (0.95 * torch.tanh(band + 1)).unbind(1)[::-1]):
        deviations.append(noise + link * deviations[-1])
    z = network.dense(h, at) + torch.stack(deviations[:0:-1], 1)
    divergence = (z * (network.prior @ z)).sum() / 2 + diagonal.log().sum()
    scored = hidden.nonzero(as_tuple=True)
    location, log_scales = network.head(cells[scored], network.decode(z, decoder)[scored], line[scored], network.embeddings()[scored[2]])
    miss = network.scaled(x)[scored] - location
    weight = (network.spread / network.deviation)[scored[2]] * torch.cosh((location + miss / 2).detach() / 2).clamp(max=8)
    log_scale = torch.where(miss < 0, log_scales[:, 0], log_scales[:, 1])
    loss = 1.5 * weight * miss.abs() + 0.25 * (log_scale + miss.detach().abs() / log_scale.exp())
    optimizer.zero_grad()
    ((loss.sum() + 3e-4 * divergence) / len(miss)).backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
    optimizer.step()


for threads in (1, 2):
    torch.set_num_threads(threads)
    for _ in range(3):
        step()
    done, began = 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        step()
        done += BATCH
    print(f"threads {threads}\t{done / (time.perf_counter() - began)}")
