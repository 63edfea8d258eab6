"""Time BenchmarkGNNStep's training step in PyTorch, plain and factored.

    micromamba create -y -n torch -c conda-forge pytorch-cpu
    micromamba run -n torch python scripts/gnn_step.py
    go test -run '^$' -bench GNNStep ./internal/nn

The network is that of internal/nn/gnn_test.go. The factored form makes the same
saving as the Go one: the first layer of a round is applied to each object, not
to each pair. For one thread, pass --threads 1 here and -cpu 1 to go test.

To hold both to AVX2, set GODEBUG=cpu.avx512f=off for Go, and for PyTorch
ATEN_CPU_CAPABILITY=avx2, ONEDNN_MAX_CPU_ISA=AVX2, MKL_ENABLE_INSTRUCTIONS=AVX2
and OPENBLAS_CORETYPE=Haswell. MKL is slow on AMD's processors, so there try also
the build with OpenBLAS: "pytorch=*=cpu_generic*" "libblas=*=*openblas".
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable

import torch
from torch import Tensor, nn

BATCH, OBJECTS, FEATURES, WIDTH, ROUNDS, OUTPUTS = 64, 11, 16, 128, 4, 16
WARM_UP = 5
FORMS = ("plain", "factored")


class Round(nn.Module):
    """An MLP of three layers over all ordered pairs, then a mean over neighbours."""

    def __init__(self, factored: bool) -> None:
        super().__init__()
        self.factored = factored
        self.first = nn.Linear(2 * WIDTH, WIDTH)
        self.second = nn.Linear(WIDTH, WIDTH)
        self.third = nn.Linear(WIDTH, WIDTH)

    def forward(self, h: Tensor) -> Tensor:
        if self.factored:
            left, right = self.first.weight.chunk(2, dim=1)
            own = nn.functional.linear(h, left, self.first.bias)
            other = nn.functional.linear(h, right)
            pairs = (own[:, :, None] + other[:, None]).relu_().view(-1, WIDTH)
        else:
            joined = torch.cat(torch.broadcast_tensors(h[:, :, None], h[:, None]), dim=3)
            pairs = self.first(joined.view(-1, 2 * WIDTH)).relu_()
        pairs = self.third(self.second(pairs).relu_()).relu_()
        # The gradient of a sum is a view, where that of a mean is a pass over all pairs.
        return pairs.view(-1, OBJECTS, OBJECTS, WIDTH).sum(dim=2) / OBJECTS


class GNN(nn.Module):
    """An embedding, the rounds, a mean over objects and a head."""

    def __init__(self, factored: bool) -> None:
        super().__init__()
        torch.manual_seed(1)
        self.body = nn.Sequential(nn.Linear(FEATURES, WIDTH), *(Round(factored) for _ in range(ROUNDS)))
        self.head = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, OUTPUTS))

    def forward(self, objects: Tensor) -> Tensor:
        return self.head(self.body(objects).mean(dim=1))


def trainer(model: GNN, objects: Tensor, targets: Tensor) -> Callable[[], None]:
    """Return a function that makes one training step."""
    adam = torch.optim.Adam(model.parameters(), lr=1e-3, fused=True)

    def step() -> None:
        adam.zero_grad()
        nn.functional.mse_loss(model(objects), targets).backward()
        adam.step()

    return step


def measure(step: Callable[[], None], steps: int) -> tuple[float, float]:
    """Return the median wall-clock and CPU time of a step, in milliseconds."""
    walls, cpus = [], []
    for _ in range(WARM_UP + steps):
        wall, cpu = time.perf_counter(), time.process_time()
        step()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return 1e3 * statistics.median(walls[WARM_UP:]), 1e3 * statistics.median(cpus[WARM_UP:])


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--threads", type=positive, default=os.cpu_count() or 1, help="default: all cores")
    parser.add_argument("--steps", type=positive, default=30, help="timed steps of each form (default: 30)")
    parser.add_argument("--form", choices=FORMS, help="time only this one")
    args = parser.parse_args()
    torch.set_flush_denormal(True)  # the Go kernels avoid slow denormal numbers too
    torch.set_num_threads(args.threads)

    models = {form: GNN(factored=form == "factored") for form in FORMS}
    objects, targets = 2 * torch.rand(BATCH, OBJECTS, FEATURES) - 1, 2 * torch.rand(BATCH, OUTPUTS) - 1
    torch.testing.assert_close(models["factored"](objects), models["plain"](objects))

    print(f"PyTorch {torch.__version__}, {torch.backends.cpu.get_cpu_capability()}, threads: {args.threads}")
    for form in [args.form] if args.form else FORMS:
        wall, cpu = measure(trainer(models[form], objects, targets), args.steps)
        print(f"{form:8} {wall:7.1f} ms/step {cpu:7.1f} ms of CPU")


if __name__ == "__main__":
    main()
