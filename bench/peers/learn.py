"""Times one epoch, or one clustering, of the job that bench/learn.go describes.

A library is tried on dense and on sparse input, and its faster time counts.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

BATCH = 64  # as in Valence, which also uses float32 and Adam at 0.001
WARM_UP = 2 * BATCH
Job = dict[str, Any]


def matrix(vectors: list[Job], columns: int) -> csr_matrix:
    starts = np.cumsum([0] + [len(v["Index"]) for v in vectors])
    values = np.concatenate([v["Value"] for v in vectors]).astype(np.float32)
    return csr_matrix((values, np.concatenate([v["Index"] for v in vectors]), starts), (len(vectors), columns))


def timed(work: Callable[[], object]) -> tuple[int, int]:
    cpu, wall = time.process_time_ns(), time.perf_counter_ns()
    work()
    return time.process_time_ns() - cpu, time.perf_counter_ns() - wall


def pytorch(job: Job, x: csr_matrix, y: np.ndarray, sparse: bool) -> tuple[int, int]:
    import torch
    from torch import nn

    sizes = job["Hidden"] + [y.shape[1]]
    first = nn.EmbeddingBag(x.shape[1], sizes[0], mode="sum") if sparse else nn.Linear(x.shape[1], sizes[0])
    nn.init.xavier_uniform_(first.weight)
    rest = nn.Sequential(*[layer for a, b in zip(sizes, sizes[1:]) for layer in (nn.ReLU(), nn.Linear(a, b))])
    optimiser = torch.optim.Adam([*first.parameters(), *rest.parameters()], fused=True)
    loss = nn.BCEWithLogitsLoss() if job["Model"] == "network" else nn.MSELoss()
    torch.set_flush_denormal(True)

    def inputs(rows: csr_matrix) -> list[torch.Tensor]:
        arrays = (rows.indices, rows.indptr[:-1], rows.data) if sparse else (rows.toarray(),)
        return [torch.from_numpy(array) for array in arrays]

    batches = [(inputs(x[i : i + BATCH]), torch.from_numpy(y[i : i + BATCH])) for i in range(0, len(y), BATCH)]

    def train(count: int) -> None:
        for given, wanted in batches[:count]:
            optimiser.zero_grad()
            loss(rest(first(*given)), wanted).backward()
            optimiser.step()

    train(WARM_UP // BATCH)
    return timed(lambda: train(len(batches)))


def sklearn(job: Job, x: csr_matrix, y: np.ndarray, sparse: bool) -> tuple[int, int]:
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    given = x if sparse else x.toarray()
    settings = {"hidden_layer_sizes": job["Hidden"], "batch_size": BATCH, "alpha": 0, "random_state": 1}
    if job["Model"] == "network":
        model = MLPClassifier(**settings)
        model.partial_fit(given[:WARM_UP], y[:WARM_UP], classes=np.arange(y.shape[1]))
    else:
        model = MLPRegressor(**settings).partial_fit(given[:WARM_UP], y[:WARM_UP])
    return timed(lambda: model.partial_fit(given, y))


def dbscan(job: Job, x: csr_matrix, _: np.ndarray, sparse: bool) -> tuple[int, int]:
    from sklearn.cluster import DBSCAN

    model, given = DBSCAN(eps=job["Epsilon"], min_samples=job["MinSize"]), x if sparse else x.toarray()
    times = timed(lambda: model.fit(given))
    if model.labels_.tolist() != job["Clusters"]:
        sys.exit("scikit-learn's clusters differ from Valence's")
    print(f"the same {model.labels_.max() + 1} clusters and {(model.labels_ < 0).sum()} noise points", file=sys.stderr)
    return times


def main() -> None:
    job = json.load(sys.stdin)
    x = matrix(job["Windows"], job["Features"])
    y = (matrix(job["Labels"], job["Techniques"]) if job["Model"] == "network" else x).toarray()
    peer = dbscan if job["Model"] == "dbscan" else {"pytorch": pytorch, "sklearn": sklearn}[job["Library"]]
    dense, sparse = peer(job, x, y, False), peer(job, x, y, True)
    print(f"{x.nnz / len(y):.0f} features a window; dense {dense[0] / 1e9:.2f} s, sparse {sparse[0] / 1e9:.2f} s", file=sys.stderr)
    cpu, wall = min(dense, sparse)
    json.dump({"Events": len(y), "CPU": cpu, "Wall": wall}, sys.stdout)


main()
