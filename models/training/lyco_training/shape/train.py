"""Trains the paper's 1D-CNN or BERT on exported features, and writes predictions for `lyco shape compare`."""

import argparse
import copy
import json
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from .features import Part, Split, read_split
from .networks import Bert, Cnn

BATCH = 8
PLATEAU_EPOCHS = 20
EARLY_STOP_EPOCHS = 60
# The paper's one rate, 0.001, is fifty times what BERT's authors fine-tune with.
MODELS = {"cnn": ("1D-CNN", Cnn, 1e-3), "bert": ("BERT", Bert, 2e-5)}
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def tensors_of(part: Part) -> tuple[Tensor, Tensor]:
    return torch.tensor(part.rows, dtype=torch.float32, device=DEVICE), torch.tensor(part.labels, device=DEVICE)


@torch.no_grad()
def logits_of(network: nn.Module, rows: Tensor) -> Tensor:
    network.eval()
    return torch.cat([network(batch) for batch in rows.split(64)])


def train_epoch(network: nn.Module, optimiser: torch.optim.Optimizer, rows: Tensor, labels: Tensor) -> None:
    network.train()
    for batch in torch.randperm(len(rows)).split(BATCH):
        optimiser.zero_grad()
        functional.cross_entropy(network(rows[batch]), labels[batch]).backward()
        optimiser.step()


def fit(network: nn.Module, split: Split, epochs: int, rate: float) -> None:
    """Adam, halving the rate on a plateau. The network ends with the weights of its best validation loss."""
    optimiser = torch.optim.Adam(network.parameters(), rate, fused=True)
    schedule = torch.optim.lr_scheduler.ReduceLROnPlateau(
        optimiser, factor=0.5, patience=PLATEAU_EPOCHS, min_lr=rate / 10
    )
    training, (rows, labels) = tensors_of(split.train), tensors_of(split.validation)
    best_loss, best_epoch, best_weights = float("inf"), 0, network.state_dict()
    for epoch in (progress := trange(epochs, unit="epoch")):
        train_epoch(network, optimiser, *training)
        loss = functional.cross_entropy(logits_of(network, rows), labels).item()
        schedule.step(loss)
        progress.set_postfix(validation_loss=loss)
        if loss < best_loss:
            best_loss, best_epoch, best_weights = loss, epoch, copy.deepcopy(network.state_dict())
        elif epoch - best_epoch >= EARLY_STOP_EPOCHS:
            break
    network.load_state_dict(best_weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("features", type=Path, help="features.json from lyco shape compare")
    parser.add_argument("predictions", type=Path, help="file to write")
    parser.add_argument("--pca", action="store_true", help="keep 99%% of the variance first")
    parser.add_argument("--epochs", type=int, default=500)
    parser.add_argument("--fold", type=int, default=0, help="the fold to test on")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    torch.manual_seed(args.seed)
    split = read_split(args.features, args.fold, args.pca, args.seed)
    name, build, rate = MODELS[args.model]
    network = build().to(DEVICE)
    fit(network, split, args.epochs, rate)
    labels = logits_of(network, tensors_of(split.test)[0]).argmax(1).tolist()
    notes = {fruit: label + 1 for fruit, label in zip(split.test.names, labels, strict=True)}
    args.predictions.write_text(json.dumps({"model": name, "pca": args.pca, "split": split.id, "notes": notes}))


if __name__ == "__main__":
    main()
