"""PyTorch's test accuracy for each of several seeds."""

import json
import sys

import torch
from torch_models import Settings, fit_perceptron


def accuracy(task: Settings, seed: int) -> float:
    torch.manual_seed(seed)
    training, test = (torch.tensor(task[part]["data"]).view(task[part]["shape"]) for part in ("training", "test"))
    model = fit_perceptron(training, torch.tensor(task["labels"]), task["model"])
    return (model(test).argmax(dim=1) == torch.tensor(task["truth"])).double().mean().item()


task = json.load(sys.stdin)
torch.set_num_threads(1)
json.dump([accuracy(task, seed) for seed in task["seeds"]], sys.stdout)
