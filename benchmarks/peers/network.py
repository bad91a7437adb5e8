"""Lacuna's network in PyTorch, features and intervals included, with the weights that the benchmark exports."""

import json
import math
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F

INTERVAL = math.log(10)
REACH = math.log(500)


def clamp(x):
    return x.clamp(-9, 9)


class Network(torch.nn.Module):
    def __init__(self, folder):
        super().__init__()
        model = json.loads((Path(folder) / "model.json").read_text())
        flat = torch.from_numpy(np.fromfile(Path(folder) / "weights.f32", "<f4"))
        self.weights = torch.nn.ParameterList(
            flat[s["offset"]:][: s["rows"] * s["columns"]].view(s["rows"], -1).clone() for s in model["slices"]
        )
        self.names, self.dilations, self.steps = model["names"], model["dilations"], model["window"]
        for name in ("centre", "spread", "min", "max", "below", "above", "deviation"):
            self.register_buffer(name, torch.from_numpy(np.array(model[name], "f4")))
        self.register_buffer("panel", torch.tensor(model["panels"]))
        self.register_buffer("same_panel", (self.panel[:, None] == self.panel).float())
        self.register_buffer("row", torch.arange(self.steps)[None, :, None])
        distance = (self.row[0] - self.row[0].T).abs()
        self.register_buffer("kernel", (torch.exp(-distance / 3) + 0.02) * (distance > 0))
        self.register_buffer("prior", torch.linalg.inv(1 / (1 + (distance / 7) ** 2) + 0.1 * torch.eye(self.steps)))

    def scaled(self, x):
        # The ONNX exporter has no asinh.
        half = (x - self.centre) / (2 * self.spread)
        return (2 * half.sign() * (half.abs() + (half * half + 1).sqrt()).log()).clamp(-60, 60)

    def dense(self, x, at):
        return F.linear(x, self.weights[at], self.weights[at + 1][0])

    def previous(self, measured):
        """The row of the measurement before each row, or -1."""
        rows = F.pad(torch.where(measured, self.row, -1)[:, :-1], (0, 0, 1, 0), value=-1)
        if not torch.onnx.is_in_onnx_export():
            return rows.cummax(1)[0]
        # ONNX has no running maximum.
        for shift in (2**k for k in range(math.ceil(math.log2(self.steps)))):
            rows = torch.maximum(rows, F.pad(rows[:, :-shift], (0, 0, shift, 0), value=-1))
        return rows

    def neighbours(self, v, step, none):
        """Values and nearness of the three nearest measurements on one side."""
        values, nearness, at = [], [], step
        for k in range(3):
            found, index = at != none, at.clamp(0, self.steps - 1)
            values.append(torch.where(found, v.gather(1, index), values[-1] if k else torch.zeros(())))
            nearness.append(found / (1.0 + (at - self.row).abs()))
            at = torch.where(found, step.gather(1, index), none) if k < 2 else at
        return values, nearness

    def features(self, x):
        measured = ~x.isnan()
        mask = measured.float()
        v = torch.where(measured, self.scaled(x), 0.0)
        before = self.previous(measured)
        after = self.steps - 1 - self.previous(measured.flip(1)).flip(1)
        left, near_left = self.neighbours(v, before, -1)
        right, near_right = self.neighbours(v, after, self.steps)
        has_left, has_right = before >= 0, after < self.steps
        a, b = torch.where(has_left, left[0], right[0]), torch.where(has_right, right[0], left[0])
        left = [torch.where(has_left, each, a) for each in left]
        right = [torch.where(has_right, each, b) for each in right]
        line = a + (b - a) * (self.row - before) / (after - before)
        surprise = (v - line) * mask
        support, level, rough = (self.kernel @ torch.cat([mask, v, surprise.abs()], 2)).chunk(3, 2)
        smooth, rough = level / (support + 1e-9), clamp(rough / (support + 1e-9))
        count = mask.sum(1, keepdim=True)
        mean = v.sum(1, keepdim=True) / count.clamp(min=1)
        filled = clamp(line + surprise)
        encoder = [mask, filled, clamp(surprise), clamp(b - a), near_left[0], near_right[0], clamp(line - smooth)]
        decoder = [mask, mask * filled, filled - clamp(surprise)]
        anchors = [clamp(each - line) for each in left + right + [smooth, mean]] + [-0.3 * clamp(line)]
        summaries = [rough, (2 * rough / (rough + 0.2) - 1) * (count > 0), 0.7 * support.sqrt(), (1.5 * count / (count + 8)).expand_as(v)]
        cells = torch.stack(anchors + near_left + near_right + summaries, 3)
        newest = (mask.amax(2, keepdim=True) * (self.row + 1)).amax(1, keepdim=True) - 1
        gap = torch.where(has_left & has_right, torch.where(after - before <= 3, 5, 6), 4)
        gap = torch.where(mask @ self.same_panel > 0, 2, torch.where(self.row == newest, 3, gap))
        gap = torch.where(count == 0, 0, torch.where(self.row > newest, 1, gap))
        return torch.stack(encoder, 3).flatten(2), torch.stack(decoder, 3).flatten(2), cells, line, gap

    def encode(self, inputs, start):
        age = self.row - start[:, None, None]
        youth = (1 - age.clamp(min=0) / 24).clamp(min=0) * (start >= 0)[:, None, None]
        h = self.dense(torch.cat([inputs, youth], 2), 0)
        for block, d in enumerate(self.dilations):
            u = F.pad(F.layer_norm(h, (self.weights[0].shape[0],)) * (age >= 0), (0, 0, d, d))
            h = h + self.dense(torch.cat([u[:, : -2 * d], u[:, d:-d], u[:, 2 * d :]], 2), 2 + 2 * block).relu()
        return h

    def decode(self, z, inputs):
        at = 6 + 2 * len(self.dilations)
        g = self.dense(torch.cat([z, inputs], 2), at).relu()
        g = g + self.dense(F.layer_norm(g, (self.weights[0].shape[0],)), at + 2).relu()
        return self.dense(g, at + 4).unflatten(2, (len(self.names), -1))

    def head(self, cells, context, line, embedding):
        at = 12 + 2 * len(self.dilations)
        y = self.dense((self.dense(torch.cat([cells, context], -1), at) + embedding).relu(), at + 3)
        location = line + context[..., 0] + y[..., 0] + 0.4 * cells[..., 6] + (y[..., 3:12] * cells[..., :9]).sum(-1)
        return location, (y[..., 1:3] + context[..., 1:2] - 1).clamp(-6, 2)

    def embeddings(self):
        return self.weights[14 + 2 * len(self.dilations)]

    def forward(self, x, start, rows=None):
        """Value, sd, lower and upper of each cell. `start` is the series' first row, negative if it began earlier."""
        rows = slice(None) if rows is None else rows
        encoder, decoder, cells, line, gap = self.features(x)
        z = self.dense(self.encode(encoder, start)[:, rows], 2 + 2 * len(self.dilations))
        location, log_scales = self.head(cells[:, rows], self.decode(z, decoder[:, rows]), line[:, rows], self.embeddings())
        kind = gap[:, rows] + 7 * torch.arange(len(self.names))
        factors = torch.stack([self.below.flatten()[kind], self.above.flatten()[kind]], 3)
        value, sd, lower, upper = self.summarise(location, (log_scales + factors).clamp(max=2.5).exp())
        x = x[:, rows]
        missing = x.isnan()
        return torch.stack([value.where(missing, x), sd.where(missing, 0.0), lower.where(missing, x), upper.where(missing, x)], 2)

    def summarise(self, location, scales):
        lowest, highest = self.scaled(self.min), self.scaled(self.max)
        location = torch.minimum(torch.maximum(location, lowest), highest)
        growth = (location / 2).exp()
        # The variance is a small difference of large terms.
        rate = (scales * torch.tensor([-0.5, 0.5])).double()
        reach = (torch.stack([location - lowest, highest - location], 3) / scales).clamp(max=REACH).double()
        tail, edge, g = (-reach).exp(), (rate * reach).exp(), growth.double()[..., None]

        def moment(k, power):
            return (k * rate * tail * power - 1) / (k * rate - 1)

        first = (g * moment(1, edge) - moment(-1, 1 / edge) / g).sum(3)
        second = (g * g * moment(2, edge * edge) + moment(-2, 1 / (edge * edge)) / (g * g)).sum(3)
        sd = self.spread * (second / 2 - 2 - first * first / 4).clamp(min=0).sqrt().float()

        def value(e):
            return torch.minimum(torch.maximum(self.centre + self.spread * (e - 1 / e), self.min), self.max)

        ends = growth[..., None] * (rate.float() * INTERVAL).exp()
        return value(growth), sd, value(ends[..., 0]), value(ends[..., 1])
