"""The training loop, which every architecture shares."""

import itertools
import math
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel
from torch.utils.data import DataLoader
from tqdm import tqdm

from ..errors import InputError
from ..segmenter import Segmenter
from .checkpoint import FILE_NAME, load_file, save_checkpoint, save_whole
from .views import Batches, Source

STATE_FILE = "resume.pt"
SAVE_EVERY_S = 60
WARM_UP_SHARE = 0.03
AVERAGED_STEPS = 400


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Budget:
    """Steps, or else minutes of computing."""

    steps: int | None
    minutes: float

    def share_spent(self, progress: Progress) -> float:
        return progress.step / self.steps if self.steps else progress.seconds / (60 * self.minutes)


def computing_seconds(device: torch.device) -> float:
    """On a CPU this leaves out time that other programs took, so that equal budgets are equal on a busy machine."""
    return time.process_time() / torch.get_num_threads() if device.type == "cpu" else time.monotonic()


def recent_mean(mean: torch.Tensor, latest: torch.Tensor, count: torch.Tensor) -> torch.Tensor:
    """Follows the last tenth or so of a short run, and the last AVERAGED_STEPS of a long one."""
    return mean.lerp(latest, max(1 / AVERAGED_STEPS, 9 / (int(count) + 9))) if mean.is_floating_point() else latest


class Trainer:
    def __init__(self, model: Segmenter, folder: Path, is_fine_tuning: bool) -> None:
        self.model, self.folder, self.is_fine_tuning = model, folder, is_fine_tuning
        self.progress = Progress()
        self.averaged = AveragedModel(model, avg_fn=recent_mean, use_buffers=True)
        rate = model.recipe.learning_rate
        if model.recipe.optimiser == "adadelta":
            self.optimiser = torch.optim.Adadelta(model.parameters(), rate, rho=0.95)
        else:
            self.optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.02, fused=True)

    def parts(self) -> dict[str, nn.Module | torch.optim.Optimizer]:
        return {"model": self.model, "averaged": self.averaged, "optimiser": self.optimiser}

    def identity(self) -> dict[str, object]:
        return {**asdict(self.model.recipe), "classes": self.model.classes}

    def save(self) -> None:
        state = {name: part.state_dict() for name, part in self.parts().items()}
        save_whole({**state, "progress": asdict(self.progress), "identity": self.identity()}, self.folder / STATE_FILE)
        save_checkpoint(self.averaged.module, self.folder / FILE_NAME)

    def resume(self) -> None:
        state = load_file(self.folder / STATE_FILE)
        for name, value in self.identity().items():
            if state["identity"][name] != value:
                raise InputError(f"{self.folder} was started with {name} {state['identity'][name]}, and not {value}")
        for name, part in self.parts().items():
            part.load_state_dict(state[name])
        self.progress = Progress(**state["progress"])

    def set_learning_rate(self, spent: float) -> None:
        """ADADELTA keeps its rate, as in the ripeness paper. AdamW warms up, then falls along a cosine."""
        if self.model.recipe.optimiser == "adamw":
            factor = min(1, 0.05 + spent / WARM_UP_SHARE) * (0.51 + 0.49 * math.cos(math.pi * spent))
            self.optimiser.param_groups[0]["lr"] = self.model.recipe.learning_rate * factor

    def enter_training_mode(self) -> None:
        self.model.train()
        for layer in self.model.modules():
            # Small batches of a few photos give worse statistics than those that the network comes with.
            if self.is_fine_tuning and isinstance(layer, nn.BatchNorm2d):
                layer.eval()

    def learn_from(self, views: list) -> float:
        torch.manual_seed(self.model.recipe.seed * 1_000_003 + self.progress.step)
        loss = self.model.loss(views)
        if not loss.isfinite():
            raise InputError(f"Training diverged at step {self.progress.step}. Lower --learning-rate")
        self.optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), 5)
        self.optimiser.step()
        self.averaged.update_parameters(self.model)
        return loss.item()

    def run(self, sources: list[Source], budget: Budget, workers: int = 0) -> None:
        self.enter_training_mode()
        batches = Batches(sources, self.model.classes, self.model.recipe)
        loader = DataLoader(
            batches, None, sampler=itertools.count(self.progress.step), num_workers=workers, collate_fn=list
        )
        layout = "{desc} {percentage:3.0f}% {bar} {elapsed}, {remaining} left{postfix}"
        spent, losses = budget.share_spent(self.progress), []
        saved_at, clock = time.monotonic(), computing_seconds(self.model.device)
        with tqdm(desc="Training", total=1, initial=min(1, spent), bar_format=layout, mininterval=1) as bar:
            for views in loader:
                if spent >= 1:
                    break
                self.set_learning_rate(spent)
                losses.append(self.learn_from(views))
                before, clock = clock, computing_seconds(self.model.device)
                self.progress = Progress(self.progress.step + 1, self.progress.seconds + clock - before)
                spent = budget.share_spent(self.progress)
                recent = losses[-100:]
                bar.set_postfix_str(f"step {self.progress.step}, loss {sum(recent) / len(recent):.3f}", refresh=False)
                bar.update(min(1, spent) - bar.n)
                if time.monotonic() - saved_at > SAVE_EVERY_S:
                    self.save()
                    saved_at = time.monotonic()
        self.save()
