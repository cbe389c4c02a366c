"""For each case: PyTorch's first gradients, its losses and weights over some Adam steps, and then its logits."""

import json
import sys
from collections.abc import Iterable

import torch
from torch.nn import functional
from torch_models import Settings, build_network


def listed(tensors: Iterable[tuple[str, torch.Tensor]]) -> dict[str, list[float]]:
    return {name: tensor.flatten().tolist() for name, tensor in tensors if tensor.is_floating_point()}


def run(case: Settings) -> Settings:
    design, training = case["design"], case["training"]
    model = build_network(design)
    model.load_state_dict({name: torch.tensor(w["data"]).view(w["shape"]) for name, w in case["weights"].items()})
    # In double precision, so that all of a difference is Sulcus's rounding.
    model.double()
    windows = torch.tensor(case["windows"]).double().view(-1, design["channels"], design["samples"])
    targets = torch.tensor(case["targets"]).double().view(-1, design["outputs"])
    counted = targets[:, 0] >= 0
    softmax = training.get("loss") == "cross-entropy"
    criterion = functional.cross_entropy if softmax else functional.binary_cross_entropy_with_logits

    def logits() -> torch.Tensor:
        return model(windows).view(len(windows), design["outputs"], -1).mT.flatten(0, 1)

    optimiser = torch.optim.Adam(model.parameters(), training["learningRate"], weight_decay=training["l2"])
    warm_up = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(1, (step + 1) / training["warmUp"]))
    result: Settings = {"losses": []}
    for _ in range(case["steps"]):
        optimiser.zero_grad()
        loss = criterion(logits()[counted], targets[counted])
        loss.backward()
        result["losses"].append(loss.item())
        result.setdefault("gradients", listed((name, p.grad) for name, p in model.named_parameters()))
        optimiser.step()
        warm_up.step()
    model.eval()
    return result | {"weights": listed(model.state_dict().items()), "logits": logits().flatten().tolist()}


json.dump([run(case) for case in json.load(sys.stdin)], sys.stdout)
