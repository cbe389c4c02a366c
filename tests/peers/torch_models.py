"""Sulcus's networks and its multilayer perceptron, written in PyTorch."""

from collections.abc import Callable
from typing import Any

import torch
from torch import nn
from torch.nn import functional

Settings = dict[str, Any]


class Apply(nn.Module):
    def __init__(self, function: Callable[[torch.Tensor], torch.Tensor]) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.function(x)


class CausalConvolution(nn.Conv1d):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        reach = self.dilation[0] * (self.kernel_size[0] - 1)
        return super().forward(functional.pad(x, (reach - (x.shape[-1] - 1) % self.stride[0], 0)))


class StepwiseLinear(nn.Linear):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return super().forward(x) if x.dim() == 2 else super().forward(x.mT).mT


def convolution(inputs: int, layer: Settings) -> nn.Conv1d:
    kernel, dilation, padding = layer.get("kernel", 3), layer.get("dilation", 1), layer.get("padding", "centred")
    kind = CausalConvolution if padding == "causal" else nn.Conv1d
    zeros = dilation * (kernel - 1) // 2 if padding == "centred" else 0
    return kind(inputs, layer["width"], kernel, layer.get("stride", 1), zeros, dilation, bias=False)


class Residual(nn.Module):
    def __init__(self, inputs: int, layer: Settings) -> None:
        super().__init__()
        width = layer["width"]
        first, second = convolution(inputs, layer), convolution(width, layer | {"stride": 1})
        self.path = nn.Sequential(first, nn.BatchNorm1d(width), nn.ReLU(), second, nn.BatchNorm1d(width))
        self.shortcut = nn.Sequential()
        if inputs != width or layer.get("stride", 1) > 1:
            self.shortcut.extend([convolution(inputs, layer | {"kernel": 1}), nn.BatchNorm1d(width)])

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return (self.path(x) + self.shortcut(x)).relu()


def pool(kind: type[nn.Module], layer: Settings) -> nn.Module:
    size = layer["size"]
    return kind(size, layer.get("stride", size), (size - 1) // 2 if layer.get("padding") == "centred" else 0)


MODULES: dict[str, Callable[[int, Settings], nn.Module]] = {
    "convolution": convolution,
    "residual": Residual,
    "linear": lambda inputs, layer: StepwiseLinear(inputs, layer["width"]),
    "batch-norm": lambda inputs, _: nn.BatchNorm1d(inputs),
    "dropout": lambda _, layer: nn.Dropout(layer["rate"]),
    "average-pool": lambda _, layer: pool(nn.AvgPool1d, layer),
    "max-pool": lambda _, layer: pool(nn.MaxPool1d, layer),
    "relu": lambda *_: nn.ReLU(),
    "square": lambda *_: Apply(torch.square),
    "log": lambda *_: Apply(lambda x: x.clamp(min=1e-6).log()),
    "flatten": lambda *_: nn.Flatten(),
    "last-step": lambda *_: Apply(lambda x: x[..., -1:]),
}


def layers_of(network: Settings) -> list[Settings]:
    if network["type"] == "sequential":
        return [{"type": layer} if isinstance(layer, str) else layer for layer in network["layers"]]
    average = [{"type": "average-pool", "size": network["average"]}] if network.get("average", 1) > 1 else []
    blocks = [{"type": "residual", "width": width} for width in network["widths"]]
    return [*average, *blocks, {"type": "flatten"}, {"type": "dropout", "rate": network.get("dropout", 0)}]


def build_network(design: Settings) -> nn.Sequential:
    model = nn.Sequential()
    probe = torch.zeros(1, design["channels"], design["samples"])
    for layer in [*layers_of(design["network"]), {"type": "linear", "width": design["outputs"]}]:
        model.append(MODULES[layer["type"]](probe.shape[1], layer).eval())
        probe = model[-1](probe).detach()
    return model.train()


def fit_perceptron(rows: torch.Tensor, labels: torch.Tensor, settings: Settings) -> nn.Sequential:
    sizes = [rows.shape[1], *settings["layers"]]
    model = nn.Sequential()
    for inputs, width in zip(sizes, sizes[1:]):
        norm = nn.BatchNorm1d(width, eps=1e-3, momentum=1.0)
        model.extend([nn.Linear(inputs, width), norm, nn.Dropout(settings["dropout"]), nn.ReLU()])
    model.append(nn.Linear(sizes[-1], int(labels.max()) + 1))
    dense = [module for module in model if isinstance(module, nn.Linear)]
    for module in dense:
        nn.init.uniform_(module.weight, -0.05, 0.05)
        nn.init.zeros_(module.bias)

    optimiser = torch.optim.Adam(model.parameters(), settings["learningRate"])
    for _ in range(settings["epochs"]):
        for batch in torch.randperm(len(rows)).split(100):
            optimiser.zero_grad()
            penalty = settings["l2"] * sum(module.weight.square().sum() for module in dense[:-1])
            (functional.cross_entropy(model(rows[batch]), labels[batch]) + penalty).backward()
            optimiser.step()

    # With a momentum of 1, one pass over all rows replaces batch norm's statistics.
    for module in model:
        module.train(isinstance(module, nn.BatchNorm1d))
    model(rows)
    return model.eval()
