"""Rates the baseline's scores beside an isolation forest's, for bench/forest.

Each model's threshold is the 98th percentile of its scores on the training windows.
"""

import json
import sys

import numpy as np
from sklearn.ensemble import IsolationForest
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import cohen_kappa_score, roc_auc_score


def rate(name: str, training: np.ndarray, test: np.ndarray, attacked: list[bool]) -> str:
    kappa = cohen_kappa_score(attacked, test > np.quantile(training, 0.98, method="lower"))
    return f"{name:18}ROC area {roc_auc_score(attacked, test):.3f}  kappa {kappa:.3f}"


def main() -> None:
    parts = json.load(sys.stdin)
    attacked = [w["Attacked"] for w in parts[1]]
    features = DictVectorizer().fit(w["Counts"] for w in parts[0])
    training, test = (features.transform(w["Counts"] for w in part).log1p() for part in parts)
    forest = IsolationForest(random_state=1).fit(training)
    lines = [
        f"{len(attacked)} windows, {sum(attacked)} attacked, {training.shape[1]} features",
        rate("baseline", *(np.array([w["Score"] for w in part]) for part in parts), attacked),
        # The forest scores an anomaly low.
        rate("isolation forest", -forest.score_samples(training), -forest.score_samples(test), attacked),
    ]
    json.dump(lines, sys.stdout)


main()
