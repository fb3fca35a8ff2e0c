"""Both networks take standardised descriptors, (batch, length), and give five logits."""

import torch
from torch import Tensor, nn

CLASSES = 5


class Cnn(nn.Module):
    """Three blocks of 64 filters, global average pooling, and 32 units with dropout."""

    def __init__(self) -> None:
        super().__init__()
        blocks = [
            nn.Sequential(nn.Conv1d(inputs, 64, 3, padding=1), nn.BatchNorm1d(64), nn.ReLU()) for inputs in (1, 64, 64)
        ]
        self.blocks = nn.Sequential(*blocks)
        self.head = nn.Sequential(nn.Linear(64, 32), nn.ReLU(), nn.Dropout(0.5), nn.Linear(32, CLASSES))

    def forward(self, rows: Tensor) -> Tensor:
        return self.head(self.blocks(rows[:, None]).mean(2))


class Bert(nn.Module):
    """Pretrained BERT, reading the descriptors as text.

    The paper does not say how it wrote its numbers. Here each is a whole number from 0 to 99, which is one token.
    """

    def __init__(self, name: str = "google-bert/bert-base-uncased") -> None:
        super().__init__()
        # Imported here so that the 1D-CNN runs without it.
        from transformers import AutoModel, AutoTokenizer

        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(name)
        self.head = nn.Sequential(nn.Dropout(0.1), nn.ReLU(), nn.Linear(self.encoder.config.hidden_size, CLASSES))

    def forward(self, rows: Tensor) -> Tensor:
        percentiles = (torch.special.ndtr(rows) * 100).long().clamp(max=99)
        texts = [" ".join(map(str, row)) for row in percentiles.tolist()]
        tokens = self.tokenizer(texts, return_tensors="pt").to(rows.device)
        return self.head(self.encoder(**tokens).pooler_output)
