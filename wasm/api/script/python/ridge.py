from typing import Self

import numpy as np
from sklearn.linear_model import RidgeClassifier


class RelativeRidge(RidgeClassifier):
    """Its penalty is relative to the features' total variance, and its scores are logits."""

    def fit(self, x: np.ndarray, y: np.ndarray) -> Self:
        self.scale_ = np.sqrt(x.var(axis=0).sum())
        return super().fit(x / self.scale_, y)

    def decision_function(self, x: np.ndarray) -> np.ndarray:
        return 5 * super().decision_function(x / self.scale_)
