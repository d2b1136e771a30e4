"""Times both experiments for scikit-learn's forest or LightGBM, with their defaults.

Importing, reading the sample and encoding its categories are not timed.
"""

import csv
import json
import sys
import time

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer


def main() -> None:
    job = json.load(sys.stdin)
    with open(job["sample"], newline="") as file:
        rows = list(csv.DictReader(file))
    _, classes, threat, folds = (np.array([row.pop(name) for row in rows]) for name in ("row", "class", "threat", "fold"))
    cells = [{name: float(cell) if cell[0].isdigit() else cell for name, cell in row.items()} for row in rows]
    features, target = DictVectorizer(sparse=False, dtype=np.float32).fit_transform(cells), threat.astype(int)
    withheld = [folds == fold for fold in np.unique(folds)] + [classes == name for name in np.unique(classes[target == 1])]
    model = {
        "sklearn": RandomForestClassifier(random_state=0, n_jobs=1),
        "lightgbm": LGBMClassifier(random_state=0, n_jobs=1, verbose=-1),
    }[job["library"]]

    cpu, wall = time.process_time_ns(), time.perf_counter_ns()
    for tested in withheld:
        model.fit(features[~tested], target[~tested]).predict_proba(features[tested])
    json.dump({"Events": len(rows), "CPU": time.process_time_ns() - cpu, "Wall": time.perf_counter_ns() - wall}, sys.stdout)


main()
