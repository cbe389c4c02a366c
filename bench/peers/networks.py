"""The peers of the network jobs."""

import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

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


def perceptron(training: np.ndarray, labels: np.ndarray, test: np.ndarray, epochs: int) -> Callable[[], np.ndarray]:
    """scikit-learn's has no batch norm, so it does a little less."""
    warnings.simplefilter("ignore", ConvergenceWarning)
    batch = min(100, len(training))
    model = MLPClassifier([106], alpha=0, batch_size=batch, max_iter=epochs, n_iter_no_change=epochs, random_state=0)
    training, test = training.astype(np.float32), test.astype(np.float32)
    return lambda: model.fit(training, labels).predict(test)
