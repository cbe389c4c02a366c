"""The peers of the network jobs."""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

sys.path.append(str(Path(__file__).parents[2] / "tests" / "peers"))
from torch_models import Settings, build_network


def torch_step(
    design: Settings, training: Settings, weights: dict[str, np.ndarray], windows: np.ndarray, targets: np.ndarray
) -> Callable[[], float]:
    model = build_network(design)
    model.load_state_dict({name: torch.from_numpy(values) for name, values in weights.items()})
    optimiser = torch.optim.Adam(model.parameters(), training["learningRate"], weight_decay=training["l2"], fused=True)
    warm_up = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(1, (step + 1) / training["warmUp"]))
    inputs = torch.from_numpy(windows).view(training["batch"], design["channels"], -1)
    wanted = torch.from_numpy(targets).view(training["batch"], -1)

    def step() -> float:
        optimiser.zero_grad()
        loss = torch.nn.functional.binary_cross_entropy_with_logits(model(inputs), wanted)
        loss.backward()
        optimiser.step()
        warm_up.step()
        return loss.item()

    return step
